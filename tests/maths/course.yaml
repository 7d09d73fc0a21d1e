# What a machine-learning course sets. The answers under `right` and `wrong` are model-written.
# Each wrong answer has the code that it should be given.
logistic_gradient:
  question: &logistic
    symbols: {X: matrix m x n, y: binary vector m, θ: vector n}
    indexed: {x: rows of X}
    definitions:
      σ(z): 1/(1 + exp(−z))
      h_θ(x): σ(θᵀx)
      J(θ): −(1/m) Σᵢ (yᵢ log h_θ(xᵢ) + (1 − yᵢ) log(1 − h_θ(xᵢ)))
    answer: (1/m) Σᵢ (σ(θᵀxᵢ) − yᵢ) xᵢ
  right:
    - (1/m) Xᵀ(σ(Xθ) − y)
    - 1/m * X^T (sigma(X theta) - y)
    - X.T @ (sigmoid(X @ theta) - y) / m
    - 1/m sum_i (1/(1+exp(-theta^T x_i)) - y_i) x_i
    - \nabla_\theta J(\theta) = -\frac{1}{m} \sum_{i=1}^{m} \left(y^{(i)} - h_\theta(x^{(i)})\right) x^{(i)}
    - The gradient is $\frac1m \sum\limits^m_{i=1} (h(x^i) - y^i) x^i$.
    - \newcommand{\bx}{{\bf x}} $$\pdv{J}{\bm\theta} = \frac{1}{m}\sum_i (\sigma(\theta^{\!\top\!}\bx_i) - y_i)\bx_i \tag{1}$$
    - ∇J = Xᵀ(p − y)/m, where p = σ(Xθ)
    - Let $p_i = \sigma(\theta^T x_i)$. Then the gradient is $\frac{1}{m}\sum_i (p_i - y_i) x_i$.
    - ∂J/∂θ_j = (1/m) Σ_i (h_θ(x_i) − y_i) X_ij
    - \frac{\partial J}{\partial \theta_j} = \frac{1}{m}\sum_{i=1}^m (h_\theta(x^{(i)}) - y^{(i)}) x_j^{(i)}
    - (1/m) Σ (σ(θ·xᵢ) − yᵢ)xᵢ
    - \frac{1}{m}\sum_{i=1}^m \left(\frac{e^{\theta^T x_i}}{1+e^{\theta^T x_i}} - y_i\right) x_i
    - -(1/m) sum_{i=1}^m [y_i (1 - h(x_i)) - (1 - y_i) h(x_i)] x_i
  wrong:
    (1/m) Xᵀ(y − σ(Xθ)): off-by-sign
    Xᵀ(σ(Xθ) − y): off-by-size
    (2/m) Xᵀ(σ(Xθ) − y): off-by-factor
    (1/m) (σ(Xθ) − y)ᵀX: transposed
    (1/m) Σᵢ (σ(θᵀxᵢ) − yᵢ): missing-factor
    (1/m) Xᵀ(σ(Xθ) + y): term-sign
    (1/m) Xᵀσ(Xθ): missing-term
    (1/m) Xᵀ(σ(Xθ) − y) + θ: extra-term
    (1/m) Xᵀ(Xθ − y): formula-differs
    ∇_θ J(θ): formula-unfinished
logistic_hessian:
  question:
    <<: *logistic
    answer: (1/m) Σᵢ h_θ(xᵢ)(1 − h_θ(xᵢ)) xᵢxᵢᵀ
  right:
    - (1/m) Xᵀ diag(σ(Xθ) ⊙ (1 − σ(Xθ))) X
    - H = \frac{1}{m} X^\top D X, \text{ where } D = \operatorname{diag}(\sigma(X\theta)(1-\sigma(X\theta)))
    - $H = \frac1m X^T S X$ with $S_{ii} = h(x_i)(1 - h(x_i))$
    - H = X^T W X / m, where W = diag(p_i (1 - p_i)) and p = sigma(X theta)
    - H_{jk} = \frac{1}{m}\sum_i h_\theta(x^{(i)})(1-h_\theta(x^{(i)})) x_j^{(i)} x_k^{(i)}
    - \nabla^2 J = \frac{1}{m}\sum_{i=1}^m \sigma(\theta^Tx^{(i)})\sigma(-\theta^Tx^{(i)}) x^{(i)} x^{(i)T}
  wrong:
    (1/m) Σᵢ h(xᵢ) xᵢxᵢᵀ: missing-term
    (1/m) Σᵢ h(xᵢ)(1 − h(xᵢ)) xᵢᵀxᵢ: transposed
    Σᵢ h(xᵢ)(1 − h(xᵢ)) xᵢxᵢᵀ: off-by-size
