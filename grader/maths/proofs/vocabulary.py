"""The words of proofs.

A sentence is read only if each of its words is accounted for. A word that could carry a claim is never
neutral: it must be part of a phrase or of a maxim, or else the sentence goes to a person.
"""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence
from functools import cache

_NEUTRAL = """
abbreviate able about above according accordingly across act add addition additionally aforementioned after
afterwards again against algebra algebraic allow allowed alone along alright alternatively altogether amount
analogous analyse analyze and another answer anything appeal appear apply approach appropriate argue argument
arguments arithmetic around arrive arrives arrow as asked associate associative associativity assumption at
attention back background backward based basic basically become before begin beginning behind below between
bias bilinear bit boil both bottom bracket brevity bring but by calculate calculation called can cancel
cancellation candidate carefully case chain characteristic check choice cite cited citing claim claimed
clarity class coefficient collect collecting column combine combining come common compare complete completely
component componentwise computation compute conclude conclusion concretely condition confirm consequently
consider constant constraint contain context continue contrapositive contribute contribution convenience
convenient converse conversely coordinate could course criterion cross crucial data deal deduce def defined
definiteness definition definitions defn demonstrate denote denoted depend derivation derivative derive
desired determinant did dimension direct direction distribute distributing distribution distributive
distributivity do does done dot dotted double down dual each earlier easy effect eigenpair eigenvalue
eigenvector element elementwise else end ends entire entries entry entrywise equalities equality equation
equivalent essential essentially establish evaluate everything everywhere examine exercise expand expanding
expansion expected explain explicit express expression fact factor factorisation factorise factorization
factorize feature few final finally find fine finish first firstly fit focus follow following for form
formally formula forward found from front full fully function further furthermore gather gave general get gets
give given go going good got grab gradient gram great group grouping guess half hand handle happen help hence
here hint hit hold holds how however hypothesis i idea identify identity important in indeed index inequality
infer initially inner insert inside inspect instead interchangeably into invertibility investigate invoke
involve it its itself job join just justify key kind kkt know known label lagrange lagrangian lands last
lastly later law lead leave lecture left length let's lhs like likewise line linear linearity lines little
look looking lot made main make manipulation many map maps margin match matrices matrix may me mean meanwhile
meet mentioned merge method middle might minimiser minimizer minimum minus mixed more moreover move much
multiplication multiplied multiplier multiply multiplying must my name namely natural naturally need needed
new next nice norm notation note nothing notice now number objective observation observe obtain obviously
occur of off ok okay on once one onto open opposite optimal optimality order original originally other our
ourselves out outer outset outside over overall own pair parentheses parenthesis part particular penalty per
permitted pf piece place plan please plug plugging plus point polynomial positivity post pre preceding precise
premise premultiply previous previously primal prior problem proceed produce produces product proof property
prove proved proven pull pulled pulling purpose put putting quadratic quantities quantity question quick reach
read reading reads real realise realize rearrange rearrangement rearranging reason reasoning recall recap
recognise recognize recover reduce regard regroup regrouping regularisation regulariser regularization
relation relevant rely remaining remains remark remember remind replace required requirement respect
respectively rest restate result results return reuse reverse reversed rewrite rewritten rhs ridge right route
row rule said sake same sample satisfies satisfy saw say scalar scalars second secondly see seen
semidefiniteness send sends sense separate sequence series serve setting setup several shall shift shifted
short shorthand show shown side sign similar simple simplicity simplification simplify simplifying single
situation solution something soon sort specifically split square squared standard start stated statement
stationarity stationary step straight straightforward strategy study subsequent substitute substitution
subtract such suffice suitable sum summarise summarize summary svm symmetry take taken task technique tell
term terms test than thanks that their them themselves there these they thing things think third this those
three through throughout thus time times to together took tool top total totally towards transpose transposes
transposing transposition treat trick try turn twice two type under up upon us use useful usual value vector
verify version via want wanted way we weight well what whatever wherever which while who whole whom whose why
will with within word work write written wrote yield yields you yourself
"""
# These occur only inside phrases and maxims. They are listed so that they are not taken for products.
_CLAIMING = """
all am an any are be due eg eigen eq eqn fix had has have identity ie if iff inverse is ith jth lemma let lin
max min no non nor not null ones or pd per psd qed rank says semi set since so spd st sub the then thm thus
trace was were wlog wts yes zero
"""
_MATHEMATICAL = (
    r"[ERCDUL]\d+|matri.*|vectors?|eigen.*|(?:squared)?norms?|determinants?|transposes?|sums?|products?"
)
# Words that deny, restrict, hedge, or name a property or a theorem.
_LOADED = (
    r"^(?:un|non|in[cdfv]|im[p]|ir|dis|anti|mis|no)|n't$|(?:it(?:y|ies)|[ai]ble|less)$"
    r"|never|neither|only|every|always|some|most|usual|except|without|cannot|hardly|rarely"
    r"|unless|until|fail|false|wrong|error|lack|^all$|^any$|^is$|^has$|^or$|^nor$|^few|^may$"
    r"|perhaps|maybe|possib|probab|likely|seem|appar|approx|rough|near|almost"
    r"|hope|believ|doubt|reject|refut|den(?:y|ies)|dispro|suspect|presum|scarce|barely|seldom|partl"
    r"|small|large|big|special|assum|suppos|increas|decreas|grow|shrink|^max|^min"
    r"|commut|diagonal|orthog|symmetr|definit|singular|invers|invert|rank"
    r"|posit|negat|zero|null|kernel|span|bas[ie]"
    r"|triang|spectr|decompos|induct|cauchy|conve[xr]|concav|limit|contin"
    r"|complex|integer|distinct|equal|preserv|parallel|perpend|hermit|idempot"
    r"|^chang|vanish|divi[ds]|scal|ignor|neglect|drop|swap|exchang|true|trust|guess|psd|depend|trace|root|test"
)
# The words that a slip of the pen would otherwise cost most.
_KEY_WORDS = """
eigenvalue eigenvalues eigenvector eigenvectors symmetric invertible positive definite semidefinite
transpose determinant diagonal nonzero arbitrary therefore because matrix singular contradiction
"""
_SUFFIXES = ("", "s", "es", "d", "ed", "ing", "ly", "ies", "ied")


