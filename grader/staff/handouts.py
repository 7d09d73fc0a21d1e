"""Writes the handout: a notebook, the same as a module, and what their self-check needs."""

from __future__ import annotations

import base64
import html
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grader.checks import notation
from grader.course.assignment import Assignment, key_error_text
from grader.marking.figures import geometry
from grader.marking.fingerprint import files_under
from grader.model import Group, UsageError
from grader.reports.pages import render
from grader.reports.wording import points_text
from grader.staff import wheels
from grader.student import handout

Cell = tuple[str, str]  # "markdown", "picture" or "code", and its source

INSTALL_LINE = "pip install -r requirements.txt"

_SYMBOLS = {"plus": "⊕", "minus": "⊟", "dot": "●", "ring": "◯", "flag": "◇"}
_SYMBOLS |= {"solid": "solid line:", "dashed": "dashed line:", "dotted": "dotted line:"}
_GRADED = (
    "It tells you whether an answer is there and can be read, runs the public cases and checks each step of "
    "a proof. The rest is checked after you hand in."
)
_PRACTICE = "It gives the full verdict, and one more hint each time that an answer is wrong."
_WRITING_MATHS = (
    "Write mathematics as plain text (`X^T X`, `inv(A)`, `lam*I`), Unicode (`XᵀX`, `λ`) or LaTeX. "
    "A proof is ordinary prose, with each step written out. In place of a string, you may use a Markdown "
    "cell whose first line is `Answer:` and the question's name; save the notebook before you `check` it."
)


def _instructions(assignment: Assignment, practice: bool) -> str:
    points = [
        f"First run `{INSTALL_LINE}` in this folder. In Jupyter or Colab, run it in a cell, "
        "with `%` before it. In Colab, first upload all the handout's files.",
        "Answer each question by defining the variable or function that it names. The last definition wins.",
        f'`check("name")` checks one answer, and `check()` all. {_PRACTICE if practice else _GRADED}',
    ]
    if any(question.IN_MATHS for question in assignment.questions.values()):
        points.append(_WRITING_MATHS)
    if forbidden := assignment.settings.forbidden_imports:
        points.append(f"You may not import {notation.listing(f'`{name}`' for name in forbidden)}.")
    name, limits = assignment.name, assignment.paper(0).limits
    points.append(
        f"A cell may run for {limits.cell_seconds:g} s, a call of one of your functions for "
        f"{limits.call_seconds:g} s unless its question says otherwise, and all your work for "
        f"{limits.submission_seconds:g} s, in {limits.memory_mb} MB of memory."
    )
    points.append(
        f"Hand in `{name}.ipynb` or `{name}.py`, whichever you worked in. It is run once, from top to "
        f"bottom: `grader check {name} FILE` in a terminal shows how that goes."
    )
    return "## How to work\n\n" + "\n".join(f"- {point}" for point in points)


def _picture(assignment: Assignment, variant: int) -> Iterator[Cell]:
    if assignment.settings.figure and (
        figure := geometry(assignment.scope(variant).call(assignment.settings.figure))
    ):
        data = base64.b64encode(render("figure.svg", geometry=figure).encode()).decode()
        drawn = {point["marker"] for point in figure["points"]}
        legend = [(kind, text) for kind, text in figure["legend"].items() if kind in drawn]
        legend += [(curve["style"], curve["label"]) for curve in figure["curves"] if curve["label"]]
        caption = " ".join(
            [figure["caption"], "; ".join(f"{_SYMBOLS[kind]} {text}" for kind, text in legend)]
        )
        image = f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(figure["caption"])}">'
        yield "picture", f"{image}\n\n{caption}"


