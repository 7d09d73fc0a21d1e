"""Checks an assignment itself: its key, its model solution, its handout and its samples."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

from grader.checks import notation
from grader.course.assignment import Assignment, key_error_text
from grader.course.paper import filled
from grader.intake import statements
from grader.intake.uploads import read_one
from grader.marking.fingerprint import files_under
from grader.marking.submission import AutoMarker
from grader.marking.upload import Upload
from grader.model import UsageError
from grader.staff import samples
from grader.staff.handouts import handout_files
from grader.staff.leaks import leaks
from grader.staff.soundness import Rehearsal

_TRIED_AT_RELEASE = 3  # variants


def faults_in(assignment: Assignment, variants: int | None = None) -> list[str]:
    """Each fault once, with the variants that have it. `variants` overrides the assignment's own number."""
    count = assignment.settings.variants if variants is None else variants
    if count and "variant" not in assignment.key:
        return ["key.py does not define variant(rng), so there are no variants to try"]
    assignment.warn_of_doubts(certain=False)
    found: dict[str, list[int]] = {}
    tried: dict[tuple[str, str], bool] = {}
    with AutoMarker(assignment) as marker:
        marker.protection.announce()
        for variant in range(count + 1):
            for fault in _variant_faults(marker, variant, tried):
                found.setdefault(fault, []).append(variant)
        faults = [
            fault if 0 in where else f"{fault} (variant {notation.listing(where, 5)})"
            for fault, where in found.items()
        ]
        faults += [
            f"{name}: the mistake {code} never has an output"
            for (name, code), had in tried.items()
            if not had
        ]
        faults += [f"assignment.yaml, {doubt}" for doubt in assignment.doubts if doubt.certain]
        return [*faults, *_sample_faults(marker)]


def warn_of_faults(assignment: Assignment) -> None:
    """For a release, which goes ahead: a handout may be wanted before the model solution is finished."""
    if faults := faults_in(assignment, min(assignment.settings.variants, _TRIED_AT_RELEASE)):
        print(f"WARNING: {assignment.name} fails `grader verify`:", *faults, sep="\n    ", file=sys.stderr)


def _variant_faults(marker: AutoMarker, variant: int, tried: dict[tuple[str, str], bool]) -> Iterator[str]:
    assignment = marker.assignment
    try:
        rehearsal = Rehearsal(assignment.paper(variant))
        filled(assignment.settings.introduction, assignment.scope(variant))
    except Exception as error:
        yield str(error) if isinstance(error, UsageError) else f"introduction: {key_error_text(error)}"
        return
    broken = False
    for name in assignment.questions:
        try:
            yield from (f"{name}: {fault}" for fault in rehearsal.faults(name))
        except Exception as error:
            broken = True
            yield f"{name}: {key_error_text(error)}"
    for mistake, had_output in rehearsal.mistakes.items():
        tried[mistake] = had_output or tried.get(mistake, False)
    if not broken:
        yield from _solution_faults(marker, variant)
        if not (assignment.layout or assignment.origin):  # or the handout is another grader's
            yield from _handout_faults(marker, variant)


def _with_givens(source: str, assignment: Assignment, variant: int) -> str:
    """The model solution, with this variant's value after its own first assignment of each given."""
    lines = source.split("\n")
    waiting, insertions = dict(assignment.givens(variant)), {}
    for step in statements.split(source, "solution.py", 0):
        values = {name: waiting.pop(name) for name in sorted(step.binds & waiting.keys())}
        written = [f"{name} = {' '.join(notation.python(value).split())}" for name, value in values.items()]
        if written:
            insertions[step.line + step.source.count("\n")] = "; ".join(["import numpy as np", *written])
    for after, line in sorted(insertions.items(), reverse=True):
        lines.insert(after, line)
    return "\n".join(lines)


def _solution(assignment: Assignment, variant: int) -> dict[str, bytes]:
    path = assignment.folder / "solution.py"
    files = {path.name: path.read_bytes()} if path.is_file() else files_under(assignment.folder / "solution")
    modules = [name for name in files if variant and name.endswith(".py")]
    return files | {
        name: _with_givens(decode_source(files[name]), assignment, variant).encode() for name in modules
    }


def _solution_faults(marker: AutoMarker, variant: int) -> Iterator[str]:
    assignment = marker.assignment
    if not (files := _solution(assignment, variant)):
        if assignment.origin or assignment.layout:  # an autograder zip, for one, never has it
            print(
                f"NOTE: {assignment.name} has no model solution, so its tests were not tried.",
                file=sys.stderr,
            )
        else:
            yield "there is no solution.py"
        return
    result = marker.mark(Upload("solution", files), variant, disclosed=True)
    yield from (finding.message for finding in result.staff)
    for verdict in result.questions:
        question = assignment.questions[verdict.id]
        codes = {finding.code for finding in verdict.findings} - {"test-passed"}
        # Another grader's source need not hold a model answer for a marker.
        waits = codes == {"needs-marker"} or (question.IN_PLACE and not question.inline_tests())
        if not (waits if question.needs_marker else verdict.status == "correct"):
            reasons = " ".join(finding.message for finding in verdict.findings[:2])
            details = [finding.detail for finding in verdict.findings if finding.code == "test-failed"][:1]
            shown = "".join(f"\n        {line}" for detail in details for line in detail.splitlines())
            yield f"{verdict.id}: the model solution is {verdict.status}. {reasons}{shown}"


def warn_of_a_failing_solution(marker: AutoMarker) -> None:
    """Another grader's tests were written for another machine, whose libraries and data may differ."""
    if _solution(marker.assignment, 0) and (faults := list(_solution_faults(marker, 0))):
        warning = (
            "WARNING: the model solution does not earn full marks here, so right answers may not either:"
        )
        print(warning, *faults, sep="\n    ", file=sys.stderr, flush=True)


def _handout_faults(marker: AutoMarker, variant: int) -> Iterator[str]:
    assignment = marker.assignment
    try:
        files = handout_files(assignment, variant)
    except UsageError as error:
        yield str(error)
        return
    yield from (f"the graded handout leaks: {leak}" for leak in leaks(assignment, variant, files))
    for name in (f"{assignment.name}.ipynb", f"{assignment.name}.py")[: 1 if variant else 2]:
        result = marker.mark(Upload("blank", {name: files[name]}), variant)
        faults = [finding for finding in result.findings if finding.code != "nothing-answered"]
        yield from (f"the untouched {name} fails: {finding.message}" for finding in faults)
        for verdict in result.questions:
            blank = verdict.status == "missing" or verdict.findings[:1] == result.findings[:1] != ()
            if not blank or verdict.score:
                yield f"{verdict.id}: in the untouched {name} it is {verdict.status}, not missing"


def _sample_faults(marker: AutoMarker) -> Iterator[str]:
    expected = samples.expectations(marker.assignment)
    with tempfile.TemporaryDirectory(prefix="marginalia-") as workspace:
        for path in samples.write_class(marker.assignment, Path(workspace, "class")):
            upload = Upload.of(read_one(path, Path(workspace)))
            if expectation := expected.pop(upload.student, None):
                result = marker.mark(upload, variant=0)
                broken = [flag.message for flag in result.staff if flag.code.endswith("-error")]
                yield from (
                    f"sample {upload.student}: {one}" for one in (*expectation.unmet_by(result), *broken)
                )
            else:
                yield f"sample {upload.student}: it has no entry in {samples.EXPECTATIONS}"
    yield from (
        f"sample {student}: {samples.EXPECTATIONS} lists it, but it has no file" for student in expected
    )
