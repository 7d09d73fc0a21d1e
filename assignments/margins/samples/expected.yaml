# Every student here is made up. Each score is worked out from the points, in the comment beside it.

sample-all-in-code:
  score: 20

sample-markdown-tables:
  score: 20

sample-given-is-best:
  score: 18  # 20 − 2
  questions:
    w_star: [incorrect, given-hyperplane-not-optimal]

sample-unit-vector:
  score: 16.5  # 20 − 1 − 2 − 0.5
  questions:
    margin: [incorrect, margin-full-width]
    w_star: [incorrect, weights-wrong-scale]
    b_star: [partial, follow-through]

sample-free-inside-margin:
  score: 17  # 20 − 0.5 − 0.5 − 2
  questions:
    xi_table: [partial, slack-zero-inside-margin]
    objective: [partial, follow-through]
    slack: [incorrect, slack-zero-inside-margin]

sample-no-label:
  score: 17  # 20 − 0.5 − 0.5 − 2
  questions:
    xi_table: [partial, slack-label-left-out]
    objective: [partial, follow-through]
    slack: [incorrect, slack-label-left-out]

sample-not-clipped:
  score: 18  # 20 − 1 − 1
  questions:
    objective: [incorrect, objective-half-dropped]
    slack: [partial, slack-not-clipped]

sample-arithmetic-slip:
  score: 19.125  # 20 − 0.375 − 0.5
  questions:
    xi_table: [partial, follow-through]
    objective: [partial, follow-through]

sample-trusts-the-notes:
  score: 18  # 20 − 1 − 1
  questions:
    xi_table: [partial, misclassified-swapped]
    effect_of_c: [incorrect, chose-d]

sample-averaged-bias:
  score: 16.5  # 20 − 1.5 − 2
  questions:
    soft_margin: [partial, bias-averaged-over-bound]
    choose_c: [missing]

sample-training-accuracy:
  score: 17  # 20 − 1 − 2
  questions:
    effect_of_c: [incorrect, chose-c]
    choose_c: [incorrect, c-by-training-accuracy]

sample-returns-the-index:
  score: 16  # 20 − 3 − 1
  questions:
    xi_table: [partial, missing-column]
    choose_c: [partial, c-index-returned]

sample-paper-only:
  score: 13  # 20 − 2 − 3 − 2
  questions:
    slack: [missing]
    soft_margin: [missing]
    choose_c: [missing]
