"""Notices work that was done on numbers other than the student's own."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from grader.checks import notation
from grader.course.assignment import Assignment
from grader.intake.selection import is_candidate
from grader.marking import judging
from grader.marking.scorecard import Scorecard
from grader.marking.upload import Upload
from grader.model import Finding, Result

_STAMP = re.compile(r"""self_check\([^)\n]{0,200}variant=(\d{1,6})(?:, seal=["'](\w{1,40}))?""")


def variant_for(assignment: Assignment, upload: Upload) -> int:
    """A group has its first member's. One that formed after the release may use any member's handout."""
    variants = [assignment.variant_of(student) for student in upload.group or [upload.student]]
    if len(set(variants)) == 1:
        return variants[0]
    texts = (data.decode(errors="replace") for name, data in upload.files.items() if is_candidate(name))
    stamped = {int(stamp[1]) for stamp in map(_STAMP.search, texts) if stamp}.intersection(variants)
    return next((variant for variant in variants if variant in stamped), variants[0])


def held_if_another_handout(assignment: Assignment, result: Result, sources: Iterable[str]) -> Result:
    """Such work is copied, filed under another id, or from before the secret changed. A person says which."""
    if not (stamp := _STAMP.search("\n".join(sources))):
        return result
    if stamp[2] and stamp[2] != assignment.seal:
        message = "This handout was released with another .secret than the course has now. Restore that one."
    elif int(stamp[1]) != result.variant:
        message = f"This is the handout of variant {stamp[1]}, but this id has {result.variant}."
    else:
        return result
    held = (
        Finding("needs-marker", "A person will mark this answer."),
        Finding("other-handout", "Your handout's numbers may not be the ones that it was checked against."),
    )
    verdicts = tuple(
        replace(verdict, status="review", findings=held)
        if verdict.status in ("incorrect", "partial")
        else verdict
        for verdict in result.questions
    )
    return replace(result, questions=verdicts, staff=(*result.staff, Finding("other-handout", message)))


def right_for_others(assignment: Assignment, own: int, scorecard: Scorecard) -> list[Finding]:
    wrong = {
        name: judged
        for name, judged in scorecard.judged.items()
        if judged.question.TELLS_VARIANT
        and judged.value is not None
        and not (judged.outcome.right or judged.question.trivial(judged.value))
    }
    nobody = judging.own_answers(assignment.questions, {})
    best: tuple[list[str], int] = ([], 0)
    for variant in range(1, assignment.settings.variants + 1) if wrong else ():
        scopes = assignment.paper(variant).scopes
        right = [
            name
            for name, judged in wrong.items()
            if variant != own
            and assignment.paper(variant).outline(name) == assignment.paper(own).outline(name)
            and judged.reading
            and judged.question.judge(judged.reading, scopes[name].for_student(nobody)).right
        ]
        best = max(best, (right, variant), key=lambda found: len(found[0]))
    message = f"Wrong for their variant {own}, but right for variant {best[1]}: {notation.listing(best[0])}."
    return [Finding("other-variant", message)] if best[0] else []
