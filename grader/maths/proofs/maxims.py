"""General truths that a proof recalls. They are checked on their own, and add no fact to it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from grader.maths.algebra import terms as t
from grader.maths.algebra.instances import World
from grader.maths.algebra.statements import Property, Statement
from grader.maths.meaning.setting import Setting
from grader.maths.notation.passages import Stretch
from grader.maths.proofs.chains import relation
from grader.maths.proofs.kernel import Absurd, Claim
from grader.maths.proofs.ledger import Ledger
from grader.maths.proofs.letters import Letters
from grader.maths.proofs.reading.clauses import Clause
from grader.maths.proofs.reading.phrases import compiled
from grader.maths.proofs.speech import Speech
from grader.maths.proofs.theorem import Theorem
from grader.maths.proofs.theories.spectra import nonzero
from grader.maths.proofs.theories.spectra_phrases import qualities_in
from grader.maths.proofs.theories.suppositions import is_recalled

_GENERIC = compiled("GENERIC$")
_SETTING = Setting(dimensions=("n",))
_FIRST, _SECOND = (t.variable(name, ("n", "n")) for name in "MN")
_OPERATIONS: dict[str, t.Term] = {
    "sum": t.Add((_FIRST, _SECOND)),
    **dict.fromkeys(
        ("entrywise", "elementwise", "element-wise", "hadamard", "schur"), t.Hadamard(_FIRST, _SECOND)
    ),
    "product": t.Multiply(_FIRST, _SECOND),
    "inverse": t.Inverse(_FIRST),
    "transpose": t.Transpose(_FIRST),
}
_ONE_WAY = ("if", "when")


def generic_subject(clause: Clause) -> list[str] | None:
    """Such as "the sum of two symmetric matrices"."""
    for name, items in clause.groups.items():
        words = [item.value if not isinstance(item, Stretch) else "$" for item in items]
        if name not in ("kind", "sort", "q") and _GENERIC.match(
            " ".join([*words, "is"]), 0, len(" ".join(words))
        ):
            return words
    return None


def is_maxim(clause: Clause, subject: Sequence[str], condition: Sequence[Clause]) -> bool:
    """Whether it holds of every matrix of the kind that `subject` names, on `condition` if there is one."""
    term = next((_OPERATIONS[word] for word in subject if word in _OPERATIONS), _FIRST)
    cut = next((at for at, word in enumerate(subject) if word in ("and", "with", "plus")), 0)
    kinds = zip((_FIRST, _SECOND), (subject[: cut or None], subject[cut:]), strict=True)
    given = [
        Property(each, letter)
        for letter, words in kinds
        if letter in term.free
        for each in qualities_in(words)
    ]
    claims, *conditions = (_built(each, term) for each in (clause, *condition) if each.phrase)
    said = [each for built in conditions for each in built]
    converse = not said or clause.defining in _ONE_WAY or _follows((*given, *claims), tuple(said))
    return converse and _follows((*given, *said), tuple(claims))


def _built(clause: Clause, topic: t.Term) -> list[Statement]:
    claims = Speech(clause, Letters(_SETTING, clause.stretches), topic).claims()
    return [each for each in claims if not isinstance(each, Absurd)]


@lru_cache(maxsize=256)
def _follows(given: tuple[Statement, ...], claims: tuple[Statement, ...]) -> bool:
    ledger = Ledger(Theorem(_SETTING, World((_FIRST, _SECOND), ("n",), given), (), {}, {}, {}))
    return all(map(ledger.derived, claims))


def is_definition(ledger: Ledger, letters: Letters, claim: Claim, condition: Sequence[Clause]) -> bool:
    """Whether the formulas of `condition` are what `claim` means: "M is PSD if zᵀMz ≥ 0 for all z"."""
    said: list[Claim] = []
    for clause in condition:
        for stretch in clause.stretches if clause.kind in ("formula", "letter") else ():
            sides = [side.term for side in letters.sides(stretch.sides)]
            if len(sides) > 2:
                return False
            said += [relation(sign.value, *sides) for sign in stretch.relations]
            said += [nonzero(sides[0])] * ("nonzero" in clause.words)
    some = any(clause.mood == "some" for clause in condition)
    return bool(said) and is_recalled(ledger.search.kernel, claim, said, some=some)
