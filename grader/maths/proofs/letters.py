"""The student's own letters: what shape each has, and what claim a statement makes with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grader.maths.errors import MathsError, ShapeError
from grader.maths.proofs import terms
from grader.maths.proofs.claims import Claim, form
from grader.maths.proofs.shapes import UnknownSymbol, comparable, meaning
from grader.maths.proofs.statements import Statement
from grader.maths.proofs.symbols import Symbols
from grader.maths.proofs.syntax import Node
from grader.maths.proofs.terms import SCALAR, Shape, Term, describe
from grader.maths.proofs.typeset import plain

PROPERTIES = ("symmetric", "diagonal", "psd", "pd", "invertible", "singular")
_LOOKAHEAD = 6
_MOST_UNKNOWN = 3


def claim_of(statement: Statement, args: Sequence[Term]) -> Claim:
    """The claim that a statement makes, given the meaning of each of its nodes."""
    kind, relation = statement.kind, statement.text
    if kind == "link":
        return _relation(statement, *args)
    matrices = args[: 2 if kind == "shifts" else 1]
    if not all(matrix.is_square for matrix in matrices):
        code = "not-square" if "1" not in args[0].shape else ""
        reason = f"Only a square matrix can have this property, and this is {describe(args[0].shape)}"
        raise ShapeError(reason, code=code) if code else MathsError(reason)
    if not all(arg.is_scalar for arg in args[len(matrices) :]):
        raise MathsError("An eigenvalue is a number")
    if kind == "spectrum":
        if relation == "≠":
            return Claim("not_eigenvalue", tuple(args))
        if relation not in (">", "≥"):
            raise MathsError("This statement about eigenvalues is not read")
        kind += relation
    return Claim(kind, tuple(args))


def _relation(statement: Statement, left: Term, right: Term) -> Claim:
    relation = statement.text
    if not comparable(left, right):
        names = [plain(node) if node else "it" for node in statement.nodes]
        sides = f"{names[0]} is {describe(left.shape)} and {names[1]} is {describe(right.shape)}"
        raise ShapeError(f"{sides}, so they cannot be compared")
    if relation in ("<", "≤"):
        left, right, relation = right, left, {"<": ">", "≤": "≥"}[relation]
    if relation in ("=", "≠") or (left.is_scalar and right.is_scalar):
        return Claim(relation, (left, right))
    if left.is_square and not form(right):
        return Claim("pd" if relation == ">" else "psd", (left,))
    if left.is_vector and relation == "≥":
        return Claim("entrywise", (left, right))
    raise MathsError("Only numbers can be compared in size")


def likely_shape(name: str, statements: Sequence[Statement], symbols: Symbols) -> Shape:
    """The shape under which most of the next statements with this letter have a meaning."""
    using = [
        said for said in statements if said.kind in ("link", "eigenvector", "eigenvalue") and uses(said, name)
    ]

    def score(shape: Shape) -> int:
        trial = symbols.copy()
        trial.add(name, shape)
        return sum(_fits(said, trial, _MOST_UNKNOWN - 1) for said in using[:_LOOKAHEAD])

    best, most = SCALAR, -1
    for shape in _shapes_for(name, symbols):
        if (count := score(shape)) > most:
            best, most = shape, count
        if most == len(using[:_LOOKAHEAD]):
            break
    return best


def uses(statement: Statement, name: str) -> bool:
    parts = (part for node in statement.nodes if node for part in node.walk())
    return any(part.op in ("name", "lowered") and plain(part) == name for part in parts)


def _shapes_for(name: str, symbols: Symbols) -> Iterator[Shape]:
    shapes = [term.shape for term in symbols.meanings.values()]
    sizes = list(dict.fromkeys(size for shape in shapes for size in shape[::-1] if size != "1"))[:3]
    vectors = [(size, "1") for size in sizes]
    if name[0].isupper():
        yield from ((size, size) for size in sizes)
        yield from ((rows, columns) for rows in sizes for columns in sizes if rows != columns)
    yield from (*vectors, SCALAR) if name[0] in "uvwxyzθ" else (SCALAR, *vectors)


def _fits(statement: Statement, symbols: Symbols, spare: int) -> bool:
    try:
        args = [meaning(node, symbols) if node else None for node in statement.nodes]
    except UnknownSymbol as unknown:
        for shape in _shapes_for(unknown.name, symbols) if spare else ():
            trial = symbols.copy()
            trial.add(unknown.name, shape)
            if _fits(statement, trial, spare - 1):
                return True
        return False
    except MathsError:
        return False
    if statement.kind == "link":
        return args[0] is None or args[1] is None or comparable(args[0], args[1])
    matrix, value, vector = (*args, None)[:3]
    fitting = vector is None or (vector.is_vector and (not matrix or matrix.shape[0] == vector.shape[0]))
    return fitting and (value is None or value.is_scalar)


def new_name(node: Node | None, symbols: Symbols) -> str | None:
    """The letter that `node` is, if it has no meaning yet. `g(α)` counts as g."""
    if node and node.op == "product" and len(node.args) == 2 and node.args[1].op in ("group", "list"):
        head, brackets = node.args
        simple = all(arg.op == "name" and arg.text in symbols.meanings for arg in brackets.args)
        letter = head.args[0].text if head.op == "lowered" else head.text
        # A characteristic polynomial has a variable of its own.
        polynomial = letter in "fgpqrχ" and len(brackets.args) == 1 and brackets.args[0].op == "name"
        fresh = letter and plain(head) not in symbols.functions
        return (
            new_name(head, symbols) if fresh and (polynomial or (simple and letter in "fghqDGJLW")) else None
        )
    if node is None or node.op not in ("name", "lowered"):
        return None
    try:
        meaning(node, symbols)
    except UnknownSymbol as unknown:
        return unknown.name if unknown.name == plain(node) else None
    except MathsError:
        return None
    return None


def define(node: Node, value: Node, symbols: Symbols) -> None:
    """Make `node`, a new letter or a new function of declared ones, an abbreviation."""
    if node.op == "product":
        parameters = tuple(arg.text for arg in node.args[1].args)
        meaning(value, symbols)
        symbols.functions[plain(node.args[0])] = (parameters, value)
    else:
        symbols.meanings[plain(node)] = terms.group(meaning(value, symbols))
