"""Following a proof, one sentence after another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.maths import limits
from grader.maths.errors import MathsError, ShapeError
from grader.maths.proofs import letters, rigour, terms
from grader.maths.proofs.claims import Claim, Premise, form, nonzero
from grader.maths.proofs.meanings import Meanings
from grader.maths.proofs.normal import combine, ratio
from grader.maths.proofs.shapes import comparable
from grader.maths.proofs.signs import eigenpairs, quadratic
from grader.maths.proofs.statements import NO_CLAIM, SUPPOSING, Statement, in_order
from grader.maths.proofs.syntax import Node
from grader.maths.proofs.terms import EYE, ZERO, Term, describe
from grader.maths.proofs.theorem import Theorem
from grader.maths.proofs.typeset import plain

_NEGATIVE = "vector with a negative quadratic form"


class Checker(Meanings):
    def __init__(self, theorem: Theorem, sentences: Sequence[Sequence[Statement]]) -> None:
        super().__init__(theorem, sentences)
        self.announced: list[tuple[Statement, Claim]] = []
        self.eigenvectors: dict[str, Term] = {}  # named before their eigenvalue is
        self.indefinite: Term | None = None
        if len(self.everything) > limits.PROOF_STATEMENTS:
            note = f"Only proofs of up to {limits.PROOF_STATEMENTS} statements are checked"
            self.remark(self.everything[0], "undecided", note, "unread")
            return
        for sentence in filter(None, sentences):
            self.sentence(sentence)
        for said, claim in self.announced:
            self.attempt(replace(said, kind="announced", drawn=True), claim)
        for name in sorted(self.some.keys() - self.ledger.witnesses.keys()):
            self.remark(
                self.some[name], "undecided", f"It is not clear that such a {name} exists", "undecided"
            )

    def sentence(self, sentence: Sequence[Statement]) -> None:
        hinges = {said.text for said in sentence if said.kind == "hinge"}
        self.hedged = bool(hinges - {"implies", "means"}) or any(said.kind == "unread" for said in sentence)
        self.skimmed |= any(said.kind == "passed" for said in sentence)
        self.sentence_start, self.universal = min(said.at for said in sentence), set()
        self.lemmas_used, self.current, self.settled_letters = set(), sentence, set(self.introduced)
        if self.recalls_definition(sentence):
            return self.remark(sentence[0], "verified", "general fact")
        for said in in_order(sentence):
            self.attempt(said)
        cited = {said.text for said in sentence if said.kind == "cite"} & self.theorem.lemmas.keys()
        used = {name.lower() for name in self.lemmas_used}
        conditional = {lemma.name.lower() for lemma, _ in self.theorem.conditionals}
        doubts = {remark.code for remark in self.remarks if remark.at >= self.sentence_start}
        needed = used | (conditional if "converse-needed" in doubts else set())
        if (
            cited
            and needed
            and not any(said.kind == "maxim" for said in sentence)
            and (not cited & needed or ((needed & conditional) - cited and self.drawn_first))
        ):
            self.remark(
                sentence[0], "undecided", "This does not follow from the lemma that you cite", "wrong-lemma"
            )
        return None

    @property
    def drawn_first(self) -> bool:
        """Whether the sentence has one claim only, which must then be the one that its citation is for."""
        return sum(said.kind not in NO_CLAIM and said.mode != "condition" for said in self.current) == 1

    def attempt(self, said: Statement, claim: Claim | None = None) -> None:
        try:
            self.state(said, claim) if claim else self.statement(said)
        except ShapeError as error:
            unsized = self.ledger.free.keys() - self.sized
            meanings = self.symbols.meanings.items()
            inferred = [
                term for name, term in meanings if term.symbols & unsized and letters.uses(said, name)
            ]
            unsure = error.code == "shape" and (said.kind == "mention" or bool(inferred))
            unsure |= any(
                term.is_scalar for term in inferred
            )  # a letter is a number for want of a better idea
            self.fault(replace(said, guessed=said.guessed or unsure), error.code, error.reason)
        except MathsError as error:
            self.remark(
                said, "undecided", error.reason, "numeric-example" if "numeric" in error.code else "unread"
            )

    def statement(self, said: Statement) -> None:
        first = said.nodes[0] if said.nodes else None
        match said.kind:
            case "unread":
                self.remark(said, "undecided", said.text, "unread")
            case "maxim":
                self.remark(said, "verified", "general fact")
                # "A matrix with no zero eigenvalue is invertible", as the last word, draws the conclusion.
                self.concluded |= said.text == "closing" and self.everything[-1] in self.current
            case "indefinite":
                self.indefinite = self.term(first) if first else self.subject()
                self.some[_NEGATIVE] = said
            case "tight":
                self.equality_case(said, first)
            case "hinge" | "passed":
                pass
            case "example":
                self.remark(said, "undecided", "An example is not a proof", "numeric-example")
            case "commute":
                self.fault(said, "matrices-commuted", "Matrices cannot be swapped in a product")
            case "cite":
                if said.text not in self.theorem.lemmas:
                    self.remark(
                        said,
                        "undecided",
                        f"{said.text.title()} is not one that may be cited here",
                        "undecided",
                    )
            case "close":
                for goal in () if said.mode == "aim" else self.theorem.goals:
                    if not any(fact.claim.says(goal) for fact in self.ledger.facts):
                        self.state(replace(said, mode="assert", drawn=True), goal)
            case "denial":
                self.deny(said)
            case "false":
                self.state(said, Claim("false"))
            case "size" | "sort" | "square":
                self.size(said, first)
            case "bind" | "mention" | "divide":
                self.mention(said, first)
            case "both_sides":
                self.both_sides(said, first)
            case "eigenvector":
                self.eigenvector(said)
            case "eigenvalues" | "spectrum" if said.kind == "eigenvalues" or said.text == "=":
                self.all_eigenvalues(said)
            case "link" if said.text == "=" and self.defines(said):
                self.remark(said, "verified", "a definition")
            case _:
                self.state(said, self.claim(said))

    def deny(self, said: Statement) -> None:
        goal, *others = self.theorem.goals
        if others or not goal.pencil:
            raise MathsError("Say what you suppose")
        self.suppose(
            said, Claim("not_eigenvalue" if goal.pencil[0] else "eigenvalue", (goal.pencil[1], ZERO))
        )

    def equality_case(self, said: Statement, node: Node | None) -> None:
        """“… ≥ 0, with equality when u = 0” holds if that was the squared norm of u."""
        vector = self.term(node) if node else ZERO
        square = form(terms.inner(vector, vector)) if vector.is_vector else {}
        if not (self.chain and self.chain[-1].kind == "≥" and ratio(self.chain[-1].gap, square)):
            raise MathsError("It could not be decided when equality holds")
        self.remark(said, "verified", "only the zero vector has norm zero")

    def size(self, said: Statement, node: Node | None) -> None:
        written = said.text.split("×") if said.kind == "size" else []
        sizes = self.symbols.sizes
        name = letters.new_name(node, self.symbols)
        if name and written and all(size in sizes or size == "1" for size in written):
            rows, columns = (sizes.get(size, size) for size in written)
            self.introduce(name, (rows, columns))
            self.sized.add(name)
        term = self.term(node) if node else self.subject()
        if said.kind == "sort":
            fits = {"vector": "1" in term.shape and not term.is_scalar, "matrix": not term.is_scalar}
            fitting = fits.get(said.text, term.is_scalar)
        elif said.kind == "square" and term.is_scalar:
            return self.state(said, Claim("≥", (term, ZERO)))
        elif said.kind == "square":
            fitting = term.is_square
        else:
            pairs = [pair for pair in zip(written, term.shape, strict=True) if pair[1] != "?"]
            if said.mode in SUPPOSING and term.op == "symbol" and len(set(pairs)) == len(dict(pairs)):
                sizes |= {
                    own: size
                    for own, size in pairs
                    if own.isalpha() and size != "1" and term.name not in self.ledger.free
                }
            fitting = all(
                sizes.get(own, size if own.isalpha() and size != "1" else own) == size for own, size in pairs
            )
        if not fitting:
            raise ShapeError(f"{plain(node) if node else 'This'} is {describe(term.shape)}")
        return self.remark(said, "verified", "shapes")

    def both_sides(self, said: Statement, node: Node | None) -> None:
        equations = [fact.claim for fact in self.ledger.of("=") if fact.written and fact.claim.gap]
        if node and equations:
            left, right = equations[-1].args
            term = self.term(node)
            term = term if said.text == "add" else terms.negative(term)
            if term.shape == left.shape:
                self.state(
                    replace(said, mode="assert"), Claim("=", (terms.add(left, term), terms.add(right, term)))
                )

    def eigenvector(self, said: Statement) -> None:
        matrix, value, vector = (self.term(node) if node else None for node in said.nodes)
        if matrix and matrix.is_scalar and value is None:
            matrix, value = None, matrix
        matrix = matrix or self.subject(said)
        if vector is None or not matrix.is_square or (value and not value.is_scalar):
            raise MathsError("It is not clear what this is said of")
        if vector.shape != (matrix.shape[0], "1"):
            raise ShapeError(f"An eigenvector of this matrix is a vector of length {matrix.shape[0]}")
        known = [
            f.claim.args[1] for f in self.ledger.of("eigenvalue") if form(f.claim.args[0]) == form(matrix)
        ]
        fresh = (
            self.prover().is_free(vector.name) and not any(self.ledger.sides("="))
        ) or said.mode != "assert"
        value = value or next(reversed(known), None)
        if value is None and fresh and said.mode in (*SUPPOSING, "maybe"):
            self.eigenvectors[vector.name] = matrix
        elif value is None:
            image = form(terms.mul(matrix, vector))
            if not any(form(side) == image for side, _, _ in self.ledger.sides("=")) or not any(
                own == form(matrix) for own, _, _ in eigenpairs(self.ledger)
            ):
                raise MathsError("Say which eigenvalue this vector belongs to")
        else:
            self.state(said, Claim("=", (terms.mul(matrix, vector), terms.mul(value, vector))))
        self.state(replace(said, continues=False), nonzero(vector))
        if value and self.follows(claim := Claim("eigenvalue", (matrix, value))):
            self.state(said, claim)

    def all_eigenvalues(self, said: Statement) -> None:
        """“The eigenvalues of M are k + c”, where k stands for those of another matrix."""
        matrix = self.term(said.nodes[0]) if said.nodes[0] else self.subject()
        fresh = letters.new_name(said.nodes[1], self.symbols)
        value = self.term(said.nodes[1]) if said.nodes[1] else EYE
        claim = letters.claim_of(replace(said, kind="eigenvalue"), [matrix, value])
        if fresh:
            return self.suppose(said, claim)
        unnamed = [name for name in value.symbols - self.introduced if self.prover().is_free(name)]
        if len(unnamed) == 1 and not any(self.ledger.of("eigenvalue")):
            # No k has been named, so it is an eigenvalue of M − cI, if those were just spoken of.
            letter = self.ledger.free[unnamed[0]]
            unshifted = terms.shifted(matrix, _without(value, letter.name))
            discussed = (fact.claim.args[0] for fact in self.ledger.of("psd", "spectrum≥") if fact.written)
            if form(unshifted) in map(form, discussed):
                self.suppose(said, Claim("eigenvalue", (unshifted, letter)))
        for fact in self.ledger.of("eigenvalue"):
            base, generic = fact.claim.args
            shift = terms.minus(value, generic)
            names = {atom.name for factors, _ in form(shift) for atom, _ in factors}
            if self.prover().is_free(generic.bare.name) and generic.bare.name not in names and form(shift):
                shift = _without(shift, generic.bare.name)
                self.state(said, Claim("shifts", (matrix, base, shift)))
                return self.state(said, claim)
        raise MathsError("It is not clear which eigenvalues are meant")

    def state(self, said: Statement, claim: Claim) -> None:
        if said.mode == "aim":
            return self.aim(said, claim)
        earlier = self.chain if said.continues else []
        # "Take k = 1, λ = 3": the supposing goes on past the comma.
        valued = said.mode == "maybe" and claim.kind == "=" and not claim.args[1].symbols
        supposing = not said.continues and (
            said.mode in SUPPOSING or (valued and claim.args[0].op == "symbol")
        )
        if proved := self.follows(claim):
            self.accept(said, claim, proved)
        elif self.choose(said, claim) or self.witness(said, claim) or self.shows_indefinite(said, claim):
            pass
        elif supposing or self.implicitly_supposed(said, claim):
            self.suppose(said, claim)
        elif self.announces(said, claim):
            self.announced.append((said, claim))
        else:
            self.reject(said, claim)
        if said.kind == "link" and claim.kind in ("=", ">", "≥", "≠"):
            self.extend(said, claim, earlier)
        return None

    def shows_indefinite(self, said: Statement, claim: Claim) -> bool:
        """A matrix supposed not to be semi-definite has a vector that makes its quadratic form negative."""
        for vector in self.prover().vectors(self.indefinite) if self.indefinite and claim.kind == ">" else ():
            if self.indefinite and not combine(claim.gap, quadratic(self.indefinite, vector)):
                self.indefinite = None
                self.some = {
                    name: at for name, at in self.some.items() if name not in (vector.name, _NEGATIVE)
                }
                self.conditions.append(claim)
                self.ledger.add(claim, frozenset({Premise("assumed", claim, at=said.at)}))
                self.remark(said, "verified", "supposed")
                return True
        return False

    def announces(self, said: Statement, claim: Claim) -> bool:
        """Whether this only states the goal ahead of its proof."""
        goal = next(filter(claim.says, self.theorem.goals), None)
        if goal is None or said.mode != "assert" or said.kind in ("announced", "close"):
            return False
        leaned_on = not said.drawn and any(other.drawn and other.at > said.at for other in self.current)
        return not leaned_on and not (said.drawn and rigour.has_work(goal, self.ledger))

    def aim(self, said: Statement, claim: Claim) -> None:
        """An aim is not yet a fact, but it must be met by the end."""
        if proved := self.follows(claim):
            self.accept(said, claim, proved)
        elif claim.kind == "≠" and self.is_fair(claim):
            self.sought |= claim.symbols - self.introduced
            self.suppose(said, claim)
        elif not self.witness(said, claim):
            self.announced.append((replace(said, mode="assert", guessed=True, continues=False), claim))

    def implicitly_supposed(self, said: Statement, claim: Claim) -> bool:
        if said.continues or not self.is_fair(claim):
            return False
        own = claim.symbols & self.ledger.free.keys()
        if claim.kind == "=" and own & self.eigenvectors.keys() and own - self.introduced:
            return True
        if claim.kind == "eigenvalue" or claim.kind == "≠":
            return said.mode in ("maybe", "exists") or (
                claim.kind == "eigenvalue" and not own & self.introduced
            )
        leads = any(other.text == "implies" and other.kind == "hinge" for other in self.current)
        return (said.mode == "maybe" and bool(own - self.introduced)) or (
            leads and not said.drawn and not self.chain
        )

    def extend(self, said: Statement, claim: Claim, earlier: list[Claim]) -> None:
        """A chain also relates its first side to each later one."""
        if said.mode == "reason" and not said.continues and self.chain and self.chain[-1].kind == "=":
            return
        self.chain = [*earlier, claim]
        if earlier and said.nodes[1] and earlier[0].kind == "=":
            right = claim.args[0] if said.text in "<≤" else claim.args[1]
            pair = (earlier[0].args[0], right)
            kinds = {each.kind for each in self.chain} - {"="}
            whole = Claim(min(kinds, default="="), pair[:: -1 if said.text in "<≤" else 1])
            if comparable(*pair) and (proved := self.prover().prove(whole)):
                self.ledger.add(whole, proved.support)
                self.note_conclusion(whole)


def _without(term: Term, name: str) -> Term:
    return (
        ZERO
        if term.op == "symbol" and term.name == name
        else term._replace(args=tuple(_without(arg, name) for arg in term.args))
    )
