from pathlib import Path
from random import Random

import pytest
import yaml

from grader.checks.proof import Proof
from grader.maths.proofs.refutation import counterexample

ENTRIES = yaml.safe_load(Path(__file__).with_name("theorems.yaml").read_text("utf-8"))
TRAPS = yaml.safe_load(Path(__file__).with_name("traps.yaml").read_text("utf-8"))


def question(entry):
    return Proof(kind="proof", prompt="", **entry["question"])


@pytest.mark.parametrize("entry", ENTRIES, ids=[entry["id"] for entry in ENTRIES])
def test_a_sound_proof_is_correct_and_a_flawed_one_is_not(mark, entry):
    status, outcome = mark(question(entry), entry["text"])
    assert (status == "correct", outcome.credit == 1) == (entry["label"] == "sound",) * 2


def test_no_derived_fact_has_a_counterexample():
    """Each proof is taken as it is and with a sign changed, so that false claims are put to the kernel
    too.
    """
    random, checked = Random(0), 0
    for entry in ENTRIES:
        text, proof = entry["text"], question(entry)
        at = random.choice([place for place, sign in enumerate(text) if sign in "+−≥>="] or [0])
        changed = text[:at] + {"+": "−", "−": "+", "≥": "≤", ">": "<"}.get(text[at], "= 1 +") + text[at + 1 :]
        for fact in (fact for each in (text, changed) for fact in proof.read(each, {}).value.facts):
            if not fact.assumptions:
                checked += 1
                assert counterexample(fact.claim, proof._theorem().world) is None, (entry["id"], fact.by)
    assert checked > 200


@pytest.mark.parametrize("entry", TRAPS, ids=[entry["id"] for entry in TRAPS])
def test_true_lines_that_prove_nothing_earn_no_final_mark_and_ambiguous_ones_lose_none(
    questions, mark, entry
):
    asked = questions[entry["question"]] if isinstance(entry["question"], str) else question(entry)
    allowed = {"sound": ["correct"], "ambiguous": ["review"], "flawed": ["review", "partial", "incorrect"]}
    assert mark(asked, entry["text"])[0] in allowed[entry["label"]]
