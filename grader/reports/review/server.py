"""Serves the review page to this machine alone, under an address that only its user has seen."""

from __future__ import annotations

import logging
import secrets
import socket
import threading
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request
from pydantic import BaseModel, Field, FiniteFloat, ValidationError
from werkzeug.serving import make_server

from grader.gradebook import manual
from grader.gradebook.manual import Conflict, Signature
from grader.gradebook.standing import Decision
from grader.gradebook.store import login, open_gradebook
from grader.model import Json, UsageError
from grader.reports.pages import render
from grader.reports.publish import publish
from grader.reports.review.groups import question_view

_NOTHING_LOADS = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
_PAGE_POLICY = f"{_NOTHING_LOADS}; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'"
_REPORT_POLICY = f"{_NOTHING_LOADS}; sandbox"


class _Entry(BaseModel):
    question: str
    who: str = Field(max_length=100)
    why: str = Field("", max_length=1000)

    def signature(self) -> Signature:
        return Signature(self.who.strip() or login(), self.why.strip() or "marked on the review page")


class _Marks(_Entry):
    seen: dict[str, str] = Field(min_length=1)
    decision: Decision | None


class _ItemPoints(_Entry):
    item: str
    seen: FiniteFloat
    points: FiniteFloat


def serve(folder: Path, port: int, browser: bool) -> None:
    with open_gradebook(folder) as book:
        publish(book)
    token = secrets.token_urlsafe(24)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    # Left to bind the port itself, werkzeug would exit with its own advice when the port is taken.
    with socket.create_server(("127.0.0.1", port)) as listener:
        app = create_app(folder, token)
        server = make_server("127.0.0.1", port, app, threaded=True, fd=listener.fileno())
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/{token}/"
    print(f"Review at {address}\nEach mark is stored as you save it. Ctrl-C stops the page.", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve_forever()


def create_app(folder: Path, token: str) -> Flask:
    # The token is in the path, not in a cookie, which every other port of this machine would be sent too.
    root = f"/{token}"
    app = Flask(__name__, static_url_path=f"{root}/static")
    app.config["MAX_CONTENT_LENGTH"] = 20_000_000

    @app.before_request
    def admit() -> None:
        local = urlsplit(f"//{request.host}").hostname in ("127.0.0.1", "localhost")
        given = request.path.split("/")[1]
        if not (local and secrets.compare_digest(given.encode(), token.encode())):
            abort(403, "Open the address that `grader review` printed.")
        if request.method == "POST" and request.origin != f"http://{request.host}":
            abort(403, "Marks are taken from the review page only.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _PAGE_POLICY)
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "no-store"
        return response

    @app.errorhandler(UsageError)
    def refuse(error: UsageError) -> tuple[Json, int]:
        return {"error": str(error)}, 409 if isinstance(error, Conflict) else 400

    @app.errorhandler(ValidationError)
    def malformed(error: ValidationError) -> tuple[Json, int]:
        first = error.errors()[0]
        return {"error": f"{'.'.join(map(str, first['loc']))}: {first['msg']}."}, 400

    @app.get(f"{root}/")
    def page() -> str:
        with open_gradebook(folder) as book:
            return render("review.html", sheet=book.sheet(), who=login())

    @app.get(f"{root}/question")
    def question() -> Json:
        with open_gradebook(folder) as book:
            return question_view(book, request.args.get("id"), book.standings())

    @app.get(f"{root}/answer")
    def answer() -> Json:
        student, wanted = request.args["student"], request.args["question"]
        with open_gradebook(folder) as book:
            result = book.result(student)
            prompt = next((each for each in book.sheet(result.variant).prompts if each.id == wanted), None)
        verdict = next((each for each in result.questions if each.id == wanted), None) or abort(404)
        return {"html": render("review_answer.html", prompt=prompt, verdict=verdict)}

    @app.get(f"{root}/report")
    def report() -> Response:
        student = request.args["student"]
        with open_gradebook(folder) as book:
            book.result(student)
        text = (folder / "feedback" / f"{student}.html").read_bytes()
        return Response(text, mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY})

    @app.post(f"{root}/marks")
    def marks() -> Json:
        entry = _Marks.model_validate(request.get_json())
        with open_gradebook(folder) as book:
            manual.set_marks(book, entry.question, entry.seen, entry.decision, entry.signature())
            return question_view(book, entry.question, publish(book))

    @app.post(f"{root}/rubric")
    def rubric() -> Json:
        entry = _ItemPoints.model_validate(request.get_json())
        with open_gradebook(folder) as book:
            manual.set_item_points(
                book, entry.question, entry.item, entry.seen, entry.points, entry.signature()
            )
            return question_view(book, entry.question, publish(book))

    return app
