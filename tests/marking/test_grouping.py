"""Answers with one digest are marked once, so two that may differ must never share one."""


def digest(mark, toy, work, name):
    return next(verdict.digest for verdict in mark(toy, work).questions if verdict.id == name)


def test_a_function_is_told_apart_by_what_it_calls_and_by_nothing_else(mark, toy):
    work = "first = {}\ndef factor(): return {}\ndef double(x): return factor() * x"
    one, same, other = (digest(mark, toy, work.format(*pair), "double") for pair in [(1, 3), (5, 3), (1, 4)])
    assert one == same != other


def test_an_answer_that_two_files_give_differently_has_no_digest(mark, toy):
    files = {"main.py": "def double(x): return 2 * x", "extra.py": "def double(x): return 3 * x"}
    verdict = mark(toy, files).questions[1]
    assert (verdict.status, verdict.digest) == ("review", "")
