"""Runs an instructor's own cells one at a time, confined like a submission, to learn what they give."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

from grader.checks import probes
from grader.intake.program import Trial
from grader.intake.selection import Wanted
from grader.model import Json
from grader.sandbox.session import Rules, Session
from grader.sandbox.slot import Slot
from grader.settings import Limits

_FILE = "_console.ipynb"
_BLANK = b'{"cells": [{"cell_type": "code", "source": "pass"}]}'


class Console:
    class Failed(Exception):
        pass

    def __init__(self, files: Mapping[str, bytes], limits: Json) -> None:
        self._files, self._limits = files, Limits(**limits)

    def __enter__(self) -> Self:
        self._slot = Slot(warm=False)
        self._slot.configure([], ())
        self._session = Session(self._slot, {_FILE: _BLANK}, self._limits, {})
        selection = self._session.select(Wanted("", ()))
        first = Trial.of(next(probes.of_cell(0, "", hidden=False)).request())
        selection = replace(selection, program=replace(selection.program, steps=(first,)))
        self._session.run(selection, Rules(self._files, (), (), lambda *_: True))
        return self

    def __exit__(self, *_: object) -> None:
        self._session.__exit__()
        self._slot.close()

    def evaluate(self, source: str) -> str:
        """The `repr` of the value that ends the cell, if there is one."""
        try:
            (probe,) = probes.of_cell(0, source, hidden=True)
        except ValueError as error:
            raise Console.Failed(error) from None
        request = {**probe.request(), "seconds": self._limits.cell_seconds, "group": "console"}
        (reply,) = self._session.perform([request])
        seen = probes.observe(probe, reply)
        if seen.failure:
            raise Console.Failed(seen.detail or seen.failure.kind)
        return seen.value or ""
