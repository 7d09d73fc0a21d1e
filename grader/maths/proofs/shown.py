"""Whether an equation has been shown. That it is true says nothing: so is the bare goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import substitute
from grader.maths.algebra.comparison import is_equal
from grader.maths.algebra.effort import alike, blurred, gist, is_work, restates, unfolded
from grader.maths.algebra.instances import World
from grader.maths.algebra.statements import Property, Relation
from grader.maths.algebra.terms import ZERO, Term
from grader.maths.proofs.detours import Link, is_detour, is_rearranged, variance_forms
from grader.maths.proofs.products import coefficients, factors, product_of, summands
from grader.maths.proofs.search import Search, is_equation, says
from grader.maths.proofs.theories.equations import uses_for


def links_of(search: Search) -> list[Link]:
    """The equations that the student has written and that are true."""
    claims = [fact.claim for fact in search.stated if is_equation(fact.claim)]
    return list(dict.fromkeys((each.left, each.right) for each in claims if isinstance(each, Relation)))


def is_shown(search: Search, start: Term, end: Term) -> bool:
    goal, links = (start, end), links_of(search)
    # Both sides may have been squared, transposed, or taken entry by entry.
    if any(_is_joined(search, links, *form) for form in (goal, *_outer_forms(start, end))):
        return True
    # Other things may be zero too, so the difference must be worked on before it is said to be.
    worked = [link for link in links if ZERO not in link]
    worked += [link for link in links if ZERO in link and any({*link} & {*each} for each in worked)]
    if end is not ZERO and _is_joined(search, worked, t.Add((start, t.Negative(end))), ZERO):
        return True
    if start.is_vector and len(start.indices) == 1:  # all the columns at once
        whole = t.Transpose(shapes.assembled(start, start.indices))
        sides = {
            side for link in links for side in link if not side.indices and search.kernel.equal(side, whole)
        }
        if len({gist(unfolded(side)) for side in sides if not isinstance(side, t.Series)}) > 1:
            return True
    stated = any(says(search.kernel, Relation("=", *link), Relation("=", *goal)) for link in links)
    if stated and any(_is_solved(search, links, form, goal) for form in _cleared(start, end)):
        return True
    touched = any({*_sides(start, end)} & {*map(gist, link)} for link in links)
    return (stated or touched) and _follows_from_parts(search, links, start, end)


def _own_steps(search: Search, links: Sequence[Link], goal: Link) -> list[Relation]:
    """The links that say more than the hypotheses and the goal do."""
    given = [fact.claim for fact in search.facts if fact.by in ("given", "assumed", "unfolding")]
    steps = (Relation("=", *link) for link in links if not restates(*link) and not is_rearranged(link, goal))
    return [each for each in steps if not any(says(search.kernel, each, idle) for idle in given)]


def _is_solved(search: Search, links: Sequence[Link], cleared: Link, goal: Link) -> bool:
    """Whether the student came to the equation from which the goal follows by one division."""
    kernel, free, wanted = search.kernel, search.kernel.world.unconstrained, Relation("=", *cleared)
    given = kernel.world.hypotheses or not kernel.equal(*cleared)
    steps = (each for each in _own_steps(search, links, goal) if not says(kernel, each, Relation("=", *goal)))
    conditions = [each for each in steps if not is_equal(each.left, each.right, free)]
    return _is_joined(search, links, *cleared) or bool(
        given and any(any(coefficients(wanted.gap, [each.gap], free) or ()) for each in conditions)
    )


def _is_final(side: Term, end: Term, world: World) -> bool:
    """To leave terms that cancel is to stop short."""
    tidy = gist(side) == gist(end) and len(summands(side)) == len(summands(end))
    return tidy or (side.shape == end.shape and alike(side, end, world, signs=False))


def arrives(search: Search, start: Term, end: Term) -> bool:
    """Whether some step ends in `end`. Where the author has set waypoints, they say what work is needed."""
    world = search.kernel.world
    steps = [pair for link in links_of(search) for pair in (link, link[::-1])]
    last = [one for one, other in steps if _is_final(other, end, world)]
    return any(
        not restates(one, end) or any(other is one and not restates(first, end) for first, other in steps)
        for one in last
    )


def _sides(start: Term, end: Term) -> list[str]:
    return [gist(each) for each in (start, end) if each.symbols]


def _outer_forms(start: Term, end: Term) -> list[Link]:
    forms: list[Link] = []
    if start.is_scalar and end.is_scalar:
        return [(t.Power(start, t.TWO), t.Power(end, t.TWO))]
    if start.is_vector and end is not ZERO:  # entry by entry
        index = t.Index("i", start.shape[0])
        forms.append((t.Entry(start, index, None, ""), t.Entry(end, index, None, "")))
    if start.is_square and isinstance(end, t.Transpose):
        row, column = (t.Index(name, start.shape[0]) for name in "ij")
        forms.append((t.Entry(start, row, column, ""), t.Entry(end.of, column, row, "")))
    return [*forms, (t.Transpose(start), t.Transpose(end))]


def _cleared(start: Term, end: Term) -> Iterator[Link]:
    """The equation before its last division, or before a length was found to be zero."""
    if end is ZERO and start.is_vector:
        yield t.Multiply(t.Transpose(start), start), ZERO
    for one, other in ((start, end), (end, start)):
        first, *rest = factors(other)
        if isinstance(first, t.Inverse) and rest:
            yield t.Multiply(first.of, one), product_of(rest)
        elif isinstance(first, t.Divide) and first.bottom.is_scalar and first.bottom.symbols:
            yield t.Multiply(first.bottom, one), product_of([first.top, *rest])


def _is_joined(search: Search, links: Sequence[Link], start: Term, end: Term) -> bool:
    """Whether written equations lead from one to the other, by way of something that is neither."""
    world = search.kernel.world
    links = [link for link in links if link[0].shape == start.shape or link[1].shape == start.shape]
    sides = list(dict.fromkeys(side for link in links for side in link))

    def near(one: Term, other: Term) -> bool:
        return restates(one, other) or (
            one.shape == other.shape and search.kernel.equal(one, other) and alike(one, other, world)
        )

    reached = [side for side in sides if near(side, start)]
    for side in reached:
        joined = [b for link in links for a, b in (link, link[::-1]) if a is side]
        reached += [
            each for each in sides if each not in reached and (each in joined or restates(each, side))
        ]
    if not any(near(side, end) for side in reached):
        return False
    if not restates(start, end) and not any(_is_final(side, end, world) for side in sides):
        return False
    used = [link for link in links if link[0] in reached]
    moving = [side for link in used if not restates(*link) for side in link]
    if any(is_work(side, start, end, world) and not is_detour(side, (start, end), world) for side in moving):
        return True
    if any(_opens_a_square(search, side, each) for side in moving for each in (start, end)):
        return True
    literal = any(
        _is_literal(each, side) for side in reached for each in (start, end) if side not in (start, end)
    )
    # Where the goal is a matter of definitions, to write one out is the whole work.
    if restates(start, end) or (literal and start.is_scalar and alike(start, end, world)):
        return literal
    # One line is enough for a symmetry that is only part of what is asked.
    if len(search.goals) > 1 and any(
        isinstance(a, t.Transpose) and a.of is b for a, b in ((start, end), (end, start))
    ):
        return any(not restates(*link) for link in used)
    steps = [link for link in used if not is_rearranged(link, (start, end))]
    return any(_is_plain_step(search, *way, start, end) for link in steps for way in (link, link[::-1]))


def _opens_a_square(search: Search, side: Term, whole: Term) -> bool:
    """Whether it is Σ(a + b)² or E[(a + b)²] term by term. That is work, even if like terms remain."""
    whole = next(iter(variance_forms(unfolded(whole))), whole)
    match whole:
        case t.Series("∑", _, t.Power(t.Add((a, b)), t.TWO)) | t.Expectation(
            t.Power(t.Add((a, b)), t.TWO) | t.Multiply(t.Add((a, b)), t.Add())
        ):
            terms = (t.Multiply(a, a), t.Multiply(t.TWO, t.Multiply(a, b)), t.Multiply(b, b))
            wanted = [
                t.Series("∑", whole.index, each) if isinstance(whole, t.Series) else t.Expectation(each)
                for each in terms
            ]
            written = [part if sign > 0 else t.Negative(part) for sign, part in summands(side)]
            return len(written) == 3 and all(
                any(search.kernel.equal(each, part) for part in written) for each in wanted
            )
    return False


def _is_plain_step(search: Search, one: Term, other: Term, start: Term, end: Term) -> bool:
    """A step that leaves only tidying to do: something is put in for its equal, or a common factor is
    found.
    """
    turning = isinstance(start, t.Transpose) or isinstance(end, t.Transpose)
    if not turning and all(is_detour(each, (start, end), search.kernel.world) for each in (one, other)):
        return False
    if not restates(one, other) and _is_local(one, other, (start, end)):
        return True
    match unfolded(one):
        case t.Transpose(t.Add() as whole) if other not in (whole, start, end):  # it is taken term by term
            pairs = list(zip(summands(whole), summands(other), strict=False))
            if len(pairs) == len(summands(other)) > 1 and all(
                restates(t.Transpose(a), b) for (_, a), (_, b) in pairs
            ):
                return True
    twice = [
        part.of.of
        for part in t.subterms(other)
        if isinstance(part, t.Transpose) and isinstance(part.of, t.Transpose)
    ]
    if (
        isinstance(unfolded(one), t.Transpose)
        and isinstance(other, t.Multiply)
        and any(each.symbols for each in twice)
    ):
        return not restates(one, other)
    lost = set(unfolded(start).symbols) ^ set(unfolded(end).symbols)
    known = set(t.subterms(unfolded(start), unfolded(end)))
    new = [
        part
        for part in t.subterms(other)
        if isinstance(part, t.Function) and part not in known and lost & {*part.symbols}
    ]
    if new and any(restates(other, each) for each in (start, end)) and not restates(one, other):
        return True
    equations = [
        each
        for each in search.claims(Relation)
        if each.sign == "=" and any(fact.claim is each and fact.by == "given" for fact in search.facts)
    ]
    for equation in equations:
        for old, value in ((equation.left, equation.right), (equation.right, equation.left)):
            if (
                old in t.subterms(one)
                and old is not one
                and substitute(one, {old: value}) is other
                and _size(other) > max(_size(start), _size(end)) - 3
                and other not in (start, end)
            ):
                return True
    return False


def _is_local(one: Term, other: Term, goal: Link) -> bool:
    """Whether they differ in just one part, which is less than a side of the goal."""
    pairs = [pair for pair in zip(one.parts, other.parts, strict=False) if pair[0] is not pair[1]]
    if (
        type(one) is not type(other)
        or len(one.parts) != len(other.parts)
        or len(pairs) != 1
        or {one, other} == {*goal}
    ):
        return False
    smaller = not any(restates(part, side) for part in pairs[0] for side in goal)
    return (
        smaller
        and not any(isinstance(part, t.Derivative) for part in t.subterms(*pairs[0]))
        and not {one, other} <= {*map(unfolded, goal), *goal}
    )


def _size(term: Term) -> int:
    return sum(1 for _ in t.subterms(term))


def _is_literal(one: Term, other: Term) -> bool:
    """Whether `other` is `one` with a definition written out, and nothing else done."""
    calls = [part for part in t.subterms(one) if isinstance(part, t.Call)]
    forms = [
        unfolded(one),
        *(substitute(one, {call: call.body}) for call in calls if call.arguments == call.parameters),
    ]

    def terms(whole: Term) -> list[tuple[int, str]]:
        return sorted((sign, gist(part)) for sign, part in summands(whole))

    return any(form is not one and terms(form) == terms(other) for form in forms) and gist(other) != gist(one)


def _follows_from_parts(search: Search, links: Sequence[Link], start: Term, end: Term) -> bool:
    """Whether real steps were taken on its parts, or on an equation from which it follows by one more."""
    kernel, goal = search.kernel, Relation("=", start, end)
    real = [
        each
        for each in _own_steps(search, links, (start, end))
        if not all(
            is_detour(side, (start, end), kernel.world)
            or any(side.shape == each.shape and alike(side, each, kernel.world) for each in (start, end))
            for side in (each.left, each.right)
        )
    ]
    inner = set(t.subterms(unfolded(start))) - {unfolded(start), unfolded(end)}
    symmetric = (
        each.matrix
        for fact in search.stated
        if isinstance(each := fact.claim, Property) and each.quality == "symmetric"
    )
    if any(isinstance(each, t.Inverse) and unfolded(each) in inner for each in symmetric):
        return True
    if not real:
        return False
    fact = search.prove(goal)
    first = next((each for each in search.stated if says(kernel, each.claim, goal)), fact)
    if first and first.by in ("cancellation", "roots"):  # the equation before it must have been reached too
        before = next(
            each for fact in first.premises if isinstance(each := fact.claim, Relation) and each.sign == "="
        )
        free = kernel.world.unconstrained
        gaps = (each.gap for each in real if not is_equal(each.left, each.right, free))
        return any(not coefficients(each, [before.gap], free) for each in gaps)
    parts = [
        part
        for part in t.subterms(start, end)
        if part not in (start, end) and any(isinstance(each, t.Call) for each in t.subterms(part))
    ]
    parts += [
        part
        for each in real
        for part in t.subterms(each.left)
        if isinstance(part, t.Derivative) and part.of in parts
    ]
    if any(restates(side, part) for each in real for side in (each.left, each.right) for part in parts):
        return True
    plain = [Relation("=", blurred(unfolded(each.left)), blurred(unfolded(each.right))) for each in real]
    gap = blurred(unfolded(goal.gap))
    return not alike(start, end, kernel.world) and bool(
        uses_for(gap, tuple(plain), kernel.world.unconstrained)
    )
