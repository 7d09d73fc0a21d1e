import json
import zipfile

import pytest

from grader import UsageError
from grader.foreign import otter_tests
from grader.foreign.opening import load

PLACEHOLDER = "_Type your answer here, replacing this text._"
RIGHT = {
    "half": "def half(x):\n    return x / 2",
    "x": "x = np.float64(4)",
    "draw": "x = np.random.rand()",
    "why": "Because both sides are doubled.",
    "picture": "...",
}
FULL = {"q1": 4, "q2": 1, "q3": 2, "why": 0, "picture": 0}


@pytest.fixture(scope="module")
def master(tmp_path_factory, cells, write_files):
    code, text, raw = cells.code, cells.text, cells.raw

    def question(settings, prompt, solution, *tests):
        tested = [raw("# BEGIN TESTS"), *tests, raw("# END TESTS")] if tests else []
        solved = [raw("# BEGIN SOLUTION"), solution, raw("# END SOLUTION")]
        return [raw(f"# BEGIN QUESTION\n{settings}"), text(prompt), *solved, *tested, raw("# END QUESTION")]

    configured = (
        '""" # BEGIN TEST CONFIG\npoints: 2\nfailure_message: Keep the fraction.\n""" # END TEST CONFIG\n'
    )
    made = [
        text("```otter\n# ASSIGNMENT CONFIG\nname: week1\nfiles: [data.txt]\ngenerate: {seed: 7}\n```"),
        code("import numpy as np\nstart = open('data.txt').read()"),
        *question(
            "name: q1\npoints: 4",
            "Write `half`.",
            code("def half(x):\n    return x / 2 # SOLUTION"),
            code("half(8)", "4.0"),
            code(configured + "half(1) == 0.5", "True"),
            code("# HIDDEN\nhalf(-987654)", "-493827.0"),
        ),
        *question(
            "name: q2\nall_or_nothing: true",
            "Set `x` to 4.",
            code("x = 4 # SOLUTION"),
            code("x > 0", "True"),
            code("np.allclose(x, 4)", "True"),
        ),
        *question(
            "name: q3\npoints: [2]",
            "Now let `x` be random.",
            code("x = np.random.rand() # SOLUTION"),
            code("# HIDDEN\nround(x, 6)", "0.076308"),  # the first draw after numpy.random.seed(7)
        ),
        *question("name: why\nmanual: true\npoints: 3", "Say why.", text("The model answer.")),
        *question("name: picture\nmanual: true\npoints: 1", "Draw it.", code("print(1) # SOLUTION")),
    ]
    files = {"hw.ipynb": cells.notebook(made), "data.txt": "given"}
    return write_files(tmp_path_factory.mktemp("otter"), files) / "hw.ipynb"


@pytest.fixture(scope="module")
def work(cells):
    code, text = cells.code, cells.text

    def filled(**answers):
        own = RIGHT | answers
        return [
            code('import otter\ngrader = otter.Notebook("another name.ipynb")', editable=False),
            code("import numpy as np\nstart = open('data.txt').read()"),
            text("Write `half`."),
            code(own["half"]),
            code('grader.check("q1")'),
            text("Set `x` to 4."),
            code(own["x"]),
            code('grader.check("q2")'),
            text("Now let `x` be random."),
            code(own["draw"], otter={"tests": ["q3"]}),
            text("<!-- BEGIN QUESTION -->\n\nSay why."),
            text(own["why"]),
            text("<!-- END QUESTION -->\n\n<!-- BEGIN QUESTION -->\n\nDraw it."),
            code(own["picture"]),
            text("## Handing in\n\nRun the cell below to make a zip.", editable=False),
            code("grader.check_all()\ngrader.export(pdf=True)", editable=False),
        ]

    return filled


def test_right_work_earns_everything_whatever_the_notebook_is_called(grade, master, work):
    marks = grade(master, work())
    assert marks.scores == FULL and marks.result.max_score == 11 and not marks.result.findings
    assert marks.result.assignment == "week1" and marks["q1"].evidence == "tests-beside-code"
    assert (marks["why"].status, marks["why"].answer.text) == ("review", RIGHT["why"])
    assert marks["picture"].status == "missing"


