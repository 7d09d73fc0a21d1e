"""The cells of a notebook, whether it is saved as JSON or as text (Quarto, MyST, percent)."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Any

from grader.intake import tags
from grader.intake.program import Cell, Refused

SEND_AGAIN = "Hand in the .ipynb or .py file itself."

# Quarto's chunks are R Markdown's, which jupytext reads without the quarto program.
_FORMATS = {"qmd": "Rmd", "rmd": "Rmd", "myst": "md:myst"}
_MYST_CELL = re.compile(r"^ *`{3,}\{code-cell\}", re.MULTILINE)
_JUPYTEXT_HEADER = re.compile(r"^(# )?\s*jupytext:", re.MULTILINE)
_PERCENT_CELL = re.compile(r"^# ?%%(\s|$)", re.MULTILINE)
_MOST_PRINTED = 3000
_COMMENTED_MAGIC = re.compile(r"^# (%%?|!)[a-z]", re.MULTILINE)


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    python: str = ""


def normal(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.encode(errors="replace").decode())


def _cell(cell: Any) -> Cell:
    outputs = [output for output in cell.get("outputs") or () if isinstance(output, dict)]
    errors = [str(one.get("ename") or "error")[:80] for one in outputs if one.get("output_type") == "error"]
    count = cell.get("execution_count")
    count = count if isinstance(count, int) else 0
    source = normal("".join(cell.get("source") or ""))
    # Colab often saves outputs and no count.
    ran = bool(count or outputs)
    kind = tags.released_as(cell.get("metadata")) or cell.get("cell_type", "code")
    shown = [
        one["data"] if isinstance(one.get("data"), dict) else {"text/plain": one.get("text")}
        for one in outputs
    ]
    drawn = [bool(data.keys() & {"image/png", "image/jpeg"}) for data in shown]
    texts = (data.get("text/plain") for data, picture in zip(shown, drawn, strict=True) if not picture)
    printed = "\n".join("".join(map(str, text)).rstrip() for text in texts if isinstance(text, list | str))
    saved = (count, ran and not errors, errors[0] if errors else "")
    return Cell(
        kind, source, *saved, tags.of_cell(cell.get("metadata")), normal(printed[:_MOST_PRINTED]), any(drawn)
    )


def _notebook(document: Any) -> Notebook:
    match document.get("metadata"):
        case {"language_info": {"name": "python", "version": str(version)}}:
            python = ".".join(re.findall(r"\d{1,3}", version)[:2])
        case _:
            python = ""
    return Notebook([_cell(cell) for cell in document["cells"]], python)


def from_json(file: str, content: bytes) -> Notebook:
    try:
        document: Any = json.loads(content)
        if "worksheets" in document:
            import nbformat

            document = nbformat.convert(nbformat.reader.reads(json.dumps(document)), 4)  # type: ignore[no-untyped-call]
        return _notebook(document)
    except json.JSONDecodeError as error:
        if re.search(rb"^<{7} ", content, re.MULTILINE):
            message = f"{file} holds git conflict markers, so it is not a valid notebook."
            raise Refused("git-conflict", message, "Resolve the conflict and hand it in again.") from None
        message = f"{file} is cut short or damaged: its JSON breaks at line {error.lineno}."
        raise Refused(
            "broken-notebook", message, "Open it in Jupyter, save it, and hand it in again."
        ) from None
    except UnicodeDecodeError:
        raise Refused("broken-notebook", f"{file} is not UTF-8 text, as a notebook is.", SEND_AGAIN) from None
    except (MemoryError, ImportError):
        raise
    except Exception:  # JSON of any other shape
        raise Refused("broken-notebook", f"{file} is not a Jupyter notebook.", SEND_AGAIN) from None


def text_format(file: str, text: str) -> str:
    """jupytext's name for the notebook that this text is; nothing for a plain module or plain Markdown.

    A percent file with no magic in it stays a module, whose faults have the file's own line numbers.
    """
    suffix = file.rpartition(".")[2].lower()
    if suffix in _FORMATS:
        return _FORMATS[suffix]
    paired = _JUPYTEXT_HEADER.search(text[:2000])
    if suffix == "md":
        return "md:myst" if _MYST_CELL.search(text) else "md" if paired else ""
    if _PERCENT_CELL.search(text) and (paired or _COMMENTED_MAGIC.search(text)):
        return "py:percent"
    return "py:light" if paired else ""


def from_text(file: str, text: str, form: str) -> Notebook:
    import jupytext

    try:
        return _notebook(jupytext.reads(text, form))
    except (MemoryError, ImportError):
        raise
    except Exception as error:  # its header and each cell's options are YAML, which fails in many ways
        reason = str(error).partition("\n")[0][:200]
        raise Refused(
            "broken-notebook", f"{file} cannot be read as a notebook: {reason}", SEND_AGAIN
        ) from None
