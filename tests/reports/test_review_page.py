"""The review page in use: keys, mouse, rubrics, groups and hidden names."""

import base64
import io
from dataclasses import replace

import pytest
from matplotlib.image import imsave
from playwright.sync_api import expect

from grader.gradebook import manual
from grader.gradebook.store import open_gradebook
from grader.model import Finding, Picture, RubricItem, Verdict
from grader.reports.review.server import create_app
from tests.gradebook.made_up import BY, proof, read_csv, sheet, slope, why
from tests.reports.marker import essays, grade, scores


@pytest.fixture
def folder(tmp_path):
    return tmp_path


def test_a_question_is_marked_by_keyboard_alone(marker, folder):
    essays(folder)
    tutor = marker()
    page = tutor.page
    tutor.sees("#title", "2 students gave this answer")
    expect(page.locator(".given math")).to_have_count(1)
    tutor.type("1cSay why.\n")
    assert scores(folder) == ["8", "2", "6"]

    tutor.sees(".given", "<script>")
    assert (page.title(), page.locator("img, [href^=javascript]").count()) == ("Review: Homework 1", 0)
    tutor.glance()
    tutor.type("\n")
    tutor.sees("#message", "Give a score first")
    tutor.type("12r", "↓\n")
    expect(page.locator("#comment")).to_have_value("Say why.")
    tutor.type("\n")
    assert scores(folder) == ["8", "2", "10"]
    assert "Say why." in (folder / "feedback/cy.html").read_text()

    tutor.type("[", "/ada\n", "p2.5\n")
    assert scores(folder) == ["4.5", "2", "10"]
    tutor.type("u")
    assert scores(folder) == ["8", "2", "10"]


def test_by_mouse_alone_with_save_in_view_under_a_long_rubric(marker, folder):
    rubric = tuple(
        RubricItem(f"i{n}", "Says a thing that takes more than a line. " * 2, 0.25) for n in range(16)
    )
    grade(folder, {"ada": [slope(), why("A")], "bob": [slope(), why("B")]}, paper=sheet(rubric))
    tutor = marker()
    for command in ("Zero", "Full"):
        expect(tutor.page.locator("#save")).to_be_in_viewport(ratio=1)
        tutor.click(command)
        tutor.click("Save and next")
    assert sorted(scores(folder)) == ["10", "6"]
    tutor.click("Undo")
    assert scores(folder) == ["6", "6"]


def test_the_checkers_credit_arrives_ticked_and_a_rubric_change_is_shown_then_reaches_all(marker, folder):
    work = {
        "ada": proof("convex", "unique"),
        "bob": proof("convex", text="B"),
        "cy": proof("convex", text="C"),
    }
    grade(folder, {student: [slope(1), verdict] for student, verdict in work.items()})
    tutor = marker(question="why")
    tutor.type("/bob\n", "2\n")
    assert scores(folder) == ["4", "4", "2"]

    tutor.type("e", "1⎋", "e", "1\n")
    for words in ("2 students: 4 → 3", "1 student: 2 → 1", "add up to 3 of 4"):
        tutor.sees("dialog", words)
    tutor.type("⎋")
    assert scores(folder) == ["4", "4", "2"]

    tutor.type("e", "1↓3\n")
    tutor.sees("dialog", "1 student: 2 → 1")
    tutor.click("Change it")
    tutor.sees("#message", "The rubric is changed")
    assert scores(folder) == ["4", "4", "1"]
    tutor.type("z", "\n")
    tutor.sees("#message", "Undone: the change to the rubric")
    assert scores(folder) == ["4", "4", "2"]


