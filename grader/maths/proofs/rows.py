"""The proof as the report shows it: one row for each line or sentence, typeset and marked."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.maths.proofs.pieces import ELIDED, Piece
from grader.maths.proofs.typeset import latex, plain
from grader.model import Json

Mark = Literal["verified", "undecided", "wrong"]
_GRAVITY = ("", "verified", "undecided", "wrong")
_MARKUP = re.compile(r"\$|&|`|\*\*|\\(?:begin|end)\{\w+\*?\}|\\[][()\\]|\\q?quad|\\text\w*\{|\}")
_SYMBOLS = {
    "implies": "⇒",
    "Rightarrow": "⇒",
    "iff": "⇔",
    "in": "∈",
    "forall": "∀",
    "times": "×",
    "mathbb": "",
}


@dataclass(frozen=True)
class Remark:
    """What was found at one place in the proof."""

    at: int
    mark: Mark
    note: str = ""
    code: str = ""
    hint: str = ""
    detail: str = ""


def row_starts(pieces: Sequence[Piece]) -> list[int]:
    starts, ended = [], True
    for piece in pieces:
        closing = piece.kind == "newline" or (piece.kind == "mark" and piece.text in ".,)")
        if ended and not closing:
            starts.append(piece.start)
        ended = piece.kind == "newline" or (piece.kind, piece.text) == ("mark", ".") or (ended and closing)
    return starts or [0]


def row_at(starts: Sequence[int], position: int) -> int:
    return max(0, bisect_right(starts, position) - 1)


def rows(text: str, pieces: Sequence[Piece], remarks: Sequence[Remark]) -> tuple[Json, ...]:
    starts = row_starts(pieces)
    places = [piece.start for piece in pieces]
    result = []
    for number, (start, end) in enumerate(zip([0, *starts[1:]], [*starts[1:], len(text)], strict=True)):
        own = [remark for remark in remarks if row_at(starts, remark.at) == number]
        mark = max((remark.mark for remark in own), key=_GRAVITY.index, default="")
        notes = dict.fromkeys(remark.note for remark in own if remark.mark == mark and remark.note)
        parts = _parts(text, pieces[bisect_left(places, start) : bisect_left(places, end)], start, end)
        result.append({"mark": mark, "note": "; ".join(notes), "parts": parts})
    return tuple(result)


def _parts(text: str, pieces: Sequence[Piece], start: int, end: int) -> list[Json]:
    parts: list[Json] = []
    for piece in pieces:
        if piece.node:
            parts.append({"text": _prose(text[start : piece.start])})
            shown = {"text": plain(piece.node), "latex": latex(piece.node)}
            parts.append({key: value.replace(ELIDED, "").strip() for key, value in shown.items()})
        elif piece.kind == "unread":
            parts += [{"text": _prose(text[start : piece.start])}, {"text": text[piece.start : piece.end]}]
        else:
            continue
        start = piece.end
    parts.append({"text": _prose(text[start:end]).rstrip()})
    parts[0]["text"] = parts[0]["text"].lstrip()
    return [part for part in parts if part["text"]]


def _prose(text: str) -> str:
    text = re.sub(
        r"\\mathbb\{R\}(?:\^\{([^{}]*)\})?", lambda found: f"ℝ^({found[1]})" if found[1] else "ℝ", text
    )
    text = re.sub(r"\\([A-Za-z]+)", lambda found: _SYMBOLS.get(found[1], found[0]), _MARKUP.sub("", text))
    return re.sub(r"\s+", " ", text)
