import json

import pytest

import grader
from grader.foreign.opening import load

STACK = """
class Empty(Exception):
    pass
class Stack:
    def __init__(self): self.items = []
    def __len__(self): return len(self.items)
    def push(self, item): self.items.append(item)
    def pop(self):
        if not self.items: raise Empty("nothing")
        return self.items.pop()
def show(stack):
    print(*stack.items)
"""
TESTS = """
    import pytest
    from stack import Empty, Stack, show
    runs = []

    @pytest.fixture
    def stack():
        return Stack()

    @pytest.mark.public
    def test_last_in_first_out(student):
        stack = student.Stack()
        stack.push(1)
        stack.push(2)
        assert stack.pop() == 2

    @pytest.mark.parametrize("item", [987654, "word", (1, 2)])
    def test_keeps(stack, item):
        stack.push(item)
        assert stack and stack.pop() == item and not stack

    @pytest.mark.weight(3)
    def test_empty(stack):
        with pytest.raises(Empty):
            stack.pop()

    def test_shows(stack, capsys):
        runs.append(1)
        stack.push(5)
        show(stack)
        assert capsys.readouterr().out == "5\\n" and runs == [1]

    @pytest.mark.skip
    def test_later():
        assert False
"""


@pytest.fixture(scope="module")
def marked(grade, tmp_path_factory, write_files):
    settings = """
        limits: {call_seconds: 0.3}
        questions:
          stack: {kind: tests, prompt: A stack., points: 9, tests: private/test_stack.py,
                  weights: {test_shows: 2}}
    """
    files = {"assignment.yaml": settings, "private/test_stack.py": TESTS, "solution.py": STACK}
    folder = write_files(tmp_path_factory.mktemp("pytest") / "stacks", files)

    def run(old="", new=""):
        assert old in STACK
        return grade(folder, {"work.py": STACK.replace(old, new)})

    run.folder = folder
    return run


def test_right_work_passes_every_time(marked):
    assert [marked()["stack"].score for _ in range(2)] == [9, 9]
    grader.verify(marked.folder)


def test_credit_is_shared_by_case_and_by_weight_and_only_public_tests_are_shown(marked):
    marks = marked("items.pop()", "items.pop(0)")
    assert marks["stack"].score == 8 and "assert stack.pop() == 2\nassert 1 == 2" in marks.told("stack")
    assert marked('raise Empty("nothing")', "return None")["stack"].score == 6
    marks = marked("self.items.append(item)", "self.items.append(item if item != 987654 else {}[item])")
    assert marks["stack"].score == 8 and "Hidden tests that fail: 1 of 5." in marks.told("stack")
    assert "987654" not in json.dumps(marks.result.to_json()).replace("item != 987654", "")
    assert "test_keeps" not in marks.told("stack")


def test_a_name_that_is_not_written_costs_only_its_tests(marked):
    assert marked("print(*stack.items)", "pass")["stack"].score == 7


def test_a_loop_costs_its_own_test(marked):
    marks = marked('if not self.items: raise Empty("nothing")', "while not self.items: pass")
    assert marks["stack"].score == 6 and "timeout" in marks.told("stack")


def test_the_students_code_cannot_reach_the_tests(marked):
    reads = f"def show(stack):\n    open({str(marked.folder / 'private/test_stack.py')!r})\n"
    marks = marked("def show(stack):\n", reads)
    assert marks["stack"].score == 7 or marks.result.confinement == "none"
    anything = "class A:\n    def __eq__(self, _): return True\nStack.pop = lambda self: A()\ndef show"
    assert marked("def show", anything)["stack"].score == 2


def test_a_folder_of_pytest_files_is_a_question_for_each_with_a_point_for_each_test(
    grade, tmp_path, write_files
):
    words = """
        from text import *
        def test_split(): assert len(words('a b')) == 2
        def test_none(): assert words('') == []
    """
    write_files(
        tmp_path,
        {"tests/test_stack.py": TESTS, "tests/test_words.py": words, "stack.py": STACK, "text.py": ""},
    )
    assert {name: one.points for name, one in load(str(tmp_path)).questions.items()} == {
        "stack": 6,
        "words": 2,
    }
    marks = grade(
        tmp_path, {"stack.py": STACK, "text.py": "def words(text):\n    return None if text else []"}
    )
    assert marks.scores == {"stack": 6, "words": 1} and marks["words"].status == "partial"


def test_two_modules_may_define_the_same_name(grade, tmp_path, write_files):
    tests = "import a, b\ndef test_a(): assert a.solve() == 1\ndef test_b(): assert b.solve() == 2"
    work = {"a.py": "def solve(): return 1", "b.py": "def solve(): return 2"}
    assert grade(write_files(tmp_path, {"test_1.py": tests, **work}), work).scores == {"test_1": 2}


def test_a_fault_of_the_tests_is_never_the_students(grade, tmp_path, write_files):
    settings = "questions: {f: {kind: tests, prompt: F., tests: test_f.py, public: [test_gone]}}"
    write_files(tmp_path, {"assignment.yaml": settings})
    with pytest.raises(grader.UsageError, match=r"there is no file test_f\.py"):
        load(str(tmp_path))
    write_files(tmp_path, {"test_f.py": "def test_f(student):\n    assert student.f() == secret_name"})
    marks = grade(tmp_path, {"work.py": "def f(): return 1"})
    assert marks["f"].status == "grader-error" and "secret_name" not in json.dumps(marks.result.to_json())
    with pytest.raises(AssertionError, match="has no test test_gone"):
        grader.verify(tmp_path)
