"""Why a piece of mathematics was refused."""

from __future__ import annotations


class MathsError(ValueError):
    """The text cannot be read. `position` counts characters from 0; the message counts from 1."""

    def __init__(self, reason: str, position: int | None = None, code: str = "syntax") -> None:
        where = "" if position is None else f" (at character {position + 1})"
        super().__init__(f"{reason}{where}.")
        self.reason = reason
        self.position = position
        self.code = code


class ShapeError(MathsError):
    """The text was read, and it has no meaning."""

    def __init__(self, reason: str, position: int | None = None, code: str = "shape") -> None:
        super().__init__(reason, position, code)


class TooLarge(MathsError):
    """The text is beyond one of the limits."""

    def __init__(self, reason: str, position: int | None = None) -> None:
        super().__init__(reason, position, "too-large")
