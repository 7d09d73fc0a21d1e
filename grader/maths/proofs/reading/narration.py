"""The closed grammar of words that claim nothing.

It has connectives, what "we" do, and noun phrases. It has no negation, no hedge, no quantity, and no verb
that could make a sentence about the mathematics: "is" and "gives" are read only where a formula follows.
"""

from __future__ import annotations

import re
from typing import Literal

from grader.maths.proofs.reading.phrases import compiled

# What a clause does with its statements. `so` and `because` assert, as `plain` does.
Mood = Literal["plain", "so", "because", "let", "any", "some", "suppose", "aim"]


def _any(words: str) -> str:
    return (
        "(?:"
        + "|".join(word.replace("_", " ") for word in sorted(words.split(), key=len, reverse=True))
        + ")"
    )


def _inflected(verbs: str) -> str:
    """The bare verb and its -ing form."""
    return _any(" ".join(f"{verb} {verb.removesuffix('e')}ing {verb}{verb[-1]}ing" for verb in verbs.split()))


_ADVERB = _any(
    """
    now first firstly second secondly next finally lastly also again further furthermore moreover
    additionally similarly likewise indeed here clearly obviously simply just directly immediately already
    easily explicitly equivalently altogether overall together out through up above below earlier but
    however and ok okay well in_particular in_addition in_fact of_course on_the_other_hand on_the_one_hand
    in_other_words as_before respectively too as_well conversely while whereas trivially exactly precisely
    each_time to_begin to_start then_again in_turn in_summary in_conclusion in_total to_summarise
    to_summarize above_all
    """
)
_WE = (
    r"(?:we|one|i|let us|let's|we'll|we've)(?: (?:can|may|will|shall|"
    rf"could|must|should|have|then|thus|therefore|{_ADVERB}))*"
)
_ADJECTIVE = _any(
    """
    new own double diagonal first second third last final other same previous preceding following above left
    right middle two both original given resulting remaining entire whole required desired corresponding
    usual standard basic simple quadratic linear cross constant inner outer dot partial matrix vector scalar
    chain product quotient power spectral characteristic normal closed index logistic sigmoid softmax gram
    joint gaussian least squares squared common critical stationary order maximum minimum dual objective
    loss cost identity trace cyclic distributive associative commutative eigenvalue transpose summation real
    sum exponential covariance negative_log ridge regression data single singular dimensional
    """
)
_NOUN = _any(
    """
    definition hypothesis hypotheses assumption fact rule law property properties identity identities
    theorem formula equation equality equalities inequality expression term factor side part step result
    claim statement proof solution answer problem question reference condition constraint form notation
    order value point case sum summation product quotient fraction numerator denominator bracket parentheses
    square norm length index indices indexes entry entries element component row column matrix matrices
    vector scalar function transpose inverse determinant trace derivative gradient hessian jacobian
    logarithm log exponential exponent likelihood lagrangian objective loss cost variance covariance
    expectation mean estimate estimator sigmoid softmax bias linearity symmetry associativity distributivity
    commutativity orthogonality independence definiteness convexity positivity invertibility idempotence
    algebra multiplication substitution differentiation simplification calculation computation decomposition
    svd polynomial minimum maximum minimiser minimizer maximiser maximizer eigenvalue eigenvector kernel
    contradiction choice shift reversal total quantity coordinate construction assumption sake number line
    coefficient regression representation dimension data distribution probability model parameter weight
    sample observation example class variable text book note lecture exercise hint gaussian normalisation
    normalization commutativity transposition power action way idea relation relationship
    """
)
_ARTICLE = _any("the a an this that these those its their our both some")
_THING = rf"(?:{_ARTICLE} )?(?:{_ADJECTIVE} )*{_NOUN}s?|(?:the|on the) (?:first|second|last|left|right|other)"
_PREPOSITION = _any(
    "by of to in into from on at over as with_respect_to relative_to according_to in_terms_of via after back"
)
_ACTION = _inflected(
    """multiply premultiply left-multiply right-multiply add subtract expand factor factorise factorize
    simplify
    rearrange rewrite reexpress substitute plug insert replace apply use combine collect group
    cancel distribute
    transpose differentiate derive compute calculate evaluate solve swap exchange interchange switch move pull
    start begin continue proceed repeat sum square equate find seek look work argue minimise minimize maximise
    maximize recall remember note notice observe see know dot seek equal focus turn compare verify
    check cancel isolate express split separate reorder regroup complete"""
)
_RESULT = _any(
    "gives give giving yields yield yielding becomes become leaves leaving simplifies_to reduces_to "
    "leads_to equals is_equal_to "
    "is_given_by is_defined_as is_defined_by can_be_written_as is are is_just is_simply is_then"
)
_AHEAD = rf"(?: (?:us|that|the following|as follows|{_ADVERB}|[:,]))*(?= [$@~])"
_GOAL = (
    r"(?:the|our) (?:(?:desired|required|stated|claimed) )?(?:claim|result|statement|identity|"
    r"theorem|proof|lemma|dual objective|dual|formula|expression|goal|reference)"
)
_CLOSER = "|".join(
    (
        r"qed|done|as (?:required|desired|claimed|needed|wanted|expected|stated)",
        rf"(?:which|this|that) (?:{_ADVERB} )?(?:proves|completes|concludes|finishes|"
        rf"establishes|shows|gives|is|is exactly) (?:{_GOAL}|reference)",
        r"(?:which|this|that) (?:was to be|is (?:exactly )?what we (?:wanted|needed|"
        r"had) to|is what was to be) (?:shown|proved|proven|show|prove)",
        r"(?:(?:which|this|that) is (?:exactly )?what|as) we (?:wanted|needed)|(?:hence )?(?:proved|proven)",
        r"(?:and )?(?:which|this|that) is (?:(?:exactly|just|precisely) )?the definition of "
        r"(?:symmetry|definiteness|convexity|an eigenvalue|an eigenvector)",
        r"(?:both|the two|all) (?:conditions|properties|parts) (?:hold|are met|are satisfied)",
        rf"(?:and )?we are done|{_GOAL} (?:follows|holds|is proved|is proven)|(?:completing|proving) {_GOAL}",
    )
)
_KIND = r"(?:(?:an?|any|some|the) )?(?:(?:arbitrary|real|given|fixed|column|sized|nonzero) )*"
_SORT = r"(?:vectors?|matrix|matrices|scalars?|numbers?|constants?)"

