"""Mathematics as it was written, before any letter has a meaning."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.maths.errors import MathsError
from grader.maths.notation.tokens import Token

Op = Literal[
    "nothing",  # a part that was left out
    "number",
    "name",
    "chain",  # sides, with a relation between each two
    "logic",  # two conditions, joined by `text`
    "sum",
    "product",
    "dot",
    "fraction",
    "power",
    "transpose",  # `text` is the sign used: ⊤, a prime or a letter
    "starred",
    "lowered",
    "group",
    "list",
    "inner",
    "literal",  # a matrix: a list for each row
    "call",  # of the standard function `text`
    "apply",  # a defined function, and then its arguments
    "series",  # body, index, lower limit, upper limit and condition; `text` is ∑, ∏, max or min
    "derivative",  # body, and then each variable
    "cases",  # value, condition, value, condition…
]


@dataclass(frozen=True)
class Node:
    """`text` is a leaf's spelling or a function's name.

    In a chain, a sum or a product it has one character for each argument: the relation, sign or operator
    before it (a space where there is none).
    """

    op: Op
    args: tuple[Node, ...] = ()
    text: str = ""
    start: int = field(default=0, compare=False)
    subscript: tuple[Token, ...] = field(default=(), compare=False)

    def walk(self) -> Iterator[Node]:
        yield self
        for arg in self.args:
            yield from arg.walk()


NOTHING = Node("nothing")


def bare(node: Node) -> Node:
    """Without the brackets round it."""
    while node.op == "group":
        node = node.args[0]
    return node


def product_of(factors: Sequence[Node]) -> Node:
    if len(factors) == 1:
        return factors[0]
    product = Node("product", tuple(factors), " " * len(factors), factors[0].start)
    return Node("group", (product,), "", product.start)


def spelling(node: Node) -> str:
    """The one way to write a name, such as β̂_1 or w*; empty if `node` could not be one."""
    if node.op == "name":
        return node.text
    inside = spelling(node.args[0]) if len(node.args) == 1 else ""
    if not inside:
        return ""
    if node.op == "lowered":
        return f"{inside}_{node.text}"
    if node.op == "starred" or (node.op, node.text) == ("transpose", "'"):
        return inside + (node.text or "*")
    return f"|{inside}|" if (node.op, node.text) == ("call", "abs") else ""


def accented(node: Node, mark: str) -> Node:
    """An accent belongs to the letter, even if it was drawn over the subscript too."""
    node = bare(node)
    if node.op == "name":
        return replace(node, text=unicodedata.normalize("NFC", node.text + mark))
    if node.op not in ("lowered", "power", "starred", "transpose"):
        raise MathsError("An accent can stand only on a name", node.start)
    return replace(node, args=(accented(node.args[0], mark), *node.args[1:]))


def letters(node: Node) -> set[str]:
    """The names in `node`, those in subscripts included, that no sum inside it binds."""
    found = {node.text} if node.op == "name" else set()
    found.update(_names(node.subscript), *map(letters, node.args))
    return found - {node.args[1].text} if node.op == "series" else found


def _names(tokens: tuple[Token, ...]) -> Iterator[str]:
    for token, after in zip(tokens, (*tokens[1:], None), strict=False):
        if token.kind == "NAME":
            yield token.value + "'" * (after is not None and after.value == "'")
        yield from _names(token.inside)