def _cells(assignment: Assignment, variant: int, practice: bool) -> Iterator[Cell]:
    sheet, paper = assignment.sheet(variant), assignment.paper(variant)
    facts = [sheet.course, f"{points_text(sum(prompt.points for prompt in sheet.prompts))} points"]
    if assignment.due:
        facts.append(
            f"due {assignment.due:%Y-%m-%d %H:%M} ({assignment.due.tzname() or assignment.config.time_zone})"
        )
    yield (
        "markdown",
        f"# {sheet.title}\n\n*{' · '.join(filter(None, facts))}*\n\n{sheet.introduction}".strip(),
    )
    yield from _picture(assignment, variant)
    yield "markdown", _instructions(assignment, practice)
    givens = [
        f"{name} = {notation.python(value, len(name) + 3)}"
        for name, value in assignment.givens(variant).items()
    ]
    setup = assignment.settings.setup.strip()
    if "import numpy as np" not in setup and any("np.array" in given for given in givens):
        setup = f"import numpy as np\n{setup}"
    yield "code", "\n".join([setup, "", *givens]).strip()
    stamp = f', variant={variant}, seal="{assignment.seal}"' if variant else ""
    yield "code", f"from grader import self_check\n\ncheck = self_check({json.dumps(assignment.name)}{stamp})"
    for number, prompt in enumerate(sheet.prompts, 1):
        title = f"{prompt.title} (`{prompt.id}`)" if prompt.title else f"`{prompt.id}`"
        worth = f"{points_text(prompt.points)} point{'' if prompt.points == 1 else 's'}"
        terms = " · ".join(filter(None, [f"*{worth}*", paper.questions[prompt.id].legend()]))
        yield "markdown", f"## {number}. {title}\n\n{terms}\n\n{prompt.text}"
        yield "code", paper.questions[prompt.id].stub(prompt.id, paper.outline(prompt.id))
        yield "code", f'check("{prompt.id}")'


def notebook(cells: Sequence[Cell]) -> bytes:
    from nbformat import v4, writes

    made = [
        (v4.new_code_cell if kind == "code" else v4.new_markdown_cell)(source, id=f"cell-{number}")  # type: ignore[no-untyped-call]
        for number, (kind, source) in enumerate(cells, 1)
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = v4.new_notebook(
        cells=made, metadata={"kernelspec": kernel, "language_info": {"name": "python"}}
    )  # type: ignore[no-untyped-call]
    return f"{writes(document)}\n".encode()  # type: ignore[no-untyped-call]


def _module(cells: Sequence[Cell]) -> bytes:
    """In the percent format, which editors show as cells."""
    parts = [
        f"# %%\n{source}"
        if kind == "code"
        else "# %% [markdown]\n" + "\n".join(f"# {line}".rstrip() for line in source.split("\n"))
        for kind, source in cells
        if kind != "picture"
    ]
    return ("\n\n".join(parts) + "\n").encode()


def handout_files(assignment: Assignment, variant: int, *, practice: bool = False) -> dict[str, bytes]:
    name = assignment.name
    if assignment.layout or assignment.origin:
        raise UsageError(
            f"{name} is marked in the files that another grader hands out, so go on handing out those. "
            "`grader release` can write its Gradescope autograder, but no handout."
        )
    try:
        cells = list(_cells(assignment, variant, practice))
        pack = handout.pack(assignment, variant, practice=practice)
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(f"{name}: {key_error_text(error)}") from None
    wheel, content = wheels.engine_wheel(with_reference=False)
    files = {
        **assignment.public_files,
        f"{name}.ipynb": notebook(cells),
        f"{name}.py": _module(cells),
        handout.pack_name(name): json.dumps(pack).encode(),
        "requirements.txt": f"./{wheel}{'[practice]' if practice else ''}\n".encode(),
        wheel: content,
    }
    if practice:
        needed = files_under(assignment.folder, ("solution.py", "solution", "samples"))
        own = wheels.within(f"assignments/{name}", needed)
        files[handout.practice_name(name)] = wheels.zipped({**own, **wheels.reference_files()})
    return files


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def release(
    assignment: Assignment,
    out: Path,
    students: Sequence[str],
    *,
    practice: bool,
    groups: Mapping[str, Group] | None = None,
) -> list[Path]:
    """Write one handout, or with variants one for each student, and return their folders."""
    if assignment.settings.variants and not students:
        raise UsageError(
            f"{assignment.name} has variants, so say whose to write: --roster FILE or --student ID."
        )
    if out.resolve() == assignment.folder:
        raise UsageError("The handout cannot go into the assignment's own folder, which holds its answers.")
    own_folders = bool(assignment.settings.variants) and len(students) > 1
    folders = {out / one: one for one in students} if own_folders else {out: students[0] if students else ""}
    made: dict[int, dict[str, bytes]] = {}
    for folder, student in folders.items():
        if not practice and (folder / handout.practice_name(assignment.name)).exists():
            raise UsageError(f"{folder} holds a practice handout, and so the answers. Choose another folder.")
        variant = assignment.variant_of(
            groups[student].members[0] if groups and student in groups else student
        )
        if variant not in made:
            made[variant] = handout_files(assignment, variant, practice=practice)
        write(folder, made[variant])
    return list(folders)
