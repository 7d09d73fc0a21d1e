"""The things that a sentence can say."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.maths.proofs.syntax import Node

SUPPOSING = ("assume", "condition")
NO_CLAIM = ("bind", "size", "mention", "cite", "hinge", "maxim", "sort", "unread", "passed")
# "maybe" follows a comma in a supposition, where English does not say whether the supposing goes on.
Mode = Literal["assert", "reason", "assume", "maybe", "exists", "condition", "aim"]


@dataclass(frozen=True)
class Statement:
    """One thing said. A node is None where the sentence leaves it to be understood."""

    kind: str
    nodes: tuple[Node | None, ...] = ()
    text: str = ""
    mode: Mode = "assert"
    at: int = 0
    guessed: bool = False  # it rests on what a pronoun means, so a counterexample to it proves nothing
    drawn: bool = False  # it follows "so" or the like, and is not a mere announcement
    continues: bool = False  # a later link of a chain


def in_order(sentence: Sequence[Statement]) -> list[Statement]:
    """Shapes and conditions first. A reason given after a claim comes before it."""
    defined = {said.nodes[0] for said in sentence if said.kind == "link" and said.text == "="}
    sizes = [said for said in sentence if said.kind == "size" and said.nodes[0] not in defined]
    early = [said for said in sentence if said.kind == "bind" and said.text in ("all", "some")]
    if any(said.mode == "reason" and said.kind == "link" for said in sentence):  # "…, as vᵀv > 0 for v ≠ 0"
        early += [said for said in sentence[-2:] if said.mode == "condition" and said.text == "≠"]
    ordered: list[Statement] = []
    anchor = 0
    for said in sentence:
        if said in sizes or said in early:
            continue
        if (
            said.mode in ("reason", "condition")
            and ordered
            and ordered[-1].mode not in ("assume", "exists", "maybe")
        ):
            ordered.insert(anchor, said)
            anchor += 1
        else:
            if said.kind not in NO_CLAIM and not said.continues:
                anchor = len(ordered) + (said.mode in ("reason", "condition", "assume", "exists", "maybe"))
            ordered.append(said)
    return [*sizes, *early, *ordered]
