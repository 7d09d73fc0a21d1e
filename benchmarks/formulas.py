"""Time the judging of formulas and of a derivation of ten steps: python -m benchmarks.formulas."""

from __future__ import annotations

import statistics
import sys
import time
from pathlib import Path
from typing import Any

import yaml

from grader.checks.base import Question
from grader.checks.derivation import Derivation
from grader.checks.expression import Expression
from grader.checks.scope import Scope

COURSE = Path(__file__).parents[1] / "tests/maths/course.yaml"
FORMULA_MS, DERIVATION_MS = 10, 50
# Each student names the index and the probability differently, so that no cache has seen the steps.
STEPS = """Let P_I = σ(θᵀx_I).
∇J = ∇(−(1/m) Σ_I (y_I log P_I + (1 − y_I) log(1 − P_I)))
= −(1/m) Σ_I ∇(y_I log P_I + (1 − y_I) log(1 − P_I))
= −(1/m) Σ_I (y_I ∇ log P_I + (1 − y_I) ∇ log(1 − P_I))
= −(1/m) Σ_I (y_I/P_I − (1 − y_I)/(1 − P_I)) ∇P_I
= −(1/m) Σ_I (y_I/P_I − (1 − y_I)/(1 − P_I)) P_I (1 − P_I) x_I
= −(1/m) Σ_I (y_I (1 − P_I) − (1 − y_I) P_I) x_I
= −(1/m) Σ_I (y_I − y_I P_I − P_I + y_I P_I) x_I
= −(1/m) Σ_I (y_I − P_I) x_I
= (1/m) Σ_I (P_I − y_I) x_I
= (1/m) Xᵀ(σ(Xθ) − y)"""


def timed(question: Question, text: str, right: bool) -> float:
    scope = Scope({}, {})
    outline = question.outline(scope)
    start = time.process_time()
    outcome = question.judge(question.read(text, outline), scope)
    spent = 1000 * (time.process_time() - start)
    assert outcome.right == right, text
    return spent


def report(what: str, times: list[float]) -> float:
    print(f"{what}: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms, of {len(times)}")
    return statistics.median(times)


def main() -> int:
    course: dict[str, Any] = yaml.safe_load(COURSE.read_text("utf-8"))
    times: dict[bool, list[float]] = {True: [], False: []}
    for entry in course.values():
        question = Expression(kind="expression", prompt="", **entry["question"])
        timed(question, question.answer or "", "∇" not in str(question.answer))
        times[True] += [timed(question, text, True) for text in entry["right"]]
        times[False] += [timed(question, text, False) for text in entry["wrong"]]
    fields = course["logistic_gradient"]["question"]
    derivation = Derivation(kind="derivation", prompt="", of="∇_θ J(θ)", **fields)
    steps = [
        timed(derivation, STEPS.replace("P", name).replace("I", index), True)
        for name, index in zip("pqrsuvab", "ijkl" * 2, strict=True)
    ]
    report("right formulas", times[True])
    report("wrong formulas", times[False])
    formulas = report("all formulas", times[True] + times[False])
    return int(formulas >= FORMULA_MS or report("derivations", steps[1:]) >= DERIVATION_MS)


if __name__ == "__main__":
    sys.exit(main())
