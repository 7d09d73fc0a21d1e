# Model-written and model-labelled.
- id: lemma-2-sound-plain
  question: lemma_2
  label: sound
  why: The usual chain.
  text: |
    Let v ≠ 0 be an eigenvector, so Av = kv. Then
    (A + λI)v = Av + λIv
              = kv + λv
              = (k + λ)v,
    so k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-ascii
  question: lemma_2
  label: sound
  why: ASCII, another letter.
  text: |
    Since k is an eigenvalue of A, there is a nonzero vector x with A*x = k*x.
    Then (A + lam*I)*x = A*x + lam*x = k*x + lam*x = (k + lam)*x.
    As x != 0, A + lam*I has eigenvalue k + lam.
- id: lemma-2-sound-backwards
  question: lemma_2
  label: sound
  why: The chain run backwards.
  text: |
    Take an eigenvector u of A with eigenvalue k. Then (k + λ)u = ku + λu = Au + λIu = (A + λI)u. Hence k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-arrows
  question: lemma_2
  label: sound
  why: Equations joined by arrows.
  text: |
    Av = kv for some v ≠ 0
    ⇒ Av + λv = kv + λv
    ⇒ (A + λI)v = (k + λ)v
    ⇒ k + λ is an eigenvalue of A + λI ∎
- id: lemma-2-sound-both-sides
  question: lemma_2
  label: sound
  why: Adds to both sides.
  text: |
    By definition, Av = kv for some nonzero v. Adding λv to both sides gives (A + λI)v = (k + λ)v. Therefore k + λ is an eigenvalue of A + λI, with the same eigenvector v.
- id: lemma-2-sound-reasons
  question: lemma_2
  label: sound
  why: Reasons in brackets.
  text: |
    Suppose Aw = kw with w ≠ 0.
    (A + λI)w = Aw + λIw   (distributivity)
    = kw + λIw   (since Aw = kw)
    = kw + λw   [Iw = w]
    = (k + λ)w   (factor out w)
    So w is an eigenvector of A + λI with eigenvalue k + λ.
- id: lemma-2-sound-latex
  question: lemma_2
  label: sound
  why: An align block.
  text: |
    Let $\vec{v} \neq \vec{0}$ satisfy $A\vec{v} = k\vec{v}$. Then
    \begin{align*}
    (A + \lambda I)\vec{v} &= A\vec{v} + \lambda I \vec{v} \\
    &= k\vec{v} + \lambda\vec{v} && \text{by assumption} \\
    &= (k + \lambda)\vec{v}.
    \end{align*}
    Thus $k+\lambda$ is an eigenvalue of $A + \lambda I$. $\blacksquare$
- id: lemma-2-sound-determinant
  question: lemma_2
  label: sound
  why: By determinants.
  text: |
    k is an eigenvalue of A, so det(A − kI) = 0. Now det(A + λI − (k + λ)I) = det(A − kI) = 0, which means that k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-null-space
  question: lemma_2
  label: sound
  why: By null spaces.
  text: |
    There exists v ≠ 0 such that (A - kI)v = 0. Then ((A + λI) - (k + λ)I)v = (A - kI)v = 0, so v is in the null space of (A + λI) - (k + λ)I. Therefore k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-singular
  question: lemma_2
  label: sound
  why: By singularity.
  text: |
    Because k is an eigenvalue of A, the matrix A - kI is singular. But (A + λI) - (k + λ)I = A - kI, so (A + λI) - (k + λ)I is singular too. Hence k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-abbreviated
  question: lemma_2
  label: sound
  why: Names the shifted matrix.
  text: |
    Let B = A + λI and let v be an eigenvector of A corresponding to k. Then Bv = Av + λv = kv + λv = (k + λ)v. Since v is nonzero, k + λ is an eigenvalue of B.
- id: lemma-2-sound-restated
  question: lemma_2
  label: sound
  why: Restates the lemma first.
  text: |
    **Claim.** If A has eigenvalue k, then A + λI has eigenvalue k + λ.

    **Proof.** Let x be the corresponding eigenvector, so that Ax = kx and x ≠ 0. We compute
    $$(A+\lambda I)x = Ax + \lambda x = kx + \lambda x = (k+\lambda)x.$$
    This proves the claim.
