"""Follows the formulas of a proof: each link of a chain is a claim, unless it defines a name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import cast

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.effort import unfolded
from grader.maths.algebra.printing import latex
from grader.maths.algebra.statements import Property, Relation
from grader.maths.algebra.terms import ONE, ZERO, Term
from grader.maths.errors import MathsError, ShapeError
from grader.maths.lines import Remark, Typeset
from grader.maths.meaning.sides import Side, pairings
from grader.maths.notation.labels import is_label
from grader.maths.notation.tokens import Token
from grader.maths.proofs.kernel import Claim, terms_of
from grader.maths.proofs.ledger import Ledger, Said
from grader.maths.proofs.letters import Letters
from grader.maths.proofs.products import PLACES, parts_of, summands
from grader.maths.proofs.reading.clauses import INTRODUCING, Clause
from grader.maths.proofs.search import DEPTH
from grader.maths.proofs.theories.calculus import derivatives
from grader.maths.proofs.theories.spectra import PD, PSD

_TERMS = frozenset({"term", "terms", "summand"})
_PARTS = _TERMS | PLACES.keys() | {"part", "piece", "bit"}
# "The determinant is 0" does not speak of the formula before it.
_MEASURES = frozenset(
    "minimum maximum optimum determinant trace norm length eigenvalue eigenvalues eigenvector inverse".split()
)
_SLOPES = frozenset({"gradient", "derivative", "hessian"})
_POINTING = _PARTS | _SLOPES | {"this", "which", "it", "that", "side"}
_YIELDS = ("gives", "yields")  # "this gives" is followed by a whole equation


@dataclass
class Chains:
    ledger: Ledger
    letters: Letters
    sides: list[Side] = field(default_factory=list)
    chain: list[Side] = field(default_factory=list)  # the sides of the relation that is being continued
    earlier: list[list[Side]] = field(default_factory=list)
    asides: list[list[Side]] = field(default_factory=list)  # no line goes back to one of these
    begun: int = 0  # where the sentence begins in which the last chain did
    topics: list[Term] = field(default_factory=list)  # the matrices spoken of, the latest first

    def value(self, clause: Clause) -> None:
        """As in "which gives …", it is the value of something before it. Otherwise it must begin a chain."""
        (side,) = self.letters.sides(clause.stretches[0].sides)
        if side.error:
            self.ledger.unread(side.start, side.end, side.error.reason)
            return
        if isinstance(side.term, t.Symbol | t.Size) and not clause.subject:  # what is left of z ∈ ℝⁿ
            self.chain = [side]
            return
        if _MEASURES & {*clause.subject} and {"is", "are", "equals"} & {*clause.subject}:
            raise MathsError("Say which formula this is the value of")
        chain = self._point(side, clause)
        self.ledger.loose += [side] * (not chain)
        self._take(side)
        self._end([*chain, side], set(), clause, anew=not chain)

    def _point(self, side: Side, clause: Clause) -> list[Side]:
        chain = self._referent(side, clause)
        if not chain and PLACES.keys() & {*clause.subject} and _TERMS & {*clause.subject}:
            note = "This is not the value of the term that is named"
            self.ledger.remark(Remark(side.start, side.end, "undecided", note, "undecided"))
        return chain

    def _referent(self, side: Side, clause: Clause) -> list[Side]:
        """The chain, or the part of a formula, that the words before `side` say it is equal to."""
        chains = [each for each in (self.chain, *self.earlier) if each]
        wholes = [*(each.term for chain in chains[:2] for each in (chain[0], chain[-1]))]
        wholes += [term for aim in self.ledger.aims if isinstance(aim, Relation) for term in terms_of(aim)]
        words = {*clause.subject}
        others = list(wholes) if "side" in words else []
        for goal in self.ledger.theorem.goals if _SLOPES & words else ():
            others += derivatives(goal, second=bool({"second", "hessian"} & words))
        words -= {"second"} if _SLOPES & words else set()
        place = next((PLACES[word] for word in clause.subject if word in PLACES.keys() & words), None)
        others += [part for whole in wholes for part in parts_of(whole, place)] if _PARTS & words else []
        for chain in (
            *(chains if place is None else ()),
            *([Side.of(each)] for each in dict.fromkeys(others)),
        ):
            last, depth = chain[-1].term, DEPTH if chain is self.chain else 0
            if shapes.comparable(last, side.term) and self.ledger.derived(
                Relation("=", last, side.term), depth
            ):
                self._link(chain[-1], "=", side, clause)
                return chain
        return []

    def _take(self, side: Side) -> None:
        self.sides.append(side)
        self.ledger.search.written.append(shapes.sized(side.term, self._size()))

    def _end(self, chain: list[Side], kinds: set[str], clause: Clause, *, anew: bool) -> None:
        """`kinds` are its inequalities."""
        joins = len(chain) > 2 and (kinds or ZERO in (chain[0].term, chain[-1].term))
        if joins and (kinds <= {"≥", ">"} or kinds <= {"≤", "<"} or len(kinds) == 1) and clause.mood != "aim":
            ends = [shapes.sized(side.term, self._size()) for side in (chain[0], chain[-1])]
            if shapes.comparable(*ends):
                self.ledger.join(relation(min(kinds, default="="), *ends))
        self.earlier = [self.chain, *self.earlier[:3]] if anew else []
        self.asides += [chain] * (anew and clause.mood in (*INTRODUCING, "because"))
        self.chain, self.begun = chain, self.letters.since if anew else self.begun
        self.topics[:0] = [shapes.sized(side.term, self._size()) for side in chain[:1] if side.term.is_square]

    def formula(self, clause: Clause) -> None:
        first, *more = clause.stretches
        written = [*first.sides, *(side for each in more for side in each.sides)]
        signs = [
            *(each.value for each in first.relations),
            *(sign for each in more for sign in ("=", *(relation.value for relation in each.relations))),
        ]
        if not written[-1]:
            written, signs = written[:-1], signs[:-1]
        if not all(written[1:]) or "≈" in signs or not signs:
            raise LookupError("a relation")
        if self._is_about_indices(written):
            raise LookupError("a condition on indices")
        if len(written) > 2 and signs[-1] == "=" and len(written[-1]) == 1:  # … = H names what came before
            self.letters.define(written[-1], written[-2], anew=False)
        named = self._definition(written, signs, clause)
        if named and len(written) == 2:
            self.chain = self.letters.sides(written[:1])
            return
        chain = self._continued(written[1], signs[0]) if not written[0] else []
        if not written[0] and not chain:
            raise LookupError("a left side")
        self.ledger.loose = [each for each in self.ledger.loose if each not in chain]
        sides = self.letters.sides([each for each in written if each])
        if (
            written[0]
            and not sides[0].error
            and _POINTING & {*clause.subject}
            and clause.subject[-1] not in _YIELDS
        ):
            self._point(sides[0], clause)
        pending, labelled = "", None
        for sign, side in zip(signs if chain else ["", *signs], sides, strict=True):
            pending = sign if pending in ("", "=") else pending if sign in ("=", pending) else "?"
            if side.error or self._is_unknown_function(side):
                label = not chain and is_label(side.tokens, self.letters.theorem.names)
                labelled = side if label or _is_probability(side.tokens) else None
                if not labelled:
                    self._fault(side)
                continue
            if len(chain) == 1 and pending == "=" and self._is_loose_name(chain[0], side):
                self.ledger.unread(chain[0].start, side.end, "It is not clear what this names")
                chain = []
            elif chain and pending != "?":
                self._link(chain[-1], pending, side, clause)
            elif labelled and (slope := self._slope(labelled, side)):
                self._link(slope, "=", side, clause)
            elif labelled and not self.ledger.is_familiar(side.term):
                self.ledger.unread(labelled.start, labelled.end)
            chain, pending = [*chain, side], ""
            self._take(side)
        self._end(chain, set(signs) - {"="}, clause, anew=bool(written[0]))

    def _continued(self, tokens: Sequence[Token], sign: str) -> list[Side]:
        """The chain that a line goes on with: reasons beside the line before may have had chains of
        their own.
        """
        chains = [self.chain] * bool(self.chain) + [
            each for each in self.earlier if each and each[-1].end > self.begun and each not in self.asides
        ]
        (side,) = self.letters.sides([tokens])
        for chain in chains if chains[1:] and not side.error else ():
            if shapes.comparable(chain[-1].term, side.term) and self.ledger.derived(
                relation(sign, chain[-1].term, side.term), 1
            ):
                return chain
        return next(
            (each for each in chains if side.error or shapes.comparable(each[-1].term, side.term)), self.chain
        )

    def _fault(self, side: Side) -> None:
        if isinstance(side.error, ShapeError):
            self.ledger.remark(
                Remark(side.start, side.end, "wrong", side.error.reason, side.error.code, side.error.hint)
            )
        else:
            self.ledger.unread(side.start, side.end, side.error.reason if side.error else "")

    def _slope(self, label: Side, side: Side) -> Side | None:
        """The derivative of the goal, if a label with ∇ or ∂ stands for it."""
        sides = (each for goal in self.ledger.theorem.goals for each in terms_of(goal))
        slopes = (each for each in sides if isinstance(unfolded(each), t.Derivative))
        worded = any(token.kind in ("NABLA", "PARTIAL") for token in label.tokens)
        return next(
            (Side.of(each) for each in slopes if worded and self.ledger.search.kernel.equal(each, side.term)),
            None,
        )

    def _is_loose_name(self, left: Side, right: Side) -> bool:
        """Whether `left` may only name `right`: a new letter, or y where the theorem has just the yᵢ."""
        theorem, term = self.ledger.theorem, left.term
        fresh = bool(term.symbols) and not any(
            each in theorem.world.symbols or self.ledger.is_pinned(each) for each in term.symbols
        )
        if fresh or not (isinstance(term, t.Symbol) and term.is_vector):
            return (
                fresh
                and not shapes.comparable(term, right.term)
                and is_label(left.tokens, theorem.setting.names)
            )
        stated = (
            unfolded(each) for claim in (*theorem.goals, *theorem.hypotheses) for each in terms_of(claim)
        )
        users = [part for part in t.subterms(*stated) if term in part.parts]
        by_entry = bool(users) and all(isinstance(part, t.Entry) for part in users)
        return by_entry and not self.ledger.search.kernel.equal(term, right.term)

    def _is_unknown_function(self, side: Side) -> bool:
        """∇J, where J was never defined, can only be a label."""
        slopes = (part for part in t.subterms(side.term) if isinstance(part, t.Derivative))
        return any(
            isinstance(each.of, t.Symbol) and each.of is not each.variable and self.letters.own(each.of.name)
            for each in slopes
        )

    def _is_about_indices(self, written: Sequence[Sequence[Token]]) -> bool:
        return (
            all(len(side) == 1 for side in written)
            and written[0][0].value in {*"ijl"} - self.letters.setting.names
        )

    def _definition(self, written: Sequence[Sequence[Token]], signs: Sequence[str], clause: Clause) -> bool:
        if signs[0] != "=" or not written[0] or (clause.mood in ("suppose", "aim") and len(written[0]) > 1):
            return False
        own = self.letters.own(written[0][0].value)
        fixed = isinstance(own, t.Symbol) and (own.structure or self.ledger.is_pinned(own))
        example = [token.kind for token in written[1]] == ["NUMBER"] and bool(
            own and own.is_scalar
        )  # "here a = 5"
        anew = (clause.mood == "let" or (example and clause.mood == "plain")) and not fixed
        value = next((side for side in written[1:] if not _is_probability(side)), written[1])
        if self.letters.define(written[0], value, anew=anew) or (
            len(written) == 2
            and clause.mood not in ("suppose", "aim")
            and len(written[1]) < 3
            and self.letters.define(written[1], written[0], anew=False)
        ):
            self.ledger.remark(Remark(clause.start, clause.end, "verified"))
            self.topics[:0] = [
                side.term
                for side in self.letters.sides(written[:1])
                if not side.error and side.term.is_square
            ]
            return True
        return False

    def _link(self, left: Side, sign: str, right: Side, clause: Clause) -> None:
        world = self.ledger.search.kernel.world

        def readings() -> Iterator[Claim]:
            for one, other, first, second in pairings(left, right, world):
                first, second = (shapes.sized(each, self._size()) for each in (first, second))
                second = (
                    t.Identity(first.shape[0])
                    if first.is_square and second is ONE and sign == "="
                    else second
                )
                if first.shape == second.shape[::-1] != second.shape and _is_gradient(first):
                    first = t.Transpose(first)  # laid out as a row
                if shapes.comparable(first, second) or (sign != "=" and second.is_scalar and first.is_vector):
                    chosen[claim := relation(sign, first, second)] = one, other
                    yield claim

        if sum(isinstance(part, t.Determinant) for _, part in summands(right.term)) > 1:
            self.ledger.remark(
                Remark(
                    right.start,
                    right.end,
                    "undecided",
                    "Determinants do not add, so this can be right only by accident",
                    "undecided",
                )
            )
        chosen: dict[Claim, tuple[Term, Term]] = {}
        said = Said(readings(), right.start, right.end, clause.mood)
        if (claim := self.ledger.state(said)) in chosen:
            left.prefer(chosen[claim][0])
            right.prefer(chosen[claim][1], left if sign == "=" else None)
        elif not chosen:
            shown = (
                f"one side is {t.describe(left.term.shape)}",
                f"the other is {t.describe(right.term.shape)}",
            )
            self.ledger.remark(
                Remark(
                    right.start,
                    right.end,
                    "wrong",
                    "These cannot be compared: " + " and ".join(shown),
                    "shape",
                )
            )

    def _size(self) -> str:
        """For an I that nothing beside it gives a size."""
        theorem = self.ledger.theorem
        aimed = [term for goal in theorem.goals for term in terms_of(goal) if term.is_square]
        return next((each.shape[0] for each in (*aimed, *self.topics) if t.UNSIZED not in each.shape), "2")

    def typeset(self) -> list[Typeset]:
        """Also the formulas among words, as in "k + λ is an eigenvalue"."""
        sides = self.letters.understood | {
            (side.start, side.end): side for side in self.sides if not side.error
        }
        return [Typeset(*place, latex(side.term)) for place, side in sides.items()]


def relation(sign: str, left: Term, right: Term) -> Claim:
    """Between square matrices, ≥ is the order of definiteness."""
    if sign in "<≤>≥" and (left.is_square or right.is_square):
        more, less = (left, right) if sign in ">≥" else (right, left)
        return Property(PD if sign in "<>" else PSD, more if less is ZERO else shapes.minus(more, less))
    return Relation(cast("t.Sign", sign), left, right)


def _is_probability(tokens: Sequence[Token]) -> bool:
    """p(y | x; θ) names what the next side spells out."""
    applied = any(
        token.value in ("p", "P", "f") and after.kind == "OPEN" for token, after in pairwise(tokens)
    )
    return applied and (
        any(token.kind in ("GIVEN", "SEMICOLON") for token in tokens)
        or sum(token.value == "abs" for token in tokens) % 2 == 1
    )


def _is_gradient(term: Term) -> bool:
    body = term.body if isinstance(term, t.Call) else term
    return isinstance(body, t.Derivative) and body.of.is_scalar
