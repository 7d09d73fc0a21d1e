import json
import shutil

from grader.course.assignment import load
from grader.marking.fingerprint import fingerprint
from grader.marking.submission import AutoMarker
from grader.marking.upload import Upload

MISBEHAVIOUR = [
    "while True: pass",
    "import os; os._exit(3)",
    "import ctypes; ctypes.string_at(0)",
    "hog = bytearray(10**10)",
    "print('x' * 10**7)",
    "import numpy as np, builtins; np.allclose = np.array = builtins.float = None",
    "open('data.csv', 'w').write('9,9')",
    "import os\nif not os.fork():\n    while True: pass",
    "import sys, os; sys.stdout.close(); os.closerange(0, 99)",
    "import matplotlib.pyplot, random; random.seed(5)",
]


def honest(number):
    return (
        f"import random\nfirst, last = eval(open('data.csv').read())\n"
        f"last += {number % 3} * random.random()\n"
        f"def double(x): return {number % 4} * x\ndef negate(x): return -x[:{number % 5}]\n# {number}"
    )


def test_forty_misbehaving_submissions_do_not_touch_the_other_160(cli, toy, tmp_path, write_files):
    bad = {f"s{n:03}.py": f"first = 1\n{MISBEHAVIOUR[n // 5 % 10]}\n" for n in range(0, 200, 5)}
    good = {f"s{n:03}.py": honest(n) for n in range(200) if n % 5}
    done = cli(
        "grade", toy, write_files(tmp_path / "class", bad | good), "--out", tmp_path / "out", "--jobs", 2
    )
    assert done.returncode == 0, done.stderr
    results = {path.stem: json.loads(path.read_text()) for path in (tmp_path / "out/results").iterdir()}
    assert len(results) == 200
    with AutoMarker(load(str(toy))) as undisturbed:
        for name, source in good.items():
            alone = undisturbed.mark(Upload(name[:-3], {name: source.encode()})).to_json()
            del alone["staff"]
            assert {key: results[name[:-3]][key] for key in alone} == alone


def test_a_key_that_kills_its_worker_costs_only_that_student(cli, tmp_path, write_files):
    files = {
        "a/assignment.yaml": "questions: {x: {kind: custom, prompt: x, check: fragile}}",
        "a/key.py": "import os\ndef fragile(student):\n    if student.x == 2: os._exit(1)",
    }
    write_files(tmp_path, files | {f"class/s{n}.py": f"x = {n}" for n in range(4)})
    done = cli("grade", tmp_path / "a", tmp_path / "class", "--out", tmp_path / "out", "--jobs", 2)
    results = [json.loads(path.read_text()) for path in sorted((tmp_path / "out/results").iterdir())]
    assert [one["questions"][0]["status"] for one in results] == [
        "correct",
        "correct",
        "grader-error",
        "correct",
    ]
    assert done.returncode == 1


def test_the_fingerprint_follows_what_marks_depend_on(toy, tmp_path):
    folder = shutil.copytree(toy, tmp_path / "toy")

    def changed_by(name, text):
        before = fingerprint(load(str(folder)))
        with (folder / name).open("a") as file:
            file.write(f"\n{text}\n")
        return fingerprint(load(str(folder))) != before

    assert not changed_by("assignment.yaml", "due: 2027-01-01")
    assert not changed_by("solution.py", "x = 1")
    assert changed_by("assignment.yaml", "follow_through: 0.2")
    assert changed_by("key.py", "x = 1")
    assert changed_by("public/data.csv", "3")
    assert changed_by(".secret", "new")
