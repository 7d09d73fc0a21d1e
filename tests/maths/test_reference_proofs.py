"""The reference's own arguments, written as a student would, pass the checker."""

import pytest

from reference.proofs import PROOFS

AS_A_STUDENT = {
    "lemma_1": (
        "lemma_1",
        "(XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. For any z, zᵀXᵀXz = (Xz)ᵀ(Xz) ≥ 0. So XᵀX is symmetric and PSD.",
    ),
    "lemma_2_by_eigenvector": (
        "lemma_2",
        """Let v ≠ 0 be an eigenvector, so Av = kv. Then
        (A + λI)v = Av + λIv
                  = kv + λv
                  = (k + λ)v,
        so k + λ is an eigenvalue of A + λI.""",
    ),
    "lemma_2_by_determinant": (
        "lemma_2",
        "det(A + λI − (k + λ)I) = det(A − kI) = 0, so k + λ is an eigenvalue of A + λI.",
    ),
    "theorem_1": (
        "theorem_1",
        "For z ≠ 0, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² > 0. So (λI + XᵀX)z ≠ 0, and λI + XᵀX is invertible.",
    ),
    "gradient": ("gradient", "∇J(θ) = (λI + XᵀX)θ − XᵀY"),
    "closed_form": ("closed_form", "θ* = (λI + XᵀX)⁻¹XᵀY"),
    "dual": (
        "dual_derivation",
        "At w = XYα, L = ½(XYα)ᵀ(XYα) + αᵀ(1 − YᵀXᵀXYα) = αᵀ1 − ½αᵀYᵀXᵀXYα.",
    ),
}


@pytest.mark.parametrize("name", PROOFS)
def test_each_earns_full_marks(questions, mark, name):
    question, text = AS_A_STUDENT[name]
    assert mark(questions[question], text)[0] == "correct"
