"""Deciding matrix identities in every dimension at once, by expanding into words of matrix symbols."""

from collections import defaultdict
from itertools import product
from typing import Any, TypeAlias

import sympy

Expression: TypeAlias = Any  # sympy has no type annotations
Word: TypeAlias = tuple[tuple[str, bool], ...]  # each factor's name, and whether it is transposed


def _transposed(word: Word) -> Word:
    return tuple((name, not flipped) for name, flipped in reversed(word))


def _terms(expression: Expression) -> list[tuple[Expression, Word]]:
    if not isinstance(expression, sympy.MatrixExpr):
        return [(expression, ())]
    if isinstance(expression, sympy.ZeroMatrix):
        return []
    if isinstance(expression, sympy.Identity):
        return [(sympy.S.One, ())]
    if isinstance(expression, sympy.MatrixSymbol):
        return [(sympy.S.One, ((expression.name, False),))]
    if isinstance(expression, sympy.Transpose):
        return [(coefficient, _transposed(word)) for coefficient, word in _terms(expression.arg)]
    if isinstance(expression, sympy.MatAdd):
        return [term for part in expression.args for term in _terms(part)]
    if isinstance(expression, sympy.MatMul):
        return [
            (sympy.Mul(*(coefficient for coefficient, _ in choice)), sum((word for _, word in choice), ()))
            for choice in product(*map(_terms, expression.args))
        ]
    raise TypeError(f"{expression} is not built from sums, products and transposes.")


def expanded(expression: Expression) -> dict[Word, Expression]:
    """The coefficient of each word. A 1×1 word is the same as its transpose."""
    totals: dict[Word, Expression] = defaultdict(int)
    for coefficient, word in _terms(expression):
        totals[min(word, _transposed(word)) if expression.shape == (1, 1) else word] += coefficient
    return {word: total for word, raw in totals.items() if (total := sympy.expand(raw)) != 0}


def identical(left: Expression, right: Expression) -> bool:
    """Whether the two are equal whatever their symbols stand for."""
    return bool(left.shape == right.shape) and expanded(left) == expanded(right)
