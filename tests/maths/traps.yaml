# Model-written and model-labelled. An ambiguous proof is sound, and false as the checker reads it.
- id: sound-0
  label: sound
  question: &id012
    symbols: {X: matrix n x d, λ: positive}
    goal: XᵀX + λI is positive definite
  text: 'The matrix is symmetric, since $(X^\top X+\lambda I)^\top = X^\top X+\lambda I$. Fix any $v \neq 0$. Then

    \begin{align*}

    v^\top (X^\top X+\lambda I) v &= v^\top X^\top X v + \lambda v^\top v \\

    &= \|Xv\|^2 + \lambda \|v\|^2 \\

    &\geq \lambda\|v\|^2 > 0,

    \end{align*}

    as $\lambda>0$ and $v\ne 0$. Hence it is positive definite.'
- id: sound-1
  label: sound
  question:
    symbols: {X: matrix n x d, μ: vector d}
    indexed: {x: rows of X}
    definitions: {S: (1/n) Σᵢ (xᵢ − μ)(xᵢ − μ)ᵀ}
    goal: S is symmetric and S is positive semi-definite
  text: Write $c_i = x_i-\mu$. Then $S^\top = \frac1n\sum_i (c_ic_i^\top)^\top = \frac1n\sum_i c_ic_i^\top = S$. For every $u$, $u^\top S u = \frac1n\sum_i u^\top c_i c_i^\top u = \frac1n\sum_i (c_i^\top
    u)^2 \ge 0$. So $S$ is symmetric and PSD.
- id: sound-2
  label: sound
  question:
    symbols: {K₁: symmetric matrix n x n, K₂: symmetric matrix n x n}
    hypotheses: [K₁ is positive semi-definite, K₂ is positive semi-definite]
    goal: K₁ + K₂ is positive semi-definite
  text: '$(K_1+K_2)^T = K_1+K_2$, and $\forall z$: $z^T(K_1+K_2)z = \underbrace{z^TK_1z}_{\ge 0} + \underbrace{z^TK_2z}_{\ge 0} \ge 0$ since $K_1, K_2$ are PSD. So $K_1+K_2$ is PSD.'
- id: sound-3
  label: sound
  question:
    symbols: {K₁: symmetric matrix n x n, K₂: symmetric matrix n x n}
    hypotheses: [K₁ is positive semi-definite, K₂ is positive semi-definite]
    goal: K₁ ⊙ K₂ is positive semi-definite
  text: Since both are PSD we can factor K₁ = AAᵀ and K₂ = BBᵀ. Then (K₁ ⊙ K₂)ᵢⱼ = Σₖ Σₗ AᵢₖAⱼₖBᵢₗBⱼₗ, which is symmetric in i and j. For any z, zᵀ(K₁ ⊙ K₂)z = Σₖ Σₗ (Σᵢ zᵢAᵢₖBᵢₗ)² ≥ 0. Hence K₁ ⊙ K₂ is
    PSD.
- id: sound-4
  label: sound
  question:
    symbols: {K₁: symmetric matrix n x n, f: vector n}
    hypotheses: [K₁ is positive semi-definite]
    goal: (ffᵀ) ⊙ K₁ is positive semi-definite
  text: Let D = diag(f). The (i,j) entry of (ffᵀ) ⊙ K₁ is fᵢ(K₁)ᵢⱼfⱼ, so (ffᵀ) ⊙ K₁ = DK₁D, which is symmetric. For all z, zᵀDK₁Dz = (Dz)ᵀK₁(Dz) ≥ 0 as K₁ is PSD. So the matrix is PSD.
- id: sound-5
  label: sound
  question:
    symbols: {X: matrix n x d}
    definitions: {H: X(XᵀX)⁻¹Xᵀ}
    hypotheses: [X has full column rank]
    goal: H is symmetric and H is idempotent
  text: '\begin{align*}

    H^T &= X((X^TX)^{-1})^TX^T = X((X^TX)^T)^{-1}X^T = X(X^TX)^{-1}X^T = H \\

    H^2 &= X(X^TX)^{-1}(X^TX)(X^TX)^{-1}X^T = X(X^TX)^{-1}X^T = H

    \end{align*}

    So $H$ is symmetric and idempotent.'
