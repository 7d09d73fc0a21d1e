"""The words that may stand around a formula without changing what it says."""

from __future__ import annotations

from collections.abc import Iterable

# No word here is an operation, a negation or a hedge: "twice", "minus", "not" and "or" are for a person.
_FRAMING = frozenset(
    """
    a an the this that these it its our my we i us here there is are be was has have so thus hence therefore
    then and of for to in at as by from with where which while on into respect wrt all each every any get
    gets got obtain obtained obtains find found finds give gives given giving yield yields yielding become
    becomes equals equal follows can write written writing let define defined denote denotes denoting using
    use used finally final now first next again also just simply i.e namely altogether overall qed answer
    result solution formula expression form closed value quantity required desired gradient subgradient
    hessian derivative derivatives partial jacobian loss cost objective function likelihood log-likelihood
    maximum estimate estimator estimates mle minimiser minimizer maximiser maximizer optimum optimal
    expectation expected variance covariance bias sample matrix vector notation index entry entries element
    component sigmoid logistic softmax poisson gaussian bernoulli ridge regression hinge weighted least
    squares least-squares identity indicator diagonal applied elementwise element-wise entrywise row rows
    column columns chain rule differentiating simplifying simplifies solving after setting zero taking usual
    """.split()
)


def strange_words(words: Iterable[str]) -> list[str]:
    return [word for word in words if word[0].isalpha() and word not in _FRAMING]
