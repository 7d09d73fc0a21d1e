# Model-written and model-labelled.
- id: dual-derivation-sound-plain
  question: dual_derivation
  label: sound
  why: One chain.
  text: |
    With w = XYα,
    L = ½(XYα)ᵀ(XYα) + αᵀ(1 − YXᵀXYα)
    = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα   (Y is diagonal, so Y = Yᵀ)
    = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-sound-terms
  question: dual_derivation
  label: sound
  why: Term by term.
  text: |
    Substitute w = X Y alpha. The first term: 1/2 w^T w = 1/2 alpha^T Y^T X^T X Y alpha. The second term: alpha^T Y X^T w = alpha^T Y^T X^T X Y alpha, since Y is symmetric. Therefore L(w, alpha) = alpha^T 1 - 1/2 alpha^T Y^T X^T X Y alpha.
- id: dual-derivation-sound-latex
  question: dual_derivation
  label: sound
  why: An align block.
  text: |
    \begin{align}
    \mathcal{L}(w,\alpha) &= \frac{1}{2}\|w\|^2 + \alpha^\top\mathbf{1} - \alpha^\top Y X^\top w \\
    &= \frac12 \|XY\alpha\|^2 + \alpha^\top \mathbf{1} - (XY\alpha)^\top (XY\alpha) \\
    &= \alpha^\top\mathbf{1} - \tfrac{1}{2}\alpha^\top Y^\top X^\top X Y\alpha
    \end{align}
    which is the dual objective.
- id: dual-derivation-sound-through-w
  question: dual_derivation
  label: sound
  why: Keeps w to the end.
  text: |
    Note that αᵀYXᵀ = (XYα)ᵀ = wᵀ. So L = ½wᵀw + αᵀ1 − wᵀw = αᵀ1 − ½wᵀw = αᵀ1 − ½αᵀYᵀXᵀXYα, as required.
- id: dual-derivation-sound-sums
  question: dual_derivation
  label: sound
  why: Starts from sums.
  text: |
    L = ‖w‖²/2 + Σ_i α_i (1 − y_i wᵀx_i) = ‖w‖²/2 + Σ_i α_i − wᵀXYα. Plugging in w = XYα gives L = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-sound-named
  question: dual_derivation
  label: sound
  why: Names the quadratic form.
  text: |
    Let Q = Y'X'XY. Then w'w = alpha'Q alpha and alpha'YX'w = alpha'Q alpha. Hence L = 0.5 alpha'Q alpha + alpha'1 - alpha'Q alpha = alpha'1 - 0.5 alpha'Q alpha.
- id: dual-derivation-flawed-jump
  question: dual_derivation
  label: flawed
  why: No steps.
  text: |
    Putting w = XYα gives L = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-flawed-sign
  question: dual_derivation
  label: flawed
  why: A sign slips.
  text: |
    L = ½αᵀYᵀXᵀXYα + αᵀ1 + αᵀYᵀXᵀXYα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-flawed-half
  question: dual_derivation
  label: flawed
  why: The half is lost.
  text: |
    L = αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-flawed-transpose
  question: dual_derivation
  label: flawed
  why: The transpose keeps the order.
  text: |
    wᵀw = XᵀYᵀαᵀXYα, so L = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-flawed-commuted
  question: dual_derivation
  label: flawed
  why: Y is moved past XᵀX.
  text: |
    L = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀXᵀXYYα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-flawed-unfinished
  question: dual_derivation
  label: flawed
  why: Stops early.
  text: |
    L = ½wᵀw + αᵀ(1 − YXᵀw) = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYXᵀXYα.
- id: dual-derivation-flawed-identity
  question: dual_derivation
  label: flawed
  why: Takes Y = I.
  text: |
    Assume Y = I. Then L = ½αᵀXᵀXα + αᵀ1 − αᵀXᵀXα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-sound-defined
  question: dual_derivation
  label: sound
  why: Restates the Lagrangian.
  text: |
    The Lagrangian is L(w, α) = (1/2) w^T w + α^T (1 - Y X^T w). Setting the gradient to zero gives w = XYα.
    Quadratic term: w^T w = (XYα)^T (XYα) = α^T Y^T X^T X Y α.
    Linear term: α^T Y X^T w = α^T Y X^T X Y α = α^T Y^T X^T X Y α, because Y is diagonal.
    Putting these together, L = α^T 1 + (1/2 - 1) α^T Y^T X^T X Y α = α^T 1 - (1/2) α^T Y^T X^T X Y α.
- id: dual-derivation-sound-function
  question: dual_derivation
  label: sound
  why: Names the dual function.
  text: |
    g(α) = L(XYα, α)
    = 1/2 ||XYα||^2 + α·1 - α^T Y X^T X Y α
    = α·1 - 1/2 α^T Y^T X^T X Y α, using Y^T = Y.
- id: dual-derivation-flawed-bias
  question: dual_derivation
  label: flawed
  why: Uses a constraint that is not there.
  text: |
    Since αᵀ1 = 0, L = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-flawed-swapped
  question: dual_derivation
  label: flawed
  why: One step moves Y past XᵀX.
  text: |
    L = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYXᵀXYα
      = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀXᵀXYYα
      = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-flawed-opposite
  question: dual_derivation
  label: flawed
  why: Ends with the wrong sign.
  text: |
    L = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα = αᵀ1 + ½αᵀYᵀXᵀXYα, as required.
