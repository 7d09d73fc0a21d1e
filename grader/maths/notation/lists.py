"""Typed vectors and matrices of numbers, cut into their entries."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from grader.maths import limits
from grader.maths.errors import MathsError, TooLarge
from grader.maths.notation.cursor import depths, is_decimal_comma, split
from grader.maths.notation.passages import formula_tokens
from grader.maths.notation.tokens import Token

Entries = tuple[Token, ...] | list["Entries"]  # the tokens of one number, or a list of such


def entries(text: str, *, decimal_commas: bool) -> Entries:
    """The entries of "(1, -1)", "[1 2; 3 4]", "w* = [2, 0]^T", "w1 = 2 and w2 = 0" or a LaTeX matrix.

    With `decimal_commas`, a comma between two digits parts nothing.
    """
    tokens = formula_tokens(text)
    for place, token in enumerate(tokens):
        if token[:2] == ("word", "and"):
            tokens[place] = token._replace(kind="COMMA")
        elif token[:2] == ("word", "or"):
            raise MathsError("One value is needed, not a choice of several", token.start)
        elif (
            decimal_commas
            and 0 < place < len(tokens) - 1
            and is_decimal_comma(*tokens[place - 1 : place + 2])
        ):
            tokens[place] = token._replace(kind="DECIMAL")
    items, _ = split(tokens, lambda token: token.kind in ("COMMA", "SEMICOLON"))
    labelled = [item for item in items if any(token.value == "=" for token in item)]
    if len(labelled) < 2:
        return _nested(_stated(tokens), 0)
    marks = [_number_in_label(item) for item in labelled]
    if marks != sorted(marks):
        raise MathsError("These values are labelled out of order: give them as a list", labelled[0][0].start)
    return [_nested(_stated(item), 1) for item in items if item]


def _number_in_label(item: Sequence[Token]) -> int:
    label = item[: next(place for place, token in enumerate(item) if token.value == "=")]
    digits = unicodedata.normalize("NFKC", label[-1].value)[:9] if label else ""
    return int(digits) if digits.isdecimal() else 0


def _stated(tokens: Sequence[Token]) -> list[Token]:
    """The value in "13/2 + 28 = 34.5", "d = 1/√13 ≈ 0.28" or "b ≈ 0.5": the last that is not rounded."""
    last = split(tokens, lambda token: token[:2] == ("REL", "="))[0][-1]
    exact, *rounded = split(last, lambda token: token[:2] == ("REL", "≈"))[0]
    numeric = any(
        token.kind in ("NUMBER", "VULGAR", "MATRIX")
        and not (before and before.kind == "NAME" and before.end == token.start)
        for before, token in zip([None, *exact], exact, strict=False)
    )
    return exact if numeric or not rounded else rounded[-1]


def _nested(tokens: Sequence[Token], depth: int) -> Entries:
    if depth > limits.DEPTH:
        raise TooLarge(f"A list may be nested at most {limits.DEPTH} deep", tokens[0].start)
    if (
        len(tokens) > 1
        and tokens[-1].kind == "TRANSPOSE"
        and tokens[-2].kind in ("CLOSE", "RANGLE", "MATRIX")
    ):
        inside = _nested(tokens[:-1], depth + 1)
        rows = [row for row in inside if isinstance(row, list)]
        if rows and len(rows) == len(inside) and len(set(map(len, rows))) == 1:
            return [list(column) for column in zip(*rows, strict=True)]
        return inside
    if len(tokens) == 1 and tokens[0].kind == "MATRIX":
        return _listed(tokens[0].inside, depth) or [_nested(tokens[0].inside, depth + 1)]
    if _is_wrapped(tokens):
        inside = _nested(tokens[1:-1], depth + 1)
        single = isinstance(inside, tuple) or _is_wrapped(tokens[1:-1])
        return [inside] if single and tokens[0].value == "[" else inside
    return _listed(tokens, depth) or tuple(
        token._replace(kind="COMMA") if token.kind == "DECIMAL" else token for token in tokens
    )


def _is_wrapped(tokens: Sequence[Token]) -> bool:
    if len(tokens) < 3:
        return False
    if tokens[0][:2] == ("REL", "<") and tokens[-1][:2] == ("REL", ">"):
        return True
    levels = [level for _, level in depths(tokens)]
    return tokens[0].kind in ("OPEN", "LANGLE") and all(levels[1:-1]) and not levels[-1]


def _listed(tokens: Sequence[Token], depth: int) -> list[Entries]:
    """The parts between the weakest separators there are; empty if there are none."""
    for kinds in (("SEMICOLON", "ROW"), ("COMMA", "COLUMN")):
        parts, separators = split(tokens, lambda token: token.kind in kinds)  # noqa: B023
        if separators:
            found = [_nested(part, depth + 1) for part in (parts if parts[-1] else parts[:-1])]
            return [
                [part] if isinstance(part, tuple) and separators[0].kind == "ROW" else part for part in found
            ]
    words: list[list[Token]] = []
    for before, (token, level) in zip([None, *tokens], depths(tokens), strict=False):
        words += (
            [[]]
            if before is None or (before.end < token.start and not level and token.kind != "CLOSE")
            else []
        )
        words[-1].append(token)
    plain = {"NUMBER", "VULGAR", "MINUS", "PLUS", "SLASH", "DECIMAL"}
    numbers = all(
        word[-1].kind in ("NUMBER", "VULGAR")
        and word[0].kind != "SLASH"
        and plain.issuperset(token.kind for token in word)
        for word in words
    )
    rows = all(word[0].value == "[" or word[0].kind == "MATRIX" for word in words)  # as numpy prints them
    return [_nested(word, depth + 1) for word in words] if words[1:] and (numbers or rows) else []
