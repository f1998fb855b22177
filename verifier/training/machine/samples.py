"""Texts labelled as a person's or a language model's, and reading them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from verifier.corpus import read_text
from verifier.corpus.collection import read_collection
from verifier.support.errors import VerifierError
from verifier.training.data.plans import Tell

HUMAN, WRITTEN = "human", "written"


@dataclass(frozen=True)
class LabelledText:
    """Texts of one `unit`, which is a prompt or an author, are left out together.

    People's false flags are counted by `group`. A model's text has a `family`, and a text has a
    `fold`, where whole families and sources are to be left out.
    """

    text: str
    source: str
    group: str
    unit: str
    writer: str = HUMAN
    how: str = WRITTEN
    author: str | None = None
    work: str | None = None
    is_essay: bool = True
    family: str = ""
    fold: int | None = None

    @property
    def is_machine(self) -> bool:
        return self.writer != HUMAN


class _LabelledRow(BaseModel, coerce_numbers_to_str=True):
    writer: str
    text: str
    how: Literal["written", "polished", "paraphrased"] = "written"
    kind: str = "essay"
    prompt: str | None = None
    author: str | None = None


def read_samples(
    paths: Sequence[Path], generated: Sequence[Path], encoding: str, tell: Tell
) -> list[LabelledText]:
    """Each of `paths` is a labelled file or people's texts. Each of `generated` is one model's."""
    samples = []
    for path in paths:
        is_labelled = path.is_file() and path.suffix.lower() == ".jsonl" and _names_writers(path)
        samples += read_labelled(path) if is_labelled else _read_texts(path, HUMAN, encoding, tell)
    for path in generated:
        name = path.resolve().name if path.is_dir() else path.stem
        samples += _read_texts(path, name, encoding, tell)
    return samples


def read_labelled(path: Path) -> list[LabelledText]:
    samples = []
    for number, content in enumerate(_lines(path), 1):
        if not content.strip():
            continue
        try:
            line = _LabelledRow.model_validate_json(content)
        except ValidationError as error:
            fault = error.errors()[0]
            what = ": ".join([*map(str, fault["loc"]), fault["msg"]])
            raise VerifierError(f"{path}, line {number}: {what}.") from error
        is_human, is_learner = line.writer.strip().lower() == HUMAN, "learner" in line.kind
        samples.append(
            LabelledText(
                line.text,
                source=path.stem,
                group=path.stem + ", learners" * is_learner,
                unit=(is_human and line.author) or line.prompt or line.text,
                writer=HUMAN if is_human else line.writer,
                how=line.how,
                author=line.author if is_human else None,
                is_essay="essay" in line.kind,
            )
        )
    return samples


def _lines(path: Path) -> list[str]:
    return read_text(path).removeprefix("\ufeff").split("\n")


def _names_writers(path: Path) -> bool:
    first = next((line for line in _lines(path) if line.strip()), "")
    return re.search(r'(?<!\\)"writer"\s*:', first) is not None


def _read_texts(path: Path, writer: str, encoding: str, tell: Tell) -> list[LabelledText]:
    collection = read_collection(path, encoding)
    tell(f"{path}: {collection.summary}")
    for note in collection.notes:
        tell(f"Warning: {note}")
    name, is_human = path.resolve().stem, writer == HUMAN
    return [
        LabelledText(
            text.text,
            source=name,
            group=name,
            unit=(is_human and text.author) or text.text,
            writer=writer,
            author=text.author if is_human else None,
            work=text.work,
        )
        for text in collection.texts
    ]
