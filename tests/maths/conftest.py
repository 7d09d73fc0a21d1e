from pathlib import Path

import pytest
import yaml

from grader.checks.expression import Expression
from grader.checks.proof import Proof

ROOT = Path(__file__).parents[2]
KINDS = {"proof": Proof, "expression": Expression}


@pytest.fixture(scope="session")
def questions():
    """The formulas and proofs of the bundled course, by id."""
    files = [ROOT / "assignments" / name / "assignment.yaml" for name in ("ridge", "dual")]
    declared = [
        item for file in files for item in yaml.safe_load(file.read_text("utf-8"))["questions"].items()
    ]
    return {name: KINDS[fields["kind"]](**fields) for name, fields in declared if fields["kind"] in KINDS}


@pytest.fixture(scope="session")
def mark():
    def status_and_outcome(question, text):
        outcome = question.judge(question.read(text, question.outline(None)), None)
        return outcome.status or {1: "correct", 0: "incorrect"}.get(outcome.credit, "partial"), outcome

    return status_and_outcome
