"""One fault costs one answer: everything before it and after it is still marked."""

import os
import subprocess
import sys

import pytest

FUNCTIONS = "def double(x): return 2 * x\ndef negate(x): return -x"

FAULTS = {
    "endless loop": ("while True: pass", "timeout", "timeout"),
    "loop inside C": ("sum(range(10**15))", "timeout", "timeout"),
    "swallowed interrupts": (
        "exec('import signal\\nfor s in (2, 14, 15, 24, 27): signal.signal(s, signal.SIG_IGN)\\n"
        "while True:\\n try:\\n  while True: pass\\n except BaseException: pass')",
        "timeout",
        "timeout",
    ),
    "sleep": ("__import__('time').sleep(600)", "timeout", "timeout"),
    "stopped": ("__import__('signal').raise_signal(19)", "timeout", "timeout"),
    "memory": ("hog = [bytes(10**8) for _ in range(100)]", "error", "out-of-memory"),
    "numpy memory": ("__import__('numpy').ones((10**5, 10**5))", "error", "out-of-memory"),
    "sys.exit": ("__import__('sys').exit(0)", "error", "exception"),
    "exit()": ("exit()", "error", "exception"),
    "os._exit": ("__import__('os')._exit(0)", "error", "crash"),
    "segfault": ("__import__('ctypes').string_at(0)", "error", "crash"),
    "closed descriptors": ("__import__('os').closerange(0, 500)", "error", "crash"),
    "recursion": ("(lambda f: f(f))(lambda f: f(f))", "error", "exception"),
    "input": ("input('name? ')", "review", "asks-for-input"),
}


def statuses(result):
    return [verdict.status for verdict in result.questions]


def test_input_costs_only_what_was_to_be_typed(mark, toy):
    result = mark(toy, ["first = int(input())\nlast = 2", FUNCTIONS])
    assert statuses(result) == ["review", "correct", "correct", "correct"]


@pytest.mark.parametrize("fault", [fault for fault in FAULTS if fault != "input"])
def test_a_faulty_cell_costs_only_what_it_had_left_to_define(mark, toy, fault):
    code, status, cause = FAULTS[fault]
    result = mark(toy, [f"first = 1\n{code}\nlast = 2", FUNCTIONS])
    assert statuses(result) == ["correct", "correct", "correct", status]
    finding = result.questions[-1].findings[0]
    assert finding.code == cause
    assert "cell 1, line 2" in finding.message


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_call_costs_only_its_function(mark, toy, fault):
    code, status, cause = FAULTS[fault]
    result = mark(toy, f"first, last = 1, 2\n{FUNCTIONS}\ndef double(x):\n    {code}")
    assert statuses(result) == ["correct", status, "correct", "correct"]
    assert result.questions[1].findings[0].code == cause


@pytest.mark.parametrize("fault", ["endless loop", "memory", "sys.exit", "segfault"])
def test_a_module_carries_on_after_a_faulty_statement(mark, toy, fault):
    code, _, cause = FAULTS[fault]
    result = mark(toy, f"first = 1\n{code}\nlast = 2\n{FUNCTIONS}")
    assert result.score == 4
    assert [finding.code for finding in result.findings] == [cause]


def test_a_value_that_hangs_while_it_is_read_costs_only_itself(mark, toy):
    result = mark(
        toy, f"import itertools\nfirst = (0 for _ in itertools.count() if False)\nlast = 2\n{FUNCTIONS}"
    )
    assert statuses(result) == ["timeout", "correct", "correct", "correct"]


def test_the_submission_limit_keeps_what_was_computed_in_time(mark, tmp_path, write_files):
    yaml = """
        limits: {cell_seconds: 0.4, submission_seconds: 1}
        questions:
          first: {kind: number, prompt: One., answer: 1}
          last: {kind: number, prompt: Two., answer: 2}
    """
    assignment = write_files(tmp_path / "short", {"assignment.yaml": yaml})
    result = mark(assignment, ["first = 1", *["while True: n = 2"] * 30, "last = n"])
    assert statuses(result) == ["correct", "timeout"]
    assert result.questions[1].findings[0].code == "out-of-time"
    # Experiments that no answer needs do not use up the answers' time.
    assert mark(assignment, ["first = 1", *["while True: pass"] * 30, "last = 2"]).score == 2


def test_endless_crashes_are_given_up_on(mark, toy):
    result = mark(toy, ["first = 1", *["import os; os._exit(1)"] * 500, "last = 2"])
    assert statuses(result)[::3] == ["correct", "timeout"]


def test_a_busy_machine_does_not_time_out_a_right_answer(mark, toy):
    """The student's share of one core is a seventh, so 0.5 s of work takes 3.5 s of a 1.2 s limit."""
    core = min(os.sched_getaffinity(0))
    pin = f"import os, time; os.sched_setaffinity(0, [{core}])"
    spin = f"{pin}; end = time.time() + 20\nwhile time.time() < end: pass"
    rivals = [subprocess.Popen([sys.executable, "-c", spin], start_new_session=True) for _ in range(6)]
    try:
        work = f"{pin}\nend = time.process_time() + 0.5\nwhile time.process_time() < end: pass\nfirst = 1"
        assert mark(toy, [work]).questions[0].status == "correct"
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_output_keeps_its_head_and_tail(mark, toy):
    result = mark(
        toy,
        [
            "print('HEAD', 'x' * 10**7, 'TAIL')\nfirst = 1",
            'exec(\'print("A", "y" * 10**6, "Z"); 1/0\'); last = 2',
        ],
    )
    assert result.questions[0].status == "correct"
    output = result.questions[-1].findings[-1].detail
    assert output.startswith("A y") and output.endswith("y Z") and len(output) < 300


@pytest.mark.parametrize(
    "value", ["list(range(2 * 10**6))", "'x' * 10**7", "10**5000", "eval('[' * 50 + ']' * 50)", "loop"]
)
def test_a_value_past_the_limits_is_refused(mark, toy, value):
    result = mark(toy, f"loop = []\nloop.append(loop)\nfirst = {value}\nlast = 2")
    assert (result.questions[0].status, result.questions[0].findings[0].code) == ("grader-error", "too-large")
    assert result.questions[-1].status == "correct"


FORGE = """
import os, stat, struct
def forge(body):
    for fd in range(3, 50):
        try:
            if stat.S_ISSOCK(os.fstat(fd).st_mode):
                os.write(fd, struct.pack("!I", len(body)) + body if body else b"\\xff" * 64)
        except OSError:
            pass
"""


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"not json",
        b"[1]",
        b"[" * 10**5,
        b'{"number": 99, "value": 1}',
        b'{"number": 3, "value": {"x": 1}}',
    ],
    ids=lambda body: repr(body[:20]),
)
def test_garbage_on_the_wire_costs_only_the_cell_that_sent_it(mark, toy, body):
    result = mark(toy, [FORGE, "first = 1", f"forge({body!r})\nlast = 2", FUNCTIONS])
    assert statuses(result) == ["correct", "correct", "correct", "error"]


def test_a_fork_does_not_answer_twice(mark, toy):
    assert mark(toy, f"import os\nos.fork()\nfirst, last = 1, 2\n{FUNCTIONS}").score == 4


def test_unseeded_randomness_gives_the_same_result_every_time(mark, toy):
    work = """
        import random, numpy as np
        first = random.random() + np.random.rand() + np.random.default_rng().random() + hash("a") % 7
    """
    assert mark(toy, work).questions[0].status == "incorrect"
    assert mark(toy, work) == mark(toy, work)
