"""Lets Python 2's commonest statements parse. What they then compute may earn a mark, and never lose one."""

from __future__ import annotations

import re

# What is printed is still evaluated, as an expression of its own.
_PRINT = re.compile(r"((?:^|[:;])[ \t]*)print(?:[ \t]+(?![ \t(=.,)\]#]|$)(?:>> *)?|(?=[\"']))", re.MULTILINE)
_EXCEPT = re.compile(r"^([ \t]*except +(?:[\w.]+|\([\w., ]+\))) *, *(\w+) *:", re.MULTILINE)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_ONLY_PYTHON_2 = re.compile(r"Missing parentheses in call to 'print'|exception types must be parenth")


def says_so(message: str) -> bool:
    """Whether a syntax error is that of code for Python 2."""
    return bool(_ONLY_PYTHON_2.search(message))


def converted(source: str) -> str:
    """Line for line."""
    source = _EXCEPT.sub(r"\1 as \2:", _PRINT.sub(r"\1", source))
    return _INDENT.sub(lambda indent: indent[0].expandtabs(8), source)


def as_python_3(source: str) -> str:
    """A module's source, unchanged unless it is for Python 2."""
    try:
        compile(source, "", "exec", dont_inherit=True)
    except SyntaxError as error:
        return converted(source) if says_so(error.msg) else source
    return source
