"""The templates, and the filters that they share. Everything is escaped unless it was sanitised."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterator
from typing import Any

import jinja2
from markupsafe import Markup

from grader.reports import drawing, typeset
from grader.reports.equations import laid_out
from grader.reports.wording import by_author, points_text, status_word


def _with_maths(text: str) -> Markup:
    """Plain text in which only $…$ and `…` are set, as an author's hint needs."""
    parts = re.split(r"(\$[^$\n]+\$|`[^`\n]+`)", text)
    return Markup().join(_set(part) if place % 2 else part for place, part in enumerate(parts))


def _set(part: str) -> Markup:
    return typeset.maths(part[1:-1]) if part[0] == "$" else Markup("<code>{}</code>").format(part[1:-1])


@functools.lru_cache(maxsize=256)  # equal answers have equal figures
def _drawn(geometry: str) -> Markup:
    return Markup(render("figure.html", geometry=json.loads(geometry)))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("grader.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        markdown=lambda text, links=True: laid_out(typeset.markdown(text, links)),
        maths=typeset.maths,
        between_formulas=typeset.between_formulas,
        with_maths=_with_maths,
        points=points_text,
        layout=drawing.layout,
        drawn=lambda geometry: _drawn(json.dumps(geometry)),
        word=status_word,
        by_author=by_author,
    )
    return environment


def render(template_name: str, **context: Any) -> str:
    return _environment().get_template(template_name).render(context)


def pieces(template_name: str, **context: Any) -> Iterator[str]:
    """A page that grows with the class, a little at a time."""
    stream = _environment().get_template(template_name).stream(context)
    stream.enable_buffering(500)
    return stream
