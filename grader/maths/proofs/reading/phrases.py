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
        r"(?:it|this|that(?= is| cannot)|which|they|these|both(?: matrices| kernels)?|all(?: of them)?|"
        r"GENERIC|the (?:right|left) side|"
        r"(?:the|this|that|our) (?:(?:square|sized|resulting|new|gram|hessian|covariance|kernel|hat|"
        r"above) )*matrix|"
        r"the hessian|its (?:inverse|transpose)|(?:the|this|their) (?:resulting )?"
        r"(?:sum|product|combination|function|kernel|inverse)"
        r"(?: of the (?:two )?matrices)?)"
    ),
    # Any matrix of some kind, as the subject of a general truth.
    "GENERIC": (
        r"(?:(?:(?:a|the) )?(?:sum|(?:(?:entrywise|elementwise|element-wise|hadamard|schur) )?product|"
        r"inverse|transpose) of (?:two )?)?KIND(?: (?:and|with|plus) KIND)?"
    ),
    "KIND": (
        r"(?:(?:an?|any|every|each) (?:QUALITY )*matrix|(?:all )?(?:QUALITY )*matrices|"
        r"(?<!the )(?<!this )(?:QUALITY )+matrix)"
    ),
    "QUALITY": r"(?:real|square|symmetric|diagonal|orthogonal|invertible|idempotent|psd|pd)",
    "SUM": (
        r"(?:(?:the|this|their|that) (?:(?:whole|last|above|entire) )?(?:sum|product|expression|quantity|"
        r"quadratic form|second derivative|result|determinant|numerator|denominator)|PART)"
    ),
    "PART": (
        r"(?:the|this) (?:(?:first|second|third|last|middle|cross|other|remaining|final)"
        r"(?: (?:term|summand|factor|one))?|term|former|latter)"
    ),
    "IS": (
        r"(?:is|are|(?:to )?be|being|were|would be|(?:must|will)(?: also| always)? be|has to be)"
        r"(?: (?:indeed|also|"
        r"thus|therefore|always|still|both|then|just|clearly|obviously|all|again|itself|in fact|now|simply|"
        r"actually|necessarily))*"
    ),
    "HAS": r"(?:(?:also|indeed|thus|therefore|then|must|will|would) )*(?:has|have)",
}


class Spoken(Protocol):
    """What a phrase matched. A builder raises LookupError if that makes no statement."""

    goals: Sequence[Claim]
    aims: Sequence[Claim]  # what the student has set out to show, the latest first, and then the goals
    eigenvalues: Sequence[Eigenvalue]  # the latest first
    relations: Sequence[Relation]  # those established so far, the latest first
    guessed: bool  # a builder sets it if the claim is more than was said, and so not the student's if false

    def words(self, group: str) -> list[str]: ...

    def term(self, group: str, kind: str = "") -> Term | None: ...

    def subjects(self, group: str) -> list[Term]:
        """Its formulas, or what "it" stands for."""

    def matrices(self, group: str) -> list[Term]: ...

    def parts(self) -> list[Term]:
        """The terms of the last sum that was written."""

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


def known(*truths: str) -> Phrase:
    """General truths for which there is no statement. They say nothing of the theorem, and give no fact."""
    return phrase("|".join(truths), lambda said: [])
