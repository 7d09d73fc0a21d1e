"""The English of proofs.

A sentence is read only if each of its words is accounted for. A word that could carry a claim is never
neutral: it must be part of a phrase or of a maxim, or else the sentence goes to a person.
In the patterns, E stands for an expression, R for a relation, C for a continued one and D for a size.
"""

from __future__ import annotations

import re
from functools import cache

_NEUTRAL = """
proof prove proved proven pf answer solution part step case line side left right hand lhs rhs both
we i us our you me my can could may might will shall do does did done now next first second third finally last
final start begin end again here there above below before earlier previous following follow same other another
to of in on at into onto from out up down over by for with through via as and but while together back off about
this that these those it its they them their which what how why itself themselves own each one two three
get got obtain give gave yield have has had see saw seen find found show shown note notice observe recall know
known remember look check verify compute calculate evaluate expand simplify simplification expansion write wrote
written rewrite rewritten express regroup group rearrange collect combine gather factor factorise factorize pull
distribute distribution distributivity distributive associativity associative associate linearity linear apply
substitute substitution plug put insert replace use multiply multiplication premultiply act add addition subtract
move bring take took taken turn make made become come go reach arrive lead leave left reduce continue proceed
work try open split separate handle treat compare match recognise recognize identify transposing transpose
algebra algebraic arithmetic calculation computation manipulation definition def defn hypothesis assumption premise
property rule law fact identity equation equality inequality relation formula expression result statement claim
conclusion argument reasoning approach method way idea thing term bracket parenthesis parentheses product sum form
quadratic cross constraint constant coefficient common like remaining middle whole full original new usual standard
basic simple direct straightforward easy quick short key main general usual similar likewise analogous
matrix matrices vector scalar number real entry entries element component column row index inner dot norm length
determinant characteristic polynomial symmetry definiteness semidefiniteness positivity invertibility
lagrangian dual primal objective function problem question exercise class lecture note course label data
stationarity stationary optimality optimal condition kkt value point piece half quantity square squared
desired required wanted needed expected claimed stated asked given defined denoted called
ok okay well let's please time order first firstly secondly lastly moreover furthermore further additionally
meanwhile however particular word hence thus after once instead along place wherever everywhere
happen effect key trick observation idea plan strategy suffice need want going able allow let's help useful
recover produce return identify notation denote name abbreviate shorthand respect regard according based upon
version single previously originally initially straight through throughout reading read gets lines
gradient derivative minimiser minimizer minimum multiplier lagrange svm weight bias margin
shift shifted scale scaling stretch maps map send sends rest task must just such whose than more
conclude deduce infer derive derivation establish complete finish hold satisfy satisfies mean say tell
consider cancel cancellation elementwise entrywise componentwise respectively alternatively way indeed
"""
# These occur only inside phrases and maxims. They are listed so that they are not taken for products.
_CLAIMING = """
is are be am was were if so no not an the or all any non let iff then since thus set fix nor due yes per wts qed
psd pd spd ie eg st wlog eq eqn thm lemma zero null rank eigen semi says sub lin max min inverse trace identity
"""
_SUFFIXES = ("", "s", "es", "d", "ed", "ing", "ly", "ies", "ied")


@cache
def _forms(words: str) -> frozenset[str]:
    stems = words.split()
    grown = [form for stem in stems if len(stem) > 2 for form in (stem, stem[:-1], stem + stem[-1])]
    endings = (form + suffix for form in grown for suffix in _SUFFIXES[2:] if len(form + suffix) > 4)
    return frozenset([*stems, *(stem + end for stem in stems if len(stem) > 2 for end in "sd"), *endings])


def is_neutral(word: str) -> bool:
    return word in _forms(_NEUTRAL)


def is_known(word: str) -> bool:
    return is_neutral(word) or word in _forms(_CLAIMING)


