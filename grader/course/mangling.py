"""Finds text that is valid YAML, and yet is not what its author typed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import yaml

_PROSE = ("title", "prompt", "introduction", "hints", "options", "text", "rubric", "name", "starter", "setup")
_ESCAPE_OR_MATHS = re.compile(r"\\(.)([A-Za-z]*)|\$\$?")
_CONTROLS = "0abefrvNLP_"
# After these letters, \n and \t are not a new line and a tab.
_LATEX = re.compile(r"n(abla|u|e|eq|ot|otin|orm)|t(heta|au|op|imes|ilde|o|r|an|anh|frac|ext\w*)")
_REMEDY = "Put it in 'single quotes' or a | block."


class Doubt(NamedTuple):
    line: int
    message: str
    certain: bool

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


def doubts(node: yaml.Node | None, lines: Sequence[str], keys: tuple[str, ...] = ()) -> Iterator[Doubt]:
    if len(keys) > 12:  # an alias may lead back to its own anchor
        return
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield from doubts(value, lines, (*keys, str(key.value)))
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from doubts(item, lines, (*keys, "-"))
    elif isinstance(node, yaml.ScalarNode) and node.style == '"':
        yield from _lost_backslashes(node, lines)
    elif isinstance(node, yaml.ScalarNode) and not node.style and _is_prose(keys):
        yield from _lost_ending(node, lines)


def _is_prose(keys: tuple[str, ...]) -> bool:
    """The second key, under `questions`, is an id of the author's choosing."""
    return bool(set(keys[2:] if keys[:1] == ("questions",) else keys).intersection(_PROSE))


def _lost_backslashes(node: yaml.ScalarNode, lines: Sequence[str]) -> Iterator[Doubt]:
    start, end = node.start_mark, node.end_mark
    typed = [*lines[start.line : end.line], lines[end.line][: end.column]]
    in_maths = False
    for found in _ESCAPE_OR_MATHS.finditer("\n".join(typed)[start.column :]):
        letter, rest = found.groups()
        if letter is None:
            in_maths = not in_maths
        elif letter in _CONTROLS or (letter in "nt" and in_maths and rest) or _LATEX.fullmatch(letter + rest):
            message = f"between double quotes YAML reads \\{letter} of {found[0]} as a control character."
            yield Doubt(start.line + 1, f"{message} {_REMEDY}", certain=bool(rest))
            return


def _lost_ending(node: yaml.ScalarNode, lines: Sequence[str]) -> Iterator[Doubt]:
    end = node.end_mark
    after = lines[end.line][end.column :] if end.line < len(lines) else ""
    # A comment that is meant stands well apart.
    if (comment := re.match(r"( +)#(.?)", after)) and (len(comment[1]) == 1 or comment[2].strip()):
        message = f"YAML takes {after.strip()[:40]!r} for a comment, and leaves it out of the text."
        remedy = "Put the text in 'single quotes' or a | block, or two spaces before a real comment."
        in_sentence = bool(comment[2].strip()) or node.value.count("$") % 2 == 1
        yield Doubt(end.line + 1, f"{message} {remedy}", in_sentence and not node.value.endswith("."))
