"""From one submission's files to its result."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from grader.checks import notation
from grader.checks.base import Outcome
from grader.checks.numeric import Numeric
from grader.checks.table import Table
from grader.course.assignment import Assignment, key_error_text
from grader.course.paper import Paper
from grader.intake.documents import MAX_FILE_BYTES
from grader.intake.program import Refused
from grader.intake.selection import Selection, select
from grader.marking import typed
from grader.marking.examination import Examination
from grader.marking.failures import stopped
from grader.marking.script import OUR_FAULT, Script
from grader.model import Finding, Result, Status, Submission, UsageError, Verdict
from grader.sandbox.readable import SOLUTION_PACKAGES
from grader.sandbox.session import Session
from grader.sandbox.slot import SandboxError, Slot
from grader.settings import LEVELS, Level

_STAMP = re.compile(r"self_check\([^)\n]{0,200}variant=(\d{1,6})")
_ALSO_NOTHING = ("empty-file", "no-submission")


@dataclass(frozen=True)
class Upload:
    """A submission with its files in memory, so that it can travel to another machine."""

    student: str
    files: Mapping[str, bytes]
    refusal: Finding | None = None

    @staticmethod
    def of(submission: Submission) -> Upload:
        files = {}
        for name, path in submission.files.items():
            try:
                with path.open("rb") as file:  # one byte past the limit is enough to refuse it
                    files[name] = file.read(min(path.stat().st_size, MAX_FILE_BYTES + 1))
            except OSError as error:
                return Upload(submission.student, {}, Finding("grader-error", f"{name}: {error.strerror}"))
        return Upload(submission.student, files, submission.refusal)


def uniform(paper: Paper, student: str, outcome: Outcome, *staff: Finding) -> Result:
    """The result of work in which no question could be marked, all for one reason."""
    verdicts = tuple(
        Verdict(name, outcome.status or "missing", 0.0, float(question.points), outcome.findings)
        for name, question in paper.questions.items()
    )
    return Result(paper.assignment, student, verdicts, outcome.findings, staff, variant=paper.variant)


def lost(assignment: Assignment, student: str, why: str) -> Result:
    paper = assignment.paper(assignment.variant_of(student))
    return uniform(paper, student, OUR_FAULT, Finding("grader-error", why))


def mark_upload(
    upload: Upload, paper: Paper, slot: Slot, preload: Iterable[str] = ()
) -> tuple[Result, Script | None]:
    if upload.refusal and upload.refusal.code == "grader-error":
        return uniform(paper, upload.student, OUR_FAULT, upload.refusal), None
    try:
        if upload.refusal:
            raise Refused(upload.refusal.code, upload.refusal.message, upload.refusal.hint)
        if not upload.files:
            raise Refused("no-submission", "Nothing was handed in.")
        selection = select(upload.files, paper.assignment, paper.questions)
    except Refused as refused:
        status: Status = "missing" if refused.finding.code in _ALSO_NOTHING else "unreadable"
        return uniform(paper, upload.student, stopped(status, refused.finding)), None
    program = selection.program
    slot.preload(preload, program.imports.union(*(helper.imports for helper in selection.helpers)))
    files = {**paper.public_files, **selection.files}
    forbidden = [*paper.forbidden, *(name for name in SOLUTION_PACKAGES if f"{name}.py" not in files)]
    with Session(slot, program, files, paper.limits, forbidden) as session:
        session.run()
        work = Examination(paper, session, program, session.replies, selection.helpers, selection.elsewhere)
        script = Script(paper, work)
        verdicts = script.mark()
    reported = {finding for verdict in verdicts for finding in verdict.findings}
    about_files = _about_files(selection)
    result = Result(
        paper.assignment,
        upload.student,
        tuple(verdicts),
        findings=(*about_files, *work.remarks(reported)),
        staff=(*about_files, *script.staff),
        file=program.file,
        unused_files=selection.unused,
        missing_packages=tuple(sorted(work.missing_packages)),
        variant=paper.variant,
    )
    stamp = _STAMP.search("\n".join(program.sources.values()))
    return (_from_another_handout(result, int(stamp[1])) if stamp else result), script


def _about_files(selection: Selection) -> list[Finding]:
    findings = [refused.finding for refused in selection.refusals if refused.finding.code != "empty-file"]
    if selection.rivals:
        others = notation.listing(selection.rivals)
        message = f"{selection.program.file} was marked. Just as many answers are in {others}, which was not."
        findings.append(Finding("several-files", message))
    return findings


def _from_another_handout(result: Result, variant: int) -> Result:
    """Work on another variant's data is either copied or filed under another id. A person must say which."""
    if variant == result.variant:
        return result
    flag = Finding(
        "other-handout", f"This is the handout of variant {variant}, but this id has {result.variant}."
    )
    held = (Finding("needs-marker", "A person will mark this answer."),)
    verdicts = tuple(
        replace(verdict, status="review", findings=held)
        if verdict.status in ("incorrect", "partial")
        else verdict
        for verdict in result.questions
    )
    return replace(result, questions=verdicts, staff=(*result.staff, flag))


def _right_for_others(assignment: Assignment, own: int, script: Script) -> list[Finding]:
    wrong = {
        name: judged
        for name, judged in script.judged.items()
        if isinstance(judged.question, Numeric | Table)
        and judged.value is not None
        and not (judged.outcome.right or judged.question.trivial(judged.value))
    }
    nobody = typed.own_answers(assignment.questions, {})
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


class Marker:
    """Marks submissions of one assignment, one after another, in a slot of its own."""

    def __init__(self, assignment: Assignment, hidden: Iterable[Path] = (), slot: Slot | None = None) -> None:
        self.assignment = assignment
        self._hidden = [assignment.folder, assignment.course, *hidden]
        self._open(slot or Slot())

    def _open(self, slot: Slot) -> None:
        self._slot = slot
        self.protection = slot.configure(self._hidden, self.assignment.settings.forbidden_imports)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._slot.close()

    def require(self, level: Level) -> None:
        if LEVELS.index(self.protection.level) < LEVELS.index(level):
            raise UsageError(f"{self.protection.warning} Confinement must be {level}, so nothing was run.")

    def mark(self, upload: Upload, variant: int | None = None) -> Result:
        """Always a result: what goes wrong on our side is a grader-error, never a zero."""
        assignment = self.assignment
        paper = assignment.paper(assignment.variant_of(upload.student) if variant is None else variant)
        try:
            try:
                result, script = mark_upload(upload, paper, self._slot, assignment.config.preload)
            except SandboxError:  # something outside may have killed the server
                self.close()
                self._open(Slot())
                self.require(assignment.config.min_confinement)
                result, script = mark_upload(upload, paper, self._slot, assignment.config.preload)
        except Exception as error:
            result, script = (
                uniform(paper, upload.student, OUR_FAULT, Finding("grader-error", key_error_text(error))),
                None,
            )
        if script and paper.variant and variant is None:
            try:
                flags = _right_for_others(assignment, paper.variant, script)
            except Exception as error:
                flags = [Finding("variants-not-compared", key_error_text(error))]
            result = replace(result, staff=(*result.staff, *flags))
        return replace(result, confinement=self.protection.level)
