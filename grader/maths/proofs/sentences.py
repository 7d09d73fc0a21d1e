"""Pieces gathered into sentences, each with a skeleton that patterns can match."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from grader.maths.proofs.pieces import ELIDED, Piece
from grader.maths.proofs.spellings import normalise
from grader.maths.proofs.syntax import Node

ZERO = Node("number", (), "0")
_TITLES = ("lemma", "theorem", "thm", "proposition", "corollary")
_UNFINISHED = frozenset(
    [
        "a",
        "an",
        "the",
        "of",
        "is",
        "be",
        "and",
        "that",
        "so",
        "then",
        "to",
        "with",
        "for",
        "by",
        "let",
        "as",
        "since",
        "have",
        "has",
        "get",
        "are",
    ]
)
_SPOKEN_MATHS = re.compile(
    r"\b(?P<what>squarednorm|norm|transpose|determinant) of (?:(?:entries"
    r"|components) of )?(?:vector )?(?P<of>E\d+)"
)
_SPOKEN_ENTRY = re.compile(r"(?:ith|(?P<place>E\d+)(?: th)?) (?:entry|element|component) of (?P<of>E\d+)")
_SIGN_WORDS = {" ≥": "nonnegative", " >": "positive"}


@dataclass(frozen=True)
class Sentence:
    """In the skeleton, E1 is an expression, R1 a relation, C1 a continued one, D1 a size, L1 a citation and
    U1 unreadable mathematics. E0 is zero."""

    skeleton: str
    pieces: dict[str, Piece]
    places: dict[str, int]
    start: int


def sentences(pieces: Sequence[Piece], lemmas: Collection[str]) -> Iterator[Sentence]:
    current: list[Piece] = []
    depth = 0
    for place, piece in enumerate(pieces):
        depth += (piece.text == "(") - (piece.text == ")") if piece.kind == "mark" else 0
        if piece.kind == "newline":
            ends = bool(current) and _line_ends(current[-1], pieces[place + 1 : place + 4])
        else:
            ends = piece.kind == "mark" and piece.text == "." and depth <= 0
            current += [] if ends else [replace(piece, text=",") if piece.text == "." else piece]
        if ends and current:
            yield _sentence(current, lemmas)
            current, depth = [], 0
    if current:
        yield _sentence(current, lemmas)


def _line_ends(last: Piece, ahead: Sequence[Piece]) -> bool:
    """Whether a line break ends the sentence. Prose is often wrapped, and formulas set on their own line."""
    following = next((piece for piece in ahead if piece.kind != "newline"), None)
    if following is None or _continues(following):
        return last.text not in ("is", "are")
    if last.text in _UNFINISHED or last.text in (",", ":"):
        return False
    if following.kind == "word":
        titled = last.kind == "maths" and any(piece.text == ":" for piece in ahead)
        return following.capital or titled or ahead[0].kind == "newline"
    return last.kind != "word" and following.kind != "mark"


def _continues(piece: Piece) -> bool:
    return piece.node is not None and piece.node.op == "chain" and piece.node.args[0].text == ELIDED


def _sentence(pieces: list[Piece], lemmas: Collection[str]) -> Sentence:
    words: list[str] = []
    named: dict[str, Piece] = {}
    for before, piece in zip([None, *pieces], pieces, strict=False):
        node = piece.node
        if piece.kind in ("word", "mark"):
            words.append(piece.text)
        elif before and before.text in _TITLES and node and node.op == "number":
            words[-1] = f"L{len(named) + 1}"
            named[words[-1]] = replace(piece, text=f"{before.text} {node.text}", node=None)
        elif node == ZERO:
            words.append("E0")
        elif node and _continues(piece) and _awaits_adjective(words) and _sign(node):
            words.append(_sign(node))
        elif node and _continues(piece) and _has_eigenvalues(words) and _sign(node) and len(node.args) == 2:
            words.insert(-1, _sign(node))
        else:
            letter = {"size": "D", "unread": "U"}.get(piece.kind, "R" if node and node.op == "chain" else "E")
            words.append(f"{'C' if _continues(piece) else letter}{len(named) + 1}")
            named[words[-1]] = piece
    skeleton = " ".join(words)
    for name in lemmas:
        token = f"L{len(named) + 1}"
        skeleton, found = re.subn(rf"(?<!\S){re.escape(name)}(?!\S)", token, skeleton)
        named |= {token: Piece("word", name, pieces[0].start, pieces[0].end)} if found else {}
    places = {piece.text: piece.start for piece in reversed(pieces) if piece.kind == "word"}
    skeleton = _SPOKEN_MATHS.sub(lambda found: _written_out(found, named), normalise(skeleton))
    skeleton = _SPOKEN_ENTRY.sub(lambda found: _entry(found, named), skeleton)
    return Sentence(skeleton, named, places, pieces[0].start)


def _awaits_adjective(words: Sequence[str]) -> bool:
    return bool(re.search(r"\b(?:is|are|are all|always)$", " ".join(words[-2:])))


def _has_eigenvalues(words: Sequence[str]) -> bool:
    return bool(re.search(r"\b(?:has|have|with)(?: all| only| real)* eigenvalues$", " ".join(words[-5:])))


def _written_out(found: re.Match[str], named: dict[str, Piece]) -> str:
    """“The squared norm of Xz” is ‖Xz‖²."""
    piece = named.get(found["of"])
    if piece is None or piece.node is None:
        return found[0]
    name = {"determinant": "det", "squarednorm": "norm"}.get(found["what"], found["what"])
    node = Node("call", (piece.node,), name, piece.start)
    if found["what"] == "squarednorm":
        node = Node("power", (node, Node("number", (), "2")), "", piece.start)
    named[found["of"]] = replace(piece, node=node)
    return found["of"]


def _entry(found: re.Match[str], named: dict[str, Piece]) -> str:
    """“The (i, j) entry of M” is Mᵢⱼ."""
    piece, place = named.get(found["of"]), named.get(found["place"] or "")
    parts = place.node.walk() if place and place.node else [Node("name", (), "i")]
    index = "".join(part.text for part in parts if not part.args)
    if piece is None or piece.node is None or not re.fullmatch("[i-l]{1,2}", index):
        return found[0]
    named[found["of"]] = replace(
        piece, node=Node("lowered", (Node("group", (piece.node,)),), index, piece.start)
    )
    return found["of"]


def _sign(chain: Node) -> str:
    return _SIGN_WORDS.get(chain.text, "") if chain.args[1] == ZERO else ""