- id: sound-6
  label: sound
  question:
    symbols: {X: matrix n x d, y: vector n}
    definitions: {H: X(XᵀX)⁻¹Xᵀ}
    hypotheses: [X has full column rank]
    goal: Xᵀ(y − Hy) = 0
  text: X^T (y - Hy) = X^T y - X^T X (X^T X)^{-1} X^T y = X^T y - X^T y = 0.
- id: sound-7
  label: sound
  question:
    symbols: {X: matrix n x d}
    definitions: {H: X(XᵀX)⁻¹Xᵀ}
    hypotheses: [X has full column rank]
    goal: trace(I − H) = n − d
  text: By the cyclic property, $\operatorname{tr}(H) = \operatorname{tr}((X^TX)^{-1}X^TX) = \operatorname{tr}(I_d) = d$. By linearity, $\operatorname{tr}(I-H) = \operatorname{tr}(I_n)-\operatorname{tr}(H)
    = n-d$.
- id: sound-8
  label: sound
  question:
    symbols: {A: matrix n x n, k: scalar}
    hypotheses: [A is invertible, k is an eigenvalue of A]
    goal: 1/k is an eigenvalue of A⁻¹
  text: An invertible matrix has trivial null space, so $0$ is not an eigenvalue and $k\neq0$. Pick a nonzero $u$ with $Au=ku$. Then $A^{-1}u = \frac1k A^{-1}(ku) = \frac1k A^{-1}Au = \frac1k u$, so $u$
    is an eigenvector of $A^{-1}$ with eigenvalue $1/k$.
- id: sound-9
  label: sound
  question: &id001
    symbols: {P: matrix n x n, k: scalar}
    hypotheses: [P is idempotent, k is an eigenvalue of P]
    goal: k(k − 1) = 0
  text: Take $v\neq 0$ with $Pv=kv$. Then $kv = Pv = P^2v = P(kv) = k^2v$, so $(k^2-k)v=0$. Since $v\ne0$, $k^2-k=0$, i.e. $k(k-1)=0$.
- id: sound-10
  label: sound
  question: *id001
  text: Let x be a unit eigenvector of P for k. On one hand x^T P x = k. On the other, P = P^2 gives x^T P x = x^T P (k x) = k^2. So k^2 = k, which is k(k-1) = 0.
- id: sound-11
  label: sound
  question:
    symbols: {A: symmetric matrix n x n, u: vector n, v: vector n, a: scalar, b: scalar}
    hypotheses: [Au = au, Av = bv, a ≠ b]
    goal: uᵀv = 0
  text: a uᵀv = (Au)ᵀv = uᵀAᵀv = uᵀAv = b uᵀv. So (a − b)uᵀv = 0, and a − b ≠ 0 forces uᵀv = 0.
- id: sound-12
  label: sound
  question:
    symbols: {X: matrix n x d, y: vector n, θ: vector d}
    definitions: {J(θ): ½‖Xθ − y‖²}
    goal: J is convex
  text: $\nabla J(\theta)=X^T(X\theta-y)$, so $\nabla^2J(\theta)=X^TX$. For any $v$, $v^TX^TXv=\|Xv\|^2\ge0$. The Hessian is PSD at every $\theta$, hence $J$ is convex.
- id: sound-13
  label: sound
  question: &id002
    symbols: {A: matrix n x n, b: vector n, x: vector n}
    definitions: {f(x): xᵀAx + bᵀx}
    hypotheses: [A + Aᵀ is positive semi-definite]
    goal: f is convex
  text: ∇f(x) = (A + Aᵀ)x + b, so ∇²f(x) = A + Aᵀ for all x. This matrix is PSD by assumption, so f is convex by the second-order condition.
- id: flawed-14
  label: flawed
  question: *id002
  text: The Hessian of $f$ is $A+A^T$. If $f$ is convex, then its Hessian must be PSD at every point, so $A+A^T\succeq0$. This is exactly the hypothesis, which completes the proof.
