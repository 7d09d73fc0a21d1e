"""`python -m reference`."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from reference import examples
from reference.__main__ import main
from reference.proofs import PROOFS


def test_it_shows_the_proofs_and_the_worked_examples_whatever_the_terminal(tmp_path):
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-m", "reference"], cwd=tmp_path, env=environment, capture_output=True
    )
    shown = " ".join(done.stdout.decode().split())
    assert done.returncode == 0
    for text in (
        "Lemma 1.",
        "1. (XᵀX)ᵀ = XᵀX ✓",
        "zᵀXᵀXz = ‖Xz‖²",
        "Lemma 2, by an eigenvector.",
        "v = (k + λ)v ✓",
        "Theorem 1.",
        "2. λI + XᵀX is invertible ✓",
        "5 (4, 2) −1 13 1 14",
        "Support vectors = {3, 4}",
        "α* = (0, 1, 0, 0, 2/3, 1/3)",
        "= (1, −1)",
    ):
        assert text in shown


def test_a_step_that_does_not_follow_is_shown_as_failed(monkeypatch, capsys):
    monkeypatch.setitem(PROOFS, "theorem_1", replace(PROOFS["theorem_1"], assumptions=()))
    assert main() == 1
    theorem = capsys.readouterr().out.partition("Theorem 1.")[2].partition("\n\n")[0]
    assert "✗ Step 1 does not follow" in theorem and "✓" not in theorem


@pytest.mark.parametrize("data", ["POINTS", "SIX_POINTS", "CIRCLES"])
def test_a_figure_that_differs_from_the_courses_is_shown_as_failed(monkeypatch, capsys, data):
    monkeypatch.setattr(examples, data, 2 * getattr(examples, data))
    assert main() == 1
    assert "✗" in capsys.readouterr().out
