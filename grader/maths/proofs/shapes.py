"""From what was written to what it means, refusing what has no meaning."""

from __future__ import annotations

from fractions import Fraction

from grader.maths import limits
from grader.maths.errors import MathsError, ShapeError, TooLarge
from grader.maths.proofs import terms
from grader.maths.proofs.numbers import CONSTANTS, decimal
from grader.maths.proofs.symbols import Symbols
from grader.maths.proofs.syntax import Node, bare
from grader.maths.proofs.terms import ANY_SQUARE, EYE, ONE, SCALAR, ZERO, Term, describe
from grader.maths.proofs.typeset import plain

_INDICES = frozenset("ijklmpqrs")


class UnknownSymbol(MathsError):
    def __init__(self, name: str, position: int) -> None:
        super().__init__(f"{name} is not one of the symbols of this question", position, "unknown-symbol")
        self.name = name


def meaning(node: Node, symbols: Symbols) -> Term:
    term = _Reader(symbols).read(node)
    # Definitions nest, so a short line can stand for a very long one.
    if any(count > limits.TERM_NODES for count, _ in enumerate(term.walk())):
        raise TooLarge("This is too long once its abbreviations are written out", node.start)
    return term


def comparable(left: Term, right: Term) -> bool:
    """Whether the two can be added or equated. 0 has every shape."""
    if left.shape == right.shape or ZERO in (left.bare, right.bare):
        return True
    return left.is_square and right.is_square and ANY_SQUARE in (left.shape, right.shape)


