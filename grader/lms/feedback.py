"""One student's feedback, in each type of file that an LMS may need it as."""

from __future__ import annotations

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

# A heading and a prompt in the instructor's Markdown, and plain text that may quote the student.
Section = tuple[str, str, str]


@dataclass(frozen=True)
class Feedback:
    marked: str  # the file that was marked
    report: Callable[[], bytes]
    sections: Callable[[], Iterable[Section]]

    def zipped(self) -> bytes:
        packed = io.BytesIO()
        write_zip(packed, [("feedback.html", self.report())])
        return packed.getvalue()

    def module(self) -> bytes:
        text = "\n\n\n".join("\n\n".join(filter(None, section)) for section in self.sections())
        lines = (f"# {line}".rstrip() + "\n" for line in text.replace("\0", "").splitlines())
        return "".join(lines).encode("utf-8", "replace")

    def notebook(self) -> bytes:
        cells = []
        for number, (heading, prompt, text) in enumerate(self.sections()):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`+", text))])
            quoted = text and f"{fence}text\n{text}\n{fence}"
            source = "\n\n".join(filter(None, [f"{'##' if number else '#'} {heading}", prompt, quoted]))
            cells.append({"cell_type": "markdown", "id": f"part-{number}", "metadata": {}, "source": source})
        document = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
        return json.dumps(document, indent=1).encode()


def write_zip(target: Path | io.BytesIO, files: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in files:
            member = zipfile.ZipInfo(name)  # undated, so that equal grades give an equal archive
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
