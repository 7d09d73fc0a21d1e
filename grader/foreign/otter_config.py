"""otter-grader's settings for an autograder, as ours."""

from __future__ import annotations

import json
from pathlib import Path

from grader.foreign.draft import Draft, unsupported
from grader.model import Json, UsageError

CONFIG = "otter_config.json"
# otter has no limit for a cell, and Gradescope gives it ten minutes in all.
_LIMITS = {"cell_seconds": 30, "submission_seconds": 600, "memory_mb": 2048}
_UNSUPPORTED = {
    "plugins": "a plugin",
    "grade_from_log": "grading from students' logs",
    "score_threshold": "a pass mark for the whole assignment",
}


def config_in(folder: Path) -> Json:
    if not (folder / CONFIG).is_file():
        return {}
    try:
        return dict(json.loads((folder / CONFIG).read_bytes()))
    except (ValueError, TypeError) as error:
        raise UsageError(f"{folder / CONFIG} does not hold settings in JSON: {error}.") from None


def configured(draft: Draft, config: Json, path: Path) -> Draft:
    if str(config.get("lang", "python")) != "python":
        raise unsupported(path, f"the language {str(config['lang']).title()}")
    for key, what in _UNSUPPORTED.items():
        if config.get(key):
            raise unsupported(path, f"{what} ({key}: {config[key]})")
    draft.settings["limits"] = _LIMITS
    if config.get("seed") is not None:
        variable = {"variable": config["seed_variable"]} if config.get("seed_variable") else {}
        draft.settings["seed"] = {"value": config["seed"], **variable}
    tested = [question for question in draft.questions.values() if question.get("cases")]
    total, possible = sum(question["points"] for question in tested), config.get("points_possible")
    if not isinstance(possible, int | float | None):
        raise UsageError(f"{path}: points_possible is {possible!r}, which is not a number.")
    if total and possible is not None:
        for question in tested:
            question["points"] *= possible / total
    return draft
