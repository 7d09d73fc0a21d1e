"""Runs an instructor's test in the child, beside the student's code, and says what happened."""

from __future__ import annotations
import __future__

import ast
import builtins
import contextlib
import inspect
import io
import sys
import traceback
from collections import ChainMap
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from grader.model import Json
from grader.sandbox import shell
from grader.sandbox.tampering import TEST_FILE, Watch

_SEEN = "@seen"  # no name that source code could use
_MOST_PRINTED = 100_000
_MOST_SHOWN = 600
_DISPLAY = sys.__displayhook__


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


class _Complaints(_Printed):
    """What the test itself writes to standard error, as against a library's warning or the student's code."""

    def write(self, text: str) -> int:
        return super().write(text) if sys._getframe(1).f_code.co_filename == TEST_FILE else len(text)


def _shown(value: Any, most: int = _MOST_SHOWN) -> str:
    try:
        text = repr(value)
    except Exception:
        return f"<{type(value).__name__}>"
    return text if len(text) <= most else f"{text[:most]} …"


class _Witnessed(ast.NodeTransformer):
    """Passes what a test compares through `_SEEN`, so that a failure can show it."""

    def _seen(self, node: ast.expr, statement: ast.AST) -> ast.expr:
        if isinstance(node, ast.Constant | ast.Starred | ast.Lambda | ast.GeneratorExp):
            return node
        words = [ast.Constant(ast.unparse(node)), ast.Constant(getattr(statement, "lineno", 0))]
        return ast.copy_location(ast.Call(ast.Name(_SEEN, ast.Load()), [node, *words], []), node)

    def _claim(self, node: ast.expr, statement: ast.AST) -> None:
        match node:
            case ast.Compare():
                node.left, *node.comparators = (
                    self._seen(one, statement) for one in (node.left, *node.comparators)
                )
            case ast.BoolOp(values=parts):
                for part in parts:
                    self._claim(part, statement)
            case ast.UnaryOp(operand=inner) | ast.Call(func=ast.Attribute(value=ast.Compare() as inner)):
                self._claim(inner, statement)
            case ast.Call(args=[ast.Compare() as inner]) | ast.Call(args=[ast.GeneratorExp(elt=inner)]):
                self._claim(inner, statement)
            case ast.Call():
                node.args = [self._seen(argument, statement) for argument in node.args]

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        self._claim(node.test, node)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        self._claim(node.value, node)
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        if isinstance(node.test, ast.Compare):
            self._claim(node.test, node)
        return self.generic_visit(node)


class Bench:
    """`describe` puts an exception as a failure, and `evaluate` runs code as the student's is run."""

    def __init__(
        self,
        root: str,
        describe: Callable[[BaseException], Json],
        evaluate: Callable[[CodeType, dict[str, Any]], Any],
    ) -> None:
        self._watch, self._describe, self._evaluate = Watch(root), describe, evaluate
        self._modules: dict[str, tuple[dict[str, Any], set[int]]] = {}  # with the lines that have run there
        self._seen: dict[str, tuple[int, Any]] = {}
        self._suspects: set[str] = set()

    def run(self, request: Json, namespace: dict[str, Any]) -> Json:
        """A doctest goes on after an error, and leaves no name behind. The other forms stop at one."""
        form, parts = request["form"], request["parts"]
        scope = dict(namespace) if form == "doctest" else namespace
        if form == "function":
            scope, done = self._modules.setdefault(request["question"], ({"__name__": "tests"}, set()))
            parts = [*(part for part in parts[:-1] if part["line"] not in done), parts[-1]]
        trees = [self._parsed(part) for part in parts]
        parsed = [tree for tree in trees if isinstance(tree, ast.Module)]
        self._suspects = self._watch.replaced(parsed, ChainMap(scope, namespace), request["given"])
        vars(builtins)[_SEEN] = self._note
        runs: list[Json] = []
        with self._watch.allowing_changes():
            for part, tree in zip(parts, trees, strict=True):
                with self._observed(part, runs):
                    if isinstance(tree, SyntaxError):
                        raise tree
                    runs[-1]["value"] = self._execute(tree, form, scope, part.get("echo", False))
                    if form == "function" and part is parts[-1]:
                        _call(scope[getattr(tree.body[0], "name", "")], namespace)
                    elif form == "function":
                        done.add(part["line"])
                if runs[-1]["failure"] and form != "doctest":
                    break
        # The code that it calls may have replaced something meanwhile.
        self._suspects |= self._watch.replaced(parsed, ChainMap(scope, namespace), request["given"])
        return {"runs": runs, "suspects": sorted(self._suspects)}

    @staticmethod
    def _parsed(part: Json) -> ast.Module | SyntaxError:
        try:
            return ast.parse(str("\n" * (part["line"] - 1) + part["source"]), TEST_FILE)
        except SyntaxError as error:  # which a doctest may expect
            return error

    def _note(self, value: Any, source: str, line: int) -> Any:
        self._seen[source] = line, value
        if self._watch.equals_anything(value):
            self._suspects.add("==")
        return value

    def _execute(self, tree: ast.Module, form: str, scope: dict[str, Any], echo: bool) -> str | None:
        """The value that ends a cell, as a notebook would show it."""
        body = ast.fix_missing_locations(_Witnessed().visit(tree)).body

        def run(node: Any, mode: str) -> Any:
            # A test's annotations may name what only the instructor had imported.
            flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | (form != "cell") * __future__.annotations.compiler_flag
            return self._evaluate(compile(node, TEST_FILE, mode, flags, dont_inherit=True, optimize=0), scope)

        if form == "doctest":
            run(ast.Interactive(body), "single")
        elif echo:
            run(ast.Module(body[:-1], []), "exec")
            assert isinstance(body[-1], ast.Expr)
            value = run(ast.Expression(body[-1].value), "eval")
            return None if value is None else _shown(value, _MOST_PRINTED)
        else:
            run(ast.Module(body, []), "exec")
        return None

    @contextlib.contextmanager
    def _observed(self, part: Json, runs: list[Json]) -> Iterator[None]:
        run: Json = {"line": part["line"], "failure": None, "value": None, "raised": ""}
        runs.append(run)
        printed, complaints, self._seen = _Printed(), _Complaints(), {}
        hook, sys.displayhook = sys.displayhook, _DISPLAY
        try:
            with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(complaints), shell.unseen():
                yield
        except MemoryError:
            raise
        except BaseException as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == TEST_FILE]
            raised = traceback.format_exception_only(error)[-1 if isinstance(error, SyntaxError) else 0]
            run |= {"failure": self._describe(error), "raised": raised[:_MOST_PRINTED]}
            run["line"] = lines[-1] if lines else part["line"]
        finally:
            sys.displayhook = hook
        run |= {"printed": printed.getvalue(), "complaint": complaints.getvalue()}
        if part.get("show") and (run["failure"] or part.get("claims")):
            last = max((line for line, _ in self._seen.values() if line <= run["line"]), default=0)
            seen = [(source, value) for source, (line, value) in self._seen.items() if line == last]
            run["seen"] = [[source, _shown(value)] for source, value in seen[:6] if not callable(value)]


def _call(test: Callable[..., Any], namespace: dict[str, Any]) -> None:
    """Each parameter gets the student's variable of that name, and `env` gets them all."""
    wanted = inspect.signature(test).parameters
    test(**{name: namespace if name == "env" else namespace.get(name) for name in wanted})
