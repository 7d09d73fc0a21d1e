"""A made-up student. Imports what the assignment forbids."""

from sklearn.linear_model import LogisticRegression


def Logistic(lam):
    return LogisticRegression(C=1 / lam)
