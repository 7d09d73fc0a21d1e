"""Gives a group's work to each of its members, where it is clear which work that is."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from grader.intake.archives import is_work
from grader.model import Group, Origin, Submission

_NOT_GROUP_WORK = (
    "In most of the roster's groups several members handed in different work, so each student is graded "
    "alone. If this is not group work, rename the roster's `group` column."
)


@dataclass(frozen=True)
class Earlier:
    """The work that counted for a student in the last run."""

    origin: Origin
    group: Group | None = None
    content: str = ""


@dataclass(frozen=True)
class Party:
    """A group, and what there is to choose its work from."""

    group: Group
    members: Sequence[Submission]  # each with what they handed in themselves
    named: Sequence[Submission] = ()  # work that bears only the group's name
    earlier: Mapping[str, Earlier] = field(default_factory=dict)  # of members who are not in this run
    listed_together: bool = False  # the source repeats the work for each member

    def works(self) -> list[Submission]:
        """Earliest first. A note that a partner has handed in is no rival to the work itself."""
        sent = [each for each in (*self.named, *self.members) if each.files or each.refusal]
        real = [each for each in sent if each.refusal or any(map(is_work, each.files))]
        return sorted(real or sent, key=lambda each: (each.flagged_late, str(each.submitted_at or "")))

    def senders_before(self) -> dict[str, str]:
        return {student: each.content for student, each in self.earlier.items() if each.origin.own}

    def versions(self) -> int:
        works = self.works()
        now = len({_digest(work) for work in works}) if len(works) > 1 else len(works)
        return now + len(set(self.senders_before().values()))


def share(parties: Sequence[Party], chosen: Mapping[str, str]) -> tuple[list[Submission], list[str]]:
    """Everyone's submission, and notes for staff. `chosen` says, by group, whose work they have picked."""
    counts = [party.versions() for party in parties]
    split = sum(count > 1 for count in counts)
    alone = split > 1 and 2 * split > sum(map(bool, counts)) and not any(map(_is_named_so, parties))
    submissions: list[Submission] = []
    notes = [_NOT_GROUP_WORK] if alone else []
    for party, count in zip(parties, counts, strict=True):
        works = party.works()
        picked = [work for work in works if work.student == chosen.get(party.group.name)]
        if picked or (works and count == 1 and (party.listed_together or not alone)):
            submissions += _shared(party, (picked or works)[0])
            notes += _about_shared(party, (picked or works)[0], count)
        else:
            submissions += _apart(party, count, alone)
    return submissions, notes


def _is_named_so(party: Party) -> bool:
    return any(work.origin and not work.origin.own for work in party.works())


def _digest(work: Submission) -> bytes:
    """Of the files' contents, whatever their names."""
    parts = [repr(work.refusal).encode()]
    for path in work.files.values():
        try:
            with path.open("rb") as file:
                parts.append(hashlib.file_digest(file, "sha256").digest())
        except OSError:
            parts.append(bytes(path))
    return b"".join(sorted(parts))


def _shared(party: Party, work: Submission) -> Iterator[Submission]:
    assert work.origin
    group = party.group if len(party.group.members) > 1 else None
    for member in party.members:
        if member is work or (member.origin and _digest(member) == _digest(work)):
            first = replace(member, submitted_at=work.submitted_at, flagged_late=work.flagged_late)
            yield replace(first, group=group, files=work.files, refusal=work.refusal)
            continue
        own = (f"{name} (the group's work was graded instead)" for name in member.files)
        yield replace(
            member,
            files=work.files,
            refusal=work.refusal,
            attempt=work.attempt,
            submitted_at=work.submitted_at or _listed_time(party),
            flagged_late=work.flagged_late,
            unused=(*work.unused, *own),
            origin=replace(work.origin, own=False),
            group=group,
            doubt="",
        )
    for other in party.named:
        if _digest(other) != _digest(work):
            yield replace(other, doubt=f"Other work was chosen for {party.group.name}")


def _listed_time(party: Party) -> datetime | None:
    return next((member.submitted_at for member in party.members if member.submitted_at), None)


def _about_shared(party: Party, work: Submission, versions: int) -> list[str]:
    senders = [each.student for each in (*party.named, *party.members) if each.files or each.refusal]
    if len(senders) < 2 or (party.listed_together and versions == 1):
        return []
    same = " the same files" if versions == 1 and len(party.works()) == len(senders) else ""
    return [f"In {party.group.name}, {' and '.join(senders)} each handed in{same}. {work.student}'s counts."]


def _rivals(party: Party) -> str:
    senders = sorted({*(work.student for work in party.works()), *party.senders_before()})
    return (
        f"In {party.group.name}, {' and '.join(senders)} handed in different work. "
        "Say whose counts with `grader choose`"
    )


def _apart(party: Party, versions: int, alone: bool) -> Iterator[Submission]:
    """Each keeps what they handed in, and nobody is given another's."""
    group = replace(party.group, shared=False) if len(party.group.members) > 1 else None
    partner = f"No submission, but a partner in {party.group.name} has one that may be theirs too"
    for member in (*party.named, *party.members):
        has_work = member.files or member.refusal or member.student in party.earlier
        if versions > 1 and not alone:
            doubt = _rivals(party)
        else:
            doubt = partner if not has_work and (versions or party.earlier) and versions < 3 else ""
        yield replace(member, group=group, doubt=doubt or member.doubt)
