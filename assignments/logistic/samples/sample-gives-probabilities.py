"""A made-up student. Predicts a probability in place of a label."""

import numpy as np


class Logistic:
    def __init__(self, lam):
        self.lam = lam

    def fit(self, X, y):
        self.middle = X.sum(axis=1).mean()

    def predict(self, X):
        return 1 / (1 + np.exp(self.middle - X.sum(axis=1)))
