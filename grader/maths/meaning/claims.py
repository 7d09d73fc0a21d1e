"""The phrases in which an author states hypotheses and goals."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import cast

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import checked, expanded
from grader.maths.algebra.printing import plain
from grader.maths.algebra.statements import (
    Convex,
    Eigenvalue,
    Independent,
    Minimum,
    Property,
    Quality,
    Relation,
    Statement,
)
from grader.maths.algebra.terms import ZERO, Term, describe
from grader.maths.errors import MathsError, ShapeError
from grader.maths.meaning.defining import usual_call
from grader.maths.meaning.reader import Reader, meaning
from grader.maths.meaning.setting import Setting
from grader.maths.notation.choices import Choices, readings
from grader.maths.notation.macros import expand
from grader.maths.notation.passages import formula_tokens
from grader.maths.notation.tree import spelling

_QUALITIES: dict[str, Quality] = {
    **{
        name: name
        for name in cast("tuple[Quality, ...]", ("symmetric", "diagonal", "idempotent", "orthogonal"))
    },
    "invertible": "invertible",
    "nonsingular": "invertible",
    "singular": "singular",
    "positivedefinite": "positive definite",
    "pd": "positive definite",
    "positivesemidefinite": "positive semi-definite",
    "psd": "positive semi-definite",
    "fullcolumnrank": "full column rank",
    "fullrowrank": "full row rank",
}
_VERB = re.compile(r"(?:^|\s)(is|are|has|have|minimi[sz]es|maximi[sz]es)\s+")
_EIGENVECTOR = re.compile(r"an eigenvector of (.+?) with (?:the )?eigenvalue (.+)")
_CONDITION = re.compile(r"(.+?),?\s+(?:for|if|when|whenever)\s+(?:all\s+|every\s+|each\s+)?(.+)")


def term_of(text: str, setting: Setting) -> Term:
    """An author's formula, on its most usual reading."""
    written = expand(text, {})
    with written.located():
        tokens = formula_tokens(written.text, setting.names)
        return next(readings(lambda choices: meaning(tokens, setting, choices)))[0]


def statements_of(text: str, setting: Setting) -> Iterator[Statement]:
    """Several may be joined by "and", and may share their subjects: A and B are symmetric and invertible."""
    waiting: list[str] = []
    subjects: list[str] = []
    for clause in _clauses(text.strip().removesuffix(".")):
        if verb := _VERB.search(clause):
            subjects = [*waiting, clause[: verb.start()]] if verb.start() else subjects
            waiting = []
            yield from _predicated(subjects, verb[1], clause[verb.end() :].strip(), setting)
        elif subjects and _word(clause) in _QUALITIES:
            yield from _predicated(subjects, "is", clause, setting)
        elif any(token.kind == "REL" for token in formula_tokens(expand(clause, {}).text, setting.names)):
            yield from _relations(clause, setting)
        else:
            waiting.append(clause)
    if waiting or not text.strip():
        raise MathsError(f"“{', '.join(waiting)}” is not a statement")


def _clauses(text: str) -> list[str]:
    clauses, start = [], 0
    for joint in re.finditer(r",?\s+and\s+|,\s+(?!(?:for|if|when)\s)", text):
        before = text[start : joint.start()]
        if sum(map(before.count, "([{⟨")) == sum(map(before.count, ")]}⟩")):
            clauses.append(before)
            start = joint.end()
    return [*clauses, text[start:]]


def _word(text: str) -> str:
    return re.sub(r"[\s-]", "", text.lower())


def _predicated(subjects: Sequence[str], verb: str, predicate: str, setting: Setting) -> Iterator[Statement]:
    def term(text: str) -> Term:
        return term_of(text, setting)

    if not subjects:
        raise MathsError(f"It is not said what {verb} {predicate}")
    if _word(predicate) in ("independent", "mutuallyindependent"):
        yield _independent(subjects, term)
        return
    for subject in subjects:
        if verb.startswith(("mini", "maxi")):
            point = term(subject)
            yield Minimum(
                objective(predicate, subject, setting, negated=verb.startswith("maxi"), shape=point.shape),
                point,
            )
        elif (spectrum := re.fullmatch(r"(?:all )?(?:the )?eigenvalues of (.+)", subject)) and _word(
            predicate
        ) in ("positive", "nonnegative"):
            yield Property(
                "positive eigenvalues" if predicate == "positive" else "nonnegative eigenvalues",
                _square(term(spectrum[1])),
            )
        elif quality := _QUALITIES.get(_word(predicate)):
            yield Property(quality, term(subject) if "rank" in quality else _square(term(subject)))
        elif predicate in ("convex", "concave"):
            yield Convex(objective(subject, "", setting, negated=predicate == "concave"))
        elif found := _EIGENVECTOR.fullmatch(predicate):
            matrix, vector = _square(term(found[1])), term(subject)
            shapes.multiply(matrix, shapes.column(vector))
            yield Eigenvalue(matrix, _number(term(found[2])), vector)
        elif predicate.startswith("an eigenvalue of "):
            yield Eigenvalue(
                _square(term(predicate.removeprefix("an eigenvalue of "))), _number(term(subject))
            )
        elif sign := {"positive": ">", "negative": "<", "nonnegative": "≥", "nonzero": "≠"}.get(
            _word(predicate)
        ):
            yield Relation(cast("t.Sign", sign), term(subject), ZERO)
        else:
            raise MathsError(f"“{verb} {predicate}” is not one of the phrases of a statement")


