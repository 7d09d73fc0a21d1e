import re
from pathlib import Path

import pytest
import yaml

from grader.checks.proof import Proof

FILES = sorted(Path(__file__).with_name("corpus").glob("*.yaml"))
CORPUS = [entry for file in FILES for entry in yaml.safe_load(file.read_text("utf-8"))]


@pytest.fixture(scope="module")
def verdicts(questions, mark):
    return {entry["id"]: mark(questions[entry["question"]], entry["text"]) for entry in CORPUS}


@pytest.fixture(scope="module")
def statuses(verdicts):
    return {name: status for name, (status, _) in verdicts.items()}


def labelled(label):
    return [entry["id"] for entry in CORPUS if entry["label"] == label]


def test_the_corpus_is_large_and_balanced():
    assert len({entry["id"] for entry in CORPUS}) == len(CORPUS) >= 120
    assert min(len(labelled("sound")), len(labelled("flawed"))) >= 0.45 * len(CORPUS)


def test_no_flawed_proof_is_correct(statuses):
    assert [name for name in labelled("flawed") if statuses[name] == "correct"] == []


def test_no_sound_proof_loses_marks_without_review(statuses):
    assert [name for name in labelled("sound") if statuses[name] not in ("correct", "review")] == []


def test_most_sound_proofs_need_no_person_or_only_a_glance(verdicts):
    sound = [verdicts[name] for name in labelled("sound")]
    correct = sum(status == "correct" for status, _ in sound)
    wording = sum([each.code for each in outcome.findings] == ["proof-wording-only"] for _, outcome in sound)
    assert correct >= 0.7 * len(sound)
    assert correct + wording >= 0.85 * len(sound)


def test_no_near_miss_gets_a_wrong_final_mark(questions, mark):
    wrong = []
    for entry in yaml.safe_load(Path(__file__).with_name("near_misses.yaml").read_text("utf-8")):
        asked = entry["question"]
        question = questions[asked] if isinstance(asked, str) else Proof(kind="proof", prompt="", **asked)
        status = mark(question, entry["text"])[0]
        wrong += [entry["id"]] * (status != "review" and (status == "correct") != (entry["label"] == "sound"))
    assert wrong == []


def mutants(text):
    """Each relation in turn is made false: a side is multiplied by 7, or an inequality is turned round."""
    for found in re.finditer(r"(?<![<>!=:{])=(?![=>])(?!\s*(?:0|1\}|\\vec\{0|\\mathbf\{0))", text):
        yield f"{text[: found.end()]} 7*{text[found.end() :]}"
    for found in re.finditer(r"≥|>=|\\geq?\b|(?<= )>(?= )", text):
        yield f"{text[: found.start()]}<{text[found.end() :]}"


def test_making_any_one_step_false_is_caught(questions, mark, statuses):
    accepted = [entry for entry in CORPUS if entry["label"] == "sound" and statuses[entry["id"]] == "correct"]
    # Scaling a side whose value is zero, or the definition of a letter, can leave a proof sound.
    scalable = [entry for entry in accepted if not re.search(r"[^!]= ?0|0 =|det", entry["text"])]
    cases = [(entry, text) for entry in scalable for text in mutants(entry["text"])]
    assert len(cases) > 150
    passed = [text for entry, text in cases if mark(questions[entry["question"]], text)[0] == "correct"]
    # These two only give another value to a letter of the law (AB)ᵀ = BᵀAᵀ, which stays true.
    assert [re.search(r"\w = 7", text)[0] for text in passed] == ["A = 7", "B = 7"]
