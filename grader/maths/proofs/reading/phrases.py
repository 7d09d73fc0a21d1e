"""How a theory says which words make which claim.

A phrase is a regular expression over a sentence whose words and formulas are parted by single spaces.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.maths.algebra.statements import Eigenvalue, Relation
from grader.maths.algebra.terms import Sign, Term
from grader.maths.proofs.kernel import Claim

_PARTS = {
    "TERMS": r"(?:both )?TERM(?:(?: ,| and| , and) TERM)*",
    "TERM": r"\$\d+z?",  # a formula with no relation in it
    "ZERO": r"\$\d+z",
    "RELATION": r"@\d+z?",
    "NONZERO": r"@\d+z",  # v ≠ 0
    "TAIL": r"~\d+z?",  # it begins with a relation
    "GE0": r"~\d+z",
    "IT": (
        r"(?:it|this|that(?= is [a-z]* ?(?:pos|neg|nonneg|~))|which|they|these|all|(?:the|"
        r"this|our) matrix|the (?:right|left) side|the hessian(?: matrix)?)"
    ),
    "SUM": (
        r"(?:the|this|their) (?:sum|product|expression|quadratic form|"
        r"second derivative|result|last (?:term|expression))"
    ),
    "IS": (
        r"(?:is|are|be|being|were|would be|(?:must|will)(?: also)? be|has to be)(?: (?:indeed|also|"
        r"thus|therefore|always|still|all|both|then|just|clearly|again|itself))*"
    ),
}


class Spoken(Protocol):
    """What a phrase matched. A builder raises LookupError if that makes no statement."""

    goals: Sequence[Claim]
    eigenvalues: Sequence[Eigenvalue]  # the latest first

    def words(self, group: str) -> list[str]: ...

    def term(self, group: str, kind: str = "") -> Term | None: ...

    def subjects(self, group: str) -> list[Term]:
        """Its formulas, or what "it" stands for."""

    def matrices(self, group: str) -> list[Term]: ...

    def relation(self, group: str) -> tuple[Sign, Term] | None: ...

    def further(self, group: str) -> list[Relation]:
        """What follows the first relation of `≥ λ > 0`."""

    def unnamed_eigenvalue(self) -> Term: ...


@dataclass(frozen=True, eq=False)
class Phrase:
    pattern: re.Pattern[str]
    build: Callable[[Spoken], list[Claim]]


def compiled(pattern: str) -> re.Pattern[str]:
    while found := re.search(rf"(?<![A-Z])(?:{'|'.join(_PARTS)})(?![A-Z])", pattern):
        pattern = f"{pattern[: found.start()]}(?:{_PARTS[found[0]]}){pattern[found.end() :]}"
    return re.compile(rf"(?:{pattern})(?= |$)")


def phrase(pattern: str, build: Callable[[Spoken], list[Claim]]) -> Phrase:
    return Phrase(compiled(pattern), build)