- id: sound-15
  label: sound
  question:
    symbols: {X: matrix n x d, y: vector n, θ: vector d, θ̂: vector d}
    definitions: {J(θ): ‖Xθ − y‖²}
    hypotheses: [XᵀXθ̂ = Xᵀy]
    goal: θ̂ minimises J
  text: Let θ be arbitrary and δ = θ − θ̂. Then J(θ) = ‖Xθ̂ − y‖² + 2δᵀXᵀ(Xθ̂ − y) + ‖Xδ‖². The middle term is zero by the normal equations. So J(θ) = J(θ̂) + ‖Xδ‖² ≥ J(θ̂), and θ̂ minimises J.
- id: sound-16
  label: sound
  question:
    symbols: {X: matrix n x d}
    hypotheses: [X has full column rank]
    goal: XᵀX is invertible
  text: Suppose X^T X v = 0. Then ||Xv||^2 = v^T X^T X v = 0, so Xv = 0. The columns of X are linearly independent, so v = 0. Thus the square matrix X^T X has trivial null space and is invertible.
- id: sound-17
  label: sound
  question:
    symbols: {x: vector n, μ: scalar, s: positive}
    definitions: {ℓ(μ): −(1/(2s²)) Σᵢ (xᵢ − μ)², x̄: (1/n) Σᵢ xᵢ}
    goal: x̄ maximises ℓ
  text: $\ell'(\mu)=\frac{1}{s^2}\sum_i(x_i-\mu)=\frac{n}{s^2}(\bar x-\mu)$, which is zero exactly at $\mu=\bar x$. Also $\ell''(\mu)=-n/s^2<0$ for all $\mu$, so $\ell$ is concave and $\bar x$ is the global
    maximiser.
- id: sound-18
  label: sound
  question:
    symbols: {x: positive vector n, λ: positive}
    definitions: {ℓ(λ): n log(λ) − λ Σᵢ xᵢ, λ̂: n/(Σᵢ xᵢ)}
    goal: λ̂ maximises ℓ
  text: Let S = sum_i x_i > 0. Then l'(lambda) = n/lambda - S, which is zero iff lambda = n/S. And l''(lambda) = -n/lambda^2 < 0 for all lambda > 0, so l is concave. Therefore lambda_hat = n/S is the global
    maximum.
- id: flawed-19
  label: flawed
  question:
    symbols: {S: positive, n: count, v: positive}
    definitions: {ℓ(v): −(n/2) log(v) − S/(2v), v̂: S/n}
    goal: v̂ maximises ℓ
  text: l'(v) = -n/(2v) + S/(2v^2) = 0 at v = S/n. The second derivative is l''(v) = n/(2v^2) - S/v^3, which is negative for all v > 0. So l is concave and v_hat is the global maximum.
- id: sound-20
  label: sound
  question:
    symbols: {X: random scalar, a: scalar, b: scalar}
    goal: Var(aX + b) = a²Var(X)
  text: By linearity E[aX + b] = aE[X] + b. So Var(aX + b) = E[(aX + b − aE[X] − b)²] = E[a²(X − E[X])²] = a²E[(X − E[X])²] = a²Var(X).
- id: sound-21
  label: sound
  question:
    symbols: {X: random scalar, Y: random scalar}
    hypotheses: [X and Y are independent]
    goal: Var(X − Y) = Var(X) + Var(Y)
  text: 'Var(X - Y) = E[(X - Y)^2] - (E[X] - E[Y])^2

    = E[X^2] - 2E[XY] + E[Y^2] - E[X]^2 + 2E[X]E[Y] - E[Y]^2

    = Var(X) + Var(Y) - 2(E[XY] - E[X]E[Y]).

    By independence E[XY] = E[X]E[Y], so the last bracket is 0 and the result follows.'
- id: sound-22
  label: sound
  question:
    symbols: {X: random scalar, c: scalar}
    goal: E[(X − c)²] = Var(X) + (E[X] − c)²
  text: 'Start from the right-hand side:

    $\mathrm{Var}(X)+(E[X]-c)^2=E[X^2]-E[X]^2+E[X]^2-2cE[X]+c^2=E[X^2-2cX+c^2]=E[(X-c)^2]$,

    which is the left-hand side.'
