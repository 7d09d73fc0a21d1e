"""The reasons, other than judgement, for which an answer waits for a person: by code, in words for staff."""

from __future__ import annotations

from collections.abc import Iterable

# Nothing of the submission was marked.
UNOPENED = {
    "empty-file": "the file is empty",
    "broken-notebook": "the notebook is cut short or damaged",
    "git-conflict": "the notebook holds git conflict markers",
    "wrong-file-type": "there is no notebook or module, but a PDF, a saved web page or the like",
    "nothing-answered": "it answers no question, as with an untouched starter or the wrong file",
    "file-too-large": "a file is past the limits",
    "too-many-files": "there are too many notebooks and modules",
    "too-hard-to-read": "reading it went past the limits of time or memory",
    "archive-too-large": "the upload is past the limits",
    "archive-unreadable": "the zip is damaged",
    "upload-unreadable": "a file in the upload cannot be read",
}

# The work may well have run on the student's own machine.
DIFFERENCES = {
    "numpy-removed": "The code needs another release of NumPy",
    "library-version": "The code needs another release of a library",
    "python-version": "The code needs another release of Python",
    "missing-package": "The code imports something that is not here",
    "missing-file": "The code reads a file that was not handed in",
    "not-allowed-here": "The code needs the network, a device or a folder that it cannot have here",
    "unsupported-magic": "The code uses a magic that is not available here",
    "asks-for-input": "The code waits for someone to type",
    "ran-for-student": "A cell that ran for the student fails here",
    "answer-in-other-file": "An answer is in a file other than the one that was marked",
    "answered-twice": "The answer that was marked is not the only one that was handed in",
    "test-moved": "A test that fails could not be run in its place, since cells or their ids are lost",
    "tests-tampered": "A test passes, but the code has replaced something that the test relies on",
    "points-unclear": "A test ends in a number that may or may not be its points",
    "edited-file": "A test passes only with the student's own version of one of the assignment's files",
    "other-handout": "The work is on another student's handout, or one made with another secret",
}


def cause_among(codes: Iterable[str]) -> str:
    return next((code for code in codes if code in UNOPENED or code in DIFFERENCES), "")
