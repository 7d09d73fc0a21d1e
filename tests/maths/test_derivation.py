import pytest

from grader.checks.base import Unreadable
from grader.checks.derivation import Derivation
from grader.model import UsageError


def derivation(**fields):
    return Derivation(kind="derivation", prompt="", **fields)


LOGISTIC = derivation(
    symbols={"X": "matrix m x n", "y": "binary vector m", "θ": "vector n"},
    indexed={"x": "rows of X"},
    definitions={
        "σ(z)": "1/(1 + exp(−z))",
        "J(θ)": "−(1/m) Σᵢ (yᵢ log σ(θᵀxᵢ) + (1 − yᵢ) log(1 − σ(θᵀxᵢ)))",
    },
    of="∇_θ J(θ)",
    answer="(1/m) Xᵀ(σ(Xθ) − y)",
)
RIDGE = derivation(
    symbols={"X": "matrix n x d", "y": "vector n", "θ": "vector d", "λ": "positive"},
    definitions={"J(θ)": "½‖y − Xθ‖² + (λ/2)‖θ‖²"},
    of="∇_θ J(θ)",
    answer="(XᵀX + λI)θ − Xᵀy",
)
_COUNTS = {"x": "count vector n", "λ": "positive"}
_POISSON = {"definitions": {"L(λ)": "∏ᵢ λ^xᵢ exp(−λ)/xᵢ!"}, "answer": "(1/n) Σᵢ xᵢ"}
POISSON = derivation(symbols=_COUNTS, hypotheses=["Σᵢ xᵢ > 0"], of="argmax_λ L(λ)", **_POISSON)
NAMED = derivation(symbols=_COUNTS | {"λ̂": "positive"}, hypotheses=["λ̂ maximises L"], of="λ̂", **_POISSON)
MEAN = derivation(
    symbols={"X": "random vector n", "σ": "positive"},
    definitions={"X̄": "(1/n) Σᵢ Xᵢ"},
    hypotheses=["the entries of X are independent", "Var(Xᵢ) = σ²"],
    of="Var(X̄)",
    answer="σ²/n",
)
MAXIMISED = """The log-likelihood is ℓ(λ) = log L(λ) = Σᵢ xᵢ log λ − nλ − Σᵢ log(xᵢ!).
Setting ℓ'(λ) = Σᵢ xᵢ/λ − n = 0 gives Σᵢ xᵢ = nλ, so λ̂ = (1/n) Σᵢ xᵢ."""


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (
            LOGISTIC,
            r"""We know that $\sigma'(z) = \sigma(z)(1-\sigma(z))$. Let $p_i = \sigma(\theta^T x_i)$. Then
            \begin{align*}
            \nabla_\theta J &= -\frac1m \sum_i \left(\frac{y_i}{p_i} - \frac{1-y_i}{1-p_i}\right)
            p_i(1-p_i) x_i \\
              &= -\frac1m \sum_i (y_i(1-p_i) - (1-y_i)p_i) x_i && \text{(cancel)} \\
              &= \frac1m \sum_i (p_i - y_i) x_i
            \end{align*}""",
        ),
        (
            LOGISTIC,
            """∂J/∂θ_j = −(1/m) Σ_i (y_i/σ(θᵀx_i) − (1 − y_i)/(1 − σ(θᵀx_i))) σ'(θᵀx_i) X_ij
            = (1/m) Σ_i (σ(θᵀx_i) − y_i) X_ij
            So ∇J = (1/m) Xᵀ(σ(Xθ) − y).""",
        ),
        (RIDGE, "J = ½(yᵀy − 2θᵀXᵀy + θᵀXᵀXθ) + (λ/2)θᵀθ, so ∇J = −Xᵀy + XᵀXθ + λθ."),
        (RIDGE, "grad J = -X^T (y - X theta) + lam theta = (X^T X + lam I) theta - X^T y"),
        (RIDGE, "∂J/∂θ = −(y − Xθ)ᵀX + λθᵀ = θᵀ(XᵀX + λI) − yᵀX"),
        (LOGISTIC, "∇J = −(1/m) Σᵢ (yᵢ(1 − σ(θᵀxᵢ)) − (1 − yᵢ)σ(θᵀxᵢ))xᵢ = (1/m) Xᵀ(σ(Xθ) − y)"),
        (POISSON, MAXIMISED),
        (NAMED, MAXIMISED),
        (MEAN, "Var(X̄) = (1/n²) Var(Σᵢ Xᵢ) = (1/n²) Σᵢ Var(Xᵢ) = nσ²/n² = σ²/n"),
    ],
)
def test_sound_working_is_correct(mark, question, text):
    assert mark(question, text)[0] == "correct"


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (LOGISTIC, "(1/m) Xᵀ(σ(Xθ) − y)"),
        (LOGISTIC, "∇J(θ) = (1/m) Xᵀ(σ(Xθ) − y)"),
        (LOGISTIC, "∇J = (1/m) Σᵢ (σ(θᵀxᵢ) − yᵢ)xᵢ = (1/m) Xᵀ(σ(Xθ) − y) = Xᵀσ(Xθ)/m − Xᵀy/m"),
        (LOGISTIC, "∇J = ∇J + 0 = (1/m) Xᵀ(σ(Xθ) − y) + θ − θ = (1/m) Xᵀ(σ(Xθ) − y)"),
        (RIDGE, "∇J = ∇(½‖y − Xθ‖² + (λ/2)‖θ‖²) = (XᵀX + λI)θ − Xᵀy"),
        (POISSON, "λ̂ = (1/n) Σᵢ xᵢ"),
        (MEAN, "1 + 1 = 2. Var(X̄) = 2σ²/(2n) = σ²/n"),
    ],
)
def test_the_bare_result_earns_its_share_only(mark, question, text):
    status, outcome = mark(question, text)
    assert (status, outcome.credit, outcome.findings[0].code) == ("partial", 0.4, "derivation-bare-result")


