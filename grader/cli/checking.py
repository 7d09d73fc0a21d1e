"""The command `check`. It alone is for students, whose handout installs no typer."""

from __future__ import annotations

import argparse
import json
import sys
import time
from pathlib import Path

from grader.model import Result, UsageError, Verdict

SUMMARY = "Check one submission. Exit 0 if no answer is wrong, missing or unable to run, else 1."
_WATCH_SECONDS = 0.3
_ALWAYS_FOR_A_PERSON = ("missing-package", "answer-in-other-file", "other-handout")


def command(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="grader check", description=SUMMARY, allow_abbrev=False)
    parser.add_argument(
        "assignment", metavar="ASSIGNMENT", help="A folder, or a name in the course or the handout."
    )
    parser.add_argument("file", metavar="FILE", type=Path, help="A notebook, a module, a folder or a zip.")
    parser.add_argument("--json", dest="as_json", action="store_true", help="Print only the result, as JSON.")
    parser.add_argument("--html", metavar="FILE", type=Path, help="Also write the student's report here.")
    parser.add_argument("--student", metavar="ID", help="Whose variant; by default the file's name.")
    parser.add_argument("--watch", action="store_true", help="Check again at every save, until Ctrl-C.")
    return check(**vars(parser.parse_args(arguments)))


def check(
    assignment: str, file: Path, as_json: bool, html: Path | None, student: str | None, watch: bool
) -> int:
    from grader.sandbox.slot import Slot

    with Slot(warm=False) as slot:  # first, so that its server starts while the rest is imported
        from grader.course.assignment import Assignment
        from grader.student.checking import check_file, resolve

        against = resolve(assignment, file)
        if html and not isinstance(against, Assignment):
            raise UsageError("--html needs the assignment itself, not a handout.")
        while True:
            seen = _stamps(file)
            result = check_file(against, file, slot, student)
            if html and isinstance(against, Assignment):
                from grader.reports.student import render_report

                html.write_text(render_report(against.sheet(result.variant), result), encoding="utf-8")
            _print(result, as_json)
            if not watch:
                return int(not _passes(result))
            print(f"\nWatching {file}. Ctrl-C stops.\n", file=sys.stderr)
            while _stamps(file) in (seen, {}):  # an editor may save by deleting and renaming
                time.sleep(_WATCH_SECONDS)


def _passes(result: Result) -> bool:
    """An answer that a person will judge is no failure, but code or a file that did not work here is."""
    from grader.marking.causes import cause_among

    def broke(verdict: Verdict) -> bool:
        return cause_among(finding.code for finding in verdict.findings) not in ("", *_ALWAYS_FOR_A_PERSON)

    return all(
        one.status == "correct" or (one.status == "review" and not broke(one)) for one in result.questions
    )


def _stamps(path: Path) -> dict[Path, int]:
    try:
        return {one: one.stat().st_mtime_ns for one in (path, *path.rglob("*.py"), *path.rglob("*.ipynb"))}
    except OSError:
        return {}


def _print(result: Result, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_json()), flush=True)
        return
    from grader.reports.terminal import result_text

    print(result_text(result, colour=sys.stdout.isatty()), flush=True)
    for finding in result.staff:
        if finding.code.endswith("-error"):
            print(f"For the author: {finding.message}", file=sys.stderr)
