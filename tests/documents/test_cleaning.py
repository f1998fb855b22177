from verifier.corpus import find_corpora


def test_the_first_stage_takes_nothing_from_the_corpora_of_the_genre_models(pan_data):
    """If this fails, a rule belongs to the second stage."""
    corpora = [c for year in ("pan14", "pan15") for c in find_corpora(pan_data / year)]
    assert [(p.id, p.dropped) for c in corpora for p in c.problems() if p.dropped] == []