- id: lemma-2-sound-numbered
  question: lemma_2
  label: sound
  why: A numbered list.
  text: |
    1. A has eigenvalue k, i.e. Av = kv for some v in R^n, v != 0.
    2. We want to show (A + lambda I)v = (k + lambda)v.
    3. (A + lambda I)v = Av + lambda v = kv + lambda v = (k + lambda)v.
    4. So k + lambda is an eigenvalue of A + lambda I. QED
- id: lemma-2-sound-chatty
  question: lemma_2
  label: sound
  why: Wordy, and wrapped.
  text: |
    We are given that k is an eigenvalue of A. By the definition of an
    eigenvalue, this means we can find a non-zero vector v such that Av = kv. Now let's see what
    happens when we multiply v by A + λI: (A + λI)v = Av + λv. Substituting Av = kv, we
    get (A + λI)v = kv + λv = (k + λ)v. This shows that k + λ is an eigenvalue of A + λI, as required.
- id: lemma-2-sound-iff
  question: lemma_2
  label: sound
  why: Equivalences.
  text: |
    Let v ≠ 0 with Av = kv. Then (A + λI)v = (k + λ)v ⇔ Av + λv = kv + λv ⇔ Av = kv. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-jump
  question: lemma_2
  label: flawed
  why: No steps.
  text: |
    Let v ≠ 0 with Av = kv. Then (A + λI)v = (k + λ)v, so k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-zero
  question: lemma_2
  label: flawed
  why: v is never nonzero.
  text: |
    Let v be a vector with Av = kv. Then (A + λI)v = Av + λv = kv + λv = (k + λ)v, so k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-circular
  question: lemma_2
  label: flawed
  why: Assumes the goal.
  text: |
    Suppose (A + λI)v = (k + λ)v with v ≠ 0. Then Av + λv = kv + λv, so Av = kv, which is true. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-worked-back
  question: lemma_2
  label: flawed
  why: Derives the hypothesis from the goal.
  text: |
    (A + λI)v = (k + λ)v
    ⇒ Av + λv = kv + λv
    ⇒ Av = kv, v ≠ 0.
    Hence k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-example
  question: lemma_2
  label: flawed
  why: A numeric example.
  text: |
    Take A = [[2, 0], [0, 3]], k = 2 and λ = 1. Then A + λI = [[3, 0], [0, 4]], so k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-divides
  question: lemma_2
  label: flawed
  why: Divides by a vector.
  text: |
    Av = kv with v ≠ 0. Dividing by v gives A = k. So A + λI = k + λ and k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-no-identity
  question: lemma_2
  label: flawed
  why: A + λ.
  text: |
    Let v ≠ 0 and Av = kv. (A + λ)v = Av + λv = (k + λ)v, so k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-product
  question: lemma_2
  label: flawed
  why: A false last step.
  text: |
    Let v be an eigenvector for k. (A + λI)v = Av + λv = kv + λv = kλv. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-negated
  question: lemma_2
  label: flawed
  why: The conclusion is negated.
  text: |
    Let v ≠ 0 with Av = kv. (A + λI)v = Av + λv = (k + λ)v, so k + λ is not an eigenvalue of A + λI.
- id: lemma-2-flawed-wrong-matrix
  question: lemma_2
  label: flawed
  why: Concludes about A.
  text: |
    Let v ≠ 0 with Av = kv. (A + λI)v = Av + λv = (k + λ)v, so k + λ is an eigenvalue of A. QED
