# Model-written and model-labelled, by a writer who saw only the handout.
- id: "u-1"
  question: lemma_2
  label: sound
  why: "Numbered and justified."
  text: |
    1. There is w != 0 with Aw = kw [definition of eigenvalue].
    2. (A + λI)w = Aw + λIw [distribute].
    3. = kw + λw [step 1 and Iw = w].
    4. = (k + λ)w [factor].
    5. Since w != 0, k + λ is an eigenvalue of A + λI.
- id: "u-2"
  question: theorem_1
  label: flawed
  why: "Words: eigenvalues are said to be diagonal entries."
  text: |
    The diagonal elements of λI + X^T X are λ + ||x_j||^2 > 0, where x_j is column j. For a symmetric matrix the eigenvalues are the numbers which stay on the diagonal. So no eigenvalue is zero and it has inverse.
- id: "u-3"
  question: lemma_1
  label: flawed
  why: "PSD is only asserted."
  text: |
    We have $(X^\top X)^\top = X^\top (X^\top)^\top = X^\top X$, so it is symmetric. It is like the square of a matrix, so it is clearly positive semi-definite too.
- id: "u-4"
  question: theorem_1
  label: sound
  why: "Stacked matrix with full column rank."
  text: |
    Let $Z$ be $X$ with $\sqrt{\lambda} I$ stacked underneath it. Then $Z^T Z = X^T X + \lambda I$. If $Z^T Z a = 0$ then $\|Za\|^2 = a^T Z^T Z a = 0$, so $Za = 0$. The bottom block says $\sqrt{\lambda} a = 0$, so $a = 0$ as $\lambda > 0$. The square matrix $X^T X + \lambda I$ has trivial kernel and so is invertible.
- id: "u-5"
  question: theorem_1
  label: sound
  why: "Chain of equivalences."
  text: |
    λI + XᵀX is singular iff there is y ≠ 0 with (λI + XᵀX)y = 0, iff there is y ≠ 0 with XᵀXy = −λy, iff −λ is an eigenvalue of XᵀX. The last is false, since the eigenvalues of XᵀX are ≥ 0 (PSD by Lemma 1) and λ > 0. So the matrix is invertible.
- id: "u-6"
  question: theorem_1
  label: sound
  why: "Contradiction using both lemmas."
  text: |
    Suppose 0 is an eigenvalue of λI + XᵀX. By Lemma 2 (adding −λI), −λ is an eigenvalue of XᵀX. But −λ < 0, and XᵀX is PSD by Lemma 1 so it has no negative eigenvalue. Contradiction. So 0 is not an eigenvalue, and λI + XᵀX is invertible.
- id: "u-7"
  question: lemma_1
  label: sound
  why: "Numbered steps, all justified."
  text: |
    1. (X^T X)^T = X^T (X^T)^T [transpose reverses a product]
    2. This is X^T X [double transpose], so the matrix is symmetric.
    3. Let w be any vector in R^d.
    4. w^T (X^T X) w = (Xw)^T (Xw) [associativity, and w^T X^T = (Xw)^T]
    5. This equals ||Xw||^2, which is >= 0 [it is a square].
    6. So X^T X is PSD by definition.
- id: "u-8"
  question: theorem_1
  label: flawed
  why: "Shows only one eigenvalue is nonzero."
  text: |
    Let k be the largest eigenvalue of X^T X; k >= 0 by Lemma 1. By Lemma 2, k + λ > 0 is an eigenvalue of λI + X^T X. We found an eigenvalue different from 0, so the matrix is invertible.
- id: "u-9"
  question: lemma_2
  label: sound
  why: "Align block with nonzero vector."
  text: |
    By definition there exists $u \neq \mathbf{0}$ such that $Au = ku$. We compute
    \begin{align*}
    (A + \lambda I)u &= Au + \lambda I u && \text{(distributivity)} \\
    &= ku + \lambda u && \text{(choice of } u) \\
    &= (k + \lambda) u.
    \end{align*}
    Hence $k + \lambda$ is an eigenvalue of $A + \lambda I$.
- id: "u-10"
  question: theorem_1
  label: flawed
  why: "Only gets nonnegative eigenvalues."
  text: |
    By Lemma 1 the eigenvalues k of X^T X are >= 0. By Lemma 2 the eigenvalues of lam I + X^T X are k + lam >= 0. Since they are all nonnegative, the matrix is invertible.
- id: "u-11"
  question: dual_derivation
  label: flawed
  why: "One-dimensional example only."
  text: |
    Try one point with x = 2, y = 1 and alpha = 1. Then w = 2, 1/2 w^T w = 2 and alpha(1 - y x w) = -3, so L = -1. The formula gives 1 - (1/2)(4) = -1. They match so the identity holds.
- id: "u-12"
  question: lemma_1
  label: sound
  why: "Standard transpose and norm argument."
  text: |
    Using (AB)^T = B^T A^T we get (X^T X)^T = X^T (X^T)^T = X^T X, so X^T X is symmetric. For any v in R^d, v^T X^T X v = (Xv)^T (Xv) = ||Xv||^2 >= 0. Hence it is positive semi-definite.
- id: "u-13"
  question: dual_derivation
  label: sound
  why: "Gram matrix, with a true aside."
  text: |
    The gradient w − XYα is zero at w = XYα. Write K = XᵀX. There, ½wᵀw = ½αᵀYᵀKYα, and αᵀYXᵀw = αᵀYKYα = αᵀYᵀKYα as Y = Yᵀ. So L = ½αᵀYᵀKYα + αᵀ1 − αᵀYᵀKYα = αᵀ1 − ½αᵀYᵀXᵀXYα. The points now only appear through their inner products.
- id: "u-14"
  question: lemma_2
  label: sound
  why: "Null space route."
  text: |
    As k is an eigenvalue, A - kI has a nontrivial null space. Note (A + lam I) - (k + lam)I = A + lam I - kI - lam I = A - kI. So this matrix has the same nontrivial null space, which says that k + lam is an eigenvalue of A + lam I.
- id: "u-15"
  question: theorem_1
  label: flawed
  why: "Both strict inequalities are false as stated (v = 0, or Xv = 0)."
  text: |
    For every v in R^d, v^T(lam I + X^T X)v = lam||v||^2 + ||Xv||^2, and lam||v||^2 > 0 for all v, and ||Xv||^2 > 0 also. So the matrix is positive definite, thus invertible.
- id: "u-16"
  question: theorem_1
  label: sound
  why: "Determinant, multiplicities counted."
  text: |
    X^T X is symmetric PSD (Lemma 1), so its d eigenvalues s_1, ..., s_d, counted with multiplicity, are real and >= 0. Its characteristic polynomial is det(tI - X^T X) = prod (t - s_i). At t = -lam this is nonzero, since every -lam - s_i < 0. So -(lam I + X^T X) has nonzero determinant, and lam I + X^T X is invertible.
