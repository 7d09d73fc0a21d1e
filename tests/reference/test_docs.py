import doctest
from pathlib import Path

import reference

PAGE = Path(__file__).parents[2] / "docs/reference.md"


def test_the_example_runs():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_every_public_name_is_documented():
    page = PAGE.read_text(encoding="utf-8")
    assert [name for name in reference.__all__ if f"`{name}" not in page] == []
