"""Lays typeset mathematics out for any width and any font.

A browser never breaks a line inside <math>, and stretches a bracket only if it has a mathematical font. So a
long formula is cut into several at its signs, and a tall bracket is left for the style sheet to draw.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from markupsafe import Markup

_MATH = re.compile(r"<math\b.*?</math>", re.DOTALL)
_RELATIONS = frozenset("=≠<>≤≥⩽⩾≈≡≻≺⪰⪯")
_LINKS = frozenset("⇒⇔⟹⟺")
_SUMS = frozenset("+−,")
_SHAPES = {"(": "round", "[": "square", "|": "bar", "‖": "bar"}
_CLOSERS = frozenset(")]}|‖")
_LONG = 14  # characters, of which about twice as many fit on a phone


def _sign(node: Element) -> str:
    return (node.text or "") if node.tag == "mo" else ""


def _length(nodes: Sequence[Element]) -> int:
    return sum(len(text) for node in nodes for text in node.itertext())


def _is_tall(nodes: Sequence[Element]) -> bool:
    return any(inner.tag == "mtable" for node in nodes for inner in node.iter())


def _draw_brackets(parent: Element) -> None:
    for child in parent:
        _draw_brackets(child)
    if parent.tag != "mrow":
        return
    for place in reversed(range(len(parent) - 1)):
        opener, rest = parent[place], parent[place + 1 :]
        if _sign(opener) not in _SHAPES:
            continue
        inside = rest if opener.get("form") == "prefix" else rest[:2]
        closed = _sign(inside[-1]) in _CLOSERS
        if rest[0].tag == "mtable" or (opener.get("form") == "prefix" and _is_tall(inside)):
            inside = inside if closed or opener.get("form") else inside[:1]
            row = Element("mrow", {"class": f"fenced {_SHAPES[_sign(opener)]}{' closed' * closed}"})
            row.extend([opener, *inside])
            parent[place : place + 1 + len(inside)] = [row]


def _flat(nodes: Sequence[Element]) -> Iterator[Element]:
    """Without the rows that only group, so that a line can break inside them."""
    for node in nodes:
        if node.tag == "mrow" and not node.attrib and (len(nodes) == 1 or _length([node]) > 2 * _LONG):
            yield from _flat(list(node))
        else:
            yield node


def _pieces(nodes: Sequence[Element]) -> list[list[Element]]:
    """A line may start with a relation; in a long side, also with a plus or minus, or after a comma."""
    pieces: list[list[Element]] = [[]]
    for node in nodes:
        piece = pieces[-1]
        after = _sign(piece[-1]) if piece else ""
        is_operand = bool(piece) and (not after or after in _CLOSERS)
        infix = _sign(node) in _RELATIONS | _LINKS or (
            _sign(node) in _SUMS - {","} and _length(piece) > _LONG / 2
        )
        if infix and is_operand:
            node.set("form", "infix")
            pieces.append([])
        elif piece and _length(piece) > (_LONG / 2 if after == "," else 2 * _LONG):
            pieces.append([])
        pieces[-1].append(node)
    return pieces


def _laid_out(source: str) -> str:
    try:
        math = fromstring(source.replace("&nbsp;", "&#160;"))
    except ParseError:
        return source
    _draw_brackets(math)
    nodes = list(_flat(list(math)))
    block = math.get("display") == "block"
    written: list[str] = []
    for piece in _pieces(nodes) if _length(nodes) > _LONG else [nodes]:
        part, row = Element("math", {"displaystyle": "true"} if block else {}), Element("mrow")
        part.append(row)
        # An operator is given its spaces only between two things.
        row.extend([Element("mspace"), *piece] if written else piece)
        written.append(tostring(part, encoding="unicode", short_empty_elements=False))
    joined = "<wbr>".join(written)
    return f'<span class="display">{joined}</span>' if block else joined


@functools.lru_cache(maxsize=4096)
def laid_out(page: Markup) -> Markup:
    """`page` is sanitised HTML."""
    try:
        return Markup(_MATH.sub(lambda found: _laid_out(found[0]), page))
    except RecursionError:
        return page
