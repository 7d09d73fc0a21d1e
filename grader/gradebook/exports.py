"""Decides whose grades may leave the gradebook, and has them written for an LMS or a spreadsheet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from grader.gradebook.standing import Standing, score_text
from grader.lms.owners import MEMBERS_UNKNOWN, interpreted
from grader.lms.people import Claim, Person
from grader.lms.roster import people
from grader.lms.sheets import Table, csv_text, inert
from grader.lms.systems import SYSTEMS
from grader.lms.transfer import Grade, Transfer
from grader.model import Sheet

PLAIN = "csv"
TARGETS = (*(name for name, lms in sorted(SYSTEMS.items()) if lms.takes_grades), PLAIN)


@dataclass(frozen=True)
class Export:
    text: str
    included: Sequence[Standing]
    left_out: Mapping[str, Sequence[str]]  # by reason
    notes: list[str]


def export_grades(
    target: str,
    sheet: Sheet,
    standings: Sequence[Standing],
    *,
    table: Table | None = None,
    column: str | None = None,
    unfinished: bool = False,
) -> Export:
    """`table` is the instructor's own sheet from the LMS. `unfinished` adds scores that may change."""
    out_of = round(sum(prompt.points for prompt in sheet.prompts), 4)
    roster = people(table) if table and target != PLAIN else []
    claims = _claims(standings, roster)
    transfer = Transfer(
        sheet.title or sheet.assignment, sheet.assignment, out_of, table, roster, column, claims
    )
    strangers = any(standing.record.listed is False and not standing.excused for standing in standings)
    unknown: dict[str, list[str]] = {}
    for standing in standings:
        if (origin := standing.record.origin) and origin.unknown_owners:
            unknown.setdefault(origin.unknown_owners, []).append(standing.student)
        elif claims[standing.student].team and not standing.record.group:
            why = f"{MEMBERS_UNKNOWN}, and grade again with it as --roster"
            unknown.setdefault(why, []).append(standing.student)
    transfer.notes += [f"{why} ({', '.join(students)})." for why, students in unknown.items()]
    questions = [(prompt.id, prompt.points) for prompt in sheet.prompts]
    for standing in standings:
        reason = _unfit(standing, questions, bool(unknown))
        if not (reason or unfinished) and (waits := _unfinished(standing, strangers)):
            reason = f"{waits} (--all includes them)"
        if reason:
            transfer.left_out[reason].append(standing.student)
        else:
            transfer.included.append(grade_of(standing))
    by_id = {standing.student: standing for standing in standings}
    if target == PLAIN:
        text = _plain([by_id[grade.student] for grade in transfer.included])
    else:
        text = SYSTEMS[target].write_import(transfer)
    return Export(
        text, [by_id[grade.student] for grade in transfer.included], transfer.left_out, transfer.notes
    )


def grade_of(standing: Standing) -> Grade:
    record = standing.record
    who = (standing.student, record.name, record.identity)
    return Grade(*who, record.origin, record.group, standing.score, standing.excused)


def _claims(standings: Sequence[Standing], roster: Sequence[Person]) -> dict[str, Claim]:
    """Work that no roster has vouched for is read again, as if this sheet had been the roster."""
    claims = {}
    for each in standings:
        record, origin = each.record, each.record.origin
        claim = Claim(record.name, replace(record.identity, stem=each.student))
        if origin and not (record.listed or origin.own):
            claim = Claim(identity=record.identity, team=record.name or each.student)
        claims[each.student] = (origin.source if origin and not record.listed else "", claim)
    return interpreted(claims, roster)


def _unfit(standing: Standing, questions: Sequence[tuple[str, float]], owners_unknown: bool) -> str:
    """Why this score is never exported."""
    status = standing.status
    if status == "unmarked":
        return "grading was stopped before it reached them"
    if status == "review" and standing.unopened:
        return "nothing of theirs could be marked (see `grader settle`)"
    if status != "excused" and [(cell.id, cell.max_score) for cell in standing.cells] != questions:
        return "graded before the questions or their points changed"
    # In an LMS, one member's 0 can become the whole group's grade.
    if status == "missing" and standing.doubt:
        return _within_a_sentence(standing.doubt)
    if status == "missing" and owners_unknown:
        return "no submission, but one whose owners are not all known may be theirs"
    return ""


def _unfinished(standing: Standing, strangers: bool) -> str:
    """Why this score may yet change."""
    status = standing.status
    if status == "review":
        return _within_a_sentence(standing.doubt) or "an answer waits for a person"
    if status == "grader-error":
        return "the grader failed on an answer"
    if status == "missing" and strangers:
        return "no submission, but one that matches nobody on the roster may be theirs"
    if status == "missing" and standing.extension:
        return "no submission so far, but an extension"
    return ""


def _within_a_sentence(text: str) -> str:
    return text[:1].lower() + text[1:]


def _plain(standings: Sequence[Standing]) -> str:
    lines = [["student", "name", "id", "email", "score", "max_score", "status", "days_late", "late_penalty"]]
    for each in standings:
        identity = each.record.identity
        who = (each.student, each.record.name, identity.sid, identity.email)
        marks = ("" if each.excused else score_text(each.score), score_text(each.max_score), each.status)
        lines.append([*map(inert, who), *marks, str(each.days_late), score_text(each.penalty)])
    return csv_text(lines)
