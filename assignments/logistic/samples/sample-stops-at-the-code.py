"""A made-up student. Slips on a sign, and draws nothing."""

import matplotlib.pyplot as plt

score = """
∇_θ log L(θ) = ∇_θ Σᵢ (yᵢ θᵀxᵢ − log(1 + exp(θᵀxᵢ)))
= Σᵢ (yᵢ + σ(θᵀxᵢ)) xᵢ
"""
gradient = "Xᵀ(y − σ(Xθ)) − λθ"
boundary = plt.figure()
