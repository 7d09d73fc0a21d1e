"""Reads what an instructor points at into one submission for each student."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.intake import archives, lms
from grader.intake.archives import BadArchive, Entry, is_work, is_zip
from grader.intake.lms import Attempt, Download
from grader.intake.matching import match
from grader.intake.roster import Person
from grader.intake.uploads import open_upload, stem, student_id
from grader.model import Submission, UsageError

_PLAIN = "files and folders named after their students"


@dataclass(frozen=True)
class Intake:
    """`identity["key"]` names a submission's sender whatever the roster. An absent student has none."""

    submissions: Sequence[Submission]
    sources: Sequence[str]
    notes: Sequence[str]


def read_one(path: Path, workspace: Path, student: str | None = None) -> Submission:
    """One student's file, folder or zip. Archives are unpacked under `workspace`."""
    name = _name(path)
    if path.is_dir():
        return open_upload(student_id(student or name), archives.list_folder(path, [workspace]), workspace)
    return open_upload(student_id(student or stem(name)), [Entry(name, path.resolve())], workspace)


def read_class(
    paths: Sequence[Path],
    workspace: Path,
    *,
    assignment: str = "",
    roster: Sequence[Person] = (),
    known: Mapping[str, str] | None = None,
    skip: Collection[Path] = (),
) -> Intake:
    """`known` gives the key of each student graded before, whose place no namesake may take."""
    downloads = list(_downloads(paths, workspace, assignment, [workspace, *skip]))
    notes: list[str] = []
    attempts: dict[str, list[Attempt]] = defaultdict(list)
    plain: list[Attempt] = []
    for origin, download in downloads:
        for attempt in download.attempts:
            attempts[attempt.key].append(attempt)
            notes += [attempt.note] if attempt.note else []
        for top, group in archives.by_top(download.rest).items():
            if download.source == _PLAIN or any(is_work(entry.name) for entry in group):
                plain.append(_plain(origin, top, group))
            else:
                notes.append(f"{top} was not used: it belongs to no student.")
    chosen = {key: _choose(each) for key, each in attempts.items()}
    chosen |= {attempt.key: (attempt, ()) for attempt in _kept_apart(plain, notes)}
    if not chosen:
        raise UsageError(f"There are no submissions in {', '.join(map(str, paths))}.")

    accounts = {student: key for student, key in (known or {}).items() if not key.startswith("file:")}
    taken = {student for student, key in accounts.items() if key not in chosen}
    people = match({key: (each.name, each.identity) for key, (each, _) in chosen.items()}, roster, taken)
    used = {person.student.casefold() for person in roster}
    submissions = []
    for key, (attempt, passed_over) in sorted(chosen.items()):
        person = people.get(key)
        student = person.student if person else _free(student_id(attempt.student), used)
        opened = open_upload(student, attempt.entries, workspace)
        listed = (
            {**person.identity, "roster": "listed"} if person else {"roster": "unlisted"} if roster else {}
        )
        submissions.append(
            replace(
                opened,
                name=(person and person.name) or attempt.name,
                attempt=attempt.label,
                submitted_at=attempt.time or (person.submitted_at if person else None),
                flagged_late=attempt.late,
                identity={**listed, **attempt.identity, "key": key},
                unused=(*opened.unused, *attempt.aside, *passed_over),
            )
        )
    present = {person.student for person in people.values()}
    for absent in roster:
        if absent.student not in present:
            identity = {**absent.identity, "roster": "listed"}
            submissions.append(Submission(absent.student, name=absent.name, identity=identity))
    sources = list(dict.fromkeys(download.source for _, download in downloads))
    return Intake(sorted(submissions, key=lambda submission: submission.student), sources, notes)


