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

  # LEMMA_1

  # LEMMA_2

  # THEOREM_1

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
