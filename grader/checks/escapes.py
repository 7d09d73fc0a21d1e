"""Restores the LaTeX that Python has taken for escapes, in a string written without the r prefix."""

from __future__ import annotations

import re

from grader.maths.notation.vocabulary import COMMANDS

_ESCAPES = dict(zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True))
# A line may well begin with u, e or ot, so after a line break only these are taken for commands.
_AFTER_NEWLINE = r"abla|eq\b|onumber|orm(?=\{)|otag|ewcommand|e(?= *(?:0|\\|\v))"


def _rests(letter: str) -> str:
    if letter == "n":
        return _AFTER_NEWLINE
    rests = sorted(command[1:] for command in COMMANDS if command[0] == letter and command[1:])
    return f"(?:{'|'.join(rests)})(?![a-z])"


_DAMAGE = re.compile("|".join(f"{character}(?={_rests(letter)})" for character, letter in _ESCAPES.items()))


def restored(text: str) -> str:
    mended, count = _DAMAGE.subn(lambda found: "\\" + _ESCAPES[found[0]], text)
    # There the line break \\ has lost a backslash too.
    return re.sub(r"(?<!\\)\\(?=[ \t]*(?:\n|&))", r"\\\\", mended) if count else text
