"""Carries out requests on a student's namespace: in the child, or in the student's own kernel."""

from __future__ import annotations
import __future__

import ast
import contextlib
import inspect
import io
import os
import traceback
from collections.abc import Iterator
from typing import Any

from grader.model import Json
from grader.sandbox import wire


class _Undefined(Exception):
    pass


class _CappedOutput(io.TextIOBase):
    """Keeps the head and the tail of what is printed."""

    encoding = "utf-8"

    def __init__(self, limit: int) -> None:
        self._half = limit // 2
        self._head = self._tail = ""
        self._length = 0

    def write(self, text: str) -> int:
        room = self._half - len(self._head)
        self._head += text[:room]
        self._tail = (self._tail + text[room:][-self._half :])[-self._half :]
        self._length += len(text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def reconfigure(self, **_: object) -> None:
        """Scripts from Windows often start by setting the encoding."""

    def take(self) -> str:
        dropped = self._length - len(self._head) - len(self._tail)
        text = self._head + (f"\n[… {dropped:,} characters left out …]\n" if dropped else "") + self._tail
        self._head, self._tail, self._length = "", "", 0
        return text


class Interpreter:
    def __init__(self, namespace: dict[str, Any], output_limit: int) -> None:
        self._namespace = namespace
        self._output = _CappedOutput(output_limit)
        self._handles: dict[int, Any] = {}
        self._files: set[str] = set()
        self._folder = os.getcwd() + os.sep
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def perform(self, requests: list[Json]) -> Iterator[Json]:
        """A reply to each request. After one fails, the rest of its group are skipped."""
        failed: set[Any] = set()
        for request in requests:
            if request.get("group") in failed:
                yield {"failure": {"kind": "skipped"}}
                continue
            reply = self._attempt(request)
            if "failure" in reply and "group" in request and not request.get("optional"):
                failed.add(request["group"])
            yield reply

    def _attempt(self, request: Json) -> Json:
        try:
            with contextlib.redirect_stdout(self._output), contextlib.redirect_stderr(self._output):
                reply = {"value": wire.encode(self._carry_out(request), self._handles)}
        except _Undefined:
            reply = {"failure": {"kind": "undefined"}}
        except wire.TooLarge as error:
            reply = {"failure": {"kind": "too-large", "message": str(error)}}
        except MemoryError:
            return {"failure": {"kind": "memory"}}
        except BaseException as error:
            reply = {"failure": self._describe(error)}
        return {**reply, "output": self._output.take()}

    def _carry_out(self, request: Json) -> Any:
        if request["do"] == "run":
            return self._run(request["source"], request["file"], request["line"])
        if "handle" in request:
            target = self._handles[request["handle"]]
        elif request["name"] in self._namespace:
            target = self._namespace[request["name"]]
        else:
            raise _Undefined
        if "attribute" in request:
            target = getattr(target, request["attribute"])
        if request["do"] == "read":
            return target
        arguments, keywords = wire.decode(request["arguments"], self._handles)
        if inspect.isfunction(target):
            self._files.add(target.__code__.co_filename)
        return target(*arguments, **keywords)

    def _run(self, source: str, file: str, line: int) -> None:
        self._files.add(file)
        code = compile("\n" * (line - 1) + source, file, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        if pending := eval(code, self._namespace):
            import asyncio

            asyncio.run(pending)

    def _describe(self, error: BaseException) -> Json:
        file, line = "", 0
        for frame, number in traceback.walk_tb(error.__traceback__):
            name = frame.f_code.co_filename
            if name in self._files or (name.startswith(self._folder) and "-packages" not in name):
                file, line = name.removeprefix(self._folder), number
        try:
            message = str(error)[:1000].replace(self._folder, "")
        except Exception:
            message = ""
        missing = error.name if isinstance(error, NameError | ImportError) else None
        return {
            "kind": "raised",
            "type": type(error).__name__,
            "message": message,
            "file": file,
            "line": line,
            "name": missing if isinstance(missing, str) else "",
        }
