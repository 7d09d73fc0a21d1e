"""The file that each LMS imports grades from."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.gradebook.standing import Standing, figure
from grader.gradebook.tables import csv_text, inert
from grader.intake.matching import match
from grader.intake.roster import Person, Table, folded, people
from grader.model import Sheet, UsageError

_NUMBER = re.compile(r"\d+(?:[.,](?!\d{3}$)\d+)?")  # 1,000 may be one or a thousand


@dataclass
class Export:
    """One export as it is put together: who is in it, and what the instructor must be told."""

    sheet: Sheet
    everyone: Sequence[Standing]
    table: Table | None
    column: str | None
    included: list[Standing] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)
    text: str = ""

    @property
    def title(self) -> str:
        return self.column or self.sheet.title or self.sheet.assignment

    @property
    def out_of(self) -> float:
        return round(sum(prompt.points for prompt in self.sheet.prompts), 4)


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
    export = Export(sheet, standings, table, column)
    strangers = any(standing.record.identity.get("roster") == "unlisted" for standing in standings)
    questions = [(prompt.id, prompt.points) for prompt in sheet.prompts]
    for standing in standings:
        status = standing.status
        reason = ""
        if status == "review":
            reason = "an answer waits for a person"
        elif status == "grader-error":
            reason = "the grader failed on an answer"
        elif status == "missing" and strangers:
            reason = "no submission, but one that matches nobody on the roster may be theirs"
        elif status == "missing" and standing.extension:
            reason = "no submission so far, but an extension"
        if status == "unmarked":
            export.left_out["grading was stopped before it reached them"].append(standing.student)
        elif status == "review" and standing.unopened:
            export.left_out["nothing of theirs could be marked (see `grader settle`)"].append(
                standing.student
            )
        elif status != "excused" and [(cell.id, cell.max_score) for cell in standing.cells] != questions:
            export.left_out["graded before the questions or their points changed"].append(standing.student)
        elif reason and not unfinished:
            export.left_out[f"{reason} (--all includes them)"].append(standing.student)
        else:
            export.included.append(standing)
    export.text = TARGETS[target](export)
    return export


def _keep(export: Export, test: Callable[[Standing], object], reason: str) -> None:
    for standing in export.included:
        if not test(standing):
            export.left_out[reason].append(standing.student)
    export.included = [standing for standing in export.included if test(standing)]


def _rows(export: Export, roster: Sequence[Person]) -> list[tuple[Standing, Person]]:
    """Each included student with their row of the instructor's sheet."""
    claims = {
        each.student: (each.record.name, {**each.record.identity, "stem": each.student})
        for each in export.everyone
    }
    found = match(claims, roster)
    _keep(export, lambda each: each.student in found, "no row of the sheet is certainly theirs")
    matched = {person.student for person in found.values()}
    if absent := [person.student for person in roster if person.student not in matched]:
        export.left_out["on the sheet, with no submission that is certainly theirs"] = absent
    return [(standing, found[standing.student]) for standing in export.included]


def _scale(export: Export, maximum: str) -> Callable[[Standing], str]:
    """Scores as the LMS's column takes them: out of its maximum, and with its decimal mark."""
    if maximum and not _NUMBER.fullmatch(maximum):
        raise UsageError(f"Cannot be sure of the sheet's maximum, {maximum}. Write it as 1000 or 12.5.")
    out_of = export.out_of
    theirs = float(maximum.replace(",", ".") or 0)
    factor = theirs / out_of if theirs and out_of else 1
    if factor != 1:
        export.notes.append(f"Scores out of {figure(out_of)} were scaled to the sheet's {figure(theirs)}.")
    return lambda standing: figure(standing.score * factor).replace(".", "," if "," in maximum else ".")


def _column(export: Export, titles: Mapping[int, str]) -> int | None:
    """The grade column that bears the assignment's title or name, or the one that was asked for."""
    assert export.table
    header = export.table.header
    wanted = {
        folded(name)
        for name in ([export.column] if export.column else [export.title, export.sheet.assignment])
    }
    found = [at for at, title in titles.items() if wanted & {folded(title), folded(header[at])}]
    if len(found) == 1:
        return found[0]
    if titles:
        raise UsageError(
            f"{export.table.file} has {'several columns' if found else 'no column'} named {export.title!r}. "
            f"Choose one with --column: {'; '.join(header[at] for at in found or titles)}."
        )
    return None


def _titled(table: Table, pattern: str) -> dict[int, re.Match[str]]:
    headings = (unicodedata.normalize("NFKC", cell).strip() for cell in table.header)
    matches = (re.fullmatch(pattern, heading, re.IGNORECASE) for heading in headings)
    return {at: found for at, found in enumerate(matches) if found}


def _needs(export: Export, field: str, advice: str) -> tuple[Table, list[Person]]:
    roster = [person for person in people(export.table) if field in person.identity] if export.table else []
    if not (export.table and roster):
        raise UsageError(f"{advice}, and give it with --sheet.")
    return export.table, roster


def _without_excused(export: Export) -> None:
    _keep(export, lambda each: not each.excused, "excused: this import cannot say so, so enter it in the LMS")


