"""The essays, names and sources here are model-written."""

import re
import textwrap
from time import process_time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.synthetic import write
from verifier import VerifierError
from verifier.documents import prose_of

FIRST, SECOND, THIRD = (write(1, work, 90) for work in range(3))
BODY = f"{FIRST}\n\n{SECOND}\n\n{THIRD}"
QUOTED = (
    "the court was a theatre in which the same twelve men were found guilty every spring, paid "
    "their pence with a good grace, and went home to do exactly as they'd done before"
)


def wrapped(text):
    return "\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in text.split("\n"))


def assert_bare(dressed, bare, *kinds, layouts=(str, wrapped)):
    for layout in layouts:
        prose = prose_of(layout(dressed), "it")
        assert prose.text.split() == layout(bare).split()
        assert {kind for kind, _ in prose.dropped} == set(kinds)
    assert prose_of(dressed, "it", keep_all=True).text == dressed


@pytest.mark.parametrize(
    "block",
    [
        "Marta Okonkwo\nProfessor Lindqvist\nEnglish 101\n14 March 2024\nBread and Order",
        "Who Weighed the Bread?\n\nMarta Okonkwo\n\nDepartment of History, Fenwick University\n\n"
        "HIST 204\n\nDr. Lindqvist\n\nMarch 14, 2024\n\nWho Weighed the Bread?\n\nIntroduction",
        "Bread and order\nby Marta Okonkwo\n\nA dissertation submitted in partial fulfilment of "
        "the requirements for the degree of Master of Arts.",
        "Student ID: 20481234\nWord count: 1,200",
        "Marta Okonkwo",
        "Naam: Sanne de Wit\nStudentnummer: s1234567\nDocent: dr. Bakker\nBrood en orde",
        "Université de Valmont\nClaire Martin\nLe 3 mai 2021\n\nLe pain et l'ordre",
        "Universität Altdorf\nHausarbeit\nvorgelegt von\nJonas Weber\nMatrikelnr.: 123456",
        "Ονοματεπώνυμο: Ελένη Παππά\nΜάθημα: Ιστορία\n3 Μαΐου 2021",
        "Università di Valdarno\nCorso: Storia moderna\nGiulia Rossi\nIl pane e l'ordine",
        "パンと秩序\n文学部 史学科\n学籍番号：123456\n氏名：山田花子",
        "Universidade de Monteverde\nAluna: Ana Sousa\n3 de maio de 2021",
        "Lucía Ortega\nProfesora Ruiz\nSPA 023\n3 de mayo de 2021\nEl pan y el orden",
    ],
)
def test_a_heading_block_goes(block):
    assert_bare(f"{block}\n\n{BODY}", BODY, "title page or heading block")


@pytest.mark.parametrize(
    "entries",
    [
        "References\nHarlow, P. (2011). Why the poor came to watch the weighing of the loaves in "
        "three towns of the north. Borough History, 12(3), 201–229.\nRecord Office. (n.d.). Rolls.",
        'Works Cited\n\nHarlow, Peter. "The Scales and the Oven." Borough History, vol. 12, no. 3, '
        "2011, pp. 201-29.\n\n---. Penny Loaves. Fenwick UP, 1998.\n\nThe Holy Bible",
        "7. BIBLIOGRAPHY:\nPrimary sources\nCourt Rolls, 1590-1640, Record Office.\nBooks\n"
        "Pike, R. 1998. Penny loaves. Marlow: Ashby.",
        '[1] P. Harlow and R. Pike, "Penny loaves," Borough Hist., vol. 12, pp. 1-9, 2011.\n'
        "[2] L. Iversen, The Oven. Marlow: Ashby, 1998.",
        "1. Harlow P, Pike R. Penny loaves. Borough Hist. 2011;12(3):201-29.\n"
        "2. Iversen L. The oven. Marlow: Ashby; 1998.\n3. Voss K. Rye. Grain. 2015;4(1):1-9.",
        "Sources: https://example.org/rolls, https://example.org/loaves",
        "Sources\n- https://example.org/rolls\n- www.example.org/loaves",
        "Literatuurlijst\nWit, S. de (2011). Brood en orde. Utrecht: Veldman.",
        "Bibliographie\nMARTIN, Claire, Le pain et l'ordre, Paris, Valmont, 2011.",
        "Literaturverzeichnis\nWeber, Jonas (2011): Brot und Ordnung. Altdorf: Lenz, S. 1-9.",
        "ΒΙΒΛΙΟΓΡΑΦΙΑ\nΠαππά, Ε. (2011). Το ψωμί και η τάξη. Αθήνα: Κύμα.",
        "Bibliografia\nRossi G., Il pane e l'ordine, Valdarno, Firenze 2011.",
        "【参考文献】\n山田花子（2011）『パンと秩序』青葉書房。",
        "REFERÊNCIAS\nSOUSA, Ana. O pão e a ordem. Lisboa: Monteverde, 2011.",
        "Referencias bibliográficas\nOrtega Ruiz, L. (2011). El pan y el orden. Madrid: Olmo.",
    ],
)
def test_a_reference_list_goes(entries):
    assert_bare(f"{BODY}\n\n{entries}\n", BODY, "reference lists")


