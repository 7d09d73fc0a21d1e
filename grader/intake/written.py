"""Finds the answers that are written under "Answer: ID", each with the cells that continue it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from grader.intake.program import Text

_ANSWER_LINE = re.compile(r"[#*_\s]*answer[*_\s]*:[*_`\s]*((?:\w|\\_)+)(?:[*`:#\s]|\.(?!\d))*", re.IGNORECASE)
_CONTINUED = re.compile(
    r"[-–—,(*_\s]*(continued|cont'?d|cont\b\.?|part (?:[2-9]|two|ii+)\b)[):.*_\s]*", re.IGNORECASE
)
_HEADING = re.compile(r"(#+) |([-*_])\2\2+\s*$")
_NEW_TOPIC = re.compile(r"\b(question|problem|exercise|task|q\d)", re.IGNORECASE)


class Block(NamedTuple):
    """A cell, or a comment or a statement of a module. Code has no text."""

    number: int
    text: str | None


def starts_an_answer(line: str) -> bool:
    return bool(_ANSWER_LINE.match(line[:200]))


def titled_answer(text: str, answers: Collection[str]) -> tuple[str, str] | None:
    """The id and the body of text whose first line is "Answer: ID"."""
    first, _, body = text.strip().partition("\n")
    title = _ANSWER_LINE.match(first[:200])
    name = title[1].replace("\\", "").strip("_").lower() if title else ""
    for answer in answers:
        if title and answer.lower() == name:
            body = re.sub(r"\A[=-]{3,}\n", "", body)
            return answer, f"{first[title.end() :].lstrip('= ')}\n{body}".strip()
    return None


def _ends_an_answer(line: str, named: Collection[str]) -> bool:
    """A minor heading, such as "### Step 2", is part of the answer."""
    if heading := _HEADING.match(line):
        return len(heading[1] or "") < 3 or bool(named or _NEW_TOPIC.search(line))
    return starts_an_answer(line)


def written_answers(blocks: Iterable[Block], answers: Collection[str], unit: str) -> dict[str, Text]:
    """An answer runs on to the next heading or answer; past code, only under its own question's heading."""
    texts: dict[str, Text] = {}
    current, section = "", set[str]()
    for number, text in blocks:
        if text is None:
            current = current if current in section else ""
        elif titled := titled_answer(text, answers):
            current, body = titled
            known = texts.get(current)
            if known and (label := _CONTINUED.match(body)):
                texts[current] = _continued(known, body[label.end() :])
            else:
                earlier = [*known.earlier, known.body] if known and known.body else []
                texts[current] = Text(body, number, f"{unit} {number}", earlier=earlier)
        else:
            first = text.strip().partition("\n")[0][:200]
            named = set(re.findall(r"\w+", first)).intersection(answers)
            if _ends_an_answer(first, named):
                current, section = "", named
            elif current and text.strip():
                texts[current] = _continued(texts[current], text.strip())
    return {name: filled for name, each in texts.items() if (filled := _filled(each))}


def _continued(text: Text, more: str) -> Text:
    return replace(text, body=f"{text.body}\n\n{more}".strip(), opening=text.opening or text.body)


def _filled(text: Text) -> Text | None:
    """An empty "Answer: ID" does not hide an earlier one."""
    if text.body:
        return text
    return replace(text, body=text.earlier[-1], earlier=text.earlier[:-1]) if text.earlier else None
