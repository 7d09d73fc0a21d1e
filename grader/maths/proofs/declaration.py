"""What an author writes about a theorem."""

from __future__ import annotations

from pydantic import Field

from grader.maths.declarations import Declarations
from grader.settings import Strict


class Obligation(Strict):
    """A part of the proof that earns points. With neither `shows` nor `waypoints`, it is the conclusion."""

    text: str
    points: float = Field(ge=0)
    shows: tuple[str, ...] = Field((), description="Met when any one of these statements is verified.")
    waypoints: tuple[str, ...] = Field((), description="Met when a verified line has one of these as a term.")

    @property
    def concludes(self) -> bool:
        return not self.shows and not self.waypoints


class Lemma(Strict):
    symbols: dict[str, str] = Field({}, description="Letters that may stand for anything of their shape.")
    given: str = ""
    states: str


class Pitfall(Strict):
    when: tuple[str, ...] = Field(min_length=1, description="Finding codes, or statements a student makes.")
    message: str
    hint: str = ""


class Declaration(Declarations):
    goal: str
    lemmas: dict[str, Lemma] = Field({}, description="What may be cited, by name.")
    obligations: dict[str, Obligation] = Field({}, description="By default, only the conclusion.")
    pitfalls: dict[str, Pitfall] = Field({}, description="Known errors, by the code of their finding.")