_MATHS = r"[ER]\d+"
_KERNEL = r"(?:null ?space|kernel)"
_SPELLINGS = (
    (r"a|an|the|also|clearly|obviously|trivially|evidently|certainly|always|still|just|simply|really", ""),
    (r"actually|exactly|precisely|immediately|directly|easily|already|necessarily|automatically|very", ""),
    (r"strictly|indeed|in fact|of course|in particular|in turn|as well|too|now|again|here", ""),
    (r"(?:can ?not|can't|can never|could not|will not|won't) be|isn't|aren't", "is not"),
    (r"(?:does|do) not have|doesn't have|(?:can ?not|can't) have", "has no"),
    (r"(?:must|would|will|should|has to|have to|needs to|to) be|be|are|were|was|being|remains|stays", "is"),
    (r"it's", "it is"),
    (r"that's", "that is"),
    (r"there's", "there is"),
    (r"let's|let us|lets", "let we"),
    (r"(?:must |would |will )?(?:have|having|possesses|admits)|had", "has"),
    (r"we(?:'ve|'ll| will| shall| can| may)?|i(?:'ve|'ll| will| can)?|one(?= has| gets| obtains| finds| sees)", "we"),
    (r"is (?:so|then|therefore|thus|hence)", "is"),
    (r"eigen (values?|vectors?|pairs?)", r"eigen\1"),
    (r"e ?val(s?)", r"eigenvalue\1"),
    (r"e ?vec(s?)", r"eigenvector\1"),
    (r"spectrum", "eigenvalues"),
    (r"non (zero|negative|singular|trivial|invertible|null)", r"non\1"),
    (r"positive semi ?definite|semi positive definite|nonnegative definite|positive semidef", "psd"),
    (r"positive definite", "pd"),
    (r"spd", "symmetric pd"),
    (r"(psd|pd) \( \1 \)", r"\1"),
    (r"(?:positive )?semi ?definiteness|positive definiteness|(?:psd|pd) ?ness", "definiteness"),
    (r"(?:zero|null|E0) vector|zero|origin", "E0"),
    (r"vanishes", "is E0"),
    (r"(?:greater|larger|bigger) than or equal to|at least|no[t]? (?:less|smaller) than", "atleast"),
    (r"(?:less|smaller) than or equal to|at most", "atmost"),
    (r"(?:greater|larger|bigger|more) than", "exceeds"),
    (r"(?:less|smaller) than", "undercuts"),
    (r"is never", "is not"),
    (r"is equal to|equals?|is same as|coincides with|agrees with", "is"),
    (r"not equal to|different from|other than", "not"),
    (r"not negative|E0 or positive|positive or E0|atleast E0", "nonnegative"),
    (r"exceeds E0", "positive"),
    (r"not E0|nonnull", "nonzero"),
    (rf"(?:has )?nontrivial {_KERNEL}", "is singular"),
    (rf"(?:has )?(?:trivial|E0) {_KERNEL}|has (?:full rank|inverse)|has nonzero determinant", "is invertible"),
    (r"has (?:linearly )?independent columns|can is inverted", "is invertible"),
    (r"has no inverse|has (?:E0 determinant|determinant E0)", "is singular"),
    (r"not invertible|noninvertible|rank deficient", "singular"),
    (r"nonsingular|not singular|(?:of )?full rank|injective|one to one", "invertible"),
    (r"nontrivial", "nonzero"),
    (r"is is", "is"),
    (r"if and only if|(?:when|if) and only when|is equivalent to|(?:or )?equivalently", "iff"),
    (r"such that|s t|st|satisfying|for which|(?:that|which) satisfies|with property that", "suchthat"),
    (r"there (?:must |would )?(?:exists?|is)|we (?:find|pick|choose)(?= some| nonzero)", "exists"),
    (r"(?:,|^) ?that is ,|that is to say|in other words|i e|ie|namely", ", so"),
    (r"(?:corresponding|associated|belonging) (?:to|with)|(?:that|which) (?:corresponds|belongs) to", "for"),
    (r"corresponding|associated|matching|respective", ""),
    (r"(?:arbitrarily )?(?:chosen|fixed)|arbitrarily", "arbitrary"),
    (r"for (?:sake of )?contradiction|by (?:way of )?contradiction|towards? contradiction|(?:to|on) contrary", ""),
    (r"without loss of generality|wlog", "suppose"),
    (r"(?:euclidean |l E\d+ |two )?(?:norm|length|magnitude)(s?)", r"norm\1"),
    (r"squared? (?:of )?(?:its )?norms?|norms? squared|sums? of (?:real )?squares|sum of squared entries", "squarednorm"),
    (r"(?:dot|inner|scalar) product of (?:some |any |real )?vector with itself", "squarednorm"),
    (r"(?:any |some )?vector (?:dotted with|dot|times) itself", "squarednorm"),
    (rf"(?:dot|inner|scalar) product of ({_MATHS}) (?:with|and) itself", r"squarednorm of \1"),
    (rf"({_MATHS}) dotted with itself", r"squarednorm of \1"),
)

