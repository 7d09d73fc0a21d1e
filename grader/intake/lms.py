"""Recognises the download of each LMS by its file names, and sorts the files into attempts."""

from __future__ import annotations

import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from grader.dates import AmbiguousZone, read_time
from grader.intake.archives import Entry, by_top, descend, is_code
from grader.model import UsageError


@dataclass(frozen=True)
class Attempt:
    key: str  # the same in every download for one person, and for nobody else
    student: str  # the id to use when no roster gives one
    entries: tuple[Entry, ...]
    name: str = ""
    identity: Mapping[str, str] = field(default_factory=dict)
    label: str = ""
    time: datetime | None = None
    late: bool = False
    order: float = 0  # a later attempt has a greater one
    aside: tuple[str, ...] = ()  # the student's other files, each with why it is not part of this
    note: str = ""  # for staff


@dataclass(frozen=True)
class Download:
    source: str
    attempts: Sequence[Attempt]
    rest: Sequence[Entry] = ()  # what the LMS did not name


_CANVAS = re.compile(r"(?=_([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$)")
_CANVAS_ANONYMOUS = re.compile(r"(LATE_|late_)?anon_([A-Za-z0-9]+)_(\d+)_(.+)")
_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_([a-z]+)_?(.*)")
_BLACKBOARD = re.compile(r"(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_BRIGHTSPACE = re.compile(
    r"(\d+)-\d+ - (.+?) ?- ([A-Za-z]{3})[a-z]*\.? (\d\d?), (\d{4}) (\d\d?)_?(\d\d) ?([AP]M)(?: - (.+))?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MOST_FROM_ONE = 4
_GRADESCOPE = "submission_metadata.yml"
_TIMESTAMP = "timestamp.txt"

Groups = Mapping[str, Sequence[Entry]]
Claims = Iterator[tuple[str, Attempt]]


def recognise(entries: Sequence[Entry], assignment: str, folder: str) -> Download | None:
    """`folder` is the name of the folder that holds the entries."""
    groups = by_top(entries)
    if download := _gradescope(groups) or _nbgrader(groups, assignment, folder):
        return download
    readers: dict[str, Callable[[Groups], Claims]] = {
        "Moodle": _moodle,
        "Blackboard": _blackboard,
        "Brightspace": _brightspace,
        "Canvas": _canvas,
    }
    for source, reader in readers.items():
        claimed = dict(reader(groups))
        # Only Canvas's names are plain enough to occur by chance.
        if claimed and (source != "Canvas" or 2 * len(claimed) >= len(groups)):
            rest = [entry for entry in entries if entry.top not in claimed]
            return Download(f"a {source} download", _joined(list(claimed.values())), rest)
    return None


def is_student_folder(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name) or _BRIGHTSPACE.fullmatch(name))


def may_be_download(names: Sequence[str]) -> bool:
    """A quick test on a zip's names, which spares unpacking a student's own zip under a class's limits."""
    parts = {part for name in names for part in name.split("/")}
    return any(
        part in (_GRADESCOPE, _TIMESTAMP)
        or is_student_folder(part)
        or _BLACKBOARD.fullmatch(part)
        or _canvas_readings(part)
        for part in parts
    )


def _joined(pieces: Sequence[Attempt]) -> list[Attempt]:
    whole: dict[tuple[str, str], Attempt] = {}
    for piece in pieces:
        if earlier := whole.get((piece.key, piece.label)):
            identity = {**earlier.identity, **piece.identity}
            order = max(earlier.order, piece.order)
            piece = replace(piece, entries=earlier.entries + piece.entries, identity=identity, order=order)
        whole[piece.key, piece.label] = piece
    return list(whole.values())


def _contents(group: Sequence[Entry], file: str | None) -> tuple[Entry, ...]:
    """A flat file under the name that the student gave it, or the inside of a folder."""
    if "/" in group[0].name:
        return tuple(descend(group))
    return tuple(entry.named(file if file and file.strip(".") else entry.name) for entry in group)


def _numbered(name: str, number: str) -> str:
    return f"{'-'.join(name.split())}_{number}"


def _timed(attempt: Attempt, time: datetime | None) -> Attempt:
    if time is None:
        return attempt
    label = f"submitted {time.isoformat(' ', 'seconds')}"
    return replace(attempt, time=time, label=label, order=time.replace(tzinfo=time.tzinfo or UTC).timestamp())


def _moodle(groups: Groups) -> Claims:
    for top, group in groups.items():
        if match := _MOODLE.fullmatch(top):
            name, number, _, file = match.groups()
            identity = {"moodle": number, "moodle_folder": top.removesuffix(file)}
            entries = _contents(group, file)
            yield top, Attempt(f"moodle:{number}", _numbered(name, number), entries, name, identity)


