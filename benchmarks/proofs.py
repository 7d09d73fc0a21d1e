"""Mark the model-labelled corpus of proofs, and time it: python benchmarks/proofs.py [FILE...]."""

from __future__ import annotations

import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from grader.checks.proof import Proof

ROOT = Path(__file__).parents[1]
TARGET_MS = 20


def load(path: Path) -> Any:
    return yaml.safe_load(path.read_text("utf-8"))


def timed(question: Proof, text: str) -> tuple[str, float]:
    start = time.process_time()
    outcome = question.judge_without_key(question.read(text, {}), {})
    status = outcome.status or {1.0: "correct", 0.0: "incorrect"}.get(outcome.credit, "partial")
    if any(finding.code == "proof-wording-only" for finding in outcome.findings):
        status = "wording-only"
    return status, 1000 * (time.process_time() - start)


def main(paths: list[Path]) -> int:
    declared = [load(path)["questions"] for path in sorted(ROOT.glob("assignments/*/assignment.yaml"))]
    questions = {name: Proof(**q) for each in declared for name, q in each.items() if q["kind"] == "proof"}
    corpus = [entry for path in paths for entry in load(path)]
    print(
        f"first proof, with loading: {timed(questions[corpus[0]['question']], corpus[0]['text'])[1]:.0f} ms"
    )
    for question in questions.values():
        timed(question, "Hence 1 = 1.")
    # Each proof is timed once, so that no cache has seen it.
    results = [(entry["label"], *timed(questions[entry["question"]], entry["text"])) for entry in corpus]
    for label in ("sound", "flawed"):
        counts = Counter(status for own, status, _ in results if own == label)
        times = [spent for own, _, spent in results if own == label] or [0.0]
        print(f"{label}: {dict(counts)}; median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms")
    return int(statistics.median(spent for _, _, spent in results) >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main([Path(arg) for arg in sys.argv[1:]] or sorted(ROOT.glob("tests/maths/corpus/*.yaml"))))
