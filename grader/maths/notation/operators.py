"""The part of the grammar for what stands before its operand: sums, derivatives and functions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.maths.errors import MathsError
from grader.maths.notation.cursor import depths, split
from grader.maths.notation.tokens import Token
from grader.maths.notation.tree import NOTHING, Node, bare, product_of, spelling

if TYPE_CHECKING:
    from grader.maths.notation.parser import Parser

_MANY_ARGUMENTS = ("max", "min", "binom", "Cov", "where", "Sum", "Product", "Derivative")
_SCRIPTS = ("LOWERED", "RAISED", "CARET")


def prefixed(parser: Parser) -> Node | None:
    """The sum, product or derivative that begins here, if one does."""
    token, after = parser.peek(), parser.peek(1)
    if token.kind == "SUM":
        return _series(parser, token.value)
    if token.kind == "NAME" and token.value in ("Σ", "Π") and _is_series(parser):
        return _series(parser, "∑" if token.value == "Σ" else "∏")
    if token[:2] in (("FUNC", "max"), ("FUNC", "min")) and after.kind == "LOWERED":
        return _series(parser, token.value)
    if token.kind == "NABLA" or (token.kind == "PARTIAL" and after.kind == "LOWERED"):
        return _gradient(parser)
    return _leibniz(parser)


def _is_series(parser: Parser) -> bool:
    """Where Σ is a declared matrix, it may still be a sum."""
    letter, after = parser.peek(), parser.peek(1)
    if after.kind == "ACCENTED" or f"{letter.value}_{after.value}" in parser.names:
        return False
    if letter.value not in parser.names:
        return True
    if after.kind == "LOWERED" and (len(after.inside) == 1 or "=" in after.value):
        return True
    return after.kind not in ("RAISED", "CARET", "END") and bool(parser.choices.pick(("sigma", letter.start)))


def _series(parser: Parser, operator: str) -> Node:
    sign = parser.take()
    below: list[Token] = []
    upper = NOTHING
    while True:
        token = parser.peek()
        if not below and parser.accept("LOWERED"):
            below = list(token.inside)
            if (
                parser.touching and parser.peek().value == "=" and parser.peek(1).kind == "NUMBER"
            ):  # sum_i=1^n
                below += [parser.take(), parser.take()]
        elif upper is NOTHING and token.kind in ("CARET", "RAISED"):
            upper = bare(parser.argument() if parser.accept("CARET") else parser.exponent())
        elif upper is NOTHING and token.kind == "TRANSPOSE" and token.value.isalpha():
            upper = Node("name", (), parser.take().value, token.start)
        else:
            break
    # sum(…) is a function, and ends with its bracket.
    spelt = sign.end - sign.start == len("sum") + (operator == "∏") and parser.touching
    if spelt and not below and parser.peek()[:2] == ("OPEN", "("):
        return parser.suffixed(_python_sum(parser, operator, sign))
    indices, lower, last, condition = _limits(parser, below)
    node = parser.term()
    for index in reversed(indices):
        node = Node(
            "series",
            (node, index, lower, upper if last is NOTHING else last, condition),
            operator,
            sign.start,
        )
        condition = NOTHING
    return node


def _limits(parser: Parser, below: list[Token]) -> tuple[list[Node], Node, Node, Node]:
    """The indices, the lower limit, any upper one, and the condition, from what stands under a sum."""
    lower = upper = condition = NOTHING
    below = [token for token in below if token.value != "{"]
    spelt = "".join(token.value[:1] or " " for token in below)
    if "=" in spelt and (to := spelt.find("to", spelt.index("="))) > 0:
        below[to : to + 2] = [below[to]._replace(kind="DOTS")]
    if (dots := next((place for place, token in enumerate(below) if token.kind == "DOTS"), 0)) > 0:
        upper = parser.part(below[-1:])
        below = below[: min(dots, spelt.find("=") + 2)]
    clauses, _ = split(below, lambda token: token.kind in ("COLON", "GIVEN", "BAR", "ROW", "COMMA"))
    indices: list[Node] = []
    for clause in filter(None, clauses):
        sides, relations = split(clause, lambda token: token.kind in ("REL", "IN"))
        signs = "".join(relation.value for relation in relations)
        first = _index_names(sides[0])
        fresh = [index for index in first if index not in indices]
        named_set = (
            signs == "∈"
            and sides[1][:1]
            and sides[1][0].kind == "NAME"
            and f"|{sides[1][0].value}" in {name[:2] for name in parser.names}
        )
        if fresh and (signs in ("", "=") or named_set):  # the size of the set is declared, as |C|
            indices += fresh
            lower = parser.part(sides[1]) if signs == "=" else lower
        elif fresh and signs == "∈" and len(sides[1]) > 2 and sides[1][0].value == "[":
            indices, upper = indices + fresh, parser.part(sides[1][1:-1])
        elif signs == "≤≤" and _index_names(sides[1]):
            indices += _index_names(sides[1])
            lower, upper = parser.part(sides[0]), parser.part(sides[2])
        else:
            # In Σ_{j≠i} and Σ_{i<j} the second letter is summed too, unless something outside holds it.
            indices += [] if indices else fresh
            test = parser.part(clause)
            condition = test if condition is NOTHING else Node("logic", (condition, test), "and", test.start)
    return indices or [NOTHING], lower, upper, condition


def _index_names(tokens: Sequence[Token]) -> list[Node]:
    names: list[Node] = []
    for token in tokens:
        if token.kind == "NAME":
            names.append(Node("name", (), token.value, token.start))
        elif token.value == "'" and names:
            names[-1] = Node("name", (), names[-1].text + "'", names[-1].start)
        else:
            return []
    return names


def _python_sum(parser: Parser, operator: str, sign: Token) -> Node:
    """sum(x), or sum(x[i] for i in range(n)), whose last part `passages` has made one EACH token."""
    inside = parser.bracketed()
    parser.at += len(inside) + 2
    index = upper = NOTHING
    if inside and inside[-1].kind == "EACH":
        *inside, each = inside
        index, upper = (parser.part([token]) for token in each.inside)
    body = Node("group", (parser.part(inside),), "", sign.start)
    return Node("group", (Node("series", (body, index, NOTHING, upper, NOTHING), operator, sign.start),))


def _gradient(parser: Parser) -> Node:
    sign = parser.take()
    variables, order = [NOTHING], 1
    while parser.peek().kind in _SCRIPTS:
        if low := parser.accept("LOWERED"):
            variables = [parser.part(part) for part in split(low.inside, lambda token: token.value == ",")[0]]
            if (twice := variables[0]).op == "product" and twice.args[0] == twice.args[-1]:
                variables = list(twice.args)
        else:
            order = _order(parser.exponent())
    variables *= order if len(variables) == 1 else 1
    return Node("derivative", (_operand(parser), *variables), sign.value, sign.start)


def _order(node: Node) -> int:
    if (node := bare(node)).op != "number" or node.text not in ("1", "2", "3"):
        raise MathsError("The order of a derivative is 1, 2 or 3", node.start)
    return int(node.text)


def _operand(parser: Parser) -> Node:
    """What a derivative applies to: the whole product after it, or else only its first factor."""
    start = parser.at
    whole = parser.term()
    if whole.op in ("product", "dot") and parser.choices.pick(("operand", whole.start)):
        parser.at = start
        return parser.factor()
    return whole


def _is_d(token: Token) -> bool:
    return token.kind == "PARTIAL" or token[:2] == ("NAME", "d")


def _leibniz(parser: Parser) -> Node | None:
    """∂f/∂x and d/dx f, with a slash or as a fraction, and perhaps in brackets of their own."""
    start, first = parser.at, parser.peek()
    wrapped = first.kind == "OPEN" and (_is_d(parser.peek(1)) or parser.peek(1).kind == "FRAC")
    parser.at += wrapped
    halves = _halves(parser) if parser.peek().kind == "FRAC" or _is_d(parser.peek()) else None
    if halves:
        top, bottom = halves
        sign, order, top = top[0], 1, top[1:]
        if top and top[0].kind in ("RAISED", "CARET"):
            length = 1 if top[0].kind == "RAISED" else 4 if top[1:] and top[1].kind == "OPEN" else 2
            order, top = _order(parser.part(top[0].inside or top[1:length])), top[length:]
        if not wrapped or (not top and parser.accept("CLOSE")):
            variables = [
                parser.part(part) for part in split(bottom, lambda token: token[:2] == sign[:2])[0][1:]
            ]
            if len(variables) == 1 < order and variables[0].op == "power":
                variables = [variables[0].args[0]] * _order(variables[0].args[1])
            if len(variables) != order:
                raise MathsError("The orders above and below this derivative differ", first.start)
            body = parser.part(top) if top else _operand(parser)
            node = Node("derivative", (body, *variables), "∂", first.start)
            return parser.suffixed(node) if top else node
    parser.at = start
    return None


def _halves(parser: Parser) -> tuple[list[Token], list[Token]] | None:
    """The tokens above and below the line, if both begin with the same d."""
    if parser.accept("FRAC"):
        halves = []
        for _ in range(2):
            braced = parser.peek().kind == "OPEN"
            halves.append(parser.bracketed() if braced else [parser.peek()])
            parser.at += len(halves[-1]) + 2 * braced
        top, bottom = halves
    else:
        ends = ("SLASH", "PLUS", "MINUS", "REL", "COMMA")
        rest = parser.tokens[parser.at :]
        stops = (
            at
            for at, (token, depth) in enumerate(depths(rest))
            if depth < 0 or (not depth and token.kind in ends)
        )
        top = rest[: next(stops, len(rest))]
        parser.at += len(top)
        if not parser.accept("SLASH"):
            return None
        bottom = _variables(parser, top[0], several=len(top) > 1 and top[1].kind in ("RAISED", "CARET"))
    if not (top and bottom[1:] and _is_d(top[0]) and top[0][:2] == bottom[0][:2]):
        return None
    plain = top[0].kind == "PARTIAL" or bottom[1].kind in ("NAME", "ACCENT", "OPEN")
    # With a dimension d, d/d(d + 1) is a quotient.
    return (
        (top, bottom)
        if plain and not ("d" in parser.names and top[0].value == "d" and bottom[1].value == "(")
        else None
    )


def _variables(parser: Parser, sign: Token, *, several: bool) -> list[Token]:
    if parser.peek().kind == "OPEN" and parser.peek(1)[:2] == sign[:2]:
        inside = parser.bracketed()
        parser.at += len(inside) + 2
        return inside
    start = parser.at
    while parser.peek()[:2] == sign[:2] and parser.peek(1).kind in ("NAME", "ACCENT", "OPEN"):
        parser.take()
        parser.suffixed(parser.atom())
        if not several:
            break
    return parser.tokens[start : parser.at]


def indicator_follows(parser: Parser) -> bool:
    token, after = parser.peek(), parser.peek(1)
    if token[:2] not in (("NUMBER", "1"), ("NAME", "I"), ("FUNC", "indicator")):
        return False
    if after.kind != "OPEN":
        return after.kind == "LOWERED" and any(each.kind == "REL" for each in after.inside)
    parser.at += 1
    inside = parser.bracketed()
    parser.at -= 1
    while inside and inside[0].kind == "OPEN" and all(depth for _, depth in list(depths(inside))[1:-1]):
        inside = inside[1:-1]
    return bool(split(inside, lambda each: each.kind in ("REL", "TEST"))[1])


def indicator(parser: Parser) -> Node | None:
    """1[p], I(p) or 1_{p}. A condition in brackets means the same, so only the sign is passed over."""
    if not indicator_follows(parser):
        return None
    sign = parser.take()
    low = parser.accept("LOWERED")
    return Node("group", (parser.part(low.inside) if low else parser.atom(),), "", sign.start)


def _name_of_function(parser: Parser) -> str:
    token = parser.peek()
    if token.kind == "FUNC":
        return token.value
    if token[:2] == ("NAME", "E") and "E" not in parser.names:
        ahead = 1 + (parser.peek(1).kind in ("LOWERED", "RAISED")) + 2 * (parser.peek(1).kind == "CARET")
        return "E" if parser.peek(ahead).kind == "OPEN" else ""
    if token[:2] == ("NAME", "σ") and "σ" not in parser.names and parser.peek(1).value in ("(", "'"):
        return "sigmoid" if parser.names else ""
    return ""


def call(parser: Parser) -> Node | None:
    """The standard function that is applied here, with or without brackets."""
    if not (name := _name_of_function(parser)):
        return None
    sign = parser.take()
    low, power, primes = None, None, 0
    while parser.peek().kind in _SCRIPTS or parser.peek().value == "'":
        if parser.accept("TRANSPOSE"):
            primes += 1
        elif parser.peek().kind == "LOWERED":
            low = parser.take()
        else:
            power = parser.exponent()
    if name == "sqrt" and parser.peek()[:2] == ("OPEN", "[") and parser.peek(3)[:2] == ("OPEN", "{"):
        root = Node("fraction", (Node("number", (), "1"), bare(parser.atom())), "", sign.start)
        return Node("power", (parser.atom(), root), "", sign.start)
    node = Node("call", _arguments(parser, name), name + "'" * primes, sign.start)
    if low and name in ("argmax", "argmin"):
        node = Node("call", (*node.args, parser.part(low.inside)), name, sign.start)
    elif low and name == "log":
        node = Node("fraction", (node, Node("call", (parser.part(low.inside),), "log")), "", sign.start)
    elif low and name not in ("E", "Var", "Cov"):  # under these stands only what is random
        raise MathsError(f"{name} takes no subscript", low.start)
    if power and bare(power).op != "number":
        raise MathsError(f"Write this power after what {name} applies to", power.start)
    return Node("power", (node, power), "", sign.start) if power else node


def _arguments(parser: Parser, name: str) -> tuple[Node, ...]:
    if name == "binom" and parser.peek().value == "{":
        return parser.argument(), parser.argument()
    if name in ("argmax", "argmin"):
        return (parser.term(),)
    if parser.peek().kind == "OPEN":
        start, opening = parser.at, parser.peek()
        args = parser.arguments(listing=name in _MANY_ARGUMENTS)
        if opening.value == "{" and bare(args[0]).op == "list":
            args = bare(args[0]).args
        # log(p)^x is a power of a logarithm, or the logarithm of a power; E(X − μ)² likewise.
        raised = parser.peek().kind in ("CARET", "RAISED", "BANG") and name in ("log", "E", "det")
        if raised and parser.choices.pick(
            ("power", opening.start), strained=name == "E" and args[0].op != "sum"
        ):
            parser.at = start
            return (parser.factor(),)
        return args
    if name == "sqrt":
        return (parser.atom(),)
    if not (parser.factor_follows() or (name == "exp" and parser.peek().kind == "MINUS")):
        raise MathsError(f"Put brackets round what {name} applies to", parser.peek(-1).end - 1)
    if parser.peek().kind == "MINUS":
        return (parser.term(),)
    factors = [parser.factor()]
    while parser.factor_follows() and not parser.operator_follows():
        # log 2πσ² takes all its factors, and log p (1 − x) only the first; but either may be the other.
        usual = parser.peek().kind == "NAME"
        if bool(parser.choices.pick(("argument", parser.peek().start))) == usual:
            break
        factors.append(parser.factor())
    return (bare(product_of(factors)),)


def method(parser: Parser, node: Node, name: str) -> Node:
    if name == "dot":
        return Node("call", (node, parser.atom()), name, node.start)
    parser.at += 2
    if name == "mean":
        return Node("call", (node,), name, node.start)
    return Node("group", (Node("series", (node, *[NOTHING] * 4), "∑", node.start),), "", node.start)


def python_index(parser: Parser, node: Node) -> Node | None:
    """x[i], X[i, j] and X[:, j]."""
    if (
        parser.peek().value != "["
        or not parser.touching
        or not (spelling(node) or node.op in ("apply", "group"))
    ):
        return None
    inside = parser.bracketed()
    places, _ = split(inside, lambda token: token.kind == "COMMA")
    kinds = [place[0].kind for place in places if len(place) == 1 and place[0].value not in parser.names]
    if len(kinds) != len(places) or "NAME" not in kinds or not {"NAME", "COLON", "NUMBER"}.issuperset(kinds):
        return None
    parser.at += len(inside) + 2
    if kinds == ["NAME", "NUMBER"] and inside[-1].value == "0":  # how sympy writes an entry of a column
        inside = inside[:1]
    return Node("lowered", (node,), "".join(token.value for token in inside[::2]), node.start, tuple(inside))
