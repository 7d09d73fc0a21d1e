"""Right mathematics that is written in an ordinary way is never a final zero."""

import pytest

YAML = """
questions:
  least: {kind: derivation, prompt: x, symbols: {y: vector n, θ: vector n}, of: argmin_θ J(θ), answer: y,
          definitions: {J(θ): (θ − y)ᵀ(θ − y)}}
  rate: {kind: derivation, prompt: x, symbols: {x: count vector n, λ: positive}, hypotheses: [Σᵢ xᵢ > 0],
         definitions: {L(λ): ∏ᵢ λ^xᵢ exp(−λ)/xᵢ!}, of: argmax_λ L(λ), answer: (1/n) Σᵢ xᵢ}
  link: {kind: expression, prompt: x, symbols: {η: scalar, λ: positive}, answer: exp(η)}
  weights: {kind: expression, prompt: x, symbols: {w: vector m}, answer: diag(w)}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write_files):
    return write_files(tmp_path_factory.mktemp("working"), {"assignment.yaml": YAML})


@pytest.mark.parametrize(
    ("name", "text", "status", "score"),
    [
        ("least", "∇J = 2(θ − y) = 0\nθ = y", "correct", 1),
        ("least", "∇J = 4(θ − y) = 0\nθ = y", "review", 0.7),  # one step of two is false
        ("rate", "(1/n) Σᵢ xᵢ", "partial", 0.4),
        ("link", r"a(\eta) = \lambda = e^\eta", "review", 0),
        ("link", r"a(\eta) \approx e^\eta", "review", 0),
        ("link", r"a(\eta) = \lambda = 2\eta", "unreadable", 0),
        ("weights", r"\mathrm{diag}(w_1, \dots, w_m)", "review", 0),
    ],
)
def test_an_answer_is_marked(mark, folder, name, text, status, score):
    verdict = next(one for one in mark(folder, f"{name} = {text!r}").questions if one.id == name)
    assert (verdict.status, verdict.score) == (status, score)
