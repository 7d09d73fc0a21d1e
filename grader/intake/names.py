"""The names that a statement defines, uses and imports, read from its syntax."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator, Sequence

_DEFINITION = re.compile(r"^(?:def|class)\s+(\w+)|^(\w+(?:\s*,\s*\w+)*)\s*(?::[^=\n]+)?=(?!=)", re.MULTILINE)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_CHANGES = ("append", "extend", "update", "add", "fit")
_OWN_SCOPE = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def bound_in_text(source: str) -> frozenset[str]:
    """For text that does not parse: the names that it seems to define."""
    found = _DEFINITION.findall("\n".join(line[:200] for line in source.split("\n")))
    return frozenset(name.strip() for pair in found for name in "".join(pair).split(","))


def _root(node: ast.expr) -> Iterator[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id


def _children(node: ast.AST) -> list[ast.AST]:
    """As `ast.iter_child_nodes`, in half the time, and without the many nodes that have no fields."""
    found: list[ast.AST] = []
    for name in node._fields:
        value = getattr(node, name, None)
        if type(value) is list:
            found += [item for item in value if isinstance(item, ast.AST) and item._fields]
        elif isinstance(value, ast.AST) and value._fields:
            found.append(value)
    return found


def bound(statement: ast.stmt) -> Iterator[str]:
    """The global names that `statement` defines or changes in place."""
    waiting: list[ast.AST] = [statement]
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name
                continue
            case ast.alias():
                yield node.asname or node.name.partition(".")[0]
            case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                yield from _root(node)
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)) if method.attr in _CHANGES:
                yield from _root(method)
            case ast.Call(func=ast.Attribute(attr="run_line_magic" | "run_cell_magic"), args=arguments):
                for argument in arguments:
                    if isinstance(argument, ast.Constant):
                        yield from ["*"] if argument.value == "run" else bound_in_text(str(argument.value))
            case ast.Call(func=ast.Name(id="exec")):
                yield "*"
        if not isinstance(node, _OWN_SCOPE):
            waiting += _children(node)


def touched(statement: ast.stmt, source: str) -> Iterator[str]:
    """The global names that `statement` may change without seeming to."""
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
            yield from _root(method)
    for node in ast.walk(statement) if "global" in source else ():
        if isinstance(node, ast.Global):
            yield from node.names


def used(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The names that `statement` reads, and the modules that it may import, with their packages."""
    reads: set[str] = set()
    local: set[str] = set()
    shared: set[str] = set()
    modules: list[str] = []
    waiting: list[ast.AST] = [statement]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name):
            (reads if isinstance(node.ctx, ast.Load) else local).add(node.id)
            continue
        waiting += _children(node)
        if isinstance(node, ast.arg):
            local.add(node.arg)
        elif isinstance(node, ast.Global):
            shared.update(node.names)
        elif isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names]
    paths = [module.split(".")[:8] for module in modules]
    imports = {".".join(path[:end]) for path in paths for end in range(1, len(path) + 1)}
    return reads - (local - shared) if isinstance(statement, _FUNCTIONS) else reads, imports


def needed(
    body: Sequence[ast.stmt], wanted: Collection[str], *, with_effects: bool = False
) -> list[ast.stmt]:
    """The statements that have a say in these names; `with_effects`, also those that define nothing."""
    names, found = {*wanted, "*"}, set[ast.stmt]()
    binds = {statement: set(bound(statement)) for statement in body}
    while fresh := [
        one for one in body if one not in found and (binds[one] & names or (with_effects and not binds[one]))
    ]:
        found.update(fresh)
        names = names.union(*(used(one)[0] for one in fresh))
    return [statement for statement in body if statement in found]


def is_stub(statement: ast.stmt) -> bool:
    """Whether this is starter code: a blank assigned, or a function with nothing in it."""
    match statement:
        case ast.Assign(value=ast.Constant(value=value)):
            return value is ... or value is None or (isinstance(value, str) and not value.strip())
        case ast.FunctionDef(body=body) | ast.ClassDef(body=body, bases=[]):
            return all(
                _does_nothing(part) or (isinstance(part, ast.FunctionDef) and is_stub(part)) for part in body
            )
    return False


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(value=ast.Constant()) | ast.Return(value=None):
            return True
        case ast.Return(value=ast.Constant(value=value)):
            return value is ... or value is None
        case ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name))):
            return name == "NotImplementedError"
    return False
