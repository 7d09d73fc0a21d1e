"""Carries out requests on a student's namespace: in the child, or in the student's own kernel."""

from __future__ import annotations
import __future__

import ast
import contextlib
import inspect
import io
import linecache
import os
import re
import traceback
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

from grader.model import Json
from grader.sandbox import importing, plots, wire
from grader.sandbox.bench import Bench
from grader.sandbox.conversation import Conversation


class _Undefined(Exception):
    pass


class _CappedOutput(io.TextIOBase):
    """Keeps the head and the tail of what is printed."""

    encoding = "utf-8"

    def __init__(self, limit: int) -> None:
        self._half = limit // 2
        self._head = self._tail = ""
        self._length = 0

    def write(self, text: str) -> int:
        room = self._half - len(self._head)
        self._head += text[:room]
        self._tail = (self._tail + text[room:][-self._half :])[-self._half :]
        self._length += len(text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def reconfigure(self, **_: object) -> None:
        """Scripts from Windows often start by setting the encoding."""

    def take(self) -> str:
        dropped = self._length - len(self._head) - len(self._tail)
        text = self._head + (f"\n[… {dropped:,} characters left out …]\n" if dropped else "") + self._tail
        self._head, self._tail, self._length = "", "", 0
        return text


def _text(error: BaseException) -> str:
    try:
        return str(error)[:1000]
    except Exception:
        return ""


def _not_found(error: BaseException) -> str:
    """The variable, module or attribute that was looked for, such as numpy.mat or pandas.DataFrame.ix."""
    if isinstance(error, AttributeError) and error.name:
        if isinstance(error.obj, ModuleType):
            return f"{error.obj.__name__}.{error.name}"
        kind = error.obj if isinstance(error.obj, type) else type(error.obj)
        return f"{str(kind.__module__).partition('.')[0]}.{kind.__name__}.{error.name}"
    if isinstance(error, ImportError) and (member := re.match(r"cannot import name '(\w+)'", _text(error))):
        return f"{error.name}.{member[1]}"
    name = error.name if isinstance(error, NameError | ImportError) else ""
    return name if isinstance(name, str) else ""


def _nobody(_: Json) -> Json:
    raise RuntimeError("the check that gave this function is over")


class Interpreter:
    def __init__(self, namespace: dict[str, Any], output_limit: int, root: str = "") -> None:
        """`root` holds the student's files."""
        self._output = _CappedOutput(output_limit)
        self._handles: dict[int, Any] = {}
        self._lines: dict[str, list[str]] = {}  # of each cell or file that has run
        self._folder = (root or os.getcwd()) + os.sep
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._loop: Any = None
        self._echoed: list[Any] = ["", "", ""]
        self._conversation: Conversation | None = None
        self.ask: Callable[[Json], Json] = _nobody  # how student code reaches a function of a check's
        self._bench: Bench | None = None
        self.use(namespace)

    def expect_tests(self) -> None:
        """Before any student code has run, since tests are watched for what it has replaced."""
        self._bench = Bench(
            self._folder, lambda error: self._describe(importing.cause_of(error)), self._evaluate
        )

    def use(self, namespace: dict[str, Any], *, in_loop: bool = False) -> None:
        """`in_loop` runs code under an event loop, as Jupyter does."""
        self._namespace, self._in_loop = namespace, in_loop

    def perform(self, request: Json) -> Json:
        talk = self._conversation_for(request)
        try:
            with contextlib.redirect_stdout(self._output), contextlib.redirect_stderr(self._output):
                if talk:
                    talk.hear(request["news"])
                reply = self._packed(self._carry_out(request), request, talk)
        except _Undefined:
            reply = {"failure": {"kind": "undefined"}}
        except MemoryError:
            return {"failure": {"kind": "memory"}}
        except BaseException as error:
            reply = {"failure": self._describe(importing.cause_of(error))}
        try:
            return {**reply, "output": self._output.take(), **({"news": talk.news()} if talk else {})}
        except wire.TooLarge as error:
            return {"failure": {"kind": "too-large", "message": str(error)}}

    def _conversation_for(self, request: Json) -> Conversation | None:
        if request.get("opens") or ("news" in request and not self._conversation):
            self._conversation = Conversation(self._handles, self._folder, lambda reply: self.ask(reply))
        return self._conversation if "news" in request else None

    def _packed(self, value: Any, request: Json, talk: Conversation | None) -> Json:
        try:
            return {
                "value": wire.encode(
                    value, self._handles, large=request["do"] != "read" or bool(talk), party=talk
                )
            }
        except wire.TooLarge as error:
            return {"failure": {"kind": "too-large", "message": str(error)}}
        except Exception as error:
            # A generator runs the student's code only now.
            if isinstance(error, MemoryError) or self._place(error)[1]:
                raise
            return {"failure": {"kind": "uncarried", "message": _text(error)}}

    def _carry_out(self, request: Json) -> Any:
        if request["do"] == "run":
            return self._run(request["source"], request["file"], request["line"], request.get("echo"))
        if request["do"] == "test":
            assert self._bench
            return self._bench.run(request, self._namespace)
        if request["do"] == "figures":
            return plots.of_this_cell()
        if request["do"] == "operate":
            assert self._conversation
            return self._conversation.operate(request)
        if request["name"] not in self._namespace:
            raise importing.LOST.get(request["name"], _Undefined())
        target = self._namespace[request["name"]]
        if inspect.isfunction(target):
            self._lines.setdefault(target.__code__.co_filename, [])
        if request["do"] == "read":
            return target
        if request["do"] == "draw":
            return plots.described(target)
        arguments, keywords = wire.decode(request["arguments"], whole=True)
        result = target(*arguments, **keywords)
        return arguments if request.get("watch") else result

    def _run(self, source: str, file: str, line: int, echo: int | None) -> None:
        lines = self._lines.setdefault(file, [])
        lines += ["\n"] * (line - 1 - len(lines))
        lines[line - 1 :] = [f"{text}\n" for text in source.split("\n")]
        linecache.cache[file] = (0, None, lines, file)  # for inspect.getsource
        padded = "\n" * (line - 1) + source
        if echo is None:
            self._evaluate(self._compiled(padded, file, "exec"))
            return
        *earlier, last = ast.parse(padded).body
        assert isinstance(last, ast.Expr)
        self._evaluate(self._compiled(ast.Module(earlier, []), file, "exec"))
        self._echo(self._evaluate(self._compiled(ast.Expression(last.value), file, "eval")), echo)

    def _compiled(self, source: Any, file: str, mode: str) -> CodeType:
        code: CodeType = compile(source, file, mode, self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        return code

    def _evaluate(self, code: CodeType, scope: dict[str, Any] | None = None) -> Any:
        scope = self._namespace if scope is None else scope
        awaits = code.co_flags & inspect.CO_COROUTINE
        if not (awaits or self._in_loop):
            return eval(code, scope)
        import asyncio

        async def under_the_loop() -> Any:
            return await eval(code, scope) if awaits else eval(code, scope)

        self._loop = self._loop or asyncio.new_event_loop()
        return self._loop.run_until_complete(under_the_loop())

    def _echo(self, value: Any, count: int) -> None:
        """As in IPython, `_` is left alone once the student has assigned to it."""
        if value is None:
            return
        untouched = self._namespace.get("_", self._echoed[0]) is self._echoed[0]
        self._echoed = [value, *self._echoed[:2]]
        if untouched:
            self._namespace.update(zip(("_", "__", "___"), self._echoed, strict=True))
        if count and isinstance(out := self._namespace.setdefault("Out", {}), dict):
            out[count] = self._namespace[f"_{count}"] = value

    def _place(self, error: BaseException) -> tuple[str, int]:
        """The last line of the student's own that the error came through."""
        place = "", 0
        for frame, number in traceback.walk_tb(error.__traceback__):
            name = frame.f_code.co_filename
            if name.startswith(self._folder) and "-packages" not in name:
                place = os.path.basename(name), number
            elif name in self._lines:
                place = name, number
        return place

    def _describe(self, error: BaseException) -> Json:
        file, line = self._place(error)
        origin = error if isinstance(error, OSError) else error.__cause__ or error
        return {
            "kind": "raised",
            "type": type(error).__name__,
            "bases": [kind.__name__ for kind in type(error).__mro__[1:-1]],
            "message": _text(error).replace(self._folder, ""),
            "cause": _text(origin).replace(self._folder, ""),
            "errno": origin.errno if isinstance(origin, OSError) and isinstance(origin.errno, int) else 0,
            "file": file,
            "line": line,
            "name": _not_found(error),
        }
