"""The words of narration, by their part of speech. Each class is a pattern that matches one of its words.

No class has a negation, a hedge, a quantity, or an adjective that says how something is: those make or
change a claim, so they are read by a theory's phrase or not at all.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby

_MISSPELT_FROM = 7  # letters: a shorter word is too often one slip away from another word


def any_of(words: str | Iterable[str]) -> str:
    """An underscore joins the words of one entry. Only those with the right initial are tried."""
    listed = {*(words.split() if isinstance(words, str) else words)}
    longest_first = sorted(listed, key=lambda word: (word[0], -len(word), word))
    groups = groupby(longest_first, key=lambda word: word[0])
    return f"(?:{'|'.join(f'(?={initial})(?:{_either(group)})' for initial, group in groups)})"


def _either(words: Iterable[str]) -> str:
    return "|".join(words).replace("_", " ")


def _with_british(words: str) -> list[str]:
    return [form for word in words.split() for form in (word, re.sub(r"iz(?=e|ation)", "is", word))]


def _nouns(words: str) -> str:
    singular = _with_british(words)
    plural = (re.sub(r"(?<=[^aeo])y$", "ie", re.sub(r"(?<=s)$", "e", word)) + "s" for word in singular)
    return any_of([*singular, *plural])


def _stems(verb: str) -> tuple[str, ...]:
    """What an ending is added to. Whether the last letter doubles is left open."""
    return (verb[:-1], verb) if verb.endswith("e") else (verb, verb + verb[-1])


ADVERB = any_of(
    """
    now first firstly second secondly third thirdly next finally lastly also again further furthermore
    moreover additionally similarly likewise analogously indeed here there clearly obviously evidently
    simply just directly immediately already easily readily quickly explicitly equivalently alternatively
    altogether overall together out through backwards up down above below earlier previously before
    afterwards but however and ok okay yes please well besides still once_again once_more in_particular
    particularly specifically in_addition in_fact actually of_course on_the_other_hand on_the_one_hand
    on_one_hand in_other_words as_before as_usual as_above respectively too as_well conversely meanwhile
    while whereas trivially exactly precisely formally mathematically algebraically carefully separately
    compactly accordingly eventually essentially basically generally in_general each_time this_time
    to_begin_with to_start_with to_begin to_start then_again in_turn in_summary in_conclusion in_total
    in_short to_summarise to_summarize above_all first_of_all at_last step_by_step term_by_term a_bit
    a_little elementwise element-wise entrywise componentwise component-wise interchangeably throughout
    twice
    """
)
# They say which thing is meant.
ADJECTIVE = any_of(
    _with_british(
        """
        new own double first second third fourth last final other same previous preceding following above
        below next left right middle two three both original given resulting remaining entire whole full
        required desired claimed stated provided corresponding associated usual standard basic simple
        general known well-known elementary fundamental important useful key main initial intermediate
        individual quadratic linear cross constant inner outer dot partial total spectral characteristic
        normal closed closed-form logistic joint marginal conditional posterior prior gaussian bernoulli
        poisson binomial multivariate univariate least squared common critical stationary dual primal cyclic
        distributive associative commutative algebraic mathematical real exponential negative_log natural
        euclidean frobenius hadamard kronecker schur mercer regularized weighted expected empirical residual
        single singular_value diagonal_entries diagonal_elements sized square reverse transposed expanded
        simplified global local respective observed fitted predicted estimated sampling unbiased optimal
        minimal maximal negative_likelihood joint_likelihood scatter projection sized stronger derived
        obtained vectorized compact first-order second-order cross-entropy least-squares
        """
    )
)
# What a proof is made of. To say that "this is" one of them claims nothing.
PROSE_NOUN = _nouns(
    """
    definition hypothesis hypotheses assumption premise fact rule law property theorem lemma proposition
    corollary formula equation equality inequality identity expression step result claim statement proof
    solution answer problem question task goal reference condition constraint form notation line text book
    textbook note lecture slide class homework assignment exercise hint prompt part section chapter page way
    idea trick approach method strategy plan argument reasoning observation relation relationship conclusion
    derivation calculation computation simplification substitution manipulation expansion rearrangement
    representation requirement direction purpose sake clarity simplicity convenience brevity readability
    """
)
# What a symbol of the theorem may be called, at no risk.
ROLE_NOUN = _nouns(
    """
    function likelihood lagrangian objective loss cost error risk estimate estimator sigmoid softmax
    coefficient parameter weight feature label target input output prediction predictor response sample
    example data dataset design gram hat covariance training regression ridge regularization regularizer
    penalty model distribution density pdf pmf probability entropy dimension index indices indexes class
    intercept slope odds correlation logit mse rss minimizer maximizer gaussian activation variable number
    set point mean average bias delta noise polynomial
    """
)
NOUN = "(?:{}|{}|{})".format(
    PROSE_NOUN,
    ROLE_NOUN,
    _nouns(
        """
        term summand factor side order value case sum summation product quotient fraction numerator
        denominator bracket parentheses parenthesis square norm length entry element component row column
        matrix matrices vector scalar transpose inverse determinant trace derivative gradient hessian
        jacobian logarithm log exponent exponential variance expectation moment linearity symmetry
        associativity distributivity commutativity orthogonality orthonormality independence definiteness
        convexity positivity invertibility idempotence idempotency monotonicity algebra calculus
        multiplication addition subtraction division differentiation transposition decomposition
        eigendecomposition factorization diagonalization svd minimum maximum minimizer maximizer optimum
        minimization maximization optimization estimation eigenvalue eigenvector eigenpair kernel
        contradiction choice shift reversal total quantity coordinate construction normalization power chain
        pair difference ratio operator operation space mapping map constant residual partial thing system
        elimination extremum additivity hint advantage cyclicity bilinearity pythagoras precision action bit
        piece combination criterion criteria equivalence optimizer reversibility rate_of_change uniqueness
        existence diagonal_entry
        """
    ),
)
ARTICLE = any_of("the a an this that these those its their our my both")
PREPOSITION = any_of(
    """
    by of to in into from on at over as with_respect_to relative_to according_to in_terms_of via after back
    across inside outside within under upon per due_to thanks_to based_on similar_to like about regarding
    containing involving in_place_of instead_of
    """
)

_VERBS = _with_british(
    """
    multiply premultiply pre-multiply postmultiply post-multiply left-multiply right-multiply add subtract
    expand factor factorize simplify rearrange rewrite re-write reexpress substitute plug insert replace
    apply use utilize employ exploit invoke reuse combine collect gather group regroup cancel distribute
    transpose flip differentiate derive compute calculate evaluate solve swap exchange interchange switch
    move pull push bring start begin continue proceed repeat sum square equate find seek look work argue
    minimize maximize optimize recall remember note notice observe see know dot equal focus turn compare
    verify check confirm isolate express split separate reorder complete convert transform reduce decompose
    diagonalize break extract eliminate determine examine inspect analyze investigate follow recognize
    realize perform do make go return finish end arrange manipulate vectorize represent state establish
    demonstrate estimate identify form construct learn hit create hint normalize rescale scale
    cross-multiply
    """
)
# What the writer does. Only someone can do these, so none makes a sentence about the mathematics.
VERB = any_of(_VERBS)
GERUND = any_of(stem + "ing" for verb in _VERBS for stem in _stems(verb))
PARTICIPLE = any_of(
    [
        *(re.sub(r"(?<=[^o])y$", "i", stem) + "ed" for verb in _VERBS for stem in _stems(verb)),
        *"found seen saw known done did made written rewritten wrote took taken defined given shown".split(),
    ]
)

CONTRACTIONS = {
    **{f"{word}'s": f"{word} is" for word in ("it", "that", "there", "here")},
    **{
        f"{word}n{mark}t": f"{word} not"
        for word in ("is", "are", "was", "were", "does", "do", "has")
        for mark in ("'", "")
    },
    "can't": "cannot", "cant": "cannot", "thats": "that is", "let's": "let us", "lets": "let us",
    "we'll": "we will", "we've": "we have", "we're": "we are", "we'd": "we would",
    "i'll": "i will", "ie": "namely", "thusly": "thus",
}  # fmt: skip


@lru_cache(maxsize=4096)
def respelt(word: str, known: frozenset[str]) -> str:
    """The known word that a long one misspells. The ends must agree, since they carry negation and tense."""
    if word in known or len(word) < _MISSPELT_FROM or word.endswith("s"):
        return word
    alike = sorted(each for each in known if each[:2] == word[:2] and each[-1] == word[-1])
    return next(iter(get_close_matches(word, alike, 1, 0.87)), word)
