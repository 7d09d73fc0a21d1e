# Every student here is made up. Each score is worked out from the points, in the comment beside it.

sample-by-hand:
  score: 20

sample-from-the-notes:
  score: 20

sample-slsqp:
  score: 20
  questions:
    support_vectors: [correct, numbered-from-zero]

sample-three-decimals:
  score: 20
  questions:
    w_star: [correct, rounding-carried]

sample-two-decimals:
  score: 17.5  # 20 − 2 − 0.5
  questions:
    alpha_star: [partial, too-few-decimals]
    margin: [partial, too-few-decimals]

sample-dual-coef:
  score: 14  # 20 − 4 − 2
  questions:
    alpha_star: [incorrect, alpha-times-labels, alpha-negative]
    solve_dual: [partial, alpha-times-labels]

sample-half-dropped:
  score: 12.5  # 20 − 4 − 1 − 0.5 − 2
  questions:
    alpha_star: [incorrect, alpha-half-dropped]
    w_star: [partial, follow-through]
    margin: [partial, follow-through]
    solve_dual: [partial, alpha-half-dropped]

sample-every-point-supports:
  score: 17  # 20 − 1 − 2
  questions:
    support_vectors: [incorrect, margin-for-support]
    slackness: [incorrect, chose-b, chose-d]

sample-guessed-alpha:
  score: 14  # 20 − 4 − 1 − 0.5 − 0.5
  questions:
    alpha_star: [incorrect, alpha-not-optimal, margin-violated]
    w_star: [partial, follow-through]
    on_margin: [partial, follow-through]
    margin: [partial, follow-through]

sample-no-labels:
  score: 14  # 20 − 2 − 4
  questions:
    w_star: [incorrect, weights-labels-left-out]
    solve_dual: [incorrect, alpha-labels-left-out]

sample-stops-early:
  score: 17  # 20 − 2 − 1
  questions:
    solve_dual: [partial, alpha-not-converged]
    predict: [partial, zero-score-unlabelled]

sample-full-width:
  score: 17  # 20 − 1 − 1 − 1
  questions:
    on_margin: [incorrect, support-for-margin]
    margin: [incorrect, margin-full-width]
    predict: [partial, zero-score-negative]

sample-rows-for-columns:
  score: 14  # 20 − 4 − 2
  questions:
    solve_dual: [incorrect, alpha-x-transposed]
    predict: [error]

sample-out-of-time:
  score: 9  # 20 − 2 − 3 − 4 − 2
  questions:
    slackness: [missing]
    dual_derivation: [missing]
    solve_dual: [missing]
    predict: [missing]
