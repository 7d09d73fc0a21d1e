"""What a class got wrong, gathered by cause: what to teach again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.gradebook.briefs import Cell
from grader.gradebook.standing import WAITING, Standing
from grader.model import UNEXPLAINED, Prompt, Sheet

_NO_CAUSE = UNEXPLAINED | {
    "example",
    "cases-passed",
    "other-answer",
    "hidden-input",
    "depends-on-fault",
    "assigned-again",
    "redefined-after-check",
}


@dataclass(frozen=True)
class Shared:
    """Students who have one thing in common: a finding's code, or an answer."""

    prompts: Sequence[Prompt]  # the first student has it on the first of these
    key: str
    students: Sequence[str]
    symptom: bool = False


def _lost(standings: Sequence[Standing]) -> Iterator[tuple[Standing, Cell]]:
    """The answers that the checker faulted, unless a person has found them right."""
    for standing in standings:
        for automatic, cell in zip(standing.brief.cells, standing.cells, strict=True):
            if automatic.status not in ("correct", "missing", *WAITING) and cell.status != "correct":
                yield standing, automatic


def mistakes(sheet: Sheet, standings: Sequence[Standing]) -> list[Shared]:
    """Causes, commonest first, and then symptoms.

    A checker names the cause first and its symptoms after it. So an answer counts under its first finding,
    and a finding that mostly comes after another is a symptom even where it stands alone.
    """
    prompts = {prompt.id: prompt for prompt in sheet.prompts}
    # A remark that a right answer also gets is information, not a mistake.
    right = (cell for standing in standings for cell in standing.brief.cells if cell.status == "correct")
    harmless = {(cell.id, code) for cell in right for code in cell.codes}
    leading: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    trailing: dict[tuple[str, str], int] = defaultdict(int)
    for standing, cell in _lost(standings):
        if cell.id not in prompts or "follow-through" in cell.codes:  # its cause is in an earlier answer
            continue
        codes = [code for code in cell.codes if code not in _NO_CAUSE and (cell.id, code) not in harmless]
        # An author's pitfall comes after the line that it explains.
        codes.sort(key=lambda code: (code != "exception", code.startswith("proof-")))
        for place, code in enumerate(dict.fromkeys(codes)):
            if place and code not in prompts[cell.id].slips:
                trailing[cell.id, code] += 1
            elif code == "exception" and cell.raised:
                leading[cell.raised, code].append(
                    (standing.student, cell.id)
                )  # one fault can fail many answers
            else:
                leading[cell.id, code].append((standing.student, cell.id))
    found = [
        Shared(
            [prompts[question] for question in dict.fromkeys(question for _, question in members)],
            key[1],
            list(dict.fromkeys(student for student, _ in members)),
            symptom=trailing[key] >= len(members),
        )
        for key, members in leading.items()
    ]
    return sorted(found, key=lambda shared: (shared.symptom, -len(shared.students)))


def shared_answers(sheet: Sheet, standings: Sequence[Standing]) -> list[Shared]:
    """The unexplained wrong answers that several gave, commonest first."""
    prompts: Mapping[str, Prompt] = {prompt.id: prompt for prompt in sheet.prompts}
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for standing, cell in _lost(standings):
        if cell.digest and cell.id in prompts and UNEXPLAINED.intersection(cell.codes):
            groups[cell.id, f"{standing.brief.variant}:{cell.digest}"].append(standing.student)
    found = [Shared([prompts[question]], key, students) for (question, key), students in groups.items()]
    return sorted((each for each in found if len(each.students) > 1), key=lambda each: -len(each.students))
