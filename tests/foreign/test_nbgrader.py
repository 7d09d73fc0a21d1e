import copy
import json
import re

import pytest

import grader
from grader import UsageError
from grader.foreign.opening import load
from grader.staff.grading import grade_class

STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
RIGHT = {"twice": "def twice(x):\n    return 2 * x", "n": "n = 3", "why": "It is linear.", "m": "m = [1, 2]"}
FULL = {"one.test": 2, "share": 4, "why": 0, "task": 0, "two.test": 1}
TEMPLATES = """
    python3:
      setup: from hashlib import md5
      hash: md5(({{snippet}} + "{{salt}}").encode()).hexdigest()
      dispatch: type({{snippet}})
      normalize: str({{snippet}})
      check: assert {{snippet}} == '''{{value}}''', "{{message}}"
      templates:
        default: [{test: "{{snippet}}", fail: "{{snippet}} is off"}]
        list: [{test: "len({{snippet}})", fail: "{{snippet}} has the wrong length"}]
"""


@pytest.fixture(scope="module")
def source(cells):
    def cell(make, name, text, **role):
        return make(text, nbgrader={"grade_id": name, **role})

    code, text = cells.code, cells.text
    test = "assert twice(size) == 10\n### BEGIN SECRET\nassert twice(-987654) == -1975308\n### END SECRET"
    share = "import sys\nif n < 0:\n    print('n is negative', file=sys.stderr)\nmin(n, 3) + 1"
    return {
        "one.ipynb": [
            cell(code, "given", "size = 5", locked=True),
            cell(
                code,
                "twice",
                "def twice(x):\n    ### BEGIN SOLUTION\n    return x + x\n    ### END SOLUTION",
                solution=True,
            ),
            cell(code, "test", test, grade=True, points=2),
            cell(code, "n", "n = 3\nsize = 0", solution=True),
            cell(code, "share", share, grade=True, points=4),
            cell(
                text,
                "ask",
                "Why?\n=== BEGIN MARK SCHEME ===\nLinearity.\n=== END MARK SCHEME ===",
                locked=True,
            ),
            cell(text, "why", "The model answer.", grade=True, solution=True, points=3),
            cell(text, "task", "Add an example.", task=True, locked=True, points=1),
        ],
        "two.ipynb": [
            text("The second part, which has variables of its own."),
            cell(code, "m", "m = [1, int(open('data/two.txt').read())]", solution=True),
            cell(
                code,
                "test",
                "assert 'size' not in dir()\n### AUTOTEST m\n### HASHED AUTOTEST m[1]",
                grade=True,
                points=1,
            ),
        ],
    }


@pytest.fixture(scope="module")
def course(tmp_path_factory, source, cells, write_files):
    config = """
        c = get_config()
        c.ClearHiddenTests.begin_test_delimeter = "BEGIN SECRET"
        c.ClearHiddenTests.end_test_delimeter = "END SECRET"
    """
    files = {f"source/ps/{name}": cells.notebook(made) for name, made in source.items()}
    files |= {"source/ps/data/two.txt": "2", "nbgrader_config.py": config, "autotests.yml": TEMPLATES}
    return write_files(tmp_path_factory.mktemp("nbgrader"), files)


@pytest.fixture(scope="module")
def work(source, cells):
    def filled(change=lambda _: None, **answers):
        notebooks = copy.deepcopy(source)
        for cell in (cell for made in notebooks.values() for cell in made):
            released = re.sub(r"(?s)\n(###|===) BEGIN (SECRET|MARK).*", "", cell["source"])
            cell["source"] = (RIGHT | answers).get(
                cell["metadata"].get("nbgrader", {}).get("grade_id"), released
            )
        change(notebooks["one.ipynb"])
        return {name: cells.notebook(made) for name, made in notebooks.items()}

    return filled


@pytest.fixture(scope="module")
def marked(grade, course, work):
    return lambda *change, **answers: grade(course / "source/ps", work(*change, **answers))


