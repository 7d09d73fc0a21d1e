"""Takes a student's name, ids and file names out of what a marker is shown."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from grader.gradebook.standing import Standing
from grader.model import Verdict, as_json
from grader.reports.review.search import accounts, plain, words

_HIDDEN = "[hidden]"
_TOKEN = re.compile(r"(?:[\w.@/\\:+-]|(?<=\w)['’](?=\w))+")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]{2,})?")
_DOCUMENT = re.compile(r"\.(ipynb|py|md|qmd|rmd|txt|tex|pdf|docx?|html|zip|png|jpe?g|heic)\b", re.IGNORECASE)
_PLACE = re.compile(r"[/\\].*[/\\]|\.(csv|tsv|npy|npz|json|xlsx?|mat|pkl|dat)\b")
_EMAIL = re.compile(r"[\w.+-]{1,64}@[A-Za-z][\w-]+(\.[\w-]+)*\.(edu|com|org|net|[a-z]{2})\b")
_SHOWN_TEXT = ("text", "message", "hint", "detail", "note", "caption")
_SHORTEST_INSIDE = 4  # a shorter name is too often part of another word


class Veil:
    """A name can also be a word or a function, as Max is, so in running text it must have its capital."""

    def __init__(self, standing: Standing) -> None:
        parts = words(standing.record.name)
        ids = [each.partition("@")[0] for each in (standing.student, *accounts(standing))]
        from_id = (word for word in words(standing.student) if word.isalpha() and len(word) > 2)
        self._parts = {part for part in parts or from_id if len(part) > 1}
        joined = ["".join(parts), "".join(parts[::-1]), "".join(parts[-1:] + parts[:-1])]
        found = {*joined, *("".join(words(each)) for each in ids)} - {""}
        # A short number or a single letter is far more often mathematics.
        self._ids = {each for each in found if len(each) > (3 if each.isdigit() else 1)}
        self._full = re.compile(
            r"\b" + r"[\s,_.-]+".join(map(re.escape, standing.record.name.split())) + r"\b", re.I
        )
        self._named = len(parts) > 1
        files = [standing.brief.file, *(re.sub(r" \([^()]*\)$", "", name) for name in standing.unused)]
        names = {each for file in files if file for each in (file, PurePosixPath(file).name)}
        self._files = sorted((unicodedata.normalize("NFC", name) for name in names), key=len, reverse=True)

    def verdict(self, verdict: Verdict) -> Verdict:
        veiled = Verdict.from_json(self._throughout(as_json(replace(verdict, figure=None)), shown=False))
        return replace(veiled, figure=verdict.figure)

    def _throughout(self, value: Any, *, shown: bool) -> Any:
        if isinstance(value, dict):
            return {key: self._throughout(each, shown=key in _SHOWN_TEXT) for key, each in value.items()}
        if isinstance(value, list):
            return [self._throughout(each, shown=shown) for each in value]
        return self.text(value) if shown and isinstance(value, str) else value

    def text(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text)
        for number, file in enumerate(self._files, 1):
            text = re.sub(rf"(?<!\w){re.escape(file)}(?!\w)", f"[file {number}]", text)
        text = _EMAIL.sub(_HIDDEN, text)
        text = self._full.sub(_HIDDEN, text) if self._named else text
        return _TOKEN.sub(self._token, text)

    def _token(self, found: re.Match[str]) -> str:
        token = found[0]
        if _DOCUMENT.search(token) or _PLACE.search(token):
            secrets = self._ids | self._parts
            inside = any(each in plain(token) for each in secrets if len(each) >= _SHORTEST_INSIDE)
            return _HIDDEN if inside or secrets.intersection(words(token)) else token
        if found.string[found.end() :][:1] == "(" and token.islower():
            return token
        if "".join(words(token)) in self._ids:
            return _HIDDEN
        return _WORD.sub(lambda word: self._word(word[0], compound="_" in token), token)

    def _word(self, word: str, *, compound: bool) -> str:
        letters = "".join(words(word))
        as_name = word[0] != word[0].lower() or word.lower() == word.upper() or compound
        inside = any(each in letters for each in self._ids if len(each) > _SHORTEST_INSIDE + 1)
        return _HIDDEN if inside or letters in self._ids or (as_name and letters in self._parts) else word