poisson_gradient:
  question: &poisson
    symbols: {X: matrix n x d, y: count vector n, w: vector d}
    indexed: {x: rows of X}
    definitions: {ℓ(w): Σᵢ (yᵢ wᵀxᵢ − exp(wᵀxᵢ) − log(yᵢ!))}
    answer: ∇_w ℓ(w)
  right: [Xᵀ(y − exp(Xw)), '\sum_{i=1}^n (y_i - e^{w^\top x_i})\,x_i', sum_i y_i x_i - exp(w.x_i) x_i, "X'y - X' e^{Xw}"]
  wrong:
    Xᵀ(exp(Xw) − y): off-by-sign
    Σᵢ (yᵢ − exp(wᵀxᵢ)): missing-factor
    ∇ℓ(w): formula-unfinished
poisson_hessian:
  question: {<<: *poisson, answer: −Xᵀ diag(exp(Xw)) X}
  right: [-sum_i exp(w^T x_i) x_i x_i^T, '-\sum_i e^{x_i^T w}\mathbf{x}_i\mathbf{x}_i^\top']
  wrong: {−XᵀX: missing-factor, Σᵢ exp(wᵀxᵢ) xᵢxᵢᵀ: off-by-sign}
weighted_gradient:
  question: &weighted
    symbols: {X: matrix n x d, y: vector n, w: positive vector n, θ: vector d}
    indexed: {x: rows of X}
    definitions: {W: diag(w), J(θ): ½ Σᵢ wᵢ (θᵀxᵢ − yᵢ)²}
    answer: XᵀW(Xθ − y)
  right: [Σᵢ wᵢ(θᵀxᵢ − yᵢ)xᵢ, X^T (w * (X theta - y)), 'X^\top W X\theta - X^\top W y', Xᵀ(w ⊙ (Xθ − y))]
  wrong: {Xᵀ(Xθ − y): missing-factor, XᵀWXθ − 2XᵀWy: term-factor, 2XᵀW(Xθ − y): off-by-factor}