- id: dual-derivation-flawed-wrong-w
  question: dual_derivation
  label: flawed
  why: Substitutes w = Xα.
  text: |
    With w = Xα, L = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-sound-voice-a
  question: dual_derivation
  label: sound
  why: A sound proof in another voice.
  text: |
    We substitute w = XYα into each term. For the first, ½wᵀw = ½(XYα)ᵀ(XYα) = ½αᵀYᵀXᵀXYα. For the second, αᵀ(1 − YXᵀw) = αᵀ1 − αᵀYXᵀXYα. As Y is a diagonal matrix, Y = Yᵀ, so this is αᵀ1 − αᵀYᵀXᵀXYα. Adding the two, L = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-sound-voice-b
  question: dual_derivation
  label: sound
  why: A sound proof in another voice.
  text: |
    (1/2)(XYa)'(XYa) + a'(1 - YX'XYa) = (1/2) a'Y'X'XYa + a'1 - a'Y'X'XYa = a'1 - (1/2) a'Y'X'XYa
- id: dual-derivation-sound-voice-c
  question: dual_derivation
  label: sound
  why: A sound proof in another voice.
  text: |
    Expand the Lagrangian: $L = \frac12 w^Tw + \alpha^T\mathbf{1} - \alpha^TYX^Tw$. Since $Y^T = Y$, $\alpha^T Y X^T = (XY\alpha)^T = w^T$, so the last term equals $-w^Tw$. Thus $L = \alpha^T \mathbf 1 - \frac12 w^Tw$. Finally $w^Tw = \alpha^TY^TX^TXY\alpha$, giving $L = \alpha^T\mathbf{1} - \frac12\alpha^TY^TX^TXY\alpha$.
- id: dual-derivation-sound-voice-d
  question: dual_derivation
  label: sound
  why: A sound proof in another voice.
  text: |
    At w = XYα the two terms involving w become
    (1) ½wᵀw = ½αᵀYᵀXᵀXYα,
    (2) −αᵀYXᵀw = −αᵀYXᵀXYα = −αᵀYᵀXᵀXYα (Y is diagonal, hence symmetric).
    The remaining term αᵀ1 does not depend on w. Summing, L = αᵀ1 − ½αᵀYᵀXᵀXYα. ∎
- id: dual-derivation-sound-voice-e
  question: dual_derivation
  label: sound
  why: A sound proof in another voice.
  text: |
    Since $w = XY\alpha$, we have $w^\top = \alpha^\top Y^\top X^\top$. Also $Y = Y^\top$, as diagonal matrices are symmetric. Then
    $$L(XY\alpha,\alpha) = \tfrac12\alpha^\top Y^\top X^\top XY\alpha + \alpha^\top\mathbf{1}
     - \alpha^\top Y^\top X^\top XY\alpha = \alpha^\top\mathbf{1} - \tfrac12\alpha^\top Y^\top X^\top XY\alpha,$$
    which is exactly the expression we wanted.
- id: dual-derivation-flawed-goal-twice
  question: dual_derivation
  label: flawed
  why: Writes the goal twice.
  text: |
    L = αᵀ1 − ½αᵀYᵀXᵀXYα = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-flawed-copied
  question: dual_derivation
  label: flawed
  why: Copies the Lagrangian, then the goal.
  text: |
    L = ½wᵀw + αᵀ(1 − YXᵀw) = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-flawed-expanded
  question: dual_derivation
  label: flawed
  why: Opens a bracket, then jumps.
  text: |
    L = ½wᵀw + αᵀ1 − αᵀYXᵀw = αᵀ1 − ½αᵀYᵀXᵀXYα.
- id: dual-derivation-sound-voice-h
  question: dual_derivation
  label: sound
  why: A sound proof in another voice.
  text: |
    Substituting $w = XY\alpha$ into the first term gives $\frac12 w^Tw = \frac12\alpha^TY^TX^TXY\alpha$. In the second term, $\alpha^TYX^Tw = \alpha^TY^TX^TXY\alpha$, where we used $Y = Y^T$. Both are multiples of the same scalar, so $L = \alpha^T\mathbf{1} - \frac12\alpha^TY^TX^TXY\alpha$.
- id: dual-derivation-sound-voice-f
  question: dual_derivation
  label: sound
  why: A sound proof in another voice.
  text: |
    Plug in w = XYα.
    First term: ½‖w‖² = ½(XYα)ᵀ(XYα) = ½αᵀYᵀXᵀXYα
    Second term: αᵀ(1 − YXᵀw) = αᵀ1 − αᵀYXᵀXYα = αᵀ1 − αᵀYᵀXᵀXYα (Y diagonal ⇒ Yᵀ = Y)
    Total: L = αᵀ1 + ½αᵀYᵀXᵀXYα − αᵀYᵀXᵀXYα = αᵀ1 − ½αᵀYᵀXᵀXYα
- id: dual-derivation-sound-voice-g
  question: dual_derivation
  label: sound
  why: A sound proof in another voice.
  text: |
    Write q = alpha^T Y^T X^T X Y alpha, which is a scalar. With w = X Y alpha we get w^T w = q. Because Y is diagonal it equals its transpose, so alpha^T Y X^T w = q as well. So L = q/2 + alpha^T 1 - q = alpha^T 1 - q/2, and this is the claimed expression.
