"""`check` in a real kernel, beside what grading makes of the same notebook."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from grader.course.assignment import load
from grader.staff import handouts
from tests.marking.test_rivals import FALSE, GOOD, REST, START
from tests.staff.test_handouts import released, run_module

CELLS = {
    "start": "from grader import self_check\ncheck = self_check('ridge')\ngradient = ...",
    "string": f"lemma_2 = {GOOD!r}",
    "older": f"Answer: lemma_2\n{FALSE}",
    "twice": "check('lemma_2')",
    "opening": f"Answer: why_regularize\n{START}",
    "rest": REST,
    "continued": "check('why_regularize')",
    "wrong": "theta_star = [1 / 3, 17]\ncheck('theta_star')",
    "changed": "theta_star = [1 / 3, 18]",
    "all": "check()",
}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """The saved notebook, and each cell's outputs."""
    folder = released("ridge", tmp_path_factory.mktemp("handout"), practice=True)
    made = (
        new_markdown_cell if text.startswith(("Answer", "Then")) else new_code_cell for text in CELLS.values()
    )
    notebook = new_notebook(cells=[make(text) for make, text in zip(made, CELLS.values(), strict=True)])
    nbformat.write(notebook, folder / "ridge.ipynb")
    NotebookClient(notebook, resources={"metadata": {"path": folder}}, timeout=300).execute()
    return folder / "ridge.ipynb", dict(
        zip(CELLS, (cell.get("outputs") for cell in notebook.cells), strict=True)
    )


def shown(ran, cell, form="text/plain"):
    return "".join(output.data[form] for output in ran[1][cell] if "data" in output)


def test_check_and_grading_find_the_same_answers(ran, mark):
    graded = {
        verdict.id: verdict for verdict in mark("ridge", {"ridge.ipynb": ran[0].read_bytes()}).questions
    }
    assert "more than one answer" in graded["lemma_2"].findings[0].message
    assert graded["lemma_2"].findings[0].message in shown(ran, "twice")
    assert graded["why_regularize"].answer.text.endswith(REST)
    assert REST in shown(ran, "continued", "text/html")


def test_a_practice_check_gives_a_total_and_withdraws_its_warning(ran):
    assert "Score: 4/25, and up to 3 more" in shown(ran, "all")
    assert "gradient has not been filled in" in shown(ran, "all")
    assert [output.data["text/plain"] for output in ran[1]["changed"]] == [""]


def test_the_output_has_a_plain_form_for_a_notebook_that_is_not_trusted(ran):
    rich, plain = shown(ran, "wrong", "text/html").split('<div class="plain">')
    assert 'class="rich" style="display:none"' in rich and "<mfrac>" in rich
    assert "1/3" in plain and "<math" not in plain


def test_check_stops_a_call_at_the_limit_that_the_handout_states(toy, tmp_path):
    code = "def double(x):\n    while True:\n        try: sum(range(999))\n        except Exception: pass\n"
    assert "past the time limit of 0.8 s" in run_module(
        released(toy, tmp_path), "toy", code + "check('double')"
    )
    assert "functions for 0.8 s" in (tmp_path / "toy.py").read_text()


def test_a_handout_lists_the_symbols_of_a_formula():
    module = handouts.handout_files(load("ridge"), 0)["ridge.py"].decode()
    legend = module.partition("(`gradient`)")[2].splitlines()[2]
    assert all(f"`{symbol}`" in legend for symbol in "XYθλ")
