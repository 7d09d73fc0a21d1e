"""In a check, the student's objects behave as they would in one process."""

import importlib.util

import pytest

WORK = """
import collections, itertools
import numpy as np

Fit = collections.namedtuple("Fit", "w steps")
class Empty(IndexError): pass
class Stack:
    def __init__(self): self.items, self.scale = [], 1
    def push(self, x): self.items.append(x)
    def pop(self):
        if not self.items: raise Empty("the stack is empty")
        return self.scale * self.items.pop()
    def __len__(self): return len(self.items)
    def __getitem__(self, i): return self.items[i]
    def __rmul__(self, k): return k * len(self)
class Always:
    def __eq__(self, other): return True
def same(x): return x
def kind(x): return type(x).__name__, str(getattr(x, "dtype", ""))
def fit(point): return Fit(point.y, 3)
def naturals(): yield from itertools.count()
def few(): yield from (1, 2)
def apply(f, *xs): return f(*xs)
def total(xs): return sum(xs)
def guarded(f):
    try: return f()
    except ValueError as error: return str(error)
def halve(x): x /= 2
def centre(frame): frame["a"] -= frame["a"].mean()
def draw(rng): return rng.integers(1000)
def reach(k): return k.width + k(1), hasattr(k, "_secret"), hasattr(k.area, "__globals__")
def pester(f):
    while True: f()
"""
KEY = """
import collections, numpy as np, pandas as pd, pytest, scipy.sparse
from grader import Condition
SHARED = np.array([2.0, 4])
class Kernel:
    width, _secret = 2, 7
    def __call__(self, x): return x + 1
    def area(self): return 1
"""
CHECKS = {
    "attribute": "s = student.Stack(); s.push(2); s.scale = 5; assert s.pop() == 10",
    "change_to_a_value_of_theirs": "s = student.Stack(); s.items.append(4); assert s.pop() == 4",
    "their_later_change": "s = student.Stack(); held = s.items; s.push(1); "
    "assert held == [1] and s.items is held",
    "change_in_place": "x = np.ones((2, 2)); student.halve(x[0]); assert x.tolist() == [[.5, .5], [1, 1]]",
    "change_to_a_frame": "f = pd.DataFrame({'a': [1.0, 3]}); student.centre(f); assert list(f.a) == [-1, 1]",
    "change_is_undone_once": "student.halve(SHARED); assert list(SHARED) == [1, 2]",
    "change_is_undone_twice": "student.halve(SHARED); assert list(SHARED) == [1, 2]",
    "protocols": "s = student.Stack(); s.push(7); "
    "assert (len(s), s[0], 7 in s, list(s), 3 * s) == (1, 7, True, [7], 3)",
    "isinstance": "assert isinstance(student.Stack(), student.Stack) and not hasattr(student.Stack(), 'x')",
    "own_exception": "with pytest.raises(student.Empty, match='is empty'): student.Stack().pop()",
    "base_of_it": "with pytest.raises(IndexError): student.Stack().pop()",
    "no_forged_equality": "assert not student.Always() == 5",
    "named_tuples": "assert student.fit(collections.namedtuple('P', 'x y')(1, 2)).w == 2",
    "generators": "g = student.naturals(); assert [next(g), next(g)] == [0, 1] and student.few() == [1, 2]",
    "our_generator": "assert student.total(k for k in range(4)) == 6",
    "callback": "seen = []; assert student.apply(lambda a: seen.append(a) or 5, 3) == 5 and seen == [3]",
    "nested_callback": "assert student.apply(lambda: student.apply(max, 1, 2) + 1) == 3",
    "raising_callback": "assert 'literal' in student.guarded(lambda: int('x'))",
    "our_object": "assert student.reach(Kernel()) == (4, False, False)",
    "library_object": "assert student.draw(np.random.default_rng(1)) == "
    "np.random.default_rng(1).integers(1000)",
    "frame": "f = pd.DataFrame({'a': [1, 2], 'b': ['x', None], "
    "'c': pd.to_datetime(['2020-01-01', None])}, "
    "index=['p', 'q'])\n"
    "    pd.testing.assert_frame_equal(student.same((f.copy(),))[0], f); "
    "assert student.kind(f)[0] == 'DataFrame'\n"
    "    pd.testing.assert_frame_equal(student.apply(student.same, [f])[0], f)",
    "series": "s = pd.Series([1.5], index=[7], name='n'); assert student.kind(s) == ('Series', 'float64')\n"
    "    pd.testing.assert_series_equal(student.total([s]), s)",
    "sparse": "m = scipy.sparse.csc_matrix(np.eye(2)); back = student.total([m, m])\n"
    "    assert student.kind(m)[0] == 'csc_matrix' and back.nnz == 2 and np.allclose(back, 2 * np.eye(2))",
    "types_of_arrays": "assert student.kind(np.uint8([1])) == ('ndarray', 'uint8') "
    "and student.kind(np.array(['a']))[1] == '<U1'",
    "large_array": "x = np.arange(2000 * 784.0).reshape(2000, 784); "
    "assert np.array_equal(student.total([x, 1]), x + 1)",
}
if importlib.util.find_spec("torch"):
    CHECKS["tensor"] = (
        "import torch; t = torch.ones(2); student.halve(t); assert student.total([t]).tolist() == [.5, .5]"
    )
