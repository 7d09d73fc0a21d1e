"""Plain text, Unicode and LaTeX, cut into one set of tokens."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from grader.maths import limits
from grader.maths.errors import TooLarge
from grader.maths.notation import vocabulary as known
from grader.maths.notation.macros import closing_brace
from grader.maths.notation.vocabulary import ACCENTS, FUNCTIONS, GREEK, NAMES, SYMBOLS

Names = frozenset[str]  # the declared names, each in its one spelling: X, MSE, β̂_1, h_θ, w*


class Token(NamedTuple):
    """A kind in capitals is mathematics. What stands in a subscript or a matrix is `inside` one token."""

    kind: str
    value: str
    start: int
    end: int
    inside: tuple[Token, ...] = ()


def _either(words: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + ")"


_FONT = rf"\\{_either([*known.FONTS, *known.TEXTS])}\*?(?![A-Za-z])"
_TOP = (
    rf"(?:\\top|\\intercal|\\T(?![a-z])|⊤|[TtH]|(?:{_FONT}\s*\{{\s*{_FONT}\s*\{{[TH]\}}\s*\}})|{_FONT}\s*"
    rf"(?:\{{\s*[TH]\s*\}}|T)|\{{\s*(?:\\top|T)\s*\}})"
)
_THIN = r"(?:\s|\\[!,])*"
_ACCENT = "(?:hat|bar|tilde)"
_RULES = {
    "twice": r"\^\{\s*(?:\\top\s*\\top|TT)\s*\}",
    "skip": rf"""[\s&~\u20d7\u200b\u2061\u2062]+ | \\[,;:!\ ] | \\(?:left|right)\.
        | (?:np|numpy|sympy|sp|math|torch)\.(?:linalg\.)?(?=[A-Za-z])
        | \\{_either(known.LAYOUT)}(?![A-Za-z])""",
    "blackboard": r"\\math(?:bb|bbm|ds)\s*(?:\{\s*[EPV]\s*\}|[EPV])",
    "font": rf"{_FONT}\s*\{{\s*(?P<styled>\\?[^\W_]+)\s*\}}",
    "bare_font": _FONT,
    "matrix": r"\\begin\{(?P<sort>[pbB]?matrix|smallmatrix|array)\}(?:\{[lcr|]+\})?",
    "literal": r"\[\s*-?[0-9][-0-9.]*(?:(?:\s*;\s*|\ +)-?[0-9][0-9.]*){2,}\s*\]",
    "row": r"\\\\(?:\[\w+\])?",
    "inverse_transpose": rf"⁻ᵀ | \^\s*(?:[{{(]{_THIN}[-−]\s*{_TOP}{_THIN}[}})]|-T)",
    "transpose": rf"""\^\s*(?:\{{{_THIN}{_TOP}{_THIN}\}}|\(T\)|(?!theta|tau|tan){_TOP})
        | \.T(?![a-z]) | \.transpose\(\) | \*\*T""",
    "primes": r"\^\s*(?:\{(?:\s*(?:\\prime|'))+\s*\}|\\prime) | ″",
    "starred": r"""\^\s*(?:\{\s*(?:\*|\\star|\\ast)\s*\}|\*|\\star|\\ast) | _?star(?![A-Za-z])
        | \*(?=\s*(?:[=,)^ᵀ$]|\Z))""",
    "inverse": r"\.inv\(\) | \.I(?![A-Za-z])",
    "ones": r"ones(?:\([a-z]\))?(?![A-Za-z]) | [𝟏𝟙]",
    "method": r"\.(?:dot(?=\()|(?:sum|mean)(?=\(\)))",
    "extremum": r"arg\s*(?:\\,)?\s*\\?(?:max|min)",
    "number": r"(?:[0-9]+(?:(?:\.|\{,\})[0-9]+)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?",
    "vulgar": "[¼-¾⅐-⅞]",
    "raised": "⁽[^⁾]{1,9}⁾ | [⁻⁺]?(?:[⁰¹²³⁴⁵⁶⁷⁸⁹]+|[ⁱʲᵏˡⁿᵐᵈᵖᴺᴷᴰᴹˣʸᶻᵃᵇᶜ]+)",
    "accent_after": rf"_{_ACCENT}(?![A-Za-z]) | [\u0302-\u0305]",
    "dagger": r"\^\s*(?:\{\s*(?:\\dagger|†)\s*\}|\\dagger|†) | †",
    "small": "[₀-₉ᵢⱼₖₗₘₙₚₜₐₑₓᵣₛ₊₌]+(?:,[ᵢⱼₖₗ])?",
    "lowered": "_",
    "symbol": "|".join(
        re.escape(text) + ("(?![A-Za-z])" if text[-1].isascii() and text[-1].isalpha() else "")
        for text in sorted(SYMBOLS, key=len, reverse=True)
    ),
    "command": r"\\[A-Za-z]+",
    "letters": r"[A-Za-z]+(?:(?<=lambda)_(?![\w{]))?",
    "point": r"(?<=[^\s0-9])\.(?=[^\W\d]|[(\\])",
    "other": r"[\s\S]",
}
_SCANNER = re.compile("|".join(f"(?P<{name}>{rule})" for name, rule in _RULES.items()), re.VERBOSE)
_ASCII_INNER = re.compile(r"<(?![\s=0-9])[^<>=,\n]{1,60},[^<>=,\n]{1,60}>")
_SHORT_SUBSCRIPT = re.compile(
    rf"""[0-9]+ | {_either(NAMES)} | min | max | inf | (?:[i-l]{{2}}|[i-n]{{2}}(?![A-Za-z]))(?!_)
    | [ijk]'(?=\s)
    | (?:{_FONT}|\\{_either(ACCENTS)})\s*\{{[^{{}}]*\}} | \\[A-Za-z]+ | [^\s_]""",
    re.VERBOSE,
)
_WORDS = {*NAMES, *FUNCTIONS, *known.SERIES, *known.NABLAS, "hat", "bar", "tilde"}


@lru_cache(maxsize=256)
def _words(names: Names) -> list[str]:
    """What a run of letters may hold besides single letters, longest first."""
    own = {stem for name in names if len(stem := re.split(r"[^A-Za-z]", name)[0]) > 1}
    # xi is the i-th x, in a question that has an x and no ξ.
    taken = {"xi", "Xi"} if {"x", "X"} & names and "ξ" not in names else set()
    return sorted((_WORDS - taken) | own, key=lambda word: (-len(word), word))


@lru_cache(maxsize=4096)
def split_letters(run: str, names: Names = frozenset()) -> tuple[str, ...]:
    """A run of letters as names and single letters: `lamIv` is lam, I, v."""
    words = [word for word in _words(names) if word in run] if len(run) > 1 else []
    parts = []
    while run:
        part = next((word for word in words if run.startswith(word)), run[0])
        parts.append(part)
        run = run[len(part) :]
    return tuple(parts)


def scan(text: str, at: int, names: Names = frozenset(), depth: int = 0) -> tuple[list[Token], int]:
    """The tokens that begin at `at`, and where the next begin. What is not mathematics has the kind BAD."""
    match = _SCANNER.match(text, at)
    assert match is not None
    if inner := text[at] == "<" and _ASCII_INNER.match(text, at):
        return [Token("LANGLE", str(inner.end()), at, at + 1)], at + 1
    if match.lastgroup == "lowered":
        token = _subscript(text, at, names, depth)
    elif match.lastgroup == "matrix":
        token = _matrix(text, match, names, depth)
    else:
        return list(_tokens_of(match, names)), match.end()
    return [token], token.end


def scan_all(
    text: str, start: int, end: int, names: Names = frozenset(), depth: int = 0
) -> tuple[Token, ...]:
    if depth > limits.DEPTH:
        raise TooLarge(f"A formula may be nested at most {limits.DEPTH} deep", start)
    tokens: list[Token] = []
    text = text[:end]
    while start < end:
        if depth and text[start] == "&":
            tokens.append(Token("COLUMN", "&", start, start := start + 1))
        elif depth and text[start] == " ":
            start += 1
        else:
            found, start = scan(text, start, names, depth)
            tokens += found
    return tuple(tokens)


def _matrix(text: str, opening: re.Match[str], names: Names, depth: int) -> Token:
    closing = rf"\end{{{opening['sort']}}}"
    if (end := text.find(closing, opening.end())) < 0:
        return Token("BAD", opening[0], *opening.span())
    inside = scan_all(text, opening.end(), end, names, depth + 1)
    return Token("MATRIX", "[…]", opening.start(), end + len(closing), inside)


def _subscript(text: str, at: int, names: Names, depth: int) -> Token:
    start = at + 1 + (text[at + 1 : at + 3] == " {")
    opening = text[start : start + 1]
    closing = (
        closing_brace(text, start) if opening == "{" else text.find(")", start) if opening == "(" else -1
    )
    declared = [
        tail for name in names if text.startswith(tail := name.partition("_")[2].rstrip("|*'"), start)
    ]
    if closing and closing > 0:
        start, stop, end = start + 1, closing, closing + 1
    elif short := opening not in "({" and _SHORT_SUBSCRIPT.match(text, start):
        stop = end = max(short.end(), start + max(map(len, declared), default=0))
    else:
        return Token("BAD", "_", at, at + 1)
    return _lowered(scan_all(text, start, stop, names, depth + 1), at, end)


def _lowered(inside: tuple[Token, ...], start: int, end: int) -> Token:
    spelt = (part.value for part in inside if part.kind not in ("COMMA", "OPEN", "CLOSE"))
    return Token("LOWERED", "".join(spelt), start, end, inside)


def _respelt(plain: str, start: int, end: int) -> tuple[Token, ...]:
    """The tokens of small raised or lowered characters, each of which is one letter."""
    runs = re.findall(r"[0-9]+|.", unicodedata.normalize("NFKC", plain))
    return tuple(scan(run, 0)[0][0]._replace(start=start, end=end) for run in runs if not run.isspace())


def _tokens_of(match: re.Match[str], names: Names) -> Iterator[Token]:
    rule, found, (start, end) = match.lastgroup, match[0], match.span()
    match rule:
        case "letters":
            yield from _letters(found, names, start)
        case "font" | "command":
            written = match["styled"] or found
            if written in SYMBOLS:
                yield Token(*SYMBOLS[written], start, end)
            elif written[0] != "\\":
                yield from (_word(part, names, start, end) for part in split_letters(written, names))
            elif (run := written[1:]) in _WORDS or run in ACCENTS or (run in names and len(run) > 1):
                yield _word(run, names, start, end)
            else:
                yield Token("BAD", found, start, end)
        case "symbol":
            yield Token(*SYMBOLS[found], start, end)
        case "blackboard":
            yield Token("FUNC", found.strip("} ")[-1].replace("V", "Var"), start, end)
        case "literal":
            yield Token("MATRIX", found, start, end, scan_all(match.string, start + 1, end - 1))
        case "small":
            yield _lowered(_respelt(found, start, end), start, end)
        case "raised":
            yield Token("RAISED", found, start, end, _respelt(found, start, end))
        case "inverse" | "inverse_transpose":
            yield Token("RAISED", "⁻¹", start, end, _respelt("-1", start, end))
            yield from [Token("TRANSPOSE", "⊤", start, end)] * (rule != "inverse")
        case "transpose":  # the letter is kept, for it may be an exponent or a sum's limit
            letter = re.fullmatch(r"[\^{\s]+([Tt])[\s}]*", found)
            yield Token("TRANSPOSE", letter[1] if letter else "⊤", start, end)
        case "twice":
            yield from [Token("TRANSPOSE", "⊤", start, end)] * 2
        case "primes":
            yield from [Token("TRANSPOSE", "'", start, end)] * (len(re.findall("prime|'", found)) or 2)
        case "accent_after":
            yield Token("ACCENTED", ACCENTS.get(found[1:], found.replace("\u0305", "\u0304")), start, end)
        case "dagger":  # part of a name, as a hat is
            yield Token("ACCENTED", "†", start, end)
        case "ones":
            yield Token("NUMBER", "1", start, end)
        case "number":
            yield Token("NUMBER", found.replace("−", "-").replace("{,}", "."), start, end)
        case "extremum":
            yield Token("FUNC", "arg" + found[-3:], start, end)
        case "vulgar":
            yield Token("VULGAR", unicodedata.normalize("NFKC", found).replace("⁄", "/"), start, end)
        case "point":
            yield Token("DOT", "·", start, end)
        case "starred" | "method" | "row":
            yield Token(rule.upper(), "*" if rule == "starred" else found, start, end)
        case "other":
            base, *marks = list(unicodedata.normalize("NFKD", found))
            if base in SYMBOLS and not marks:  # a full-width bracket or sign
                yield Token(*SYMBOLS[base], start, end)
            elif all(mark in ACCENTS.values() for mark in marks):
                yield _word(base, names, start, end)
                yield from (Token("ACCENTED", mark, start, end) for mark in marks)
            else:
                yield Token("BAD", found, start, end)


def _letters(run: str, names: Names, start: int) -> Iterator[Token]:
    before = None
    for part in split_letters(run, names):
        token = _word(part, names, start, start := start + len(part))
        named = (
            before is not None
            and before.value not in "ijklmn"
            and {before.value, before.value.upper()} & names
        )
        if before and token.kind == "ACCENT":  # xbar
            token = token._replace(kind="ACCENTED")
        elif before and part in "ijk" and part not in names and (named or before.kind == "LOWERED"):  # yi
            token = _lowered((token,), token.start, token.end)
        yield (before := token)


def _word(word: str, names: Names, start: int, end: int) -> Token:
    if word in names and not word.isdigit():
        return Token("NAME", word, start, end)
    if word in FUNCTIONS:
        return Token("FUNC", FUNCTIONS[word], start, end)
    if word in known.SERIES:
        return Token("SUM", known.SERIES[word], start, end)
    if word in known.NABLAS:
        return Token("NABLA", "∇", start, end)
    if word in ACCENTS:
        return Token("ACCENT", ACCENTS[word], start, end)
    if word == "T":
        return Token("TRANSPOSE", "T", start, end)
    if word.isascii() and word.isdigit():
        return Token("NUMBER", word, start, end)
    if word in NAMES or word in GREEK.values() or (word.isascii() and word.isalpha()):
        return Token("NAME", NAMES.get(word, word), start, end)
    return Token("BAD", word, start, end)
