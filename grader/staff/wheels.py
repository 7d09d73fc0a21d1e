"""Packs the running engine as a wheel, so that a handout or an autograder installs from inside itself."""

from __future__ import annotations

import base64
import functools
import hashlib
import importlib.metadata
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping

from grader.course.locate import ENGINE
from grader.marking.fingerprint import files_under, product_version, reference_folder

_STAFF_ONLY = {
    "babel",
    "charset-normalizer",
    "filelock",
    "flask",
    "pypdfium2",
    "python-calamine",
    "rich",
    "typer",
}
_WITH_THE_KEY = {"piqp", "pytest", "tzdata"}  # only a practice handout has a key to run
# A student's Colab or Anaconda has these and what they need, and breaks when they are upgraded.
_ANY_RELEASE = {
    "numpy",
    "scipy",
    "sympy",
    "mpmath",
    "matplotlib",
    "contourpy",
    "pillow",
    "ipython",
    "nbformat",
    "jinja2",
}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same files. Scripts are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def within(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def reference_files() -> dict[str, bytes]:
    folder = reference_folder()
    return within("reference", files_under(folder)) if folder else {}


def _checksum(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def _for_students(requirements: Iterable[str]) -> Iterator[str]:
    for requirement in requirements:
        name = re.split(r"[^\w.-]", requirement)[0].lower()
        if name in _WITH_THE_KEY:
            yield f"{requirement}; extra == 'practice'"
        elif name not in _STAFF_ONLY and "extra ==" not in requirement:
            yield name if name in _ANY_RELEASE else requirement


@functools.cache
def engine_wheel(*, with_reference: bool) -> tuple[str, bytes]:
    """A file name and its content. Neither wheel holds an assignment."""
    installed = importlib.metadata.distribution("marginalia-grader")
    name = "marginalia_grader" if with_reference else "marginalia_student"
    # pip installs a wheel again only if its version differs.
    version = f"{installed.version.partition('+')[0]}+g{product_version()}"
    fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", "Requires-Python: >=3.11"]
    extras, requirements = installed.metadata.get_all("Provides-Extra") or [], installed.requires or []
    if not with_reference:
        extras, requirements = ["practice"], list(_for_students(requirements))
    fields += [f"Provides-Extra: {extra}" for extra in extras]
    fields += [f"Requires-Dist: {requirement}" for requirement in requirements]
    about = f"{name}-{version}.dist-info"
    files = {
        **within("grader", files_under(ENGINE)),
        **(reference_files() if with_reference else {}),
        f"{about}/METADATA": "\n".join([*fields, ""]).encode(),
        f"{about}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{about}/entry_points.txt": b"[console_scripts]\ngrader = grader.cli:main\n",
    }
    record = [f"{path},sha256={_checksum(data)},{len(data)}\n" for path, data in files.items()]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    return f"{name}-{version}-py3-none-any.whl", zipped(files)
