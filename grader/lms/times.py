"""Times as an LMS writes them for its user, in that user's language."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from grader.lms.people import folded

_LANGUAGES = (
    "af ar bg ca cs cy da de el es et eu fi fr ga gl he hi hr hu id is it ja ko lt lv ms nb nl nn pl pt ro "
    "ru sk sl sq sr sr_Latn sv tr uk vi zh"
)
_CLOCK = re.compile(r"(?<!\d)(\d\d?)(?::|\.| ?h ?)(\d\d)(?::(\d\d))?(?=\D*$)")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_WORD = re.compile(r"[^\s\d,.()/:'’]+")


@dataclass(frozen=True)
class _Calendar:
    months: Mapping[str, int]
    weekdays: Mapping[str, int]
    halves: Mapping[str, int]  # the hour at which each half of the day begins


@cache
def _calendar(language: str) -> _Calendar:
    from babel import Locale

    locale = Locale.parse(language)
    forms = [(context, width) for context in ("format", "stand-alone") for width in ("wide", "abbreviated")]
    months, weekdays = (
        {folded(name): number for context, width in forms for number, name in names[context][width].items()}
        for names in (locale.months, locale.days)
    )
    halves = locale.day_periods["format"]["abbreviated"]
    return _Calendar(
        {**months, "sept": 9},
        weekdays,
        {"am": 0, "pm": 12, folded(halves["am"]): 0, folded(halves["pm"]): 12},
    )


def holds_a_time(text: str) -> bool:
    return bool(_YEAR.search(text) and _CLOCK.search(text))


def read_written_time(text: str) -> datetime:
    """Such as "dimanche 20 septembre 2026, 13:05". Doubt raises ValueError."""
    plain = re.sub(r"(?i)\b([ap])\. ?m\b\.?", r"\1m", text)
    clock = _CLOCK.search(plain)
    date = plain[: clock.start()] if clock else ""
    if clock and (year := _YEAR.search(date)):
        numbers = [int(number) for number in re.findall(r"\d+", date.replace(year[0], " ", 1))]
        year_first = not re.search(r"\d", date[: year.start()])
        said = {folded(word) for word in _WORD.findall(plain)}
        for languages in (["en"], _LANGUAGES.split()):
            readings = {
                reading
                for calendar in map(_calendar, languages)
                for reading in _readings(calendar, said, int(year[0]), numbers, year_first, clock)
            }
            # The language that explains most of the words is the one that it is written in.
            best = {time for explained, time in readings if explained == max(readings)[0]}
            if len(best) == 1 and (languages != ["en"] or max(readings)[0] == len(said)):
                return best.pop()
    raise ValueError(f"cannot be sure of the time {text!r}")


def _readings(
    calendar: _Calendar, said: set[str], year: int, numbers: list[int], year_first: bool, clock: re.Match[str]
) -> Iterator[tuple[int, datetime]]:
    """Each with the number of words that it explains."""
    hour, minute, second = (int(part) for part in clock.groups("0"))
    halves = said & calendar.halves.keys()
    if len(starts := {calendar.halves[word] for word in halves}) == 1 and hour <= 12:
        hour = hour % 12 + starts.pop()
    if len(numbers) == 1:
        dates = [(word, calendar.months[word], numbers[0]) for word in said & calendar.months.keys()]
    elif len(numbers) == 2:
        dates = [("", *numbers), *([] if year_first else [("", *reversed(numbers))])]  # type: ignore[list-item]
    else:
        dates = []
    for word, month, day in dates:
        with suppress(ValueError):
            time = datetime(year, month, day, hour, minute, second)
            weekday = {each for each in said - {word} if calendar.weekdays.get(each) == time.weekday()}
            yield bool(word) + len(weekday) + len(halves), time
