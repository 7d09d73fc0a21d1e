"""The examples of the manual's pages on mathematics."""

import re
from pathlib import Path

import pytest
import yaml

from grader.checks.expression import Expression
from grader.checks.kinds import KINDS

DOCS = Path(__file__).parents[2] / "docs"
TEXT = "\n".join((DOCS / name).read_text("utf-8") for name in ("formulas.md", "proofs.md"))
QUESTIONS = {
    name: fields
    for block in re.findall(r"```yaml\n(.*?)```", TEXT, re.S)
    for name, fields in yaml.safe_load(block).items()
}
EXAMPLES = [
    (name, *row)
    for name, table in re.findall(r"\| answer to `(\w+)` .*\n.*\n((?:\|.*\n)+)", TEXT)
    for row in re.findall(r"\| `(.+?)` \| (\w+) \| ?`?([\w-]*)`? \|", table)
]
NOTATION = re.findall(r"(?m)^\| [\w, ]+ \| `(.+?)` \| `(.+?)` \| `(.+?)` \|$", TEXT)
SYMBOLS = {"X": "matrix n x d", "A": "matrix d x d", "y": "vector n", "u": "vector d", "w": "vector d"}
SYMBOLS |= {"λ": "positive", "Z": "random scalar"}


def test_the_examples_are_found():
    assert len(EXAMPLES) >= 13
    assert len(NOTATION) >= 12


@pytest.mark.parametrize(("name", "text", "status", "code"), EXAMPLES)
def test_an_example_is_marked_as_the_manual_says(mark, name, text, status, code):
    found, outcome = mark(KINDS[QUESTIONS[name]["kind"]](**QUESTIONS[name]), text)
    assert (found, [finding.code for finding in outcome.findings[:1]]) == (status, [code] * bool(code))


@pytest.mark.parametrize("row", NOTATION)
def test_the_three_notations_mean_the_same(row):
    question = Expression(
        kind="expression", prompt="", symbols=SYMBOLS, indexed={"x": "rows of X"}, answer=row[1]
    )
    assert all(question.matches(question.read(text, {}), row[1], None) for text in row)
