from tests import synthetic
from verifier.suite.catalogue import find_test_tasks


def test_one_test_corpus_a_task_is_scored_and_it_is_the_second(tmp_path):
    for folder, genre in [
        ("pan14-test-corpus1-2014-04-22/english-essays", "essays"),
        ("pan14-test-corpus2-2014-04-22/english-essays", "essays"),
        ("pan14-test-corpus1-english-novels", "novels"),
    ]:
        synthetic.corpus(tmp_path / folder, 0, 4, 2, genre=genre)
    told = []
    (essays, second), (novels, _) = find_test_tasks(tmp_path, told.append)
    assert (essays.label, novels.label) == ("EE", "EN")
    assert "corpus2" in second.path.parent.name
    assert "corpus1-2014-04-22/english-essays is left out" in told[0]
    assert "EN: the published results are not for pan14-test-corpus1" in told[1]
