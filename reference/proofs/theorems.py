"""The proofs themselves."""

from sympy import Identity, MatAdd, MatrixSymbol, Rational, S, Symbol, Transpose, ZeroMatrix

from reference.proofs.rules import (
    Algebra,
    Equal,
    FirstOrder,
    Gradient,
    Invertible,
    NameInverse,
    Nonzero,
    Positive,
    Proof,
    SameDeterminant,
    Singular,
    Squares,
    TrivialKernel,
)
from reference.proofs.words import Expression

n, d = Symbol("n", integer=True, positive=True), Symbol("d", integer=True, positive=True)
half, I = Rational(1, 2), Identity(d)

# Lemma 2 holds for a shift of either sign; only the ridge results need λ > 0.
k, shift, lam = Symbol("k"), Symbol("lambda"), Symbol("lambda", positive=True)
A, X, Y = MatrixSymbol("A", d, d), MatrixSymbol("X", n, d), MatrixSymbol("Y", n, 1)
v, z, theta = (MatrixSymbol(name, d, 1) for name in ("v", "z", "theta"))
M = lam * I + X.T * X


def J(theta: Expression) -> Expression:
    return lam / 2 * theta.T * theta + half * (Y - X * theta).T * (Y - X * theta)


def lemma_2_by_eigenvector() -> Proof:
    eigenpair = Equal(A * v, k * v)
    return Proof(
        "If Av = kv with v ≠ 0, then (A + λI)v = (k + λ)v.",
        (eigenpair, Nonzero(v)),
        (Algebra(Equal((A + shift * I) * v, (k + shift) * v), ((1, eigenpair, 1),)),),
    )


def lemma_2_by_determinant() -> Proof:
    return Proof(
        "If det(A − kI) = 0, then det(A + λI − (k + λ)I) = 0.",
        (Singular(A - k * I),),
        (SameDeterminant(Singular(MatAdd(A, shift * I, -(k + shift) * I))),),
    )


def lemma_1() -> Proof:
    return Proof(
        "XᵀX is symmetric and positive semi-definite.",
        (),
        (
            Algebra(Equal(Transpose(X.T * X), X.T * X)),
            Squares(Positive(z.T * X.T * X * z, strict=False), ((S.One, X * z),)),
        ),
    )


def theorem_1() -> Proof:
    return Proof(
        "For λ > 0, λI + XᵀX is invertible.",
        (Nonzero(z),),
        (Squares(Positive(z.T * M * z), ((lam, z), (S.One, X * z))), TrivialKernel(Invertible(M), z)),
    )


def gradient() -> Proof:
    return Proof(
        "∇J(θ) = (λI + XᵀX)θ − XᵀY.", (), (FirstOrder(Gradient(J(theta), theta, M * theta - X.T * Y)),)
    )


def closed_form() -> Proof:
    B = MatrixSymbol("B", d, d)
    best = B * X.T * Y
    inverse, stationary = Equal(M * B, I), Equal(M * best - X.T * Y, ZeroMatrix(d, 1))
    rise = J(best + z) - J(best)
    return Proof(
        "For λ > 0, θ* = (λI + XᵀX)⁻¹XᵀY is the only minimiser of J.",
        (Nonzero(z),),
        (
            *theorem_1().steps,
            NameInverse(inverse, B),
            Algebra(stationary, ((1, inverse, X.T * Y),)),
            Algebra(Equal(rise, half * z.T * M * z), ((z.T, stationary, 1),)),
            Squares(Positive(rise), ((lam / 2, z), (half, X * z))),
        ),
    )


def dual() -> Proof:
    # Here a point is a column of X, and Y is the diagonal matrix of the labels.
    X, Y = MatrixSymbol("X", d, n), MatrixSymbol("Y", n, n)
    w, alpha, ones = MatrixSymbol("w", d, 1), MatrixSymbol("alpha", n, 1), MatrixSymbol("1", n, 1)
    best = X * Y * alpha

    def L(w: Expression) -> Expression:
        return half * w.T * w + alpha.T * (ones - Y.T * X.T * w)

    return Proof(
        "The Lagrangian is least at w = XYα, where it equals αᵀ1 − ½αᵀYᵀXᵀXYα.",
        (),
        (
            FirstOrder(Gradient(L(w), w, w - best)),
            Squares(Positive(L(w) - L(best), strict=False), ((half, w - best),)),
            Algebra(Equal(L(best), alpha.T * ones - half * alpha.T * Y.T * X.T * X * Y * alpha)),
        ),
    )


PROOFS = {
    prove.__name__: prove()
    for prove in (
        lemma_1,
        lemma_2_by_eigenvector,
        lemma_2_by_determinant,
        theorem_1,
        gradient,
        closed_form,
        dual,
    )
}
