from dataclasses import replace

import pytest

from grader.gradebook import manual
from grader.gradebook.enrolment import enrol
from grader.gradebook.standing import Decision
from grader.model import Origin, Picture, RubricItem, Submission, UsageError, Verdict
from tests.gradebook.made_up import BY, RUBRIC, fill, proof, sheet, slope, why

WORK = {"ada": [slope(), why()], "bob": [slope(1), why()]}


def mark(book, student, question, *decision):
    manual.set_marks(book, question, {student: None}, Decision(*decision) if decision else None, BY)


def scores(book):
    return {each.student: (each.score, each.status) for each in book.standings()}


def test_only_what_changed_or_failed_is_marked_again(book):
    failed = {"cy": [Verdict("slope", "grader-error", 0, 6), why()]}
    assert fill(book, WORK | failed) == ["ada", "bob", "cy"]
    assert fill(book, WORK | failed | {"bob": [slope(), why()]}) == ["bob", "cy"]
    assert fill(book, WORK, version="2") == ["ada", "bob"]
    assert [each.student for each in book.standings() if each.outdated] == ["cy"]


def test_a_mark_is_kept_apart_from_the_automatic_result_and_recorded(book):
    fill(book, WORK)
    mark(book, "bob", "slope", 4.5, (), "Right method.")
    standing = book.standings(["bob"])[0]
    verdict = standing.final(book.result("bob")).questions[0]
    assert (verdict.status, verdict.score, verdict.findings[0].message) == ("partial", 4.5, "Right method.")
    assert book.result("bob").score == 0
    mark(book, "bob", "slope")
    assert scores(book)["bob"][0] == 0
    assert [change[1:] for change in book.history("bob")] == [
        ("tutor", "bob", "slope", "automatic 0 (incorrect) → 4.5, “Right method.”", "a test"),
        ("tutor", "bob", "slope", "4.5, “Right method.” → automatic", "a test"),
    ]


@pytest.mark.parametrize(
    ("verdict", "paper", "score", "doubt"),
    [
        (why(), sheet(), 10, ""),
        (why("Something else."), sheet(), 10, "the answer has changed"),
        (why(points=3), sheet(points=3), 9, "marked out of 4, and is now out of 3"),
        (why(), sheet(RUBRIC[:1]), 8, "rubric item"),
    ],
)
def test_grading_again_keeps_a_mark_and_flags_it_if_its_grounds_have_changed(
    book, verdict, paper, score, doubt
):
    fill(book, WORK)
    mark(book, "ada", "why", None, ("convex", "unique"))
    fill(book, {"ada": [slope(), verdict]}, paper=paper, version="2")
    assert scores(book)["ada"] == (score, "review" if doubt else "graded")
    assert doubt in book.standings()[0].marked["why"].doubt
    mark(book, "ada", "why", 3)
    assert scores(book)["ada"] == (9, "graded")


def test_an_override_below_a_mended_automatic_score_is_flagged(book):
    fill(book, WORK)
    mark(book, "bob", "slope", 3)
    fill(book, {"bob": [replace(slope(1), status="correct", score=6), why()]}, version="2")
    assert "risen to 6" in book.standings(["bob"])[0].marked["slope"].doubt


def test_a_mark_given_over_a_grader_error_stands_once_the_same_files_are_read(book):
    fill(book, {"ada": [slope(), replace(why(), status="grader-error", digest="")]})
    mark(book, "ada", "why", 3)
    fill(book, WORK)
    assert scores(book)["ada"] == (9, "graded")


def test_a_mark_outlasts_its_questions_removal(book):
    fill(book, WORK)
    mark(book, "ada", "why", 4)
    fill(book, {"ada": [slope()]}, paper=replace(sheet(), prompts=sheet().prompts[:1]), version="2")
    assert book.standings()[0].orphans == ["why"]
    fill(book, WORK, version="3")
    assert scores(book)["ada"] == (10, "graded")


def test_the_latest_change_to_a_rubric_item_reaches_everyone_who_has_it(book):
    fill(book, WORK)
    manual.set_marks(book, "why", {"ada": None, "bob": None}, Decision(items=("convex",)), BY)
    manual.set_item_points(book, "why", "convex", 2, 3, BY)
    fill(book, WORK)
    assert scores(book) == {"ada": (9, "graded"), "bob": (3, "graded")}
    fill(book, WORK, paper=sheet((RubricItem("convex", "Convex", 1), RUBRIC[1])), version="2")
    assert scores(book) == {"ada": (7, "graded"), "bob": (1, "graded")}


