"""Takes a proof's text through the reader and the checker."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from grader.maths import limits
from grader.maths.algebra import terms as t
from grader.maths.errors import TooLarge
from grader.maths.lines import Remark
from grader.maths.notation.macros import Expanded, closing_brace, expand, macros_in
from grader.maths.notation.passages import Stretch
from grader.maths.notation.tokens import Token
from grader.maths.proofs.chains import Chains
from grader.maths.proofs.checker import Checker
from grader.maths.proofs.ledger import PHRASES, Ledger
from grader.maths.proofs.letters import Letters
from grader.maths.proofs.reading.clauses import clauses_of, vocabulary
from grader.maths.proofs.reading.items import items_of, sentences_of
from grader.maths.proofs.reading.spellings import MEMBERSHIP, Membership, membership
from grader.maths.proofs.theorem import Theorem

# A reason in a tag, and a heading, are read like any other words.
_TAGS = macros_in(
    [r"\def\tag#1{\quad\text{(#1)}} \def\boxed#1{#1}"]
    + [rf"\def\{heading}#1{{#1. }}" for heading in ("paragraph", "section", "subsection", "subsubsection")]
)
_NUMBERED_TAG = re.compile(r"\\tag\*?\{\s*(?:[\d.]+[a-z]?|\*+|\\star)\s*\}|(?<=section)\*|(?<=\\tag)\*")
_BRACE = re.compile(r"\\(?:under|over)brace\s*(?=\{)")
_NOTE = re.compile(r"\s*[_^]\s*(?=\{\s*(?:[<>=≥≤]|\\[gl]e))")

_Member = tuple[Sequence[Token], Membership]
Sized = set[tuple[str, tuple[str, ...]]]  # each letter, with the sizes that the student gave it


def written_out(text: str) -> Expanded:
    """With macros expanded, and each claim that stands under a brace as a line of its own at the end."""
    written = expand(_NUMBERED_TAG.sub(lambda found: " " * len(found[0]), text), _TAGS)
    for found in _BRACE.finditer(text):
        end = closing_brace(text, found.end())
        if end and (note := _NOTE.match(text, end + 1)) and (last := closing_brace(text, note.end())):
            claim = f" . ${text[found.end() + 1 : end]} {text[note.end() + 1 : last]}$"
            line = expand(claim, macros_in([text])).text
            origins = [*written.origins[:-1], *[found.start()] * len(line), last]
            written = Expanded(written.text + line, origins)
    return written


def followed(theorem: Theorem, text: str) -> tuple[Checker, Sized]:
    """The checker after the last clause."""
    setting = theorem.setting
    kernels = sorted({name[0] for name, value in setting.values.items() if value.is_square} & {"K", "k"})
    if any(each.random for each in setting.world.symbols) and "E" not in setting.names:
        text = re.sub(r"(?<![A-Za-z\\{])E(?= ?[A-Z](?![a-z]))", "𝔼", text)  # EX
    items = items_of(text, setting.names, vocabulary(PHRASES), list(theorem.lemmas), kernels)
    stretches = [item for item in items if isinstance(item, Stretch)]
    if sum(len(each.sides) for each in stretches) > 2 * limits.PROOF_STATEMENTS:
        raise TooLarge(f"A proof may have at most {limits.PROOF_STATEMENTS} statements")
    ledger, letters = Ledger(theorem), Letters(setting, stretches)
    checker, members = Checker(ledger, letters, Chains(ledger, letters)), list(_members(text, stretches))
    for tokens, each in members:
        letters.sorts.setdefault(tokens[0].value, ("number", "vector", "matrix")[len(each.sizes)])
    sentences = [clauses_of(sentence, PHRASES) for sentence in sentences_of(items, text)]
    checker.prepare([clause for sentence in sentences for clause in sentence])
    for sentence in sentences:
        checker.follow(sentence)
    ledger.settle()
    ledger.remarks += _wrong_sizes(letters, members)
    return checker, {(tokens[0].value, each.sizes) for tokens, each in members}


def _members(text: str, stretches: Sequence[Stretch]) -> Iterator[_Member]:
    for each in map(membership, MEMBERSHIP.finditer(text)):
        before = [stretch for stretch in stretches if stretch.start < each.start][-1:]
        sides = (side for stretch in before for side in stretch.sides)
        yield from ((side, each) for side in sides if 0 < len(side) < 3 and side[-1].end <= each.start)


def _wrong_sizes(letters: Letters, members: Sequence[_Member]) -> Iterator[Remark]:
    setting = letters.theorem
    # The writer has letters of their own for the sizes if they have given the theorem's symbols sizes too.
    relettered = any(tokens[0].value in setting.names for tokens, _ in members)
    for tokens, each in members:
        name, span = tokens[0].value, (tokens[0].start, each.start)
        declared, own = setting.values.get(name) if len(tokens) == 1 else None, letters.own(name)
        if declared and len({*each.sizes}) != len({*declared.shape} - {"1"}):
            code = "not-square" if each.sizes[1:] else "shape"
            yield Remark(*span, "undecided", f"{name} is {t.describe(declared.shape)}", code)
        others = [(size,) for size in setting.dimensions if own and size != own.shape[0]]
        if own and own.is_vector and not relettered and each.sizes in others:
            yield Remark(*span, "undecided", f"{name} must be {t.describe(own.shape)} here", "shape")
