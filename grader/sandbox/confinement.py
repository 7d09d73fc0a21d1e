"""Confines a forked child, on Linux. The only module that knows Landlock, seccomp and capabilities."""

from __future__ import annotations

import contextlib
import ctypes
import errno
import fcntl
import os
import resource
import signal
import socket
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil
import py_landlock as landlock
from py_landlock import AccessFs as Access
from py_landlock import RulesetFd, abi

from grader.sandbox.readable import library_folders

_libc = ctypes.CDLL(None, use_errno=True)
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_SECUREBITS = 1, 22, 28
_PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS, _PR_CAP_AMBIENT = 36, 38, 47
_CAP_DAC_READ_SEARCH = 2

_STANDARD_LIBRARY = Path(os.__file__).parent

MAX_TASKS = 128
MAX_FILE_BYTES = 256 * 2**20
_FIRST_SLOT_UID = 2_000_000_000

_READ = Access.READ_FILE | Access.READ_DIR | Access.EXECUTE
_FILE_RIGHTS = Access.READ_FILE | Access.WRITE_FILE | Access.EXECUTE | Access.TRUNCATE
# No symbolic links: the grader has to clear this folder afterwards.
_OWN = _READ | _FILE_RIGHTS | Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR
_OWN |= Access.REFER
_Rule = tuple[bytes, int]  # a path, and the rights beneath it
_NULL: _Rule = (b"/dev/null", _FILE_RIGHTS)

_REFUSED = """
    socket connect bind listen accept accept4 io_uring_setup
    ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp
    setsid setpgid setpriority ioprio_set sched_setscheduler sched_setparam sched_setattr
    migrate_pages move_pages
    unshare setns mount umount2 pivot_root chroot open_tree fsopen open_by_handle_at name_to_handle_at
    bpf perf_event_open userfaultfd keyctl add_key request_key syslog
    inotify_add_watch fanotify_init memfd_create memfd_secret truncate
    shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl mq_open mq_unlink
""".split()  # noqa: SIM905
# Landlock does not cover these. They succeed without effect, so that shutil.copy works.
_IGNORED = """
    chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat futimesat
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
""".split()  # noqa: SIM905
# fchmodat2, setxattrat, removexattrat and file_setattr, which older libseccomp knows only by number.
_TOO_NEW = (452, 463, 466, 469)
_SIGNALS = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_send_signal")
_BINARY_TREE = 2
_ACCESS = 3  # the bits of open()'s flags that say read, write or both
_F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP = 15, 0x8901, 0x8902
_FS_IOC_SETFLAGS, _FS_IOC_FSSETXATTR = 0x40086602, 0x401C5820