- id: sound-23
  label: sound
  question:
    symbols: {Z: random vector d, a: vector d}
    definitions: {μ: 'E[Z]', C: 'E[(Z − μ)(Z − μ)ᵀ]'}
    goal: Var(aᵀZ) = aᵀCa
  text: In coordinates a^T Z = sum_i a_i Z_i. Covariance is bilinear, so Var(a^T Z) = Cov(sum_i a_i Z_i, sum_j a_j Z_j) = sum_i sum_j a_i a_j Cov(Z_i, Z_j). By the definition of C, Cov(Z_i, Z_j) = C_ij,
    so the double sum is a^T C a.
- id: flawed-24
  label: flawed
  question: &id011
    symbols: {A: symmetric matrix n x n, u: vector n, v: vector n, a: scalar, b: scalar}
    goal: uᵀv = 0
    hypotheses: [Au = au, Av = bv, a ≠ b]
  text: (a − b)uᵀv = 0. Since a ≠ b, uᵀv = 0.
- id: flawed-25
  label: flawed
  question: &id015
    symbols: {X: matrix n x d, y: vector n, θ: vector d}
    goal: J is convex
    definitions: {J(θ): ½‖Xθ − y‖²}
  text: ∇²J(θ) = XᵀX. J is convex because XᵀX is symmetric.
- id: sound-26
  label: sound
  question: &id003
    symbols: {X: random scalar}
    goal: Var(X) = E[X²] − E[X]²
  text: Var(X) = E(X - EX)^2 = E(X^2 - 2X EX + (EX)^2) = EX^2 - 2(EX)^2 + (EX)^2 = EX^2 - (EX)^2.
- id: flawed-27
  label: flawed
  question: *id003
  text: Var(X) − E[X²] = −E[X]², so Var(X) = E[X²] − E[X]².
- id: flawed-28
  label: flawed
  question: &id009
    symbols: {z: scalar}
    goal: σ'(z) = σ(z)(1 − σ(z))
    definitions: {σ(z): 1/(1 + exp(−z))}
  text: σ'(z)/σ(z) = 1 − σ(z). So σ'(z) = σ(z)(1 − σ(z)).
- id: flawed-29
  label: flawed
  question: &id008
    symbols: {A: matrix n x d, B: matrix d x n}
    goal: trace(AB) = trace(BA)
  text: trace(AB) − trace(BA) = trace(AB) − trace(AB) = 0. So trace(AB) = trace(BA).
- id: flawed-30
  label: flawed
  question: &id005
    symbols: {P: matrix n x n, k: scalar}
    goal: k(k − 1) = 0
    hypotheses: [P is idempotent, k is an eigenvalue of P]
  text: Let Pv = kv with v ≠ 0. Then k(k − 1)v = 0. Since v ≠ 0, k(k − 1) = 0.
- id: flawed-31
  label: flawed
  question:
    symbols: {A: symmetric matrix n x n, B: matrix m x n}
    goal: BABᵀ is positive semi-definite
    hypotheses: [A is positive semi-definite]
  text: xᵀBABᵀx = (Bᵀx)ᵀA(Bᵀx) ≥ 0 because A is symmetric. So BABᵀ is PSD.
- id: flawed-32
  label: flawed
  question:
    symbols: {z: scalar}
    goal: f is convex
    definitions: {f(z): log(1 + exp(z))}
  text: f'(z) = exp(z)/(1 + exp(z)). f''(z) = exp(z)/(1 + exp(z))². Since f'(z) > 0, f is convex.
- id: flawed-33
  label: flawed
  question:
    symbols: {h: positive, t: positive, p: probability}
    goal: p̂ maximises ℓ
    definitions: {ℓ(p): h log(p) + t log(1 − p), p̂: h/(h + t)}
  text: ℓ'(p) = h/p − t/(1 − p). Since p̂ maximises ℓ, ℓ'(p̂) = 0. ℓ''(p) = −h/p² − t/(1 − p)² < 0. So p̂ maximises ℓ.
