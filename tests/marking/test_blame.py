"""A final mark below full needs evidence against the student's work."""

import json

import pytest

from grader.marking import versions

OTHERS = ["last = 2", "def double(x): return 2 * x", "def negate(x): return -x"]
NP = "import numpy as np\n"


def first_of(mark, toy, *cells):
    first, *others = mark(toy, [*cells, *OTHERS]).questions
    assert [verdict.status for verdict in others] == ["correct"] * 3
    return first


THEIR_MACHINE = {
    "a function that numpy dropped": (NP + "first = np.mat([1]).sum()", "numpy-removed"),
    "a method that numpy dropped": (NP + "first = np.arange(2).ptp()", "numpy-removed"),
    "a stricter numpy": (NP + "first = len(np.array([[1, [2]]]))", "numpy-removed"),
    "an alias that scipy dropped": ("import scipy\nfirst = scipy.sqrt(1)", "library-version"),
    "an import that scipy dropped": (
        "from scipy.linalg import pinv2\nfirst = pinv2([[1]])",
        "library-version",
    ),
    "a method that pandas dropped": (
        "import pandas\nfirst = pandas.Series([1]).as_matrix()",
        "library-version",
    ),
    "Python 2": ("first = len(list({1: 1}.iteritems()))", "python-version"),
    "a file on their Drive": ("first = int(open('/content/drive/MyDrive/n.txt').read())", "missing-file"),
    "their own module": ("from my_tools import one\nfirst = one", "missing-package"),
    "a socket": ("import socket\nfirst = 1 if socket.socket() else 0", "not-allowed-here"),
    "an unknown magic": ("first = %sql select 1", "unsupported-magic"),
    "a value that a skipped line would have set": (
        "a = 0\na = int(open('n.txt').read())\nfirst = a",
        "missing-file",
    ),
}


@pytest.mark.parametrize("case", THEIR_MACHINE)
def test_a_difference_between_machines_goes_to_a_person_with_its_cause(mark, toy, case):
    cell, cause = THEIR_MACHINE[case]
    first = first_of(mark, toy, cell)
    assert (first.status, first.findings[0].code) == ("review", cause)


THEIR_OWN = {
    "a misspelt function": NP + "first = np.linalg.slove(1, 1)",
    "a misspelt method": NP + "first = np.ones(1).summ()",
    "a misspelt package": "import nunpy\nfirst = nunpy.e",
    "a misspelt import": "from scipy.linalg import slove\nfirst = slove",
    "a misspelt file": "first = len(open('dataa.csv').read())",
    "wrong shapes": NP + "first = np.ones(2) @ np.ones(3)",
    "an undefined name": "first = one",
}


@pytest.mark.parametrize("case", THEIR_OWN)
def test_the_students_own_fault_is_final_and_is_not_blamed_on_a_version(mark, toy, case):
    first = first_of(mark, toy, THEIR_OWN[case])
    assert (first.status, first.findings[0].code) == ("error", "exception")
    assert "marked with" not in first.findings[0].message


def test_no_person_is_promised_where_no_answer_waits(mark, toy):
    (finding,) = mark(toy, "import absent_lib\nfirst = 1").findings
    assert (finding.code, finding.hint) == ("missing-package", "No answer waits because of it.")


def test_a_wrong_answer_beside_an_unrelated_difference_is_final(mark, toy):
    assert first_of(mark, toy, "import absent_lib\nfirst = 5").status == "incorrect"


@pytest.mark.parametrize(
    ("output", "status"),
    [({"output_type": "stream"}, "review"), ({"output_type": "error", "ename": "KeyError"}, "error")],
)
def test_saved_outputs_can_earn_a_review_and_never_a_mark(mark, toy, output, status):
    cell = {"cell_type": "code", "source": "first = {}['a']", "execution_count": 1, "outputs": [output]}
    first = mark(toy, {"a.ipynb": json.dumps({"cells": [cell]})}).questions[0]
    assert (first.status, first.score) == (status, 0)


