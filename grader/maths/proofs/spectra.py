"""Phrases about eigenvalues, eigenvectors and null spaces."""

from __future__ import annotations

import re

from grader.maths.proofs.reader import (
    ADJECTIVE,
    EXPRESSION,
    MATHS,
    OF,
    QUANTIFIER,
    SIGNS,
    Phrases,
    Reader,
)
from grader.maths.proofs.sentences import ZERO
from grader.maths.proofs.statements import Mode
from grader.maths.proofs.syntax import Node

PHRASES = Phrases()


@PHRASES.add(
    rf"(?:adding {EXPRESSION}(?: to (?P<base>{EXPRESSION}))? |(?:this|which|it) )?"
    rf"(?:shifts|increases|raises|moves) {QUANTIFIER}"
    rf"eigenvalues?{OF}(?: up)? by (?P<by>{EXPRESSION})"
)
def _shifting(reader: Reader, match: re.Match[str]) -> None:
    reader.say("shifts", None, reader.node(match["base"] or match["of"]), reader.node(match["by"]))
    reader.about(None, spectral=True)


@PHRASES.add(
    rf"(?:(?P<before>{EXPRESSION}) (?:plus|exceeds) )?{QUANTIFIER}"
    rf"(?:(?:eigenvalues?|those|ones?) of (?P<base>{EXPRESSION})|those|these)"
    r"(?(before)| (?:, )?(?:each )?(?:plus|(?:shifted|increased|moved"
    rf"|raised)(?: up)? by) (?P<by>{EXPRESSION}))"
)
def _shifted(reader: Reader, match: re.Match[str]) -> bool | None:
    if not (reader.copula and reader.spectral):
        return False
    reader.say(
        "shifts", reader.subjects[0], reader.node(match["base"]), reader.node(match["by"] or match["before"])
    )
    return None


@PHRASES.add(rf"(?:no|none of) {QUANTIFIER}eigenvalues?{OF} (?:can )?is (?P<value>{EXPRESSION}|negative)")
def _no_eigenvalue(reader: Reader, match: re.Match[str]) -> None:
    reader.about(reader.node(match["of"]))
    _lacks_eigenvalue(reader, match)


@PHRASES.add(
    r"has no (?:eigenvalues? (?:is |of |equal to |is to )?)?"
    rf"(?P<value>{EXPRESSION}|negative)(?:(?: as)? eigenvalues?)?"
)
def _lacks_eigenvalue(reader: Reader, match: re.Match[str]) -> bool | None:
    if "eigenvalue" not in match[0]:
        return False
    if match["value"] == "negative":
        reader.say("spectrum", reader.subjects[0], ZERO, text="≥")
    else:
        reader.say("not_eigenvalue", reader.subjects[0], reader.node(match["value"]))
    return None


@PHRASES.add(rf"(?:none|no one)(?: of (?:them|these|which))? (?:can )?is (?P<value>{EXPRESSION})")
def _none_is(reader: Reader, match: re.Match[str]) -> None:
    reader.say("not_eigenvalue", None, reader.node(match["value"]))


@PHRASES.add(rf"not (?:among )?{QUANTIFIER}(?:eigenvalues?|them){OF}")
def _not_eigenvalue(reader: Reader, match: re.Match[str]) -> bool | None:
    if not reader.copula:
        return False
    reader.say("not_eigenvalue", matrix := reader.node(match["of"]), reader.subjects[0])
    reader.about(matrix)
    return None


@PHRASES.add(rf"has (?:only |all )?(?:real )?(?P<sign>{'|'.join(SIGNS)}) eigenvalues(?: only)?")
def _signed_eigenvalues(reader: Reader, match: re.Match[str]) -> None:
    reader.say("spectrum", reader.subjects[0], ZERO, text=SIGNS[match["sign"]])


@PHRASES.add(
    rf"(?P<pair>{EXPRESSION}) is {QUANTIFIER}(?:eigenpair|eigenvalue eigenvector pair){OF}"
    rf"|eigenpair (?P<late>{EXPRESSION})(?: of (?P<whose>{EXPRESSION}))?"
)
def _eigenpair(reader: Reader, match: re.Match[str]) -> bool | None:
    pair = reader.node(match["pair"] or match["late"])
    if pair is None or pair.op != "list" or len(pair.args) != 2:
        return False
    reader.guessed = False
    mode: Mode = "assume" if match["late"] else reader.mode
    reader.say("eigenvector", reader.node(match["of"] or match["whose"]), *pair.args, mode=mode)
    return None


_VALUE = (
    r"(?: ,)?(?: (?:for|with|of|at|whose|and) (?:its |this |that |new |same )?(?:eigenvalue "
    rf"(?:is )?)?(?P<value>{EXPRESSION})(?! is| has)| (?:for|with) (?:this|that|same) eigenvalue)?"
)


