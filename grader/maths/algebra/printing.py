"""A term written out, so that a student sees how it was read. Reading either form gives the term again."""

from __future__ import annotations

import unicodedata
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from typing import assert_never

from grader.maths import limits
from grader.maths.algebra import terms as t
from grader.maths.algebra.terms import Term
from grader.maths.notation.vocabulary import GREEK

# How tightly a form holds together. An operand that holds less than is asked for gets brackets.
_OPEN, _SUM, _SIGNED, _PREFIXED, _PRODUCT, _POSTFIX, _ATOM = range(7)
_LOWERED = str.maketrans("0123456789ijklmn", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₗₘₙ")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIGNS = {"≠": r"\ne", "≤": r"\le", "≥": r"\ge", "<": r"\lt", ">": r"\gt", "∞": r"\infty"}
_COMMANDS = {letter: f"\\{name} " for name, letter in GREEK.items()}
_ACCENTS = {"\u0302": r"\hat", "\u0304": r"\bar", "\u0303": r"\tilde"}


@lru_cache(maxsize=4096)
def plain(term: Term, most: int = 100_000) -> str:
    text = _Printer(latex=False).at(term, _OPEN)
    return text if len(text) <= most else text[:most] + "…"


@lru_cache(maxsize=4096)
def latex(term: Term) -> str:
    """LaTeX made only of this module's own commands, letters and digits."""
    return _Printer(latex=True).at(term, _OPEN)


def plain_name(name: str) -> str:
    stem, _, low = name.partition("_")
    return stem + _subscript(low) if low else name


def latex_name(name: str) -> str:
    if name[0] == "|":
        return f"|{latex_name(name.strip('|'))}|"
    core = name.rstrip("*'")
    stem, _, low = core.partition("_")
    letters = "".join(each for each in unicodedata.normalize("NFD", stem) if each not in _ACCENTS)
    written = _COMMANDS.get(letters) or (letters if len(letters) == 1 else rf"\mathit{{{letters}}}")
    for mark in unicodedata.normalize("NFD", stem):
        written = f"{_ACCENTS[mark]}{{{written}}}" if mark in _ACCENTS else written
    below = "_{" + "".join(_COMMANDS.get(each, each) for each in low) + "}" if low else ""
    return written + below + name[len(core) :].replace("*", "^{*}")


def _subscript(text: str) -> str:
    lowered = text.translate(_LOWERED)
    if all(before != after for before, after in zip(text, lowered, strict=True)):
        return lowered
    return f"_{text}" if len(text) == 1 else f"_{{{text}}}"


def _decimal(value: Fraction) -> str:
    with localcontext(prec=limits.DIGITS):
        exact = (Decimal(value.numerator) / value.denominator).normalize()
    return f"{exact:f}" if abs(exact.adjusted()) < 20 else f"{exact:e}"


class _Printer:
    def __init__(self, *, latex: bool) -> None:
        self.latex = latex

    def either(self, text: str, latex: str) -> str:
        return latex if self.latex else text

    def at(self, term: Term, wanted: int) -> str:
        text, holds = self.form(term)
        return text if holds >= wanted else self.bracket(text)

    def bracket(self, text: str, pair: str = "()") -> str:
        tall = self.latex and any(part in text for part in (r"\frac", r"\sum", r"\prod"))
        return rf"\left{pair[0]}{text}\right{pair[1]}" if tall else pair[0] + text + pair[1]

    def name(self, name: str) -> str:
        return latex_name(name) if self.latex else plain_name(name)

    def low(self, text: str) -> str:
        return f"_{{{text}}}" if self.latex else _subscript(text)

    def call(self, name: str, *arguments: Term, pair: str = "()") -> tuple[str, int]:
        inside = ", ".join(self.at(argument, _OPEN) for argument in arguments)
        return self.either(name, rf"\operatorname{{{name}}}") + self.bracket(inside, pair), _POSTFIX

    def raised(self, base: Term, text: str, latex: str) -> tuple[str, int]:
        # A second mark above needs brackets, and so does one on a function, which might apply to its
        # argument.
        marked = isinstance(base, t.Power | t.MatrixPower | t.Inverse | t.Transpose)
        bracketed = isinstance(base, t.Function | t.Expectation | t.Determinant)
        starred = isinstance(base, t.Symbol | t.Call) and base.name[-1] in "*'"
        inside = self.at(base, _ATOM + 1 if marked or bracketed or starred else _POSTFIX)
        return inside + self.either(text, f"^{{{latex}}}"), _POSTFIX

    def form(self, term: Term) -> tuple[str, int]:
        match term:
            case t.Number(value):
                return _decimal(value), _ATOM
            case t.Constant(name) | t.Symbol(name) | t.Size(name) | t.Index(name):
                return self.name(name), _ATOM
            case t.Identity(size):
                return "I" + ("" if size == t.UNSIZED else self.low(size)), _ATOM
            case t.Ones((size, _)):
                return self.either("𝟏", r"\mathbf{1}") + ("" if size == t.UNSIZED else self.low(size)), _ATOM
            case t.Unit(size, position):
                return self.form(t.Entry(t.Identity(size), None, position, ""))
            case t.Add(parts):
                return self.sum(parts), _SUM
            case t.Negative(of):
                return self.either("−", "-") + self.at(of, _PREFIXED), _SIGNED
            case t.Multiply(left, right):
                return self.product(left, right)
            case t.Hadamard(left, right):
                return self.either(" ⊙ ", r" \odot ").join(
                    self.at(part, _PRODUCT) for part in (left, right)
                ), _SIGNED
            case t.Divide(top, bottom) if self.latex:
                return rf"\frac{{{self.at(top, _OPEN)}}}{{{self.at(bottom, _OPEN)}}}", _PRODUCT
            case t.Divide(top, bottom):
                return f"{self.at(top, _PRODUCT)}/{self.at(bottom, _POSTFIX)}", _PRODUCT
            case t.Power(base, exponent) | t.MatrixPower(base, exponent):
                text = self.at(exponent, _OPEN)
                small = text.translate(_RAISED) if text.isdigit() else f"^({text})"
                return self.raised(base, small, text)
            case t.Transpose(t.Entry(_, row, None, name)) | t.Entry(_, None, row, name) if name and row:
                return self.name(name) + self.low(self.at(row, _OPEN)), _POSTFIX
            case t.Transpose(of):
                return self.raised(of, "ᵀ", r"\top")
            case t.Inverse(of):
                return self.raised(of, "⁻¹", "-1")
            case t.Entry():
                return self.entry(term), _POSTFIX
            case t.Trace(of):
                return self.call("trace", of)
            case t.Determinant(of):
                return self.call("det", of)
            case t.Diagonal(of):
                return self.call("diag", of)
            case t.Norm(of, order):
                below = {"1": "1", "2": "" if "1" in of.shape else "F", "∞": self.either("∞", r"\infty")}[
                    order
                ]
                bars = self.either("‖%s‖", r"\|%s\|") % self.guarded(of)
                return bars + (self.low(below) if below else ""), _POSTFIX
            case t.Function("factorial", (of,)):
                return self.at(of, _ATOM if isinstance(of, t.Function) else _POSTFIX) + "!", _POSTFIX
            case t.Function("sqrt", (of,)) if self.latex:
                return rf"\sqrt{{{self.at(of, _OPEN)}}}", _POSTFIX
            case t.Function(name, arguments):
                return self.call(name, *arguments)
            case t.Indicator():
                return self.either("1", r"\mathbf{1}") + self.bracket(self.test(term), "[]"), _POSTFIX
            case t.Cases():
                return self.cases(term), _ATOM if self.latex else _OPEN
            case t.Series():
                return self.series(term), _PREFIXED
            case t.Expectation(of):
                return self.either("E", r"\mathbb{E}") + self.bracket(self.at(of, _OPEN), "[]"), _POSTFIX
            case t.Covariance(left, right):
                return self.call("Var", left) if left is right else self.call("Cov", left, right)
            case t.Derivative():
                return self.derivative(term), _PREFIXED
            case t.Call(name, _, _, arguments):
                inside = ", ".join(self.at(argument, _OPEN) for argument in arguments)
                return self.name(name) + (self.bracket(inside) if arguments else ""), _POSTFIX
        assert_never(term)

    def guarded(self, term: Term) -> str:
        """What stands between bars, where other bars could be taken for the closing one."""
        text = self.at(term, _SUM)
        return f"({text})" if "‖" in text or r"\|" in text else text

    def sum(self, parts: tuple[Term, ...]) -> str:
        written = self.at(parts[0], _SIGNED)
        for part in parts[1:]:
            if isinstance(part, t.Negative):
                written += self.either(" − ", " - ") + self.at(part.of, _PREFIXED)
            else:
                written += " + " + self.at(part, _PREFIXED)
        return written

    def product(self, left: Term, right: Term) -> tuple[str, int]:
        before = self.at(left, _POSTFIX if isinstance(left, t.Divide) and not self.latex else _PRODUCT)
        after, holds = self.form(right)
        fraction = self.latex and isinstance(right, t.Divide)
        if holds < _POSTFIX and not isinstance(right, t.Series | t.Derivative) and not fraction:
            after, holds = self.bracket(after), _ATOM
        short = all(
            isinstance(part, t.Symbol | t.Number | t.Transpose | t.Entry | t.Identity)
            for part in (left, right)
        )
        if (after[0].isdigit() and not isinstance(right, t.Indicator)) or (
            fraction and isinstance(left, t.Number)
        ):
            joint = self.either(" × ", r" \times ")
        else:  # Latin letters that touch might spell a name
            spelt = before[-1].isascii() and before[-1].isalpha() and after[0].isascii()
            joint = "" if short and not spelt and not self.latex else " "
        return before + joint + after, _PREFIXED if holds == _PREFIXED else _PRODUCT

    def entry(self, term: t.Entry) -> str:
        positions = (term.row, term.column)
        places = [
            self.at(position, _OPEN) if position else ":"
            for position, size in zip(positions, term.of.shape, strict=True)
            if size != "1"
        ]
        letters = all(len(place) == 1 and place.isalpha() for place in places)
        named = isinstance(term.of, t.Symbol | t.Call) and "_" not in term.of.name
        base = self.at(term.of, _POSTFIX if named else _ATOM + 1)
        return base + self.low(("" if letters else ",").join(places))

    def test(self, term: Term) -> str:
        if not isinstance(term, t.Indicator):
            return f"{self.at(term, _SUM)} {self.either('≠', _SIGNS['≠'])} 0"
        sign = self.either(term.sign, _SIGNS.get(term.sign, term.sign))
        return f"{self.at(term.left, _SUM)} {sign} {self.at(term.right, _SUM)}"

    def cases(self, term: Term | None) -> str:
        rows = []
        while isinstance(term, t.Cases):
            rows.append(
                self.at(term.then, _SUM) + self.either(" if ", r" & \text{if } ") + self.test(term.test)
            )
            term = term.otherwise
        if term:
            rows.append(self.at(term, _SUM) + self.either(" otherwise", r" & \text{otherwise}"))
        return self.either(", ".join(rows), r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}")

    def series(self, term: t.Series) -> str:
        index, size = term.index.name, term.index.size
        sign = self.either(
            term.operator, {"∑": r"\sum", "∏": r"\prod"}.get(term.operator, "\\" + term.operator)
        )
        span = f"_{{{self.name(index)}=1}}^{{{size}}}"
        small = {"n": "ⁿ", "m": "ᵐ", "d": "ᵈ", "N": "ᴺ", "k": "ᵏ", "K": "ᴷ", "p": "ᵖ", "D": "ᴰ"}.get(size)
        if not self.latex and small and index in "ijklmn":
            span = f"{_subscript(index)}₌₁{small}"
        return f"{sign}{span} {self.at(term.body, _PREFIXED)}"

    def derivative(self, term: t.Derivative) -> str:
        of, order = term.of, ""
        if isinstance(of, t.Derivative) and of.variable is term.variable:
            of, order = of.of, self.either("²", "^{2}")
        operand = self.at(of, _POSTFIX)
        if term.variable.is_scalar:
            below = self.at(term.variable, _ATOM + 1 if order and term.variable.parts else _POSTFIX)
            sign = self.either("∂", r"\partial ")
            return self.either("%s/%s %s", r"\frac{%s}{%s} %s") % (
                sign + order,
                sign + below + order,
                operand,
            )
        return self.either("∇", r"\nabla") + order + self.low(self.at(term.variable, _OPEN)) + " " + operand
