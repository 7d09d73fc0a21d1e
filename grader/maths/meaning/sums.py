"""Sums and products over an index: how far one without brackets reaches, and what it runs over."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING, cast

from grader.maths import limits
from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import over_entries
from grader.maths.algebra.terms import ONE, ZERO, Term
from grader.maths.errors import MathsError, TooLarge
from grader.maths.notation.tree import NOTHING, Node, bare, letters

if TYPE_CHECKING:
    from grader.maths.meaning.reader import Reader


def _last_series(node: Node) -> Node | None:
    """The sum that a term ends in, if no bracket closes it."""
    while node.op != "series":
        if node.op in ("product", "dot") or (node.op == "sum" and len(node.args) == 1):
            node = node.args[-1]
        elif node.op == "derivative":
            node = node.args[0]
        else:
            return None
    return node


def _with_body(node: Node, series: Node, body: Node) -> Node:
    if node is series:
        return replace(node, args=(body, *node.args[1:]))
    return replace(
        node,
        args=tuple(
            _with_body(arg, series, body) if _last_series(arg) is series else arg for arg in node.args
        ),
    )


def _summed_letters(reader: Reader, series: Node | None) -> set[str]:
    found: set[str] = set()
    while series:
        index = series.args[1]
        unnamed = letters(series.args[0]) & set("ijklmn") - reader.setting.names - reader.setting.free
        found |= unnamed if index is NOTHING else {index.text}
        series = _last_series(series.args[0])
    return found


def _unsummed(node: Node) -> set[str]:
    """Its letters, but for those under a Σ with no index, which sums whichever it finds."""
    if not any(part.op == "series" and part.args[1] is NOTHING for part in node.walk()):
        return letters(node)
    return (
        set()
        if node.op == "series" and node.args[1] is NOTHING
        else letters(node) & set().union(*map(_unsummed, node.args))
    )


def scoped(reader: Reader, node: Node) -> Node:
    """Σᵢ aᵢ + bᵢ + c has both aᵢ and bᵢ under its sum. It may be meant to have c there too."""
    terms, signs = list(node.args), list(node.text)
    place = 0
    while place < len(terms) - 1:
        if series := _last_series(terms[place]):
            own = _summed_letters(reader, series)
            using = [at for at in range(place + 1, len(terms)) if own & _unsummed(terms[at])]
            held = own <= {
                *reader.bound,
                *reader.setting.free,
                *reader.values,
            }  # it has a meaning outside too
            end = using[-1] if using and (not held or reader.choices.pick(("reach", series.start))) else place
            unbracketed = series.args[0].op not in ("group", "series") and series.text == "∑"
            while (
                end + 1 < len(terms)
                and unbracketed
                and all(part.op != "series" for part in terms[end + 1].walk())
            ):
                if not reader.choices.pick(("reach", series.start, end), strained=True):
                    break
                end += 1
            if end > place:
                inside = (series.args[0], *terms[place + 1 : end + 1])
                body = Node("sum", inside, " " + "".join(signs[place + 1 : end + 1]), series.start)
                terms[place : end + 1] = [_with_body(terms[place], series, body)]
                del signs[place + 1 : end + 1]
        place += 1
    return Node("sum", tuple(terms), "".join(signs), node.start)


def divided(reader: Reader, node: Node) -> Node:
    """In a/Σⱼ bⱼ x the divisor ends with the last factor that has a j."""
    series = node.args[-1]
    if node.text[-1] != "/" or series.op != "series" or (body := series.args[0]).op != "product":
        return node
    own = _summed_letters(reader, series)
    end = 1 + max(
        (at for at, factor in enumerate(body.args) if own & letters(factor)), default=len(body.args)
    )
    if end >= len(body.args) or reader.choices.pick(("divisor", series.start)):
        return node
    kept = replace(series, args=(replace(body, args=body.args[:end], text=body.text[:end]), *series.args[1:]))
    return replace(node, args=(*node.args[:-1], kept, *body.args[end:]), text=node.text + body.text[end:])


def series(reader: Reader, node: Node) -> Term:
    body, index, lower, upper, condition = node.args
    operator = cast("t.Operator", node.text)
    if len(reader.bound) >= limits.NESTED_SUMS:
        raise TooLarge(f"At most {limits.NESTED_SUMS} sums may stand inside each other")
    letter = index.text or _unnamed_index(reader, node)
    if not letter:
        return _without_index(reader, node, operator)
    if condition is not NOTHING and (outer := _other_index(reader, node)):  # Σ_{i<j} runs over both
        inside = replace(node, args=(body, index, lower, upper, condition))
        return series(reader, replace(node, args=(inside, outer, lower, upper, NOTHING)))
    first = ONE if lower is NOTHING else reader.read(lower)
    last, size = _upper_limit(reader, upper)
    if first is ZERO and size and last is shapes.minus(t.size(size), ONE):  # counted from 0, as in Python
        first, last, from_zero = ONE, None, True
    else:
        from_zero = False
    if first is ZERO or (shapes.constant(first) or 1) < 1:
        raise MathsError("An index starts at 1 here", lower.start)
    outside = reader.sizes.pop(letter, None), reader.unsized.pop(letter, None)
    reader.bound.append(letter)
    reader.sizes |= {letter: size} if size else {}
    term, tests = reader.read(body), [] if condition is NOTHING else [reader.read(condition)]
    size = reader.sizes.get(letter) or _habitual_size(reader, letter, node)
    if reader.unsized.pop(letter, None) is not None:
        reader.sizes[letter] = size
        term, tests = reader.read(body), [] if condition is NOTHING else [reader.read(condition)]
    reader.bound.pop()
    reader.sizes.pop(letter, None)
    reader.sizes |= {letter: outside[0]} if outside[0] else {}
    reader.unsized |= {letter: outside[1]} if outside[1] is not None else {}
    own = t.Index(letter, size)
    if from_zero and any(
        own in part.parts and not isinstance(part, t.Entry | t.Series) for part in t.subterms(term)
    ):
        raise MathsError("An index starts at 1 here", lower.start)
    tests += [] if first is ONE else [t.Indicator("≥", own, first)]
    tests += [] if last is None or last is t.size(size) else [t.Indicator("≤", own, last)]
    if tests and operator not in ("∑", "∏"):
        raise MathsError(f"{operator} is read only over a whole dimension", node.start)
    return t.Series(
        operator,
        own,
        t.Cases(reduce(t.Multiply, tests), term, ZERO if operator == "∑" else ONE) if tests else term,
    )


def _other_index(reader: Reader, node: Node) -> Node | None:
    taken = {node.args[1].text, *reader.bound, *reader.setting.free, *reader.setting.names}
    condition = node.args[4]
    others = [side for side in condition.args if side.op == "name" and side.text not in taken]
    return others[0] if others and others[0].text not in reader.sizes and condition.op == "chain" else None


def _upper_limit(reader: Reader, node: Node) -> tuple[Term | None, str | None]:
    """The limit, and the dimension that it lies within, if it shows one."""
    node = bare(node)
    if node is NOTHING:
        return None, None
    if node.op == "name" and node.text not in (
        *reader.values,
        *reader.bound,
        *reader.sizes,
        *reader.setting.free,
    ):
        if node.text == "∞":
            raise MathsError("An infinite sum is not read", node.start)
        return None, None  # the writer's own letter for the dimension
    last = reader.read(node)
    match last:
        case t.Size(name) | t.Index(_, name) if name != t.UNSIZED:
            return last, name
        case t.Index():
            return last, None
        case t.Call(_, _, t.Size(name), _):
            return None, name
        case t.Add((t.Size(name) | t.Index(_, name), t.Negative(t.Number()))):
            return last, name if name != t.UNSIZED else None
        case t.Number(value) if value.denominator == 1 and 1 < value <= limits.FIXED_SIZE:
            return last, str(value)
    raise MathsError("A sum runs up to a dimension, another index or a small number", node.start)


def _habitual_size(reader: Reader, letter: str, node: Node) -> str:
    dimensions = reader.setting.dimensions
    if size := reader.habits.get(letter) or (dimensions[0] if len(dimensions) == 1 else None):
        return size
    raise MathsError(f"Say what {letter} runs over, as in Σ_{{{letter}=1}}^n", node.start)


def _unnamed_index(reader: Reader, node: Node) -> str:
    """A bare Σ runs over the index that nothing else holds."""
    written = letters(node.args[0]) & set("ijklmn") - reader.setting.names
    hidden = {
        index.name
        for name in letters(node.args[0])
        if name in reader.values
        for index in reader.values[name].indices
    }
    found = sorted(written | hidden)
    loose = [letter for letter in found if letter not in (*reader.bound, *reader.setting.free)] or found
    return loose[reader.choices.pick(("index", node.start), len(loose))] if loose else ""


def _without_index(reader: Reader, node: Node, operator: t.Operator) -> Term:
    term = reader.read(node.args[0])
    if term.indices:
        return t.Series(operator, term.indices[0], term)
    if not term.is_scalar:
        return over_entries(operator, term)
    size = _upper_limit(reader, node.args[3])[1] or _habitual_size(reader, "i", node)
    return t.Series(operator, t.Index("i", size), term)
