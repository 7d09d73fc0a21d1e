"""Reads a YAML file into its model, reporting a fault with its line and the nearest valid name."""

from __future__ import annotations

import re
import typing
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from grader.checks.scope import nearest
from grader.course import mangling
from grader.course.mangling import Doubt
from grader.model import UsageError

Model = TypeVar("Model", bound=BaseModel)
Place = Sequence[str | int]

_ADVICE = {
    "escape": " Put LaTeX in 'single quotes' or a | block.",
    "cannot start any token": " Indent with spaces, not tabs, and quote text that starts with ` or @.",
    "mapping values are not allowed": " Put a plain space after a key, and quote text with a colon.",
}


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """YAML 1.2's scalars, so that `no`, `1:2` and a date are text, `010` is ten and `1e-5` a number.

    No key may come twice.
    """

    def construct_yaml_int(self, node: yaml.ScalarNode) -> Any:
        if ":" in node.value:
            return node.value
        plain = re.fullmatch(r"[-+]?\d+", node.value)
        return int(node.value) if plain else super().construct_yaml_int(node)

    def construct_yaml_float(self, node: yaml.ScalarNode) -> Any:
        return node.value if ":" in node.value else super().construct_yaml_float(node)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value!r} is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


_BOOLEAN, _FLOAT = "tag:yaml.org,2002:bool", "tag:yaml.org,2002:float"
_Loader.yaml_implicit_resolvers = {
    first: [(tag, pattern) for tag, pattern in resolvers if tag != _BOOLEAN]
    for first, resolvers in _Loader.yaml_implicit_resolvers.items()
}
_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_yaml_int)
_Loader.add_constructor(_FLOAT, _Loader.construct_yaml_float)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", _Loader.construct_yaml_str)
_Loader.add_implicit_resolver(_BOOLEAN, re.compile(r"(?i)(true|false)$"), list("tTfF"))
_Loader.add_implicit_resolver(_FLOAT, re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+$"), list("-+0123456789"))


def _field_names(annotation: Any, seen: set[Any]) -> Iterator[str]:
    """Every key that a model, or a model inside it, takes."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel) and annotation not in seen:
        seen.add(annotation)
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from _field_names(field.annotation, seen)
    for argument in typing.get_args(annotation):
        yield from _field_names(argument, seen)


class YamlFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._content = path.read_bytes()
            loader = _Loader(self._content)
            self._root = loader.get_single_node()
            self.data: Any = loader.construct_document(self._root) if self._root else {}
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            advice = next((text for words, text in _ADVICE.items() if words in str(error.problem)), "")
            raise UsageError(
                f"{path}, line {line}: this is not valid YAML: {error.problem}.{advice}"
            ) from None
        except yaml.YAMLError:
            raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
        except ValueError as error:  # such as a number with thousands of digits
            raise UsageError(f"{path}: {error}.") from None

    def doubts(self) -> tuple[Doubt, ...]:
        text = yaml.reader.Reader(self._content).prefix(len(self._content)).removeprefix("\ufeff")
        return tuple(mangling.doubts(self._root, re.split("\r\n|[\r\n\x85\u2028\u2029]", text)))

    def fault(self, place: Place, message: str) -> UsageError:
        return UsageError(f"{self.path}, line {self.line_of(place)}: {message}")

    def line_of(self, place: Place) -> int:
        node, line = self._root, 1
        for part in place:
            if isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if key.value == str(part):
                        node, line = value, key.start_mark.line + 1
                        break
            elif isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
                node = node.value[part]
                line = node.start_mark.line + 1
        return line

    def validate(self, model: type[Model], data: Any, place: Place = ()) -> Model:
        """`data`, which stands at `place` in this file, as a `model`."""
        try:
            return model.model_validate(data)
        except ValidationError as errors:
            # A misspelt key also leaves a required one missing; the misspelling is the cause.
            error = min(errors.errors(), key=lambda error: error["type"] != "extra_forbidden")
        where = [*place, *error["loc"]]
        name = next(
            (str(part) for part in reversed(where) if re.fullmatch(r"[^\W\d]\w*", str(part))), "the file"
        )
        match error["type"]:
            case "extra_forbidden":
                key = str(where[-1])
                advice = nearest(key, _field_names(model, set()))
                quoting = " If it is part of a text with a comma or a colon, quote that." * (" " in key)
                message = f"unknown key {key!r}.{advice or quoting}"
            case "missing":
                message = f"{where[-2] if len(where) > 1 else 'the file'} needs {name!r}."
            case "model_type" | "dict_type":
                message = f"{name} should hold keys and values."
            case "string_type" if isinstance(error["input"], dict | list):
                mark = "a colon" if isinstance(error["input"], dict) else "a [ or a dash"
                message = f"{name}: YAML reads {mark} here as structure. Put the text in 'single quotes'."
            case "literal_error":
                allowed = re.findall(r"'([^']*)'", error["msg"])
                message = f"{name}: {error['msg']}.{nearest(str(error['input']), allowed)}"
            case _:
                message = f"{name}: {error['msg'].removeprefix('Value error, ').rstrip('.')}."
        raise self.fault(where, message)
