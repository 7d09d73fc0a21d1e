"""One spelling for each idea, and the general truths that a student may quote.

In the patterns, E stands for an expression, R for a relation, C for a continued one and D for a size.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

_MATHS = r"[ER]\d+"
_PLUS, _TERM = "(?:sum of )?", "(?: (?:term|number|one|quantity))?"
_KERNEL = r"(?:null ?space|kernel)"
_SPELLINGS = (
    (r"a|an|the|also|clearly|obviously|trivially|evidently|certainly|always|still|just|simply|really", ""),
    (r"actually|exactly|precisely|immediately|directly|easily|already|necessarily|automatically|very", ""),
    (r"strictly|indeed|in fact|of course|in particular|in turn|as well|too|now|again|here|ever", ""),
    (r"(?:can ?not|can't|can never|could not|will not|won't) be|isn't|aren't", "is not"),
    (r"(?:does|do) not have|doesn't have|(?:can ?not|can't) have", "has no"),
    (r"(?:must|would|will|should|has to|have to|needs to|to) be|be|are|were|was|being|remains|stays", "is"),
    (r"symmetrical", "symmetric"),
    (r"inversible|invertable|regular", "invertible"),
    (r"transposed", "transpose"),
    (r"(we|you|it|they|that)'d", r"\1"),
    (r"(we|you|they)'re|(i)'m", r"\1\2 is"),
    (r"you(?:'ve|'ll| can)?", "we"),
    (r"it exists", "exists"),
    (r"^is (E\d+) (?=vector|eigen|nonzero|any|arbitrary)(\w+)", r"let \1 is \2"),
    (r"let (E\d+)(?= (?:arbitrary |nonzero |real |any )*(?:vector|eigen))", r"let \1 is"),
    (r"(vector) whatever(?: of(?= D))?", r"\1 in"),
    (r"(?:not|non) null", "nonzero"),
    (r"it's", "it is"),
    (r"that's|thats", "that is"),
    (r"there's", "there is"),
    (r"let's|let us|lets", "let we"),
    (r"(?:must |would |will )?(?:have|having|possesses|admits)|had", "has"),
    (
        r"we(?:'ve|'ll| will| shall| can| may)?|i(?:'ve|'ll| will| can)?"
        r"|one(?= has| gets| obtains| finds| sees)",
        "we",
    ),
    (r"is (?:so|then|therefore|thus|hence)", "is"),
    (r"eigen (values?|vectors?|pairs?)", r"eigen\1"),
    (r"e ?val(s?)", r"eigenvalue\1"),
    (r"e ?vec(s?)", r"eigenvector\1"),
    (r"spectrum", "eigenvalues"),
    (r"non (zero|negative|singular|trivial|invertible|null)", r"non\1"),
    (
        r"positive semi ?definite|semi positive definite|nonnegative definite"
        r"|semi ?definite positive|positive semi ?defined|positive semidef",
        "psd",
    ),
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
    (r"is never|never is", "is not"),
    (r"(?:(?:simplifies|reduces|expands|evaluates) to|becomes)(?= E\d)", "is"),
    (r"not equal to", "not"),
    (r"(?:does not depend on|is independent of|does not involve) (E\d+)", r"\1"),
    (r"(?:its )?columns is (?:linearly )?independent", "matrix is invertible"),
    (r"(?:its )?columns of (E\d+) is (?:linearly )?independent", r"\1 is invertible"),
    (r"(so|implies|hence|thus) (?:there is )?no E0 eigenvalues?", r"\1 matrix has no E0 eigenvalue"),
    (r"there is no E0 eigenvalues?", "matrix has no E0 eigenvalue"),
    (r"is sum of (?:two )?symmetric matrices", "is symmetric"),
    (r"(?:is )?equal to|equals?|is same as|coincides with|agrees with", "is"),
    (r"not equal to|different from|other than", "not"),
    (r"not negative|E0 or positive|positive or E0|atleast E0", "nonnegative"),
    (r"exceeds E0", "positive"),
    (r"not E0|nonnull", "nonzero"),
    (rf"(?:has )?(?:same )?nontrivial {_KERNEL}", "is singular"),
    (
        rf"(?:has )?(?:trivial|E0) {_KERNEL}|has (?:full rank|inverse)|has nonzero determinant",
        "is invertible",
    ),
    (r"has (?:linearly )?independent columns|can is inverted", "is invertible"),
    (r"has no inverse|has (?:E0 determinant|determinant E0)", "is singular"),
    (r"not invertible|noninvertible|rank deficient", "singular"),
    (r"nonsingular|not singular|(?:of )?full rank|injective|one to one", "invertible"),
    (r"nontrivial", "nonzero"),
    (r"is is", "is"),
    (r"(terms?|part|piece) (?:in|with|involving|containing|linear in|quadratic in) E\d+", r"\1"),
    (r"(characteristic (?:polynomial|equation)) of E\d+ is(?= R)", r"\1"),
    (r"(?:, )?(?:re)?(?:scaled|normali[sz]ed) (?:so that|such that|to has|with)(?= R)", "with"),
    (r"(?:writing|write|type|using|use) (E\d+) (?:for|to mean|to denote|instead of) (E\d+)", r"let \1 is \2"),
    (r"(some (?:real |nonzero )*(?:vector )?[ER]\d+) has(?= R)", r"\1 suchthat"),
    (r"(^|so |, |and |thus |hence )all is", r"\1they is"),
    (r"is (?:scalar|number) , so (?:it )?is its (?:own )?transpose", "maxim"),
    (r"(?:is )?(?:only |gets )+scaled by (E\d+)", r"\1"),
    (r"nonzero vector that E\d+ (?:maps|sends) to (E\d+) times itself", r"\1"),
    (r"^(?:for|as for|about) (?:psd|pd|symmetric)(?! matri| [ER])", "definiteness"),
    (
        r"(?:makes|making|gives|giving|leaves|leaving) (E\d+) (?:as )?"
        r"(eigenvalue|eigenvector|invertible|singular|pd|psd|symmetric)",
        r"so \1 is \2",
    ),
    (r"we (?:get|has|obtain)(?= nonzero (?:vector )?E\d+ (?:with|suchthat))", "exists"),
    (r"swap (?:that |this )?(?:first |second )?(E\d+) (?:for|with) (E\d+)", r"use \1 is \2"),
    (r"all (?:three|of this|this|these|terms|together)(?! is)", "everything"),
    (r"(?:and |so it )has real eigenvalues(?: (?:with|and) real eigenvectors)?", "and is symmetric"),
    (r"roots of (E\d+) is eigenvalues of (E\d+) , so (E\d+) is one", r"so \3 is eigenvalue of \2"),
    (r"(E\d+) (?:bit |term |part |piece )?(?:turns into|becomes|is)(?= E\d)", r"\1 is"),
    (r"is psd iff (?:they|its eigenvalues) is (?:all )?nonnegative", "maxim"),
    (r"what goes wrong|what happens", ""),
    (r"what is(?= E\d)", "which is"),
    (r"if and only if|(?:when|if) and only when|is equivalent to|(?:or )?equivalently", "iff"),
    (r"such that|s t|st|satisfying|for which|(?:that|which) satisfies|with property that", "suchthat"),
    (r"there (?:must |would )?(?:exists?|is)|we (?:find|pick|choose)(?= some| nonzero)", "exists"),
    (r"(?:,|^) ?that is ,|, that is(?= R)|that is to say|in other words|i e|ie|namely", ", so"),
    (r"(?:corresponding|associated|belonging) (?:to|with)|(?:that|which) (?:corresponds|belongs) to", "for"),
    (r"corresponding|associated|matching|respective", ""),
    (r"(?:arbitrarily )?(?:chosen|fixed)|arbitrarily", "arbitrary"),
    (
        r"for (?:sake of )?contradiction|by (?:way of )?contradiction"
        r"|towards? contradiction|(?:to|on) contrary",
        "",
    ),
    (r"without loss of generality|wlog", "suppose"),
    (r"(?:euclidean |l E\d+ |two )?(?:norm|length|magnitude)(s?)", r"norm\1"),
    (
        r"squared? (?:of )?(?:its )?norms?|norms? squared|sums? of (?:real )?squares|sum of squared entries",
        "squarednorm",
    ),
    (r"(?:dot|inner|scalar) product of (?:some |any |real )?vector with itself", "squarednorm"),
    (r"(?:any |some )?vector (?:dotted with|dot|times) itself", "squarednorm"),
    (rf"(?:dot|inner|scalar) product of ({_MATHS}) (?:with|and) itself", r"squarednorm of \1"),
    (rf"({_MATHS}) dotted with itself", r"squarednorm of \1"),
    (r"squarednorm of (?:its |real )?(?:entries|components|coordinates|numbers)(?! of)", "squarednorm"),
    (
        rf"({_MATHS}) (symmetric|psd|pd|invertible|singular|nonzero|arbitrary"
        r"|diagonal)(?= ,| \)| so| and| qed| implies| such| suchthat| with|$)",
        r"\1 is \2",
    ),
    (r"only (?:solution|vector) (?:of|to|with|suchthat) (R\d+) is (R\d+)", r"if \1 then \2"),
    (
        r"only (?:solution|vector) (?:of|to|with|suchthat) (R\d+) is (?:E0|trivial(?: one)?)",
        r"\1 has only E0 solution",
    ),
    (r"(R\d+) has only (?:trivial|E0) solution", r"if \1 then matrix is invertible"),
    (r"(R\d+) only (?:if|when|for) (R\d+)", r"if \1 then \2"),
    (rf"is {_PLUS}positive{_TERM} (?:plus|and) nonnegative{_TERM}", "is positive"),
    (rf"is {_PLUS}nonnegative{_TERM} (?:plus|and) positive{_TERM}", "is positive"),
    (r"(?:can|could) not equal|cannot equal|does not equal", "is not"),
    (r"is real and", "is"),
    (r"is suchthat", "suchthat"),
    (r"(?:regardless of|whatever|for any choice of) (E\d+)", r"for all \1"),
    (r"(?:exhibits|identifies|reveals) (E\d+) as", r"shows \1 is"),
    (r"has (positive|negative|nonnegative) eigenvalue (E\d+)", r"has eigenvalue \2 and \2 is \1"),
    (r"(symmetry|definiteness|part|rest) is (?:quick|short|simple|straightforward|similar|direct)", r"\1"),
    (
        r"is (?:claimed|stated|wanted|expected|desired|required) (?:expression|formula|identity)",
        "as required",
    ),
    (r"(?:^|(?<=implies )|(?<=so )|(?<=since )|(?<=hence ))(E\d+) (?=eigenv)(\w+ of)", r"\1 is \2"),
    (
        r"(vector|eigenvector|eigenvalue) [,(] (?:call it|say|called|denoted(?: by)?) ([ER]\d+)(?: [,)])?",
        r"\1 \2",
    ),
    (
        r"(?:satisfies|meets|fits) (?:definition|condition) (?:of|for) (?:is )?(eigenvalue|eigenvector)",
        r"is \1",
    ),
    (r"whereas|whilst|although|though|yet|either|plainly|surely|certainly|crucially|importantly|notably", ""),
    (
        r"(?:idea|plan|trick|strategy|key|point|approach|step|argument|task"
        r"|observation|reason) is(?: to| that)?",
        "idea",
    ),
    (r"(E\d+) (?:, nonzero|\( nonzero \))(?= ,| with| suchthat|$)", r"\1 is nonzero"),
    (r"(gradient|derivative)((?: (?:in|with respect to) E\d+)?) (?:equal )?to E0", r"\1\2"),
)

_SQUARE = r"(?:squarednorm|norms?|squares?)(?: of (?:any |every )?(?:real )?(?:vectors?|numbers?|reals))?"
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
    r"(?<!is )(?<!and )(?<!is symmetric )(?:symmetric )?(?:pd|definiteness)"
    rf"(?: {_MATRIX})? {_IMPLIES} (?:invertible|invertibility)",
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
    r"(?:its )?roots is eigenvalues",
    r"(?:data|points) only (?:appears?|enters?) (?:through|via|in) (?:their )?(?:inner|dot) products",
    r"symmetric matrix (?:whose|with) (?:eigenvalues is (?:all )?nonnegative|nonnegative eigenvalues) is psd",
    r"unit vectors? is nonzero",
    r"rank nullity(?: theorem)?",
    r"(?<=for )diagonal matri(?:x|ces)",
    r"eigenvectors? is (?:by definition )?(?:nonzero|required is nonzero)",
    r"sum of (?:two )?symmetric matrices is symmetric",
    r"(?:scalars?|constants?) (?:can is |is )?(?:pulled|moved|factored|taken) "
    r"(?:out|outside|to front|around|freely)",
    r"transpos(?:e|ition) is (?:involution|its own inverse|linear)",
    r"sum of (?:two )?nonnegative (?:terms|numbers|quantities) (?:is|can"
    r" only is) E0 (?:only )?(?:if|iff|when)"
    r" (?:each|both|all)(?: terms?| of them| one)? is E0",
    r"each (?:term|summand) is square",
    r"(?:which |it )?(?:holds|works|is valid|applies|is true) for (?:any|every|all) "
    r"(?:real )?(?:shift|scalar|number|constant)s?",
    r"identity(?: matrix)? (?:leaves|keeps) (?:(?:every |any )?vectors?|E\d+) unchanged",
    r"(?:matrix |scalar )*multiplication distributes over (?:matrix |vector )?addition",
    r"transpose of (?:scalar|number) is itself",
    rf"{_MATRIX} is symmetric (?:iff|if|when) it is its (?:own )?transpose",
    r"(?:non ?negativity|positivity) of (?:squarednorm|norms?)",
    rf"diagonal {_MATRIX} is (?:symmetric|(?:its|their) own transposes?)",
    r"(?:scalars?|numbers?|scalar multiplication|addition|(?:dot|inner)"
    rf" products?) {_COMMUTES}(?: with \w+)?",
    r"(?:commutativity|symmetry) of (?:scalar multiplication|addition|(?:dot|inner) products?|real numbers)",
    rf"multiplication of (?:real )?(?:numbers|scalars) {_COMMUTES}",
    r"(?:dot|inner) products? is symmetric",
    r"(?:scalar|number) is its own transpose",
    r"transpose of product is product of (?:their )?transposes(?: ,)? (?:in reverse[d]? order|reversed)",
    r"(?:transpose|transposing|transposition)(?: of)?(?: product)? (?:reverses"
    r"|flips|swaps) (?:order|products?|it)",
    r"revers(?:e|ed|ing|al) (?:of )?order(?: (?:rule|law))?",
    r"(?:double transpose|transposing twice|transpose of transpose)(?: (?:is"
    r"|gives) (?:back )?original(?: matrix)?)?",
    r"(?:matrix |scalar |vector )*(?:multiplication|products?) is (?:distributive|associative|linear)",
    r"(?:definition|def|defn|meaning|property|properties) of (?:is |symmetric "
    r"|psd |pd |eigen\w+ ?|and |invertible )+",
    r"definition of (?:symmetric|psd|pd|eigen\w+|invertible)",
    r"(?:eigenvalue|eigenvector|eigen|psd) (?:equation|relation|property|condition|definition|assumption)",
    r"(?:all[ -])?ones vector|vector of (?:all )?ones",
)


def _maxim(found: re.Match[str]) -> str:
    return "closingmaxim" if found[0].endswith((" is invertible", " is psd")) else "maxim"


@cache
def _rewrites() -> list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]]:
    maxims = "|".join(sorted(_MAXIMS, key=len, reverse=True))
    rules = (*_SPELLINGS, (rf"(?:every |any |all |each )?(?:{maxims})", _maxim))
    return [(re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), words) for pattern, words in rules]


def normalise(skeleton: str) -> str:
    """One spelling for each idea, with the padding gone and each general truth reduced to `maxim`."""
    for pattern, words in _rewrites():
        skeleton, changes = pattern.subn(words, skeleton)
        if changes:
            skeleton = " ".join(skeleton.split())
    return skeleton
