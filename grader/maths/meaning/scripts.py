"""What stands above and below a symbol: entries, rows, powers, transposes, and parts of a name."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.printing import plain, plain_name
from grader.maths.algebra.terms import ONE, UNSIZED, ZERO, Term, describe
from grader.maths.errors import MathsError, ShapeError, UnknownSymbol
from grader.maths.meaning.setting import Family
from grader.maths.notation.cursor import split
from grader.maths.notation.tree import NOTHING, Node, bare, spelling

if TYPE_CHECKING:
    from grader.maths.meaning.reader import Reader

_SCRIPTS = ("lowered", "power", "transpose", "starred")
_WHOLE = ("COLON", "DOT", "STAR", "STARRED")  # in a subscript: all of that dimension


def unwrapped(node: Node) -> tuple[Node, list[Node]]:
    """The base, and each mark on it in the order written."""
    marks: list[Node] = []
    while node.op in _SCRIPTS:
        marks.insert(0, node)
        node = node.args[0]
    return node, marks


def declared(
    stem: str, marks: Sequence[Node], names: Sequence[str] | frozenset[str]
) -> tuple[str, list[Node]]:
    """The longest declared name that these marks make, in any order, and the marks that are left."""
    lows = [mark for mark in marks if mark.op == "lowered"][:1]
    tops = [mark for mark in marks if mark.op == "starred" or (mark.op, mark.text) == ("transpose", "'")][:1]
    for low, top in product([*lows, None], [*tops, None]):
        name = stem + (f"_{low.text}" if low else "") + ((top.text or "*") if top else "")
        if name in names:
            return name, [mark for mark in marks if mark is not low and mark is not top]
    return stem, list(marks)


def scripted(reader: Reader, node: Node) -> Term:
    base, marks = unwrapped(node)
    if base.op == "group" and (base.args[0].op, base.args[0].text) == ("call", "norm"):  # {‖x‖}₂
        base = base.args[0]
    if base.op == "name":
        name, marks = declared(base.text, marks, reader.setting.names | reader.values.keys())
        if name in reader.setting.functions and name not in reader.values and marks and marks[0].text == "'":
            primed = [mark for mark in marks if mark.text == "'"][-1]
            term, marks = (
                reader.read(Node("apply", (primed,), "", node.start)),
                marks[marks.index(primed) + 1 :],
            )
        else:
            term, marks = _indexed(reader, Node("name", (), name, base.start), marks)
    elif (base.op, base.text) in (("call", "norm"), ("call", "abs")) and spelling(base) not in reader.values:
        term, marks = _norm(reader, base, marks)
    else:
        term = reader.read(base)
    for mark in marks:
        term = _marked(reader, term, mark, base)
    return term


def _is_index(reader: Reader, node: Node) -> bool:
    node = bare(node)
    letter = node.text.rstrip("'")
    free = len(letter) == 1 and letter.isascii() and letter not in reader.values and letter not in "eEI"
    return node.op == "name" and (node.text in reader.bound or free)


def _indexed(reader: Reader, base: Node, marks: list[Node]) -> tuple[Term, list[Node]]:
    """A name with its indices, which come before any power: x^T_i is (xᵢ)ᵀ, and x_j^{(i)} is (x^{(i)})ⱼ."""
    name = base.text
    whole = None if name in reader.bound else reader.values.get(name)
    family = reader.setting.families.get(name) or (None if whole else _implied_family(reader, name))
    whole = whole or (None if family or name in reader.bound else reader.known(name))
    raised = [mark for mark in marks if mark.op == "power" and _is_index(reader, mark.args[1])][:1]
    if raised and not family:  # on a number it is a power, and on a square matrix it is unless in brackets
        raised *= (
            whole is not None
            and not whole.is_scalar
            and (not whole.is_square or raised[0].args[1].op == "group")
        )
    lowered = [mark for mark in marks if mark.op == "lowered"]
    if raised and lowered and whole and whole.is_vector and not family:  # xᵢ^k
        raised = []
    places = [bare(mark.args[1]) for mark in raised] + [
        place for mark in lowered for place in _places(reader, mark)
    ]
    if not places:
        return reader.name(name, base.start), marks
    before = marks[: marks.index(lowered[0])] if lowered else []
    if len(places) == 2 and not raised and whole and any(_turns_matrix(reader, mark) for mark in before):
        return whole, marks
    rest = [mark for mark in marks if mark not in (*raised, *lowered)]
    if name == "I" and not reader.values.get(name):
        return _identity(reader, places), rest
    if family and not (whole and not whole.is_scalar and reader.choices.pick(("family", name))):
        return _member(reader, name, family, places), rest
    if name == "δ" and not whole and len(places) == 2:
        return t.Indicator("=", *map(reader.read, places)), rest
    if name == "e" and whole is t.Constant("e") and len(places) == 1:
        size = _size_for(reader, places[0])
        return t.Unit(size, position(reader, places[0], size) or ONE), rest
    if not whole or whole.is_scalar:
        raise UnknownSymbol(
            plain_name(f"{name}_{''.join(mark.text for mark in lowered)}") if lowered else name, base.start
        )
    return _entry(reader, whole, places), rest


def _turns_matrix(reader: Reader, mark: Node) -> bool:
    """Whether A^T_{ij}, A^{-1}_{ij} or A^2_{ij} is an entry of the power. The last may be a power of the
    entry.
    """
    if mark.op == "power" and bare(mark.args[1]).op == "number":
        return bool(reader.choices.pick(("entry", mark.start)))
    return mark.op != "starred"


def _implied_family(reader: Reader, name: str) -> Family | None:
    """xᵢ is a row or a column of X, and aᵢⱼ an entry of A, though the author may not have said so."""
    matrix = reader.values.get(name.upper()) if name.islower() and name not in reader.bound else None
    if matrix is None or "1" in matrix.shape:
        return None
    if shapes.is_diagonal(matrix):
        return Family(matrix, "diagonal")
    return Family(
        matrix, "columns" if reader.choices.pick(("rows", name), strained=matrix.is_square) else "rows"
    )


def _size_for(reader: Reader, place: Node) -> str:
    dimensions = reader.setting.dimensions
    known = reader.sizes.get(place.text) or reader.habits.get(place.text)
    if not (known or dimensions):
        raise MathsError("There is no dimension for this index", place.start)
    return known or dimensions[reader.choices.pick(("size", place.text), len(dimensions))]


def _identity(reader: Reader, places: Sequence[Node]) -> Term:
    first = places[0]
    if first.op == "product":  # I_{d×d}
        first = first.args[0]
    if len(places) == 2 and first != places[1] and any(place.text != "x" for place in places):
        size = _size_for(reader, first if first is not NOTHING else places[1])
        return _entry(reader, t.Identity(size), places)
    return t.Identity(
        first.text if first.text in reader.setting.dimensions or first.op == "number" else UNSIZED
    )


def _places(reader: Reader, mark: Node) -> list[Node]:
    """A subscript's positions: one for each letter, unless commas or arithmetic say otherwise."""
    parts, commas = split(mark.subscript, lambda token: token.kind == "COMMA")
    tokens = [token for token in mark.subscript if token.kind not in ("OPEN", "CLOSE")]
    if not commas and all(
        token.kind in ("NAME", "NUMBER", *_WHOLE) or token.value in "'Tt" for token in tokens
    ):
        parts = []
        for token in tokens:
            if token.value == "'" and parts:
                parts[-1] = [parts[-1][0]._replace(value=parts[-1][0].value + "'")]
            else:
                parts.append([token._replace(kind="NAME") if token.kind == "TRANSPOSE" else token])
    if not all(parts) or not parts:
        raise MathsError("This subscript is not read", mark.start)
    return [
        NOTHING if len(part) == 1 and part[0].kind in _WHOLE else _primed(reader.parse(part))
        for part in parts
    ]