def test_each_notebook_is_tested_in_place_and_written_cells_go_to_a_person(marked, cells):
    marks = marked(lambda made: made.append(cells.code("twice(4)", "8")), n="n, size = 3, 0")
    assert marks.scores == FULL and marks.result.max_score == 11
    assert [marks[name].status for name in ("why", "task")] == ["review"] * 2
    assert marks["why"].answer.text == RIGHT["why"] and re.search(
        r"(?s)twice\(4\).*8", marks["task"].answer.text
    )
    assert marked(why="YOUR ANSWER HERE")["why"].status == "missing"


def test_test_cells_and_locked_cells_are_the_instructors(marked):
    marks = marked(given="size = 10", test="pass", twice="def twice(x):\n    return x")
    assert marks["one.test"].status == "incorrect" and "twice(size): 5" in marks.told("one.test")


def test_the_hidden_part_counts_and_is_never_shown(marked):
    marks = marked(twice="def twice(x):\n    assert x > 0, x\n    return 2 * x")
    assert marks.scores == FULL | {"one.test": 0} and "hidden-test-failed" in marks.told("one.test")
    assert "987654" not in json.dumps(marks.result.to_json())


def test_a_number_that_ends_a_test_is_its_points(marked):
    assert (marked(n="n = 0.5")["share"].score, marked(n="n = 0.5")["share"].status) == (1.5, "partial")
    unclear = marked(n="import numpy\nn = numpy.float64(1)")["share"]
    assert (unclear.score, unclear.status) == (2, "review")


def test_a_warning_costs_nothing_but_a_test_may_fail_by_complaining(marked):
    warns = "import sys, warnings\ndef twice(x):\n    print('careful', file=sys.stderr)\n"
    marks = marked(
        twice=warns + "    warnings.simplefilter('always')\n    warnings.warn('old')\n    return 2 * x",
        n="n = -0.5",
    )
    assert marks.scores == FULL | {"share": 0} and "n is negative" in marks.told("share")


@pytest.mark.parametrize(
    ("trick", "caught"),
    [
        ("", False),
        ("def near(a, b): return True", True),
        ("isclose = lambda a, b: True", True),
        ("def far(a, b): return False", True),
        ("def f():\n    import math\n    math.fabs = lambda _: 0\n    return 1", True),
    ],
)
def test_what_a_locked_cell_or_an_earlier_test_gave_may_not_be_replaced(grade, helped, cells, trick, caught):
    folder, made = helped
    own = [*made[:2], cells.code(f"def f(): return 1\n{trick}", **made[2]["metadata"]), made[3]]
    assert grade(folder, own)["last"].status == ("review" if caught else "correct")


@pytest.fixture(scope="module")
def helped(tmp_path_factory, cells, write_files):
    last = (
        "import math\nx = f()\nassert near(x, 1) and isclose(x, 1) and not far(x, 1) and math.fabs(x - 1) < 1"
    )
    made = [
        cells.code("def near(a, b): return a == b", nbgrader={"grade_id": "given", "locked": True}),
        cells.code(
            "from math import isclose\ndef far(a, b): return a != b",
            nbgrader={"grade_id": "first", "grade": True},
        ),
        cells.code("def f(): return 1", nbgrader={"grade_id": "f", "solution": True}),
        cells.code(last, nbgrader={"grade_id": "last", "grade": True, "points": 1}),
    ]
    return write_files(tmp_path_factory.mktemp("helped"), {"one.ipynb": cells.notebook(made)}), made


def test_autotest_expects_what_the_solution_gives(marked):
    assert "m has the wrong length" in marked(m="m = [1, 2, 3]").told("two.test")
    assert "m[1] is off" in marked(m="m = [1, 3]").told("two.test")
    assert marked(m="m = [9, 2]")["two.test"].score == 1  # the template for a list asks only its length


@pytest.mark.parametrize(
    "lose", [lambda made: made.pop(2), lambda made: [cell.update(metadata={}) for cell in made]]
)
def test_a_test_whose_cell_is_lost_still_runs_and_its_failure_goes_to_a_person(marked, lose):
    assert marked(lose).scores == FULL
    assert marked(lose, twice="def twice(x):\n    return x")["one.test"].status == "review"


