"""One submission's code, parsed and run so that a fault costs one step.

A hung or dead child is replaced by a new one that replays the program without the faulty step. Honest work
pays nothing for this, and a mark never depends on how far a runaway loop had got.
"""

from __future__ import annotations

import errno
import itertools
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, Protocol, Self

from grader.intake.program import Program, Refused, Step, Trial
from grader.intake.selection import Selection, Wanted, is_candidate
from grader.model import Json
from grader.sandbox import libraries
from grader.sandbox.connection import Connection
from grader.sandbox.reader import quick_selection
from grader.sandbox.slot import SandboxError, Slot
from grader.sandbox.values import Failure, Reply
from grader.settings import Limits

MAX_FAULTS = 40
_REPLAY_ALLOWANCE = 4  # replays are free, up to this many times the submission's limit
_SKIPPED = Reply(failure=Failure("skipped"))
_OUT_OF_TIME = Reply(failure=Failure("budget"))
_OWN_LOOP = re.compile(r"asyncio\.run\(|run_until_complete\(|run_forever\(")
_FULL_BELOW = 16 * 2**10  # bytes free
_NO_SPACE = "the temporary folder has no space left"
_SHORTAGES = {
    errno.ENOSPC: _NO_SPACE,
    errno.EDQUOT: _NO_SPACE,
    errno.EIO: "the disk gave an error",
    errno.ENFILE: "the machine has too many files open",
}


class Work(Protocol):
    """A student's namespace, after their code has run."""

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        """A reply to each request. `hidden` says that the requests carry inputs that must stay secret."""

    def converse(self, request: Json, answer: Callable[[Reply], Json | None]) -> Reply:
        """The reply to a hidden request, during which `answer` gives the results of the check's functions."""


@dataclass(frozen=True)
class Rules:
    """How a program is to be run."""

    public_files: Mapping[str, bytes]
    forbidden: Sequence[str]
    wanted: Collection[str]  # the names that will be asked for
    stops_cell: Callable[[Program, Step, Failure], bool]
    is_due: Callable[[Trial, Mapping[Step, Reply]], bool] = lambda *_: True  # from how the steps have gone


@dataclass
class _Allowance:
    """The time and the restarts that some of the work may take."""

    seconds: float
    spent: float = 0.0
    replayed: float = 0.0
    faults: int = 0

    @property
    def exhausted(self) -> bool:
        too_many = self.replayed > _REPLAY_ALLOWANCE * self.seconds or self.faults >= MAX_FAULTS
        return too_many or self.spent >= self.seconds


