"""A derivation: each `=` is checked, and the steps must lead from the quantity to the result."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np

from grader.maths import limits
from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import expanded
from grader.maths.algebra.comparison import Comparison, compare, is_defined, is_equal
from grader.maths.algebra.effort import is_work, restates, unfolded
from grader.maths.algebra.evaluation import Evaluator
from grader.maths.algebra.instances import World, always_holds, samples
from grader.maths.algebra.printing import plain
from grader.maths.algebra.slips import is_slope, slip
from grader.maths.algebra.statements import Minimum, Relation, failures
from grader.maths.algebra.terms import ZERO, Term
from grader.maths.errors import ShapeError, TooLarge
from grader.maths.formulas import unfinished
from grader.maths.lines import Mark, Remark
from grader.maths.meaning.claims import objective, term_of
from grader.maths.meaning.setting import Setting
from grader.maths.meaning.sides import Side, arrangements, for_working, new_head, pairings, with_definition
from grader.maths.notation.labels import is_label, is_mere_name
from grader.maths.notation.passages import Passage, Stretch, passage
from grader.model import Finding

_RARELY = 0.2  # a strict inequality may fail where the data are degenerate
_OPTIMUM = re.compile(r"\s*\\?(?:operatorname\*?\{)?arg\s*\\?(max|min)\}?_(?:\{(.+?)\}|(\S+))\s+(.+)")
# After one of these, an equation need not hold for all values, and one that does not is for a person.
_SUPPOSING = frozenset(
    "if when case cases suppose assume assuming set setting otherwise unless not wrong whether".split()
)


@dataclass(frozen=True, eq=False)
class Quantity:
    """What is to be found. If it is an optimum, `term` is the variable, and `function` is least there."""

    setting: Setting
    term: Term
    function: t.Call | None = None


def quantity_of(text: str, setting: Setting) -> Quantity:
    """From a formula, `argmax_λ L(λ)`, or a symbol that a hypothesis says is a maximiser."""
    if found := _OPTIMUM.fullmatch(text):
        function = objective(found[4], found[2] or found[3], setting, negated=found[1] == "max")
    else:
        term = term_of(text, setting)
        optima = [each for each in setting.hypotheses if isinstance(each, Minimum) and each.point is term]
        if not (optima and isinstance(term, t.Symbol)):
            return Quantity(for_working(setting, term), term)
        function, kept = (
            optima[0].function,
            tuple(each for each in setting.hypotheses if each is not optima[0]),
        )
        setting = replace(
            setting, values={**setting.values, term.name: function.parameters[0]}, hypotheses=kept
        )
    variable = function.parameters[0]
    return Quantity(for_working(setting, function, optimised=variable), variable, function)


def is_value_of(quantity: Quantity, answer: Term) -> bool:
    world = quantity.setting.world
    if quantity.function is None:
        return compare(answer, quantity.term, world).result == "equal"
    if answer.shape != quantity.term.shape or quantity.term in answer.free or not is_defined(answer, world):
        return False
    return always_holds(Minimum(quantity.function, answer), world)


@dataclass
class Step:
    """One `=`. It is an `identity`, or else a condition that the optimum meets."""

    left: Term | None
    right: Term | None
    remark: Remark
    identity: bool = True
    slip: Finding | None = None


@dataclass
class Working:
    """A derivation, with each step judged."""

    quantity: Quantity
    answer: Term | None  # None where only the reading is wanted
    setting: Setting
    steps: list[Step] = field(default_factory=list)
    unread: list[Remark] = field(default_factory=list)
    sides: list[Side] = field(default_factory=list)
    chains: list[list[Side]] = field(default_factory=list)
    mentions: int = 0  # formulas that stand in no equation
    supposing: bool = False
    condition: Relation | None = None  # the last one, if a slip has moved it from the optimum

    @property
    def world(self) -> World:
        return self.setting.world


def worked(text: str, quantity: Quantity, answer: Term | None) -> Working:
    if len(text) > limits.DERIVATION_CHARACTERS:
        raise TooLarge(f"A derivation may have at most {limits.DERIVATION_CHARACTERS:,} characters")
    found = passage(text, quantity.setting.names)
    if sum(len(stretch.sides) for stretch in found.stretches) > 2 * limits.DERIVATION_SIDES:
        raise TooLarge(f"A derivation may have at most {limits.DERIVATION_SIDES} steps")
    working = Working(quantity, answer, quantity.setting)
    for place, stretch in enumerate(found.stretches):
        working.supposing |= bool(_SUPPOSING.intersection(stretch.before)) and quantity.function is None
        _follow(working, stretch, _continues(found, place), alone=len(found.stretches) == 1)
    return working


def _continues(found: Passage, place: int) -> bool:
    """Whether the next stretch begins with a relation, so that this one is its left side."""
    return place + 1 < len(found.stretches) and not found.stretches[place + 1].sides[0]


def _follow(working: Working, stretch: Stretch, continued: bool, *, alone: bool) -> None:
    setting, written = working.setting, list(stretch.sides)
    if new_head(written[0], setting) and (extended := with_definition(stretch, setting)):
        working.setting = setting = extended
    chain = working.chains.pop() if not written[0] and working.chains else []
    sides = [Side(tokens, setting) for tokens in written if tokens]
    if not stretch.relations and not continued:
        if not sides[0].error and (alone or not is_mere_name(written[0], setting.names)):
            working.mentions += 1
            working.sides += sides
            working.chains.append(sides)
        return
    if not stretch.is_equation and stretch.relations:
        # A condition on indices divides what follows into cases. An inequality is no part of finding a value.
        working.supposing |= all(len(tokens) == 1 for tokens in written) and working.quantity.function is None
        working.unread += _false_inequalities(working, stretch, [*chain[-1:], *sides])
        equations = next(
            (place for place, relation in enumerate(stretch.relations) if relation.value != "="), 0
        )
        sides = sides[: equations + bool(written[0])] if equations else []
    if sides and not chain and sides[0].error and is_label(sides[0].tokens, setting.names):
        sides = sides[1:]
    for side in sides:
        if side.error and not isinstance(side.error, ShapeError):
            working.unread.append(Remark(side.start, side.end, "undecided", side.error.reason, "unread"))
            continue
        if chain:
            working.steps.append(_step(working, chain[-1], side, chain))
        chain.append(side)
        working.sides.append(side)
    working.chains += [chain] if chain else []


def _false_inequalities(working: Working, stretch: Stretch, sides: Sequence[Side]) -> Iterator[Remark]:
    for relation, left, right in zip(stretch.relations, sides, sides[1:], strict=False):
        if (
            relation.value not in "<≤>≥"
            or left.error
            or right.error
            or working.answer is None
            or working.supposing
        ):
            continue
        if left.term.shape == right.term.shape or right.term.is_scalar:
            claim = Relation(cast("t.Sign", relation.value), left.term, right.term)
            failed = [failures(claim, Evaluator(sample.batch)) > 0 for sample in samples(working.world)]
            if np.concatenate(failed).mean() > _RARELY and not left.term.is_square:
                yield Remark(right.start, right.end, "undecided", "This does not always hold", "undecided")


def _step(working: Working, left: Side, right: Side, chain: Sequence[Side]) -> Step:
    def remark(mark: Mark, note: str = "", code: str = "", detail: str = "") -> Remark:
        return Remark(right.start, right.end, mark, note, code, detail=detail)

    if error := right.error or left.error:
        return Step(
            None,
            None,
            remark("wrong", error.reason, "shape") if right.error or len(chain) == 1 else remark(""),
        )
    if working.answer is None:
        return Step(left.term, right.term, remark(""))
    found: list[Comparison] = []
    for one, other, first, second in pairings(left, right, working.world):
        found.append(_compared(first, second, working.world))
        if found[-1].result == "equal":
            left.prefer(one)
            right.prefer(other, left)
            return Step(first, second, remark("verified"))
        if working.quantity.function and _is_condition(working, first, second, chain):
            return Step(first, second, remark("verified"), identity=False)
    if (
        working.supposing
        or any(each.result in ("undecided", "undefined") for each in found)
        or (right.term is ZERO and working.quantity.function is None and len(chain) > 1)
    ):
        return Step(left.term, right.term, remark("undecided", "This step could not be decided", "undecided"))
    first, second = next(
        ((a, b) for _, _, a, b in pairings(left, right, working.world) if shapes.comparable(a, b)),
        (left.term, right.term),
    )
    if shapes.comparable(first, second):
        example = compare(second, first, working.world)
        detail = (
            f"With {example.example}, the left side is {example.wanted} "
            f"and the right side is {example.given}."
        )
        note = "These two sides are not equal"
    else:
        detail, note = (
            "",
            f"{plain(first, 60)} is {t.describe(first.shape)}, and "
            f"{plain(second, 60)} is {t.describe(second.shape)}",
        )
    if working.quantity.function and len(chain) == 1 and not _has_derivative(first):
        working.condition = Relation("=", first, second)
        return Step(
            first,
            second,
            remark(
                "wrong",
                "This does not follow from the line before it",
                "false-step",
                _at_optimum(working, first, second),
            ),
            False,
        )
    named = slip(second, first, working.world, *[expanded(first)] * _has_derivative(first))
    return Step(first, second, remark("wrong", note, "false-step", detail), slip=named)


def _has_derivative(term: Term) -> bool:
    return any(isinstance(part, t.Derivative) for part in t.subterms(term))


def _compared(first: Term, second: Term, world: World) -> Comparison:
    """Working may pass through a form that has a value for fewer data, as log p + log q does for log pq."""
    found = compare(second, first, world)
    return compare(first, second, world) if found.result == "undefined" else found


def _put(working: Working, term: Term) -> Term:
    assert working.answer is not None and isinstance(working.quantity.term, t.Symbol)
    # A bare 0 fits any shape, which it would lose inside a call.
    return term if term is ZERO else t.Call("", (working.quantity.term,), term, (working.answer,))


def _at_optimum(working: Working, first: Term, second: Term) -> str:
    found = compare(_put(working, second), _put(working, first), working.world)
    return (
        f"With {found.example}, at the optimum the left side is "
        f"{found.wanted} and the right side is {found.given}."
        if found.example
        else ""
    )


def _is_condition(working: Working, first: Term, second: Term, chain: Sequence[Side]) -> bool:
    """Whether the equation holds at the optimum, or else follows from the one in which the student
    slipped.
    """
    variable, world = working.quantity.term, working.world
    if not shapes.comparable(first, second):
        return False
    if variable not in expanded(t.Add((first, second))).free:
        return False
    if _compared(_put(working, first), _put(working, second), world).result == "equal":
        # A wrong derivative may be zero at the optimum too.
        return ZERO in (first, second) or not is_equal(_put(working, first), ZERO, world)
    slipped = [step.right for step in working.steps if step.remark.mark == "wrong" and step.identity]
    if ZERO in (first, second) and slipped and not working.condition:
        gap = second if first is ZERO else first
        derived = [side.term for side in working.sides if not side.error and side is not chain[0]]
        if any(is_equal(gap, each, world) for each in derived):
            working.condition = Relation("=", first, second)
            return True
    if not working.condition and slipped and (last := working.steps[-1].right) and variable in last.free:
        working.condition = Relation("=", last, ZERO)
    if not working.condition:
        return False
    narrowed = World(world.symbols, world.dimensions, (*world.hypotheses, working.condition))
    return bool(samples(narrowed)) and _compared(first, second, narrowed).result == "equal"


def result_of(working: Working) -> Term | None:
    """The last thing written that is the right value; failing that, the last that is put forward as it."""
    assert working.answer is not None
    answer, world = working.answer, working.world
    ends = [chain for chain in working.chains if _is_about_the_quantity(working, chain)] or working.chains[
        -1:
    ]
    for chain in ends[-1:]:
        values = [
            side
            for side in chain
            if not side.error
            and working.quantity.term not in ([*side.term.free] if working.quantity.function else [side.term])
        ]
        for side in values[-1:]:
            senses = [form for sense in side for form in arrangements(sense.term, answer)]
            # A gradient may be laid out as a row.
            senses += [
                t.Transpose(each)
                for each in senses
                if isinstance(working.quantity.term, t.Derivative) and each.shape[0] == "1"
            ]
            return next((each for each in senses if is_equal(each, answer, world)), senses[0])
    return None


def _is_about_the_quantity(working: Working, chain: Sequence[Side]) -> bool:
    assert working.answer is not None
    goal = working.quantity.term
    terms = [side.term for side in chain if not side.error]
    if working.quantity.function:
        return goal in terms
    return any(is_equal(_laid_out(term, goal), working.answer, working.world) for term in terms)


def _laid_out(term: Term, like: Term) -> Term:
    """A gradient may be written entry by entry, or as a row."""
    form = next(arrangements(term, like))
    return t.Transpose(form) if like.is_vector and form.shape == like.shape[::-1] else form


def is_right(working: Working, result: Term | None) -> bool:
    answer, moments = working.answer, t.Expectation | t.Covariance
    if result is None or answer is None or (isinstance(result, moments) and not isinstance(answer, moments)):
        return False
    return is_equal(result, answer, working.world) and not unfinished(result, answer)


def real_steps(working: Working, result: Term | None) -> Iterator[Step]:
    """The true steps that are neither a restatement nor the leap from the quantity to the result."""
    start, world = working.quantity.term, working.world
    true = [step for step in working.steps if step.remark.mark == "verified" and step.left and step.right]
    for step in true:
        assert step.left is not None and step.right is not None
        sides = (step.left, step.right)
        if restates(*sides) or not any(unfolded(side).symbols for side in sides):
            continue
        if working.quantity.function:
            useful = start not in sides and any(start in expanded(side).free for side in sides)
        elif result is not None and is_equal(_laid_out(step.right, start), result, world):
            useful = any(is_work(_laid_out(side, start), start, result, world) for side in sides)
        else:
            useful = bool(
                set(unfolded(t.Add(sides)).symbols) & {*unfolded(start).symbols, *working.setting.dummies}
            )
        if useful:
            yield step


def is_joined(working: Working, result: Term) -> bool:
    """Whether the working passes through some other form of the quantity itself, and not only side
    results.
    """
    if working.quantity.function:
        met = [step for step in real_steps(working, result) if not step.identity]
        return bool(met) and _shows_the_slope(working, working.quantity.function)
    start, world = working.quantity.term, working.world
    parts = [part for part in t.subterms(start) if part.symbols and not isinstance(part, t.Symbol)]
    for step in real_steps(working, result):
        assert step.left is not None
        about = [
            *parts,
            *(part for part in t.subterms(step.left) if isinstance(part, t.Derivative) and part.of in parts),
        ]
        if any(is_equal(_laid_out(step.left, part), part, world) for part in about):
            return True
    return False


def _shows_the_slope(working: Working, function: t.Call) -> bool:
    """Whether the derivative of the function, or of its logarithm, is written out."""
    written = [side for step in working.steps for side in (step.left, step.right) if side and side.symbols]
    written += [
        Relation("=", step.left, step.right).gap
        for step in working.steps
        if step.left and step.right and not step.identity
    ]
    return any(is_slope(term, function, working.world) for term in written if not _has_derivative(term))


def has_loose_end(working: Working, result: Term) -> bool:
    """Whether it ends in a formula that stands alone, could be meant as the result, and is not."""
    *_, (first, *rest) = working.chains
    if rest or first.error or first.term.shape != result.shape:
        return False
    return not is_equal(first.term, result, working.world)
