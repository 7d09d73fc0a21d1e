"""The trusted end of the wire to one child: it sends requests, and waits for each reply within a limit."""

from __future__ import annotations

import contextlib
import json
import re
import signal
import time
from collections.abc import Sequence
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
_GARBLED = Failure("crash", message="it wrote on the grader's connection")


class _Fault(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def read_reply(data: Any, output_limit: int) -> Reply:
    """A reply from its JSON, which may be forged."""

    def text(value: object, limit: int) -> str:
        return _ADDRESS.sub("", wire.clean_text(value[:limit])) if isinstance(value, str) else ""

    output = text(data.get("output"), output_limit + 100)
    match data:
        case {
            "failure": {"kind": "raised" | "undefined" | "too-large" | "skipped" | "memory" as kind} as why
        }:
            line = why.get("line")
            failure = Failure(
                kind,
                type=text(why.get("type"), 80),
                message=text(why.get("message"), 1000),
                file=text(why.get("file"), 300),
                line=line if isinstance(line, int) and 0 < line < 10**7 else 0,
                name=text(why.get("name"), 200),
            )
            return Reply(failure=failure, output=output)
        case {"value": value}:
            return Reply(wire.decode(value), output=output)
    raise wire.Garbled("neither a value nor a failure")


class Connection:
    def __init__(self, child: Child, limits: Limits, greeting: Json) -> None:
        self._child = child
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
        self._send({**greeting, "output": limits.output_characters})

    def close(self) -> int:
        was_open, self._open = self._open, False
        return self._child.end() if was_open else 0

    def request(self, requests: Sequence[Json]) -> None:
        self._send({"first": self._sent, "requests": requests})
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
        return reply

    def _send(self, message: Json) -> None:
        with contextlib.suppress(OSError):  # a dead child is reported when its reply is due
            self._child.send(wire.frame(message))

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
                data = self._child.receive(_TICK)
                if data == b"" or (data is None and meter and not meter.alive):
                    raise _Fault(self._cause_of_death())
                self._buffer += data or b""
                if time.monotonic() - ticked >= _TICK:
                    meter = meter or Meter(self._child.pid)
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
        status = self.close()
        if status >= 0:
            return Failure("crash", message=f"it exited with status {status}")
        if status == -9:  # our own kill: it was still there
            return Failure("crash", message="it was killed, or closed the grader's connection")
        return Failure("crash", message=(signal.strsignal(-status) or "a signal").lower())
