"""Follows a proof clause by clause, and makes a remark on each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.statements import Eigenvalue, Property, Relation
from grader.maths.algebra.terms import Term
from grader.maths.errors import MathsError, ShapeError, TooLarge
from grader.maths.lines import Remark
from grader.maths.notation.labels import is_label
from grader.maths.notation.passages import Stretch
from grader.maths.proofs.chains import Chains
from grader.maths.proofs.factors import feature_maps, introduce_factors
from grader.maths.proofs.kernel import Claim, terms_of
from grader.maths.proofs.ledger import Ledger, Said
from grader.maths.proofs.letters import Letters, sort_in
from grader.maths.proofs.maxims import generic_subject, is_definition, is_maxim
from grader.maths.proofs.reading.clauses import INTRODUCING, Clause
from grader.maths.proofs.reasons import idle_reasons
from grader.maths.proofs.search import is_equation
from grader.maths.proofs.speech import Speech
from grader.maths.proofs.theories.spectra import nonzero, unit
from grader.maths.proofs.theories.spectra_phrases import qualities_in

_DECOMPOSING = ("spectral", "svd", "decompos", "eigendecomposition", "diagonaliz", "diagonalis", "eigenbasis")


@dataclass
class Checker:
    ledger: Ledger
    letters: Letters
    chains: Chains
    concluded: bool = False
    explained: bool = False  # whether any reason is given in words

    def prepare(self, clauses: Sequence[Clause]) -> None:
        """What a new letter is may be said after its first use, or go without saying."""
        for clause in clauses:
            if clause.kind == "phrase" and clause.mood in INTRODUCING:
                self.letters.note_sorts(clause.groups.get("m", ()), clause.words)
        for stretch in (each for clause in clauses if clause.mood == "let" for each in clause.stretches):
            if stretch.is_equation and len(stretch.sides[0]) == 1 < len(stretch.sides[1]):
                self.letters.later.setdefault(stretch.sides[0][0].value, stretch.sides[1])
        worded = any(word.startswith(_DECOMPOSING) for clause in clauses for word in clause.words)
        if worded or "orthogonal" in self.letters.sorts.values():
            introduce_factors(self.letters)
        for supposed in feature_maps(self.letters):
            self.ledger.state(Said([supposed], 0, 0, "some"))

    def follow(self, sentence: Sequence[Clause]) -> None:
        words = [word for clause in sentence for word in clause.words]
        variable = self.ledger.optimum and self.ledger.optimum.left
        everywhere = "everywhere" in words or any(
            each.mood == "any" and variable in self._named(each) for each in sentence
        )
        self.ledger.begin(spectral=any(word.startswith("eigen") for word in words), everywhere=everywhere)
        clauses, before = list(sentence), len(self.ledger.search.stated)
        self.letters.since = min((clause.start for clause in sentence), default=0)
        while clauses:
            clause = clauses.pop(0)
            try:
                if clause.defining and (recalled := self._recalled(clause, clauses)):
                    clauses = clauses[recalled:]
                else:
                    self._clause(clause)
            except TooLarge:
                raise
            except ShapeError as error:
                self.ledger.remark(
                    Remark(clause.start, clause.end, "wrong", error.reason, error.code, error.hint)
                )
            except (MathsError, LookupError) as error:
                self.ledger.unread(
                    clause.start, clause.end, error.reason if isinstance(error, MathsError) else ""
                )
        self.ledger.settle(self.letters.since)
        self.ledger.remarks += idle_reasons(self.ledger, sentence, before)
        # "f' = 0 at x = 1" and "‖v‖ = 0 only if v = 0" state a condition, and are not false.
        last = max((each.start for clause in sentence for each in clause.stretches), default=0)
        for said in self.ledger.sentence:
            said.conditional = is_equation(said.claim) and t.ZERO in terms_of(said.claim) and said.end <= last

    def _clause(self, clause: Clause) -> None:
        match clause.kind:
            case "formula":
                self.chains.formula(clause)
            case "phrase":
                self._phrase(clause)
            case "letter":
                self._letter(clause)
            case "value":
                self.chains.value(clause)
            case "mention":
                self._mention(clause)
            case "naming":
                self._naming(clause)
            case "cite":
                self.ledger.cite(int(clause.words[0][1:]))
            case "unread" | "iff":
                self.ledger.unread(clause.start, clause.end)
        if (
            clause.mood == "any"
            and clause.kind in ("letter", "mention", "phrase")
            and not clause.groups.keys() & {"k", "v", "sign"}
            and not qualities_in(clause.words)
        ):
            for symbol in filter(self.ledger.theorem.restricts, self._named(clause)):
                raise MathsError(f"The theorem is not about every {symbol.name}")
        self.concluded |= clause.kind == "conclude"
        self.explained |= clause.kind in ("reason", "cite", "mention") or clause.mood == "because"

    def _named(self, clause: Clause) -> list[t.Symbol]:
        """The symbols of the theorem that stand alone in it."""
        alone = (side[0].value for each in clause.stretches for side in each.sides if len(side) == 1)
        return [
            value for name in alone if isinstance(value := self.letters.theorem.values.get(name), t.Symbol)
        ]

    def _speeches(self, clause: Clause) -> Iterator[Speech]:
        """One for each thing that "it" may stand for."""
        search, spoken = self.ledger.search, self.chains.topics
        aims, eigenvalues = self.ledger.aims, search.claims(Eigenvalue)
        aimed = [term for goal in aims for term in terms_of(goal)[:1] if term.is_square]
        opening = "matrix" in clause.words or (clause.mood in INTRODUCING and not eigenvalues)
        topics: list[Term | None] = [*dict.fromkeys([*spoken[: not opening], *aimed, *spoken])]
        relations = [each.claim for each in reversed(search.facts) if isinstance(each.claim, Relation)]
        lasts: list[Term | None] = [side.term for side in self.chains.chain[-1:]]
        lasts += [term for fact in search.stated[-1:] for term in terms_of(fact.claim)[:1]]
        sums = [side for side in reversed(search.written) if isinstance(side, t.Add)]
        just = [
            each
            for said in self.ledger.sentence[-1:]
            if isinstance(each := said.claim, Property) and said.sure
        ]
        if just and clause.words[:1] == ["it"] and just[0].matrix.is_square:
            topics = [just[0].matrix]  # the subject of the clause before
        topics, lasts = topics[:3] or [None], lasts or [None]
        for topic, last in (
            *((each, lasts[0]) for each in topics),
            *((topics[0], each) for each in lasts[1:]),
        ):
            yield Speech(clause, self.letters, topic, last, search.goals, aims, eigenvalues, relations, sums)

    def _phrase(self, clause: Clause) -> None:
        if subject := generic_subject(clause):
            self._maxim(clause, subject)
            return
        # "M = XᵀX is symmetric" and "the eigenvalue k > 0" each say two things.
        items = (item for name in ("m", "k", "x") for item in clause.groups.get(name, ()))
        formulas = [item for item in items if isinstance(item, Stretch) and item.relations and item.sides[0]]
        for each in (each for each in formulas if each.is_equation):
            self.chains.formula(Clause("formula", (each,), clause.mood))
        claims, sure = self._reading(clause)
        for claim in claims:
            self.ledger.search.written += terms_of(claim) * sure
            self.ledger.state(Said([claim], clause.start, clause.end, clause.mood, sure=sure))
            self.chains.topics[:0] = [term for term in terms_of(claim)[:1] if term.is_square]
        for each in (each for each in formulas if not each.is_equation):
            self.chains.formula(Clause("formula", (each,), clause.mood))
        self.explained |= not claims
        self.concluded |= not claims and self._names_the_goal(clause.words[-1:])

    def _names_the_goal(self, words: Sequence[str]) -> bool:
        """To end on "such a matrix is invertible" is to conclude that this one is."""
        return any(getattr(goal, "quality", "") in qualities_in(words) for goal in self.ledger.search.goals)

    def _reading(self, clause: Clause) -> tuple[list[Claim], bool]:
        """What a phrase claims, and whether that is sure. A pronoun stands for whatever makes it true."""
        guesses = []
        for speech in (speech for each in (clause, *clause.rivals) for speech in self._speeches(each)):
            try:
                claims = speech.claims()
            except LookupError:
                continue
            if not speech.guessed or clause.mood in INTRODUCING or all(map(self.ledger.derived, claims)):
                return claims, not speech.guessed
            guesses.append(claims)
        if clause.mood == "suppose":
            guesses = [claims for claims in guesses if any(map(self.ledger.denies_a_goal, claims))]
        aimed = [claims for claims in guesses if any(map(self.ledger.search.is_goal, claims))]
        return (aimed if clause.mood == "aim" and aimed else guesses)[0], False

    def _maxim(self, clause: Clause, subject: Sequence[str]) -> None:
        if is_maxim(clause, subject, ()):
            self.ledger.remark(Remark(clause.start, clause.end, "verified"))
            self.concluded |= self._names_the_goal(clause.words[len(subject) :])
        else:
            note = "This is not known to hold of every such matrix"
            self.ledger.remark(Remark(clause.start, clause.end, "undecided", note, "undecided"))

    def _recalled(self, clause: Clause, rest: Sequence[Clause]) -> int:
        """How many of the clauses after it only recall what it means."""
        condition = list(takewhile(lambda each: each.mood not in ("so", "because"), rest)) or list(rest)
        sorts = dict(self.letters.sorts)
        before, subject = self.letters.setting, generic_subject(clause)
        if subject and (phrases := [at for at, each in enumerate(rest) if each.kind == "phrase"]):
            condition = list(rest[: phrases[0] + 1])
        kinds = {each.kind for each in condition} - {"reason", "letter", "naming", "iff"}
        try:
            if kinds == {"phrase"} and subject:
                recalled = is_maxim(clause, subject, condition)
            else:
                claims = next(self._speeches(clause)).claims() if kinds == {"formula"} else []
                recalled = bool(claims) and is_definition(self.ledger, self.letters, claims[-1], condition)
        except (MathsError, LookupError):
            recalled = False
        self.letters.setting, self.letters.sorts = before, sorts
        if recalled:
            self.ledger.remark(Remark(clause.start, condition[-1].end, "verified"))
        return len(condition) * recalled

    def _letter(self, clause: Clause) -> None:
        self.letters.note_sorts(clause.items, clause.words)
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
            sort = sort_in(clause.words)
            if sort and sort != shapes.sort_of(term):
                raise LookupError(sort)
            if "square" in clause.words and not term.is_square:
                raise shapes.not_square(term)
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

    def _naming(self, clause: Clause) -> None:
        """A role is harmless for a symbol of the theorem. For a new letter it may narrow the choice."""
        for stretch in clause.stretches:
            name = stretch.sides[0][0].value
            known = self.letters.setting.names | {*self.letters.setting.dimensions}
            if isinstance(self.letters.own(name), t.Symbol) or (
                len(stretch.sides[0]) == 1 and name not in known
            ):
                raise LookupError(name)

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
                self.ledger.unread(side.start, side.end, side.error.reason)
        elif tokens[0].kind == "BAD":
            raise LookupError(tokens[0].value)
