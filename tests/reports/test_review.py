import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from grader.gradebook.store import open_gradebook
from grader.model import Finding, Identity, Shown
from grader.reports.review.anonymity import Veil
from grader.reports.review.search import search
from tests.gradebook.made_up import fill, slope, why
from tests.reports.marker import essays, scores

HERE = {"Origin": "http://localhost"}


@pytest.fixture
def folder(tmp_path):
    return essays(tmp_path)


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
    assert f"Port {urlsplit(address).port} " in second.stderr


def test_saves_at_the_same_moment_lose_nothing(app, folder):
    entries = [entry(app, student, 1) for student in ("ada", "bob", "cy", "cy")]
    with ThreadPoolExecutor(4) as pool:
        responses = pool.map(
            lambda each: app.test_client().post("/token/marks", json=each, headers=HERE), entries
        )
    assert sorted(response.status_code for response in responses) == [200, 200, 200, 409]
    assert scores(folder) == ["7", "1", "7"]


def test_one_rubric_item_may_be_sent_without_a_list(app, folder):
    client, marks = app.test_client(), entry(app, "ada", None) | {"decision": {"items": ["convex"]}}
    client.post("/token/marks", json=marks, headers=HERE)
    change = {"question": "why", "who": "tutor", "item": "convex", "seen": 2, "points": 3}
    assert [client.post("/token/rubric", json=change, headers=HERE).status_code for _ in "12"] == [200, 409]
    assert scores(folder) == ["9", "0", "6"]


PEOPLE = {
    "ali": {"name": "Omar Ali"},
    "li": {"name": "Wei Zhang"},
    "jn7": {"name": "José Núñez", "identity": Identity(email="pepe@example.edu")},
    "lo": {"name": "Łukasz O'Brien"},
    "mli": {"name": "Max Li"},
}


@pytest.fixture
def people(tmp_path):
    with open_gradebook(tmp_path, create=True) as book:
        fill(book, {student: [slope(), why()] for student in PEOPLE}, **PEOPLE)
        return {standing.student: standing for standing in book.standings()}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("li", ["li", "mli", "ali"]),
        ("jose", ["jn7"]),
        ("Nunez, José", ["jn7"]),
        (" PEPE@example.edu ", ["jn7"]),
        ("lukasz obrien", ["lo"]),
        ("zha", ["li"]),
        ("Ali, Wei", []),
        (",", []),
    ],
)
def test_a_student_is_found_by_any_name_or_id_and_an_exact_id_comes_first(people, text, found):
    assert search(text, list(people.values())) == found


@pytest.mark.parametrize(
    ("student", "text", "left"),
    [
        ("jn7", "In hw.py, line 3", "In [file 1], line 3"),
        ("jn7", "No such file: 'C:\\Users\\josenunez\\data.csv'", "No such file: '[hidden]'"),
        ("jn7", "nunez_hw2.ipynb has it", "[hidden] has it"),
        ("jn7", "No module named 'jn7_tools'", "No module named '[hidden]_tools'"),
        ("jn7", "By JOSE Núñez, pepe@example.edu", "By [hidden] [hidden], [hidden]"),
        ("lo", "O'Brien's solver is lower", "[hidden]'s solver is lower"),
        (
            "mli",
            "Max: the max of np.max(X.T@X.T) is linear",
            "[hidden]: the max of np.max(X.T@X.T) is linear",
        ),
    ],
)
def test_a_name_is_hidden_wherever_it_stands_and_the_mathematics_is_left(people, student, text, left):
    verdict = replace(why(), answer=Shown("code", text), findings=(Finding("error", text, text, text),))
    veiled = Veil(people[student]).verdict(verdict)
    assert (veiled.answer.text, veiled.findings) == (left, (Finding("error", left, left, left),))
