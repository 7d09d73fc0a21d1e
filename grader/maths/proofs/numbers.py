"""Typed numbers: exact where they can be, and floats where they cannot."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from grader.maths import limits
from grader.maths.errors import MathsError, TooLarge

if TYPE_CHECKING:
    from grader.maths.proofs.syntax import Node

Number = Fraction | float
CONSTANTS = {"π": math.pi, "e": math.e, "E": math.e}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    name: getattr(math, name) for name in ("exp", "log", "sin", "cos", "tan", "tanh")
}
_PLAIN = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?:\s*/\s*(0*[1-9][0-9]*))?")


def read_number(text: str) -> Number:
    """The value of `text`, such as `2/3`, `1e-3` or `\\frac{1}{\\sqrt{13}}`, or a MathsError."""
    if len(text) > limits.FORMULA_CHARACTERS:
        raise TooLarge(f"A number may have at most {limits.FORMULA_CHARACTERS} characters")
    if plain := _PLAIN.fullmatch(text.strip().replace("−", "-")):
        return _in_range(decimal(plain[1], 0) / decimal(plain[2] or "1", 0), 0)
    if (comma := re.search(r"(?<=[0-9])(?:,|\{,\})(?=[0-9])", text)) and not re.search("max|min", text):
        raise MathsError("Write a decimal point, not a decimal comma, and no thousands commas", comma.start())
    from grader.maths.proofs.syntax import parse

    return _value(parse(text))


def decimal(text: str, position: int) -> Fraction:
    digits, _, exponent = text.lower().partition("e")
    if len(text) > limits.DIGITS or abs(int(exponent or 0)) > limits.NUMBER_EXPONENT:
        raise TooLarge("This number has too many digits", position)
    return Fraction(digits) * Fraction(10) ** int(exponent or 0)


def power(base: Number, exponent: Number) -> Number:
    """Raises ArithmeticError or ValueError where there is no real value of a moderate size."""
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        if exponent.denominator == 2 and base >= 0:
            root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
            if root * root == base:
                return power(root, exponent * 2)
        if exponent.denominator == 1:
            if (max(abs(base.numerator), base.denominator).bit_length() - 1) * abs(
                exponent
            ) > limits.NUMBER_BITS:
                raise OverflowError
            return base**exponent.numerator
    return math.pow(base, exponent)


def apply(name: str, values: list[Number]) -> Number:
    """A scalar function by name. It raises as `power` does, and KeyError for any other function."""
    if name in ("max", "min"):
        return max(values) if name == "max" else min(values)
    (value,) = values
    if name == "sqrt":
        return power(value, Fraction(1, 2))
    return max(value, -value) if name == "abs" else _FUNCTIONS[name](float(value))


def _value(node: Node) -> Number:
    try:
        return _in_range(_combine(node, [_value(arg) for arg in node.args]), node.start)
    except MathsError:
        raise
    except OverflowError:
        raise TooLarge("This number is too large", node.start) from None
    except ZeroDivisionError:
        raise MathsError("This divides by zero", node.start) from None
    except (ValueError, KeyError):
        raise MathsError("This has no value as a real number", node.start) from None


def _in_range(value: Number, position: int) -> Number:
    if not -1e308 < value < 1e308 or (
        isinstance(value, Fraction) and value.denominator >> limits.NUMBER_BITS
    ):
        raise TooLarge("This number is too large", position)
    return value


def _combine(node: Node, values: list[Number]) -> Number:
    match node.op:
        case "number":
            return decimal(node.text, node.start)
        case "name" if node.text in CONSTANTS:
            return CONSTANTS[node.text]
        case "name":
            raise MathsError("A number is needed here, not a letter or a word", node.start)
        case "group":
            return values[0]
        case "sum":
            signed = (-value if sign == "-" else value for sign, value in zip(node.text, values, strict=True))
            return sum(signed, Fraction(0))
        case "product":
            return _product(node, values)
        case "dot":
            return values[0] * values[1]
        case "fraction":
            return values[0] / values[1]
        case "power":
            return power(*values)
        case "call":
            return apply(node.text, values)
    raise MathsError("One number is needed here", node.start)


def _product(node: Node, values: list[Number]) -> Number:
    if "/ " in node.text:
        raise MathsError("Use brackets to show what you divide by", node.args[node.text.index("/ ")].start)
    if node.args[0].op == "number" and node.args[1].op == "fraction" and node.text[1] == " ":
        raise MathsError("Write + or * between a whole number and a fraction", node.args[1].start)
    total: Number = Fraction(1)
    for operator, value in zip(node.text, values, strict=True):
        total = total / value if operator == "/" else total * value
    return total
