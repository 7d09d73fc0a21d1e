title: Logistic regression
introduction: |
  The rows of $X$ are the points $x_i \in \mathbb{R}^d$, with labels $y_i \in \{0, 1\}$. The model says that
  $y_i = 1$ with probability $\sigma(\theta^\top x_i)$, where $\sigma(t) = 1/(1 + e^{-t})$. Its likelihood is
  $L(\theta) = \prod_i \sigma(\theta^\top x_i)^{y_i} (1 - \sigma(\theta^\top x_i))^{1 - y_i}$.
setup: |
  import matplotlib.pyplot as plt
  import numpy as np
forbidden_imports: [sklearn]
questions:
  score:
    kind: derivation
    title: The likelihood
    points: 3
    prompt: Find $\nabla_\theta \log L(\theta)$, and show your steps.
    symbols: &symbols {X: matrix n x d, y: binary vector n, θ: vector d, λ: positive}
    indexed: &rows {x: rows of X}
    definitions: &model
      σ(t): 1/(1 + exp(−t))
      L(θ): ∏ᵢ σ(θᵀxᵢ)^yᵢ (1 − σ(θᵀxᵢ))^(1 − yᵢ)
      J(θ): −log L(θ) + (λ/2)‖θ‖²
    of: ∇_θ log L(θ)
    answer: Xᵀ(y − σ(Xθ))
  gradient:
    kind: expression
    points: 2
    prompt: Give the gradient of $J(\theta) = -\log L(\theta) + \frac{\lambda}{2}\|\theta\|^2$.
    symbols: *symbols
    indexed: *rows
    definitions: *model
    answer: Xᵀ(σ(Xθ) − y) + λθ
  hessian:
    kind: expression
    points: 2
    prompt: Give the Hessian of $J$.
    symbols: *symbols
    indexed: *rows
    definitions: *model
    answer: Σᵢ σ(θᵀxᵢ)(1 − σ(θᵀxᵢ)) xᵢxᵢᵀ + λI
  convex:
    kind: proof
    points: 3
    prompt: Prove that $J$ is convex, by its Hessian.
    symbols: *symbols
    indexed: *rows
    definitions: *model
    goal: J is convex
  newton_step:
    kind: function
    points: 3
    prompt: Write `newton_step(X, y, theta, lam)`, the next $\theta$ of Newton's method on $J$.
    parameters: [X, y, theta, lam]
    answer: step
    cases: examples
    hidden: problems
    credit: by_case
  Logistic:
    kind: model
    points: 4
    prompt: |
      Write a class `Logistic(lam)` whose `fit(X, y)` runs Newton's method and whose `predict(X)` gives labels.
      It must add an intercept itself, and get 85% of new points right.
    arguments: {lam: 0.1}
    data: split
    threshold: 0.85
  boundary:
    kind: plot
    points: 3
    prompt: Fit it to `points` and `labels` with `lam=0.1`. Plot the points and the decision boundary, and label the axes.
    check: shows_the_fit
  separable:
    kind: written
    points: 3
    prompt: What does Newton's method do when $\lambda = 0$ and a line separates the classes? Why does $\lambda > 0$ help?
    rubric:
      diverges: {text: 'Says that $\|\theta\|$ grows without bound, since $J$ has no minimum', points: 2}
      penalty: {text: Says that the penalty gives a unique finite minimum, points: 1}