def test_a_group_is_marked_whole_or_not_at_all(book):
    fill(book, WORK)
    seen = {each.student: manual.version(each, each.cells[1]) for each in book.standings()}
    mark(book, "bob", "why", 1)
    with pytest.raises(manual.Conflict, match="1 of 4, given by tutor"):
        manual.set_marks(book, "why", seen, Decision(4), BY)
    assert scores(book) == {"ada": (6, "review"), "bob": (1, "graded")}


@pytest.mark.parametrize(
    ("student", "question", "points", "cause"),
    [
        ("adaa", "why", 1, "Did you mean ada"),
        ("ada", "slop", 1, "Did you mean slope"),
        ("ada", "why", 5, "takes 0 to 4"),
        ("ada", "why", float("nan"), "takes 0 to 4"),
    ],
)
def test_a_bad_mark_changes_nothing(book, student, question, points, cause):
    fill(book, WORK)
    with pytest.raises(UsageError, match=cause):
        mark(book, student, question, points)
    assert book.history() == []


def test_marks_follow_a_student_whom_a_roster_renames(book):
    sender = {"origin": Origin("canvas", "1")}
    fill(book, {"doejane_1": WORK["ada"]}, doejane_1=sender)
    mark(book, "doejane_1", "why", 4)
    fill(book, {"jdoe": WORK["ada"]}, jdoe=sender)
    assert scores(book) == {"jdoe": (10, "graded")}


def test_a_new_submission_that_was_never_reached_does_not_pass_for_graded(book):
    fill(book, WORK)
    enrol(book, [Submission("ada", origin=Origin("file", "ada"))], {"ada": "other bytes"})
    assert scores(book)["ada"][1] == "unmarked"


def test_a_rubric_change_reaches_the_checkers_marks_and_raises_no_doubt_in_a_persons(book):
    fill(book, {student: [slope(1), proof("convex")] for student in ("ada", "bob", "cy")})
    mark(book, "bob", "why", 1)
    mark(book, "cy", "why", None, (), "Nearly.")
    manual.set_item_points(book, "why", "convex", 2, 3, BY)
    assert scores(book) == {"ada": (3, "graded"), "bob": (1, "graded"), "cy": (3, "graded")}
    assert book.standings()[0].final(book.result("ada")).score == 3


def test_undoing_a_confirmation_brings_back_the_mark_with_its_doubt(book):
    fill(book, WORK)
    mark(book, "ada", "why", 3)
    fill(book, {"ada": [slope(), why("Something else.")]})
    manual.set_marks(book, "why", {"ada": None}, Decision(4), by := manual.Signature("tutor", "a slip"))
    manual.undo(book, by.save, BY)
    assert scores(book)["ada"] == (9, "review")
    assert book.history()[-1].change == "undone: 3 → 4"
    with pytest.raises(manual.Conflict, match="already"):
        manual.undo(book, by.save, BY)


def test_a_mark_waits_again_when_only_the_picture_has_changed(book):
    for png, version in (("AAAA", "1"), ("BBBB", "2")):
        fill(book, {"ada": [slope(), replace(why(), pictures=(Picture(png),))]}, version=version)
        if version == "1":
            mark(book, "ada", "why", 4)
    assert scores(book)["ada"] == (10, "review")


def test_an_override_reaches_equal_answers_but_not_those_marked_otherwise(book, cli):
    fill(book, {student: [slope(n), why()] for student, n in {"a": 1, "b": 1, "c": 1, "d": 5}.items()})
    mark(book, "c", "slope", 1)
    done = cli("override", book.folder, "a", "slope", "3", "--alike", "--reason", "a fair reading")
    assert "1 student (b)" in done.stdout
    assert [score for score, _ in scores(book).values()] == [3, 3, 1, 0]


@pytest.mark.parametrize(
    ("decision", "codes", "objects"),
    [
        ((4,), ["rubric", "rubric"], False),
        ((None, ("unique",), "Hm."), ["marker-comment", "rubric-missed", "rubric", "next-step"], False),
        ((3, ("convex",)), ["rubric", "rubric-missed", "rubric-adjusted", "next-step"], False),
        ((1,), ["rubric-criterion", "rubric-criterion", "next-step"], False),
        ((0, ("convex",)), ["rubric-missed", "rubric-missed", "proof-false-step"], True),
        ((None, (), "Hm."), ["marker-comment", "proof-false-step", "rubric-missed", "rubric-missed"], True),
    ],
)
def test_a_persons_mark_lists_the_items_and_replaces_the_objections_that_it_overrules(
    book, decision, codes, objects
):
    fill(book, {"ada": [slope(), proof()]})
    mark(book, "ada", "why", *decision)
    verdict = book.standings()[0].final(book.result("ada")).questions[1]
    assert [finding.code for finding in verdict.findings] == codes
    assert ("not true" in repr(verdict)) == objects
