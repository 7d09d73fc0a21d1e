"""Facts about matrices, and the rules by which one follows from others. Each rule is a computation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

import sympy

from reference.proofs.words import Expression, expanded, identical


@dataclass(frozen=True)
class Equal:
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Nonzero:
    of: Expression


@dataclass(frozen=True)
class Positive:
    """A 1×1 expression is > 0, or ≥ 0 if not strict."""

    of: Expression
    strict: bool = True


@dataclass(frozen=True)
class Singular:
    """The determinant is 0."""

    of: Expression


@dataclass(frozen=True)
class Invertible:
    of: Expression


@dataclass(frozen=True)
class Gradient:
    of: Expression
    variable: Expression
    equals: Expression


Fact: TypeAlias = Equal | Nonzero | Positive | Singular | Invertible | Gradient


class Step(Protocol):
    @property
    def claim(self) -> Fact: ...

    def follows(self, known: Sequence[Fact], assumed: Sequence[Fact]) -> bool: ...


def _mentions(fact: Fact, symbol: Expression) -> bool:
    return any(isinstance(part, sympy.Basic) and part.has(symbol) for part in vars(fact).values())


@dataclass(frozen=True)
class Algebra:
    """The two sides differ by a sum of terms P(left − right)Q, each from a known equation."""

    claim: Equal
    using: tuple[tuple[Expression, Equal, Expression], ...] = ()

    def follows(self, known: Sequence[Fact], assumed: Sequence[Fact]) -> bool:
        right = self.claim.right
        for before, equation, after in self.using:
            right += before * (equation.left - equation.right) * after
        return all(equation in known for _, equation, _ in self.using) and identical(self.claim.left, right)


@dataclass(frozen=True)
class Squares:
    """The expression is Σ c·vᵀv with each c ≥ 0, directly or by a known equation."""

    claim: Positive
    terms: tuple[tuple[Expression, Expression], ...]

    def follows(self, known: Sequence[Fact], assumed: Sequence[Fact]) -> bool:
        total = sum((c * v.T * v for c, v in self.terms), sympy.ZeroMatrix(1, 1))
        equals = [fact.right for fact in known if isinstance(fact, Equal) and fact.left == self.claim.of]
        strict = any(c.is_positive and Nonzero(v) in known for c, v in self.terms)
        return (
            any(identical(form, total) for form in (self.claim.of, *equals))
            and all(c.is_nonnegative for c, _ in self.terms)
            and (strict or not self.claim.strict)
        )


@dataclass(frozen=True)
class SameDeterminant:
    """The matrix is one that is known to be singular, written another way."""

    claim: Singular

    def follows(self, known: Sequence[Fact], assumed: Sequence[Fact]) -> bool:
        return any(isinstance(fact, Singular) and identical(fact.of, self.claim.of) for fact in known)


@dataclass(frozen=True)
class TrivialKernel:
    """zᵀMz > 0 for a z of which only z ≠ 0 is assumed, so M sends no such z to 0."""

    claim: Invertible
    z: Expression

    def follows(self, known: Sequence[Fact], assumed: Sequence[Fact]) -> bool:
        M, z = self.claim.of, self.z
        constrained = any(_mentions(fact, z) for fact in assumed if fact != Nonzero(z))
        if constrained or M.has(z) or not isinstance(z, sympy.MatrixSymbol) or z.shape[1] != 1:
            return False
        return any(isinstance(f, Positive) and f.strict and identical(f.of, z.T * M * z) for f in known)


@dataclass(frozen=True)
class NameInverse:
    """MB = I, for a matrix M known to be invertible and a symbol B not used before."""

    claim: Equal
    inverse: Expression

    def follows(self, known: Sequence[Fact], assumed: Sequence[Fact]) -> bool:
        B = self.inverse
        if not isinstance(B, sympy.MatrixSymbol) or any(_mentions(fact, B) for fact in known):
            return False
        return identical(self.claim.right, sympy.Identity(B.shape[0])) and any(
            isinstance(fact, Invertible) and identical(self.claim.left, fact.of * B) for fact in known
        )


@dataclass(frozen=True)
class FirstOrder:
    """In f(x + th), the coefficient of t is hᵀg for every direction h."""

    claim: Gradient

    def follows(self, known: Sequence[Fact], assumed: Sequence[Fact]) -> bool:
        x, t = self.claim.variable, sympy.Dummy("t")
        h = sympy.MatrixSymbol(f"direction {t.dummy_index}", *x.shape)
        moved = expanded(self.claim.of.xreplace({x: x + t * h}))
        linear = {word: c.coeff(t, 1) for word, c in moved.items() if c.coeff(t, 1) != 0}
        return linear == expanded(h.T * self.claim.equals)


class InvalidStep(ValueError):
    """A step does not follow from what came before it. `number` counts from 1."""

    def __init__(self, number: int, claim: Fact) -> None:
        super().__init__(f"Step {number} does not follow: {claim}")
        self.number = number


@dataclass(frozen=True)
class Proof:
    statement: str
    assumptions: tuple[Fact, ...]
    steps: tuple[Step, ...]

    def checked(self) -> Iterator[Step]:
        """Each step, as soon as it is seen to follow; or `InvalidStep`."""
        known = list(self.assumptions)
        for number, step in enumerate(self.steps, 1):
            if not step.follows(known, self.assumptions):
                raise InvalidStep(number, step.claim)
            known.append(step.claim)
            yield step

    def check(self) -> tuple[Fact, ...]:
        """The facts that the steps establish, or `InvalidStep`."""
        return tuple(step.claim for step in self.checked())
