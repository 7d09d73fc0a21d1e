"""The child's end of a conversation with a check: its own objects stay here, and the check's stay there."""

from __future__ import annotations

import base64
import builtins
import operator
import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from grader.model import Json
from grader.sandbox.sharing import Sharing

# What a check may do to an object, besides the functions of `operator`.
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **vars(operator),
    **{
        name: getattr(builtins, name)
        for name in ("getattr", "setattr", "delattr", "len", "iter", "next", "reversed", "isinstance")
    },
    **{name: getattr(builtins, name) for name in ("str", "repr", "int", "float", "hash")},
}


class _Callback:
    """A function of the check's. Calling it asks the other end, and waits."""

    def __init__(self, conversation: Conversation, number: int, name: str) -> None:
        self.conversation, self.number, self.__name__ = conversation, number, name

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.conversation.call_back(self.number, arguments, keywords)

    def __deepcopy__(self, _: object) -> _Callback:
        return self


def _steps(advance: _Callback) -> Iterator[Any]:
    while True:
        try:
            item = advance()
        except StopIteration:
            return
        yield item


class Conversation(Sharing):
    def __init__(self, handles: dict[int, Any], folder: str, ask: Callable[[Json], Json]) -> None:
        """`folder` holds the student's files. `ask` puts a question to the check, and gives the answer."""
        super().__init__(1)
        self._handles, self._folder, self._ask = handles, folder, ask
        self._turn, self._process = threading.RLock(), os.getpid()

    def operate(self, request: Json) -> Any:
        if request["operation"] == "plain":  # its reply is no part of the conversation, and so is plain
            return self.unpack(request["arguments"])
        arguments, keywords = self.unpack(request["arguments"])
        return _OPERATIONS[request["operation"]](*arguments, **dict(keywords))

    def _is_own(self, kind: type) -> bool:
        file = getattr(sys.modules.get(kind.__module__), "__file__", None) or ""
        return kind.__module__ == "__main__" or file.startswith(self._folder)

    def refer(self, value: Any) -> Any:
        if isinstance(value, _Callback) and value.conversation is self:
            return {"remote": ["callback", value.number]}
        if isinstance(value, type) and issubclass(value, Exception):
            return {"remote": ["exception", [kind.__name__ for kind in value.__mro__[:-1]]]}
        has_methods = self._is_own(type(value)) and not hasattr(type(value), "_fields")
        return self.keep(value) if has_methods or isinstance(value, Iterator) else None

    def keep(self, value: Any) -> Any:
        self._handles[id(value)] = value
        return {"opaque": [type(value).__name__, id(value), callable(value)]}

    def reach(self, tag: str, packed: Any) -> Any:
        match tag, packed:
            case "opaque", [_, handle, _]:
                return self._handles[handle]
            case _, ["callback", number, name]:
                return _Callback(self, number, name)
            case _, ["iterator", number]:
                return _steps(_Callback(self, number, "next"))
            case _, ["record", name, methods, fields]:
                record = type(name, (), {key: staticmethod(one) for key, one in self.unpack(methods)})()
                vars(record).update(self.unpack(fields))
                return record
        return pickle.loads(base64.b64decode(packed[1]))  # in this direction only: the check is trusted

    def call_back(self, number: int, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if os.getpid() != self._process:
            raise PermissionError("a function of the check's cannot be called from another process")
        with self._turn:
            packed = self.pack((arguments, tuple(keywords.items())))
            answer = self._ask({"callback": number, "arguments": packed, "news": self.news()})
            self.hear(answer["news"])
            if "raise" in answer:
                kind, message = answer["raise"]
                raise getattr(builtins, kind)(message)
            return self.unpack(answer["value"])
