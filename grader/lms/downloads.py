"""Finds the downloads among the paths that an instructor gives, and in them each sender's last attempt."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.intake import archives
from grader.intake.archives import BadArchive, Entry, is_work, is_zip
from grader.intake.uploads import name_of, stem, student_id
from grader.lms.base import Attempt, Download, Listing, Lms
from grader.lms.people import Claim
from grader.lms.systems import SYSTEMS
from grader.model import Identity, Origin, UsageError

FILE = "file"  # the source of work that no LMS named
_PLAIN = "files and folders named after their students"


@dataclass(frozen=True)
class Found:
    attempts: Sequence[Attempt]  # one for each sender
    sources: Sequence[str]
    notes: Sequence[str]


def find_attempts(paths: Sequence[Path], workspace: Path, assignment: str, skip: Collection[Path]) -> Found:
    downloads = list(_downloads(paths, workspace, assignment, [workspace, *skip]))
    notes: list[str] = []
    attempts: dict[str, list[Attempt]] = defaultdict(list)
    plain: list[Attempt] = []
    for folder, download in downloads:
        for attempt in download.attempts:
            attempts[attempt.origin.key].append(attempt)
            notes += [attempt.note] if attempt.note else []
        for top, entries in archives.by_top(download.rest).items():
            if download.source == _PLAIN or any(is_work(entry.name) for entry in entries):
                plain.append(_plain(folder, top, entries))
            else:
                notes.append(f"{top} was not used: it belongs to no student.")
    chosen = [*map(_last, attempts.values()), *_kept_apart(plain, notes)]
    if not chosen:
        raise UsageError(f"There are no submissions in {', '.join(map(str, paths))}.")
    sources = list(dict.fromkeys(download.source for _, download in downloads))
    return Found(sorted(chosen, key=lambda attempt: attempt.origin.key), sources, notes)


def unused_name(name: str, used: set[str]) -> str:
    """Like `name`, and from now on in `used`, whatever its case."""
    free, number = name, 1
    while free.casefold() in used:
        number += 1
        free = f"{name}-{number}"
    used.add(free.casefold())
    return free


def _downloads(
    paths: Sequence[Path], workspace: Path, assignment: str, skip: Collection[Path]
) -> Iterator[tuple[str, Download]]:
    """Each download with the name of the folder that it came in."""
    loose: dict[Path, list[Entry]] = defaultdict(list)
    skipped = {path.resolve() for path in skip}
    given = {path.resolve(): path for path in paths}
    for real, path in given.items():
        if real.parent in given and not real.is_dir():
            continue  # it is read with its folder
        name = name_of(path)
        beside = loose[path.absolute().parent]
        if len(paths) > 1 and (real in skipped or archives.is_junk(name)):
            continue
        if path.is_dir() and any(lms.is_student_folder(name) for lms in SYSTEMS.values()):
            beside.append(Entry(f"{name}/"))
            beside += [entry.named(f"{name}/{entry.name}") for entry in archives.list_folder(path, skip)]
        elif path.is_dir():
            entries = archives.list_folder(path, skip)
            _, download = _within_wrappers(Listing(entries, name, assignment))
            if not download and len(entries) == 1 and entries[0].path and is_zip(entries[0].name):
                download = _zipped_class(entries[0].path, workspace, assignment, alone=False)
            yield name, download or Download(_PLAIN, (), entries)
        elif is_zip(name) and (download := _zipped_class(path, workspace, assignment, alone=len(paths) == 1)):
            yield stem(name), download
        else:
            beside.append(Entry(name, real))
    for parent, entries in loose.items():
        if entries:
            yield (
                parent.name,
                _recognise(Listing(entries, "", assignment))[1] or Download(_PLAIN, (), entries),
            )


def _recognise(listing: Listing) -> tuple[Lms, Download] | tuple[None, None]:
    for lms in SYSTEMS.values():
        if download := lms.read_download(listing):
            return lms, download
    return None, None


def _within_wrappers(listing: Listing) -> tuple[Lms, Download] | tuple[None, None]:
    while not (found := _recognise(listing))[0] and (folder := archives.wrapper(listing.entries)):
        listing = Listing(archives.descend(listing.entries), folder, listing.assignment)
    return found


def _zipped_class(path: Path, workspace: Path, assignment: str, *, alone: bool) -> Download | None:
    """None for one student's own zip. Only a zip given `alone` can be a class that no LMS named."""
    try:
        parts = {part for name in archives.peek(path, archives.CLASS) for part in name.split("/")}
        # Its names spare unpacking a student's own zip under a class's limits.
        if not (alone or any(lms.names_so(part) for lms in SYSTEMS.values() for part in parts)):
            return None
        entries = archives.list_zip(path, workspace, archives.CLASS)
    except BadArchive as error:
        if alone:
            raise UsageError(f"{path} {error}.") from None
        return None
    lms, download = _within_wrappers(Listing(entries, stem(path.name), assignment))
    if lms and download and (alone or not lms.is_by_chance(download, path.name)):
        return download
    entries = archives.unwrapped(entries)
    if alone and len({entry.top for entry in entries if is_work(entry.name)}) > 1:
        return Download(_PLAIN, (), entries)
    return None


def _plain(folder: str, top: str, entries: Sequence[Entry]) -> Attempt:
    name = top if "/" in entries[0].name else stem(top)
    claim = Claim(identity=Identity(stem=name))
    return Attempt(Origin(FILE, top), name, tuple(entries), claim, label=f"{folder}/{top}")


def _kept_apart(plain: Sequence[Attempt], notes: list[str]) -> Iterator[Attempt]:
    """Files with one stem may be two people's, so each is graded under a longer name."""
    by_stem: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in plain:
        by_stem[student_id(attempt.student).casefold()].append(attempt)
    senders: set[str] = set()
    for alike in by_stem.values():
        counts = Counter(attempt.origin.sender for attempt in alike)
        for attempt in alike:
            name = attempt.label if counts[attempt.origin.sender] > 1 else attempt.origin.sender
            student = name if len(alike) > 1 else attempt.student
            yield replace(attempt, origin=Origin(FILE, unused_name(name, senders)), student=student, label="")
        if len(alike) > 1:
            notes.append(
                f"{' and '.join(attempt.label for attempt in alike)} have the same stem. Each was graded as "
                "a student of its own; if they are one student's, put them in one folder."
            )


def _last(attempts: Sequence[Attempt]) -> Attempt:
    """The last attempt with something to mark. The files of the others are set aside."""
    if len(attempts) == 1:
        return attempts[0]
    if unordered := next((attempt for attempt in attempts if attempt.order is None), None):
        raise UsageError(
            f"{unordered.student} has several attempts, and the time {unordered.label!r} cannot be read, "
            "so the last is not known. Remove those that do not count."
        )
    ordered = sorted(attempts, key=lambda attempt: attempt.order or 0)
    with_work = [attempt for attempt in ordered if any(is_work(entry.name) for entry in attempt.entries)]
    chosen = (with_work or ordered)[-1]
    passed_over = [
        f"{entry.name} (another attempt: {attempt.label or 'in an earlier download'})"
        for attempt in ordered
        if attempt is not chosen
        for entry in attempt.entries
        if not entry.is_folder
    ]
    number = next(number for number, attempt in enumerate(ordered, 1) if attempt is chosen)
    label = f"attempt {number} of {len(ordered)}, {chosen.label}".rstrip(", ")
    return replace(chosen, label=label, aside=(*chosen.aside, *passed_over))
