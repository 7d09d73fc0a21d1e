"""A declaration, with its statements read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from grader.maths.algebra import terms as t
from grader.maths.algebra.instances import World
from grader.maths.algebra.printing import plain
from grader.maths.algebra.statements import Convex, Eigenvalue, Minimum, Property, Relation, Statement
from grader.maths.algebra.terms import Term
from grader.maths.errors import MathsError, UnknownSymbol
from grader.maths.meaning.claims import statements_of, term_of
from grader.maths.meaning.declaring import declare, within
from grader.maths.meaning.setting import Setting
from grader.maths.meaning.sides import for_working
from grader.maths.proofs.declaration import Declaration
from grader.maths.proofs.kernel import Lemma, symbols_in, terms_of
from grader.maths.proofs.search import is_equation


@dataclass(frozen=True)
class Pattern:
    """Statements in which `letters` stand for whichever the student chose."""

    statements: tuple[Statement, ...]
    letters: tuple[t.Symbol, ...]


@dataclass(frozen=True, eq=False)
class Theorem:
    setting: Setting
    world: World  # where every hypothesis holds
    goals: tuple[Statement, ...]
    lemmas: Mapping[str, Lemma]
    shows: Mapping[str, tuple[Pattern, ...]]
    waypoints: Mapping[str, tuple[Term, ...]]

    @property
    def hypotheses(self) -> tuple[Statement, ...]:
        structures = [Property(each.structure, each) for each in self.world.symbols if each.structure]
        return (*self.world.hypotheses, *structures)

    def restricts(self, symbol: t.Symbol) -> bool:
        """Whether the symbol may not be just anything of its shape."""
        return symbol.domain != "real" or any(symbol in symbols_in(each) for each in self.hypotheses)

    @property
    def plain_world(self) -> World:
        """Where an equation is taken as evident. With eigenvectors about, much is true that takes a proof, so
        the equations among the hypotheses must then be used one by one.
        """
        given = self.world.hypotheses
        if not any(
            isinstance(each, Eigenvalue) or (isinstance(each, Relation) and each.sign == "≠")
            for each in given
        ):
            return self.world
        kept = tuple(
            each
            for each in given
            if not isinstance(each, Eigenvalue) and not (isinstance(each, Relation) and each.sign in "=≠")
        )
        return replace(self.world, hypotheses=kept)


@lru_cache(maxsize=256)
def theorem_of(declared: str) -> Theorem:
    """From a `Declaration` as JSON."""
    fields = Declaration.model_validate_json(declared)
    setting = declare(fields.symbols, fields.indexed, fields.definitions, fields.hypotheses)
    with within("In the goal"):
        goals = tuple(statements_of(fields.goal, setting))
    lemmas = {}
    for name, lemma in fields.lemmas.items():
        with within(f"In {name}"):
            own = declare({**fields.symbols, **lemma.symbols}, fields.indexed, fields.definitions)
            given = tuple(statements_of(lemma.given, own)) if lemma.given else ()
            letters = tuple(each for each in own.world.symbols if each.name in declare(lemma.symbols).values)
            lemmas[name] = Lemma(letters, given, tuple(statements_of(lemma.states, own)))
    shows, waypoints = {}, {}
    for name, duty in fields.obligations.items():
        with within(f"In the obligation {name}"):
            shows[name] = tuple(pattern for text in duty.shows for pattern in patterns_of(text, setting))
            waypoints[name] = tuple(term_of(text, setting) for text in duty.waypoints)
    functions = [each.function for each in goals if isinstance(each, Minimum | Convex)]
    optimised = next((each.function.parameters[0] for each in goals if isinstance(each, Minimum)), None)
    working = for_working(setting, *(term for goal in goals for term in terms_of(goal)), optimised=optimised)
    # A parameter's letter is the student's to use, unless the goal is about it.
    kept = {each.parameters[0].name: each.parameters[0] for each in functions}
    values = {name: value for name, value in working.values.items() if value not in working.dummies} | kept
    variable = functions[0].parameters[0] if functions else working.variable
    working = replace(working, values={**values, **setting.values}, dummies=(), variable=variable)
    symbols = dict.fromkeys((*setting.world.symbols, *kept.values()))
    return Theorem(working, replace(setting.world, symbols=tuple(symbols)), goals, lemmas, shows, waypoints)


def patterns_of(text: str, setting: Setting, room: int = 2) -> list[Pattern]:
    """One for each shape that its undeclared letters can have."""
    try:
        statements = tuple(statements_of(text, setting))
    except UnknownSymbol as unknown:
        found: list[Pattern] = []
        for shape in (*((size, "1") for size in setting.dimensions), t.SCALAR) if room else ():
            letter = t.variable(unknown.name, shape)
            try:
                inner = patterns_of(
                    text, replace(setting, values={**setting.values, letter.name: letter}), room - 1
                )
            except MathsError:
                continue
            found += [
                Pattern(each.statements, (letter, *each.letters))
                for each in inner
                if not (found and letter.is_scalar)
            ]
        if not found:
            raise
        return found
    return [Pattern(statements, ())]


def empty_proofs(goal: str, theorem: Theorem) -> Iterator[tuple[str, str]]:
    """Texts that are true, and prove nothing."""
    first = theorem.goals[0]
    left, right = (plain(each) for each in (terms_of(first)[0], terms_of(first)[-1]))
    yield "the bare goal", f"{goal}."
    yield "a tautology", f"{right} = {right}. So {goal}."
    padded = (
        f"{left} = {left} + 0 = 2({right}) − ({right}) = {right}"
        if is_equation(first)
        else f"{left} = 1({left}) = {left} + 0"
    )
    yield "a padded restatement", f"We have {padded}. Therefore {goal}, as required."
