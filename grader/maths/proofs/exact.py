"""The value of a term on concrete matrices, in exact arithmetic wherever the result is rational."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce

from grader.maths.proofs import numbers
from grader.maths.proofs.terms import Term

Entry = Fraction | int | float
Matrix = tuple[tuple[Entry, ...], ...]
# A bare number also stands for that multiple of I, and 0 for a zero of any shape.
Value = Entry | Matrix


class Undefined(Exception):
    """The term has no value on this instance."""


@dataclass
class Instance:
    sizes: dict[str, int]
    values: dict[str, Value] = field(default_factory=dict)
    indices: dict[str, int] = field(default_factory=dict)

    def size(self, dimension: str) -> int:
        return 1 if dimension == "1" else self.sizes[dimension]


def evaluate(term: Term, instance: Instance) -> Value:
    try:
        return _evaluate(term, instance)
    except (ArithmeticError, ValueError):
        raise Undefined from None


def _evaluate(term: Term, instance: Instance) -> Value:
    match term.op:
        case "number":
            return term.value
        case "symbol":
            return instance.values[term.name]
        case "eye":
            return 1
        case "ones":
            return ((1,),) * instance.size(term.shape[0])
        case "basis":
            size = instance.size(term.shape[0])
            return tuple((int(row == instance.indices.get(term.name, 0) % size),) for row in range(size))
        case "series":
            each = ({**instance.indices, term.name: index} for index in range(instance.size(term.kind)))
            places = (Instance(instance.sizes, instance.values, indices) for indices in each)
            return reduce(plus, (_evaluate(term.args[0], place) for place in places))
    parts = [_evaluate(arg, instance) for arg in term.args]
    match term.op:
        case "group":
            return parts[0]
        case "add":
            return reduce(plus, parts)
        case "mul":
            return reduce(times, parts)
        case "power":
            return reduce(times, parts * int(term.value) or [1])
        case "transpose":
            return tuple(zip(*parts[0], strict=True)) if isinstance(parts[0], tuple) else parts[0]
        case "inverse":
            return _inverse(parts[0])
        case "det" | "trace":
            matrix = dense(parts[0], *[instance.size(term.args[0].shape[0])] * 2)
            return determinant(matrix) if term.op == "det" else sum(row[i] for i, row in enumerate(matrix))
    scalars = [_rational(entries(part)[0]) for part in parts]
    if not scalars:
        return numbers.CONSTANTS[term.name]
    return numbers.power(*scalars) if term.name == "pow" else numbers.apply(term.name, scalars)


def _rational(entry: Entry) -> numbers.Number:
    return Fraction(entry) if isinstance(entry, int) else entry


def dense(value: Value, rows: int, columns: int) -> Matrix:
    if isinstance(value, tuple):
        return value
    return tuple(tuple(value if i == j else 0 for j in range(columns)) for i in range(rows))


def entries(value: Value) -> list[Entry]:
    return [entry for row in value for entry in row] if isinstance(value, tuple) else [value]


def magnitude(value: Value) -> Entry:
    """|x|, for a value that is a number."""
    (entry,) = entries(value)
    return max(entry, -entry)


def plus(left: Value, right: Value) -> Value:
    if isinstance(left, tuple):
        pairs = zip(left, dense(right, len(left), len(left[0])), strict=True)
        return tuple(tuple(a + b for a, b in zip(*pair, strict=True)) for pair in pairs)
    return plus(right, left) if isinstance(right, tuple) else left + right


def times(left: Value, right: Value) -> Value:
    if not isinstance(left, tuple):
        return times(right, left) if isinstance(right, tuple) else left * right
    if not isinstance(right, tuple):
        return tuple(tuple(entry * right for entry in row) for row in left)
    columns = list(zip(*right, strict=True))
    result = tuple(
        tuple(sum(a * b for a, b in zip(row, column, strict=True)) for column in columns) for row in left
    )
    return result[0][0] if len(result) == len(columns) == 1 else result


def echelon(matrix: Sequence[Sequence[Entry]], width: int) -> tuple[list[list[Entry]], list[int], Entry]:
    """Gauss–Jordan on the first `width` columns: the rows, the pivot columns, and the signed product."""
    rows: list[list[Entry]] = [[_rational(entry) for entry in row] for row in matrix]
    pivots: list[int] = []
    product: Entry = 1
    for column in range(width):
        top = len(pivots)
        found = next((i for i in range(top, len(rows)) if rows[i][column]), None)
        if found is None:
            continue
        rows[top], rows[found] = rows[found], rows[top]
        pivot = rows[top][column]
        product *= pivot if found == top else -pivot
        rows[top] = [entry / pivot for entry in rows[top]]
        for i, row in enumerate(rows):
            if i != top and row[column]:
                rows[i] = [a - row[column] * b for a, b in zip(row, rows[top], strict=True)]
        pivots.append(column)
    return rows, pivots, product


def determinant(matrix: Matrix) -> Entry:
    _, pivots, product = echelon(matrix, len(matrix))
    return product if len(pivots) == len(matrix) else 0


def _inverse(value: Value) -> Value:
    if not isinstance(value, tuple):
        return 1 / _rational(value)
    size = len(value)
    rows, pivots, _ = echelon([a + b for a, b in zip(value, dense(1, size, size), strict=True)], size)
    if len(pivots) < size:
        raise ZeroDivisionError
    return tuple(tuple(row[size:]) for row in rows)


def same(left: Value, right: Value) -> bool:
    """Exactly equal; or, where a root or a function made them floats, equal to nine digits."""
    gaps = entries(plus(left, times(-1, right)))
    if not any(isinstance(gap, float) for gap in gaps):
        return not any(gaps)
    scale = max(1, *(max(entry, -entry) for entry in entries(left) + entries(right)))
    return all(max(gap, -gap) <= scale / 10**9 for gap in gaps)


def written(value: Value) -> str:
    if isinstance(value, int | Fraction) and max(abs(value.numerator), value.denominator) > 10**30:
        return "a number with very many digits"
    if not isinstance(value, tuple):
        return (f"{value:.6g}" if isinstance(value, float) else str(value)).replace("-", "−")
    if len(value[0]) == 1:
        return "(" + ", ".join(written(row[0]) for row in value) + ")"
    return "[" + ", ".join("[" + ", ".join(map(written, row)) + "]" for row in value) + "]"


def spelled_out(instance: Instance, names: Sequence[str]) -> str:
    return ", ".join(f"{name} = {written(instance.values[name])}" for name in names)