def _name(path: Path) -> str:
    if not path.exists():
        raise UsageError(f"There is no file or folder {path}.")
    if not (path.is_dir() or path.is_file()):
        raise UsageError(f"{path} is neither a file nor a folder.")
    return archives.safe_part(os.path.basename(os.path.abspath(path)))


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
        name = _name(path)
        beside = loose[path.absolute().parent]
        if len(paths) > 1 and (real in skipped or archives.is_junk(name)):
            continue
        if path.is_dir() and lms.is_student_folder(name):
            beside.append(Entry(f"{name}/"))
            beside += [entry.named(f"{name}/{entry.name}") for entry in archives.list_folder(path, skip)]
        elif path.is_dir():
            entries = archives.list_folder(path, skip)
            download = _recognise(entries, assignment, name)
            if not download and len(entries) == 1 and entries[0].path and is_zip(entries[0].name):
                download = _zipped_class(entries[0].path, workspace, assignment, alone=False)
            yield name, download or Download(_PLAIN, (), entries)
        elif is_zip(name) and (download := _zipped_class(path, workspace, assignment, alone=len(paths) == 1)):
            yield stem(name), download
        else:
            beside.append(Entry(name, real))
    for parent, entries in loose.items():
        if entries:
            yield parent.name, lms.recognise(entries, assignment, "") or Download(_PLAIN, (), entries)


def _recognise(entries: list[Entry], assignment: str, folder: str) -> Download | None:
    while not (download := lms.recognise(entries, assignment, folder)):
        if any(entry.name == "nbgrader_config.py" for entry in entries):
            entries = [entry for entry in entries if entry.top == "submitted"]
        if not (folder := archives.wrapper(entries)):
            return None
        entries = archives.descend(entries)
    return download


def _zipped_class(path: Path, workspace: Path, assignment: str, *, alone: bool) -> Download | None:
    """None for one student's own zip. Only a zip given `alone` can be a class that no LMS named."""
    try:
        names = archives.peek(path, archives.CLASS)
        if not alone and not lms.may_be_download(names):
            return None
        entries = archives.list_zip(path, workspace, archives.CLASS)
    except BadArchive as error:
        if alone:
            raise UsageError(f"{path} {error}.") from None
        return None
    if download := _recognise(entries, assignment, stem(path.name)):
        # A student's own hw_1_2_final.py reads as a Canvas download of one; Canvas calls its zip submissions.
        senders = {attempt.key for attempt in download.attempts}
        by_chance = len(senders) == 1 and min(senders).startswith("canvas:")
        if alone or not by_chance or path.name.startswith("submissions"):
            return download
    entries = archives.unwrapped(entries)
    if alone and len({entry.top for entry in entries if is_work(entry.name)}) > 1:
        return Download(_PLAIN, (), entries)
    return None


def _plain(origin: str, top: str, group: Sequence[Entry]) -> Attempt:
    name = top if "/" in group[0].name else stem(top)
    return Attempt(f"file:{top}", name, tuple(group), identity={"stem": name}, label=f"{origin}/{top}")


def _kept_apart(plain: Sequence[Attempt], notes: list[str]) -> Iterator[Attempt]:
    """Files with one stem may be two people's, so each is graded under a longer name."""
    by_stem: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in plain:
        by_stem[student_id(attempt.student).casefold()].append(attempt)
    keys: set[str] = set()
    for group in by_stem.values():
        if len(group) == 1:
            yield replace(group[0], key=_free(group[0].key, keys), label="")
            continue
        counts = Counter(attempt.key for attempt in group)
        for attempt in group:
            name = attempt.label if counts[attempt.key] > 1 else attempt.key.removeprefix("file:")
            yield replace(attempt, key=_free(f"file:{name}", keys), student=name, label="")
        notes.append(
            f"{' and '.join(attempt.label for attempt in group)} have the same stem. Each was graded as a "
            "student of its own; if they are one student's, put them in one folder."
        )


def _free(name: str, used: set[str]) -> str:
    free, number = name, 1
    while free.casefold() in used:
        number += 1
        free = f"{name}-{number}"
    used.add(free.casefold())
    return free


def _choose(attempts: Sequence[Attempt]) -> tuple[Attempt, tuple[str, ...]]:
    """The last attempt with something to mark, and the files of the others."""
    ordered = sorted(attempts, key=lambda attempt: attempt.order)
    with_work = [attempt for attempt in ordered if any(is_work(entry.name) for entry in attempt.entries)]
    chosen = (with_work or ordered)[-1]
    passed_over = tuple(
        f"{entry.name} (another attempt: {attempt.label or 'in an earlier download'})"
        for attempt in ordered
        if attempt is not chosen
        for entry in attempt.entries
        if not entry.is_folder
    )
    if len(ordered) > 1:
        number = next(number for number, attempt in enumerate(ordered, 1) if attempt is chosen)
        chosen = replace(chosen, label=f"attempt {number} of {len(ordered)}, {chosen.label}".rstrip(", "))
    return chosen, passed_over
