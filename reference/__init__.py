"""The mathematics of ridge regression and support vector machines, with every optimum certified.

A point is a row of X, and points are numbered from 1. The names in `__all__` are the stable interface.
"""

from reference.exact import ExactSolution, exact_svm
from reference.hyperplanes import kernel_predict, predict, slack
from reference.kernels import linear_kernel, polynomial_kernel, rbf_kernel
from reference.problem import NotCertified, NotSeparable, Solution
from reference.regression import ridge, ridge_gradient, ridge_objective
from reference.spectra import definiteness
from reference.svm import solve_kernel_svm, solve_svm
from reference.validation import choose_c

__all__ = [
    "ExactSolution",
    "NotCertified",
    "NotSeparable",
    "Solution",
    "choose_c",
    "definiteness",
    "exact_svm",
    "kernel_predict",
    "linear_kernel",
    "polynomial_kernel",
    "predict",
    "rbf_kernel",
    "ridge",
    "ridge_gradient",
    "ridge_objective",
    "slack",
    "solve_kernel_svm",
    "solve_svm",
]
