"""Chooses between answers to one question in one file: never silently, and never against the student."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from grader.checks import notation
from grader.checks.base import Outcome, Reading
from grader.model import Finding, Shown

_MOST_QUOTED = 20_000


@dataclass(frozen=True)
class Version:
    value: Any
    place: str
    opening: str = ""  # the first of its cells, if it has several


@dataclass(frozen=True)
class Tried:
    version: Version
    outcome: Outcome
    reading: Reading | None

    @property
    def text(self) -> str:
        value = self.version.value
        return value.strip()[:_MOST_QUOTED] if isinstance(value, str) else notation.text(value)

    @property
    def meaning(self) -> str:
        reading = self.reading
        return " ".join(((reading.canonical or reading.shown.text) if reading else self.text).split())


def settle(
    name: str, versions: Sequence[Version], judge: Callable[[Version], Tried], *, prose: bool
) -> Tried:
    """`versions` are in the order of the file. `prose`: two can differ and both be right, as proofs can."""
    tried = [_whole_or_opening(name, version, judge, prose) for version in versions]
    *earlier, last = [one for one in tried if one.outcome.status != "missing"] or tried[-1:]
    rivals = list({one.meaning: one for one in earlier if one.meaning != last.meaning}.values())
    if not rivals:
        return last
    places = notation.listing(dict.fromkeys(one.version.place for one in (*rivals, last)))
    return _choose(f"{name} has more than one answer: in {places}.", rivals, last, prose)


def _whole_or_opening(name: str, version: Version, judge: Callable[[Version], Tried], prose: bool) -> Tried:
    """The cells after an answer may be its rest, or a remark that spoils it."""
    whole = judge(version)
    if whole.outcome.right or not version.opening:
        return whole
    opening = judge(Version(version.opening, f"{version.place} alone"))
    if opening.outcome.credit <= whole.outcome.credit and not opening.outcome.right and whole.reading:
        return whole
    if not (opening.reading or whole.reading):
        return whole
    return _choose(
        f"The text after {version.place} may or may not be part of {name}.", [opening], whole, prose
    )


def _choose(doubt: str, rivals: Sequence[Tried], last: Tried, prose: bool) -> Tried:
    """A right answer stands if it is the last, or if the last is no rival. A person decides the rest."""
    no_rival = last.outcome.status == "unreadable" or (prose and last.outcome.evidence != "counterexample")
    best = max((last, *rivals), key=lambda one: (one.outcome.right, one.outcome.credit, bool(one.reading)))
    if best.outcome.right and (best is last or (no_rival and (prose or len(rivals) == 1))):
        said = Finding(
            "other-answer", f"{doubt} What is in {best.version.place} was marked.", "Keep just one."
        )
        return replace(best, outcome=replace(best.outcome, findings=(*best.outcome.findings, said)))
    others = [one for one in (*rivals, last) if one is not best]
    said = Finding(
        "answered-twice",
        f"{doubt} What is in {best.version.place} is shown above, and the rest below. A person will decide.",
        "Keep just one answer, in one place.",
        "\n\n".join(one.text for one in others),
    )
    reading = best.reading or Reading(None, Shown("code", best.text))
    both = "\n".join(one.meaning for one in (*rivals, last))
    outcome = replace(best.outcome, status="review", findings=(said, *best.outcome.findings))
    return Tried(best.version, outcome, replace(reading, canonical=both))
