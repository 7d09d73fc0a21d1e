import pytest

from grader.gradebook.store import open_gradebook


@pytest.fixture
def book(tmp_path):
    with open_gradebook(tmp_path, create=True) as book:
        yield book
