import csv
import json
import queue
import subprocess
import sys
import threading
from pathlib import Path

import jsonschema
import pytest
import yaml

import grader
from grader.course import locate


def test_check_exits_0_only_if_nothing_is_wrong_or_missing(cli, toy, tmp_path):
    assert cli("check", toy, toy / "solution.py").returncode == 0
    (tmp_path / "ada.py").write_text("print('noise')\nfirst = 1")
    done = cli("check", toy, tmp_path / "ada.py", "--json")
    result = json.loads(done.stdout)
    assert done.returncode == 1
    head = {"format": 1, "assignment": "toy", "student": "ada", "score": 1.0, "max_score": 4.0}
    assert head.items() <= result.items()
    assert result == grader.mark(toy, tmp_path / "ada.py")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "duel", "x.py"], "Did you mean 'dual'?"),
        (["check", "dual", "absent.py"], "There is no file absent.py"),
        (["verify", "nothing"], "There is no assignment 'nothing'"),
        (["new", "a"], "not in a course"),
        (["release", "dual"], "--out"),
    ],
)
def test_a_usage_error_is_one_message_and_exit_2(cli, tmp_path, arguments, words):
    done = cli(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, words in done.stderr, "Traceback" in done.stderr) == (
        2,
        "",
        True,
        False,
    )


def test_watch_checks_again_at_each_save(toy, tmp_path):
    work = tmp_path / "a.py"
    work.write_text("first = 1")
    command = [Path(sys.executable).with_name("grader"), "check", toy, work, "--watch", "--json"]
    lines = queue.Queue()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        threading.Thread(target=lambda: [lines.put(line) for line in watcher.stdout], daemon=True).start()
        try:
            assert json.loads(lines.get(timeout=60))["score"] == 1
            (tmp_path / "draft").write_text("first, last = 1, 2")
            (tmp_path / "draft").replace(work)
            assert json.loads(lines.get(timeout=60))["score"] == 2
        finally:
            watcher.kill()


def test_help_and_a_correct_check_import_no_heavy_library(tmp_path):
    def imported(*arguments):
        code = "import sys, atexit, grader.cli as c; atexit.register(lambda: print(*sys.modules)); c.main()"
        return set(
            subprocess.run(
                [sys.executable, "-c", code, *arguments], capture_output=True, text=True
            ).stdout.split()
        )

    assert {"typer", "numpy", "pydantic"} & imported("--help") == {"typer"}
    solution = locate.bundled_course() / "assignments/dual/solution.py"
    assert {"numpy", "scipy", "sympy", "IPython", "jinja2"} & imported("check", "dual", solution) == {"numpy"}


def test_the_demo_gives_every_sample_its_expected_score(cli, tmp_path):
    done = cli("demo", "--out", tmp_path, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    for name, folder in locate.assignments_in(locate.bundled_course()).items():
        expected = yaml.safe_load((folder / "samples/expected.yaml").read_text())
        rows = list(csv.DictReader((tmp_path / name / "grades.csv").read_text("utf-8-sig").splitlines()))
        assert len(rows) >= 12
        assert {row["student"]: float(row["score"]) for row in rows} == pytest.approx(
            {student: entry["score"] for student, entry in expected.items()}, abs=0.005
        )
        assert str(tmp_path / name / "index.html") in done.stdout
        assert len(list((tmp_path / name / "feedback").glob("*.html"))) == len(rows)


def test_init_and_new_make_a_course_that_verifies_and_fits_its_schemas(cli, tmp_path):
    course = tmp_path / "course"
    assert cli("init", course).returncode == 0
    secret = (course / ".secret").read_text()
    subprocess.run(["git", "init", "-q"], cwd=course, check=True)
    assert subprocess.run(["git", "check-ignore", "-q", ".secret"], cwd=course).returncode == 0
    assert cli("init", course).returncode == 2
    assert (course / ".secret").read_text() == secret
    workflow = yaml.safe_load((course / ".github/workflows/verify.yml").read_text())
    assert workflow["jobs"]["verify"]["steps"][-1]["run"] == "grader verify"
    assert cli("new", "centring", cwd=course).returncode == 0
    assert cli("verify", "centring", cwd=course / "assignments").stdout.startswith("✓ centring")
    schemas = {
        name: json.loads((course / f"schemas/{name}.json").read_text()) for name in ("config", "assignment")
    }
    for path in (course / "config.yaml", *course.glob("assignments/*/assignment.yaml")):
        jsonschema.validate(yaml.safe_load(path.read_text()), schemas[path.stem])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"questions": {"a": {"kind": "number", "promt": "x"}}}, schemas["assignment"])
