# Every student here is made up. Each score is worked out from the points, in the comment beside it.

sample-one-row-at-a-time:
  score: 20  # 23 − 3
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

sample-mean-for-sum:
  score: 1  # the Hessian follows from their gradient: 0.5·2
  questions:
    gradient: [incorrect, off-by-size]
    hessian: [partial, follow-through]

sample-no-chain-rule:
  score: 0
  questions:
    gradient: [incorrect]

sample-formulas-only:
  score: 4  # 2 + 2
  questions:
    hessian: [correct]

sample-doubled-penalty:
  score: 1  # the two cases with λ = 0: (2/6)·3
  questions:
    newton_step: [partial, argument-rescaled]

sample-returns-the-step:
  score: 0
  questions:
    newton_step: [incorrect]

sample-newton-only:
  score: 3
  questions:
    newton_step: [correct]

sample-gives-probabilities:
  score: 0
  questions:
    Logistic: [incorrect, not-labels]

sample-uses-scikit-learn:
  score: 0
  questions:
    Logistic: [error, forbidden-import]

sample-words-only:
  score: 0
  questions:
    separable: [review]
