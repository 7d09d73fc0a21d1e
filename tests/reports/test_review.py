import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from grader.gradebook.store import open_gradebook
from grader.reports.publish import publish
from grader.reports.review.server import create_app
from tests.gradebook.made_up import fill, read_csv, slope, why

HERE = {"Origin": "http://localhost"}
MARKUP = "<img src=x onerror='document.title=1'><script>document.title=1</script> [a](javascript:alert(1))"


@pytest.fixture
def folder(tmp_path):
    same = why("Since $J$ is convex.")
    work = {"ada": [slope(), same], "bob": [slope(1), same], "cy": [slope(), why(MARKUP)]}
    with open_gradebook(tmp_path, create=True) as book:
        fill(book, work, ada={"name": "Ada Byron"}, cy={"name": MARKUP})
        publish(book)
    return tmp_path


@pytest.fixture
def app(folder):
    return create_app(folder, "token")


@pytest.fixture
def address(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    yield f"http://127.0.0.1:{server.server_port}/token/"
    server.shutdown()


def scores(folder):
    return [row[1] for row in read_csv(folder / "grades.csv")[1:]]


def entry(app, student, points):
    groups = app.test_client().get("/token/question").json["groups"]
    seen = {
        s["student"]: s["version"] for group in groups for s in group["students"] if s["student"] == student
    }
    return {"question": "why", "who": "tutor", "seen": seen, "decision": {"points": points}}


@pytest.mark.parametrize(
    ("route", "headers"),
    [
        ("/marks", HERE),
        ("/tokén/marks", HERE),
        ("/token/marks", {}),
        ("/token/marks", {"Origin": "http://localhost:81"}),
        ("/token/marks", {"Origin": "http://elsewhere.test", "Host": "elsewhere.test"}),
    ],
)
def test_a_request_without_the_token_or_from_another_site_is_refused(app, folder, route, headers):
    assert app.test_client().post(route, json=entry(app, "ada", 4), headers=headers).status_code == 403
    assert scores(folder) == ["6", "0", "6"]


@pytest.mark.parametrize("points", [5, -1, "many"])
def test_a_bad_score_is_refused_with_a_message(app, points):
    response = app.test_client().post("/token/marks", json=entry(app, "ada", points), headers=HERE)
    assert response.status_code == 400
    assert "points" in response.json["error"]


def test_a_report_is_served_without_scripts_and_only_for_a_student(app):
    client = app.test_client()
    assert "sandbox" in client.get("/token/report?student=cy").headers["Content-Security-Policy"]
    assert client.get("/token/report?student=../index").status_code == 400


def test_the_command_serves_on_loopback_and_names_a_port_that_is_taken(folder, cli):
    command = [Path(sys.executable).with_name("grader"), "review", folder, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            assert b"Homework 1" in build_opener(ProxyHandler({})).open(address).read()
            second = cli("review", folder, "--no-browser", "--port", urlsplit(address).port, timeout=60)
        finally:
            server.terminate()
    assert second.returncode == 2
    assert "in use" in second.stderr


def test_saves_at_the_same_moment_lose_nothing(app, folder):
    entries = [entry(app, student, 1) for student in ("ada", "bob", "cy", "cy")]
    with ThreadPoolExecutor(4) as pool:
        responses = pool.map(
            lambda each: app.test_client().post("/token/marks", json=each, headers=HERE), entries
        )
    assert sorted(response.status_code for response in responses) == [200, 200, 200, 409]
    assert scores(folder) == ["7", "1", "7"]


def test_a_question_is_marked_by_keyboard_alone(address, folder, page):
    page.goto(address)
    press = page.keyboard.press
    expect(page.locator("#title")).to_have_text("2 students gave this answer")
    expect(page.locator(".given math")).to_have_count(1)
    page.keyboard.type("1cSay why.\n")
    expect(page.locator("#message")).to_have_text("Saved for 2 students.")
    assert scores(folder) == ["8", "2", "6"]

    expect(page.locator(".given")).to_contain_text("<script>")
    assert (page.title(), page.locator("img, [href^=javascript]").count()) == ("Review: Homework 1", 0)
    press("Enter")
    expect(page.locator("#message")).to_contain_text("Give a score first")
    page.keyboard.type("12r")
    press("ArrowDown")
    press("Enter")
    expect(page.locator("#comment")).to_have_value("Say why.")
    press("Enter")
    expect(page.locator("#progress")).to_have_text("Nothing waits here")
    assert scores(folder) == ["8", "2", "10"]

    page.keyboard.type("e1.5\n")
    expect(page.locator("#message")).to_contain_text("now worth 1.5")
    assert scores(folder) == ["7.5", "1.5", "9.5"]
    assert "Say why." in (folder / "feedback/cy.html").read_text()


def test_a_comment_typed_during_a_slow_save_is_not_taken_for_shortcuts(address, folder, page):
    held = []
    page.route("**/marks", lambda route: held.append(route), times=1)
    page.goto(address)
    expect(page.locator(".given")).to_be_visible()
    page.keyboard.type("0\n1cfull of fun\n")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator("#progress")).to_have_text("Nothing waits here")
    assert scores(folder) == ["6", "0", "8"]
    assert "full of fun" in (folder / "feedback/cy.html").read_text()


def test_one_member_of_a_group_is_overridden_and_names_are_hidden(address, folder, page):
    page.goto(address + "#slope")
    expect(page.locator("#title")).to_contain_text("Nothing waits")
    page.keyboard.type("/ada\n")
    expect(page.locator("#scope")).to_have_value("ada")
    page.keyboard.type("p2.5\n")
    expect(page.locator("#message")).to_have_text("Saved for 1 student.")
    assert scores(folder) == ["2.5", "0", "6"]
    page.keyboard.press("h")
    expect(page.locator("body")).not_to_contain_text("Ada", use_inner_text=True)
    page.keyboard.press("u")
    expect(page.locator("#message")).to_have_text("Unmarked for 1 student.")
    assert scores(folder) == ["6", "0", "6"]


def test_the_second_of_two_markers_sees_the_first_mark_and_keeps_their_own(address, folder, page):
    other = page.context.new_page()
    for each in (page, other):
        each.goto(address)
        expect(each.locator(".given")).to_be_visible()
    other.keyboard.type("f\n")
    expect(other.locator("#message")).to_contain_text("Saved")
    page.keyboard.type("0cNo.\n")
    expect(page.locator("#message")).to_contain_text("→ 4. Yours is not saved")
    expect(page.locator("#comment")).to_have_value("No.")
    assert scores(folder) == ["10", "4", "6"]
    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_contain_text("Saved for 2")
    assert scores(folder) == ["6", "0", "6"]
