"""Lets `multiprocessing` work in a confined child, which has no /dev/shm and may have no signals."""

from __future__ import annotations

import _multiprocessing
import contextlib
import ctypes
import mmap
import os
import types
from typing import Any

# What student code is told of the machine: a pool's default size, the same on any host.
_CORES = 2

_pages: list[mmap.mmap] = []


class _UnnamedSemaphore(_multiprocessing.SemLock):  # type: ignore[misc]
    """In memory that forks share, where the usual one is a file."""

    def __new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> Any:
        _pages.append(page := mmap.mmap(-1, mmap.PAGESIZE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(page))
        if ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value):
            raise OSError("a semaphore could not be made")
        return cls._rebuild(address, kind, maxvalue, None)


def allow() -> None:
    """In the server, before any student code."""
    from multiprocessing import context, heap, popen_fork

    vars(_multiprocessing)["SemLock"] = _UnnamedSemaphore
    heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
    # Only a fork shares such a semaphore, and a notebook's functions.
    contexts = vars(context)["_concrete_contexts"]
    contexts.update(dict.fromkeys(contexts, contexts["fork"]))
    vars(context)["_default_context"]._default_context = contexts["fork"]
    send = popen_fork.Popen._send_signal  # type: ignore[attr-defined]

    def send_if_allowed(self: types.SimpleNamespace, number: int) -> None:
        with contextlib.suppress(PermissionError):  # a pool also tells its workers to stop
            send(self, number)

    popen_fork.Popen._send_signal = send_if_allowed  # type: ignore[attr-defined]
    vars(os).update(cpu_count=lambda: _CORES, process_cpu_count=lambda: _CORES)
