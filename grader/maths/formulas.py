"""An answer that is one formula: finding it in the text, and judging it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from grader.maths import limits
from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.comparison import Comparison, compare, is_equal
from grader.maths.algebra.instances import World
from grader.maths.algebra.normal import equal, normal, spelled
from grader.maths.algebra.terms import Term
from grader.maths.errors import MathsError, TooLarge
from grader.maths.meaning.setting import Setting
from grader.maths.meaning.sides import Sense, Side, arrangements, new_head, with_definition
from grader.maths.notation.cursor import split
from grader.maths.notation.framing import strange_words
from grader.maths.notation.labels import is_label
from grader.maths.notation.macros import expand
from grader.maths.notation.passages import Stretch, formula_tokens, passage
from grader.maths.notation.tokens import Token

_ONE_FORMULA = "Give one formula, with at most its name and “=” before it"
_STATING = frozenset("is are equals be get gives obtain yields becomes find and".split())
_INTRODUCING = frozenset({"where", "with", "let", "writing", "define", "here"})


@dataclass(frozen=True)
class Formula:
    side: Side
    world: World
    strange: tuple[str, ...] = ()  # words around it that may change what it says


def read_formula(text: str, setting: Setting) -> Formula:
    """The one formula of `text`. A label, equal forms, a sentence and "where z = …" may stand around it."""
    written = expand(text, {})
    with written.located():
        if len(written.text.strip()) > limits.FORMULA_CHARACTERS:
            raise TooLarge(f"A formula may have at most {limits.FORMULA_CHARACTERS} characters")
        found = passage(written.text, setting.names)
        words = [word for part in (*(each.before for each in found.stretches), found.ending) for word in part]
        if len(found.stretches) > 1 or any(word.isalpha() for word in words):
            try:
                side, setting = _among_words(found.stretches, setting)
                return Formula(side, setting.world, tuple(strange_words(words)))
            except MathsError:
                if sum(word.isalpha() for word in words) > 1 or _INTRODUCING & {*words}:
                    raise
        sides, relations = split(
            formula_tokens(written.text, setting.names), lambda token: token.kind == "REL"
        )
        return Formula(_result(sides, relations, setting), setting.world)


def _result(sides: Sequence[Sequence[Token]], relations: Sequence[Token], setting: Setting) -> Side:
    """The last side. Those before it are its labels, or are equal to it."""
    if wrong := [relation for relation in relations if relation.value != "="]:
        raise MathsError(_ONE_FORMULA, wrong[0].start)
    result = Side(sides[-1], setting)
    if result.error:
        raise result.error
    for place, tokens in enumerate(sides[:-1]):
        if not tokens or (is_label(tokens, setting.names) and (not place or Side(tokens, setting).error)):
            continue
        working = Side(tokens, setting)
        if working.error:
            raise working.error
        if not any(is_equal(one.term, other.term, setting.world) for one in working for other in result):
            raise MathsError(_ONE_FORMULA, sides[place + 1][0].start)
    return result


def _among_words(stretches: Sequence[Stretch], setting: Setting) -> tuple[Side, Setting]:
    naming: list[Stretch] = []
    introducing = False
    for stretch in stretches if len(stretches) > 1 else ():
        introducing = bool(_INTRODUCING & {*stretch.before}) or (
            introducing and {*stretch.before} <= {",", "and"}
        )
        # A new name may be the result's own label, so it is a definition only if it is called one or is used.
        others = (token for each in stretches if each is not stretch for side in each.sides for token in side)
        used = new_head(stretch.sides[0], setting) and any(
            token[:2] == stretch.sides[0][0][:2] for token in others
        )
        naming += [stretch] * bool(stretch.is_equation and (introducing or used))
    remaining = list(stretches)
    for stretch in naming * len(naming[:3]):  # one may use a name that a later one gives
        if stretch in remaining and (
            (extended := with_definition(stretch, setting)) or _is_known(stretch, setting)
        ):
            setting = extended or setting
            remaining.remove(stretch)
    formulas = [each for each in remaining if not _is_mention(each, setting)] or remaining[-1:]
    if not formulas:
        raise MathsError("There is no mathematics here", 0)
    results = [_result(each.sides, each.relations, setting) for each in formulas]
    for result in results[1:]:
        if not any(
            is_equal(form, results[0].term, setting.world)
            for form in arrangements(result.term, results[0].term)
        ):
            raise MathsError(_ONE_FORMULA, result.start)
    return results[-1], setting


def _is_mention(stretch: Stretch, setting: Setting) -> bool:
    """As J and θ are in "The gradient of J with respect to θ is …"."""
    word = stretch.before[-1] if stretch.before else "of"
    return (
        not stretch.relations
        and word.isalpha()
        and word not in _STATING
        and is_label(stretch.sides[0], setting.names)
    )


def _is_known(stretch: Stretch, setting: Setting) -> bool:
    """Whether it only repeats one of the question's definitions."""
    sides = [Side(tokens, setting) for tokens in stretch.sides]
    if not stretch.is_equation or any(side.error for side in sides):
        return False
    return all(is_equal(side.term, sides[0].term, setting.world) for side in sides)


def forms(formula: Formula, wanted: Term) -> Iterator[Sense]:
    for sense in formula.side:
        yield from (Sense(form, sense.strained) for form in arrangements(sense.term, wanted))


def best_match(formula: Formula, wanted: Term) -> tuple[Sense, Comparison]:
    """The reading that comes out best: a formula is wrong only if it is wrong on every one."""
    tried = []
    for sense in forms(formula, wanted):
        found = compare(sense.term, wanted, formula.world)
        if found.result == "equal" and not sense.strained:
            return sense, found
        tried.append((sense, found))
    order = ("equal", "undecided")
    return min(
        tried, key=lambda pair: (pair[1].result not in order, not shapes.comparable(pair[0].term, wanted))
    )


def unfinished(given: Term, wanted: Term) -> Literal["whole", "part", ""]:
    """Whether `given` leaves a derivative or an expectation to be worked out that `wanted` has worked out."""
    own = _open_parts(wanted)
    moments = any(isinstance(part, t.Expectation | t.Covariance) for part in own)
    named = {part.name for part in own if isinstance(part, t.Call)}
    left = [
        part
        for part in _open_parts(given)
        if isinstance(part, t.Derivative)
        or (part.name not in named if isinstance(part, t.Call) else not moments)
    ]
    if left:
        return "whole" if given in left else "part"
    core = given
    while isinstance(core, t.Negative | t.Transpose) or (isinstance(core, t.Function) and core.name == "log"):
        core = core.parts[0]
    only_a_name = isinstance(core, t.Call) and core.arguments == core.parameters
    return "part" if only_a_name and core not in t.subterms(wanted) else ""


def _open_parts(term: Term) -> list[Term]:
    """Derivatives and moments, with those that a definition stands for."""
    if isinstance(term, t.Derivative | t.Expectation | t.Covariance):
        return [term]
    if isinstance(term, t.Call):
        return [term] * bool(_open_parts(term.body)) + [
            part for each in term.arguments for part in _open_parts(each)
        ]
    return [part for each in term.parts for part in _open_parts(each)]


def canonical(term: Term) -> str:
    """Equal for formulas with the same normal form; empty where there is none."""
    try:
        return spelled(normal(term)) or "0"
    except MathsError:
        return ""


def evidence(given: Term, wanted: Term) -> str:
    try:
        return "algebra" if equal(normal(given), normal(wanted)) else "sampling"
    except MathsError:
        return "sampling"
