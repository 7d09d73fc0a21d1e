# Every student here is made up. Each score is worked out from the points, in the comment beside it.

sample-one-row-at-a-time:
  score: 17  # 20 − 3
  questions:
    separable: [review]

sample-no-intercept:
  score: 5.1  # 0.4·3 + 2 + 0 + (2/6)·3 + 0 + 0.3·3
  questions:
    score: [partial, derivation-bare-result]
    hessian: [incorrect, missing-term]
    newton_step: [partial, argument-ignored]
    Logistic: [incorrect, below-threshold]
    boundary: [partial, no-boundary, no-labels]

sample-stops-at-the-code:
  score: 0.9  # one true step and one false: (1/2)·0.6·3
  questions:
    score: [partial, derivation-false-step]
    gradient: [incorrect, off-by-sign]
    boundary: [missing]
