"""What each sentence says, before anything is known of whether it is true."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from grader.maths.proofs.pieces import ELIDED, Piece
from grader.maths.proofs.sentences import ZERO, Sentence, sentences
from grader.maths.proofs.vocabulary import is_neutral
from grader.maths.syntax import Node

# "maybe" follows a comma in a supposition, where English does not say whether the supposing goes on.
Mode = Literal["assert", "reason", "assume", "maybe", "exists", "condition", "aim"]


@dataclass(frozen=True)
class Statement:
    """One thing said. A node is None where the sentence leaves it to be understood."""

    kind: str
    nodes: tuple[Node | None, ...] = ()
    text: str = ""
    mode: Mode = "assert"
    at: int = 0
    guessed: bool = False  # it rests on what a pronoun means, so a counterexample to it proves nothing
    drawn: bool = False  # it follows "so" or the like, and is not a mere announcement
    continues: bool = False  # a later link of a chain


def read(pieces: Sequence[Piece], lemmas: Collection[str] = ()) -> list[list[Statement]]:
    reader = _Reader()
    return [reader.sentence(sentence) for sentence in sentences(pieces, lemmas)]


_E, _M = r"E\d+", r"[ER]\d+"
_PROPERTY = "symmetric|psd|pd|invertible|singular|diagonal"
_SIGNS = {"positive": ">", "nonnegative": "≥", "negative": "<", "nonzero": "≠"}
_COMPARISONS = {"atleast": "≥", "atmost": "≤", "exceeds": ">", "undercuts": "<", "not": "≠"}
_ADJECTIVE = rf"(?:{_PROPERTY}|{'|'.join(_SIGNS)}|real|square|unit|column|arbitrary|same|given|other|D\d+)"
_QUANTIFIER = r"(?:all of |any |every |each |all |some |one of |its |their |this |that |such )*"
_OF = rf"(?: (?:of|for) (?:(?:square |symmetric )?matrix )?(?P<of>{_E}|it|this matrix|matrix))?"
_HARMLESS = (
    r"true|clear|obvious|easy|immediate|trivial|done|complete|finished|proved|proven|shown|established|given"
    r"|defined|known|what|(?:our |desired |required )?(?:claim|result|goal|statement|conclusion)|definition|maxim"
    r"|(?:desired |required )?dual(?: objective| function)?|lagrangian|as follows|valid|satisfied|obtained|:"
)
_Handler = Callable[["_Reader", re.Match[str]], bool | None]
_PHRASES: list[tuple[str, _Handler]] = []


def _phrase(pattern: str) -> Callable[[_Handler], _Handler]:
    """Phrases are tried in the order of this file. A handler returns False to pass its words on."""

    def register(handler: _Handler) -> _Handler:
        _PHRASES.append((pattern, handler))
        return handler

    return register


@cache
def _phrases() -> list[tuple[re.Pattern[str], _Handler]]:
    return [(re.compile(rf"(?:{pattern}) "), handler) for pattern, handler in _PHRASES]


class _Reader:
    """Reads left to right, keeping track of what is being talked about and in which mood."""

    def __init__(self) -> None:
        self.subjects: tuple[Node | None, ...] = (None,)
        self.spectral = False  # the subject is "the eigenvalues of" these
        self.chain_end: Node | None = None
        self.chain_mode: Mode = "assert"
        self.last_sum: Node | None = None

    def sentence(self, sentence: Sentence) -> list[Statement]:
        self.source, self.at = sentence, sentence.start
        self.said: list[Statement] = []
        self.mode: Mode = "assert"
        self.outer: list[tuple[Mode, tuple[Node | None, ...], bool, bool]] = []
        self.copula = self.awaited = self.drawn = self.named = False
        self.guessed = True
        words, place = sentence.skeleton + " ", 0
        while words[place:].strip():
            for pattern, handler in _phrases():
                if (match := pattern.match(words, place)) and handler(self, match) is not False:
                    place = match.end()
                    break
        if self.awaited:
            self.unread("is")
        return self.said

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
        self.awaited = False

    def links(self, chain: Node) -> None:
        for place, (left, right) in enumerate(zip(chain.args, chain.args[1:], strict=False)):
            link = Statement("link", (left, right), chain.text[place + 1], self.mode, right.start)
            self.said.append(replace(link, continues=place > 0, drawn=self.drawn))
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
            if word in _SIGNS:
                self.compare(_SIGNS[word], ZERO)
            elif word in self.source.pieces:
                self.say("size", self.subjects[0], text=self.source.pieces[word].text)
            elif word == "arbitrary":
                self.say("bind", self.subjects[0], text="free")
            elif re.fullmatch(f"{_PROPERTY}|square|unit", word):
                for subject in self.subjects:
                    self.say("unread" if self.spectral and not self.guessed else word, subject, text=word)
        self.awaited = False

    def unread(self, word: str) -> None:
        self.at = self.source.places.get(word, self.at)
        self.say("unread", text=f"The word “{word}” is not understood here")

    def switch(self, mode: Mode) -> None:
        if self.mode != "aim":
            self.mode = mode


@_phrase(r"U\d+")
def _unreadable(reader: _Reader, match: re.Match[str]) -> None:
    piece = reader.source.pieces[match[0].strip()]
    reader.at, reader.chain_end = piece.start, None
    reader.say("unread", text=piece.text)


@_phrase(rf"^(?:(?:part|step) {_E} (?:: |\( )?)?(?:(?:{_PROPERTY}|eigenvalues|and) )+(?:\) )?(?:part )?(?::|$)")
def _heading(reader: _Reader, match: re.Match[str]) -> None:
    """A title claims nothing."""


@_phrase(rf"(?:step|part|case|equation|eqn?|line) {_E}(?! is)|(?:proof|statement) of L\d+|^L\d+(?= :| $)")
def _label(reader: _Reader, match: re.Match[str]) -> None:
    """Nor does a number given to a step."""


@_phrase(
    r"qed|as (?:is |we )?(?:required|desired|claimed|needed|wanted|stated)|we is done|done|hence (?:proved|proven|shown)"
    r"|(?:is )?what (?:we |is |had )?(?:wanted|needed|has|set out|required|asked|is)(?: to (?:show|prove)| is \w+)?"
    r"|(?:completes?|completing|finishes|finishing|concludes|ends) (?:our )?(?:proof|argument|derivation)"
    r"|(?:proves|proving|establishes|shows|gives) (?:our )?(?:lemma|theorem|claim|result|statement|it|L\d+)"
    r"|(?:lemma|theorem|claim|result|statement|proof) (?:follows|holds|is (?:proved|proven|true|complete))"
)
def _closing(reader: _Reader, match: re.Match[str]) -> None:
    reader.say("close")


@_phrase(
    r"(?:we )?(?:want|need|wish|aim|must|has|is going|is asked|try|would like|like)(?: to)? (?:show|prove|check|verify)"
    r"|(?:it )?(?:suffices|is enough|is sufficient|is left|is) to (?:show|prove|check|verify|find)|wts"
    r"|(?:we |to |let we )(?:first |then |next )?(?:show|prove|claim|check|verify)|to see|we (?:want|need)(?: to find)?"
    r"|^(?:our )?(?:claim|goal|aim|lemma|theorem|statement)(?: is(?: to (?:show|prove))?| :)|^(?:show|prove|showing)"
)
def _aim(reader: _Reader, match: re.Match[str]) -> None:
    reader.mode, reader.copula = "aim", False


@_phrase(
    r"(?:is )?(?:contradiction|impossible|absurd|not possible)|contradict(?:s|ing)?|can(?:not|'t| not) happen"
)
def _contradiction(reader: _Reader, match: re.Match[str]) -> None:
    reader.say("false", mode="aim" if reader.mode == "aim" else "assert")
    reader.copula, reader.mode = False, "reason"


@_phrase(r"(?:suppose|assume) (?:not|otherwise|contrary|opposite|it is not)|if not|^otherwise")
def _supposing_not(reader: _Reader, match: re.Match[str]) -> None:
    reader.say("denial", mode="assume")


@_phrase(r"for (?:example|instance)|e g|eg|(?:as |numeric |numerical )?example")
def _example(reader: _Reader, match: re.Match[str]) -> None:
    reader.say("example")


@_phrase(rf"(?P<name>L\d+)(?: ,| \()?(?: (?:applied |used )?(?:with|to|for|using) (?P<uses>(?:(?:{_E}|shift|and|by|with|to|matrix|in place of|instead of|replaced by|as) )*{_E})(?! is| has)(?: \))?)?")
def _citation(reader: _Reader, match: re.Match[str]) -> bool | None:
    piece = reader.source.pieces[match["name"]]
    reader.at = piece.start
    reader.say("cite", *map(reader.node, re.findall(_E, match["uses"] or "")), text=piece.text)
    if match[0].endswith("( ") or (" ( " in match[0] and not match[0].endswith(") ")):
        _bracket_opens(reader, match)
    elif not reader.outer and reader.mode == "reason":
        reader.mode = "assert"
    return None


@_phrase(rf"(?:divid(?:e|ing)|cancel(?:l?ing)?)(?: out| through| both sides)*(?: by)?(?: vector)? (?P<by>{_M})")
def _dividing(reader: _Reader, match: re.Match[str]) -> None:
    reader.say("divide", reader.node(match["by"]))


@_phrase(rf"(?P<verb>add|subtract)(?:ing)? (?P<term>{_E}) (?:to|from|on) (?:both sides|each side)(?: of (?P<of>R\d+))?")
def _both_sides(reader: _Reader, match: re.Match[str]) -> None:
    reader.node(match["of"])
    reader.say("both_sides", reader.node(match["term"]), text=match["verb"])


@_phrase(r"(?:matrices|matrix (?:multiplication|products?)) (?:commutes?|is commutative)")
def _commuting(reader: _Reader, match: re.Match[str]) -> None:
    reader.say("commute")


@_phrase(
    rf"(?:adding {_E}(?: to (?P<base>{_E}))? |(?:this|which|it) )?(?:shifts|increases|raises|moves) {_QUANTIFIER}"
    rf"eigenvalues?{_OF}(?: up)? by (?P<by>{_E})"
)
def _shifting(reader: _Reader, match: re.Match[str]) -> None:
    reader.say("shifts", None, reader.node(match["base"] or match["of"]), reader.node(match["by"]))
    reader.about(None, spectral=True)


@_phrase(
    rf"(?:(?P<before>{_E}) (?:plus|exceeds) )?{_QUANTIFIER}(?:eigenvalues?|those|one) of (?P<base>{_E})"
    rf"(?(before)| (?:, )?(?:each )?(?:plus|(?:shifted|increased|moved|raised)(?: up)? by) (?P<by>{_E}))"
)
def _shifted(reader: _Reader, match: re.Match[str]) -> bool | None:
    if not (reader.copula and reader.spectral):
        return False
    reader.say("shifts", reader.subjects[0], reader.node(match["base"]), reader.node(match["by"] or match["before"]))
    return None


@_phrase(rf"(?:no|none of) {_QUANTIFIER}eigenvalues?{_OF} (?:can )?is (?P<value>{_E}|negative)")
def _no_eigenvalue(reader: _Reader, match: re.Match[str]) -> None:
    reader.about(reader.node(match["of"]))
    _lacks_eigenvalue(reader, match)


@_phrase(rf"has no (?:eigenvalues? (?:is |of |equal to |is to )?)?(?P<value>{_E}|negative)(?:(?: as)? eigenvalues?)?")
def _lacks_eigenvalue(reader: _Reader, match: re.Match[str]) -> bool | None:
    if "eigenvalue" not in match[0]:
        return False
    if match["value"] == "negative":
        reader.say("spectrum", reader.subjects[0], ZERO, text="≥")
    else:
        reader.say("not_eigenvalue", reader.subjects[0], reader.node(match["value"]))
    return None


@_phrase(rf"(?:none|no one)(?: of (?:them|these|which))? (?:can )?is (?P<value>{_E})")
def _none_is(reader: _Reader, match: re.Match[str]) -> None:
    reader.say("not_eigenvalue", None, reader.node(match["value"]))


@_phrase(rf"not (?:among )?{_QUANTIFIER}(?:eigenvalues?|them){_OF}")
def _not_eigenvalue(reader: _Reader, match: re.Match[str]) -> bool | None:
    if not reader.copula:
        return False
    reader.say("not_eigenvalue", matrix := reader.node(match["of"]), reader.subjects[0])
    reader.about(matrix)
    return None


@_phrase(rf"has (?:only |all )?(?:real )?(?P<sign>{'|'.join(_SIGNS)}) eigenvalues(?: only)?")
def _signed_eigenvalues(reader: _Reader, match: re.Match[str]) -> None:
    reader.say("spectrum", reader.subjects[0], ZERO, text=_SIGNS[match["sign"]])


@_phrase(rf"(?P<pair>{_E}) is {_QUANTIFIER}(?:eigenpair|eigenvalue eigenvector pair){_OF}|eigenpair (?P<late>{_E})(?: of (?P<whose>{_E}))?")
def _eigenpair(reader: _Reader, match: re.Match[str]) -> bool | None:
    pair = reader.node(match["pair"] or match["late"])
    if pair is None or pair.op != "list" or len(pair.args) != 2:
        return False
    reader.guessed = False
    mode: Mode = "assume" if match["late"] else reader.mode
    reader.say("eigenvector", reader.node(match["of"] or match["whose"]), *pair.args, mode=mode)
    return None


_VALUE = rf"(?: ,)?(?: (?:for|with|of|at|whose|and) (?:its |this |that |new |same )?(?:eigenvalue (?:is )?)?(?P<value>{_E})(?! is| has)| (?:for|with) (?:this|that|same) eigenvalue)?"


@_phrase(
    rf"(?P<has>has )?{_QUANTIFIER}(?P<adjectives>(?:{_ADJECTIVE} )*)eigenvectors?(?: ,)?(?: (?:say )?(?P<name>{_M}))?"
    rf"(?: in (?P<size>D\d+))?{_OF}{_VALUE}(?: of (?P<late>{_E}))?"
)
def _eigenvector(reader: _Reader, match: re.Match[str]) -> bool | None:
    subject, predicate = reader.subjects[0], reader.copula and not match["name"]
    if not predicate and not match["name"]:
        return False if not match["has"] and reader.mode != "exists" else reader.say("maxim")
    if not predicate and reader.mode in ("assert", "reason"):
        reader.mode = "exists"
    before = len(reader.said)
    vector = subject if predicate else reader.node(match["name"])
    matrix = reader.node(match["of"] or match["late"])
    value = reader.node(match["value"])
    earlier = next((said for said in reversed(reader.said) if said.kind == "eigenvalue"), None)
    if earlier and not predicate and not matrix and not value:
        matrix, value = earlier.nodes
    elif match["has"]:
        matrix = matrix or subject
    reader.guessed = reader.guessed and predicate
    reader.say("eigenvector", matrix, value, vector)
    reader.said.insert(before, reader.said.pop())
    reader.about(vector)
    reader.describe(f"{match['adjectives']} {match['size'] or ''}".replace("arbitrary", ""))
    return None


@_phrase(rf"has (?:(?P<early>{_E}) (?:as )?(?:one of )?(?:its )?eigenvalues?|(?:some )?eigenvalue(?P<all>s)? (?P<value>{_M}))")
def _has_eigenvalue(reader: _Reader, match: re.Match[str]) -> None:
    before, matrix = len(reader.said), reader.subjects[0]
    reader.say("eigenvalues" if match["all"] else "eigenvalue", matrix, reader.node(match["early"] or match["value"]))
    reader.said.insert(before, reader.said.pop())
    if match["all"]:
        reader.about(matrix, spectral=True)


@_phrase(
    rf"(?:(?P<owner>{_E}) 's )?{_QUANTIFIER}(?P<adjectives>(?:{_ADJECTIVE} )*)(?:(?P<least>smallest) )?"
    rf"eigenvalue(?P<plural>s)?(?: (?P<name>{_M}))?{_OF}"
)
def _eigenvalue(reader: _Reader, match: re.Match[str]) -> bool | None:
    matrix = reader.node(match["of"] or match["owner"])
    if match["least"] and (reader.copula or match["name"]):
        return False
    reader.copula = reader.awaited or (reader.copula and match[0].startswith("eigenvalue "))
    if reader.copula and not match["name"] and not reader.spectral:
        reader.say("eigenvalue", matrix, reader.subjects[0])
    elif match["name"]:
        before, bound = len(reader.said), reader.mode in ("assert", "reason")
        name = reader.node(match["name"])
        reader.guessed = False
        reader.say("eigenvalue", matrix, name, mode="maybe" if bound else None)
        reader.said.insert(before, reader.said.pop())
        reader.about(name)
    elif match["adjectives"].strip() in ("", "real") and not reader.copula and "some" not in match[0]:
        reader.about(matrix, spectral=True)
    else:
        return False
    reader.describe(match["adjectives"].replace("arbitrary", ""))
    return None


@_phrase(rf"(?:its )?(?:null ?space|kernel){_OF} (?:is|contains) (?P<how>trivial|(?:only )?{_E}(?: only)?|nonzero)")
def _kernel(reader: _Reader, match: re.Match[str]) -> bool | None:
    named = re.search(_E, match["how"])
    if named and (reader.node(named[0]) != ZERO or ("contains" in match[0] and "only" not in match["how"])):
        return False
    reader.about(matrix := reader.node(match["of"]))
    reader.say("singular" if match["how"] == "nonzero" else "invertible", matrix)
    return None


@_phrase(rf"(?:lies |lie )?in (?:null ?space|kernel) of (?P<of>{_E})")
def _in_kernel(reader: _Reader, match: re.Match[str]) -> bool | None:
    matrix, vector = reader.node(match["of"]), reader.subjects[0]
    if matrix is None or vector is None:
        return False
    product = Node("product", (Node("group", (matrix,)), vector), "  ", matrix.start)
    reader.say("link", product, ZERO, text="=")
    return None


@_phrase(rf"root of characteristic (?:polynomial|equation) of (?P<of>{_E})")
def _root(reader: _Reader, match: re.Match[str]) -> None:
    reader.say("eigenvalue", reader.node(match["of"]), reader.subjects[0])


@_phrase(r"(?:its|their) (?:own )?transpose")
def _own_transpose(reader: _Reader, match: re.Match[str]) -> bool | None:
    return reader.describe("symmetric") if reader.copula else False


@_phrase(r"squarednorm(?! of E)(?: of (?:some |real )?(?:vector|numbers|entries))?")
def _is_square(reader: _Reader, match: re.Match[str]) -> None:
    if reader.copula:
        reader.say("squarednorm", reader.subjects[0])


@_phrase(r"(?P<which>first|second|last|other|both|each|every)(?: two)?(?: (?:terms?|summands?|one|part))?(?= is)")
def _summand(reader: _Reader, match: re.Match[str]) -> bool | None:
    if reader.last_sum is None:
        return False
    parts = reader.last_sum.args
    chosen = {"first": parts[:1], "second": parts[1:2], "last": parts[-1:], "other": parts[1:]}
    reader.about(*chosen.get(match["which"], parts), guessed=True)
    return None


@_phrase(r"(?:their |whole |this )?(?:sum|total|expression|quantity|quadratic form|(?:right|left)(?: hand)? side|rhs|lhs)(?= is)")
def _whole(reader: _Reader, match: re.Match[str]) -> None:
    reader.about(reader.last_sum if "sum" in match[0] else reader.chain_end, guessed=True)


@_phrase(r"(?:this |that |our )?matrix(?= is| has)")
def _the_matrix(reader: _Reader, match: re.Match[str]) -> None:
    reader.about(None)


@_phrase(r"(?:it|this|that|which|they|these)(?: all)?(?= is| has| C\d| lies)|all of (?:them|which)|each of (?:them|which)")
def _pronoun(reader: _Reader, match: re.Match[str]) -> None:
    reader.guessed, reader.named, reader.copula = True, True, False


@_phrase(rf"is (?:{_HARMLESS})|(?:we |one )has(?: that)?|has (?:shown|proved|established|found)|is (?:in|of) (?=D)")
def _no_claim(reader: _Reader, match: re.Match[str]) -> None:
    reader.copula = False
    if match[0].startswith("we") and reader.mode in ("assume", "maybe", "condition", "reason"):
        reader.mode = "assume" if reader.mode == "assume" and not reader.said else "assert"


@_phrase(r"is(?: all| both| each)?|(?:satisfies|satisfy)(?= C\d)")
def _copula(reader: _Reader, match: re.Match[str]) -> None:
    if reader.awaited:
        reader.unread("is")
    if not reader.named:
        reader.about(None)
    reader.copula = reader.awaited = True


@_phrase(rf"(?:of form|given by) (?P<form>{_M})|(?P<how>{'|'.join(_COMPARISONS)}) (?P<bound>{_M})")
def _comparison(reader: _Reader, match: re.Match[str]) -> bool | None:
    if not reader.copula:
        return False
    before = len(reader.said)
    reader.compare(_COMPARISONS.get(match["how"], "="), reader.node(match["form"] or match["bound"]))
    reader.said.insert(before, reader.said.pop())
    return None


@_phrase(rf"(?:in|from) (?P<size>D\d+)(?P<punctured> punctured)?")
def _membership(reader: _Reader, match: re.Match[str]) -> None:
    reader.describe(match["size"] + " nonzero" * bool(match["punctured"]))


@_phrase(r"identity(?: matrix)?|(?:D\d+ )identity(?: matrix)?")
def _identity(reader: _Reader, match: re.Match[str]) -> None:
    if reader.copula:
        reader.compare("=", Node("name", (), "I"))


@_phrase(
    rf"(?P<lead>for |over )?(?P<quantifier>{_QUANTIFIER})(?P<adjectives>(?:{_ADJECTIVE} (?:, (?={_ADJECTIVE}))?)*)"
    rf"(?:(?P<noun>vector|matrix|scalar|number|constant|solution)s? )?(?P<name>{_M})(?: in (?P<size>D\d+)(?P<punctured> punctured)?)?"
)
def _mathematics(reader: _Reader, match: re.Match[str]) -> bool | None:
    quantifier, mode = match["quantifier"], reader.mode
    piece = reader.source.pieces.get(match["name"])
    chain = piece.node if piece and piece.node and piece.node.op == "chain" else None
    if reader.awaited and reader.named and reader.subjects != (None,) and not match["lead"] and not quantifier:
        before = len(reader.said)
        reader.guessed = True
        reader.compare("=", value := reader.node(match["name"]))
        reader.said.insert(before, reader.said.pop())
        reader.chain_end = chain.args[-1] if chain else value
        return None
    binder = "some" if "some" in quantifier or mode == "exists" else ""
    binder = "all" if re.search("any|every|each|all", quantifier) else binder
    bound = bool(match["lead"] and (binder or chain or match["adjectives"] or match["size"]))
    if bound or (binder and mode in ("assert", "reason")):
        reader.mode = "exists" if binder == "some" else "condition"
    earlier = reader.subjects, reader.spectral, reader.copula, reader.guessed
    subject = reader.node(match["name"])
    reader.about(subject)
    if subject and subject.op in ("name", "lowered") and (binder or bound or reader.mode == "assume"):
        reader.say("bind", subject, text=binder if binder != "all" or match["lead"] else "free")
    elif not chain:
        reader.say("mention", subject)
    extras = f" {match['size'] or ''} {'nonzero' * bool(match['punctured'])}"
    reader.describe(match["adjectives"] + extras)
    following = match.string[match.end() :]
    if bound and not re.match("suchthat|with|is", following):
        reader.mode = mode if mode != "exists" else reader.mode
        reader.subjects, reader.spectral, reader.copula, reader.guessed = earlier
        return None
    if not reader.outer and (reader.mode != "reason" or not reader.chain_end or len(reader.said) < 3):
        reader.chain_end, reader.chain_mode = (chain.args[-1] if chain else subject), reader.mode
    if chain and not re.match("is|in|has|lies", following):
        ends = [side for side in chain.args if side != ZERO] or [ZERO]
        reader.about(ends[-1] if chain.text[-1] == "=" else ends[0], guessed=True)
    return None


@_phrase(
    rf"(?P<quantifier>{_QUANTIFIER})(?P<adjectives>(?:{_ADJECTIVE} )*)"
    rf"(?P<noun>vector|matrix|scalar|number|constant|{_ADJECTIVE})s?"
)
def _predicate(reader: _Reader, match: re.Match[str]) -> bool | None:
    if not reader.copula:
        return False
    if re.search("any|every", match["quantifier"]) and reader.mode == "assume":
        reader.describe("arbitrary")
    if match["noun"] in ("scalar", "number", "vector", "matrix") and not reader.spectral:
        reader.say("sort", reader.subjects[0], text=match["noun"])
    reader.describe(f"{match['adjectives']} {match['noun']}")
    return None


@_phrase(r"C\d+")
def _continued(reader: _Reader, match: re.Match[str]) -> None:
    piece = reader.source.pieces[match[0].strip()]
    assert piece.node is not None and piece.node.args[0].text == ELIDED
    chain, reader.at = piece.node, piece.start
    if reader.copula or (match.start() and reader.spectral):
        reader.compare(chain.text[1], chain.args[1])
        reader.links(Node("chain", chain.args[1:], chain.text[1:]))
    elif reader.chain_end is None:
        reader.say("unread", text="It is not clear what this line continues")
    else:
        reader.mode = "aim" if reader.chain_mode == "aim" and match.start() == 0 else "assert"
        before = len(reader.said)
        reader.links(Node("chain", (reader.chain_end, *chain.args[1:]), chain.text))
        reader.said[before] = replace(reader.said[before], continues=True, guessed=match.start() > 0)
        reader.about(chain.args[-1] if chain.text[-1] == "=" else chain.args[-2], guessed=True)
        if reader.subjects[0] == chain.args[0]:
            reader.about(reader.chain_end, guessed=True)
    reader.chain_end = chain.args[-1]


@_phrase(r"\(")
def _bracket_opens(reader: _Reader, match: re.Match[str]) -> None:
    reader.outer.append((reader.mode, reader.subjects, reader.spectral, reader.copula))
    reader.copula = False
    reader.switch("maybe" if reader.mode in ("assume", "exists", "condition") else "reason")


@_phrase(r"\)")
def _bracket_closes(reader: _Reader, match: re.Match[str]) -> None:
    if reader.outer:
        reader.mode, reader.subjects, reader.spectral, reader.copula = reader.outer.pop()


@_phrase(r",|:|_")
def _pause(reader: _Reader, match: re.Match[str]) -> None:
    if match[0] == "_ " and reader.said and not reader.outer:
        return
    if reader.mode in ("assume", "exists", "condition") and reader.said:
        reader.mode = "maybe"
    elif reader.mode in ("reason", "aim") and not reader.outer:
        keeps = reader.mode == "aim" and (not reader.said or re.match("so|then", match.string[match.end() :]))
        reader.mode = "aim" if keeps else "assert"


@_phrase(
    r"(?P<drawn>so(?! that)|hence|thus|therefore|then|consequently|whence|implies|implying|means|meaning|gives|giving"
    r"|yields|shows|showing|forces|forcing|makes|making|follows|get|obtain|conclude|see that|tells us|says)"
    r"|(?P<reason>since|because|as|by|using|from|due to|thanks to|recall|iff)"
    r"|(?P<assume>let(?! we)|suppose|assume|supposing|assuming|take|pick|choose|fix|consider|define|set|setting|put"
    r"|write|writing|denote|call|given|say|letting|taking)"
    r"|(?P<condition>if|when|whenever|where|with|provided|suchthat|so that)|(?P<exists>exists)|let we"
)
def _connective(reader: _Reader, match: re.Match[str]) -> None:
    word = match[0].strip()
    if reader.awaited and match.lastgroup != "reason":
        reader.unread("is")
    reader.copula = reader.copula and match.lastgroup == "drawn"
    if word in ("iff", "implies", "if", "when", "means"):
        reader.said.append(Statement("hinge", text=word, at=reader.at))
    if match.lastgroup == "drawn" or (word == "so that" and reader.mode == "assert"):
        reader.switch("reason" if reader.outer else "assert")
        reader.drawn = True
    elif word in ("with", "suchthat", "so that") and reader.mode in ("assume", "exists"):
        return
    elif word == "if" and not any(said.kind != "hinge" for said in reader.said):
        reader.switch("assume")
    elif match.lastgroup:
        reader.switch(match.lastgroup)  # type: ignore[arg-type]


@_phrase(r"(?P<word>\S+)")
def _word(reader: _Reader, match: re.Match[str]) -> None:
    word = match["word"]
    if word == "maxim":
        reader.say("maxim")
    elif word not in ("and", "but", "'s", "lemma", "theorem") and (reader.awaited or not is_neutral(word)):
        reader.unread("is" if reader.awaited and is_neutral(word) else word)
    if reader.mode == "reason" and not reader.outer and re.search(r"(?:^|so |then |hence |thus |therefore )(?:by|from|using) $", match.string[: match.start()]):
        reader.mode = "assert"
    if word not in ("and", "but"):
        reader.copula = reader.named = False
