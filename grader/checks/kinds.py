"""The kinds of question, by the name that assignment.yaml uses."""

from __future__ import annotations

from grader.checks.base import Question
from grader.checks.certificate import Certificate
from grader.checks.choice import Choice
from grader.checks.custom import Custom
from grader.checks.derivation import Derivation
from grader.checks.expression import Expression
from grader.checks.function import Function
from grader.checks.inline import Inline, Manual
from grader.checks.numeric import Matrix, Number, Vector
from grader.checks.plot import Plot
from grader.checks.points import Points
from grader.checks.predictor import Model
from grader.checks.proof import Proof
from grader.checks.table import Table
from grader.checks.tests import Tests
from grader.checks.written import Written

KINDS: dict[str, type[Question]] = {
    kind.__name__.lower(): kind
    for kind in (
        Number,
        Vector,
        Matrix,
        Certificate,
        Points,
        Table,
        Choice,
        Function,
        Expression,
        Derivation,
        Proof,
        Written,
        Plot,
        Model,
        Custom,
        Tests,
        Inline,
        Manual,
    )
}
