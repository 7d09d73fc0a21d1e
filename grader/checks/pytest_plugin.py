"""Runs pytest on one file, for one student, and gives a mark for each test."""

from __future__ import annotations

import contextlib
import io
import os
import re
import sys
import threading
import warnings
from collections.abc import Generator, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest import mock

import pytest

from grader.checks.asserting import Stopped, outcome_of
from grader.checks.base import Outcome
from grader.checks.examinee import Examinee
from grader.checks.imitation import TestLine, imitated
from grader.checks.scope import KeyFault
from grader.checks.tally import Mark
from grader.model import Finding

if TYPE_CHECKING:
    from grader.checks.tests import Tests

_MOST_RESTARTS = 3  # in one question, whose other tests are then not run
_MOST_DETAIL = 2000
_ONE_AT_A_TIME = threading.RLock()  # pytest takes over sys.modules and the standard streams
_OPTIONS = (
    *("-c", os.devnull, "--import-mode=importlib", "--capture=sys", "--tb=no", "-q", "--no-header"),
    *(f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "doctest", "junitxml", "pastebin")),
    *(f"-pno:{name}" for name in ("stepwise", "unraisableexception", "threadexception", "debugging")),
    *("-o", "markers=public\nweight"),
)


def _matches(item: pytest.Item, pattern: str) -> bool:
    """A test goes by its own name, its class's, or either with its parameters."""
    path = item.nodeid.partition("::")[2]
    bare = path.partition("[")[0]
    return any(
        name == pattern or fnmatchcase(name, pattern) for name in (path, item.name, bare, *bare.split("::"))
    )


class Suite:
    """One question's tests, for one student."""

    def __init__(self, question: Tests, name: str, folder: Path) -> None:
        self._question, self._folder, self._file = question, folder, folder / question.tests
        self._modules = question.modules_used(name)
        self._restarts = 0
        self._listed: Sequence[pytest.Item] | None = None

    def is_hidden(self, item: pytest.Item) -> bool:
        return not (
            item.get_closest_marker("public") or any(_matches(item, one) for one in self._question.public)
        )

    def weight(self, item: pytest.Item) -> float:
        stated = [weight for pattern, weight in self._question.weights.items() if _matches(item, pattern)]
        marker = item.get_closest_marker("weight")
        weight = stated[0] if stated else next(iter(marker.args), None) if marker else 1
        if not isinstance(weight, int | float) or not 0 <= weight < float("inf"):
            raise KeyFault(f"{self._question.tests}: a weight must be a number, as in weight(2)")
        return float(weight)

    def may_have(self, *, hidden: bool) -> bool:
        """Starting pytest for nothing would double its cost."""
        if self._listed is not None:
            return any(self.is_hidden(item) == hidden for item in self._listed)
        files = (self._file, *self._file.parent.glob("conftest.py"))
        return hidden or bool(self._question.public) or any(b"public" in one.read_bytes() for one in files)

    def listed(self) -> Sequence[pytest.Item] | None:
        """With no student; None where that cannot be told without one."""
        plugin = self._session(None, set(), hidden=True)
        return None if plugin.stopped else plugin.items

    def faults(self) -> Iterator[str]:
        items = self.listed()
        for pattern in (*self._question.public, *self._question.weights) if items is not None else ():
            if not any(_matches(item, pattern) for item in items or ()):
                yield f"{self._question.tests} has no test {pattern}"

    def run(self, work: Examinee, *, hidden: bool) -> list[Mark] | Outcome:
        """After a hang or a crash the student's objects are gone, so pytest starts again on what is left."""
        marks: dict[str, Mark] = {}
        while True:
            with TestLine(work, self._question.seconds, hidden=hidden) as line:
                plugin = self._session(line, set(marks), hidden=hidden)
            if plugin.stopped:
                return plugin.stopped
            self._listed, marks = plugin.items, marks | plugin.marks
            self._restarts += line.broken
            left = [item for item in plugin.chosen if item.nodeid not in marks]
            if left and not line.broken:
                raise KeyFault(f"pytest stopped before the end of {self._question.tests}")
            if not left or self._restarts >= _MOST_RESTARTS:
                unrun = Outcome(0.0, (Finding("not-run", "After that, the other tests were not run."),))
                return [*marks.values(), *(Mark(self.weight(item), unrun, hidden) for item in left)]

    def _session(self, line: TestLine | None, done: set[str], *, hidden: bool) -> _Plugin:
        plugin = _Plugin(self, line, done, hidden)
        place = (str(self._file), f"--rootdir={self._folder}", f"--confcutdir={self._folder}")
        with _ONE_AT_A_TIME, self._apart(), imitated(self._modules, line, self._file):
            status = pytest.main([*place, *_OPTIONS, *["--collect-only"] * (not line)], [plugin])
        if plugin.fault:
            raise KeyFault(f"{self._question.tests}: {plugin.fault}")
        if not plugin.collected and not plugin.stopped:
            raise KeyFault(f"pytest could not load {self._question.tests} or its conftest.py ({status!r})")
        return plugin

    @contextlib.contextmanager
    def _apart(self) -> Iterator[None]:
        """Nothing that the tests keep is left for the next student."""
        private = self._folder / "private"
        home, earlier = os.getcwd(), set(sys.modules)
        with (
            mock.patch.dict(
                os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="", PYTEST_PLUGINS=""
            ),
            mock.patch.object(
                sys, "path", [*sys.path, *map(str, (self._file.parent, private, self._folder))]
            ),
            mock.patch.object(sys, "dont_write_bytecode", True),
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()),
            warnings.catch_warnings(),
        ):
            os.chdir(private if private.is_dir() else self._folder)
            try:
                yield
            finally:
                os.chdir(home)
                # All are found before any goes: a namespace package asks its parent for its path.
                for name in [name for name in sys.modules.keys() - earlier if self._is_own(name)]:
                    del sys.modules[name]

    def _is_own(self, module: str) -> bool:
        found = getattr(sys.modules[module], "__dict__", {})
        paths = [found.get("__file__"), *found.get("__path__", ())]
        return any(str(path).startswith(str(self._folder)) for path in paths)


