"""From what was written to what it means, refusing what has no meaning."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import TypeVar, cast

from grader.maths import limits
from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import checked
from grader.maths.algebra.terms import ONE, UNSIZED, Term
from grader.maths.errors import MathsError, ShapeError, TooLarge, UnknownSymbol
from grader.maths.meaning import calls, scripts, sums
from grader.maths.meaning.setting import Setting
from grader.maths.notation.choices import Choices
from grader.maths.notation.parser import parse
from grader.maths.notation.tokens import Token
from grader.maths.notation.tree import NOTHING, Node, spelling
from grader.maths.numbers import decimal

_T = TypeVar("_T")
INDEX_LETTERS = frozenset("ijklmn")


def meaning(tokens: Sequence[Token], setting: Setting, choices: Choices | None = None) -> Term:
    """One reading of one formula."""
    reader = Reader(setting, choices or Choices())
    node = reader.parse(tokens)
    if node.op in ("chain", "logic"):
        raise MathsError("One expression is needed here", node.args[1].start)
    return checked(reader.settled(lambda: reader.read(node)))


class Reader:
    def __init__(
        self, setting: Setting, choices: Choices, parameters: Mapping[str, Term] | None = None
    ) -> None:
        self.setting, self.choices = setting, choices
        self.values = {**setting.values, **(parameters or {})}
        self.bound: list[str] = []
        self.sizes: dict[str, str] = {}  # of each index in force, once something has shown it
        self.unsized: dict[str, int] = {}  # where an index was used as a number before that
        self.habits = dict(setting.habits)
        self.derivatives = 0

    def parse(self, tokens: Sequence[Token]) -> Node:
        return parse(tokens, self.setting.names, self.setting.function_names, self.choices)

    def settled(self, read: Callable[[], _T]) -> _T:
        """Reads again if a free index was used before its size was known."""
        found = read()
        for letter, position in self.unsized.items():
            size = self.sizes.get(letter) or (
                self.habits.get(letter) if letter in self.setting.free else None
            )
            if not size:
                raise UnknownSymbol(letter, position)
            self.sizes[letter] = size
        return read() if self.unsized else found

    def index(self, letter: str, size: str) -> t.Index:
        """An index, in a place that shows what it runs over."""
        if self.sizes.setdefault(letter, size) != size:
            raise ShapeError(f"{letter} runs to {self.sizes[letter]} in one place, and to {size} in another")
        self.habits[letter] = size
        return t.Index(letter, size)

    def read(self, node: Node) -> Term:
        try:
            return self._read(node)
        except MathsError as error:
            error.position = node.start if error.position is None else error.position
            raise

    def _read(self, node: Node) -> Term:
        match node.op:
            case "name":
                return self.name(node.text, node.start)
            case "number":
                return t.Number(decimal(node.text, node.start))
            case "group":
                return self.read(node.args[0])
            case "sum":
                return self._sum(sums.scoped(self, node))
            case "product":
                return self._product(sums.divided(self, node))
            case "lowered" | "power" | "transpose" | "starred":
                return scripts.scripted(self, node)
            case "fraction":
                return shapes.divide(*map(self.read, node.args))
            case "dot":
                return self.dot(*map(self.read, node.args))
            case "inner" | "list" if len(node.args) == 2 and (pair := self._vectors(node)):
                return shapes.inner(*pair)
            case "list":
                return shapes.table([self._row(each) for each in node.args])
            case "literal" if node.args and all(row.args for row in node.args):
                return shapes.table([self._row(row) for row in node.args])
            case "series":
                return sums.series(self, node)
            case "call":
                return self.values.get(spelling(node)) or calls.standard(self, node)
            case "apply":
                return calls.applied(self, node.args[0], node.args[1:])
            case "derivative":
                return self._derivative(node)
            case "chain" | "logic":
                return self._truth(node)
            case "cases":
                return self._cases(node.args)
        raise MathsError("This is not read as a formula", node.start)

    def name(self, name: str, position: int) -> Term:
        if name not in self.bound:
            if found := self.known(name):
                return found
            if name not in INDEX_LETTERS and name not in self.sizes and name not in self.setting.free:
                raise UnknownSymbol(name, position)
        if name not in self.sizes:
            self.unsized.setdefault(name, position)
        return t.Index(name, self.sizes.get(name, UNSIZED))

    def known(self, name: str) -> Term | None:
        if value := self.values.get(name):
            for index in value.indices:  # an abbreviation may hold an index that its name does not show
                self.index(index.name, index.size)
            return value
        if name in self.setting.functions:
            return calls.applied(self, Node("name", (), name), ())
        # A vector is y to some and Y to others. A matrix keeps its case, since x may mean one of its rows.
        other = (
            self.values.get(name.swapcase()) if name.isascii() and name not in self.setting.families else None
        )
        if name == "I":
            return t.Identity(self.setting.dimensions[0] if len(self.setting.dimensions) == 1 else UNSIZED)
        if other and other.is_vector:
            return other
        return t.Constant("π" if name == "π" else "e") if name in ("π", "e", "E") else None

    def ones(self) -> Term:
        dimensions = self.setting.dimensions
        return t.Ones((self.setting.ones or (dimensions[0] if len(dimensions) == 1 else UNSIZED), "1"))

    def _vectors(self, node: Node) -> tuple[Term, Term] | None:
        """⟨u, v⟩ is an inner product, and so is (u, v) unless those are numbers."""
        if any(arg.op == "list" for arg in node.args):
            return None
        left, right = map(self.read, node.args)
        if left.is_scalar and right.is_scalar:
            return (left, right) if node.op == "inner" else None
        return t.Ones(right.shape) if left is ONE else left, t.Ones(left.shape) if right is ONE else right

    def _row(self, node: Node) -> list[Term]:
        return [*map(self.read, node.args if node.op == "list" else (node,))]

    def _sum(self, node: Node) -> Term:
        parts = [self.read(arg) for arg in node.args]
        if self.setting.ones and t.widest(*parts) == self.ones().shape:
            parts = [self.ones() if part is ONE else part for part in parts]
        signs = zip(node.text, parts, strict=True)
        return shapes.add(*(t.Negative(part) if sign == "-" else part for sign, part in signs))

    def _product(self, node: Node) -> Term:
        joints, factors = list(node.text), [self.read(arg) for arg in node.args]
        if "⊙" in joints and self.choices.pick("hadamard"):  # it joins only its two neighbours
            while "⊙" in joints:
                place = joints.index("⊙")
                factors[place - 1 : place + 1] = [shapes.hadamard(factors[place - 1], factors[place])]
                del joints[place]
        runs: list[list[tuple[str, Term]]] = [[]]
        for joint, factor in zip(joints, factors, strict=True):
            runs += [[]] * (joint == "⊙")
            runs[-1].append((joint, factor))
        return reduce(shapes.hadamard, map(self._run, runs))

    def _run(self, pending: list[tuple[str, Term]]) -> Term:
        _, product = pending.pop(0)
        while pending:
            joint, factor = pending.pop(0)
            stranded = not product.is_scalar and product.shape[1] != "1"
            # In a/vᵀv the whole of vᵀv is the divisor, and in A uᵀv it is one factor.
            while (
                (joint == "/" or stranded)
                and factor.shape[0] == "1" != factor.shape[1]
                and pending
                and pending[0][0] != "/"
            ):
                factor = shapes.multiply(factor, pending.pop(0)[1])
            if joint == "/":
                product = shapes.divide(product, factor)
            elif (
                joint == "*"
                and product.is_vector
                and factor.shape[0] == product.shape[0]
                and pending
                and not factor.is_vector
            ):
                return shapes.hadamard(product, self._run([(" ", factor), *pending]))  # y * X @ w
            else:
                product = self._times(product, factor, joint, pending[0][1] if pending else None)
        return product

    def _times(self, left: Term, right: Term, joint: str, following: Term | None) -> Term:
        row_of_ones = t.Transpose(self.ones())
        if left is ONE and right is row_of_ones:
            left = self.ones()
        if right is ONE and left.shape[1] != "1" and (joint != "*" or left.shape[1] == self.setting.ones):
            right = t.Ones((left.shape[1], "1"))
        elif right is ONE and following is row_of_ones:
            right = self.ones()
        if left.shape == right.shape and not (left.is_scalar or left.is_square):
            if joint == "*":
                return shapes.inner(left, right) if self.choices.pick("star") else t.Hadamard(left, right)
            # p(1 − p) can only be meant entry by entry, whereas xx has lost a transpose.
            if joint == " " and left.is_vector and any(map(_is_entrywise, (left, right))):
                return t.Hadamard(left, right)
        return shapes.multiply(left, right)

    def dot(self, left: Term, right: Term) -> Term:
        if self.setting.ones and self.ones().shape in {left.shape, left.shape[::-1], right.shape}:
            left, right = (self.ones() if part is ONE else part for part in (left, right))
        if left.is_vector and shapes.comparable(left, right) and right.is_vector:
            entrywise = any(map(_is_entrywise, (left, right))) and self.choices.pick("dot")
            return shapes.hadamard(left, right) if entrywise else shapes.inner(left, right)
        return shapes.multiply(left, right)

    def _truth(self, node: Node) -> Term:
        if node.op == "logic":
            both = tuple(map(self._truth, node.args))
            return shapes.hadamard(*both) if node.text == "and" else shapes.function("max", *both)
        if node.op != "chain":
            return self.read(node)
        if "≈" in node.text:
            raise MathsError("≈ is not read in a formula", node.args[1].start)
        sides = [self.read(arg) for arg in node.args]
        links = zip(node.text[1:], sides, sides[1:], strict=False)
        return reduce(
            shapes.hadamard, (shapes.indicator(cast("t.Sign", sign), *pair) for sign, *pair in links)
        )

    def _cases(self, parts: Sequence[Node]) -> Term:
        value, test, *rest = parts
        if test is NOTHING:
            return self.read(value)
        return shapes.cases(self._truth(test), self.read(value), self._cases(rest) if rest else None)

    def _derivative(self, node: Node) -> Term:
        self.derivatives += len(node.args) - 1
        if self.derivatives > limits.NESTED_DERIVATIVES:
            raise TooLarge(f"At most {limits.NESTED_DERIVATIVES} derivatives may stand inside each other")
        term = calls.differentiated(self, self.read(node.args[0]), node.args[1:])
        self.derivatives -= len(node.args) - 1
        return term


def _is_entrywise(term: Term) -> bool:
    if isinstance(term, t.Multiply | t.Negative):
        return any(map(_is_entrywise, term.parts))
    return (
        isinstance(term, t.Add | t.Function | t.Call | t.Indicator | t.Hadamard | t.Divide) and term.is_vector
    )
