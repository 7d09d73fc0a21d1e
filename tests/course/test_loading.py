import pytest

from grader.course.assignment import load
from grader.model import UsageError

GOOD = "title: T\nquestions:\n  a:\n    kind: number\n    prompt: P\n    answer: right\n"


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("title", "titel", 1, "unknown key 'titel'. Did you mean 'title'?"),
        ("prompt", "promt", 5, "Did you mean 'prompt'?"),
        ("number", "numbr", 4, "Did you mean 'number'?"),
        ("right", "rihgt", 6, "key.py does not define 'rihgt'. Did you mean 'right'?"),
        ("    answer: right\n", "", 3, "a needs an `answer`"),
        ("    prompt: P\n", "", 3, "a needs 'prompt'"),
        ("prompt: P", "prompt: P\n    points: -1", 6, "points: Input should be greater than or equal to 0"),
        ("prompt: P", "prompt: P\n    prompt: Q", 6, "'prompt' is given twice"),
        ("prompt: P", 'prompt: "$\\lambda$"', 5, "'single quotes'"),
        ("prompt: P", "prompt: Hint: think", 5, "quote text with a colon"),
        ("    prompt", "\tprompt", 5, "tab"),
        ("  a:", "  a b:", 3, "cannot be a question's id"),
        ("title: T", "limits: {cell_secs: 1}", 1, "Did you mean 'cell_seconds'?"),
        ("title: T", "variants: 3", 1, "does not define 'variant'"),
        ("title: T", "due: soon", 1, "due:"),
        ("title: T", "title: [T", 2, "not valid YAML"),
    ],
)
def test_a_fault_is_refused_with_its_file_its_line_and_the_nearest_name(
    tmp_path, write_files, old, new, line, words
):
    write_files(tmp_path, {"assignment.yaml": GOOD.replace(old, new), "key.py": "right = 1"})
    with pytest.raises(UsageError) as refusal:
        load(str(tmp_path))
    assert f"assignment.yaml, line {line}: " in str(refusal.value)
    assert words in str(refusal.value)


def test_yaml_as_windows_saves_it_and_people_type_it(tmp_path):
    text = "due: 2027-01-31\nlimits: {call_seconds: 1e-1}\nquestions:\n"
    text += "  a: {kind: choice, prompt: λ, answer: no, options: {yes: 1, no: 2}}\n"
    (tmp_path / "assignment.yaml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assignment = load(str(tmp_path))
    assert assignment.questions["a"].options == {"yes": "1", "no": "2"}
    assert (str(assignment.due), assignment.paper(0).limits.call_seconds) == ("2027-01-31 23:59:59", 0.1)


def test_an_assignment_overrides_only_the_limits_that_it_states(tmp_path, write_files):
    files = {"assignments/a/assignment.yaml": "limits: {call_seconds: 2}\n" + GOOD.replace("right", "1")}
    write_files(tmp_path, {**files, "config.yaml": "limits: {call_seconds: 9, cell_seconds: 8}"})
    limits = load(str(tmp_path / "assignments/a")).paper(0).limits
    assert (limits.call_seconds, limits.cell_seconds) == (2, 8)


def test_a_key_that_cannot_be_loaded_names_its_line(tmp_path, write_files):
    write_files(tmp_path, {"assignment.yaml": GOOD, "key.py": "right = 1\nimport no_such_thing"})
    with pytest.raises(UsageError, match=r"no_such_thing.*key\.py, line 2"):
        load(str(tmp_path))


def test_two_assignments_keep_their_own_helpers_of_one_name(tmp_path, write_files):
    for number in (1, 2):
        files = {
            "assignment.yaml": GOOD,
            "key.py": "from aid import right",
            "public/aid.py": f"right = {number}",
        }
        assert load(str(write_files(tmp_path / str(number), files))).key["right"] == number


@pytest.mark.parametrize(
    ("prompt", "words"),
    [
        ("Give, for set #2, the mean.", "comment"),
        (r'"Give $\theta + \alpha$."', "control character"),
        (r"'Give $\theta$ for set #2: the mean.'", None),
        ("Give the mean.  # ask Sam", None),
    ],
)
def test_a_prompt_that_yaml_would_change_is_pointed_out(tmp_path, write_files, prompt, words):
    write_files(tmp_path, {"assignment.yaml": GOOD.replace(": P", f": {prompt}"), "key.py": "right = 1"})
    doubts = load(str(tmp_path)).doubts
    assert [(one.line, one.certain, words in one.message) for one in doubts] == [(5, True, True)] * bool(
        words
    )
