# Model-written and model-labelled.
- id: lemma-1-sound-plain
  question: lemma_1
  label: sound
  why: The usual proof.
  text: |
    (X^T X)^T = X^T (X^T)^T = X^T X, so X^T X is symmetric. For any z in R^d, z^T X^T X z = (Xz)^T (Xz) = ||Xz||^2 >= 0. Hence X^T X is PSD.
- id: lemma-1-sound-headings
  question: lemma_1
  label: sound
  why: Markdown headings.
  text: |
    **Symmetry:** $(X^\top X)^\top = X^\top X^{\top\top} = X^\top X$.

    **Positive semi-definite:** let $v \in \mathbb{R}^d$. Then $v^\top X^\top X v = \|Xv\|_2^2 \geq 0$.

    Therefore $X^\top X$ is symmetric and positive semidefinite.
- id: lemma-1-sound-named
  question: lemma_1
  label: sound
  why: Names Xz.
  text: |
    Let M = X'X. Then M' = (X'X)' = X'X = M, so M is symmetric. Take any z and set u = Xz. Then z'Mz = u'u = sum_i u_i^2 >= 0. So M is positive semi-definite.
- id: lemma-1-sound-words
  question: lemma_1
  label: sound
  why: The sign in words.
  text: |
    Using (AB)^T = B^T A^T, we have (X^T X)^T = X^T X, so it is symmetric. Also z^T X^T X z = (Xz)·(Xz) = ‖Xz‖², which is nonnegative because a squared norm is never negative. Since z was arbitrary, X^T X is positive semi-definite.
- id: lemma-1-sound-entries
  question: lemma_1
  label: sound
  why: Symmetry by entries.
  text: |
    (XᵀX)_{ij} = Σ_k X_{ki} X_{kj} = Σ_k X_{kj} X_{ki} = (XᵀX)_{ji}, so XᵀX is symmetric. For all z, zᵀXᵀXz = Σ_i (Xz)_i² ≥ 0, so XᵀX is PSD.
- id: lemma-1-sound-numpy
  question: lemma_1
  label: sound
  why: numpy notation.
  text: |
    (X.T @ X).T = X.T @ X.T.T = X.T @ X so X.T @ X is symmetric.
    for every vector z: z.T @ X.T @ X @ z = (X @ z).T @ (X @ z) = norm(X @ z)**2 >= 0
    so X.T @ X is psd
- id: lemma-1-sound-announced
  question: lemma_1
  label: sound
  why: Says first, shows after.
  text: |
    First, XᵀX is symmetric. Indeed (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. Next we show that XᵀX is positive semi-definite. We need to show zᵀXᵀXz ≥ 0 for all z. But zᵀ(XᵀX)z = ⟨Xz, Xz⟩ ≥ 0. Done.
- id: lemma-1-sound-eigenvalues
  question: lemma_1
  label: sound
  why: Through eigenvalues.
  text: |
    XᵀX is symmetric because (XᵀX)ᵀ = XᵀX. Let μ be an eigenvalue of XᵀX with eigenvector v. Then μ‖v‖² = vᵀXᵀXv = ‖Xv‖² ≥ 0, so μ ≥ 0. All eigenvalues are nonnegative, so XᵀX is positive semi-definite.
- id: lemma-1-sound-squares
  question: lemma_1
  label: sound
  why: A sum of squares.
  text: |
    Let X be an n x d matrix. The transpose of a product is the product of the transposes in reverse order, so (X^TX)^T = X^TX. Let z be an arbitrary vector in R^d. Then z^TX^TXz = (Xz)^T(Xz), which is a sum of squares and so is >= 0. Thus X^TX is symmetric and positive semi-definite.
- id: lemma-1-sound-recalled
  question: lemma_1
  label: sound
  why: Recalls the definitions.
  text: |
    A matrix M is symmetric if M^T = M. Here (X^T X)^T = X^T X. A symmetric matrix M is PSD if z^T M z ≥ 0 for all z. Here z^T X^T X z = ‖Xz‖² ≥ 0. So X^T X is symmetric and PSD.
- id: lemma-1-flawed-strict
  question: lemma_1
  label: flawed
  why: Claims > 0.
  text: |
    (XᵀX)ᵀ = XᵀX so it is symmetric. For z ≠ 0, zᵀXᵀXz = ‖Xz‖² > 0, so XᵀX is PSD.
- id: lemma-1-flawed-order
  question: lemma_1
  label: flawed
  why: The transpose keeps the order.
  text: |
    (XᵀX)ᵀ = XXᵀ = XᵀX so XᵀX is symmetric. zᵀXᵀXz = ‖Xz‖² ≥ 0 so XᵀX is PSD.
- id: lemma-1-flawed-no-symmetry
  question: lemma_1
  label: flawed
  why: Symmetry is left out.
  text: |
    For any z, zᵀXᵀXz = (Xz)ᵀ(Xz) = ‖Xz‖² ≥ 0. So XᵀX is positive semi-definite.
- id: lemma-1-flawed-asserted
  question: lemma_1
  label: flawed
  why: Symmetry is only asserted.
  text: |
    Clearly XᵀX is symmetric. For any z, zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is positive semi-definite.
- id: lemma-1-flawed-jump
  question: lemma_1
  label: flawed
  why: The sign is only asserted.
  text: |
    (XᵀX)ᵀ = XᵀX, so XᵀX is symmetric. For all z, zᵀXᵀXz ≥ 0, so XᵀX is positive semi-definite.
- id: lemma-1-flawed-unsquared
  question: lemma_1
  label: flawed
  why: The norm is not squared.
  text: |
    (XᵀX)ᵀ = XᵀX. For any z, zᵀXᵀXz = ‖Xz‖ ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-z-matrix
  question: lemma_1
  label: flawed
  why: z is a matrix.
  text: |
    (XᵀX)ᵀ = XᵀX. Let z ∈ R^{n×n}. Then zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-x-square
  question: lemma_1
  label: flawed
  why: X is taken square.
  text: |
    Let X ∈ R^{n×n}. (XᵀX)ᵀ = XᵀX. For any z, zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-some
  question: lemma_1
  label: flawed
  why: Only some z.
  text: |
    (XᵀX)ᵀ = XᵀX. For some z, zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-zero
  question: lemma_1
  label: flawed
  why: Only z = 0.
  text: |
    (XᵀX)ᵀ = XᵀX. Take z = 0. Then zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-definite
  question: lemma_1
  label: flawed
  why: Concludes too much.
  text: |
    (XᵀX)ᵀ = XᵀX. For any z, zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is symmetric and positive definite.
- id: lemma-1-flawed-false-maxim
  question: lemma_1
  label: flawed
  why: A false general remark.
  text: |
    (XᵀX)ᵀ = XᵀX. For any z, zᵀXᵀXz = ‖Xz‖² ≥ 0 since a squared norm is always positive. So XᵀX is symmetric and PSD.
- id: lemma-1-sound-two-parts
  question: lemma_1
  label: sound
  why: Two numbered parts.
  text: |
    (i) Symmetric. $(X^TX)^T = X^T(X^T)^T = X^TX$.
    (ii) PSD. Let $z \in \mathbb{R}^d$ be arbitrary and let $y = Xz \in \mathbb{R}^n$. Then $z^TX^TXz = y^Ty = \sum_{i=1}^n y_i^2 \ge 0$, as each term is a square.
    Hence $X^TX$ is symmetric positive semi-definite.
- id: lemma-1-sound-norm
  question: lemma_1
  label: sound
  why: The norm in words.
  text: |
    We need to check two things. First, symmetry: (X^T X)^T = X^T X since (X^T)^T = X. Second, for every vector v, v^T X^T X v = (Xv)^T(Xv), which is the squared length of Xv and therefore cannot be negative. So X^T X is symmetric and positive semi-definite.
- id: lemma-1-sound-gram
  question: lemma_1
  label: sound
  why: Names the matrix.
  text: |
    Let G = XᵀX, a d×d matrix. Gᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX = G ⇒ G symmetric.
    ∀z ∈ ℝᵈ: zᵀGz = zᵀXᵀXz = ‖Xz‖² ≥ 0 ⇒ G is PSD.
- id: lemma-1-sound-holds
  question: lemma_1
  label: sound
  why: The quantifier last.
  text: |
    Taking the transpose, (X'X)' = X'X'' = X'X, so X'X equals its own transpose. Now pick any z. We have z'X'Xz = (Xz)'(Xz) = ||Xz||^2. Norms are non-negative, so z'X'Xz >= 0. Since this holds for every z, X'X is positive semidefinite.
- id: lemma-1-flawed-eigen-only
  question: lemma_1
  label: flawed
  why: Only an eigenvector.
  text: |
    (XᵀX)ᵀ = XᵀX. Let z satisfy Xz = 0. Then zᵀXᵀXz = ‖Xz‖² = 0 ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-x-symmetric
  question: lemma_1
  label: flawed
  why: X is called symmetric.
  text: |
    Since X is symmetric, (XᵀX)ᵀ = XᵀX. For all z, zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-because-symmetric
  question: lemma_1
  label: flawed
  why: Symmetric is taken to imply PSD.
  text: |
    (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX, so XᵀX is symmetric. Every symmetric matrix is PSD, so XᵀX is PSD.
- id: lemma-1-flawed-split
  question: lemma_1
  label: flawed
  why: Splits the norm.
  text: |
    (XᵀX)ᵀ = XᵀX. For all z, zᵀXᵀXz = ‖Xz‖² = ‖z‖² ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-assumed
  question: lemma_1
  label: flawed
  why: Assumes the goal.
  text: |
    Since XᵀX is PSD, zᵀXᵀXz ≥ 0 for all z. Also (XᵀX)ᵀ = XᵀX. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-entries
  question: lemma_1
  label: flawed
  why: Says that the entries are nonnegative.
  text: |
    (XᵀX)ᵀ = XᵀX. All entries of XᵀX are nonnegative, so zᵀXᵀXz = ‖Xz‖² ≥ 0 and XᵀX is symmetric and PSD.
- id: lemma-1-flawed-other
  question: lemma_1
  label: flawed
  why: Proves it of XXᵀ.
  text: |
    (XXᵀ)ᵀ = XXᵀ. For all z, zᵀXXᵀz = ‖Xᵀz‖² ≥ 0. So XXᵀ is symmetric and PSD. QED
- id: lemma-1-flawed-definition
  question: lemma_1
  label: flawed
  why: Recalls a wrong definition.
  text: |
    A matrix M is PSD if zᵀMz ≥ 0 for some z. (XᵀX)ᵀ = XᵀX and zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-unit
  question: lemma_1
  label: flawed
  why: Only one particular vector.
  text: |
    (XᵀX)ᵀ = XᵀX. Let z be an eigenvector of XᵀX. Then zᵀXᵀXz = ‖Xz‖² ≥ 0 for this particular z = 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-negative
  question: lemma_1
  label: flawed
  why: Concludes the opposite.
  text: |
    (XᵀX)ᵀ = XᵀX. For all z, zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is symmetric and not PSD.
- id: lemma-1-sound-voice-a
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Symmetry: by the rule (AB)^T = B^T A^T and (X^T)^T = X, we get (X^T X)^T = X^T (X^T)^T = X^T X.
    Semi-definiteness: let z be any vector in R^d. By associativity z^T (X^T X) z = (z^T X^T)(X z) = (Xz)^T (Xz) = ||Xz||^2 >= 0.
    Both conditions hold, so X^T X is symmetric and PSD.
- id: lemma-1-sound-voice-b
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Let $A = X^T X$. Then $A^T = (X^T X)^T = X^T X = A$, hence symmetric. For an arbitrary $u \in \mathbb{R}^d$, $u^T A u = (Xu) \cdot (Xu)$. The dot product of a vector with itself is never negative, so $u^T A u \geq 0$ and $A$ is positive semi-definite.
- id: lemma-1-sound-voice-c
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    To show that XᵀX is symmetric, take its transpose: (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. To show that it is PSD, take any z ∈ ℝ^d and write w = Xz. Then zᵀXᵀXz = wᵀw = ‖w‖² ≥ 0. This completes the proof.
- id: lemma-1-sound-voice-d
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Step 1. (X^T X)^T = X^T X, so the matrix is symmetric.
    Step 2. For all z, z^T X^T X z = norm(Xz)^2 >= 0 (a norm squared can't be negative).
    Step 3. By definition, X^T X is therefore positive semidefinite.
- id: lemma-1-sound-voice-e
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    X is n by d, so X'X is d by d. It is symmetric, as (X'X)' = X'(X')' = X'X. And for each x we have x'(X'X)x = (Xx)'(Xx) = |Xx|^2, which is at least 0. So it is also positive semi-definite.
- id: lemma-1-sound-voice-f
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    There are two things to prove.
    (a) XᵀX is symmetric: (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. ✓
    (b) XᵀX is PSD: for any z ∈ ℝᵈ, zᵀXᵀXz = (Xz)ᵀ(Xz) = ‖Xz‖² ≥ 0. ✓
- id: lemma-1-sound-voice-g
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Transposing a product reverses the order of the factors, and transposing twice gives back the original matrix, so (X^T X)^T = X^T X. This is exactly what it means for X^T X to be symmetric. Now let v be any d-dimensional vector. Then v^T X^T X v = (Xv)^T (Xv) = ||Xv||^2. A squared length can never be negative, hence v^T X^T X v >= 0 for every v, i.e. X^T X is positive semi-definite.
- id: lemma-1-sound-voice-h
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Let $S=X^TX$. Symmetry follows from $S^T=X^T(X^T)^T=S$. For positive semi-definiteness, fix $z\in\mathbb R^d$ and put $u=Xz$. Then $z^TSz=u^Tu=u_1^2+\dots+u_n^2\ge0$. As $z$ was arbitrary, $S \succeq 0$.
- id: lemma-1-flawed-equality
  question: lemma_1
  label: flawed
  why: Says when the norm vanishes, wrongly.
  text: |
    (XᵀX)ᵀ = XᵀX. For all z, zᵀXᵀXz = ‖Xz‖² ≥ 0, with equality only if z = 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-braced
  question: lemma_1
  label: flawed
  why: A false note under a brace.
  text: |
    $(X^TX)^T = X^TX$. For all $z$, $z^TX^TXz = \underbrace{\|Xz\|^2}_{>0} \ge 0$. So $X^TX$ is symmetric and PSD.
- id: lemma-1-flawed-wrong-space
  question: lemma_1
  label: flawed
  why: z has the wrong length.
  text: |
    (XᵀX)ᵀ = XᵀX. Let z ∈ R^n. Then zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-nonnegative-z
  question: lemma_1
  label: flawed
  why: Only nonnegative z.
  text: |
    (XᵀX)ᵀ = XᵀX. Let z ≥ 0. Then zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is symmetric and PSD.
- id: lemma-1-flawed-cites-itself
  question: lemma_1
  label: flawed
  why: Cites the lemma itself.
  text: |
    (XᵀX)ᵀ = XᵀX. By Lemma 1, zᵀXᵀXz ≥ 0 for all z. So XᵀX is symmetric and PSD.
- id: lemma-1-sound-voice-l
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Symmetry is quick: (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. For the second property, let z be any vector in ℝᵈ. Regrouping the factors, zᵀXᵀXz = (Xz)ᵀ(Xz) = ‖Xz‖². The square of a real number is never negative, so zᵀXᵀXz ≥ 0 regardless of z. Hence XᵀX is symmetric and PSD.
- id: lemma-1-sound-voice-m
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Write $M = X^\top X$. **Symmetric.** $M^\top = X^\top (X^\top)^\top = M$. **PSD.** For every $z$, $z^\top M z = \langle Xz, Xz\rangle = \lVert Xz\rVert^2 \ge 0$. $\blacksquare$
- id: lemma-1-sound-voice-n
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    The matrix X^T X is symmetric since transposing it gives (X^T X)^T = X^T X. It is also positive semi-definite, since for any vector w we have w^T X^T X w = ||Xw||^2 >= 0.
- id: lemma-1-sound-voice-i
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    We first verify symmetry. Using the identity (AB)^T = B^T A^T with A = X^T and B = X, (X^T X)^T = X^T (X^T)^T = X^T X. Next we verify positive semi-definiteness. Given any vector z, z^T X^T X z = (Xz)^T (Xz) = ||Xz||_2^2, and this is always greater than or equal to zero. Therefore X^T X is a symmetric positive semi-definite matrix.
- id: lemma-1-sound-voice-j
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    symmetric: (X'X)' = X'(X')' = X'X
    psd: z'X'Xz = (Xz)'(Xz) = ||Xz||^2 >= 0 for all z in R^d
    so X'X is symmetric psd
- id: lemma-1-sound-voice-k
  question: lemma_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Let z ∈ ℝᵈ. Put y = Xz, a vector in ℝⁿ. Then zᵀ(XᵀX)z = yᵀy = y₁² + … + yₙ² ≥ 0, since squares of real numbers are nonnegative. Moreover (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. Together these show that XᵀX is symmetric and positive semi-definite.