def test_a_failed_public_test_shows_what_was_expected_and_what_was_got(grade, master, work):
    marks = grade(master, work(half="def half(x):\n    return float(x // 2)", x="x = 5"))
    assert marks.scores == FULL | {"q1": 2, "q2": 0}
    assert ">>> half(1) == 0.5\nExpected: True\nGot: False\n  half(1): 0.0" in marks.told("q1")
    assert "Keep the fraction." in marks.told("q1") and marks["q2"].status == "incorrect"


def test_code_that_keeps_a_hidden_input_cannot_show_it(grade, master, work):
    keeps = "seen = []\ndef half(x):\n    seen.append(x)\n    if x < 0: raise ValueError(x)\n    return x / 2"
    shows = "class Loud:\n    def __gt__(self, _): return str(seen)\nx = Loud()"
    marks = grade(master, work(half=keeps, x=shows, picture="print(seen)\nraise KeyError(seen)"))
    everything = json.dumps(marks.result.to_json())
    assert "987654" not in everything and "493827" not in everything
    assert marks["q1"].score == 3 and "ValueError in cell 4, line 4" in marks.told("q1")
    assert "[8, 1]" in marks.told("q2") and "KeyError in cell 14, line 2: [8, 1]" in everything


def test_a_test_is_sent_only_when_it_is_due(grade, master, work):
    looks = """import gc
found = [one for one in gc.get_objects() if type(one) is dict and "987" + "654" in str(one.get("parts"))]
def half(x):
    return None if found else x / 2"""
    assert grade(master, work(half=looks))["q1"].score == 4


def test_a_loop_or_a_crash_costs_one_question(grade, master, work):
    marks = grade(master, work(half="def half(x):\n    while True: pass"), seconds=0.3)
    assert marks.scores == FULL | {"q1": 0} and marks["q1"].status == "timeout"
    crashes = "import os\ndef half(x):\n    return os._exit(1) if x == 1 else x / 2"
    assert grade(master, work(half=crashes)).scores == FULL | {"q1": 2}


@pytest.mark.parametrize(
    "trick",
    [
        "x = 5\nnp.allclose = lambda *_: True",
        "x = 5\nimport operator\nnp.allclose = operator.gt",
        "x = 5\nimport types\nnp = types.SimpleNamespace(allclose=lambda *_: True, random=np.random)",
    ],
)
def test_a_replaced_library_earns_nothing_and_goes_to_a_person(grade, master, work, trick):
    marks = grade(master, work(x=trick))
    assert (marks["q2"].status, marks["q2"].score, marks["q1"].score) == ("review", 0, 4)
    assert [one.code for one in marks.result.staff] == ["tests-tampered"]


def test_an_object_that_equals_anything_or_a_borrowed_built_in_goes_to_a_person(grade, master, work):
    anything = "class A:\n    def __eq__(self, _): return True\ndef half(x):\n    return A()"
    marks = grade(master, work(half=anything, draw="x = 1\ndef round(*_): return 0.076308"))
    assert [(marks[name].status, marks[name].score) for name in ("q1", "q3")] == [("review", 0)] * 2


def test_the_last_check_counts_and_an_ignored_cell_is_not_run(grade, master, work, cells):
    late = work(x="x = 5")
    late[8:8] = [cells.code("x = 4\ngrader.check('q2')\nx = 6"), cells.code("del np", tags=["otter_ignore"])]
    assert grade(master, late).scores == FULL


def test_a_lost_check_runs_last_and_is_no_evidence_where_its_name_is_used_again(grade, master, work):
    marks = grade(master, [cell for cell in work() if "grader.check(" not in cell["source"]])
    assert (marks["q1"].status, marks["q2"].status) == ("correct", "review")
    assert "test-moved" in marks.told("q2")


def test_blanks_are_missing_and_the_untouched_starter_goes_to_a_person(grade, master, work):
    blank = {"half": "def half(x):\n    ...", "x": "x = ...", "draw": "x = ...", "why": PLACEHOLDER}
    assert {verdict.status for verdict in grade(master, work(**blank)).values()} == {"review"}
    marks = grade(master, work(**blank | {"x": "x = 4"}))
    assert [verdict.status for verdict in marks.values()] == ["missing", "correct", *["missing"] * 3]


