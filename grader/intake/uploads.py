"""One student's upload, opened into the files to mark."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from grader.intake import archives
from grader.intake.archives import BadArchive, Bounds, Entry, is_code, is_work, is_zip
from grader.model import Finding, Submission, UsageError

_NESTING = 2
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_HINT = "Send the notebook or module itself, or a small zip that holds it."


def student_id(text: str) -> str:
    """`text`, changed only as far as every system needs to take it as a file name."""
    name = re.sub(r'[/\\:*?"<>|]', "_", archives.clean_name(text)).strip(" .") or "_"
    if len(name.encode()) > 160:
        name = f"{name[:36]}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    return f"_{name}" if _RESERVED.match(name) else name


def stem(name: str) -> str:
    return PurePosixPath(name).stem


def name_of(path: Path) -> str:
    if not path.exists():
        raise UsageError(f"There is no file or folder {path}.")
    if not (path.is_dir() or path.is_file()):
        raise UsageError(f"{path} is neither a file nor a folder.")
    return archives.safe_part(os.path.basename(os.path.abspath(path)))


def read_one(path: Path, workspace: Path, student: str | None = None) -> Submission:
    """One student's file, folder or zip. Archives are unpacked under `workspace`."""
    name = name_of(path)
    if path.is_dir():
        return open_upload(student_id(student or name), archives.list_folder(path, [workspace]), workspace)
    return open_upload(student_id(student or stem(name)), [Entry(name, path.resolve())], workspace)


def open_upload(student: str, entries: Sequence[Entry], workspace: Path) -> Submission:
    listed = archives.unwrapped([entry for entry in entries if not entry.is_folder])
    try:
        for _ in range(_NESTING):
            listed = _open_zips(listed, workspace)
            if any(is_code(entry.name) for entry in listed):
                break
        if len(listed) > archives.STUDENT.members:
            raise BadArchive("archive-too-large", f"The upload has over {archives.STUDENT.members:,} files.")
    except BadArchive as error:
        return Submission(student, refusal=Finding(error.code, str(error), _HINT))

    nested = (PurePosixPath(entry.name) for entry in listed if "/" in entry.name)
    folders = {str(parent) for path in nested for parent in path.parents}
    files: dict[str, Path] = {}
    unused = []
    for entry in sorted(listed, key=lambda entry: entry.name):
        if entry.path is None or entry.name in folders:
            unused.append(f"{entry.name} ({entry.problem or 'a folder has the same name'})")
            continue
        if entry.name in files:
            unused.append(f"{entry.name} (an earlier file of the same name)")
        files[entry.name] = entry.path

    # Marking what is left beside a damaged notebook would pass for the student's real score.
    lost = [entry for entry in listed if entry.problem and not files]
    lost += [entry for entry in listed if is_code(entry.name) and entry.problem not in ("", archives.LINK)]
    if lost:
        refusal = Finding("upload-unreadable", f"{lost[0].name} was not opened: {lost[0].problem}.", _HINT)
        return Submission(student, unused=tuple(unused), refusal=refusal)
    return Submission(student, files, unused=tuple(unused))


def _open_zips(listed: list[Entry], workspace: Path) -> list[Entry]:
    """A zip beside code is kept as well as opened, since it may be data that the code reads."""
    zips = [(entry, entry.path) for entry in listed if entry.path and is_zip(entry.name)]
    if not zips:
        return listed
    beside_code = any(is_code(entry.name) for entry in listed)
    opened = [entry for entry in listed if beside_code or not (entry.path and is_zip(entry.name))]
    left = archives.STUDENT
    faults = []
    for entry, path in zips:
        try:
            inner = [found for found in archives.list_zip(path, workspace, left) if not found.is_folder]
        except BadArchive as error:
            faults.append(BadArchive(error.code, f"{entry.name} {error}."))
            opened.append(Entry(entry.name, problem=f"not unpacked: it {error}"))
            continue
        size = sum(found.path.stat().st_size for found in inner if found.path)
        left = Bounds(left.members - len(inner), left.size - size)
        if beside_code and not any(is_work(found.name) for found in inner):
            continue
        prefix = f"{archives.safe_part(entry.name[:-4])}/" if beside_code or len(zips) > 1 else ""
        opened += [found.named(prefix + found.name) for found in archives.unwrapped(inner)]
    if faults and not any(entry.path and is_work(entry.name) for entry in opened):
        raise faults[0]
    return archives.unwrapped(opened)
