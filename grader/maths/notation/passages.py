"""A text, cut into stretches of mathematics and the words between them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from grader.maths.notation import vocabulary as known
from grader.maths.notation.cursor import depths, is_decimal_comma, split
from grader.maths.notation.ellipses import with_sums
from grader.maths.notation.macros import closing_brace
from grader.maths.notation.piecewise import with_cases
from grader.maths.notation.tokens import Names, Token, scan, split_letters

DISPLAYS = (
    r"\{(?:equation|align|aligned|alignat|flalign|eqnarray|gather|gathered|split|multline|displaymath)\*?\}"
)
# A Markdown cell may have these. They change how its words look, and nothing of what they say.
HTML_LAYOUT = (
    r"</?(?:[biup]|br|hr|h[1-6]|em|strong|div|span|font|center|[uo]l|li)"
    r"""(?:\s+[a-z-]+=(?:"[^"<>]*"|'[^'<>]*'|[\w\#]+))*\s*/?>"""
)
_RULES = {
    "toggle": r"\$\$?",
    "enter": rf"\\[(\[] | \\begin{DISPLAYS}(?:\{{[0-9]\}})?",
    "leave": rf"\\[)\]] | \\end{DISPLAYS}",
    "cases": r"\\begin\{d?cases\*?\} | \\left\s*\\\{\s*\\begin\{(?:array|matrix|aligned)\}(?:\{[lcr]+\})?",
    "end_cases": r"\\end\{d?cases\*?\} | \\end\{(?:array|matrix|aligned)\}\s*\\right\s*\.",
    "text": rf"\\(?:{'|'.join(known.TEXTS)})\s*(?=\{{)",
    "decoration": r"""```\w* | ` | (?<![^\s(])\*\*(?=[A-Za-z]{2}|\$) | (?<=[a-z]{2}|.[.:$])\*\*(?=[\s.,:]|\Z)
        | (?<![^\n])[ \t]*(?:\#+\ |>\ |[-*•](?=\ +(?:\$|[A-Z][a-z]+\ ))|\(?[0-9]{1,2}[.)](?=\ +[^-−+*/=\s]))
        | (?:(?<=\ \ )|(?<=quad\ )|(?<=quad)|(?<=\$\ ))\([0-9]{1,2}\)(?=[ \t]*(?:\n|\Z|\$|\\\\))""",
    "row": r"\\\\(?:\[\w+\])?",
    "newline": r"\n",
    "gap": r"\\q?quad(?![A-Za-z]) | &&",
    "column": r"&",
    "arrow": rf"<==?> | ==?> | --?> | [⇒⟹→⟶⇔⟺∴] | \\(?:{'|'.join(known.ARROWS)})(?![A-Za-z])",
    "forall": r"∀ | \\forall",
    "because": r"∵ | \\because | \#",
    "done": r"[∎□■✓✔] | \\(?:blacksquare|square|qed|checkmark)(?![A-Za-z])",
    "each": r"for\ +(?P<index>[a-z])\ +in\ +(?:range\((?P<count>[A-Za-z])\)|1\.\.(?P<last>[A-Za-z]))",
    "abbreviation": r"(?i:w\.r\.t\.?|i\.e\.|e\.g\.|i\.i\.d\.?|s\.t\.)",
    "stop": r"\.(?=[\s$`*&}]|\\\\|\\end|\\[])]|\Z)(?!\*[^*]) | [?—\"“”]",
    "word": r"[A-Za-z]{2,}(?:-[A-Za-z]{3,})*(?:['’](?:t|s|ll|ve|re)\b)?",
}
_SCANNER = re.compile("|".join(f"(?P<{name}>{rule})" for name, rule in _RULES.items()), re.VERBOSE)
_SPOKEN = {"arrow": "so", "forall": "for", "because": "because", "done": "qed", "abbreviation": "that"}
_SHORT_WORDS = frozenset("am an as at be by do he if ie in is it me my no of on or so to up us we".split())
_KEYWORDS = frozenset("if when for else otherwise where with and or".split())
_AFTER_A_LETTER = _KEYWORDS | frozenset(
    "is are were be has must does also corresponding associated belonging to on by as".split()
)
_FUNCTIONS_OR_WORDS = frozenset("multiply solve identity outer inverse transpose product derivative".split())
_OPERATORS = ("PLUS", "MINUS", "STAR", "SLASH", "DOT", "REL", "CARET")
_SPELT = ("FUNC", "SUM", "NABLA", "ACCENT")  # what may be written as a word
_SOFT = ("edge", "newline", "gap")


