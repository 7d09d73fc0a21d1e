"""Serves the review page to this machine alone, under an address that only its user has seen."""

from __future__ import annotations

import logging
import os
import secrets
import socket
import threading
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException
from werkzeug.serving import make_server

from grader.gradebook.manual import Conflict
from grader.gradebook.store import open_gradebook
from grader.model import Json, UsageError
from grader.reports.publish import publish
from grader.reports.review.routes import NOTHING_LOADS, routes

_PAGE_POLICY = f"{NOTHING_LOADS}; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'"


def serve(folder: Path, port: int, browser: bool) -> None:
    with open_gradebook(folder) as book:
        publish(book)
    token = secrets.token_urlsafe(24)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    # Left to bind the port itself, werkzeug would exit with its own advice when the port is taken.
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise UsageError(f"Port {port} cannot be used: {reason}. Choose another --port.") from None
    with listener:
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
    app.config.update(MAX_CONTENT_LENGTH=20_000_000, FOLDER=folder)
    app.register_blueprint(routes, url_prefix=root)

    @app.before_request
    def admit() -> None:
        local = urlsplit(f"//{request.host}").hostname in ("127.0.0.1", "localhost")
        given = request.path.split("/")[1]
        if not (local and secrets.compare_digest(given.encode(), token.encode())):
            abort(403, "This address is out of date. Open the one that `grader review` printed last.")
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

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> HTTPException | tuple[Json, int]:
        if request.accept_mimetypes.best == "application/json":
            return {"error": error.description}, error.code or 500
        return error

    @app.errorhandler(ValidationError)
    def malformed(error: ValidationError) -> tuple[Json, int]:
        first = error.errors()[0]
        return {"error": f"{'.'.join(map(str, first['loc']))}: {first['msg']}."}, 400

    return app
