"""The process that a submission is parsed and run in: it answers requests until its connection closes."""

from __future__ import annotations

import json
import os
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NoReturn

import numpy

from grader.intake import documents, exhibits
from grader.intake.program import Refused
from grader.intake.selection import Wanted, select
from grader.model import Json
from grader.sandbox import chance, importing, libraries, wire
from grader.sandbox.interpreter import Interpreter
from grader.sandbox.spaces import Spaces


def _receive(reader: IO[bytes]) -> Any:
    header = reader.read(wire.HEADER.size)
    if not header:
        os._exit(0)
    return json.loads(reader.read(wire.HEADER.unpack(header)[0]))


def prepare() -> None:
    """What is the same for every submission, and so is done once where there is a server."""
    chance.tame()
    libraries.adapt_numpy()
    importing.adapt_libraries()


def rehearse() -> None:
    """Run a child's own code in the server first.

    Python rewrites code that it runs often, and caches where it finds methods. A child that did either would
    have to copy those pages.
    """
    source = (
        "import numpy as np\ndef f(x): return np.where(np.outer(x, x) @ x >= 0, np.abs(x), np.linalg.norm(x))"
    )
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": source}]}).encode()
    requests = [
        {"do": "run", "source": source, "file": "rehearsal", "line": 1},
        {"do": "call", "name": "f", "arguments": wire.encode([(numpy.ones(2),), {}])},
        {"do": "read", "name": "f"},
    ]
    for _ in range(30):
        wire.frame(documents.read("rehearsal.ipynb", notebook, ["f"]).to_json())
        interpreter = Interpreter({}, 100)
        for request in json.loads(json.dumps(requests)):
            wire.frame(interpreter.perform(request))


def _selection(root: str, request: Json) -> bytes:
    """No student code has run yet, so this reply is ours."""

    def content(name: str) -> bytes:
        if "contents" in request:
            return str(request["contents"][name]).encode("latin-1")
        path = Path(root, name)
        with path.open("rb") as file:  # one byte past the limit is enough to refuse it
            return file.read(min(path.stat().st_size, documents.MAX_FILE_BYTES + 1))

    try:
        selection = select(content, request["files"], Wanted(**request["wanted"]))
        return wire.frame({"selection": selection.to_json()})
    except Refused as refused:
        return wire.frame({"refused": vars(refused.finding)})
    except (MemoryError, RecursionError, wire.TooLarge):
        return wire.frame({"beyond": True})
    except Exception as error:
        return wire.frame({"fault": f"{type(error).__name__}: {error}"})


def _exhibits(root: str, request: Json) -> bytes:
    return wire.frame({"exhibits": exhibits.gather(Path(root), **request)})


class _Desk:
    """Answers each request in turn, also while student code waits for a function of the check's."""

    def __init__(self, reader: IO[bytes], send: Callable[[bytes], None], spaces: Spaces) -> None:
        self._reader, self._send, self._spaces = reader, send, spaces
        self._process, self._number = os.getpid(), 0
        spaces.interpreter.ask = self._ask

    def _reply(self, reply: Json) -> None:
        if os.getpid() != self._process:  # the student's code forked, and only one of the two may answer
            os._exit(0)
        try:
            self._send(wire.frame({**reply, "number": self._number}))
        except wire.TooLarge as error:
            self._reply({"failure": {"kind": "too-large", "message": str(error)}})

    def _ask(self, question: Json) -> Json:
        self._reply(question)
        return self.serve()

    def serve(self) -> Json:
        """Until a request brings the result of a callback. What follows from that is then its reply."""
        stopped = None
        while True:
            batch = _receive(self._reader)
            for self._number, request in enumerate(batch["requests"], batch["first"]):
                if request["do"] == "resume":
                    return dict(request)
                skipped = request["do"] == "run" and request["group"] == stopped
                reply = {"failure": {"kind": "skipped"}} if skipped else self._spaces.perform(request)
                self._reply(reply)
                # Whether a failure stops its cell is for the grader to say.
                if (
                    request["do"] == "run"
                    and "failure" in reply
                    and not skipped
                    and _receive(self._reader)["stop"]
                ):
                    stopped = request["group"]


def serve(reader: IO[bytes], writer: IO[bytes], root: str) -> NoReturn:
    def send(data: bytes) -> None:
        writer.write(data)
        writer.flush()

    silence = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(silence, descriptor)
    os.environ.update(HOME=root, TMPDIR=root, MPLCONFIGDIR=root, IPYTHONDIR=root)
    tempfile.tempdir = root
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore")
    send(wire.frame("ready"))
    while "programs" not in (start := _receive(reader)):
        send(_selection(root, start["select"]) if "select" in start else _exhibits(root, start["exhibits"]))
    desk = _Desk(reader, send, Spaces(root, start))
    while True:
        desk.serve()


def main() -> NoReturn:
    """Where there is no fork server, each child starts here and speaks on standard input and output."""
    prepare()
    serve(open(os.dup(0), "rb"), open(os.dup(1), "wb"), os.getcwd())  # noqa: SIM115
