"""An assignment's sample class, and the scores that it is expected to get."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import Field, RootModel

from grader.course.assignment import Assignment
from grader.course.files import YamlFile
from grader.marking.fingerprint import files_under
from grader.model import Result
from grader.settings import Strict
from grader.staff import handouts

EXPECTATIONS = "expected.yaml"
_AS_NOTEBOOK = ".nb.py"


class Expectation(Strict):
    score: float
    questions: dict[str, tuple[str, ...]] = Field({})

    def unmet_by(self, result: Result) -> Iterator[str]:
        verdicts = {verdict.id: verdict for verdict in result.questions}
        for name, (status, *codes) in self.questions.items():
            if name not in verdicts:
                yield f"there is no question {name}"
                continue
            found = [finding.code for finding in verdicts[name].findings]
            if verdicts[name].status != status or not set(codes) <= set(found):
                yield f"{name} should be {[status, *codes]}, but is {[verdicts[name].status, *found]}"
        if abs(result.score - self.score) > 0.005:
            lost = ", ".join(
                f"{v.id} {v.score:g}/{v.max_score:g}" for v in result.questions if v.status != "correct"
            )
            yield f"it should score {self.score:g}, but scores {result.score:g} ({lost or 'all correct'})"


def expectations(assignment: Assignment) -> dict[str, Expectation]:
    path = assignment.folder / "samples" / EXPECTATIONS
    if not path.is_file():
        return {}
    file = YamlFile(path)
    return file.validate(RootModel[dict[str, Expectation]], file.data).root


def _percent_cells(source: str) -> Iterator[handouts.Cell]:
    preamble, *parts = re.split(r"^# %%(.*)\n", source, flags=re.MULTILINE)
    if preamble.strip():
        yield "code", preamble.strip()
    for mark, body in zip(parts[::2], parts[1::2], strict=True):
        if "[markdown]" in mark:
            yield "markdown", re.sub(r"^# ?", "", body.strip(), flags=re.MULTILINE)
        else:  # magics are commented out there, to keep the file Python
            yield "code", re.sub(r"^# (?=[%!]\S)", "", body.strip(), flags=re.MULTILINE)


def write_class(assignment: Assignment, folder: Path) -> list[Path]:
    """Write the samples as students would send them, and return one path for each student."""
    files = {}
    for name, content in files_under(assignment.folder / "samples", [EXPECTATIONS]).items():
        if name.endswith(_AS_NOTEBOOK):
            cells = list(_percent_cells(content.decode("utf-8-sig").replace("\r\n", "\n")))
            name, content = name.removesuffix(_AS_NOTEBOOK) + ".ipynb", handouts.notebook(cells)
        files[name] = content
    handouts.write(folder, files)
    return sorted({folder / Path(name).parts[0] for name in files if not name.startswith(".")})
