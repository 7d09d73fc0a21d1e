"""Each part of a sentence is a formula, a phrase of some theory, narration, or unread."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate
from typing import Literal

from grader.maths.notation.passages import Stretch
from grader.maths.notation.tokens import Token
from grader.maths.proofs.reading.items import Item
from grader.maths.proofs.reading.narration import INTRODUCTION, UNITS, Mood
from grader.maths.proofs.reading.phrases import Phrase, compiled

Kind = Literal["formula", "phrase", "letter", "value", "mention", "cite", "reason", "conclude", "unread"]
INTRODUCING = ("let", "any", "some")
_GOVERNING = ("of", "to", "by", "in", "at", "on", "into", "from", "over")
_DEFINING = compiled(r"(?:if and only if|iff|if|(?:exactly |precisely )?when|means(?: that)?)(?: ,)?")
_EQUALS = compiled(r"TERM (?:equals|is equal to|is|becomes|simplifies to) (?:TERM|RELATION)")


@dataclass(frozen=True)
class Clause:
    kind: Kind
    items: tuple[Item, ...]
    mood: Mood = "plain"
    phrase: Phrase | None = None
    groups: Mapping[str, tuple[Item, ...]] = field(default_factory=dict)
    defining: bool = False  # whether "if" or "means" follows it, as where a definition is recalled

    @property
    def start(self) -> int:
        return self.items[0].start

    @property
    def end(self) -> int:
        return self.items[-1].end

    @property
    def stretches(self) -> list[Stretch]:
        return [item for item in self.items if isinstance(item, Stretch)]

    @property
    def words(self) -> list[str]:
        return [item.value for item in self.items if not isinstance(item, Stretch)]


def _spelling(item: Item, place: int) -> str:
    if not isinstance(item, Stretch):
        return item.value
    zero = [token.value for token in item.sides[-1]] == ["0"]
    signs = "".join(relation.value for relation in item.relations)
    if not signs:
        return f"${place}" + "z" * zero
    if not item.sides[0]:
        return f"~{place}" + "z" * (zero and signs == "≥")
    return f"@{place}" + "z" * (zero and signs == "≠" and len(item.sides[0]) < 3)


@lru_cache(maxsize=4)
def vocabulary(phrases: tuple[Phrase, ...]) -> frozenset[str]:
    """Every word of the grammar, so that none of them is taken for a product of letters."""
    patterns = [*(each.pattern for each in phrases), *(pattern for pattern, _ in UNITS), INTRODUCTION]
    return frozenset(
        word for pattern in patterns for word in re.findall(r"(?<![\\<])\b[a-z]{3,}", pattern.pattern)
    )


def clauses_of(sentence: Sequence[Item], phrases: Sequence[Phrase]) -> list[Clause]:
    """In the order in which they take effect: "… for all z ≠ 0" and "… by Lemma 1" come first."""
    found = list(_scan(list(_with_subjects(sentence)), phrases))
    for place, clause in enumerate(found[1:], 1):
        if clause.kind == found[place - 1].kind == "unread":
            found[place] = replace(clause, items=found[place - 1].items + clause.items)
            found[place - 1] = replace(clause, kind="reason")
    early = [clause for clause in found if clause.kind == "cite"]
    for place, clause in enumerate(found):
        trailing = any(
            each.mood not in INTRODUCING and each.kind in ("formula", "phrase") for each in found[:place]
        )
        small = clause.kind == "letter" or all(
            len(side) < 4 for each in clause.stretches for side in each.sides
        )
        named = any(len(each.sides[0]) < 3 or len(each.sides[-1]) < 3 for each in clause.stretches)
        chained = any(not stretch.sides[0] for each in found[place : place + 2] for stretch in each.stretches)
        if (
            clause.mood in INTRODUCING
            and not chained
            and clause.kind != "cite"
            and (not trailing or small or named)
            and not any(each.defining for each in found)
        ):
            early.append(clause)
    return early + [clause for clause in found if not any(clause is each for each in early)]


def _with_subjects(sentence: Sequence[Item]) -> Iterator[Item]:
    """In "A = zzᵀ is symmetric" the equation is one claim, and its left side the subject of another."""
    for item, after in zip(sentence, [*sentence[1:], None], strict=True):
        yield item
        if (
            isinstance(item, Stretch)
            and item.is_equation
            and isinstance(after, Token)
            and after.value in ("is", "be", "has")
        ):
            yield Token("word", "it", after.start, after.start)


def _scan(sentence: Sequence[Item], phrases: Sequence[Phrase]) -> Iterator[Clause]:
    spellings = [_spelling(item, place) for place, item in enumerate(sentence)]
    text, offsets = " ".join(spellings), [0, *accumulate(len(each) + 1 for each in spellings)]

    def covered(start: int, end: int) -> tuple[Item, ...]:
        return tuple(item for item, offset in zip(sentence, offsets, strict=False) if start <= offset < end)

    mood: Mood = "plain"
    place, announced, said = 0, False, False
    while place < len(sentence):
        at, item = offsets[place], sentence[place]
        options = [(found, each) for each in phrases if (found := each.pattern.match(text, at))]
        governed = place and spellings[place - 1] in _GOVERNING  # as θ is in "the gradient in θ is …"
        options = [
            option
            for option in options
            if not (governed and spellings[place + 1 : place + 2] == [","] and text[at] == "$")
        ]
        others = [
            (INTRODUCTION.match(text, at), "letter"),
            (None if governed else _EQUALS.match(text, at), "equals"),
        ]
        units = [
            (found, effect)
            for found, effect in (*others, *((pattern.match(text, at), effect) for pattern, effect in UNITS))
            if found
        ]
        match, what = max([*options, *units], key=lambda option: option[0].end(), default=(None, None))
        items = covered(at, match.end()) if match else (item,)
        place += len(items)
        if match and isinstance(what, Phrase):
            groups = {name: covered(*match.span(name)) for name, value in match.groupdict().items() if value}
            yield Clause("phrase", items, mood, what, groups, bool(_DEFINING.match(text, match.end() + 1)))
        elif what == "letter":
            yield Clause("letter", items, mood)
        elif what == "equals":
            yield Clause("formula", items, mood)
        elif match:
            announced = what == "value"
            # "For z ≠ 0, …" and "If …, …" assert what follows the comma, and "Let …, …" goes on.
            ends = (
                match[0] in (",", ":")
                and said
                and mood in ("any", "suppose", "because")
                and not re.match(r" (?:and|with|where|such)", text[match.end() :])
            )
            if what == "qualify":
                mood, said = (mood if mood in (*INTRODUCING, "aim", "suppose") else "let"), False
            elif what in ("value", "plain") or ends:
                mood = "aim" if mood == "aim" else "plain"
            elif what in ("so", "because", "let", "any", "some", "suppose", "aim") and (
                mood != "aim" or what == "so"
            ):
                mood, said = what, False
            if what in ("reason", "conclude"):
                yield Clause("reason" if what == "reason" else "conclude", items, mood)
            continue
        elif isinstance(item, Stretch):
            alone = len(sentence) == 1 or (spellings[place : place + 1] and spellings[place][0] == "~")
            lettered = (
                mood in INTRODUCING
                and len(item.sides[0]) < 3
                and (place < 2 or spellings[place - 2] not in _GOVERNING)
            )
            yield Clause(
                "formula"
                if item.relations
                else "value"
                if announced or alone
                else "letter"
                if lettered
                else "mention",
                items,
                mood,
            )
        else:
            yield Clause("cite" if item.value[0] == "#" else "unread", items, mood)
        if isinstance(item, Stretch) and not item.sides[0] and mood in ("let", "because"):
            mood = "plain"
        announced, said = False, True
