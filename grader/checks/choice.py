"""One option, or several, from a list."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Any, Literal

import numpy as np
from pydantic import Field

from grader.checks import arrays, notation
from grader.checks.base import Outcome, Question, Reading, Unreadable
from grader.checks.scope import Scope
from grader.model import Finding, Json, Shown

_MENTION = re.compile(r"(?<!\w)(\w)[)*]|\b(?:and|or|not|option|is|be) (\w)(?![\w ])")


def _normal(text: str) -> str:
    return " ".join(text.casefold().split()).strip(".")


class Choice(Question):
    PUBLIC = Question.PUBLIC | {"options", "multiple"}
    TEXTUAL = True

    kind: Literal["choice"]
    options: dict[str, str] = Field(min_length=2)
    multiple: bool = False
    answer: str | tuple[str, ...] = Field((), description="The right letter, or a list of them.")
    feedback: dict[str, str] = Field({}, description="Why choosing an option, or leaving it out, is wrong.")
    credit: Literal["all", "by_option"] = Field(
        "all", description="by_option: each right decision earns its share."
    )

    def expected(self, scope: Scope | None = None) -> frozenset[str]:
        return frozenset([self.answer] if isinstance(self.answer, str) else self.answer)

    def needs(self) -> str | None:
        right = self.expected()
        if unknown := sorted((right | self.feedback.keys()) - self.options.keys()):
            return f"an option {unknown[0]!r}, which its `answer` or `feedback` names"
        if len(right) > 1 and not self.multiple:
            return "`multiple: true`, since its answer has several options"
        if self.credit == "by_option" and not self.multiple:
            return "`multiple: true`, since its credit is by option"
        return None if right else "an `answer`"

    def addendum(self) -> str:
        return "\n".join(
            f"- **({letter})** {' '.join(text.split())}" for letter, text in self.options.items()
        )

    def slips(self) -> dict[str, str]:
        return {
            f"{code}-{letter}": f"{verb} ({letter}): {' '.join(text.split())}"
            for code, verb in (("chose", "Chose"), ("left-out", "Left out"))
            for letter, text in self.options.items()
        }

    def stub(self, name: str, outline: Json) -> str:
        return f"{name} = ...  # {'a list of letters, each' if self.multiple else 'one letter,'} in quotes"

    @cached_property
    def _known(self) -> dict[str, str]:
        """Each way to name an option, with its letter."""
        known = {_normal(wording): letter for letter, wording in self.options.items()}
        known |= {_normal(letter): letter for letter in self.options}
        for letter, wording in self.options.items():
            known |= {
                _normal(form.format(letter) + wording): letter for form in ("({}) ", "{}) ", "{}. ", "{}: ")
            }
        return known

    def _letters(self, text: str) -> list[str]:
        known = self._known
        if _normal(text) in known:
            return [known[_normal(text)]]
        if ticked := re.findall(r"^ *[-*] \[[xX]\] *(.*)", text, re.MULTILINE):
            return [letter for line in ticked[:50] for letter in self._letters(line[:500].replace("[", ""))]
        # "(b), because …". If another option is mentioned after it, the choice is not plain.
        lead = re.fullmatch(r"[\s*(]*(\w)(?:[*)]+|(?= [-–—] )|(?=[.:] ))(.*)", text, re.DOTALL)
        if lead and not self.multiple and _normal(lead[1]) in known and len(lead[2].split()) > 3:
            others = ("".join(groups) for groups in _MENTION.findall(lead[2]))
            if not any(_normal(other) in known for other in others):
                return [known[_normal(lead[1])]]
        words = [
            word for word in re.findall(r"[^\W_]+", _normal(text)) if word not in ("and", "option", "options")
        ]
        # "ac" for a and c, but never a word that happens to be spelt with the letters.
        if len(words) == 1 and words[0] not in known and list(words[0]) == sorted(set(words[0])):
            words = list(words[0])
        if not words or not all(word in known for word in words):
            message = f"“{text.strip()[:60]}” is not one of the options."
            raise Unreadable(
                "unknown-option", message, f"Give only letters: {notation.listing(self.options)}."
            )
        return [known[word] for word in words]

    def read(self, given: Any, outline: Json) -> Reading:
        given = given.tolist() if isinstance(given, np.ndarray) else given
        if isinstance(given, dict) and all(isinstance(chosen, bool) for chosen in given.values()):
            given = [letter for letter, chosen in given.items() if chosen]
        items = list(given)[:100] if isinstance(given, list | tuple | frozenset) else [given]
        for item in items:
            if not isinstance(item, str | int) or isinstance(item, bool):
                raise Unreadable(
                    "unknown-option", f"A letter was expected, but this is {arrays.describe(item)}."
                )
        chosen = frozenset(letter for item in items for letter in self._letters(str(item)))
        flaw = None
        if not chosen or (len(chosen) > 1 and not self.multiple):
            flaw = Finding("wrong-shape", f"Choose {'at least' if self.multiple else 'exactly'} one option.")
        return Reading(
            chosen, Shown("text", ", ".join(f"({letter})" for letter in sorted(chosen))), flaw=flaw
        )

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        chosen, right = reading.value, self.expected()
        if chosen == right:
            return Outcome(1.0)
        if reading.flaw:
            return Outcome(0.0, (reading.flaw,))
        findings = [
            Finding(f"chose-{letter}", f"Option ({letter}) is not right.", self.feedback.get(letter, ""))
            for letter in sorted(chosen - right)
        ]
        if self.multiple:
            findings += [
                Finding(f"left-out-{letter}", "A true option is left out.", self.feedback.get(letter, ""))
                for letter in sorted(right - chosen)
            ]
        share = 1 - len(chosen ^ right) / len(self.options)
        return Outcome(share if self.credit == "by_option" else 0.0, tuple(findings))

    def matches(self, reading: Reading, other: Any, scope: Scope) -> bool:
        return bool(reading.value == self.read(other, {}).value)
