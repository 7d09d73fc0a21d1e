import re
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from grader.course.assignment import load
from grader.gradebook import manual
from grader.gradebook.recording import store_result
from grader.gradebook.standing import Decision
from grader.gradebook.store import open_gradebook
from grader.model import Finding, Result, Verdict
from grader.reports import lessons, statistics
from grader.reports.publish import publish
from grader.reports.typeset import markdown
from tests.gradebook.made_up import BY, fill, slope, why


@pytest.fixture
def book(tmp_path):
    with open_gradebook(tmp_path, create=True) as book:
        yield book


def test_difficulty_and_discrimination_leave_out_the_absent_and_the_unmarked(book):
    right, points = [1, 1, 1, 0, 0, 1], [4, 3, 2, 2, 0, 1]
    work = {f"s{n}": [slope(2 if is_right else 1), why()] for n, is_right in enumerate(right)}
    fill(book, work | {"absent": [slope(1), why()], "waits": [slope(), why()]}, absent={"origin": None})
    manual.set_excused(book, "absent", True, BY)
    for n, given in enumerate(points):
        manual.set_marks(book, "why", {f"s{n}": None}, Decision(given), BY)
    first, second = statistics.items(book.sheet(), statistics.assessed(book.standings()))
    assert (first.facility, second.facility) == pytest.approx((5 / 7, 12 / 24))
    assert second.discrimination == pytest.approx(np.corrcoef(right, points)[0, 1])


def test_full_marks_fall_in_the_last_bar_and_an_edge_in_the_one_above():
    assert statistics.histogram([0, 0.29, 0.3, 3], 3) == [2, 1, 0, 0, 0, 0, 0, 0, 0, 1]


def test_named_mistakes_are_counted_and_shared_unexplained_answers_found(book):
    remark = Finding("read-from-text", "Read from a string.")
    answers = [slope(-2, "sign")] * 3 + [slope(7)] * 2 + [slope(8), slope()]
    fill(book, {f"s{n}": [replace(v, findings=(*v.findings, remark)), why()] for n, v in enumerate(answers)})
    named, shared = (
        find(book.sheet(), book.standings()) for find in (lessons.mistakes, lessons.shared_answers)
    )
    assert [(each.key, len(each.students)) for each in named] == [("sign", 3)]
    assert [each.students for each in shared] == [["s3", "s4"]]
    publish(book)
    assert "-2 is not the slope." in (book.folder / "index.html").read_text()


def test_what_is_for_staff_reaches_the_class_page_and_no_student(book):
    fill(book, {"ada": [slope(), why()]})
    flags = {"staff": (Finding("flag", "Looks <copied>."),), "missing_packages": ("torch",)}
    held = replace(why(), findings=(Finding("missing-package", "No module named torch."),))
    store_result(
        book, Result("tiny", "ada", (slope(), held), file="hw.py", confinement="partial", **flags), ""
    )
    publish(book)
    page = (book.folder / "index.html").read_text()
    assert all(text in page for text in ("Looks &lt;copied&gt;", "torch is imported", "partial</span> for 1"))
    assert not any(
        "copied" in (book.folder / name).read_text() for name in ("feedback/ada.html", "results/ada.json")
    )


def test_the_table_sorts_filters_and_links_past_its_first_rows(book, page):
    work = {f"s{n:03}": [slope(2 if n == 140 else 1), why()] for n in range(150)}
    fill(book, work, s149={"name": "<img src=x onerror=alert(1)>"})
    publish(book)
    page.goto((book.folder / "index.html").as_uri())
    rows = page.locator("#students tbody tr")
    assert rows.count() == 100
    for _ in range(2):
        page.get_by_role("button", name="Score").click()
    assert rows.first.inner_text().startswith("s140")
    page.fill("#filter", "onerror")
    assert (rows.count(), page.locator("img").count()) == (1, 0)
    rows.get_by_role("link").click()
    assert "<img src=x" in page.inner_text("body")


def wrong(*codes, status="incorrect", message="Wrong.", question="slope"):
    return Verdict(question, status, 0, 6, tuple(Finding(code, message) for code in codes))


def test_causes_come_before_symptoms_and_one_exception_is_one_row(book):
    def raised(where, size, question="slope"):
        message = f"ValueError in {where}: shapes ({size},) and (2,) not aligned"
        return wrong("exception", "example", status="error", message=message, question=question)

    work = [[wrong("no-bias", "off-margin"), why()]] * 4 + [[wrong("off-margin"), why()]] * 3
    work += [[wrong("follow-through"), why()]] * 9 + [[wrong("sign", "off-margin"), why()]]
    work += [
        [raised("a.py, line 1", 3), raised("a.py, line 1", 3, "why")],
        [raised("cell 4, line 2", 50), why()],
    ]
    work += [[wrong("exception", status="error", message="NameError in cell 1, line 1: no w"), why()]]
    fill(book, {f"s{n:02}": own for n, own in enumerate(work)})
    rows = lessons.mistakes(book.sheet(), book.standings())
    assert [(row.key, len(row.students), len(row.prompts), row.symptom) for row in rows] == [
        ("no-bias", 4, 1, False),
        ("exception", 2, 2, False),
        ("sign", 1, 1, False),
        ("exception", 1, 1, False),
        ("off-margin", 3, 1, True),
    ]


def test_an_option_is_given_in_its_own_words(book, mark):
    assignment = load("dual")
    question = assignment.questions["slackness"]
    letter = min(question.options.keys() - question.expected())
    fill(book, {"ada": mark("dual", f"slackness = {letter!r}").questions}, paper=assignment.sheet(0))
    publish(book)
    words = markdown(f"Chose ({letter}): {question.options[letter]}")
    assert re.sub("<.*?>", "", words).strip() in re.sub("<.*?>", "", (book.folder / "index.html").read_text())


def test_the_filter_ignores_accents_and_holds_after_back_and_the_headings_stay_in_view(book, page):
    work = {f"s{n:02}": [slope(), why()] for n in range(60)}
    fill(book, work, s07={"name": "José Søren"})
    manual.set_excused(book, "s07", True, BY)
    publish(book)
    page.goto((book.folder / "index.html").as_uri())
    rows = page.locator("#students tbody tr")
    rows.last.scroll_into_view_if_needed()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.get_by_role("button", name="slope")).to_be_in_viewport()
    page.fill("#filter", "soren, jose")
    expect(rows.locator("td")).to_have_text(["s07", "José Søren", "", "excused", "", "", ""])
    rows.get_by_role("link").click()
    page.wait_for_url("**/s07.html")
    page.evaluate("history.back()")
    expect(page.locator("#filter")).to_have_value("soren, jose")
    expect(rows).to_have_count(1)
