"""The letters of a decomposition, which students use without introducing each one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from grader.maths.algebra import terms as t
from grader.maths.algebra.statements import Relation
from grader.maths.meaning.setting import Family
from grader.maths.meaning.sides import Side
from grader.maths.proofs.letters import Letters

_KINDS = {"NAME": "N", "TRANSPOSE": "T", "LOWERED": "_", "SUM": "S", "RAISED": "^"}
_PRODUCT = re.compile(r"NNN(?:T|\^|\?{4,5})|NTNN")  # QDQᵀ, USVᵀ or QᵀDQ
_SUM = re.compile(r"[SN]_?.{0,4}?N_N_N(?:_T|T_)")  # Σᵢ λᵢuᵢuᵢᵀ
_EIGENVALUES = "λμσds"


def introduce_factors(letters: Letters) -> None:
    for stretch in letters.stretches:
        for left, right in pairwise(stretch.sides):
            shape = "".join(_KINDS.get(token.kind, "?") for token in right)
            names = [token.value for token in right if token.kind == "NAME"][-3:]
            whole = Side(left, letters.setting)
            if len(names) < 3 or whole.error or "1" in whole.term.shape:
                continue
            rows, columns = whole.term.shape
            inverted = shape[3:4] in ("^", "?")  # then nothing but the words makes it orthogonal
            plain = not inverted or letters.sorts.get(names[0]) == "orthogonal"
            if _PRODUCT.fullmatch(shape) and plain and not {*names} & letters.theorem.names:
                _introduce(letters, names, rows, columns)
            elif (
                _SUM.fullmatch(shape)
                and rows == columns
                and names[1] == names[2] not in letters.theorem.names
            ):
                basis, middle = (
                    f"{name}'" if name in letters.setting.names else name for name in (names[1].upper(), "Λ")
                )
                _introduce(letters, [basis, middle, basis], rows, columns, names[0])


def _introduce(letters: Letters, names: Sequence[str], rows: str, columns: str, entries: str = "") -> None:
    setting = letters.setting
    left, right = (
        t.Symbol(name, (size, size), "real", "orthogonal", False)
        for name, size in ((names[0], rows), (names[2], columns))
    )
    middle = t.Symbol(names[1], (rows, columns), "real", "diagonal" if rows == columns else "", False)
    families = {each.name[0].lower(): Family(each, "columns") for each in (left, right)}
    if rows == columns:
        families |= {name: Family(middle, "diagonal") for name in (entries or _EIGENVALUES)}
    indexed = {
        token.value
        for stretch in letters.stretches
        for side in stretch.sides
        for token, after in pairwise(side)
        if after.kind == "LOWERED"
    }
    own = {
        name: family
        for name, family in families.items()
        if name in indexed - setting.families.keys() and setting.values.get(name, t.ONE).is_scalar
    }
    values = {each.name: each for each in (left, middle, right)}
    letters.setting = replace(
        setting, values={**values, **setting.values}, families={**own, **setting.families}
    )


def feature_maps(letters: Letters) -> Iterator[Relation]:
    """φ₁(xᵢ) is a row of some Φ₁ with K₁ = Φ₁Φ₁ᵀ."""
    used = {
        f"_{after.value}" if after.value.isdigit() else ""
        for stretch in letters.stretches
        for side in stretch.sides
        for token, after in pairwise(side)
        if token.value == "φ" and after.kind == "LOWERED" and "φ" not in letters.theorem.names
    }
    for tag in sorted(used):
        kernel = letters.theorem.values.get(f"K{tag}") or letters.theorem.values.get(f"k{tag}")
        if isinstance(kernel, t.Symbol) and kernel.is_square:
            features = t.variable(f"Φ{tag}", kernel.shape)
            families = {**letters.setting.families, f"φ{tag}": Family(features, "rows")}
            letters.setting = replace(letters.setting, families=families)
            yield Relation("=", kernel, t.Multiply(features, t.Transpose(features)))
