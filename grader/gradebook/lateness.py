"""How late a submission is, and what that costs."""

from __future__ import annotations

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from grader.settings import LatePolicy


@dataclass(frozen=True)
class Deadline:
    """A time without a zone, here or in a submission, is in `zone`."""

    due: datetime | None
    zone: ZoneInfo
    policy: LatePolicy

    @property
    def has_price(self) -> bool:
        return self.due is not None and self.percent(1) > 0

    def days_late(self, submitted_at: datetime | None, flagged: bool, extension: datetime | None) -> int:
        if submitted_at is None:
            return self.policy.flagged_days if flagged and extension is None else 0
        if self.due is None:
            return 0
        due = max(self._latest(time) for time in (self.due, extension) if time)
        due += timedelta(minutes=self.policy.grace_minutes)
        sent = min(self._readings(submitted_at))
        if sent <= due:
            return 0
        # Across a clock change a day is 23 or 25 hours long: the student gets the kinder count.
        by_the_clock = sent.astimezone(self.zone) - due.astimezone(self.zone)
        return max(1, math.ceil(min(sent - due, by_the_clock) / timedelta(days=1)))

    def percent(self, days: int) -> float:
        return min(days * self.policy.percent_per_day, self.policy.max_percent)

    def _latest(self, time: datetime) -> datetime:
        return max(self._readings(time))

    def _readings(self, time: datetime) -> list[datetime]:
        """An hour that the clocks repeat or skip can mean either of two instants."""
        if time.tzinfo:
            return [time.astimezone(UTC)]
        return [time.replace(tzinfo=self.zone, fold=fold).astimezone(UTC) for fold in (0, 1)]

    def __str__(self) -> str:
        policy = self.policy
        due = f"due {self.due.isoformat(' ', 'minutes')} ({self.zone})" if self.due else "no deadline"
        return (
            f"{due}, {policy.grace_minutes:g} minutes' grace, {policy.percent_per_day:g}% a day "
            f"up to {policy.max_percent:g}%, a late flag counting as {policy.flagged_days}"
        )
