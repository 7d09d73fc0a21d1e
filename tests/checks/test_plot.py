import base64
import io

import pytest
from PIL import Image

import grader

YAML = """
questions:
  curve: {kind: plot, prompt: Plot the square., points: 4, check: is_square}
  sketch: {kind: plot, prompt: Anything., rubric: {neat: {text: Neat, points: 1}}}
"""
KEY = """
import numpy as np
from grader import Condition

def is_square(plot):
    fits = any(np.allclose(line.y, line.x ** 2) for line in plot.lines)
    yield Condition(fits, "wrong-curve", "No line is the square.", share=0.75)
    yield Condition(plot.xlabel == "x" and plot.yscale == "log", "axes", "Mind the axes.", share=0.25)
"""
SETUP = "import numpy as np, matplotlib.pyplot as plt\nx = np.arange(1.0, 5)\n"
DRAW = "plt.semilogy(x, x ** 2); plt.xlabel('x')\n"


@pytest.fixture(scope="module")
def plots(tmp_path_factory, write_files):
    files = {
        "assignment.yaml": YAML,
        "key.py": KEY,
        "solution.py": f"{SETUP}{DRAW}curve = sketch = plt.gcf()",
    }
    return write_files(tmp_path_factory.mktemp("plots") / "plots", files)


@pytest.mark.parametrize(
    ("code", "status", "score"),
    [
        (f"curve = plt.figure()\n{DRAW}plt.show()", "correct", 4),
        (f"_, curve = plt.subplots()\n{DRAW}plt.close()", "correct", 4),
        (f"{DRAW}plt.show()\ncurve = plt.gcf()", "correct", 4),
        (f"{DRAW}curve = plt.plot([], [])", "correct", 4),
        ("curve = plt.plot(x, x ** 2)", "partial", 3),
        ("curve = plt.plot(x, x ** 3)", "incorrect", 0),
        (f"{DRAW}plt.show()\ncurve = plt.figure()", "missing", 0),
        ("curve, ax = plt.subplots(); ax.set_title('Soon')", "missing", 0),
        ("curve = plt.gca()", "missing", 0),  # the cell before drew on a figure of its own
        (f"{DRAW}curve = plt.show()", "missing", 0),
        ("curve = x ** 2", "unreadable", 0),
    ],
)
def test_a_check_reads_a_plot_as_data(mark, plots, code, status, score):
    curve = mark(plots, [SETUP + DRAW, code]).questions[0]
    assert (curve.status, curve.score) == (status, score)


def test_a_marker_gets_the_picture_and_different_pictures_are_never_one_group(mark, plots):
    one, other = (mark(plots, f"{SETUP}sketch = plt.scatter(x, x * {k})").questions[1] for k in (1, -1))
    assert (one.status, Image.open(io.BytesIO(base64.b64decode(one.pictures[0].png))).format) == (
        "review",
        "PNG",
    )
    assert one.digest != other.digest


def test_verify_accepts_a_sound_check_and_refuses_one_that_anything_passes(plots, tmp_path, write_files):
    grader.verify(plots)
    files = {path.name: path.read_text() for path in plots.glob("*.*")}
    lax = write_files(tmp_path / "lax", {**files, "key.py": "def is_square(plot): assert plot.lines"})
    with pytest.raises(AssertionError, match="arbitrary line passes"):
        grader.verify(lax)
