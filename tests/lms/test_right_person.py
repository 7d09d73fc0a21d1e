"""Seeded classes with groups, clashing ids, accents and several files. No two have one score."""

import csv
import io
import random
import re
import unicodedata
from dataclasses import dataclass
from itertools import product

import pytest

FIRST = ["Ada", "José", "İpek", "Zoë", "Li", "प्रिया", "Mary-Jane"]
LAST = ["Abara", "Núñez", "O'Neil", "Li", "शर्मा", "van der Berg"]
TEAMS = ["Team {}", "Équipe {}", "{}", "The Li {}"]


@dataclass
class Student:
    first: str
    last: str
    number: int  # the LMS's
    sid: int  # from the same few numbers, as are the teams' ids
    username: str
    team: str = ""
    score: int = 0

    @property
    def name(self):
        return f"{self.first} {self.last}"


@dataclass
class Work:
    members: list
    team: str
    team_id: int
    files: dict

    @property
    def sender(self):
        return self.members[0]


def made_up_class(chance, in_teams):
    size = chance.randint(3, 12)
    numbers, sids, team_ids = (chance.sample(range(1, size + 1), size) for _ in range(3))
    names = chance.choices(list(product(FIRST, LAST)), k=size)
    students = [Student(*names[n], numbers[n], sids[n], f"u_{n}") for n in range(size)]
    waiting, works, pattern = chance.sample(students, size), [], chance.choice(TEAMS)
    scores = iter(chance.sample(range(2, 100), size))
    while waiting:
        count = chance.randint(1, 3) if in_teams else 1
        members, waiting = waiting[:count], waiting[count:]
        team = pattern.format(len(waiting) + 1) if in_teams else ""
        score = next(scores) if not works or chance.random() < 0.8 else 0
        for member in members:
            member.team, member.score = team, score
        files = {"hw.py": f"{score - 1} points.csv", "points.csv": "1"} if chance.random() < 0.5 else {}
        if score:
            works.append(Work(members, team, team_ids.pop(), files or {"hw.py": str(score)}))
    return students, works


def canvas(students, works, chance):
    download = {}
    for work in works:
        shown = (work.team or f"{work.sender.last}, {work.sender.first}").lower()
        name = "".join(char for char in shown if unicodedata.category(char)[0] in "LMN")
        late = chance.choice(["", "_LATE"])
        for file, text in work.files.items():
            renamed = file.replace(".", chance.choice([".", "-1.", "-3."]))
            download[f"{name}{late}_{work.sender.number}_{9000 + len(download)}_{renamed}"] = text
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "hw (7)"]
    rows = [[f"{one.last}, {one.first}", one.number, one.sid, one.username, "A", ""] for one in students]
    return download, header, rows, "ID", "hw (7)", lambda one: str(one.number)


def moodle(students, works, chance):
    download, old, joint = {}, chance.random() < 0.3, chance.choice("/_")
    for work in works:
        folders = [f"{work.team}_{work.team_id}"]
        if old or not work.team:
            folders = [f"{work.team}-{one.name}_{one.number}".lstrip("-") for one in work.members]
        for folder, (file, text) in product(folders, work.files.items()):
            download[f"{folder}_assignsubmission_file{joint}{file}"] = text
    header = [
        "Identifiant",
        "Nom complet",
        "Adresse de courriel",
        "Statut",
        "Note",
        "Note maximale",
        "Fin",
        "Avis",
    ]
    rows = [
        [f"Participant{s.number}", s.name, f"{s.username}@x.edu", "", "", "100,00", "-", ""] for s in students
    ]
    return download, header, rows, "Identifiant", "Note", lambda one: f"Participant{one.number}"


def blackboard(students, works, chance):
    download = {}
    for work in works:
        start = f"hw_1_{work.team or work.sender.username}_attempt_2026-09-20-13-05-00"
        receipt = f"Name: {work.team or f'{work.sender.name} ({work.sender.username})'}\n\nFiles:\n"
        for file, text in work.files.items():
            stored = chance.choice(
                [f"{start}_{file}", f"{chance.getrandbits(64):x}.{file.partition('.')[2]}"]
            )
            download[stored] = text
            receipt += f"\tOriginal filename: {file}\n\tFilename: {stored}\n\n"
        download[f"{start}.txt"] = receipt
    column = "hw [Total Pts: 20 Percentage] |5"
    rows = [[one.last, one.first, one.username, one.sid, ""] for one in students]
    header = ["Last Name", "First Name", "Username", "Student ID", column]
    return download, header, rows, "Username", column, lambda one: one.username


def brightspace(students, works, chance):
    download = {}
    early, late = chance.choice(
        [("Sep 20, 2026 1105 AM", "Sep 20, 2026 105 PM"), ("9 septembre 2026 2305", "10 septembre 2026 905")]
    )
    for work in works:
        who = f"{work.team_id}-7 - {work.team}" if work.team else f"{work.sender.number}-7"
        download[f"{who} - {work.members[-1].name} - {early}/hw.py"] = "100"
        download |= {f"{who} - {work.sender.name} - {late}/{file}": text for file, text in work.files.items()}
    header = ["OrgDefinedId", "Last Name", "First Name", "hw Points Grade <Numeric MaxPoints:100>"]
    rows = [[f"#{one.sid}", one.last, one.first, ""] for one in students]
    return download, header, rows, "OrgDefinedId", "hw Points Grade", lambda one: f"#{one.sid}"


def gradescope(students, works, chance):
    download, metadata = {}, ""
    for work in works:
        download |= {f"submission_{work.team_id}/{file}": text for file, text in work.files.items()}
        metadata += f"submission_{work.team_id}:\n  :submitters:\n"
        for one in work.members:
            typed = chance.choice([one.sid, one.number, ""])
            metadata += f"  - :name: {one.name}\n    :email: {one.username}@x.edu\n    :sid: '{typed}'\n"
    rows = [[one.name, one.sid, f"{one.username}@x.edu"] for one in students]
    download["submission_metadata.yml"] = metadata
    return download, ["Name", "SID", "Email"], rows, "email", "score", lambda one: f"{one.username}@x.edu"


@pytest.mark.parametrize("roster", ["whole", "without its groups", "only at export"])
@pytest.mark.parametrize("lms", [canvas, moodle, blackboard, brightspace, gradescope])
def test_every_exported_mark_is_on_the_right_person(exported, lms, roster):
    for seed in range(25):
        chance = random.Random(seed)
        in_teams = seed % 2
        students, works = made_up_class(chance, in_teams)
        download, header, rows, id_column, mark_column, id_of = lms(students, works, chance)
        if in_teams and roster != "without its groups":
            header = [*header[:4], "Group", *header[4:]]
            rows = [[*row[:4], one.team, *row[4:]] for row, one in zip(rows, students, strict=True)]
        text = io.StringIO()
        csv.writer(text).writerows([header, *chance.sample(rows, len(rows))])
        target = "csv" if lms is gradescope else lms.__name__
        export, lines, said = exported(
            target, download, text.getvalue(), as_roster=roster != "only at export"
        )

        given = {line[id_column]: line[mark_column] for line in lines if line[id_column]}
        due = {id_of(one): str(one.score) for one in students}
        assert given.items() <= due.items(), seed
        assert len(given) == len(export.included), seed
        if given != due and not (lms is gradescope and roster == "only at export"):
            assert re.search("members are not known|certainly theirs|may be theirs", said), seed
        namesakes = lms is brightspace and len({one.name for one in students}) < len(students)
        if (roster == "whole" or (roster == "without its groups" and not in_teams)) and not namesakes:
            assert given == due, seed
