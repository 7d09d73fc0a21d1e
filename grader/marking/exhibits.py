"""Lets a marker see all that was handed in, and holds an answer that may be in a picture or an essay."""

from __future__ import annotations

import base64
import binascii
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from grader.checks import notation
from grader.checks.base import Question
from grader.course.paper import Paper
from grader.intake import exhibits
from grader.marking.causes import UNOPENED, cause_among
from grader.marking.upload import Upload
from grader.model import Finding, Picture, Result, Shown, Verdict
from grader.sandbox.session import Session
from grader.sandbox.slot import Slot
from grader.sandbox.wire import clean_text

Owners = Mapping[str, Sequence[tuple[int, str]]]  # by notebook: a cell's number, and a question


@dataclass(frozen=True)
class _Exhibit:
    caption: str
    question: str = ""
    png: str = ""
    text: str = ""
    problem: str = ""  # why it cannot be shown


def _checked(data: Any) -> _Exhibit:
    """A decoder has read the student's bytes, so its word is not taken."""
    exhibit = _Exhibit(**{key: clean_text(value) for key, value in data.items()})
    if exhibit.png and not exhibits.is_png(base64.b64decode(exhibit.png, validate=True)):
        return replace(exhibit, png="", problem="too large")
    return exhibit


def _gathered(files: dict[str, bytes], paper: Paper, slot: Slot, owners: Owners | None) -> list[_Exhibit]:
    prompts = "\n".join(question.prompt for question in paper.questions.values())
    with Session(slot, files, paper.limits, {}) as session:
        found = session.exhibits(
            {"files": list(files), "questions": list(paper.questions), "prompts": prompts, "owners": owners}
        )
    try:
        return [_checked(one) for one in found]
    except (TypeError, AttributeError, binascii.Error):
        names = notation.listing(sorted(files), 5)
        return [_Exhibit(names, problem="not readable within the limits of time and memory")]


def attached(
    result: Result, upload: Upload, paper: Paper, slot: Slot, owners: Owners | None = None
) -> Result:
    """`owners` are the cells that hold pictures of answers, where an answer is a place in a notebook."""
    if not any(_concerns(_Exhibit("", one.id), one, paper.questions[one.id]) for one in result.questions):
        return result
    public = {PurePosixPath(name).name for name in paper.public_files}
    # A file that the code reads or runs is data, or a notebook.
    documents = {name for name in result.unused_files if exhibits.is_document(name)}
    documents |= {
        name
        for name in upload.files
        if exhibits.is_document(name) and not name.lower().endswith((".txt", ".md"))
    }
    documents |= set() if result.file else set(filter(exhibits.is_document, upload.files))
    documents = {name for name in documents if PurePosixPath(name).name not in public}
    if owners is not None:  # otter's export holds the notebook again as a PDF
        documents -= {
            str(PurePosixPath(name).with_suffix(".pdf")) for name in upload.files if name.endswith(".ipynb")
        }
    pictured = (
        any(exhibits.may_hold_pictures(*file) for file in upload.files.items()) if owners is None else owners
    )
    if not (documents or pictured):
        return result
    files = {
        name: data for name, data in upload.files.items() if name in documents or ".ipynb" in name.lower()
    }
    found = _gathered(files, paper, slot, owners)
    verdicts = tuple(
        _with_exhibits(verdict, paper.questions[verdict.id], found) for verdict in result.questions
    )
    shown = {
        one.caption.partition(", ")[0]
        for one in found
        if any(_concerns(one, v, paper.questions[v.id]) for v in result.questions)
    }
    return replace(
        result,
        questions=verdicts,
        unused_files=tuple(name for name in result.unused_files if name not in shown),
    )


def _concerns(exhibit: _Exhibit, verdict: Verdict, question: Question) -> bool:
    if verdict.status in ("correct", "grader-error") or any(
        one.code == "not-checked" for one in verdict.findings
    ):
        return False
    if cause_among(finding.code for finding in verdict.findings) in UNOPENED:
        return exhibit.question in ("", verdict.id)
    if exhibit.question == verdict.id:
        return question.may_be_on_paper or verdict.status in ("missing", "unreadable", "review")
    # One that belongs to no question may answer any that a person would look at.
    return (
        not exhibit.question
        and question.may_be_on_paper
        and verdict.status in ("missing", "unreadable", "review")
    )


def _with_exhibits(verdict: Verdict, question: Question, found: Sequence[_Exhibit]) -> Verdict:
    own = [one for one in found if _concerns(one, verdict, question)]
    if not own:
        return verdict
    findings = verdict.findings
    if unshown := [one for one in own if one.problem]:
        names = notation.listing((one.caption for one in unshown), 5)
        findings += (
            Finding(
                "not-shown",
                f"Not shown here: {names} ({unshown[0].problem}).",
                "A marker can open the file itself.",
            ),
        )
    if verdict.status != "review":
        names = notation.listing(dict.fromkeys(one.caption.partition(", page")[0] for one in own), 5)
        findings = (
            Finding("answer-on-paper", f"The answer may be in {names}. A person will look."),
            *findings,
        )
    answer = verdict.answer
    essays = [f"**{one.caption}**\n\n{one.text}" for one in own if one.text]
    if essays and (not answer or answer.style == "markdown"):
        answer = Shown("markdown", "\n\n---\n\n".join([answer.text, *essays] if answer else essays))
    else:
        findings += tuple(
            Finding("essay", f"{one.caption} says:", detail=one.text) for one in own if one.text
        )
    # What cannot be shown cannot be compared either, and an empty digest is never one with another.
    comparable = not unshown and (verdict.digest or not verdict.answer)
    digest = hashlib.sha256(
        repr((verdict.digest, [(one.png, one.text) for one in own])).encode()
    ).hexdigest()[:16]
    return replace(
        verdict,
        status="review",
        findings=findings,
        answer=answer,
        digest=digest if comparable else "",
        pictures=(*verdict.pictures, *(Picture(one.png, one.caption) for one in own if one.png)),
    )
