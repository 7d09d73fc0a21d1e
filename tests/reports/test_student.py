import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from grader.course.assignment import load
from grader.model import Finding, Result, Shown, Verdict
from grader.reports.student import render_report
from grader.reports.terminal import result_text
from grader.reports.typeset import markdown, maths
from tests.gradebook.made_up import sheet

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


@pytest.mark.parametrize(
    ("latex", "numbers"),
    [
        (r"\left(0.25,\ 0.75,\ 0.25,\ 7\right)", ["0.25", "0.75", "0.25", "7"]),
        (r"\frac{11}{10} + 1.0", ["11", "10", "1.0"]),
        (r"\sqrt[12]{345} x^{20}_{31}", ["345", "12", "31", "20"]),
        (r"x^27 + 10", ["2", "7", "10"]),
        (r"\frac37", ["3", "7"]),
        (r"\text{line 47} + 58", ["47", "58"]),
        (",".join(map(str, range(20, 140))), list(map(str, range(20, 140)))),
    ],
)
def test_each_number_of_a_formula_is_set_in_its_own_place(latex, numbers):
    assert re.findall(r"[0-9.]+", re.sub(r"<[^>]*>|&#?\w+;", " ", maths(latex))) == numbers


def test_a_proof_in_latex_is_shown_with_none_of_its_markup():
    assignment = load("ridge")
    proof = r"""Let $v \neq 0$ with \(Av = kv\). Then
        \begin{align*} (A + \lambda I)v &= kv + \lambda v \\ &= (k + \lambda)v, \end{align*}
        so $k + \lambda$ is an eigenvalue of $A + \lambda I$. <b>Done.</b> Smith & Sons agree."""
    shown = assignment.questions["lemma_2"].read(proof, {}).shown
    result = Result("ridge", "made-up", (Verdict("lemma_2", "review", 0, 4, answer=shown),))
    page = render_report(assignment.sheet(0), result)
    answer = page[page.index('<div class="answer">') : page.index("<footer")]
    assert not re.search(r"[$\\]|&amp;=|<b>|&lt;", answer)
    assert "≠" in answer and "&amp;" in answer


def test_latex_that_cannot_be_set_is_shown_as_typed():
    assert maths(r"\left( <b>") == r"<code>\left( &lt;b&gt;</code>"
    assert "<mo>&lt;</mo>" in markdown("$a < b$")


@pytest.mark.parametrize("text", ["2*x*y < 3*z", "x**2 + y**2", "(a+b)*(c+d)*-1", "X[0]*w*X[1]"])
def test_the_asterisks_of_a_product_stay(text):
    assert markdown(f"*So* {text}, **then**").striptags() == f"So {text}, then"


CHAIN = " = ".join(
    rf"z^\top X^\top X z + {n} \lambda z^\top z + {n} \|X z\|^2 - {n} z^\top X^\top X z" for n in range(6)
)
OVERFLOWING = """[document.documentElement, ...document.querySelectorAll(".answer, .prompt")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).length"""


@pytest.fixture
def report(page):
    row = {
        "mark": "wrong",
        "note": "False",
        "parts": [{"text": "", "latex": CHAIN}, {"text": "=", "failing": True}],
    }
    said = (Finding("marker-comment", "See me."), Finding("proof-false-step", "Line 1 is false."))
    verdicts = (
        Verdict("slope", "incorrect", 0, 6, said, Shown("proof", "", rows=(row,))),
        Verdict(
            "why",
            "review",
            0,
            4,
            (),
            Shown("markdown", r"$\begin{pmatrix}1\\2\\3\end{pmatrix}$ $$" + CHAIN + "$$"),
        ),
    )
    page.set_content(
        render_report(replace(sheet(), introduction="The data."), Result("tiny", "ada", verdicts))
    )
    return page


def test_a_long_chain_wraps_on_a_phone_and_its_failing_sign_is_pointed_at(report):
    report.set_viewport_size({"width": 390, "height": 800})
    assert report.evaluate(OVERFLOWING) == 0
    assert report.locator(".failing").all_inner_texts() == ["="]
    assert (
        report.locator(".fenced").bounding_box()["height"]
        >= report.locator("mtable").bounding_box()["height"]
    )
    assert report.locator(".marker li").all_inner_texts() == ["See me."]
    report.add_style_tag(content=":root { font-size: 200% }")
    assert all(
        score.bounding_box()["x"] + score.bounding_box()["width"] <= 390
        for score in report.locator(".score").all()
    )


def test_a_report_follows_a_dark_theme_but_prints_light_and_with_its_setting(report, browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("Playwright cannot make a stock Firefox emulate print or a theme")
    background = "getComputedStyle(document.body).backgroundColor"
    report.emulate_media(color_scheme="dark")
    assert (report.evaluate(background), report.inner_text("body").count("The data.")) == (
        "rgb(22, 25, 31)",
        0,
    )
    report.emulate_media(media="print")
    assert (report.evaluate(background), report.inner_text("body").count("The data.")) == (
        "rgb(255, 255, 255)",
        1,
    )


def test_the_failing_sign_of_a_chain_is_the_one_before_its_first_false_side(mark):
    chain = "∇_θ log L(θ) = Σᵢ (yᵢ − σ(θᵀxᵢ)) xᵢ = Xᵀ(y + σ(Xθ)) = Xᵀy + Xᵀσ(Xθ)"
    assert "xᵢ [✗ =] Xᵀ(y + σ(Xθ)) = Xᵀy" in result_text(mark("logistic", f"score = {chain!r}"))


@pytest.mark.parametrize("assignment", ["ridge", "logistic"])
def test_the_checker_ticks_every_item_of_a_model_proof(mark, assignment):
    loaded = load(assignment)
    verdicts = mark(assignment, (loaded.folder / "solution.py").read_text()).questions
    pairs = zip(loaded.sheet(0).prompts, verdicts, strict=True)
    checked = [(prompt, verdict) for prompt, verdict in pairs if prompt.kind in ("proof", "derivation")]
    assert len(checked) > 1
    assert all(verdict.items == tuple(item.id for item in prompt.rubric) for prompt, verdict in checked)
