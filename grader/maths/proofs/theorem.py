"""An author's declarations, read with the same grammar and the same English as a student's proof."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from grader.maths.errors import MathsError
from grader.maths.proofs import phrases, terms
from grader.maths.proofs.claims import SURE, Claim, Fact, Premise, form
from grader.maths.proofs.declaration import Declaration, Pitfall
from grader.maths.proofs.letters import PROPERTIES, claim_of, define, likely_shape
from grader.maths.proofs.pieces import cut
from grader.maths.proofs.rules import Prover, Ways
from grader.maths.proofs.shapes import UnknownSymbol, meaning
from grader.maths.proofs.statements import Statement
from grader.maths.proofs.symbols import Symbols, declare, name_of
from grader.maths.proofs.syntax import parse
from grader.maths.proofs.terms import ZERO, Term

_CLAIMS = (*PROPERTIES, "link", "eigenvalue", "not_eigenvalue", "spectrum")


@dataclass(frozen=True)
class Pattern:
    """Claims in which each of `letters` may stand for anything of its shape."""

    letters: tuple[Term, ...]
    claims: tuple[Claim, ...]

    def with_values(self, values: dict[str, Term]) -> list[Claim]:
        return [Claim(claim.kind, tuple(_put(arg, values) for arg in claim.args)) for claim in self.claims]


def _put(term: Term, values: dict[str, Term]) -> Term:
    if term.op == "symbol":
        return values.get(term.name, term)
    return term._replace(args=tuple(_put(arg, values) for arg in term.args))


@dataclass(frozen=True)
class Theorem:
    symbols: Symbols
    given: tuple[Fact, ...]
    goals: tuple[Claim, ...]
    lemmas: dict[str, Premise]  # by name, in lower case
    conditionals: tuple[tuple[Premise, Pattern], ...]  # each pattern is a premise and then what follows
    shows: dict[str, tuple[Pattern, ...]]
    waypoints: dict[str, tuple[Term, ...]]
    pitfalls: dict[str, tuple[Pitfall, tuple[Statement, ...]]]

    @property
    def matrix(self) -> Term | None:
        """The matrix that the goal is about."""
        first = self.goals[0].args[0]
        return first if first.is_square else None

    def by_lemma(self, prover: Prover, claim: Claim) -> Ways:
        """A letter that the lemma's premise leaves open may be any declared symbol, or its negative."""
        declared = [term for term in self.symbols.meanings.values() if term.op == "symbol"]
        pool = [*declared, *map(terms.negative, declared)]
        for lemma, pattern in self.conditionals:
            premise, *results = pattern.claims
            for fact in (
                prover.ledger.of(premise.kind) if claim.kind in {each.kind for each in results} else ()
            ):
                pairs = zip(premise.args, fact.claim.args, strict=True)
                values = {
                    own.name: arg for own, arg in pairs if own in pattern.letters and own.shape == arg.shape
                }
                rest = [letter for letter in pattern.letters if letter.name not in values]
                for choice in product(
                    *([term for term in pool if term.shape == each.shape] for each in rest)
                ):
                    prover.ledger.spend(10)
                    chosen = values | {letter.name: term for letter, term in zip(rest, choice, strict=True)}
                    needed, *following = pattern.with_values(chosen)
                    if needed.says(fact.claim) and any(map(claim.says, following)):
                        yield fact.support | {lemma}


@lru_cache(maxsize=64)
def theorem_of(declared: str) -> Theorem:
    """From a `Declaration` as JSON, which is hashable. Raises MathsError for any fault in it."""
    source = Declaration.model_validate_json(declared)
    symbols = declare(source.symbols)
    symbols.constants = False
    symbols.indexed = {name_of(name): _term(text, symbols) for name, text in source.indexed.items()}
    for head, body in source.definitions.items():
        define(parse(head, symbols.long_names), parse(body, symbols.long_names), symbols)
    given = [
        Fact(Claim(">", (symbols.meanings[name], ZERO)), SURE, False) for name in sorted(symbols.positive)
    ]
    given += [Fact(claim, SURE, False) for text in source.hypotheses for claim in _closed(text, symbols)]
    lemmas = {name.lower(): Premise("lemma", name=name) for name in source.lemmas}
    conditionals = []
    for name, lemma in source.lemmas.items():
        inside, own = symbols.copy(), declare(lemma.symbols).meanings
        inside.meanings |= own
        claims = _closed(lemma.states, inside)
        if lemma.given:
            (premise, *extra) = _closed(lemma.given, inside)
            if extra:
                raise MathsError(f"{name} may be given only one statement")
            conditionals.append((lemmas[name.lower()], Pattern(tuple(own.values()), (premise, *claims))))
        elif own:
            raise MathsError(f"{name} has symbols of its own, so it needs `given`")
        else:
            given += [Fact(claim, frozenset({lemmas[name.lower()]}), False) for claim in claims]
    duties = source.obligations.items()
    return Theorem(
        symbols,
        tuple(given),
        _closed(source.goal, symbols),
        lemmas,
        tuple(conditionals),
        {name: tuple(_pattern(text, symbols) for text in duty.shows) for name, duty in duties},
        {name: tuple(_term(text, symbols) for text in duty.waypoints) for name, duty in duties},
        {code: (pitfall, _triggers(pitfall.when, symbols)) for code, pitfall in source.pitfalls.items()},
    )


def _term(text: str, symbols: Symbols) -> Term:
    form(term := meaning(parse(text, symbols.long_names), symbols))
    return term


def _statements(text: str, symbols: Symbols) -> list[Statement]:
    said = [each for sentence in phrases.read(cut(text, symbols.long_names)) for each in sentence]
    for statement in said:
        if statement.kind in ("unread", "passed"):
            raise MathsError(f"“{text}” cannot be read: {statement.text or 'a word of it is unknown'}")
    return [statement for statement in said if statement.kind != "mention"]


def _triggers(texts: Sequence[str], symbols: Symbols) -> tuple[Statement, ...]:
    codes = {text for text in texts if text.replace("-", "").isalpha()}
    return tuple(said for text in texts if text not in codes for said in _statements(text, symbols))


def _pattern(text: str, symbols: Symbols) -> Pattern:
    statements, inside = _statements(text, symbols), symbols.copy()
    letters: list[Term] = []
    if not statements or any(said.kind not in _CLAIMS or None in said.nodes for said in statements):
        raise MathsError(f"“{text}” is not a plain statement")
    while True:
        try:
            args = [[meaning(node, inside) for node in said.nodes if node] for said in statements]
            return Pattern(tuple(letters), tuple(map(claim_of, statements, args)))
        except UnknownSymbol as unknown:
            letters.append(inside.add(unknown.name, likely_shape(unknown.name, statements, inside)))
        except MathsError as error:
            raise MathsError(f"in “{text}”: {error.reason}") from None


def _closed(text: str, symbols: Symbols) -> tuple[Claim, ...]:
    pattern = _pattern(text, symbols)
    if pattern.letters:
        raise MathsError(f"“{text}” uses {pattern.letters[0].name}, which is not among the symbols")
    return pattern.claims
