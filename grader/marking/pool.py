"""Marks a class on all cores: each worker process judges for one slot."""

from __future__ import annotations

import contextlib
import gc
import itertools
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Self, TypeVar

from grader.course.assignment import Assignment, load
from grader.marking.submission import DISTURBED, AutoMarker, lost
from grader.marking.upload import Upload
from grader.model import Result, Submission, UsageError
from grader.sandbox.slot import Protection, Slot

Item = TypeVar("Item")
Output = TypeVar("Output")

_AHEAD = 3  # tasks in flight for each worker
_MAP_CHUNK = 25
_TRIES = 2

_marker: AutoMarker | None = None  # a worker's own
_job: tuple[str, list[Path]] = ("", [])


def _start_worker(folder: str, hidden: list[Path], lifeline: Connection) -> None:
    global _job
    _job = folder, hidden
    gc.set_threshold(100_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

    def end_with_parent() -> None:
        lifeline.poll(None)
        os._exit(0)  # its server sees that, and ends the child

    threading.Thread(target=end_with_parent, daemon=True).start()


def _own_marker() -> AutoMarker:
    global _marker
    if not _marker:
        slot = Slot()
        _marker = AutoMarker(load(_job[0]), _job[1], slot)
    _marker.require(_marker.assignment.config.min_confinement)
    return _marker


def _protection() -> Protection:
    return _own_marker().protection


def _mark(submission: Submission) -> Result:
    return _own_marker().mark(Upload.of(submission))


def _lend(borrower: Callable[[AutoMarker], None]) -> None:
    borrower(_own_marker())


def _each(function: Callable[[Item], Output], items: list[Item]) -> list[Output]:
    return [function(item) for item in items]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker inherits the block, so Ctrl-C cannot reach it before it has learnt to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _was_disturbed(result: Result) -> bool:
    return any(finding.code == DISTURBED for finding in result.staff)


class MarkingPool:
    def __init__(self, assignment: Assignment, jobs: int | None = None, scheduler: str | None = None) -> None:
        self._assignment, self._jobs, self._scheduler = assignment, jobs or _cores(), scheduler
        self._hidden: list[Path] = []
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def hide(self, *paths: Path) -> None:
        """Name paths that student code must not read even if they lie among the system's files."""
        self._hidden += [path.resolve() for path in paths]

    def _workers(self) -> ProcessPoolExecutor:
        if not self._pool:
            context = multiprocessing.get_context("spawn")
            theirs, self._lifeline = context.Pipe(duplex=False)
            job = (str(self._assignment.folder), self._hidden, theirs)
            self._pool = ProcessPoolExecutor(self._jobs, context, _start_worker, job)
        return self._pool

    def _submit(self, function: Callable[..., Output], *arguments: object) -> Future[Output]:
        workers = self._workers()
        with _ctrl_c_held():
            return workers.submit(function, *arguments)

    def _stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            self._lifeline.close()
            pool.shutdown(cancel_futures=True)

    def mark(
        self, submissions: Sequence[Submission], first: Callable[[AutoMarker], None] | None = None
    ) -> Iterator[Result]:
        """A result for every submission, as each finishes. On this machine, `first` is lent a marker."""
        if not submissions:
            return
        if self._scheduler:
            from grader.marking.cluster import mark_on_cluster

            yield from mark_on_cluster(self._assignment, submissions, self._scheduler)
        elif self._jobs == 1 or len(submissions) == 1:
            with AutoMarker(self._assignment, self._hidden) as marker:
                marker.require(self._assignment.config.min_confinement)
                marker.protection.announce()
                if first:
                    first(marker)
                yield from (marker.mark(Upload.of(submission)) for submission in submissions)
        else:
            self._start_workers(min(self._jobs, len(submissions))).announce()
            lent = self._submit(_lend, first) if first else None
            by_student = {submission.student: submission for submission in submissions}
            again = []
            for result in self._in_parallel(deque(submissions)):
                if _was_disturbed(result):  # perhaps by a classmate, who filled the disk
                    again.append(by_student[result.student])
                else:
                    yield result
            yield from map(self._alone, again)
            with contextlib.suppress(BrokenProcessPool, CancelledError):
                if lent:
                    lent.result()

    def _start_workers(self, count: int) -> Protection:
        for _ in range(_TRIES):
            try:
                probes = [self._submit(_protection) for _ in range(count)]
                return probes[0].result()
            except BrokenProcessPool:
                self._stop()
        raise UsageError("The processes that mark keep being killed as they start. Try --jobs 1.")

    def _in_parallel(self, waiting: deque[Submission]) -> Iterator[Result]:
        running: dict[Future[Result], Submission] = {}
        while waiting or running:
            try:
                while waiting and len(running) < _AHEAD * self._jobs:
                    running[self._submit(_mark, waiting[0])] = waiting[0]
                    waiting.popleft()
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield future.result()
                    del running[future]
            except BrokenProcessPool:  # one of them killed a worker, or something outside did
                self._stop()
                yield from map(self._alone, running.values())
                running = {}

    def _alone(self, submission: Submission) -> Result:
        for _ in range(_TRIES):
            try:
                return self._submit(_mark, submission).result()
            except BrokenProcessPool:
                self._stop()
        return lost(self._assignment, submission.student, "the worker that was marking it died")

    def map(self, function: Callable[[Item], Output], items: Iterable[Item]) -> Iterator[Output]:
        """Like the built-in, in the workers where that is quicker than starting them."""
        remaining = iter(items)
        head = list(itertools.islice(remaining, 8 * _MAP_CHUNK))
        remaining = itertools.chain(head, remaining)
        if self._jobs == 1 or (len(head) < 8 * _MAP_CHUNK and not self._pool):
            yield from map(function, remaining)
            return
        chunks = iter(lambda: list(itertools.islice(remaining, _MAP_CHUNK)), [])
        waiting: deque[list[Item]] = deque()
        running: deque[Future[list[Output]]] = deque()
        try:
            for chunk in itertools.chain(chunks, [None]):
                if chunk:
                    waiting.append(chunk)
                    running.append(self._submit(_each, function, chunk))
                while len(running) > (_AHEAD * self._jobs if chunk else 0):
                    yield from running.popleft().result()
                    waiting.popleft()
        except BrokenProcessPool:  # the rest needs no worker
            self._stop()
            yield from map(function, itertools.chain(*waiting, remaining))
