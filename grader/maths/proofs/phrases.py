"""What each sentence says, before anything is known of whether it is true."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from grader.maths.proofs import discourse, spectra
from grader.maths.proofs.pieces import ELIDED, Piece
from grader.maths.proofs.reader import (
    ADJECTIVE,
    MATHS,
    PROPERTY,
    QUANTIFIER,
    Phrases,
    Reader,
)
from grader.maths.proofs.sentences import ZERO, sentences
from grader.maths.proofs.statements import Statement
from grader.maths.proofs.syntax import Node
from grader.maths.proofs.vocabulary import is_incidental, is_neutral

_COMPARISONS = {"atleast": "≥", "atmost": "≤", "exceeds": ">", "undercuts": "<", "not": "≠"}
_LINKS = ("and", "but", "'s", "lemma", "theorem")
_HARMLESS = (
    r"true|clear|obvious|easy|immediate|trivial|done|complete|finished|proved|proven|shown|established|given"
    r"|defined|known|what|(?:our |desired |required |claimed |stated |wanted |expected )?(?:claim|result|goal"
    r"|statement|conclusion)|definition|maxim"
    r"|(?:desired |required )?dual(?: objective| function)?|lagrangian|as follows|valid|satisfied|obtained|:"
    r"|condition|equation|requirement|used|needed|required|desired|expanded"
    r"|substituted|replaced|written|allowed"
    r"|possible|fine|okay|ok|useful|key|done|met|left|enough|sufficient|all"
    r" we|how|why|because|(?:our |desired "
    r"|required )?(?:expression|formula|form)"
    r"|first|second|last|gram|kernel matrix|multiples? of same"
    r"|half of (?:same|this|that|it)|(?:two |their )?characteristic|right side|answer"
    r"|similar|straightforward|short|quick|simple"
)

PHRASES = Phrases()


def read(pieces: Sequence[Piece], lemmas: Collection[str] = ()) -> list[list[Statement]]:
    reader = Reader(discourse.PHRASES, spectra.PHRASES, PHRASES)
    return [reader.sentence(sentence) for sentence in sentences(pieces, lemmas)]


@PHRASES.add(r"(?:its|their) (?:own )?transpose")
def _own_transpose(reader: Reader, match: re.Match[str]) -> bool | None:
    if reader.copula:
        reader.say("own_transpose", reader.subjects[0])
    return reader.copula


@PHRASES.add(r"(?:squarednorm|(?<=is )norm)(?! of E)(?: of (?:some |real )?(?:vector|numbers|entries))?")
def _is_square(reader: Reader, match: re.Match[str]) -> None:
    if reader.copula:
        reader.say("squarednorm", reader.subjects[0])


@PHRASES.add(
    r"(?P<which>first|second|last|other|both|each|every)(?: two)?(?: (?:terms?|summands?|one|part))?(?= is)"
)
def _summand(reader: Reader, match: re.Match[str]) -> bool | None:
    if reader.last_sum is None:
        return False
    signed = zip(reader.last_sum.text, reader.last_sum.args, strict=True)
    parts = [Node("sum", (part,), "-", part.start) if sign == "-" else part for sign, part in signed]
    chosen = {"first": parts[:1], "second": parts[1:2], "last": parts[-1:], "other": parts[1:]}
    reader.about(*chosen.get(match["which"], parts), guessed=True)
    return None


@PHRASES.add(
    r"(?:their |whole |this )?(?:sum|total|expression|quantity|quadratic form|"
    r"(?:right|left)(?: hand)? side|rhs|lhs)(?= is)"
)
def _whole(reader: Reader, match: re.Match[str]) -> None:
    last = reader.defined if reader.chain_end == ZERO or re.search("left|lhs", match[0]) else reader.chain_end
    last = (reader.aimed or last) if re.search("left|lhs", match[0]) else last
    reader.about(reader.last_sum if "sum" in match[0] else last, guessed=True)


@PHRASES.add(r"(?:this |that |our )?matrix(?= is| has)")
def _the_matrix(reader: Reader, match: re.Match[str]) -> None:
    reader.about(None)


@PHRASES.add(
    r"(?:it|this|that|which|they|these)(?: all)?(?= is| has| C\d| lies)|all of "
    r"(?:them|which)|each of (?:them|which)"
)
def _pronoun(reader: Reader, match: re.Match[str]) -> None:
    reader.guessed, reader.named, reader.copula = True, True, False


@PHRASES.add(
    rf"is (?:{_HARMLESS})|(?:we |one )has(?: that)?|has (?:shown|proved|established|found)|is (?:in|of) (?=D)"
)
def _no_claim(reader: Reader, match: re.Match[str]) -> None:
    reader.copula = False
    if match[0].startswith("we") and reader.mode in ("assume", "maybe", "condition", "reason"):
        reader.mode = "assume" if reader.mode == "assume" and not reader.said else "assert"


@PHRASES.add(r"is(?: all| both| each)?|(?:satisfies|satisfy)(?= C\d)")
def _copula(reader: Reader, match: re.Match[str]) -> None:
    if reader.awaited:
        reader.unread("is")
    if not reader.named:
        reader.about(None)
    reader.copula = reader.awaited = True


@PHRASES.add(rf"(?:of form|given by) (?P<form>{MATHS})|(?P<how>{'|'.join(_COMPARISONS)}) (?P<bound>{MATHS})")
def _comparison(reader: Reader, match: re.Match[str]) -> bool | None:
    if not reader.copula:
        return False
    before = len(reader.said)
    reader.compare(_COMPARISONS.get(match["how"], "="), reader.node(match["form"] or match["bound"]))
    reader.said.insert(before, reader.said.pop())
    return None


@PHRASES.add(r"(?:in|from) (?P<size>D\d+)(?P<punctured> punctured)?")
def _membership(reader: Reader, match: re.Match[str]) -> None:
    reader.describe(match["size"] + " nonzero" * bool(match["punctured"]))


@PHRASES.add(r"identity(?: matrix)?|(?:D\d+ )identity(?: matrix)?")
def _identity(reader: Reader, match: re.Match[str]) -> None:
    if reader.copula:
        reader.compare("=", Node("name", (), "I"))


@PHRASES.add(
    rf"(?P<lead>for |over )?(?P<quantifier>{QUANTIFIER})(?P<adjectives>"
    rf"(?:{ADJECTIVE} (?:, (?={ADJECTIVE}))?)*)"
    rf"(?:(?P<noun>vector|matrix|scalar|number|constant|solution)s? )?(?P<name>{MATHS})(?:"
    r" in (?P<size>D\d+)(?P<punctured> punctured)?)?"
)
def _mathematics(reader: Reader, match: re.Match[str]) -> bool | None:
    quantifier, mode = match["quantifier"], reader.mode
    piece = reader.source.pieces.get(match["name"])
    chain = piece.node if piece and piece.node and piece.node.op == "chain" else None
    if (
        reader.awaited
        and reader.named
        and reader.subjects != (None,)
        and not match["lead"]
        and not quantifier
    ):
        before = len(reader.said)
        reader.guessed = True
        reader.compare("=", value := reader.node(match["name"]))
        reader.said.insert(before, reader.said.pop())
        reader.chain_end = chain.args[-1] if chain else value
        return None
    binder = "some" if "some" in quantifier or mode == "exists" else ""
    binder = "all" if re.search("any|every|each|all", quantifier) else binder
    bound = bool(match["lead"] and (binder or chain or match["adjectives"] or match["size"]))
    if bound or (binder and mode in ("assert", "reason")):
        reader.mode = "exists" if binder == "some" else "condition"
    earlier = reader.subjects, reader.spectral, reader.copula, reader.guessed
    subject = reader.node(match["name"])
    reader.about(subject)
    if subject and subject.op in ("name", "lowered") and (binder or bound or reader.mode == "assume"):
        reader.say("bind", subject, text=binder if binder != "all" or match["lead"] else "free")
    elif subject == ZERO and not chain and not re.match("is|as|in|C", match.string[match.end() :]):
        reader.unread("zero")
    elif not chain:
        reader.say("mention", subject)
    extras = f" {match['size'] or ''} {'nonzero' * bool(match['punctured'])}"
    reader.describe(match["adjectives"] + extras)
    following = match.string[match.end() :]
    main_line = any(said.kind == "link" and said.mode != "reason" for said in reader.said)
    if bound and not re.match("suchthat|with|is|(?:that|which) is", following):
        reader.mode = mode if mode != "exists" else reader.mode
        reader.subjects, reader.spectral, reader.copula, reader.guessed = earlier
        return None
    if (
        not chain
        and not binder
        and reader.mode == "assert"
        and re.match(r"(?:, )?(?:so|and|to|by|from|gives|we)\b", following)
    ):
        reader.subjects, reader.spectral, _, reader.guessed = earlier
        return None
    if not reader.outer and (reader.mode != "reason" or not main_line):
        reader.chain_end, reader.chain_mode = (chain.args[-1] if chain else subject), reader.mode
    if (
        chain
        and reader.mode == "reason"
        and not re.match("is|in|has|lies", following)
        and not re.match(r"(?:, )?which", following)
    ):
        reader.subjects, reader.spectral, _, reader.guessed = earlier
    elif chain and not re.match("is|in|has|lies", following):
        ends = [side for side in chain.args if side != ZERO] or [ZERO]
        reader.about(ends[-1] if chain.text[-1] == "=" else ends[0], guessed=True)
    return None


@PHRASES.add(
    rf"(?P<quantifier>{QUANTIFIER})(?P<adjectives>(?:{ADJECTIVE} )*)"
    rf"(?P<noun>vector|matrix|scalar|number|constant|{ADJECTIVE})s?"
)
def _predicate(reader: Reader, match: re.Match[str]) -> bool | None:
    before, after = match.string[: match.start()], match.string[match.end() :]
    terse = re.search(r"\b(?:so|hence|thus|therefore|implies) $", before) and re.fullmatch(
        PROPERTY, match["noun"]
    )
    if not reader.copula and terse and re.match("and|qed|,|$", after):
        reader.about(None)
    elif not reader.copula and not (
        re.match(r"D\d+ (?:matrix|vector)", match[0]) and re.search(r"[ER]\d+ [,(] $", before)
    ):
        return False
    elif not reader.copula:
        reader.about(reader.defined or reader.subjects[0], guessed=True)
    reader.copula = True
    if re.search("any|every", match["quantifier"]) and reader.mode == "assume":
        reader.describe("arbitrary")
    if match["noun"] in ("scalar", "number", "vector", "matrix") and not reader.spectral:
        reader.say("sort", reader.subjects[0], text=match["noun"])
    reader.describe(f"{match['adjectives']} {match['noun']}")
    return None


@PHRASES.add(r"C\d+")
def _continued(reader: Reader, match: re.Match[str]) -> None:
    piece = reader.source.pieces[match[0].strip()]
    assert piece.node is not None and piece.node.args[0].text == ELIDED
    chain, reader.at = piece.node, piece.start
    if reader.copula or (match.start() and reader.spectral):
        reader.compare(chain.text[1], chain.args[1])
        reader.links(Node("chain", chain.args[1:], chain.text[1:]))
    elif reader.chain_end is None:
        reader.say("unread", text="It is not clear what this line continues")
    else:
        reader.mode = "aim" if reader.chain_mode == "aim" and match.start() == 0 else "assert"
        before = len(reader.said)
        reader.links(Node("chain", (reader.chain_end, *chain.args[1:]), chain.text))
        reader.said[before] = replace(reader.said[before], continues=True, guessed=match.start() > 0)
        reader.about(chain.args[-1] if chain.text[-1] == "=" else chain.args[-2], guessed=True)
        if reader.subjects[0] == chain.args[0]:
            reader.about(reader.chain_end, guessed=True)
    reader.chain_end = chain.args[-1]


@PHRASES.add(r"\(")
def _bracket_opens(reader: Reader, match: re.Match[str]) -> None:
    reader.open_bracket()


@PHRASES.add(r"\)")
def _bracket_closes(reader: Reader, match: re.Match[str]) -> None:
    if reader.outer:
        reader.mode, reader.subjects, reader.spectral, reader.copula = reader.outer.pop()


@PHRASES.add(r",|:|_")
def _pause(reader: Reader, match: re.Match[str]) -> None:
    if match[0] == "_ " and reader.said and not reader.outer:
        return
    if reader.mode in ("assume", "exists", "condition") and reader.said:
        reader.mode = "maybe"
    elif reader.mode in ("reason", "aim") and not reader.outer:
        keeps = reader.mode == "aim" and (not reader.said or re.match("so|then", match.string[match.end() :]))
        reader.mode = "aim" if keeps else "assert"


@PHRASES.add(
    r"(?P<drawn>so(?! that)|hence|thus|therefore|then|consequently|whence"
    r"|implies|implying|means|meaning|gives|giving"
    r"|yields|shows|showing|forces|forcing|makes|making|follows|get|obtain|conclude|see that|tells us|says)"
    r"|(?P<reason>since|because|as|by|using|from|due to|thanks to|recall|iff)"
    r"|(?P<assume>let(?! we)|suppose|assume|supposing|assuming|take|pick"
    r"|choose|fix|consider|define|set|setting|put"
    r"|write|writing|denote|call|given|say|letting|taking)"
    r"|(?P<condition>if|when|whenever|where|with|provided|suchthat|so that)|(?P<exists>exists)|let we"
)
def _connective(reader: Reader, match: re.Match[str]) -> None:
    word = match[0].strip()
    if reader.awaited and match.lastgroup != "reason":
        reader.unread("is")
    reader.copula = reader.copula and match.lastgroup == "drawn"
    if word in ("iff", "implies", "if", "when", "means"):
        reader.said.append(Statement("hinge", text=word, at=reader.at))
    explaining = reader.mode == "reason" and reader.said and reader.said[-1].kind in PROPERTY.split("|")
    if explaining and word in ("gives", "yields", "shows") and reader.said[-1].mode == "assert":
        return
    if match.lastgroup == "drawn" or (word == "so that" and reader.mode == "assert"):
        reader.switch("reason" if reader.outer else "assert")
        reader.drawn = True
    elif word in ("with", "suchthat", "so that") and reader.mode in ("assume", "exists"):
        return
    elif word == "if" and not any(said.kind != "hinge" for said in reader.said):
        reader.switch("assume")
    elif match.lastgroup:
        reader.switch(match.lastgroup)  # type: ignore[arg-type]


@PHRASES.add(r"(?P<word>\S+)")
def _word(reader: Reader, match: re.Match[str]) -> None:
    word = match["word"]
    before, after = match.string[: match.start()].split(), match.string[match.end() :].split()
    harmless = is_neutral(word) or is_incidental(word, before, after)
    if word == "maxim":
        reader.say("maxim")
    elif word == "closingmaxim":
        reader.say("maxim", text="closing")
    elif word not in _LINKS and (reader.awaited or not harmless):
        reader.unread("is" if reader.awaited and is_neutral(word) else word)
    elif word not in _LINKS and (not is_neutral(word) or word.startswith("eigen")):
        reader.passed.append(Statement("passed", at=reader.at))
    if (
        reader.mode == "reason"
        and not reader.outer
        and re.search(
            r"(?:^|so |then |hence |thus |therefore )(?:by|from|using) $", match.string[: match.start()]
        )
    ):
        reader.mode = "assert"
    if word not in ("and", "but"):
        reader.copula = reader.named = False
