"""A piecewise formula, whose branches are parted by words."""

from __future__ import annotations

from collections.abc import Sequence

from grader.maths.notation.cursor import OPERAND_ENDS, depths
from grader.maths.notation.tokens import Token


def with_cases(tokens: list[Token]) -> list[Token]:
    """Marks out `a if p, b if q, c otherwise` and `a if p else b` with IF, TEST and NEXT."""
    place = 0 if any(token.value in ("if", "when", "for") for token in tokens) else len(tokens)
    while place < len(tokens):
        if tokens[place].kind in OPERAND_ENDS and (found := _branches(tokens, place + 1)):
            tokens[place + 1 : found[1]] = found[0]
        place += 1
    return tokens


def _gap(tokens: Sequence[Token], at: int) -> tuple[set[str], int]:
    """The words of a piecewise formula that stand here, among punctuation, and where they end."""
    words = set()
    while at < len(tokens):
        token = tokens[at]
        if token.kind == "word" and token.value in ("if", "when", "for", "else", "otherwise", "and", "or"):
            words.add({"when": "if", "for": "if", "otherwise": "else"}.get(token.value, token.value))
        elif token.kind not in ("COMMA", "SEMICOLON", "COLON", "stop", "break") or token.value in ("(", ")"):
            break
        at += 1
    return words, at


def _run(tokens: Sequence[Token], start: int) -> list[Token]:
    run = []
    for token, depth in depths(tokens[start:]):
        if depth < 0 or (
            depth == 0 and (token.kind.islower() or token.kind in ("COMMA", "SEMICOLON", "COLON"))
        ):
            break
        run.append(token)
    return run


def _branches(tokens: Sequence[Token], at: int) -> tuple[list[Token], int] | None:
    """What follows the first value of a piecewise formula, rewritten, and where it ends."""
    made: list[Token] = []
    words, start = _gap(tokens, at)
    while "if" in words and "else" not in words and any(each.kind == "REL" for each in _run(tokens, start)):
        joint = tokens[start]._replace(kind="IF", value="")
        while True:
            test = _run(tokens, start)
            made += [joint, *(each._replace(kind="TEST") if each.kind == "REL" else each for each in test)]
            words, start = _gap(tokens, at := start + len(test))
            value = _run(tokens, start)
            if not (words in ({"and"}, {"or"}) and any(each.kind == "REL" for each in value)):
                break
            joint = joint._replace(kind="LOGIC", value=min(words))
        later, end = _gap(tokens, start + len(value))
        if not value or not ({"if", "else"} & later or "else" in words):
            break
        made += [value[0]._replace(kind="NEXT", value=""), *value]
        if "else" in later and "else" not in words:
            return made, _closing(tokens, start + len(value), end)
        if "else" in words and "if" not in later:
            return made, start + len(value)
        words, start, at = later, end, start + len(value)
    closed = start < len(tokens) and tokens[start].kind == "CLOSE"
    several = any(each.kind == "NEXT" for each in made)
    return (made, start if closed else at) if made and (several or closed) else None


def _closing(tokens: Sequence[Token], at: int, end: int) -> int:
    """Punctuation after `otherwise` belongs to the formula only inside its bracket."""
    if end < len(tokens) and tokens[end].kind == "CLOSE":
        return end
    return next(place for place in range(at, end) if tokens[place].value in ("else", "otherwise")) + 1
