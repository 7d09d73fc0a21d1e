"""The process that student code runs in: it answers requests until its connection closes."""

from __future__ import annotations

import json
import os
import random
import sys
import tempfile
import warnings
from typing import IO, Any, NoReturn

import numpy.random

from grader.sandbox import shell, wire
from grader.sandbox.interpreter import Interpreter


def _receive(reader: IO[bytes]) -> Any:
    header = reader.read(wire.HEADER.size)
    if not header:
        os._exit(0)
    return json.loads(reader.read(wire.HEADER.unpack(header)[0]))


def _settle_in(folder: str) -> None:
    os.chdir(folder)
    os.environ.update(HOME=folder, TMPDIR=folder, MPLCONFIGDIR=folder, IPYTHONDIR=folder)
    tempfile.tempdir = folder
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore")
    random.seed(0)
    numpy.random.seed(0)
    # default_rng() with no seed draws its entropy here.
    vars(numpy.random.bit_generator)["randbits"] = random.Random(0).getrandbits


def rehearse() -> None:
    """Run a child's own code in the server first.

    Python rewrites code that it runs often, and a child that did so would have to copy those pages.
    """
    source = (
        "import numpy as np\ndef f(x): return np.where(np.outer(x, x) @ x >= 0, np.abs(x), np.linalg.norm(x))"
    )
    requests = [
        {"do": "run", "source": source, "file": "rehearsal", "line": 1},
        {"do": "call", "name": "f", "arguments": wire.encode([(numpy.ones(2),), {}])},
        {"do": "read", "name": "f"},
    ]
    for _ in range(30):
        for reply in Interpreter({}, 100).perform(json.loads(json.dumps(requests))):
            wire.frame(reply)


def serve(reader: IO[bytes], writer: IO[bytes], folder: str) -> NoReturn:
    silence = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(silence, descriptor)
    _settle_in(folder)
    writer.write(wire.frame("ready"))
    writer.flush()
    start = _receive(reader)
    namespace = shell.furnish(start["module"], start["file"], start["forbidden"], start["colab"])
    interpreter = Interpreter(namespace, start["output"])
    me = os.getpid()
    while True:
        batch = _receive(reader)
        for number, reply in enumerate(interpreter.perform(batch["requests"]), batch["first"]):
            if os.getpid() != me:  # the student's code forked, and only one of the two may answer
                os._exit(0)
            try:
                data = wire.frame({**reply, "number": number})
            except wire.TooLarge as error:
                data = wire.frame({"failure": {"kind": "too-large", "message": str(error)}, "number": number})
            writer.write(data)
            writer.flush()


def main() -> NoReturn:
    """Where there is no fork server, each child starts here and speaks on standard input and output."""
    serve(open(os.dup(0), "rb"), open(os.dup(1), "wb"), os.getcwd())  # noqa: SIM115