def test_work_after_a_slip_keeps_its_credit_and_the_slip_is_shown_with_numbers(mark):
    start = "∇J = ∇(½yᵀy − θᵀXᵀy + ½θᵀXᵀXθ + ½λθᵀθ)\n= Xᵀy + XᵀXθ + λθ"
    stopped, carried = (mark(RIDGE, text)[1] for text in (start, f"{start}\n= Xᵀy + (XᵀX + λI)θ"))
    assert 0 < stopped.credit < carried.credit < 0.6
    assert carried.status is None
    assert [finding.code for finding in carried.findings] == ["derivation-false-step", "term-sign"]
    assert carried.findings[0].message.startswith("Line 2:")
    assert "X = [[" in carried.findings[0].detail


def test_each_line_is_marked():
    reading = RIDGE.read("∇J = −Xᵀ(y − Xθ) + λθ\n= Xᵀy + XᵀXθ + λθ\n= Xᵀy + (XᵀX + λI)θ", {})
    assert [row["mark"] for row in reading.shown.rows] == ["verified", "wrong", "verified"]


def test_solving_correctly_from_a_wrong_derivative_counts_as_one_slip(mark):
    text = "log L = Σᵢ xᵢ log λ − nλ − Σᵢ log(xᵢ!)\nd/dλ log L = (Σᵢ xᵢ)/λ − 1 = 0\nΣᵢ xᵢ/λ = 1\nλ = Σᵢ xᵢ"
    status, outcome = mark(POISSON, text)
    marks = [row["mark"] for row in POISSON.read(text, {}).shown.rows]
    assert (status, marks) == ("partial", ["verified", "wrong", "verified", "verified"])
    assert outcome.credit < 0.6


def test_one_side_cannot_be_read_in_two_ways(mark):
    text = "d/dλ log L = Σᵢ xᵢ/λ − 1 = (Σᵢ xᵢ)/λ − 1"
    assert [row["mark"] for row in POISSON.read(text, {}).shown.rows] == ["wrong"]


def test_a_wrong_result_without_working_earns_nothing(mark):
    status, outcome = mark(RIDGE, "∇J = Xᵀy − (XᵀX + λI)θ")
    assert (status, outcome.findings[1].code) == ("incorrect", "off-by-sign")


@pytest.mark.parametrize(
    "text",
    [
        "∇J = −Xᵀ(y − Xθ) + λθ = Xᵀy + XᵀXθ + λθ = (XᵀX + λI)θ − Xᵀy",  # mended by the next line
        r"∇J = −Xᵀ(y − Xθ) + λθ = \mystery{X} = (XᵀX + λI)θ − Xᵀy",
        "∇J = −Xᵀ(y − Xθ) + λθ = (XᵀX + λI)θ − Xᵀy. So the gradient is Xᵀy − XᵀXθ.",
        "∇J = −Xᵀ(y − Xθ) + λθ = (XᵀX + λI)θ − Xᵀy > 0",
        "(y − Xθ)ᵀX = yᵀX − θᵀXᵀX. ∇J = (XᵀX + λI)θ − Xᵀy",
        "∇J = θ = 2θ − θ. (X + X)ᵀ(y + Xθ) = 2Xᵀy + 2XᵀXθ",
    ],
)
def test_what_cannot_be_decided_goes_to_a_person(mark, text):
    assert mark(RIDGE, text)[0] == "review"


def test_an_optimum_needs_the_derivative(mark):
    assert mark(POISSON, "nλ = Σᵢ xᵢ, so λ = (1/n) Σᵢ xᵢ")[0] == "review"


def test_the_quantity_itself_is_no_result(mark):
    assert mark(RIDGE, "∇J = ∇J")[1].credit == 0


@pytest.mark.parametrize(("question", "answer"), [(RIDGE, "XᵀXθ − Xᵀy"), (POISSON, "Σᵢ xᵢ")])
def test_an_answer_that_is_not_the_quantity_is_the_authors_fault(question, answer):
    with pytest.raises(UsageError, match="is not the value of"):
        question.model_copy(update={"answer": answer}).outline(None)


def test_a_graded_handout_reads_the_steps_and_does_not_judge_them():
    public = Derivation(**RIDGE.model_dump(include=Derivation.PUBLIC))
    reading = public.read("∇J = θ = Xᵀy", {})
    assert public.answer is None
    assert [row["mark"] for row in reading.shown.rows] == [""]
    assert public.judge_without_key(reading, {}) is None


@pytest.mark.parametrize("text", ["θ = " * 200 + "θ", "θ " * 5000])
def test_oversized_working_is_refused(text):
    with pytest.raises(Unreadable, match="at most"):
        RIDGE.read(text, {})
