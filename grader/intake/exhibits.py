"""The pictures and documents in a submission, as PNG and as text. Decoding belongs in a confined child."""

from __future__ import annotations

import base64
import io
import json
import re
import zipfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

from grader.intake.written import titled_answer
from grader.model import Json

MOST_PICTURES = 40  # in one submission, pages included
MOST_PNG_BYTES = 2 * 2**20
_MOST_PIXELS = 60_000_000
_LONGEST_SIDE = 1400
_MOST_CHARACTERS = 50_000
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".avif", ".heic")
_ESSAYS = (".md", ".txt", ".tex", ".docx", ".odt", ".doc", ".rtf", ".pages")
_NOT_ESSAYS = re.compile(r"requirements|licen[cs]e|\.(py|ipynb)\.txt$", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:image/(?!svg)[\w+]+;base64,([\w+/=]+)")
_LINKED = re.compile(r"""\]\(<?([^)>"]+?)>?(?: +"[^"]*")?\)|src=["']([^"']+)""")


def is_png(data: bytes) -> bool:
    return data.startswith(b"\x89PNG\r\n\x1a\n") and len(data) <= MOST_PNG_BYTES


def is_document(name: str) -> bool:
    return name.lower().endswith((".pdf", *_IMAGES, *_ESSAYS)) and not _NOT_ESSAYS.search(name)


def may_hold_pictures(name: str, content: bytes) -> bool:
    """Without parsing it."""
    return ".ipynb" in name.lower() and (
        b'"attachments"' in content or bool(re.search(rb"data:image/(?!svg)", content))
    )


def _as_png(image: Any) -> bytes:
    from PIL import Image, ImageOps

    image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
    if image.width * image.height > _MOST_PIXELS:
        raise ValueError("too many pixels")
    image = ImageOps.exif_transpose(image).convert("RGBA")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    sheet = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    sheet.quantize(64, dither=Image.Dither.NONE).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def _pages(name: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    if not name.lower().endswith(".pdf"):
        from PIL import Image

        yield name, _as_png(Image.open(io.BytesIO(content)))
        return
    import pypdfium2

    for number, page in enumerate(pypdfium2.PdfDocument(content), 1):
        yield (
            f"{name}, page {number}",
            _as_png(page.render(scale=_LONGEST_SIDE / max(page.get_size())).to_pil()),
        )


def _essay(name: str, content: bytes) -> str:
    if name.lower().endswith((".docx", ".odt")):
        member = "word/document.xml" if name.lower().endswith(".docx") else "content.xml"
        document = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read(member))
        return "\n\n".join("".join(part.itertext()) for part in document.iterfind(".//{*}p"))
    if not name.lower().endswith((".md", ".txt", ".tex")):
        raise ValueError("a format that is not read")
    return content[: 4 * _MOST_CHARACTERS].decode("utf-8-sig", errors="replace")


def _media(name: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    if name.lower().endswith((".docx", ".odt")):
        archive = zipfile.ZipFile(io.BytesIO(content))
        inside = (one for one in archive.namelist() if one.startswith(("word/media/", "Pictures/")))
        yield from ((f"{name}, {PurePosixPath(one).name}", archive.read(one)) for one in inside)


def _is_prose(text: str) -> bool:
    """As against a table of numbers."""
    return sum(map(str.isalpha, text[:5000])) > len(text[:5000]) / 3


def _cells(content: bytes, questions: Collection[str]) -> Iterator[tuple[int, str, str, list[str]]]:
    """Each Markdown cell: its number, the question that it stands under, its text and its attachments."""
    try:
        cells = [
            (one["cell_type"], "".join(one["source"]), one.get("attachments") or {})
            for one in json.loads(content)["cells"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError):  # marking has said what is wrong with it
        return
    section = ""
    for number, (kind, text, attachments) in enumerate(cells, 1):
        first = text.strip().partition("\n")[0]
        if kind != "code":
            headed = [
                word for word in re.findall(r"\w+", first) if word in questions and first.startswith("#")
            ]
            section = headed[-1] if headed else section
            titled = titled_answer(text, questions)
            attached = [
                "".join(data)
                for one in attachments.values()
                for form, data in one.items()
                if "svg" not in form
            ]
            yield number, titled[0] if titled else section, text, attached


def _owned_cells(
    content: bytes, owners: Sequence[tuple[int, str]]
) -> Iterator[tuple[int, str, str, list[str]]]:
    """Like `_cells`, for just these, and with the pictures among a code cell's saved outputs."""
    try:
        cells = json.loads(content)["cells"]
        for number, question in owners:
            cell = cells[number - 1]
            bundles = [
                *(cell.get("attachments") or {}).values(),
                *(one.get("data", {}) for one in cell.get("outputs") or ()),
            ]
            forms = (
                [data for form, data in one.items() if re.match("image/(?!svg)", form)] for one in bundles
            )
            yield number, question, "".join(cell["source"]), ["".join(found[0]) for found in forms if found]
    except (ValueError, LookupError, TypeError, AttributeError):  # marking has said what is wrong with it
        return


class _Gathering:
    def __init__(self) -> None:
        self.exhibits: list[Json] = []
        self._room = MOST_PICTURES

    def add_pictures(self, name: str, content: bytes, question: str) -> None:
        try:
            for caption, png in _pages(name, content) if self._room else [(name, b"")]:
                if not self._room:
                    self.exhibits.append(
                        {
                            "question": question,
                            "caption": caption,
                            "problem": f"past the limit of {MOST_PICTURES} pictures",
                        }
                    )
                    return
                self._room -= 1
                self.exhibits.append(
                    {"question": question, "caption": caption, "png": base64.b64encode(png).decode()}
                )
        except Exception:  # each decoder fails in its own ways
            self.exhibits.append(
                {
                    "question": question,
                    "caption": name,
                    "problem": "damaged, too large, or in a format that is not read",
                }
            )

    def add_essay(self, name: str, content: bytes, question: str) -> None:
        try:
            text, media = _essay(name, content), list(_media(name, content))
        except Exception:
            self.exhibits.append(
                {"question": question, "caption": name, "problem": "damaged, or in a format that is not read"}
            )
            return
        if text.strip() and _is_prose(text):
            cut = "\n\n(The rest is past the limit.)" * (len(text) > _MOST_CHARACTERS)
            self.exhibits.append(
                {"question": question, "caption": name, "text": text[:_MOST_CHARACTERS] + cut}
            )
        for caption, picture in media:
            self.add_pictures(caption, picture, question)


def gather(
    folder: Path,
    files: Sequence[str],
    questions: Sequence[str],
    prompts: str,
    owners: Mapping[str, Sequence[tuple[int, str]]] | None = None,
) -> list[Json]:
    """Each with the question that it belongs to, if that shows. The `prompts`' own are left out."""
    found, linked = _Gathering(), dict[str, str]()
    for name in (one for one in files if ".ipynb" in one.lower()):
        content = (folder / name).read_bytes()
        cells = _cells(content, questions) if owners is None else _owned_cells(content, owners.get(name, ()))
        for number, question, text, attached in cells:
            for link in ("".join(groups) for groups in _LINKED.findall(_EMBEDDED.sub("", text))):
                linked[PurePosixPath(unquote(link).replace("\\", "/")).name.lower()] = question
            for data in (one for one in (*attached, *_EMBEDDED.findall(text)) if one not in prompts):
                found.add_pictures(f"{name}, cell {number}", base64.b64decode(data + "==="), question)

    def owner(name: str) -> str:
        path = PurePosixPath(name.lower())
        named = (
            one
            for one in sorted(questions, key=len, reverse=True)
            if re.search(rf"(?<![a-z]){re.escape(one.lower())}(?![a-z\d])", path.stem)
        )
        return linked.get(path.name) or next(named, "")

    # What the limit cuts off should be a folder of sample images, and not the write-up.
    for name in sorted(
        filter(is_document, files),
        key=lambda one: (not owner(one), one.count("/"), one.lower().endswith(_IMAGES), one),
    ):
        add = found.add_essay if name.lower().endswith(_ESSAYS) else found.add_pictures
        add(name, (folder / name).read_bytes(), owner(name))
    return found.exhibits
