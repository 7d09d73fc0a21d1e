"""What a proof has claimed, supposed and established so far, and what is still in doubt."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import expanded
from grader.maths.algebra.slips import is_slope
from grader.maths.algebra.statements import Convex, Eigenvalue, Minimum, Relation, Statement
from grader.maths.algebra.terms import ZERO, Term
from grader.maths.lines import Remark
from grader.maths.meaning.sides import Side
from grader.maths.proofs.kernel import Absurd, Claim, Fact, Kernel, Lemma, symbols_in, terms_of
from grader.maths.proofs.reading.narration import Mood
from grader.maths.proofs.search import DEPTH, Move, Search, is_equation, says, steps_of
from grader.maths.proofs.shown import is_shown
from grader.maths.proofs.theorem import Theorem
from grader.maths.proofs.theories import (
    calculus,
    equation_phrases,
    equations,
    expectation,
    logic,
    order,
    order_phrases,
    spectra_phrases,
    spectra_search,
)
from grader.maths.proofs.theories.spectra import nonzero
from grader.maths.proofs.theories.suppositions import closed, consequences, exists, implied

THEORIES = (equations, order, spectra_search, calculus, logic)
PHRASES = tuple(
    each
    for theory in (equation_phrases, order_phrases, spectra_phrases, calculus, expectation, logic)
    for each in theory.PHRASES
)


@dataclass
class Said:
    """One statement, with each way to read it. It is `sure` unless a pronoun had to be guessed at."""

    readings: Iterable[Claim]
    start: int
    end: int
    mood: Mood
    sure: bool = True
    supposed: tuple[Claim, ...] = ()  # what was being supposed when it was said
    cites: tuple[Lemma, ...] = ()
    everywhere: bool = False
    conditional: bool = False  # it may be an equation to solve, and not a claim
    claim: Claim = field(default_factory=Absurd)  # the reading that was taken, or else the first
    fact: Fact | None = None
    at: int = 0  # how many facts there were when it was last tried


@dataclass
class Ledger:
    theorem: Theorem
    search: Search = field(init=False)
    sentence: list[Said] = field(default_factory=list)  # what has been said in this one
    remarks: list[Remark] = field(default_factory=list)
    doubts: list[Said] = field(default_factory=list)  # what did not follow when it was said
    suppositions: dict[Claim, Said] = field(default_factory=dict)
    loose: list[Side] = field(default_factory=list)  # formulas given as a result, of we know not what
    universal: set[t.Symbol] = field(default_factory=set)  # letters said to be arbitrary
    zero_allowed: set[t.Symbol] = field(default_factory=set)
    discharged: set[Claim] = field(default_factory=set)
    achieved: list[Claim] = field(default_factory=list)  # the aims that were shown in the end
    optimum: Relation | None = None  # that the variable is at the optimum, which "set it to zero" supposes
    everywhere: bool = False  # whether this sentence speaks of every value, and so not just of the optimum
    spectral: bool = False  # whether the proof has spoken of eigenvalues

    def __post_init__(self) -> None:
        theorem = self.theorem
        kernel = Kernel(theorem.plain_world, theorem.hypotheses, theorem.lemmas.values())
        self.search = Search(kernel, [theory.tactics for theory in THEORIES], theorem.goals, is_shown)
        for fact in filter(None, map(kernel.given, theorem.hypotheses)):
            self._add(fact)
        for goal in theorem.goals:
            if isinstance(goal, Minimum) and goal.function.parameters[0] not in expanded(goal.point).free:
                self.optimum = Relation("=", goal.function.parameters[0], goal.point)
                self.search.add(kernel.assume(self.optimum))

    @property
    def aims(self) -> list[Claim]:
        """What the student has set out to show, the latest first, and then the goals."""
        said = (each for each in reversed(self.doubts) if each.mood == "aim")
        return [*(claim for each in said for claim in islice(each.readings, 1)), *self.theorem.goals]

    def begin(self, *, spectral: bool, everywhere: bool) -> None:
        """A new sentence."""
        self.sentence, self.everywhere, self.search.citing = [], everywhere, ()
        self.spectral |= spectral
        self.search.changed()

    def remark(self, remark: Remark) -> None:
        self.remarks.append(remark)

    def unread(self, start: int, end: int, why: str = "") -> None:
        self.remark(Remark(start, end, "undecided", why, "unread"))

    def _add(self, fact: Fact) -> None:
        for each in (fact, *consequences(self.search, fact)):
            self.search.add(each)

    def own_letters(self, claim: Claim) -> set[t.Symbol]:
        return symbols_in(claim) - {*self.theorem.world.symbols}

    def cite(self, place: int) -> None:
        lemma = list(self.theorem.lemmas.values())[place]
        self.search.citing += (lemma,)
        self.search.lemmas.append(lemma)
        self.search.changed()
        for claim in lemma.states if not (lemma.given or lemma.letters) else ():
            if fact := self.search.attempt(Move(logic.lemma, (lemma, {})), claim):
                self._add(fact)
                self.search.stated.append(fact)

    def introduce(self, letter: t.Symbol, how: str, *, bare: bool) -> None:
        self.search.written.append(letter)
        if how == "some":
            self.search.particular.add(letter)
        if how == "any":
            self.universal.add(letter)
            self.zero_allowed |= {letter} if bare else set()

    def denies_a_goal(self, claim: Claim) -> bool:
        kernel, denied = self.search.kernel, logic.denial(claim)
        return any(
            (denied and says(kernel, denied, aim))
            or ((other := logic.denial(aim)) and says(kernel, claim, other))
            for aim in self.aims
        )

    def is_pinned(self, letter: t.Symbol) -> bool:
        """Whether more is supposed of it than that it is not zero."""
        return any(letter in symbols_in(each) and each != nonzero(letter) for each in self.search.assumed)

    def is_familiar(self, term: Term) -> bool:
        """Whether it is a quantity of the theorem, its logarithm or its derivative, and so may bear any
        label.
        """
        kernel = self.search.kernel
        parts = [
            part
            for goal in self.theorem.goals
            for side in terms_of(goal)
            for part in (side, *(each for each in t.subterms(side) if isinstance(each, t.Call)))
        ]
        forms = [
            form
            for part in parts
            for each in (part, t.Negative(part))
            for form in (each, *[t.Function("log", (each,))] * each.is_scalar)
        ]
        slopes = (
            is_slope(term, goal.function, kernel.world.including(term))
            for goal in self.theorem.goals
            if isinstance(goal, Minimum | Convex)
        )
        return any(kernel.equal(term, form) for form in forms) or any(slopes)

    def derived(self, claim: Claim, depth: int = DEPTH) -> Fact | None:
        fact = self.search.prove(claim, depth)
        if fact and self.optimum in fact.assumptions and not self._is_a_condition(claim):
            return None
        return fact and logic.discharged(self.search.kernel, closed(self.search, fact))

    def _is_a_condition(self, claim: Claim) -> bool:
        """A wrong derivative may be zero at the optimum too, so only "= 0" and what follows rest on
        being there.
        """
        if isinstance(claim, Convex) or self.everywhere:
            return False
        if not isinstance(claim, Relation) or ZERO in (claim.left, claim.right):
            return True
        derivative = any(isinstance(part, t.Derivative) for part in t.subterms(claim.gap))
        return not derivative and not self.search.prove(Relation("=", claim.left, ZERO), 1)

    def state(self, said: Said) -> Claim | None:
        """The reading that was established or supposed, if there is one."""
        said.supposed, said.cites = tuple(self.search.assumed), self.search.citing
        said.everywhere = self.everywhere
        tried: list[Claim] = []
        for claim in said.readings:
            if not tried:
                said.claim = claim
                self.sentence.append(said)
            tried.append(claim)
            for special in logic.instances(self.search, claim):
                self._add(special)
            if (
                said.mood == "any"
                and not self.own_letters(claim)
                and not any(self.search.known(claim))
                and getattr(claim, "sign", "") in ("≥", "≤")
                and not terms_of(claim)[0].indices
            ):
                self.remark(
                    Remark(
                        said.start,
                        said.end,
                        "undecided",
                        "This claims more than the theorem does",
                        "undecided",
                    )
                )
            supposing = said.mood in ("let", "any", "some", "suppose") and not self.search.is_goal(claim)
            if said.mood != "aim" and (
                fact := self.derived(claim, DEPTH if not supposing or not self.own_letters(claim) else 1)
                or self._if_nonzero(claim)
            ):
                self._establish(fact, said)
                return claim
            if len(tried) == 1 and self._may_suppose(claim, said):
                self._suppose(claim, said)
                return claim
        if tried:
            said.readings, said.at = tried, len(self.search.facts)
            self.doubts.append(said)
        return None

    def join(self, claim: Claim) -> None:
        """What a chain says of its two ends."""
        if fact := self.derived(claim):
            self._add(fact)
            self.search.stated += [fact] * (
                not is_equation(claim) or (ZERO in terms_of(claim) and fact.by != "identity")
            )

    def _establish(self, fact: Fact, said: Said) -> None:
        said.claim, said.fact = fact.claim, fact
        self._add(fact)
        self.search.stated.append(fact)
        self.remark(Remark(said.start, said.end, "verified"))
        used = {each for step in steps_of(fact) for each in step.assumptions}
        if ended := {each for each in used - fact.assumptions if not self.own_letters(each)}:
            self.discharged |= ended
        if any(isinstance(step.claim, Absurd) for step in steps_of(fact)) and not isinstance(
            fact.claim, Absurd
        ):
            # What was supposed for the sake of a contradiction goes, with all that rested on it.
            over = used - fact.assumptions
            self.search.facts = [each for each in self.search.facts if not each.assumptions & over]
            self.search.assumed = [each for each in self.search.assumed if each not in over]
            self.search.changed()

    def _achieve(self, aim: Claim, said: Said) -> None:
        self.achieved.append(aim)
        self.remark(Remark(said.start, said.end, "verified"))

    def _if_nonzero(self, claim: Claim) -> Fact | None:
        """Whoever writes zᵀMz > 0 means z ≠ 0, unless they have said "for all z"."""
        letters = [
            each for each in self.own_letters(claim) if each.is_vector and each not in self.zero_allowed
        ]
        letters = [
            each for each in letters if not any(each in symbols_in(other) for other in self.search.assumed)
        ]
        if not (isinstance(claim, Relation) and claim.sign in "<>" and len(letters) == 1):
            return None
        self._add(self.search.kernel.assume(nonzero(letters[0])))
        self.search.assumed.append(nonzero(letters[0]))
        return self.derived(claim)

    def _may_suppose(self, claim: Claim, said: Said) -> bool:
        letters = self.own_letters(claim)
        if said.mood == "aim" or isinstance(claim, Absurd | Minimum | Convex):
            return False
        if said.mood == "suppose":
            return True
        fresh = (
            letters
            - self.universal
            - {symbol for each in self.search.assumed if is_equation(each) for symbol in symbols_in(each)}
        )
        introducing = said.mood in ("let", "any", "some") or (
            isinstance(claim, Eigenvalue) and letters - self.universal
        )
        if (fresh or introducing) and exists(self.search, claim):
            return True
        if (
            isinstance(claim, Relation)
            and claim.sign == "≠"
            and letters
            and isinstance(claim.left, t.Symbol | t.Entry)
        ):
            return said.mood not in ("so", "because") or not any(
                letters & symbols_in(each) for each in self.search.assumed
            )
        if said.mood in ("let", "any", "some"):
            # "Let" may pin a new letter down, but a long formula after it is a claim.
            lone = any(isinstance(side, t.Symbol | t.Number | t.Norm) for side in terms_of(claim))
            named = any(
                isinstance(part, t.Symbol) and part.is_scalar and part in letters
                for part in t.subterms(*terms_of(claim))
            )
            return (
                not isinstance(claim, Relation)
                or (is_equation(claim) and (lone or named) and bool(letters or said.mood == "let"))
                or isinstance(claim.left, t.Symbol)
            )
        if self.spectral and is_equation(claim) and letters <= fresh and any(implied(self.search, claim)):
            return said.mood in ("plain", "so") and len(letters) == 2  # Av = λv, with new letters for both
        if is_equation(claim) and ZERO in terms_of(claim) and not self.search.assumed:  # Mz = 0 ⇒ …
            aimed = any(
                getattr(goal, "quality", "") in ("invertible", "full column rank") for goal in self.aims
            )
            return aimed and said.mood == "plain" and any(each.is_vector for each in fresh)
        return isinstance(claim, Eigenvalue) and claim.value in fresh and said.mood == "plain"

    def _suppose(self, claim: Claim, said: Said) -> None:
        search = self.search
        for each in implied(search, claim):
            self._suppose(each, said)
        self._add(search.kernel.assume(claim))
        search.assumed.append(claim)
        self.suppositions[claim] = said
        # Av = kv, said of an eigenvalue, is about an eigenvector, unless the question gives marks for saying
        # so.
        demanded = any(
            getattr(each, "sign", "") == "≠"
            for patterns in self.theorem.shows.values()
            for pattern in patterns
            for each in pattern.statements
        )
        if self.spectral and not demanded and is_equation(claim) and exists(search, claim):
            for vector in (each for each in self.own_letters(claim) if each.is_vector):
                self._suppose(nonzero(vector), said)
        if said.mood == "any":
            self.universal |= self.own_letters(claim)
        elif said.mood == "some":
            search.particular |= self.own_letters(claim)
        self.remark(Remark(said.start, said.end, "verified"))

    def settle(self, since: int | None = None) -> None:
        """A claim may come before its reasons, as where the goal is restated first, or is worked back
        from. With `since`, those of the last sentence are tried again.
        """
        for _ in range(3):
            before = len(self.doubts)
            for said in reversed(list(self.doubts)):
                if since is not None and (
                    said.start < since or said.mood == "aim" or said.at == len(self.search.facts)
                ):
                    continue
                said.at = len(self.search.facts)
                self.search.citing, self.everywhere = said.cites, said.everywhere
                self.search.changed()
                for claim in said.readings:
                    fact = self.derived(claim) or (self._if_nonzero(claim) if said.mood == "aim" else None)
                    later = fact and any(
                        each not in said.supposed and not self.own_letters(each) and each is not self.optimum
                        for each in fact.assumptions
                    )
                    if fact and not later:
                        self.doubts.remove(said)
                        self._establish(fact, said) if said.mood != "aim" else self._achieve(claim, said)
                        break
            if len(self.doubts) in (before, 0):
                break
        self.search.citing, self.everywhere = (), False

    def context(self, said: Said, claim: Claim) -> list[Statement] | None:
        """What a counterexample must meet. None where nothing may, as inside a proof by contradiction."""
        kept: list[Statement] = []
        for each in said.supposed:
            letters = self.own_letters(each)
            if isinstance(each, Absurd) or not letters:
                return None
            if not (isinstance(each, Relation) and each.sign == "≠") and (
                letters & self.own_letters(claim) or kept
            ):
                if not (exists(self.search, each) or isinstance(each, Eigenvalue)):
                    return None
                kept.append(each)
        if self.optimum and self._is_a_condition(claim):
            kept.append(self.optimum)
        return kept
