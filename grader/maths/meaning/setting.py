"""What each name of a question stands for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from grader.maths.algebra import terms as t
from grader.maths.algebra.instances import World
from grader.maths.algebra.statements import Statement
from grader.maths.algebra.terms import Term
from grader.maths.notation.tokens import Names
from grader.maths.notation.tree import Node


@dataclass(frozen=True, eq=False)
class Definition:
    """A function. Its body is read anew for each shape of arguments, under the names that came before it."""

    name: str
    parameters: tuple[str, ...]
    body: Node
    setting: Setting
    bodies: dict[tuple[t.Shape, ...], tuple[tuple[t.Symbol, ...], Term]] = field(default_factory=dict)


@dataclass(frozen=True)
class Family:
    """What xᵢ is, for a letter x."""

    matrix: Term
    part: Literal["rows", "columns", "diagonal"]


@dataclass(frozen=True, eq=False)
class Setting:
    values: Mapping[str, Term] = field(default_factory=dict)  # symbols, dimensions and abbreviations
    functions: Mapping[str, Definition] = field(default_factory=dict)
    families: Mapping[str, Family] = field(default_factory=dict)
    dimensions: tuple[str, ...] = ()
    ones: str | None = None  # the length of the vector 1, if the author declared one
    hypotheses: tuple[Statement, ...] = ()
    habits: Mapping[str, str] = field(default_factory=dict)  # what each index has run over so far
    free: frozenset[str] = frozenset()  # the indices that the question leaves free
    variable: Term | None = None  # what a bare ∇ is taken with respect to
    dummies: tuple[t.Symbol, ...] = ()  # parameters of functions, which working may use as any value

    @cached_property
    def names(self) -> Names:
        return frozenset((*self.values, *self.functions, *self.families))

    @cached_property
    def function_names(self) -> Names:
        return frozenset(self.functions)

    @cached_property
    def world(self) -> World:
        symbols = (value for value in self.values.values() if isinstance(value, t.Symbol))
        return World(tuple(dict.fromkeys(symbols)), self.dimensions, self.hypotheses)
