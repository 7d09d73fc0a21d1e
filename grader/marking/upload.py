"""A submission's files in memory, so that they can travel to another machine."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.intake import archives
from grader.intake.documents import MAX_FILE_BYTES
from grader.intake.selection import is_candidate
from grader.model import Finding, Submission


@dataclass(frozen=True)
class Upload:
    student: str
    files: Mapping[str, bytes]
    refusal: Finding | None = None
    group: tuple[str, ...] = ()  # everyone who shares its variant

    @staticmethod
    def of(submission: Submission) -> Upload:
        group = submission.group.members if submission.group else ()
        files, room = {}, archives.STUDENT.size
        for name, path in submission.files.items():
            try:
                size = path.stat().st_size
                # One byte past the limit is enough to refuse a notebook. Data is never cut short.
                size = min(size, MAX_FILE_BYTES + 1) if is_candidate(name) else size
                if (room := room - size) < 0:
                    limit = f"{archives.STUDENT.size // archives.MEGABYTE} MB"
                    refusal = Finding("archive-too-large", f"The files take more than the limit of {limit}.")
                    return Upload(submission.student, {}, refusal, group)
                with path.open("rb") as file:
                    files[name] = file.read(size)
            except OSError as error:
                return Upload(submission.student, {}, Finding("grader-error", f"{name}: {error.strerror}"))
        return Upload(submission.student, files, submission.refusal, group)

    def without_tests(self) -> Upload:
        """A student's copy of tests/ is never run, and may hold more modules than a submission can have."""
        kept = {
            name: data for name, data in self.files.items() if not PurePosixPath(name).match("tests/*.py")
        }
        return replace(self, files=kept) if any(map(is_candidate, kept)) else self

    def differing_copies(self, public: Mapping[str, bytes]) -> dict[str, bytes]:
        """The student's files that are other versions of the assignment's, each with the assignment's."""
        found = {}
        for name, own in self.files.items() if public else ():
            namesakes = [one for one in public if PurePosixPath(one).name == PurePosixPath(name).name]
            if len(namesakes) > 1:
                namesakes = [one for one in namesakes if f"/{name}".endswith(f"/{one}")]
            if namesakes and _lines(theirs := public[max(namesakes, key=len)]) != _lines(own):
                found[name] = theirs
        return found


def _lines(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n").rstrip()