# Each pattern, with what it does: set a mood, announce a value, give a reason, conclude, or nothing.
UNITS: list[tuple[re.Pattern[str], str]] = [
    (compiled(pattern), effect)
    for pattern, effect in (
        (_CLOSER, "conclude"),
        (
            r"(?:this|which) is of the form|(?:allowing|which allows) us to|(?:defining|of) (?:an? "
            r")?(?:psd|pd|symmetric|orthogonal)(?: matrix| matrices)?(?! [$@])",
            "reason",
        ),
        (
            rf"(?:{_WE} (?:need|have|must) to |{_WE} )?(?:show|check|prove) (?:two|three) things|"
            r"(?:there are )?(?:two|three) "
            r"things to (?:show|check|prove)|(?:since |as |because )?(?:TERM|it) (?:was|is) arbitrary",
            "reason",
        ),
        (
            r"(?:(?:this|that|which) is|that's|thats|satisfies) (?:exactly |precisely |just )?the "
            r"definition of|(?:this|that|"
            r"which) exhibits|(?:(?:this|that|which) )?(?:says|means) (?:exactly|precisely)(?: that)?",
            "so",
        ),
        # General truths, which say nothing of the theorem.
        (
            r"(?:transposing|transposition|the transpose)(?: (?:of )?a product)? (?:reverses|flips) "
            r"the order(?: of the factors)?|the transpose of a product is the product of the "
            r"transposes in (?:the )?reverse order|(?:matrix "
            r")?multiplication is (?:associative|distributive)|(?:the )?(?:expectation|trace|"
            r"derivative|gradient|differentiation|transpose) is linear|(?:scalars|numbers) commute",
            "reason",
        ),
        (
            rf"(?:{_WE} (?:want|need|wish|have|aim|are going|would like|are asked) to|{_WE}(?= (?:show|"
            r"prove|check|verify))|it (?:suffices|remains|is enough|is sufficient) to|(?:in order "
            r")?to|(?:and )?(?:want|"
            rf"need) to|our goal is to) (?:{_ADVERB} )?(?:show|prove|check|verify)(?: that)?|we "
            rf"(?:need|want)|(?:prove|show)(?: that)?|claim(?= :|$)|{_WE} claim(?: that)?",
            "aim",
        ),
        (
            r"(?:suppose|assume|assuming|supposing|we (?:suppose|assume))(?:(?: ,)? (?:for|towards|by|"
            r"to)(?: the sake of| a| "
            r"the)? (?:contradiction|contrary)(?: ,)?)?(?: that)?|if|whenever|(?:exactly |precisely )?when",
            "suppose",
        ),
        (
            r"for (?:all|any|every|each|an arbitrary|arbitrary)|forall|(?:given|"
            r"take|pick|choose|fix|consider) (?:any|an arbitrary)",
            "any",
        ),
        (r"for some|there (?:is|exists?|are|must be|must exist)(?: some| an?)?|exists(?: an?)?", "some"),
        (
            rf"(?:{_WE} )?(?:let|take|choose|pick|fix|put|set|define|denote|call|write|consider|say|"
            r"introduce)|letting|setting|putting|defining|writing|taking|denoting",
            "let",
        ),
        (
            r"(?:be )?such that|(?:be )?chosen so that|be(?= nonzero| with)|has(?= @)|(?:scaled|"
            r"normali[sz]ed) so that|satisfy|"
            r"satisfying|where|with|for|provided(?: that)?|that satisfies|which satisfies|satisfies",
            "qualify",
        ),
        (
            r"(?:so|hence|thus|therefore|then|consequently|whence|namely|as such|as a result|that is|"
            rf"or(?= , equivalently| equivalently))(?: that)?|it follows(?: {_ADVERB})?(?: that)?|"
            rf"(?:(?:which|this|that|it) )?(?:{_ADVERB} )?(?:implies|means|shows|proves|says|"
            r"states|tells us|implying|meaning|showing|proving)(?: that)?(?= [$@#]| the| its| all| "
            rf"every| no| it| for| there| ,| :)|{_WE} (?:conclude|deduce|have shown|have proved|have "
            r"thus shown|shown|proved)(?: that)?",
            "so",
        ),
        (
            r"because(?: of)?|since|as(?= [$@]| the| it)|given(?: that)?|(?:it is|we "
            r"are) given(?: that)?|using the fact that|the fact that",
            "because",
        ),
        (
            rf"(?:(?:{_WE}|to) (?:get|obtain|find|have|arrive at|see|reach|are left with)|"
            rf"(?:(?:which|this|that|it) )?(?:{_ADVERB} |then )?{_RESULT}){_AHEAD}",
            "value",
        ),
        (
            rf"{_WE} (?:get|obtain|have|got|used)(?: that)?|(?:which |this )?(?:gives|"
            r"yields|giving)(?: us)?(?: that)?(?= for| the following|$| :)",
            "plain",
        ),
        (
            rf"(?:(?:{_WE}|to) )?{_ACTION}(?: (?:that|it|this|these|them))?|(?:is|are) given|"
            r"(?:is|are) (?:easily )?satisfied(?= , as| as| because| since)",
            "reason",
        ),
        (
            r"(?:(?:applied|used) (?:to|with)|with (?:the )?(?:shift|scalar))(?: TERM(?: and (?:with |"
            r"the scalar "
            r")?TERM)?)?|shift TERM|(?:equal )?to (?:zero|ZERO)|equal (?:it )?to ZERO|it",
            "reason",
        ),
        (rf"{_THING}|{_PREPOSITION}|this|these|both", "reason"),
        (
            rf"{_ADVERB}|[,:()]|(?:each|every|all)(?: the)?(?= @)|(?:which|this|that) (?:is (?:always "
            r")?(?:given|true)|holds)(?: for (?:all|any|every|an arbitrary) TERM)?|(?:(?:this|which|"
            r"that) (?:is true |holds )?)?(?:iff|if and only if)(?= [@:])|(?:(?:this|which|that) "
            r")?is equivalent to(?= [@:])|(?:is|this is) (?:straightforward|easy|simple|quick)|the "
            r"following|all(?= the| real)|let us|the|an?|that|holds|as follows|proof|symmetric(?= :|"
            r"$)|psd(?= :|$)|(?:TERM )?(?:is|are) sized",
            "",
        ),
    )
]
# A letter with its sort. Any other word about it, such as "particular" or "large", is left unread.
INTRODUCTION = compiled(
    rf"(?P<before>TERMS|NONZERO) (?:be|is|are) (?:{_KIND}{_SORT}(?: "
    r"(?:that is|which is) nonzero)?|arbitrary)(?! of)"
    rf"|{_KIND}(?:(?:orthogonal|diagonal|unit) )?{_SORT} (?P<after>TERM|NONZERO)(?! "
    r"is| has)(?:(?: ,)?(?: that is| which is)? nonzero)?"
    r"|(?:(?:an?|any|some|arbitrary|real) )*(?:nonzero|real) "
    r"(?P<bare>TERM)|(?P<then>TERM) (?:, |be )?nonzero(?: ,)?"
)
