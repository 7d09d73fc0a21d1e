"""Dates and times as people type them, and as other programs write them."""

from __future__ import annotations

import functools
import re
import warnings
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

_ZONE_NAME = re.compile(r"\s+\(?([A-Za-z]+(?:/[\w+-]+){1,2}|(?!AM|PM)[A-Z]{2,4}T|UTC|GMT|MSK)\)?$")
_SIGNED_UTC = re.compile(r"\b(?:UTC|GMT) ?(?=[+-]\d)")
# Two defaults that differ in every part show which parts the text gave.
_DEFAULTS = (datetime(2000, 1, 1, 0, 0), datetime(2004, 3, 2, 1, 0))


class AmbiguousZone(ValueError):
    """Such as CST, which is both China's and Chicago's. `time` is the rest, without a zone."""

    def __init__(self, name: str, time: datetime) -> None:
        super().__init__(f"{name} is the name of several time zones; write an offset such as -06:00")
        self.time = time


@functools.cache
def _offsets_called(name: str, year: int) -> set[timedelta]:
    times = (
        datetime(year, month, 15, tzinfo=ZoneInfo(key)) for key in available_timezones() for month in (1, 7)
    )
    # The Philippines also call theirs PST, but no one who writes it in a course means that.
    return {time.utcoffset() or timedelta() for time in times if time.tzname() == name} - (
        {timedelta(hours=8)} if name == "PST" else set()
    )


def _zone(name: str, time: datetime) -> tzinfo:
    if name == "UTC":
        return UTC
    if "/" in name and name in available_timezones():
        return timezone(ZoneInfo(name).utcoffset(time) or timedelta())
    offsets = _offsets_called(name, time.year)
    if len(offsets) > 1:
        raise AmbiguousZone(name, time)
    if not offsets:
        raise ValueError(f"{name} is not a time zone; use a name such as America/Detroit")
    return timezone(min(offsets), name)


def _parsed(text: str, default: datetime, *, day_first: bool = False) -> datetime:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # it only warns of a zone that it then drops
            return parser.parse(text, default=default, dayfirst=day_first)
    except (ValueError, OverflowError, Warning):
        raise ValueError(f"{text!r} is not a date; write it as 2027-01-31 23:59") from None


def read_time(typed: str) -> datetime:
    """A date alone means its end. Without a zone the result is naive. Doubt raises ValueError."""
    text = " ".join(typed[:200].split())
    text = re.sub(r"(?i)\b(12(:00)? )?noon\b", "12:00", re.sub(r"(?i)\b([ap])\.m\.?", r"\1m", text))
    if re.search(r"(?i)midnight", text):
        raise ValueError("midnight may begin that day or end it; write 23:59 or 00:00")
    text, ends_the_day = re.subn(r"(?<![\d:+-])24:00(:00)?\b", "23:59:59", text)
    zone = _ZONE_NAME.search(text)
    text = _SIGNED_UTC.sub("", text[: zone.start()] if zone else text)
    one, other = (_parsed(text, default) for default in _DEFAULTS)
    if one.date() != other.date() or str(one.year) not in text:
        raise ValueError(f"{typed!r} needs a day, a month and a whole year, as in 2027-01-31")
    if not re.match(r"\d{4}", text) and _parsed(text, _DEFAULTS[0], day_first=True) != one:
        raise ValueError(f"in {typed!r} either number may be the month; write it as 2027-01-31")
    time = one if one.hour == other.hour else one.replace(hour=23, minute=59, second=59)
    time += timedelta(seconds=ends_the_day)
    if (offset := time.utcoffset()) is not None:
        return time.replace(tzinfo=timezone(offset))
    return time.replace(tzinfo=_zone(zone[1], time)) if zone else time