def test_prose_after_and_between_references_stays():
    entry = "Harlow, P. (2011). The scales and the oven. Marlow: Ashby."
    dressed = f"{FIRST}\n\nReferences\n\n{entry}\n\n{SECOND}\n\n{entry}\n\nAppendix\n\n{THIRD}"
    assert_bare(dressed, f"{FIRST} {SECOND} Appendix {THIRD}", "reference lists")


@pytest.mark.parametrize(
    "citation",
    [
        *("(Harlow, 2011)", "(Harlow 2011a: 12)", "(Harlow 87)", "(p. 87)", "(ibid.)", "[3]"),
        *("[3, 5–7]", "[3]–[5]", "[@harlow2011, p. 3]", "(Record Office, n.d.)", "[Harlow 2011]"),
        "(see, e.g., van der Berg & O'Neil, 1998, pp. 41–44; Voss et al., 2015)",
        '("Penny Loaves" 12)',
        *("(vgl. Weber 2011, S. 12f.)", "(zie De Wit, 2011, blz. 3)", "(Παππά, 2011, σ. 3)"),
        *("(SOUSA, 2011 apud LIMA, 2015)", "(Ortega y Ruiz, 2011)", "（山田ら, 2011）"),
        *("(cfr. Rossi 2011, pag. 3)", "(voir Martin et coll., 2011)"),
    ],
)
def test_a_citation_goes_with_the_space_before_it(citation):
    dressed = f"{FIRST} Bread was dear {citation}. {SECOND}"
    assert_bare(dressed, f"{FIRST} Bread was dear. {SECOND}", "citations")


@pytest.mark.parametrize(
    ("marks", "notes"),
    [
        (("¹", "²"), "¹ It was surely older.\n\n² So the rolls say."),
        (("[1]", "[2]"), "[1] It was surely older.\n[2] So the rolls say."),
        (("1", "2"), "__________\n1 It was surely older.\n2 So the rolls say."),
        (("1", "2"), "1\nIt was surely older.\n2\nSo the rolls say."),
        (("", ""), "Anmerkungen\n\n1. Es war wohl älter.\n\n2. So steht es dort."),
        (("", ""), "3. Ibid., 12.\n4. So the rolls say."),
        (("1", "2"), ""),
    ],
)
def test_notes_go_with_their_marks(marks, notes):
    text = f"{FIRST} They watched.{{}} {SECOND}\n\nThey paid.{{}} {THIRD}\n\n"
    assert_bare(text.format(*marks) + notes, text.format("", ""), "footnotes")


@pytest.mark.parametrize(
    "caption",
    [
        *("Figure 1. Fines paid in each year.", "Table 2: Fines\nSource: the rolls (2011)."),
        *("Table 1\n\nFines in Each Year\n\nNote. From the rolls.", "Fig. 3 Fines by year"),
        *("Abbildung 2.1: Strafen", "Εικόνα 1 – Πρόστιμα", "図1 罰金の推移", "Tabla IV. Multas"),
    ],
)
def test_a_caption_goes(caption):
    assert_bare(f"{FIRST}\n\n{caption}\n\n{SECOND}", f"{FIRST} {SECOND}", "captions")


@pytest.mark.parametrize(
    ("dressed", "bare", "others"),
    [
        (f"To Pike “{QUOTED}” (52).", "To Pike.", []),
        (f"To Pike '{QUOTED}'.²", "To Pike.", ["footnotes"]),
        (f'Pike (1998) has it that "{QUOTED}."', "Pike has it that", ["citations"]),
        (f'As Pike writes, "{QUOTED}."', "As Pike writes,", []),
        (f"Pike schreibt: „{QUOTED}“.", "Pike schreibt:.", []),
        (f"Selon Pike, « {QUOTED} ».", "Selon Pike,.", []),
        (f"One view is this:\n\n“{QUOTED}.”", "One view is this:", []),
    ],
)
def test_a_long_quotation_goes(dressed, bare, others):
    text = f"{FIRST} {{}}\n\n{SECOND}"
    assert_bare(text.format(dressed), text.format(bare), "long quotations", *others)


