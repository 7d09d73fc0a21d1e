"""Starts a course, or an assignment in one."""

from __future__ import annotations

import json
import re
import secrets
from pathlib import Path

from pydantic import TypeAdapter

from grader.checks.kinds import KINDS
from grader.course import locate
from grader.course.assignment import AssignmentFile
from grader.marking.fingerprint import files_under
from grader.model import Json, UsageError
from grader.settings import Config
from grader.staff import wheels
from grader.staff.handouts import write

STARTERS = Path(__file__).with_name("starters")
_IGNORED = f"{locate.SECRET_FILE}\n__pycache__/\n.venv/\n"


def schema(file: str) -> Json:
    """The JSON Schema of "config" or "assignment"."""
    if file == "config":
        return Config.model_json_schema()
    adapters = [(name, "validation", TypeAdapter(kind)) for name, kind in KINDS.items()]
    kinds, definitions = TypeAdapter.json_schemas(adapters)  # type: ignore[arg-type]
    whole = AssignmentFile.model_json_schema()
    whole["$defs"] |= definitions["$defs"]
    whole["properties"]["questions"]["additionalProperties"] = {"oneOf": list(kinds.values())}
    # Editors take a YAML date for a string, and this one needs no zone.
    whole["properties"]["due"]["anyOf"][0].pop("format")
    return whole


def schema_text(file: str) -> str:
    return json.dumps(schema(file), indent=1, ensure_ascii=False) + "\n"


def init_course(folder: Path) -> None:
    """Nothing that is already there is overwritten."""
    bundled = locate.bundled_course()
    wheel, content = wheels.engine_wheel(with_reference=True)
    files = {
        "config.yaml": b"# yaml-language-server: $schema=schemas/config.json\n"
        + (bundled / "config.yaml").read_bytes(),
        **wheels.within("assignments", files_under(bundled / "assignments")),
        **{f"schemas/{name}.json": schema_text(name).encode() for name in ("config", "assignment")},
        ".github/workflows/verify.yml": (STARTERS / "verify.yml").read_bytes(),
        # CI installs the very grader that made the course.
        "requirements.txt": f"./vendor/{wheel}\n".encode(),
        f"vendor/{wheel}": content,
    }
    if taken := [name for name in files if (folder / name).exists()]:
        raise UsageError(
            f"{folder / taken[0]} exists already, so nothing was written. Choose an empty folder."
        )
    write(folder, files)
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write(("\n" if ignored.tell() else "") + _IGNORED)
    secret = folder / locate.SECRET_FILE
    if not secret.exists():
        secret.touch(mode=0o600)
        secret.write_text(f"{secrets.token_hex(32)}\n")


def new_assignment(name: str) -> Path:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise UsageError(f"{name!r} cannot be an assignment's name. Use letters, digits, _ and -.")
    if not (course := locate.course_above(Path.cwd())):
        raise UsageError("This folder is not in a course. Make one with `grader init DIR`, and go into it.")
    folder = course / "assignments" / name
    if folder.exists():
        raise UsageError(f"{folder} exists already.")
    write(
        folder,
        {file.removesuffix(".in"): data for file, data in files_under(STARTERS / "assignment").items()},
    )
    return folder