def test_python_2_that_gives_the_right_result_is_right(mark, toy):
    work = "def double(x):\n\tfor i in xrange(2):\n        \tprint 'step %d' % i,\n\treturn 2 * x\nfirst = 1"
    assert mark(toy, work).score == 2


def test_a_print_statement_in_a_notebook_for_python_3_is_a_slip(mark, toy):
    cells = [{"cell_type": "code", "source": source} for source in ("def double(x): print x", "first = 5")]
    document = {"cells": cells, "metadata": {"language_info": {"name": "python", "version": "3.11.2"}}}
    assert [one.status for one in mark(toy, {"a.ipynb": json.dumps(document)}).questions[:2]] == [
        "incorrect",
        "error",
    ]


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("np.where(np.array([0, 1, 0, 1]) > zero)[0]", "review"),
        ("[1, 3]", "incorrect"),
        ("[2, 4]", "correct"),
    ],
)
def test_points_that_code_counted_from_zero_go_to_a_person(mark, tmp_path, write_files, answer, status):
    yaml = "questions: {sv: {kind: points, prompt: Which., answer: [2, 4], among: X}}"
    folder = write_files(
        tmp_path / "a", {"assignment.yaml": yaml, "key.py": "X = [[k, 9] for k in range(4)]"}
    )
    assert mark(folder, f"{NP}zero = 0\nsv = {answer}").questions[0].status == status


def test_a_wrong_result_of_python_2_code_is_no_evidence(mark, toy):
    first = mark(toy, "print 'hello'\nfirst = 3 / 2").questions[0]
    assert (first.status, first.findings[0].code) == ("review", "python-version")


def test_a_library_exception_on_a_hidden_input_is_named_by_its_type(mark, toy):
    work = NP + "def double(x):\n    np.linalg.inv([[x[0] < 9]] * np.ones(1))\n    return 2 * x"
    assert "LinAlgError" in mark(toy, work).questions[1].findings[0].message


def test_an_answer_that_is_assigned_again_says_where(mark, toy):
    first = first_of(mark, toy, "first = 1", "a = 2", "for first in range(5): pass")
    assert (first.status, first.findings[-1].code) == ("incorrect", "assigned-again")
    assert "again in cell 3" in first.findings[-1].message


def test_a_function_that_a_later_import_replaces_goes_to_a_person(mark, toy):
    files = {
        "a.py": "first = 1\ndef double(x): return 2 * x\nfrom b import *",
        "b.py": "def double(x): return x",
    }
    double = mark(toy, files).questions[1]
    assert (double.status, double.findings[0].code) == ("review", "answered-twice")


@pytest.mark.parametrize(("copy", "used"), [("7,8\n", "The assignment's was used"), ("1,2\r\n", None)])
def test_a_stale_copy_of_a_public_file_never_wins_silently(mark, toy, copy, used):
    result = mark(toy, {"a.py": "first, last = eval(open('data.csv').read())", "data.csv": copy})
    assert result.score == 2
    assert [used in finding.message for finding in result.findings] == ([True] if used else [])


def test_each_result_records_the_versions_that_it_ran_on(mark, toy):
    import numpy

    assert mark(toy, "first = 1").to_json()["versions"]["numpy"] == numpy.__version__


def test_only_a_library_that_the_student_uses_is_worth_a_warning():
    recorded = {**versions.installed(), "scipy": "0.9.0"}
    assert versions.mismatch(recorded, {"numpy"}) is None
    assert "pip install scipy==0.9.0" in versions.mismatch(recorded, {"scipy"}).hint


def test_parsing_is_under_the_limits_of_running(mark, tmp_path, write_files):
    yaml = "limits: {submission_seconds: 0.3}\nquestions: {a: {kind: number, prompt: A., answer: 1}}"
    (verdict,) = mark(
        write_files(tmp_path / "a", {"assignment.yaml": yaml}), ["a=f(1,\n" * 300] * 10
    ).questions
    assert (verdict.status, verdict.findings[0].code) == ("review", "too-hard-to-read")
