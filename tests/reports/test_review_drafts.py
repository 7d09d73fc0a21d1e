"""No mark changes unless its marker meant it to."""

import threading

import pytest
from playwright.sync_api import expect

from grader.gradebook import manual
from grader.gradebook.standing import Decision
from grader.gradebook.store import open_gradebook
from tests.gradebook.made_up import BY, slope, why
from tests.reports.marker import SAME, essays, grade, scores


@pytest.fixture
def folder(tmp_path):
    return essays(tmp_path)


def reasons(folder):
    with open_gradebook(folder) as book:
        return {(change.student, change.question): change.why for change in book.history()}


def test_an_old_draft_meets_another_markers_mark_and_either_can_be_kept(marker, folder):
    first, second = marker("first"), marker("second")
    second.type("1cToo short.⎋j", "0k")
    first.type("fcWell put.\n", "f\n")
    assert scores(folder) == ["10", "4", "10"]

    second.type("j", "k", "\n", "\n")
    for words in ("first's mark", "4 of 4", "Concludes uniqueness", "Well put.", "2 of 4", "Too short."):
        second.sees("dialog", words)
    assert scores(folder) == ["10", "4", "10"]
    second.click("Keep theirs")
    expect(second.page.locator("#comment")).to_have_value("Well put.")

    second.type("j", "\n")
    second.click("Keep mine")
    second.saved(1)
    assert scores(folder) == ["10", "4", "6"]


def test_an_override_of_one_student_is_kept_while_the_rest_of_the_group_is_marked(marker, folder):
    tutor = marker()
    tutor.type("f")
    with open_gradebook(folder) as book:
        manual.set_marks(book, "why", {"bob": None}, Decision(1), BY)
    tutor.type("\n")
    tutor.click("Keep theirs, and save mine for the other 1")
    tutor.saved(1)
    assert scores(folder) == ["10", "1", "6"]


def test_a_draft_is_not_laid_on_an_answer_that_has_replaced_its_own(marker, folder):
    tutor = marker()
    tutor.type("j0k")
    grade(folder, {"cy": [slope(), why("A better answer.")]})
    tutor.type("[", "]", "j")
    tutor.sees("#stale", "has changed since you typed")
    tutor.type("\n")
    tutor.sees("dialog", "A better answer.")
    tutor.type("⎋")
    tutor.sees("#message", "Yours is not saved")
    assert not reasons(folder)


def test_a_draft_keeps_its_scope_and_its_reason_to_itself_even_across_a_reload(marker, folder):
    tutor = marker()
    tutor.page.select_option("#scope", "ada")
    tutor.type("1wan appeal⎋j", "f\n")
    tutor.page.on("dialog", lambda leaving: leaving.accept())
    tutor.page.reload()
    tutor.type("[", "/bob\n", "p1\n", "]")
    expect(tutor.page.locator("#state")).to_have_text("to mark")
    tutor.page.fill("#find", "")
    tutor.type("⎋", "k")
    tutor.sees("#effect", "For Ada Byron (ada): to mark → 2")
    tutor.type("\n")
    assert scores(folder) == ["8", "1", "10"]
    usual = "marked on the review page"
    assert reasons(folder) == {("cy", "why"): usual, ("bob", "slope"): usual, ("ada", "why"): "an appeal"}


@pytest.mark.parametrize(
    "twice", [lambda tutor: tutor.page.dblclick("#save"), lambda tutor: tutor.type("\n\n")]
)
def test_a_double_press_on_save_does_not_confirm_the_next_answer(marker, folder, twice):
    with open_gradebook(folder) as book:
        manual.set_marks(book, "why", {"cy": None}, Decision(1), BY)
    grade(folder, {"cy": [slope(), why("A new answer.")]})
    tutor = marker()
    tutor.type("f")
    twice(tutor)
    tutor.saved(2)
    tutor.sees("#doubt", "the answer has changed")
    tutor.glance()
    tutor.type("\n")
    tutor.saved(1)


def test_a_comment_typed_during_a_slow_save_is_not_taken_for_shortcuts(app, marker, folder):
    typed = threading.Event()
    saving = app.view_functions["review.marks"]
    app.view_functions["review.marks"] = lambda: typed.wait(60) and saving()
    tutor = marker()
    tutor.page.keyboard.type("0\n1cfull of fun\n")
    typed.set()
    tutor.sees("#progress", "Nothing waits here")
    assert scores(folder) == ["6", "0", "8"]
    assert "full of fun" in (folder / "feedback/cy.html").read_text()


def test_a_score_is_saved_as_it_was_meant_or_not_at_all(marker, folder):
    tutor = marker()
    for bad, complaint in (("1/2", "not a number"), ("1e1", "not a number"), ("5", "Give 0 to 4")):
        tutor.type(f"p{bad}\n")
        tutor.sees("#message", complaint)
    tutor.type("p0,3\n", "120\n")
    assert scores(folder) == ["6.3", "0.3", "6"]
    report = (folder / "feedback/cy.html").read_text()
    assert (report.count("Missed:"), report.count("Earned:")) == (2, 0)


def test_a_kept_override_shows_that_the_new_answer_is_right(marker, folder):
    with open_gradebook(folder) as book:
        manual.set_marks(book, "slope", {"bob": None}, Decision(2), BY)
    grade(folder, {"bob": [slope(), SAME]})
    tutor = marker(question="slope")
    tutor.sees("#doubt", "the checker gives the new one 6 of 6")
    tutor.click("Unmark")
    assert scores(folder) == ["6", "6", "6"]


def test_saves_are_undone_one_by_one_and_never_over_another_markers(marker, folder):
    first, second = marker("first"), marker("second")
    first.type("1\n", "1\n", "f\n")
    assert scores(folder) == ["8", "2", "10"]
    first.type("z")
    assert scores(folder) == ["8", "2", "8"]
    first.type("z")
    assert scores(folder) == ["8", "2", "6"]

    second.type("/bob\n", "p3\n")
    first.type("z")
    first.sees("dialog", "1 student: 2 → to mark on why")
    first.sees("dialog", "changed again since: 1")
    first.click("Undo")
    first.sees("#message", "Undone")
    assert scores(folder) == ["6", "3", "6"]

    second.click("Saves")
    second.click("Redo the mark of why for 2 students")
    second.sees("dialog", "to mark → 2")
    second.type("\n")
    second.sees("#message", "Redone")
    assert scores(folder) == ["8", "3", "6"]


def test_a_save_of_several_questions_is_offered_for_undoing_as_such(marker, folder):
    by = manual.Signature("tutor", "a damaged upload")
    with open_gradebook(folder) as book:
        for question in ("slope", "why"):
            manual.set_marks(book, question, {"ada": None, "bob": None}, Decision(1), by)
    tutor = marker()
    tutor.click("Saves")
    tutor.sees("dialog", "Undo the mark of 2 questions for 2 students")