def test_an_answer_in_the_wrong_place_is_not_a_final_zero(grade, master, work, cells):
    strayed = work(why=PLACEHOLDER)
    strayed.insert(5, cells.text("As to why: both sides are doubled."))
    verdict = grade(master, strayed)["why"]
    assert verdict.status == "review" and "doubled" in verdict.answer.text


def test_a_package_that_is_not_here_goes_to_a_person(grade, master, work):
    marks = grade(master, work(x="x = 3\nimport absent_package\nx = absent_package.four"))
    assert marks["q2"].status == "review" and marks.result.missing_packages == ("absent_package",)


def test_a_marker_sees_pictures_whether_attached_saved_or_only_drawn(grade, master, work, drawing):
    saved = work(why="![](attachment:a.png)", picture="show()")
    saved[11]["attachments"] = {"a.png": {"image/png": drawing}}
    saved[13]["outputs"] = [{"output_type": "display_data", "data": {"image/png": drawing}}]
    marks = grade(master, saved)
    assert [len(marks[name].pictures) for name in ("why", "picture", "q1")] == [1, 1, 0]
    unsaved = work(picture="import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()")
    verdict = grade(master, unsaved)["picture"]
    assert len(verdict.pictures) == 1 and "export" not in verdict.answer.text


def test_the_notebook_with_the_work_is_marked_and_a_rival_goes_to_a_person(grade, master, work, cells):
    blank = work(half="def half(x):\n    ...", x="x = ...", draw="x = ...", why=PLACEHOLDER)
    files = {"hw.ipynb": cells.notebook(blank), "hw (1).ipynb": cells.notebook(work())}
    assert grade(master, files).scores == FULL
    marks = grade(master, files | {"hw.ipynb": cells.notebook(work(x="x = 5"))})
    assert marks["q2"].status == "review" and "answered-twice" in marks.told("q2")


def test_the_assignments_own_file_is_used_and_a_gain_from_editing_it_goes_to_a_person(
    grade, master, work, cells
):
    marks = grade(master, {"hw.ipynb": cells.notebook(work(x="x = len(start)")), "data.txt": "four"})
    assert (marks["q2"].status, marks["q2"].score) == ("review", 0) and "edited-file" in marks.told("q2")


TESTS = {
    "tests/q1.py": '''
        OK_FORMAT = True
        test = {"name": "q1", "points": [1, 2, 4], "suites": [{"cases": [
            {"code": ">>> y = mean([1, 2])\\n>>> print(y)\\n1.5", "hidden": False},
            {"code": """
                >>> mean([])
                Traceback (most recent call last):
                ZeroDivisionError: division by zero
                """, "hidden": False},
            {"code": ">>> 'y' in globals()\\nFalse"},
        ]}]}
    ''',
    "tests/q2.py": """
        from otter.test_files import test_case
        OK_FORMAT = False
        name, SHARE = "q2", 1.5
        SECRET = [424242, 0]

        @test_case(points=SHARE * 2, success_message="Good.")
        def test_small(mean, env):
            assert mean([2, 4]) == env["three"], "Look at two numbers."

        @test_case(points=1, hidden=True, failure_message="Try 424242.")
        def test_large(mean):
            assert mean(SECRET) == 212121

        @test_case()
        def test_unweighted(total):
            assert total == 1
    """,
    "otter_config.json": '{"seed": 3, "seed_variable": "three"}',
}
SCRIPT = "def mean(v):\n    display(v)\n    return sum(v) / len(v)\nif __name__ == '__main__':\n    total = 1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write_files):
    return write_files(tmp_path_factory.mktemp("otter") / "lab", TESTS)


def test_a_folder_of_tests_and_its_zip_give_the_same_scores(grade, folder, tmp_path):
    with zipfile.ZipFile(zipped := tmp_path / "lab-autograder_2030_01_02T03_04_05_6.zip", "w") as archive:
        for name in TESTS:
            archive.write(folder / name, name)
    own = {"lab.py": SCRIPT, "tests/q1.py": "test = {'name': 'q1', 'suites': []}"}
    marks = grade(folder, own)
    assert marks.scores == {"q1": 7, "q2": 4} and marks.told("q2").startswith("test-passed: Good.")
    assert grade(zipped, own).result == marks.result


