"""Sums and products that are written with dots."""

from __future__ import annotations

from collections.abc import Sequence

from grader.maths.notation.cursor import depths
from grader.maths.notation.tokens import Token


def _term(tokens: Sequence[Token], joint: str) -> list[Token]:
    found = []
    for token, depth in depths(tokens):
        if depth < 0 or (
            not depth and (token.kind.islower() or token.kind in ("PLUS", "MINUS", "REL", "COMMA", joint))
        ):
            break
        found.append(token)
    return found


def _is_at(tokens: Sequence[Token], last: Sequence[Token], size: str, place: str) -> bool:
    """Whether `tokens` are the last term, with `place` for each subscript `size`."""
    wanted = [("LOWERED", place) if each[:2] == ("LOWERED", size) else each[:2] for each in last]
    return [each[:2] for each in tokens] == wanted


def with_sums(tokens: list[Token]) -> list[Token]:
    """u₁² + … + uₙ², with or without a second term, is a sum over an index, and u₁ · … · uₙ a product."""
    for at in reversed(range(2, len(tokens) - 2)):
        if at + 1 >= len(tokens) or tokens[at].kind != "DOTS":
            continue
        joint = tokens[at - 1].kind
        if joint not in ("PLUS", "DOT", "STAR") or tokens[at + 1].kind != joint:
            continue
        last = _term(tokens[at + 2 :], joint)
        size = next(
            (
                token
                for token in last
                if token.kind == "LOWERED" and token.value.isalpha() and len(token.value) == 1
            ),
            None,
        )
        start = at - 1 - len(last)
        if (
            size
            and _is_at(tokens[max(start, 0) : at - 1], last, size.value, "2")
            and tokens[start - 1].kind == joint
        ):
            start -= len(last) + 1
        before = tokens[start - 1] if start > 0 else tokens[at]._replace(kind="break")
        alone = before.kind.islower() or before.kind in ("PLUS", "REL", "OPEN", "COMMA", "COLON")
        if not (
            size and start >= 0 and alone and _is_at(tokens[start : start + len(last)], last, size.value, "1")
        ):
            continue
        first, index = tokens[start], size.inside[0]._replace(value="ι")
        below = (index, index._replace(kind="REL", value="="), index._replace(kind="NUMBER", value="1"))
        body = [each._replace(value="ι", inside=(index,)) if each[:2] == size[:2] else each for each in last]
        opening = [
            ("OPEN", "(", ()),
            ("SUM", "∑" if joint == "PLUS" else "∏", ()),
            ("LOWERED", "ι=1", below),
            ("RAISED", size.value, size.inside),
            ("OPEN", "(", ()),
        ]
        tokens[start : at + 2 + len(last)] = [
            *(Token(kind, value, first.start, first.start, inside) for kind, value, inside in opening),
            *body,
            *[Token("CLOSE", "(", last[-1].end, last[-1].end)] * 2,
        ]
    return tokens
