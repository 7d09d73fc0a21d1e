"""The closed grammar of words that claim nothing.

It has connectives, what the writer does, remarks on the proof itself, and noun phrases. No verb in it can
make a sentence about the mathematics: "is" and "gives" are read only where a formula follows.
"""

from __future__ import annotations

import re
from typing import Literal

from grader.maths.proofs.reading.lexicon import (
    ADJECTIVE,
    ADVERB,
    ARTICLE,
    GERUND,
    NOUN,
    PARTICIPLE,
    PREPOSITION,
    PROSE_NOUN,
    ROLE_NOUN,
    VERB,
    any_of,
)
from grader.maths.proofs.reading.phrases import compiled

# What a clause does with its statements. `so` and `because` assert, as `plain` does.
Mood = Literal["plain", "so", "because", "let", "any", "some", "suppose", "aim"]
Effect = Mood | Literal["qualify", "value", "conclude", "reason", "thing", "command", "iff", ""]

_ADVERBS = rf"(?: (?:{ADVERB}|then|thus|therefore|hence))*"
_WE = (
    r"(?:we|one|i|you|let us)(?: (?:can|may|will|shall|could|would|must|should|have|then|thus|therefore|"
    rf"(?:need|want|wish|have|are able|are going|would like) to|{ADVERB}))*"
)
_DOER = rf"(?:{_WE}|(?:in order |so as )?to|(?:allowing|which allows|this allows) us to)"
_THING = rf"(?!(?:the )?same eigenvalue)(?:{ARTICLE} )?(?:{ADJECTIVE} )*{NOUN}"
_PROSE = rf"(?:{ARTICLE} )?(?:(?:{ADJECTIVE}|{NOUN}) )*{PROSE_NOUN}"
_THIS = r"(?:which|this|that|it)"
_SHOW = any_of("show prove check verify demonstrate establish")
_SHOWN = any_of("shown showed proved proven verified demonstrated established")
_EVIDENT = any_of("easy simple clear obvious evident straightforward trivial immediate quick apparent known")
_GOAL = (
    r"(?:the|our|this) (?:(?:desired|required|stated|claimed|original|given|above) )?(?:claim|result|"
    r"statement|identity|equality|equation|theorem|proof|lemma|formula|expression|form|goal|reference|"
    r"(?:dual )?objective|dual|(?:left|right) side)(?: (?:that )?we (?:wanted|need|needed|want))?"
)

