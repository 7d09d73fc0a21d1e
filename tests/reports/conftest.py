"""Pages in a real browser: Chromium, or Firefox with TEST_BROWSER=firefox."""

import os
import shutil
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from grader.reports.review.server import create_app
from tests.reports.marker import Marker

expect.set_options(timeout=20_000)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


@pytest.fixture(scope="module")
def browser():
    name = os.environ.get("TEST_BROWSER", "chromium")
    # The shell is the same engine. The whole browser spends most of a test on building its own windows.
    builds = (f"{name}-headless-shell", name, f"{name}-esr", f"{name}-browser")
    path = next(filter(None, map(shutil.which, builds)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not on PATH")
    channel = "moz-firefox" if name == "firefox" else None
    # Playwright never hears that a page has come back from the cache, and turns that off in Chromium itself.
    preferences = {"browser.sessionhistory.max_total_viewers": 0} if channel else None
    with (
        sync_playwright() as playwright,
        getattr(playwright, name).launch(
            executable_path=path, channel=channel, firefox_user_prefs=preferences
        ) as browser,
    ):
        yield browser


@pytest.fixture
def new_page(browser):
    """Each is another person's browser."""
    errors = []
    with ExitStack() as stack:

        def make():
            context = stack.enter_context(browser.new_context(viewport={"width": 1280, "height": 800}))
            context.on("weberror", lambda error: errors.append(error.error))
            return context.new_page()

        yield make
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def app(folder):
    return create_app(folder, "token")


@pytest.fixture
def serve():
    """Gives the address of a review page on a port of its own."""
    with ExitStack() as stack:

        def start(app):
            server = make_server("127.0.0.1", 0, app, threaded=True)
            threading.Thread(target=server.serve_forever, args=[0.02]).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/token/"

        yield start


@pytest.fixture
def marker(app, serve, new_page):
    address = serve(app)
    return lambda name="tutor", question="": Marker(new_page(), f"{address}#{question}", name)
