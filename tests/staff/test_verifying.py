"""`grader verify` fails, and names the question, on each way of breaking an assignment."""

import shutil

import pytest

import grader
from grader.course.assignment import load
from tests.gradebook.made_up import write

WEAK_MISTAKE = '\ndef harmless(x):\n    "You added."\n    return x + x\n'
TWIN_MISTAKES = '\ndef one():\n    "One."\n    return 5\ndef other():\n    "Other."\n    return 5\n'
BAD_PITFALL = (
    "{kind: proof, prompt: p, symbols: {X: matrix n x d}, goal: XᵀX is symmetric, "
    "pitfalls: {oops: {when: [X is invertible], message: m}}}"
)

BREAKS = {
    "wrong model solution": ({"solution.py": ("0 - x", "x")}, "negate: the model solution is incorrect"),
    "wrong key": ({"assignment.yaml": ("answer: 2}", "answer: 3}")}, "last: the model solution is incorrect"),
    "key raises": ({"key.py": ("return -x", "return 1 / 0")}, r"negate: ZeroDivisionError.*key.py, line 3"),
    "no hidden cases": (
        {"assignment.yaml": (", hidden: secret}", "}")},
        "negate: a function that only remembers",
    ),
    "constant passes": (
        {"key.py": ("return -x", "return 7"), "solution.py": ("0 - x", "7")},
        "negate: a function that returns a constant",
    ),
    "harmless mistake": (
        {
            "key.py": ("", WEAK_MISTAKE),
            "assignment.yaml": ("answer: twice", "answer: twice, mistakes: [harmless]"),
        },
        "double: the mistake harmless earns full marks",
    ),
    "shadowed mistake": (
        {
            "key.py": ("", TWIN_MISTAKES),
            "assignment.yaml": ("answer: 1}", "answer: 1, mistakes: [one, other]}"),
        },
        "first: the mistake other is not named",
    ),
    "no room for rounding": (
        {
            "key.py": (
                "",
                "\nimport grader\ndef third(answer): return grader.Condition(answer == 1/3, 'c', 'm')",
            ),
            "assignment.yaml": (
                "number, prompt: One., answer: 1",
                "certificate, prompt: x, answer: 1/3, satisfies: third",
            ),
        },
        "first: the key's answer to 3 decimals is not accepted",
    ),
    "prompt leaks": (
        {"assignment.yaml": ("One.", "'$<<first>>$'")},
        "leaks: first: a prompt inserts its answer",
    ),
    "unknown placeholder": ({"assignment.yaml": ("One.", "'$<<nope>>$'")}, "first: nothing is called 'nope'"),
    "helper leaks": (
        {"public/aid.py": ("", "def double(x): return x + x\n")},
        "leaks: aid.py holds the definition of double",
    ),
    "secret leaks": (
        {".secret": ("", "s3cr3t"), "public/aid.txt": ("", "s3cr3t")},
        "holds the course's secret",
    ),
    "hidden is public": (
        {"assignment.yaml": ("probes: spare", "probes: secret")},
        "double: its hidden cases are also",
    ),
    "blank earns": (
        {"assignment.yaml": ("", "setup: last = 2\n")},
        "last: in the untouched toy.ipynb it is correct",
    ),
    "sample scores otherwise": (
        {"samples/made-up.py": ("", "first = 1"), "samples/expected.yaml": ("", "made-up: {score: 2}")},
        "sample made-up: it should score 2, but scores 1",
    ),
    "pitfall has no meaning": (
        {"assignment.yaml": ("questions:\n", f"questions:\n  gram: {BAD_PITFALL}\n")},
        "gram: the pitfall oops can never be met, since “X is invertible” is not read",
    ),
    "sample not listed": ({"samples/made-up.py": ("", "first = 1")}, "sample made-up: it has no entry"),
    "solution fits one variant": (
        {
            "key.py": (
                "",
                "\ndef given(): return {'n': 1}\ndef variant(rng): return {'n': 9}\ndef same(n): return n",
            ),
            "assignment.yaml": ("answer: 1}", "answer: same}"),
        },
        r"first: the model solution is incorrect.*\(variant 1 and 2\)",
    ),
}


def test_a_sound_assignment_passes(toy):
    assert grader.verify(toy) is None


def test_a_solution_of_several_modules_gets_each_variants_givens(tmp_path):
    files = {
        "assignment.yaml": "variants: 2\nquestions: {m: {kind: number, prompt: p, answer: twice}}",
        "key.py": "given = lambda: {'x': 1}\nvariant = lambda rng: {'x': 9}\ntwice = lambda x: 2 * x",
        "solution/work.py": "x = 1\nm = x + x",
    }
    assert grader.verify(write(tmp_path / "hw", files)) is None


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        (
            "answer: 1}",
            "answer: 1, mistakes: [other], partial_credit: {othre: 0.5}}",
            "Did you mean 'other'?",
        ),
        ("answer: twice", "answer: twice, follows: other", "a function question does not use `follows`"),
        ("answer: 1}", "answer: 1, mistakes: [other], partial_credit: {other: 0.5, off-by-sign: 0.5}}", ""),
    ],
)
def test_a_setting_that_has_no_effect_gets_a_warning(toy, tmp_path, old, new, warning):
    folder = shutil.copytree(toy, tmp_path / "toy")
    write(folder / "key.py", (toy / "key.py").read_text() + TWIN_MISTAKES)
    write(folder / "assignment.yaml", (toy / "assignment.yaml").read_text().replace(old, new))
    assert [warning in doubt.message for doubt in load(str(folder)).doubts] == [True] * bool(warning)


@pytest.mark.parametrize("fault", BREAKS)
def test_a_broken_assignment_fails_with_a_clear_message(toy, tmp_path, fault):
    edits, message = BREAKS[fault]
    folder = shutil.copytree(toy, tmp_path / "toy")
    for name, (old, new) in edits.items():
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        text = path.read_text() if path.exists() else ""
        assert old in text
        path.write_text(text.replace(old, new) if old else text.rstrip(" ") + new)
    with pytest.raises(AssertionError, match=message):
        grader.verify(folder, variants=2 if "variant" in fault else None)
