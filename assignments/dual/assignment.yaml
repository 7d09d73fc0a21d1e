title: The SVM through its dual
introduction: |
  A hard-margin support vector machine picks, among the classifiers that separate the data, the one
  with the widest margin. In this assignment the boundary passes through the origin, so the primal is

  $$\min_w \tfrac12\|w\|^2 \quad\text{subject to}\quad y_i\,w^\top x_i \ge 1 \text{ for every } i,$$

  and its dual, with $Y$ the diagonal matrix of the labels, is

  $$\max_{\alpha \ge 0}\ \alpha^\top \mathbf{1} - \tfrac12\,\alpha^\top Y^\top X^\top X Y \alpha.$$

  Your data are

  $$X = <<X>>, \qquad y = <<y>>.$$

  **Conventions.**

  - $X$ is $d \times n$: a point is a **column**. Points are numbered from 1.
  - There is no bias, so $\sum_i \alpha_i y_i = 0$ is **not** a constraint.
  - A support vector is a point with $\alpha_i > 0$.
  - A score of exactly 0 predicts $+1$.
  - Give numbers exactly, as in `2/7`, or to three decimals.
figure: data_figure

questions:
  alpha_star:
    title: Solve the dual
    kind: certificate
    points: 4
    prompt: |
      Find an optimal $\alpha^*$ for your data, with one entry for each of the six points.
      There are many optima, and any one of them earns full marks.
    hints:
      - The primal has only two unknowns. Draw its constraints in the $(w_1, w_2)$ plane and solve it first.
      - Then look for $\alpha \ge 0$ with $\sum_i \alpha_i y_i x_i = w^*$, using only points on the margin.
      - Two well-chosen points are enough.
    answer: one_alpha
    satisfies: alpha_optimal
    mistakes: [ALPHA_MISTAKES]
    figure: alpha_figure

  w_star:
    title: Recover the weights
    kind: vector
    points: 2
    prompt: Give the optimal weight vector $w^*$.
    hints:
      - Set the gradient of the Lagrangian in $w$ to zero.
      - Check your answer. The least value of $y_i\,w^\top x_i$ should be exactly 1.
    answer: normal
    follows: weights_from_alpha
    mistakes: [WEIGHT_MISTAKES]
    figure: weights_figure

  support_vectors:
    title: Support vectors
    kind: points
    points: 1
    prompt: List the numbers of the points that are support vectors for **your** $\alpha^*$.
    hints:
      - The definition is about $\alpha$, not about the picture.
      - A numerical solver returns something like `1e-9` for 0. Ignore entries below a thousandth of the largest.
    answer: support_of_alpha
    among: points
    satisfies: is_support
    follows: support_of_alpha
    figure: support_figure

  on_margin:
    title: Points on the margin
    kind: points
    points: 1
    prompt: |
      List the numbers of the points that lie on one of the supporting hyperplanes $w^{*\top} x = \pm 1$.
    hints:
      - Compute $y_i\,w^{*\top} x_i$ at every point, whatever its $\alpha_i$.
    answer: touching
    among: points
    follows: touching_own
    mistakes: [support_for_margin]
    figure: margin_figure

  margin:
    title: The margin
    kind: number
    points: 1
    prompt: How far is the optimal decision boundary from the nearest training point?
    hints:
      - The distance from $x$ to the line $w^\top x = 0$ is $|w^\top x| / \|w\|$.
    answer: margin_of
    follows: margin_of
    mistakes: [MARGIN_MISTAKES]

  slackness:
    title: Complementary slackness
    kind: choice
    multiple: true
    points: 2
    prompt: |
      At an optimum of any hard-margin problem, $\alpha_i^*\,(1 - y_i\,w^{*\top} x_i) = 0$ for every $i$.
      Choose **all** the statements that must then be true.
    options:
      a: If $\alpha_i^* > 0$, then point $i$ lies on the margin.
      b: If point $i$ lies on the margin, then $\alpha_i^* > 0$.
      c: If point $i$ lies strictly beyond the margin, then $\alpha_i^* = 0$.
      d: If $\alpha_i^* = 0$, then point $i$ lies strictly beyond the margin.
    answer: [a, c]
    feedback:
      a: A product is zero and its first factor is not. What does that say of the second?
      b: On the margin the bracket is already zero, so the equation holds whatever the multiplier is.
      c: Beyond the margin the bracket is not zero. What does that leave for the multiplier?
      d: With a multiplier of zero the equation holds wherever the point lies.
    hints:
      - A product is zero when at least one factor is. Nothing stops both from being zero.

  dual_derivation:
    kind: proof
    title: From the Lagrangian to the dual
    points: 3
    prompt: >-
      The Lagrangian is $L(w, \alpha) = \frac12 w^\top w + \alpha^\top(\mathbf{1} - Y X^\top w)$, where $Y$ is
      the diagonal matrix of labels and $\mathbf{1}$ is the vector of ones. Its gradient in $w$ vanishes at
      $w = XY\alpha$. Prove that there
      $L = \alpha^\top \mathbf{1} - \frac12 \alpha^\top Y^\top X^\top X Y \alpha$. Show what each of the two
      terms in $w$ becomes.
    symbols: {X: matrix d x n, Y: diagonal matrix n x n, alpha: vector n, w: vector d, "1": vector n}
    indexed: {x: X, y: Y}
    definitions:
      L(w, α): ½wᵀw + αᵀ(1 − YXᵀw)
      a: α
    hypotheses: [w = XYα, α ≥ 0, Y² = I]
    goal: L = αᵀ1 − ½αᵀYᵀXᵀXYα
    obligations:
      norm_term:
        text: Substitute for w in ½wᵀw.
        points: 1
        waypoints: [½αᵀYᵀXᵀXYα, αᵀYᵀXᵀXYα, αᵀ1 − ½wᵀw]
      constraint_term:
        text: Substitute for w in the term that holds the constraints.
        points: 1
        waypoints: [αᵀYXᵀXYα, αᵀ(1 − YXᵀXYα), wᵀw]
      conclusion:
        text: Combine the terms into the dual objective.
        points: 1
    hints:
      - The transpose of XYα is αᵀYᵀXᵀ.
      - Y is diagonal, so Yᵀ = Y. Both terms in w are then multiples of the same number.

  solve_dual:
    title: A solver for the dual
    kind: function
    points: 4
    parameters: [X, y]
    prompt: |
      Write `solve_dual(X, y)`, which returns an optimal $\alpha$, of length $n$, for a $d \times n$ array `X`
      and labels `y` in $\{-1, +1\}$. Some hyperplane through the origin separates the data, and $X^\top X$ is
      usually singular.

      Use any optimiser, or write your own. The dual objective of your $\alpha$ must be within a relative
      $10^{-5}$ of the maximum.
    hints:
      - Build $Q$ with $Q_{ij} = y_i y_j\,x_i^\top x_j$, and minimise $\tfrac12\alpha^\top Q\alpha - \sum_i\alpha_i$.
      - '`scipy.optimize.minimize` with `method="SLSQP"` takes the bounds $\alpha_i \ge 0$.'
    answer: solver_alpha
    satisfies: alpha_optimal
    unique_examples: true
    cases: dual_examples
    hidden: dual_hidden
    probes: dual_probes
    mistakes: [ALPHA_MISTAKES, SOLVER_MISTAKES]
    partial_credit:
      alpha-times-labels: 0.5
      alpha-nonzero-only: 0.5
      alpha-half-dropped: 0.5
      alpha-half-twice: 0.5
      alpha-not-converged: 0.5
      alpha-bias-added: 0.25
      alpha-upper-bound-added: 0.25

  predict:
    title: Prediction
    kind: function
    points: 2
    parameters: [w, X]
    prompt: |
      Write `predict(w, X)`, which returns the label, $+1$ or $-1$, that $w$ gives to each column of `X`.
    hints:
      - What does your code return for a point that lies exactly on the boundary?
    answer: predicted
    cases: predict_examples
    hidden: predict_hidden
    probes: predict_probes
    mistakes: [LABEL_MISTAKES]
    partial_credit:
      zero-score-negative: 0.5
      zero-score-unlabelled: 0.5
