"""`check("alpha_star")`: the grader's own marking, on the student's live namespace."""

from __future__ import annotations

import inspect
import json
import linecache
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.checks.scope import nearest
from grader.course.paper import KeyedPaper, Paper, filled
from grader.intake.program import Program
from grader.intake.selection import Selection
from grader.marking import versions
from grader.marking.blame import Blame
from grader.marking.examination import Examination
from grader.marking.script import Script
from grader.model import Finding, Json, UsageError, Verdict
from grader.reports.terminal import verdict_text
from grader.sandbox import wire
from grader.sandbox.connection import read_reply
from grader.sandbox.interpreter import Interpreter
from grader.sandbox.values import Reply
from grader.student import handout


class _LiveWork:
    """Values pass through the wire format here too, so that they are read exactly as when graded."""

    def __init__(self, namespace: dict[str, Any], output_limit: int) -> None:
        self._interpreter, self._limit = Interpreter(namespace, output_limit), output_limit

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        replies = []
        for data in map(self._interpreter.perform, json.loads(json.dumps(requests))):
            replies.append(reply := read_reply(json.loads(json.dumps(data)), self._limit))
            if reply.failure and reply.failure.type == "KeyboardInterrupt":
                raise KeyboardInterrupt
        return replies

    def converse(self, request: Json, answer: Callable[[Reply], Json | None]) -> Reply:
        self._interpreter.ask = lambda question: answer(read_reply(question, self._limit)) or {}
        return self.perform([request])[0]


class _LiveProgram(Program):
    def locate(self, file: str, number: int) -> tuple[str, str]:
        return (f" in line {number}", linecache.getline(file, number).strip()) if number else ("", "")


def _state(value: Any) -> str:
    """Equal for a value, or a function, that has only been defined again in the same way."""
    if inspect.isfunction(value):
        value = value.__code__
    if inspect.iscode(value):
        return repr((value.co_code, value.co_names, [_state(constant) for constant in value.co_consts]))
    try:
        return repr(wire.encode(value))
    except Exception:
        return type(value).__name__


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


class _Check:
    def __init__(self, paper: Paper, namespace: dict[str, Any], marked_with: Mapping[str, str]) -> None:
        self._paper, self._namespace, self._marked_with = paper, namespace, marked_with
        self._warned: set[Finding] = set()
        self._checked: dict[str, str] = {}
        self._tries: Counter[str] = Counter()
        if shell := _shell():
            for hook in list(shell.events.callbacks["post_run_cell"]):  # from an earlier run of this cell
                if isinstance(getattr(hook, "__self__", None), _Check):
                    shell.events.unregister("post_run_cell", hook)
            shell.events.register("post_run_cell", self._warn_of_changes)

    def __call__(self, question: str | None = None) -> None:
        """Show the verdict on one question, named in quotes, or on all."""
        questions = self._paper.questions
        if question is not None and (not isinstance(question, str) or question not in questions):
            advice = nearest(str(question), questions) or f" The questions are {', '.join(questions)}."
            print(f'Name a question, in quotes, as in check("{next(iter(questions))}").{advice}')
            return
        asked = [question] if question else list(questions)
        earlier = list(questions)[: list(questions).index(asked[0])]
        sources = [name for name in earlier if questions[name].SOURCE]
        work = _LiveWork(self._namespace, self._paper.limits.output_characters)
        program = _LiveProgram("")
        blame = Blame(program, self._paper.limits)
        script = Script(self._paper, Examination(self._paper, work, Selection(program), blame, {}))
        verdicts = [self._annotated(verdict) for verdict in script.mark(sources + asked)[len(sources) :]]
        answered = [verdict.id for verdict in verdicts if verdict.status != "missing"]
        self._checked |= {name: _state(self._namespace.get(name)) for name in answered}
        self._warn_of_changes()
        self._warn_of_versions()
        self._show(verdicts, {question: self._hints(verdicts[0])} if question else {})

    def _annotated(self, verdict: Verdict) -> Verdict:
        remarks = []
        if verdict.status == "missing" and self._paper.questions[verdict.id].TEXTUAL and _shell():
            message = "An answer in a Markdown cell counts, but only `grader check` in a terminal can see it."
            remarks.append(Finding("markdown-not-seen", message))
        for package in self._paper.forbidden if verdict.status != "missing" else ():
            if any(f"{home}.".startswith(f"{package}.") for home in self._modules_in_use()):
                message = f"You have imported {package}. That import will fail when your work is marked."
                remarks.append(Finding("forbidden-import", message))
        return replace(verdict, findings=(*verdict.findings, *remarks))

    def _modules_in_use(self) -> set[str]:
        return {getattr(inspect.getmodule(value), "__name__", "") for value in self._namespace.values()}

    def _warn_of_versions(self) -> None:
        libraries = {module.partition(".")[0] for module in self._modules_in_use()}
        if (finding := versions.mismatch(self._marked_with, libraries)) and finding not in self._warned:
            self._warned.add(finding)
            print(f"Warning: {finding.message} {finding.hint}", file=sys.stderr)

    def _hints(self, verdict: Verdict) -> list[str]:
        if verdict.status in ("correct", "missing", "review") or not isinstance(self._paper, KeyedPaper):
            return []
        self._tries[verdict.id] += 1
        hints = self._paper.questions[verdict.id].hints[: self._tries[verdict.id]]
        return [filled(hint, self._paper.scopes[verdict.id]) for hint in hints]

    def _warn_of_changes(self, *_: object) -> None:
        for name, state in list(self._checked.items()):
            if _state(self._namespace.get(name)) != state:
                del self._checked[name]
                advice = f'The last definition is what is marked, so run check("{name}") again.'
                print(f"Warning: {name} has changed since you checked it. {advice}", file=sys.stderr)

    def _show(self, verdicts: Sequence[Verdict], hints: dict[str, list[str]]) -> None:
        lines = [verdict_text(verdict) for verdict in verdicts]
        lines += [f"    Hint: {hint}" for given in hints.values() for hint in given]
        if not (shell := _shell()):
            print(*lines, sep="\n")
            return
        from grader.reports.pages import render

        page = render("inline.html", verdicts=verdicts, hints=hints)
        shell.display_pub.publish({"text/plain": "\n".join(lines), "text/html": page})


def self_check(assignment: str, *, variant: int = 0, seal: str = "") -> _Check:
    """The `check` function of the handout for `assignment`, bound to the caller's variables.

    `variant` and `seal` say which handout the work came from. Grading reads them in the student's file.
    """
    namespace = sys._getframe(1).f_globals
    here = Path.cwd()
    script = namespace.get("__file__") or namespace.get("__vsc_ipynb_file__")
    folders = [*([Path(script).parent] if script else []), here, *here.parents, *sorted(here.glob("*/"))]
    if not (found := handout.find(assignment, folders)):
        raise UsageError(
            f"{handout.pack_name(assignment)} is not in {here}. Keep your work in the handout's folder; "
            "in Colab, upload all of the folder's files."
        )
    paper = handout.open_handout(found)
    if paper.variant != variant or (seal and seal != handout.seal_of(found)):
        raise UsageError(
            f"{found} belongs to another student's handout. Use the one that came with this file."
        )
    return _Check(paper, namespace, handout.versions_in(found))
