"""A writer's own LaTeX macros, expanded so that every character still knows where it came from."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from grader.maths import limits
from grader.maths.errors import MathsError, TooLarge
from grader.maths.notation import beyond
from grader.maths.notation.vocabulary import STANDARD_MACROS

_DEFINITION = re.compile(
    r"""(?:\\global|\\long)*\\(?P<by>(?:re)?newcommand|providecommand|DeclareMathOperator|DeclarePairedDelimiter|def)\*?\s*
    (?: \{\s*\\(?P<braced>[A-Za-z]+)\s*\} | \\(?P<bare>[A-Za-z]+) ) \s*
    (?: \[(?P<count>[0-9])\]\s*(?:\[(?P<default>[^]]{0,100})\]\s*)?
    | (?P<marks>(?:\#[0-9]){1,9}) )? (?=\{)""",
    re.VERBOSE,
)
_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_OPTION = re.compile(r"\s*\[([^]]{0,100})\]")
_COMMENT = re.compile(r"(?<![\\0-9])(?<![0-9] )%.*")
_ESCAPED_INLINE = re.compile(r"\\\\\(([^\n$]{1,200}?)\\\\\)")  # as some Markdown needs it
_NOTE = re.compile(r"\s*[_^]")


@dataclass(frozen=True)
class Macro:
    body: str
    arguments: int = 0
    default: str | None = None  # of the first argument, which is then optional


Macros = Mapping[str, Macro]


@dataclass(frozen=True)
class Expanded:
    text: str
    origins: Sequence[int]  # for each character, and for the end, its position in what was written

    @contextmanager
    def located(self) -> Iterator[None]:
        """Makes an error point into what was written."""
        try:
            yield
        except MathsError as error:
            beyond.recognise(error, self.text)
            if error.position is not None:
                error.position = self.origins[min(error.position, len(self.text))]
            raise


def closing_brace(text: str, opening: int) -> int | None:
    depth = 0
    for found in _BRACE.finditer(text, opening):
        depth += (found[0] == "{") - (found[0] == "}")
        if not depth:
            return found.start()
    return None


def _definitions(text: str) -> Iterator[tuple[str, Macro, int, int]]:
    at = 0
    while (found := _DEFINITION.search(text, at)) and (end := closing_brace(text, found.end())):
        body, at = text[found.end() + 1 : end], end + 1
        count = int(found["count"] or len(found["marks"] or "") // 2)
        if found["by"] == "DeclareMathOperator" and not body.startswith("\\math"):
            body = rf"\operatorname{{{body}}}"
        if (
            found["by"] == "DeclarePairedDelimiter"
            and text[at : at + 1] == "{"
            and (end := closing_brace(text, at))
        ):
            body, count, at = f"{body} #1 {text[at + 1 : end]} ", 1, end + 1
        yield found["braced"] or found["bare"], Macro(body, count, found["default"]), found.start(), at


def with_macros(text: str, others: Iterable[str]) -> str:
    """`text`, followed by the definitions in `others` of the macros that it needs and lacks."""
    known = {name: other[start:end] for other in others for name, _, start, end in _definitions(other)}
    lacking = (
        {name: source for name, source in known.items() if name not in macros_in([text])} if known else {}
    )
    while needed := sorted(lacking.keys() & set(_COMMAND.findall(text))):
        text += "\n" + "".join(lacking.pop(name) for name in needed)
    return text


def macros_in(texts: Iterable[str]) -> dict[str, Macro]:
    return {name: macro for text in texts for name, macro, _, _ in _definitions(text)}


_STANDARD = macros_in([STANDARD_MACROS])


def expand(text: str, macros: Macros, *, standard: bool = True) -> Expanded:
    """`text` without its definitions, and with every use of them, or of `macros`, written out."""
    if len(text) > limits.MACRO_CHARACTERS:
        raise TooLarge(f"An answer may have at most {limits.MACRO_CHARACTERS:,} characters")
    origins = list(range(len(text) + 1))
    if standard and "\\" in text:
        text = _COMMENT.sub(lambda found: " " * len(found[0]), text)
        text = _ESCAPED_INLINE.sub(r" \\(\1 \\)", text)
    known = {**(_STANDARD if standard else {}), **macros, **macros_in([text])}
    for _, _, start, end in reversed(list(_definitions(text))):
        text = text[:start] + text[end:]
        del origins[start:end]
    at = uses = 0
    while found := _COMMAND.search(text, at):
        start, name = found.start(), found[1]
        with Expanded(text, origins).located():
            if name in known:
                body, end = _used(known[name], text, found.end())
            elif standard and name in ("pdv", "dv", "underbrace", "overbrace"):
                body, end = _irregular(name, text, found.end())
            else:
                at = found.end()
                continue
        if (uses := uses + 1) > limits.MACRO_USES or len(text) + len(body) > limits.MACRO_CHARACTERS:
            raise TooLarge(f"The macro \\{name} expands without end, or to too much", origins[start])
        # The spaces keep a command from running into the letters beside it.
        body = " " * text[start - 1 : start].isalpha() + body + " " * text[end : end + 1].isalpha()
        text, at = text[:start] + body + text[end:], start
        origins[start:end] = [origins[start]] * len(body)
    return Expanded(text, origins)


def _argument(text: str, at: int) -> tuple[str, int]:
    at += len(text[at:]) - len(text[at:].lstrip())
    if text[at : at + 1] == "{" and (end := closing_brace(text, at)):
        return text[at + 1 : end], end + 1
    if text[at : at + 1] in ("", "{", "}"):
        raise MathsError("A macro lacks an argument here", at)
    end = command.end() if (command := _COMMAND.match(text, at)) else at + 1
    return text[at:end], end


def _used(macro: Macro, text: str, at: int) -> tuple[str, int]:
    values = []
    if macro.default is not None:
        option = _OPTION.match(text, at)
        values, at = ([option[1]], option.end()) if option else ([macro.default], at)
    while len(values) < macro.arguments:
        value, at = _argument(text, at)
        values.append(value)
    if macro.body.count("#") * max(map(len, values), default=0) > limits.MACRO_CHARACTERS:
        raise TooLarge("This macro expands to too much", at)
    filled = {f"#{number}": f" {value} " for number, value in enumerate(values, 1)}
    return re.sub(r"#[1-9]", lambda mark: filled.get(mark[0], mark[0]), macro.body), at


def _irregular(name: str, text: str, at: int) -> tuple[str, int]:
    """The commands whose number of arguments depends on what follows them."""
    option = _OPTION.match(text, at)
    first, at = _argument(text, option.end() if option else at)
    if name.endswith("brace"):
        return f"{{{first}}}", _argument(text, note.end())[1] if (note := _NOTE.match(text, at)) else at
    parts = [first]
    while text[at : at + 1] == "{" and len(parts) < 3:
        part, at = _argument(text, at)
        parts.append(part)
    top, variables = (parts[0], parts[1:]) if parts[1:] else ("", parts)
    variables *= 2 if option and option[1] == "2" else 1
    if option and option[1] not in ("1", "2"):
        raise MathsError("Write this derivative as a fraction", at)
    below = "".join(f"∂ {variable}" for variable in variables)
    return rf"\frac{{∂{'²' * (len(variables) == 2)} {top}}}{{{below}}}", at