def _blackboard(groups: Groups) -> Claims:
    matches = {top: match for top in groups if (match := _BLACKBOARD.fullmatch(top))}
    receipts = {match[1]: _receipt(groups[top][0]) for top, match in matches.items() if not match[3]}
    # Both the title and a username may hold underscores: the title is what all the names share.
    shared = min((match[1] for match in matches.values()), default="").rpartition("_")[0]
    while shared and not all(match[1].startswith(shared + "_") for match in matches.values()):
        shared = shared.rpartition("_")[0]
    if matches and not shared:
        raise UsageError("These Blackboard files belong to several assignments. Give one download at a time.")
    for top, match in matches.items():
        name, username = receipts.get(match[1], ("", ""))
        if not match[1].endswith(f"_{username}"):
            name, username = "", match[1][len(shared) + 1 :]
        entries = _contents(groups[top], match[3]) if match[3] else ()
        attempt = Attempt(f"blackboard:{username}", username, entries, name, {"username": username})
        yield top, _timed(attempt, _time(top, *map(int, match[2].split("-"))))


def _receipt(entry: Entry) -> tuple[str, str]:
    text = entry.path.read_text("utf-8-sig", errors="replace") if entry.path else ""
    match = re.match(r"[^:\n]+: (.*) \((\S+)\)\s*\n", text)
    return (match[1], match[2]) if match else ("", "")


def _brightspace(groups: Groups) -> Claims:
    for top, group in groups.items():
        if (match := _BRIGHTSPACE.fullmatch(top)) and match[3].lower() in _MONTHS:
            number, name, month, day, year, hour, minute, half, file = match.groups()
            hours = int(hour) % 12 + (12 if half == "PM" else 0)
            time = _time(top, int(year), _MONTHS.index(month.lower()) + 1, int(day), hours, int(minute), 0)
            entries, identity = _contents(group, file), {"brightspace": number}
            attempt = Attempt(f"brightspace:{number}", _numbered(name, number), entries, name, identity)
            yield top, _timed(attempt, time)


def _time(file: str, year: int, month: int, day: int, hour: int, minute: int, second: int) -> datetime:
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError as error:
        raise UsageError(f"The time in the name of {file} is impossible: {error}.") from None


@dataclass(frozen=True)
class _CanvasFile:
    name: str
    user: str
    attachment: int
    file: str
    late: bool


def _canvas_readings(top: str) -> list[_CanvasFile]:
    """Every way to split the name: the student's name and the file's may both hold `_7_`."""
    if match := _CANVAS_ANONYMOUS.fullmatch(top):
        return [_CanvasFile("", match[2], int(match[3]), match[4], bool(match[1]))]
    readings = []
    for match in _CANVAS.finditer(top):
        name, flags = re.subn(r"_(LATE|late)$", "", top[: match.start()])
        if re.fullmatch(r"[\w-]+", name):
            reading = _CanvasFile(name, match[1], int(match[2] or 0), match[3] or match[4], bool(flags))
            readings.append(reading)
    return readings


def _canvas(groups: Groups) -> Claims:
    readings = {top: found for top in groups if (found := _canvas_readings(top))}
    # Attachments are numbered as they arrive, so those of one assignment are close together.
    sure = [found[0].attachment for found in readings.values() if len(found) == 1 and found[0].attachment]
    typical = statistics.median(sure) if sure else None
    files = {
        top: found[0]
        if typical is None or found[0].late
        else min(found, key=lambda reading: abs(reading.attachment - typical))
        for top, found in readings.items()
    }
    people = {(file.user, file.name) for file in files.values()}
    uploads = [(file.user, file.attachment) for file in files.values() if file.attachment]
    if len(people) > len({user for user, _ in people}) or len(uploads) > len(set(uploads)):
        return  # Canvas never repeats these numbers: they are dates or the like
    if len(people) == 1 and sum(is_code(file.file) for file in files.values()) > _MOST_FROM_ONE:
        return  # a class whose files are named like hw_1_1001_ada.py
    ordered = sorted(files.items(), key=lambda item: item[1].attachment)
    attempts: Counter[str] = Counter()
    sent: dict[str, set[tuple[str, bool]]] = {}
    for top, file in ordered:
        # Canvas renames a second `helper.py` to `helper-1.py`, which no import would find.
        original = re.sub(r"-\d+(?=\.\w+$)", "", file.file) if is_code(file.file) else file.file
        so_far = sent.setdefault(file.user, set())
        if any(name == original or late != file.late for name, late in so_far):
            attempts[file.user] += 1
            so_far.clear()
        so_far.add((original, file.late))
        given = original if original.endswith(".py") else file.file
        identity = {"canvas" if file.name else "canvas_anonymous": file.user, f"canvas_file:{given}": top}
        label = f"upload {attempts[file.user] + 1} in the download" + (", flagged late" if file.late else "")
        student = f"{file.name or 'anon'}_{file.user}"
        attempt = Attempt(f"canvas:{file.user}", student, _contents(groups[top], given), file.name, identity)
        yield top, replace(attempt, label=label, late=file.late, order=file.attachment)


