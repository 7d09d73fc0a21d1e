title: Two theorems that the engine has never met
questions:
  outer_gram:
    kind: proof
    prompt: Prove that $XX^\top$ is positive semi-definite.
    symbols: {X: matrix n x d}
    goal: XXᵀ is positive semi-definite
  squared_eigenvalue:
    kind: proof
    prompt: Prove that if $k$ is an eigenvalue of $A$, then $k^2$ is an eigenvalue of $A^2$.
    points: 3
    symbols: {A: matrix n x n, k: scalar}
    hypotheses: [k is an eigenvalue of A]
    goal: k² is an eigenvalue of A²
    obligations:
      eigenvector: {text: Take a nonzero eigenvector., points: 1, shows: [v ≠ 0]}
      chain: {text: Apply A twice., points: 1, shows: [A²v = k²v]}
      conclusion: {text: Conclude., points: 1}