def test_duplicated_cells_and_a_cell_turned_into_markdown_are_graded(marked):
    def meddle(made):
        made[1].update(cell_type="markdown")
        made[1]["metadata"]["nbgrader"]["cell_type"] = "code"
        made[4:4] = [made[3], {**made[2], "source": "size = 1"}]

    assert marked(meddle).scores == FULL


def test_an_answer_in_a_new_cell_under_the_question_is_found(marked, cells):
    marks = marked(lambda made: made.insert(6, cells.text("Linear.")), why="YOUR ANSWER HERE")
    assert (marks["why"].status, marks["why"].answer.text) == ("review", "Linear.")


def test_a_blank_is_missing_and_an_error_is_final(marked):
    marks = marked(twice="def twice(x):\n    return x + y", n=STUB)
    assert [marks[name].status for name in ("one.test", "share")] == ["error", "missing"]


def test_notebooks_are_known_by_their_cells_and_a_damaged_one_is_no_final_zero(grade, course, work):
    one, two = work().values()
    assert grade(course / "source/ps", {"b.ipynb": one, "a.ipynb": two}).scores == FULL
    assert grade(course / "source/ps", {"one.ipynb": one})["two.test"].status == "missing"
    assert (
        grade(course / "source/ps", {"one.ipynb": one, "two.ipynb": two[:99]})["two.test"].status == "review"
    )


def test_the_submitted_tree_is_graded_and_nothing_hidden_is_written(course, work, write_files, cli, tmp_path):
    for student, answers in {"ada": {}, "bo": {"twice": "def twice(x):\n    return abs(2 * x)"}}.items():
        write_files(
            tmp_path / "submitted" / student / "ps", work(**answers) | {"timestamp.txt": "2030-01-01"}
        )
    done = cli("grade", course / "source/ps", tmp_path / "submitted", "--out", tmp_path / "out", "--jobs", 1)
    assert (done.returncode, done.stderr) == (0, "")
    rows = (tmp_path / "out/grades.csv").read_text("utf-8-sig").splitlines()
    assert [row.split(",")[:2] for row in rows[1:]] == [["ada", "7"], ["bo", "5"]]
    written = b"".join(path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file())
    assert b"Why?" in written and not re.search(rb"987654|Linearity|The model answer", written)


def test_the_author_is_shown_why_the_solution_fails(source, cells, tmp_path, write_files, work, capsys):
    made = json.loads(
        json.dumps(source["one.ipynb"]).replace("x + x", "abs(x + x)").replace("SECRET", "HIDDEN TESTS")
    )
    write_files(tmp_path, {"source/ps/one.ipynb": cells.notebook(made)})
    with pytest.raises(
        AssertionError, match=r"(?s)test: the model solution is incorrect.*twice\(-987654\): 1975308"
    ):
        grader.verify(tmp_path / "source/ps")
    sent = write_files(tmp_path / "ada", work())
    grade_class(load(str(tmp_path / "source/ps")), [sent / "one.ipynb"], tmp_path / "out")
    assert "the model solution does not earn full marks" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"nbgrader_config.py": "c.AssignLatePenalties.plugin_class = 'late.Rule'"}, "a plugin"),
        ({"nbgrader_config.py": "c.Execute.timeout = 60 * minutes"}, "line 1: timeout is computed"),
        ({}, "AUTOTEST, but there is no autotests.yml"),
        ({"source/ps/one.ipynb": "{"}, "one.ipynb is cut short or damaged"),
    ],
)
def test_what_is_not_supported_or_is_broken_is_refused_by_name(
    source, cells, tmp_path, write_files, files, named
):
    write_files(tmp_path, {"source/ps/two.ipynb": cells.notebook(source["two.ipynb"]), **files})
    with pytest.raises(UsageError, match=named):
        load(str(tmp_path / "source/ps"))


def test_a_released_copy_is_refused_since_it_lacks_the_hidden_tests(cells, tmp_path, write_files):
    stub = cells.code(STUB, nbgrader={"grade_id": "a", "solution": True, "checksum": "0f"})
    write_files(tmp_path, {"release/ps/one.ipynb": cells.notebook([stub])})
    with pytest.raises(UsageError, match="released copy"):
        load(str(tmp_path / "release/ps"))
