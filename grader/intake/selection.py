"""Chooses, among a submission's files, the one that defines the answers."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.intake import documents
from grader.intake.program import Program, Refused, Step

_MAX_CANDIDATES = 50
_CODE = re.compile(r"\.(ipynb|py)(\.txt|\.json)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Selection:
    program: Program
    files: Mapping[str, bytes]  # what lies beside it when it runs
    helpers: tuple[Program, ...]  # the student's modules that it imports
    unused: tuple[str, ...]
    elsewhere: Mapping[str, str]  # answers that it lacks, and the other file that has each
    rivals: tuple[str, ...]  # other files that answer as many questions
    refusals: tuple[Refused, ...]  # other files that could not be read


def select(files: Mapping[str, bytes], assignment: str, answers: Collection[str]) -> Selection:
    programs, refusals = _read_all(files, answers)
    helpers = {name: _imported(program, programs) for name, program in programs.items()}

    def answered(name: str) -> set[str]:
        starred = any("*" in step.binds for step in programs[name].steps)
        sources = [programs[name], *(helpers[name] if starred else ())]
        return {answer for program in sources for answer in program.defined.intersection(answers)}

    def preference(name: str) -> tuple[int, int, bool, bool, int]:
        path = PurePosixPath(name)
        named = path.stem.lower() == assignment.lower()
        return len(answered(name)), len(helpers[name]), named, path.suffix == ".ipynb", -len(name)

    chosen = max(sorted(programs), key=preference)
    if refusals and not answered(chosen):
        raise refusals[0]
    used = {chosen, *(helper.file for helper in helpers[chosen])}
    folder = PurePosixPath(chosen).parent
    beside = {
        str(PurePosixPath(name).relative_to(folder)): content
        for name, content in files.items()
        if PurePosixPath(name).is_relative_to(folder) and name != chosen and not name.endswith(".ipynb")
    }
    program = _prepared(programs[chosen], answers)
    code = "\n".join(source for name in used for source in programs[name].sources.values())
    used |= {name for name in files if PurePosixPath(name).name in code and name not in programs}
    others = sorted(programs.keys() - used)
    if any(PurePosixPath(chosen).stem in helper.imports for helper in helpers[chosen]):
        program = replace(program, module=PurePosixPath(chosen).stem)
    helper_sources = {file: text for helper in helpers[chosen] for file, text in helper.sources.items()}
    return Selection(
        replace(program, sources={**helper_sources, **program.sources}),
        beside,
        helpers[chosen],
        unused=tuple(sorted(files.keys() - used)),
        elsewhere={
            answer: name
            for name in programs
            if name != chosen
            for answer in answered(name) - answered(chosen)
        },
        rivals=tuple(name for name in others if 0 < len(answered(chosen)) == len(answered(name))),
        refusals=tuple(refusals),
    )


def _read_all(
    files: Mapping[str, bytes], answers: Collection[str]
) -> tuple[dict[str, Program], list[Refused]]:
    candidates = sorted(name for name in files if _CODE.search(name))
    if not candidates:
        sent = ", ".join(sorted(files)[:5])
        message = f"There is no notebook or Python file to mark: what was handed in is {sent}."
        raise Refused(
            "wrong-file-type", message, "Hand in the .ipynb or .py file itself, not a PDF or HTML copy."
        )
    if len(candidates) > _MAX_CANDIDATES:
        message = (
            f"There are {len(candidates)} notebooks and modules, more than the limit of {_MAX_CANDIDATES}."
        )
        raise Refused(
            "too-many-files", message, "Hand in your own work only, without any virtual environment."
        )
    programs, refusals = {}, []
    for name in candidates:
        try:
            programs[name] = documents.read(name, files[name], answers)
        except Refused as refusal:
            refusals.append(refusal)
    if not programs:
        raise refusals[0]
    return programs, refusals


def _imported(program: Program, programs: Mapping[str, Program]) -> tuple[Program, ...]:
    folder = PurePosixPath(program.file).parent
    found = [program]
    for importer in found:
        for module in sorted(importer.imports):
            path = folder / module.replace(".", "/")
            for name in (f"{path}.py", f"{path}/__init__.py"):
                if name in programs and all(name != known.file for known in found):
                    found.append(programs[name])
    return tuple(found[1:])


def _prepared(program: Program, answers: Collection[str]) -> Program:
    """Starter code never wipes out an answer, and a `__main__` block runs if an answer is only there."""
    outside = {name for step in program.steps if not (step.main_block or step.stub) for name in step.binds}
    steps: list[Step] = []
    answered: set[str] = set()
    for step in program.steps:
        mine = step.binds.intersection(answers)
        if step.stub and mine and mine == step.binds and mine <= answered:
            continue
        if step.main_block and program.module != "__main__":
            step = (
                replace(step, source=step.main_block) if mine - outside else replace(step, binds=frozenset())
            )
        if not step.stub:
            answered |= mine
        steps.append(step)
    return replace(program, steps=tuple(steps))
