"""The one grammar: from tokens to a tree."""

from __future__ import annotations

import re
from collections.abc import Sequence

from grader.maths import limits
from grader.maths.errors import MathsError, TooLarge
from grader.maths.notation import operators
from grader.maths.notation.choices import Choices
from grader.maths.notation.cursor import Cursor, is_decimal_comma, split
from grader.maths.notation.tokens import Names, Token
from grader.maths.notation.tree import NOTHING, Node, accented, bare, product_of, spelling

_ATOM_STARTS = {"NUMBER", "NAME", "VULGAR", "MATRIX", "OPEN", "LANGLE", "BAR", "FRAC", "FUNC", "ACCENT"}
_STARTS = _ATOM_STARTS | {"SUM", "NABLA", "PARTIAL"}
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


def parse(
    tokens: Sequence[Token],
    names: Names = frozenset(),
    functions: Names = frozenset(),
    choices: Choices | None = None,
) -> Node:
    """All of `tokens`, as an expression or a chain of relations. `functions` are among the `names`."""
    if not tokens:
        raise MathsError("There is no mathematics here", 0)
    if len(tokens) > limits.FORMULA_TOKENS:
        raise TooLarge(f"A formula may have at most {limits.FORMULA_TOKENS} symbols", tokens[0].start)
    tree = Parser(tokens, names, functions, choices or Choices()).whole()
    level = [tree]
    for _ in range(limits.DEPTH):
        level = [arg for node in level for arg in node.args]
    if level:
        raise _too_deep(level[0].start)
    return tree


def _too_deep(position: int) -> TooLarge:
    return TooLarge(f"A formula may be nested at most {limits.DEPTH} deep", position)


