"""The one grammar, and the tree that it gives."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from grader.maths import limits
from grader.maths.errors import MathsError, TooLarge
from grader.maths.proofs.tokens import Token, settle, tokenise

_GRAMMAR = """
chain: sum (REL sum)*
sum: term ((PLUS | MINUS) term)*
?term: dotted | (PLUS | MINUS) term -> signed
?dotted: product | dotted DOT product -> dot
product: factor | product factor | product (STAR | SLASH) operand
?operand: factor | MINUS operand -> signed
?factor: postfix | SUM dotted -> series
?postfix: atom
    | postfix (TRANSPOSE | RAISED | LOWERED | STARRED) -> suffixed
    | postfix CARET exponent -> power
    | postfix METHOD group -> method
?exponent: atom | atom CARET exponent -> power | (PLUS | MINUS) exponent -> signed
?atom: group
    | (NUMBER | NAME | VULGAR | LITERAL) -> leaf
    | FUNC atom -> call
    | FRAC atom atom -> fraction
    | LBAR sum RBAR -> bars
    | LANGLE sum COMMA sum RANGLE -> inner
group: OPEN sum (COMMA sum)* CLOSE
%declare REL PLUS MINUS DOT STAR SLASH SUM TRANSPOSE RAISED LOWERED STARRED CARET METHOD NUMBER NAME
%declare VULGAR LITERAL FUNC FRAC LBAR RBAR LANGLE RANGLE COMMA OPEN CLOSE
"""


@dataclass(frozen=True)
class Node:
    """Mathematics as it was written.

    `text` is a leaf's spelling or a function's name. In a chain, a sum or a product it has one character
    for each argument: the relation, sign or operator before it (a space where there is none).
    """

    op: str
    args: tuple[Node, ...] = ()
    text: str = ""
    start: int = field(default=0, compare=False)

    def walk(self) -> Iterator[Node]:
        yield self
        for arg in self.args:
            yield from arg.walk()


def parse(text: str, names: Collection[str] = ()) -> Node:
    """All of `text` as an expression or a chain of relations. `names` are symbols of several letters."""
    if len(text) > limits.FORMULA_CHARACTERS:
        raise TooLarge(f"A formula may have at most {limits.FORMULA_CHARACTERS} characters")
    return parse_tokens(tokenise(text, names))


def parse_tokens(tokens: list[Token]) -> Node:
    import lark

    if not tokens:
        raise MathsError("There is no mathematics here", 0)
    if len(tokens) > limits.FORMULA_TOKENS:
        raise TooLarge(f"A formula may have at most {limits.FORMULA_TOKENS} symbols", tokens[0].start)
    parser = _parser().parse_interactive("")
    for token in settle(tokens):
        try:
            parser.feed_token(lark.Token(token.kind, token.value, token.start))
        except lark.UnexpectedToken:
            raise MathsError("This symbol cannot stand here", token.start) from None
    try:
        tree: Node = parser.feed_eof()
    except lark.UnexpectedToken:
        raise MathsError("The formula stops before it is complete", tokens[-1].end - 1) from None
    level = [tree]
    for _ in range(limits.DEPTH):
        level = [arg for node in level for arg in node.args]
    if level:
        raise TooLarge(f"A formula may be nested at most {limits.DEPTH} deep", level[0].start)
    return tree


@cache
def _parser() -> Any:
    import lark

    class Fed(lark.lexer.Lexer):
        """Tokens are fed to the parser one at a time, so it has nothing to lex."""

        def __init__(self, _: object) -> None:
            pass

        def lex(self, *_: object) -> Iterator[lark.Token]:
            return iter(())

    builder: Any = _Builder()
    return lark.Lark(_GRAMMAR, start="chain", parser="lalr", lexer=Fed, transformer=builder)


class _Builder:
    """One method for each rule of the grammar, given that rule's tokens and finished parts."""

    def chain(self, parts: list[Any], op: str = "chain") -> Node:
        if len(parts) == 1:
            only: Node = parts[0]
            return only
        return Node(op, tuple(parts[::2]), " " + "".join(parts[1::2]), parts[0].start)

    def sum(self, parts: list[Any]) -> Node:
        return self.chain(parts, "sum")

    def signed(self, parts: list[Any]) -> Node:
        return Node("sum", (parts[1],), str(parts[0]), parts[0].start_pos)

    def dot(self, parts: list[Any]) -> Node:
        return Node("dot", (parts[0], parts[2]), "", parts[0].start)

    def product(self, parts: list[Any]) -> Node:
        first: Node = parts[0]
        if len(parts) == 1:
            return first
        args, text = (first.args, first.text) if first.op == "product" else ((first,), " ")
        return Node("product", (*args, parts[-1]), text + (parts[1] if len(parts) == 3 else " "), first.start)

    def series(self, parts: list[Any]) -> Node:
        return Node("series", (parts[1],), str(parts[0]), parts[0].start_pos)

    def suffixed(self, parts: list[Any]) -> Node:
        base, suffix = parts
        if suffix.type == "RAISED":
            size = Node("number", (), suffix.lstrip("-"), suffix.start_pos)
            exponent = Node("sum", (size,), "-", size.start) if suffix[0] == "-" else size
            return Node("power", (base, exponent), "", base.start)
        text = str(suffix) if suffix.type == "LOWERED" or suffix == "'" else ""
        return Node(suffix.type.lower(), (base,), text, base.start)

    def power(self, parts: list[Any]) -> Node:
        return Node("power", (parts[0], parts[2]), "", parts[0].start)

    def method(self, parts: list[Any]) -> Node:
        return Node("call", (parts[0], parts[2]), "dot", parts[0].start)

    def leaf(self, parts: list[Any]) -> Node:
        token = parts[0]
        if token.type == "VULGAR":
            halves = tuple(Node("number", (), half, token.start_pos) for half in token.split("/"))
            return Node("fraction", halves, "", token.start_pos)
        return Node(token.type.lower(), (), str(token), token.start_pos)

    def call(self, parts: list[Any]) -> Node:
        name, inside = parts
        args = inside.args if inside.op in ("group", "list") else (inside,)
        return Node("call", args, str(name), name.start_pos)

    def fraction(self, parts: list[Any]) -> Node:
        return Node("fraction", (bare(parts[1]), bare(parts[2])), "", parts[0].start_pos)

    def bars(self, parts: list[Any]) -> Node:
        return Node("call", (parts[1],), str(parts[0]), parts[0].start_pos)

    def inner(self, parts: list[Any]) -> Node:
        return Node("inner", (parts[1], parts[3]), "", parts[0].start_pos)

    def group(self, parts: list[Any]) -> Node:
        inside = tuple(parts[1::2])
        if len(inside) == 1 and parts[0] == "{" and not inside[0].args:
            only: Node = inside[0]
            return only
        return Node("group" if len(inside) == 1 else "list", inside, "", parts[0].start_pos)


def bare(node: Node) -> Node:
    """Without the brackets round it."""
    while node.op == "group":
        node = node.args[0]
    return node
