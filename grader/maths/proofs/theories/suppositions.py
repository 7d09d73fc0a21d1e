"""What a supposition brings with it, and when it only names something that exists."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grader.maths.algebra import terms as t
from grader.maths.algebra.statements import Eigenvalue, Relation, conditions
from grader.maths.algebra.terms import ONE, ZERO
from grader.maths.proofs.kernel import Claim, Fact, Kernel, letter_of, symbols_in
from grader.maths.proofs.products import factors, product_of
from grader.maths.proofs.search import Move, Search
from grader.maths.proofs.theories import spectra as rules
from grader.maths.proofs.theories.spectra import singularity_of, unit


def consequences(search: Search, fact: Fact) -> Iterator[Fact]:
    """What a definition says is known as soon as the thing defined is."""
    needs = rules.definition(search.kernel, fact.claim)
    for claim in needs.premises if needs else ():
        if found := search.kernel.infer(rules.unfolding, claim, (fact.claim,), [fact]):
            yield found


def closed(search: Search, fact: Fact) -> Fact:
    """The fact without what was supposed of letters that it does not mention, where such things exist."""
    for supposed in reversed(search.assumed):
        for move in (
            _witnesses(search, supposed, symbols_in(fact.claim)) if supposed in fact.assumptions else ()
        ):
            needs = move.by(search.kernel, fact.claim, *move.witnesses)
            others = [search.prove(each, 1) for each in needs.premises[1:]] if needs else [None]
            if all(others):
                fact = (
                    search.kernel.infer(move.by, fact.claim, move.witnesses, [fact, *filter(None, others)])
                    or fact
                )
    return fact


def exists(search: Search, supposed: Claim) -> bool:
    """Whether the supposition only names something that there is."""
    moves = _witnesses(search, supposed, set())
    needs = (move.by(search.kernel, supposed, *move.witnesses) for move in moves)
    return any(each and all(search.prove(premise, 1) for premise in each.premises[1:]) for each in needs)


def implied(search: Search, supposed: Claim) -> Iterator[Claim]:
    """To take an eigenvector with a new letter for its eigenvalue is to take that eigenvalue first."""
    source = supposed if isinstance(supposed, Eigenvalue) and supposed.vector else None
    if isinstance(supposed, Relation) and supposed.sign == "=":
        left, right = factors(supposed.left), factors(supposed.right)
        if (
            len(left) > 1
            and len(right) == 2
            and left[-1] is right[1]
            and right[0].is_scalar
            and (matrix := product_of(left[:-1])).is_square
        ):
            source = Eigenvalue(matrix, right[0], right[1])
        if isinstance(supposed.left, t.Norm) and supposed.left.order == "2" and supposed.right is ONE:
            yield from [unit(supposed.left.of)] * supposed.left.of.is_vector
    if source and letter_of(source.value) not in (None, *search.kernel.world.symbols):
        claim = Eigenvalue(source.matrix, source.value)
        yield from [claim] * (not next(search.known(claim), None))


def is_recalled(kernel: Kernel, claim: Claim, said: Sequence[Claim], *, some: bool) -> bool:
    """Whether `said` is what `claim` means. `some` is whether its new letter is only said to exist."""
    vectors = [each for one in said for each in symbols_in(one) - symbols_in(claim) if each.is_vector]
    meanings = [rules.definition(kernel, claim), *(rules.singularity(kernel, claim, each) for each in said)]
    meanings += [rules.eigenvector(kernel, claim, each) for each in vectors[:1]]
    meanings += [rules.definite(kernel, claim, each) for each in vectors[:1] if not some]
    for needs in filter(None, meanings):
        allowed = [*needs.premises, *needs.discharged]
        if all(any(kernel.same(each, other) for other in allowed) for each in said) and any(
            kernel.same(each, needs.premises[0]) for each in said
        ):
            return True
    return False


def _witnesses(search: Search, supposed: Claim, mentioned: set[t.Symbol]) -> Iterator[Move]:
    own = [symbol for symbol in symbols_in(supposed) - mentioned if symbol not in search.kernel.world.symbols]
    if isinstance(supposed, Eigenvalue) and supposed.vector and letter_of(supposed.vector) in own:
        yield Move(rules.choice, (supposed,))
    if not (isinstance(supposed, Relation) and supposed.sign == "="):
        return
    vectors = [part for part in t.subterms(supposed.gap) if part.is_vector and letter_of(part) in own]
    for known, vector in ((known, vector) for known in search.claims() for vector in vectors[:1]):
        if (found := singularity_of(known)) and found[1] and found[0].shape[1] == vector.shape[0]:
            source = (
                Eigenvalue(known.matrix, known.value, vector)
                if isinstance(known, Eigenvalue)
                else Eigenvalue(found[0], ZERO, vector)
            )
            # To suppose the goal's own equation is to assume the goal, though the two differ only by algebra.
            if symbols_in(supposed) <= symbols_in(source) and search.kernel.same(
                supposed, conditions(source)[0]
            ):
                yield Move(rules.choice, (source,))
    parts = [
        part.of if isinstance(part, t.Transpose | t.Inverse) else part for part in factors(supposed.right)
    ]
    if len(parts) == 3 and all(part in own for part in parts):
        yield Move(rules.decomposition, (supposed, parts))
    elif isinstance(supposed.right, t.Series) and sorted(each.structure for each in own) == [
        "diagonal",
        "orthogonal",
    ]:
        middle, basis = sorted(own, key=lambda each: each.structure)
        yield Move(rules.decomposition, (supposed, [basis, middle, basis]))
    elif len(parts) == 2 and parts[0] is parts[1] and parts[0] in own:
        yield Move(rules.gram, (supposed, parts[0]))
