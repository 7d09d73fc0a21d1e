"""`check("alpha_star")`: the grader's own marking, on the student's live namespace."""

from __future__ import annotations

import base64
import inspect
import sys
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.checks.scope import nearest
from grader.course.paper import KeyedPaper, Paper, filled
from grader.marking import versions
from grader.marking.scorecard import Scorecard
from grader.model import Finding, UsageError, Verdict
from grader.reports.terminal import verdict_text
from grader.reports.wording import points_text
from grader.student import handout, live, saved
from grader.student.watching import Watch, shell


class _Check:
    def __init__(self, paper: Paper, namespace: dict[str, Any], marked_with: Mapping[str, str]) -> None:
        self._paper, self._namespace, self._marked_with = paper, namespace, marked_with
        self._warned: set[Finding] = set()
        self._tries: Counter[str] = Counter()
        self._watch = Watch(namespace, paper.limits.cell_seconds)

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
        started = time.monotonic()
        file = saved.own_file(self._namespace, self._paper.assignment, in_notebook=bool(shell()))
        texts = saved.texts_in(file, questions) if file else None
        scorecard = Scorecard(self._paper, live.examination(self._paper, self._namespace, texts or {}))
        verdicts = scorecard.mark(sources + asked)[len(sources) :]
        verdicts = [self._annotated(verdict, file, texts) for verdict in verdicts]
        self._warn_of_versions()
        hints = self._hints(verdicts[0]) if question else []
        if hints:  # the first is among them, and need not be said twice
            said = (replace(one, hint="") if one.hint in hints else one for one in verdicts[0].findings)
            verdicts = [replace(verdicts[0], findings=tuple(said))]
        _show(verdicts, hints, "" if question else self._total(verdicts))
        answered = [verdict.id for verdict in verdicts if verdict.status != "missing"]
        self._watch.checked(asked, answered, time.monotonic() - started)

    def _total(self, verdicts: Sequence[Verdict]) -> str:
        if not isinstance(self._paper, KeyedPaper):
            return ""
        score, out_of = sum(each.score for each in verdicts), sum(each.max_score for each in verdicts)
        pending = sum(each.max_score - each.score for each in verdicts if each.status == "review")
        waiting = f", and up to {points_text(pending)} more from a marker" if pending else ""
        return f"Score: {points_text(score)}/{points_text(out_of)}{waiting}"

    def _annotated(self, verdict: Verdict, file: Path | None, texts: Mapping[str, object] | None) -> Verdict:
        name, remarks = verdict.id, []
        if name in self._namespace:  # the starter code has been run, which the marking cannot tell here
            unfilled = f"{name} has not been filled in."
            said = (
                replace(one, message=unfilled) if one.code == "not-answered" else one
                for one in verdict.findings
            )
            verdict = replace(verdict, findings=tuple(said))
        if self._paper.questions[name].TEXTUAL and shell():
            if not file or texts is None:
                message = (
                    "Markdown cells cannot be seen from here. An answer in one counts, beside this variable."
                )
                hint = "If you have one, run `grader check` on your saved file."
                remarks.append(Finding("markdown-not-seen", message, hint))
            elif name in texts or verdict.status == "missing":
                message = f"Markdown cells are read from {file.name}, as it was last saved."
                remarks.append(Finding("markdown-as-saved", message))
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


def _show(verdicts: Sequence[Verdict], hints: Sequence[str], total: str) -> None:
    lines = [*map(verdict_text, verdicts), *(f"    Hint: {hint}" for hint in hints)]
    text = "\n".join([*lines, *([f"\n{total}"] if total else [])])
    if not shell():
        print(text)
        return
    from grader.reports.pages import render

    figures = [
        (figure["caption"], base64.b64encode(render("figure.svg", geometry=figure).encode()).decode())
        for figure in (verdict.figure for verdict in verdicts)
        if figure
    ]
    shown = {"verdicts": verdicts, "hints": {verdicts[0].id: hints}, "total": total}
    page = render("inline.html", **shown, text=text, figures=figures)
    shell().display_pub.publish({"text/plain": text, "text/html": page})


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
