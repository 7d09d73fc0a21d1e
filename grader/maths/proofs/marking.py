"""From the remarks on a proof to its obligations met, its findings, and whether a person must look."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from grader.maths.errors import MathsError
from grader.maths.proofs import phrases, rigour
from grader.maths.proofs.checker import Checker
from grader.maths.proofs.claims import Claim, Ledger, Premise, form
from grader.maths.proofs.declaration import Obligation
from grader.maths.proofs.pieces import Piece
from grader.maths.proofs.rows import Remark, row_at, row_starts
from grader.maths.proofs.theorem import Pattern, Theorem
from grader.model import Finding

_MOST_FINDINGS = 3


@dataclass(frozen=True)
class Marked:
    met: frozenset[str]
    review: bool
    remarks: tuple[Remark, ...]
    findings: tuple[Finding, ...]
    evidence: str


def mark(theorem: Theorem, duties: Mapping[str, Obligation], text: str, pieces: Sequence[Piece]) -> Marked:
    checker = Checker(theorem, phrases.read(pieces, theorem.lemmas))
    # What is left to do is bounded by what the checker has done, so it gets an allowance of its own.
    checker.ledger.work[0] = 0
    end = pieces[-1].start if pieces else 0
    try:
        _soften_jumps(checker)
        proved = _settle_goals(checker)
        shown = _obligations_shown(checker, duties)
    except MathsError as error:
        checker.remarks.append(Remark(end, "undecided", error.reason, "unread"))
        proved, shown = False, set()
    remarks = [*checker.remarks, *_suppositions(checker, proved)]
    clean = all(remark.mark == "verified" for remark in remarks)
    skipped = [name for name, duty in duties.items() if duty.waypoints and name not in shown]
    if clean and (not proved or skipped):
        remarks.append(_shortfall(checker, duties, skipped, proved, end))
    if clean and proved and not skipped:
        shown = set(duties)
    wrong = any(remark.mark == "wrong" for remark in remarks)
    unread = any(remark.code == "unread" for remark in remarks)
    lacking = any(not duty.concludes and name not in shown for name, duty in duties.items())
    review = shown != set(duties) and (not wrong or (unread and lacking))
    findings = tuple(_findings(checker, remarks, pieces, review))
    evidence = "counterexample" if any(remark.detail for remark in remarks) else "algebra"
    return Marked(frozenset(shown), review, tuple(remarks), findings, evidence)


def _soften_jumps(checker: Checker) -> None:
    """Working that comes after a claim may be its justification, so a person must judge the order."""
    for place, goal in checker.jumps.items():
        if rigour.has_work(goal, checker.ledger):
            checker.remarks[place] = replace(checker.remarks[place], mark="undecided")


def _settle_goals(checker: Checker) -> bool:
    """Once the student has concluded, a part of the goal that was shown and not named counts too."""
    checker.universal = set()
    for goal in checker.theorem.goals if checker.concluded else ():
        if not checker.established(goal) and (found := checker.follows(goal)):
            checker.ledger.add(goal, found.support)
    return checker.concluded and all(map(checker.established, checker.theorem.goals))


def _suppositions(checker: Checker, proved: bool) -> Iterator[Remark]:
    theorem_only = [p for p in checker.extra if p.claim and not p.claim.symbols & checker.ledger.free.keys()]
    certain = (
        len(checker.extra) == 1
        and not proved
        and not checker.skimmed
        and all(r.mark == "verified" for r in checker.remarks)
    )
    for premise in checker.extra:
        numeric = premise.claim and premise.claim.kind == "=" and not premise.claim.args[1].symbols
        code = "numeric-example" if numeric else "extra-assumption"
        note = "One value is an example, and not a proof" if numeric else "The theorem does not grant this"
        wrong = certain and premise in theorem_only and _goal_rests_on(checker, premise)
        yield Remark(premise.at, "wrong" if wrong else "undecided", note, code)


def _goal_rests_on(checker: Checker, premise: Premise) -> bool:
    goals = checker.theorem.goals
    return any(premise in fact.support and any(map(fact.claim.says, goals)) for fact in checker.ledger.facts)


def _obligations_shown(checker: Checker, duties: Mapping[str, Obligation]) -> set[str]:
    theorem, ledger = checker.theorem, checker.ledger
    doubtful = {*checker.extra}
    facts = [
        f
        for f in ledger.facts
        if f.written and not any(p.kind == "doubt" or p in doubtful for p in f.support)
    ]
    written = list(rigour.written_terms(ledger, theorem.goals)) if any(theorem.waypoints.values()) else []
    claims = [fact.claim for fact in facts]
    return {
        name
        for name in duties
        if any(_is_stated(pattern, claims, ledger) for pattern in theorem.shows.get(name, ()))
        or any(rigour.passes(waypoint, written) for waypoint in theorem.waypoints.get(name, ()))
    }


def _is_stated(pattern: Pattern, claims: Sequence[Claim], ledger: Ledger) -> bool:
    own = ledger.free.values()
    for choice in product(*([term for term in own if term.shape == each.shape] for each in pattern.letters)):
        ledger.spend(len(claims))
        wanted = pattern.with_values(
            {each.name: term for each, term in zip(pattern.letters, choice, strict=True)}
        )
        if all(any(_is_written_as(each, claim) for claim in claims) for each in wanted):
            return True
    return False


def _is_written_as(wanted: Claim, claim: Claim) -> bool:
    """Symbols must show too, since A − kI has the same normal form as A + λI − (k + λ)I."""
    identity = wanted.kind == "=" and not wanted.gap
    worked = not identity or len({arg.bare for arg in claim.args}) > 1
    return wanted.says(claim) and wanted.symbols <= claim.symbols and worked


def _shortfall(
    checker: Checker, duties: Mapping[str, Obligation], skipped: Sequence[str], proved: bool, end: int
) -> Remark:
    """Why a proof with no bad line is still not complete."""
    if proved:
        missing = " ".join(duties[name].text for name in skipped)
        goal_sides = [form(arg) for goal in checker.theorem.goals for arg in goal.args]
        steps = sum(form(side) in goal_sides for side, _, _ in checker.ledger.sides("=")) // 2
        bare = len(skipped) == sum(bool(duty.waypoints) for duty in duties.values()) and steps <= 1
        bare = bare and not checker.skimmed and not any(term.args for term in checker.mentioned)
        return Remark(end, "wrong" if bare else "undecided", "Steps are missing", "bare-jump", missing)
    open_goals = [goal for goal in checker.theorem.goals if not checker.established(goal)]
    if checker.extra or any(fact.claim.says(goal) for fact in checker.ledger.facts for goal in open_goals):
        return Remark(
            end, "undecided", "The conclusion still rests on something that was supposed", "undecided"
        )
    try:
        idle = any(
            not rigour.has_work(goal, checker.ledger) and not checker.follows(goal) for goal in open_goals
        )
        idle = idle and not checker.skimmed and all(r.note != "general fact" for r in checker.remarks)
    except MathsError:
        idle = False
    note = "The proof stops before it reaches all that was to be proved"
    return Remark(end, "wrong" if idle else "undecided", note, "no-conclusion")


def _findings(
    checker: Checker, remarks: Sequence[Remark], pieces: Sequence[Piece], review: bool
) -> Iterator[Finding]:
    starts = row_starts(pieces)
    bad = [remark for remark in remarks if remark.mark != "verified"]
    bad.sort(key=lambda remark: (remark.mark != "wrong", remark.code == "undecided", remark.at))
    lines = {(row_at(starts, remark.at), remark.code): remark for remark in reversed(bad)}
    for remark in [remark for remark in bad if remark in lines.values()][:_MOST_FINDINGS]:
        message = f"Line {row_at(starts, remark.at) + 1}: {remark.note}."
        yield Finding(f"proof-{remark.code}", message, remark.hint, remark.detail)
    said = {(each.kind, each.nodes, each.text) for each in checker.everything}
    for code, (pitfall, triggers) in checker.theorem.pitfalls.items() if bad else ():
        named = any(f"proof-{remark.code}" in pitfall.when or remark.code in pitfall.when for remark in bad)
        if named or any((each.kind, each.nodes, each.text) in said for each in triggers):
            yield Finding(code, pitfall.message, pitfall.hint)
    if review:
        yield Finding("proof-review", "The checker could not decide this proof, so a person will mark it.")