- id: "u-17"
  question: dual_derivation
  label: sound
  why: "Completes the square, then gives both terms."
  text: |
    Let $u = XY\alpha$. As $Y = Y^T$, $\alpha^T Y X^T w = u^T w$, so $L = \frac12 w^T w - u^T w + \alpha^T \mathbf 1 = \frac12\|w - u\|^2 - \frac12 u^T u + \alpha^T \mathbf 1$. At $w = u$ the two terms in $w$ are $\frac12 u^T u$ and $-u^T u$, and the square vanishes. With $u^T u = \alpha^T Y^T X^T X Y \alpha$ we get $L = \alpha^T \mathbf 1 - \frac12 \alpha^T Y^T X^T X Y \alpha$.
- id: "u-18"
  question: lemma_2
  label: flawed
  why: "Missing nonzero."
  text: |
    There is some $x \in \mathbb{R}^n$ satisfying $Ax = kx$. So
    \begin{align*}
    (A + \lambda I)x &= Ax + \lambda x \\
    &= kx + \lambda x = (k + \lambda)x
    \end{align*}
    and $k + \lambda$ is an eigenvalue of $A + \lambda I$.
- id: "u-19"
  question: theorem_1
  label: flawed
  why: "Determinant treated as additive."
  text: |
    \begin{align*}
    \det(\lambda I + X^\top X) &= \det(\lambda I) + \det(X^\top X) \\
    &\ge \lambda^d > 0,
    \end{align*}
    where $\det(X^\top X) \ge 0$ by Lemma 1. So the matrix is invertible.
