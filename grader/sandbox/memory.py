"""Makes a large process cheap to fork, on Linux."""

from __future__ import annotations

import ctypes
from pathlib import Path

_MADV_COLLAPSE = 25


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