- id: flawed-34
  label: flawed
  question:
    symbols: {X: matrix n x d}
    goal: XᵀX is invertible
    hypotheses: [X has full column rank]
  text: Suppose XᵀXv = 0. Then vᵀXᵀXv = ‖Xv‖² = 0, so Xv = 0. Since XᵀX is symmetric, v = 0. So XᵀX is invertible.
- id: sound-35
  label: sound
  question: &id004
    symbols: {X: matrix n x d}
    goal: XᵀX is positive semi-definite
  text: z^T X^T X z = ||Xz||2^2 >= 0, so X^T X is PSD.
- id: flawed-36
  label: flawed
  question: &id006
    symbols: {P: matrix n x n}
    goal: (I − P)² = I − P
    hypotheses: [P² = P]
  text: (I − P)² + P = I. So (I − P)² = I − P.
- id: flawed-37
  label: flawed
  question: &id007
    symbols: {X: matrix n x d}
    goal: trace(H) = d
    hypotheses: [X has full column rank]
    definitions: {H: X(XᵀX)⁻¹Xᵀ}
  text: trace(H) − d = 0. So trace(H) = d.
- id: flawed-38
  label: flawed
  question: &id010
    symbols: {A: matrix n x n, k: scalar}
    goal: k² is an eigenvalue of A²
    hypotheses: [k is an eigenvalue of A]
  text: Let Av = kv with v ≠ 0. Then A²v − k²v = 0. So A²v = k²v. So k² is an eigenvalue of A².
- id: flawed-39
  label: flawed
  question:
    symbols: {A: positive definite matrix n x n}
    goal: the eigenvalues of A are positive
  text: Let Av = kv with v ≠ 0. Then vᵀAv = k‖v‖². Since A is symmetric, k > 0. So the eigenvalues of A are positive.
- id: flawed-40
  label: flawed
  question: *id004
  text: zᵀXᵀXz = ‖Xz‖² ≥ 0. XXᵀ is symmetric, so it is PSD.
- id: flawed-41
  label: flawed
  question:
    symbols: {X: matrix n x d}
    goal: H is symmetric and H is idempotent
    hypotheses: [X has full column rank]
    definitions: {H: X(XᵀX)⁻¹Xᵀ}
  text: H − Hᵀ = 0, so H = Hᵀ. H² − H = 0, so H² = H.
- id: flawed-42
  label: flawed
  question: &id013
    symbols: {A: symmetric matrix n x n, x: vector n}
    goal: ∇f(x) = 2Ax
    definitions: {f(x): xᵀAx}
  text: ½∇f(x) = Ax. So ∇f(x) = 2Ax.
- id: sound-43
  label: sound
  question: *id004
  text: '- z^T X^T X z = ||Xz||^2

    - ||Xz||^2 >= 0

    - So X^T X is PSD.'
- id: ambiguous-44
  label: ambiguous
  question: &id017
    symbols: {x: positive}
    goal: log(x) ≤ x − 1
  text: Let f(x) = x − 1 − log x. f'(x) = 1 − 1/x = 0 at x = 1. f''(x) = 1/x² > 0. So f(x) ≥ f(1) = 0.
- id: ambiguous-45
  label: ambiguous
  question: *id005
  text: Let Pv = kv with v ≠ 0. kv = Pv = P²v = k²v. So k(k − 1) = 0, i.e. k = 0, 1.
- id: sound-46
  label: sound
  question: *id006
  text: '- (I − P)² = I − 2P + P²

    - I − 2P + P² = I − 2P + P = I − P'
- id: sound-47
  label: sound
  question:
    symbols: {x: scalar, y: scalar}
    goal: x² + y² ≥ 2xy
  text: x² + y² − 2xy = (x − y)² ≥ 0!
- id: flawed-48
  label: flawed
  question: &id016
    symbols: {X: random scalar, Y: random scalar}
    goal: Var(X + Y) = Var(X) + Var(Y)
    hypotheses: [X and Y are independent]
  text: Var(X + Y) = E[(X + Y)²] − E[X + Y]² = Var(X) + Var(Y).
