"""What a class's marks say about each question, and what needs a person."""

from __future__ import annotations

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from grader.gradebook.briefs import Cell
from grader.gradebook.standing import WAITING, Standing, counted
from grader.marking.causes import DIFFERENCES, UNOPENED, cause_among
from grader.marking.versions import DISTRIBUTIONS
from grader.model import Prompt, Sheet

_FEWEST_TO_CORRELATE = 5


@dataclass(frozen=True)
class Item:
    prompt: Prompt
    statuses: Mapping[str, int]
    facility: float | None  # the mean share of the points, so that less is harder
    discrimination: float | None  # the correlation of its score with the rest of the assignment's


@dataclass(frozen=True)
class Concern:
    text: str
    students: Sequence[str] = ()


def assessed(standings: Sequence[Standing]) -> list[Standing]:
    """Those whose scores say something about the assignment."""
    return [
        each
        for each in standings
        if each.status not in ("missing", "excused", "unmarked") and not each.unopened
    ]


def histogram(scores: Sequence[float], out_of: float) -> list[int]:
    """Counts by tenths of the maximum. Full marks are in the last."""
    counts = Counter(min(9, int(round(10 * score / out_of, 9))) if out_of else 0 for score in scores)
    return [counts[tenth] for tenth in range(10)]


def items(sheet: Sheet, standings: Sequence[Standing]) -> list[Item]:
    columns: dict[str, list[tuple[Cell, float]]] = defaultdict(list)
    for standing in standings:
        earned = standing.earned
        for cell in standing.cells:
            columns[cell.id].append((cell, earned))
    return [_item(prompt, columns[prompt.id]) for prompt in sheet.prompts]


def _item(prompt: Prompt, column: Sequence[tuple[Cell, float]]) -> Item:
    settled = [(cell, total) for cell, total in column if cell.status not in WAITING and cell.max_score]
    if 2 * len(settled) < len(column):  # the blanks are settled first, and would make it look impossible
        settled = []
    shares = [cell.score / cell.max_score for cell, _ in settled]
    rest = [round(total - cell.score, 4) for cell, total in settled]
    varies = len(settled) >= _FEWEST_TO_CORRELATE and len(set(shares)) > 1 and len(set(rest)) > 1
    return Item(
        prompt,
        Counter(cell.status for cell, _ in column),
        statistics.fmean(shares) if shares else None,
        statistics.correlation(shares, rest) if varies else None,
    )


def concerns(standings: Sequence[Standing], timed: bool) -> list[Concern]:
    """All that staff should know before they export, gravest first. `timed`: lateness has a price."""
    checks: list[Callable[[Standing], Sequence[str]]] = [
        lambda s: ["Grading was stopped before it reached them; run the same command again"] * s.unmarked,
        _failures,
        _about_ownership,
        lambda s: [f"Not marked: {UNOPENED[s.unopened]} [{s.unopened}]"] if s.unopened else [],
        lambda s: [f"{DIFFERENCES[cause]} [{cause}]" for cause in _causes(s) if cause in DIFFERENCES],
        lambda s: list(map(_about_package, s.brief.missing_packages)) * ("missing-package" in _causes(s)),
        lambda s: [
            f"The manual mark for {key} is kept, but {each.doubt}"
            for key, each in s.marked.items()
            if each.doubt
        ],
        lambda s: [
            f"{cell.id} waits for a marker"
            for cell in s.cells
            if cell.status == "review"
            and not (cause_among(cell.codes) or (cell.id in s.marked and s.marked[cell.id].doubt))
        ],
        lambda s: [
            f"The manual mark for {key} is kept, but there is no such question now" for key in s.orphans
        ],
        lambda s: ["Graded before the assignment or the grader changed; grade them again"] * s.outdated,
        lambda s: ["Not matched to anyone on the roster"] * (s.record.listed is False),
        lambda s: (
            ["Given a variant without a roster entry, so perhaps not their handout's"] * _variant_unsure(s)
        ),
        lambda s: s.brief.staff,
        lambda s: ["No time of submission is known, so not counted late"] * (timed and _untimed(s)),
        lambda s: ["No submission"] * (s.status == "missing"),
    ]
    found: dict[str, list[str]] = defaultdict(list)
    counting = [standing for standing in standings if not standing.excused]
    for check in checks:
        for standing in counting:
            for text in dict.fromkeys(check(standing)):
                found[text.rstrip(".")].append(standing.student)
    return [Concern(text, students) for text, students in found.items()]


def _causes(standing: Standing) -> list[str]:
    return [cause_among(cell.codes) for cell in standing.cells if cell.status == "review"]


def can_be_settled(standings: Sequence[Standing]) -> bool:
    return any(any(_causes(standing)) for standing in standings if not standing.excused)


def _about_package(name: str) -> str:
    """A student chose the name, and whoever publishes a package under it would run code as staff."""
    if name in DISTRIBUTIONS:
        return f'{DISTRIBUTIONS[name]} is not installed here; install the extra "classroom" and grade again'
    return f"{name} is imported, and is not here. It may be the student's own file: ask for it"


def _failures(standing: Standing) -> list[str]:
    failed = [cell.id for cell in standing.cells if cell.status == "grader-error"]
    which = "every question" if len(failed) == len(standing.cells) > 1 else ", ".join(failed)
    return [f"The grader failed on {which}"] if failed else []


def _about_ownership(standing: Standing) -> list[str]:
    record = standing.record
    return list(filter(None, [standing.doubt, record.origin.unknown_owners if record.origin else ""]))


def _variant_unsure(standing: Standing) -> bool:
    record = standing.record
    named_by_file = record.identity.stem and record.listed is None
    return bool(standing.brief.variant) and not (record.listed or named_by_file)


def _untimed(standing: Standing) -> bool:
    origin = standing.record.origin
    return origin is not None and not (standing.record.submitted_at or origin.flags_lateness)


def some(students: Sequence[str], most: int = 5) -> str:
    names = ", ".join(students[:most]) + (", …" if len(students) > most else "")
    return f"{counted(len(students), 'student')} ({names})"