class _Plugin:
    def __init__(self, suite: Suite, line: TestLine | None, done: set[str], hidden: bool) -> None:
        self._suite, self._line, self._done, self._hidden = suite, line, done, hidden
        self.items: list[pytest.Item] = []
        self.chosen: list[pytest.Item] = []
        self.marks: dict[str, Mark] = {}
        self.collected = False
        self.stopped: Outcome | None = None  # the student's code failed while the file was being imported
        self.fault = ""

    @pytest.fixture(scope="session")
    def student(self) -> Any:
        """All that the student's work defines, by name."""
        assert self._line
        return self._line.student

    def pytest_exception_interact(self, call: pytest.CallInfo[Any], report: object) -> None:
        if isinstance(report, pytest.CollectReport) and call.excinfo:
            error = call.excinfo.value.__cause__ or call.excinfo.value
            if isinstance(error, Stopped):
                self.stopped = error.outcome
            else:
                self.fault = self._named(error)

    def _named(self, error: BaseException) -> str:
        """A result file may reach the student, so only `grader verify` gives a hidden test's own words."""
        return type(error).__name__ + ("" if self._line and self._hidden else f": {error}"[:500])

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """What the author skips, or expects to fail, is no part of the question."""
        self.collected = True
        self.items = [item for item in items if not any(map(item.get_closest_marker, ("skip", "xfail")))]
        self.chosen = [item for item in self.items if self._suite.is_hidden(item) == self._hidden]
        items[:] = [item for item in self.chosen if item.nodeid not in self._done]

    def pytest_runtest_setup(self) -> None:
        if self._line:
            self._line.begin_test()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        report = yield
        assert self._line
        earlier = self.marks.get(item.nodeid)
        if (call.excinfo or call.when == "call") and (not earlier or earlier.outcome.right):
            try:
                outcome = self._line.lost or (
                    self._failed(item, call.excinfo) if call.excinfo else Outcome(1.0)
                )
                self.marks[item.nodeid] = Mark(self._suite.weight(item), outcome, self._hidden)
            except KeyFault as fault:
                self.fault = item.session.shouldstop = str(fault)
        if self._line.broken:
            item.session.shouldstop = "the student's process is gone"
        return report

    def _failed(self, item: pytest.Item, info: pytest.ExceptionInfo[BaseException]) -> Outcome:
        assert self._line
        error = info.value
        if isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
            return Outcome(
                0.0, (Finding("check-undecided", "A test was skipped. A person will look."),), "review"
            )
        misfit = isinstance(error, TypeError | ValueError | LookupError | AttributeError | ArithmeticError)
        if isinstance(error, Stopped):
            outcome = error.outcome
        elif isinstance(error, AssertionError | pytest.fail.Exception) or (
            misfit and self._line.gave_plain_value
        ):
            outcome = Outcome(0.0)  # a plain value crosses whole, so pytest would have failed it too
        elif (
            misfit
            and self._line.answered
            and not isinstance(error, pytest.FixtureLookupError | ArithmeticError)
        ):
            outcome = outcome_of(error, None, answered=True)
        else:
            raise KeyFault(self._named(error))
        if self._hidden or outcome.status == "missing":
            return outcome
        own = [entry for entry in info.traceback if entry.path == item.path]
        said = "" if isinstance(error, Stopped) else info.exconly(tryshort=True)
        said = re.sub(r"\n *Use -v.*| at 0x[0-9a-f]+", "", said)
        detail = "\n".join([*(str(entry.statement).strip() for entry in own[-1:]), said]).strip()
        finding = Finding("test-failed", f"{item.name[:200]} fails.", detail=detail[:_MOST_DETAIL])
        return Outcome(0.0, (*outcome.findings, finding), outcome.status)
