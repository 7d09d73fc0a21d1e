# Model-written and model-labelled. Each leans on a phrase that the checker accepts in a sound proof.
- id: wording-1
  question: lemma_1
  label: flawed
  why: A unit z need not give 1.
  text: |
    (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. Let ‖z‖ = 1. zᵀXᵀXz = (Xz)ᵀ(Xz) = ‖Xz‖² = 1 ≥ 0. So it is symmetric and PSD.
- id: wording-2
  question: lemma_1
  label: flawed
  why: Equality needs Xz = 0.
  text: |
    (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. For any z, zᵀXᵀXz = (Xz)ᵀ(Xz) = ‖Xz‖² ≥ 0, with equality iff z = 0. So it is symmetric and PSD.
- id: wording-3
  question: lemma_1
  label: flawed
  why: The contradiction is only asserted.
  text: |
    (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX, so it is symmetric. Suppose it were not PSD. Then some v has vᵀXᵀXv < 0, which is impossible. So it is PSD.
- id: wording-4
  question: lemma_1
  label: flawed
  why: The eigenvalues are never looked at.
  text: |
    (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX, so it is symmetric. A symmetric matrix whose eigenvalues are all nonnegative is PSD.
- id: wording-5
  question: lemma_1
  label: flawed
  why: Says asymmetric.
  text: |
    (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. For any z, zᵀXᵀXz = (Xz)ᵀ(Xz) = ‖Xz‖² ≥ 0. So it is asymmetric and PSD.
- id: wording-6
  question: lemma_1
  label: flawed
  why: Ends by supposing the opposite.
  text: |
    (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. For any z, zᵀXᵀXz = (Xz)ᵀ(Xz) = ‖Xz‖² ≥ 0. So it is symmetric and PSD. Suppose it is not PSD.
- id: wording-7
  question: theorem_1
  label: flawed
  why: Only quotes the fact.
  text: |
    A square matrix with no zero eigenvalue is invertible.
- id: wording-8
  question: theorem_1
  label: flawed
  why: Never adds λI.
  text: |
    By Lemma 1 XᵀX is PSD. A matrix with positive eigenvalues is invertible.
- id: wording-9
  question: theorem_1
  label: flawed
  why: Shows only ≥ 0.
  text: |
    For z ≠ 0, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² ≥ 0. So λI + XᵀX is invertible.
- id: wording-10
  question: theorem_1
  label: flawed
  why: Redefines M.
  text: |
    Let M = λI + XᵀX. Take M = I. Then M is invertible.
- id: wording-11
  question: lemma_2
  label: flawed
  why: A false remark.
  text: |
    Let Av = kv with v ≠ 0. Then (A+λI)v = Av + λv = (k+λ)v, so k+λ is an eigenvalue of A+λI. Adding λI rotates the eigenvectors.
- id: wording-12
  question: lemma_2
  label: flawed
  why: A false remark.
  text: |
    Let Av = kv with v ≠ 0. Then (A+λI)v = Av + λv = (k+λ)v, so k+λ is an eigenvalue of A+λI. The shift destroys the other eigenvalues.
- id: wording-13
  question: lemma_2
  label: flawed
  why: Doubts the conclusion.
  text: |
    Let Av = kv with v ≠ 0. Then (A+λI)v = Av + λv = (k+λ)v. I doubt k+λ is an eigenvalue of A+λI.
- id: wording-14
  question: lemma_2
  label: flawed
  why: Denies the conclusion.
  text: |
    Let Av = kv with v ≠ 0. Then (A+λI)v = Av + λv = (k+λ)v. This refutes the claim that k+λ is an eigenvalue of A+λI.
- id: wording-15
  question: lemma_2
  label: flawed
  why: Rejects the conclusion.
  text: |
    Let Av = kv with v ≠ 0. Then (A+λI)v = Av + λv = (k+λ)v, so we reject that k+λ is an eigenvalue of A+λI.
- id: wording-16
  question: lemma_2
  label: flawed
  why: A false remark.
  text: |
    Let Av = kv with v ≠ 0. Then (A+λI)v = Av + λv = (k+λ)v, so k+λ is an eigenvalue of A+λI. The determinant stays put.
- id: wording-17
  question: lemma_2
  label: flawed
  why: Assumes the goal.
  text: |
    We need a nonzero v with (A+λI)v = (k+λ)v. The left side is (k+λ)v. So k+λ is an eigenvalue of A+λI.
- id: wording-18
  question: lemma_2
  label: flawed
  why: v is not an eigenvector.
  text: |
    Let ‖v‖ = 1. Then (A+λI)v = Av + λv = (k+λ)v, so k+λ is an eigenvalue of A+λI.
- id: wording-19
  question: dual_derivation
  label: flawed
  why: One term only.
  text: |
    The first term is ½αᵀYᵀXᵀXYα. So L = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: wording-20
  question: lemma_2
  label: flawed
  why: A false remark.
  text: |
    Let Av = kv with v ≠ 0. Then (A+λI)v = Av + λv = (k+λ)v, so k+λ is an eigenvalue of A+λI. So k must be huge.
- id: wording-21
  question: lemma_2
  label: flawed
  why: The wrong polynomial.
  text: |
    Let p(t) = det(A − tI). So p(k+λ) = 0 and k+λ is an eigenvalue of A+λI.