@pytest.mark.parametrize(
    "block",
    [
        f"\n\n    {QUOTED}.\n\n",
        f"\n\n{QUOTED}. (Pike 52)\n\n",
        "\n" + textwrap.indent(textwrap.fill(f"{QUOTED}.", 60), "\t") + "\n\t",
    ],
)
def test_a_block_quotation_goes_and_the_next_paragraph_stays(block):
    above, below = wrapped(f"{FIRST} One view is this:"), wrapped(SECOND)
    assert_bare(above + block + below, f"{above} {below}", "block quotations", layouts=[str])


def test_a_table_of_contents_goes():
    table = "Contents\nIntroduction 2\nThe bakers 3\nConclusion 9"
    for lines in (table, table.partition("\n")[2].replace(" ", " ..... ")):
        assert_bare(f"{lines}\n\n{BODY}", BODY, "tables of contents and indexes")


@pytest.mark.parametrize(
    "own",
    [
        f'"Is it so?" she asked.\n\n"It is!" He wrote it down, and went on, "{QUOTED}."',
        f'"{QUOTED}," said Ann.',
        f"Elle me dit :\n\n« {QUOTED}. »",
        f'"Read it!"\n\n"Must I?" The letter ran:\n\n    {QUOTED}.',
        'Pike writes that the court was "a theatre".',
        f"There were two reasons:\n\n    1. {QUOTED}.\n    2. It rained.",
        "It was late (far too late) in the war (1914–1918), or after (June 1919), see (Figure 2).",
        "We took x[1] and f(2001) over 4 km² and 10³ days, in (1) rain and (2) snow.",
        "Table 1 shows the fines.\n\nFigure 2 and its like do not.",
        "Sources\n\nI have used the rolls for 1590, which are kept in the town, and little else.",
        "Notes\n\n1. Buy the flour.\n2. Weigh it.",
        "Smith, Jones and I met in 2011. It rained.\n\nPike, Voss and I met in 2012. It did not.",
        "See Fig.1 and Fig.2 for version 2.1 of it.",
    ],
)
def test_what_only_resembles_apparatus_stays(own):
    text = f"{FIRST}\n\n{own}\n\n{SECOND}"
    assert_bare(text, text)


@pytest.mark.parametrize(
    "opening",
    [
        "It was March 1916.",
        "Rain. Nothing Else.",
        "The Orchard",
        "The light came down\nin coins, and the wasps\nlay drunk in the grass\nall of May 1990",
    ],
)
def test_an_opening_of_the_authors_own_stays(opening):
    assert_bare(f"{opening}\n\n{BODY}", f"{opening}\n\n{BODY}")


def test_a_closing_list_is_no_set_of_notes():
    text = f"{FIRST} It is known{{}}. {SECOND} We found:\n\n1. Bread was dear.\n2. Fines were low."
    assert_bare(text.format(" [1]"), text.format(""), "citations")


FRAGMENTS = [
    *("\n", "\n\n", "\n    ", " ", ":", ".", "(", ")", "[", "]", '"', "“", "”", "'", "¹", "1", "2"),
    *("References", "Notes", "Contents", "Figure 1", "Name: A", "Ann Lee", "Pike, R. ", "(2011)"),
    *("Ibid.", "[1]", " writes", "注", "山田", "\u00a0", "\x1c", "___", "http://a", QUOTED, FIRST),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_is_refused_or_only_loses_characters(text):
    try:
        prose = prose_of(text, "it")
    except VerifierError:
        return
    rest = iter(text)
    assert all(character in rest for character in "".join(prose.text.split()))
    whole = [prose.text, *(piece.text for piece in prose.asides)]
    assert sorted(re.findall(r"\w", "".join(whole))) == sorted(re.findall(r"\w", text))


@pytest.mark.parametrize(
    "unit",
    [
        "(A ",
        "[1]",
        " 'a",
        "“a",
        "a.1 ",
        "1 A.\n",
        "References\n",
        "a:\n  b\n",
        "A, B. 1999 ",
        "s' a",
    ],
)
def test_time_grows_with_length_and_no_faster(unit):
    def seconds(count):
        start = process_time()
        prose_of(f"{FIRST}\n\n'{unit * count}\n\n{SECOND}", "it")
        return process_time() - start

    assert seconds(16_000) < 16 * seconds(2_000) + 0.1