def _primed(node: Node) -> Node:
    return Node("name", (), spelling(node), node.start) if node.op == "transpose" and spelling(node) else node


def position(reader: Reader, place: Node, size: str) -> Term | None:
    if place is NOTHING:
        return None
    value = reader.values.get(place.text) if place.op == "name" and place.text not in reader.bound else None
    counts = isinstance(value, t.Symbol) and value.is_scalar and value.domain == "count"
    last = value is t.Size(size) and not reader.choices.pick(("last", place.text))
    if place.op == "name" and not counts and not last:
        return reader.index(place.text, size)
    for part in place.walk() if place.op == "sum" else ():  # x_{i+1}
        if _is_index(reader, part):
            reader.sizes.setdefault(part.text, size)
    found = reader.read(place)
    if not found.is_scalar or found is ZERO:
        raise MathsError("A position is one number, counted from 1", place.start)
    return found


def _member(reader: Reader, name: str, family: Family, places: Sequence[Node]) -> Term:
    matrix, first = family.matrix, places[0]
    if family.part == "diagonal":
        return _entry(reader, matrix, [first, places[-1]] if len(places) < 3 else places)
    if len(places) > 1:
        turned = family.part == "columns" and not reader.choices.pick(("entries", name))
        return _entry(reader, matrix, places[::-1] if turned else places)
    if family.part == "columns":
        return t.Entry(matrix, None, position(reader, first, matrix.shape[1]), name)
    return t.Transpose(t.Entry(matrix, position(reader, first, matrix.shape[0]), None, name))


