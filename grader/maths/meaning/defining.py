"""New names, an author's or a student's: `J(θ) = …`, `z = …`, `pᵢ = …` and `Dᵢᵢ = …`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import checked
from grader.maths.algebra.terms import SCALAR, Term
from grader.maths.errors import MathsError
from grader.maths.meaning.calls import body_for
from grader.maths.meaning.reader import meaning
from grader.maths.meaning.scripts import unwrapped
from grader.maths.meaning.setting import Definition, Family, Setting
from grader.maths.notation.choices import Choices, readings
from grader.maths.notation.parser import parse
from grader.maths.notation.tokens import Token
from grader.maths.notation.tree import Node, bare, letters, spelling

_MOST_SHAPES = 60


@dataclass(frozen=True)
class Head:
    """What stands before the `=` of a definition."""

    name: str
    parameters: tuple[str, ...] = ()
    stem: str = ""  # the name without what may be its indices
    indices: tuple[str, ...] = ()


def head_of(tokens: Sequence[Token], names: frozenset[str]) -> Head | None:
    try:
        node = parse(tokens, names)
    except MathsError:
        return None
    if node.op == "call" and node.text == "sigmoid":  # σ(z), where σ has no meaning yet
        node = Node("product", (Node("name", (), "σ"), Node("list", node.args)), "  ")
    if node.op == "product" and node.text == "  " and node.args[1].op in ("group", "list"):
        parameters = tuple(map(spelling, node.args[1].args))
        name = spelling(node.args[0])
        return (
            Head(name, parameters)
            if name and all(parameters) and len({*parameters}) == len(parameters)
            else None
        )
    base, marks = unwrapped(node)
    raised = [bare(mark.args[1]).text for mark in marks if mark.op == "power" and mark.args[1].op == "group"]
    lowered = [token.value for mark in marks for token in mark.subscript if token.kind != "COMMA"]
    name = spelling(node) or (
        f"{base.text}_{raised[0]}" if len(marks) == len(raised) == 1 and base.op == "name" else ""
    )
    return Head(name, (), base.text, (*raised, *lowered)) if name else None


def defined(head: Head, tokens: Sequence[Token], setting: Setting) -> Setting:
    if head.parameters:
        return _with_function(head, tokens, setting)
    term = next(readings(lambda choices: meaning(tokens, setting, choices)))[0]
    return with_value(head, term, setting)


def with_value(head: Head, term: Term, setting: Setting) -> Setting:
    free = {index.name: index for index in term.indices}
    name, families = head.name, dict(setting.families)
    if head.indices and set(head.indices) <= free.keys():
        indices = [free[letter] for letter in dict.fromkeys(head.indices)]
        if len(indices) + sum(size != "1" for size in term.shape) > 2 or term.shape[1] != "1":
            raise MathsError(f"{head.stem} would have more than two dimensions")
        whole = shapes.assembled(term, indices)
        whole = t.Diagonal(whole) if len(head.indices) > len(indices) and whole.is_vector else whole
        if term.is_vector:
            return replace(
                setting,
                families={**families, head.stem: Family(t.Call(head.stem.upper(), (), whole, ()), "rows")},
            )
        name, term = head.stem, whole
    return replace(setting, values={**setting.values, name: checked(t.Call(name, (), term, ()))})


def _with_function(head: Head, tokens: Sequence[Token], setting: Setting) -> Setting:
    names = setting.names | set(head.parameters)

    def read(choices: Choices) -> Definition:
        body = parse(tokens, names, setting.function_names - set(head.parameters), choices)
        definition = Definition(head.name, head.parameters, body, setting)
        checked(usual_call(definition))
        return definition

    definition = next(readings(read))[0]
    stem = head.name.partition("_")[0]  # h_θ is soon just h
    short = {stem: definition} if stem not in setting.names and stem not in letters(definition.body) else {}
    return replace(setting, functions={**setting.functions, **short, head.name: definition})


def usual_call(definition: Definition) -> t.Call:
    """The function at its own parameters, in the first shapes that give it a meaning."""
    setting, errors = definition.setting, []

    def options(name: str) -> Iterator[t.Shape]:
        if name in setting.values:
            yield setting.values[name].shape
        if family := setting.families.get(name):
            yield family.matrix.shape[family.part == "rows"], "1"
        yield from (SCALAR, *((size, "1") for size in setting.dimensions))
        yield from product(setting.dimensions, repeat=2)

    for given in islice(product(*map(options, definition.parameters)), _MOST_SHAPES):
        try:
            parameters, body = body_for(definition, given)
        except MathsError as error:
            errors.append(error)
        else:
            return t.Call(definition.name, parameters, body, parameters)
    raise errors[0]
