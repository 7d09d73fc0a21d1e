"""The file that tells a handout's self-check what to check: how it is made, found and read."""

from __future__ import annotations

import atexit
import json
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path

from grader.checks.kinds import KINDS
from grader.course.assignment import Assignment, Seeds, load
from grader.course.paper import Paper, PublicPaper
from grader.marking import versions
from grader.model import Json, UsageError
from grader.settings import Limits

FORMAT = 1


def pack_name(assignment: str) -> str:
    return f"{assignment}.check.json"


def practice_name(assignment: str) -> str:
    """A zip by another name, so that a student who hands in the whole folder does not hand in its key."""
    return f"{assignment}.practice"


def pack(assignment: Assignment, variant: int, *, practice: bool) -> Json:
    paper = assignment.paper(variant)
    head = {
        "format": FORMAT,
        "assignment": paper.assignment,
        "variant": variant,
        "limits": paper.limits.model_dump(),
        "versions": versions.installed(),
        "seal": assignment.seal if variant else "",
    }
    if practice:  # its own hidden cases: the real ones stay secret
        return {**head, "practice": asdict(Seeds(assignment.seeds(variant).data, hidden=0))}
    return {
        **head,
        "forbidden": paper.forbidden,
        "files": list(paper.public_files),
        "questions": {
            name: question.model_dump(
                mode="json", include=set(question.PUBLIC), by_alias=True, exclude_unset=True
            )
            for name, question in paper.questions.items()
        },
        "outlines": {name: paper.outline(name) for name in paper.questions},
    }


def find(assignment: str, folders: Iterable[Path]) -> Path | None:
    return next((path for folder in folders if (path := folder / pack_name(assignment)).is_file()), None)


def _read(path: Path) -> Json:
    try:
        data: Json = json.loads(path.read_bytes())
        if data["format"] == FORMAT:
            return data
    except (ValueError, LookupError, TypeError):
        raise UsageError(f"{path} is damaged. Download the handout again.") from None
    raise UsageError(f"{path} is from a later version. Run the handout's install line again.")


def is_practice(path: Path) -> bool:
    """Opening a practice handout runs its key, unconfined."""
    return "practice" in _read(path)


def versions_in(path: Path) -> dict[str, str]:
    """Those of the machine that released it, which is taken to be the one that grades."""
    return dict(_read(path).get("versions", {}))


def seal_of(path: Path) -> str:
    return str(_read(path).get("seal", ""))


def open_handout(path: Path) -> Paper:
    data = _read(path)
    limits = Limits.model_validate(data["limits"])
    if "practice" not in data:
        questions = {name: KINDS[one["kind"]].model_validate(one) for name, one in data["questions"].items()}
        present = {name: path.parent / name for name in data["files"] if ".." not in name and name[0] != "/"}
        files = {name: file.read_bytes() for name, file in present.items() if file.is_file()}
        forbidden = tuple(data["forbidden"])
        return PublicPaper(
            data["assignment"],
            data["variant"],
            questions,
            limits,
            forbidden,
            files,
            outlines=data["outlines"],
        )
    folder = tempfile.mkdtemp(prefix="marginalia-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with zipfile.ZipFile(path.with_name(practice_name(data["assignment"]))) as archive:
        archive.extractall(folder)
    sys.path.append(folder)  # for `reference`
    try:
        assignment = load(f"{folder}/assignments/{data['assignment']}", Seeds(**data["practice"]))
    except UsageError as error:
        if not isinstance(lacking := error.__cause__, ModuleNotFoundError):
            raise
        advice = f"Run `pip install -r requirements.txt` in {path.parent}."
        raise UsageError(f"This practice handout needs {lacking.name}. {advice}") from None
    return replace(assignment.paper(data["variant"]), limits=limits)