def test_wording_only_proofs_of_every_question_are_one_queue_at_a_key_each(marker, folder):
    def wording(question, text):
        verdict = proof("convex", "unique", status="review", text=text, code="proof-wording-only")
        return replace(verdict, id=question)

    asked = sheet().prompts[1]
    work = {
        "ada": [wording("first", "A"), wording("why", "B")],
        "bob": [wording("first", "C"), proof("convex", status="review", text="D")],
    }
    grade(folder, work, paper=replace(sheet(), prompts=(replace(asked, id="first"), asked)))
    tutor = marker()
    tutor.type("q")
    for left in "321":
        tutor.sees("#wording-count", left)
        expect(tutor.page.locator("#answer mark")).to_have_text("by a trick")
        tutor.glance()
        tutor.type("\n")
    tutor.sees("#title", "No proof waits")
    assert [row[1:4:2] for row in read_csv(folder / "grades.csv")[1:]] == [["8", "graded"], ["6", "review"]]


def test_the_absent_and_the_excused_are_in_no_group_but_can_be_found(marker, folder):
    blank = [slope(), Verdict("why", "missing", 0, 4)]
    grade(folder, dict.fromkeys(("ada", "bob", "away", "ill"), blank), away={"origin": None})
    with open_gradebook(folder) as book:
        manual.set_excused(book, "ill", True, BY)
    tutor = marker(question="why")
    tutor.type("a", "p1\n")
    tutor.saved(2)
    assert [row[3] for row in read_csv(folder / "grades.csv")[1:]] == [
        "graded",
        "missing",
        "graded",
        "excused",
    ]
    tutor.type("/ill\n")
    tutor.sees("#note", "excused")


def test_answers_with_different_pictures_are_marked_apart_and_each_is_shown(marker, folder):
    def plotted(width):
        imsave(png := io.BytesIO(), [[0] * width], format="png")
        return replace(why("See the plot."), pictures=(Picture(base64.b64encode(png.getvalue()).decode()),))

    work = {"ada": plotted(30), "bob": plotted(40), "cy": why("See the plot."), "di": plotted(30)}
    grade(folder, {student: [slope(1), verdict] for student, verdict in work.items()})
    tutor = marker()
    expect(tutor.page.locator("#answer img")).to_have_js_property("naturalWidth", 30)
    tutor.type("f\n")
    assert scores(folder) == ["4", "0", "0", "4"]
    tutor.page.goto((folder / "feedback/bob.html").as_uri())
    expect(tutor.page.locator("#q-why img")).to_have_js_property("naturalWidth", 40)


def test_names_stay_hidden_in_messages_and_after_a_restart_and_the_marker_is_remembered(
    marker, serve, folder
):
    held = replace(why(), findings=(Finding("answer-in-other-file", "byron_essay.ipynb has it, says Ada."),))
    grade(folder, {"ab12": [slope(), held]}, ab12={"name": "Ada Byron"})
    tutor = marker("Second Marker")
    tutor.sees("body", "byron_essay")
    tutor.type("h")
    tutor.open(serve(create_app(folder, "token")))
    tutor.type("f\n", "y")
    tutor.sees("dialog", "Second Marker")
    tutor.sees("#answer", "[hidden] has it")
    assert not any(name in tutor.page.inner_text("body").lower() for name in ("ada", "byron", "ab12"))
    expect(marker().page.locator("#hide")).to_be_checked()


def test_an_old_address_a_locked_file_and_a_restart_are_each_explained(app, marker, folder):
    essays(folder)
    tutor = marker(question="gone")
    tutor.sees("#message", "no question 'gone'")
    (folder / "grades.csv").unlink()
    (folder / "grades.csv").mkdir()
    tutor.type("f\n")
    tutor.saved(2)
    tutor.sees("#warning", "The mark is stored")

    app.wsgi_app = create_app(folder, "another").wsgi_app
    tutor.type("0cKept.\n")
    tutor.sees("#message", "This address is out of date")
    tutor.page.on("dialog", lambda leaving: leaving.accept())
    tutor.open(tutor.page.url.replace("/token/", "/another/"))
    (folder / "grades.csv").rmdir()
    tutor.type("\n")
    assert scores(folder) == ["10", "4", "6"]
    assert "Kept." in (folder / "feedback/cy.html").read_text()
