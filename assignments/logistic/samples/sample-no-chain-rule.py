"""A made-up student. Forgets the inner derivative."""

gradient = "λθ + Σᵢ (σ(θᵀxᵢ) − yᵢ) θ"
