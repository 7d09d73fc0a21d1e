"""Whether two formulas are the same: by algebra where that settles it, and otherwise by sampling."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal

from grader.maths import exact, terms
from grader.maths.errors import MathsError
from grader.maths.exact import Instance, Undefined, Value, evaluate
from grader.maths.instances import draw, leaves
from grader.maths.normal import equal, normal, spelled
from grader.maths.shapes import comparable, meaning
from grader.maths.symbols import Symbols
from grader.maths.syntax import Node, parse
from grader.maths.terms import Term

_Round = tuple[tuple[int, ...], tuple[exact.Entry, ...]]  # the dimensions, and the entries to draw from
# Small instances come first, because they make counterexamples that a student can check by hand.
_SMALL = (-2, -1, 1, 2, 3)
_WIDE = tuple(value for value in range(-40, 41) if value)
_FINE = tuple(Fraction(value, 7) for value in range(-20, 21) if value)
_SMALL_ROUNDS: list[_Round] = [((2, 3, 4), _SMALL), ((3, 2, 4), _SMALL)]
_ROUNDS: list[_Round] = [*_SMALL_ROUNDS * 2, ((2, 3, 4), _WIDE), ((4, 3, 2), _WIDE), ((3, 4, 2), _FINE)]
# Only a name may be set aside: in `2θ = …` the left side matters.
_LABEL = re.compile(
    r"""(?: [\s$`&] | \\[][()] | \\begin\{\w+\*?\} )*
    (?: (?:∇|\\nabla|grad|\\frac\{(?:\\partial|d)|[∂d]J) [^=+\-−0-9]{0,50}
      | (?:\\(?:hat|vec|boldsymbol|mathbf|bm)\s*\{?)* \\?(?:[A-Za-z]+|[^\W\d_]\u0302?) \}*
        (?:_\{?\\?\w+\{?\w*\}*)?
        (?:\^?\{?(?:\*|\\star|\\ast)\}?)? (?:\(\\?[^\W\d]+\))? )
    [\s&]* = (?!=)""",
    re.VERBOSE,
)
_REPEATS = 6
_ENOUGH = 5


@dataclass(frozen=True)
class Comparison:
    result: Literal["equal", "different", "undefined", "undecided"]
    evidence: str = ""
    example: str = ""  # the instance on which the first formula differs, or has no value
    value: str = ""  # the first formula's value there


def read_formula(text: str, symbols: Symbols) -> tuple[Node, Term]:
    """One formula. A label before it, as in `θ* = …` or `∇J(θ) = …`, is set aside."""
    node = parse(_without_label(text), symbols.long_names)
    symbols = _either_case(symbols)
    if node.op != "chain":
        return node, meaning(node, symbols)
    # Working may stand before the result, if every side is the same.
    if set(node.text[1:]) == {"="}:
        *working, result = (meaning(side, symbols) for side in node.args)
        if all(compare(side, result, symbols).result == "equal" for side in working):
            return node.args[-1], result
    raise MathsError("Give one formula, with at most its name and “=” before it", node.args[1].start)


def _either_case(symbols: Symbols) -> Symbols:
    """A vector is y to some and Y to others. A matrix keeps its case, since x may mean one of its rows."""
    both = symbols.copy()
    for name, term in symbols.meanings.items():
        if term.is_vector and name.isascii() and name.swapcase() not in ("I", *symbols.meanings):
            both.meanings[name.swapcase()] = term
    return both


def _without_label(text: str) -> str:
    label = _LABEL.match(text)
    return text if label is None else " " * label.end() + text[label.end() :]


def canonical(term: Term) -> str:
    """Equal for formulas with the same normal form; empty where there is none."""
    try:
        return spelled(normal(term)) or "0"
    except MathsError:
        return ""


def compare(given: Term, wanted: Term, symbols: Symbols) -> Comparison:
    """`given` must have a value, and the same one, wherever `wanted` has."""
    if not comparable(given, wanted):
        return Comparison("different", "shapes")
    by_algebra = _equal_by_algebra(given, wanted)
    if by_algebra and not any(part.op in ("inverse", "function") for part in given.walk()):
        return Comparison("equal", "algebra")
    agreed = 0
    for instance, right in _samples(given, wanted, symbols):
        example = exact.spelled_out(instance, sorted(instance.values))
        try:
            value = evaluate(given, instance)
        except Undefined:
            if _always_undefined(given, leaves([given, wanted]), instance):
                return Comparison("undefined", "counterexample", example)
            continue
        if not exact.same(value, right):
            return Comparison("different", "counterexample", example, exact.written(value))
        agreed += 1
    if agreed >= _ENOUGH:
        return Comparison("equal", "algebra" if by_algebra else "sampling")
    return Comparison("undecided")


def constant_factor(given: Term, wanted: Term, symbols: Symbols) -> Fraction | None:
    """The rational c, other than 0 and 1, for which `given` is c times `wanted`."""
    if given.shape != wanted.shape:
        return None
    for instance, right in _samples(given, wanted, symbols):
        try:
            pairs = zip(exact.entries(evaluate(given, instance)), exact.entries(right), strict=False)
            factor = next((Fraction(a / Fraction(b)).limit_denominator(1000) for a, b in pairs if b), None)
        except (Undefined, ArithmeticError, ValueError):
            continue
        if factor is not None:
            scaled = terms.mul(terms.number(factor), wanted)
            return (
                factor if factor not in (0, 1) and compare(given, scaled, symbols).result == "equal" else None
            )
    return None


def _equal_by_algebra(given: Term, wanted: Term) -> bool:
    try:
        return equal(normal(given), normal(wanted))
    except MathsError:
        return False


def _samples(given: Term, wanted: Term, symbols: Symbols) -> Iterator[tuple[Instance, Value]]:
    parts = sorted(leaves([given, wanted]))
    random = Random(0)
    # Functions have domains and branches, so they need more points than rational formulas do.
    functions = any(part.op == "function" for term in (given, wanted) for part in term.walk())
    left = len(_ROUNDS) * (_REPEATS if functions else 1)
    for sizes, pool in _ROUNDS * _REPEATS:
        instance = _positive(draw(parts, random, sizes, pool), symbols)
        try:
            yield instance, evaluate(wanted, instance)
        except Undefined:
            continue
        if not (left := left - 1):
            return


def _positive(instance: Instance, symbols: Symbols) -> Instance:
    for name in symbols.positive & instance.values.keys():
        instance.values[name] = exact.magnitude(instance.values[name])
    return instance


def _always_undefined(given: Term, parts: list[Term], instance: Instance) -> bool:
    """An isolated pole is forgiven. A formula that also fails all round this instance is not."""
    random = Random(1)
    for _ in range(3):
        nudge = draw(parts, random, list(instance.sizes.values()) or [1], _WIDE)
        near = {
            name: exact.plus(instance.values[name], exact.times(Fraction(1, 1000), value))
            for name, value in nudge.values.items()
        }
        try:
            evaluate(given, Instance(instance.sizes, near, instance.indices))
        except Undefined:
            continue
        return False
    return True