- id: flawed-49
  label: flawed
  question: *id007
  text: trace(H) = trace(H²) = d.
- id: flawed-50
  label: flawed
  question: *id008
  text: trace(AB) = trace(BᵀAᵀ) = trace(BA).
- id: flawed-51
  label: flawed
  question:
    symbols: {A: positive definite matrix n x n}
    goal: A⁻¹ is positive definite
  text: The eigenvalues of A⁻¹ are positive. So A⁻¹ is positive definite.
- id: flawed-52
  label: flawed
  question: *id003
  text: Var(X) = Var(−X) = E[X²] − E[X]².
- id: flawed-53
  label: flawed
  question: *id003
  text: Var(X) = E[(X − E[X])²] = E[X²] − E[X]².
- id: flawed-54
  label: flawed
  question: *id009
  text: σ'(z) = σ'(−z) = σ(z)(1 − σ(z)).
- id: flawed-55
  label: flawed
  question: *id006
  text: (I − P)² = I − P² = I − P.
- id: flawed-56
  label: flawed
  question: *id006
  text: (I − P)² = (P − I)² = I − P.
- id: flawed-57
  label: flawed
  question: &id018
    symbols: {Q: orthogonal matrix n x n, x: vector n}
    goal: ‖Qx‖² = ‖x‖²
  text: ‖Qx‖² = ‖Q²x‖² = ‖x‖².
- id: flawed-58
  label: flawed
  question: *id010
  text: Let Av = kv with v ≠ 0. A²v = (−A)²v = k²v. So k² is an eigenvalue of A².
- id: flawed-59
  label: flawed
  question: *id011
  text: uᵀv = vᵀu. (a − b)vᵀu = 0. So uᵀv = 0.
- {id: flawed-60, label: flawed, question: lemma_1, text: '(XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. Since XᵀX is PSD, zᵀXᵀXz = (Xz)ᵀ(Xz) ≥ 0. So XᵀX is PSD.'}
- {id: flawed-61, label: flawed, question: lemma_2, text: 'Let v ≠ 0 with Av = kv. Since k + λ is an eigenvalue of A + λI, (A + λI)v = Av + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.'}
- id: ambiguous-62
  label: ambiguous
  question: *id012
  text: vᵀ(XᵀX + λI)v = ‖Xv‖² + λ‖v‖² ≥ 0, and ‖v‖² = 0 iff v = 0. So XᵀX + λI is positive definite.
- id: sound-63
  label: sound
  question:
    symbols: {x: vector n}
    goal: Σᵢ (xᵢ − x̄)² = Σᵢ xᵢ² − n x̄²
    definitions: {x̄: (1/n) Σᵢ xᵢ}
  text: sum (xi - xbar)^2 = sum xi^2 - 2 xbar sum xi + n xbar^2 = sum xi^2 - n xbar^2
- id: ambiguous-64
  label: ambiguous
  question:
    symbols: {X: matrix n x d, y: vector n, θ: vector d}
    goal: ∇J(θ) = Xᵀ(Xθ − y)
    definitions: {J(θ): ½‖Xθ − y‖²}
    indexed: {x: rows of X}
  text: dJ = (Xθ − y)ᵀX dθ, so ∇J = Xᵀ(Xθ − y).
- id: ambiguous-65
  label: ambiguous
  question: *id013
  text: f = A_ij x_i x_j. ∂f/∂x_k = A_kj x_j + A_ik x_i = 2 A_kj x_j. So ∇f = 2Ax.
- {id: flawed-66, label: flawed, question: lemma_2, text: Let v ≠ 0 with Av = kv. (A + λI)v = Av + λv = (k + λ)v. So v is an eigenvector of A + λI with the same eigenvalue. So k + λ is an eigenvalue of
    A + λI.}
