"""An author's `symbols`, `indexed`, `definitions` and `hypotheses`, made into a setting."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from grader.maths import limits
from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.errors import MathsError
from grader.maths.meaning.claims import statements_of, term_of
from grader.maths.meaning.defining import Head, defined, head_of, usual_call
from grader.maths.meaning.setting import Family, Setting
from grader.maths.notation.macros import expand
from grader.maths.notation.passages import formula_tokens
from grader.maths.notation.tokens import split_letters
from grader.maths.notation.vocabulary import ACCENTS, NAMES

_SIZE = "[A-Za-z]|[2-9]"
_DECLARATION = re.compile(
    rf"""(?P<random>random\ )? (?:(?P<domain>positive(?!\ definite)|probability|count|binary|sign)(?:\ |$))?
    (?: scalar | vector\ (?P<length>{_SIZE})
      | (?:(?P<structure>symmetric|diagonal|orthogonal|positive\ definite)\ )?
        matrix\ (?P<rows>{_SIZE})\ ?[x×]\ ?(?P<columns>{_SIZE}) )?""",
    re.VERBOSE,
)
_KINDS = (
    "scalar, positive, probability, count, binary, sign, vector "
    "n (after any of the last five), matrix n x d, "
    "symmetric, diagonal, orthogonal or positive definite matrix n x n, random scalar, random vector d"
)


@contextmanager
def within(where: str) -> Iterator[None]:
    """Makes an error say which of the author's lines it is in."""
    try:
        yield
    except MathsError as error:
        error.reason = f"{where}: {error.reason}"
        raise


def declare(
    symbols: Mapping[str, str],
    indexed: Mapping[str, str] | None = None,
    definitions: Mapping[str, str] | None = None,
    hypotheses: Sequence[str] = (),
) -> Setting:
    setting = _with_symbols(symbols)
    waiting = dict(indexed or {})
    for written, body in (definitions or {}).items():
        setting = _with_families(waiting, setting, last=False)
        with within(f"In the definition of {written}"):
            head = head_named(written, setting.names)
            if head.name in setting.values and not head.parameters:
                raise MathsError("This name has a meaning already")
            text = expand(body, {})
            with text.located():
                setting = defined(
                    head, formula_tokens(text.text, setting.names | {*head.parameters}), setting
                )
    setting = _with_families(waiting, setting, last=True)
    for given in hypotheses:
        with within(f"In the hypothesis “{given}”"):
            setting = replace(setting, hypotheses=(*setting.hypotheses, *statements_of(given, setting)))
    calls = [*setting.values.values(), *map(usual_call, setting.functions.values())]
    return with_habits(setting, *calls)


def with_habits(setting: Setting, *terms: t.Term) -> Setting:
    habits = {part.name: part.size for part in t.subterms(*terms) if isinstance(part, t.Index)}
    return replace(setting, habits={**setting.habits, **habits})


def head_named(written: str, names: frozenset[str] = frozenset()) -> Head:
    """The one spelling of a declared name: `lambda` and `\\lambda` are λ, and `theta_hat` is θ̂."""
    text = expand(written, {}).text
    if word := re.match(r"([A-Za-z]+)(?:_([A-Za-z]{2,})\b)?", text):  # its letters are not a product
        stem, low = word[1], word[2]
        parts = split_letters(stem)
        own = stem not in NAMES and not (len(parts) == 2 and parts[1] in ACCENTS)
        names |= {stem} if own else set()
        names |= {f"{NAMES.get(stem, stem)}_{low}"} if low and low not in (*ACCENTS, "star") else set()
    elif low := re.search(r"_([A-Za-z]{2,})\b", text):
        names |= {f"_{low[1]}"} if low[1] not in (*ACCENTS, "star") else set()
    names |= {"Σ", "Π"}  # here they are no sum and no product
    head = head_of(formula_tokens(text, names), names)
    if head is None or head.name == "I":
        raise MathsError(f"“{written}” cannot be a name")
    return replace(head, name=unicodedata.normalize("NFC", head.name))


def _with_symbols(declarations: Mapping[str, str]) -> Setting:
    values: dict[str, t.Term] = {}
    ones = None
    for written, declaration in declarations.items():
        with within(f"In the symbol {written}"):
            name = "1" if written == "1" else head_named(written).name
            if name in values or "(" in written:
                raise MathsError(
                    "This is declared twice" if name in values else "A function belongs in `definitions`"
                )
            values[name] = _symbol(name, " ".join(declaration.split()))
    dimensions = tuple(
        dict.fromkeys(size for value in values.values() for size in value.shape if size.isalpha())
    )
    if "1" in values:
        ones = values.pop("1").shape[0]
    for size in dimensions:  # one number, whether or not it is declared too
        if size not in values or values[size].is_scalar:
            values[size] = t.Size(size)
    return Setting(values, dimensions=dimensions, ones=ones if ones != "1" else None)


def _symbol(name: str, declaration: str) -> t.Symbol:
    found = _DECLARATION.fullmatch(declaration)
    if (
        not found
        or not declaration
        or (found["structure"] and (found["rows"] != found["columns"] or found["random"] or found["domain"]))
    ):
        raise MathsError(f"“{declaration}” is not one of: {_KINDS}")
    shape = (found["length"] or found["rows"] or "1", found["columns"] or "1")
    if any(size.isdigit() and int(size) > limits.FIXED_SIZE for size in shape):
        raise MathsError(f"A size is a letter, or at most {limits.FIXED_SIZE}")
    domain, structure = (
        cast("t.Domain", found["domain"] or "real"),
        cast("t.Structure", found["structure"] or ""),
    )
    return t.Symbol(name, shape, domain, structure, bool(found["random"]))


def _with_families(waiting: dict[str, str], setting: Setting, *, last: bool) -> Setting:
    """Those whose matrix has a meaning by now. They are taken out of `waiting`."""
    for written, text in list(waiting.items()):
        part, _, matrix = text.rpartition(" of ")
        try:
            with within(f"In `indexed`, for {written}"):
                whole = term_of(matrix, setting)
                if part not in ("", "rows", "columns") or "1" in whole.shape:
                    raise MathsError(f"“{text}” is not “rows of” or “columns of” a matrix")
                name = head_named(written).name
        except MathsError:
            if last:
                raise
            continue
        diagonal = not part and shapes.is_diagonal(whole)
        family = Family(whole, "diagonal" if diagonal else "rows" if part == "rows" else "columns")
        setting = replace(setting, families={**setting.families, name: family})
        del waiting[written]
    return setting
