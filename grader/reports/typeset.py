"""Markdown and LaTeX as safe HTML, with mathematics as MathML: no script, font or network is needed."""

from __future__ import annotations

import contextlib
import functools
import html
import re
from typing import Any

import nh3
from markupsafe import Markup

from grader.maths.errors import MathsError
from grader.maths.notation.macros import expand
from grader.maths.notation.passages import DISPLAYS, HTML_LAYOUT
from grader.maths.notation.vocabulary import ARROWS, SYMBOLS
from grader.reports.equations import laid_out
from grader.reports.products import keep_products

_MATHML = """
    math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose
    msub msup msubsup munder mover munderover mtable mtr mtd
"""
_MATHML_ATTRIBUTES = """
    display displaystyle mathvariant stretchy fence form accent width linethickness columnalign lspace rspace
"""
_PROSE = "p br hr em strong code pre blockquote ul ol li h1 h2 h3 h4 h5 h6 table thead tbody tr th td"
_MAX_LATEX = 5000
_NUMBER = re.compile(r"[0-9]+\.[0-9]+|[0-9]{2,}")
_SET_NUMBER = re.compile(rf"(?<=<mn>)(?:{_NUMBER.pattern})(?=</mn>)")
_FIRST_STAND_IN = 10
_LAYOUT = re.compile(
    rf"\\[][()\\,;! ]|\\(?:begin|end){DISPLAYS}|\\q?quad\b|\*\*|&+(?=\s*(?:[=<>≤≥\\]|$))|(?<=[=<>])\s*&"
    f"|{HTML_LAYOUT}"
)
_RELATIONS = [text[1:] for text, (kind, _) in SYMBOLS.items() if kind == "REL" and text[0] == "\\"]
_SIGN = re.compile(rf"(\\(?:{'|'.join([*_RELATIONS, *ARROWS, 'blacksquare', 'square'])})(?![A-Za-z]))")


@functools.cache
def _cleaner(links: bool) -> nh3.Cleaner:
    attributes = {tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()}
    tags = {*_MATHML.split(), *_PROSE.split(), *(["a"] if links else [])}
    return nh3.Cleaner(tags=tags, attributes={**attributes, "a": {"href"}, "ol": {"start"}})


def _mathml(latex: str, block: bool) -> str:
    from latex2mathml.converter import convert

    # latex2mathml passes the angle brackets in \text{…} through as markup.
    safe = re.sub(r"\\text\{[^{}]*\}", lambda text: text[0].replace("<", "‹").replace(">", "›"), latex)
    try:
        if len(latex) <= _MAX_LATEX:
            return convert(safe, display="block" if block else "inline")
    except Exception:  # it has an exception for each way that LaTeX can be wrong
        pass
    return f"<code>{html.escape(latex)}</code>"


@functools.lru_cache(maxsize=4096)
def maths(latex: str) -> Markup:
    """A class's formulas often differ in their numbers alone, so each form is set once, with stand-ins."""
    numbers: dict[str, str] = {}

    def stand_in(found: re.Match[str]) -> str:
        digits = iter(f"{len(numbers) + _FIRST_STAND_IN:0{len(found[0].replace('.', ''))}}")
        key = "".join(each if each == "." else next(digits) for each in found[0])
        numbers[key] = found[0]
        return key

    if len(_NUMBER.findall(latex)) < 100 - _FIRST_STAND_IN:
        form = _typeset(_NUMBER.sub(stand_in, latex))
        if sorted(_SET_NUMBER.findall(form)) == sorted(numbers):  # none was cut up, as in x^12
            return Markup(_SET_NUMBER.sub(lambda found: numbers[found[0]], form))
    return _typeset(latex)


@functools.lru_cache(maxsize=4096)
def _typeset(latex: str) -> Markup:
    return laid_out(Markup(_cleaner(links=False).clean(_mathml(latex, block=False))))


@functools.lru_cache(maxsize=4096)
def between_formulas(text: str) -> Markup:
    """The rest of a line whose formulas are typeset: without delimiters, and with its signs set too."""
    parts = _SIGN.split(_LAYOUT.sub(" ", text.replace("$", "")))
    return Markup().join(maths(part) if place % 2 else part for place, part in enumerate(parts))


@functools.cache
def _parser(links: bool) -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["image"] if links else ["image", "link", "autolink", "reference"])
    return parser.use(keep_products).use(
        dollarmath_plugin,
        allow_labels=False,
        double_inline=True,
        renderer=lambda latex, options: _mathml(latex, options["display_mode"]),
    )


@functools.lru_cache(maxsize=4096)
def markdown(text: str, links: bool = True) -> Markup:
    """Students' text is set with `links` off."""
    with contextlib.suppress(MathsError):
        text = expand(text, {}, standard=False).text
    return Markup(_cleaner(links).clean(_parser(links).render(text)))
