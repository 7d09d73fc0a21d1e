"""Chooses, among a submission's files, those that define the answers."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from grader.intake import documents, notebooks, starters
from grader.intake.program import Program, Refused, Step
from grader.model import Finding, Json

_MAX_CANDIDATES = 50
_CODE = re.compile(r"\.(ipynb|py|qmd|rmd|myst)(\.txt|\.json)?$", re.IGNORECASE)
_RUN = re.compile(r"""\Aget_ipython\(\)\.run_line_magic\(.run., .(?:-\w+ +)*"?(.+?)"? *.\)\s*\Z""")


@dataclass(frozen=True)
class Wanted:
    """What an assignment looks for in a submission."""

    assignment: str
    answers: Sequence[str]
    others: Sequence[str] = ()  # further names that its checks ask for
    files: Mapping[str, str] = field(default_factory=dict)  # by answer: the file that the author says counts
    # Where tests run among the student's cells: what marks out each starter notebook, by its name.
    starters: Mapping[str, Json] | None = None
    modules: Sequence[str] = ()  # files that its checks import, which are run if they are there


@dataclass(frozen=True)
class Selection:
    program: Program  # the one with the most answers
    helpers: tuple[Program, ...] = ()  # the student's modules that are imported or run
    unused: tuple[str, ...] = ()
    others: tuple[Program, ...] = ()  # further files with answers, which are run too
    # By name, the files that define it, each in another way. Any other name is looked for in `program`.
    homes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    refusals: tuple[Finding, ...] = ()  # why other files could not be read
    # By starter notebook, the files that are copies of it and differ. The first is run.
    copies: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def programs(self) -> tuple[Program, ...]:
        return self.program, *self.others

    def to_json(self) -> Json:
        return {
            **vars(self),
            "program": self.program.to_json(),
            "helpers": [helper.to_json() for helper in self.helpers],
            "others": [other.to_json() for other in self.others],
            "refusals": [vars(finding) for finding in self.refusals],
        }

    @staticmethod
    def from_json(data: Json) -> Selection:
        programs = [Program.from_json(one) for one in (data["program"], *data["others"])]
        helpers = tuple(map(Program.from_json, data["helpers"]))
        # An error may pass through any of the files.
        sources = {label: text for one in (*helpers, *programs) for label, text in one.sources.items()}
        first, *others = (replace(one, sources={**sources, **one.sources}) for one in programs)
        refusals = tuple(Finding(**finding) for finding in data["refusals"])
        unused = tuple(data["unused"])
        return Selection(first, helpers, unused, tuple(others), data["homes"], refusals, data["copies"])


def is_candidate(name: str) -> bool:
    return bool(_CODE.search(name))


def may_be_code(name: str) -> bool:
    """Only its text tells whether Markdown is a notebook."""
    return is_candidate(name) or name.lower().endswith(".md")


class _Project:
    """The files that could be read, and what each takes from the others."""

    def __init__(self, as_written: Mapping[str, Program], wanted: Wanted) -> None:
        self._wanted = wanted
        spliced = {file: _with_notebooks(program, as_written) for file, program in as_written.items()}
        self.programs = {file: program for file, (program, _) in spliced.items()}
        self.helpers = {file: _imported(program, self.programs) for file, program in self.programs.items()}
        # What a file runs with %run is a part of it.
        self.parts = {
            file: spliced[file][1]
            | {other.file for step in program.steps if (other := _run_by(step, program, self.programs))}
            for file, program in self.programs.items()
        }
        self._written = {
            file: frozenset().union(*(self.programs[one].written for one in (file, *self.parts[file])))
            for file in self.programs
        }
        self.ranked = sorted(sorted(self.programs), key=self._preference, reverse=True)

    def _preference(self, file: str) -> tuple[int, int, int, bool, bool, int]:
        path, answers = PurePosixPath(file), self._wanted.answers
        return (
            len(self._written[file].intersection(answers)),
            len(self.programs[file].defined.intersection(answers)),
            len(self.helpers[file]) + len(self.parts[file]),
            path.stem.lower() == self._wanted.assignment.lower(),
            path.suffix == ".ipynb",
            -len(file),
        )

    def homes(self, name: str) -> list[str]:
        """The files in which `name` is worked out; or else one that imports it."""
        files = [file for file in self.ranked if name in self._written[file]]
        if not files:
            return [file for file in self.ranked if name in self.programs[file].defined][:1]
        stated = f"/{self._wanted.files.get(name, '/')}".lower()
        files = [file for file in files if f"/{file}".lower().endswith(stated)] or files
        # A variable that borrows a function's name elsewhere is no other version of it.
        if any(self.programs[file].called([name]) for file in files):
            files = [file for file in files if self.programs[file].called([name]) or self.parts[file]]
        kept: list[str] = []
        for file in files:
            if not any(self._covers(one, file, name) for one in kept):
                kept = [*(one for one in kept if not self._covers(file, one, name)), file]
        return kept

    def _covers(self, file: str, other: str, name: str) -> bool:
        """Whether the other's answer is a part of this file, or a copy."""
        return other in self.parts[file] or _wording(name, self.programs[other]) == _wording(
            name, self.programs[file]
        )


