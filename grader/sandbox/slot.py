"""A slot runs one child at a time: forked from its warm server on Linux, started afresh elsewhere."""

from __future__ import annotations

import contextlib
import errno
import json
import os
import queue
import select
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self

from grader.model import Json, UsageError
from grader.sandbox.readable import library_folders, readable
from grader.settings import Level

_ENGINE_ROOT = str(Path(__file__).parents[2])
_PASSED_ON = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "SYSTEMROOT")
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "MALLOC_ARENA_MAX")

_MOST_BRANCHES = 12
_NAME_FAULTS = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EINVAL)

Libraries = tuple[tuple[str, ...], ...]  # groups of modules, in the order in which they are loaded


class SandboxError(UsageError):
    """Our own fault, never the student's."""


@dataclass(frozen=True)
class Protection:
    level: Level
    lacking: tuple[str, ...]

    @property
    def warning(self) -> str:
        if self.level == "full":
            return ""
        state = "UNCONFINED" if self.level == "none" else "only PARTLY CONFINED"
        return f"Submitted code runs {state} on this machine, which lacks {' and '.join(self.lacking)}."

    def announce(self) -> None:
        if self.warning:
            print(f"WARNING: {self.warning}", file=sys.stderr)


@dataclass(frozen=True)
class Child:
    pid: int
    folder: Path
    send: Callable[[bytes], object]
    receive: Callable[[float], bytes | None]  # None when nothing came in time; empty at the end
    end: Callable[[], int]  # kills it and all it started, and returns its exit status


class _Resident(Protocol):
    def close(self) -> object: ...


def _command(module: str) -> list[str]:
    start = f"import sys; sys.path += {[*library_folders(), _ENGINE_ROOT]!r}; "
    return [sys.executable, "-P", "-c", f"{start}from grader.sandbox.{module} import main; main()"]


def _environment(home: Path) -> dict[str, str]:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return {
        **{name: os.environ[name] for name in _PASSED_ON if name in os.environ},
        **dict.fromkeys(_ONE_THREAD, "1"),
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR"), str(home)),
        **dict.fromkeys(("USER", "LOGNAME", "USERNAME"), "student"),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "Agg",
        "MPLCONFIGDIR": str(cache / "marginalia" / "matplotlib"),  # its font list takes seconds to build
        "JOBLIB_MULTIPROCESSING": "0",
    }


