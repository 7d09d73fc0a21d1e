"""A rubric's arithmetic and wording, which are the same for the checker and for a person."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from grader.model import Finding, RubricItem

Rubric = Sequence[RubricItem]


def total(rubric: Rubric, ticked: Collection[str]) -> float:
    return round(sum((item.points for item in rubric if item.id in ticked), 0.0), 4)


def checklist(rubric: Rubric, ticked: Collection[str]) -> Iterator[Finding]:
    """The items earned and the items missed. A deduction that was not made is not mentioned."""
    for item in rubric:
        if item.id in ticked and item.points < 0:
            yield Finding("rubric-deducted", f"Deducted: {item.text} ({item.points:+g})")
        elif item.id in ticked:
            yield Finding("rubric", f"Earned: {item.text} ({item.points:+g})")
        elif item.points > 0:
            yield Finding("rubric-missed", f"Missed: {item.text} (0 of {item.points:g})")


def criteria(rubric: Rubric) -> Iterator[Finding]:
    """For a score that was given whole, so that nobody can say which items it stands for."""
    for item in rubric:
        if item.points > 0:
            yield Finding("rubric-criterion", f"Looked for: {item.text} (worth {item.points:g})")
