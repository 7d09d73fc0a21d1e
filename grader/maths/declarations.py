"""The keys of assignment.yaml that formulas, derivations and proofs share."""

from __future__ import annotations

from pydantic import Field

from grader.settings import Strict


class Declarations(Strict):
    symbols: dict[str, str] = Field({}, description="Each symbol's kind, such as `X: matrix n x d`.")
    indexed: dict[str, str] = Field({}, description="`x: rows of X` makes xᵢ the i-th row of X, as a column.")
    definitions: dict[str, str] = Field({}, description="Names and functions, such as `J(θ): ‖Y − Xθ‖²`.")
    hypotheses: tuple[str, ...] = Field((), description="What is given, such as `X has full column rank`.")
