"""A test that must run beside the student's code, cut into pieces that are each public or hidden."""

from __future__ import annotations

import ast
import doctest
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, ValidationError

from grader.intake import names, statements, tags
from grader.intake.program import Step
from grader.model import Json
from grader.sandbox.connection import read_reply
from grader.sandbox.values import Failure, Reply

_NUMPY_SCALAR = re.compile(
    r"\bnp\.(?:(True|False)_\b|(?:u?int|float|str_|bytes_|longdouble)\d*\(('[^']*'|[^()]*)\)|complex\d+(\([^()]*\)))"
)
_GARBLED = Failure("crash", message="it wrote on the grader's connection")


@dataclass(frozen=True, eq=False)
class Probe:
    case: int
    form: str  # "doctest", "function" or "cell"
    parts: Sequence[Json]  # statements, each with its source and its line
    hidden: bool
    reads: frozenset[str]
    binds: frozenset[str] = frozenset()
    asks: frozenset[str] = frozenset()  # names that it takes as arguments, getting None where there is none
    examples: Sequence[doctest.Example] = field(default_factory=tuple)  # with what each should print

    def request(self, question: str = "", libraries: frozenset[str] = frozenset()) -> Json:
        """`libraries` are the names under which a test may expect a library's things, or another test's."""
        given = sorted(self.reads & libraries - self.binds)
        return {"do": "test", "question": question, "form": self.form, "parts": self.parts, "given": given}


def _reads(source: str) -> frozenset[str]:
    return frozenset().union(*(step.reads for step in statements.split(source, "", 0)))


def of_doctest(case: int, text: str, hidden: bool) -> Iterator[Probe]:
    examples = [
        one for one in doctest.DocTestParser().get_examples(text) if not one.options.get(doctest.SKIP)
    ]
    parts = [
        {"source": one.source, "line": one.lineno + 1, "show": not hidden, "claims": True} for one in examples
    ]
    reads = frozenset().union(*(_reads(one.source) for one in examples))
    yield Probe(case, "doctest", parts, hidden, reads, examples=examples)


def of_function(case: int, setup: str, text: str, hidden: bool) -> Iterator[Probe]:
    """It takes along only as much of the setup as it needs, since the rest may be a hidden test's."""
    above = ast.parse(setup).body
    (function,) = ast.parse(text).body
    if not isinstance(function, ast.FunctionDef):
        raise ValueError("this is not one function")
    needed = names.needed(above, names.used(function)[0], with_effects=True)
    parts: list[Json] = [{"source": ast.unparse(one), "line": one.lineno} for one in needed]
    parts.append({"source": text, "line": setup.rstrip().count("\n") + 2, "show": not hidden})
    asks = frozenset(argument.arg for argument in (*function.args.args, *function.args.kwonlyargs))
    looked_up = re.findall(r"""\benv(?:\[|\.get\()["'](\w+)""", text)
    yield Probe(case, "function", parts, hidden, (asks - {"env"}).union(looked_up), asks=asks - {"env"})


def of_cell(case: int, text: str, hidden: bool) -> Iterator[Probe]:
    """A statement with one hidden line in it is hidden."""
    secret, inside = set(), False
    for number, line in enumerate(text.split("\n"), 1):
        inside = (inside or tags.HIDDEN[0] in line) and tags.HIDDEN[1] not in line
        secret |= {number} if inside else set()
    steps = statements.split(text, "the test", 0)
    if defect := next((step.defect for step in steps if step.defect), None):
        raise ValueError(defect.message)
    echoed = steps[-1] if steps and statements.shows_a_value(steps[-1]) else None

    def is_hidden(step: Step) -> bool:
        lines = range(step.line, step.line + step.source.count("\n") + 1)
        # A cell magic is one line, which holds the whole cell as a string.
        return hidden or tags.HIDDEN[0] in step.source or not secret.isdisjoint(lines)

    for concealed, group in itertools.groupby(steps, is_hidden) if steps else [(hidden, iter(()))]:
        run = list(group)
        parts = [
            {"source": step.source, "line": step.line, "show": not concealed, "echo": step is echoed}
            for step in run
        ]
        reads, binds = (
            frozenset().union(*(getattr(step, key) for step in run)) for key in ("reads", "binds")
        )
        yield Probe(case, "cell", parts, concealed, reads, binds)


class _Run(BaseModel):
    line: int
    failure: Json | None
    raised: str
    printed: str
    complaint: str
    value: str | None
    seen: list[tuple[str, str]] = []


