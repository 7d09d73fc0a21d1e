"""A made-up student. Gives the two formulas in plain text, and nothing else."""

gradient = "X.T @ (sigmoid(X @ theta) - y) + lam*theta"
hessian = "X.T @ diag(sigmoid(X @ theta) * (1 - sigmoid(X @ theta))) @ X + lam*I"