class Slot:
    """Starts its server at once, so that it warms while the caller loads an assignment."""

    def __init__(self, *, warm: bool = True, forking: bool = sys.platform == "linux") -> None:
        self._warm = warm
        with _as_our_fault():
            self._workspace = Path(tempfile.mkdtemp(prefix="marginalia-")).resolve()
        self._workspace.chmod(0o711)
        self._preloaded = False
        self._branches: dict[Libraries, socket.socket] = {}  # the least recently used first
        self._uid: int | None = None
        self.serves_many = warm and forking
        self.resident: _Resident | None = None  # a child that stays from one submission to the next
        self._server: subprocess.Popen[bytes] | None = None
        if forking:
            self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            with theirs:
                self._server = subprocess.Popen(
                    [*_command("server"), str(theirs.fileno()), str(self._workspace)],
                    pass_fds=[theirs.fileno()],
                    env=_environment(self._workspace),
                    cwd=self._workspace,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    start_new_session=True,  # Ctrl-C is for the grader; the server ends when it does
                )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._server:
            self.evict()
            self._prune(0)
            self._control.close()
            self._server.wait()
        shutil.rmtree(self._workspace, ignore_errors=True)

    def evict(self) -> None:
        resident, self.resident = self.resident, None
        with contextlib.suppress(SandboxError):  # its server may have gone first
            if resident:
                resident.close()

    def configure(self, hidden: Iterable[Path], forbidden: Iterable[str], closed: bool = False) -> Protection:
        """Say what children may never read, and learn how well they are confined.

        `closed` says that the course's own permissions keep other users out.
        """
        if not self._server:
            return Protection("none", ("Linux",))
        self.evict()
        self._prune(0)
        allowed = self._workspace / "readable.json"  # it can be longer than a message
        with _as_our_fault():
            allowed.write_text(json.dumps([str(path) for path in readable(hidden, forbidden)]))
        found = _ask(self._control, {"do": "configure", "readable": str(allowed), "closed": closed})
        allowed.unlink()
        self._uid = found["uid"]
        return Protection(found["level"], tuple(found["lacking"]))

    def preload(self, trusted: Iterable[str]) -> None:
        """Import in the server, once, what the course names."""
        if self._server and not self._preloaded:
            self._load(self._control, trusted)
            self._preloaded = True

    def _load(self, server: socket.socket, modules: Iterable[str]) -> None:
        _ask(server, {"do": "preload", "modules": list(modules), "warm": self._warm})

    def _server_with(self, libraries: Libraries) -> socket.socket:
        """What it has loaded, and in which order, never depends on who was marked before."""
        if not libraries:
            return self._control
        if libraries not in self._branches:
            parent = self._server_with(libraries[:-1])
            self._branches[libraries], theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            with theirs:
                _ask(parent, {"do": "branch"}, theirs)
            self._load(self._branches[libraries], libraries[-1])
        self._branches[libraries] = self._branches.pop(libraries)
        self._prune(_MOST_BRANCHES)
        return self._branches[libraries]

    def _prune(self, most: int) -> None:
        while len(self._branches) > most:
            self._branches.pop(next(iter(self._branches))).close()

    def start(self, files: Mapping[str, bytes], memory_mb: int, libraries: Libraries = ()) -> Child:
        """A new child, in a new folder that holds `files`."""
        with _as_our_fault():
            folder = tempfile.TemporaryDirectory(dir=self._workspace, ignore_cleanup_errors=True)
        root = Path(folder.name)
        try:
            self.place(root, files)
            child = (
                self._fork(self._server_with(libraries), root, memory_mb) if self._server else _spawn(root)
            )
        except SandboxError:
            folder.cleanup()
            raise

        def end() -> int:
            status = child.end()
            with contextlib.suppress(RecursionError):
                folder.cleanup()
            return status

        return Child(child.pid, root, child.send, child.receive, end)

    def place(self, folder: Path, files: Mapping[str, bytes]) -> None:
        """Put files in the folder of a child that has not yet run any student code."""
        with _as_our_fault():
            for name, content in files.items():
                try:
                    if "/" in name:
                        (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_bytes(content)
                except OSError as error:  # a name too long, or both a file's and a folder's
                    if error.errno not in _NAME_FAULTS:
                        raise
            if self._uid is not None:
                _hand_over(str(folder), self._uid)

    def _fork(self, server: socket.socket, folder: Path, memory_mb: int) -> Child:
        ours, theirs = socket.socketpair()
        with theirs:
            pid = _ask(server, {"do": "fork", "folder": str(folder), "memory_mb": memory_mb}, theirs)["pid"]
        ours.settimeout(60)  # for sending, to a child that has stopped reading
        waiting = select.poll()
        waiting.register(ours, select.POLLIN)

        def receive(seconds: float) -> bytes | None:
            try:
                return ours.recv(2**16) if waiting.poll(seconds * 1000) else None
            except ConnectionError:
                return b""

        def end() -> int:
            with ours:
                return int(_ask(server, {"do": "end"})["status"])

        return Child(pid, folder, ours.sendall, receive, end)


@contextlib.contextmanager
def _as_our_fault() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SandboxError(f"the temporary folder cannot be written to: {error.strerror}") from error


def _hand_over(folder: str, uid: int) -> None:
    for parent, _, names in os.walk(folder):
        for name in (".", *names):
            os.chown(os.path.join(parent, name), uid, uid)


def _ask(server: socket.socket, request: Json, *passed: socket.socket) -> Any:
    try:
        socket.send_fds(server, [json.dumps(request).encode()], [one.fileno() for one in passed])
        return json.loads(server.recv(2**16))
    except (OSError, ValueError) as error:
        raise SandboxError("the server that runs submissions has stopped") from error


def _spawn(folder: Path) -> Child:
    process = subprocess.Popen(
        _command("child"), env=_environment(folder), cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    requests, replies = process.stdin, process.stdout
    assert requests and replies
    arrived: queue.Queue[bytes] = queue.Queue()

    def listen() -> None:  # Windows cannot wait on a pipe with a time limit
        with replies:
            while data := os.read(replies.fileno(), 2**16):
                arrived.put(data)
        arrived.put(b"")

    def send(data: bytes) -> None:
        requests.write(data)
        requests.flush()

    def receive(seconds: float) -> bytes | None:
        try:
            return arrived.get(timeout=seconds)
        except queue.Empty:
            return None

    def end() -> int:
        process.kill()
        with contextlib.suppress(OSError):
            requests.close()
        return process.wait()

    threading.Thread(target=listen, daemon=True).start()
    return Child(process.pid, folder, send, receive, end)
