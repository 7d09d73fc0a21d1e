"""The least that a confined run can cost: a warm process forks, and the fork runs one notebook and exits.

python -m benchmarks.floor FOLDER. Nothing is judged, timed, stored or reported.
"""

from __future__ import annotations

import gc
import json
import os
import sys
import tempfile
from pathlib import Path

from grader.sandbox import memory
from grader.sandbox.confinement import Confinement
from grader.sandbox.readable import readable

_MEMORY_MB = 1024


def _run(cells: list[str]) -> None:
    namespace = {"__name__": "__main__"}
    for source in cells:
        exec(source, namespace)


def _cells(notebook: Path) -> list[str]:
    return [cell["source"] for cell in json.loads(notebook.read_bytes())["cells"]]


def main() -> None:
    """The first notebook runs in this process, to load what the others need. All are our own made-up ones."""
    notebooks = sorted(Path(sys.argv[1]).glob("*.ipynb"))
    confinement = Confinement()
    if confinement.level != "full":
        raise SystemExit("This machine cannot confine a fork fully.")
    for _ in range(10):
        _run(_cells(notebooks[0]))
    gc.freeze()
    memory.fill_gaps()
    memory.gather_into_huge_pages()
    with tempfile.TemporaryDirectory() as folder:
        confinement.allow(readable([], []), Path(folder))
        for notebook in notebooks:
            cells = _cells(notebook)
            if not (child := os.fork()):
                try:
                    confinement.apply(folder, _MEMORY_MB)
                    _run(cells)
                    os._exit(0)
                finally:
                    os._exit(1)
            if os.waitpid(child, 0)[1]:
                raise SystemExit(f"{notebook.name} did not run.")


if __name__ == "__main__":
    main()
