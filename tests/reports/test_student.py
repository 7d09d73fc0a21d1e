from html.parser import HTMLParser

import pytest

from grader.course.assignment import load
from grader.reports.student import render_report
from grader.reports.terminal import result_text
from grader.reports.typeset import markdown, maths

ATTACKS = [
    "<script>alert(1)</script><img src=x onerror=alert(1)>",
    r"$\text{<script>alert(1)</script>}$ $\href{javascript:alert(1)}{x}$",
    r"$\mbox{<img src=x onerror=alert(1)>}$ $\style{position:fixed}{x}$",
    "[x](javascript:alert(1)) ![](https://example.invalid/a.png) <https://example.invalid>",
    "{{ 7 * 7 }} </pre></div><iframe> \x1b[2J",
]


def markup(page):
    """Every tag, and every attribute that could load or run something."""
    tags, active = set(), []

    class Collector(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)
            active.extend(
                v for k, v in attributes if k.startswith("on") or (k in ("src", "href") and v[0] != "#")
            )

    Collector().feed(page)
    return tags, active


@pytest.mark.parametrize("attack", ATTACKS)
def test_student_text_stays_text_in_a_self_contained_page(mark, attack):
    names = ("why_regularize", "lemma_2", "gradient", "theta_star")
    work = (
        "".join(f"{name} = {attack!r}\n" for name in names) + f"def ridge(*a): raise ValueError({attack!r})"
    )
    result = mark("ridge", {"<img src=x>.py": work})
    tags, active = markup(render_report(load("ridge").sheet(0), result, name=attack))
    assert not tags & {"script", "img", "iframe", "link"}
    assert active == []
    assert "math" in tags
    assert "\x1b" not in result_text(result)


def test_a_report_has_the_score_the_prompt_the_reading_the_remark_and_the_figure(mark):
    result = mark("dual", "alpha_star = [0, -1, 0, 0, '2/3', 1/3]")
    page = render_report(load("dual").sheet(0), result)
    assert result.questions[0].findings[0].message in page
    assert "<mfrac><mrow><mn>2</mn></mrow><mrow><mn>3</mn></mrow></mfrac>" in page
    assert "Find an optimal" in page
    assert {"svg", "figcaption"} <= markup(page)[0]


def test_latex_that_cannot_be_set_is_shown_as_typed():
    assert maths(r"\left( <b>") == r"<code>\left( &lt;b&gt;</code>"
    assert "<mo>&lt;</mo>" in markdown("$a < b$")