def _checked(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _prctl(option: int, *arguments: int) -> None:
    _checked(_libc.prctl(option, *map(ctypes.c_ulong, (*arguments, 0, 0, 0, 0)[:4])))


def adopt_orphans() -> None:
    """Make this process the parent of whatever its children leave behind, so that it can wait for them."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def _capability_header() -> ctypes.Array[ctypes.c_uint32]:
    return (ctypes.c_uint32 * 2)(0x20080522, 0)  # version 3, this process


def _may_read_anything() -> bool:
    sets = (ctypes.c_uint32 * 6)()
    _checked(_libc.capget(_capability_header(), sets))
    return bool(sets[0] >> _CAP_DAC_READ_SEARCH & 1)


def _address_space() -> int:
    with open("/proc/self/statm", "rb", buffering=0) as sizes:
        return int(sizes.read(100).split()[0]) * resource.getpagesize()


def _landlock_version() -> int:
    try:
        return int(landlock.get_abi_version())
    except (landlock.LandlockError, OSError):
        return 0


def _all_rights(version: landlock.ABIVersion) -> landlock.RulesetAttr:
    handled = landlock.RulesetAttr()
    handled.handled_access_fs = abi.get_supported_fs(version)
    handled.handled_access_net = abi.get_supported_net(version)
    handled.scoped = abi.get_supported_scope(version)
    return handled


def _reading(path: Path) -> _Rule:
    return bytes(path), int(_READ if path.is_dir() else _READ & _FILE_RIGHTS)


def _restrict_files(ruleset: RulesetFd) -> None:
    """It is closed, since whoever holds a ruleset can add to it."""
    landlock.restrict_self(ruleset, None)
    os.close(ruleset)


def _system_call_filter(scoped_signals: bool) -> bytes:
    """The seccomp program, compiled once; empty where libseccomp is missing."""
    try:
        import pyseccomp as seccomp
    except (RuntimeError, OSError):
        return b""
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    # Loading a filter runs it on every call's number, which is quicker in a tree. That needs libseccomp 2.5.
    with contextlib.suppress(OSError):
        rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, _BINARY_TREE)

    def answer(code: int, call: str | int, *tests: object) -> None:
        number = call if isinstance(call, int) else seccomp.resolve_syscall(seccomp.Arch.NATIVE, call)
        if number >= 0:  # otherwise this processor has no such call
            rules.add_rule(seccomp.ERRNO(code), number, *tests)

    def second_is(value: int, mask: int = 0xFFFFFFFF) -> object:
        return seccomp.Arg(1, seccomp.MASKED_EQ, mask, value)

    for call in _REFUSED:
        answer(errno.EPERM, call)
    for call in _IGNORED:
        answer(0, call)
    for number in _TOO_NEW:
        answer(errno.ENOSYS, number)
    # Before its version 3, Landlock lets these two ways of opening a file empty it.
    for call, flags in (("open", 1), ("openat", 2)):
        answer(errno.EACCES, call, seccomp.Arg(flags, seccomp.MASKED_EQ, _ACCESS | os.O_TRUNC, os.O_TRUNC))
        answer(errno.EACCES, call, seccomp.Arg(flags, seccomp.MASKED_EQ, _ACCESS, _ACCESS))
    answer(errno.ENOSYS, "openat2")  # its flags are out of a filter's sight
    for call in ("prlimit64", "sched_setaffinity"):
        answer(errno.EPERM, call, seccomp.Arg(0, seccomp.NE, 0))
    # asyncio needs a connected pair. A datagram pair could also send to any named socket.
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        answer(errno.EPERM, "socketpair", second_is(kind, 0xF))
    for request in (_FS_IOC_SETFLAGS, _FS_IOC_FSSETXATTR, _FIOSETOWN, _SIOCSPGRP):
        answer(errno.EPERM, "ioctl", second_is(request))
    for command in (fcntl.F_SETOWN, _F_SETOWN_EX):
        answer(errno.EPERM, "fcntl", second_is(command))
    for call in () if scoped_signals else _SIGNALS:
        answer(errno.EPERM, call)
    with tempfile.TemporaryFile() as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()


def _in_child(test: Callable[[], bool]) -> bool:
    if not (child := os.fork()):
        try:
            os._exit(0 if test() else 1)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def _refused(action: Callable[[], object]) -> bool:
    try:
        action()
    except PermissionError:
        return True
    return False


class Confinement:
    """The layers that this machine has, each found by trying it."""

    def __init__(self) -> None:
        self._version = _landlock_version()
        self._handled = (
            _all_rights(landlock.ABIVersion(self._version)) if self._version else landlock.RulesetAttr()
        )
        self._filter = _system_call_filter(scoped_signals=self._version >= 6)
        self._shared_ruleset: RulesetFd | None = None
        self._broad_rules: list[_Rule] = []
        self._root = os.geteuid() == 0
        # A process id is unique on the machine, so no two servers share a user.
        self.uid: int | None = _FIRST_SLOT_UID + os.getpid() if self._root else None
        self._landlock = bool(self._version) and _in_child(self._try_landlock)
        self._seccomp = bool(self._filter) and _in_child(self._try_seccomp)
        # An interpreter under a 0700 home folder is out of another user's reach. Such a child keeps the
        # right to read past permissions, and Landlock decides what it reads.
        self._keeps_reading = _may_read_anything() and not all(
            folder.stat().st_mode & 0o001
            for library in map(Path, library_folders())
            for folder in (library, *library.parents)
            if folder.exists()
        )
        if self._root and not _in_child(self._try_user):
            self.uid, self._keeps_reading = None, False
        self._tasks = MAX_TASKS + (0 if self._root else self._tasks_of_user())

    @property
    def lacking(self) -> list[str]:
        layers = {"Landlock": self._landlock, "seccomp": self._seccomp}
        layers["a separate user"] = not self._root or self.uid is not None
        return [name for name, present in layers.items() if not present]

    @property
    def level(self) -> str:
        return "full" if not self.lacking else "partial" if self._landlock or self._seccomp else "none"

    def allow(self, paths: Sequence[Path], workspace: Path) -> None:
        """Children may read `paths`, and each will have a folder of its own in `workspace`.

        A child takes on two rulesets, and may do only what both allow. The long one is built here, once: it
        lists each package, to leave out the hidden ones, and opens all of `workspace` and /proc. The child's
        own is short: it opens whole folders of packages, and only its own part of those two.
        """
        if not self._landlock:
            return
        libraries = [Path(folder).resolve() for folder in library_folders()]
        # Importing lists these folders, even where only some of their parts may be read.
        listed = [(bytes(folder), Access.READ_DIR) for folder in libraries]
        if self._shared_ruleset is not None:
            os.close(self._shared_ruleset)
        self._shared_ruleset = self._ruleset(
            [*map(_reading, paths), *listed, _NULL, (bytes(workspace), _OWN), (b"/proc", _READ)]
        )
        broad = {*libraries, *paths}
        self._broad_rules = [_reading(path) for path in sorted(broad) if broad.isdisjoint(path.parents)]

    def respect_permissions(self, closed: bool) -> None:
        """Without Landlock, permissions are all that guard a course that is `closed` to other users."""
        if closed and not self._landlock:
            self._keeps_reading = False

    def apply(self, folder: str, memory_mb: int) -> None:
        """Confine this process for good. Any failure raises, so no student code runs half confined."""
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)
        baseline = _address_space()
        if self._landlock:
            if self._shared_ruleset is None:
                raise RuntimeError("nobody has said what a child may read")
            own = [(os.fsencode(folder), _OWN), _NULL, (b"/proc/self", _READ)]
            _restrict_files(self._ruleset([*self._broad_rules, *own]))
            _restrict_files(self._shared_ruleset)
        self._drop_privileges()
        for limit, value in (
            (resource.RLIMIT_AS, baseline + memory_mb * 2**20),
            (resource.RLIMIT_NPROC, self._tasks),
            (resource.RLIMIT_FSIZE, MAX_FILE_BYTES),
            (resource.RLIMIT_NOFILE, 512),
            (resource.RLIMIT_CORE, 0),
        ):
            ceiling = resource.getrlimit(limit)[1]
            value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
            resource.setrlimit(limit, (value, value))
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if self._seccomp:
            self._restrict_calls()

    @staticmethod
    def _tasks_of_user() -> int:
        """RLIMIT_NPROC counts them all, so the allowance goes on top, with room for the user's own growth."""
        processes = psutil.process_iter(["uids", "num_threads"])
        mine = [p.info for p in processes if p.info["uids"] and p.info["uids"].real == os.getuid()]
        return MAX_TASKS + sum(info["num_threads"] or 1 for info in mine)

    def _ruleset(self, rules: Sequence[_Rule]) -> RulesetFd:
        ruleset, known = landlock.create_ruleset(self._handled), self._handled.handled_access_fs
        rule = landlock.PathBeneathAttr()
        for path, rights in rules:
            try:
                rule.allowed_access, rule.parent_fd = int(rights) & known, os.open(path, os.O_PATH)
            except (FileNotFoundError, PermissionError):
                continue
            landlock.add_rule(ruleset, rule)
            os.close(rule.parent_fd)
        return ruleset

    def _restrict_calls(self) -> None:
        instructions = ctypes.create_string_buffer(self._filter)
        program = (ctypes.c_ulong * 2)(len(self._filter) // 8, ctypes.addressof(instructions))
        _prctl(_PR_SET_SECCOMP, 2, ctypes.addressof(program))

    def _drop_privileges(self) -> None:
        if self.uid is not None:
            if self._keeps_reading:
                _prctl(_PR_SET_SECUREBITS, 0b1111)  # keep capabilities over setuid; root regains none
            os.setgroups([])
            os.setresgid(self.uid, self.uid, self.uid)
            os.setresuid(self.uid, self.uid, self.uid)
        kept = self._keeps_reading << _CAP_DAC_READ_SEARCH
        _checked(_libc.capset(_capability_header(), (ctypes.c_uint32 * 6)(kept, kept, kept, 0, 0, 0)))
        if kept:
            _prctl(_PR_CAP_AMBIENT, 2, _CAP_DAC_READ_SEARCH)  # raise it, for `!python script.py`

    def _try_landlock(self) -> bool:
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)
        _restrict_files(self._ruleset([]))
        return _refused(lambda: os.listdir("/"))

    def _try_seccomp(self) -> bool:
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)
        self._restrict_calls()
        return _refused(socket.socket)

    def _try_user(self) -> bool:
        self._drop_privileges()
        return (
            os.getuid() == self.uid and _refused(lambda: os.setuid(0)) and bool(os.listdir(_STANDARD_LIBRARY))
        )