class _Report(BaseModel):
    runs: list[_Run]
    suspects: list[str]


@dataclass(frozen=True)
class Observation:
    """How a probe went. `detail` is for a public one only."""

    passed: bool
    failure: Failure | None = None  # what stopped it, other than an output that differs
    detail: str = ""
    value: str | None = None  # that ends a cell
    suspects: Sequence[str] = ()


def observe(probe: Probe, reply: Reply) -> Observation:
    """The child may have forged the reply."""
    if reply.failure:
        return Observation(False, reply.failure)
    try:
        report = _Report.model_validate(reply.value)
    except ValidationError:
        return Observation(False, _GARBLED)
    for number, run in enumerate(report.runs):
        failure = (
            read_reply({"failure": {**run.failure, "kind": "raised"}}, 0).failure if run.failure else None
        )
        example = probe.examples[number] if number < len(probe.examples) else None
        if example and not _as_expected(example, run):
            return Observation(False, None if example.exc_msg else failure, _difference(probe, example, run))
        if not example and (failure or _complained(probe, run)):
            return Observation(False, failure, _failed_line(probe, run))
    complete = len(report.runs) == len(probe.parts) or (probe.form == "function" and report.runs)
    value = report.runs[-1].value if report.runs else None
    return (
        Observation(True, value=value, suspects=report.suspects) if complete else Observation(False, _GARBLED)
    )


def without_numpy(text: str) -> str:
    """NumPy 2 writes np.True_ and np.float64(0.5) where NumPy 1 wrote True and 0.5."""
    return _NUMPY_SCALAR.sub(lambda found: found[1] or found[2] or found[3] or "", text)


def _as_expected(example: doctest.Example, run: _Run) -> bool:
    flags = sum(flag for flag, on in example.options.items() if on)
    want, got = (example.exc_msg, run.raised) if run.failure else (example.want, _ended(run.printed))
    if want is None:
        return False
    if run.failure and flags & doctest.IGNORE_EXCEPTION_DETAIL:
        want, got = (text.partition(":")[0].strip().rpartition(".")[2] for text in (want, got))
    check = doctest.OutputChecker().check_output
    return check(want, got, flags) or check(without_numpy(want), without_numpy(got), flags)


def _ended(printed: str) -> str:
    return printed if printed.endswith("\n") or not printed else f"{printed}\n"


def _complained(probe: Probe, run: _Run) -> bool:
    """A cell may report a failure on standard error. What it writes there for everybody is only a remark."""
    part = next((part for part in probe.parts if part["line"] == run.line), None)
    always = part and re.match(r"print\(|sys\.stderr\.", part["source"])
    return probe.form == "cell" and bool(run.complaint.strip()) and not always


def _block(label: str, text: str) -> list[str]:
    lines = re.sub(r" at 0x[0-9a-f]+", "", text.rstrip("\n")[:1500]).split("\n")
    return [f"{label}: {lines[0]}"] if len(lines) == 1 else [f"{label}:", *(f"    {line}" for line in lines)]


def _values(run: _Run) -> list[str]:
    """Without those that only repeat what the test says."""
    telling = [(source, value) for source, value in run.seen[:6] if source != value]
    return [line for source, value in telling for line in _block(f"  {source[:200]}", without_numpy(value))]


def _difference(probe: Probe, example: doctest.Example, run: _Run) -> str:
    earlier = [one for one in probe.examples if one.lineno <= example.lineno][-8:]
    typed = [">>> " + one.source.rstrip("\n").replace("\n", "\n... ") for one in earlier]
    expected = _block("Expected", example.exc_msg or example.want or "nothing")
    got = _block("Got", (run.raised if run.failure else without_numpy(run.printed)) or "nothing")
    return "\n".join([*typed, *expected, *got, *_values(run)])


def _failed_line(probe: Probe, run: _Run) -> str:
    """The line is looked for among those that were sent, so a forged number shows nothing else."""
    lines: list[str] = []
    for part in probe.parts:
        body = ast.parse(part["source"]) if part["line"] <= run.line else ast.Module([], [])
        for node in ast.walk(body):
            if isinstance(node, ast.stmt) and node.lineno <= run.line - part["line"] + 1 <= (
                node.end_lineno or 0
            ):
                lines = (ast.get_source_segment(part["source"], node) or "").split("\n")[:8]
    said = run.raised if run.failure else run.complaint
    return "\n".join([*lines, *_values(run), *said.strip()[:1500].split("\n")])
