"""What the statements of one proof mean: its letters, its abbreviations and its pronouns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.maths.errors import MathsError
from grader.maths.proofs import letters, rigour, terms
from grader.maths.proofs.claims import Claim, nonzero
from grader.maths.proofs.shapes import UnknownSymbol, comparable, meaning
from grader.maths.proofs.statements import NO_CLAIM, SUPPOSING, Statement
from grader.maths.proofs.steps import Steps
from grader.maths.proofs.syntax import Node
from grader.maths.proofs.terms import ZERO, Term
from grader.maths.proofs.theorem import Theorem
from grader.maths.proofs.typeset import plain


class Meanings(Steps):
    def __init__(self, theorem: Theorem, sentences: Sequence[Sequence[Statement]]) -> None:
        super().__init__(theorem)
        self.symbols = theorem.symbols.copy()
        self.everything = [said for sentence in sentences for said in sentence]
        self.matrix: Term | None = None  # what "it" means
        self.chain: list[Claim] = []
        self.sized: set[str] = set()  # the letters whose shape was stated, and not inferred
        self.mentioned: list[Term] = []
        self.sought: set[str] = set()  # named in an aim, as the vector to be found
        self.some: dict[str, Statement] = {}
        self.current: Sequence[Statement] = ()

    def recalls_definition(self, sentence: Sequence[Statement]) -> bool:
        """Whether the sentence only says what a property means, as in “M is symmetric if Mᵀ = M”."""
        claims = [said for said in sentence if said.kind not in NO_CLAIM and said.kind != "square"]
        hinged = any(said.kind == "hinge" and said.text != "implies" for said in sentence[1:])
        generic = (
            bool(claims) and bool(claims[0].nodes) and letters.new_name(claims[0].nodes[0], self.symbols)
        )
        if len(claims) < 2 or not (hinged or generic) or any(said.kind == "unread" for said in sentence):
            return False
        if any(
            said.kind not in (*letters.PROPERTIES, "link", "eigenvalue", "not_eigenvalue", "spectrum")
            for said in claims
        ):
            return False
        kept = self.symbols, self.ledger, self.matrix, list(self.cautions)
        self.symbols, self.ledger = self.symbols.copy(), self.ledger.copy()
        try:
            *others, last = (self.claim(said) for said in claims)
            names = [each for each in others if each.kind not in ("=", "≠", ">", "≥")]
            if not names or (not generic and self.follows(names[-1])):
                return False
            rest = [each for each in (*others, last) if each is not names[-1] and each.kind != "symmetric"]
            main = [each for each in rest if each.kind != "≠" or each.pencil]
            quantifier = "some" if names[-1].kind == "eigenvalue" else "all"
            fair = all(
                said.text in ("", quantifier)
                for said in sentence
                if said.kind == "bind" and said.nodes != claims[0].nodes[:1]
            )
            return fair and len(main) == 1 and rigour.defines(main[0], names[-1], rest, self.ledger)
        except MathsError:
            return False
        finally:
            self.symbols, self.ledger, self.matrix, self.cautions = kept

    @property
    def supposing(self) -> bool:
        return any(said.mode in ("assume", "aim") and said.kind == "link" for said in self.current)

    def term(self, node: Node) -> Term:
        while True:
            try:
                return meaning(node, self.symbols)
            except UnknownSymbol as unknown:
                self.ledger.spend(500)
                self.introduce(
                    unknown.name, letters.likely_shape(unknown.name, self.everything, self.symbols)
                )

    def introduce(self, name: str, shape: terms.Shape) -> None:
        self.ledger.free[name] = symbol = self.symbols.add(name, shape)
        for said in self.everything:
            named = [plain(node) for node in said.nodes if node]
            if (said.text == "≠" and sorted(named) == ["0", name]) or (
                said.kind == "unit" and named == [name]
            ):
                self.cautions.append(nonzero(symbol))

    def mention(self, said: Statement, node: Node | None) -> None:
        name = letters.new_name(node, self.symbols)
        later = (each for each in self.everything if each.kind == "link" and node in each.nodes)
        if node is None or (
            name and (said.kind == "mention" or not said.text) and any(e.text == "=" for e in later)
        ):
            return
        if said.kind == "mention" and name:
            return
        self.mentioned.append(term := self.term(node))
        if said.kind == "bind" and said.text == "all" and term.name in self.symbols.positive:
            bounds = [each.text for each in self.current if each.kind == "link" and each.nodes[0] == node]
            if ">" not in bounds and not any(each.kind == "cite" for each in self.current):
                raise MathsError(f"The theorem is only about {term.name} > 0")
        if said.kind == "divide" and term.is_vector:
            self.fault(said, "divide-by-vector", f"{plain(node)} is a vector, so it cannot be divided out")
        elif said.kind == "bind" and term.name in self.ledger.free and said.text != "some":
            self.introduced.add(term.name)
            self.universal |= {term.name} if said.text == "all" else set()
            self.arbitrary |= {term.name} if said.text == "free" else set()
        elif (
            said.kind == "bind"
            and said.text == "some"
            and term.name in self.introduced - self.ledger.witnesses.keys() - self.sought
        ):
            raise MathsError(f"{term.name} is already in use")
        elif said.kind == "bind" and said.text == "some" and term.is_vector and not self.supposing:
            self.some[term.name] = said

    def defines(self, said: Statement) -> bool:
        for node, value in (said.nodes, said.nodes[::-1]):
            name = letters.new_name(node, self.symbols)
            if node and value and name and not letters.uses(replace(said, nodes=(value,)), name):
                if value.op == "number" and said.mode not in SUPPOSING:
                    return False
                self.ledger.notice(terms.group(self.term(value)))
                letters.define(node, value, self.symbols)
                self.chain = []
                return True
        return False

    def subject(self, said: Statement | None = None) -> Term:
        """The matrix that a sentence leaves to be understood."""
        about_eigenvalue = said is not None and said.kind == "eigenvector" and not said.drawn
        known = [fact.claim.args[0] for fact in self.ledger.of("eigenvalue") if about_eigenvalue]
        names = (part for each in self.current for node in each.nodes if node for part in node.walk())
        here = (self.symbols.meanings.get(part.text) for part in names if part.op == "name")
        found = next(reversed(known), None) or self.matrix or self.theorem.matrix
        found = found or next((term for term in here if term and term.is_square), None)
        if found is None:
            raise MathsError("It is not clear which matrix is meant")
        return found

    def claim(self, said: Statement) -> Claim:
        if said.kind in ("link", "squarednorm", "unit") and None in said.nodes:
            raise MathsError("It is not clear what this is said of")
        args = [self.term(node) if node else None for node in said.nodes]
        if said.kind == "squarednorm" and args[0] and args[0].is_scalar:
            return Claim("≥", (args[0], ZERO))
        if said.kind == "own_transpose":
            if args[0] and args[0].is_scalar and self.scalar_named(said):
                return Claim("=", (terms.transpose(args[0]), args[0]))
            said = replace(said, kind="symmetric")
        if said.kind == "unit" and args[0] and args[0].is_vector:
            return Claim("=", (terms.inner(args[0], args[0]), terms.ONE))
        if said.kind != "link" and (not args[0] or (said.guessed and not args[0].is_square)):
            args[0] = self.theorem.matrix if said.kind == "shifts" else self.subject(said)
        if said.kind == "shifts" and args[0] and args[2] and not args[1]:
            args[1] = terms.shifted(args[0], args[2])
        if None in args or said.kind in ("squarednorm", "unit"):
            raise MathsError("It is not clear what this is said of")
        if said.kind == "link" and said.guessed and args[0] and args[1] and not comparable(args[0], args[1]):
            # “This is …” was not about the last thing written. It may be about anything written before.
            written = (*self.mentioned, *(side for side, _, _ in self.ledger.sides("=")))
            earlier = (Claim("=", (side, args[1])) for side in written)
            fitting = [each for each in earlier if each.args[0].shape == args[1].shape]
            if said.text == "=" and (found := next(filter(self.follows, reversed(fitting)), None)):
                return found
        claim = letters.claim_of(said, list(filter(None, args)))
        named_here = any(other.at < said.at and other.kind in letters.PROPERTIES for other in self.current)
        if said.guessed and said.kind not in ("link", "shifts") and not named_here:
            known = [fact.claim.args[0] for fact in self.ledger.of("eigenvalue") if said.kind == "eigenvalue"]
            if said.kind == "singular":  # "this matrix" may be the one just worked out
                known += [side for side, _, _ in self.ledger.sides("=") if side.is_square][-1:]
            meant = (
                Claim(claim.kind, (m, *claim.args[1:]))
                for m in (claim.args[0], self.theorem.matrix, *known)
                if m
            )
            claim = next(filter(self.follows, meant), claim)
        if claim.args[0].is_square or claim.kind == "=":
            self.matrix = claim.args[0] if claim.args[0].is_square and claim.kind != "=" else None
        return claim

    def scalar_named(self, said: Statement) -> bool:
        return not said.guessed or any(other.kind == "sort" for other in self.current)
