"""Functions, standard and defined, and their derivatives."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, cast, get_args

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import expanded, over_entries
from grader.maths.algebra.printing import plain, plain_name
from grader.maths.algebra.terms import ONE, SCALAR, UNSIZED, ZERO, Term, describe
from grader.maths.errors import MathsError, ShapeError
from grader.maths.meaning.scripts import declared, unwrapped
from grader.maths.meaning.setting import Definition
from grader.maths.notation.choices import Choices, readings
from grader.maths.notation.tree import NOTHING, Node, bare, letters

if TYPE_CHECKING:
    from grader.maths.meaning.reader import Reader

_OF_WHOLES = ("norm", "trace", "det", "diag", "dot", "mean", "outer", "solve", "inv", "Var", "Cov")
_Z = t.variable("z")
_SIGMOID = t.Divide(ONE, t.Add((ONE, t.Function("exp", (t.Negative(_Z),)))))


def standard(reader: Reader, node: Node) -> Term:
    name = node.text.rstrip("'")
    if name == "eye" and len(node.args) == 1:
        return t.Identity(node.args[0].text if node.args[0].text in reader.setting.dimensions else UNSIZED)
    if (
        name in ("Sum", "Product")
        and len(node.args) > 1
        and all(len(each.args) == 3 for each in node.args[1:])
    ):
        body = Node("group", node.args[:1])
        for limits in node.args[1:]:
            body = Node("series", (body, *limits.args, NOTHING), "∑" if name == "Sum" else "∏", node.start)
        return reader.read(body)
    if name == "Derivative" and node.args[1:]:
        return reader.read(Node("derivative", node.args, "∂", node.start))
    args = [reader.read(arg) for arg in node.args]
    if primes := node.text[len(name) :]:
        slope = _standard(reader, name, [_Z], node)
        for _ in primes[:3]:
            slope = t.Derivative(slope, _Z)
        if len(args) > 1 or len(primes) > 3:
            raise MathsError(f"{node.text} is not read")
        return t.Call(node.text, (_Z,), slope, (args[0],))
    return _standard(reader, name, args, node)


def _standard(reader: Reader, name: str, args: Sequence[Term], node: Node) -> Term:
    match name, args:
        case "max" | "min", [of] if not of.is_scalar:
            return over_entries("max" if name == "max" else "min", of)
        case "max" | "min", [_, _, *_]:
            return shapes.function("max" if name == "max" else "min", *args)
        case "abs", [of] if of.is_square and not reader.choices.pick("bars", strained=True):
            return t.Determinant(_with_size(reader, of, node))
        case "abs", [of] if "1" in of.shape and not of.is_scalar and not reader.choices.pick("bars"):
            return t.Norm(of, "2")
        case "norm", [of] if "1" in of.shape:
            return t.Norm(of, "2")
        case "norm", [of, order] if "1" in of.shape and order in (ONE, t.TWO):
            return t.Norm(of, "1" if order is ONE else "2")
        case "norm", [_]:
            raise MathsError("Say which norm of a matrix this is: ‖A‖_F is read")
        case _, [of] if name in get_args(t.Entrywise) and name not in ("max", "min"):
            return shapes.function(cast("t.Entrywise", name), of)
        case "sigmoid", [of]:
            return t.Call(name, (_Z,), _SIGMOID, (of,))
        case "relu", [of]:
            return shapes.function("max", ZERO, of)
        case "binom", [whole, part]:
            top, first, second = (
                shapes.function("factorial", each) for each in (whole, part, shapes.minus(whole, part))
            )
            return shapes.divide(top, shapes.hadamard(first, second))
        case "mean", [of] if of.indices and of.is_scalar:
            return t.Divide(t.Series("∑", of.indices[0], of), t.size(of.indices[0].size))
        case "mean", [of] if "1" in of.shape and not of.is_scalar:
            return t.Divide(over_entries("∑", of), t.size(shapes.column(of).shape[0]))
        case "det", [of]:
            return t.Determinant(_with_size(reader, shapes.square(of, "determinant"), node))
        case "trace", [of]:
            return t.Trace(_with_size(reader, shapes.square(of, "trace"), node))
        case "diag", [of] if of.is_scalar and of.indices:  # diag(pᵢ(1 − pᵢ))
            return t.Diagonal(shapes.assembled(of, of.indices[:1]))
        case "diag", [of]:
            return shapes.diagonal(of)
        case "inv", [of]:
            return shapes.inverse(of)
        case "transpose", [of]:
            return t.Transpose(of)
        case "dot", [left, right]:
            return reader.dot(left, right)
        case "outer", [left, right]:
            return shapes.multiply(left, t.Transpose(right))
        case "multiply", [left, right]:
            return shapes.hadamard(left, right)
        case "solve", [matrix, right]:
            return shapes.multiply(shapes.inverse(matrix), right)
        case "where", [test, then, otherwise]:
            return shapes.cases(test, then, otherwise)
        case "E", [of]:
            return t.Expectation(of)
        case "P", [t.Indicator() as event]:
            return t.Expectation(event)
        case "Var" | "Cov", [of]:
            return shapes.covariance(of, of)
        case "Cov", [left, right]:
            return shapes.covariance(left, right)
    raise MathsError(f"{name} is not read with these arguments", node.start)


def _with_size(reader: Reader, matrix: Term, node: Node) -> Term:
    """Nothing shows the size of the I in trace(I), so it may be any of the question's."""
    sizes = reader.setting.dimensions
    if UNSIZED not in matrix.shape:
        return matrix
    if not sizes:
        raise MathsError("Say what size this I is, as in I_3", node.start)
    return shapes.sized(matrix, sizes[reader.choices.pick(("identity", node.start), len(sizes))])


