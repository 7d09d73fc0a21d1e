"""What the review page may ask for, and what it may change."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Any

from flask import Blueprint, Response, abort, current_app, request
from pydantic import BaseModel, Field, FiniteFloat, model_validator

from grader.gradebook import manual, saves
from grader.gradebook.manual import Signature
from grader.gradebook.schema import transaction
from grader.gradebook.standing import Decision, Standing
from grader.gradebook.store import Gradebook, login, open_gradebook
from grader.model import Json, UsageError
from grader.reports.pages import render
from grader.reports.publish import publish
from grader.reports.review import effects
from grader.reports.review.anonymity import Veil
from grader.reports.review.groups import question_view
from grader.reports.review.search import search

NOTHING_LOADS = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
_HIDE = "hide names"
_MOST_SAVES = 200

routes = Blueprint("review", __name__)


class _Entry(BaseModel):
    question: str
    who: str = Field(max_length=100)
    why: str = Field("", max_length=1000)
    preview: bool = False

    def signature(self) -> Signature:
        return Signature(self.who.strip() or login(), self.why.strip() or "marked on the review page")


class _Marks(_Entry):
    seen: dict[str, str] = Field(min_length=1)
    decision: Decision | None


class _ItemPoints(BaseModel):
    item: str
    seen: FiniteFloat
    points: FiniteFloat


class _Rubric(_Entry):
    items: list[_ItemPoints] = Field(min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _one_item(cls, data: Any) -> Any:
        return {**data, "items": [data]} if isinstance(data, dict) and "items" not in data else data


class _Undo(_Entry):
    save: str
    again: bool = False


class _Hiding(BaseModel):
    hide: bool


def _book() -> AbstractContextManager[Gradebook]:
    return open_gradebook(current_app.config["FOLDER"])


def _standings(book: Gradebook, students: list[str]) -> list[Standing]:
    """The refusal names nobody, since names may be hidden."""
    if len(found := book.standings(students)) < len(students):
        raise UsageError(
            "There is no such student now: the class may have been graded again. Reload the page."
        )
    return found


@routes.get("/")
def page() -> str:
    with _book() as book:
        return render("review.html", sheet=book.sheet(), who=login(), hide=bool(book.setting(_HIDE)))


@routes.get("/question")
def question() -> Json:
    with _book() as book, transaction(book.db, write=False):
        return question_view(book, request.args.get("id"), book.standings())


@routes.get("/find")
def find() -> Json:
    with _book() as book:
        return {"students": search(request.args["text"], book.standings())}


@routes.get("/answer")
def answer() -> Json:
    student, wanted = request.args["student"], request.args["question"]
    with _book() as book, transaction(book.db, write=False):
        (standing,) = _standings(book, [student])
        result = book.result(student)
        prompt = next((each for each in book.sheet(result.variant).prompts if each.id == wanted), None)
    verdict = next((each for each in result.questions if each.id == wanted), None) or abort(404)
    if request.args.get("hide"):
        verdict = Veil(standing).verdict(verdict)
    return {
        "html": render("review_answer.html", prompt=prompt, verdict=verdict),
        "version": manual.version(standing, manual.cell_of(standing, wanted)),
    }


@routes.get("/report")
def report() -> Response:
    student = request.args["student"]
    with _book() as book:
        book.result(student)
    path = book.folder / "feedback" / f"{student}.html"
    if not path.is_file():
        abort(404, "This report has not been written. Finish `grader grade` first.")
    policy = {"Content-Security-Policy": f"{NOTHING_LOADS}; sandbox"}
    return Response(path.read_bytes(), mimetype="text/html", headers=policy)


@routes.get("/saves")
def latest_saves() -> Json:
    with _book() as book:
        return {"saves": [save._asdict() for save in saves.latest(book, _MOST_SAVES)]}


@routes.post("/hide")
def hide() -> Json:
    with _book() as book:
        book.store_setting(_HIDE, _Hiding.model_validate(request.get_json()).hide)
    return {}


@routes.post("/marks")
def marks() -> Json:
    entry = _Marks.model_validate(request.get_json())

    def change(book: Gradebook, by: Signature) -> list[str]:
        _standings(book, list(entry.seen))
        manual.set_marks(book, entry.question, entry.seen, entry.decision, by)
        return []

    return _carry_out(entry, change)


@routes.post("/rubric")
def rubric() -> Json:
    entry = _Rubric.model_validate(request.get_json())

    def change(book: Gradebook, by: Signature) -> list[str]:
        for each in entry.items:
            manual.set_item_points(book, entry.question, each.item, each.seen, each.points, by)
        return list(effects.of_rubric(book, entry.question)) if entry.preview else []

    return _carry_out(entry, change)


@routes.post("/undo")
def undo() -> Json:
    entry = _Undo.model_validate(request.get_json())

    def change(book: Gradebook, by: Signature) -> list[str]:
        left = manual.undo(book, entry.save, by, again=entry.again)
        return [f"Left alone, having been changed again since: {left}."] if left else []

    return _carry_out(entry, change)


def _carry_out(entry: _Entry, change: effects.Change) -> Json:
    """Or only say what it would do."""
    by = entry.signature()
    with _book() as book:
        if entry.preview:
            return effects.preview(book, change, by)
        with transaction(book.db):
            notes = change(book, by)
        warning = ""
        try:
            standings = publish(book)
        except OSError as error:
            standings = book.standings()
            warning = (
                f"The mark is stored, but grades.csv and the reports could not be rewritten "
                f"({error.strerror}). Close any program that has them open. The next save writes them."
            )
        view = question_view(book, entry.question, standings)
    return {**view, "save": by.save, "notes": notes, "warning": warning}
