"""The course's results, proved for symbolic n and d. Importing this package imports sympy."""

from reference.proofs.rules import InvalidStep, Proof
from reference.proofs.theorems import PROOFS

__all__ = ["PROOFS", "InvalidStep", "Proof"]
