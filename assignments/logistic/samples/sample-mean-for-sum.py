"""A made-up student. Divides the formulas by n."""

gradient = "(Xᵀ(σ(Xθ) − y) + λθ)/n"
hessian = "(Xᵀ diag(σ(Xθ) ⊙ (1 − σ(Xθ))) X + λI)/n"