def applied(reader: Reader, head: Node, written: Sequence[Node]) -> Term:
    """A defined function at these arguments. One that is left out is the symbol of the parameter's name."""
    base, marks = unwrapped(head)
    name, marks = declared(base.text, marks, reader.setting.function_names)
    definition = reader.setting.functions[name]
    count = len(definition.parameters)
    if any(arg.op != "name" or arg.text not in reader.values for arg in written[count:]):  # as in ℓ(θ; X, y)
        raise MathsError(f"{plain_name(name)} takes ({', '.join(definition.parameters)})", head.start)
    arguments = [reader.read(arg) for arg in written[:count]]
    for own in definition.parameters[len(arguments) :]:
        if own not in reader.values:
            raise MathsError(f"Say what {plain_name(name)} applies to: {plain_name(name)}({own})", head.start)
        arguments.append(reader.values[own])
    parameters, body = body_for(definition, tuple(argument.shape for argument in arguments))
    shapes.entrywise(
        [given for own, given in zip(parameters, arguments, strict=True) if own.is_scalar] or [ONE],
        "arguments together",
    )
    primes = [mark for mark in marks if (mark.op, mark.text) == ("transpose", "'")][:3]
    for _ in primes:
        body = shapes.derivative(body, parameters[0])
    term: Term = t.Call(definition.name + "'" * len(primes), parameters, body, tuple(arguments))
    for mark in (mark for mark in marks if mark not in primes):
        if mark.op == "transpose" and mark.text != "'":
            term = t.Transpose(term)
        elif mark.op == "power" and bare(mark.args[1]).op == "number":
            term = shapes.power(term, reader.read(mark.args[1]))
        elif mark.op == "lowered":
            return reader.read(
                Node(
                    "lowered",
                    (Node("apply", (mark.args[0], *written)),),
                    mark.text,
                    mark.start,
                    mark.subscript,
                )
            )
        else:
            raise MathsError(f"This mark on {plain_name(name)} is not read", mark.start)
    for index in term.indices:
        reader.index(index.name, index.size)
    return term


