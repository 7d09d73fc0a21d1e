"""Marks a class on a Dask cluster. Workers need the product installed, and no shared file system."""

from __future__ import annotations

import contextlib
import itertools
import logging
import sys
import tempfile
import threading
import uuid
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from grader.course.assignment import Assignment, load
from grader.marking.fingerprint import files_under, product_version
from grader.marking.submission import AutoMarker, lost
from grader.marking.upload import Upload
from grader.model import Result, Submission, UsageError
from grader.settings import LEVELS, Level

_BATCH = 20
_BATCH_BYTES = 20 * 2**20
_CONNECT_SECONDS = 15


@dataclass(frozen=True)
class _Job:
    """All that a worker needs to rebuild the assignment."""

    name: str
    files: Mapping[str, bytes]
    config: str
    secret: bytes | None = field(repr=False)
    version: str
    level: Level
    token: str


@dataclass
class _Desk:
    folder: tempfile.TemporaryDirectory[str]
    marker: AutoMarker

    def close(self) -> None:
        self.marker.close()
        self.folder.cleanup()


_desks: dict[tuple[str, int], _Desk] = {}  # on a worker: one for each job and thread


def _desk(job: _Job) -> _Desk:
    key = job.token, threading.get_ident()
    if key not in _desks:
        if (version := product_version()) != job.version:
            raise UsageError(f"It has another version of the product ({version}, not {job.version}).")
        folder = tempfile.TemporaryDirectory(prefix="marginalia-")
        course = Path(folder.name)
        files = {f"assignments/{job.name}/{name}": content for name, content in job.files.items()}
        for name, content in {**files, "config.yaml": job.config.encode()}.items():
            (course / name).parent.mkdir(parents=True, exist_ok=True)
            (course / name).write_bytes(content)
        assignment = replace(load(str(course / "assignments" / job.name)), secret=job.secret, _givens={})
        _desks[key] = _Desk(folder, AutoMarker(assignment))
    _desks[key].marker.require(job.level)
    return _desks[key]


def _clear(token: str) -> None:
    for key in [key for key in _desks if key[0] == token]:
        _desks.pop(key).close()


def _inspect(job: _Job) -> None:
    try:
        _desk(job)
    finally:
        _clear(job.token)


def _mark_batch(job: _Job, uploads: Sequence[Upload]) -> list[Result]:
    """A worker that joins later is checked here, on its first batch."""
    try:
        marker = _desk(job).marker
    except UsageError as error:
        raise UsageError(f"A worker was refused. {error}") from None
    return [marker.mark(upload) for upload in uploads]


def _batches(submissions: Sequence[Submission], size: int) -> Iterator[list[Upload]]:
    batch: list[Upload] = []
    for submission in submissions:
        batch.append(Upload.of(submission))
        if (
            len(batch) == size
            or sum(len(data) for one in batch for data in one.files.values()) > _BATCH_BYTES
        ):
            yield batch
            batch = []
    if batch:
        yield batch


def _job_for(assignment: Assignment) -> _Job:
    with AutoMarker(assignment) as here:
        here.protection.announce()
        level = max(here.protection.level, assignment.config.min_confinement, key=LEVELS.index)
    files = files_under(assignment.folder, ("solution.py", "samples"))
    config = assignment.config.model_dump_json(include={"limits", "preload", "min_confinement"})
    return _Job(assignment.name, files, config, assignment.secret, product_version(), level, uuid.uuid4().hex)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise UsageError(
            '--scheduler needs the extra "cluster": pip install ".[cluster]" in a clone.'
        ) from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UsageError(f"There is no Dask scheduler at {address}: {error}") from None


def mark_on_cluster(
    assignment: Assignment, submissions: Sequence[Submission], address: str
) -> Iterator[Result]:
    job = _job_for(assignment)
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs a lost connection as tracebacks
    try:
        with _connect(address) as client:
            for worker, fault in client.run(_inspect, job, on_error="return").items():
                if fault:
                    raise UsageError(f"The worker {worker} was refused. {fault}")
            try:
                yield from _distribute(client, job, assignment, submissions)
            finally:
                with contextlib.suppress(Exception):  # whatever ended the run matters more
                    client.run(_clear, job.token, on_error="ignore")
    except Exception as error:
        if not (
            isinstance(error, OSError | CancelledError) or type(error).__module__.startswith("distributed")
        ):
            raise
        raise UsageError(
            f"The scheduler at {address} stopped answering. What was marked is kept: "
            "start it again and run the same command, or leave out --scheduler."
        ) from None


def _distribute(
    client: Any, job: _Job, assignment: Assignment, submissions: Sequence[Submission]
) -> Iterator[Result]:
    from distributed import KilledWorker, wait

    def threads() -> int:
        return max(1, sum(client.nthreads().values()))

    if not client.nthreads():
        print("Waiting for a worker to join the scheduler…", file=sys.stderr)
    batches = _batches(submissions, max(1, min(_BATCH, len(submissions) // (4 * threads()))))
    running: dict[Any, list[Upload]] = {}
    while True:
        for batch in itertools.islice(batches, max(0, 2 * threads() - len(running))):
            # Bound in a partial, so that Dask does not search the students' data for names of tasks.
            running[client.submit(partial(_mark_batch, job, batch), key=f"mark-{uuid.uuid4().hex}")] = batch
        if not running:
            return
        for future in wait(list(running), return_when="FIRST_COMPLETED").done:  # type: ignore[no-untyped-call]
            batch = running.pop(future)
            try:
                yield from future.result()
            except KilledWorker:  # Dask has already tried it on several
                yield from (lost(assignment, one.student, "every worker that took it died") for one in batch)
