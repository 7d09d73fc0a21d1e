"""One submission's code, parsed and run so that a fault costs one step.

A hung or dead child is replaced by a new one that replays the program without the faulty step. Honest work
pays nothing for this, and a mark never depends on how far a runaway loop had got.
"""

from __future__ import annotations

import errno
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Protocol, Self

from grader.intake.program import Program, Refused, Step
from grader.intake.selection import Selection, is_candidate
from grader.model import Json
from grader.sandbox import libraries
from grader.sandbox.connection import Connection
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


@dataclass(frozen=True)
class Rules:
    """How a program is to be run."""

    public_files: Mapping[str, bytes]
    forbidden: Sequence[str]
    wanted: Collection[str] | None  # the names that will be asked for; None where any may be
    stops_cell: Callable[[Step, Failure], bool]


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

    def select(self, assignment: str, answers: Collection[str]) -> Selection:
        """Have the files parsed in the child, under the limits that they will run under."""
        connection = self._start()
        request = {"files": list(self._files), "assignment": assignment, "answers": list(answers)}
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

    def run(self, selection: Selection, rules: Rules) -> None:
        """Run the program, which fills `replies`."""
        assert self._connection
        self._program, self._rules = selection.program, rules
        folder = PurePosixPath(self._program.file).parent
        public = {str(folder / name): data for name, data in rules.public_files.items()}
        if public := {name: data for name, data in public.items() if name not in self._files}:
            self._slot.place(self._connection.child.folder, public)
        self._files = {**self._files, **public}
        self._greeting = {
            **_surroundings(self._program, selection.helpers, self._files),
            "forbidden": list(rules.forbidden),
            "output": self._limits.output_characters,
        }
        self._dropped = {step for step in self._program.steps if step.defect}
        self._run_program(self._connection)
        self._connected()

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        if self._saw_hidden and not hidden:  # or the code could print hidden inputs that it has kept
            self._disconnect()
        replies: dict[int, Reply] = {}
        while True:
            if self._main.exhausted:
                calls = (i for i, one in enumerate(requests) if one["do"] == "call")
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
        left = allowance.seconds - allowance.spent if purpose in ("run", "call") else seconds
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
            if failure.kind == "timeout" and purpose in ("call", "read"):
                return Reply(failure=Failure("timeout", message=f"{seconds:g} s"))
        return reply

    @cached_property
    def _needed(self) -> Collection[Step]:
        wanted = self._rules.wanted
        return set(self._program.steps) if wanted is None else self._program.needed_for(wanted)

    def _allowance(self, step: Step) -> _Allowance:
        return self._main if step.definition or step.imports or step in self._needed else self._spare

    def _connected(self) -> Connection:
        while not self._connection:
            left = [step for step in self._program.steps if step not in self._dropped]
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
        steps = [step for step in self._program.steps if step not in self._dropped]
        connection.send(self._greeting)
        connection.request([_request(step) for step in steps])
        used: defaultdict[int, float] = defaultdict(float)
        for position, step in enumerate(steps):
            purpose, allowance = "replay" if step in self.replies else "run", self._allowance(step)
            reply = self._await(self._limits.cell_seconds - used[step.group], purpose, allowance)
            used[step.group] += connection.seconds
            self.replies[step] = reply
            if not self._connection:
                assert reply.failure
                later = steps[position + 1 :]
                self._drop(
                    [step], replace(reply, failure=replace(reply.failure, file=step.file, line=step.line))
                )
                if allowance is self._main or reply is not _OUT_OF_TIME:
                    self._drop([other for other in later if other.group == step.group], _SKIPPED)
                if self._main.faults > MAX_FAULTS:  # even replays fail, each at another step
                    self._drop(later, _OUT_OF_TIME)
                return
            if reply.failure and reply.failure.kind != "skipped":
                connection.send({"stop": self._rules.stops_cell(step, reply.failure)})
            if purpose == "run" and allowance.exhausted and step is not steps[-1]:
                self._disconnect()
                return


def _surroundings(program: Program, helpers: Sequence[Program], files: Collection[str]) -> Json:
    """What the child must know to look like the student's own machine."""
    imports = program.imports.union(*(helper.imports for helper in helpers))
    folder, is_notebook = PurePosixPath(program.file).parent, program.module == "__main__"
    own = {name for name in imports if str(folder / f"{name}.py") in files} - {
        PurePosixPath(program.file).stem
    }
    return {
        "module": program.module,
        "file": program.file,
        "files": list(files),
        # Jupyter has loaded much of the standard library before a notebook starts.
        "own": sorted(own - sys.stdlib_module_names if is_notebook else own),
        "ipython": "IPython" in imports,
        "in_loop": is_notebook
        and "asyncio" in imports
        and not any(map(_OWN_LOOP.search, program.sources.values())),
    }


def _request(step: Step) -> Json:
    return {
        "do": "run",
        "source": step.source,
        "file": step.file,
        "line": step.line,
        "group": step.group,
        "echo": step.echo,
    }