_SQUARE = r"(?:squarednorm|norms?|squares?)(?: of (?:any |every )?(?:real )?(?:vectors?|numbers?))?"
_MATRIX = r"(?:square |real |symmetric )*matri(?:x|ces)"
_NO_ZERO = (
    r"(?:no E0 eigenvalues?|no eigenvalues? (?:is )?E0|E0 is not (?:one of )?(?:its )?eigenvalues?(?: of it)?"
    r"|(?:only |all )?(?:positive|nonzero) eigenvalues|none of its eigenvalues is E0|no E0 as eigenvalue"
    r"|(?:all )?(?:of )?(?:its )?eigenvalues is (?:all )?(?:positive|nonzero)|(?:its )?determinant is nonzero"
    rf"|(?:its )?{_KERNEL} is trivial)"
)
_IMPLIES = r"(?:implies|means|so|is)"
_COMMUTES = r"(?:commutes?|is commutative)"
# True in general, so a student may quote them anywhere. They add no fact: the rules know them already.
_MAXIMS = (
    rf"{_SQUARE} is nonnegative",
    r"(?:squarednorm|norm) of (?:any |every )?nonzero vector is (?:positive|nonzero)",
    r"nonzero vectors? has positive (?:squarednorm|norm)",
    r"only E0 has (?:norm E0|E0 norm)",
    r"nonnegativity of (?:squarednorm|norms?|squares)",
    r"sum of nonnegative (?:terms|numbers) is nonnegative",
    r"(?:sum of )?positive (?:number |term )?(?:plus|and) nonnegative (?:number |term |one )?is positive",
    r"product of positive numbers is positive",
    r"(?:sum of )?pd (?:matrix )?(?:plus|and) psd (?:matrix |one )?is pd",
    r"(?:sum of )?psd (?:matrix )?(?:plus|and) pd (?:matrix |one )?is pd",
    rf"(?:symmetric )?(?:pd|definiteness)(?: {_MATRIX})? {_IMPLIES} (?:invertible|invertibility)",
    rf"(?:symmetric )?pd {_MATRIX} has {_NO_ZERO}(?: , so (?:it |they )?is invertible| and is invertible)?",
    rf"(?:symmetric )?psd {_MATRIX} has (?:only |all )?(?:real )?(?:nonnegative|no negative) eigenvalues?",
    rf"eigenvalues? of (?:symmetric )?psd {_MATRIX} is (?:all )?(?:real and )?nonnegative",
    rf"eigenvalues? of (?:symmetric )?pd {_MATRIX} is (?:all )?positive",
    rf"{_MATRIX} is invertible (?:iff|if|when|whenever) (?:it has )?{_NO_ZERO}",
    rf"{_MATRIX} (?:with|whose|that has|which has) {_NO_ZERO} is invertible",
    rf"{_MATRIX} without (?:E0 eigenvalues?|eigenvalue E0) is invertible",
    rf"{_MATRIX} (?:with |that |which )?is invertible is invertible",
    rf"{_MATRIX} is singular (?:iff|if|when) (?:it has E0 eigenvalue|E0 is (?:one of its )?eigenvalues?)",
    r"determinant is product of (?:its )?eigenvalues",
    r"eigenvalues (?:of matrix )?is roots of (?:its )?characteristic polynomial",
    r"eigenvectors? is nonzero",
    rf"diagonal {_MATRIX} is (?:symmetric|(?:its|their) own transposes?)",
    rf"(?:scalars?|numbers?|scalar multiplication|addition|(?:dot|inner) products?) {_COMMUTES}(?: with \w+)?",
    r"(?:commutativity|symmetry) of (?:scalar multiplication|addition|(?:dot|inner) products?|real numbers)",
    rf"multiplication of (?:real )?(?:numbers|scalars) {_COMMUTES}",
    r"(?:dot|inner) products? is symmetric",
    r"(?:scalar|number) is its own transpose",
    r"transpose of product is product of (?:their )?transposes(?: ,)? (?:in reverse[d]? order|reversed)",
    r"(?:transpose|transposing|transposition)(?: of)?(?: product)? (?:reverses|flips|swaps) (?:order|products?|it)",
    r"revers(?:e|ed|ing|al) (?:of )?order(?: (?:rule|law))?",
    r"(?:double transpose|transposing twice|transpose of transpose)(?: (?:is|gives) (?:back )?original(?: matrix)?)?",
    r"(?:matrix |scalar |vector )*(?:multiplication|products?) is (?:distributive|associative|linear)",
    r"(?:definition|def|defn|meaning|property|properties) of (?:is |symmetric |psd |pd |eigen\w+ ?|and |invertible )+",
    r"definition of (?:symmetric|psd|pd|eigen\w+|invertible)",
    r"(?:eigenvalue|eigenvector|eigen|psd) (?:equation|relation|property|condition|definition|assumption)",
    r"(?:all[ -])?ones vector|vector of (?:all )?ones",
)


@cache
def _rewrites() -> list[tuple[re.Pattern[str], str]]:
    maxims = "|".join(sorted(_MAXIMS, key=len, reverse=True))
    rules = (*_SPELLINGS, (rf"(?:every |any |all |each )?(?:{maxims})", "maxim"))
    return [(re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), words) for pattern, words in rules]


def normalise(skeleton: str) -> str:
    """One spelling for each idea, with the padding gone and each general truth reduced to `maxim`."""
    for pattern, words in _rewrites():
        skeleton, changes = pattern.subn(words, skeleton)
        if changes:
            skeleton = " ".join(skeleton.split())
    return skeleton