def _independent(subjects: Sequence[str], term: Callable[[str], Term]) -> Independent:
    names = [re.sub(r"^the (?:entries of )?", "", subject) for subject in subjects]
    terms = [term(name) for name in names]
    if len(terms) == 1 and terms[0].is_vector:
        terms = [t.Entry(terms[0], t.Index("i", terms[0].shape[0]), None, "")]
    for each in terms:
        if not any(symbol.random for symbol in expanded(each).symbols):
            raise MathsError(f"{plain(each)} is not random, so it cannot be independent")
    if len(terms) == 1 and not terms[0].indices:
        raise MathsError(f"It is not said what {plain(terms[0])} is independent of")
    return Independent(tuple(terms))


def _square(term: Term) -> Term:
    if not term.is_square:
        raise ShapeError(f"{plain(term, 60)} is {describe(term.shape)}, and a square matrix is needed")
    return term


def _number(term: Term) -> Term:
    if not term.is_scalar:
        raise ShapeError(f"An eigenvalue is a number, and {plain(term, 60)} is {describe(term.shape)}")
    return term


def stem_of(name: str) -> str:
    """The letter of θ̂, w* or μ_ML."""
    return re.split(r"[_*'^\u0300-\u036f]", unicodedata.normalize("NFD", name))[0]


def objective(
    text: str, point: str, setting: Setting, *, negated: bool, shape: t.Shape | None = None
) -> t.Call:
    """A function of one variable: the parameter that `point` is named after, or else the first."""
    reader = Reader(setting, Choices())
    name = spelling(reader.parse(formula_tokens(text, setting.names)))
    whole = usual_call(setting.functions[name]) if name in setting.functions else term_of(text, setting)
    named = (
        setting.values.get(stem_of(spelling(reader.parse(formula_tokens(point, setting.names)))))
        if point
        else None
    )
    own = whole.parameters if isinstance(whole, t.Call) and whole.arguments == whole.parameters else ()
    body = whole.body if isinstance(whole, t.Call) and own else whole
    fitting = [each for each in own if shape in (None, each.shape)]
    named = named if named in expanded(body).free and named and named.shape == shape else None
    variable = named if isinstance(named, t.Symbol) else next(iter(fitting), None)
    if variable is None or not body.is_scalar or shape not in (None, variable.shape):
        raise MathsError(
            f"“{text}” is not a function of {describe(shape) if shape else 'one variable'} "
            "whose value is a number"
        )
    return t.Call(name or "f", (variable,), t.Negative(body) if negated else body, (variable,))


def _relations(text: str, setting: Setting) -> list[Statement]:
    main, condition = found.groups() if (found := _CONDITION.fullmatch(text)) else (text, "")

    def read(choices: Choices) -> list[Statement]:
        reader = Reader(setting, choices)
        chain, *tests = (
            reader.parse(formula_tokens(expand(part, {}).text, setting.names))
            for part in (main, condition)
            if part
        )
        if chain.op != "chain" or "≈" in chain.text:
            raise MathsError(f"“{text}” is not a statement")
        tests = [test for test in tests if test.op != "name"]  # "for all i" goes without saying
        terms = reader.settled(lambda: [checked(reader.read(node)) for node in (*chain.args, *tests)])
        links = zip(chain.text[1:], terms, terms[1:], strict=False)
        return [
            _relation(cast("t.Sign", sign), left, right, terms[-1] if tests else None)
            for sign, left, right in links
        ]

    return next(readings(read))[0]


def _relation(sign: t.Sign, left: Term, right: Term, test: Term | None) -> Statement:
    left, right = shapes.fitted(left, right.shape), shapes.fitted(right, left.shape)
    if not shapes.comparable(left, right) and not (sign in "<≤>≥" and left.is_vector and right.is_scalar):
        sides = (
            f"{plain(left, 60)} is {describe(left.shape)} and {plain(right, 60)} is {describe(right.shape)}"
        )
        raise ShapeError(f"{sides}, so they cannot be compared")
    if test:
        other = {"=": 0, "≤": 0, "≥": 0, "≠": 1, "<": 1, ">": -1}[
            sign
        ]  # so that it holds where the test fails
        return Relation(sign, t.Cases(test, left, ZERO), t.Cases(test, right, t.number(other)))
    if left.is_square and right is ZERO and sign in ">≥":
        return Property("positive definite" if sign == ">" else "positive semi-definite", left)
    return Relation(sign, left, right)
