"""Lists the files of a folder or a zip, within limits and without following links."""

from __future__ import annotations

import errno
import os
import shutil
import stat
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

MEGABYTE = 1_000_000
LINK = "a link, which is never followed"
DAMAGED = "damaged or encrypted in its zip"
TOO_LARGE = "too large to unpack"

_JUNK = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError, OSError)


@dataclass(frozen=True)
class Bounds:
    members: int
    size: int


STUDENT = Bounds(members=10_000, size=500 * MEGABYTE)
CLASS = Bounds(members=1_000_000, size=50_000 * MEGABYTE)


@dataclass(frozen=True)
class Entry:
    """A file, or the reason why it cannot be had. With neither it stands for a folder, which may be empty."""

    name: str  # relative, with forward slashes; a folder's ends in one
    path: Path | None = None
    problem: str = ""

    @property
    def is_folder(self) -> bool:
        return self.path is None and not self.problem

    @property
    def top(self) -> str:
        return self.name.partition("/")[0]

    def named(self, name: str) -> Entry:
        return replace(self, name=name)

    def inside(self) -> Entry:
        """The same entry as seen from within its top folder."""
        return self.named(self.name.partition("/")[2])


class BadArchive(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_code(name: str) -> bool:
    return name.lower().endswith((".ipynb", ".py", ".qmd", ".rmd", ".myst"))


def is_work(name: str) -> bool:
    return is_code(name) or is_zip(name)


def is_junk(part: str) -> bool:
    hidden = part.startswith(".") and part != ".." and not is_work(part)
    return hidden or part.startswith(("._", "~$")) or part.lower() in _JUNK


def clean_name(name: str) -> str:
    """Accents composed, as macOS does not store them, and nothing that cannot be printed."""
    name = unicodedata.normalize("NFC", name)
    if name.isprintable():
        return name
    return "".join(char if char.isprintable() else " " if char.isspace() else "_" for char in name)


def list_folder(folder: Path, skip: Collection[Path] = ()) -> list[Entry]:
    return list(_walk(folder.resolve(), {str(path.resolve()) for path in skip}))


def _walk(root: Path, skip: set[str]) -> Iterator[Entry]:
    waiting = [(str(root), "")]
    while waiting:
        folder, prefix = waiting.pop()
        try:
            children = sorted(os.scandir(folder), key=lambda child: child.name)
        except OSError as error:
            if not prefix:
                raise
            yield Entry(prefix + "*", problem=f"cannot be read: {error.strerror}")
            continue
        for child in children:
            if is_junk(child.name) or child.path in skip:
                continue
            name = prefix + safe_part(child.name)
            if child.is_symlink():
                yield Entry(name, problem=LINK)
            elif child.is_dir():
                yield Entry(name + "/")
                waiting.append((child.path, name + "/"))
            elif child.is_file():
                yield Entry(name, Path(child.path))
            else:
                yield Entry(name, problem="not an ordinary file")


def safe_part(part: str) -> str:
    """One step of a relative name, which cannot lead out of a folder however it is later joined to one."""
    part = clean_name(part).replace("/", "_").replace("\\", "_").replace(":", "_")
    if len(part.encode()) > 250:
        part = f"{part[:30]}…{part[-30:]}"
    return part if part.strip(".") else "_"


def peek(archive: Path, bounds: Bounds) -> list[str]:
    """The names in a zip, without unpacking it."""
    with _open(archive, bounds) as opened:
        return [name for member in opened.infolist() if (name := _member_name(member))]


def list_zip(archive: Path, workspace: Path, bounds: Bounds) -> list[Entry]:
    """Unpacks under numbered names, so that no name in the archive ever reaches the file system."""
    with _open(archive, bounds) as opened:
        members = [(name, member) for member in opened.infolist() if (name := _member_name(member))]
        if len(members) > bounds.members:
            raise BadArchive("archive-too-large", f"holds more than {bounds.members:,} files")
        if sum(member.file_size for _, member in members) > bounds.size:
            raise BadArchive("archive-too-large", f"unpacks to more than {bounds.size // MEGABYTE:,} MB")
        workspace.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(dir=workspace))
        return [_unpack(opened, member, name, folder / str(n)) for n, (name, member) in enumerate(members)]


def _open(archive: Path, bounds: Bounds) -> zipfile.ZipFile:
    try:
        if archive.stat().st_size > bounds.size:
            raise BadArchive("archive-too-large", f"is larger than {bounds.size // MEGABYTE:,} MB")
        return zipfile.ZipFile(archive)
    except _ZIP_FAULTS:
        raise BadArchive("archive-unreadable", "is damaged, or is not a zip file") from None


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    parts = [part for part in name.split("/") if part not in ("", ".", "..")]
    if not parts or any(is_junk(part) for part in parts):
        return ""
    return "/".join(map(safe_part, parts)) + ("/" if name.endswith("/") else "")


def _unpack(opened: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, target: Path) -> Entry:
    if name.endswith("/"):
        return Entry(name)
    if stat.S_ISLNK(member.external_attr >> 16):
        return Entry(name, problem=LINK)
    if member.file_size > STUDENT.size:
        return Entry(name, problem=TOO_LARGE)
    # zipfile holds only these two methods to the size that the member declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Entry(name, problem="compressed by an unusual method; an ordinary zip uses deflate")
    if is_work(name):
        target = target.with_suffix(name[name.rindex(".") :])
    try:
        with opened.open(member) as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
    except _ZIP_FAULTS as error:
        if isinstance(error, OSError) and error.errno != errno.EINVAL:
            raise  # a full disk is not the student's fault
        return Entry(name, problem=DAMAGED)
    return Entry(name, target)


def wrapper(entries: Iterable[Entry]) -> str:
    """The one folder that holds everything, if there is one."""
    tops = {"".join(entry.name.partition("/")[:2]) for entry in entries}
    return tops.pop()[:-1] if len(tops) == 1 and min(tops).endswith("/") else ""


def descend(entries: Iterable[Entry]) -> list[Entry]:
    return [inner for entry in entries if (inner := entry.inside()).name]


def unwrapped(entries: list[Entry]) -> list[Entry]:
    while wrapper(entries):
        entries = descend(entries)
    return entries


def by_top(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.top, []).append(entry)
    return groups
