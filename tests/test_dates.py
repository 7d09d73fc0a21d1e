import pytest

from grader.dates import read_time


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2026-09-20", "2026-09-20 23:59:59"),
        ("2026-09-20 9:00", "2026-09-20 09:00:00"),
        ("2026-09-20 11:59 PM", "2026-09-20 23:59:00"),
        ("Sep 20, 2026 5 p.m.", "2026-09-20 17:00:00"),
        ("20.09.2026 24:00", "2026-09-21 00:00:00"),
        ("2026-09-20 12:00:00 America/Los_Angeles", "2026-09-20 12:00:00-07:00"),
        ("2026-09-20 12:00:00 PDT", "2026-09-20 12:00:00-07:00"),
        ("2026-09-20 12:00:00 CEST", "2026-09-20 12:00:00+02:00"),
        ("2026-09-20 12:00 UTC+2", "2026-09-20 12:00:00+02:00"),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, meant):
    assert str(read_time(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/2026", "either number may be the month"),
        ("Sep 20", "whole year"),
        ("2026-09-20 midnight", "begin that day or end it"),
        ("2026-09-20 12:00 CST", "several time zones"),
        ("soon", "not a date"),
    ],
)
def test_a_doubtful_time_is_refused_with_the_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_time(typed)
