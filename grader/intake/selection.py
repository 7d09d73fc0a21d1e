"""Chooses, among a submission's files, the one that defines the answers."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from grader.intake import documents, notebooks
from grader.intake.program import Program, Refused, Step
from grader.model import Finding, Json

_MAX_CANDIDATES = 50
_CODE = re.compile(r"\.(ipynb|py|qmd|rmd|myst)(\.txt|\.json)?$", re.IGNORECASE)
_RUN = re.compile(r"""\Aget_ipython\(\)\.run_line_magic\(.run., .(?:-\w+ +)*"?(.+?)"? *.\)\s*\Z""")


@dataclass(frozen=True)
class Selection:
    program: Program
    helpers: tuple[Program, ...] = ()  # the student's modules that it imports or runs
    unused: tuple[str, ...] = ()
    # Answers that it lacks, and the other file that has each.
    elsewhere: Mapping[str, str] = field(default_factory=dict)
    # Answers that it has, and an unused file that has each in another way.
    contested: Mapping[str, str] = field(default_factory=dict)
    rivals: tuple[str, ...] = ()  # other files that answer as many questions
    refusals: tuple[Finding, ...] = ()  # why other files could not be read

    def to_json(self) -> Json:
        return {
            **vars(self),
            "program": self.program.to_json(),
            "helpers": [helper.to_json() for helper in self.helpers],
            "refusals": [vars(finding) for finding in self.refusals],
        }

    @staticmethod
    def from_json(data: Json) -> Selection:
        return Selection(
            Program.from_json(data["program"]),
            tuple(map(Program.from_json, data["helpers"])),
            tuple(data["unused"]),
            data["elsewhere"],
            data["contested"],
            tuple(data["rivals"]),
            tuple(Finding(**finding) for finding in data["refusals"]),
        )


def is_candidate(name: str) -> bool:
    return bool(_CODE.search(name))


def select(folder: Path, files: Collection[str], assignment: str, answers: Collection[str]) -> Selection:
    """`files` are names in `folder`. This parses them, so it belongs in a confined child."""
    as_written, refusals = _read_all(folder, files, answers)
    spliced = {name: _with_notebooks(program, as_written) for name, program in as_written.items()}
    programs = {name: program for name, (program, _) in spliced.items()}
    helpers = {name: _imported(program, programs) for name, program in programs.items()}

    def answered(name: str) -> set[str]:
        starred = any("*" in step.binds for step in programs[name].steps)
        sources = [programs[name], *(helpers[name] if starred else ())]
        return {answer for program in sources for answer in program.defined.intersection(answers)}

    def preference(name: str) -> tuple[int, int, bool, bool, int]:
        path = PurePosixPath(name)
        named = path.stem.lower() == assignment.lower()
        parts = len(helpers[name]) + len(spliced[name][1])
        return len(answered(name)), parts, named, path.suffix == ".ipynb", -len(name)

    chosen = max(sorted(programs), key=preference)
    if refusals and not answered(chosen):
        raise refusals[0]
    used = {chosen, *spliced[chosen][1], *(helper.file for helper in helpers[chosen])}
    program = _prepared(programs[chosen], answers)
    code = "\n".join(source for name in used for source in programs[name].sources.values())
    used |= {name for name in files if PurePosixPath(name).name in code and name not in programs}
    others = sorted(programs.keys() - used)
    if any(PurePosixPath(chosen).stem in helper.imports for helper in helpers[chosen]):
        program = replace(program, module=PurePosixPath(chosen).stem)
    helper_sources = {file: text for helper in helpers[chosen] for file, text in helper.sources.items()}
    return Selection(
        replace(program, sources={**helper_sources, **program.sources}),
        helpers[chosen],
        unused=tuple(sorted(set(files) - used)),
        elsewhere={
            answer: name
            for name in programs
            if name != chosen
            for answer in answered(name) - answered(chosen)
        },
        contested={
            answer: name
            for name in others
            for answer in answered(name) & answered(chosen)
            if _wording(answer, [programs[name]]) - _wording(answer, [program, *helpers[chosen]])
        },
        rivals=tuple(name for name in others if 0 < len(answered(chosen)) == len(answered(name))),
        refusals=tuple(refused.finding for refused in refusals),
    )


def _wording(answer: str, programs: Sequence[Program]) -> set[str]:
    steps = (step for program in programs for step in program.steps if answer in step.binds)
    sources = [step.source for step in steps if not (step.stub or step.optional)]
    sources += [program.texts[answer].body for program in programs if answer in program.texts]
    return {"".join(source.split()) for source in sources}


def _content(path: Path) -> bytes:
    with path.open("rb") as file:  # one byte past the limit is enough to refuse it
        return file.read(min(path.stat().st_size, documents.MAX_FILE_BYTES + 1))


def _is_text_notebook(folder: Path, name: str) -> bool:
    return name.lower().endswith(".md") and bool(
        notebooks.text_format(name, _content(folder / name).decode(errors="replace"))
    )


def _read_all(
    folder: Path, files: Collection[str], answers: Collection[str]
) -> tuple[dict[str, Program], list[Refused]]:
    candidates = sorted(name for name in files if is_candidate(name) or _is_text_notebook(folder, name))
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
            programs[name] = documents.read(name, _content(folder / name), answers)
        except Refused as refusal:
            if not (name.endswith("__init__.py") and refusal.finding.code == "empty-file"):
                refusals.append(refusal)
    if not programs:
        raise refusals[0] if refusals else Refused("empty-file", f"{candidates[0]} is empty.")
    return programs, refusals


def _nearest(tail: str, importer: Program, programs: Mapping[str, Program]) -> Program | None:
    """The program whose name ends so: beside the importer, or else anywhere, as a changed path finds it."""
    beside = str(PurePosixPath(importer.file).parent / tail)
    names = [name for name in sorted(programs) if f"/{name}".endswith(f"/{tail}")]
    return programs[beside if beside in names else names[0]] if names else None


def _run_by(step: Step, importer: Program, programs: Mapping[str, Program]) -> Program | None:
    run = _RUN.match(step.source) if step.optional else None
    if not run:
        return None
    parts = [part for part in re.split(r"[/\\]+", run[1]) if part not in ("", ".", "..")][-8:]
    tails = ["/".join(parts[start:]) + end for start in range(len(parts)) for end in ("", ".py")]
    return next(filter(None, (_nearest(tail, importer, programs) for tail in tails)), None)


def _with_notebooks(program: Program, programs: Mapping[str, Program]) -> tuple[Program, set[str]]:
    """With each `%run other.ipynb` replaced by that notebook's steps; and those notebooks' names."""
    sources, included = dict(program.sources), set[str]()
    room = 2 * documents.MAX_STEPS

    def steps_of(current: Program, within: tuple[str, ...]) -> Iterator[Step]:
        nonlocal room
        for step in current.steps:
            other = _run_by(step, current, programs)
            if not other or other.module != "__main__":
                yield step
            elif other.file not in within and room > 0:
                room -= len(other.steps)
                included.add(other.file)
                for inner in steps_of(other, (*within, other.file)):
                    own = inner.file in other.sources
                    label = f"{inner.file} of {other.file}" if own else inner.file
                    sources.setdefault(label, other.sources.get(inner.file, ""))
                    yield replace(inner, file=label, group=step.group, echo=None)

    steps = tuple(steps_of(program, (program.file,)))
    return replace(program, steps=steps, sources=sources), included


def _imported(program: Program, programs: Mapping[str, Program]) -> tuple[Program, ...]:
    found = [program]
    for importer in found if len(programs) > 1 else ():
        paths = [module.replace(".", "/") for module in sorted(importer.imports)]
        tails = [path + end for path in paths for end in (".py", "/__init__.py")]
        others = [_nearest(tail, importer, programs) for tail in tails]
        others += [_run_by(step, importer, programs) for step in importer.steps]
        for other in filter(None, others):
            if all(other.file != known.file for known in found):
                found.append(other)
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