class Parser(Cursor):
    def __init__(self, tokens: Sequence[Token], names: Names, functions: Names, choices: Choices) -> None:
        super().__init__(tokens)
        self.names, self.functions, self.choices = names, functions, choices
        self.depth = 0
        self._bar = ""  # the kind of bar that would close here
        self._listing = False  # whether a comma here parts arguments

    def part(self, tokens: Sequence[Token]) -> Node:
        """Some tokens that were set apart, such as a subscript's."""
        inner = Parser(tokens, self.names, self.functions, self.choices)
        inner.depth = self.depth + 1
        if not tokens:
            raise MathsError("Something is missing here", self.peek(-1).start)
        return inner.whole()

    def whole(self) -> Node:
        tree = self.condition()
        if self.peek().kind != "END":
            raise self.unexpected()
        return tree

    def condition(self) -> Node:
        node = self.chain()
        while joint := self.accept("LOGIC"):
            node = Node("logic", (node, self.chain()), joint.value, node.start)
        return node

    def chain(self) -> Node:
        sides, relations = [self.cases()], " "
        while self.peek().kind in ("REL", "TEST") and not self._closes_angle():
            relations += self.take().value
            sides.append(self.cases())
        return Node("chain", tuple(sides), relations, sides[0].start) if sides[1:] else sides[0]

    def _closes_angle(self) -> bool:
        return self.peek().value == ">" and self._bar == str(self.peek().end)

    def cases(self) -> Node:
        """`a if p, b if q, c otherwise`, which `passages` has marked out with IF and NEXT."""
        parts = [self.sum()]
        while self.accept("IF"):
            parts.append(self._test())
            if self.accept("NEXT"):
                parts.append(self.sum())
        if not parts[1:]:
            return parts[0]
        return Node("cases", (*parts, *[NOTHING] * (len(parts) % 2)), "", parts[0].start)

    def _test(self) -> Node:
        sides, relations = [self.sum()], " "
        while relation := self.accept("TEST"):
            relations += relation.value
            sides.append(self.sum())
        node = Node("chain", tuple(sides), relations, sides[0].start) if sides[1:] else sides[0]
        joint = self.accept("LOGIC")
        return Node("logic", (node, self._test()), joint.value, node.start) if joint else node

    def sum(self) -> Node:
        terms, signs = [self.term()], " "
        while self.peek().kind in ("PLUS", "MINUS"):
            signs += self.take().value
            terms.append(self.term())
        return Node("sum", tuple(terms), signs, terms[0].start) if terms[1:] else terms[0]

    def term(self) -> Node:
        signs = self._signs()
        node = self.product()
        while self.accept("DOT"):
            node = Node("dot", (node, _signed(self._signs(), self.product())), "", node.start)
        return _signed(signs, node)

    def _signs(self) -> list[Token]:
        signs = []
        while self.peek().kind in ("PLUS", "MINUS"):
            signs.append(self.take())
        return signs

    def product(self) -> Node:
        factors, joints = [self.factor()], " "
        while True:
            if self.peek().kind in ("STAR", "SLASH"):
                joints += self.take().value
                factor = _signed(self._signs(), self.factor())
                factors.append(self._divisor(factor) if joints[-1] == "/" else factor)
            elif self.factor_follows():
                self._refuse_ambiguity(factors[-1])
                joints += " "
                factors.append(self.factor())
            else:
                return (
                    Node("product", tuple(factors), joints, factors[0].start) if factors[1:] else factors[0]
                )

    def _divisor(self, first: Node) -> Node:
        """1/2σ² is (1/2)σ² by the rules, and 1/(2σ²) to many who write it so."""
        factors = [first]
        while self.touching and self.peek().kind in ("NAME", "OPEN") and not self.operator_follows():
            if not self.choices.pick(("divisor", self.peek().start)):
                break
            factors.append(self.factor())
        return product_of(factors)

    def factor_follows(self) -> bool:
        token = self.peek()
        if (
            self._bar == "abs"
            and token[:2] == ("BAR", "norm")
            and token.end - token.start == 2
            and self.peek(-1).kind != "BAR"
        ):
            halves = (
                token._replace(value="abs", start=at, end=at + 1) for at in (token.start, token.start + 1)
            )
            self.tokens[self.at : self.at + 1] = halves  # |x||y|
            token = self.peek()
        return token.kind in _STARTS and not (token.kind == "BAR" and token.value == self._bar)

    def operator_follows(self) -> bool:
        token = self.peek()
        return token.kind in ("SUM", "NABLA", "PARTIAL", "FUNC") or (
            token.value in ("Σ", "Π") and token.value not in self.names
        )

    def _refuse_ambiguity(self, last: Node) -> None:
        before, token = self.peek(-1), self.peek()
        if last.op == "number" and before.kind == "NUMBER" and token.kind in ("NUMBER", "VULGAR"):
            if (before.value, token.value, self.peek(1).kind) != (
                "1",
                "1",
                "TRANSPOSE",
            ) and not operators.indicator_follows(self):
                raise MathsError("Two numbers stand side by side with no sign between them", before.end)
        elif before.kind == "NAME" and token.kind == "NUMBER" and self.touching:
            name, digits = before.value, token.value
            if token.end - token.start == len(digits) and not operators.indicator_follows(self):
                raise MathsError(f"Write {name}_{digits}, {name}^{digits} or {name}*{digits}", before.end)

    def factor(self) -> Node:
        self.depth += 1
        if self.depth > limits.DEPTH:
            raise _too_deep(self.peek().start)
        node = operators.prefixed(self) or self.suffixed(self.atom())
        self.depth -= 1
        return node

    def suffixed(self, node: Node) -> Node:
        while True:
            token = self.peek()
            if token.kind == "OPEN" and self._applies(node):
                node = Node("apply", (node, *self.arguments(listing=True)), "", node.start)
            elif token.kind == "OPEN" and (index := operators.python_index(self, node)):
                node = index
            elif token.kind == "NUMBER" and self.touching and f"{spelling(node)}_{token.value}" in self.names:
                node = Node("lowered", (node,), token.value, node.start, (self.take(),))
            elif self.accept("LOWERED"):
                node = Node("lowered", (node,), token.value, node.start, token.inside)
            elif self.accept("TRANSPOSE"):
                node = Node("transpose", (node,), token.value, node.start)
            elif self.accept("STARRED"):
                node = Node("starred", (node,), "", node.start)
            elif self.accept("ACCENTED"):
                node = accented(node, token.value)
            elif self.accept("BANG"):
                node = Node("call", (node,), "factorial", node.start)
            elif self.accept("METHOD"):
                node = operators.method(self, node, token.value[1:])
            elif token.kind in ("RAISED", "CARET"):
                node = self._raised(node)
            else:
                return node

    def _applies(self, node: Node) -> bool:
        """Whether brackets after `node` hold a function's arguments: σ(1 − σ) may also be a product."""
        while node.op in ("power", "transpose", "lowered") and spelling(node) not in self.functions:
            node = node.args[0]
        if spelling(node) not in self.functions or self.peek().value == "\\{":
            return False
        inside = self.bracketed()
        if self.peek().value == "{" and inside[:1] and inside[0].kind != "OPEN":
            return False
        unapplied = any(
            token.value == spelling(node) and after.kind not in ("OPEN", "TRANSPOSE")
            for token, after in zip(inside, [*inside[1:], self.peek(len(inside) + 1)], strict=False)
        )
        return bool(self.choices.pick(("application", self.peek().start))) == unapplied

    def _raised(self, base: Node) -> Node:
        """A power. x^{(i)T} and x^{(i)2} are x^{(i)}, and then the rest."""
        shape = [token[:2] if token.kind != "NAME" else () for token in map(self.peek, range(1, 5))]
        if self.peek().kind == "CARET" and shape == [("OPEN", "{"), ("OPEN", "("), (), ("CLOSE", "(")]:
            self.take()
            rest = self.bracketed()[3:]
            if rest[:1] and rest[0].kind in ("TRANSPOSE", "NUMBER", "CARET", "RAISED"):
                closing = self.at + 4 + len(rest)
                rest = [rest[0]._replace(kind="CARET")] * (rest[0].kind == "NUMBER") + rest
                self.tokens[self.at + 4 : closing + 1] = [self.tokens[closing], *rest]
            self.at -= 1
        return Node("power", (base, self.exponent()), "", base.start)

    def exponent(self) -> Node:
        if raised := self.accept("RAISED"):
            return self.part(raised.inside)
        self.expect("CARET")
        signs = self._signs()
        braced = self.peek().kind == "OPEN"
        self.depth += 1
        if self.depth > limits.DEPTH:
            raise _too_deep(self.peek().start)
        node = self.atom()
        if not braced and node.text in self.names and (low := self.accept("LOWERED")):  # λ^x_i
            node = Node("lowered", (node,), low.value, node.start, low.inside)
        if self.peek().kind == "CARET" and not (braced and bare(node).op == "name"):
            node = Node("power", (node, self.exponent()), "", node.start)
        self.depth -= 1
        return _signed(signs, node)

    def atom(self) -> Node:
        token = self.peek()
        if found := operators.indicator(self) or operators.call(self):
            return found
        if token.kind == "OPEN":
            return self._group()
        if token.kind not in _ATOM_STARTS:
            raise self.unexpected()
        self.take()
        match token.kind:
            case "NUMBER":
                return self._number(token)
            case "VULGAR":
                halves = tuple(Node("number", (), half, token.start) for half in token.value.split("/"))
                return Node("fraction", halves, "", token.start)
            case "FRAC":
                return Node("fraction", (self.argument(), self.argument()), "", token.start)
            case "ACCENT":
                return accented(self.argument(), token.value)
            case "BAR":
                (inside,) = self._enclosed(token, token.value, listing=False, most=1)
                return Node("call", (inside,), token.value, token.start)
            case "LANGLE":
                return Node(
                    "inner", self._enclosed(token, token.value, listing=True, most=2), "", token.start
                )
            case "MATRIX":
                return self._matrix(token)
        return Node("name", (), token.value, token.start)

    def argument(self) -> Node:
        """What a LaTeX command takes: braces, or one character, so that `\\frac12` is one half."""
        token = self.peek()
        if token.kind == "NUMBER" and len(token.value) > 1 and token.value.isdigit():
            self.tokens[self.at] = token._replace(value=token.value[1:], start=token.start + 1)
            return Node("number", (), token.value[0], token.start)
        self.depth += 1
        if self.depth > limits.DEPTH:
            raise _too_deep(token.start)
        node = bare(self.atom())
        self.depth -= 1
        return node

    def _number(self, token: Token) -> Node:
        comma, after = self.peek(), self.peek(1)
        if self._listing or not is_decimal_comma(token, comma, after):
            return Node("number", (), token.value, token.start)
        written = f"{token.value},{after.value}"
        if _THOUSANDS.fullmatch(written) or is_decimal_comma(after, self.peek(2), self.peek(3)):
            reason = (
                f"The comma in {written} may be a decimal comma or not: write a decimal point, or nothing"
            )
            raise MathsError(reason, comma.start)
        self.at += 2
        return Node("number", (), written.replace(",", "."), token.start)

    def _group(self) -> Node:
        opening = self.peek()
        if opening.value == "[" and (rows := split(self.bracketed(), _ends_row)[0])[1:]:
            self.at += len(self.bracketed()) + 2
            return self._table([split(row, lambda each: each.kind == "COMMA")[0] for row in rows], opening)
        inside = self.arguments(listing=self._lists_numbers())
        if inside[1:]:
            return Node("list", inside, opening.value, opening.start)
        if opening.value == "{" and (not inside[0].args or spelling(inside[0])):
            return inside[0]
        return Node("group", inside, "", opening.start)

    def _lists_numbers(self) -> bool:
        """Whether a comma between digits parts entries in the brackets that open here.

        It usually does in (1,2), and not in (1,5 + x) or (1,5, 2,5). Both are tried.
        """
        inside = self.bracketed()
        if self.choices.one_number or self.peek().value == "{":
            return False
        parts, marks = split(inside, lambda each: each.kind in ("COMMA", "SEMICOLON", "GIVEN"))
        tight = [
            bool(before and after) and is_decimal_comma(before[-1], mark, after[0])
            for before, mark, after in zip(parts, marks, parts[1:], strict=False)
        ]
        if not any(tight) or any(mark.kind != "COMMA" for mark in marks):
            return False
        spaced = any(
            after and after[0].start > mark.end for mark, after in zip(marks, parts[1:], strict=True)
        )
        only_numbers = all(each.kind in ("NUMBER", "COMMA", "MINUS", "SLASH") for each in inside)
        return (not spaced and (only_numbers or len(marks) > 1)) != bool(self.choices.pick("comma"))

    def arguments(self, *, listing: bool) -> tuple[Node, ...]:
        """What stands between the brackets here. With `listing`, no comma is a decimal comma."""
        self.bracketed()
        return self._enclosed(self.take(), "", listing=listing, most=limits.FORMULA_TOKENS)

    def _enclosed(self, opening: Token, bar: str, *, listing: bool, most: int) -> tuple[Node, ...]:
        outer, self._bar, self._listing = (self._bar, self._listing), bar, listing
        parts = [self.condition()]
        while len(parts) < most and self.peek().kind in ("COMMA", "SEMICOLON", "GIVEN"):
            if self.take().kind != "COMMA" and not listing:
                raise MathsError("This symbol cannot stand here", self.peek(-1).start)
            parts.append(self.condition())
        if self.peek().kind == "END":
            raise MathsError("This bracket is never closed", opening.start)
        if opening.kind == "LANGLE":
            if len(parts) < most or not (self.accept("RANGLE") or self.accept("REL", ">")):
                raise self.unexpected()
        else:
            self.expect("BAR" if opening.kind == "BAR" else "CLOSE", opening.value)
        self._bar, self._listing = outer
        return tuple(parts)

    def _matrix(self, token: Token) -> Node:
        rows = filter(None, split(token.inside, _ends_row)[0])
        has_cells = token.value == "[…]"
        return self._table(
            [split(row, lambda each: each.kind == "COLUMN")[0] * has_cells for row in rows], token
        )

    def _table(self, rows: Sequence[Sequence[Sequence[Token]]], token: Token) -> Node:
        lists = (Node("list", tuple(map(self.part, cells)), "", token.start) for cells in rows)
        return Node("literal", tuple(lists), token.value, token.start)


def _ends_row(token: Token) -> bool:
    return token.kind in ("ROW", "SEMICOLON")


def _signed(signs: Sequence[Token], node: Node) -> Node:
    for sign in reversed(signs):
        node = Node("sum", (node,), sign.value, sign.start)
    return node
