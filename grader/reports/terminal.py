"""One result as text, for `grader check` and for a self-check without a notebook."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence

from grader.model import Finding, Json, Result, Shown, Verdict
from grader.reports.wording import points_text, status_word, unchecked

# Escape sequences and direction overrides in a student's text would act on the reader's terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOURS = {"correct": 32, "partial": 33, "review": 36, "missing": 2}
_MARKS = {"verified": "✓", "wrong": "✗", "undecided": "?", "": " "}


def _findings(findings: Sequence[Finding]) -> Iterator[str]:
    for finding in findings:
        yield finding.message
        if finding.detail:
            yield textwrap.indent(finding.detail, "    ")
        if finding.hint:
            yield f"→ {finding.hint}"


def findings_text(findings: Sequence[Finding]) -> str:
    return _CONTROL.sub("�", "\n".join(_findings(findings)))


def _part(part: Json) -> str:
    return f"[✗ {part['text']}]" if part.get("failing") else str(part["text"])


def _answer(label: str, shown: Shown | None) -> Iterator[str]:
    if shown and shown.style == "proof":
        for row in shown.rows:
            yield f"{_MARKS[row['mark']]} " + "".join(map(_part, row["parts"]))
    elif shown and shown.style in ("maths", "text", "table"):
        yield f"{label}:" + (
            "\n" + textwrap.indent(shown.text, "  ") if "\n" in shown.text else f" {shown.text}"
        )


def verdict_text(verdict: Verdict, *, colour: bool = False, width: int = 0) -> str:
    word = f"{status_word(verdict):<18}"
    if colour:
        word = f"\x1b[{_COLOURS.get(verdict.status, 31)}m{word}\x1b[0m"
    score = "" if unchecked(verdict) else f"{points_text(verdict.score)}/{points_text(verdict.max_score)}"
    lines = list(_answer("Read as", verdict.answer)) if verdict.status != "correct" else []
    lines += [*_findings(verdict.findings), *_answer("Expected", verdict.expected)]
    body = textwrap.indent(_CONTROL.sub("�", "\n".join(lines)), "    ")
    return f"{verdict.id:<{width}}  {word} {score}".rstrip() + (f"\n{body}" if body else "")


def result_text(result: Result, *, colour: bool = False) -> str:
    width = max(len(verdict.id) for verdict in result.questions)
    # A refusal of the whole file stands on every question; once is enough here.
    refused = bool(result.findings) and all(
        verdict.findings == result.findings for verdict in result.questions
    )
    parts = (
        [] if refused else [verdict_text(verdict, colour=colour, width=width) for verdict in result.questions]
    )
    remarks = list(_findings(result.findings))
    if result.unused_files:
        remarks.append(f"Marked {result.file}. Not used: {', '.join(result.unused_files)}.")
    if remarks:
        parts.append("\n" + _CONTROL.sub("�", "\n".join(remarks)))
    if any(map(unchecked, result.questions)):
        parts.append("\nThis handout cannot tell your score: the rest is checked after you hand in.")
    else:
        parts.append(f"\nScore: {points_text(result.score)}/{points_text(result.max_score)}")
    return "\n".join(parts)