_CONCLUDES = (
    r"qed|done|as (?:required|desired|claimed|needed|wanted|expected|stated|requested|was to be shown)",
    rf"{_THIS}{_ADVERBS} (?:proves|completes|concludes|finishes|ends|establishes|verifies|shows|gives|"
    rf"matches|is){_ADVERBS} (?:{_GOAL}|reference|it)",
    rf"(?:{_THIS} is(?: exactly| precisely)? what|as|which|what) "
    r"(?:we (?:wanted|want|needed|need|had|set out|"
    rf"were asked|wished)(?: to {_SHOW})?|was to be {_SHOWN})",
    rf"(?:hence )?(?:proved|proven)|(?:and )?we are done|(?:completing|proving|concluding) {_GOAL}",
    rf"{_GOAL} (?:follows|holds|is (?:true|complete|finished|{_SHOWN})|has been {_SHOWN})",
    rf"{_THIS} is{_ADVERBS} the definition of (?:symmetry|definiteness|convexity|an eigenvalue|"
    r"an eigenvector|psd|pd)",
    r"(?:both|the two|all) (?:conditions|properties|parts) (?:hold|are met|are satisfied)",
)
_AIMS = (
    rf"(?:{_WE}|it (?:suffices|remains|is enough|is sufficient) to|(?:in order )?to|(?:want|need) to|"
    rf"we are (?:asked|required) to|{_PROSE} is to|{_THIS} is equivalent to){_ADVERBS} {_SHOW}(?: that)?",
    rf"(?:{_DOER} )?(?:check|checking|see|know|determine|verify|test) (?:if|whether)|showing that|wts",
    rf"we (?:need|want)(?! to)|(?:prove|show)(?: that)?|claim(?= :|$)|{_WE} claim(?: that)?",
)
_SUPPOSES = (
    r"(?:we )?(?:suppose|assume|assuming|supposing)(?:(?: ,)? (?:for|towards|by|to)(?: the sake of| a| the)? "
    r"(?:contradiction|contrary)(?: ,)?)?(?: that)?|if|whenever|(?:exactly |precisely )?when",
)
_FOR_ANY = (
    r"for (?:all|any|every|each|an arbitrary|arbitrary)|forall|regardless of",
    rf"(?:{_WE} )?(?:given|take|grab|pick|choose|fix|consider) (?:any|an arbitrary)",
)
_FOR_SOME = (
    r"for some|there (?:is|exists?|are|must be|must exist)(?: some| an?)?|exists(?: an?)?",
    rf"some(?= nonzero| real| NONZERO)|{_WE} (?:can find|would have)(?= an?| some)",
)
_LETS = (
    rf"(?:{_DOER} )?(?:let|take|grab|choose|pick|fix|put|set|define|denote|call|write|consider|say|"
    r"introduce)",
    r"letting|setting|putting|defining|writing|taking|denoting|considering|choosing|introducing",
)
_QUALIFIES = (
    r"(?:be )?such that|(?:be )?(?:chosen|scaled|normali[sz]ed) so that|be(?= nonzero| with)|has(?= @)",
    r"(?:that |which )?satisf(?:y|ies|ying)|where|(?:for|in) which|with|for",
)
_FOLLOWS = (
    r"(?:so|hence|thus|therefore|then|consequently|whence|namely|as such|as a result|as a consequence|"
    r"that is(?: to say)?|or(?= , equivalently| equivalently))(?: that)?",
    rf"it{_ADVERBS} follows{_ADVERBS}(?: that)?|{_WE} (?:conclude|deduce|infer|{_SHOWN})(?: that)?",
    rf"(?:(?:{_THIS}|these){_ADVERBS} )?(?:implies|imply|means|shows|proves|says|states|tells us|forces|"
    r"guarantees|ensures|indicates|requires|implying|meaning|showing|proving|indicating)"
    rf"{_ADVERBS}(?: that|(?= [$@#]| the| its| all| every| no| it| for| there| we| ,| :))",
    rf"these{_ADVERBS} (?:show|prove|mean)(?: that)?|{_THIS} exhibits",
    rf"(?:{_THIS} is|satisfies){_ADVERBS} (?:the definition of|the statement that|what it means for)",
    rf"it is(?: {ADVERB})? {_EVIDENT}(?: to (?:see|{_SHOW}))? that|it (?:can be|is easily) "
    rf"(?:seen|{_SHOWN}) that",
    rf"(?:it|this) is(?: {ADVERB})? {_EVIDENT} (?:to (?:see|{_SHOW})|that)",
    rf"it (?:holds|turns out)(?: that)?|{_EVIDENT} to (?:see|{_SHOW}) that|it (?:should|must) satisfy",
)
_BECAUSE = (
    r"because(?: of)?|since|as long as|provided(?: that)?|"
    r"as(?= [$@]| the| it| (?:diagonal|symmetric|psd|pd))|given(?: that)?",
    r"(?:it is|we are) (?:given|told)(?: that)?|the fact that",
    rf"(?:{_THIS}|{_PROSE}) (?:is (?:true|possible|allowed|valid|justified)|holds|follows|is)"
    r"(?: ,)? (?:because|since)",
)
_RESULTS = (
    rf"{_DOER} (?:get|got|obtain|obtained|find|have|arrive at|see|reach|are left with|end up with)",
    rf"(?:{_THIS} )?(?:(?:{ADVERB}|then) )?(?:gives?|giving|yields?|yielding|becomes?|leaves|leaving|"
    r"produces|(?:simplifies|reduces|leads|evaluates|expands) (?:down )?to|results in|resulting in|equals|"
    r"turns into|reads|(?:has|takes) the form|"
    rf"(?:is|are|will be){_ADVERBS}(?: equal to| (?:given|defined) (?:by|as|to be))?|"
    rf"(?:can|may|could){_ADVERBS} be{_ADVERBS} {PARTICIPLE}(?: (?:as|to|by|into|in {_THING} as))?)",
)
_AHEAD = rf"(?: (?:us|that|the following(?: {NOUN})?|as follows|{ADVERB}|then|[:,]))*(?= [$@~])"
_ANNOUNCES = (
    rf"{_WE} (?:get|obtain|have|got|obtained|arrive at)(?: that)?",
    r"(?:(?:which|this) )?(?:gives|yields|giving)(?: us)?(?: that)?(?= for| the following|$| :)",
    r"(?:is|are|becomes)(?: given by| as follows| defined as)?(?: :)?$",
)
# Of the proof, and not of the mathematics.
_REMARKS = (
    rf"{_DOER} (?:{VERB}|{PARTICIPLE}|be {GERUND})(?: (?:that|it|this|these|them|use of))?",
    rf"(?:{GERUND}|as (?:{PARTICIPLE}|{_WE} {PARTICIPLE}))(?: (?:that|it|this|these|them|use of))?",
    rf"(?:{_THIS}|{_PROSE}|symmetry|this last) (?:{ADVERB} )?(?:follows|comes|holds|uses|is (?:due to|"
    rf"{PARTICIPLE}|true)|can be {PARTICIPLE})(?= from| by| {ADVERB}| using| the| as| due)",
    rf"{_PROSE} is to|{_THIS} is(?: {ADVERB})? (?:of the form|{_PROSE}(?! that))",
    rf"(?:{_THIS}|{_PROSE}|symmetry)? ?is(?: pretty| quite| fairly)? {_EVIDENT}(?! that| to)",
    rf"(?:{_DOER} )?{_SHOW} (?:two|three) things|(?:there are )?(?:two|three) things(?: to {_SHOW})?",
    r"(?:since |as |because )?(?:TERM|it) (?:was|is) arbitrary|what (?:happens|goes wrong)",
    rf"{_PROSE} is that|(?:for|of) (?:an? |any )?(?:QUALITY )+matri(?:x|ces)(?! [$@])|all (?:two|three|four)",
    r"(?:is|are) given|(?:is|are) (?:easily )?satisfied(?= , as| as| because| since)",
    r"(?:defining|of) (?:an? )?(?:psd|pd|symmetric|orthogonal)(?: matrix| matrices)?(?! [$@])",
    r"(?:applied|used) (?:to|with)(?: TERM)?|with (?:the )?(?:shift|scalar)(?: TERM)?|playing the role of",
    r"(?:equal )?to (?:zero|ZERO)|equal (?:it )?to ZERO|it|them|this|these|both|everything",
    r"(?:each|every) (?:term|side|entry|element|component|factor|step)(?! is| has)",
    r"(?:the|on the) (?:first|second|last|left|right|other|two|above|former|latter)",
    r"(?:terms|factors|TERM) (?:cancel|cancels)(?: out)?",
    r"(?:(?<=@\d )|(?<=@\d\d )|(?<=@\dz )|(?<=psd )|(?<=pd )|(?<=positive )|(?<=negative ))everywhere|"
    r"by itself|(?:is|are) (?:known|fixed)",
    r"for independent (?:random )?variables|(?:an? |the |two )?random variables?(?! [$@])",
    rf"(?:which|that) {_WE} (?:{VERB}|{PARTICIPLE})",
    r"at (?:every|each|any|all) (?:TERM|points?)|(?:by|of) (?:the )?full(?: column)? rank",
    PREPOSITION,
)
_FILLERS = (
    rf"{ADVERB}|[,:()]|(?:each|every|all)(?: the)?(?= @)|all(?= the| real)|let us|the|an?|that|holds",
    rf"{_THIS} (?:is (?:always )?(?:given|true)|holds)(?: for (?:all|any|every|an arbitrary) TERM)?",
    rf"(?:{_THIS} (?:is true |holds )?)?(?:iff|if and only if)(?= [@:])|"
    rf"(?:{_THIS} )?is equivalent to(?= [@:])",
    r"the following|as follows|(?:symmetric|psd)(?= :|$)",
)