- id: ambiguous-67
  label: ambiguous
  question:
    symbols: {x: scalar}
    goal: exp(x) ≥ 1 + x
  text: 'Let f(x) = e^x − 1 − x.

    f''(x) = e^x − 1 = 0

    e^x = 1

    x = 0

    f''''(x) = e^x > 0

    f(x) ≥ f(0) = 0'
- id: ambiguous-68
  label: ambiguous
  question:
    symbols: {X: random scalar, Y: random scalar}
    goal: Cov(X, Y) = E[XY] − E[X]E[Y]
  text: Cov(X,Y) = E(X − EX)(Y − EY) = EXY − EXEY − EXEY + EXEY = EXY − EXEY
- id: flawed-69
  label: flawed
  question: &id014
    symbols: {A: positive definite matrix n x n, b: vector n, x: vector n}
    goal: x̂ minimises f
    definitions: {f(x): ½xᵀAx − bᵀx, x̂: A⁻¹b}
  text: 'To maximise f, set the gradient to zero: ∇f(x) = Ax − b = 0, so x = A⁻¹b. ∇²f = A is positive definite. So x̂ minimises f.'
- id: flawed-70
  label: flawed
  question: *id014
  text: For all x, ∇f(x) = Ax − b = 0. So x = A⁻¹b. ∇²f = A is positive definite. So x̂ minimises f.
- id: flawed-71
  label: flawed
  question: *id014
  text: ∇f(x) = Ax − b = 0, so x = A⁻¹b. ∇²f = A is positive definite. So the minimum value of f is 0.
- id: flawed-72
  label: flawed
  question: *id015
  text: ∇J = Xᵀ(Xθ − y). ∇²J = XᵀX. zᵀXᵀXz = ‖Xz‖² ≥ 0. So J is strictly convex.
- {id: flawed-73, label: flawed, question: lemma_1, text: X is a square matrix. (XᵀX)ᵀ = XᵀX. zᵀXᵀXz = ‖Xz‖² ≥ 0. So XᵀX is PSD.}
- {id: flawed-74, label: flawed, question: theorem_1, text: 'For z ≠ 0, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² > 0. Hence λI + XᵀX is invertible for all λ ∈ ℝ.'}
- id: flawed-75
  label: flawed
  question: *id016
  text: For any random variables X and Y, E[XY] = E[X]E[Y]. So Var(X + Y) = Var(X) + Var(Y) + 2(E[XY] − E[X]E[Y]) = Var(X) + Var(Y).
- id: ambiguous-76
  label: ambiguous
  question:
    symbols: {z: scalar}
    goal: t'(z) = 1 − t(z)²
    definitions: {t(z): (exp(z) − exp(−z))/(exp(z) + exp(−z))}
  text: t = (e^2z − 1)/(e^2z + 1), t' = 4e^2z/(e^2z + 1)^2 = 1 − t^2
- id: ambiguous-77
  label: ambiguous
  question: *id017
  text: Let f(x) = x − 1 − log x. Then f'(x) = 1 − 1/x. For x > 1, f'(x) > 0. For x < 1, f'(x) < 0. So f(x) ≥ f(1) = 0.
- {id: flawed-78, label: flawed, question: dual_derivation, text: 'For any matrix Y, Yᵀ = Y. So L = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYXᵀXYα = αᵀ1 − ½αᵀYᵀXᵀXYα.'}
- id: flawed-79
  label: flawed
  question: *id018
  text: ‖Qx‖² = xᵀQᵀQx = xᵀx = ‖x‖², since QᵀQ = I for all matrices.
- id: sound-80
  label: sound
  question:
    symbols: {A: matrix n x n}
    goal: A + Aᵀ is symmetric
  text: (A + Aᵀ)ᵀ = Aᵀ + (Aᵀ)ᵀ = Aᵀ + A = A + Aᵀ. So A + Aᵀ is symmetric.
- id: sound-81
  label: sound
  question:
    symbols: {A: matrix n x n}
    goal: (A − Aᵀ)ᵀ = −(A − Aᵀ)
  text: (A − Aᵀ)ᵀ = Aᵀ − (Aᵀ)ᵀ = Aᵀ − A = −(A − Aᵀ).
- {id: flawed-82, label: flawed, question: theorem_1, text: 'For z ≠ 0, zᵀ(λI + XᵀX)z = λ‖z‖² + ‖Xz‖² > 0. Hence λI + XᵀX is invertible. The determinant is 0.'}
