"""The archives that hand feedback back through Canvas and Moodle."""

from __future__ import annotations

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.gradebook.standing import Standing, figure
from grader.gradebook.store import Gradebook
from grader.model import Finding


def moodle_file(book: Gradebook, standing: Standing) -> tuple[str, bytes] | None:
    folder = standing.record.identity.get("moodle_folder")
    return (f"{folder}/feedback.html", _report(book, standing)) if folder else None


def canvas_file(book: Gradebook, standing: Standing) -> tuple[str, bytes] | None:
    """Canvas hands a file back under the name that the student gave it, so it must be of that type."""
    sent = _canvas_names(standing.record.identity)
    order = (".zip", ".ipynb", ".py", ".html")
    usable = [name for suffix in order for name in sent.values() if name.lower().endswith(suffix)]
    name = sent.get(standing.brief.file) or next(iter(usable), "")
    if name not in usable or re.search(r"_\d+_(text|link)\.html$", name):
        return None
    if name.lower().endswith(".html"):
        return name, _report(book, standing)
    if name.lower().endswith(".zip"):
        packed = io.BytesIO()
        write_zip(packed, iter([("feedback.html", _report(book, standing))]))
        return name, packed.getvalue()
    sections = list(_sections(book, standing))
    text = _module(sections) if name.lower().endswith(".py") else _notebook(sections)
    return name, text.encode("utf-8", "replace")


def write_zip(target: Path | io.BytesIO, files: Iterator[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in files:
            member = zipfile.ZipInfo(name)  # undated, so that equal grades give an equal archive
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)


def _canvas_names(identity: Mapping[str, str]) -> dict[str, str]:
    prefix = "canvas_file:"
    return {key.removeprefix(prefix): name for key, name in identity.items() if key.startswith(prefix)}


def _report(book: Gradebook, standing: Standing) -> bytes:
    return (book.folder / "feedback" / f"{standing.student}.html").read_bytes()


def _sections(book: Gradebook, standing: Standing) -> Iterator[tuple[str, str, str]]:
    """A heading and a prompt in the instructor's Markdown, and plain text that may quote the student."""
    sheet = book.sheet(standing.brief.variant)
    result = standing.final(book.result(standing.student))
    total = f"{figure(standing.score)} / {figure(standing.max_score)}"
    yield (
        f"Feedback on {sheet.title}: {total}",
        "",
        "\n".join([*standing.notes, *map(_plain, result.findings)]),
    )
    prompts = {prompt.id: prompt.text for prompt in sheet.prompts}
    for verdict in result.questions:
        lines = [f"Your answer, as we read it:\n{verdict.answer.text}\n"] if verdict.answer else []
        lines += map(_plain, verdict.findings)
        lines += [f"Expected:\n{verdict.expected.text}"] if verdict.expected else []
        heading = f"`{verdict.id}`: {figure(verdict.score)} / {figure(verdict.max_score)} ({verdict.status})"
        yield heading, prompts.get(verdict.id, ""), "\n".join(lines).strip()


def _plain(finding: Finding) -> str:
    return "\n".join(part for part in (finding.message, finding.detail, finding.hint) if part)


def _module(sections: list[tuple[str, str, str]]) -> str:
    text = "\n\n\n".join("\n\n".join(filter(None, section)) for section in sections)
    return "".join(f"# {line}".rstrip() + "\n" for line in text.replace("\0", "").splitlines())


def _notebook(sections: list[tuple[str, str, str]]) -> str:
    cells = []
    for number, (heading, prompt, text) in enumerate(sections):
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`+", text))])
        parts = [f"{'##' if number else '#'} {heading}", prompt, text and f"{fence}text\n{text}\n{fence}"]
        source = "\n\n".join(filter(None, parts))
        cells.append({"cell_type": "markdown", "id": f"feedback-{number}", "metadata": {}, "source": source})
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1)
