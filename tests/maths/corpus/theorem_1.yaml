# Model-written and model-labelled.
- id: theorem-1-sound-form
  question: theorem_1
  label: sound
  why: The quadratic form.
  text: |
    Let z ≠ 0. Then zᵀ(λI + XᵀX)z = λzᵀz + zᵀXᵀXz = λ‖z‖² + ‖Xz‖² > 0, since λ > 0 and ‖z‖² > 0. So λI + XᵀX is positive definite, and hence invertible.
- id: theorem-1-sound-terms
  question: theorem_1
  label: sound
  why: Signs in words.
  text: |
    Write M = lam*I + X^T X. For any nonzero v we have v^T M v = lam*||v||^2 + ||Xv||^2. The first term is positive and the second term is nonnegative, so v^T M v > 0. Thus M is positive definite. A positive definite matrix is invertible, so M is invertible.
- id: theorem-1-sound-kernel
  question: theorem_1
  label: sound
  why: A trivial null space.
  text: |
    Suppose (λI + XᵀX)z = 0. Multiplying by zᵀ gives λ‖z‖² + ‖Xz‖² = 0. Both terms are nonnegative, so λ‖z‖² = 0 and therefore z = 0. The null space is trivial, so λI + XᵀX is invertible.
- id: theorem-1-sound-contradiction
  question: theorem_1
  label: sound
  why: By contradiction.
  text: |
    Suppose for contradiction that λI + XᵀX is not invertible. Then there is a v ≠ 0 with (λI + XᵀX)v = 0, so XᵀXv = −λv. So −λ is an eigenvalue of XᵀX. But −λ < 0, contradicting Lemma 1. Hence λI + XᵀX is invertible.
- id: theorem-1-sound-minus
  question: theorem_1
  label: sound
  why: Lemma 2 with −λ.
  text: |
    Let $\mu$ be an eigenvalue of $\lambda I + X^TX$. Applying Lemma 2 with $-\lambda$, we see that $\mu - \lambda$ is an eigenvalue of $X^TX$. By Lemma 1, $\mu - \lambda \ge 0$, so $\mu \ge \lambda > 0$. So zero is not an eigenvalue, and the matrix is invertible.
- id: theorem-1-sound-shifted
  question: theorem_1
  label: sound
  why: Every eigenvalue is a shifted one.
  text: |
    By Lemma 1, X^T X is PSD, so all its eigenvalues are >= 0. By Lemma 2, the eigenvalues of X^T X + λI are exactly k + λ, where k is an eigenvalue of X^T X. Since λ > 0, k + λ > 0. So X^T X + λI has no zero eigenvalue and is invertible.
- id: theorem-1-sound-prose
  question: theorem_1
  label: sound
  why: The shift in words.
  text: |
    XᵀX is positive semi-definite (Lemma 1), so its eigenvalues are non-negative. By Lemma 2 (applied with λ and with −λ), every eigenvalue of λI + XᵀX is an eigenvalue of XᵀX plus λ. Hence they are all at least λ > 0. A matrix is invertible if and only if it has no zero eigenvalue, so λI + XᵀX is invertible.
- id: theorem-1-sound-sum
  question: theorem_1
  label: sound
  why: Definite plus semi-definite.
  text: |
    λI is positive definite because λ > 0, and XᵀX is PSD by Lemma 1. The sum of a positive definite matrix and a PSD matrix is positive definite, so λI + XᵀX is positive definite and therefore invertible.
- id: theorem-1-sound-rayleigh
  question: theorem_1
  label: sound
  why: An eigenpair.
  text: |
    Let (λI + XᵀX)v = μv with v ≠ 0. Then μ‖v‖² = vᵀ(λI + XᵀX)v = λ‖v‖² + ‖Xv‖² > 0, so μ > 0. Every eigenvalue of λI + XᵀX is positive, so it is invertible.
- id: theorem-1-sound-zero-eigenvalue
  question: theorem_1
  label: sound
  why: Supposes a zero eigenvalue.
  text: |
    If 0 were an eigenvalue of λI + XᵀX, then by Lemma 2, −λ would be an eigenvalue of XᵀX. This is impossible, because XᵀX is PSD and λ > 0. So 0 is not an eigenvalue of λI + XᵀX, and λI + XᵀX is invertible.
- id: theorem-1-sound-cited
  question: theorem_1
  label: sound
  why: Cites Lemma 1 in the chain.
  text: |
    For all $z \neq 0$,
    \[ z^T(\lambda I + X^TX)z = \lambda \|z\|^2 + z^TX^TXz \geq \lambda\|z\|^2 > 0 \]
    by Lemma 1. So $\lambda I + X^TX$ is positive definite, all of its eigenvalues are positive, and it is invertible.
