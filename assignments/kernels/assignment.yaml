title: The kernel SVM
introduction: |
  The dual of the SVM sees the data only through inner products. Replace each of them by a kernel
  $k(x, z) = \varphi(x)\cdot\varphi(z)$, and the same method finds a flat boundary among the features
  $\varphi(x)$, which is a curved one among the points. With $K_{ij} = k(x_i, x_j)$ and $Y$ the diagonal
  matrix of the labels, the hard-margin dual is

  $$\max_{\alpha \ge 0}\ \alpha^\top \mathbf{1} - \tfrac12\,\alpha^\top Y^\top K Y \alpha.$$

  Its solution gives $w^* = \sum_i \alpha_i^* y_i\,\varphi(x_i)$ and the score $f(x) = w^*\cdot\varphi(x)$.
  You will use $k(x, z) = (1 + x\cdot z)^2$ on

  $$X = <<X>>,$$

  $$y = <<y>>.$$

  **Conventions.**

  - $X$ is $d \times n$: a point is a **column**. Points are numbered from 1.
  - There is no bias, so $\sum_i \alpha_i y_i = 0$ is **not** a constraint.
  - A support vector is a point with $\alpha_i > 0$.
  - A score of exactly 0 predicts $+1$.
  - Give numbers exactly, as in `2/7`, or to three decimals.
figure: data_figure

questions:
  feature_map:
    title: The features behind the kernel
    kind: function
    points: 3
    parameters: [x]
    prompt: |
      Write `feature_map(x)`, which takes a point of $\mathbb{R}^2$ to a vector $\varphi(x)$ of
      $\mathbb{R}^6$ so that $\varphi(x)\cdot\varphi(z) = (1 + x\cdot z)^2$ for all $x$ and $z$.
      Many maps do this, and any of them is right: only your inner products are checked.
    hints:
      - Multiply out $(1 + x_1 z_1 + x_2 z_2)^2$, and split each term into an $x$ part and an equal $z$ part.
    answer: some_features
    together: reproduces_kernel
    cases: feature_examples
    hidden: feature_hidden
    probes: feature_probes
    mistakes: [FEATURE_MISTAKES]
    partial_credit:
      features-root-two-left-out: 0.5
      features-two-for-root-two: 0.5

  gram:
    title: The kernel matrix
    kind: function
    points: 2
    parameters: [X, Z]
    prompt: |
      Write `gram(X, Z)`. For a $d \times n$ array `X` and a $d \times m$ array `Z`, it returns the
      $n \times m$ matrix whose entry $(i, j)$ is $k(x_i, z_j)$. It must work for any $d$.
    hints:
      - One matrix product gives all the inner products at once. You do not need $\varphi$.
    answer: kernel_matrix
    cases: gram_examples
    hidden: gram_hidden
    probes: gram_probes
    mistakes: [GRAM_MISTAKES]

  alpha_star:
    title: Solve the dual
    kind: certificate
    points: 4
    prompt: |
      Find an optimal $\alpha^*$ for your data, with one entry for each of the eight points.
      There are many optima, and any one of them earns full marks.
    hints:
      - A quarter turn leaves the data as they are. Look for an $\alpha$ with the same symmetry.
      - That leaves two unknowns. If both are positive, complementary slackness gives two equations.
    answer: symmetric_alpha
    satisfies: alpha_optimal
    mistakes: [ALPHA_MISTAKES]
    figure: alpha_figure

  squared_radii:
    title: The boundary and its margins
    kind: vector
    points: 3
    prompt: |
      The curves $f(x) = -1$, $f(x) = 0$ and $f(x) = +1$ are circles about the origin.
      Give their **squared** radii, in that order.
    hints:
      - Write $f$ as a sum of kernels and expand it. All but two of its terms cancel.
      - Use exact fractions for $\alpha^*$, since the kernel magnifies any rounding.
    answer: radii_squared
    follows: radii_from_alpha
    mistakes: [RADII_MISTAKES]
    figure: radii_figure

  kernel_dual:
    title: A solver for any kernel
    kind: function
    points: 4
    parameters: [K, y]
    prompt: |
      Write `kernel_dual(K, y)`, which returns an optimal $\alpha$, of length $n$, for an $n \times n$ kernel
      matrix `K` and labels `y` in $\{-1, +1\}$. The kernel may be any that separates the data, and `K` may be
      singular.

      Use any optimiser, or write your own. The dual objective of your $\alpha$ must be within a relative
      $10^{-5}$ of the maximum.
    hints:
      - Take a solver for the linear dual, and put $K$ where it has $X^\top X$.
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

  kernel_predict:
    title: Prediction
    kind: function
    points: 3
    parameters: [alpha, y, K]
    prompt: |
      Write `kernel_predict(alpha, y, K)`, which returns the label, $+1$ or $-1$, of each of $m$ test points.
      `alpha` and `y` belong to the $n$ training points, and `K` is $n \times m$, with the kernel between
      training point $i$ and test point $j$ at $(i, j)$.
    hints:
      - Put $w^* = \sum_i \alpha_i^* y_i\,\varphi(x_i)$ into $w^*\cdot\varphi(z)$ yourself.
      - What does your code return for a score of exactly 0?
    answer: predicted
    cases: predict_examples
    hidden: predict_hidden
    probes: predict_probes
    mistakes: [LABEL_MISTAKES]
    partial_credit:
      zero-score-negative: 0.5
      zero-score-unlabelled: 0.5

  why_not_equidistant:
    title: An off-centre boundary
    kind: choice
    points: 1
    prompt: Drawn in the plane, the boundary is not midway between the two circles of points. Why not?
    options:
      a: Without a bias, the boundary is pulled away from the middle.
      b: One class has larger multipliers, so it pushes the boundary further away.
      c: It is midway in the feature space, and the feature map does not preserve distances.
      d: The dual has many optima, and each gives a different boundary.
    answer: c
    feedback:
      a: Fit a bias as well and you get the same three curves.
      b: Whatever the multipliers, both supporting hyperplanes lie at the same distance from the boundary.
      d: Every optimal α gives the same w, and so the same boundary.
    hints:
      - In which space is the margin $1/\|w\|$ measured?
