"""What each letter stands for."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from grader.maths.errors import MathsError
from grader.maths.proofs.syntax import Node, parse
from grader.maths.proofs.terms import SCALAR, Shape, Term
from grader.maths.proofs.typeset import plain

_DECLARATION = re.compile(
    r"scalar|(?P<positive>positive)|vector (?P<length>[a-z])"
    r"|(?:(?P<kind>symmetric|diagonal) )?matrix (?P<rows>[a-z]) ?[x×] ?(?P<columns>[a-z])"
)


@dataclass
class Symbols:
    meanings: dict[str, Term] = field(default_factory=dict)  # a symbol, or what a defined letter abbreviates
    functions: dict[str, tuple[tuple[str, ...], Node]] = field(default_factory=dict)
    indexed: dict[str, Term] = field(default_factory=dict)  # xᵢ is a column, or a diagonal entry, of this
    positive: frozenset[str] = frozenset()
    sizes: dict[str, str] = field(default_factory=dict)  # by the letter that the writer uses for each
    constants: bool = True  # whether an undeclared π or e is the number

    def copy(self) -> Symbols:
        return replace(
            self, meanings=dict(self.meanings), functions=dict(self.functions), sizes=dict(self.sizes)
        )

    @property
    def long_names(self) -> frozenset[str]:
        """The names that must not be split into letters, or taken for a transposition."""
        names = (*self.meanings, *self.functions)
        return frozenset(name for name in names if name.isalpha() and (len(name) > 1 or name == "T"))

    def add(self, name: str, shape: Shape, kind: str = "") -> Term:
        self.meanings[name] = Term("ones" if name == "1" else "symbol", (), shape, name, kind=kind)
        return self.meanings[name]


def declare(declarations: Mapping[str, str]) -> Symbols:
    """Symbols from an author's `{name: "matrix n x d"}`."""
    symbols = Symbols()
    for written, declaration in declarations.items():
        found = _DECLARATION.fullmatch(declaration)
        if not found or (found["kind"] and found["rows"] != found["columns"]):
            raise MathsError(
                f"{written}: “{declaration}” is not one of: scalar, positive, vector n, matrix n x d, "
                "symmetric matrix n x n, diagonal matrix n x n"
            )
        name = name_of(written)
        shape = (found["length"], "1") if found["length"] else SCALAR
        symbols.add(name, (found["rows"], found["columns"]) if found["rows"] else shape, found["kind"] or "")
        symbols.sizes |= {size: size for size in symbols.meanings[name].shape if size != "1"}
        symbols.positive |= {name} if found["positive"] else set()
    return symbols


def name_of(written: str) -> str:
    """The one spelling of a declared name: `lambda` and `\\lambda` are λ."""
    node = parse(written, [written] if written.isalpha() else ())
    if written == "I" or (node.op not in ("name", "lowered") and written != "1"):
        raise MathsError(f"“{written}” cannot be the name of a symbol")
    return plain(node)
