"""Reads one notebook or module into a program."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from grader.intake import statements
from grader.intake.program import Program, Refused, Step, Text

MAX_FILE_BYTES = 100 * 2**20
MAX_SOURCE_CHARACTERS = 1_000_000
MAX_STEPS = 10_000

_ANSWER_LINE = re.compile(r"[#*_\s]*answer[*_\s]*:[*_`\s]*((?:\w|\\_)+)(?:[*`:#\s]|\.(?!\d))*", re.IGNORECASE)
_EMBEDDED_IMAGE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
_CELL_MARK = re.compile(r"#\s*(In\s*\[|%%)")
_SEND_AGAIN = "Hand in the .ipynb or .py file itself."


def read(file: str, content: bytes, answers: Collection[str]) -> Program:
    """The program in a .ipynb or .py file. `answers` are the ids that "Answer: ID" may name."""
    if len(content) > MAX_FILE_BYTES:
        raise Refused("file-too-large", f"{file} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    head = content[:200].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if not content.strip():
        raise Refused("empty-file", f"{file} is empty.", "Save your work, then hand it in again.")
    for start, kind in ((b"%pdf", "a PDF"), (b"<!doctype html", "a web page"), (b"<html", "a web page")):
        if head.startswith(start):
            raise Refused("wrong-file-type", f"{file} is {kind}, which cannot be run.", _SEND_AGAIN)
    if file.lower().endswith(".ipynb") or (head.startswith(b"{") and b'"nbformat"' in content):
        program = _notebook(file, content, answers)
    else:
        program = _module(file, content, answers)
    if len(program.steps) > MAX_STEPS:
        raise Refused("file-too-large", f"{file} has more than the limit of {MAX_STEPS:,} statements.")
    return program


def _normal(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.encode(errors="replace").decode())


def _within_limit(file: str, characters: int) -> None:
    if characters > MAX_SOURCE_CHARACTERS:
        limit = f"{MAX_SOURCE_CHARACTERS:,} characters"
        raise Refused("file-too-large", f"{file} has more than the limit of {limit} of code and text.")


def _titled(text: str, answers: Collection[str]) -> tuple[str, str] | None:
    """The id and the body of text whose first line is "Answer: ID"."""
    first, _, body = text.strip().partition("\n")
    title = _ANSWER_LINE.match(first[:200])
    name = title[1].replace("\\", "").strip("_").lower() if title else ""
    for answer in answers:
        if title and answer.lower() == name:
            body = re.sub(r"\A[=-]{3,}\n", "", body)
            return answer, f"{first[title.end() :].lstrip('= ')}\n{body}".strip()
    return None


def _cells(file: str, content: bytes) -> list[tuple[str, str]]:
    try:
        notebook: Any = json.loads(content)
        if "worksheets" in notebook:
            import nbformat

            notebook = nbformat.convert(nbformat.reader.reads(json.dumps(notebook)), 4)  # type: ignore[no-untyped-call]
        return [
            (cell.get("cell_type", "code"), _normal("".join(cell.get("source") or "")))
            for cell in notebook["cells"]
        ]
    except json.JSONDecodeError as error:
        if re.search(rb"^<{7} ", content, re.MULTILINE):
            message = f"{file} holds git conflict markers, so it is not a valid notebook."
            raise Refused("git-conflict", message, "Resolve the conflict and hand it in again.") from None
        message = f"{file} is cut short or damaged: its JSON breaks at line {error.lineno}."
        raise Refused(
            "broken-notebook", message, "Open it in Jupyter, save it, and hand it in again."
        ) from None
    except UnicodeDecodeError:
        raise Refused(
            "broken-notebook", f"{file} is not UTF-8 text, as a notebook is.", _SEND_AGAIN
        ) from None
    except Exception:  # JSON of any other shape
        raise Refused("broken-notebook", f"{file} is not a Jupyter notebook.", _SEND_AGAIN) from None


def _notebook(file: str, content: bytes, answers: Collection[str]) -> Program:
    cells = [
        (kind, source if kind == "code" else _EMBEDDED_IMAGE.sub("image", source))
        for kind, source in _cells(file, content)
    ]
    _within_limit(file, sum(len(source) + 1 for _, source in cells))
    steps: list[Step] = []
    texts: dict[str, Text] = {}
    sources, prose = {}, {}
    for number, (kind, source) in enumerate(cells, 1):
        label = f"cell {number}"
        titled = _titled(source, answers)
        if titled and (kind != "code" or not (statements.is_python(source) or _assigns(source, titled[0]))):
            if titled[1]:
                texts[titled[0]] = Text(titled[1], number)
        elif kind == "code":
            sources[label] = source
            steps += statements.split(source, label, number)
        else:
            prose[label] = source
    return Program(file, "__main__", tuple(steps), texts, sources, prose)


def _assigns(source: str, name: str) -> bool:
    return bool(re.search(rf"^{name}\s*=", source, re.MULTILINE))


def _module(file: str, content: bytes, answers: Collection[str]) -> Program:
    _within_limit(file, len(content))
    source = _normal(content.decode("utf-8-sig", errors="replace"))
    if "\0" in source:
        raise Refused(
            "wrong-file-type", f"{file} is not UTF-8 text.", "Save it as UTF-8 and hand it in again."
        )
    label = PurePosixPath(file).name
    steps = tuple(replace(step, group=step.line) for step in statements.split(source, label, 0))
    texts = {
        titled[0]: Text(titled[1], line)
        for line, text in sorted([*_comment_blocks(source), *_bare_strings(steps)])
        if (titled := _titled(text, answers)) and titled[1]
    }
    return Program(file, "submission", steps, texts, {label: source})


def _comment_blocks(source: str) -> Iterator[tuple[int, str]]:
    """Markdown cells, as Jupyter exports them to .py."""
    block: list[str] = []
    for number, line in enumerate([*source.split("\n"), ""], 1):
        is_comment = line.startswith("#") and not _CELL_MARK.match(line)
        if block and (not is_comment or _ANSWER_LINE.match(line[:200])):
            yield number - len(block), "\n".join(block)
            block = []
        if is_comment:
            block.append(line[1:].removeprefix(" "))


def _bare_strings(steps: tuple[Step, ...]) -> Iterator[tuple[int, str]]:
    """Markdown cells, as Colab exports them: neighbours joined in one string, with backslashes as typed."""
    for step in steps:
        source = step.source.rstrip().removeprefix("r")
        if source.startswith('"""') and source.endswith('"""'):
            starts = r"^(?=#+ |[*_]*Answer[*_]*:)"
            for part in re.split(starts, source[3:-3], flags=re.MULTILINE):
                yield step.line, part
