"""otter-grader's two forms of test, OK doctests and `@test_case` functions, and how it shares out points."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader.intake import names
from grader.model import Json, UsageError

_PARAMETERS = ("name", "points", "hidden", "success_message", "failure_message")
_SETTINGS = frozenset({"OK_FORMAT", "name", "points", "all_or_nothing", "test_case"})


def is_test_file(path: Path) -> bool:
    return bool(
        re.search(rb"(?m)^(\xef\xbb\xbf)?(OK_FORMAT|test)\s*=|^@[\w.]*test_case\b", path.read_bytes())
    )


def read(where: str, name: str, test: Json | str | bytes) -> dict[str, Json]:
    """The question, unless it has no case. `test` is a file's content, or an entry of a notebook's."""
    try:
        title, question = _doctests(where, test) if isinstance(test, dict) else _module(where, test)
    except SyntaxError as error:
        raise UsageError(f"{where}, line {error.lineno}: this is not Python: {error.msg}.") from None
    except UsageError:
        raise
    except Exception as error:  # its settings are code, and may hold anything
        raise UsageError(f"{where} is not a test of otter's: {type(error).__name__}: {error}") from None
    head = {"kind": "inline", **({"title": str(title)} if title not in (name, None) else {}), "prompt": ""}
    return {name: head | question} if question["cases"] else {}


def scored(where: str, points: Any, all_or_nothing: Any, cases: Sequence[Json]) -> Json:
    """A question's `points` and `cases`. Cases with no points of their own share what the others leave."""
    own = points if isinstance(points, list) else [case.get("points") for case in cases]
    total = None if isinstance(points, list) else points
    if len(own) != len(cases):
        raise UsageError(f"{where}: there are {len(cases)} tests, but points for {len(own)}.")
    if wrong := [one for one in (total, *own) if not isinstance(one, int | float | None) or (one or 0) < 0]:
        raise UsageError(f"{where}: {wrong[0]!r} is not a number of points.")
    stated = sum(filter(None, own))
    if total is not None and stated > total + 1e-9:
        raise UsageError(f"{where}: its tests have {stated:g} points, and the question only {total:g}.")
    left = max(0, total - stated) if total is not None else 0 if stated else 1
    weights = [left / own.count(None) if one is None else one for one in own]
    kept = ("name", "hidden", "success_message", "failure_message", "doctest", "function")
    return {
        "points": round(sum(weights), 10),
        **({"all_or_nothing": True} if all_or_nothing else {}),
        "cases": [
            {
                **({"weight": weight} if len(set(weights)) > 1 else {}),
                **{key: True if key == "hidden" else str(case[key]) for key in kept if case.get(key)},
            }
            for case, weight in zip(cases, weights, strict=True)
        ],
    }


def _doctests(where: str, test: Json) -> tuple[Any, Json]:
    cases = []
    for suite in test["suites"]:
        if suite.get("type", "doctest") != "doctest":
            raise UsageError(f"{where} has tests of the type {suite['type']}, which is not supported.")
        for case in suite["cases"]:
            parts = (suite.get("setup") or "", case["code"], suite.get("teardown") or "")
            text = "\n".join(textwrap.dedent(part).strip("\n") for part in parts if part.strip())
            cases.append({"hidden": True, **case, "doctest": f"{text}\n"})
    return test.get("name"), scored(where, test.get("points"), test.get("all_or_nothing"), cases)


def _module(where: str, source: str | bytes) -> tuple[Any, Json]:
    """Only the statements that a setting needs are run here: the rest may expect a student's files."""
    body = ast.parse(source).body
    functions = {
        statement.name: (statement, call)
        for statement in body
        if isinstance(statement, ast.FunctionDef)
        for call in statement.decorator_list
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] == "test_case"
    }
    rest = [one for one in body if not (isinstance(one, ast.FunctionDef) and one.name in functions)]
    rest = [one for one in rest if not re.match(r"(from|import) otter\b", ast.unparse(one))]
    if any(re.search(r"\btest_case\(", ast.unparse(one)) for one in rest):
        raise UsageError(f"{where} makes its test cases as it runs, which is not supported.")

    def value(expression: ast.expr) -> Any:
        namespace: dict[str, Any] = {}
        reads = {node.id for node in ast.walk(expression) if isinstance(node, ast.Name)}
        exec(compile(ast.Module(names.needed(rest, reads), []), where, "exec"), namespace)
        return eval(ast.unparse(expression), namespace)

    defined = {name for statement in rest for name in names.bound(statement)}
    if not functions and "test" in defined:
        return _doctests(where, value(ast.Name("test")))
    if not (functions or "OK_FORMAT" in defined):
        raise UsageError(f"{where} is among otter's tests, but has neither `test = {{…}}` nor a @test_case.")
    settings = {name: value(ast.Name(name)) for name in defined & _SETTINGS}
    cases = []
    for function, call in functions.values():
        function.decorator_list.remove(call)
        stated = dict(zip(_PARAMETERS, map(value, call.args), strict=False))
        stated |= {str(keyword.arg): value(keyword.value) for keyword in call.keywords}
        cases.append({**stated, "function": ast.unparse(function) + "\n"})
    question = scored(where, settings.get("points"), settings.get("all_or_nothing"), cases)
    used = {name for function, _ in functions.values() for name in names.used(function)[0]}
    setup = [one for one in rest if not (bound := set(names.bound(one))) or bound - (_SETTINGS - used)]
    return settings.get("name"), question | (
        {"setup": "\n".join(map(ast.unparse, setup)) + "\n"} if setup else {}
    )
