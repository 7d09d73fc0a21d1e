"""Measures a slow step. Time spent waiting for a core is not charged, so a busy machine costs no marks."""

from __future__ import annotations

import contextlib
import time

import psutil

_RUNNABLE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
# However busy the machine, a step is charged at least this share of the time on the wall.
_LEAST_SHARE = 1 / 50


class Meter:
    """Charges processor time, and time in which the child and its descendants all sleep."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._clock = time.monotonic()
        self.seconds = 0.0
        self.alive = True
        self.spawned_bytes = 0  # the memory of descendants, which the child's own limit does not count
        self._processor, _ = self._sample()

    def tick(self) -> None:
        now = time.monotonic()
        # A long gap means that the grader itself was suspended.
        elapsed = min(now - self._clock, 1.0)
        processor, runnable = self._sample()
        used = processor - self._processor
        self.seconds += max(used, elapsed * _LEAST_SHARE) if used > 0 or runnable else elapsed
        self._clock, self._processor = now, processor

    def _sample(self) -> tuple[float, bool]:
        processor, runnable, self.spawned_bytes = 0.0, False, 0
        try:
            child = psutil.Process(self._pid)
            self.alive = child.status() != psutil.STATUS_ZOMBIE
            family = [child, *child.children(recursive=True)]
        except psutil.Error:
            self.alive, family = False, []
        for process in family:
            with contextlib.suppress(psutil.Error):
                processor += sum(process.cpu_times()[:4])
                threads = [psutil.Process(thread.id) for thread in process.threads()] if psutil.LINUX else []
                runnable |= any(task.status() in _RUNNABLE for task in threads or [process])
                if process.pid != self._pid:
                    self.spawned_bytes += process.memory_full_info().uss
        return processor, runnable
