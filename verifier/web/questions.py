"""What the app asks, in its user's words, and which task of the API answers."""

from dataclasses import dataclass, replace
from enum import Enum, auto


class Holds(Enum):
    """What a side's texts are to the task."""

    ONE_WRITER = auto()
    ONE_DOCUMENT = auto()
    TEXTS = auto()
    AUTHORS = auto()
    POPULATION = auto()
    TEXTS_WITH_ANY_NAMES = auto()


@dataclass(frozen=True)
class Side:
    """One input of a task. `key` is its argument, and its folder if it needs one.

    The task takes a list of paths if it `is_list`, else one path. `example` lies in `examples/`.
    """

    key: str
    title: str
    hint: str
    holds: Holds
    example: str = ""
    is_list: bool = False
    is_optional: bool = False

    @property
    def names_authors(self) -> bool:
        return self.holds in (Holds.AUTHORS, Holds.POPULATION, Holds.TEXTS_WITH_ANY_NAMES)


@dataclass(frozen=True)
class Question:
    """`task` is the Verifier's method, and `tables` its arguments that name a CSV file."""

    task: str
    title: str
    needs: str
    example: str
    action: str
    sides: tuple[Side, ...]
    options: tuple[str, ...] = ()
    tables: tuple[str, ...] = ("csv",)


_NAMING = (
    "Give a folder for each person, or files named like Ann_essay.docx, or type the names in below."
)
_REFERENCE = Side(
    "reference",
    "Texts by other people",
    "The same kind of writing by people who have no part in the case, such as classmates' essays. "
    "They show what is ordinary, which makes the answer more reliable. " + _NAMING,
    Holds.POPULATION,
    is_optional=True,
)
_KNOWN = Side(
    "known",
    "What they are known to have written",
    "Best is 500 words or more, of the same kind of writing.",
    Holds.ONE_WRITER,
    is_list=True,
)
_CANDIDATES = Side(
    "candidates",
    "The people who may have written it",
    f"Some writing by each of them. {_NAMING}",
    Holds.AUTHORS,
    "writers",
)

_ALL = (
    Question(
        "compare",
        "Did this person write it?",
        "You have a text in doubt, and other writing that you know is theirs.",
        "Did writer F write the disputed text?",
        "Compare the texts",
        (
            replace(_KNOWN, example="writers/F"),
            Side(
                "questioned",
                "The text in doubt",
                "One text, or several that you are sure come from one writer.",
                Holds.ONE_WRITER,
                "disputed/first.txt",
            ),
            _REFERENCE,
        ),
        tables=(),
    ),
    Question(
        "attribute",
        "Which of these people wrote it?",
        "You have a text in doubt, and writing by each person who may be its author.",
        "Which of seven writers wrote two disputed texts?",
        "Find the likeliest writer",
        (
            _CANDIDATES,
            Side(
                "questioned",
                "The texts in doubt",
                "One or more. Each gets its own answer.",
                Holds.TEXTS,
                "disputed",
                is_list=True,
            ),
            _REFERENCE,
        ),
        ("outsider",),
        ("csv", "frequencies"),
    ),
    Question(
        "screen",
        "Which submissions are odd?",
        "You have a class's new work, and earlier work by the same students.",
        "Which of seven students handed in work unlike their own?",
        "Check the class",
        (
            Side(
                "earlier",
                "The students' earlier work",
                "Work that you trust is their own. Drop the zips that Canvas, Moodle, Blackboard, "
                "Turnitin or Google Classroom gave you, or a folder for each student.",
                Holds.AUTHORS,
                "writers",
            ),
            Side(
                "new",
                "Their new submissions",
                "The assignment to check: its zip, or files or folders under the same names.",
                Holds.AUTHORS,
                "submissions",
            ),
            _REFERENCE,
        ),
        ("threshold",),
    ),
    Question(
        "sections",
        "Where does the author change?",
        "You have one document that more than one person may have written.",
        "Where does one writer take over from another?",
        "Look for changes",
        (
            Side(
                "document",
                "The document",
                "It can be checked against itself, but writing by its possible authors helps.",
                Holds.ONE_DOCUMENT,
                "joint.txt",
            ),
            replace(_KNOWN, title="Writing by its supposed author", is_optional=True),
            replace(_CANDIDATES, title="Writing by several possible authors", is_optional=True),
            _REFERENCE,
        ),
        ("window",),
    ),
    Question(
        "cluster",
        "Which texts belong together?",
        "You have several texts, and want them sorted by who wrote them.",
        "Which of fourteen texts share a writer?",
        "Group the texts",
        (
            Side(
                "texts",
                "The texts to sort",
                "Names play no part in the sorting. Any that are given are checked against it.",
                Holds.TEXTS_WITH_ANY_NAMES,
                "writers",
            ),
            _REFERENCE,
        ),
        ("authors",),
        ("csv", "matrix", "frequencies"),
    ),
)
QUESTIONS = {question.task: question for question in _ALL}
