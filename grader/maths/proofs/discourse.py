"""Phrases about the proof itself: titles, aims, citations, operations and endings."""

from __future__ import annotations

import re

from grader.maths.proofs.reader import (
    EXPRESSION,
    MATHS,
    PROPERTY,
    Phrases,
    Reader,
)
from grader.maths.proofs.sentences import ZERO

PHRASES = Phrases()


@PHRASES.add(r"U\d+")
def _unreadable(reader: Reader, match: re.Match[str]) -> None:
    piece = reader.source.pieces[match[0].strip()]
    reader.at, reader.chain_end = piece.start, None
    reader.say("unread", text=piece.text)


@PHRASES.add(
    rf"^(?:(?:part|step) {EXPRESSION} (?:: |\( )?)?(?:(?:{PROPERTY}|and) )*"
    rf"(?:{PROPERTY})(?: \))?(?: part)?(?: :|(?= $))"
)
def _heading(reader: Reader, match: re.Match[str]) -> None:
    """A title claims nothing."""


@PHRASES.add(
    rf"(?:step|part|case|equation|eqn?|line) {EXPRESSION}(?! is)|(?:proof|statement) of L\d+|^L\d+(?= :| $)"
)
def _label(reader: Reader, match: re.Match[str]) -> None:
    """Nor does a number given to a step."""


@PHRASES.add(
    r"qed|as (?:is |we )?(?:required|desired|claimed|needed|wanted|stated)|we is"
    r" done|done|hence (?:proved|proven|shown)"
    r"|(?:is )?what (?:we |is |had )?(?:wanted|needed|has|set out|required"
    r"|asked|is)(?: to (?:show|prove)| is \w+)?"
    r"|(?:completes?|completing|finishes|finishing|concludes|ends) (?:our )?(?:proof|argument|derivation)"
    r"|(?:proves|proving|establishes|shows|gives) (?:our )?(?:lemma|theorem|claim|result|statement|it|L\d+)"
    r"|both (?:conditions|properties) (?:hold|is (?:met|satisfied|shown))"
    r"|(?:lemma|theorem|claim|result|statement|proof) (?:follows|holds|is (?:proved|proven|true|complete))"
)
def _closing(reader: Reader, match: re.Match[str]) -> None:
    reader.say("close")


@PHRASES.add(
    r"(?:we )?(?:want|need|wish|aim|must|has|is going|is asked|try|would like"
    r"|like)(?: to)? (?:show|prove|check|verify)"
    r"|(?:it )?(?:suffices|is enough|is sufficient|is left|is) to (?:show|prove|check|verify|find)|wts"
    r"|(?:we |to |let we )(?:first |then |next )?(?:show|prove|claim|check"
    r"|verify)|to see|we (?:want|need)(?: to find)?"
    r"|^(?:our )?(?:claim|goal|aim|lemma|theorem|statement)(?: is(?: to (?:show"
    r"|prove))?| :)|^(?:show|prove|showing)"
)
def _aim(reader: Reader, match: re.Match[str]) -> None:
    reader.mode, reader.copula = "aim", False


@PHRASES.add(
    r"(?:is )?(?:contradiction|impossible|absurd|not possible)|contradict(?:s|ing)?|can(?:not|'t| not) happen"
)
def _contradiction(reader: Reader, match: re.Match[str]) -> None:
    reader.say("false", mode="aim" if reader.mode == "aim" else "assert")
    reader.copula, reader.mode = False, "reason"


@PHRASES.add(
    r"(?:suppose|assume) (?:not|otherwise|contrary|opposite|it is not(?= ,"
    r"| $)|it is(?= ,| $))|if not|^otherwise"
)
def _supposing_not(reader: Reader, match: re.Match[str]) -> None:
    reader.say("denial", mode="assume")


@PHRASES.add(r"not psd")
def _supposing_indefinite(reader: Reader, match: re.Match[str]) -> bool:
    if reader.mode == "assume" and reader.copula:
        reader.say("indefinite", reader.subjects[0])
    return reader.mode == "assume" and reader.copula


@PHRASES.add(r"with equality (?:iff|when|if|only (?:when|if|for)|for) (?P<case>R\d+)")
def _equality_case(reader: Reader, match: re.Match[str]) -> bool:
    chain = reader.source.pieces[match["case"]].node
    if plain_zero := bool(chain and chain.text == " =" and chain.args[1] == ZERO):
        reader.say("tight", chain.args[0] if chain else None)
    return plain_zero


@PHRASES.add(r"for (?:example|instance)|e g|eg|(?:as |numeric |numerical )?example")
def _example(reader: Reader, match: re.Match[str]) -> None:
    reader.say("example")


@PHRASES.add(
    r"(?P<name>L\d+)(?: ,| \()?(?: (?:applied |used )?(?:with|to|for|using) (?P<uses>(?:"
    rf"(?:{EXPRESSION}|shift|and|by|with|to|matrix|in place of|instead of|replaced by"
    rf"|as) )*{EXPRESSION})(?! is| has)(?: \))?)?"
)
def _citation(reader: Reader, match: re.Match[str]) -> bool | None:
    piece = reader.source.pieces[match["name"]]
    reader.at = piece.start
    reader.say("cite", *map(reader.node, re.findall(EXPRESSION, match["uses"] or "")), text=piece.text)
    if match[0].endswith("( ") or (" ( " in match[0] and not match[0].endswith(") ")):
        reader.open_bracket()
    elif not reader.outer and reader.mode == "reason":
        reader.mode = "assert"
    return None


@PHRASES.add(
    rf"(?:divid(?:e|ing)|cancel(?:l?ing)?)(?: out| through| both sides)*(?: by)?(?: vector)? (?P<by>{MATHS})"
)
def _dividing(reader: Reader, match: re.Match[str]) -> None:
    reader.say("divide", reader.node(match["by"]))


@PHRASES.add(
    rf"(?P<verb>add|subtract)(?:ing)? (?P<term>{EXPRESSION}) (?:to|from|on) (?:both"
    r" sides|each side)(?: of (?P<of>R\d+))?"
)
def _both_sides(reader: Reader, match: re.Match[str]) -> None:
    reader.node(match["of"])
    reader.say("both_sides", reader.node(match["term"]), text=match["verb"])


@PHRASES.add(r"(?:matrices|matrix (?:multiplication|products?)) (?:commutes?|is commutative)")
def _commuting(reader: Reader, match: re.Match[str]) -> None:
    reader.say("commute")