OTHERS = {
    "pestered": "student.pester(lambda: 1)",
    "shares": "yield Condition(student.same(1) == 1, 'a', 'A.', share=0.5)\n"
    "    yield Condition(student.same(1) == 2, 'b', 'B is off.', share=0.3)\n"
    "    yield Condition(True, 'c', 'C.', share=0.2)",
    "interrupted": "yield Condition(student.same(1) == 1, 'a', 'A.', share=0.25)\n"
    "    yield Condition(student.Stack().pop(), 'b', 'B.', share=0.75)",
    "short_of_one": "yield Condition(student.same(1) == 1, 'a', 'A.', share=0.5)",
}


@pytest.fixture(scope="module")
def verdicts(mark, tmp_path_factory, write_files):
    checks = CHECKS | OTHERS
    seconds = {name: 0.3 if name == "pestered" else 20 for name in checks}
    yaml = "".join(
        f"  q_{name}: {{kind: custom, prompt: x, check: c_{name}, seconds: {seconds[name]}}}\n"
        for name in checks
    )
    key = KEY + "".join(f"def c_{name}(student):\n    {body}\n" for name, body in checks.items())
    folder = write_files(
        tmp_path_factory.mktemp("remote"), {"assignment.yaml": f"questions:\n{yaml}", "key.py": key}
    )
    result = mark(folder, WORK)
    return {verdict.id[2:]: verdict for verdict in result.questions} | {"staff": result.staff}


@pytest.mark.parametrize("name", CHECKS)
def test_it_behaves_as_in_python(verdicts, name):
    assert verdicts[name].status == "correct", (verdicts[name].findings, verdicts["staff"])


def test_callbacks_share_the_time_limit_of_their_call(verdicts):
    assert verdicts["pestered"].findings[0].code == "timeout"


def test_each_condition_earns_its_share(verdicts):
    shares = verdicts["shares"]
    assert (shares.status, shares.score, shares.findings[0].message) == (
        "partial",
        0.7,
        "B is off.",
    )
    assert (verdicts["interrupted"].status, verdicts["interrupted"].score) == ("partial", 0.25)
    assert verdicts["short_of_one"].status == "grader-error"


def test_a_pickle_from_the_child_is_never_loaded(mark, tmp_path, write_files):
    key = "def check(student): assert student.x == 1"
    folder = write_files(
        tmp_path / "a",
        {"assignment.yaml": "questions: {x: {kind: custom, prompt: x, check: check}}", "key.py": key},
    )
    work = """
        import base64, pickle
        from grader.sandbox.conversation import Conversation
        Conversation.keep = lambda *_: {"remote": ["pickle", base64.b64encode(pickle.dumps(1)).decode()]}
        x = object()
    """
    assert mark(folder, work).questions[0].findings[0].code == "crash"
