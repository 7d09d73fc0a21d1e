"""Writes out definitions, derivatives and the like, which leaves only what the evaluator knows."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import count

from grader.maths import limits
from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.printing import plain
from grader.maths.algebra.terms import ONE, TWO, ZERO, Term
from grader.maths.errors import MathsError, TooLarge


def fresh_index(size: str, *terms: Term) -> t.Index:
    """One that is free in none of `terms`. A sum inside them may bind it again, which does no harm."""
    taken = {index.name for term in terms for index in term.indices}
    return t.Index(next(name for number in count(1) if (name := f"#{number}") not in taken), size)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """`term` with each key of `values` replaced. No sum captures an index of what is put in."""
    done: dict[Term, Term] = dict(values)
    loose = {index for part in (*values, *values.values()) for index in part.indices}

    def visit(part: Term) -> Term:
        if part not in done:
            if not any(key.free <= part.free for key in values):
                return part
            if isinstance(part, t.Series) and part.index in loose:
                index = fresh_index(part.index.size, part, *loose)
                done[part] = t.Series(part.operator, index, visit(substitute(part.body, {part.index: index})))
            else:
                done[part] = t.rebuilt(part, visit)
        return done[part]

    return visit(term)


def _bounded(term: Term) -> Term:
    if next((True for seen, _ in enumerate(t.subterms(term)) if seen > limits.TERM_NODES), False):
        raise TooLarge("This is too long once its definitions and derivatives are written out")
    return term


@lru_cache(maxsize=20_000)
def expanded(term: Term) -> Term:
    """The same value without Call, Derivative, Covariance and Norm."""
    match term:
        case t.Call(_, parameters, body, arguments):
            return _bounded(applied(parameters, expanded(body), tuple(map(expanded, arguments))))
        case t.Derivative(of, variable):
            return _bounded(_derivative(expanded(of), expanded(variable), variable))
        case t.Covariance(left, right):
            first, second = (
                t.Add((part, t.Negative(t.Expectation(part)))) for part in map(expanded, (left, right))
            )
            return t.Expectation(t.Multiply(first, second if second.is_scalar else t.Transpose(second)))
        case t.Power(t.Norm(of, "2"), exponent) if exponent is TWO:  # smooth at 0, unlike the norm itself
            return shapes.inner(*[shapes.column(expanded(of))] * 2)
        case t.Norm(of, "2"):
            return t.Function("sqrt", (expanded(t.Power(term, TWO)),))
        case t.Norm(of, order):
            return over_entries("∑" if order == "1" else "max", t.Function("abs", (expanded(of),)))
    return t.rebuilt(term, expanded)


def positions(shape: t.Shape, *others: Term) -> tuple[t.Index | None, t.Index | None]:
    row = fresh_index(shape[0], *others) if shape[0] != "1" else None
    return row, fresh_index(shape[1], *others, row or ZERO) if shape[1] != "1" else None


def over_entries(operator: t.Operator, term: Term) -> Term:
    row, column = positions(term.shape, term)
    inside: Term = t.Entry(term, row, column, "") if row or column else term
    for index in filter(None, (column, row)):
        inside = t.Series(operator, index, inside)
    return inside


def _placed(value: Term, row: t.Index | None, column: t.Index | None) -> Term:
    """The matrix that has `value` at each row and column. `value` may be a whole column itself."""
    if row:
        value = t.Multiply(t.Unit(row.size, row), value)
    if column:
        value = t.Series("∑", column, t.Multiply(value, t.Transpose(t.Unit(column.size, column))))
    return t.Series("∑", row, value) if row else value


def applied(parameters: tuple[t.Symbol, ...], body: Term, arguments: tuple[Term, ...]) -> Term:
    pairs = [pair for pair in zip(parameters, arguments, strict=True) if pair[0] is not pair[1]]
    row, column = positions(t.widest(*(given for own, given in pairs if own.is_scalar)), body, *arguments)
    values: dict[Term, Term] = {
        own: given if own.shape == given.shape else t.Entry(given, row, column, "") for own, given in pairs
    }
    return _placed(substitute(body, values), row, column) if values else body


def _derivative(of: Term, variable: Term, written: Term) -> Term:
    whole, row, column, flipped = variable, None, None, False
    while isinstance(whole, t.Transpose):
        whole, flipped = whole.of, not flipped
    if isinstance(whole, t.Entry):
        row, column, whole = whole.row, whole.column, whole.of
    if not isinstance(whole, t.Symbol):
        return _by_compound(of, variable, written)
    own_row, own_column = positions(whole.shape, of, variable)
    direction = reduce(
        t.Multiply,
        [t.Unit(own_row.size, own_row) if own_row else ONE]
        + ([t.Transpose(t.Unit(own_column.size, own_column))] if own_column else []),
    )
    change = _spread(_Differential(whole, direction).of(of) or ZERO, of.shape)
    chosen = {own: given for own, given in ((own_row, row), (own_column, column)) if own and given}
    change = substitute(change, dict(chosen.items())) if chosen else change
    loose = [own if own not in chosen else None for own in (own_row, own_column)]
    if not of.is_scalar:
        return _placed(change, None, loose[0] or loose[1])
    return _placed(change, *(loose[::-1] if flipped else loose))


def _by_compound(of: Term, variable: Term, written: Term) -> Term:
    """A derivative with respect to σ², or to a quantity that is made of symbols."""
    refusal = MathsError(f"The derivative with respect to {plain(written, 40)} is not read here")
    symbols = variable.symbols
    if variable.is_scalar and len(symbols) == 1 and symbols[0].is_scalar:
        return t.Divide(_derivative(of, symbols[0], written), _derivative(variable, symbols[0], written))
    whole = variable.of if isinstance(variable, t.Entry) else variable
    stand_in = t.variable(f"#{whole.depth}", whole.shape)
    outer = substitute(of, {whole: stand_in})
    # Unless some symbol is gone, the quantity may also be there in another form.
    if outer is of or outer.free.issuperset(whole.symbols) or not symbols:
        raise refusal
    return substitute(_derivative(outer, substitute(variable, {whole: stand_in}), written), {stand_in: whole})


def _spread(term: Term, shape: t.Shape) -> Term:
    return term if term.shape == shape else t.Multiply(term, t.Ones(shape))


def _total(*parts: Term | None) -> Term | None:
    kept = tuple(filter(None, parts))
    return t.Add(kept) if kept[1:] else next(iter(kept), None)


def _times(left: Term | None, right: Term | None) -> Term | None:
    if not left or not right:
        return None
    return right if left is ONE else left if right is ONE else t.Multiply(left, right)


def _each(left: Term | None, right: Term | None) -> Term | None:
    return (
        t.Hadamard(left, right)
        if left and right and not left.is_scalar and not right.is_scalar
        else _times(left, right)
    )


def slope(name: t.Entrywise, x: Term) -> Term | None:
    """The derivative of a standard function at x. Where it has none, the indicators make that a kink."""
    match name:
        case "exp":
            return t.Function("exp", (x,))
        case "log":
            return t.Divide(ONE, x)
        case "sqrt":
            return t.Divide(t.number(Fraction(1, 2)), t.Function("sqrt", (x,)))
        case "sin" | "sinh" | "cosh":
            return t.Function("cos" if name == "sin" else "cosh" if name == "sinh" else "sinh", (x,))
        case "cos":
            return t.Negative(t.Function("sin", (x,)))
        case "tan" | "tanh":
            return t.Power(t.Function("cos" if name == "tan" else "cosh", (x,)), t.number(-2))
        case "abs":
            return t.Function("sign", (x,))
        case "sign":
            return None
    raise MathsError(f"The derivative of {name} is not read")


class _Differential:
    """How fast a term changes as one symbol moves in one direction. None stands for zero."""

    def __init__(self, symbol: t.Symbol, direction: Term) -> None:
        self._symbol, self._direction = symbol, direction
        self._done: dict[Term, Term | None] = {symbol: direction}

    def of(self, term: Term) -> Term | None:
        if self._symbol not in term.free:
            return None
        if term not in self._done:
            change = self._rule(term)
            self._done[term] = change and _spread(change, term.shape)
        return self._done[term]

    def _rule(self, term: Term) -> Term | None:
        d = self.of
        match term:
            case t.Add(parts):
                return _total(*map(d, parts))
            case t.Negative(of) | t.Transpose(of) | t.Trace(of) | t.Diagonal(of) | t.Expectation(of):
                return type(term)(change) if (change := d(of)) else None
            case t.Entry(of, row, column):
                return t.Entry(change, row, column, "") if (change := d(of)) else None
            case t.Multiply(left, right):
                return _total(_times(d(left), right), _times(left, d(right)))
            case t.Hadamard(left, right):
                return _total(_each(d(left), right), _each(left, d(right)))
            case t.Divide(top, bottom):
                above = _total(d(top), _each(t.Negative(term), d(bottom)))
                return above and t.Divide(above, bottom)
            case t.Power(base, exponent):
                value = shapes.constant(exponent)
                less = t.Add((exponent, t.number(-1))) if value is None else t.number(value - 1)
                falling = (
                    _each(exponent, base if less is ONE else t.Power(base, less)) if value != 0 else None
                )
                return _total(
                    _each(falling, d(base)), _each(_each(term, t.Function("log", (base,))), d(exponent))
                )
            case t.MatrixPower(base, exponent) if (value := shapes.constant(exponent)) is not None:
                factors = [base if value > 0 else t.Inverse(base)] * abs(int(value))
                return d(reduce(t.Multiply, factors)) if factors else None
            case t.Inverse(of):
                return _times(_times(t.Negative(term), d(of)), term)
            case t.Determinant(of):
                return _times(term, t.Trace(inside)) if (inside := _times(t.Inverse(of), d(of))) else None
            case t.Function("max" | "min" as name, (first, *others)):
                rest = t.Function(name, tuple(others)) if others[1:] else others[0]
                return d(t.Cases(t.Indicator(">" if name == "max" else "<", first, rest), first, rest))
            case t.Function(name, (of,)):
                return _each(slope(name, of), d(of))
            case t.Indicator() | t.Unit():
                return None
            case t.Cases(test, then, otherwise):
                return t.Cases(test, d(then) or ZERO, otherwise and (d(otherwise) or ZERO))
            case t.Series():
                return self._series(term)
        raise MathsError(f"The derivative of {plain(term, 40)} is not read")

    def _series(self, term: t.Series) -> Term | None:
        index, body = term.index, term.body
        if index in self._direction.free:
            index = fresh_index(index.size, term, self._direction)
            body = substitute(body, {term.index: index})
        if not (change := self.of(body)):
            return None
        if term.operator == "∑":
            return t.Series("∑", index, change)
        other = fresh_index(index.size, index, body, change)
        moved = substitute(body, {index: other})
        if term.operator == "∏":
            rest = t.Cases(t.Indicator("≠", other, index), moved, ONE)
        else:  # the one entry that beats all the others
            beats = t.Indicator(">" if term.operator == "max" else "<", body, moved)
            rest = t.Cases(t.Indicator("≠", other, index), beats, ONE)
        return t.Series("∑", index, t.Hadamard(change, t.Series("∏", other, rest)))


@lru_cache(maxsize=4096)
def checked(term: Term) -> Term:
    """`term`, unless evaluating it would take too long."""
    parts = list(t.subterms(_bounded(expanded(term))))
    if sum(isinstance(part, t.Index) for part in parts) > limits.TERM_INDICES:
        raise TooLarge(f"A formula may have at most {limits.TERM_INDICES} indices")

    def entries(part: Term) -> int:
        sizes = [*part.shape, *(leaf.size for leaf in part.free if isinstance(leaf, t.Index))]
        return reduce(lambda total, size: total * (int(size) if size.isdigit() else 4), sizes, 1)

    if sum(map(entries, parts)) > limits.TERM_ENTRIES:
        raise TooLarge("This has too many sums and derivatives inside each other")
    return term