def select(content: Callable[[str], bytes], files: Collection[str], wanted: Wanted) -> Selection:
    """`content` gives any of the `files` that `may_be_code`. This parses them, so it must be confined."""
    as_written, refusals = _read_all(content, files, wanted.answers)
    if wanted.starters is None:
        as_written = {file: replace(program, cells=()) for file, program in as_written.items()}
    project = _Project(as_written, wanted)
    homes = {name: found for name in wanted.answers if (found := project.homes(name))}
    ranked = [project.programs[file] for file in project.ranked]
    copies = starters.copies_of(wanted.starters, ranked, unread=bool(refusals)) if wanted.starters else {}
    if refusals and not (homes or copies):
        raise refusals[0]
    first = [found[0] for found in copies.values()]
    for module in wanted.modules:
        first += [file for file in project.ranked if module in PurePosixPath(file).with_suffix("").parts]
    running = {*first, *(file for found in homes.values() for file in found)}
    chosen = next((file for file in (*first, *project.ranked) if file in running), project.ranked[0])
    for name in set(wanted.others) - homes.keys() - project.programs[chosen].defined:
        if found := sorted(project.homes(name), key=lambda file: file not in running)[:1]:
            homes[name] = found
            running.update(found)
    # Importers go first, so that a module which they import is run once.
    others = sorted(running - {chosen}, key=lambda file: (-len(project.helpers[file]), file))
    helpers = {helper.file: helper for file in (chosen, *others) for helper in project.helpers[file]}
    used = {chosen, *others, *helpers}.union(*(project.parts[file] for file in (chosen, *others)))
    code = "\n".join(source for file in used for source in project.programs[file].sources.values())
    used |= {name for name in files if PurePosixPath(name).name in code and name not in project.programs}

    def ready(file: str) -> Program:
        program, stem = _prepared(project.programs[file], wanted.answers), PurePosixPath(file).stem
        if any(stem in helper.imports for helper in project.helpers[file]):
            return replace(program, module=stem)
        return program if file == chosen or program.module != "__main__" else _relabelled(program)

    return Selection(
        ready(chosen),
        tuple(helpers.values()),
        unused=tuple(sorted(set(files) - used)),
        others=tuple(map(ready, others)),
        homes=homes,
        refusals=tuple(refused.finding for refused in refusals),
        copies=copies,
    )


def _wording(answer: str, program: Program) -> set[str]:
    """All that an answer may rest on, whatever its spacing."""
    sources = [step.source for step in program.needed_for([answer]) if not (step.stub or step.optional)]
    sources += [program.texts[answer].body] if answer in program.texts else []
    return {"".join(source.split()) for source in sources}


def _relabelled(notebook: Program) -> Program:
    """So that its cells are told from those of the first notebook."""
    labels = {label: f"{label} of {notebook.file}" for label in notebook.sources if " of " not in label}
    return replace(
        notebook,
        steps=tuple(replace(step, file=labels.get(step.file, step.file)) for step in notebook.steps),
        sources={labels.get(label, label): text for label, text in notebook.sources.items()},
    )


def _read_all(
    content: Callable[[str], bytes], files: Collection[str], answers: Collection[str]
) -> tuple[dict[str, Program], list[Refused]]:
    candidates = [
        name
        for name in sorted(filter(may_be_code, files))
        if is_candidate(name) or notebooks.text_format(name, content(name).decode(errors="replace"))
    ]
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
            programs[name] = documents.read(name, content(name), answers)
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
