# Model-written and model-labelled, by a writer who saw only the handout.
- id: d-1
  question: lemma_1
  label: sound
  why: Standard transpose and squared norm argument.
  text: |
    First, (X^T X)^T = X^T (X^T)^T = X^T X, so it is symmetric. Next, for any v in R^d, v^T X^T X v = (Xv)^T (Xv) = ||Xv||^2 >= 0, so it is positive semi-definite.
- id: d-2
  question: lemma_1
  label: sound
  why: Both parts, in align blocks.
  text: |
    Let $M = X^\top X$. It is symmetric because
    \begin{align*}
    M^\top &= (X^\top X)^\top \\ &= X^\top (X^\top)^\top \\ &= X^\top X = M.
    \end{align*}
    For every $z \in \mathbb{R}^d$ we have
    \begin{align*}
    z^\top M z &= z^\top X^\top X z \\ &= (Xz)^\top (Xz) \\ &= \|Xz\|_2^2 \geq 0,
    \end{align*}
    hence $M \succeq 0$.
- id: d-3
  question: lemma_1
  label: sound
  why: Unicode, with a sum of real squares.
  text: |
    Symmetry holds since (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. Now take any u ∈ ℝᵈ and put w = Xu. Then uᵀXᵀXu = (Xu)ᵀ(Xu) = wᵀw = w₁² + … + wₙ² ≥ 0. ∴ XᵀX is PSD ∎
- id: d-4
  question: lemma_1
  label: sound
  why: Valid entrywise route.
  text: |
    Call G = X^T X. Its entries are G_ij = sum_k X_ki X_kj = sum_k X_kj X_ki = G_ji, so G is symmetric.
    For any real vector a, a^T G a = sum_i sum_j sum_k a_i X_ki X_kj a_j = sum_k (sum_i X_ki a_i)(sum_j X_kj a_j) = sum_k (sum_i X_ki a_i)^2. A sum of real squares is at least 0, so G is positive semidefinite.
- id: d-5
  question: lemma_1
  label: sound
  why: Chatty but complete.
  text: |
    Ok so two things to check. Transposing a product flips the order, which gives (X^T X)^T = X^T (X^T)^T = X^T X, same thing we started with, so symmetric! For PSD I got stuck for a bit but the trick is to move the brackets. Grab any vector b of length d, then b^T X^T X b = (Xb)^T (Xb) = |Xb|^2. A length squared can't be negative so it's PSD too.
- id: d-6
  question: lemma_1
  label: sound
  why: Non-native English, correct mathematics.
  text: |
    We make the transposed: (X^t X)^t = X^t (X^t)^t = X^t X, so the matrix is symmetrical. Be y a vector whatever of R^d. It holds y^t X^t X y = (Xy)^t (Xy) = ||Xy||^2, and this is never negative because is square of the norm. Thus the matrix is semi-definite positive.
- id: d-7
  question: lemma_1
  label: sound
  why: Numbered steps with correct reasons.
  text: |
    1. We have (X^T X)^T = X^T (X^T)^T [since (AB)^T = B^T A^T].
    2. This equals X^T X [double transpose], so X^T X is symmetric.
    3. Let p in R^d be arbitrary.
    4. Then p^T (X^T X) p = (p^T X^T)(Xp) [associativity]
    5. = (Xp)^T (Xp) [rule in step 1]
    6. = ||Xp||^2 >= 0 [norm].
    7. So X^T X is PSD [definition].
- id: d-8
  question: lemma_1
  label: sound
  why: Sum of outer products of the rows.
  text: |
    Write the rows of $X$ as $x_1^T,\dots,x_n^T$, so that $X^TX=\sum_i x_ix_i^T$. Each term satisfies $(x_ix_i^T)^T=(x_i^T)^Tx_i^T=x_ix_i^T$, so the sum is symmetric. For any $\theta\in\mathbb R^d$, $\theta^TX^TX\theta=\sum_i(\theta^Tx_i)(x_i^T\theta)=\sum_i(x_i^T\theta)^2\ge0$, so it is positive semi-definite.
- id: d-9
  question: lemma_1
  label: sound
  why: Eigenvalue characterisation, with a nonzero eigenvector.
  text: |
    Since (X^T X)^T = X^T (X^T)^T = X^T X the matrix is real symmetric, so it has real eigenvalues with real eigenvectors and is PSD iff they are all >= 0. Let X^T X q = m q with q nonzero. Then m ||q||^2 = q^T X^T X q = (Xq)^T (Xq) = ||Xq||^2. Dividing by ||q||^2 > 0 gives m = ||Xq||^2 / ||q||^2 >= 0. So it is PSD.
- id: d-10
  question: lemma_1
  label: sound
  why: Valid contradiction.
  text: |
    It is symmetric, as (X^T X)^T = X^T (X^T)^T = X^T X. Suppose it were not PSD. Then some real v has v^T X^T X v < 0. But v^T X^T X v = (Xv)^T (Xv) = ||Xv||^2, so a squared norm would be negative, which is impossible. So it is PSD.
- id: d-11
  question: lemma_1
  label: sound
  why: Prime notation, both parts complete.
  text: |
    I write ' for transpose. (X'X)' = X'(X')' = X'X, so X'X is symmetric. For all c in R^d, c'X'Xc = (Xc)'(Xc) = sum of (Xc)_i^2 >= 0, so X'X is psd.
- id: d-12
  question: lemma_1
  label: sound
  why: Inner product route, parts in reverse order.
  text: |
    **PSD.** For any $h\in\mathbb R^d$, moving $X^T$ across the dot product gives $\langle h, X^TXh\rangle=\langle Xh,Xh\rangle=\|Xh\|^2\ge 0$.

    **Symmetric.** By the reversal rule, $(X^TX)^T=X^T(X^T)^T=X^TX$.

    So $X^TX$ is symmetric and positive semi-definite.
- id: d-13
  question: lemma_1
  label: sound
  why: Numpy notation, general proof.
  text: |
    The matrix is symmetric because (X.T @ X).T = X.T @ (X.T).T = X.T @ X. Let v be any real d-vector and set r = X @ v. Then v.T @ X.T @ X @ v = (X @ v).T @ (X @ v) = r.T @ r = sum(r**2) >= 0. That is the definition of positive semi-definite.
- id: d-14
  question: lemma_1
  label: sound
  why: Complete, with a true remark on definiteness.
  text: |
    Let B = XᵀX, a d×d matrix. Bᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX = B, so B is symmetric. For every real x, xᵀBx = xᵀXᵀXx = (Xx)ᵀ(Xx) = ‖Xx‖² ≥ 0, so B is positive semi-definite. It need not be positive definite: if the columns are dependent, Xx = 0 for some x ≠ 0.
- id: d-15
  question: lemma_1
  label: sound
  why: Valid SVD route.
  text: |
    Take a real SVD $X=USV^T$ with $U,V$ orthogonal. Then $X^TX=VS^TU^TUSV^T=VDV^T$, where $D=S^TS$ is diagonal with entries $D_{ii}\ge0$ (squared singular values or zeros). It is symmetric as $(VDV^T)^T=VD^TV^T=VDV^T$. For any $v$, put $z=V^Tv$; then $v^TX^TXv=z^TDz=\sum_i D_{ii}z_i^2\ge0$, so it is PSD.
- id: d-16
  question: lemma_1
  label: flawed
  why: Never proves symmetry.
  text: |
    For any v in R^d we have v^T X^T X v = (Xv)^T (Xv) = ||Xv||^2 >= 0. Therefore X^T X is symmetric and positive semi-definite.
- id: d-17
  question: lemma_1
  label: flawed
  why: Wrong transpose rule, then commutes X and its transpose.
  text: |
    We have $(X^TX)^T=(X^T)^TX^T=XX^T=X^TX$, so it is symmetric. For every $z$, $z^TX^TXz=(Xz)^T(Xz)=\|Xz\|^2\ge0$, so it is PSD.
- id: d-18
  question: lemma_1
  label: flawed
  why: Only an example.
  text: |
    Take X from the homework. Then X^T X = [[14, 28], [28, 56]], which equals its transpose. Its eigenvalues are 0 and 70, both >= 0. So X^T X is symmetric and PSD, and other X work the same way.
- id: d-19
  question: lemma_1
  label: flawed
  why: Strict positivity fails when Xu = 0.
  text: |
    (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX, so it is symmetric. For any u ≠ 0, uᵀXᵀXu = (Xu)ᵀ(Xu) = ‖Xu‖² > 0. For u = 0 we get 0. So XᵀX is positive semi-definite.
- id: d-20
  question: lemma_1
  label: flawed
  why: Circular argument for PSD.
  text: |
    1. (X^T X)^T = X^T (X^T)^T = X^T X, so it is symmetric.
    2. The eigenvalues of X^T X are all >= 0 [true of PSD matrices].
    3. A symmetric matrix with eigenvalues >= 0 is PSD.
    4. So X^T X is PSD.
- id: d-21
  question: lemma_1
  label: flawed
  why: False prose claim that all entries are nonnegative.
  text: |
    It's symmetric as (X^T X)^T = X^T (X^T)^T = X^T X. For any a, a^T X^T X a = (Xa)^T (Xa) = ||Xa||^2 >= 0. In other words no entry of X^T X is negative, which is what positive semi-definite means.
- id: d-22
  question: lemma_1
  label: flawed
  why: Checks only the basis vectors.
  text: |
    Symmetry: $(X^\top X)^\top=X^\top(X^\top)^\top=X^\top X$. For each basis vector, $e_i^\top X^\top Xe_i=\|Xe_i\|^2\ge0$. Every $v$ is a combination of the $e_i$, so by linearity $v^\top X^\top Xv\ge0$ and the matrix is PSD.
- id: d-23
  question: lemma_1
  label: flawed
  why: Asserts the key inequality with no argument.
  text: |
    Is symmetric because (X^T X)^T = X^T (X^T)^T = X^T X. For the second part we need y^T X^T X y >= 0 for all y. This is evidently verified for the real matrix, so is semi-definite positive.
- id: d-24
  question: lemma_1
  label: flawed
  why: The norm of Xw does not factor as a product of norms.
  text: |
    Symmetry follows from $(X^TX)^T=X^T(X^T)^T=X^TX$. For all $w$,
    \begin{align}
    w^TX^TXw &= (Xw)^T(Xw) \\ &= \|X\|^2\|w\|^2 \\ &\ge 0
    \end{align}
    so it is positive semi-definite.
- id: d-25
  question: lemma_1
  label: flawed
  why: Assumes the rectangular X is symmetric.
  text: |
    Since X is real, X' = X. So (X'X)' = X'X' = X'X and it is symmetric. Also c'X'Xc = (Xc)'(Xc) = |Xc|^2 >= 0 for all c, so it is psd.
- id: d-26
  question: lemma_2
  label: sound
  why: Standard eigenvector argument.
  text: |
    Since k is an eigenvalue of A, there is a nonzero v with Av = kv. Then (A + lambda I)v = Av + lambda Iv = kv + lambda v = (k + lambda)v. As v is nonzero, k + lambda is an eigenvalue of A + lambda I.
- id: d-27
  question: lemma_2
  label: sound
  why: Align block with nonzero vector.
  text: |
    Choose $x\neq\mathbf 0$ with $Ax=kx$. Then
    \begin{align*}
    (A+\lambda I)x &= Ax+\lambda Ix \\ &= kx+\lambda x \\ &= (k+\lambda)x.
    \end{align*}
    So $x$ is an eigenvector of $A+\lambda I$ with eigenvalue $k+\lambda$.
- id: d-28
  question: lemma_2
  label: sound
  why: Unicode, complete.
  text: |
    k is an eigenvalue ⇒ ∃ u ≠ 0 such that Au = ku. Then (A + λI)u = Au + λu = ku + λu = (k + λ)u. Since u ≠ 0, k + λ is an eigenvalue of A + λI. ∎
- id: d-29
  question: lemma_2
  label: sound
  why: Determinant route.
  text: |
    A number t is an eigenvalue of M iff det(M - tI) = 0. We compute det((A + λI) - (k + λ)I) = det(A + λI - kI - λI) = det(A - kI), which is 0 because k is an eigenvalue of A. So k + λ is an eigenvalue of A + λI.
- id: d-30
  question: lemma_2
  label: sound
  why: Chatty, nonzero in words.
  text: |
    The idea is that the same eigenvector just works again. Say w is an eigenvector for k, so it isn't the zero vector and Aw = kw. Hit it with the new matrix: (A + lam*I)w = Aw + lam*w = k*w + lam*w = (k + lam)*w. So our nonzero w only gets scaled by k + lam, and that makes k + lam an eigenvalue of A + lam*I. Neat.
- id: d-31
  question: lemma_2
  label: sound
  why: Non-native English, complete.
  text: |
    By hypothesis it exists a vector y not null such that Ay = ky. We calculate (A + λI)y = Ay + λIy = ky + λy = (k + λ)y. Because y is not null, we conclude k + λ is eigenvalue for the matrix A + λI.
- id: d-32
  question: lemma_2
  label: sound
  why: Numbered steps with reasons.
  text: |
    1. There is p != 0 with Ap = kp [definition of eigenvalue].
    2. Then (A + λI)p = Ap + λIp [distribute]
    3. = Ap + λp [Ip = p]
    4. = kp + λp [step 1]
    5. = (k + λ)p [factor].
    6. So k + λ is an eigenvalue of A + λI [definition, p != 0].
- id: d-33
  question: lemma_2
  label: sound
  why: Null space route.
  text: |
    Put $B=A+\lambda I$ and $\mu=k+\lambda$. Then $B-\mu I=A+\lambda I-kI-\lambda I=A-kI$. As $k$ is an eigenvalue of $A$, the null space of $A-kI$ contains a nonzero vector $z$. So $(B-\mu I)z=0$, that is $Bz=\mu z$, and $k+\lambda$ is an eigenvalue of $A+\lambda I$.
- id: d-34
  question: lemma_2
  label: sound
  why: Adds the same vector to both sides.
  text: |
    Start from Av = kv, where v ≠ 0. Adding λv to both sides gives Av + λv = kv + λv. Because v = Iv, the left side is (A + λI)v, and the right side is (k + λ)v. Hence (A + λI)v = (k + λ)v and k + λ is an eigenvalue of A + λI.
- id: d-35
  question: lemma_2
  label: sound
  why: Contradiction through invertibility.
  text: |
    Suppose k + λ is not an eigenvalue of A + λI. Then (A + λI) − (k + λ)I is invertible. But that matrix is A + λI − kI − λI = A − kI, which is singular since k is an eigenvalue of A. Contradiction, so k + λ is an eigenvalue of A + λI.
- id: d-36
  question: lemma_2
  label: sound
  why: Unit eigenvector is nonzero.
  text: |
    Let $q$ be an eigenvector of $A$ for $k$, scaled so that $\|q\|=1$. Then $(A+\lambda I)q=Aq+\lambda q=kq+\lambda q=(k+\lambda)q$. A unit vector is not zero, so $k+\lambda$ is an eigenvalue of $A+\lambda I$.
- id: d-37
  question: lemma_2
  label: sound
  why: Shifted characteristic polynomial.
  text: |
    Let $p(t)=\det(tI-A)$, so $p(k)=0$. The characteristic polynomial of $A+\lambda I$ is $r(t)=\det(tI-A-\lambda I)=\det((t-\lambda)I-A)=p(t-\lambda)$. Thus $r(k+\lambda)=p(k)=0$. Its roots are the eigenvalues, so $k+\lambda$ is an eigenvalue of $A+\lambda I$.
- id: d-38
  question: lemma_2
  label: sound
  why: Works from the other side, nonzero stated last.
  text: |
    writing L for lambda. let e be an eigenvector of A for k. then (k+L)e = ke + Le = Ae + LIe = (A+LI)e. eigenvectors are nonzero by definition so e is nonzero, and k+L is an eigenvalue of A+LI
- id: d-39
  question: lemma_2
  label: sound
  why: Componentwise route.
  text: |
    Take a nonzero x with Ax = kx. For each i, the i-th entry of (A + λI)x is Σ_j (a_ij + λδ_ij)x_j = Σ_j a_ij x_j + λx_i = kx_i + λx_i = (k + λ)x_i. So (A + λI)x = (k + λ)x with x nonzero, and k + λ is an eigenvalue of A + λI.
- id: d-40
  question: lemma_2
  label: sound
  why: Complete, with true remarks.
  text: |
    Let $v\in\mathbb C^n\setminus\{0\}$ satisfy $Av=kv$ (I allow complex entries since $A$ may not be symmetric). Then $$(A+\lambda I)v=Av+\lambda v=kv+\lambda v=(k+\lambda)v,$$ so $k+\lambda$ is an eigenvalue of $A+\lambda I$. This is fine even if $k+\lambda=0$: an eigenvalue may be zero, only the eigenvector may not.
- id: d-41
  question: lemma_2
  label: flawed
  why: Never requires v to be nonzero or an eigenvector.
  text: |
    Let v be a vector with Av = kv. Then (A + λI)v = Av + λv = kv + λv = (k + λ)v. So k + λ is an eigenvalue of A + λI.
- id: d-42
  question: lemma_2
  label: flawed
  why: Determinant is not additive.
  text: |
    We have $\det(A+\lambda I-(k+\lambda)I)=\det(A-kI)+\det(\lambda I-\lambda I)=0+0=0$, because the determinant of a sum is the sum of the determinants. So $k+\lambda$ is an eigenvalue of $A+\lambda I$.
- id: d-43
  question: lemma_2
  label: flawed
  why: Only an example.
  text: |
    Try A = diag(1, 3), k = 3 and lambda = 2. Then A + 2I = diag(3, 5), which has the eigenvalue 5 = 3 + 2. So k + lambda is an eigenvalue of A + lambda I.
- id: d-44
  question: lemma_2
  label: flawed
  why: Assumes the conclusion.
  text: |
    1. Let u ≠ 0 satisfy Au = ku.
    2. k + λ is an eigenvalue of A + λI with vector u [adding λI shifts eigenvalues].
    3. So (A + λI)u = (k + λ)u [step 2].
    4. Therefore k + λ is an eigenvalue of A + λI [definition].
- id: d-45
  question: lemma_2
  label: flawed
  why: Concludes about A instead of A + lambda I.
  text: |
    Take $x\ne0$ with $Ax=kx$. Then
    \begin{align*}
    (A+\lambda I)x &= Ax+\lambda x \\ &= kx+\lambda x \\ &= (k+\lambda)x.
    \end{align*}
    Hence $k+\lambda$ is an eigenvalue of $A$.
- id: d-46
  question: lemma_2
  label: flawed
  why: Claims Aw = kw for every nonzero vector.
  text: |
    Since k is an eigenvalue, Aw = kw for every nonzero w in R^n. So (A + λI)w = Aw + λw = kw + λw = (k + λ)w, and k + λ is an eigenvalue of A + λI.
- id: d-47
  question: lemma_2
  label: flawed
  why: Assumes A is diagonalisable.
  text: |
    Every square matrix can be diagonalize, so A = PDP^-1 with k in the diagonal of D. Then A + λI = PDP^-1 + λPP^-1 = P(D + λI)P^-1. The diagonal of D + λI contain k + λ, so it is eigenvalue of A + λI.
- id: d-48
  question: lemma_2
  label: flawed
  why: Cancels a vector to equate a matrix and a scalar.
  text: |
    Let v ≠ 0 with Av = kv. Dividing both sides by v gives A = k. So A + λI = k + λ, and multiplying by v again, (A + λI)v = (k + λ)v. Thus k + λ is an eigenvalue of A + λI.
- id: d-49
  question: lemma_2
  label: flawed
  why: False prose claim that lambda I adds to every entry.
  text: |
    Pick a nonzero y with Ay = ky. The matrix A + λI is just A with λ added to every one of its n² entries. We get (A + λI)y = Ay + λy = ky + λy = (k + λ)y, so k + λ is an eigenvalue of A + λI.
- id: d-50
  question: lemma_2
  label: flawed
  why: Drops the vector from the lambda term, then factors falsely.
  text: |
    Let $z\neq0$ with $Az=kz$. Then $(A+\lambda I)z=Az+\lambda I=kz+\lambda=(k+\lambda)z$. Since $z$ is nonzero, $k+\lambda$ is an eigenvalue of $A+\lambda I$.
- id: d-51
  question: theorem_1
  label: sound
  why: Uses Lemma 2 in the needed direction.
  text: |
    Let m be any eigenvalue of lambda I + X^T X. By Lemma 2 with shift -lambda, m - lambda is an eigenvalue of X^T X. By Lemma 1 X^T X is PSD, so m - lambda >= 0. So m >= lambda > 0. Thus 0 is not an eigenvalue and the matrix is invertible.
- id: d-52
  question: theorem_1
  label: sound
  why: Positive definite, so trivial kernel.
  text: |
    For $v\ne0$,
    \begin{align*}
    v^\top(\lambda I+X^\top X)v &= \lambda v^\top v+(Xv)^\top(Xv) \\ &= \lambda\|v\|^2+\|Xv\|^2 \\ &> 0
    \end{align*}
    since $\lambda>0$. So $(\lambda I+X^\top X)v\neq0$ for all $v\ne0$. Hence $0$ is not an eigenvalue and this square matrix is invertible.
- id: d-53
  question: theorem_1
  label: sound
  why: Contradiction using both lemmas.
  text: |
    Suppose λI + XᵀX is not invertible. Then 0 is an eigenvalue of it. Lemma 2 (adding −λI) makes −λ an eigenvalue of XᵀX. But −λ < 0, and XᵀX is PSD by Lemma 1, so it has no negative eigenvalues. Contradiction, so it is invertible. ∎
- id: d-54
  question: theorem_1
  label: sound
  why: Direct kernel argument.
  text: |
    Suppose (λI + X'X)c = 0. Multiplying by c' gives λ|c|^2 + |Xc|^2 = 0. Both terms are >= 0, so λ|c|^2 = 0, and as λ > 0, c = 0. A square matrix with trivial kernel is invertible, so λI + X'X is invertible.
- id: d-55
  question: theorem_1
  label: sound
  why: Chatty, valid contradiction.
  text: |
    Let's see what goes wrong if 0 were an eigenvalue. We'd have a nonzero w with lam*w + X^T X w = 0, so X^T X w = -lam*w. Dot that with w and you get w^T X^T X w = -lam*|w|^2, which is negative since lam > 0. But Lemma 1 says that can never be negative! So 0 isn't an eigenvalue and lam*I + X^T X is invertible.
- id: d-56
  question: theorem_1
  label: sound
  why: Non-native English, eigenbasis accounts for all eigenvalues.
  text: |
    For the Lemma 1, X^T X is symmetric and PSD, so it has a base of d eigenvectors with eigenvalues k_1, ..., k_d >= 0. Like in Lemma 2, the same vectors are eigenvectors of λI + X^T X with eigenvalues k_i + λ. They form a base, so there is not other eigenvalues. All are >= λ > 0, then 0 is not eigenvalue and the matrix is inversible.
- id: d-57
  question: theorem_1
  label: sound
  why: Numbered steps, correct direction.
  text: |
    1. Let M = λI + X^T X and let t be an eigenvalue of M.
    2. t - λ is an eigenvalue of M - λI = X^T X [Lemma 2 with -λ].
    3. t - λ >= 0 [Lemma 1, PSD matrices have eigenvalues >= 0].
    4. t > 0 [λ > 0].
    5. 0 is not an eigenvalue of M [t was arbitrary].
    6. M is invertible [given fact].
- id: d-58
  question: theorem_1
  label: sound
  why: Spectral theorem with explicit inverse.
  text: |
    By Lemma 1 and the spectral theorem, $X^TX=QDQ^T$ with $Q$ orthogonal and $D$ diagonal, $D_{ii}\ge0$. Then $\lambda I+X^TX=Q(\lambda I+D)Q^T$. The diagonal entries $\lambda+D_{ii}$ are positive, so $\lambda I+D$ is invertible, and $Q(\lambda I+D)^{-1}Q^T$ is an inverse of $\lambda I+X^TX$.
- id: d-59
  question: theorem_1
  label: sound
  why: Determinant via diagonalisation.
  text: |
    Lemma 1 says XᵀX is symmetric PSD, so XᵀX = PDP⁻¹ with D = diag(s₁, …, s_d), all sᵢ ≥ 0. Then det(λI + XᵀX) = det(P(λI + D)P⁻¹) = ∏(λ + sᵢ) > 0 because λ > 0. The determinant is nonzero, so the matrix is invertible.
- id: d-60
  question: theorem_1
  label: sound
  why: Rayleigh quotient.
  text: |
    The matrix is real symmetric by Lemma 1, so take any eigenvalue $\mu$ with a real unit eigenvector $u$. Then $\mu=u^T(\lambda I+X^TX)u=\lambda+u^TX^TXu\ge\lambda>0$, again by Lemma 1. So $0$ is not an eigenvalue, and $\lambda I+X^TX$ is invertible.
- id: d-61
  question: theorem_1
  label: sound
  why: Stacked matrix of full column rank.
  text: |
    Stack X on top of sqrt(λ) I to get a matrix Z, so Z^T Z = X^T X + λI. If Z^T Z a = 0 then ||Za||^2 = a^T Z^T Z a = 0, so Za = 0. The bottom block says sqrt(λ) a = 0, so a = 0 as λ > 0. So 0 is not an eigenvalue of λI + X^T X and it is invertible.
- id: d-62
  question: theorem_1
  label: sound
  why: Terse but complete.
  text: |
    X^TX is PSD (Lemma 1), so its eigenvalues are >= 0. By Lemma 2, applied with λ and with -λ, the eigenvalues of λI + X^TX are exactly those plus λ. So all are >= λ > 0, none is 0, invertible.
- id: d-63
  question: theorem_1
  label: sound
  why: Characteristic polynomial at minus lambda.
  text: |
    By Lemma 1 no eigenvalue of $X^\top X$ is negative. As $\lambda>0$, $-\lambda$ is not an eigenvalue, so $\det(X^\top X-(-\lambda)I)\neq0$. That is $\det(\lambda I+X^\top X)\ne0$, so the matrix is invertible.
- id: d-64
  question: theorem_1
  label: sound
  why: Injective square matrix.
  text: |
    Let B = λI + XᵀX and suppose Ba = Bb. With h = a − b we get 0 = hᵀBh = λ‖h‖² + hᵀXᵀXh ≥ λ‖h‖², using Lemma 1. Since λ > 0 this forces h = 0, so a = b. B is square and injective, so it is invertible by rank-nullity.
- id: d-65
  question: theorem_1
  label: sound
  why: Derives the reverse shift directly.
  text: |
    say (lambda I + X^T X) y = r y with y nonzero. subtracting lambda y gives X^T X y = (r - lambda) y, so r - lambda is an eigenvalue of X^T X. that matrix is psd by lemma 1, so r - lambda >= 0 and r >= lambda > 0. so zero is never an eigenvalue and lambda I + X^T X is invertible, even when X^T X itself isnt.
- id: d-66
  question: theorem_1
  label: flawed
  why: PSD does not give strictly positive eigenvalues.
  text: |
    By Lemma 1, X^T X is PSD, so all its eigenvalues are strictly positive. By Lemma 2 with ±λ the eigenvalues of λI + X^T X are exactly those plus λ, so positive too. So 0 is not an eigenvalue and it is invertible.
- id: d-67
  question: theorem_1
  label: flawed
  why: Falsely claims adding any matrix preserves invertibility.
  text: |
    $\lambda I$ is invertible as $\lambda>0$, with inverse $\frac1\lambda I$. Adding any matrix to an invertible matrix leaves it invertible, so $\lambda I+X^TX$ is invertible.
- id: d-68
  question: theorem_1
  label: flawed
  why: Only the handout's example.
  text: |
    For our data X^T X = [[14, 28], [28, 56]] and lambda = 2, so the matrix is [[16, 28], [28, 58]]. The determinant is 928 - 784 = 144, not 0. This proves lambda I + X^T X is invertible.
- id: d-69
  question: theorem_1
  label: flawed
  why: Circular use of the inverse.
  text: |
    Let M = λI + XᵀX and suppose Mv = 0. Multiplying by M⁻¹ gives v = M⁻¹0 = 0. So 0 is not an eigenvalue of M, and therefore M is invertible.
- id: d-70
  question: theorem_1
  label: flawed
  why: Shows only semi-definiteness, which does not exclude zero.
  text: |
    For all $v$,
    \begin{align*}
    v^T(\lambda I+X^TX)v &= \lambda\|v\|^2+\|Xv\|^2 \\ &\ge 0.
    \end{align*}
    So the matrix is positive semi-definite. Hence $0$ is not an eigenvalue and it is invertible.
- id: d-71
  question: theorem_1
  label: flawed
  why: Determinant is not additive.
  text: |
    1. det(λI + X^T X) = det(λI) + det(X^T X) [linearity].
    2. det(λI) = λ^d > 0 [λ > 0].
    3. det(X^T X) >= 0 [Lemma 1].
    4. So the determinant is positive and the matrix is invertible.
- id: d-72
  question: theorem_1
  label: flawed
  why: Rectangular X has no eigenvalues and the squaring claim is false.
  text: |
    Be k_i the eigenvalues of X. Then the eigenvalues of X^T X are k_i^2 >= 0. For the Lemma 2 the ones of λI + X^T X are k_i^2 + λ > 0. So 0 is not eigenvalue and the matrix have inverse.
- id: d-73
  question: theorem_1
  label: flawed
  why: False closing claim about lambda = 0.
  text: |
    If (λI + X'X)c = 0 then λ|c|^2 + |Xc|^2 = 0, so c = 0 since λ > 0. So 0 is not an eigenvalue and the matrix is invertible. The same holds for λ = 0, since X'X is always invertible by Lemma 1.
- id: d-74
  question: theorem_1
  label: flawed
  why: Never shows the unshifted eigenvalues are nonnegative.
  text: |
    By Lemma 2 the eigenvalues of $\lambda I+X^\top X$ are $k+\lambda$, with $k$ an eigenvalue of $X^\top X$. Since $\lambda\neq0$, $k+\lambda$ can't be $0$ whatever real number $k$ is. So the matrix is invertible.
- id: d-75
  question: theorem_1
  label: flawed
  why: Positive diagonal does not imply invertibility.
  text: |
    The diagonal entries of XᵀX are squared column lengths, so ≥ 0, and adding λ makes them > 0. A symmetric matrix has its eigenvalues on its diagonal, so none of them is 0 and λI + XᵀX is invertible.
- id: d-76
  question: dual_derivation
  label: sound
  why: Both terms shown and combined.
  text: |
    Put w = XYα. The first term is (1/2) w^T w = (1/2)(XYα)^T (XYα) = (1/2) α^T Y^T X^T X Y α. The other term in w is -α^T Y X^T w = -α^T Y X^T X Y α = -α^T Y^T X^T X Y α, since Y is diagonal so Y = Y^T. Adding these to α^T 1 gives L = α^T 1 - (1/2) α^T Y^T X^T X Y α.
- id: d-77
  question: dual_derivation
  label: sound
  why: Align block, symmetry of Y stated.
  text: |
    As $Y$ is diagonal, $Y=Y^\top$. At $w=XY\alpha$,
    \begin{align*}
    L &= \tfrac12 w^\top w+\alpha^\top\mathbf 1-\alpha^\top YX^\top w \\
    &= \tfrac12(XY\alpha)^\top(XY\alpha)+\alpha^\top\mathbf 1-\alpha^\top YX^\top XY\alpha \\
    &= \tfrac12\alpha^\top Y^\top X^\top XY\alpha+\alpha^\top\mathbf 1-\alpha^\top Y^\top X^\top XY\alpha \\
    &= \alpha^\top\mathbf 1-\tfrac12\alpha^\top Y^\top X^\top XY\alpha.
    \end{align*}
- id: d-78
  question: dual_derivation
  label: sound
  why: Abbreviates the quadratic form.
  text: |
    Let Q = αᵀYᵀXᵀXYα. With w = XYα, ½wᵀw = ½(XYα)ᵀ(XYα) = ½Q. Also αᵀYXᵀw = αᵀYXᵀXYα = Q, as Yᵀ = Y. ∴ L = ½Q + αᵀ1 − Q = αᵀ1 − ½Q = αᵀ1 − ½αᵀYᵀXᵀXYα ∎
- id: d-79
  question: dual_derivation
  label: sound
  why: Recognises the cross term as w transpose w.
  text: |
    Since Y is symmetric, $\alpha^TYX^T=(XY\alpha)^T=w^T$. So the second term in $w$ is $-\alpha^TYX^Tw=-w^Tw$, and $L=\frac12w^Tw+\alpha^T1-w^Tw=\alpha^T1-\frac12w^Tw$. Finally $w^Tw=\alpha^TY^TX^TXY\alpha$, giving $L=\alpha^T1-\frac12\alpha^TY^TX^TXY\alpha$.
- id: d-80
  question: dual_derivation
  label: sound
  why: Chatty, complete.
  text: |
    I'll type a for alpha. Just plug in w = XYa and see! Transposing flips the order, so w^T = a^T Y^T X^T and the first bit is 0.5 a^T Y^T X^T X Y a. The second bit is -a^T Y X^T X Y a, which looks different, but Y is diagonal so I can swap that first Y for Y^T. Half of something minus all of it is minus half, and a^T 1 just comes along, so L = a^T 1 - 0.5 a^T Y^T X^T X Y a.
- id: d-81
  question: dual_derivation
  label: sound
  why: Non-native English, complete.
  text: |
    We replace w = XYα in the two terms. The first becomes 1/2 (XYα)^t XYα = 1/2 α^t Y^t X^t XYα. The second becomes -α^t Y X^t XYα, what is equal to -α^t Y^t X^t XYα because diagonal matrix is its own transposed. Making the sum with α^t 1, it rests L = α^t 1 - 1/2 α^t Y^t X^t XYα.
- id: d-82
  question: dual_derivation
  label: sound
  why: Numbered steps with reasons.
  text: |
    1. L = ½w^T w + α^T 1 - α^T Y X^T w [expand]
    2. w^T = α^T Y^T X^T [transpose of w = XYα]
    3. ½w^T w = ½α^T Y^T X^T X Y α [step 2]
    4. α^T Y X^T w = α^T Y X^T X Y α [substitute]
    5. = α^T Y^T X^T X Y α [Y diagonal]
    6. L = α^T 1 - ½α^T Y^T X^T X Y α [1, 3, 5 and ½ - 1 = -½]
- id: d-83
  question: dual_derivation
  label: sound
  why: Index notation, converted back.
  text: |
    In sums, $w=\sum_j\alpha_jy_jx_j$. Let $S=\sum_{i,j}\alpha_i\alpha_jy_iy_jx_i^Tx_j$. Then $\frac12w^Tw=\frac12S$ and $\alpha^TYX^Tw=\sum_i\alpha_iy_ix_i^Tw=S$. So $L=\alpha^T\mathbf1-\frac12S$. The $(i,j)$ entry of $Y^TX^TXY$ is $y_iy_jx_i^Tx_j$, so $S=\alpha^TY^TX^TXY\alpha$ and $L=\alpha^T\mathbf1-\frac12\alpha^TY^TX^TXY\alpha$.
- id: d-84
  question: dual_derivation
  label: sound
  why: Substitution Z = XY.
  text: |
    Set Z = XY, so w = Zα and Zᵀ = YᵀXᵀ = YXᵀ (Y is diagonal). The quadratic term is ½wᵀw = ½αᵀZᵀZα. The linear term is −αᵀZᵀw = −αᵀZᵀZα. So L = αᵀ1 − ½αᵀZᵀZα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: d-85
  question: dual_derivation
  label: sound
  why: Prime notation, terse.
  text: |
    (' is transpose, a is alpha.) Y' = Y as it is diagonal.
    Term 1: w'w/2 = (XYa)'(XYa)/2 = a'Y'X'XYa/2.
    Term 2: -a'YX'w = -a'YX'XYa = -a'Y'X'XYa.
    So L = a'1 + (1/2 - 1) a'Y'X'XYa = a'1 - a'Y'X'XYa/2.
- id: d-86
  question: dual_derivation
  label: sound
  why: Transposes the scalar cross term.
  text: |
    The first term is $\frac12w^\top w=\frac12\alpha^\top Y^\top X^\top XY\alpha$. The second is a scalar, so it equals its transpose: $\alpha^\top YX^\top w=w^\top XY^\top\alpha=w^\top XY\alpha=\alpha^\top Y^\top X^\top XY\alpha$, using $Y^\top=Y$. Subtracting it from the first and adding $\alpha^\top\mathbf1$, $L=\alpha^\top\mathbf1-\frac12\alpha^\top Y^\top X^\top XY\alpha$.
- id: d-87
  question: dual_derivation
  label: sound
  why: Gram matrix notation.
  text: |
    Let K = X^T X be the Gram matrix. At w = X Y alpha,
    (1/2) w^T w = (1/2) alpha^T Y^T X^T X Y alpha = (1/2) alpha^T Y^T K Y alpha,
    alpha^T Y X^T w = alpha^T Y K Y alpha = alpha^T Y^T K Y alpha (Y is symmetric).
    L is the first, plus alpha^T 1, minus the second, so L = alpha^T 1 - (1/2) alpha^T Y^T X^T X Y alpha.
- id: d-88
  question: dual_derivation
  label: sound
  why: Norm route.
  text: |
    At w = XYα the first term is ½‖XYα‖². Because Y = Yᵀ, the second is −αᵀYXᵀw = −(XYα)ᵀ(XYα) = −‖XYα‖². Hence L = αᵀ1 − ½‖XYα‖², and ‖XYα‖² = αᵀYᵀXᵀXYα, so L = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: d-89
  question: dual_derivation
  label: sound
  why: Numpy notation, general derivation.
  text: |
    With a = alpha and w = X@Y@a, we have w.T = a.T@Y.T@X.T.
    So 0.5*w.T@w = 0.5*a.T@Y.T@X.T@X@Y@a.
    And a.T@Y@X.T@w = a.T@Y.T@X.T@X@Y@a, because Y == Y.T for a diagonal matrix.
    L is the first one minus the second one plus a.T@ones, so L = a.T@ones - 0.5*a.T@Y.T@X.T@X@Y@a.
- id: d-90
  question: dual_derivation
  label: sound
  why: Drops the transpose on Y and restores it.
  text: |
    $Y$ is diagonal, so I may write $Y$ and $Y^T$ interchangeably.
    $$\tfrac12w^Tw=\tfrac12(XY\alpha)^TXY\alpha=\tfrac12\alpha^TYX^TXY\alpha$$
    $$\alpha^T(\mathbf1-YX^Tw)=\alpha^T\mathbf1-\alpha^TYX^TXY\alpha$$
    Adding, $L=\alpha^T\mathbf1-\frac12\alpha^TYX^TXY\alpha=\alpha^T\mathbf1-\frac12\alpha^TY^TX^TXY\alpha$, as required.
- id: d-91
  question: dual_derivation
  label: flawed
  why: Does not show either term.
  text: |
    Substitute w = XYα into L. After simplifying, the two terms in w combine and we get L = α^T 1 - (1/2) α^T Y^T X^T X Y α, as required.
- id: d-92
  question: dual_derivation
  label: flawed
  why: Wrong sign in the conclusion.
  text: |
    At w = XYα, ½wᵀw = ½αᵀYᵀXᵀXYα and αᵀYXᵀw = αᵀYᵀXᵀXYα, since Y = Yᵀ. Putting them together, L = αᵀ1 + ½αᵀYᵀXᵀXYα.
- id: d-93
  question: dual_derivation
  label: flawed
  why: Transpose does not reverse the order; shapes do not match.
  text: |
    We have $w^T=(XY\alpha)^T=X^TY^T\alpha^T$, so $\frac12w^Tw=\frac12X^TY^T\alpha^TXY\alpha=\frac12\alpha^TY^TX^TXY\alpha$ after reordering. Also $\alpha^TYX^Tw=\alpha^TY^TX^TXY\alpha$ as $Y$ is diagonal. So $L=\alpha^T1-\frac12\alpha^TY^TX^TXY\alpha$.
- id: d-94
  question: dual_derivation
  label: flawed
  why: False reason, Y is not the identity.
  text: |
    The first term is 1/2 (XYa)^T XYa = 1/2 a^T Y^T X^T X Y a. The second is -a^T Y X^T X Y a = -a^T Y^T X^T X Y a, because the labels are +1 or -1 and so Y is the identity matrix. Adding, L = a^T 1 - 1/2 a^T Y^T X^T X Y a.
- id: d-95
  question: dual_derivation
  label: flawed
  why: Only a scalar example.
  text: |
    Take one point with X = 2, Y = 1, α = 1, so w = 2. The first term is 2 and the second term in w is -4, so L = 2 + 1 - 4 = -1. The formula gives 1 - 4/2 = -1 also. So the identity is proved.
- id: d-96
  question: dual_derivation
  label: flawed
  why: Circular appeal to the stated dual.
  text: |
    1. The dual objective is α^T 1 - ½α^T Y^T X^T X Y α [introduction].
    2. The dual objective is L at w = XYα [definition].
    3. So there L = α^T 1 - ½α^T Y^T X^T X Y α.
    4. So the two terms in w must add to -½α^T Y^T X^T X Y α [step 3].
- id: d-97
  question: dual_derivation
  label: flawed
  why: Two wrong coefficients that cancel.
  text: |
    With $w=XY\alpha$ and $Y=Y^\top$,
    \begin{align*}
    \tfrac12w^\top w &= \alpha^\top Y^\top X^\top XY\alpha \\
    -\alpha^\top YX^\top w &= -\tfrac32\alpha^\top Y^\top X^\top XY\alpha
    \end{align*}
    so $L=\alpha^\top\mathbf1-\frac12\alpha^\top Y^\top X^\top XY\alpha$.
- id: d-98
  question: dual_derivation
  label: flawed
  why: False prose claim that w maximises L.
  text: |
    L is concave in w, so w = XYα is where it is largest. There ½wᵀw = ½(XYα)ᵀXYα = ½αᵀYᵀXᵀXYα, and αᵀYXᵀw = αᵀYXᵀXYα = αᵀYᵀXᵀXYα as Y is diagonal. So L = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: d-99
  question: dual_derivation
  label: flawed
  why: Loses the alpha transpose one term.
  text: |
    We put w = XYα. First term give 1/2 α^T Y^T X^T X Y α. Second give -α^T Y^T X^T X Y α, since Y^T = Y. The term α^T 1 is zero by the constraint of dual. So L = -1/2 α^T Y^T X^T X Y α, what is same as α^T 1 - 1/2 α^T Y^T X^T X Y α.
- id: d-100
  question: dual_derivation
  label: flawed
  why: Falsely commutes Y with the Gram matrix.
  text: |
    Diagonal matrices commute with everything and Y'Y = YY = I. So w'w/2 = a'Y'X'XYa/2 = a'X'Xa/2, and a'YX'w = a'YX'XYa = a'X'Xa. Then L = a'1 - a'X'Xa/2 = a'1 - a'Y'X'XYa/2, putting the Y's back.
