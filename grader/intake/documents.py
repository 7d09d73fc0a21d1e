"""Reads one notebook or module into a program."""

from __future__ import annotations

import io
import re
import tokenize
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from grader.intake import notebooks, python2, statements
from grader.intake.notebooks import SEND_AGAIN, Notebook
from grader.intake.program import Cell, Program, Refused, Step
from grader.intake.written import Block, starts_an_answer, titled_answer, written_answers

MAX_FILE_BYTES = 100 * 2**20
MAX_SOURCE_CHARACTERS = 1_000_000
MAX_STEPS = 10_000

_EMBEDDED_IMAGE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
_CELL_MARK = re.compile(r"#\s*(In\s*\[|%%)")
_OTHER_KINDS = {
    rb"%PDF": "a PDF",
    rb"(<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(!doctype html|html|head|body|meta|script)\b": "a web page",
    rb"PK\x03\x04": "a zip or an office document",
    rb"\{\\rtf": "a word processor's file",
    rb"version https://git-lfs": "a Git LFS pointer",
}
# Colab's export comments out the whole of a cell that starts with a cell magic.
_COLAB_MAGIC_CELL = re.compile(r"(?<=Python compatibility\.\n)# %%.*\n(?:#.*\n)*")


def read(file: str, content: bytes, answers: Collection[str]) -> Program:
    """The program in a notebook or module. `answers` are the ids that "Answer: ID" may name."""
    if len(content) > MAX_FILE_BYTES:
        raise Refused("file-too-large", f"{file} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    head = content[:1000].removeprefix(b"\xef\xbb\xbf").lstrip()
    if not content.strip():
        raise Refused("empty-file", f"{file} is empty.", "Save your work, then hand it in again.")
    for start, kind in _OTHER_KINDS.items():
        if re.match(start, head, re.IGNORECASE):
            raise Refused("wrong-file-type", f"{file} is {kind}, which cannot be run.", SEND_AGAIN)
    notebook: Notebook | None = None
    if ".ipynb" in file[-12:].lower() or (head.startswith(b"{") and b'"cell_type"' in content):
        notebook = notebooks.from_json(file, content)
    else:
        text = _decoded(file, content)
        _within_limit(file, len(text))
        if form := notebooks.text_format(file, text):
            notebook = notebooks.from_text(file, text, form)

    def parsed(convert: Callable[[str], str]) -> Program:
        return (
            _notebook(file, notebook, answers, convert) if notebook else _module(file, text, answers, convert)
        )

    program = parsed(str)
    if _is_for_python_2(program):
        program = replace(
            parsed(python2.converted) if any(step.defect for step in program.steps) else program, python="2.7"
        )
    _few_enough(file, len(program.steps))
    return program


def _is_for_python_2(program: Program) -> bool:
    """In a notebook that says it is for Python 3, such a line is a slip, unless it is seen to have run."""
    steps = [step for step in program.steps if step.ran_cleanly or not program.python]
    if program.python.startswith("2.") or any(
        step.defect and python2.says_so(step.defect.message) for step in steps
    ):
        return True
    return (
        not program.python
        and "xrange" not in program.defined
        and any("xrange" in step.reads for step in steps)
    )


def _decoded(file: str, content: bytes) -> str:
    """By its coding line. A stray byte, as in a comment, is no reason to refuse it."""
    try:
        lines = io.BytesIO(content[:1000].decode(errors="replace").encode())
        text = content.decode(tokenize.detect_encoding(lines.readline)[0], errors="replace")
    except (SyntaxError, LookupError, UnicodeError):
        text = "\0"
    if "\0" in text:
        message = f"{file} is not text in UTF-8, or in an encoding that its first lines name."
        raise Refused("wrong-file-type", message, "Save it as UTF-8 and hand it in again.")
    return notebooks.normal(text)


def _within_limit(file: str, characters: int) -> None:
    if characters > MAX_SOURCE_CHARACTERS:
        limit = f"{MAX_SOURCE_CHARACTERS:,} characters"
        raise Refused("file-too-large", f"{file} has more than the limit of {limit} of code and text.")


def _few_enough(file: str, steps: int) -> None:
    if steps > MAX_STEPS:
        raise Refused("file-too-large", f"{file} has more than the limit of {MAX_STEPS:,} statements.")


def _split(file: str, source: str, label: str, group: int, earlier: int = 0) -> list[Step]:
    """Statements are counted first, since that is much quicker than parsing them."""
    _few_enough(file, earlier + statements.at_least(source, MAX_STEPS - earlier))
    return statements.split(source, label, group)


def _notebook(
    file: str, notebook: Notebook, answers: Collection[str], convert: Callable[[str], str]
) -> Program:
    cells = [
        cell if cell.kind == "code" else replace(cell, source=_EMBEDDED_IMAGE.sub("image", cell.source))
        for cell in notebook.cells
    ]
    _within_limit(file, sum(len(cell.source) + 1 for cell in cells))
    steps: list[Step] = []
    blocks: list[Block] = []
    sources, prose = {}, {}
    for number, cell in enumerate(cells, 1):
        label, source = f"cell {number}", cell.source
        titled = titled_answer(source, answers)
        if titled and (
            cell.kind != "code" or not (statements.is_python(source) or _assigns(source, titled[0]))
        ):
            blocks.append(Block(number, source))
        elif cell.kind == "code":
            blocks += [Block(number, None)] if source.strip() else []
            sources[label] = source
            steps += _as_in_jupyter(_split(file, convert(source), label, number, len(steps)), cell)
        else:
            blocks.append(Block(number, source))
            prose[label] = source
    texts = written_answers(blocks, answers, "cell")
    return Program(file, "__main__", tuple(steps), texts, sources, prose, notebook.python, tuple(cells))


def _as_in_jupyter(steps: list[Step], cell: Cell) -> list[Step]:
    if cell.ran_cleanly or cell.saved_error:
        steps = [replace(step, ran_cleanly=cell.ran_cleanly, saved_error=cell.saved_error) for step in steps]
    if steps and statements.shows_a_value(steps[-1]):
        steps[-1] = replace(steps[-1], echo=cell.count, binds=steps[-1].binds | {"_"})
    return steps


def _assigns(source: str, name: str) -> bool:
    return bool(re.search(rf"^{name}\s*=", source, re.MULTILINE))


def _module(file: str, source: str, answers: Collection[str], convert: Callable[[str], str]) -> Program:
    source = _COLAB_MAGIC_CELL.sub(lambda cell: _uncommented(cell[0]), source)
    label = PurePosixPath(file).name
    steps = tuple(replace(step, group=step.line) for step in _split(file, convert(source), label, 0))
    strings = list(_bare_strings(steps))
    quoted = {block.number for block in strings}
    code = [Block(step.line, None) for step in steps if step.line not in quoted]
    blocks = sorted([*_comment_blocks(source), *strings, *code], key=lambda block: block.number)
    texts = written_answers(blocks, answers, "line")
    return Program(file, "submission", steps, texts, {label: source})


def _uncommented(cell: str) -> str:
    magic, _, body = cell.partition("\n")
    if not statements.runs_its_body(magic.removeprefix("# ")):
        return cell
    return magic + "\n" + re.sub(r"^# ?", "", body, flags=re.MULTILINE)


def _comment_blocks(source: str) -> Iterator[Block]:
    """Markdown cells, as Jupyter exports them to .py."""
    block: list[str] = []
    for number, line in enumerate([*source.split("\n"), ""], 1):
        is_comment = line.startswith("#") and not _CELL_MARK.match(line)
        if block and (not is_comment or starts_an_answer(line)):
            about_code = line.strip() and not line.startswith("#") and not starts_an_answer(block[0])
            yield Block(number - len(block), None if about_code else "\n".join(block))
            block = []
        if is_comment:
            block.append(line[1:].removeprefix(" "))


def _bare_strings(steps: tuple[Step, ...]) -> Iterator[Block]:
    """Markdown cells, as Colab exports them: neighbours joined in one string, with backslashes as typed."""
    for step in steps:
        source = step.source.rstrip().removeprefix("r")
        if source.startswith('"""') and source.endswith('"""'):
            starts = r"^(?=#+ |[*_]*Answer[*_]*:)"
            for part in re.split(starts, source[3:-3], flags=re.MULTILINE):
                yield Block(step.line, part)
