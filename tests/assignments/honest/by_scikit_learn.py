"""SVC, which always fits a bias. Adding each point's mirror image makes that bias 0."""

import numpy as np
from sklearn.svm import SVC


def kernel_dual(K, y):
    model = SVC(kernel="precomputed", C=1e6).fit(np.block([[K, -K], [-K, K]]), np.r_[y, -y])
    alpha = np.zeros(2 * len(y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    return alpha.reshape(2, -1).sum(axis=0)


def soft_margin(X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    return model.coef_, model.intercept_
