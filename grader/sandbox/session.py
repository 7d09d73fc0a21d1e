"""One submission's code, run so that a fault costs one step.

A hung or dead child is replaced by a new one that replays the program without the faulty step. Honest work
pays nothing for this, and a mark never depends on how far a runaway loop had got.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol, Self

from grader.intake.program import Program, Step
from grader.model import Json
from grader.sandbox.connection import Connection
from grader.sandbox.slot import Slot
from grader.sandbox.values import Failure, Reply
from grader.settings import Limits

MAX_FAULTS = 40
_REPLAY_ALLOWANCE = 4  # replays are free, up to this many times the submission's limit
_SKIPPED = Reply(failure=Failure("skipped"))
_OUT_OF_TIME = Reply(failure=Failure("budget"))


class Work(Protocol):
    """A student's namespace, after their code has run."""

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        """A reply to each request. `hidden` says that the requests carry inputs that must stay secret."""


class Session:
    def __init__(
        self,
        slot: Slot,
        program: Program,
        files: Mapping[str, bytes],
        limits: Limits,
        forbidden: Sequence[str],
    ) -> None:
        self._slot, self._program, self._files, self._limits = slot, program, files, limits
        self._greeting = {
            "module": program.module,
            "file": program.file.rpartition("/")[2],
            "forbidden": list(forbidden),
            "colab": "google.colab" in program.imports,
        }
        self._connection: Connection | None = None
        self._dropped: set[Step] = {step for step in program.steps if step.defect}
        self._spent = self._replayed = 0.0
        self._faults = 0
        self._saw_hidden = False
        self.replies: dict[Step, Reply] = {}  # how each step of the program went

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._disconnect()

    def run(self) -> None:
        """Run the program, which fills `replies`."""
        self._connected()

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        if self._saw_hidden and not hidden:  # or the code could print hidden inputs that it has kept
            self._disconnect()
        replies: dict[int, Reply] = {}
        while True:
            if self._exhausted:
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
                replies[i] = self._await(request.get("seconds") or self._limits.call_seconds, request["do"])
                if not self._connection:
                    group = request.get("group")
                    replies |= {
                        j: _SKIPPED for j in waiting if j > i and requests[j].get("group", j) == group
                    }
                    break

    @property
    def _exhausted(self) -> bool:
        limit = self._limits.submission_seconds
        return (
            self._spent >= limit or self._replayed > _REPLAY_ALLOWANCE * limit or self._faults >= MAX_FAULTS
        )

    def _disconnect(self) -> None:
        connection, self._connection, self._saw_hidden = self._connection, None, False
        if connection:
            connection.close()

    def _await(self, seconds: float, purpose: str) -> Reply:
        """The next reply, charged to the submission unless it is a replay or only reads a value."""
        assert self._connection
        left = self._limits.submission_seconds - self._spent if purpose in ("run", "call") else seconds
        reply = self._connection.reply(min(seconds, left))
        if purpose == "replay":
            self._replayed += self._connection.seconds
        else:
            self._spent += self._connection.seconds
        if reply.failure and reply.failure.fatal:
            self._faults += 1
            self._disconnect()
            if reply.failure.kind == "timeout" and left < seconds:
                return _OUT_OF_TIME
            if reply.failure.kind == "timeout" and purpose in ("call", "read"):
                return Reply(failure=Failure("timeout", message=f"{seconds:g} s"))
        return reply

    def _connected(self) -> Connection:
        while not self._connection:
            if self._exhausted:
                settled = self.replies.keys() | self._dropped
                self._drop([step for step in self._program.steps if step not in settled], _OUT_OF_TIME)
            child = self._slot.start(self._files, self._limits.memory_mb)
            self._connection = Connection(child, self._limits, self._greeting)
            self._run_program(self._connection)
        return self._connection

    def _drop(self, steps: Sequence[Step], reply: Reply) -> None:
        self._dropped.update(steps)
        self.replies |= dict.fromkeys(steps, reply)

    def _run_program(self, connection: Connection) -> None:
        steps = [step for step in self._program.steps if step not in self._dropped]
        connection.request([_request(step) for step in steps])
        used: defaultdict[int, float] = defaultdict(float)
        for position, step in enumerate(steps):
            purpose = "replay" if step in self.replies else "run"
            reply = self._await(self._limits.cell_seconds - used[step.group], purpose)
            used[step.group] += connection.seconds
            self.replies[step] = reply
            later = steps[position + 1 :] if not self._connection or self._exhausted else []
            if not self._connection:
                assert reply.failure
                self._drop(
                    [step], replace(reply, failure=replace(reply.failure, file=step.file, line=step.line))
                )
                self._drop([other for other in later if other.group == step.group], _SKIPPED)
                if self._faults > MAX_FAULTS:  # even replays fail, each at another step
                    self._drop(later, _OUT_OF_TIME)
                return
            if purpose == "run" and later:
                self._disconnect()
                return


def _request(step: Step) -> Json:
    return {
        "do": "run",
        "source": step.source,
        "file": step.file,
        "line": step.line,
        "group": step.group,
        "optional": step.optional,
    }