class Session:
    """`select`, then `run`, then any number of `perform`."""

    def __init__(
        self, slot: Slot, files: Mapping[str, bytes], limits: Limits, public: Mapping[str, bytes]
    ) -> None:
        self._slot, self._files, self._limits = slot, files, limits
        code = (data for name, data in (*files.items(), *public.items()) if is_candidate(name))
        self._libraries = tuple(
            tuple(libraries.FAMILIES[name].split()) for name in libraries.families_in(code)
        )
        self._connection: Connection | None = None
        self._dropped: set[Step] = set()
        # Experiments that no answer needs have time of their own, so they cannot use up the answers'.
        self._main, self._spare = _Allowance(limits.submission_seconds), _Allowance(limits.submission_seconds)
        self._saw_hidden = False
        self._ran_hidden = False  # `replies` are from a child that was sent a hidden test
        self.replies: dict[Step, Reply] = {}  # how each step of the program went
        self.disturbance = ""  # what went wrong with our machine meanwhile

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._disconnect()

    def _start(self) -> Connection:
        child = self._slot.start(self._files, self._limits.memory_mb, self._libraries)
        self._connection = Connection(child, self._limits)
        return self._connection

    def select(self, wanted: Wanted) -> Selection:
        """Have the files parsed in a child, under the limits that they will run under."""
        request = {"files": list(self._files), "wanted": vars(wanted)}
        quick = quick_selection(self._slot, self._files, request, self._limits)
        connection = self._start()
        if quick:
            return quick
        answer = connection.ask({"select": request}, self._limits.submission_seconds)
        self._main.spent += connection.seconds
        match answer:
            case {"selection": selection}:
                return Selection.from_json(selection)
            case {"refused": finding}:
                raise Refused(finding["code"], finding["message"], finding["hint"])
            case {"fault": str(why)} | Failure(kind="killed", message=why):
                raise SandboxError(f"reading the files failed: {why}")
        limits = f"{self._limits.submission_seconds:g} s and {self._limits.memory_mb} MB"
        raise Refused("too-hard-to-read", f"The files could not be read within the limits of {limits}.")

    def exhibits(self, request: Json) -> Any:
        """Have pictures and documents decoded, in a child that runs nothing else. None if that fails."""
        answer = self._start().ask({"exhibits": request}, self._limits.submission_seconds)
        return answer.get("exhibits") if isinstance(answer, dict) else None

    def run(self, selection: Selection, rules: Rules) -> None:
        """Run the programs, which fills `replies`."""
        assert self._connection
        self._selection, self._rules = selection, rules
        self._steps = {step: program for program in selection.programs for step in program.steps}
        folders = {PurePosixPath(program.file).parent for program in selection.programs}
        public = {
            str(folder / name): data
            for folder in sorted(folders)
            for name, data in rules.public_files.items()
        }
        if public := {name: data for name, data in public.items() if name not in self._files}:
            self._slot.place(self._connection.child.folder, public)
        self._files = {**self._files, **public}
        self._greeting = {
            **_surroundings(selection, self._files),
            "forbidden": list(rules.forbidden),
            "output": self._limits.output_characters,
        }
        self._dropped = {step for step in self._steps if step.defect}
        self._run_program(self._connection)
        self._connected()
        self._dropped.update(step for step in self._steps if isinstance(step, Trial) and step.hidden)

    def without_hidden_tests(self) -> Mapping[Step, Reply]:
        """Replies that may be shown, from a child that has seen none. They take the place of `replies`."""
        if self._ran_hidden:
            self._disconnect()
            self._connected()
        return self.replies

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        if self._saw_hidden and not hidden:  # or the code could print hidden inputs that it has kept
            self._disconnect()
        replies: dict[int, Reply] = {}
        while True:
            if self._main.exhausted:
                calls = (i for i, one in enumerate(requests) if one["do"] not in ("read", "draw"))
                replies = dict.fromkeys(calls, _OUT_OF_TIME) | replies
            waiting = [i for i in range(len(requests)) if i not in replies]
            if not waiting:
                return [replies[i] for i in range(len(requests))]
            connection = self._connected()
            self._saw_hidden |= hidden
            connection.request([requests[i] for i in waiting])
            for i in waiting:
                request = requests[i]
                seconds = request.get("seconds") or self._limits.call_seconds
                replies[i] = self._await(seconds, request["do"], self._main)
                if not self._connection:
                    group = request.get("group")
                    replies |= {
                        j: _SKIPPED for j in waiting if j > i and requests[j].get("group", j) == group
                    }
                    break

    def converse(self, request: Json, answer: Callable[[Reply], Json | None]) -> Reply:
        """A callback comes as a reply, and its result goes as a request. They share one time limit."""
        left = limit = request.get("seconds") or self._limits.call_seconds
        hidden = not request.get("public")
        while True:
            (reply,) = self.perform([{**request, "seconds": left}], hidden=hidden)
            left -= reply.seconds
            if not (reply.failure or left <= 0) and (resumed := answer(reply)):
                request = resumed
            elif reply.failure.kind == "timeout" if reply.failure else "callback" in (reply.message or ()):
                self._disconnect()
                return Reply(failure=Failure("timeout", message=f"{limit:g} s"))
            else:
                return reply

    def _disconnect(self) -> None:
        connection, self._connection, self._saw_hidden = self._connection, None, False
        if connection:
            self._look_at_the_disk(connection)
            connection.close()

    def _look_at_the_disk(self, connection: Connection) -> None:
        """A write can fail without a word, as when a file is never closed."""
        folder = connection.child.folder
        if folder.is_dir() and shutil.disk_usage(folder).free < _FULL_BELOW:
            self.disturbance = _NO_SPACE

    def _await(self, seconds: float, purpose: str, allowance: _Allowance) -> Reply:
        """The next reply, which is charged unless it is a replay or only reads a value."""
        assert self._connection
        left = allowance.seconds - allowance.spent if purpose not in ("replay", "read", "draw") else seconds
        reply = self._connection.reply(min(seconds, left))
        if purpose == "replay":
            allowance.replayed += self._connection.seconds
        else:
            allowance.spent += self._connection.seconds
        if not (failure := reply.failure):
            return reply
        if failure.kind == "killed":
            self.disturbance = f"the process that ran it was ended from outside ({failure.message})"
        self.disturbance = _SHORTAGES.get(failure.errno, self.disturbance)
        if failure.fatal:
            allowance.faults += 1
            self._disconnect()
            if failure.kind == "timeout" and left < seconds:
                return _OUT_OF_TIME
            if failure.kind == "timeout" and purpose not in ("run", "replay"):
                return Reply(failure=Failure("timeout", message=f"{seconds:g} s"))
        return reply

    @cached_property
    def _needed(self) -> Collection[Step]:
        """A second version of an answer cannot use up the time of the first."""
        wanted, homes, needed = self._rules.wanted, self._selection.homes, set[Step]()
        for program in self._selection.programs:
            first = {name for name, files in homes.items() if files[0] == program.file}
            if program is self._selection.program:
                first.update(name for name in wanted if name not in homes)
            trials = [step for step in program.steps if isinstance(step, Trial)]
            needed.update(trials, program.needed_for(first.union(*(trial.reads for trial in trials))))
        return needed

    def _allowance(self, step: Step) -> _Allowance:
        return self._main if step.definition or step.imports or step in self._needed else self._spare

    def _connected(self) -> Connection:
        while not self._connection:
            left = [step for step in self._steps if step not in self._dropped]
            unrun = [step for step in left if step not in self.replies]
            self._drop([step for step in unrun if self._allowance(step).exhausted], _OUT_OF_TIME)
            if self._spare.exhausted:  # nor are they worth replaying
                self._dropped.update(step for step in left if self._allowance(step) is self._spare)
            self._run_program(self._start())
        return self._connection

    def _drop(self, steps: Sequence[Step], reply: Reply) -> None:
        self._dropped.update(steps)
        self.replies |= dict.fromkeys(steps, reply)

    def _run_program(self, connection: Connection) -> None:
        steps = [step for step in self._steps if step not in self._dropped]
        connection.send(self._greeting)
        used: defaultdict[str, float] = defaultdict(float)
        sent, self._ran_hidden = 0, False
        for position, step in enumerate(steps):
            if isinstance(step, Trial):
                if not (step in self.replies or self._rules.is_due(step, self.replies)):
                    self._drop([step], _SKIPPED)
                    continue
                self._ran_hidden = self._saw_hidden = self._ran_hidden or step.hidden
            if position >= sent:
                batch = [*itertools.takewhile(lambda one: not isinstance(one, Trial), steps[position:])] or [
                    step
                ]
                connection.request([self._request(one) for one in batch])
                sent = position + len(batch)
            purpose, allowance = "replay" if step in self.replies else "run", self._allowance(step)
            reply = self._await(self._limits.cell_seconds - used[self._cell(step)], purpose, allowance)
            used[self._cell(step)] += connection.seconds
            self.replies[step] = reply
            if not self._connection:
                assert reply.failure
                later = steps[position + 1 :]
                self._drop(
                    [step], replace(reply, failure=replace(reply.failure, file=step.file, line=step.line))
                )
                if allowance is self._main or reply is not _OUT_OF_TIME:
                    self._drop([other for other in later if self._cell(other) == self._cell(step)], _SKIPPED)
                if self._main.faults > MAX_FAULTS:  # even replays fail, each at another step
                    self._drop(later, _OUT_OF_TIME)
                return
            if reply.failure and reply.failure.kind != "skipped" and not isinstance(step, Trial):
                connection.send({"stop": self._rules.stops_cell(self._steps[step], step, reply.failure)})
            if purpose == "run" and allowance.exhausted and step is not steps[-1]:
                self._disconnect()
                return

    def _cell(self, step: Step) -> str:
        return f"{self._steps[step].file}:{step.group}"

    def _request(self, step: Step) -> Json:
        place = {
            "space": self._steps[step].file,
            "file": step.file,
            "line": step.line,
            "group": self._cell(step),
        }
        if isinstance(step, Trial):
            return {**step.request, **place, "group": f"{self._steps[step].file}:{step.within}"}
        return {"do": "run", "source": step.source, "echo": step.echo, **place}


def _surroundings(selection: Selection, files: Collection[str]) -> Json:
    """What the child must know to look like the student's own machine."""
    everything = (*selection.programs, *selection.helpers)
    imports = frozenset[str]().union(*(program.imports for program in everything))

    def around(program: Program) -> Json:
        path, is_notebook = PurePosixPath(program.file), program.module == "__main__"
        own = {name for name in imports if str(path.parent / f"{name}.py") in files} - {path.stem}
        has_loop = any(map(_OWN_LOOP.search, program.sources.values())) if "asyncio" in imports else True
        return {
            "module": program.module,
            "answers": [name for name, homes in selection.homes.items() if program.file in homes],
            # Jupyter has loaded much of the standard library before a notebook starts.
            "own": sorted(own - sys.stdlib_module_names if is_notebook else own),
            "in_loop": is_notebook and not has_loop,
        }

    return {
        "programs": {program.file: around(program) for program in selection.programs},
        "files": list(files),
        "tested": any(isinstance(step, Trial) for program in selection.programs for step in program.steps),
        "ipython": "IPython" in imports,
        "python_2": any(program.python.startswith("2.") for program in everything),
    }
