"""Why a piece of mathematics was refused."""

from __future__ import annotations


class MathsError(ValueError):
    """The text cannot be read. `position` counts characters from 0; the message counts from 1."""

    def __init__(self, reason: str, position: int | None = None, code: str = "syntax") -> None:
        super().__init__(reason)
        self.reason = reason
        self.position = position
        self.code = code
        self.hint = ""
        self.may_be_sound = False  # the notation is beyond the reader

    def __str__(self) -> str:
        where = "" if self.position is None else f" (at character {self.position + 1})"
        return f"{self.reason}{where}."


class ShapeError(MathsError):
    """The text was read, and it has no meaning."""

    def __init__(self, reason: str, position: int | None = None, code: str = "shape") -> None:
        super().__init__(reason, position, code)


class TooLarge(MathsError):
    """The text is beyond one of the limits."""

    def __init__(self, reason: str, position: int | None = None) -> None:
        super().__init__(reason, position, "too-large")


class UnknownSymbol(MathsError):
    """The text uses a letter that stands for nothing."""

    def __init__(self, name: str, position: int | None) -> None:
        super().__init__(f"{name} is not one of the symbols of this question", position, "unknown-symbol")
        self.name = name
