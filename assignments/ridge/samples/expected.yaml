# Every student here is made up. Each score is worked out from the points, in the comment beside it.

sample-plain-text:
  score: 22  # 25 − 3
  questions:
    why_regularize: [review]

sample-latex:
  score: 22  # 25 − 3
  questions:
    why_regularize: [review]

sample-dual-form:
  score: 22  # 25 − 3
  questions:
    why_regularize: [review]

sample-least-squares:
  score: 14  # 25 − 2 − 1 − 2 − 3 − 3
  questions:
    gradient: [incorrect, lambda-ignored]
    closed_form: [partial, follow-through]
    theta_star: [incorrect, lambda-ignored]
    ridge: [incorrect, lambda-ignored]
    why_regularize: [review]

sample-doubled-lambda:
  score: 15.5  # 25 − 2 − 1 − 2 − 1.5 − 3
  questions:
    gradient: [incorrect, lambda-doubled]
    closed_form: [partial, follow-through]
    theta_star: [incorrect, lambda-doubled]
    ridge: [partial, lambda-doubled]
    why_regularize: [review]

sample-no-identity:
  score: 16  # 25 − 1 − 2 − 3 − 3
  questions:
    shifted_eigenvalues: [incorrect, lambda-on-every-entry]
    theta_star: [incorrect, lambda-on-every-entry]
    ridge: [incorrect, lambda-on-every-entry]
    why_regularize: [review]

sample-mean-error:
  score: 20.5  # 25 − 1.5 − 3
  questions:
    ridge: [partial, lambda-times-n]
    why_regularize: [review]

sample-star-for-at:
  score: 19  # 25 − 3 − 3
  questions:
    ridge: [incorrect, elementwise-product]
    why_regularize: [review]

sample-reads-the-diagonal:
  score: 19  # 25 − 2 − 1 − 3
  questions:
    definiteness: [incorrect, definiteness-from-diagonal]
    shifted_eigenvalues: [incorrect, diagonal-for-eigenvalues]
    why_regularize: [review]

sample-zero-eigenvector:
  score: 20  # 25 − 2 − 3
  questions:
    lemma_2: [partial]
    why_regularize: [review]

sample-sparse-weights:
  score: 21  # 25 − 1 − 3
  questions:
    theta_star: [partial, too-few-decimals]
    why_regularize: [review]

sample-no-proofs:
  score: 12  # 25 − 3 − 4 − 3 − 3
  questions:
    lemma_1: [missing]
    lemma_2: [missing]
    theorem_1: [missing]
    why_regularize: [missing]

sample-typo:
  score: 20  # 25 − 2 − 3
  questions:
    theta_star: [error]
    why_regularize: [review]
