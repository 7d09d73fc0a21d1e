title: Margins and slack
introduction: |
  A hyperplane $w\cdot x + b = 0$ gives each point the score $w\cdot x + b$ and predicts its sign. Its margins
  are the two hyperplanes on which the score is $\pm 1$. You are given the hyperplane

  $$w = <<w>>, \qquad b = <<b>>,$$

  points 1 to 4,

  $$X = <<X>>, \qquad y = <<y>>,$$

  and, for later, points 5 to 8:

  $$X_{\text{new}} = <<X_new>>, \qquad y_{\text{new}} = <<y_new>>.$$

  **Conventions.**

  - $X$ is $n \times d$: a point is a **row**. Points are numbered from 1.
  - There is a bias $b$, and it is never penalised.
  - A support vector is a point that lies on a margin.
  - A score of exactly 0 predicts $+1$.
  - Give numbers exactly, as in `2/7` or `"1/sqrt(7)"`, or to three decimals.
  - A table may be a list of rows, a dict of columns, a DataFrame or a Markdown table.
figure: data_figure

questions:
  score_table:
    title: Scores
    kind: table
    points: 2
    prompt: |
      Make a table for points 1 to 4 with the columns `i`, `score` and `prediction`, under the given
      hyperplane.
    hints:
      - The score needs no label, and the prediction needs only the score.
    answer: first_table
    bare: score
    columns:
      score: {type: number, aliases: [f, f(x), w·x + b, w·xᵢ + b, wᵀx + b, w^T x + b, wx + b, w@x + b]}
      prediction:
        type: label
        aliases: [predicted, predicted label, pred, classification, y_hat, yhat, hat y, ŷ, y_pred]
        follows: prediction_from_score
    mistakes: [SCORE_MISTAKES]

  support_vectors:
    title: Support vectors
    kind: points
    points: 1
    prompt: Which of points 1 to 4 lie on a margin of the given hyperplane? List their numbers.
    hints:
      - Look down the score column of your table.
    answer: touching
    among: X
    mistakes: [beyond_for_on_margin]
    figure: support_figure

  margin:
    title: The margin
    kind: number
    points: 1
    prompt: How far is the given hyperplane from the nearest of points 1 to 4?
    hints:
      - A score becomes a distance when you divide it by $\|w\|$.
    answer: given_margin
    mistakes: [MARGIN_MISTAKES]

  w_star:
    title: The widest margin
    kind: vector
    points: 2
    prompt: |
      The maximum-margin separator of points 1 to 4 minimises $\tfrac12\|w\|^2$ subject to
      $y_i(w\cdot x_i + b) \ge 1$ for each of them. Give its $w^*$.
    hints:
      - No separator has a margin of more than half the distance between two points of opposite labels.
      - Find the closest such pair, and try the line that bisects it at right angles. Then fix the scale.
    answer: best_weights
    using: {optimum: widest}
    mistakes: [WEIGHT_MISTAKES]

  b_star:
    title: Its bias
    kind: number
    points: 1
    prompt: Give the $b^*$ that goes with $w^*$.
    hints:
      - At a support vector the constraint holds with equality.
    answer: best_bias
    using: {optimum: widest}
    follows: bias_from_weights
    mistakes: [BIAS_MISTAKES]
    figure: separator_figure

  xi_table:
    title: Slack
    kind: table
    points: 4
    prompt: |
      Go back to the **given** hyperplane. The slack $\xi_i$ of a point is the least $\xi \ge 0$ with
      $y_i(w\cdot x_i + b) \ge 1 - \xi$.

      Make a table for points 5 to 8 with the columns `i`, `score`, `prediction`, `correct` (yes or no: is the
      prediction the point's label?) and `xi`.
    hints:
      - Work out $y_i$ times the score first.
      - A point can be classified correctly and still need slack.
    answer: second_table
    using: {X: X_new, y: y_new}
    bare: xi
    columns:
      score: {type: number, aliases: [f, f(x), w·x + b, w·xᵢ + b, wᵀx + b, w^T x + b, wx + b, w@x + b]}
      prediction:
        type: label
        aliases: [predicted, predicted label, pred, classification, y_hat, yhat, hat y, ŷ, y_pred]
        follows: prediction_from_score
      correct: {type: yesno, follows: correct_from_prediction}
      xi: {type: number, aliases: [ξ, slack, ξi, xi_i], follows: xi_from_score}
    mistakes: [SLACK_MISTAKES, SCORE_MISTAKES, CORRECTNESS_MISTAKES]
    figure: slack_figure

  objective:
    title: The price of this hyperplane
    kind: number
    points: 1
    prompt: |
      Evaluate the soft-margin objective $\tfrac12\|w\|^2 + C\sum_i \xi_i$ for the given hyperplane, on all
      eight points, with $C = <<C>>$.
    hints:
      - How much slack do points 1 to 4 need?
    answer: objective_of
    follows: objective_of
    mistakes: [OBJECTIVE_MISTAKES]

  slack:
    title: Slack in code
    kind: function
    points: 2
    parameters: [X, y, w, b]
    prompt: Write `slack(X, y, w, b)`, which returns the vector $\xi$, with an entry for each row of `X`.
    hints:
      - '`np.maximum` compares entry by entry; `np.max` does not.'
    answer: hinge
    cases: slack_examples
    hidden: slack_hidden
    probes: slack_probes
    mistakes: [UNCLIPPED, SLACK_MISTAKES]
    partial_credit:
      slack-not-clipped: 0.5

  soft_margin:
    title: A soft-margin solver
    kind: function
    points: 3
    parameters: [X, y, C]
    prompt: |
      Write `soft_margin(X, y, C)`, which returns a pair `(w, b)` that minimises
      $\tfrac12\|w\|^2 + C\sum_i \xi_i$. The data need not be separable. If several $b$ are optimal, any will do.

      Use any optimiser or library, on the primal or on the dual. Your objective must be within 0.5% of the
      minimum.
    hints:
      - In the primal, treat $w$, $b$ and $\xi$ as one vector of unknowns with linear constraints.
      - In the dual, $0 \le \alpha_i \le C$ and $\sum_i \alpha_i y_i = 0$. Only a point with $0 < \alpha_i < C$ is sure to lie on a margin.
    answer: hyperplane
    satisfies: hyperplane_optimal
    cases: soft_examples
    hidden: soft_hidden
    probes: soft_probes
    mistakes: [SOFT_MARGIN_MISTAKES]
    partial_credit:
      soft-margin-swapped: 0.75
      bias-averaged-over-bound: 0.5
      soft-margin-bias-negated: 0.5
      soft-margin-half-dropped: 0.5
      soft-margin-mean-slack: 0.5

  effect_of_c:
    title: What C does
    kind: choice
    points: 1
    prompt: You solve the soft-margin problem again on the same data with a larger $C$. What must be true?
    options:
      a: The margin is at least as wide, and the total slack at least as large.
      b: The margin is no wider, and the total slack no larger.
      c: The accuracy on new data is at least as high.
      d: Every point that ends with $\xi_i \le 1$ is strictly on the correct side of the boundary.
    answer: b
    feedback:
      a: That is what a smaller C does. C is the price of a unit of slack.
      c: A closer fit to the training points can be a worse fit to new ones, which is why C is cross-validated.
      d: At ξ = 1 the score is 0. The point is on the boundary, although the notes count it on the correct side.
    hints:
      - The objective is a trade between two terms. Which of them has become dearer?

  choose_c:
    title: Choosing C
    kind: function
    points: 2
    parameters: [X, y, candidates, folds]
    prompt: |
      Write `choose_c(X, y, candidates, folds)`, which picks $C$ by cross-validation.

      - `candidates` is a list of values of $C$, in no particular order.
      - `folds` is a list of integer arrays of equal length. Each holds the row indices of `X`, **counted from
        0** as numpy does, that are held out in that fold. Every row is in exactly one fold.
      - For a candidate and a fold, fit the soft-margin SVM to all the other rows, and take the fraction of the
        held-out rows whose label it predicts. The candidate's score is the mean of that fraction over the folds.

      Return the candidate itself, not its position, that has the highest score. If several tie, any of them is
      right. With a small $C$, it can happen that no training point has $0 < \alpha_i < C$; then a whole interval
      of $b$ is optimal, and you may use any value in it.
    hints:
      - '`np.delete(X, fold, axis=0)` gives the training rows, and `X[fold]` the held-out ones.'
    answer: best_c
    satisfies: c_is_best
    unique_examples: true
    cases: search_examples
    hidden: search_hidden
    probes: search_probes
    mistakes: [SEARCH_MISTAKES]
    partial_credit:
      c-index-returned: 0.5
