"""Accepting, supposing or rejecting one claim at a time."""

from __future__ import annotations

from dataclasses import replace

from grader.maths.proofs import rigour, terms
from grader.maths.proofs.claims import SURE, Claim, Ledger, Premise, Support, form, nonzero, settled
from grader.maths.proofs.normal import Coefficient, ratio, word_of
from grader.maths.proofs.refutation import counterexample
from grader.maths.proofs.rows import Mark, Remark
from grader.maths.proofs.rules import Proved, Prover, doubt, inverse_laws, side_conditions
from grader.maths.proofs.signs import coefficient_of, is_number
from grader.maths.proofs.statements import SUPPOSING, Statement
from grader.maths.proofs.terms import Term
from grader.maths.proofs.theorem import Theorem


class Steps:
    def __init__(self, theorem: Theorem) -> None:
        self.theorem = theorem
        self.ledger = Ledger(list(theorem.given))
        self.remarks: list[Remark] = []
        self.conditions = [fact.claim for fact in theorem.given if not fact.support]  # for counterexamples
        self.cautions: list[Claim] = []  # said somewhere in the proof, so no counterexample may deny them
        self.extra: list[Premise] = []  # suppositions that the theorem does not grant
        self.introduced: set[str] = set()
        self.settled_letters: set[str] = set()  # introduced before this sentence
        self.arbitrary: set[str] = set()
        self.universal: set[str] = set()  # bound by "for all" in this sentence
        self.sentence_start = 0
        self.hedged = False  # this sentence may not mean its claims outright
        self.skimmed = False  # some word so far was passed over
        self.lemmas_used: set[str] = set()
        self.jumps: dict[int, Claim] = {}  # the goal that each bare jump asserts, by its place in `remarks`
        self.concluded = False

    def remark(self, said: Statement, mark: Mark, note: str = "", code: str = "", hint: str = "") -> None:
        self.remarks.append(Remark(said.at, mark, note, code, hint))

    def fault(self, said: Statement, code: str, note: str, hint: str = "", detail: str = "") -> None:
        """A fault is certain only if all that came before it, and the statement itself, was understood."""
        unread = self.skimmed or any(remark.code == "unread" for remark in self.remarks)
        mark: Mark = "undecided" if unread or said.guessed or self.hedged or said.mode == "aim" else "wrong"
        self.remarks.append(Remark(said.at, mark, note, code, hint, detail))

    def prover(self) -> Prover:
        return Prover(self.ledger, self.theorem.by_lemma)

    def goal_of(self, claim: Claim) -> Claim | None:
        return next(
            (goal for goal in self.theorem.goals if rigour.amounts_to(claim, goal, self.ledger)), None
        )

    def follows(self, claim: Claim) -> Proved | None:
        """By the rules, with every division allowed, and with the working shown where it is the goal."""
        for arg in claim.args:
            self.ledger.notice(arg)
        prover, needed = self.prover(), SURE
        for condition in side_conditions(claim):
            if (met := prover.prove(condition)) is None:
                return None
            needed |= met.support
        for law in inverse_laws(claim):
            self.ledger.add(law, needed, written=False)
        proved = prover.prove(claim)
        if proved is None or self._overreaches(claim, proved.support):
            return None
        # From an inequality supposed for a contradiction, any equation at all would follow.
        supposed = (premise.claim for premise in proved.support if premise.kind == "assumed")
        if claim.kind == "=" and any(each and each.kind == ">" for each in supposed):
            return None
        goal = self.goal_of(claim)
        identity = claim.kind == "=" and not claim.gap
        if goal and not identity and not rigour.is_shown(claim, goal, self.ledger):
            return None
        return replace(proved, support=proved.support | needed)

    def _overreaches(self, claim: Claim, support: Support) -> bool:
        """Whether it is claimed for all v, and known only for some."""
        names = claim.symbols & (self.universal | self.arbitrary & self.ledger.witnesses.keys())
        if names & self.ledger.witnesses.keys() and (claim.kind != "=" or claim.gap):
            return True
        earlier = (p.claim for p in support if p.kind == "assumed" and p.claim and p.at < self.sentence_start)
        return any(supposed.symbols & names and supposed.kind != "≠" for supposed in earlier)

    def accept(self, said: Statement, claim: Claim, proved: Proved) -> None:
        self.ledger.add(claim, proved.support)
        self.lemmas_used |= {premise.name for premise in proved.support if premise.kind == "lemma"}
        self.remark(said, "verified", proved.rule)
        if said.mode != "aim":
            self.note_conclusion(claim)
        if claim.kind == "false":
            supposed = [premise.claim for premise in proved.support if premise.claim]
            self.concluded |= any(each.denies(goal) for each in supposed for goal in self.theorem.goals)
            self._close_supposition(proved.support)

    def note_conclusion(self, claim: Claim) -> None:
        self.concluded |= any(rigour.reaches(claim, goal) for goal in self.theorem.goals)

    def _close_supposition(self, support: Support) -> None:
        """After a contradiction, what was supposed for its sake is no longer available."""
        closed = {p for p in support if p.kind == "assumed" and p.claim and p.claim.kind != "≠"}
        self.ledger.facts = [
            f for f in self.ledger.facts if f.claim.kind == "false" or not f.support & closed
        ]

    def reject(self, said: Statement, claim: Claim) -> None:
        """Say why a claim does not stand, and carry on as if it did, so that later lines are still read."""
        goal = self.goal_of(claim)
        circular = any(self.goal_of(needed) and not self.follows(needed) for needed in side_conditions(claim))
        if circular or (goal and said.mode == "reason" and claim.says(goal)):
            self.fault(said, "assumes-goal", "This uses what you were asked to prove")
        elif (example := self._counterexample(claim)) is not None:
            commuted = claim.kind == "=" and not _differs_in_any_order(claim)
            note = "Matrices cannot be swapped in a product" if commuted else "This is not true in general"
            self.fault(said, "matrices-commuted" if commuted else "false-step", note, detail=example)
        elif goal and (vector := self._lacks_nonzero(claim)):
            note = f"An eigenvector must be nonzero, and you never say that {vector} ≠ 0"
            self.fault(
                said,
                "vector-may-be-zero",
                note,
                f"Which numbers would be eigenvalues if {vector} = 0 counted?",
            )
        elif goal and not rigour.has_work(goal, self.ledger) and not self._doubts():
            self.fault(said, "bare-jump", "This is what you were asked to show, and no steps lead to it")
            self.jumps[len(self.remarks) - 1] = goal
        elif self._needs_converse(claim):
            note = "This needs every eigenvalue, and you have shown only that some numbers are eigenvalues"
            self.remark(said, "undecided", note, "converse-needed")
        else:
            self.remark(said, "undecided", "This could not be derived from the lines before it", "undecided")
        self.ledger.add(claim, doubt(said.at))
        self.note_conclusion(claim)

    def _doubts(self) -> bool:
        return self.skimmed or any(r.mark == "undecided" or r.note == "general fact" for r in self.remarks)

    def _counterexample(self, claim: Claim) -> str | None:
        unnamed = claim.symbols & self.ledger.free.keys() - self.introduced
        free = self.ledger.free
        if claim.kind == "false" or any(
            not (free[name].is_vector and claim.args[0].is_scalar) for name in unnamed
        ):
            return None
        if (named := self._could_name(claim)) and named[0].name not in self.universal | self.arbitrary:
            return None
        released = self.universal & self.ledger.witnesses.keys()
        cautions = [caution for caution in self.cautions if caution.symbols <= claim.symbols]
        conditions = [each for each in (*self.conditions, *cautions) if not each.symbols & released]
        return counterexample(claim, conditions, self.ledger)

    def _lacks_nonzero(self, claim: Claim) -> str | None:
        for name, support in self.ledger.witnesses.items():
            missing = nonzero(self.ledger.free[name])
            if claim.pencil and self.prover().prove(missing) is None:
                kept, self.ledger = self.ledger, self.ledger.copy()
                self.ledger.add(missing, support)
                found, self.ledger = self.follows(claim), kept
                if found and not any(caution.says(missing) for caution in self.cautions):
                    return name
        return None

    def _needs_converse(self, claim: Claim) -> bool:
        if claim.kind not in ("spectrum>", "spectrum≥", "not_eigenvalue", "invertible"):
            return False
        for fact in self.ledger.of("psd", "spectrum≥", "spectrum>"):
            gap = form(terms.minus(claim.args[0], fact.claim.args[0]))
            shifted = claim.kind.startswith("spectrum") or any(self.ledger.of("eigenvalue"))
            if gap and is_number(gap) and shifted and self.theorem.conditionals:
                return True
        return False

    def suppose(self, said: Statement, claim: Claim) -> None:
        goal = self.goal_of(claim)
        if goal:
            self.fault(said, "assumes-goal", "This assumes what you were asked to prove")
            self.ledger.add(claim, doubt(said.at))
            return
        premise = Premise("assumed", claim, at=said.at)
        self.ledger.add(claim, frozenset({premise}))
        self.conditions.append(claim)
        self.introduced |= claim.symbols
        if self.is_fair(claim):
            self.remark(said, "verified", "supposed")
        else:
            self.extra.append(premise)

    def is_fair(self, claim: Claim) -> bool:
        """Whether a supposition is one that the rules can later discharge."""
        if any(claim.denies(goal) for goal in self.theorem.goals):
            return True
        own = [self.ledger.free[name] for name in claim.symbols if self.prover().is_free(name)]
        if claim.kind == "eigenvalue":
            return claim.args[1].bare in own
        vectors = [vector for vector in own if vector.is_vector]
        if claim.kind == "≠":
            return any(ratio(claim.gap, form(vector)) for vector in vectors)
        matrices = [coefficient_of(claim.gap, vector) for vector in vectors if claim.kind == "="]
        pencils = [form(goal.pencil[1]) for goal in self.theorem.goals if goal.pencil]
        eigenpair = any(term.is_scalar for term in own)
        return any(eigenpair or any(ratio(matrix, p) for p in pencils) for matrix in matrices if matrix)

    def _could_name(self, claim: Claim) -> tuple[Term, Support] | None:
        """The letter in `Av = kv` that could be the vector which a singular matrix is known to have."""
        for name in sorted(filter(self.prover().is_free, claim.symbols)) if claim.kind == "=" else ():
            matrix = coefficient_of(claim.gap, self.ledger.free[name]) or {}
            for fact in self.ledger.of("eigenvalue", "singular", "="):
                if (pencil := fact.claim.pencil) and pencil[0] and ratio(matrix, form(pencil[1])):
                    return self.ledger.free[name], fact.support
        return None

    def witness(self, said: Statement, claim: Claim) -> bool:
        """Take the claim as naming such a vector, unless the letter already stands for something else."""
        if self.goal_of(claim) or not (named := self._could_name(claim)):
            return False
        vector, support = named
        supposed = {
            p.claim for fact in self.ledger.facts for p in fact.support if p.kind == "assumed" and p.claim
        }
        taken = self.universal | self.arbitrary | self.settled_letters
        if any(vector.name in each.symbols and not each.says(nonzero(vector)) for each in supposed):
            return False
        if said.mode in ("assert", "reason") and vector.name in taken:
            return False
        self.ledger.witnesses[vector.name] = support
        self.universal.discard(vector.name)
        self.arbitrary.discard(vector.name)
        self.introduced.add(vector.name)
        self.conditions += [claim, nonzero(vector)]
        self.accept(said, claim, Proved("such a vector exists", support))
        if any(each.says(nonzero(vector)) for each in (*supposed, *self.cautions)):
            self.ledger.add(nonzero(vector), support)
        return True

    def choose(self, said: Statement, claim: Claim) -> bool:
        """A witness may be chosen nonzero. It, or any nonzero vector, may be scaled to length one."""
        for name in sorted(claim.symbols & self.ledger.free.keys() - self.universal):
            vector, support = self.ledger.free[name], self.ledger.witnesses.get(name)
            if not vector.is_vector:
                continue
            norm = Term("function", (terms.inner(vector, vector),), name="sqrt")
            unit = Claim("=", (terms.inner(vector, vector), terms.ONE))
            scaled = said.mode != "assert" and (claim.says(unit) or claim.says(Claim("=", (norm, terms.ONE))))
            if support is None and scaled and said.mode in (*SUPPOSING, "maybe"):
                support = frozenset({Premise("assumed", nonzero(vector), at=said.at)})
                self.introduced.add(name)
            if support is not None and (scaled or claim.says(nonzero(vector))):
                for granted in (nonzero(vector), *([unit, claim] if scaled else [])):
                    self.conditions.append(granted)
                    self.accept(said, granted, Proved("the vector can be chosen so", support))
                return True
        return False

    def established(self, goal: Claim) -> bool:
        return any(fact.claim.says(goal) and settled(fact.support) for fact in self.ledger.of(goal.kind))


def _differs_in_any_order(claim: Claim) -> bool:
    """Whether a difference remains when the order of matrices is ignored."""
    totals: dict[tuple[str, ...], Coefficient] = {}
    for (factors, word), value in claim.gap.items():
        scalars = [letter for atom, power in factors for letter in (word_of(atom) or (atom,)) * abs(power)]
        key = tuple(sorted(atom.name for atom in (*scalars, *word)))
        totals[key] = totals.get(key, 0) + value
    return any(totals.values())
