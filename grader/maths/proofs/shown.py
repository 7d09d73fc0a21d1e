"""Whether an equation has been shown. That it is true says nothing: so is the bare goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import substitute
from grader.maths.algebra.comparison import is_equal
from grader.maths.algebra.effort import alike, blurred, gist, is_work, restates, unfolded
from grader.maths.algebra.instances import World
from grader.maths.algebra.statements import Property, Relation
from grader.maths.algebra.terms import ZERO, Term
from grader.maths.proofs.products import coefficients, factors, product_of, summands
from grader.maths.proofs.search import Search, is_equation, says
from grader.maths.proofs.theories.equations import uses_for

_Link = tuple[Term, Term]


def links_of(search: Search) -> list[_Link]:
    """The equations that the student has written and that are true."""
    claims = [fact.claim for fact in search.stated if is_equation(fact.claim)]
    return list(dict.fromkeys((each.left, each.right) for each in claims if isinstance(each, Relation)))


def is_shown(search: Search, start: Term, end: Term) -> bool:
    links = links_of(search)
    if _is_joined(search, links, start, end):
        return True
    # Both sides may have been squared, transposed, or the like, or all been moved to one side.
    for outer in _outer_forms(start, end):
        if _is_joined(search, links, *outer):
            return True
    kernel = search.kernel
    given = [fact.claim for fact in search.facts if fact.by in ("given", "assumed", "unfolding")]
    for outer in _cleared(start, end):
        cleared = Relation("=", *outer)
        # From an equation that is given, to have multiplied through is itself a step.
        step = not kernel.equal(*outer) and not any(says(kernel, cleared, each) for each in given)
        written = (Relation("=", *link) for link in links if not restates(*link))
        own = [
            each
            for each in written
            if not any(says(kernel, each, idle) for idle in (*given, Relation("=", start, end)))
        ]
        gathered = any(
            kernel.world.hypotheses
            and any(coefficients(cleared.gap, [each.gap], kernel.world.unconstrained) or ())
            for each in own
            if not is_equal(each.left, each.right, kernel.world.unconstrained)
        )
        if (
            _is_joined(search, links, *outer)
            or gathered
            or (step and any(says(kernel, each, cleared) for each in own))
        ):
            return any(says(kernel, Relation("=", *link), Relation("=", start, end)) for link in links)
    stated = any(
        says(search.kernel, Relation("=", *link), Relation("=", start, end))
        or {*_sides(start, end)} & {*map(gist, link)}
        for link in links
    )
    return stated and _follows_from_parts(search, links, start, end)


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


def _outer_forms(start: Term, end: Term) -> list[_Link]:
    forms: list[_Link] = [(t.Add((start, t.Negative(end))), ZERO)] if end is not ZERO else []
    if start.is_scalar and end.is_scalar:
        return [*forms, (t.Power(start, t.TWO), t.Power(end, t.TWO))]
    if start.is_vector and end is not ZERO:  # entry by entry
        index = t.Index("i", start.shape[0])
        forms.append((t.Entry(start, index, None, ""), t.Entry(end, index, None, "")))
    if start.is_square and isinstance(end, t.Transpose):
        row, column = (t.Index(name, start.shape[0]) for name in "ij")
        forms.append((t.Entry(start, row, column, ""), t.Entry(end.of, column, row, "")))
    return [*forms, (t.Transpose(start), t.Transpose(end))]


def _cleared(start: Term, end: Term) -> Iterator[_Link]:
    """The equation before its last division, or before a length was found to be zero."""
    if end is ZERO and start.is_vector:
        yield t.Multiply(t.Transpose(start), start), ZERO
    for one, other in ((start, end), (end, start)):
        first, *rest = factors(other)
        if isinstance(first, t.Inverse) and rest:
            yield t.Multiply(first.of, one), product_of(rest)
        elif isinstance(first, t.Divide) and first.bottom.is_scalar and first.bottom.symbols:
            yield t.Multiply(first.bottom, one), product_of([first.top, *rest])


def _is_joined(search: Search, links: Sequence[_Link], start: Term, end: Term) -> bool:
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
    if any(
        is_work(_without_lengths(side), _without_lengths(start), _without_lengths(end), world)
        for side in moving
    ):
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
    return any(_is_plain_step(search, *link, start, end) for link in (*used, *(link[::-1] for link in used)))


def _without_lengths(term: Term) -> Term:
    """To write uᵀu for ‖u‖² is no step."""
    match term:
        case t.Power(t.Norm(of, "2"), t.TWO) if of.is_vector:
            return t.Multiply(t.Transpose(of), of)
        case t.Norm(t.Multiply(t.Transpose(one), other) as square) if one is other:
            return square
    return term


def _is_plain_step(search: Search, one: Term, other: Term, start: Term, end: Term) -> bool:
    """A step that leaves only tidying to do: something is put in for its equal, or a common factor is
    found.
    """
    if not restates(one, other) and _is_local(one, other, (start, end)):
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


def _is_local(one: Term, other: Term, goal: _Link) -> bool:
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


def _follows_from_parts(search: Search, links: Sequence[_Link], start: Term, end: Term) -> bool:
    """Whether real steps were taken on its parts, or on an equation from which it follows by one more."""
    kernel, goal = search.kernel, Relation("=", start, end)
    given = [fact.claim for fact in search.facts if fact.by in ("given", "assumed", "unfolding")]
    real = [
        Relation("=", *link)
        for link in links
        if not restates(*link)
        and not any(says(kernel, Relation("=", *link), each) for each in given)
        and not all(
            any(side.shape == each.shape and alike(side, each, kernel.world) for each in (start, end))
            for side in link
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
    if first and first.by in ("cancellation", "roots"):
        return True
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