def _entry(reader: Reader, whole: Term, places: Sequence[Node]) -> Term:
    sizes = [size for size in whole.shape if size != "1"]
    if len(sizes) == 2 and len(places) == 1:
        if places[0].op != "number" or len(places[0].text) != 2:
            return _line(reader, whole, places[0])
        places = [Node("number", (), digit) for digit in places[0].text]
    if len(places) != len(sizes) or UNSIZED in sizes:
        raise ShapeError(f"{plain(whole, 60)} is {describe(whole.shape)}, so it takes {len(sizes)} indices")
    found = [position(reader, place, size) for place, size in zip(places, sizes, strict=True)]
    row, column = (None if size == "1" else found.pop(0) for size in whole.shape)
    return t.Entry(whole, row, column, "") if row or column else whole


def _line(reader: Reader, matrix: Term, place: Node) -> Term:
    """Xᵢ may be a row or a column, and a row may be laid flat or stood up."""
    if shapes.is_diagonal(matrix):
        return _entry(reader, matrix, [place, place])
    parts = [family.part for family in reader.setting.families.values() if family.matrix is matrix]
    ways = ["columns", "rows", "flat"] if parts == ["columns"] else ["rows", "flat", "columns"]
    picked = reader.choices.pick(("line", plain(matrix, 20)), 3)
    if ways[picked] == "columns":
        reader.choices.strained |= matrix.is_square and picked > 0
        return t.Entry(matrix, None, position(reader, place, matrix.shape[1]), "")
    row = t.Entry(matrix, position(reader, place, matrix.shape[0]), None, "")
    return row if ways[picked] == "flat" else t.Transpose(row)


def _norm(reader: Reader, base: Node, marks: list[Node]) -> tuple[Term, list[Node]]:
    low = next((mark for mark in marks if mark.op == "lowered"), None)
    if low is None:
        return reader.read(base), marks
    inside = reader.read(base.args[0])
    order = {"F": "2", "f": "2", "inf": "∞"}.get(low.text, low.text)
    if order not in ("1", "2", "∞") or ("1" not in inside.shape and low.text not in "Ff"):
        raise MathsError("The norms that are read are 1, 2 and ∞ of a vector, and F of a matrix", base.start)
    term = t.Norm(inside, "1" if order == "1" else "2" if order == "2" else "∞")
    return term, [mark for mark in marks if mark is not low]


def _marked(reader: Reader, term: Term, mark: Node, base: Node) -> Term:
    if mark.op == "lowered":
        if mark.text == "+":
            return shapes.function("max", ZERO, term)
        if term is ONE or term is ZERO:
            return (
                t.Ones((mark.text, "1")) if term is ONE and mark.text in reader.setting.dimensions else term
            )
        return _entry(reader, term, _places(reader, mark))
    if mark.op == "power":
        exponent = reader.read(mark.args[1])
        if exponent is t.TWO and term.is_vector and reader.choices.pick("square"):
            return shapes.inner(term, term)
        return shapes.power(term, exponent)
    if mark.op == "starred":
        if base.op != "name" or not (term.is_vector or isinstance(term, t.Entry)):
            raise MathsError("A star is read only on a vector's name; write ᵀ for a transpose", mark.start)
        return term
    if term is ONE and reader.setting.dimensions:
        return t.Transpose(reader.ones())
    if term.is_scalar and mark.text in ("t", "T") and mark.text in (*reader.values, *reader.bound):
        return shapes.power(term, reader.name(mark.text, mark.start))
    if term.is_scalar and mark.text == "'":
        if base.op == "name" or not (variable := reader.setting.variable):
            raise MathsError("A prime means a transpose here, or the derivative of a function", mark.start)
        return shapes.derivative(term, variable)
    return t.Transpose(term)