@dataclass(frozen=True)
class Stretch:
    """Mathematics with no word in it: `sides`, and the relations between them. The first may be empty."""

    sides: tuple[tuple[Token, ...], ...]
    relations: tuple[Token, ...]
    before: tuple[str, ...]  # the words and punctuation since the stretch before, in lower case
    start: int
    end: int

    @property
    def is_equation(self) -> bool:
        return bool(self.relations) and all(relation.value == "=" for relation in self.relations)


@dataclass(frozen=True)
class Passage:
    stretches: tuple[Stretch, ...]
    ending: tuple[str, ...]  # the words after the last of them

    def after(self, place: int) -> tuple[str, ...]:
        return self.stretches[place + 1].before if place + 1 < len(self.stretches) else self.ending


def tokenise(text: str, names: Names = frozenset(), words: Names = frozenset()) -> list[Token]:
    """Tokens of mathematics, among tokens of the kinds word, stop and break. `words` are known English."""
    return with_sums(with_cases(_with_asides(_joined(_mended(list(_raw(text, names, words)))))))


def formula_tokens(text: str, names: Names = frozenset()) -> list[Token]:
    """The tokens of a text that should be mathematics alone. A word in it is taken for its letters."""
    tokens = with_sums(with_cases(_joined(list(_raw(text, names, frozenset(), prose=False)))))
    while tokens and tokens[-1].kind in ("stop", "break"):
        tokens.pop()
    return [token for token in tokens if token.kind != "break"]


def pieces(text: str, names: Names = frozenset(), words: Names = frozenset()) -> Iterator[Token | Stretch]:
    """Stretches, and the words and punctuation between them. They have no `before`."""
    run: list[Token] = []
    tokens = [*tokenise(text, names, words), Token("break", "", len(text), len(text))]
    for place, (token, depth) in enumerate(depths(tokens)):
        parts = depth <= 0 and token.kind in ("COMMA", "SEMICOLON", "COLON")
        if token.kind.isupper() and (
            not parts or is_decimal_comma(tokens[place - 1], token, tokens[place + 1])
        ):
            run.append(token)
            continue
        if run:
            sides, relations = split(run, lambda each: each.kind == "REL")
            yield Stretch(tuple(map(tuple, sides)), tuple(relations), (), run[0].start, run[-1].end)
            run = []
        yield token


def passage(text: str, names: Names = frozenset()) -> Passage:
    stretches: list[Stretch] = []
    words: list[str] = []
    for piece in pieces(text, names):
        if isinstance(piece, Stretch):
            stretches.append(replace(piece, before=tuple(words)))
            words = []
        elif piece.value:
            words.append(piece.value)
    return Passage(tuple(stretches), tuple(words))


def _raw(text: str, names: Names, words: Names, *, prose: bool = True) -> Iterator[Token]:
    at = displays = cases = 0
    dollars = related = False
    text_ends: list[int] = []
    while at < len(text):
        delimited = (dollars or displays > 0) and not text_ends
        if text_ends[-1:] == [at]:
            at = text_ends.pop() + 1
            continue
        match = _SCANNER.match(text, at)
        rule = match.lastgroup if match else None
        if match and rule == "word" and not _is_word(match, names, words, prose and not delimited):
            rule = None
        if not match or not rule or (rule == "end_cases" and not cases):
            found, at = ([], at + 1) if text[at] in " \t\r" else scan(text, at, names)
            related |= any(token.kind == "REL" for token in found)
            yield from found
            continue
        start, at = match.span()
        related &= rule not in ("row", "enter", "leave", "toggle")
        if rule in ("toggle", "enter", "leave"):
            dollars ^= rule == "toggle" and not text_ends
            displays = max(0, displays + (rule == "enter") - (rule == "leave"))
            yield from [] if text_ends else [Token("edge", "", start, at)]
        elif rule in ("cases", "end_cases"):
            cases += 1 if rule == "cases" else -1
            yield Token("OPEN" if rule == "cases" else "CLOSE", "{", start, at)
        elif rule == "text" and (end := closing_brace(text, at)):
            text_ends.append(end)
            at += 1
        elif rule == "column" and cases:
            yield Token("word", "if", start, at)
        elif rule == "row":
            yield Token("stop", ";", start, at) if cases else Token("newline", "", start, at)
        elif rule == "column" and related:  # a second column holds a reason
            yield Token("gap", "", start, at)
        elif rule == "gap" or (rule == "newline" and not delimited and not cases):
            yield Token(rule, "", start, at)
        elif rule == "each":
            inside = (match["index"], match["count"] or match["last"])
            yield Token("EACH", "", start, at, tuple(Token("NAME", name, start, at) for name in inside))
        elif rule == "stop":
            yield Token("stop", "." if match[0] in ".?" else ",", start, at)
        elif rule == "word" or rule in _SPOKEN:
            yield Token("word", _SPOKEN.get(rule, match[0].lower().replace("’", "'")), start, at)


