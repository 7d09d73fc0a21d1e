"""Splits source into steps, so that a syntax error or a git conflict costs only its own statement."""

from __future__ import annotations

import ast
import contextlib
import copy
import functools
import io
import re
import tokenize
import warnings
from collections.abc import Iterator

from grader.intake import names
from grader.intake.program import Step
from grader.model import Finding

_TRANSPARENT_MAGIC = re.compile(r"\A(\s*)%%(time|timeit.*|capture( +--\S+)* *|prun.*)$", re.MULTILINE)
_IDLE_LINE = re.compile(r"^([ \t]*)(%matplotlib\b|[%!]?(pip3?|conda) +install\b).*$", re.MULTILINE)
_CONFLICT = re.compile(r"^<{7}( |$)", re.MULTILINE)
_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_UNFINISHED = ("unterminated triple-quoted", "was never closed", "unexpected EOF", "expected 'except'")
_MAIN_TEST = re.compile(r"""\Aif\s*\(?\s*__name__\s*==\s*["']__main__["']""")
_PLAINLY_NO_VALUE = re.compile(r"\w+ *=[^=]|(import|from|for|if|while|with) ")
_MOST_REMEMBERED = 2000  # characters of one cell
_MAX_PIECES_IN_STATEMENT = 400
_MAX_SEARCHED_CHARACTERS = 20_000_000
_MAX_MAGIC_CHARACTERS = 100_000


def _parse(source: str) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("this is too deeply nested, or is not text")


def is_python(source: str) -> bool:
    return not isinstance(_parse(source), SyntaxError)


def shows_a_value(step: Step) -> bool:
    if step.definition or step.defect or step.source.partition("#")[0].rstrip().endswith(";"):
        return False
    if _PLAINLY_NO_VALUE.match(step.source) and ";" not in step.source:
        return False
    parsed = _parse(step.source)
    return isinstance(parsed, list) and isinstance(parsed[-1], ast.Expr)


def runs_its_body(magic: str) -> bool:
    return bool(_TRANSPARENT_MAGIC.match(magic))


def at_least(source: str, enough: int) -> int:
    """A lower bound on the number of top-level statements, which is not pursued past `enough`."""
    if source.count("\n") < enough:
        return 0
    count, starts_line = 0, True
    with contextlib.suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type in (tokenize.NL, tokenize.COMMENT, tokenize.INDENT, tokenize.DEDENT):
                continue
            count += bool(starts_line and _STARTS_STATEMENT.match(token.line) and token.string != "@")
            starts_line = token.type == tokenize.NEWLINE
            if count > enough:
                break
    return count


def _without_magics(source: str) -> str:
    """IPython's syntax as Python, line for line."""
    source = _IDLE_LINE.sub(r"\1pass", _TRANSPARENT_MAGIC.sub(r"\1", source))
    if is_python(source) or len(source) > _MAX_MAGIC_CHARACTERS:
        return source
    from IPython.core.inputtransformer2 import TransformerManager

    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
    with contextlib.suppress(Exception):  # on broken code its tokenizer fails in many ways
        return "\n" * blank_lines + TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
    return source


def split(source: str, file: str, group: int) -> list[Step]:
    if len(source) > _MOST_REMEMBERED:
        return _split(source, file, group)
    return [copy.copy(step) for step in _remembered(source, file, group)]  # a step is known by its identity


@functools.lru_cache(maxsize=512)
def _remembered(source: str, file: str, group: int) -> list[Step]:
    """A class's notebooks have the starter's cells in common."""
    return _split(source, file, group)


def _split(source: str, file: str, group: int) -> list[Step]:
    parsed = _parse(source)
    if isinstance(parsed, SyntaxError):
        source = _without_magics(source)
        parsed = _parse(source)
    lines = source.split("\n")
    if isinstance(parsed, SyntaxError):
        return list(_salvage(lines, file, group))
    return list(_steps(parsed, lines, file, 0, group))


def _steps(body: list[ast.stmt], lines: list[str], file: str, offset: int, group: int) -> Iterator[Step]:
    spans: list[tuple[int, int, list[ast.stmt]]] = []
    for statement in body:
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        last = statement.end_lineno or first
        if spans and first <= spans[-1][1]:  # joined by a semicolon
            spans[-1][2].append(statement)
            spans[-1] = (spans[-1][0], last, spans[-1][2])
        else:
            spans.append((first, last, [statement]))
    for first, last, statements in spans:
        source = "\n".join(lines[first - 1 : last])
        uses = [names.used(statement) for statement in statements]
        yield Step(
            source,
            file,
            first + offset,
            group,
            binds=frozenset(name for statement in statements for name in names.bound(statement)),
            reads=frozenset().union(*(reads for reads, _ in uses)),
            touches=frozenset(name for statement in statements for name in names.touched(statement, source)),
            definition=isinstance(statements[0], ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef),
            imports=frozenset().union(*(imports for _, imports in uses)),
            optional=isinstance(statements[0], ast.Import | ast.ImportFrom)
            or source.startswith("get_ipython"),
            stub=all(map(names.is_stub, statements)),
            main_block=_MAIN_TEST.sub(_forced, source) if _MAIN_TEST.match(source) else "",
        )


def _forced(test: re.Match[str]) -> str:
    return test[0].replace("__name__", '"__main__"')


def _pieces(lines: list[str]) -> list[int]:
    """The lines at which a top-level statement may start. A git conflict is one piece."""
    starts, previous, in_conflict = [0], "", False
    for number, line in enumerate(lines):
        if _STARTS_STATEMENT.match(line):
            if number and not in_conflict and not previous.startswith("@"):
                starts.append(number)
            previous = line
            in_conflict = bool(_CONFLICT.match(line)) or (in_conflict and not line.startswith(">>>>>>>"))
    return [*starts, len(lines)]


def _salvage(lines: list[str], file: str, group: int) -> Iterator[Step]:
    starts = _pieces(lines)
    piece, searched = 0, 0
    while piece < len(starts) - 1:
        start = starts[piece]
        errors: list[SyntaxError] = []
        # A string or a bracket may run on over lines that look like new statements.
        for end in range(piece + 1, min(piece + _MAX_PIECES_IN_STATEMENT, len(starts))):
            source = "\n".join(lines[start : starts[end]])
            searched += len(source)
            parsed = _parse(source)
            if not isinstance(parsed, SyntaxError):
                yield from _steps(parsed, lines[start : starts[end]], file, start, group)
                errors, piece = [], end
                break
            errors.append(parsed)
            if searched > _MAX_SEARCHED_CHARACTERS or not any(words in parsed.msg for words in _UNFINISHED):
                break
        if errors:
            piece += 1
            yield _broken(lines[start : starts[piece]], errors[0], file, start, group)


def _broken(lines: list[str], error: SyntaxError, file: str, offset: int, group: int) -> Step:
    source = "\n".join(lines)
    number = min(error.lineno or 1, len(lines))
    place = f"{file}, line {offset + number}"
    if _CONFLICT.search(source):
        message = f"There is an unresolved git conflict in {place}, so neither version was run."
        defect = Finding(
            "git-conflict", message, "Keep one version and delete the <<<<<<<, ======= and >>>>>>> lines."
        )
    else:
        reason = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
        message = f"{type(error).__name__} in {place}: {reason}" + ("" if reason.endswith("?") else ".")
        defect = Finding("syntax-error", message, detail=lines[number - 1].strip()[:200])
    return Step(source, file, offset + 1, group, binds=names.bound_in_text(source), defect=defect)
