import math
import subprocess
import sys
from fractions import Fraction

import pytest

from grader.maths.errors import MathsError
from grader.maths.numbers import read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2/3", Fraction(2, 3)),
        ("−0.5", Fraction(-1, 2)),
        ("1e-3", Fraction(1, 1000)),
        ("½", Fraction(1, 2)),
        ("-¾", Fraction(-3, 4)),
        ("2**-1", Fraction(1, 2)),
        ("+1", 1),
        ("0,5", Fraction(1, 2)),
        ("(1,5)^2", Fraction(9, 4)),
        (" 5. ", 5),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("1/-2", Fraction(-1, 2)),
        ("1 - 2 - 3", -4),
        ("12/2/3", 2),
        (r"\frac12", Fraction(1, 2)),
        ("sqrt(9/4)", Fraction(3, 2)),
        ("3 × 10⁻²", Fraction(3, 100)),
        ("|1 - 3|", 2),
    ],
)
def test_rational_numbers_are_read_exactly(text, value):
    assert read_number(text) == value
    assert isinstance(read_number(text), Fraction)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/sqrt(13)", 13**-0.5),
        ("1/√13", 13**-0.5),
        (r"$\frac{1}{\sqrt{13}}$", 13**-0.5),
        ("sqrt(2)/2", 2**-0.5),
        ("1/np.sqrt(2)", 2**-0.5),
        ("2√2", 8**0.5),
        ("pi", math.pi),
    ],
)
def test_irrational_numbers_are_read_as_floats(text, value):
    assert read_number(text) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("9^9^9^9", "too large"),
        ("1e999999999", "too many digits"),
        ("1,500", "decimal comma"),
        ("1/0", "divides by zero"),
        ("sqrt(-1)", "real number"),
        ("1 1/2", "side by side"),
        (r"1\frac{1}{2}", "whole number and a fraction"),
        ("1/2√13", "brackets"),
        ("2 + ", "at character 3"),
        ("(1, 2)", "One number"),
        ("about 3", "not a letter"),
        ("__import__('os')", "at character 1"),
        ("(" * 100 + "1" + ")" * 100, "nested"),
        ("", "no mathematics"),
    ],
)
def test_anything_else_is_refused_with_a_reason(text, says):
    with pytest.raises(MathsError, match=says):
        read_number(text)


def test_plain_numbers_do_not_load_the_grammar():
    code = (
        "import sys; from grader.maths.numbers import read_number;"
        "read_number('-2/3'); read_number('1.5e2'); sys.exit('grader.maths.notation.parser' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
