"""From one submission's files to its result."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from grader.checks import notation
from grader.checks.base import Outcome
from grader.course.assignment import Assignment, key_error_text
from grader.course.paper import Paper
from grader.intake.program import Refused
from grader.intake.selection import Selection, is_candidate
from grader.marking import blame, exhibits, handouts, versions
from grader.marking.blame import OUR_FAULT, Blame
from grader.marking.examination import Examination
from grader.marking.failures import stopped
from grader.marking.scorecard import Scorecard
from grader.marking.upload import Upload
from grader.marking.weaving import Weave
from grader.model import Finding, Result, UsageError, Verdict
from grader.sandbox.readable import SOLUTION_PACKAGES
from grader.sandbox.session import Rules, Session
from grader.sandbox.slot import SandboxError, Slot
from grader.settings import LEVELS, Level

DISTURBED = "machine-error"  # the code of a fault of our machine's, which another try may not meet
_TRIES = 2


@dataclass(frozen=True)
class Attempt:
    """One marking of a submission. It has a scorecard and a selection if the files could be opened."""

    result: Result
    scorecard: Scorecard | None = None
    selection: Selection | None = None
    weave: Weave | None = None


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


def mark_upload(upload: Upload, paper: Paper, slot: Slot) -> Attempt:
    attempt = _with_either_copy(upload.without_tests() if paper.layout else upload, paper, slot)
    owners = attempt.weave.owners() if attempt.weave else None
    return replace(attempt, result=exhibits.attached(attempt.result, upload, paper, slot, owners))


def _with_either_copy(upload: Upload, paper: Paper, slot: Slot) -> Attempt:
    """Where the student has another version of one of the assignment's files, both are tried."""
    own = _mark_files(upload, paper, slot)
    copies = upload.differing_copies(paper.public_files)
    if own.selection:  # a file that holds answers is meant to be edited
        for program in (*own.selection.programs, *own.selection.helpers):
            if program.defined & paper.questions.keys() or (own.weave and program in own.selection.programs):
                copies.pop(program.file, None)
    if not (copies and own.selection):
        return own
    given = _mark_files(replace(upload, files={**upload.files, **copies}), paper, slot)
    if paper.layout:  # the assignment's file may well be a part of its tests
        held = _held_where_it_matters(given.result, own.result, is_code=any(map(is_candidate, copies)))
        given = replace(given, result=held)
    better = own if own.result.score > given.result.score and not paper.layout else given
    whose = "Yours was used, since it earns more." if better is own else "The assignment's was used."
    message = f"Your {notation.listing(sorted(copies), 5)} is not the same as the assignment's. {whose}"
    note = Finding(
        "public-file-differs", message, "Download the handout again if you did not mean to change it."
    )
    flag = replace(note, message=message.replace("Yours", "Theirs").replace("Your", "Their"), hint="")
    unsure = [one for attempt in (own, given) for one in attempt.result.staff if one.code == DISTURBED]
    result = replace(
        better.result, findings=(note, *better.result.findings), staff=(*better.result.staff, flag, *unsure)
    )
    return replace(better, result=result)


def _held_where_it_matters(result: Result, own: Result, *, is_code: bool) -> Result:
    """A module of the assignment's may be its solution, so what that gains is in doubt too."""

    def held(verdict: Verdict) -> Verdict:
        outcome = blame.doubted(Outcome(0.0, verdict.findings, verdict.status), "edited-file")
        return replace(verdict, status=outcome.status or verdict.status, findings=outcome.findings)

    verdicts = tuple(
        held(one) if one.score < other.score or (is_code and one.score > other.score) else one
        for one, other in zip(result.questions, own.questions, strict=True)
    )
    return replace(result, questions=verdicts)


def _mark_files(upload: Upload, paper: Paper, slot: Slot) -> Attempt:
    if upload.refusal and upload.refusal.code == "grader-error":
        return Attempt(uniform(paper, upload.student, OUR_FAULT, upload.refusal))
    tests = {"tests.py": paper.layout.sources} if paper.layout else {}  # for the libraries that they use
    with Session(slot, upload.files, paper.limits, {**paper.public_files, **tests}) as session:
        try:
            if upload.refusal:
                raise Refused(upload.refusal.code, upload.refusal.message, upload.refusal.hint)
            if not upload.files:
                raise Refused(
                    "no-submission", "Nothing was handed in.", "If you did hand it in, tell the staff."
                )
            selection = session.select(paper.wanted)
        except Refused as refused:
            return Attempt(uniform(paper, upload.student, blame.unopened(refused)))
        weave = Weave(paper.layout, selection) if paper.layout else None
        selection = weave.selection if weave else selection
        program, files = selection.program, [*upload.files, *paper.public_files]
        blames = {one.file: Blame(one, paper.limits, selection.helpers, files) for one in selection.programs}
        own = {Path(name).stem for name in files}
        forbidden = [*paper.forbidden, *(name for name in SOLUTION_PACKAGES if name not in own)]
        wanted = [*paper.questions, *paper.wanted.others]
        rules = Rules(
            paper.public_files, forbidden, wanted, lambda one, *fault: blames[one.file].stops_cell(*fault)
        )
        if weave:
            replies = weave.run(session, rules)
        else:
            session.run(selection, rules)
            replies = session.replies
        work = Examination.of_all(paper, session, selection, list(blames.values()), replies, weave)
        scorecard = Scorecard(paper, work)
        verdicts = scorecard.mark()
    reported = {finding.message for verdict in verdicts for finding in verdict.findings}
    remarks = work.remarks(reported)
    if all(verdict.status != "review" for verdict in verdicts):
        remarks = [*map(blame.without_consequence, remarks)]
    about_files = _about_files(selection)
    disturbed = [Finding(DISTURBED, session.disturbance)] if session.disturbance else []
    result = Result(
        paper.assignment,
        upload.student,
        tuple(verdicts),
        findings=(*about_files, *remarks),
        staff=(*about_files, *scorecard.staff, *disturbed),
        file=program.file,
        unused_files=selection.unused,
        missing_packages=tuple(sorted({name for one in blames.values() for name in one.missing_packages})),
        variant=paper.variant,
    )
    return Attempt(result, scorecard, selection, weave)