@cache
def _forms(words: str) -> frozenset[str]:
    stems = words.split()
    grown = [form for stem in stems if len(stem) > 2 for form in (stem, stem[:-1], stem + stem[-1])]
    endings = (form + suffix for form in grown for suffix in _SUFFIXES[2:] if len(form + suffix) > 4)
    return frozenset([*stems, *(stem + end for stem in stems if len(stem) > 2 for end in "sd"), *endings])


def is_neutral(word: str) -> bool:
    """A participle only names what is being done, and the step itself is checked."""
    return word in _forms(_NEUTRAL) or bool(
        re.fullmatch(r"(?!commut|diagonal|invert|vanish)[a-z]{3,}ing", word)
    )


def is_incidental(word: str, before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether a word outside the vocabulary is only style, given the words on either side of it.

    Near something mathematical, or a pronoun, it may be the verb or the adjective that makes a claim.
    """
    near = any(re.fullmatch(_MATHEMATICAL, other) for other in (*before[-1:], *after[:1]))
    nouns = any(re.fullmatch(_MATHEMATICAL, other) and other.islower() for other in after[:3])
    pronoun = {"it", "this", "that", "which", "they", "these"} & {*before[-1:]} or "that" in after[:1]
    claiming = (near or nouns or pronoun) and not word.endswith("ly")
    return word.replace("'", "").isalpha() and word.islower() and not (claiming or re.search(_LOADED, word))


def respelt(word: str) -> str:
    """A key word with one slip in it, put right. The start must agree: asymmetric is not symmetric."""
    if len(word) < 6 or is_known(word):
        return word
    alike = [key for key in _KEY_WORDS.split() if key[:2] == word[:2] and key[-1] == word[-1]]
    return next(iter(difflib.get_close_matches(word, alike, n=1, cutoff=0.86)), word)


def is_known(word: str) -> bool:
    return is_neutral(word) or word in _forms(_CLAIMING)