class _Reader:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols

    def read(self, node: Node) -> Term:
        match node.op:
            case "number":
                return terms.number(decimal(node.text, node.start))
            case "name":
                return self.name(node.text, node)
            case "group":
                return terms.group(self.read(node.args[0]))
            case "sum":
                return self.sum(node)
            case "product":
                return self.product(node)
            case "dot" | "inner":
                return self.dot(node)
            case "fraction":
                top, bottom = map(self.read, node.args)
                return terms.mul(top, self.reciprocal(bottom, node.args[1]))
            case "power":
                return self.power(node)
            case "transpose":
                base = self.read(node.args[0])
                if node.text and base.is_scalar and node.args[0].op == "name":
                    raise MathsError("A prime means a transpose here, so choose another letter", node.start)
                return terms.transpose(self.ones(base))
            case "starred":
                base = self.read(node.args[0])
                if base.is_vector and node.args[0].op == "name":
                    return base
                raise MathsError(
                    "A star is read only on a vector's name; write ᵀ for a transpose", node.start
                )
            case "lowered":
                return self.lowered(node)
            case "series":
                return self.series(node)
            case "call":
                return self.call(node)
        if node.op == "literal" or all(part.op in ("list", "group", "sum", "number") for part in node.walk()):
            raise MathsError("Vectors and matrices of numbers are not read", node.start, "numeric-example")
        raise MathsError("One expression is needed here", node.start)

    def name(self, name: str, node: Node) -> Term:
        if name in self.symbols.meanings:
            return self.symbols.meanings[name]
        if name in self.symbols.functions:
            return terms.group(meaning(self.symbols.functions[name][1], self.symbols))
        if name == "I":
            return EYE
        if name in CONSTANTS and self.symbols.constants:
            return Term("function", name=name)
        raise UnknownSymbol(name, node.start)

    def ones(self, term: Term) -> Term:
        """Where a vector is wanted, 1 is the vector of ones, if the author declared one."""
        return self.symbols.meanings.get("1", term) if term == ONE else term

    def sum(self, node: Node) -> Term:
        parts = [self.read(arg) for arg in node.args]
        if any(part.is_vector for part in parts):
            parts = [self.ones(part) for part in parts]
        widest = next(part for part in parts if part.shape == terms.add(*parts).shape)
        for arg, part in zip(node.args, parts, strict=True):
            if comparable(widest, part):
                continue
            other = plain(node.args[parts.index(widest)])
            reason = f"{other} is {describe(widest.shape)} and {plain(arg)} is {describe(part.shape)}"
            if part.is_scalar and widest.is_square:
                reason += f", so they cannot be added: write {plain(arg)}I"
                raise ShapeError(reason, arg.start, "scalar-plus-matrix")
            raise ShapeError(f"{reason}, so {plain(node)} has no meaning", arg.start)
        signs = zip(node.text, parts, strict=True)
        return terms.add(*(terms.negative(part) if sign == "-" else part for sign, part in signs))

    def product(self, node: Node) -> Term:
        pending = list(zip(node.text, node.args, strict=True))
        factors: list[Term] = []
        shape, previous = SCALAR, node.args[0]
        while pending:
            operator, arg = pending.pop(0)
            if _brackets_follow(pending) and plain(arg) in self.symbols.functions:
                factor = self.applied(arg, pending.pop(0)[1])
            else:
                factor = self.read(arg)
            if operator == "/":
                # In a/vᵀv the whole of vᵀv is the divisor.
                while factor.shape[0] == "1" != factor.shape[1] and pending and pending[0][0] == " ":
                    factor = self.fitted(factor, self.read(pending[0][1]), arg, pending.pop(0)[1], node)
                factor = self.reciprocal(factor, arg)
            elif shape[0] == "1" != shape[1] or (shape[1] == self.ones(ONE).shape[0] != "1"):
                factor = self.ones(factor)
            shape = self.fitted(Term("group", shape=shape), factor, previous, arg, node).shape
            previous = previous if factor.is_scalar else arg
            factors.append(factor)
        return terms.mul(*factors)

    def fitted(self, left: Term, right: Term, before: Node, after: Node, whole: Node) -> Term:
        if terms.product_shape(left.shape, right.shape):
            return terms.mul(left, right)
        first = f"{plain(before)} is {describe(self.read(before).shape)}"
        second = "" if before == after else f" and {plain(after)} is {describe(right.shape)}"
        raise ShapeError(f"{first}{second}, so {plain(whole)} has no meaning", after.start)

    def applied(self, name: Node, brackets: Node) -> Term:
        parameters, body = self.symbols.functions[plain(name)]
        values = [self.read(arg) for arg in brackets.args]
        shapes = [self.symbols.meanings[parameter].shape for parameter in parameters]
        if [value.shape for value in values] != shapes[: len(values)]:
            raise MathsError(f"{plain(name)} takes ({', '.join(parameters)})", brackets.start)
        inside = self.symbols.copy()
        inside.meanings |= zip(parameters, map(terms.group, values), strict=False)
        return terms.group(meaning(body, inside))

    def dot(self, node: Node) -> Term:
        left, right = map(self.read, node.args)
        if self.ones(ONE).shape in {left.shape, left.shape[::-1], right.shape} - {SCALAR}:
            left, right = self.ones(left), self.ones(right)
        if left.is_vector and left.shape == right.shape:
            return terms.inner(left, right)
        if node.op == "inner":
            raise ShapeError(f"{plain(node)} needs two vectors of the same length", node.start)
        return self.fitted(left, right, node.args[0], node.args[1], node)

    def reciprocal(self, term: Term, node: Node) -> Term:
        if term.is_scalar:
            return Term("inverse", (term,))
        if "1" in term.shape:
            reason = f"{plain(node)} is a vector, and nothing can be divided by a vector"
            raise ShapeError(reason, node.start, "divide-by-vector")
        reason = (
            f"{plain(node)} is a matrix: multiply by its inverse, on the left"
            " or the right, instead of dividing"
        )
        raise ShapeError(reason, node.start, "divide-by-matrix")

    def inverse(self, term: Term, node: Node) -> Term:
        if term.is_square:
            return Term("inverse", (term,), term.shape)
        if "1" in term.shape:
            return self.reciprocal(term, node)
        raise ShapeError(f"{plain(node)} is {describe(term.shape)}, so it has no inverse", node.start)

    def power(self, node: Node) -> Term:
        base, exponent = map(self.read, node.args)
        whole = _whole_number(exponent)
        if whole is None:
            if base.is_scalar and exponent.is_scalar:
                if not exponent.symbols and bare(node.args[1]).op == "power":
                    raise TooLarge("A tower of powers is too large", node.start)
                return Term("function", (base, exponent), name="pow")
            raise MathsError("Only a number can be raised to this power", node.args[1].start)
        if abs(whole) > limits.POWER:
            raise TooLarge(f"A power may be at most {limits.POWER}", node.args[1].start)
        if whole < 0:
            base = self.inverse(base, node.args[0])
        if not base.is_scalar and not base.is_square:
            reason = f"{plain(node.args[0])} is {describe(base.shape)}, so {plain(node)} has no meaning"
            raise ShapeError(reason, node.start)
        if _degree(base) * abs(whole) > limits.DEGREE:
            raise TooLarge(f"Powers may multiply to at most {limits.DEGREE}", node.args[1].start)
        return base if abs(whole) == 1 else Term("power", (base,), base.shape, value=abs(whole))

    def lowered(self, node: Node) -> Term:
        base, index, symbols = node.args[0], node.text, self.symbols
        if plain(node) in symbols.meanings:
            return symbols.meanings[plain(node)]
        if (base.op, base.text) == ("name", "I"):
            return self.eye(index[0])
        if base.op == "number" or (base.text, index) == ("norm", "2"):
            return self.read(base)
        if base.op in ("transpose", "power", "starred") and base.args[0].op in ("name", "call"):
            inside = Node("lowered", (base.args[0],), index, base.start)
            if len(index) == 1:  # x^T_i is (x_i)^T
                return self.read(Node(base.op, (inside, *base.args[1:]), base.text, base.start))
        if base.op == "name" and base.text in symbols.indexed and index in _INDICES:
            matrix = symbols.indexed[base.text]
            unit = Term("basis", (), (matrix.shape[1], "1"), index)
            column = terms.mul(matrix, unit)
            return terms.inner(unit, column) if matrix.kind == "diagonal" else terms.group(column)
        capital = base.text.upper() if base.op == "name" and base.text not in symbols.meanings else ""
        if capital in symbols.meanings and len(index) == 2 and set(index) <= _INDICES:  # aᵢⱼ is an entry of A
            return self.read(Node("lowered", (Node("name", (), capital),), index, node.start))
        if base.op == "name" and (base.text not in symbols.meanings or symbols.meanings[base.text].is_scalar):
            raise UnknownSymbol(plain(node), node.start)
        whole = self.read(base)
        sizes = [size for size in whole.shape if size != "1"]
        if len(sizes) != len(index) or not set(index) <= _INDICES or "?" in sizes:
            raise MathsError(
                "This subscript is not read: use one index letter for each dimension", node.start
            )
        units = [Term("basis", (), (size, "1"), letter) for size, letter in zip(sizes, index, strict=True)]
        if whole.shape[0] == "1":
            return terms.mul(terms.group(whole), units[0])
        return terms.mul(terms.transpose(units[0]), terms.group(whole), *units[1:])

    def eye(self, size: str) -> Term:
        known = self.symbols.sizes.get(size)
        return Term("eye", shape=(known, known)) if known else EYE

    def series(self, node: Node) -> Term:
        # numpy's sum(r**2) squares each entry.
        inside = bare(node.args[0])
        if (
            inside.op == "power"
            and inside.args[1].text == "2"
            and (base := self.read(inside.args[0])).is_vector
        ):
            return terms.inner(base, base)
        body = self.read(node.args[0])
        index, upper = node.text.split(":")
        units = {(part.name, part.shape[0]) for part in body.walk() if part.op == "basis"}
        units = {unit for unit in units if index in ("", unit[0])}
        if len(units) != 1:
            raise MathsError("A sum is read only over the entries or columns of one dimension", node.start)
        ((index, size),) = units
        if self.symbols.sizes.get(upper, size) != size:
            raise MathsError(f"{index} runs to {size} here, not to {upper}", node.start)
        return Term("series", (body,), body.shape, index, kind=size)

    def call(self, node: Node) -> Term:
        name = node.text
        if name == "eye":
            return self.eye(plain(node.args[0]))
        if name == "dot" and len(node.args) == 2:
            return self.dot(node)
        if name == "solve" and len(node.args) == 2:
            return self.product(
                Node("product", (Node("call", node.args[:1], "inv"), node.args[1]), "  ", node.start)
            )
        args = tuple(self.read(arg) for arg in node.args)
        first = args[0]
        if (len(args) > 1) != (name in ("max", "min", "dot")) or name in ("dot", "solve"):
            raise MathsError(f"{name} has the wrong number of arguments", node.start)
        if name == "inv":
            return self.inverse(first, node.args[0])
        if name == "transpose":
            return terms.transpose(terms.group(first))
        if name in ("norm", "abs") and "1" in first.shape:
            column = first if first.shape[1] == "1" else terms.transpose(first)
            return Term("function", (terms.inner(column, column),), name="sqrt")
        if name in ("det", "trace", "abs") and first.is_square and first.shape != ANY_SQUARE:
            return Term("trace" if name == "trace" else "det", args)
        if (
            name in ("norm", "abs")
            or first.shape == ANY_SQUARE
            or (name in ("det", "trace") and first.is_scalar)
        ):
            raise MathsError(f"{plain(node)} is not read", node.start)
        if name in ("det", "trace") or not all(arg.is_scalar for arg in args):
            reason = f"{plain(node.args[0])} is {describe(first.shape)}, so {plain(node)} has no meaning"
            raise ShapeError(reason, node.start)
        return Term("function", args, name=name)


def _brackets_follow(pending: list[tuple[str, Node]]) -> bool:
    return bool(pending) and pending[0][0] == " " and pending[0][1].op in ("group", "list")


def _whole_number(term: Term) -> int | None:
    term = term.bare
    if term.op == "number":
        return int(term.value) if Fraction(term.value).denominator == 1 else None
    if term.op == "add" and len(term.args) == 1:
        return _whole_number(term.args[0])
    if term.op == "mul" and len(term.args) == 2 and term.args[0] == terms.number(-1):
        size = _whole_number(term.args[1])
        return None if size is None else -size
    return None


def _degree(term: Term) -> int:
    inside = max(map(_degree, term.args), default=1)
    return inside * int(term.value) if term.op == "power" else inside