def _about_files(selection: Selection) -> list[Finding]:
    findings = [finding for finding in selection.refusals if finding.code != "empty-file"]
    if twice := sorted({file for files in selection.homes.values() if len(files) > 1 for file in files}):
        message = f"{notation.listing(twice)} answer the same question. Each answer was checked."
        findings.append(Finding("several-files", message))
    for marked, *others in selection.copies.values():
        if others:
            message = (
                f"{marked} was marked. {notation.listing(others)} is work on the same notebook, and was not."
            )
            findings.append(Finding("several-files", message))
    return findings


def _holds_work(selection: Selection, paper: Paper) -> bool:
    steps = (step for program in selection.programs for step in program.steps if not step.stub)
    own = (step for step in steps if step.binds & paper.questions.keys())
    return any("".join(step.source.split()) not in paper.starters for step in own)


def _held_if_nothing_is_answered(attempt: Attempt, paper: Paper) -> Result:
    """Nobody means to hand in the starter, or another week's work: it is far more often the wrong file."""
    result = attempt.result
    if not attempt.selection or _holds_work(attempt.selection, paper):
        return result
    codes = {finding.code for verdict in result.questions for finding in verdict.findings}
    all_missing = codes <= {"not-answered"} and all(one.status == "missing" for one in result.questions)
    if not (all_missing or (attempt.weave and attempt.weave.holds_no_work(result))):
        return result
    message = (
        f"{result.file} answers no question: it is the untouched starter, or another file than was meant."
    )
    finding = Finding("nothing-answered", message, "Save your work, and hand in the file that holds it.")
    held = uniform(paper, result.student, stopped("review", finding)).questions
    # A starter may pass a test.
    verdicts = (replace(one, score=own.score) for one, own in zip(held, result.questions, strict=True))
    return replace(result, questions=tuple(verdicts), findings=(finding, *result.findings))


def _without_lost_marks(result: Result) -> Result:
    """After a disturbance, a lost point is no evidence: whatever failed may have failed for that."""
    verdicts = tuple(
        verdict
        if verdict.status == "correct"
        else replace(verdict, status="grader-error", findings=OUR_FAULT.findings, expected=None)
        for verdict in result.questions
    )
    return replace(result, questions=verdicts, findings=())


class AutoMarker:
    """Marks submissions of one assignment, one after another, in a slot of its own."""

    def __init__(self, assignment: Assignment, hidden: Iterable[Path] = (), slot: Slot | None = None) -> None:
        self.assignment = assignment
        self._hidden = [assignment.folder, assignment.course, *filter(None, [assignment.origin]), *hidden]
        self._open(slot or Slot())

    def _open(self, slot: Slot) -> None:
        self._slot, self._broken = slot, True
        closed = not self.assignment.course.stat().st_mode & 0o007
        self.protection = slot.configure(self._hidden, self.assignment.settings.forbidden_imports, closed)
        self._broken = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._slot.close()

    def require(self, level: Level) -> None:
        if LEVELS.index(self.protection.level) < LEVELS.index(level):
            raise UsageError(f"{self.protection.warning} Confinement must be {level}, so nothing was run.")

    def mark(self, upload: Upload, variant: int | None = None, *, disclosed: bool = False) -> Result:
        """Always a result: what goes wrong on our side is tried again, and is then a grader-error.

        `disclosed` is for the author's own solution, and hides no test.
        """
        assignment = self.assignment.disclosed if disclosed else self.assignment
        paper = assignment.paper(handouts.variant_for(assignment, upload) if variant is None else variant)
        for _ in range(_TRIES):
            attempt = self._attempt(upload, paper)
            if not (disturbed := any(one.code == DISTURBED for one in attempt.result.staff)):
                break
        result = _held_if_nothing_is_answered(attempt, paper)
        if attempt.selection:
            sources = attempt.selection.program.sources.values()
            result = handouts.held_if_another_handout(assignment, result, sources)
        if disturbed:
            result = _without_lost_marks(result)
        elif attempt.scorecard and paper.variant and variant is None:
            try:
                flags = handouts.right_for_others(assignment, paper.variant, attempt.scorecard)
            except Exception as error:
                flags = [Finding("variants-not-compared", key_error_text(error))]
            result = replace(result, staff=(*result.staff, *flags))
        return replace(result, confinement=self.protection.level, versions=versions.installed())

    def _attempt(self, upload: Upload, paper: Paper) -> Attempt:
        try:
            if self._broken:
                self.close()
                self._open(Slot())
            self.require(self.assignment.config.min_confinement)
            self._slot.preload(self.assignment.config.preload)
            return mark_upload(upload, paper, self._slot)
        except SandboxError as error:  # a full disk, or something outside has killed the server
            self._broken = True
            why = Finding(DISTURBED, str(error))
        except Exception as error:
            why = Finding("grader-error", key_error_text(error))
        return Attempt(uniform(paper, upload.student, OUR_FAULT, why))
