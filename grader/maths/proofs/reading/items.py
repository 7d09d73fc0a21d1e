"""A proof as sentences of words and formulas, with markup set aside and each term of art as one word."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.maths.notation.cursor import OPERAND_ENDS, depths, split
from grader.maths.notation.passages import Stretch, pieces
from grader.maths.notation.tokens import Names, Token
from grader.maths.proofs.reading.lexicon import CONTRACTIONS, respelt
from grader.maths.proofs.reading.spellings import respelt_text

Item = Token | Stretch
_BEFORE_AN_ARTICLE = frozenset("is be exists exist take choose pick find for has have consider fact".split())


def items_of(
    text: str, names: Names, words: Names, lemmas: Sequence[str], kernels: Sequence[str]
) -> list[Item]:
    text, spelt = respelt_text(text, lemmas, kernels)
    items: list[Item] = []
    for item in pieces(text, names, words):
        if isinstance(item, Token) and item.start in spelt and item.kind == "word":
            word, end = spelt[item.start]
            items += [Token("word", each, item.start, end) for each in word.split()]
        elif isinstance(item, Token) and item.kind == "word" and text[item.start : item.end].isalpha():
            items += _spelt_out(item, text[item.start : item.end].lower(), words)
        elif isinstance(item, Stretch):
            items += (
                each
                for line in _by_line(item, text)
                for part in _with_interval(_as_equation(line))
                for each in _with_reason(part, text)
            )
        else:
            items += _spelt_out(item, item.value, words) if item.kind == "word" else [item]
    return list(_with_entries(_with_articles(items, names, text)))


def _spelt_out(token: Token, word: str, known: Names) -> list[Token]:
    return [token._replace(value=each) for each in CONTRACTIONS.get(word, respelt(word, known)).split()]


def _with_articles(items: Sequence[Item], names: Names, text: str) -> list[Item]:
    """In "there is a v ≠ 0" and "is a minimum", the letter a is a word."""
    found: list[Item] = []
    for item in items:
        tokens = item.sides[0] if isinstance(item, Stretch) else ()
        worded = bool(found) and isinstance(found[-1], Token) and found[-1].value in _BEFORE_AN_ARTICLE
        if not (tokens[1:] and worded and tokens[0].value == "a" and text[tokens[0].end] == " "):
            found.append(item)
            continue
        assert isinstance(item, Stretch)
        first, *rest = tokens
        spelling = text[rest[0].start : rest[0].end]
        if len(rest) == 1 and not item.relations and len(spelling) > 2 and spelling.isalpha():
            found += [first._replace(kind="word"), rest[0]._replace(kind="word", value=spelling.lower())]
        elif "a" not in names and rest[0].kind == "NAME" and text[first.start - 1] == " ":
            shorter = replace(item, sides=(tuple(rest), *item.sides[1:]), start=rest[0].start)
            found += [first._replace(kind="word"), shorter]
        else:
            found.append(item)
    return found


def _with_entries(items: Sequence[Item]) -> Iterator[Item]:
    """ "The (i, j) entry of M" is a formula."""
    words = [item.value if isinstance(item, Token) else "" for item in items]
    starts = [
        at for at in range(len(items) - 2) if words[at : at + 3] in (["entry", "i", ""], ["entry", "ij", ""])
    ]
    for at, item in enumerate(items):
        if at - 2 in starts and isinstance(item, Stretch) and (side := item.sides[0]):
            indices = tuple(side[-1]._replace(kind="NAME", value=each, inside=()) for each in words[at - 1])
            opening, closing = (
                Token("OPEN", "(", item.start, item.start),
                Token("CLOSE", "(", side[-1].end, side[-1].end),
            )
            lowered = closing._replace(kind="LOWERED", value=words[at - 1], inside=indices)
            yield replace(item, sides=((opening, *side, closing, lowered), *item.sides[1:]))
        elif at not in starts and at - 1 not in starts:
            yield item


def _as_equation(stretch: Stretch) -> Stretch:
    """u ⊥ v is ⟨u, v⟩ = 0, and v ∈ N(M) is Mv = 0."""
    side = stretch.sides[0]
    parts, signs = split(side, lambda token: token.kind == "IN" or token.value in ("⊥", "\\perp"))
    if stretch.relations or len(signs) != 1 or not all(parts):
        return stretch
    (left, right), sign = parts, signs[0]
    opening, closing = (
        Token("OPEN", "(", side[0].start, side[0].start),
        Token("CLOSE", "(", side[-1].end, side[-1].end),
    )
    bracket = next((at for at, token in enumerate(right) if token.kind == "OPEN"), 0)
    if sign.kind != "IN":
        tokens = (
            opening,
            *left,
            closing,
            sign._replace(kind="TRANSPOSE", value="⊤"),
            opening,
            *right,
            closing,
        )
    elif "".join(token.value for token in right[:bracket]).lower() in ("n", "null", "nul", "ker"):
        tokens = (opening, *right[bracket:], *left, closing)
    else:
        return stretch
    zero = closing._replace(kind="NUMBER", value="0")
    return replace(stretch, sides=(tokens, (zero,)), relations=(sign._replace(kind="REL", value="="),))


def _with_interval(stretch: Stretch) -> list[Stretch]:
    """p ∈ (0, 1) is 0 < p < 1."""
    parts, signs = split(stretch.sides[-1], lambda token: token.kind == "IN")
    bounds = split(parts[-1][1:-1], lambda token: token.kind == "COMMA")[0]
    if (
        len(signs) != 1
        or len(bounds) != 2
        or not all((*parts, *bounds))
        or parts[1][0].value not in ("(", "[")
    ):
        return [stretch]
    relations = tuple(
        signs[0]._replace(kind="REL", value="<" if each.value == "(" else "≤")
        for each in (parts[1][0], parts[1][-1])
    )
    between = Stretch(
        (tuple(bounds[0]), tuple(parts[0]), tuple(bounds[1])), relations, (), parts[0][0].start, stretch.end
    )
    before = replace(stretch, sides=(*stretch.sides[:-1], tuple(parts[0])), end=parts[0][-1].end)
    return [before, between] if stretch.relations else [between]


def _with_reason(stretch: Stretch, text: str) -> list[Item]:
    """A bracket at the end of a line, set off by a space, is a reason if it holds a relation or a word."""
    first, last = stretch.sides[0], stretch.sides[-1]
    inner, relations = split(first[1:-1], lambda token: token.kind == "REL")
    if (
        stretch.relations and relations and first[0].value == first[-1].value == "(" and all(inner)
    ):  # (b = Xa) = …
        reason = Stretch(tuple(map(tuple, inner)), tuple(relations), (), first[1].start, first[-2].end)
        return [
            reason,
            first[-1]._replace(kind="stop", value=","),
            replace(stretch, sides=((), *stretch.sides[1:])),
        ]
    opened = [at for at, (token, depth) in enumerate(depths(last)) if token.kind == "OPEN" and not depth]
    if not (opened and opened[-1] and last[-1].kind == "CLOSE" and last[-1].value in "(["):
        return [stretch]
    before, (opening, *inside, closing) = last[: opened[-1]], last[opened[-1] :]
    related = any(token.kind == "REL" and not depth for token, depth in depths(inside))
    worded = len(inside) == 1 and inside[0].kind in ("FUNC", "SUM")
    apart = before[-1].kind in OPERAND_ENDS and text[opening.start - 1].isspace()
    if not (apart and (related or worded)) or before[-1].value == "I" or _is_indicator(before):
        return [stretch]
    found: list[Item] = [
        replace(stretch, sides=(*stretch.sides[:-1], before), end=before[-1].end),
        opening._replace(kind="stop", value="("),
    ]
    parts, commas = split(inside, lambda token: token.kind == "COMMA")
    for part, end in zip(parts, [*commas, closing._replace(kind="stop", value=")")], strict=True):
        sides, relations = split(part, lambda token: token.kind == "REL")
        if worded:
            found.append(part[0]._replace(kind="word", value=text[part[0].start : part[0].end].lower()))
        elif part:
            found.append(Stretch(tuple(map(tuple, sides)), tuple(relations), (), part[0].start, part[-1].end))
        found.append(end)
    return found


def _is_indicator(before: Sequence[Token]) -> bool:
    return before[-1].value == "1" and (len(before) == 1 or before[-2].kind not in ("CARET", "MINUS"))


def _by_line(stretch: Stretch, text: str) -> list[Stretch]:
    """A line that begins with a relation may continue a chain from before the reason that ended the last
    line.
    """
    for place, relation in enumerate(stretch.relations):
        side = stretch.sides[place]
        if place and side and re.search(r"\n|\\\\", text[side[-1].end : relation.start]):
            rest = Stretch(
                ((), *stretch.sides[place + 1 :]), stretch.relations[place:], (), relation.start, stretch.end
            )
            return [
                Stretch(
                    stretch.sides[: place + 1], stretch.relations[:place], (), stretch.start, side[-1].end
                ),
                *_by_line(rest, text),
            ]
    return [stretch]


def sentences_of(items: Sequence[Item], text: str) -> Iterator[list[Item]]:
    sentence: list[Item] = []
    for item, following in zip(items, [*items[1:], None], strict=True):
        if isinstance(item, Stretch) or (item.kind != "break" and item.value not in (".", ";")):
            sentence.append(item)
            continue
        if item.kind == "break" and sentence and following:
            # A line ends a sentence if a formula follows a formula, or a capital follows.
            formulas = (
                isinstance(following, Stretch) and isinstance(sentence[-1], Stretch) and following.sides[0]
            )
            capital = isinstance(following, Token) and text[following.start].isupper()
            if not (formulas or (capital and (item.value or isinstance(sentence[-1], Stretch)))):
                continue
        if sentence:
            yield sentence
        sentence = []
    if sentence:
        yield sentence
