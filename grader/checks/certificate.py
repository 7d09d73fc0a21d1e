"""A numeric answer that is right when it meets its defining conditions, since many values do."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

import numpy as np
from pydantic import Field

from grader.checks import arrays
from grader.checks.base import Outcome, Reading
from grader.checks.conditions import judge_conditions
from grader.checks.numeric import ROUGH_CREDIT, Numeric, too_rough
from grader.checks.scope import Scope


class Certificate(Numeric):
    kind: Literal["certificate"]
    satisfies: str = Field("", description="Returns the conditions that a right answer meets.")

    def key_names(self) -> Iterator[tuple[str, str]]:
        yield from super().key_names()
        yield "satisfies", self.satisfies

    def needs(self) -> str | None:
        if self.tolerance:
            return "no `tolerance`: its conditions decide, with `rounding`"
        return super().needs() if self.satisfies else "`satisfies`"

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        if reading.flaw:
            return Outcome(0.0, (reading.flaw,))

        def rounded_to(decimals: int) -> Outcome:
            rounding = arrays.rounding(decimals)
            return judge_conditions(self.satisfies, scope, answer=reading.value, rounding=rounding)

        outcome = rounded_to(self.decimals)
        # Exact fractions near an optimum are wrong, not rough.
        rounded = arrays.within(reading.value, np.round(reading.value, self.decimals), 1e-9)
        if outcome.right or outcome.credit > ROUGH_CREDIT or self.trivial(reading.value) or not rounded:
            return outcome
        return too_rough(self.decimals) if rounded_to(self.decimals - 1).right else outcome