@PHRASES.add(
    rf"(?P<has>has )?{QUANTIFIER}(?P<adjectives>(?:{ADJECTIVE} )*)eigenvectors?"
    rf"(?: ,)?(?: (?:say )?(?P<name>{MATHS}))?"
    rf"(?: in (?P<size>D\d+))?{OF}{_VALUE}(?: of (?P<late>{EXPRESSION}))?"
)
def _eigenvector(reader: Reader, match: re.Match[str]) -> bool | None:
    subject, predicate = reader.subjects[0], reader.copula and not match["name"]
    if not predicate and not match["name"]:
        return False
    if not predicate and reader.mode in ("assert", "reason"):
        reader.mode = "exists"
    before = len(reader.said)
    vector = subject if predicate else reader.node(match["name"])
    matrix = reader.node(match["of"] or match["late"])
    value = reader.node(match["value"])
    earlier = next((said for said in reversed(reader.said) if said.kind == "eigenvalue"), None)
    if earlier and not predicate and not matrix and not value:
        matrix, value = earlier.nodes
    elif match["has"]:
        matrix = matrix or subject
    reader.guessed = reader.guessed and predicate
    reader.say("eigenvector", matrix, value, vector)
    reader.said.insert(before, reader.said.pop())
    reader.about(vector)
    reader.describe(f"{match['adjectives']} {match['size'] or ''}".replace("arbitrary", ""))
    return None


@PHRASES.add(
    rf"has (?:(?P<early>{EXPRESSION}) (?:as )?(?:one of )?(?:its )?eigenvalues?|"
    rf"(?:some )?eigenvalue(?P<all>s)? (?P<value>{MATHS}))"
)
def _has_eigenvalue(reader: Reader, match: re.Match[str]) -> None:
    before, matrix = len(reader.said), reader.subjects[0]
    reader.say(
        "eigenvalues" if match["all"] else "eigenvalue", matrix, reader.node(match["early"] or match["value"])
    )
    reader.said.insert(before, reader.said.pop())
    if match["all"]:
        reader.about(matrix, spectral=True)


@PHRASES.add(rf"(?:its |new )?eigenvalue is (?P<value>{EXPRESSION})")
def _its_eigenvalue(reader: Reader, match: re.Match[str]) -> None:
    reader.say("eigenvalue", None, reader.node(match["value"]))


@PHRASES.add(
    rf"(?:(?P<owner>{EXPRESSION}) 's )?{QUANTIFIER}(?P<adjectives>(?:{ADJECTIVE} )*)(?:(?P<least>smallest) )?"
    rf"eigenvalue(?P<plural>s)?(?: (?P<name>{MATHS}))?{OF}"
)
def _eigenvalue(reader: Reader, match: re.Match[str]) -> bool | None:
    matrix = reader.node(match["of"] or match["owner"])
    if match["least"] and (reader.copula or match["name"]):
        return False
    reader.copula = reader.awaited or (reader.copula and match[0].startswith("eigenvalue "))
    if reader.copula and not match["name"] and not reader.spectral:
        reader.say("eigenvalue", matrix, reader.subjects[0])
    elif match["name"]:
        before, bound = len(reader.said), reader.mode in ("assert", "reason")
        name = reader.node(match["name"])
        reader.guessed = False
        reader.say("eigenvalue", matrix, name, mode="maybe" if bound else None)
        reader.said.insert(before, reader.said.pop())
        reader.about(name)
    elif match["adjectives"].strip() in ("", "real") and not reader.copula and "some" not in match[0]:
        if reader.mode == "exists":
            reader.unread("eigenvalues")
        reader.about(matrix, spectral=True)
        reader.idle = True
    else:
        return False
    reader.describe(match["adjectives"].replace("arbitrary", ""))
    return None


@PHRASES.add(
    rf"(?:null ?space|kernel) of (?P<of>{EXPRESSION}) (?:contains|has) (?:some )?"
    rf"nonzero (?:vector )?(?P<name>{EXPRESSION})"
)
def _kernel_vector(reader: Reader, match: re.Match[str]) -> None:
    reader.mode, reader.guessed = "exists", False
    reader.about(reader.node(match["name"]))
    _in_kernel(reader, match)
    reader.describe("nonzero")


@PHRASES.add(
    rf"(?:its )?(?:null ?space|kernel){OF} (?:is|contains) (?P<how>trivial|"
    rf"(?:only )?{EXPRESSION}(?: only)?|nonzero)"
)
def _kernel(reader: Reader, match: re.Match[str]) -> bool | None:
    named = re.search(EXPRESSION, match["how"])
    if named and (reader.node(named[0]) != ZERO or ("contains" in match[0] and "only" not in match["how"])):
        return False
    reader.about(matrix := reader.node(match["of"]))
    reader.say("singular" if match["how"] == "nonzero" else "invertible", matrix)
    return None


@PHRASES.add(rf"(?:lies |lie )?in (?:null ?space|kernel) of (?P<of>{EXPRESSION})")
def _in_kernel(reader: Reader, match: re.Match[str]) -> bool | None:
    matrix, vector = reader.node(match["of"]), reader.subjects[0]
    if matrix is None or vector is None:
        return False
    product = Node("product", (Node("group", (matrix,)), vector), "  ", matrix.start)
    reader.say("link", product, ZERO, text="=")
    return None


@PHRASES.add(rf"root of characteristic (?:polynomial|equation) of (?P<of>{EXPRESSION})")
def _root(reader: Reader, match: re.Match[str]) -> None:
    reader.say("eigenvalue", reader.node(match["of"]), reader.subjects[0])
