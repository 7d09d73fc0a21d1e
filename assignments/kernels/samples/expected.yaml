# Every student here is made up. Each score is worked out from the points, in the comment beside it.

sample-symmetry:
  score: 20

sample-fractions:
  score: 20

sample-five-points:
  score: 20

sample-slsqp:
  score: 20

sample-rounded:
  score: 20

sample-rule-as-printed:
  score: 17  # 20 − 3
  questions:
    kernel_predict: [incorrect, kernel-labels-left-out]

sample-no-root-two:
  score: 18.5  # 20 − 1.5
  questions:
    feature_map: [partial, features-root-two-left-out]

sample-midway:
  score: 16  # 20 − 3 − 1
  questions:
    squared_radii: [incorrect, boundary-midway]
    why_not_equidistant: [incorrect, chose-a]

sample-with-a-bias:
  score: 16  # 20 − 4
  questions:
    alpha_star: [incorrect, alpha-bias-added]

sample-half-dropped:
  score: 12.5  # 20 − 4 − 1.5 − 2
  questions:
    alpha_star: [incorrect, alpha-half-dropped]
    squared_radii: [partial, follow-through]
    kernel_dual: [partial, alpha-half-dropped]

sample-brackets:
  score: 15  # 20 − 2 − 3
  questions:
    gram: [incorrect, kernel-square-misplaced]
    squared_radii: [incorrect, radii-not-squared]

sample-sign-of-zero:
  score: 16.5  # 20 − 2 − 1.5
  questions:
    kernel_dual: [partial, alpha-nonzero-only]
    kernel_predict: [partial, zero-score-unlabelled]

sample-code-only:
  score: 9  # 20 − 4 − 3 − 4
  questions:
    alpha_star: [missing]
    squared_radii: [missing]
    kernel_dual: [missing]