- id: lemma-2-flawed-for-all
  question: lemma_2
  label: flawed
  why: Av = kv for all v.
  text: |
    Since k is an eigenvalue of A, Av = kv for all v ≠ 0. Then (A + λI)v = Av + λv = (k + λ)v, so k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-any-vector
  question: lemma_2
  label: flawed
  why: Any vector is taken for an eigenvector.
  text: |
    Let v be any nonzero vector. Then Av = kv, so (A + λI)v = Av + λv = (k + λ)v and k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-symmetric
  question: lemma_2
  label: flawed
  why: An extra assumption.
  text: |
    Assume A is symmetric. Let v ≠ 0 with Av = kv. Then (A + λI)v = Av + λv = (k + λ)v, so k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-det-sum
  question: lemma_2
  label: flawed
  why: Splits a determinant.
  text: |
    det(A - kI) = 0. So det(A + λI - (k + λ)I) = det(A - kI) + det(λI - λI) = det(A) - k = 0. Hence k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-false-aside
  question: lemma_2
  label: flawed
  why: A false remark beside a true chain.
  text: |
    Every matrix is diagonalizable, so there is v ≠ 0 with Av = kv. Then (A + λI)v = Av + λv = (k + λ)v, so k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-keywords
  question: lemma_2
  label: flawed
  why: Only words.
  text: |
    The eigenvector is nonzero and the identity shifts things, so by linearity k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-eigenpair
  question: lemma_2
  label: sound
  why: An eigenpair.
  text: |
    Let (k, x) be an eigenpair of A, so Ax = kx with x ≠ 0.
    Consider (A + λI)x. By distributivity, (A + λI)x = Ax + λIx. Since Ix = x, this equals kx + λx = (k + λ)x.
    Thus x is also an eigenvector of A + λI, and the corresponding eigenvalue is k + λ.
- id: lemma-2-sound-terse
  question: lemma_2
  label: sound
  why: Terse.
  text: |
    Av=kv, v≠0
    (A+λI)v=Av+λv=kv+λv=(k+λ)v
    ∴ k+λ is an eigenvalue of A+λI
- id: lemma-2-sound-exists
  question: lemma_2
  label: sound
  why: Quantifier signs.
  text: |
    $k$ is an eigenvalue of $A$ $\implies \exists \mathbf{v} \neq \mathbf{0}$ s.t. $A\mathbf{v} = k\mathbf{v}$.
    $$\left(A + \lambda I\right)\mathbf{v} = A\mathbf{v} + \lambda \mathbf{v} = (k+\lambda)\mathbf{v}$$
    Since $\mathbf{v}$ is non-zero, it is an eigenvector of $A+\lambda I$ with eigenvalue $k + \lambda$.
- id: lemma-2-sound-two-equations
  question: lemma_2
  label: sound
  why: Adds two equations.
  text: |
    Let v be a nonzero eigenvector of A with eigenvalue k, so
    Av = kv   (1)
    Also, trivially,
    λIv = λv   (2)
    Adding (1) and (2): Av + λIv = kv + λv, i.e. (A + λI)v = (k + λ)v.
    So by definition k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-mu
  question: lemma_2
  label: sound
  why: Names k + λ.
  text: |
    Recall that k is an eigenvalue of A if and only if det(A - kI) = 0. Put mu = k + lambda. Then
    det((A + lambda I) - mu I) = det(A + lambda I - k I - lambda I) = det(A - k I) = 0.
    Hence mu is a root of the characteristic polynomial of A + lambda I, that is, an eigenvalue of A + lambda I.
- id: lemma-2-sound-bullets
  question: lemma_2
  label: sound
  why: Bullets.
  text: |
    - By hypothesis there exists a vector x ≠ 0 satisfying Ax = kx.
    - Multiply x by the new matrix: (A + λI)x = Ax + λx.
    - Replace Ax with kx: Ax + λx = kx + λx.
    - Factor: kx + λx = (k + λ)x.
    - Because x is not the zero vector, k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-informal
  question: lemma_2
  label: sound
  why: Informal.
  text: |
    ok so A has eigenvalue k which means Av = kv for some vector v that is not zero. then (A + lam I) v = A v + lam v = k v + lam v = (k + lam) v. thats exactly the definition of k + lam being an eigenvalue of A + lam I
- id: lemma-2-sound-goal-first
  question: lemma_2
  label: sound
  why: Says what is needed first.
  text: |
    We need to find a nonzero vector u such that (A + λI)u = (k + λ)u. Let u be an eigenvector of A associated with k, so u ≠ 0 and Au = ku. Then (A + λI)u = Au + λu = ku + λu = (k + λ)u, as desired.
