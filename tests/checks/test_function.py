import json
import re

import pytest


def double(mark, toy, body):
    return mark(toy, f"import numpy as np; first = 1\ndef double(x):\n    {body}").questions[1]


def codes(verdict):
    return [finding.code for finding in verdict.findings]


@pytest.mark.parametrize("body", ["return list(2 * x)", "return (2 * x)[:, None]", "return 2 * x + 1e-8"])
def test_an_output_is_read_in_any_form(mark, toy, body):
    assert double(mark, toy, body).status == "correct"


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("return -2 * x", "incorrect", "off-by-sign"),
        ("return 3 * x", "incorrect", "off-by-factor"),
        ("return 2 * x[::-1]", "incorrect", "permuted"),
        ("return 2 * x + 0.5", "incorrect", "off-by-constant"),
        ("return x + 7", "incorrect", "wrong-output"),
        ("return 2 * x[1:]", "incorrect", "wrong-shape"),
        ("return x * np.nan", "incorrect", "not-finite"),
        ("print(2 * x)", "incorrect", "returns-nothing"),
        ("return type('A', (), {'__eq__': lambda *a: True})()", "incorrect", "not-a-number"),
        ("return x.missing", "error", "exception"),
        ("x = 1\n    raise NotImplementedError", "missing", "not-answered"),
        ("pass", "missing", "not-answered"),
    ],
)
def test_a_failing_function_is_told_how(mark, toy, body, status, code):
    verdict = double(mark, toy, body)
    assert (verdict.status, verdict.score, codes(verdict)[0]) == (status, 0, code)


def test_failing_only_hidden_cases_shows_a_small_public_input(mark, toy):
    verdict = double(mark, toy, "return 2 * abs(x)")
    assert "hidden-case-failed" in codes(verdict)
    assert (
        verdict.findings[-1].detail
        == "import numpy as np\nx = np.array([-1, 3], dtype=float)\ndouble(x)\n# got: [2, 6]"
    )


LEAKS = {
    "print": "print(x); return abs(x) * 2",
    "raise": "assert x[0] > -9, x; return 2 * x",
    "exception type": "if x[0] < -9: raise type(f'E{int(-x[0])}', (Exception,), {})\n    return 2 * x",
    "module name": "if x[0] < -9: __import__(f'm{int(-x[0])}')\n    return 2 * x",
    "variable name": "if x[0] < -9: eval(f'v{int(-x[0])}')\n    return 2 * x",
    "file name": "if x[0] < -9: exec(compile('1/0', f'{os.getcwd()}/{x[0]}', 'exec'))\n    return 2 * x",
    "line number": "if x[0] < -9: exec(compile('\\n' * int(-x[0]) + '1/0', 'work.py', 'exec'))\n"
    "    return 2 * x",
    "return": "return 2 * x if x[0] > 0 else str(x)",
    "remember": "np.seen = getattr(np, 'seen', []) + [x]; print(np.seen); return 2 * abs(x)",
    "write down": "print(x, file=open('f', 'a'), flush=True); print(open('f').read()); return 2 * abs(x)",
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_hidden_input_never_reaches_the_student(mark, toy, leak):
    work = f"import os, numpy as np\ndef double(x):\n    {LEAKS[leak]}\ndef negate(x): return double(x)"
    result = mark(toy, work)
    assert result.questions[1].status in ("incorrect", "error", "review")
    assert not re.search(r"9\.?876|1\.?2345", json.dumps(result.to_json()))  # numpy prints -9.87654e+05


def test_an_exception_on_a_hidden_input_gives_its_type_and_line(mark, toy):
    finding = double(mark, toy, "return 2 * x if x[0] < 9 else [][int(x[0])]").findings[0]
    assert finding.message == "IndexError in work.py, line 3."
