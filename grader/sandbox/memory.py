"""Makes a large process cheap to fork, on Linux."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from pathlib import Path

_MADV_COLLAPSE = 25
_SCRAP_SIZES = (2048, 1024, *range(512, 0, -16))
_MOST_SCRAPS = 20_000  # of one size
_FRESH_BYTES = 8192  # so long a run of free memory is no scrap


def gather_into_huge_pages() -> None:
    """A fork and an exit then count references to a few large pages, and not to each small one.

    A write still copies only a small page. Before Linux 6.1, or without free huge pages, nothing changes.
    """
    madvise = ctypes.CDLL(None).madvise
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, rights, _offset, _device, _inode, *name = line.split()
        if rights == b"rw-p" and name in ([], [b"[heap]"]):
            start, end = (int(address, 16) for address in span.split(b"-"))
            madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), _MADV_COLLAPSE)


def fill_gaps() -> None:
    """Use up the free scraps of the heap. A child would put its objects there, and copy a page for each."""
    for allocate in (ctypes.pythonapi["PyObject_Malloc"], ctypes.CDLL(None).malloc):
        allocate.restype, allocate.argtypes = ctypes.c_void_p, [ctypes.c_size_t]
        for size in _SCRAP_SIZES:
            _allocate_until_unbroken(allocate, size)


def _allocate_until_unbroken(allocate: Callable[[int], int], size: int) -> None:
    previous = unbroken = 0
    for _ in range(_MOST_SCRAPS):
        address = allocate(size)
        follows = 0 < address - previous <= 2 * size + 16  # a header or one other block may lie between
        previous, unbroken = address, unbroken + size if follows else 0
        if unbroken >= _FRESH_BYTES:
            return
