"""Each part of a sentence is a formula, a phrase of some theory, narration, or unread."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate
from typing import Literal, cast, get_args

from grader.maths.notation.passages import Stretch
from grader.maths.notation.tokens import Token
from grader.maths.proofs.reading.items import Item
from grader.maths.proofs.reading.lexicon import CONTRACTIONS, PREPOSITION
from grader.maths.proofs.reading.narration import INTRODUCTION, NAMING, UNITS, Effect, Mood
from grader.maths.proofs.reading.phrases import Phrase, compiled

Kind = Literal[
    "formula", "phrase", "letter", "value", "mention", "cite", "reason", "conclude", "unread",
    "iff",  # read only where a definition is recalled
    "naming",  # words that describe a symbol, which are harmless unless the symbol is a new one
]  # fmt: skip
INTRODUCING = ("let", "any", "some")
_MOODS: dict[str, Mood] = {mood: mood for mood in get_args(Mood)}
_GOVERNING = ("of", "to", "by", "in", "at", "on", "into", "from", "over")
_JOINING = ("and", "so", "hence", "thus", "therefore", "but", "because", ",")
_DEFINING = compiled(r"(?:if and only if|iff|if|(?:exactly |precisely )?when|means(?: that)?)(?: ,)?")
_EQUALS = compiled(
    r"TERM (?:equals|is equal to|is|be|denotes?|stands for|becomes|simplifies to) (?:TERM|RELATION)"
    r"|(?:(?<=write )|(?<=writing ))TERM for TERM|(?:(?<=denote )|(?<=define ))TERM (?:by|as|to be) TERM"
)
_RESTRICTING = compiled(rf"(?!by |as |to )(?:{PREPOSITION}|with(?= [a-z])(?! respect)|(?:that|which) we)")
_SORT = re.compile(r"(?:matrix|matrices|variables?)$")
_PLAIN_SORT = compiled(
    r"(?:^|\b(?:an?|the) )(?:(?:real|column|sized|square) )*(?:vector|matrix|scalar|number)$"
)


@dataclass(frozen=True)
class Clause:
    kind: Kind
    items: tuple[Item, ...]
    mood: Mood = "plain"
    phrase: Phrase | None = None
    groups: Mapping[str, tuple[Item, ...]] = field(default_factory=dict)
    defining: str = ""  # the "if" or "means" that follows it, where a definition is recalled
    leading: bool = False  # whether it is the first thing said in its mood
    rivals: tuple[Clause, ...] = ()  # the same words, as other phrases read them
    subject: tuple[str, ...] = ()  # the words that announce a formula: "the first term is", "this gives"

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
    patterns = [*(each.pattern for each in phrases), *(pattern for pattern, _ in UNITS), INTRODUCTION, NAMING]
    return frozenset(CONTRACTIONS) | frozenset(
        word for pattern in patterns for word in re.findall(r"(?<![\\<])\b[a-z]{3,}", pattern.pattern)
    )


def clauses_of(sentence: Sequence[Item], phrases: tuple[Phrase, ...]) -> list[Clause]:
    """In the order in which they take effect: "… for all z ≠ 0" and "… by Lemma 1" come first."""
    found = list(_Scanner(list(_with_subjects(sentence)), phrases).clauses())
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
    early.sort(key=lambda clause: (clause.kind != "cite", not _defines_entries(clause)))
    return early + [clause for clause in found if not any(clause is each for each in early)]


def _defines_entries(clause: Clause) -> bool:
    """In "D is diagonal with Dᵢᵢ = …", D has no meaning before the formula."""
    heads = [each.sides[0] for each in clause.stretches if each.is_equation and clause.kind == "formula"]
    return any(
        [token.kind for token in head] == ["NAME", "LOWERED"] and len(head[1].inside) > 1 for head in heads
    )


def _with_subjects(sentence: Sequence[Item]) -> Iterator[Item]:
    """With the subject that goes without saying: "A = zzᵀ is symmetric", "and so is invertible"."""
    for item, after in zip(sentence, [*sentence[1:], None], strict=True):
        yield item
        verb = after.value if isinstance(after, Token) else ""
        if isinstance(item, Stretch):
            if verb in ("is", "be", "has") and item.is_equation and item.sides[0]:
                yield replace(item, sides=item.sides[:1], relations=(), start=item.end)
        elif after and item.value in _JOINING and verb in ("is", "has", "cannot", "being", "equals"):
            yield Token("word", "it", after.start, after.start)


@lru_cache(maxsize=4)
def _patterns(phrases: tuple[Phrase, ...]) -> list[tuple[re.Pattern[str], Phrase | str]]:
    others = [(INTRODUCTION, "letter"), (NAMING, "naming"), (_EQUALS, "equals")]
    return [*((each.pattern, each) for each in phrases), *others, *UNITS]


@lru_cache(maxsize=4096)
def _matches(text: str, at: int, phrases: tuple[Phrase, ...]) -> list[tuple[re.Match[str], Phrase | str]]:
    """The text has only a number for each formula, so a class has many sentences in common."""
    return [(found, what) for pattern, what in _patterns(phrases) if (found := pattern.match(text, at))]


class _Scanner:
    """Takes the longest match at each place, and keeps track of the mood."""

    def __init__(self, sentence: Sequence[Item], phrases: tuple[Phrase, ...]) -> None:
        self.sentence, self.phrases = sentence, phrases
        self.spellings = [_spelling(item, place) for place, item in enumerate(sentence)]
        self.text = " ".join(self.spellings)
        self.offsets = [0, *accumulate(len(each) + 1 for each in self.spellings)]
        self.place = 0
        self.mood: Mood = "plain"
        self.said = False  # whether anything has been stated in this mood
        self.last: Effect | None = None  # of the narration just before, if that is what came before
        self.words: list[Item] = []  # the narration since the last clause or comma

    def clauses(self) -> Iterator[Clause]:
        while self.place < len(self.sentence):
            match, what = self._longest()
            items = self._covered(*match.span()) if match else (self.sentence[self.place],)
            self.place += len(items)
            if match and isinstance(what, str) and what not in ("letter", "naming", "equals"):
                yield from self._narrate(match, items, cast("Effect", what))
                continue
            if (
                self.mood == "let"
                and " to be " in f"{match[0] if match else ''} "
                and isinstance(what, Phrase)
            ):
                self.mood = "aim" if self.spellings[self.place - len(items) - 1] == "for" else "let"
            clause = replace(self._clause(match, what, items), leading=not self.said)
            yield clause
            if clause.kind == "letter":
                yield from self._restrictions(clause)
            if clause.stretches and not clause.stretches[0].sides[0] and self.mood in ("let", "because"):
                self.mood = "plain"
            # The subject goes on past a formula that it only mentions: "the minimum of f is".
            self.said, self.last, self.words = True, None, self.words if clause.kind == "mention" else []

    def _covered(self, start: int, end: int) -> tuple[Item, ...]:
        return tuple(self.sentence[bisect_left(self.offsets, start) : bisect_left(self.offsets, end)])

    def _groups(self, match: re.Match[str]) -> dict[str, tuple[Item, ...]]:
        return {name: self._covered(*match.span(name)) for name, text in match.groupdict().items() if text}

    def _longest(self) -> tuple[re.Match[str] | None, Phrase | str]:
        at, spellings = self.offsets[self.place], self.spellings
        governed = self.place > 0 and spellings[self.place - 1] in _GOVERNING  # θ in "the gradient in θ is …"
        listed = (
            governed
            and self.text[at] == "$"
            and spellings[self.place + 1 : self.place + 2] in ([","], ["is"], ["and"])
        )
        listed &= spellings[self.place - 1] != "of" or spellings[self.place + 1 : self.place + 2] != ["is"]
        options = [
            (found, what)
            for found, what in _matches(self.text, at, self.phrases)
            if not (listed and isinstance(what, Phrase))
            and not (governed and what == "equals")
            # After a noun, a bare verb has that noun for its subject: "eigenvalues add".
            and not (self.last == "thing" and what == "command")
        ]
        return max(options, key=lambda option: option[0].end(), default=(None, ""))

    def _clause(self, match: re.Match[str] | None, what: Phrase | str, items: tuple[Item, ...]) -> Clause:
        if match and isinstance(what, Phrase):
            defining = _DEFINING.match(self.text, match.end() + 1)
            first, *rivals = (
                Clause("phrase", items, self.mood, each, self._groups(found), defining[0] if defining else "")
                for found, each in _matches(self.text, match.start(), self.phrases)
                if isinstance(each, Phrase) and found.end() == match.end()
            )
            return replace(first, rivals=tuple(rivals))
        if what:
            kinds: dict[Phrase | str, Kind] = {"letter": "letter", "naming": "naming", "equals": "formula"}
            return Clause(kinds[what], items, self.mood)
        (item,) = items
        if not isinstance(item, Stretch):
            return Clause("cite" if item.value[0] == "#" else "unread", items, self.mood)
        subject = tuple(each.value for each in self.words if isinstance(each, Token) and self.last == "value")
        continued = self.place < len(self.sentence) and self.spellings[self.place][0] == "~"
        governed = self.place > 1 and self.spellings[self.place - 2] in _GOVERNING
        if item.relations or subject or continued or len(self.sentence) == 1:
            return Clause("formula" if item.relations else "value", items, self.mood, subject=subject)
        lettered = self.mood in INTRODUCING and len(item.sides[0]) < 3 and not governed
        return Clause("letter" if lettered else "mention", items, self.mood)

    def _restrictions(self, letter: Clause) -> Iterator[Clause]:
        """Words beside a letter may say which one is meant: "the weight vector z", "a z from the data"."""
        before = " ".join(each.value for each in self.words if isinstance(each, Token))
        if self.last == "thing" and not _PLAIN_SORT.search(before):
            yield Clause("naming", (*self.words[-1:], *letter.items), self.mood)
        if self.place < len(self.sentence) and _RESTRICTING.match(self.text, self.offsets[self.place]):
            self.words = [*letter.items, self.sentence[self.place]]
            yield from [Clause("naming", tuple(self.words), self.mood)] * (
                not isinstance(self._longest()[1], Phrase)
            )

    def _narrate(self, match: re.Match[str], items: tuple[Item, ...], effect: Effect) -> Iterator[Clause]:
        pause = match[0] in (",", ":")
        # "For z ≠ 0, …" and "If …, …" assert what follows the comma, and "Let …, …" goes on.
        goes_on = re.match(r" (?:and|with|where|such|namely|that is)", self.text[match.end() :])
        said = self.said or (self.mood == "because" and bool(self.words))
        if pause and said and self.mood in ("any", "suppose", "because", "aim") and not goes_on:
            self.mood = "plain"
        elif match[0] == "satisfies" and self.mood not in INTRODUCING:
            self.said = False
        elif effect == "qualify":
            self.mood = self.mood if self.mood in (*INTRODUCING, "aim", "suppose") else "let"
            self.said = False
        elif effect in ("value", "plain"):
            self.mood = "aim" if self.mood == "aim" else "plain"
        elif effect == "some" and self.mood == "suppose" and self.said:
            pass  # "suppose that Mv = 0 for some v" is of any such v
        elif effect in _MOODS and (self.mood != "aim" or effect == "so"):
            self.mood, self.said = _MOODS[effect], False
        self.words = [] if pause or effect in _MOODS else [*self.words, *items]
        self.last = effect
        lettered = self.text[match.end() + 1 : match.end() + 2] in ("$", "@")
        if (
            effect == "thing"
            and self.mood == "any"
            and _SORT.search(match[0])
            and not (self.said or lettered)
        ):
            yield Clause("unread", items, self.mood)  # "for all matrices" claims more than any theorem here
        elif effect == "iff":
            yield Clause("iff", items, self.mood)
        elif effect in ("reason", "thing", "command", "conclude"):
            yield Clause("conclude" if effect == "conclude" else "reason", items, self.mood)
