"""The student's running Python, examined as a submission is: by the same wire, and in the same time."""

from __future__ import annotations

import _thread
import json
import linecache
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from grader.course.paper import Paper
from grader.intake.program import Program, Text
from grader.intake.selection import Selection
from grader.marking.blame import Blame
from grader.marking.examination import Examination
from grader.model import Json
from grader.sandbox.connection import read_reply
from grader.sandbox.interpreter import Interpreter
from grader.sandbox.values import Failure, Reply
from grader.settings import Limits


class _TimeIsUp(KeyboardInterrupt):
    """It passes through `except Exception`."""


def _stop(*_: object) -> None:
    raise _TimeIsUp


@contextmanager
def _interrupted_after(seconds: float) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
    elif hasattr(signal, "setitimer"):
        earlier = signal.signal(signal.SIGALRM, _stop)
        signal.setitimer(signal.ITIMER_REAL, seconds, 0.5)  # again and again, for a bare `except`
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, earlier)
    else:  # Windows
        (timer := threading.Timer(seconds, _thread.interrupt_main)).start()
        try:
            yield
        finally:
            timer.cancel()


class _LiveWork:
    def __init__(self, namespace: dict[str, Any], limits: Limits) -> None:
        self._interpreter, self._limits = Interpreter(namespace, limits.output_characters), limits

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        replies, stopped = [], set()
        for request in json.loads(json.dumps(requests)):
            skipped = "group" in request and request["group"] in stopped
            replies.append(reply := Reply(failure=Failure("skipped")) if skipped else self._in_time(request))
            if reply.failure and reply.failure.kind == "timeout":
                stopped.add(request.get("group"))
        return replies

    def _in_time(self, request: Json) -> Reply:
        seconds, started = request.get("seconds") or self._limits.call_seconds, time.monotonic()
        try:
            with _interrupted_after(seconds):
                data = self._interpreter.perform(request)
        except KeyboardInterrupt:
            if time.monotonic() - started < seconds:
                raise
        if time.monotonic() - started >= seconds:
            return Reply(failure=Failure("timeout", message=f"{seconds:g} s"))
        reply = read_reply(json.loads(json.dumps(data)), self._limits.output_characters)
        if reply.failure and reply.failure.type == "KeyboardInterrupt":
            raise KeyboardInterrupt
        return reply

    def converse(self, request: Json, answer: Callable[[Reply], Json | None]) -> Reply:
        limit = self._limits.output_characters
        self._interpreter.ask = lambda question: answer(read_reply(question, limit)) or {}
        return self.perform([request])[0]


class _LiveProgram(Program):
    def locate(self, file: str, number: int) -> tuple[str, str]:
        return (f" in line {number}", linecache.getline(file, number).strip()) if number else ("", "")


def examination(paper: Paper, namespace: dict[str, Any], texts: Mapping[str, Text]) -> Examination:
    program = _LiveProgram("", texts=texts)
    work = _LiveWork(namespace, paper.limits)
    return Examination(paper, work, Selection(program), Blame(program, paper.limits), {})
