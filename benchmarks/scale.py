"""Whole classes, start-up times and regrading: python -m benchmarks.scale [LARGEST CLASS]."""

from __future__ import annotations

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.workload import GRADER, measure, write_class
from grader.course.locate import bundled_course


def _medians(*commands: Sequence[str | Path]) -> list[float]:
    """Taken in turn, so that a change in the machine's speed reaches all alike."""
    rounds = [[measure(command).wall for command in commands] for _ in range(15)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def _seconds_to_open(page: Path) -> float:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        tab.goto(page.as_uri())
        tab.screenshot()
        return time.perf_counter() - started


def main() -> None:
    solution = bundled_course() / "assignments/dual/solution.py"
    imports, check, help_ = _medians(
        [sys.executable, "-c", "import numpy, sympy"], [GRADER, "check", "dual", solution], [GRADER, "--help"]
    )
    print(
        f"numpy and sympy {imports:.2f} s; check {check:.2f} s, {check / imports:.2f}×; --help {help_:.2f} s"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for size, job_counts in ((1000, (1, 2) * 3), (int(sys.argv[1]) if sys.argv[1:] else 10_000, (2,))):
            folder = write_class(Path(tempfile.mkdtemp(dir=scratch), "class"), size)
            for run, jobs in enumerate(job_counts):
                out = folder.with_name(f"out-{run}")
                command = [GRADER, "grade", "dual", str(folder), "--out", str(out), "--jobs", str(jobs)]
                cost = measure(command, watch_memory=True)
                each = f"{1000 * cost.processor / size:.1f} processor ms each"
                print(
                    f"{size:,}, --jobs {jobs}: {cost.wall:.1f} s, {each}, main {cost.main_megabytes:.0f} MB"
                )
            print(f"{size:,} again, unchanged: {measure(command).wall:.1f} s")
            if shutil.which("chromium"):
                print(f"{size:,} on the class page: opens in {_seconds_to_open(out / 'index.html'):.1f} s")


if __name__ == "__main__":
    main()
