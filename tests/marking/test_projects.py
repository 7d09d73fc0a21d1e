"""Answers may be spread over several modules and notebooks."""

import pytest

DOUBLE, NEGATE = "def double(x): return 2 * x\n", "def negate(x): return -x\n"
YAML = """
questions:
  base: {kind: number, prompt: Two., answer: 2}
  square: {kind: number, prompt: Its square., answer: 4, follows: squared}
  limit: {kind: number, prompt: Nine., answer: 9, file: final.py}
  train: {kind: custom, prompt: Train it., check: trains}
"""
KEY = """
def squared(base): return base ** 2
def trains(student): assert student.train(student.Model()) == 1
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory, write_files):
    return write_files(tmp_path_factory.mktemp("project"), {"assignment.yaml": YAML, "key.py": KEY})


def statuses(result):
    return [verdict.status for verdict in result.questions]


def test_each_answer_is_marked_in_the_file_that_holds_it(mark, toy, notebook):
    files = {
        "one.ipynb": notebook(["n = 1", "%time first = n"]),
        "two/two.ipynb": notebook(["n = int(open('n.txt').read())", "%time last = n"]),
        "two/n.txt": "2",
        "lib/a.py": "from .b import negate\ndef double(x): return x - negate(x)",
        "lib/b.py": NEGATE,
        "demo.ipynb": notebook(["import absent_lib\nfrom lib.a import *", "while True: pass"]),
    }
    result = mark(toy, files)
    assert (result.score, result.findings) == (4, ())


def test_a_fault_in_one_file_names_it_and_costs_no_other(mark, toy, notebook):
    result = mark(
        toy, {"a.py": f"first = 1\n{DOUBLE}{NEGATE}", "b.ipynb": notebook(["import os\nlast = os._exit(1)"])}
    )
    assert statuses(result) == ["correct", "correct", "correct", "error"]
    assert "cell 1 of b.ipynb, line 2" in result.questions[-1].findings[0].message


def test_each_folder_imports_its_own_helper(mark, toy):
    files = {
        "a/hw.py": "import aid\nfirst = aid.n",
        "a/aid.py": "n = 1",
        "b/hw.py": "import aid\nlast = aid.n",
        "b/aid.py": "n = 2",
    }
    assert mark(toy, files).score == 2


@pytest.mark.parametrize(
    ("one", "other", "status"),
    [
        ("first = 1", "first = 3 - 2", "correct"),
        ("first = 1", "first = 5", "review"),
        ("n = 1\nfirst = n", "n = 5\nfirst = n", "review"),
        ("first = 7", "first = 5", "review"),
        ("first = 5", "first = 2 + 3", "incorrect"),
        ("first = 1", "first = ...", "correct"),
        ("first = 1", "first = eval('None')", "correct"),
    ],
)
def test_a_name_with_different_values_in_two_files_goes_to_a_person(mark, toy, one, other, status):
    for files in ({"a.py": one, "b.py": other}, {"a.py": other, "b.py": one}):
        first = mark(toy, files).questions[0]
        assert first.status == status
        assert (status == "review") == any(finding.code == "answered-twice" for finding in first.findings)


def test_the_author_may_say_which_file_counts(mark, project):
    assert (
        mark(project, {"draft.py": "base, limit = 2, 9", "hw/Final.py": "limit = 1"}).questions[2].status
        == "incorrect"
    )


def test_follow_through_reaches_across_files(mark, project):
    assert mark(project, {"a.py": "base = 3", "b.py": "square = 9"}).questions[1].score == 0.5


def test_a_check_gets_the_very_class_that_another_module_imported(mark, project):
    files = {
        "model.py": "class Model: size = 1",
        "training.py": "import model\ndef train(one): return int(isinstance(one, model.Model))",
    }
    assert mark(project, files).questions[3].status == "correct"
