title: Ridge regression
introduction: |
  Ridge regression fits a linear model while charging for the size of its weights. It minimises

  $$J(\theta) = \frac{\lambda}{2}\|\theta\|^2 + \frac12\|Y - X\theta\|^2.$$

  You will find the minimiser, and prove that for $\lambda > 0$ there is exactly one, even when least squares
  alone has many. That is the case for your data, whose two columns are parallel:

  $$X = <<X>>, \qquad Y = <<Y>>, \qquad \lambda = <<lam>>.$$

  **Conventions.**

  - $X$ is $n \times d$: a point is a **row**. $Y$ has $n$ entries and $\theta$ has $d$.
  - There is no intercept, and the squared errors are summed, not averaged.
  - Give numbers exactly, as in `2/7`, or to three decimals.
  - You may use numpy and scipy, but not scikit-learn.
forbidden_imports: [sklearn]

questions:
  definiteness:
    title: Definiteness
    kind: function
    points: 2
    parameters: [A]
    prompt: |
      Write `definiteness(A)`. For a symmetric matrix `A` other than zero, it returns the strongest of these
      descriptions that is true: `"positive definite"`, `"positive semi-definite"`, `"negative definite"`,
      `"negative semi-definite"` or `"indefinite"`.

      Floating point seldom gives an exact 0, so count an eigenvalue smaller in size than $10^{-9}$ as 0.
    hints:
      - The signs of the eigenvalues decide it, and `np.linalg.eigvalsh` finds them.
    answer: classified
    synonyms:
      positive definite: [PD]
      positive semi-definite: [PSD]
      negative definite: [ND]
      negative semi-definite: [NSD]
    cases: definiteness_examples
    hidden: definiteness_hidden
    probes: definiteness_probes
    mistakes: [DEFINITENESS_MISTAKES]
    partial_credit:
      zero-eigenvalue-mishandled: 0.5
      definite-called-semi: 0.5

  shifted_eigenvalues:
    title: Shifted eigenvalues
    kind: vector
    any_order: true
    points: 1
    prompt: Give the eigenvalues of $X^\top X + \lambda I$ for your data, in any order.
    hints:
      - $X$ has rank one, which tells you one eigenvalue of $X^\top X$. The trace tells you the other.
    answer: shifted_spectrum
    mistakes: [EIGENVALUE_MISTAKES]

  gradient:
    kind: expression
    title: The gradient
    points: 2
    prompt: >-
      Give $\nabla_\theta J$ as a formula in $X$, $Y$, $\theta$, $\lambda$ and $I$, for any $n \times d$
      matrix $X$. Plain text (`X^T Y`, `lam*I`), Unicode and LaTeX are all read.
    symbols: &ridge_symbols {X: matrix n x d, Y: vector n, theta: vector d, lambda: positive}
    answer: (λI + XᵀX)θ − XᵀY
    hints:
      - Multiply out ‖Y − Xθ‖² = (Y − Xθ)ᵀ(Y − Xθ) first.
      - The gradient of aᵀθ is a, and that of θᵀBθ is 2Bθ when B is symmetric.
    mistakes: [GRADIENT_MISTAKES]

  closed_form:
    kind: expression
    title: The minimiser
    points: 2
    prompt: >-
      Give the minimiser $\theta^*$ of $J$ as a formula in $X$, $Y$, $\lambda$ and $I$. It must hold for every
      $X$ and every $\lambda > 0$. Write an inverse as `inv(M)` or `M^-1`.
    symbols: *ridge_symbols
    answer: (λI + XᵀX)⁻¹XᵀY
    hints:
      - Set the gradient to zero, and gather the terms in θ.
      - Which matrix multiplies θ, and on which side must its inverse go?
    follows: gradient
    mistakes: [CLOSED_FORM_MISTAKES]

  theta_star:
    title: The minimiser for your data
    kind: vector
    points: 2
    prompt: Give the $\theta^*$ that minimises $J$ for your data.
    hints:
      - $X^\top Y$ is an eigenvector of $X^\top X$ here, so you need not invert anything.
    answer: theta
    using: {y: Y}
    mistakes: [THETA_MISTAKES]

  ridge:
    title: Ridge regression in code
    kind: function
    points: 3
    parameters: [X, y, lam]
    prompt: |
      Write `ridge(X, y, lam)`, which returns $\theta^*$ for an $n \times d$ array `X`, a vector `y` of $n$
      targets and a number `lam` $> 0$. `X` may have more columns than rows, or columns that depend on each other.
    hints:
      - '`np.linalg.solve` is faster and more accurate than forming an inverse.'
    answer: theta
    tolerance: 1.0e-4
    cases: ridge_examples
    hidden: ridge_hidden
    probes: ridge_probes
    mistakes: [SOLVER_MISTAKES]
    partial_credit:
      lambda-halved: 0.5
      lambda-doubled: 0.5
      lambda-times-n: 0.5

  lemma_1:
    kind: proof
    title: Lemma 1
    points: 3
    prompt: >-
      Let $X$ be a real $n \times d$ matrix. Prove that $X^\top X$ is symmetric and positive semi-definite.
      Write sentences, with each step of the algebra shown.
    symbols: {X: matrix n x d}
    goal: XᵀX is symmetric and positive semi-definite
    obligations:
      symmetry:
        text: Show that XᵀX equals its transpose.
        points: 1
        shows: [XᵀX is symmetric, (XᵀX)ᵀ = XᵀX]
      quadratic_form:
        text: Show that the quadratic form of XᵀX is never negative.
        points: 1
        shows: [zᵀXᵀXz ≥ 0, XᵀX is positive semi-definite]
      conclusion:
        text: Conclude that XᵀX is symmetric and positive semi-definite.
        points: 1
    pitfalls: &shape_pitfalls
      z-is-a-matrix:
        when: ["z ∈ R^{n×n}", "z ∈ R^{d×d}"]
        message: The z of a quadratic form is a vector in R^d, not a square matrix.
        hint: Which shape makes zᵀXᵀXz a single number?
      x-is-square:
        when: ["X ∈ R^{n×n}", "X ∈ R^{d×d}"]
        message: X is n×d, and need not be square.
        hint: The number of points and the number of features have nothing to do with each other.
    hints:
      - For symmetry, transpose the product.
      - Take any z in R^d. Can you write zᵀXᵀXz using only the vector Xz?

  lemma_2:
    kind: proof
    title: Lemma 2
    points: 4
    prompt: >-
      Let $A$ be an $n \times n$ matrix with an eigenvalue $k$, and let $\lambda$ be any real number. Prove that
      $k + \lambda$ is an eigenvalue of $A + \lambda I$. Write sentences, with each step of the algebra shown.
    symbols: {A: matrix n x n, k: scalar, lambda: scalar}
    hypotheses: [k is an eigenvalue of A]
    goal: k + λ is an eigenvalue of A + λI
    obligations:
      eigenvector:
        text: Say what it means that k is an eigenvalue of A, for instance with a nonzero eigenvector.
        points: 1
        shows: [v ≠ 0, det(A − kI) = 0, A − kI is singular]
      chain:
        text: Carry that over to A + λI by valid steps.
        points: 2
        shows:
          - (A + λI)v = (k + λ)v
          - (A + λI − (k + λ)I)v = 0
          - det(A + λI − (k + λ)I) = 0
          - A + λI − (k + λ)I is singular
      conclusion:
        text: Conclude that k + λ is an eigenvalue of A + λI.
        points: 1
    hints:
      - Start from an eigenvector v of A. What must be true of v?
      - Apply A + λI to the same v, and multiply out.

  theorem_1:
    kind: proof
    title: Theorem 1
    points: 3
    prompt: >-
      Let $X$ be a real $n \times d$ matrix and let $\lambda > 0$. Prove that $\lambda I + X^\top X$ is
      invertible. You may cite Lemma 1 and Lemma 2, and use that a square matrix is invertible exactly when
      $0$ is not one of its eigenvalues.
    symbols: {X: matrix n x d, lambda: positive}
    goal: λI + XᵀX is invertible
    lemmas:
      Lemma 1:
        states: XᵀX is symmetric and positive semi-definite
      Lemma 2:
        symbols: {A: matrix d x d, k: scalar, c: scalar}
        given: k is an eigenvalue of A
        states: k + c is an eigenvalue of A + cI
    obligations:
      gram:
        text: Use that XᵀX is positive semi-definite.
        points: 1
        shows:
          - XᵀX is positive semi-definite
          - the eigenvalues of XᵀX are nonnegative
          - zᵀXᵀXz ≥ 0
          - zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖²
      shift:
        text: Show that adding λI makes every eigenvalue, or the quadratic form, strictly positive.
        points: 1
        shows:
          - the eigenvalues of λI + XᵀX are positive
          - λI + XᵀX is positive definite
          - zᵀ(λI + XᵀX)z > 0
      conclusion:
        text: Conclude that λI + XᵀX is invertible.
        points: 1
    pitfalls:
      <<: *shape_pitfalls
      lemmas-confused:
        when: [wrong-lemma]
        message: Lemma 1 is about XᵀX alone. It is Lemma 2 that says what adding λI does to eigenvalues.
      needs-minus-lambda:
        when: [converse-needed]
        message: >-
          Lemma 2 with λ gives some eigenvalues of λI + XᵀX. To know that there are no others, you need it
          with −λ.
        hint: Start from any eigenvalue μ of λI + XᵀX. What is μ − λ?
    hints:
      - Either follow the eigenvalues, or look at zᵀ(λI + XᵀX)z for z ≠ 0.
      - If μ is an eigenvalue of λI + XᵀX, what does Lemma 2 with −λ say about XᵀX?

  why_regularize:
    title: Why regularise?
    kind: written
    points: 3
    prompt: |
      In a short paragraph, explain what the penalty does to the weights and why that can help on new data, what
      goes wrong when $\lambda$ is too large, and what it changes when there are more features than points.
    hints:
      - Look at your own $\theta^*$. Did the penalty make any weight exactly 0?
    rubric:
      overfitting:
        text: >-
          The penalty shrinks the weights, so the model follows the noise less and overfits less. It does not
          make them sparse, although the notes say so; an answer that claims it does misses this point.
        points: 1
      underfitting:
        text: Too large a λ pulls the weights towards 0 whatever the data say, so the model underfits.
        points: 1
      underdetermined:
        text: With more features than points XᵀX is singular and many θ fit equally well; λ > 0 singles out one.
        points: 1
