"""The state of reading a sentence, and the tables of phrases that drive it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from grader.maths.proofs.sentences import ZERO, Sentence
from grader.maths.proofs.statements import Mode, Statement
from grader.maths.proofs.syntax import Node

EXPRESSION, MATHS = r"E\d+", r"[ER]\d+"
PROPERTY = "symmetric|psd|pd|invertible|singular|diagonal"
SIGNS = {"positive": ">", "nonnegative": "≥", "negative": "<", "nonzero": "≠"}
ADJECTIVE = rf"(?:{PROPERTY}|{'|'.join(SIGNS)}|real|square|unit|column|arbitrary|same|given|other|D\d+)"
QUANTIFIER = r"(?:all of |any |every |each |all |some |one of |its |their |this |that |such )*"
OF = rf"(?: (?:of|for) (?:(?:square |symmetric )?matrix )?(?P<of>{MATHS}|it|this matrix|matrix))?"
Handler = Callable[["Reader", re.Match[str]], bool | None]


class Phrases:
    """Patterns over a skeleton, tried in order. A handler returns False to pass its words on."""

    def __init__(self) -> None:
        self.table: list[tuple[str, Handler]] = []

    def add(self, pattern: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.table.append((pattern, handler))
            return handler

        return register

    @cached_property
    def compiled(self) -> list[tuple[re.Pattern[str], Handler]]:
        return [(re.compile(rf"(?:{pattern}) "), handler) for pattern, handler in self.table]


class Reader:
    """Reads left to right, keeping track of what is being talked about and in which mood."""

    def __init__(self, *tables: Phrases) -> None:
        self.phrases = [phrase for table in tables for phrase in table.compiled]
        self.subjects: tuple[Node | None, ...] = (None,)
        self.spectral = False  # the subject is "the eigenvalues of" these
        self.chain_end: Node | None = None
        self.chain_mode: Mode = "assert"
        self.last_sum: Node | None = None
        self.defined: Node | None = None  # the first side of the last relation
        self.aimed: Node | None = None  # the first side of the equation that is to be shown

    def sentence(self, sentence: Sentence) -> list[Statement]:
        self.source, self.at = sentence, sentence.start
        self.said: list[Statement] = []
        self.passed: list[Statement] = []  # unfamiliar words, taken for style
        self.mode: Mode = "assert"
        self.outer: list[tuple[Mode, tuple[Node | None, ...], bool, bool]] = []
        self.copula = self.awaited = self.drawn = self.named = False
        self.guessed = True
        self.idle = False  # “the eigenvalues of …” has been read, and nothing said of them
        words, place = sentence.skeleton + " ", 0
        while words[place:].strip():
            for pattern, handler in self.phrases:
                if (match := pattern.match(words, place)) and handler(self, match) is not False:
                    place = match.end()
                    break
        if self.awaited:
            self.unread("is")
        return self.said + self.passed + [Statement("passed", at=self.at)] * self.idle

    def node(self, token: str | None) -> Node | None:
        """The mathematics that a placeholder stands for. A relation is said, and stands for its subject."""
        piece = self.source.pieces.get(token or "")
        if piece is None or piece.node is None:
            return ZERO if token == "E0" else None
        self.at = piece.start
        if piece.node.op != "chain":
            return piece.node
        self.links(piece.node)
        return next((side for side in piece.node.args if side != ZERO), ZERO)

    def say(self, kind: str, *nodes: Node | None, text: str = "", mode: Mode | None = None) -> None:
        guessed = None in nodes or (self.guessed and kind not in ("bind", "mention"))
        self.said.append(Statement(kind, nodes, text, mode or self.mode, self.at, guessed, self.drawn))
        self.awaited = self.idle = False

    def links(self, chain: Node) -> None:
        for place, (left, right) in enumerate(zip(chain.args, chain.args[1:], strict=False)):
            link = Statement("link", (left, right), chain.text[place + 1], self.mode, right.start)
            self.said.append(replace(link, continues=place > 0, drawn=self.drawn))
        self.aimed = chain.args[0] if self.mode == "aim" and chain.text == " =" else self.aimed
        self.defined = chain.args[0] if self.mode != "reason" else self.defined
        sums = [side for side in chain.args if side.op == "sum" and len(side.args) > 1]
        self.last_sum = sums[-1] if sums and not self.outer else self.last_sum

    def about(self, *nodes: Node | None, spectral: bool = False, guessed: bool = False) -> None:
        self.subjects, self.spectral, self.guessed = nodes, spectral, guessed
        self.copula, self.named = False, True

    def compare(self, relation: str, other: Node | None) -> None:
        for subject in self.subjects:
            self.say("spectrum" if self.spectral else "link", subject, other, text=relation)

    def describe(self, adjectives: str) -> None:
        for word in adjectives.split():
            if word in SIGNS:
                self.compare(SIGNS[word], ZERO)
            elif word in self.source.pieces:
                self.say("size", self.subjects[0], text=self.source.pieces[word].text)
            elif word == "arbitrary":
                self.say("bind", self.subjects[0], text="free")
            elif re.fullmatch(f"{PROPERTY}|square|unit", word):
                for subject in self.subjects:
                    self.say("unread" if self.spectral and not self.guessed else word, subject, text=word)
        self.awaited = False

    def unread(self, word: str) -> None:
        self.at = self.source.places.get(word, self.at)
        self.say("unread", text=f"The word “{word}” is not understood here")

    def switch(self, mode: Mode) -> None:
        if self.mode != "aim":
            self.mode = mode

    def open_bracket(self) -> None:
        self.outer.append((self.mode, self.subjects, self.spectral, self.copula))
        self.copula = False
        self.switch("maybe" if self.mode in ("assume", "exists", "condition") else "reason")
