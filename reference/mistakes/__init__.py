"""Wrong solvers, each with a name and a way forward. A mistake returns None where it has no output."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

Solver = TypeVar("Solver", bound=Callable[..., Any])


def mistake(
    message: str, *, hint: str = "", code: str = "", recognises: Callable[..., bool] | None = None
) -> Callable[[Solver], Solver]:
    """Attach the feedback to a wrong solver. Its code is its name with hyphens, unless one is given.

    Where the wrong output is not unique, `recognises(answer, …)` says whether an answer is one of them.
    """

    def named(solver: Solver) -> Solver:
        vars(solver).update(message=message, hint=hint, code=code or solver.__name__.replace("_", "-"))
        if recognises:
            vars(solver)["recognises"] = recognises
        return solver

    return named


def told_apart(*outputs: Any, by: float = 0.02) -> bool:
    """Whether every two outputs of the same shape differ somewhere by more than `by`. None is skipped."""
    arrays = [np.asarray(output, dtype=float) for output in outputs if output is not None]
    return all(
        a.shape != b.shape or np.abs(a - b).max() > by for i, a in enumerate(arrays) for b in arrays[:i]
    )
