"""The warm server. It is started by exec and sees neither keys nor submissions, so a fork inherits none.

It branches: a copy of it loads one more family of libraries, and serves those who use just these.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
import shutil
import signal
import socket
import sys
import traceback
from pathlib import Path
from typing import NoReturn

from grader.model import Json
from grader.sandbox import child, memory, pools, shell, warming
from grader.sandbox.confinement import Confinement, adopt_orphans
from grader.sandbox.readable import library_folders

_WORTH_GATHERING = 8  # children; it costs a copy of the memory that a branch shares with its parent


class _Server:
    def __init__(self, control: socket.socket, workspace: Path) -> None:
        self._control, self._workspace = control, workspace
        self._confinement = Confinement()
        self._child = self._forks = 0
        self._branches: list[int] = []

    def serve(self) -> None:
        adopt_orphans()
        try:
            while True:
                message, descriptors, _, _ = socket.recv_fds(self._control, 2**20, 1)
                if not message:
                    return
                self._control.send(json.dumps(self._answer(json.loads(message), descriptors)).encode())
        finally:
            self._end_child()

    def _answer(self, request: Json, descriptors: list[int]) -> Json:
        confinement = self._confinement
        match request["do"]:
            case "configure":
                paths = json.loads(Path(request["readable"]).read_bytes())
                confinement.allow([Path(path) for path in paths], self._workspace)
                confinement.respect_permissions(request["closed"])
                return {"level": confinement.level, "lacking": confinement.lacking, "uid": confinement.uid}
            case "preload":
                self._preload(request["modules"], request["warm"])
                return {}
            case "branch":
                self._branch(descriptors[0])
                return {}
            case "fork":
                self._forks += 1
                if self._forks == _WORTH_GATHERING:
                    memory.fill_gaps()
                    memory.gather_into_huge_pages()
                self._child = os.fork()
                if not self._child:
                    self._become_child(descriptors[0], request)
                os.close(descriptors[0])
                return {"pid": self._child}
        return {"status": self._end_child()}

    def _preload(self, modules: list[str], warm: bool) -> None:
        gc.disable()  # importing makes many objects and little garbage
        if warm:
            shell.shell()
        for name in modules:
            with contextlib.suppress(Exception):  # the student's own import will report it
                importlib.import_module(name)
        if warm:
            warming.use_once(modules)
            child.rehearse()
        # A collection in the child would touch, and so copy, every page of the server.
        gc.freeze()
        gc.enable()

    def _branch(self, control: int) -> None:
        self._branches = [pid for pid in self._branches if not os.waitpid(pid, os.WNOHANG)[0]]
        if pid := os.fork():
            self._branches.append(pid)
            os.close(control)
            return
        try:
            self._control.close()
            self._control, self._branches, self._forks = socket.socket(fileno=control), [], 0
            self.serve()
        finally:
            os._exit(0)

    def _become_child(self, connection: int, request: Json) -> NoReturn:
        try:
            self._control.close()
            os.setsid()
            self._confinement.apply(request["folder"], request["memory_mb"])
            child.serve(open(connection, "rb"), open(connection, "wb"), request["folder"])  # noqa: SIM115
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)

    def _end_child(self) -> int:
        """Kill the child and all that it started, and return how it ended."""
        if not self._child:
            return 0
        ended, self._child = self._child, 0
        os.kill(ended, signal.SIGKILL)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(ended, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(ended, 0)[1])
        with contextlib.suppress(ChildProcessError):
            while True:
                os.waitpid(-ended, 0)
        return status


def main() -> NoReturn:
    control, workspace = socket.socket(fileno=int(sys.argv[1])), sys.argv[2]
    sys.path[:] = library_folders()
    child.prepare()
    pools.allow()
    with contextlib.suppress(ConnectionError):
        _Server(control, Path(workspace)).serve()
    with contextlib.suppress(ChildProcessError):  # each branch ends its own child
        while True:
            os.wait()
    shutil.rmtree(workspace, ignore_errors=True)  # the grader may have been killed
    os._exit(0)
