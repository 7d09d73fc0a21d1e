"""What the terminal says when a class has been graded. Student text is never read as markup."""

from __future__ import annotations

import statistics
from collections.abc import Mapping, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from grader.gradebook.standing import Standing, counted, score_text
from grader.gradebook.store import Gradebook
from grader.reports import statistics as analysis

Scores = Mapping[str, float]

_MOST_ROWS = 30
_MOST_LINES = 20
_LATENESS = "lateness"


def terminal(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(console: Console, text: str, style: str = "") -> None:
    printable = "".join(char if char.isprintable() else " " for char in text)
    console.print(printable, style=style, soft_wrap=True)


def scores(standing: Standing) -> Scores:
    return {**{cell.id: cell.score for cell in standing.cells}, f"({_LATENESS})": -standing.penalty}


def print_summary(console: Console, book: Gradebook, standings: Sequence[Standing]) -> None:
    sheet = book.sheet()
    assessed = analysis.assessed(standings)
    if len(standings) <= _MOST_ROWS:
        table = _table("student", "score", "status", "lost points on")
        for each in standings:
            lost = [cell.id for cell in each.cells if cell.score < cell.max_score and cell.status != "review"]
            lost = ["every question"] if len(lost) == len(each.cells) > 1 else lost
            score = f"{score_text(each.score)} / {score_text(each.max_score)}"
            table.add_row(
                each.student, score, each.status, ", ".join(lost + [_LATENESS] * bool(each.penalty))
            )
    else:
        table = _table("question", "mean", "correct", "waiting")
        for item in analysis.items(sheet, assessed):
            mean = "" if item.facility is None else f"{item.facility:.0%}"
            counts = (item.statuses.get("correct", 0), item.statuses.get("review", 0))
            table.add_row(item.prompt.id, mean, *(f"{count:,}" if count else "" for count in counts))
    console.print(table)
    if totals := [standing.score for standing in assessed]:
        middle = f"mean {statistics.fmean(totals):.1f}, median {score_text(statistics.median(totals))}"
        out_of = score_text(sum(prompt.points for prompt in sheet.prompts))
        say(console, f"{counted(len(totals), 'submission')}: {middle}, out of {out_of}.")
    if late := [each.student for each in standings if each.days_late]:
        say(console, f"Late: {analysis.some(late)}.")
    if unused := [each.student for each in standings if each.unused]:
        say(console, f"Files not used, which the class page lists: {analysis.some(unused)}.")
    concerns = analysis.concerns(standings, book.deadline().has_price)
    _lines(console, [f"{each.text}: {analysis.some(each.students)}." for each in concerns], "yellow")


def print_changes(console: Console, before: Mapping[str, Scores], standings: Sequence[Standing]) -> None:
    """Who gained and lost what, losses first."""
    changes = []
    for standing in standings:
        if (old := before.get(standing.student)) is None:
            continue
        new = scores(standing)
        moved = {key: round(new.get(key, 0) - old.get(key, 0), 4) for key in {**old, **new}}
        notes = {cell.id: " until it is reviewed" for cell in standing.cells if cell.status == "review"}
        parts = [f"{key.strip('()')} {by:+g}{notes.get(key, '')}" for key, by in moved.items() if by]
        if parts:
            line = f"  {standing.student}: {score_text(sum(old.values()))} → {score_text(standing.score)}"
            changes.append((round(sum(moved.values()), 4), f"{line} ({', '.join(parts)})"))
    if changes:
        gained, lost = (sum(sign * change > 0 for change, _ in changes) for sign in (1, -1))
        say(console, f"Since the last run, {gained:,} gained and {lost:,} lost:", "bold")
        _lines(console, [line for _, line in sorted(changes)], "", "`grader history` lists them")


def _table(*headings: str) -> Table:
    columns = [
        Column(text, justify="right" if at == 1 else "left", overflow="fold")
        for at, text in enumerate(headings)
    ]
    return Table(*columns, box=box.SIMPLE_HEAD)


def _lines(
    console: Console, lines: Sequence[str], style: str, rest: str = "the class page lists them"
) -> None:
    for line in lines[:_MOST_LINES]:
        say(console, line, style)
    if len(lines) > _MOST_LINES:
        say(console, f"… and {len(lines) - _MOST_LINES:,} more: {rest}.", style)
