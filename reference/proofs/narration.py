"""A proof in words, told from the very facts and steps that are checked."""

from collections.abc import Iterator

import sympy

from reference.proofs import rules
from reference.proofs.words import Expression, expanded

_GREEK = {"lambda": "λ", "theta": "θ", "alpha": "α"}


def narrated(proof: rules.Proof) -> Iterator[str]:
    """A step's lines come once it has been checked, so `InvalidStep` ends them at the fault."""
    yield proof.statement
    if proof.assumptions:
        yield f"  Assume {' and '.join(map(_fact, proof.assumptions))}."
    for number, step in enumerate(proof.checked(), 1):
        yield f"  {number}. {_fact(step.claim)}  ✓"
        yield f"     {_reason(step)}"


def _fact(fact: rules.Fact) -> str:
    match fact:
        case rules.Equal(left, right):
            return f"{written(left)} = {written(right)}"
        case rules.Nonzero(of):
            return f"{written(of)} ≠ 0"
        case rules.Positive(of, strict):
            return f"{written(of)} {'>' if strict else '≥'} 0"
        case rules.Singular(of):
            return f"det({written(of)}) = 0"
        case rules.Invertible(of):
            return f"{written(of)} is invertible"
        case rules.Gradient(of, variable, equals):
            return f"the gradient of {written(of)} in {written(variable)} is {written(equals)}"


def _reason(step: rules.Step) -> str:
    match step:
        case rules.Algebra(claim, ()):
            return f"Both sides expand to {_multiplied_out(claim.left)}."
        case rules.Algebra(claim, using):
            used = " and ".join(_fact(equation) for _, equation, _ in using)
            return f"Left less right expands to {_multiplied_out(claim.left - claim.right)}: 0, as {used}."
        case rules.Squares(claim, terms):
            squares = _sum([f"{_coefficient(c)}‖{written(v)}‖²" for c, v in terms])
            sign = "none is negative, and one is positive" if claim.strict else "no square is negative"
            return f"It is {_multiplied_out(claim.of)} = {squares}: {sign}."
        case rules.SameDeterminant(claim):
            return f"The matrix expands to {_multiplied_out(claim.of)}, whose determinant is 0."
        case rules.TrivialKernel(claim, z):
            return f"If it sent some {z} ≠ 0 to 0, then {written(z.T * claim.of * z)} would be 0."
        case rules.NameInverse(_, inverse):
            return f"{inverse} is a name for the inverse."
    return "That is the term of first order in a small step, in every direction."


def written(expression: Expression) -> str:
    """As on a blackboard."""
    match expression:
        case sympy.MatrixSymbol() | sympy.Symbol():
            return str(_GREEK.get(expression.name, expression.name))
        case sympy.Identity():
            return "I"
        case sympy.ZeroMatrix():
            return "0"
        case sympy.Transpose():
            return f"{_factor(expression.arg, sympy.MatMul)}ᵀ"
        case sympy.Add():
            return _sum([written(term) for term in expression.args])
        case sympy.MatMul():
            scalar, matrices = expression.as_coeff_matrices()
            return _coefficient(scalar) + "".join(map(_factor, matrices))
        case sympy.Mul():
            number, rest = expression.as_coeff_mul()
            return _coefficient(number) + "".join(map(_factor, rest))
    return str(expression).replace("1/2", "½").replace("-", "−")


def _factor(expression: Expression, *also: type) -> str:
    return f"({written(expression)})" if isinstance(expression, (sympy.Add, *also)) else written(expression)


def _coefficient(scalar: Expression) -> str:
    if isinstance(scalar, sympy.Add) and all(term.could_extract_minus_sign() for term in scalar.args):
        return f"−{_factor(-scalar)}"
    return "" if scalar == 1 else "−" if scalar == -1 else _factor(scalar)


def _sum(terms: list[str]) -> str:
    return " + ".join(sorted(terms, key=lambda term: term.startswith("−"))).replace("+ −", "− ") or "0"


def _multiplied_out(expression: Expression) -> str:
    return _sum(
        [
            _coefficient(scalar)
            + ("".join(_GREEK.get(name, name) + "ᵀ" * turned for name, turned in word) or "I")
            for word, scalar in expanded(expression).items()
        ]
    )