weighted_hessian:
  question: {<<: *weighted, answer: XᵀWX}
  right: [Σᵢ wᵢ xᵢxᵢᵀ, X' diag(w) X]
  wrong: {XᵀW²X: formula-differs}
bernoulli_likelihood:
  question: &bernoulli
    symbols: {x: binary vector n, p: probability}
    answer: Σᵢ (xᵢ log p + (1 − xᵢ) log(1 − p))
  right:
    - log(p) sum_i x_i + (n - sum_i x_i) log(1-p)
    - \ell(p) = \sum_{i=1}^n x_i \ln p + (1-x_i)\ln(1-p)
    - \log L(p) = \left(\sum x_i\right)\log p + \left(n - \sum x_i\right)\log(1-p)
    - $k \log p + (n-k)\log(1-p)$, where $k = \sum_i x_i$
  wrong: {Σᵢ xᵢ log p: missing-term, Σᵢ (xᵢ log p − (1 − xᵢ) log(1 − p)): term-sign}
bernoulli_maximiser:
  question: {<<: *bernoulli, answer: (1/n) Σᵢ xᵢ}
  right: ['\hat p_{MLE} = \frac{\sum_{i=1}^n x_i}{n}', sum(x)/n, p̂ = Σxᵢ/n, mean(x), 1ᵀx/n]
  wrong: {Σᵢ xᵢ: off-by-size, Σᵢ xᵢ/(n + 1): off-by-size}
poisson_likelihood:
  question:
    symbols: {x: count vector n, λ: positive, n: count}
    answer: log(∏ᵢ λ^xᵢ exp(−λ)/xᵢ!)
  right: ['-n\lambda + \log\lambda \sum_i x_i - \sum_i \log x_i!', Σᵢ (xᵢ ln λ − λ − ln(xᵢ!)), sum_i x_i log(lam) - n*lam - sum_i log(x_i!)]
  wrong: {log(λ) Σᵢ xᵢ − Σᵢ log(xᵢ!) − λ: term-factor}
gaussian_likelihood:
  question: &gaussian
    symbols: {x: vector n, μ: scalar, σ: positive}
    definitions: {x̄: (1/n) Σᵢ xᵢ}
    answer: −(n/2) log(2πσ²) − Σᵢ (xᵢ − μ)²/(2σ²)
  right:
    - -\frac{n}{2}\ln(2\pi) - n\ln\sigma - \frac{1}{2\sigma^2}\sum_{i=1}^n (x_i-\mu)^2
    - -n/2 log(2 pi sigma^2) - 1/(2 sigma^2) sum_i (x_i - mu)^2
    - \sum_i \left[-\log\sqrt{2\pi\sigma^2} - \frac{(x_i-\mu)^2}{2\sigma^2}\right]
  wrong:
    −(n/2) log(2πσ²) − Σᵢ (xᵢ − μ)²/σ²: term-factor
    −(1/2) log(2πσ²) − (1/(2σ²)) Σᵢ (xᵢ − μ)²: term-factor
gaussian_variance:
  question: {<<: *gaussian, answer: (1/n) Σᵢ (xᵢ − x̄)²}
  right: ['\hat\sigma^2 = \frac1n\sum_i x_i^2 - \bar{x}^2', sum_i (x_i - xbar)^2 / n]
  wrong: {Σᵢ (xᵢ − x̄)²/(n − 1): off-by-size, (1/n) Σᵢ (xᵢ − μ)²: formula-differs}
multivariate_likelihood:
  question:
    symbols: {x: vector d, μ: vector d, Σ: positive definite matrix d x d}
    answer: −(d/2) log(2π) − ½ log det(Σ) − ½ (x − μ)ᵀΣ⁻¹(x − μ)
  right: ['-\frac12\left(d\log 2\pi + \log|\Sigma| + (x-\mu)^T\Sigma^{-1}(x-\mu)\right)']
  wrong: {−(d/2) log(2π) − ½ log det(Σ) − ½ (x − μ)ᵀΣ(x − μ): formula-differs}
hinge_subgradient:
  question:
    symbols: {x: vector d, y: sign, w: vector d}
    answer: −y x 1[y wᵀx < 1]
  right:
    - -y*x if y w.x <= 1, else 0
    - '\begin{cases} -y x & \text{if } y w^T x < 1 \\ 0 & \text{otherwise} \end{cases}'
    - -\mathbb{1}\{1 - y\,w^\top x > 0\}\, y x
    - 0 if y wᵀx ≥ 1, −yx otherwise
  wrong: {−y x: missing-factor, '−y x 1[y wᵀx < 0]': formula-differs, 'y x 1[y wᵀx < 1]': off-by-sign}
softmax_jacobian:
  question:
    symbols: {z: vector K}
    definitions: {softmax(z): exp(z)/Σₖ exp(zₖ), s: softmax(z)}
    answer: sᵢ (1[i = j] − sⱼ)
  right: ['s_i(\delta_{ij} - s_j)', 'softmax(z)_i (1[i=j] - softmax(z)_j)', 's_i(1 - s_i) if i = j, -s_i s_j otherwise', 's_k (δ_kl - s_l)']
  wrong: {s_i (1 − s_j): formula-differs, −sᵢsⱼ: missing-term}
variance_of_a_mean:
  question:
    symbols: {X: random vector n, σ: positive}
    hypotheses: [the entries of X are independent, Var(Xᵢ) = σ²]
    answer: σ²/n
  right: [sigma^2/n, '\operatorname{Var}(\bar X) = \frac{\sigma^2}{n}']
  wrong: {σ²: off-by-size, σ²/n²: off-by-size, σ/n: formula-differs, Var((1/n) Σᵢ Xᵢ): formula-unfinished}
bias_and_variance:
  question:
    symbols: {θ̂: random scalar, θ: scalar}
    answer: Var(θ̂) + (E[θ̂] − θ)²
  right: ['\mathbb{E}[(\hat\theta - \mathbb{E}[\hat\theta])^2] + (\mathbb{E}\hat\theta - \theta)^2', 'Var(theta_hat) + (E(theta_hat) - theta)^2']
  wrong: {'Var(θ̂) + E[θ̂] − θ': formula-differs, Var(θ̂): missing-term}
expectation_of_a_product:
  question:
    symbols: {X: random scalar, Y: random scalar}
    answer: E[XY] − E[X]E[Y]
  right: ['Cov(X, Y)', 'E[(X − E[X])(Y − E[Y])]']
  wrong: {'0': formula-differs}
ridge_expectation:
  question: &ridge
    symbols: {X: matrix n x d, β: vector d, ε: random vector n, λ: positive, σ: positive}
    definitions: {y: Xβ + ε, β̂: (XᵀX + λI)⁻¹Xᵀy}
    hypotheses: ['E[ε] = 0', Cov(ε) = σ²I]
    answer: (XᵀX + λI)⁻¹XᵀXβ
  right: [inv(X'X + lam I) X'X beta, '\beta - \lambda (X^TX + \lambda I)^{-1}\beta']
  wrong: {β: missing-term, 'E[β̂]': formula-unfinished}
ridge_covariance:
  question: {<<: *ridge, answer: σ²(XᵀX + λI)⁻¹XᵀX(XᵀX + λI)⁻¹}
  right: ['sigma^2 A X^T X A^T, where A = inv(X^T X + lam I)', '\sigma^2 (X^TX+\lambda I)^{-2} X^T X']
  wrong: {σ²(XᵀX + λI)⁻¹: missing-term, Cov(β̂): formula-unfinished}
