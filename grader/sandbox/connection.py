"""The trusted end of the wire to one child: it sends requests, and waits for each reply within a limit."""

from __future__ import annotations

import contextlib
import json
import re
import signal
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.model import Json
from grader.sandbox import wire
from grader.sandbox.meter import Meter
from grader.sandbox.slot import Child, SandboxError
from grader.sandbox.values import Failure, Reply
from grader.settings import Limits

_TICK = 0.1  # a step that ends sooner is never metered
_START_SECONDS = 120
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_DYING_SECONDS = 1.0
_FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT")
_REPORTED = ("raised", "undefined", "too-large", "uncarried", "skipped", "memory")
_GARBLED = Failure("crash", message="it wrote on the grader's connection")


class _Fault(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def read_reply(data: Any, output_limit: int) -> Reply:
    """A reply from its JSON, which may be forged."""

    def text(value: object, limit: int) -> str:
        return _ADDRESS.sub("", wire.clean_text(value[:limit])) if isinstance(value, str) else ""

    output = text(data.get("output"), output_limit + 100)
    message = data if "news" in data else None
    match data:
        case {"failure": {"kind": kind} as why} if kind in _REPORTED:
            line, number, bases = why.get("line"), why.get("errno"), why.get("bases")
            failure = Failure(
                kind,
                type=text(why.get("type"), 80),
                message=text(why.get("message"), 1000),
                file=text(why.get("file"), 300),
                line=line if isinstance(line, int) and 0 < line < 10**7 else 0,
                name=text(why.get("name"), 200),
                bases=tuple(text(base, 80) for base in bases[:20]) if isinstance(bases, list) else (),
                cause=text(why.get("cause"), 1000),
                errno=number if isinstance(number, int) else 0,
            )
            return Reply(failure=failure, output=output, message=message)
        case _ if message:
            return Reply(output=output, message=message)
        case {"value": value}:
            try:
                return Reply(wire.decode(value), output=output)
            except wire.Unhashable as error:
                return Reply(failure=Failure("uncarried", message=str(error)), output=output)
    raise wire.Garbled("neither a value nor a failure")


class Connection:
    def __init__(self, child: Child, limits: Limits) -> None:
        self.child = child
        self._limits = limits
        self._buffer = bytearray()
        self._sent = self._received = 0
        self._open = True
        self.seconds = 0.0  # what the latest step was charged
        try:
            self._next_frame(_START_SECONDS)
        except _Fault:
            self.close()
            raise SandboxError("a child could not be started and confined") from None

    def ask(self, message: Json, seconds: float) -> Json | Failure:
        """Only before any student code has run, while the child's word can be taken."""
        self.send(message)
        try:
            answer: Json = json.loads(self._next_frame(seconds))
        except _Fault as fault:
            self.close()
            return fault.failure
        return answer

    def close(self) -> int:
        was_open, self._open = self._open, False
        return self.child.end() if was_open else 0

    def request(self, requests: Sequence[Json]) -> None:
        self.send({"first": self._sent, "requests": requests})
        self._sent += len(requests)

    def reply(self, seconds: float) -> Reply:
        """The next reply. After a fatal failure the child is gone."""
        try:
            data = json.loads(self._next_frame(seconds))
            if not isinstance(data, dict) or data.get("number") != self._received:
                raise wire.Garbled("out of turn")
            self._received += 1
            reply = read_reply(data, self._limits.output_characters)
        except (wire.Garbled, ValueError, RecursionError):
            reply = Reply(failure=_GARBLED)
        except _Fault as fault:
            reply = Reply(failure=fault.failure)
        if reply.failure and reply.failure.fatal:
            self.close()
        return replace(reply, seconds=self.seconds) if reply.message else reply

    def send(self, message: Json) -> None:
        with contextlib.suppress(OSError):  # a dead child is reported when its reply is due
            self.child.send(wire.frame(message))

    def _take_frame(self) -> bytes | None:
        if len(self._buffer) < wire.HEADER.size:
            return None
        (size,) = wire.HEADER.unpack_from(self._buffer)
        if size > wire.MAX_FRAME_BYTES:
            raise _Fault(_GARBLED)
        end = wire.HEADER.size + size
        if len(self._buffer) < end:
            return None
        body = bytes(self._buffer[wire.HEADER.size : end])
        del self._buffer[:end]
        return body

    def _next_frame(self, seconds: float) -> bytes:
        started = ticked = time.monotonic()
        meter: Meter | None = None
        try:
            while (body := self._take_frame()) is None:
                data = self.child.receive(_TICK)
                if data == b"" or (data is None and meter and not meter.alive):
                    raise _Fault(self._cause_of_death())
                self._buffer += data or b""
                if time.monotonic() - ticked >= _TICK:
                    meter = meter or Meter(self.child.pid)
                    meter.tick()
                    ticked = time.monotonic()
                    if meter.seconds > seconds:
                        raise _Fault(Failure("timeout"))
                    if meter.spawned_bytes > self._limits.memory_mb * 2**20:
                        raise _Fault(Failure("memory"))
            return body
        finally:
            self.seconds = min(time.monotonic() - started, _TICK) + (meter.seconds if meter else 0)

    def _cause_of_death(self) -> Failure:
        # Its connection closes a moment before it is dead, and our own kill must not be taken for the cause.
        meter, deadline = Meter(self.child.pid), time.monotonic() + _DYING_SECONDS
        while meter.alive and time.monotonic() < deadline:
            time.sleep(0.002)
            meter.tick()
        status = self.close()
        if meter.alive:
            return Failure("crash", message="it closed the grader's connection")
        if status >= 0:
            return Failure("crash", message=f"it exited with status {status}")
        outside = -status in (getattr(signal, name, None) for name in _FROM_OUTSIDE)
        words = (signal.strsignal(-status) or "a signal").lower()
        return Failure("killed" if outside else "crash", message=words)