UNITS: list[tuple[re.Pattern[str], Effect]] = [
    (compiled("|".join(_CONCLUDES)), "conclude"),
    *((compiled(each), "aim") for each in _AIMS),
    *((compiled(each), "suppose") for each in _SUPPOSES),
    *((compiled(each), "any") for each in _FOR_ANY),
    *((compiled(each), "some") for each in _FOR_SOME),
    *((compiled(each), "let") for each in _LETS),
    *((compiled(each), "qualify") for each in _QUALIFIES),
    *((compiled(each), "so") for each in _FOLLOWS),
    *((compiled(each), "because") for each in _BECAUSE),
    *((compiled(each + _AHEAD), "value") for each in _RESULTS),
    *((compiled(each), "plain") for each in _ANNOUNCES),
    (compiled(_THING), "thing"),
    *((compiled(each), "reason") for each in _REMARKS),
    (compiled(rf"{VERB}(?: (?:that|it|this|these|them))?"), "command"),
    *((compiled(each), "") for each in _FILLERS),
    (compiled("iff|if and only if"), "iff"),
]

_KIND = r"(?:(?:an?|any|some|the) )?(?:(?:arbitrary|real|given|fixed|column|sized|square|nonzero) )*"
_SORT = r"(?:vectors?|matrix|matrices|scalars?|numbers?|constants?)"
# A letter with its sort. Any other word about it, such as "particular" or "large", is left unread.
INTRODUCTION = compiled(
    rf"(?P<before>TERMS|NONZERO) (?:be|is|are|denote) (?:{_KIND}{_SORT}"
    r"(?: (?:that is|which is) nonzero)?|arbitrary)(?! of| , so| so)"
    rf"|{_KIND}(?:(?:orthogonal|diagonal|unit) )?{_SORT} (?:, )?(?:(?:call it|say) )?(?P<after>TERM|NONZERO)"
    r"(?! is| has)(?: sized)?(?:(?: ,)?(?: that is| which is)? nonzero)?"
    r"|(?:(?:an?|any|some|arbitrary|real) )*(?:nonzero|real) (?P<bare>TERM)"
    r"|(?P<then>TERM) (?:, |be )?(?:nonzero|real)(?: ,)?"
)
# "where n is the number of examples": a name for something that has a meaning already.
NAMING = compiled(
    rf"(?:TERMS|it) (?:is|are|be|denotes?|represents?|stands for)(?: called| known as)? (?:the|our) "
    rf"(?:(?:{ADJECTIVE}|{ROLE_NOUN}) )*{ROLE_NOUN}"
    r"(?: (?:matrix|matrices|vectors?|terms?|values?))?(?! of [$@])"
)
