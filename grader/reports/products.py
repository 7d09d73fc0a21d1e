"""Keeps Markdown from reading the asterisks of 2*x*y or x**2 as emphasis."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_STARS = re.compile(r"\*+")


def _product(state: StateInline, silent: bool) -> bool:
    """Stars with an operand hard against them on both sides are arithmetic."""
    if not (stars := _STARS.match(state.src, state.pos, state.posMax)) or not state.pos:
        return False
    before, after = state.src[state.pos - 1], state.src[stars.end() : stars.end() + 1]
    if not (before.isalnum() or before in ")]}^'"):
        return False
    if not (after.isalnum() or after in tuple("([-−")):
        return False
    if not silent:
        state.pending += stars[0]
    state.pos = stars.end()
    return True


def keep_products(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("emphasis", "product", _product)
