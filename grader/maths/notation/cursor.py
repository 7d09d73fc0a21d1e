"""A place in a row of tokens, and the ways to cut such a row."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from grader.maths.errors import MathsError
from grader.maths.notation.tokens import Token

OPERAND_ENDS = frozenset(
    {"NAME", "NUMBER", "VULGAR", "CLOSE", "RANGLE", "BAR", "MATRIX", "BANG"}
    | {"TRANSPOSE", "RAISED", "LOWERED", "STARRED", "ACCENTED"}
)
_BRACKETS = frozenset({"OPEN", "CLOSE", "LANGLE", "RANGLE"})


class Cursor:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = list(tokens)
        self.at = 0
        last = tokens[-1].end - 1 if tokens else 0
        self._end = Token("END", "", last, last)

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead] if 0 <= self.at + ahead < len(self.tokens) else self._end

    def take(self) -> Token:
        self.at += 1
        return self.peek(-1)

    def accept(self, kind: str, value: str | None = None) -> Token | None:
        token = self.peek()
        return self.take() if token.kind == kind and value in (None, token.value) else None

    def expect(self, kind: str, value: str | None = None) -> Token:
        if token := self.accept(kind, value):
            return token
        raise self.unexpected()

    @property
    def touching(self) -> bool:
        """Whether there is no space before the next token."""
        return self.peek(-1).end >= self.peek().start

    def unexpected(self) -> MathsError:
        token = self.peek()
        if token.kind == "END":
            return MathsError("The formula stops before it is complete", token.start)
        if token.kind == "BAD":
            return MathsError(f"“{token.value}” is not part of the syntax", token.start)
        if token.kind == "CLOSE" and self.peek(-1).kind in OPERAND_ENDS:
            return MathsError("This bracket closes nothing that is open", token.start)
        return MathsError("This symbol cannot stand here", token.start)

    def bracketed(self) -> list[Token]:
        """What stands in the brackets that open here."""
        opening = self.peek()
        for place, (token, depth) in enumerate(depths(self.tokens[self.at :])):
            if token.kind == "CLOSE" and depth == 0:
                return self.tokens[self.at + 1 : self.at + place]
        raise MathsError("This bracket is never closed", opening.start)


def depths(tokens: Sequence[Token]) -> Iterator[tuple[Token, int]]:
    """Each token, with the number of brackets round it."""
    depth = 0
    angles: list[str] = []  # where each open `<` closes
    for token in tokens:
        if not (angles or token.kind in _BRACKETS):
            yield token, depth
            continue
        ascii_close = token.value == ">" and angles[-1:] == [str(token.end)]
        if token.kind == "RANGLE" or ascii_close:
            del angles[-1:]
        depth -= token.kind in ("CLOSE", "RANGLE") or ascii_close
        yield token._replace(kind="RANGLE") if ascii_close else token, depth
        depth += token.kind in ("OPEN", "LANGLE")
        angles += [token.value] * (token.kind == "LANGLE")


def split(tokens: Sequence[Token], at: Callable[[Token], bool]) -> tuple[list[list[Token]], list[Token]]:
    """The parts between the separators that stand outside all brackets, and those separators."""
    parts: list[list[Token]] = [[]]
    separators = []
    for token, depth in depths(tokens):
        if depth == 0 and at(token):
            parts.append([])
            separators.append(token)
        else:
            parts[-1].append(token)
    return parts, separators


def is_decimal_comma(before: Token, comma: Token, after: Token) -> bool:
    """Whether these could be one number: digits on both sides of a comma, with no space."""
    digits = before.kind == after.kind == "NUMBER" and before.value.isdigit() and "." not in after.value
    return digits and comma.kind == "COMMA" and (before.end, comma.end) == (comma.start, after.start)