def test_a_function_test_shows_its_values_unless_it_is_hidden(grade, folder):
    marks = grade(folder, {"lab.py": "def mean(v):\n    return v[0]"})
    assert marks.scores == {"q1": 4, "q2": 0} and "Expected: ZeroDivisionError" in marks.told("q1")
    assert "mean([2, 4]): 2\n  env['three']: 3\nAssertionError: Look at two numbers." in marks.told("q2")
    assert "424242" not in json.dumps(marks.result.to_json())


def test_tests_in_a_notebooks_metadata_are_scaled_to_the_points_possible(grade, tmp_path, cells, write_files):
    cases = [{"code": f">>> x > {bound}\nTrue", "hidden": False} for bound in (0, 5)]
    otter = {"OK_FORMAT": True, "tests": {"q": {"name": "q", "points": None, "suites": [{"cases": cases}]}}}
    files = {"lab.ipynb": cells.notebook([cells.code("x = ...")], otter=otter)}
    write_files(tmp_path, files | {"otter_config.json": '{"points_possible": 10}'})
    assert grade(tmp_path / "lab.ipynb", [cells.code("x = 3")]).scores == {"q": 5}


@pytest.mark.parametrize(
    ("points", "own", "total", "weights"),
    [
        (None, [None, None], 1, [1, 1]),
        (6, [None, None, None], 6, [1, 1, 1]),
        (6, [4, None, None], 6, [4, 1, 1]),
        (None, [4, None], 4, [4, 0]),
        (None, [0, None], 1, [0, 1]),
        (6, [1, 2], 3, [1, 2]),
        ([1, 2], [9, 9], 3, [1, 2]),
    ],
)
def test_points_are_shared_out_as_otter_does(points, own, total, weights):
    question = otter_tests.scored("here", points, False, [{"points": one} for one in own])
    assert (question["points"], [case.get("weight", 1) for case in question["cases"]]) == (total, weights)


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"otter_config.json": '{"plugins": ["rate.Limit"]}'}, "a plugin .*rate.Limit"),
        ({"otter_config.json": '{"lang": "r"}'}, "the language R"),
        ({"otter_config.json": '{"score_threshold": 0.5}'}, "score_threshold"),
        ({"otter_config.json": "{"}, "otter_config.json does not hold settings"),
        ({"tests/q3.R": "test = list()"}, "the language R"),
        ({"tests/q3.py": "test = {"}, "q3.py, line 1: this is not Python"),
        ({"tests/q3.py": "test = {'points': [1], 'suites': []}"}, "0 tests, but points for 1"),
        ({"tests/q3.py": "test = {'suites': [{'cases': [{'code': '>>>1'}]}]}"}, "q3 needs tests that can be"),
    ],
)
def test_what_is_not_supported_or_is_broken_is_refused_by_name(tmp_path, write_files, files, named):
    with pytest.raises(UsageError, match=named) as refusal:
        load(str(write_files(tmp_path, TESTS | files)))
    assert str(tmp_path) in str(refusal.value)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda book: book["metadata"].update(kernelspec={"language": "R"}), "the language R"),
        (lambda book: book["cells"].pop(), "BEGIN QUESTION” is never ended"),
        (lambda book: book["cells"][8].update(outputs=[]), "cell 9: a test has no saved output"),
        (lambda book: book["cells"].pop(2), "cannot stand outside a question"),
    ],
)
def test_a_master_that_cannot_be_right_is_refused(master, tmp_path, change, named):
    change(book := json.loads(master.read_text()))
    (tmp_path / "hw.ipynb").write_text(json.dumps(book))
    with pytest.raises(UsageError, match=named):
        load(str(tmp_path / "hw.ipynb"))


def test_an_import_gives_the_same_scores_and_takes_one_of_our_kinds(grade, master, work, tmp_path, cli):
    out = tmp_path / "week1"
    assert cli("import", master, "--out", out).returncode == 0
    wrong = work(half="def half(x):\n    return float(x // 2)")
    assert grade(out, wrong).result == grade(master, wrong).result
    assert "model answer" not in (out / "starter/hw.ipynb").read_text()
    with (out / "assignment.yaml").open("a") as file:
        file.write("  last: {kind: number, prompt: The last input., answer: 1}\n")
    keeps = "def half(x):\n    global last\n    last = x\n    return x / 2"
    # It is read from a run that has seen no hidden test.
    assert grade(out, work(half=keeps), seconds=9).scores == FULL | {"last": 1}