def body_for(definition: Definition, given: tuple[t.Shape, ...]) -> tuple[tuple[t.Symbol, ...], Term]:
    """A function of numbers applies entry by entry, unless its body treats a parameter as a whole."""
    from grader.maths.meaning.reader import Reader

    if given not in definition.bodies:
        values = definition.setting.values
        wholes = [
            own in values and values[own].shape == shape
            for own, shape in zip(definition.parameters, given, strict=True)
        ]
        mapped = tuple(
            shape if whole or _takes_whole(definition, own) else SCALAR
            for own, shape, whole in zip(definition.parameters, given, wholes, strict=True)
        )
        parameters = tuple(
            known
            if isinstance(known := values.get(own), t.Symbol) and known.shape == shape
            else t.variable(own, shape)
            for own, shape in zip(definition.parameters, mapped, strict=True)
        )

        def read(choices: Choices) -> Term:
            reader = Reader(
                definition.setting, choices, dict(zip(definition.parameters, parameters, strict=True))
            )
            return reader.settled(lambda: reader.read(definition.body))

        try:
            body = next(readings(read))[0]
            if mapped != given and not body.is_scalar:
                raise ShapeError("It is not a function of numbers")
        except MathsError as error:
            arguments = " and ".join(map(describe, given))
            raise MathsError(
                f"{plain_name(definition.name)} has no meaning for {arguments}: {error.reason}",
                code=error.code,
            ) from None
        definition.bodies[given] = parameters, body
    return definition.bodies[given]


@lru_cache(maxsize=1024)
def _takes_whole(definition: Definition, parameter: str) -> bool:
    """Whether the body does with the parameter what is done only with vectors and matrices."""
    values, functions = definition.setting.values, definition.setting.functions
    for node in definition.body.walk():
        if parameter not in letters(node):
            continue
        if (
            node.op in ("transpose", "lowered", "inner", "series") and node.args[0].text not in functions
        ) or (node.op == "call" and node.text in _OF_WHOLES):
            return True
        if node.op in ("product", "dot", "sum") and any(
            not values[name].is_scalar for name in letters(node) - {parameter} if name in values
        ):
            return True
        if node.op == "apply":
            base, marks = unwrapped(node.args[0])
            inner = functions[declared(base.text, marks, frozenset(functions))[0]]
            if any(_takes_whole(inner, own) for own in inner.parameters):
                return True
    return False


def differentiated(reader: Reader, of: Term, written: Sequence[Node]) -> Term:
    variables = [_usual_variable(reader, of) if node is NOTHING else reader.read(node) for node in written]
    own = variables[0]
    if (
        isinstance(of, t.Call)
        and own in of.parameters
        and len(set(variables)) == 1
        and own not in expanded(t.Add(of.arguments)).free
    ):
        # ∇J(θ̂) is the gradient of J, taken at θ̂.
        body = of.body
        for variable in variables:
            body = shapes.derivative(body, variable)
        return t.Call(("∇²" if variables[1:] else "∇") + of.name, of.parameters, body, of.arguments)
    for variable in variables:
        if not variable.symbols or (variable in reader.setting.dummies and variable not in expanded(of).free):
            raise MathsError(f"It is not clear how {plain(of, 40)} depends on {plain(variable, 40)}")
        of = shapes.derivative(of, variable)
    # Some lay a gradient out as a row, and then a Jacobian the other way round.
    laid_out = not variables[-1].is_scalar and len(variables) == 1 and reader.choices.pick("layout")
    return t.Transpose(of) if laid_out else of


def _usual_variable(reader: Reader, of: Term) -> Term:
    """What a bare ∇ is taken with respect to."""
    usual = reader.setting.variable
    if isinstance(of, t.Call) and of.parameters and usual not in expanded(of).free:
        return of.parameters[0]
    symbols = expanded(of).symbols
    candidates = [usual] if usual else [symbol for symbol in symbols if symbol.is_vector] or symbols
    if len(candidates) != 1:
        raise MathsError("Say what the gradient is taken with respect to, as in ∇_θ")
    return candidates[0]