def _is_word(match: re.Match[str], names: Names, words: Names, prose: bool) -> bool:
    run, text = match[0], match.string
    after, before = text[match.end() : match.end() + 2], text[max(0, match.start() - 1) : match.start()]
    if run in names or after[:1] in ("_", "^", "ᵀ") or before in ("^", "_"):
        return False
    if run.lower() in _KEYWORDS:
        return after[:1] != "(" or run != "where"
    if not prose or after[:1] == "(" or re.match(r"\.[A-Za-z]", after):
        return False
    if run.lower() in _SHORT_WORDS or "'" in run or "’" in run:
        return run[1:].islower()
    # `multiply v` is English, and `log v` is not.
    spoken = len(split_letters(run)) > 1 or (after[:1] == " " and run.lower() in _FUNCTIONS_OR_WORDS)
    if run.lower() in words and run[1:].islower() and spoken:
        return True
    return any(_is_english(part, names) for part in run.split("-"))


@lru_cache(maxsize=4096)
def _is_english(run: str, names: Names) -> bool:
    """Whether a run has too many letters that stand for nothing to be a product."""
    parts = split_letters(run, names)
    strange = sum(
        len(part) == 1 and not {part, part.swapcase()} & names and part not in "ijkIT" for part in parts
    )
    if len(run) < 3 or len(parts) == 1 or not (run[1:].islower() or run.isupper()):
        return False
    return strange > 1 or (strange == 1 and not run.isupper()) or sum(part.islower() for part in parts) > 4


def _mended(tokens: list[Token]) -> list[Token]:
    """`log`, `sum` and `mean` are words where they apply to nothing, and so are `a` and `I` among words."""
    for place in reversed(range(len(tokens))):
        token = tokens[place]
        if token.kind not in (*_SPELT, "BANG") and token.value not in ("a", "A", "I"):
            continue
        spaced = place and tokens[place - 1].value in ("a", "A") and tokens[place - 1].end < token.start
        back = place - 1 - bool(spaced and token.kind != "NAME")  # "a sum of"
        before = (
            "word" if back < 0 or (back < place - 1 and tokens[back].kind == "OPEN") else tokens[back].kind
        )
        after = tokens[place + 1] if place + 1 < len(tokens) else token._replace(kind="stop")
        spelt = token.end - token.start > 1 and token.kind in _SPELT
        idle = after.kind.islower() or after.kind in ("COMMA", "COLON", "REL")
        article = token[:2] in (("NAME", "a"), ("NAME", "A"), ("NAME", "I")) and after.kind == "word"
        if (
            before.islower()
            and before != "edge"
            and ((spelt and idle) or (article and after.value not in _AFTER_A_LETTER))
        ):
            tokens[place] = token._replace(
                kind="word", value={"∑": "sum", "∇": "gradient"}.get(token.value, token.value.lower())
            )
        elif token.kind == "BANG" and before.islower():
            tokens[place] = token._replace(kind="stop", value=".")
    return tokens


def _joined(tokens: Sequence[Token]) -> list[Token]:
    """A formula runs on over the end of a line if an operator or an open bracket says so."""
    kept: list[Token] = []
    soft: list[Token] = []
    for token, depth in depths(tokens):
        if token.kind in _SOFT:
            soft.append(token)
            continue
        if soft and kept:
            unfinished = kept[-1].kind in _OPERATORS or depth > 0 or token.kind == "CLOSE"
            # After `$…$`, or at the start of a line, a minus that touches what follows begins a new formula.
            continues = token.kind in _OPERATORS and (
                token.kind != "MINUS" or all(each.kind != "edge" for each in soft)
            )
            if not (kept[-1].kind.isupper() and token.kind.isupper() and (unfinished or continues)):
                lines = any(each.kind == "newline" for each in soft)
                kept.append(Token("break", "\n" if lines else "", soft[0].start, soft[-1].end))
            elif kept[-1].kind == token.kind and token.kind in ("REL", "PLUS"):  # repeated on the next line
                kept.pop()
        soft = []
        kept.append(token)
    return kept


def _with_asides(tokens: list[Token]) -> list[Token]:
    """Brackets round words are punctuation."""
    opened: list[int] = []
    asides: set[int] = set()
    for place, token in enumerate(tokens):
        if token.kind == "OPEN":
            opened.append(place)
        elif token.kind == "CLOSE" and opened and opened.pop() in asides:
            asides.add(place)
        elif token.kind == "word" and (token.value not in _KEYWORDS or opened[-1:] == [place - 1]):
            asides.update(opened)
    marks = {"OPEN": "(", "CLOSE": ")"}
    return [
        token._replace(kind="stop", value=marks[token.kind]) if place in asides else token
        for place, token in enumerate(tokens)
    ]
