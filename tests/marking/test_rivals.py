"""An answer in several cells, and several answers to one question."""

import pytest

START = "Let v be a nonzero vector with Av = kv."
REST = "Then (A + λI)v = Av + λv = kv + λv = (k + λ)v. Hence k + λ is an eigenvalue of A + λI."
GOOD = f"{START} {REST}"
FALSE = f"{START} Then (A + λI)v = Av + 2λv."
HEADING = ("markdown", "## 8. Lemma 2 (`lemma_2`)")


def cell(text, title="Answer: lemma_2\n\n"):
    return "markdown", title + text


def string(text):
    return f"lemma_2 = {text!r}"


def lemma(result):
    return next(verdict for verdict in result.questions if verdict.id == "lemma_2")


@pytest.mark.parametrize(
    "work",
    [
        [cell(START), cell(REST, "")],
        [cell(""), cell(START, ""), cell(REST, "")],
        [cell(START), "x = 1", cell(REST, "Answer: lemma_2 (continued)\n")],
        [HEADING, cell(START), "x = 1", cell(REST, "")],
        [cell(GOOD), cell(FALSE, "## Question 9\n")],
        [cell(GOOD), "x = 1", cell(FALSE, "")],
        [cell(GOOD), string(GOOD), cell("")],
        f"# Answer: lemma_2\n# {START}\n\n# {REST}\n\n# Now 1 = 2.\nx = 1\n",
    ],
)
def test_an_answer_runs_on_to_where_it_ends(mark, work):
    verdict = lemma(mark("ridge", work))
    assert (verdict.status, verdict.findings) == ("correct", ())


@pytest.mark.parametrize(
    ("work", "status"),
    [
        ([cell(FALSE), string(GOOD)], "correct"),
        ([cell(GOOD), string("See the cell above.")], "correct"),
        ([cell(GOOD), cell("So Av = 2Av + v.", "")], "review"),
        ([string(GOOD), cell(FALSE)], "review"),
        ([cell(GOOD), cell(FALSE)], "review"),
    ],
)
def test_competing_answers_are_said_aloud_and_cost_nothing_unseen(mark, work, status):
    verdict = lemma(mark("ridge", work))
    assert (verdict.status, verdict.score) == (status, 4)
    said = {finding.code: finding for finding in verdict.findings}
    assert "2" in said["answered-twice"].detail if status == "review" else "other-answer" in said


def test_two_tries_at_a_number_do_not_earn_a_final_mark(mark, toy):
    verdict = mark(toy, [cell("1", "Answer: first\n"), "first = 5"]).questions[0]
    assert verdict.status == "review"


def test_essays_that_share_a_pointer_to_different_cells_are_not_marked_as_one(mark):
    works = ([cell(text, "Answer: why_regularize\n"), "why_regularize = 'See above.'"] for text in "AB")
    first, second = (mark("ridge", work).questions[-1] for work in works)
    assert first.digest != second.digest
    assert {first.answer.text, first.findings[0].detail} == {"A", "See above."}


def test_a_remark_in_the_next_cell_does_not_spoil_a_value(mark, toy):
    verdict = mark(toy, [cell("1", "Answer: first\n"), cell("That took me ages!", "")]).questions[0]
    assert (verdict.status, [finding.code for finding in verdict.findings]) == ("correct", ["other-answer"])