def _stamped(attempt: Attempt, text: str, where: str) -> Attempt:
    """Gradescope and nbgrader both write UTC unless they say otherwise. One odd time stops nobody's mark."""
    try:
        time = read_time(text)
    except AmbiguousZone as doubt:
        note = (
            f"{where}: {text.strip()[-4:].strip()} has several meanings, so the course's time zone was used."
        )
        return replace(_timed(attempt, doubt.time), note=note)
    except ValueError as error:
        return replace(attempt, note=f"{where}: {error}. The work was graded, and not counted late.")
    return _timed(attempt, time.replace(tzinfo=time.tzinfo or UTC))


def _gradescope(groups: Groups) -> Download | None:
    if _GRADESCOPE not in groups or (path := groups[_GRADESCOPE][0].path) is None:
        return None
    import yaml

    try:
        # The base loader keeps every value as text, and with it an id's leading zeros.
        metadata: Any = yaml.load(path.read_bytes(), yaml.CBaseLoader)
        records = {top: (dict(record), record.get(":submitters")) for top, record in metadata.items()}
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        raise UsageError(f"{_GRADESCOPE} is damaged. Export the submissions from Gradescope again.") from None
    attempts = []
    for top, (record, submitters) in records.items():
        if top not in groups:
            continue
        created = record.get(":created_at")
        for person in submitters if isinstance(submitters, list) and submitters else [{}]:
            name, email, sid = (_given(person.get(key)) for key in (":name", ":email", ":sid"))
            identity = {key: value for key, value in (("email", email), ("sid", sid)) if value}
            student = email.lower() or sid or (_numbered(name, top) if name else top)
            attempt = Attempt(f"gradescope:{student}", student, _contents(groups[top], None), name, identity)
            attempts.append(_stamped(attempt, str(created), f"{_GRADESCOPE}, {top}") if created else attempt)
    rest = [entry for top in groups if top not in records and top != _GRADESCOPE for entry in groups[top]]
    return Download("a Gradescope export", attempts, rest)


def _given(value: object) -> str:
    return value if isinstance(value, str) and value not in ("~", "null") else ""


def _nbgrader(groups: Groups, assignment: str, folder: str) -> Download | None:
    paths = [entry.name.split("/") for group in groups.values() for entry in group if not entry.is_folder]
    names = {parts[1] for parts in paths if len(parts) > 2}
    stamped = {parts[0] for parts in paths if parts[2:] == [_TIMESTAMP]}
    nested = {parts[0] for parts in paths if len(parts) > 2 and parts[1] == assignment}
    if 2 * len(stamped | nested if folder == "submitted" else stamped) < max(len(groups), 1):
        return None
    if assignment not in names and len(names) > 1:
        raise UsageError(
            f"This nbgrader folder holds {', '.join(sorted(names))}, and none is named {assignment}. "
            "Give the assignment's folder the name that it has in nbgrader."
        )
    chosen = assignment if assignment in names else names.pop()
    attempts = []
    rest: list[Entry] = []
    for top, group in groups.items():
        if "/" not in group[0].name:
            rest += group
            continue
        entries = descend(entry for entry in descend(group) if entry.top == chosen)
        stamps = [entry.path for entry in entries if entry.name == _TIMESTAMP and entry.path]
        work = tuple(entry for entry in entries if entry.name != _TIMESTAMP)
        aside = tuple(f"{other} (outside {chosen}/)" for other in by_top(descend(group)) if other != chosen)
        attempt = Attempt(f"nbgrader:{top}", top, work, "", {"stem": top}, aside=aside)
        for stamp in stamps:
            text = stamp.read_text("utf-8-sig", errors="replace")
            attempt = _stamped(attempt, text, f"{top}/{chosen}/{_TIMESTAMP}")
        attempts.append(attempt)
    return Download(f"nbgrader's submitted folder, assignment {chosen}", attempts, rest)