def _canvas(export: Export) -> str:
    table, title, maximum = export.table, export.title, ""
    roster = [person for person in people(table) if "canvas" in person.identity] if table else []
    rows: list[tuple[Standing, str, Mapping[str, str]]]
    if table and roster:
        columns = {at: found[1] for at, found in _titled(table, r"(.+) \(\d+\)").items()}
        if (at := _column(export, columns)) is not None:
            title = table.header[at]
            points = (row[at] for _, row in table.rows if "pointspossible" in map(folded, row))
            maximum = next(points, "").strip()
        rows = [(standing, person.name, person.identity) for standing, person in _rows(export, roster)]
    else:
        _keep(
            export,
            lambda each: "canvas" in each.record.identity,
            "no Canvas ID: give the gradebook as --sheet",
        )
        rows = [(standing, standing.record.name, standing.record.identity) for standing in export.included]
    if not maximum:
        export.notes.append(
            f"Canvas looks for an assignment named {title!r} (see --column), and may create one."
        )
    score = _scale(export, maximum)
    lines = [
        ["Student", "ID", "Section", title],
        ["    Points Possible", "", "", maximum or figure(export.out_of)],
    ]
    for standing, name, identity in rows:
        cells = (name, identity["canvas"], identity.get("section", ""))
        lines.append([*map(inert, cells), "EX" if standing.excused else score(standing)])
    return csv_text(lines, table.delimiter if table and roster else ",")


def _moodle(export: Export) -> str:
    table, roster = _needs(export, "moodle", "Download the assignment's grading worksheet from Moodle")
    named = {folded(cell): at for at, cell in enumerate(table.header) if cell.strip()}
    # Where the headings are translated: the grade stands before its maximum, which every row repeats.
    constant = [
        at
        for at in named.values()
        if len({person.row[at] for person in roster}) == 1 and _NUMBER.fullmatch(roster[0].row[at].strip())
    ]
    if not constant or named.get("maximumgrade", constant[-1]) not in constant:
        raise UsageError(f"{table.file} needs the same maximum grade, a number, in every row.")
    top = named.get("maximumgrade", constant[-1])
    grade = named.get("grade", top - 1)
    # The import writes the instructor's own comments back, so they must not change.
    comments = named.get("feedbackcomments", max(named.values()))
    score = _scale(export, roster[0].row[top].strip())
    _without_excused(export)
    lines = [list(table.header)]
    for standing, person in _rows(export, roster):
        line = [cell if at == comments else inert(cell) for at, cell in enumerate(person.row)]
        line[grade] = score(standing)
        lines.append(line)
    return csv_text(lines)


def _blackboard(export: Export) -> str:
    table, roster = _needs(export, "username", "Download the Grade Center from Blackboard as CSV")
    columns = _titled(table, r"(.+?) \[[^\]\d]*([\d.,]+)[^\]]*\] ?\|\w+")
    at = _column(export, {at: found[1] for at, found in columns.items()})
    if at is None:
        raise UsageError(
            f"{table.file} has no grade column. Download the Grade Center with this assignment's."
        )
    score = _scale(export, columns[at][2])
    _without_excused(export)
    # Other grade columns stay out: uploading them would undo changes made since the download.
    kept = [each for each in range(len(table.header)) if each not in columns]
    lines = [[*(table.header[each] for each in kept), table.header[at]]]
    lines += [
        [*(inert(person.row[each]) for each in kept), score(standing)]
        for standing, person in _rows(export, roster)
    ]
    return csv_text(lines)


def _brightspace(export: Export) -> str:
    advice = "Export the grades from Brightspace with names, and OrgDefinedId or Username"
    ids = _titled(export.table, r"Org ?Defined ?Id|Username") if export.table else {}
    if not (export.table and ids):
        raise UsageError(f"{advice}, and give that file with --sheet.")
    table = export.table
    columns = _titled(table, r"(.+) Points Grade(?: <.*?MaxPoints:([\d.,]+).*>| <.*>)?")
    at = _column(export, {at: found[1] for at, found in columns.items()})
    title, maximum = (export.title, "") if at is None else columns[at].groups("")
    score = _scale(export, maximum)
    _without_excused(export)
    headings = ["Username" if folded(found[0]) == "username" else "OrgDefinedId" for found in ids.values()]
    lines = [[*headings, f"{title} Points Grade", "End-of-Line Indicator"]]
    for standing, person in _rows(export, people(table)):
        lines.append([*(inert(person.row[each]) for each in ids), score(standing), "#"])
    return csv_text(lines)


def _plain(export: Export) -> str:
    lines = [["student", "name", "id", "email", "score", "max_score", "status", "days_late", "late_penalty"]]
    for each in export.included:
        identity = each.record.identity
        who = (each.student, each.record.name, identity.get("sid", ""), identity.get("email", ""))
        marks = ("" if each.excused else figure(each.score), figure(each.max_score), each.status)
        lines.append([*map(inert, who), *marks, str(each.days_late), figure(each.penalty)])
    return csv_text(lines)


TARGETS: dict[str, Callable[[Export], str]] = {
    "canvas": _canvas,
    "moodle": _moodle,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
    "csv": _plain,
}
