"""The Verifier. It imports its work when called, so that `import verifier` is instant."""

from verifier.api.attribute import AttributeTask
from verifier.api.cluster import ClusterTask
from verifier.api.compare import CompareTask
from verifier.api.run import RunTask
from verifier.api.screen import ScreenTask
from verifier.api.sections import SectionsTask


class Verifier(CompareTask, AttributeTask, ScreenTask, SectionsTask, ClusterTask, RunTask):
    """Answers from the bundles in `models`, by default the shipped ones.

    The other arguments are those of `verifier run`, and `adapt` and `system` serve `run` alone. In
    every task, `progress` hears (stage, done, total), `tell` hears what was read and which model
    answers, and `csv` and `report` name files to write, and `figures` a folder for the
    report's figures. Bad input raises `VerifierError`.
    """
