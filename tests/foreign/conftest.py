"""Made-up assignments in the other graders' formats."""

import json
import textwrap
from dataclasses import replace

import pytest

from grader.foreign.opening import load
from grader.marking.submission import AutoMarker
from grader.marking.upload import Upload
from grader.sandbox.slot import Slot


class Cells:
    @staticmethod
    def code(source, shows=None, **metadata):
        outputs = [{"output_type": "execute_result", "data": {"text/plain": [shows]}}] if shows else []
        return {**Cells.text(source, **metadata), "cell_type": "code", "outputs": outputs}

    @staticmethod
    def text(source, **metadata):
        return {"cell_type": "markdown", "metadata": metadata, "source": textwrap.dedent(source).strip("\n")}

    @staticmethod
    def raw(source):
        return {**Cells.text(source), "cell_type": "raw"}

    @staticmethod
    def notebook(cells, **metadata):
        return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells})


@pytest.fixture(scope="session")
def cells():
    return Cells


class Marks(dict):
    """Verdicts by id, with the whole result."""

    @property
    def scores(self):
        return {name: verdict.score for name, verdict in self.items()}

    def told(self, name):
        return "\n".join(f"{one.code}: {one.message} {one.hint} {one.detail}" for one in self[name].findings)


@pytest.fixture(scope="package")
def grade():
    """grade(assignment, work): work is a list of cells, or files by name. All share one warm server."""
    loaded = {}
    with Slot() as slot:

        def run(path, work, seconds=None):
            if (path, seconds) not in loaded:
                assignment = load(str(path))
                if seconds:
                    limits = assignment.settings.limits.model_copy(update={"cell_seconds": seconds})
                    settings = assignment.settings.model_copy(update={"limits": limits})
                    assignment = replace(assignment, settings=settings, _variants={})
                loaded[path, seconds] = AutoMarker(assignment, slot=slot)
            work = {"mine.ipynb": Cells.notebook(work)} if isinstance(work, list) else work
            files = {name: textwrap.dedent(text).encode() for name, text in work.items()}
            result = loaded[path, seconds].mark(Upload("student", files))
            marks = Marks((verdict.id, verdict) for verdict in result.questions)
            marks.result = result
            return marks

        yield run


@pytest.fixture(scope="session")
def drawing():
    """A small PNG, in base64."""
    import base64
    import io

    from PIL import Image

    Image.new("RGB", (8, 8), "red").save(data := io.BytesIO(), "PNG")
    return base64.b64encode(data.getvalue()).decode()
