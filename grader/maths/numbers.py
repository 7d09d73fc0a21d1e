"""Typed numbers: exact where they are rational, and floats where they are not."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from grader.maths import limits
from grader.maths.errors import MathsError, TooLarge, UnknownSymbol

if TYPE_CHECKING:
    from grader.maths.notation.lists import Entries
    from grader.maths.notation.tokens import Token
    from grader.maths.notation.tree import Node

Number = Fraction | float
_PLAIN = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?:\s*/\s*(0*[1-9][0-9]*))?")


def read_number(text: str) -> Number:
    """The value of `text`, such as `2/3`, `0,5` or `\\frac{1}{\\sqrt{13}}`, or a MathsError."""
    if len(text) > limits.FORMULA_CHARACTERS:
        raise TooLarge(f"A number may have at most {limits.FORMULA_CHARACTERS} characters")
    if (plain := plain_number(text)) is not None:
        return plain
    from grader.maths.notation.macros import expand
    from grader.maths.notation.passages import formula_tokens

    written = expand(text, {})
    with written.located():
        return number_of(formula_tokens(written.text))


def read_numbers(text: str, shape: tuple[int, ...] | None) -> Any:
    """A number, or nested lists of numbers, with any label before them set aside.

    A comma between two digits parts two entries, unless only as a decimal comma does it give `shape`.
    """
    from grader.maths.notation.lists import entries
    from grader.maths.notation.macros import expand

    def valued(found: Entries) -> Any:
        if isinstance(found, list):
            return [*map(valued, found)]
        plain = plain_number(written.text[found[0].start : found[-1].end]) if found else None
        return number_of(found) if plain is None else plain

    written = expand(text, {})
    with written.located():
        parted, joined = (entries(written.text, decimal_commas=way) for way in (False, True))
        wanted = None if shape is None else tuple(size for size in shape if size != 1)
        if wanted == () and _sizes(joined) != ():
            raise MathsError("One number is needed here", 0)
        # Whoever writes 0,5 or 1,05 in a list that is parted in some other way means a decimal comma.
        evident = re.search(r"(?<![0-9.])0,[0-9]|[0-9],0[0-9]", text) and re.search(";|, ", text)
        decimal_commas = _sizes(parted) != wanted and (_sizes(joined) == wanted or evident)
        return valued(joined if decimal_commas or _sizes(parted) is None else parted)


def _sizes(found: Entries) -> tuple[int, ...] | None:
    """The shape, without its 1s; None if the rows are ragged."""
    if not isinstance(found, list):
        return ()
    inner = {*map(_sizes, found)}
    rest = inner.pop() if len(inner) == 1 else None
    return None if rest is None else (len(found),) * (len(found) != 1) + rest


def plain_number(text: str) -> Fraction | None:
    """Most typed numbers are this simple, and need not load the reader."""
    if not (plain := _PLAIN.fullmatch(text.strip().replace("−", "-"))):
        return None
    value = decimal(plain[1], 0) / decimal(plain[2] or "1", 0)
    if not -1e308 < value < 1e308:
        raise TooLarge("This number is too large", 0)
    return value


def decimal(text: str, position: int) -> Fraction:
    digits, _, exponent = text.lower().partition("e")
    if len(text) > limits.DIGITS or abs(int(exponent or 0)) > limits.NUMBER_EXPONENT:
        raise TooLarge("This number has too many digits", position)
    return Fraction(digits) * Fraction(10) ** int(exponent or 0)


def number_of(tokens: Sequence[Token]) -> Number:
    from grader.maths.algebra import terms
    from grader.maths.algebra.arithmetic import PRECISE
    from grader.maths.algebra.evaluation import Batch, Evaluator
    from grader.maths.meaning.reader import meaning
    from grader.maths.meaning.setting import Setting
    from grader.maths.notation.choices import Choices
    from grader.maths.notation.parser import parse

    choices = Choices(one_number=True)
    for node in parse(tokens, choices=choices).walk():
        _refuse_ambiguity(node)
    start = tokens[0].start
    if any(isinstance(place, tuple) and place[0] == "argument" for place in choices.met):
        raise MathsError("Put brackets round what the function applies to", start)
    try:
        term = meaning(tokens, Setting(), choices)
    except UnknownSymbol as error:
        raise MathsError("A number is needed here, not a letter or a word", error.position) from None
    if not term.is_scalar or term.free or any(terms.UNSIZED in part.shape for part in terms.subterms(term)):
        raise MathsError("One number is needed here", start)
    evaluate = Evaluator(Batch({}, {}, arithmetic=PRECISE))
    value = evaluate(term).item()
    if value.is_nan():
        divisors = (part.bottom for part in terms.subterms(term) if isinstance(part, terms.Divide))
        by_zero = any((evaluate(divisor) == 0).any() for divisor in divisors)
        raise MathsError("This divides by zero" if by_zero else "This has no value as a real number", start)
    if value.is_infinite() or value.adjusted() >= 308:
        raise TooLarge("This number is too large", start)
    if value.adjusted() < -limits.NUMBER_EXPONENT:
        return 0.0
    simple = Fraction(value).limit_denominator(10**15)
    return simple if abs(simple - Fraction(value)) <= abs(simple) / 10**45 else float(value)


def _refuse_ambiguity(node: Node) -> None:
    """A formula's readings can each be tried against the answer, but a number must have one value."""
    if node.op == "product" and "/ " in node.text:
        raise MathsError("Use brackets to show what you divide by", node.args[node.text.index("/ ")].start)
    if node.op == "product" and (node.args[0].op, node.args[1].op, node.text[1]) == (
        "number",
        "fraction",
        " ",
    ):
        raise MathsError("Write + or * between a whole number and a fraction", node.args[1].start)
    if node.op == "chain":
        raise MathsError("One number is needed here", node.start)
