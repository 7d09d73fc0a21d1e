"""Whether what stands before an `=` only names what follows it."""

from __future__ import annotations

from collections.abc import Sequence

from grader.maths.notation.cursor import depths
from grader.maths.notation.tokens import Names, Token

_ARITHMETIC = ("PLUS", "MINUS", "STAR", "DOT", "VULGAR", "MATRIX")


def is_label(tokens: Sequence[Token], symbols: Names) -> bool:
    """θ*, ∇J(θ), log p(y | x) and Var(x̄) are labels. In `2θ = …` and `Xθ = …` the left side matters."""
    outer = [token for token, depth in depths(tokens) if depth == 0]
    derivative = any(token.kind in ("NABLA", "PARTIAL") for token in tokens) or (
        sum(token[:2] == ("NAME", "d") for token in tokens) > 1
    )
    for before, token in zip([None, *outer], outer, strict=False):
        scripted = before is not None and (before.kind == "CARET" or before.end == token.start)
        if token.kind in _ARITHMETIC or (token.kind == "NUMBER" and not scripted):
            return False
        if token.kind in ("FRAC", "SLASH") and not derivative:
            return False
    names = [token.value for token in outer if token.kind == "NAME"]
    if outer and outer[0].kind == "OPEN" and any(token.kind in _ARITHMETIC for token in tokens):
        return False
    # Letters that stand for nothing spell a word, as in theta_MLE.
    return derivative or len(names) < 2 or not symbols.issuperset(names)


def is_mere_name(tokens: Sequence[Token], symbols: Names) -> bool:
    """Standing alone, Xᵀ(y − p) is a formula, though before an `=` it could be a function's name."""
    return is_label(tokens, symbols) and not any(token.kind in _ARITHMETIC for token in tokens)
