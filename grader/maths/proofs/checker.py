"""Follows a proof clause by clause, and makes a remark on each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import cast

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.printing import latex
from grader.maths.algebra.statements import Eigenvalue, Property, Relation
from grader.maths.algebra.terms import ONE, ZERO, Term
from grader.maths.errors import MathsError, ShapeError, TooLarge
from grader.maths.lines import Remark, Typeset
from grader.maths.meaning.sides import Side, pairings
from grader.maths.notation.labels import is_label
from grader.maths.notation.tokens import Token
from grader.maths.proofs.kernel import Claim, terms_of
from grader.maths.proofs.ledger import Ledger, Said
from grader.maths.proofs.letters import Letters
from grader.maths.proofs.products import summands
from grader.maths.proofs.reading.clauses import INTRODUCING, Clause
from grader.maths.proofs.speech import Speech
from grader.maths.proofs.theories.spectra import PD, PSD, nonzero, unit
from grader.maths.proofs.theories.spectra_search import is_recalled

_SORTS = {"vector": "vector", "matri": "matrix", "scalar": "number", "number": "number", "constant": "number"}


@dataclass
class Checker:
    ledger: Ledger
    letters: Letters
    sides: list[Side] = field(default_factory=list)
    chain: list[Side] = field(default_factory=list)  # the sides of the relation that is being continued
    earlier: list[list[Side]] = field(default_factory=list)
    topics: list[Term] = field(default_factory=list)  # the matrices spoken of, the latest first
    concluded: bool = False
    explained: bool = False  # whether any reason is given in words

    def follow(self, sentence: Sequence[Clause]) -> None:
        self.ledger.search.citing = ()
        self.ledger.search.changed()
        self.ledger.spectral = any(word.startswith("eigen") for clause in sentence for word in clause.words)
        clauses = list(sentence)
        self.letters.since = min((clause.start for clause in sentence), default=0)
        while clauses:
            clause = clauses.pop(0)
            try:
                if clause.defining and self._recalls(clause, clauses):
                    return
                self._clause(clause)
            except TooLarge:
                raise
            except ShapeError as error:
                self.ledger.remark(
                    Remark(clause.start, clause.end, "wrong", error.reason, error.code, error.hint)
                )
            except (MathsError, LookupError) as error:
                self._unread(clause.start, clause.end, error.reason if isinstance(error, MathsError) else "")

    def _unread(self, start: int, end: int, why: str = "") -> None:
        self.ledger.remark(Remark(start, end, "undecided", why, "unread"))

    def _clause(self, clause: Clause) -> None:
        match clause.kind:
            case "formula":
                self._formula(clause)
            case "phrase":
                self._phrase(clause)
            case "letter":
                self._letter(clause)
            case "value":
                self._value(clause)
            case "mention":
                self._mention(clause)
            case "cite":
                self.ledger.cite(int(clause.words[0][1:]))
            case "unread":
                self._unread(clause.start, clause.end)
        self.concluded |= clause.kind == "conclude"
        self.explained |= clause.kind in ("reason", "cite", "mention") or clause.mood == "because"

    def _speeches(self, clause: Clause) -> Iterator[Speech]:
        """One for each thing that "it" may stand for."""
        search, goals = self.ledger.search, self.ledger.theorem.goals
        aimed = [term for goal in goals for term in terms_of(goal)[:1] if term.is_square]
        topics = (
            [*aimed, *self.topics]
            if "matrix" in clause.words or (clause.mood in INTRODUCING and not search.claims(Eigenvalue))
            else [*self.topics[:1], *aimed, *self.topics]
        )
        lasts = [side.term for side in self.chain[-1:]] + [
            term for fact in search.stated[-1:] for term in terms_of(fact.claim)[:1]
        ]
        pairs = [(topic, next(iter(lasts), None)) for topic in list(dict.fromkeys(topics))[:3] or [None]]  # type: ignore[list-item]
        sums = [side for side in reversed(search.written) if isinstance(side, t.Add) and side.is_scalar]
        pairs = (
            [(pairs[0][0], sums[0])] * bool(sums and "sum" in clause.words[:2])
            if sums and "sum" in clause.words[:2]
            else pairs
        )
        for topic, last in (*pairs, *((pairs[0][0], each) for each in lasts[1:])):
            yield Speech(clause, self.letters, goals, search.claims(Eigenvalue), topic, last)

    def _phrase(self, clause: Clause) -> None:
        assert clause.phrase is not None
        for group in ("m",) if clause.mood in INTRODUCING else ():
            self._note_sorts(Clause("letter", clause.groups.get(group, ())), clause.words)
        for stretch in (each for each in clause.stretches if each.is_equation and each.sides[0]):
            self._formula(Clause("formula", (stretch,), clause.mood))
        readings = []
        for speech in self._speeches(clause):
            readings.append(clause.phrase.build(speech))
            if (
                not speech.guessed
                or clause.mood in INTRODUCING
                or all(self.ledger.derived(each) for each in readings[-1])
            ):
                break
        else:
            readings.append(readings[0])
        if (
            speech.guessed
            and clause.mood == "suppose"
            and not all(self.ledger.derived(each) or self.ledger.denies_a_goal(each) for each in readings[-1])
        ):
            raise LookupError("it")
        for claim in readings[-1]:
            self.ledger.search.written += [term for term in terms_of(claim) if not speech.guessed]
            self.ledger.state(Said([claim], clause.start, clause.end, clause.mood, sure=not speech.guessed))
            self.topics[:0] = [term for term in terms_of(claim)[:1] if term.is_square]
        if not readings[-1]:
            self.explained = True

    def _recalls(self, clause: Clause, rest: Sequence[Clause]) -> bool:
        """Whether the sentence only recalls a definition: "M is PSD if zᵀMz ≥ 0 for all z"."""
        conditions = [each for each in rest if each.kind == "formula"]
        if (
            not clause.phrase
            or not conditions
            or any(each.kind in ("unread", "phrase", "value") for each in rest)
        ):
            return False
        before = self.letters.setting
        try:
            claims = clause.phrase.build(next(self._speeches(clause)))
            read = [self.letters.sides(each.stretches[0].sides) for each in conditions]
            said = [
                _relation(each.stretches[0].relations[-1].value, sides[0].term, sides[-1].term)
                for each, sides in zip(conditions, read, strict=True)
                if len(sides) == 2
            ]
        except (MathsError, LookupError, IndexError):
            claims = []
        moods = {each.mood for each in rest}
        said += [
            nonzero(side.term)
            for each in rest
            if "nonzero" in each.words and claims
            for side in self.letters.sides([each.stretches[0].sides[0]])
        ]
        self.letters.setting = before
        self.letters.sorts.clear()
        if not (
            claims
            and len(said) >= len(conditions)
            and is_recalled(self.ledger.search.kernel, claims[-1], said, some="some" in moods)
        ):
            return False
        self.ledger.remark(Remark(clause.start, rest[-1].end, "verified"))
        return True

    def _note_sorts(self, clause: Clause, words: Sequence[str]) -> None:
        sort = next((word for word in words if word in ("orthogonal", "diagonal")), None)
        sort = sort or next(
            (sort for start, sort in _SORTS.items() for word in words if word.startswith(start)), None
        )
        for stretch in clause.stretches if sort else ():
            self.letters.sorts[stretch.sides[0][0].value] = sort or ""

    def _letter(self, clause: Clause) -> None:
        self._note_sorts(clause, clause.words)
        arbitrary = clause.mood == "any" or bool({"any", "arbitrary"} & {*clause.words})
        for stretch in clause.stretches:
            tokens = stretch.sides[0]
            if (
                tokens[0].value in "ijkl"
                and len(tokens) == 1
                and clause.mood == "any"
                and tokens[0].value not in self.letters.setting.names
            ):
                continue  # a free index stands for every index anyway
            if isinstance(own := self.letters.own(tokens[0].value), t.Symbol) and (
                arbitrary or "be" in clause.words
            ):
                if self.ledger.is_pinned(own):
                    self.ledger.remark(
                        Remark(
                            clause.start,
                            clause.end,
                            "undecided",
                            "This letter has a meaning already",
                            "undecided",
                        )
                    )
                self.letters.forget(own.name)
            if arbitrary or clause.words:
                self.letters.introduce(tokens)
            term = self.letters.sides([tokens])[0].term
            sort = next(
                (sort for start, sort in _SORTS.items() for word in clause.words if word.startswith(start)),
                None,
            )
            if sort and sort != ("number" if term.is_scalar else "vector" if term.is_vector else "matrix"):
                raise LookupError(sort)
            if isinstance(term, t.Symbol) and self.letters.own(term.name):
                self.ledger.introduce(
                    term,
                    "some"
                    if clause.mood == "some" or "some" in clause.words
                    else "any"
                    if arbitrary
                    else "let",
                    bare=not stretch.relations and "nonzero" not in clause.words,
                )
            claims: list[Claim] = [nonzero(term)] * bool(stretch.relations or "nonzero" in clause.words)
            claims += [unit(term)] * ("unit" in clause.words)
            claims += [Property(word, term) for word in ("orthogonal", "diagonal") if word in clause.words]
            for claim in claims:
                self.ledger.state(
                    Said(
                        [claim],
                        clause.start,
                        clause.end,
                        clause.mood if clause.mood in INTRODUCING else "plain",
                    )
                )

    def _mention(self, clause: Clause) -> None:
        """A formula that is only spoken of says nothing, but it must have a meaning."""
        tokens = clause.stretches[0].sides[0]
        pair = (
            tokens[0].kind == "OPEN" and len(tokens) < 10 and any(token.kind == "COMMA" for token in tokens)
        )
        if len(tokens) > 1 and not pair and not (len(tokens) < 5 and is_label(tokens, frozenset())):
            before = self.letters.setting
            (side,) = self.letters.sides([tokens])
            self.letters.setting = before
            if side.error:
                self._unread(side.start, side.end, side.error.reason)
        elif tokens[0].kind == "BAD":
            raise LookupError(tokens[0].value)

    def _value(self, clause: Clause) -> None:
        """As in "which gives …", it continues the chain before it. Otherwise it must begin one."""
        (side,) = self.letters.sides(clause.stretches[0].sides)
        if side.error:
            self._unread(side.start, side.end, side.error.reason)
        elif self.chain and self.ledger.derived(Relation("=", self.chain[-1].term, side.term)):
            self._link(self.chain[-1], "=", side, clause)
            self.chain.append(side)
        else:
            self.ledger.loose.append(side)
            self.chain = [side]
        self.sides.append(side)

    def _formula(self, clause: Clause) -> None:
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
        named = self._definition(written, signs, clause)
        if named and len(written) == 2:
            self.chain = self.letters.sides(written[:1])
            return
        chain = self._continued(written[1], signs[0]) if not written[0] else []
        if not written[0] and not chain:
            raise LookupError("a left side")
        self.ledger.loose = [each for each in self.ledger.loose if each not in chain]
        sides = self.letters.sides([each for each in written if each])
        pending, labelled = "", None
        for sign, side in zip(signs if chain else ["", *signs], sides, strict=True):
            pending = sign if pending in ("", "=") else pending if sign in ("=", pending) else "?"
            if side.error:
                label = not chain and is_label(side.tokens, self.letters.theorem.names)
                labelled = side if label or _is_probability(side.tokens) else None
                if not labelled:
                    self._fault(side)
                continue
            if chain and pending != "?":
                self._link(chain[-1], pending, side, clause)
            elif labelled and not self.ledger.is_familiar(side.term):
                self._unread(labelled.start, labelled.end)
            chain, pending = [*chain, side], ""
            self.sides.append(side)
            self.ledger.search.written.append(shapes.sized(side.term, self._size()))
        kinds = set(signs) - {"="}
        joins = kinds or t.ZERO in (chain[0].term, chain[-1].term) if len(chain) > 2 else False
        if joins and (kinds <= {"≥", ">"} or kinds <= {"≤", "<"} or len(kinds) == 1) and clause.mood != "aim":
            ends = [shapes.sized(side.term, self._size()) for side in (chain[0], chain[-1])]
            if shapes.comparable(*ends):
                self.ledger.join(_relation(min(kinds, default="="), *ends))
        self.earlier = [self.chain, *self.earlier[:3]] if written[0] else []
        self.chain = chain
        self.topics[:0] = [shapes.sized(side.term, self._size()) for side in chain[:1] if side.term.is_square]

    def _continued(self, tokens: Sequence[Token], sign: str) -> list[Side]:
        """The chain that a line goes on with: reasons beside the line before may have had chains of
        their own.
        """
        chains = [each for each in (self.chain, *self.earlier) if each]
        (side,) = self.letters.sides([tokens])
        for chain in chains if chains[1:] and not side.error else ():
            if shapes.comparable(chain[-1].term, side.term) and self.ledger.derived(
                _relation(sign, chain[-1].term, side.term), 1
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
            self._unread(side.start, side.end, side.error.reason if side.error else "")

    def _is_about_indices(self, written: Sequence[Sequence[Token]]) -> bool:
        return (
            all(len(side) == 1 for side in written)
            and written[0][0].value in {*"ijl"} - self.letters.setting.names
        )

    def _definition(self, written: Sequence[Sequence[Token]], signs: Sequence[str], clause: Clause) -> bool:
        if signs[0] != "=" or not written[0] or clause.mood in ("suppose", "aim"):
            return False
        anew = clause.mood == "let" and not (
            isinstance(own := self.letters.own(written[0][0].value), t.Symbol) and self.ledger.is_pinned(own)
        )
        value = next((side for side in written[1:] if not _is_probability(side)), written[1])
        if self.letters.define(written[0], value, anew=anew) or (
            len(written) == 2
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
                if shapes.comparable(first, second) or (sign != "=" and second.is_scalar and first.is_vector):
                    chosen[claim := _relation(sign, first, second)] = one, other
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
        return [Typeset(side.start, side.end, latex(side.term)) for side in self.sides if not side.error]


def _relation(sign: str, left: Term, right: Term) -> Claim:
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