- id: theorem-1-sound-absurd
  question: theorem_1
  label: sound
  why: 0 > 0.
  text: |
    Assume (X'X + lam I)w = 0 for some w != 0. Then 0 = w'(X'X + lam I)w = ||Xw||^2 + lam ||w||^2 > 0, a contradiction. So X'X + lam I is nonsingular.
- id: theorem-1-flawed-gram
  question: theorem_1
  label: flawed
  why: XᵀX is taken invertible.
  text: |
    XᵀX is PSD by Lemma 1, so XᵀX is invertible. λI is invertible too, so λI + XᵀX is invertible.
- id: theorem-1-flawed-weak
  question: theorem_1
  label: flawed
  why: Only ≥ 0.
  text: |
    For any z, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² ≥ 0. So λI + XᵀX is PSD and hence invertible.
- id: theorem-1-flawed-zero
  question: theorem_1
  label: flawed
  why: z may be zero.
  text: |
    For all z, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² > 0. So λI + XᵀX is positive definite, hence invertible.
- id: theorem-1-flawed-det
  question: theorem_1
  label: flawed
  why: Splits a determinant.
  text: |
    det(λI + XᵀX) = det(λI) + det(XᵀX) > 0, so λI + XᵀX is invertible.
- id: theorem-1-flawed-inverse
  question: theorem_1
  label: flawed
  why: Uses the inverse.
  text: |
    (λI + XᵀX)⁻¹(λI + XᵀX) = I, so λI + XᵀX is invertible.
- id: theorem-1-flawed-forward
  question: theorem_1
  label: flawed
  why: Lemma 2 in one direction only.
  text: |
    Let k be an eigenvalue of XᵀX. By Lemma 1, k ≥ 0. By Lemma 2, k + λ is an eigenvalue of λI + XᵀX, and k + λ > 0. So all eigenvalues of λI + XᵀX are positive and it is invertible.
- id: theorem-1-flawed-wrong-lemma
  question: theorem_1
  label: flawed
  why: Cites Lemma 1 for Lemma 2.
  text: |
    Let μ be an eigenvalue of λI + XᵀX. By Lemma 1, μ − λ is an eigenvalue of XᵀX. So μ − λ ≥ 0 and μ > 0. Hence λI + XᵀX is invertible.
- id: theorem-1-flawed-positive
  question: theorem_1
  label: flawed
  why: PSD is taken for definite.
  text: |
    By Lemma 1 the eigenvalues of XᵀX are positive. By Lemma 2 the eigenvalues of λI + XᵀX are those of XᵀX shifted by λ. So λI + XᵀX is invertible.
- id: theorem-1-flawed-special
  question: theorem_1
  label: flawed
  why: One value of λ.
  text: |
    Let λ = 1 and z ≠ 0. Then zᵀ(λI + XᵀX)z = ‖z‖² + ‖Xz‖² > 0, so λI + XᵀX is positive definite and invertible.
- id: theorem-1-flawed-jump
  question: theorem_1
  label: flawed
  why: No steps.
  text: |
    Since λ > 0, λI + XᵀX is invertible.
- id: theorem-1-flawed-asserted
  question: theorem_1
  label: flawed
  why: Positivity is only asserted.
  text: |
    Let μ be an eigenvalue of λI + XᵀX. Then μ > 0. So λI + XᵀX is invertible.
- id: theorem-1-flawed-kernel
  question: theorem_1
  label: flawed
  why: The kernel is only asserted trivial.
  text: |
    Suppose (λI + XᵀX)z = 0. Then z = 0. So λI + XᵀX is invertible.
- id: theorem-1-flawed-null-only
  question: theorem_1
  label: flawed
  why: Only z with Xz = 0.
  text: |
    Let z ≠ 0 with Xz = 0. Then zᵀ(λI + XᵀX)z = λ‖z‖² > 0. So λI + XᵀX is positive definite and invertible.
- id: theorem-1-sound-pair
  question: theorem_1
  label: sound
  why: An eigenvector, moved across.
  text: |
    Let M = λI + XᵀX and suppose Mv = μv for some nonzero v. Then XᵀXv = (μ − λ)v, so μ − λ is an eigenvalue of XᵀX. By Lemma 1, XᵀX is PSD, so μ − λ ≥ 0, i.e. μ ≥ λ > 0. Thus M has only positive eigenvalues. In particular 0 is not an eigenvalue of M, so M is invertible.
- id: theorem-1-sound-listed
  question: theorem_1
  label: sound
  why: Lists the eigenvalues.
  text: |
    Let k_1, ..., k_d be the eigenvalues of X^T X. By Lemma 1, k_i >= 0 for all i. By Lemma 2 (in both directions), the eigenvalues of X^T X + lambda I are k_1 + lambda, ..., k_d + lambda. Each k_i + lambda >= lambda > 0, so none of them is zero. Therefore X^T X + lambda I is invertible.
- id: theorem-1-sound-only-solution
  question: theorem_1
  label: sound
  why: The only solution.
  text: |
    We show that the null space of A = λI + XᵀX is trivial. If Az = 0 then 0 = zᵀAz = λ‖z‖² + ‖Xz‖² ≥ λ‖z‖². Since λ > 0 this forces ‖z‖ = 0, so z = 0. A square matrix with trivial null space is invertible, so A is invertible.
- id: theorem-1-sound-pd
  question: theorem_1
  label: sound
  why: Definite, then eigenvalues.
  text: |
    Fix λ > 0 and let z ∈ R^d be nonzero.
    zᵀ(λI + XᵀX)z = λzᵀz + zᵀXᵀXz
      ≥ λzᵀz    (Lemma 1)
      > 0    (λ > 0, z ≠ 0)
    The matrix is symmetric, so it is positive definite. Positive definite matrices have only positive eigenvalues, so 0 is not an eigenvalue and λI + XᵀX is invertible.
- id: theorem-1-sound-singular
  question: theorem_1
  label: sound
  why: Supposes it singular.
  text: |
    Suppose not. Then 0 is an eigenvalue of $\lambda I + X^\top X$. By Lemma 2 applied to $\lambda I + X^\top X$ with shift $-\lambda$, the matrix $X^\top X$ has eigenvalue $-\lambda < 0$. But $X^\top X$ is positive semi-definite by Lemma 1, so it has no negative eigenvalues. Contradiction. Therefore $\lambda I + X^\top X$ is invertible.
- id: theorem-1-sound-negative
  question: theorem_1
  label: sound
  why: A negative square.
  text: |
    Assume λI + XᵀX is singular, so (λI + XᵀX)v = 0 for some v ≠ 0. Then ‖Xv‖² = vᵀXᵀXv = −λ‖v‖² < 0, which is impossible. Hence it is invertible.
- id: theorem-1-flawed-sum
  question: theorem_1
  label: flawed
  why: A sum of invertible matrices.
  text: |
    For z ≠ 0, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² > 0. The sum of invertible matrices is invertible, so λI + XᵀX is invertible.
- id: theorem-1-flawed-both-positive
  question: theorem_1
  label: flawed
  why: Both terms are called positive.
  text: |
    For z ≠ 0, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖². Both terms are positive, so λI + XᵀX is positive definite and invertible.
- id: theorem-1-flawed-rank
  question: theorem_1
  label: flawed
  why: Assumes full rank.
  text: |
    Assume XᵀX is invertible. For z ≠ 0, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² > 0, so λI + XᵀX is invertible.
- id: theorem-1-flawed-exists
  question: theorem_1
  label: flawed
  why: Only one z.
  text: |
    There is a z ≠ 0 with zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² > 0. So λI + XᵀX is positive definite and invertible.
- id: theorem-1-flawed-singular
  question: theorem_1
  label: flawed
  why: Concludes the opposite.
  text: |
    Suppose (λI + XᵀX)z = 0 with z ≠ 0. Then 0 = λ‖z‖² + ‖Xz‖² > 0, a contradiction. So λI + XᵀX is singular. QED
- id: theorem-1-flawed-supposed
  question: theorem_1
  label: flawed
  why: Supposes the goal.
  text: |
    Suppose λI + XᵀX is invertible. Then 0 is not an eigenvalue, so λI + XᵀX is invertible.
- id: theorem-1-flawed-cross
  question: theorem_1
  label: flawed
  why: A wrong expansion.
  text: |
    Let z ≠ 0. zᵀ(λI + XᵀX)z = λ + ‖Xz‖² > 0. So λI + XᵀX is positive definite and invertible.
- id: theorem-1-flawed-one-eigenvalue
  question: theorem_1
  label: flawed
  why: Only one eigenvalue.
  text: |
    XᵀX is PSD, so it has some eigenvalue k ≥ 0. By Lemma 2, λI + XᵀX has eigenvalue k + λ > 0. It has a nonzero eigenvalue, so it is invertible.
- id: theorem-1-flawed-notes
  question: theorem_1
  label: flawed
  why: The wrong lemma, in one direction.
  text: |
    By Lemma 1 the eigenvalues of XᵀX are at least 0. By Lemma 1, the eigenvalues of λI + XᵀX are all positive. So λI + XᵀX is invertible.
- id: theorem-1-flawed-xz
  question: theorem_1
  label: flawed
  why: Takes Xz for nonzero.
  text: |
    Let z ≠ 0. Then Xz ≠ 0, so zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² > 0, and λI + XᵀX is positive definite, hence invertible.
- id: theorem-1-sound-voice-a
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Take any nonzero z. By Lemma 1, z^T X^T X z >= 0. Also z^T z > 0 because z is nonzero, and lambda > 0. Hence z^T (lambda I + X^T X) z = lambda z^T z + z^T X^T X z > 0. In particular (lambda I + X^T X) z != 0 for every z != 0, so 0 is not an eigenvalue and lambda I + X^T X is invertible.
- id: theorem-1-sound-voice-b
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Let m be any eigenvalue of B = XᵀX + λI. Lemma 2, applied to B and the scalar −λ, shows that m − λ is an eigenvalue of B − λI = XᵀX. Lemma 1 says that XᵀX is PSD, and the eigenvalues of a PSD matrix are nonnegative. So m − λ ≥ 0, which gives m ≥ λ > 0. Therefore no eigenvalue of B is zero, and B is invertible.
- id: theorem-1-sound-voice-c
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Suppose (λI + XᵀX)v = 0 for some vector v. Take the inner product with v: λvᵀv + vᵀXᵀXv = 0, that is, λ‖v‖² + ‖Xv‖² = 0. Since λ > 0 and both terms are ≥ 0, each must be zero, so ‖v‖ = 0 and v = 0. So the kernel is {0} and the square matrix λI + XᵀX is invertible.
- id: theorem-1-sound-voice-d
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    It suffices to show that 0 is not an eigenvalue. Suppose it were, with eigenvector v. Then (λI + XᵀX)v = 0, so 0 = vᵀ(λI + XᵀX)v = λ‖v‖² + ‖Xv‖² ≥ λ‖v‖² > 0. This is a contradiction, so λI + XᵀX is invertible.
- id: theorem-1-sound-voice-e
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    By Lemma 1 every eigenvalue k of XᵀX satisfies k ≥ 0. By Lemma 2, k + λ is an eigenvalue of λI + XᵀX. Conversely, if μ is an eigenvalue of λI + XᵀX, then Lemma 2 with −λ shows that μ − λ is an eigenvalue of XᵀX. So μ ≥ λ > 0. Hence all eigenvalues of λI + XᵀX are strictly positive, and it is invertible.
- id: theorem-1-sound-voice-f
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    For $z\ne 0$: $z^\top(\lambda I+X^\top X)z=\underbrace{\lambda\|z\|^2}_{>0}+\|Xz\|^2>0$. So the matrix is positive definite $\Rightarrow$ invertible.
- id: theorem-1-sound-voice-g
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Lemma 2 holds for every real shift, so we may use it with −λ. Let t be an eigenvalue of M = λI + XᵀX. Then t − λ is an eigenvalue of M − λI = XᵀX. Since XᵀX is PSD (Lemma 1), its eigenvalues are all ≥ 0, so t − λ ≥ 0. Therefore t ≥ λ > 0, so t ≠ 0. By the given fact, M is invertible.
- id: theorem-1-sound-voice-h
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    We argue by contradiction. Assume that $M=\lambda I+X^TX$ has eigenvalue $0$, with eigenvector $v\neq 0$. Then $Mv=0$, hence $v^TMv=0$. On the other hand, $v^TMv=\lambda\|v\|^2+\|Xv\|^2>0$. These two statements contradict each other. So $M$ does not have $0$ as an eigenvalue, and thus $M$ is invertible.
- id: theorem-1-sound-voice-i
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    First note that λI + XᵀX is symmetric, being a sum of symmetric matrices. For z ≠ 0 we have zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖². Here λ‖z‖² is strictly positive and ‖Xz‖² is non-negative, so the sum is strictly positive. So λI + XᵀX is positive definite. All eigenvalues of a positive definite matrix are positive, so none is zero, and λI + XᵀX is invertible.
- id: theorem-1-sound-voice-j
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    (lam I + X^T X) z = 0
    => z^T (lam I + X^T X) z = 0
    => lam ||z||^2 + ||Xz||^2 = 0
    => lam ||z||^2 = -||Xz||^2 <= 0
    => ||z||^2 <= 0 (lam > 0)
    => z = 0
    So the columns are linearly independent and lam I + X^T X is invertible.
- id: theorem-1-sound-voice-k
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    X^T X is PSD (Lemma 1) => eigenvalues of X^T X >= 0. If mu is an eigenvalue of lam I + X^T X then mu - lam is an eigenvalue of X^T X (Lemma 2, shift -lam) => mu >= lam > 0 => no zero eigenvalue => invertible.
- id: theorem-1-flawed-all-lambda
  question: theorem_1
  label: flawed
  why: Concludes for λ = 0 too.
  text: |
    For z ≠ 0, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² > 0. So λI + XᵀX is invertible for all λ ≥ 0.
- id: theorem-1-flawed-psd-maxim
  question: theorem_1
  label: flawed
  why: PSD is said to give invertibility.
  text: |
    For z ≠ 0, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² > 0. A PSD matrix is invertible, so λI + XᵀX is invertible.
- id: theorem-1-flawed-times
  question: theorem_1
  label: flawed
  why: The eigenvalues are multiplied.
  text: |
    By Lemma 1 the eigenvalues of XᵀX are ≥ 0. The eigenvalues of λI + XᵀX are λk, where k is an eigenvalue of XᵀX. So λI + XᵀX is invertible.
- id: theorem-1-flawed-eigenvector-only
  question: theorem_1
  label: flawed
  why: Only eigenvectors of XᵀX.
  text: |
    Let v be an eigenvector of XᵀX with eigenvalue k. Then (λI + XᵀX)v = (λ + k)v and λ + k > 0. So λI + XᵀX is invertible.
- id: theorem-1-sound-voice-p
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Let μ be an arbitrary eigenvalue of λI + XᵀX. Lemma 2 (with −λ playing the role of λ) tells us that μ − λ is an eigenvalue of XᵀX. By Lemma 1 XᵀX is positive semi-definite, so every one of its eigenvalues is at least zero. Thus μ − λ ≥ 0, and so μ ≥ λ > 0. As μ was arbitrary, 0 is not an eigenvalue of λI + XᵀX, and it is invertible.
- id: theorem-1-sound-voice-q
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Take z ≠ 0 in R^d. Expanding, z^T(λI + X^TX)z = λ||z||^2 + ||Xz||^2. Since z ≠ 0 and λ > 0, λ||z||^2 > 0, while ||Xz||^2 ≥ 0. Adding, z^T(λI + X^TX)z > 0. Hence the matrix is positive definite, so all its eigenvalues are positive, so it is invertible.
- id: theorem-1-sound-voice-r
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Suppose, for the sake of contradiction, that λI + XᵀX is singular. Then there exists a nonzero vector v with (λI + XᵀX)v = 0. Rearranging, XᵀXv = −λv, meaning that XᵀX has the negative eigenvalue −λ. This contradicts the fact that XᵀX is PSD (Lemma 1). Therefore λI + XᵀX must be invertible.
- id: theorem-1-sound-voice-l
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Let λ > 0 and let v be an eigenvector of λI + XᵀX with eigenvalue μ, so v ≠ 0. Then μvᵀv = vᵀ(λI + XᵀX)v = λvᵀv + ‖Xv‖². Dividing by vᵀv > 0, μ = λ + ‖Xv‖²/‖v‖² ≥ λ > 0. So every eigenvalue is positive; in particular none equals 0. Hence λI + XᵀX is invertible.
- id: theorem-1-sound-voice-m
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    A square matrix is invertible exactly when 0 is not one of its eigenvalues, so suppose towards a contradiction that 0 is an eigenvalue of λI + XᵀX. Apply Lemma 2 to this matrix with −λ in place of λ: then 0 − λ = −λ is an eigenvalue of (λI + XᵀX) − λI = XᵀX. However, Lemma 1 tells us XᵀX is PSD, so its eigenvalues are non-negative, whereas −λ < 0. Contradiction!
- id: theorem-1-sound-voice-n
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    We prove the stronger statement that M = λI + X^T X is positive definite. M is symmetric since M^T = λI + (X^T X)^T = M. If z != 0 then z^T M z = λ z^T z + z^T X^T X z. The first summand is > 0 because λ > 0 and z != 0, and the second is >= 0 by Lemma 1. Hence z^T M z > 0. Positive definite matrices are invertible, and we are done.
- id: theorem-1-sound-voice-o
  question: theorem_1
  label: sound
  why: A sound proof in another voice.
  text: |
    Let z be in the null space of λI + XᵀX. Then 0 = zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖². A sum of non-negative numbers is zero only if each is zero, so λ‖z‖² = 0. As λ > 0, z must be the zero vector. Therefore the null space contains only the zero vector, and the matrix is invertible.
