from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from grader.gradebook import manual
from grader.gradebook.lateness import Deadline
from grader.settings import LatePolicy
from tests.gradebook.made_up import BY, fill, slope, why

at = datetime.fromisoformat


def deadline(due, **policy):
    return Deadline(due and at(due), ZoneInfo("America/Detroit"), LatePolicy(**policy))


@pytest.mark.parametrize(
    ("due", "sent", "days"),
    [
        ("2026-09-20 17:00", "2026-09-20 17:00", 0),
        ("2026-09-20 17:00", "2026-09-20 17:00:01", 1),
        ("2026-09-20 17:00", "2026-09-20 20:59Z", 0),
        ("2026-09-20 17:00", "2026-09-21 17:00", 1),
        ("2026-09-20 17:00", "2026-09-21 17:01", 2),
        # Detroit's clocks go back on 1 November 2026, and forward on 8 March.
        ("2026-10-31 17:00", "2026-11-01 16:30", 1),
        ("2026-10-31 17:00", "2026-11-01 17:30", 2),
        ("2026-03-07 17:00", "2026-03-08 17:30", 1),
        ("2026-11-01 01:30", "2026-11-01 01:20-05:00", 0),
        ("2026-11-01 01:30-04:00", "2026-11-01 01:20-05:00", 1),
        (None, "2030-01-01 00:00", 0),
    ],
)
def test_each_day_begun_counts_and_a_clock_change_never_adds_one(due, sent, days):
    assert deadline(due).days_late(at(sent), False, None) == days


def test_grace_and_extensions_move_the_deadline_only_later():
    terms = deadline("2026-09-20 17:00", grace_minutes=15)
    assert terms.days_late(at("2026-09-20 17:15"), False, None) == 0
    assert terms.days_late(at("2026-09-22 17:15"), False, at("2026-09-22 17:00")) == 0
    assert terms.days_late(at("2026-09-20 17:00"), False, at("2026-09-01 00:00")) == 0


def test_a_bare_flag_counts_as_the_policy_says_unless_there_is_an_extension():
    terms = deadline(None, flagged_days=2)
    assert [terms.days_late(None, True, until) for until in (None, at("2026-09-22"))] == [2, 0]


def test_the_penalty_is_capped_and_follows_the_deadline_without_marking_again(book):
    work = {"ada": [slope(), why()], "bob": [slope(1), why()]}
    sent = {student: {"submitted_at": at("2026-09-25 12:00")} for student in work}
    fill(book, work, deadline=deadline("2026-09-20 17:00", percent_per_day=10, max_percent=30), **sent)
    assert [(each.days_late, each.score) for each in book.standings()] == [(5, 3), (5, 0)]

    assert fill(book, work, deadline=deadline("2026-09-24 17:00", percent_per_day=10), **sent) == []
    assert book.standings()[0].score == 5

    manual.set_extension(book, "ada", at("2026-09-26"), BY)
    assert book.standings()[0].score == 6
    assert [change.student for change in book.history("ada")] == [None, "ada"]
