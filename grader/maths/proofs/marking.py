"""From a proof's text to the obligations that it meets, what is wrong with it, and who decides."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from grader.maths import limits
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import substitute
from grader.maths.algebra.effort import alike, restates
from grader.maths.algebra.statements import Eigenvalue, Minimum, Relation
from grader.maths.algebra.terms import Term
from grader.maths.errors import MathsError, TooLarge
from grader.maths.lines import Lines, Remark
from grader.maths.notation.macros import Expanded, closing_brace, expand, macros_in
from grader.maths.notation.passages import Stretch
from grader.maths.proofs.chains import Chains
from grader.maths.proofs.checker import Checker
from grader.maths.proofs.declaration import Obligation, Pitfall
from grader.maths.proofs.faults import MENDED, doubts, suppositions
from grader.maths.proofs.kernel import Absurd, Claim, Fact, terms_of, with_terms
from grader.maths.proofs.ledger import PHRASES, Ledger
from grader.maths.proofs.letters import Letters
from grader.maths.proofs.products import parts_of, summands
from grader.maths.proofs.reading.clauses import clauses_of, vocabulary
from grader.maths.proofs.reading.items import items_of, sentences_of
from grader.maths.proofs.reading.spellings import MEMBERSHIP, membership
from grader.maths.proofs.search import Search, is_equation, says, steps_of
from grader.maths.proofs.shown import arrives, is_shown, links_of
from grader.maths.proofs.theorem import Pattern, Theorem, patterns_of
from grader.model import Finding, Json

Verdict = Literal["correct", "wording-only", "marked down", "review"]
_MOST_FINDINGS = 3
_TAGS = macros_in([r"\def\tag#1{\quad\text{(#1)}}"])  # a reason in a tag is read like any other
_NUMBERED_TAG = re.compile(r"\\tag\*?\{\s*(?:[\d.]+[a-z]?|\*+|\\star)\s*\}")
_BRACE = re.compile(r"\\(?:under|over)brace\s*(?=\{)")
_NOTE = re.compile(r"\s*[_^]\s*(?=\{\s*(?:[<>=≥≤]|\\[gl]e))")
_REVIEW = Finding("proof-review", "The checker could not decide this proof, so a person will mark it.")


@dataclass(frozen=True)
class Marked:
    verdict: Verdict
    met: frozenset[str]
    findings: tuple[Finding, ...]
    rows: tuple[Json, ...]
    evidence: str = ""
    facts: tuple[Fact, ...] = ()


def mark(
    theorem: Theorem, duties: Mapping[str, Obligation], pitfalls: Mapping[str, Pitfall], text: str
) -> Marked:
    try:
        if len(text) > limits.PROOF_CHARACTERS:
            raise TooLarge(f"A proof may have at most {limits.PROOF_CHARACTERS:,} characters")
        written = expand(_NUMBERED_TAG.sub(lambda found: " " * len(found[0]), text), _TAGS)
        return _marked(theorem, duties, pitfalls, text, _with_notes(text, written))
    except MathsError as error:
        shown = text[: limits.PROOF_CHARACTERS]
        rows = Lines(shown, Expanded(shown, range(len(shown) + 1))).rows(())
        return Marked("review", frozenset(), (Finding("proof-unread", f"{error.reason}."), _REVIEW), rows)


def _with_notes(text: str, written: Expanded) -> Expanded:
    """With each claim that stands under a brace as a line of its own, at the end."""
    for found in _BRACE.finditer(text):
        end = closing_brace(text, found.end())
        if end and (note := _NOTE.match(text, end + 1)) and (last := closing_brace(text, note.end())):
            line = expand(
                f". ${text[found.end() + 1 : end]} {text[note.end() + 1 : last]}$", macros_in([text])
            ).text
            written = Expanded(
                written.text + line, [*written.origins[:-1], *[found.start()] * len(line), last]
            )
    return written


def _followed(theorem: Theorem, text: str) -> tuple[Checker, set[tuple[str, tuple[str, ...]]]]:
    """The checker after the last clause, and each letter with the sizes that the student gave it."""
    setting = theorem.setting
    kernels = sorted(
        {name[0] for name, value in setting.values.items() if value.is_square and name[0] in "Kk"}
    )
    memberships = [membership(found) for found in MEMBERSHIP.finditer(text)]
    items = items_of(text, setting.names, vocabulary(PHRASES), list(theorem.lemmas), kernels)
    stretches = [item for item in items if isinstance(item, Stretch)]
    if sum(len(each.sides) for each in stretches) > 2 * limits.PROOF_STATEMENTS:
        raise TooLarge(f"A proof may have at most {limits.PROOF_STATEMENTS} statements")
    ledger, letters = Ledger(theorem), Letters(setting, stretches)
    checker = Checker(ledger, letters, Chains(ledger, letters))
    sized = set()
    for each in memberships:
        before = [stretch for stretch in stretches if stretch.start < each.start][-1:]
        for tokens in (
            side
            for stretch in before
            for side in stretch.sides
            if side and side[-1].end <= each.start and len(side) < 3
        ):
            name = tokens[0].value
            sized.add((name, each.sizes))
            checker.letters.sorts.setdefault(name, ("number", "vector", "matrix")[len(each.sizes)])
            declared = setting.values.get(name) if len(tokens) == 1 else None
            if declared and len({*each.sizes}) != len({*declared.shape} - {"1"}):
                note = f"{name} is {t.describe(declared.shape)}"
                checker.ledger.remark(
                    Remark(
                        tokens[0].start,
                        each.start,
                        "undecided",
                        note,
                        "not-square" if each.sizes[1:] else "shape",
                    )
                )
    sentences = [clauses_of(sentence, PHRASES) for sentence in sentences_of(items, text)]
    checker.prepare([clause for sentence in sentences for clause in sentence])
    for sentence in sentences:
        checker.follow(sentence)
    checker.ledger.settle()
    # The writer's letters for the sizes are their own only if they have given the theorem's symbols sizes
    # too.
    for name, sizes in sorted(sized) if not {name for name, _ in sized} & setting.names else ():
        own = checker.letters.own(name)
        if (
            own
            and len(sizes) == 1
            and sizes[0] in setting.dimensions
            and own.is_vector
            and own.shape[0] != sizes[0]
        ):
            at = next(each.start for each in memberships if each.sizes == sizes)
            checker.ledger.remark(
                Remark(at, at, "undecided", f"{name} must be {t.describe(own.shape)} here", "shape")
            )
    return checker, sized


def _marked(
    theorem: Theorem,
    duties: Mapping[str, Obligation],
    pitfalls: Mapping[str, Pitfall],
    text: str,
    written: Expanded,
) -> Marked:
    checker, sized = _followed(theorem, written.text)
    ledger, lines, end = checker.ledger, Lines(text, written), len(written.text.rstrip()) - 1
    proofs = [_proof_of(checker, goal) for goal in theorem.goals]
    remarks = [*ledger.remarks, *doubts(ledger, proved=all(proofs)), *suppositions(ledger)]
    met = {name for name in duties if _is_met(ledger, name)}
    skipped = [duty.text for name, duty in duties.items() if duty.waypoints and name not in met]
    unread = [each for each in remarks if each.code == "unread"]
    faults = [each for each in remarks if each.mark != "verified" and each.code != "unread"]
    if not faults and (skipped or not all(proofs)):
        faults = [_shortfall(checker, skipped, end)]
        remarks += faults
    rows = lines.rows(remarks, checker.chains.typeset())
    facts = tuple(ledger.search.facts)
    if not faults:
        if not unread:
            return Marked("correct", frozenset(duties), (), rows, "sampling", facts)
        words = "; ".join(
            f"“{lines.quote(each)[:80]}”" for each in sorted(unread, key=lambda each: each.start)[:8]
        )
        message = (
            "The mathematics is verified and complete. A person will look "
            f"at these words, which were not read: {words}."
        )
        finding = Finding(
            "proof-wording-only", message, "Reword them or leave them out, and the proof is marked at once."
        )
        return Marked("wording-only", frozenset(duties), (finding,), rows, "sampling", facts)
    if not unread and not all(proofs) and not any(each.mark == "wrong" for each in faults):
        faults = _omissions(checker, faults, end)
        rows = lines.rows([*faults, *remarks], checker.chains.typeset())
    final = not unread and _is_certain(ledger, faults) and not (all(proofs) and not skipped)
    findings = [
        *_findings(lines, faults, unread),
        *_pitfalls(pitfalls, faults, sized, ledger),
        *[_REVIEW] * (not final),
    ]
    evidence = "counterexample" if any(each.detail for each in faults) else "sampling"
    return Marked(
        "marked down" if final else "review", frozenset(met), tuple(findings), rows, evidence, facts
    )


def _proof_of(checker: Checker, goal: Claim) -> Fact | None:
    """The goal as a fact that rests on nothing supposed, if the student has both shown it and arrived at
    it.
    """
    ledger, search = checker.ledger, checker.ledger.search
    if (
        isinstance(goal, Relation)
        and goal.sign == "="
        and not (
            arrives(search, goal.left, goal.right)
            if any(ledger.theorem.waypoints.values())
            else is_shown(search, goal.left, goal.right)
        )
    ):
        search.refused.append(goal)
        return None
    search.changed()
    fact = ledger.derived(goal)
    if not fact or fact.assumptions:
        return None
    said = [*(each.claim for each in search.stated), *ledger.achieved]
    said += [Eigenvalue(each.matrix, each.value) for each in said if isinstance(each, Eigenvalue)]
    if (
        is_equation(goal)
        or isinstance(goal, Minimum)
        or any(says(search.kernel, each, goal) for each in said)
    ):
        return fact
    # A contradiction concludes, and so may words that were not read: a person will see those.
    last = search.stated[-1].claim if search.stated else None
    unread = [each.start for each in ledger.remarks if each.code == "unread"]
    if isinstance(last, Absurd) or max(unread, default=-1) >= checker.letters.since:
        return fact
    partial = any(says(search.kernel, each, other) for each in said for other in search.goals)
    if ledger.theorem.shows and not (checker.concluded or (partial and fact.by == "definition")):
        return None  # the question gives marks for the conclusion
    # With no conclusion, the proof must end on what gives the goal, and not somewhere past it.
    steps = [step.claim for step in steps_of(fact) if step.by not in ("given", "assumed")]
    ending = (
        [each.claim for each in search.stated[-1 - 3 * is_equation(search.stated[-1].claim) :]]
        if len(search.goals) == 1 and search.stated
        else [each.claim for each in search.stated]
    )
    direct = [
        each
        for each in steps[:8]
        if not is_equation(each) or {"definition", "eigenvector"} & {step.by for step in steps_of(fact)[:4]}
    ]
    return fact if any(search.kernel.same(last, each) for last in ending for each in direct) else None


def _is_met(ledger: Ledger, name: str) -> bool:
    search, theorem = ledger.search, ledger.theorem
    if any(_is_stated(ledger, pattern) for pattern in theorem.shows.get(name, ())):
        return True
    goals = [side for goal in theorem.goals for side in terms_of(goal)]
    # The goal's own sides show no working, however they are padded.
    sides = [
        side
        for link in links_of(search)
        if not restates(*link)
        for side in link
        if not any(restates(side, each) for each in goals) or _is_term_by_term(search, side, link, goals)
    ]
    parts = [part for side in sides for part in (side, *(each for _, each in summands(side)))]
    return any(
        part.shape == waypoint.shape
        and any(alike(form, waypoint, search.kernel.world) for form in (part, t.Negative(part)))
        for waypoint in theorem.waypoints.get(name, ())
        for part in dict.fromkeys(parts)
    )


def _is_term_by_term(search: Search, side: Term, link: Sequence[Term], goals: Sequence[Term]) -> bool:
    """Whether each term of the other side has been worked out, and they have yet to be collected."""
    parts = [part for other in link if other is not side for part in parts_of(other)]
    own = summands(side)
    matched = {next((part for part in parts if search.kernel.equal(part, each)), None) for _, each in own}
    return None not in matched and len(matched) == len(own) > max(len(summands(each)) for each in goals)


def _is_stated(ledger: Ledger, pattern: Pattern) -> bool:
    search = ledger.search
    sound = [
        fact for fact in search.facts if fact.by != "given" and all(map(ledger.own_letters, fact.assumptions))
    ]
    for choice in product(
        *([each for each in search.letters() if each.shape == letter.shape][:4] for letter in pattern.letters)
    ):
        values: dict[Term, Term] = dict(zip(pattern.letters, choice, strict=True))
        wanted = [with_terms(each, lambda term: substitute(term, values)) for each in pattern.statements]  # noqa: B023
        if all(_has(search, sound, each) for each in wanted):
            return True
    return False


def _has(search: Search, facts: Sequence[Fact], wanted: Claim) -> bool:
    symbols = {symbol for term in terms_of(wanted) for symbol in term.symbols}
    if isinstance(wanted, Relation) and wanted.sign == "=" and t.ZERO is not wanted.right:
        return is_shown(search, wanted.left, wanted.right) and bool(search.prove(wanted, 0))
    # The symbols must show too: A + λI − (k + λ)I is A − kI, and says more.
    return any(search.kernel.same(fact.claim, wanted) and _mentions(fact.claim, symbols) for fact in facts)


def _mentions(claim: Claim, symbols: set[t.Symbol]) -> bool:
    return symbols <= {part for part in t.subterms(*terms_of(claim)) if isinstance(part, t.Symbol)}


def _shortfall(checker: Checker, skipped: Sequence[str], end: int) -> Remark:
    """Why a proof with no bad line is still not complete."""
    if skipped or checker.ledger.search.refused:
        return Remark(end, end, "undecided", "Steps are missing", "bare-jump", " ".join(skipped))
    return Remark(
        end, end, "undecided", "The proof stops before it reaches all that was to be proved", "no-conclusion"
    )


def _omissions(checker: Checker, faults: list[Remark], end: int) -> list[Remark]:
    """The two omissions that need no person: no working at all, and an eigenvector that may be zero."""
    ledger, search = checker.ledger, checker.ledger.search
    idle = [
        *(fact.claim for fact in search.facts if fact.by in ("given", "assumed", "unfolding")),
        *search.goals,
        *search.refused,
    ]
    trivial = all(
        (is_equation(fact.claim) and restates(*terms_of(fact.claim)))
        or any(says(search.kernel, fact.claim, each) for each in idle)
        for fact in search.stated
    )
    # Padding is no work, but it takes a person to be sure that it is only padding.
    trivial &= (
        len(
            {side for link in links_of(search) for side in link}
            - {side for each in idle for side in terms_of(each)}
        )
        <= 1
    )
    if (
        trivial
        and len(ledger.doubts) <= 2
        and not (checker.explained or ledger.loose)
        and all(each.code != "extra-assumption" for each in faults)
    ):
        coded = [
            replace(each, mark="wrong") for each in faults if each.code in ("assumes-goal", "numeric-example")
        ]
        return coded or [
            replace(
                faults[0],
                mark="wrong",
                note="This is what was to be shown, and no working leads to it",
                code="bare-jump",
            )
        ]
    for vector in (
        search.letters()
        if ledger.theorem.shows
        and any(isinstance(goal, Eigenvalue) for goal in search.goals)
        and len(ledger.doubts) == 1
        else ()
    ):
        claim = Relation("≠", vector, t.ZERO)
        if vector.is_vector and ledger.is_pinned(vector) and claim not in search.assumed:
            search.add(search.kernel.assume(claim))
            if all(map(search.prove, search.goals)):
                note = f"Nothing says that {vector.name} is not zero, and the zero vector is no eigenvector"
                return [replace(faults[0], mark="wrong", note=note, code="vector-may-be-zero")]
    return faults


def _is_certain(ledger: Ledger, faults: Sequence[Remark]) -> bool:
    """A line with no meaning may be a habit of notation, and a false line that the next mends a slip of
    the pen.
    """
    first = min(faults, key=lambda each: each.start)
    return first.mark == "wrong" and (bool(first.detail) or first.code in _OMISSIONS) and first.hint != MENDED


_OMISSIONS = ("bare-jump", "vector-may-be-zero", "assumes-goal", "numeric-example")


def _findings(lines: Lines, faults: Sequence[Remark], unread: Sequence[Remark]) -> Iterator[Finding]:
    ordered = sorted(faults, key=lambda each: (each.mark != "wrong", each.code == "undecided", each.start))
    once = {(lines.number(each.start), each.code): each for each in reversed(ordered)}
    yield from (
        lines.finding("proof", each)
        for each in [each for each in ordered if each in once.values()][:_MOST_FINDINGS]
    )
    if unread:
        words = "; ".join(
            f"“{lines.quote(each)[:60]}”" for each in sorted(unread, key=lambda each: each.start)[:5]
        )
        yield Finding(
            "proof-unread", f"These words were not read: {words}.", "Reword them, or leave them out."
        )


def _pitfalls(
    pitfalls: Mapping[str, Pitfall],
    faults: Sequence[Remark],
    sized: set[tuple[str, tuple[str, ...]]],
    ledger: Ledger,
) -> Iterator[Finding]:
    codes = {code for each in faults for code in (each.code, f"proof-{each.code}")}
    said = [*(claim for each in ledger.doubts for claim in each.readings), *ledger.search.assumed]

    def is_triggered(when: str) -> bool:
        if found := MEMBERSHIP.search(when):
            return (when[: found.start()].strip(), membership(found).sizes) in sized
        if re.fullmatch(r"[a-z-]+", when):
            return when in codes
        statements = [
            each for pattern in patterns_of(when, ledger.theorem.setting) for each in pattern.statements
        ]
        return any(says(ledger.search.kernel, claim, each) for claim in said for each in statements)

    yield from (
        Finding(code, each.message, each.hint)
        for code, each in pitfalls.items()
        if any(map(is_triggered, each.when))
    )