- id: lemma-2-flawed-zero-vector
  question: lemma_2
  label: flawed
  why: v is the zero vector.
  text: |
    Let v = 0. Then Av = kv and (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-possibly
  question: lemma_2
  label: flawed
  why: v may be zero.
  text: |
    Let v be a vector, possibly zero, with Av = kv. (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-only
  question: lemma_2
  label: flawed
  why: Claims the only eigenvalue.
  text: |
    Let v ≠ 0, Av = kv. (A + λI)v = Av + λv = (k + λ)v. So k + λ is the only eigenvalue of A + λI.
- id: lemma-2-flawed-itself
  question: lemma_2
  label: flawed
  why: Cites itself.
  text: |
    Let v ≠ 0, Av = kv. By Lemma 2, k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-invertible
  question: lemma_2
  label: flawed
  why: An unfounded remark.
  text: |
    Let v ≠ 0, Av = kv. Since A is invertible, (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-other-vector
  question: lemma_2
  label: flawed
  why: The nonzero vector is another one.
  text: |
    Let u ≠ 0, and let Av = kv. Then (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-wrong-value
  question: lemma_2
  label: flawed
  why: Concludes k − λ.
  text: |
    Let v ≠ 0 with Av = kv. Then (A − λI)v = Av − λv = (k − λ)v. So k − λ is an eigenvalue of A − λI. QED
- id: lemma-2-flawed-aim-only
  question: lemma_2
  label: flawed
  why: Only says what is wanted.
  text: |
    Let v ≠ 0 with Av = kv. We want to show that (A + λI)v = Av + λv = (k + λ)v and that k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-shifted-vector
  question: lemma_2
  label: flawed
  why: Starts from an eigenvector of the shifted matrix.
  text: |
    Let v be an eigenvector of A + λI with eigenvalue k + λ. Then Av + λv = kv + λv, so Av = kv. Hence k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-diagonal
  question: lemma_2
  label: flawed
  why: Takes A diagonal.
  text: |
    Without loss of generality A is diagonal. Let v ≠ 0, Av = kv. (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-every
  question: lemma_2
  label: flawed
  why: Says that every vector is an eigenvector.
  text: |
    Every nonzero vector v is an eigenvector of A, so Av = kv and (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-positive
  question: lemma_2
  label: flawed
  why: Only positive λ.
  text: |
    Assume λ > 0. Let v ≠ 0, Av = kv. (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-no-ending
  question: lemma_2
  label: flawed
  why: Never concludes.
  text: |
    Let v ≠ 0, Av = kv. Then (A + λI)v = Av + λv = (k + λ)v.
- id: lemma-2-flawed-zero-matrix
  question: lemma_2
  label: flawed
  why: Cancels v.
  text: |
    Let v ≠ 0, Av = kv. Then (A − kI)v = 0, so A − kI = 0. So (A + λI)v = Av + λv = (k + λ)v and k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-commute
  question: lemma_2
  label: flawed
  why: Says that matrices commute.
  text: |
    Let v ≠ 0, Av = kv. Because matrices commute, (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-add
  question: lemma_2
  label: flawed
  why: Says that eigenvalues add.
  text: |
    Let v ≠ 0, Av = kv and λIv = λv. Eigenvalues of matrices add, so k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-det-nonzero
  question: lemma_2
  label: flawed
  why: The determinant is called nonzero.
  text: |
    det(A − kI) ≠ 0, so det(A + λI − (k + λ)I) = det(A − kI) ≠ 0 and k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-voice-a
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Let A be a square matrix with eigenvalue k. Then there is some v ≠ 0 for which Av = kv. Observe that (A + λI)v = Av + λ(Iv) = kv + λv = (k + λ)v. Since v ≠ 0, this says precisely that k + λ is an eigenvalue of A + λI (with eigenvector v).
- id: lemma-2-sound-voice-b
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Av = kv with v ≠ 0. Add λv to both sides: Av + λv = kv + λv. Write λv = λIv on the left and factor: (A + λI)v = (k + λ)v. So A + λI has k + λ as an eigenvalue.
- id: lemma-2-sound-voice-c
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    ### Proof
    By assumption there is $x\in\mathbb{R}^n\setminus\{0\}$ with $Ax=kx$. Hence
    $$
    \begin{aligned}
    (A+\lambda I)x &= Ax+\lambda Ix \quad &\text{(distributive law)}\\
    &= kx+\lambda x \quad &\text{(since } Ax = kx\text{)}\\
    &=(k+\lambda)x
    \end{aligned}
    $$
    and as $x\ne 0$ we conclude that $k+\lambda$ is an eigenvalue of $A+\lambda I$. $\square$
- id: lemma-2-sound-voice-d
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Given: Au = ku, u != 0.
    To show: k + lambda is an eigenvalue of A + lambda*I.
    (A + lambda*I) @ u = A @ u + lambda*u = k*u + lambda*u = (k + lambda)*u
    Hence proved.
- id: lemma-2-sound-voice-e
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    A number t is an eigenvalue of a matrix M exactly when det(M - tI) = 0. We know det(A - kI) = 0. Since (A + λI) - (k + λ)I = A - kI, we get det((A + λI) - (k + λ)I) = 0. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-voice-f
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    As k is an eigenvalue, A − kI has a nontrivial null space; pick a nonzero w in it, so (A − kI)w = 0. Now (A + λI − (k + λ)I)w = (A − kI)w = 0. Thus A + λI − (k + λ)I has a nontrivial null space as well, and k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-voice-g
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Suppose v is an eigenvector of A with eigenvalue k (so v is nonzero and Av = kv). I claim the same v works for A + λI. Indeed, (A + λI)v = Av + λv = kv + λv = (k + λ)v. Therefore k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-voice-h
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Let v be an eigenvector belonging to the eigenvalue k. Eigenvectors are nonzero by definition.
    Av = kv
    Av + λv = kv + λv
    (A + λI)v = (k + λ)v
    This is the eigenvalue equation for A + λI, so k + λ is one of its eigenvalues.
- id: lemma-2-sound-voice-i
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Because k is an eigenvalue of A, we can choose a vector y, not equal to 0, with Ay = ky. Applying A + λI to y and using linearity, (A + λI)y = Ay + λIy. The identity matrix leaves y unchanged, so this is ky + λy = (k + λ)y. We have found a nonzero vector that A + λI maps to k + λ times itself, so k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-voice-j
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    let x != 0 be s.t. Ax = kx
    (A + lam I)x = Ax + lam x     # distribute
                 = kx + lam x     # Ax = kx
                 = (k + lam)x
    => x is an eigenvector of A + lam I w/ eigenvalue k + lam
- id: lemma-2-sound-voice-k
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Let $\lambda \in \mathbb{R}$ and let $A \in \mathbb{R}^{n \times n}$ have eigenvalue $k$ with eigenvector $\vec v \ne \vec 0$. By definition, $A \vec v = k \vec v$. Starting from the right-hand side, $(k+\lambda)\vec v = k\vec v + \lambda \vec v = A \vec v + \lambda I \vec v = (A + \lambda I)\vec v$. Hence, $\vec v$ is an eigenvector of $A+\lambda I$ whose eigenvalue is $k+\lambda$.
- id: lemma-2-sound-voice-l
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    The eigenvalues of a matrix are the roots of its characteristic polynomial, so det(kI − A) = 0. Then det((k + λ)I − (A + λI)) = det(kI − A) = 0, and so k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-voice-m
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Pick v ≠ 0 such that Av = kv — this is possible since k is an eigenvalue. Note λIv = λv. Then:

        (A + λI)v = Av + λIv = kv + λv = (k + λ)v

    As v ≠ 0, the pair (k + λ, v) is an eigenpair of A + λI. □
- id: lemma-2-sound-voice-n
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    LHS = (A + λI)v where v is an eigenvector of A for k.
    LHS = Av + λv = kv + λv = (k + λ)v.
    So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-same-spectrum
  question: lemma_2
  label: flawed
  why: Says that the eigenvalues stay the same.
  text: |
    Let v ≠ 0, Av = kv. (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI, and A + λI has the same eigenvalues as A.
- id: lemma-2-flawed-becomes
  question: lemma_2
  label: flawed
  why: A false step in words.
  text: |
    Let v ≠ 0, Av = kv. Then λIv becomes λ. (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-false-reason
  question: lemma_2
  label: flawed
  why: A false reason in brackets.
  text: |
    Let v ≠ 0, Av = kv. (A + λI)v = Av + λv = kv + λv (since A = kI) = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-also-lambda
  question: lemma_2
  label: flawed
  why: Also calls λ an eigenvalue of A.
  text: |
    Let v ≠ 0, Av = kv. Since λ is an eigenvalue of A, (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-two-vectors
  question: lemma_2
  label: flawed
  why: Two different vectors.
  text: |
    Let v ≠ 0, Av = kv, and let u be a nonzero vector. (A + λI)u = Au + λu = ku + λu = (k + λ)u. So k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-null-zero
  question: lemma_2
  label: flawed
  why: The null vector is never nonzero.
  text: |
    (A − kI)v = 0 for some v. Then (A + λI − (k + λ)I)v = (A − kI)v = 0, so k + λ is an eigenvalue of A + λI.
- id: lemma-2-flawed-det-jump
  question: lemma_2
  label: flawed
  why: No steps, by determinants.
  text: |
    det(A + λI − (k + λ)I) = 0, so k + λ is an eigenvalue of A + λI.
- id: lemma-2-sound-voice-t
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Since k is an eigenvalue of A, by definition there exists a nonzero vector v such that Av = kv. Consider the action of A + λI on this same vector: (A + λI)v = Av + λIv = kv + λv = (k + λ)v. As v is nonzero, this exhibits k + λ as an eigenvalue of A + λI.
- id: lemma-2-sound-voice-u
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Let x be an eigenvector for the eigenvalue k. That means two things: x ≠ 0 and Ax = kx. Now
    (A + λI)x = Ax + λx  [matrix multiplication is distributive]
    = kx + λx  [x is an eigenvector of A]
    = (k + λ)x.
    So x is also an eigenvector of A + λI, but this time with eigenvalue k + λ.
- id: lemma-2-sound-voice-v
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    We know that $\det(A - kI) = 0$ as $k$ is an eigenvalue. Notice that $A - kI = (A + \lambda I) - (k + \lambda) I$; the $\lambda$ terms cancel. Substituting, $\det\big((A + \lambda I) - (k+\lambda) I\big) = 0$. This is precisely the statement that $k + \lambda$ is an eigenvalue of $A + \lambda I$.
- id: lemma-2-sound-voice-o
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Assume k is an eigenvalue of A. Then by definition there must be some nonzero vector, call it p, for which Ap = kp. Multiplying the matrix A + λI by p gives (A + λI)p = Ap + λIp = kp + λp = (k + λ)p. Because p is nonzero, k + λ satisfies the definition of an eigenvalue of A + λI.
- id: lemma-2-sound-voice-p
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Let $v$ be an eigenvector of $A$ with $Av = kv$; in particular $v \neq 0$. We calculate:
    \begin{eqnarray*}
    (A + \lambda I) v & = & Av + \lambda v \\
    & = & kv + \lambda v \\
    & = & (k + \lambda) v
    \end{eqnarray*}
    It follows that $k + \lambda$ is an eigenvalue of $A + \lambda I$, which was to be shown.
- id: lemma-2-sound-voice-q
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    k eigenvalue of A ⇒ ∃ v ≠ 0: Av = kv.
    Av + λv = kv + λv (add λv)
    (A + λI)v = (k + λ)v (factor)
    ⇒ k + λ eigenvalue of A + λI.
- id: lemma-2-sound-voice-r
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    The idea is to reuse the eigenvector. So let v be nonzero with Av = kv. On one hand (A + λI)v = Av + λv, and on the other hand Av + λv = (k + λ)v by the choice of v. Combining these, (A + λI)v = (k + λ)v. Therefore A + λI indeed has the eigenvalue k + λ.
- id: lemma-2-sound-voice-s
  question: lemma_2
  label: sound
  why: A sound proof in another voice.
  text: |
    Set B = A + λI and μ = k + λ. Then B − μI = A − kI. The right-hand side is not invertible, because k is an eigenvalue of A. So B − μI is not invertible either, which means μ is an eigenvalue of B.