- id: "u-20"
  question: lemma_1
  label: sound
  why: "Standard, with a sum of squares."
  text: |
    Symmetric: (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX, so it equals its own transpose.
    PSD: take any z ∈ ℝᵈ and put u = Xz. Then zᵀXᵀXz = (Xz)ᵀ(Xz) = uᵀu = Σ uᵢ² ≥ 0, because squares of reals are never negative. ∎
- id: "u-21"
  question: lemma_1
  label: flawed
  why: "Words: concludes positive definite."
  text: |
    We have $(X^\top X)^\top = X^\top (X^\top)^\top = X^\top X$, so it is symmetric. For any $a$, $a^\top X^\top X a = (Xa)^\top(Xa) = \|Xa\|^2 \geq 0$. This shows that the matrix is positive definite, and so in particular semi-definite.
- id: "u-22"
  question: lemma_2
  label: flawed
  why: "Assumes diagonalisability."
  text: |
    Write A = PDP^-1 with D diagonal, holding the eigenvalues. Then A + lam I = PDP^-1 + lam PP^-1 = P(D + lam I)P^-1. The diagonal of D + lam I contains k + lam, so it is an eigenvalue of A + lam I.
- id: "u-23"
  question: lemma_2
  label: sound
  why: "Terse, renamed lambda."
  text: |
    writing L for lambda. take nonzero y with Ay = ky. then (A+LI)y = Ay + LIy = ky + Ly = (k+L)y, so k+L is an eigenvalue of A+LI, with the same eigenvector y
- id: "u-24"
  question: lemma_2
  label: flawed
  why: "No algebra shown."
  text: |
    Take a nonzero eigenvector of A for k. It is easy to check that it also works for A + λI, and the result follows.
- id: "u-25"
  question: dual_derivation
  label: sound
  why: "One align chain showing both terms."
  text: |
    Substituting $w = XY\alpha$ and using $Y = Y^\top$ (it is diagonal),
    \begin{align*}
    L &= \tfrac12 (XY\alpha)^\top (XY\alpha) + \alpha^\top \mathbf{1} - \alpha^\top Y X^\top (XY\alpha) \\
    &= \tfrac12 \alpha^\top Y^\top X^\top X Y \alpha + \alpha^\top \mathbf{1} - \alpha^\top Y^\top X^\top X Y \alpha \\
    &= \alpha^\top \mathbf{1} - \tfrac12 \alpha^\top Y^\top X^\top X Y \alpha.
    \end{align*}
- id: "u-26"
  question: dual_derivation
  label: flawed
  why: "Transpose does not reverse the order."
  text: |
    With $w = XY\alpha$,
    \begin{align*}
    \tfrac12 w^\top w &= \tfrac12 X^\top Y^\top \alpha^\top X Y \alpha = \tfrac12 \alpha^\top Y^\top X^\top X Y \alpha, \\
    \alpha^\top Y X^\top w &= \alpha^\top Y^\top X^\top X Y \alpha.
    \end{align*}
    Subtracting, $L = \alpha^\top \mathbf{1} - \tfrac12 \alpha^\top Y^\top X^\top X Y \alpha$.
- id: "u-27"
  question: theorem_1
  label: flawed
  why: "Sign error removes the contradiction."
  text: |
    Suppose $(\lambda I + X^\top X)u = 0$ with $u \ne 0$. Then $X^\top X u = \lambda u$, so $\lambda$ is an eigenvalue of $X^\top X$. This contradicts Lemma 1 as $\lambda > 0$. So the matrix is invertible.
- id: "u-28"
  question: theorem_1
  label: sound
  why: "Trivial kernel."
  text: |
    Suppose (lam I + X^T X)w = 0. Multiply by w^T on the left: lam ||w||^2 + ||Xw||^2 = 0. Both terms are >= 0, so both are 0, and as lam > 0 we get w = 0. A square matrix with trivial null space is invertible.
- id: "u-29"
  question: lemma_1
  label: sound
  why: "Restricting to nonzero vectors loses nothing."
  text: |
    let A = X^T X. then A^T = (X^T X)^T = X^T (X^T)^T = X^T X = A so A is symetric. now for any nonzero p, p^T A p = p^T X^T X p = (Xp)^T (Xp) = ||Xp||^2 >= 0 (and p = 0 just gives 0) so A is psd
- id: "u-30"
  question: lemma_1
  label: flawed
  why: "Words: symmetry is said to imply PSD."
  text: |
    We compute (X^T X)^T = X^T (X^T)^T = X^T X, so the matrix is symmetric. A real symmetric matrix never has an eigenvalue below zero, so it is positive semi-definite as well.
- id: "u-31"
  question: theorem_1
  label: sound
  why: "Positive definite plus semi-definite."
  text: |
    $\lambda I$ is positive definite, as $x^T \lambda I x = \lambda\|x\|^2 > 0$ for $x \ne 0$. By Lemma 1, $x^T X^T X x \ge 0$. Adding, $x^T(\lambda I + X^T X)x > 0$ for all $x \neq 0$. If $0$ were an eigenvalue, its eigenvector would make this expression $0$. So it is not, and the matrix is invertible, even if $X^T X$ is singular.
- id: "u-32"
  question: lemma_2
  label: flawed
  why: "Words: eigenvalues of any sum are said to add."
  text: |
    Let v ≠ 0 satisfy Av = kv. Also λIv = λv. Whenever two matrices are added their eigenvalues simply add up, so (A + λI)v = kv + λv = (k + λ)v, and k + λ is an eigenvalue of A + λI.
- id: "u-33"
  question: lemma_1
  label: flawed
  why: "Nonnegative diagonal does not give PSD."
  text: |
    Entry (j,k) of X^T X is the dot product of columns j and k, which is the same as entry (k,j), so it is symmetric. The diagonal entries are ||x_j||^2 >= 0. Because the diagonal is nonnegative the matrix is PSD.
- id: "u-34"
  question: theorem_1
  label: sound
  why: "Positive definiteness route."
  text: |
    For any $v \neq 0$,
    \begin{align*}
    v^\top(\lambda I + X^\top X)v &= \lambda \|v\|^2 + v^\top X^\top X v \\
    &\ge \lambda \|v\|^2 && \text{(Lemma 1)} \\
    &> 0.
    \end{align*}
    So the matrix is positive definite, all its eigenvalues are positive, and $0$ is not among them. Hence it is invertible.
- id: "u-35"
  question: lemma_1
  label: flawed
  why: "Circular use of nonnegative eigenvalues."
  text: |
    1. (X^T X)^T = X^T (X^T)^T = X^T X, so it is symmetric.
    2. So X^T X = Q D Q^T [spectral theorem].
    3. The entries of D are >= 0 [eigenvalues of a PSD matrix].
    4. With u = Q^T v, v^T X^T X v = sum d_i u_i^2 >= 0. So it is PSD.
- id: "u-36"
  question: lemma_2
  label: sound
  why: "Characteristic polynomial shift."
  text: |
    Let p(t) = det(A − tI) and r(t) = det(A + λI − tI) be the two characteristic polynomials. Then r(t) = det(A − (t − λ)I) = p(t − λ). Since k is an eigenvalue of A, p(k) = 0, so r(k + λ) = p(k) = 0. Roots of r are eigenvalues of A + λI, so k + λ is one.
- id: "u-37"
  question: lemma_1
  label: sound
  why: "Both parts complete in align blocks."
  text: |
    Let $M = X^\top X$. First,
    \begin{align*}
    M^\top &= (X^\top X)^\top \\
    &= X^\top (X^\top)^\top \\
    &= X^\top X = M,
    \end{align*}
    so $M$ is symmetric. Next, for every $a \in \mathbb{R}^d$,
    \begin{align*}
    a^\top M a &= (a^\top X^\top)(Xa) \\
    &= (Xa)^\top (Xa) \\
    &= \|Xa\|_2^2 \ge 0.
    \end{align*}
    Therefore $M \succeq 0$.
- id: "u-38"
  question: lemma_2
  label: sound
  why: "A unit vector is nonzero."
  text: |
    Choose an eigenvector $e$ of $A$ for $k$, scaled so that $\|e\| = 1$. Then $(A + \lambda I)e = Ae + \lambda e = ke + \lambda e = (k + \lambda)e$. A unit vector is nonzero, so $k + \lambda$ is an eigenvalue of $A + \lambda I$.
- id: "u-39"
  question: lemma_2
  label: flawed
  why: "Circular."
  text: |
    Adding $\lambda I$ shifts each eigenvalue by $\lambda$, so there is $v \ne 0$ with $(A + \lambda I)v = (k + \lambda)v$. By the definition of an eigenvalue, $k + \lambda$ is an eigenvalue of $A + \lambda I$.
- id: "u-40"
  question: dual_derivation
  label: flawed
  why: "Words: a scalar is called an n by n matrix."
  text: |
    Let $Q = \alpha^\top Y^\top X^\top X Y \alpha$, which is a square matrix with one row and one column for each training point. Then $\frac12 w^\top w = \frac12 Q$ and, with $Y = Y^\top$, $\alpha^\top Y X^\top w = Q$. So $L = \alpha^\top \mathbf{1} + \frac12 Q - Q = \alpha^\top \mathbf{1} - \frac12 Q$.
- id: "u-41"
  question: lemma_2
  label: flawed
  why: "Words: a zero determinant is said to mean invertible."
  text: |
    k is an eigenvalue so det(A − kI) = 0. Now (A + λI) − (k + λ)I = A − kI, so det((A + λI) − (k + λ)I) = 0. This tells us that the matrix has an inverse, which is the condition for k + λ to be an eigenvalue of A + λI.
- id: "u-42"
  question: lemma_1
  label: sound
  why: "Valid contradiction argument."
  text: |
    It is symmetric as (X^T X)^T = X^T (X^T)^T = X^T X. Suppose it were not PSD. Then some real v has v^T X^T X v < 0. But v^T X^T X v = (Xv)^T(Xv) = ||Xv||^2, so a squared norm would be negative, which is impossible. So it is PSD.
- id: "u-43"
  question: theorem_1
  label: flawed
  why: "Positivity of the eigenvalues is just asserted."
  text: |
    A square matrix is invertible exactly when 0 is not an eigenvalue. Because of the regularisation term, 0 is not an eigenvalue of $\lambda I + X^T X$. So it is invertible.
- id: "u-44"
  question: lemma_2
  label: sound
  why: "Standard eigenvector argument."
  text: |
    Since k is an eigenvalue of A, there is a nonzero vector v with Av = kv. Then (A + lam*I)v = Av + lam*Iv = kv + lam*v = (k + lam)v. As v is nonzero, k + lam is an eigenvalue of A + lam*I.
- id: "u-45"
  question: dual_derivation
  label: sound
  why: "Chatty and complete."
  text: |
    Just plug it in! The 1/2 w^T w bit turns into 1/2 alpha^T Y^T X^T X Y alpha (transposing flips the order). The -alpha^T Y X^T w bit turns into -alpha^T Y X^T X Y alpha, and Y is diagonal so I can swap the first Y for Y^T. So we've got half of something minus the whole of it, leaving minus a half. alpha^T 1 just comes along for the ride, so L = alpha^T 1 - 1/2 alpha^T Y^T X^T X Y alpha.
- id: "u-46"
  question: dual_derivation
  label: flawed
  why: "Sign error in the conclusion."
  text: |
    ½wᵀw = ½αᵀYᵀXᵀXYα, and αᵀYXᵀw = αᵀYᵀXᵀXYα since Y = Yᵀ. So L = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα = αᵀ1 + ½αᵀYᵀXᵀXYα.
- id: "u-47"
  question: lemma_2
  label: sound
  why: "Determinant route."
  text: |
    A number $t$ is an eigenvalue of $M$ iff $\det(M - tI) = 0$. So $\det(A - kI) = 0$. Now $\det((A + \lambda I) - (k + \lambda) I) = \det(A + \lambda I - kI - \lambda I) = \det(A - kI) = 0$. Therefore $k + \lambda$ is an eigenvalue of $A + \lambda I$.
- id: "u-48"
  question: theorem_1
  label: flawed
  why: "Inverse of a sum."
  text: |
    The inverse is (lam I + X^T X)^-1 = (1/lam) I + (X^T X)^-1. It exists because lam > 0, so we don't divide by zero. Hence the matrix is invertible.
- id: "u-49"
  question: theorem_1
  label: flawed
  why: "Words: the Gram matrix is said to be nonsingular."
  text: |
    Lemma 1 says X^T X is PSD, so it is itself nonsingular and has eigenvalues k >= 0. By Lemma 2 the eigenvalues of lam I + X^T X are k + lam >= lam > 0. None is 0, so it's invertible.
- id: "u-50"
  question: dual_derivation
  label: flawed
  why: "Drops the linear term and flips a sign."
  text: |
    By complementary slackness alpha^T(1 - Y X^T w) = 0, so L = 1/2 w^T w = 1/2 alpha^T Y^T X^T X Y alpha. The dual is a max so we change the sign and put back alpha^T 1, giving L = alpha^T 1 - 1/2 alpha^T Y^T X^T X Y alpha.
- id: "u-51"
  question: lemma_1
  label: flawed
  why: "Norm of a product does not factor."
  text: |
    Since (X'X)' = X'(X')' = X'X it is symmetric. For each b, b'X'Xb = (Xb)'(Xb) = ||X||^2 ||b||^2 >= 0, as both factors are squares. Hence it is psd.
- id: "u-52"
  question: lemma_1
  label: flawed
  why: "Words: claims that X is symmetric."
  text: |
    Every real matrix is equal with its transposed, so X is symmetric, and therefore (X^T X)^T = X^T (X^T)^T = X^T X is symmetric too. Also for each t, t^T X^T X t = (Xt)^T (Xt) = ||Xt||^2 >= 0, then it is PSD.
- id: "u-53"
  question: lemma_2
  label: sound
  why: "Standard, Unicode."
  text: |
    Pick x ≠ 0 with Ax = kx. Then (A + λI)x = Ax + λIx = kx + λx = (k + λ)x. So x is an eigenvector of A + λI with eigenvalue k + λ. ∎
- id: "u-54"
  question: lemma_2
  label: flawed
  why: "Words: nonzero vector justified by a false claim."
  text: |
    It exists v with Av = kv. An eigenvalue can never be zero, and for this reason v is not zero too. Then (A + λI)v = Av + λv = kv + λv = (k + λ)v, so k + λ is eigenvalue of A + λI.
- id: "u-55"
  question: lemma_2
  label: sound
  why: "Chatty and complete."
  text: |
    The idea is that the same vector still works. Let v be an eigenvector for k, so Av = kv and v isn't the zero vector. Hit it with the new matrix: (A + lambda I)v = Av + lambda v = kv + lambda v = (k + lambda)v. So v just gets scaled by k + lambda, and that's exactly what it means for k + lambda to be an eigenvalue of A + lambda I.
- id: "u-56"
  question: theorem_1
  label: flawed
  why: "Words: invertible plus anything is said to be invertible."
  text: |
    $\det(\lambda I) = \lambda^d > 0$, so $\lambda I$ is invertible. By Lemma 1, $X^T X$ is symmetric. Adding a symmetric matrix can never destroy invertibility, so $\lambda I + X^T X$ is invertible.
- id: "u-57"
  question: lemma_2
  label: flawed
  why: "Words: the shift is said always to increase the eigenvalue."
  text: |
    Take $y \ne 0$ with $Ay = ky$. Then $(A + \lambda I)y = Ay + \lambda y = ky + \lambda y = (k + \lambda)y$. So $k + \lambda$ is an eigenvalue of $A + \lambda I$, and whichever real $\lambda$ we choose, the new eigenvalue is strictly larger than the old one.
- id: "u-58"
  question: lemma_2
  label: flawed
  why: "Example only."
  text: |
    Let A = diag(2, 5) and λ = 3. The eigenvalues of A are 2 and 5. A + λI = diag(5, 8) has eigenvalues 5 = 2 + 3 and 8 = 5 + 3. The same thing happens for any other matrix.
- id: "u-59"
  question: lemma_2
  label: sound
  why: "States the goal, then meets it."
  text: |
    We need a nonzero vector p with (A + λI)p = (k + λ)p. By assumption some p ≠ 0 has Ap = kp. For this p the left side is Ap + λIp = kp + λp = (k + λ)p, which is the right side. So k + λ is an eigenvalue of A + λI. Nothing here depended on the sign of λ.
- id: "u-60"
  question: dual_derivation
  label: sound
  why: "Names Z = XY."
  text: |
    Set Z = XY, so w = Zα, and Zᵀ = YᵀXᵀ = YXᵀ since Y is diagonal. Then L = ½wᵀw + αᵀ1 − αᵀZᵀw. The first term becomes ½αᵀZᵀZα and the last becomes −αᵀZᵀZα. Hence L = αᵀ1 − ½αᵀZᵀZα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: "u-61"
  question: theorem_1
  label: flawed
  why: "Words: wrong conclusion."
  text: |
    Let $\mu$ be an eigenvalue of $\lambda I + X^\top X$. By Lemma 2, $\mu - \lambda$ is an eigenvalue of $X^\top X$, so $\mu - \lambda \ge 0$ by Lemma 1. Hence $\mu \ge \lambda > 0$. Zero is not an eigenvalue, so the matrix is singular, as required.
- id: "u-62"
  question: dual_derivation
  label: flawed
  why: "Words: the stationary point is called a maximum in w."
  text: |
    $L$ is concave in $w$, so $w = XY\alpha$ is where it peaks. There $\frac12 w^T w = \frac12 \alpha^T Y^T X^T X Y \alpha$ and, as $Y^T = Y$, $\alpha^T Y X^T w = \alpha^T Y^T X^T X Y \alpha$. So $L = \alpha^T \mathbf{1} - \frac12 \alpha^T Y^T X^T X Y \alpha$.
- id: "u-63"
  question: dual_derivation
  label: flawed
  why: "Words: matrix products are said to commute."
  text: |
    In a product of matrices we are free of changing the order of factors, so (XYα)^T = α^T Y^T X^T. Then first term is (1/2)α^T Y^T X^T X Y α and second is -α^T Y X^T X Y α = -α^T Y^T X^T X Y α. Finally L = α^T 1 - (1/2)α^T Y^T X^T X Y α.
- id: "u-64"
  question: dual_derivation
  label: flawed
  why: "Second term not worked out."
  text: |
    At $w = XY\alpha$, $\frac12 w^T w = \frac12 (XY\alpha)^T(XY\alpha) = \frac12 \alpha^T Y^T X^T X Y \alpha$. The other term must then give whatever is left over, so $L = \alpha^T \mathbf{1} - \frac12 \alpha^T Y^T X^T X Y \alpha$.
- id: "u-65"
  question: lemma_2
  label: flawed
  why: "Words: every vector is said to be an eigenvector of A."
  text: |
    Since k is an eigenvalue, A stretches every vector in the space by the factor k. So pick any nonzero x and we have Ax = kx. Then (A + lam I)x = Ax + lam x = kx + lam x = (k + lam)x, so k + lam is an eigenvalue of A + lam I.
- id: "u-66"
  question: lemma_2
  label: flawed
  why: "Words: allows the zero eigenvector."
  text: |
    Let $z$ be an eigenvector, $Az = kz$ (it does not matter if $z$ is the zero vector, the definition permits that too). Then $(A + \lambda I)z = Az + \lambda z = kz + \lambda z = (k + \lambda)z$. Hence $k + \lambda$ is an eigenvalue of $A + \lambda I$.
- id: "u-67"
  question: lemma_2
  label: sound
  why: "Names the shifted matrix."
  text: |
    Let $B = A + \lambda I$ and let $q$ be a nonzero vector with $Aq = kq$. Then $$Bq = Aq + \lambda Iq = kq + \lambda q = (k+\lambda)q,$$ so $(k + \lambda, q)$ is an eigenpair of $B$.
- id: "u-68"
  question: dual_derivation
  label: sound
  why: "Index notation, converted back."
  text: |
    In coordinates $w = \sum_i \alpha_i y_i x_i$. Let $S = \sum_{i,j} \alpha_i \alpha_j y_i y_j x_i^\top x_j$. Then $\frac12 w^\top w = \frac12 S$ and $\alpha^\top Y X^\top w = \sum_i \alpha_i y_i x_i^\top \sum_j \alpha_j y_j x_j = S$. So $L = \sum_i \alpha_i - \frac12 S$. The $(i,j)$ entry of $Y^\top X^\top X Y$ is $y_i y_j x_i^\top x_j$, so $S = \alpha^\top Y^\top X^\top X Y \alpha$ and $L = \alpha^\top \mathbf{1} - \frac12 \alpha^\top Y^\top X^\top X Y \alpha$.
- id: "u-69"
  question: lemma_2
  label: flawed
  why: "Words: swaps eigenvalue and eigenvector."
  text: |
    Let b != 0 with Ab = kb. Then (A + lambda I)b = Ab + lambda b = kb + lambda b = (k + lambda)b. This shows b is an eigenvalue of A + lambda I and k + lambda is its eigenvector.
- id: "u-70"
  question: lemma_1
  label: flawed
  why: "Words: claims the form vanishes only at zero."
  text: |
    (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX, hence symmetric. For any u, uᵀXᵀXu = (Xu)ᵀ(Xu) = ‖Xu‖² ≥ 0, and this vanishes only when u itself is the zero vector. Hence XᵀX is PSD.
- id: "u-71"
  question: dual_derivation
  label: sound
  why: "Both terms computed and combined."
  text: |
    Put w = XY alpha. The first term is 1/2 w^T w = 1/2 (XY alpha)^T (XY alpha) = 1/2 alpha^T Y^T X^T X Y alpha. The other term in w is -alpha^T Y X^T w = -alpha^T Y X^T X Y alpha = -alpha^T Y^T X^T X Y alpha, since Y is diagonal so Y = Y^T. Adding these to alpha^T 1 gives L = alpha^T 1 - 1/2 alpha^T Y^T X^T X Y alpha.
- id: "u-72"
  question: dual_derivation
  label: sound
  why: "Separate displays for the terms."
  text: |
    **First term.** $$\frac12 w^\top w = \frac12 (XY\alpha)^\top XY\alpha = \frac12 \alpha^\top Y^\top X^\top XY\alpha.$$
    **Second term.** Diagonal matrices are symmetric, so $$-\alpha^\top Y X^\top w = -\alpha^\top Y^\top X^\top XY\alpha.$$
    The term $\alpha^\top \mathbf{1}$ does not involve $w$. Summing all three, $$L = \alpha^\top \mathbf{1} - \frac12 \alpha^\top Y^\top X^\top XY\alpha.$$
- id: "u-73"
  question: dual_derivation
  label: flawed
  why: "Loses the constant term in the conclusion."
  text: |
    The first term is $\frac12 \alpha^\top Y^\top X^\top X Y \alpha$. As $Y = Y^\top$, the second is $-\alpha^\top Y X^\top w = -\alpha^\top Y^\top X^\top X Y \alpha$. Adding them up, $L = -\frac12 \alpha^\top Y^\top X^\top X Y \alpha$.
- id: "u-74"
  question: dual_derivation
  label: flawed
  why: "Uses XX^T in place of X^T X."
  text: |
    w = XYα gives wᵀw = αᵀYᵀXXᵀYα. Likewise αᵀYXᵀw = αᵀYᵀXXᵀYα. So L = αᵀ1 − ½αᵀYᵀXXᵀYα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: "u-75"
  question: lemma_2
  label: flawed
  why: "Never requires a nonzero vector."
  text: |
    Let v be a vector with Av = kv. Then (A + lam*I)v = Av + lam*v = kv + lam*v = (k + lam)v. So k + lam is an eigenvalue of A + lam*I.
- id: "u-76"
  question: lemma_1
  label: flawed
  why: "Regroups with the wrong factor."
  text: |
    The transpose is (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX, so is symmetric. For all w ∈ ℝᵈ we have wᵀXᵀXw = (Xᵀw)ᵀ(Xᵀw) = ‖Xᵀw‖² ≥ 0, so is also semi-definite positive.
- id: "u-77"
  question: dual_derivation
  label: flawed
  why: "Words: the identity is claimed for every w."
  text: |
    1. ½wᵀw = ½αᵀYᵀXᵀXYα (put w = XYα)
    2. αᵀYXᵀw = αᵀYᵀXᵀXYα (Y is diagonal)
    3. So L = αᵀ1 − ½αᵀYᵀXᵀXYα.
    4. As w has disappeared, the Lagrangian takes this same value no matter which weight vector we pick.
- id: "u-78"
  question: theorem_1
  label: flawed
  why: "Words: claims the result for negative lambda too."
  text: |
    If (λI + XᵀX)a = 0 then λ‖a‖² + ‖Xa‖² = 0, so a = 0. The sign of λ plays no role in this step, any nonzero value would force the same thing. So the kernel is trivial and the matrix is invertible.
- id: "u-79"
  question: lemma_1
  label: sound
  why: "Correct, with a true equality condition."
  text: |
    (a) By the reverse order law, (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX. So XᵀX is symmetric.
    (b) Let c be arbitrary. cᵀ(XᵀX)c = (cᵀXᵀ)(Xc) = (Xc)ᵀ(Xc) = ‖Xc‖² ≥ 0, with equality exactly when Xc = 0. So XᵀX is positive semi-definite.
- id: "u-80"
  question: lemma_1
  label: flawed
  why: "Checks the quadratic form only on basis vectors."
  text: |
    $(X^\top X)^\top = X^\top (X^\top)^\top = X^\top X$ gives symmetry. For each standard basis vector, $e_j^\top X^\top X e_j = \|Xe_j\|^2 \ge 0$. Every vector is a combination of these, so $X^\top X$ is PSD.
- id: "u-81"
  question: theorem_1
  label: flawed
  why: "Words: PSD is said to imply invertible."
  text: |
    For any w, wᵀ(λI + XᵀX)w = λ‖w‖² + ‖Xw‖² ≥ 0. So the matrix is positive semi-definite, and matrices of that kind always have full rank. Hence it is invertible.
- id: "u-82"
  question: lemma_2
  label: sound
  why: "Adds lambda v to both sides."
  text: |
    We know Av = kv for some v ≠ 0. Add λv to both sides to get Av + λv = kv + λv. As λv = λIv, the left side is (A + λI)v, and the right side is (k + λ)v. So (A + λI)v = (k + λ)v with v ≠ 0, meaning k + λ is an eigenvalue of A + λI.
- id: "u-83"
  question: theorem_1
  label: flawed
  why: "Words: X is said to have independent columns."
  text: |
    Take v nonzero. Then v^T(lam I + X^T X)v = lam||v||^2 + ||Xv||^2 > 0, because a data matrix never sends a nonzero vector to the origin, which keeps the second term above zero. So it's positive definite, 0 isn't an eigenvalue, and it's invertible.
- id: "u-84"
  question: dual_derivation
  label: sound
  why: "Recognises the cross term as the squared norm."
  text: |
    Because Y is symmetric, αᵀYXᵀ = (XYα)ᵀ = wᵀ. So the second term in w is −αᵀYXᵀw = −wᵀw, and L = ½wᵀw + αᵀ1 − wᵀw = αᵀ1 − ½wᵀw. Finally wᵀw = (XYα)ᵀ(XYα) = αᵀYᵀXᵀXYα, so L = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: "u-85"
  question: theorem_1
  label: sound
  why: "Textbook route with the shift in both directions."
  text: |
    By Lemma 1, $X^TX$ is PSD, so each of its eigenvalues $k$ satisfies $k \ge 0$. By Lemma 2, applied with $\lambda$ and with $-\lambda$, the eigenvalues of $\lambda I + X^TX$ are exactly the numbers $k + \lambda$. Since $\lambda > 0$ these are all positive. So $0$ is not an eigenvalue and the matrix is invertible.
- id: "u-86"
  question: lemma_1
  label: flawed
  why: "Wrong transpose rule and false commutation."
  text: |
    (XᵀX)ᵀ = (Xᵀ)ᵀXᵀ = XXᵀ = XᵀX, so it is symmetric. For any v, vᵀXᵀXv = (Xv)ᵀ(Xv) = ‖Xv‖² ≥ 0, so it is PSD.
- id: "u-87"
  question: dual_derivation
  label: sound
  why: "Transposes a scalar."
  text: |
    The number alpha^T Y X^T w is a scalar, so it equals its transpose w^T X Y^T alpha = w^T X Y alpha (Y is diagonal). At w = X Y alpha this is w^T w = alpha^T Y^T X^T X Y alpha. The first term is half of the same quantity. Therefore L = 1/2 w^T w + alpha^T 1 - w^T w = alpha^T 1 - 1/2 alpha^T Y^T X^T X Y alpha.
- id: "u-88"
  question: lemma_2
  label: sound
  why: "Non-native English, complete."
  text: |
    Because k is eigenvalue, it exists a vector z not null such that Az = kz. We multiply: (A + λI)z = Az + λIz = kz + λz = (k + λ)z. The vector z is not null, so k + λ is eigenvalue of the matrix A + λI.
- id: "u-89"
  question: lemma_1
  label: flawed
  why: "Only an example."
  text: |
    Take X = [[1,2],[2,4],[3,6]]. Then X^T X = [[14,28],[28,56]], which is symmetric. Its eigenvalues are 0 and 70, both >= 0. So X^T X is symmetric and PSD.
- id: "u-90"
  question: theorem_1
  label: sound
  why: "Non-native English, complete."
  text: |
    We call M = λI + X^T X. Let t an eigenvalue of M with eigenvector u not zero. Then X^T X u = (t - λ)u, so t - λ is eigenvalue of X^T X. From Lemma 1 this matrix is symmetric semi-definite positive, so t - λ >= 0. Then t >= λ > 0. Zero is not eigenvalue, therefore M has inverse.
- id: "u-91"
  question: lemma_1
  label: sound
  why: "Non-native English, correct mathematics."
  text: |
    We make the transpose: (X^T X)^T = X^T (X^T)^T = X^T X. It is same matrix, so is symmetric. Now let u a vector whatever of R^d. It holds u^T X^T X u = (Xu)^T (Xu) = |Xu|^2 >= 0, because square of the norm never is negative. So the matrix is semi-definite positive.
- id: "u-92"
  question: dual_derivation
  label: sound
  why: "Abbreviates the quadratic form."
  text: |
    Let $Q = \alpha^T Y^T X^T X Y \alpha$. At $w = XY\alpha$ the quadratic term is $\frac12 (XY\alpha)^T XY\alpha = \frac12 Q$. The linear term is $-\alpha^T Y X^T XY\alpha = -Q$, because $Y^T = Y$. So $L = \frac12 Q + \alpha^T \mathbf{1} - Q = \alpha^T \mathbf{1} - \frac12 Q$, which is the claim.
- id: "u-93"
  question: dual_derivation
  label: flawed
  why: "Words: all square matrices are said to be symmetric."
  text: |
    ½wᵀw = ½αᵀYᵀXᵀXYα. Next, αᵀYXᵀw = αᵀYXᵀXYα = αᵀYᵀXᵀXYα, because transposing a square matrix always leaves it unchanged. Hence L = αᵀ1 + (½ − 1)αᵀYᵀXᵀXYα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: "u-94"
  question: dual_derivation
  label: flawed
  why: "Words: the two terms are said to cancel."
  text: |
    Plugging in, the first term is 1/2 alpha^T Y^T X^T X Y alpha and the second is -alpha^T Y^T X^T X Y alpha (Y is symmetric). These two are equal and opposite so they wipe each other out completely, and we end up with L = alpha^T 1 - 1/2 alpha^T Y^T X^T X Y alpha.
- id: "u-95"
  question: dual_derivation
  label: sound
  why: "Standard, Unicode."
  text: |
    Expand: L = ½wᵀw + αᵀ1 − αᵀYXᵀw. At w = XYα we have wᵀ = αᵀYᵀXᵀ, so
    ½wᵀw = ½αᵀYᵀXᵀXYα
    αᵀYXᵀw = αᵀYXᵀXYα = αᵀYᵀXᵀXYα (Y is diagonal, so Yᵀ = Y)
    Since ½ − 1 = −½, L = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: "u-96"
  question: theorem_1
  label: sound
  why: "Terse positive definite argument."
  text: |
    for z != 0, z'(lam I + X'X)z = lam z'z + ||Xz||^2 > 0 since lam > 0 and z'z > 0. so (lam I + X'X)z is never 0 for nonzero z, ie 0 is not an eigenvalue. so it is invertible
- id: "u-97"
  question: dual_derivation
  label: sound
  why: "Non-native English, complete."
  text: |
    We replace w by XYα. For first term it results (1/2)(XYα)^T(XYα) = (1/2)α^T Y^T X^T X Y α. For second term it results α^T 1 - α^T Y X^T X Y α. The matrix Y is diagonal, so is equal to its transposed, and this is α^T 1 - α^T Y^T X^T X Y α. Making the sum, L = α^T 1 - (1/2)α^T Y^T X^T X Y α.
- id: "u-98"
  question: dual_derivation
  label: flawed
  why: "Wrong coefficients on both terms."
  text: |
    1. First term: (1/2) w^T w = a^T Y^T X^T X Y a [substitute w = XYa]
    2. Second term: -a^T Y X^T w = -(3/2) a^T Y^T X^T X Y a [substitute, Y = Y^T]
    3. Sum: L = a^T 1 - (1/2) a^T Y^T X^T X Y a.
- id: "u-99"
  question: dual_derivation
  label: sound
  why: "Numbered, a for alpha."
  text: |
    Write a for alpha.
    1. L = (1/2) w^T w + a^T 1 - a^T Y X^T w [distribute]
    2. w^T = a^T Y^T X^T [transpose of XYa]
    3. (1/2) w^T w = (1/2) a^T Y^T X^T X Y a [step 2]
    4. a^T Y X^T w = a^T Y^T X^T X Y a [Y diagonal, so symmetric]
    5. L = a^T 1 - (1/2) a^T Y^T X^T X Y a [put 3 and 4 into 1]
- id: "u-100"
  question: theorem_1
  label: flawed
  why: "Example only."
  text: |
    For our data XᵀX = [[14, 28], [28, 56]] and λ = 2, so λI + XᵀX = [[16, 28], [28, 58]]. The determinant is 928 − 784 = 144 ≠ 0. So λI + XᵀX is invertible.
- id: "u-101"
  question: lemma_1
  label: flawed
  why: "Words: says entries of Xv are nonnegative."
  text: |
    First (X^T X)^T = X^T (X^T)^T = X^T X so symmetric, easy. Then for any v let y = Xv, so v^T X^T X v = y^T y >= 0. The reason is that X is real, so none of the components of y can be negative. So it's PSD!
- id: "u-102"
  question: lemma_1
  label: flawed
  why: "Symmetry is never addressed."
  text: |
    Let v be any vector in R^d. Then v^T X^T X v = (Xv)^T (Xv) = ||Xv||^2 >= 0, since it is a sum of squares. This proves the lemma.
- id: "u-103"
  question: theorem_1
  label: sound
  why: "Explicit inverse by diagonalisation."
  text: |
    By Lemma 1 and the spectral theorem, $X^\top X = QDQ^\top$ with $Q$ orthogonal and $D$ diagonal, $d_i \ge 0$. Then $\lambda I + X^\top X = Q(\lambda I + D)Q^\top$. The middle factor is diagonal with entries $\lambda + d_i > 0$, so it is invertible. A product of invertible matrices is invertible, and the inverse is $Q(\lambda I + D)^{-1}Q^\top$.
- id: "u-104"
  question: dual_derivation
  label: flawed
  why: "Circular."
  text: |
    The dual objective is α^T 1 - (1/2)α^T Y^T X^T X Y α, as given in the introduction. The dual is by definition the value of L at the minimising w, which is w = XYα. So at that point L = α^T 1 - (1/2)α^T Y^T X^T X Y α.
- id: "u-105"
  question: lemma_2
  label: flawed
  why: "Drops the vector mid-chain."
  text: |
    Let $w \neq 0$ with $Aw = kw$. Then $(A + \lambda I)w = Aw + \lambda I = kw + \lambda = (k + \lambda)w$, so $k + \lambda$ is an eigenvalue of $A + \lambda I$.
- id: "u-106"
  question: theorem_1
  label: sound
  why: "Chatty, valid contradiction."
  text: |
    Let's see what goes wrong if it's not invertible. Then 0 is an eigenvalue, so some nonzero v has lambda v + X^T X v = 0, i.e. X^T X v = -lambda v. Dotting with v gives v^T X^T X v = -lambda ||v||^2, which is negative. But Lemma 1 says that can't ever be negative! So the matrix has to be invertible.
- id: "u-107"
  question: dual_derivation
  label: flawed
  why: "Neither term is shown."
  text: |
    Substitute w = XY alpha into the Lagrangian and simplify. The terms in w combine and we are left with L = alpha^T 1 - 1/2 alpha^T Y^T X^T X Y alpha, as required.
- id: "u-108"
  question: lemma_1
  label: flawed
  why: "Words: equates PSD with nonnegative entries."
  text: |
    1. (X^T X)^T = X^T (X^T)^T = X^T X (so symmetric).
    2. For any z, z^T X^T X z = (Xz)^T (Xz) = ||Xz||^2 >= 0.
    3. In other words, no entry of X^T X is negative, which is what positive semi-definite means.
- id: "u-109"
  question: lemma_1
  label: sound
  why: "Valid eigenvalue characterisation."
  text: |
    (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX, so it is real symmetric and has real eigenvalues with real eigenvectors. Let XᵀXq = μq with q ≠ 0. Then μ‖q‖² = qᵀXᵀXq = (Xq)ᵀ(Xq) = ‖Xq‖², so μ = ‖Xq‖²/‖q‖² ≥ 0. A symmetric matrix whose eigenvalues are all nonnegative is PSD, which finishes the proof.
- id: "u-110"
  question: lemma_2
  label: flawed
  why: "Concludes about the wrong matrix."
  text: |
    1. Take u ≠ 0 with Au = ku.
    2. (A + λI)u = Au + λu [distribute]
    3. = ku + λu = (k + λ)u [step 1]
    4. Therefore k + λ is an eigenvalue of A.
- id: "u-111"
  question: lemma_2
  label: flawed
  why: "Cancels a vector."
  text: |
    Av = kv with v nonzero, so dividing both sides by v we get A = k. Then A + λI = k + λ, and so (A + λI)v = (k + λ)v. So k + λ is eigenvalue.
- id: "u-112"
  question: lemma_1
  label: sound
  why: "Numpy notation with every step."
  text: |
    X.T @ X is d by d. Its transpose is (X.T @ X).T = X.T @ (X.T).T = X.T @ X so it is symmetric.
    For any column vector v, v.T @ X.T @ X @ v = (X @ v).T @ (X @ v) = norm(X @ v)**2 >= 0, so it is positive semidefinite.
- id: "u-113"
  question: lemma_1
  label: sound
  why: "Chatty but complete; the aside is true."
  text: |
    Ok so there are two things to check. Flipping the product gives (X^T X)^T = X^T (X^T)^T = X^T X, the same thing we started with, so it's symmetric. Now grab any vector v. The trick is to regroup: v^T X^T X v = (Xv)^T (Xv), which is just the squared length of Xv, and that can't be negative. So it's PSD. (It could be zero for nonzero v if the columns are dependent, so we can't promise positive definite.)
- id: "u-114"
  question: lemma_1
  label: flawed
  why: "Words: says matrix multiplication commutes."
  text: |
    Because the order of factors makes no difference in a matrix product, $(X^T X)^T = X^T (X^T)^T = X^T X$, and the matrix is symmetric. For all $v$, $v^T X^T X v = (Xv)^T(Xv) = \|Xv\|^2 \ge 0$, so it is PSD.
- id: "u-115"
  question: theorem_1
  label: sound
  why: "Standard, with the reverse shift."
  text: |
    Let m be any eigenvalue of lam*I + X^T X. By Lemma 2 with shift -lam, m - lam is an eigenvalue of X^T X. By Lemma 1 X^T X is PSD, so m - lam >= 0. Thus m >= lam > 0. So 0 is not an eigenvalue and the matrix is invertible.
- id: "u-116"
  question: lemma_1
  label: sound
  why: "Prime notation, standard route."
  text: |
    I write ' for transpose. Since (X'X)' = X'(X')' = X'X, the matrix is symmetric. Since b'X'Xb = (Xb)'(Xb) = ||Xb||^2 >= 0 for all b, it is also psd.
- id: "u-117"
  question: theorem_1
  label: sound
  why: "Rayleigh quotient."
  text: |
    The matrix B = λI + XᵀX is real symmetric (Lemma 1), so its eigenvalues are real. Let Bq = μq with q real and ‖q‖ = 1. Then μ = qᵀBq = λ + qᵀXᵀXq ≥ λ > 0, using Lemma 1 again. Thus no eigenvalue is 0, and B is invertible.
- id: "u-118"
  question: lemma_2
  label: sound
  why: "Standard, with a true aside."
  text: |
    Suppose $A\vec{v} = k\vec{v}$ where $\vec{v} \ne \vec{0}$. The identity leaves every vector unchanged, so
    $(A + \lambda I)\vec{v} = A\vec{v} + \lambda I\vec{v}$
    $= k\vec{v} + \lambda\vec{v}$
    $= (k + \lambda)\vec{v}$.
    Thus $k + \lambda$ is an eigenvalue of $A + \lambda I$. It may happen to be zero, which is allowed for an eigenvalue.
- id: "u-119"
  question: lemma_1
  label: sound
  why: "PSD part first, symmetry second."
  text: |
    For all $\theta \in \mathbb{R}^d$ we have $$\theta^\top X^\top X \theta = (X\theta)^\top (X\theta) = \langle X\theta, X\theta \rangle \geq 0$$ by positivity of the inner product. Moreover $(X^\top X)^\top = X^\top (X^\top)^\top = X^\top X$. Thus the matrix is symmetric and positive semi-definite.
- id: "u-120"
  question: theorem_1
  label: sound
  why: "Numbered, accounts for all eigenvalues."
  text: |
    1. XᵀX is symmetric PSD [Lemma 1].
    2. So it has a basis of d eigenvectors, with eigenvalues k₁, ..., k_d ≥ 0 [spectral theorem].
    3. The same vectors are eigenvectors of λI + XᵀX with eigenvalues kᵢ + λ [Lemma 2 and its proof]. They form a basis, so there are no other eigenvalues.
    4. kᵢ + λ ≥ λ > 0, so 0 is not an eigenvalue.
    5. Hence λI + XᵀX is invertible.
- id: "u-121"
  question: dual_derivation
  label: sound
  why: "Terse with primes."
  text: |
    Y' = Y as Y is diagonal. With w = XYa (a = alpha):
    term 1: w'w/2 = (XYa)'(XYa)/2 = a'Y'X'XYa/2
    term 2: -a'YX'w = -a'YX'XYa = -a'Y'X'XYa
    So L = a'1 + a'Y'X'XYa/2 - a'Y'X'XYa = a'1 - a'Y'X'XYa/2.
- id: "u-122"
  question: lemma_1
  label: sound
  why: "Definitions stated and verified."
  text: |
    A matrix $B$ is symmetric if $B^T = B$, and PSD if in addition $x^T B x \ge 0$ for all $x$. Take $B = X^T X$. Then $B^T = X^T (X^T)^T = X^T X = B$. Also, with $y = Xx$, we have $x^T B x = (Xx)^T (Xx) = y^T y = y_1^2 + \dots + y_n^2 \ge 0$. Both conditions hold.
- id: "u-123"
  question: lemma_1
  label: sound
  why: "Entrywise symmetry and a sum of squares."
  text: |
    Let $G = X^T X$, so $G_{jk} = \sum_i X_{ij} X_{ik}$. Real numbers commute, so $G_{jk} = \sum_i X_{ik} X_{ij} = G_{kj}$ and $G$ is symmetric. For any $v$, $v^T G v = \sum_{j,k} \sum_i v_j X_{ij} X_{ik} v_k = \sum_i (\sum_j X_{ij} v_j)^2 \geq 0$. So $G$ is positive semi-definite.
- id: "u-124"
  question: theorem_1
  label: flawed
  why: "Eigenvalues of the Gram matrix need not be positive."
  text: |
    1. By Lemma 1 every eigenvalue of XᵀX has k > 0.
    2. By Lemma 2 the eigenvalues of λI + XᵀX are k + λ.
    3. k + λ > 0 [sum of two positives].
    4. So 0 is not an eigenvalue and it is invertible.
- id: "u-125"
  question: lemma_2
  label: flawed
  why: "Determinant treated as additive."
  text: |
    We know det(A - kI) = 0. Then det(A + λI - (k + λ)I) = det(A) + det(λI) - det(kI) - det(λI) = det(A) - det(kI) = det(A - kI) = 0. So k + λ is an eigenvalue of A + λI.
- id: "u-126"
  question: lemma_1
  label: flawed
  why: "Strict inequality fails on the null space."
  text: |
    Symmetry: $(X^T X)^T = X^T (X^T)^T = X^T X$. For any $z \neq 0$,
    \begin{align}
    z^T X^T X z &= (Xz)^T (Xz) \\
    &= \|Xz\|^2 > 0.
    \end{align}
    So $X^T X$ is positive semi-definite.
- id: "u-127"
  question: dual_derivation
  label: flawed
  why: "Words: Y is said to be the identity."
  text: |
    The first term is 1/2 (XYa)^T(XYa) = 1/2 a^T Y^T X^T X Y a. The labels are plus or minus one, so Y is just the identity matrix, which lets us write a^T Y X^T w = a^T Y^T X^T X Y a. So L = a^T 1 - 1/2 a^T Y^T X^T X Y a.
- id: "u-128"
  question: theorem_1
  label: flawed
  why: "Circular."
  text: |
    Let M = lam I + X^T X and suppose Mv = 0. Multiplying by inv(M) gives v = 0. So 0 is not an eigenvalue of M, and therefore M is invertible.
