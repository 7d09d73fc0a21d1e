"""The letters that a student brings in. Each gets the first shape under which its formulas have a meaning."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product, zip_longest

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.terms import SCALAR, Term
from grader.maths.errors import MathsError, ShapeError, TooLarge, UnknownSymbol
from grader.maths.meaning.defining import defined, head_of
from grader.maths.meaning.setting import Family, Setting
from grader.maths.meaning.sides import Side, new_head
from grader.maths.notation.passages import Stretch
from grader.maths.notation.tokens import Token

_MOST_NEW = 3  # in one formula
_MOST_TRIES = 40
_STRUCTURES: dict[str, t.Structure] = {
    "orthogonal": "orthogonal", "orthonormal": "orthogonal", "unitary": "orthogonal", "diagonal": "diagonal",
}  # fmt: skip
_SORTS = {"vector": "vector", "matri": "matrix", "scalar": "number", "number": "number", "constant": "number"}
_USUALLY_NUMBERS = frozenset("kmstcrλμνσηγκρτεδ")


def sort_in(words: Sequence[str]) -> str:
    return next((sort for start, sort in _SORTS.items() for word in words if word.startswith(start)), "")


@dataclass
class Letters:
    theorem: Setting
    stretches: Sequence[Stretch]  # all of the proof's, in which to look ahead
    sorts: dict[str, str] = field(default_factory=dict)  # what the words say: vector, matrix, orthogonal, …
    later: dict[str, Sequence[Token]] = field(default_factory=dict)  # "…, where y = Bᵀx" comes after its use
    since: int = 0  # where the sentence begins, since "for all z" may stand at its end
    setting: Setting = field(init=False)
    understood: dict[tuple[int, int], Side] = field(default_factory=dict)  # by place, as last read
    _tries: int = 0
    _read: dict[tuple[int, int, Setting], Side] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.setting = self.theorem

    def own(self, name: str) -> Term | None:
        return None if name in self.theorem.names else self.setting.values.get(name)

    def forget(self, name: str) -> None:
        self.setting = replace(
            self.setting, values={key: value for key, value in self.setting.values.items() if key != name}
        )

    def note_sorts(self, items: Sequence[Token | Stretch], words: Sequence[str]) -> None:
        sort = next((_STRUCTURES[word] for word in words if word in _STRUCTURES), None) or sort_in(words)
        named = (item.sides[0] for item in items if isinstance(item, Stretch) and sort)
        self.sorts |= {tokens[0].value: sort for tokens in named if tokens}

    def _side(self, tokens: Sequence[Token], setting: Setting) -> Side:
        key = (tokens[0].start, tokens[-1].end, setting)
        if key not in self._read:
            self._read[key] = Side(tokens, setting)
        return self._read[key]

    def sides(self, written: Sequence[Sequence[Token]]) -> list[Side]:
        for name in dict.fromkeys(
            token.value
            for tokens in written
            for token, after in pairwise(tokens)
            if after.kind == "TRANSPOSE"
        ):
            if isinstance(own := self.own(name), t.Symbol) and own.is_scalar:  # the z of σ(z) is now a vector
                self.forget(name)
        for tokens in written:
            self._reuse(tokens)
        for before, tokens in zip([None, *written], written, strict=False):
            if (
                before
                and _unknown(self._side(tokens, self.setting))
                and not (last := self._side(before, self.setting)).error
            ):
                free = {
                    index.name: index.size for index in last.term.indices
                }  # δᵢⱼ takes its sizes from the left
                if not free.keys() <= self.setting.free:
                    self.setting = replace(
                        self.setting, free=self.setting.free | {*free}, habits={**self.setting.habits, **free}
                    )
            unknown = _unknown(self._side(tokens, self.setting))
            if unknown and not unknown[1] and (value := self.later.pop(unknown[0].value, None)):
                self.define(unknown[:1], value, anew=False)
            extended = self.setting
            for _ in range(_MOST_NEW):
                if not (unknown := _unknown(self._side(tokens, extended))):
                    break
                extended = self._best(unknown, tokens, extended) or extended
            if not isinstance(self._side(tokens, extended).error, UnknownSymbol):
                self.setting = extended
        sides = [self._side(tokens, self.setting) for tokens in written]
        self.understood |= {(side.start, side.end): side for side in sides if not side.error}
        return sides

    def _reuse(self, tokens: Sequence[Token]) -> None:
        """A letter of an earlier sentence is a new one where its old shape leaves a formula no meaning."""
        if not tokens or not isinstance(self._side(tokens, self.setting).error, ShapeError):
            return
        before = self.setting
        for token in tokens:
            earlier = any(
                each.start < self.since and token[:2] in (one[:2] for side in each.sides for one in side)
                for each in self.stretches
            )
            if (
                earlier
                and isinstance(self.own(token.value), t.Symbol)
                and self.sorts.get(token.value) in (None, "vector")
            ):
                self.forget(token.value)
                found = self._best((token, ""), tokens, self.setting)
                self.setting = found if found and not self._side(tokens, found).error else before
                if self.setting is not before:
                    return

    def introduce(self, tokens: Sequence[Token]) -> None:
        """A letter that is called a vector or the like, even if it is e or n."""
        if (
            len(tokens) == 1
            and tokens[0].kind == "NAME"
            and tokens[0].value not in (*self.setting.names, "I")
        ):
            self.setting = self._best((tokens[0], ""), tokens, self.setting) or self.setting

    def _best(self, unknown: tuple[Token, str], tokens: Sequence[Token], setting: Setting) -> Setting | None:
        letter, self._tries = unknown[0], 0
        later = [
            each
            for each in self.stretches
            if each.end > self.since and any(token[:2] == letter[:2] for side in each.sides for token in side)
        ]
        wholes = {name for name, value in setting.values.items() if not value.is_scalar}
        telling = [
            each.sides
            for each in later[:6]
            if any(token.value in wholes for side in each.sides for token in side)
        ]
        telling = telling[: 1 + letter.value.isupper()] or [each.sides for each in later[:1]]
        scored = []
        for candidate in self._candidates(*unknown, later, setting):
            fitted = self._fitted([tokens], candidate, _MOST_NEW)
            scored.append(
                (fitted + sum(self._fitted(each, candidate, _MOST_NEW) for each in telling), candidate)
            )
            if scored[-1][0] > len(telling):
                break
        return max(scored, key=lambda pair: pair[0])[1] if scored else None

    def _fitted(self, written: Sequence[Sequence[Token]], setting: Setting, room: int) -> bool:
        """Whether the sides can be read and compared, with at most `room` more new letters."""
        if (tries := self._tries + 1) > _MOST_TRIES:
            return False
        self._tries = tries
        sides = [
            self._side(tokens, setting)
            for tokens in written
            if tokens and not (len(written) > 1 and len(tokens) == 1 and new_head(tokens, setting))
        ]
        if unknown := next(filter(None, map(_unknown, sides)), None):
            further = self._candidates(*unknown, self.stretches, setting) if room else ()
            return any(self._fitted(written, each, room - 1) for each in further)
        read = [side.term for side in sides if not side.error]
        faulty = any(side.error for side in sides)
        return not faulty and all(shapes.comparable(*pair) for pair in pairwise(read))

    def _candidates(
        self, letter: Token, indices: str, later: Sequence[Stretch], setting: Setting
    ) -> Iterator[Setting]:
        name, sort, sizes = letter.value, self.sorts.get(letter.value, ""), setting.dimensions
        uses = [
            pair
            for each in later
            for side in each.sides
            for pair in pairwise(side)
            if pair[0][:2] == letter[:2]
        ]
        transposed = any(after.kind in ("TRANSPOSE", "DOT") or after.value == "norm" for _, after in uses)
        if indices and not set(indices) <= set("ijklmn"):
            name, indices = f"{name}_{indices}", ""
        if name in setting.names:
            return
        vectors, squares = [(size, "1") for size in sizes], [(size, size) for size in sizes]
        matrices = squares + [(rows, columns) for rows, columns in product(sizes, sizes) if rows != columns]
        if indices:
            for size in (
                sizes
                if sort == "vector"
                or ((transposed or name in "uvq") and len(indices) == 1 and sort != "number")
                else ()
            ):
                matrix = t.variable(
                    name.upper() if name.upper() not in setting.names else f"{name}'", (size, size)
                )
                yield replace(setting, families={**setting.families, name: Family(matrix, "columns")})
            options = vectors if len(indices) == 1 else matrices
        elif sort:
            options = {"vector": vectors or [SCALAR], "number": [SCALAR], "matrix": matrices}.get(
                sort, squares
            )
        elif name[0].isupper():
            options = [*matrices, *vectors, SCALAR]
        else:
            options = (
                [SCALAR, *vectors] if name[0] in _USUALLY_NUMBERS and not transposed else [*vectors, SCALAR]
            )
            options = (
                [SCALAR, *vectors]
                if not transposed
                and any(token.value in setting.functions for each in later[:1] for token in each.sides[0])
                else options
            )
        for shape in options:
            symbol = t.Symbol(name, shape, "real", _STRUCTURES.get("" if indices else sort, ""), False)
            yield replace(setting, values={**setting.values, name: symbol})

    def _occurs(self, letter: Token, tokens: Sequence[Token]) -> bool:
        """The K of K₁ is another letter."""
        return any(
            token[:2] == letter[:2] and not (after and f"{token.value}_{after.value}" in self.setting.names)
            for token, after in zip_longest(tokens, tokens[1:])
        )

    def define(self, name: Sequence[Token], value: Sequence[Token], *, anew: bool) -> bool:
        """Whether `name` was a new one, or with `anew` one of the student's own, and now stands for
        `value`.
        """
        head = new_head(name, self.setting) or (
            head_of(name, self.setting.names) if anew and len(name) == 1 and self.own(name[0].value) else None
        )
        if not head or not value or self._occurs(name[0], value) or head.stem in self.theorem.functions:
            return False
        before = self.setting
        if not head.parameters:
            self.sides([value])
        try:
            self.setting = defined(head, value, self.setting)
        except TooLarge:
            raise
        except MathsError:
            self.setting = before
            return False
        return True


def _unknown(side: Side) -> tuple[Token, str] | None:
    """The letter that has no meaning, and its subscript."""
    if not isinstance(side.error, UnknownSymbol):
        return None
    spelt = [
        a.start
        for a, b, c in zip(side.tokens, side.tokens[1:], side.tokens[2:], strict=False)
        if c.end - a.start == 3
        and (a.value + b.value + c.value).islower()
        and (a.value + b.value + c.value).isalpha()
        and (a.value + b.value + c.value).isascii()
    ]
    if side.error.position in spelt:  # a word, such as rank
        return None
    for token, after in zip(side.tokens, [*side.tokens[1:], None], strict=True):
        if token.start == side.error.position and token.kind == "NAME" and side.error.name[0] == token.value:
            return token, after.value if after and after.kind == "LOWERED" else ""
    return None
