"""Plain text, Unicode and LaTeX, cut into one set of tokens."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.maths.errors import MathsError


class Token(NamedTuple):
    kind: str
    value: str
    start: int
    end: int


_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "phi chi psi omega Gamma Delta Theta Lambda Phi Psi Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστφχψωΓΔΘΛΦΨΩ", strict=True))
_NAMES = {**GREEK, "lam": "λ", "lamda": "λ", "lmbda": "λ", "lambda_": "λ", "lamb": "λ", "Id": "I"}
_NAMES |= {"varepsilon": "ε", "vartheta": "θ", "varphi": "φ", "ell": "l", "LHS": "LHS", "RHS": "RHS"}
FUNCTIONS = {
    **{name: name for name in ("sqrt", "exp", "log", "sin", "cos", "tan", "tanh", "abs", "det", "inv")},
    **{name: name for name in ("norm", "dot", "transpose", "trace", "eye", "max", "min", "solve")},
    "ln": "log",
    "tr": "trace",
    "Tr": "trace",
    "Trace": "trace",
    "Abs": "abs",
    "Max": "max",
    "Min": "min",
    "Determinant": "det",
    "Inverse": "inv",
    "inverse": "inv",
    "Transpose": "transpose",
    "Identity": "eye",
    "identity": "eye",
    "matmul": "dot",
}
_WORDS = sorted([*_NAMES, *FUNCTIONS], key=len, reverse=True)

_SPELLINGS = {
    ("REL", "="): r"= == := ≔ ≡ \coloneqq \equiv \triangleq",
    ("REL", "≠"): r"≠ != =/= /= ~= <> \ne \neq \not=",
    ("REL", "≥"): r"≥ ⩾ ≧ >= \ge \geq \geqslant ⪰ \succeq",
    ("REL", "≤"): r"≤ ⩽ ≦ <= \le \leq \leqslant",
    ("REL", ">"): r"> \gt ≻ \succ",
    ("REL", "<"): r"< \lt",
    ("PLUS", "+"): "+",
    ("MINUS", "-"): "- − –",
    ("STAR", "*"): r"* @ × ∗ \times \ast",
    ("DOT", "·"): r"· ⋅ ∙ • \cdot \bullet",
    ("SLASH", "/"): r"/ ÷ ⁄ ∕ \div",
    ("CARET", "^"): "^ **",
    ("COMMA", ","): ",",
    ("OPEN", "("): "(",
    ("OPEN", "["): "[",
    ("OPEN", "{"): "{",
    ("CLOSE", "("): ")",
    ("CLOSE", "["): "]",
    ("CLOSE", "{"): "}",
    ("LANGLE", "⟨"): r"⟨ 〈 \langle",
    ("RANGLE", "⟨"): r"⟩ 〉 \rangle",
    ("BAR", "norm"): r"‖ ∥ || \| \Vert \lVert \rVert",
    ("BAR", "abs"): r"| \vert \lvert \rvert",
    ("FRAC", ""): r"\frac \dfrac \tfrac",
    ("FUNC", "sqrt"): "√",
    ("FUNC", "norm"): r"\norm",
    ("TRANSPOSE", "T"): "ᵀ ᵗ ⊤",
    ("TRANSPOSE", "'"): "' ′ ’",
}
_SYMBOLS = {text: token for token, texts in _SPELLINGS.items() for text in texts.split()}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_FONTS = "vec|mathbf|boldsymbol|bm|bf|mathrm|mathit|mathsf|mathcal|mathbb|mathbbm|operatorname|pmb|underline"
_TOP = r"(?:\\top|\\intercal|\\T(?![a-z])|⊤|[Tt]|\\(?:math[a-z]{2}|text|rm|sf)\s*(?:\{\s*T\s*\}|T))"
_LOWERED = "₀-₉ᵢⱼₖₗₘₙ"
_RULES = {
    "twice": r"\^\{\s*(?:\\top\s*\\top|TT)\s*\}",
    "skip": r"""[\s&~\u20d7\u200b]+ | \\[,;:!\ ] | (?:np|numpy|sympy|sp|math)\.(?:linalg\.)?(?=[A-Za-z])
        | \\(?:left|right|[Bb]igg?[lr]?|boxed|displaystyle|nonumber|notag)(?![A-Za-z])""",
    "font": rf"\\(?:{_FONTS}|textbf)\s*\{{\s*(?P<styled>\\?[^\W_]+)\s*\}}",
    "bare_font": rf"\\(?:{_FONTS})(?![A-Za-z])",
    "literal": r"""\\begin\{[pbv]?matrix\}[^A-Za-z]*?\\end\{[pbv]?matrix\}
        | \[\s*-?[0-9][-0-9.]*(?:(?:\s*;\s*|\ +)-?[0-9][0-9.]*){2,}\s*\]""",
    "transpose": rf"""\^\s*(?:\{{\s*(?:\\!)?\s*{_TOP}\s*\}}|\(T\)|(?!theta|tau){_TOP})
        | \.T(?![a-z]) | \.transpose\(\) | \*\*T""",
    "starred": r"\^\s*(?:\{\s*(?:\*|\\star|\\ast)\s*\}|\*|\\star|\\ast) | \*(?=\s*[=,)^ᵀ])",
    "inverse": r"\.inv\(\) | \.I(?![A-Za-z])",
    "ones": r"ones(?:\([a-z]\))?(?![A-Za-z]) | [𝟏𝟙]",
    "method": r"\.dot(?=\()",
    "sum": r"""(?:\\sum(?:\\limits)?|[Σ∑]|sum(?=[_(]))
        (?: _[{(]\s*(?:(?P<outer>[i-l])\s*,?\s*(?=[i-l]))?
            (?P<index>[a-z])\s*(?:=\s*1\s*(?:(?:\.\.+|to)\s*(?P<last>[a-z]))?)?[})]
          | _(?P<short>[a-z])(?:=1)? | (?P<low>[ᵢⱼₖ])(?:₌₁)? )?
        (?: \^(?:\{(?P<upper>[a-z])\}|(?P<top>[a-z])) | (?P<raised_top>[ⁿᵈᵐ]) )?""",
    "number": r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?",
    "vulgar": "[¼-¾⅐-⅞]",
    "raised": "⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+",
    "lowered": rf"_\{{[\w\s,]+\}} | _\([\w\s,]+\) | _(?:[0-9]+|[i-l]{{2}}|min|max|[A-Za-z]) | [{_LOWERED}]+",
    "symbol": "|".join(
        re.escape(text) + ("(?![A-Za-z])" if text[-1].isascii() and text[-1].isalpha() else "")
        for text in sorted(_SYMBOLS, key=len, reverse=True)
    ),
    "command": r"\\[A-Za-z]+",
    "letters": r"[A-Za-z]+(?:(?<=lambda)_(?![\w{]))?",
    "other": r"[\s\S]",
}
_SCANNER = re.compile("|".join(f"(?P<{name}>{rule})" for name, rule in _RULES.items()), re.VERBOSE)
_ASCII_INNER = re.compile(r"<(?![\s=0-9])[^<>=,\n]{1,60},[^<>=,\n]{1,60}>")
_OPERAND_ENDS = frozenset({"NAME", "NUMBER", "CLOSE", "RBAR", "RANGLE", "TRANSPOSE", "RAISED", "LOWERED"})
_OPERAND_ENDS |= {"STARRED", "VULGAR"}


def split_letters(run: str, names: Collection[str] = ()) -> list[str]:
    """A run of letters as names and single letters: `lamIv` is lam, I, v."""
    words = [word for word in (*sorted(names, key=len, reverse=True), *_WORDS) if word in run]
    parts = []
    while run:
        part = next((word for word in words if run.startswith(word)), run[0])
        parts.append(part)
        run = run[len(part) :]
    return parts


def scan(text: str, at: int, names: Collection[str] = ()) -> tuple[list[Token], int]:
    """The tokens that begin at `at`, and where the next begin. What is not mathematics has the kind BAD."""
    match = _SCANNER.match(text, at)
    assert match is not None
    if inner := text[at] == "<" and _ASCII_INNER.match(text, at):
        return [Token("LANGLE", str(inner.end()), at, at + 1)], at + 1
    return list(_tokens_of(match, names)), match.end()


def _tokens_of(match: re.Match[str], names: Collection[str]) -> Iterator[Token]:
    rule, found, (start, end) = match.lastgroup, match[0], match.span()
    if rule in ("letters", "font", "command"):
        run = (match["styled"] or found).lstrip("\\")
        if (match["styled"] or found)[0] == "\\" and run not in _NAMES and run not in FUNCTIONS:
            yield Token("BAD", found, start, end)
        elif rule == "letters":
            for part in split_letters(run, names):
                yield _word(part, names, start, start + len(part))
                start += len(part)
        else:
            yield from (_word(part, names, start, end) for part in split_letters(run, names))
    elif rule == "symbol":
        yield Token(*_SYMBOLS[found], start, end)
    elif rule == "sum":
        index = match["index"] or match["short"] or match["low"] or ""
        upper = match["upper"] or match["top"] or match["raised_top"] or match["last"] or ""
        if match["outer"]:
            yield Token("SUM", f"{match['outer']}:{upper}", start, end)
        yield Token("SUM", unicodedata.normalize("NFKC", f"{index}:{upper}"), start, end)
    elif rule == "lowered":
        yield Token("LOWERED", re.sub(r"[_{}()\s,]", "", unicodedata.normalize("NFKC", found)), start, end)
    elif rule == "raised":
        yield Token("RAISED", found.translate(_RAISED), start, end)
    elif rule == "ones":
        yield Token("NUMBER", "1", start, end)
    elif rule == "twice":
        yield from [Token("TRANSPOSE", "T", start, end)] * 2
    elif rule == "inverse":
        yield Token("RAISED", "-1", start, end)
    elif rule == "vulgar":
        yield Token("VULGAR", unicodedata.normalize("NFKC", found).replace("⁄", "/"), start, end)
    elif rule == "other":
        yield _word(unicodedata.normalize("NFKC", found), names, start, end)
    elif rule and rule not in ("skip", "bare_font"):
        yield Token(rule.upper(), found.replace("−", "-"), start, end)


def _word(word: str, names: Collection[str], start: int, end: int) -> Token:
    if word in FUNCTIONS and word not in names:
        return Token("FUNC", FUNCTIONS[word], start, end)
    if word == "T" and word not in names:
        return Token("TRANSPOSE", "T", start, end)
    if word.isascii() and word.isdigit():
        return Token("NUMBER", word, start, end)
    if word in names or word in _NAMES or word in GREEK.values() or (word.isascii() and word.isalpha()):
        return Token("NAME", _NAMES.get(word, word), start, end)
    return Token("BAD", word, start, end)


def tokenise(text: str, names: Collection[str] = ()) -> list[Token]:
    """The tokens of one formula, which may be wrapped in `$…$`, `\\[…\\]` or backticks."""
    blank = re.sub(
        r"\\(?:begin|end)\{(?:equation|align|aligned|displaymath)\*?\}|\\[][()\\]|[$`]|\.(?=[\s$]*\Z)",
        lambda match: " " * len(match[0]),
        text,
    )
    tokens: list[Token] = []
    at = 0
    while at < len(blank):
        found, at = scan(blank, at, names)
        tokens += found
    return tokens


def settle(tokens: list[Token]) -> list[Token]:
    """Tell opening bars from closing ones, and refuse what the grammar could read in two ways."""
    settled: list[Token] = []
    opened: list[Token] = []
    for token in _split_fraction_digits(tokens):
        last = settled[-1].kind if settled else ""
        if token.kind == "BAD":
            raise MathsError(f"“{token.value}” is not part of the syntax", token.start)
        if token.kind == "BAR":
            closes = last in _OPERAND_ENDS and opened and opened[-1][:2] == ("LBAR", token.value)
            token = token._replace(kind="RBAR" if closes else "LBAR")
        elif token.value == ">" and opened and opened[-1][:2] == ("LANGLE", str(token.end)):
            token = token._replace(kind="RANGLE")
        if token.kind in ("OPEN", "LBAR", "LANGLE"):
            opened.append(token)
        elif token.kind in ("CLOSE", "RBAR", "RANGLE"):
            if not opened or (token.kind == "CLOSE" and opened[-1].value != token.value):
                raise MathsError("This bracket closes nothing that is open", token.start)
            opened.pop()
        settled.append(token)
    if opened:
        raise MathsError("This bracket is never closed", opened[-1].start)
    _refuse_ambiguity(settled)
    return settled


def _split_fraction_digits(tokens: list[Token]) -> Iterator[Token]:
    """`\\frac12` is one half."""
    for before, token in zip([None, *tokens], tokens, strict=False):
        if before and before.kind == "FRAC" and token.kind == "NUMBER" and len(token.value) == 2:
            yield from (token._replace(value=digit) for digit in token.value)
        else:
            yield token


def _refuse_ambiguity(tokens: list[Token]) -> None:
    kinds = ["", *(token.kind for token in tokens), "", ""]
    for place, token in enumerate(tokens):
        before, _, after, later = kinds[place : place + 4]
        exponent = before in ("FRAC", "CARET") or (before == "MINUS" and kinds[place - 1] == "CARET")
        if token.kind == "NUMBER" and after in ("NUMBER", "VULGAR") and not exponent:
            raise MathsError("Two numbers stand side by side with no sign between them", token.end)
        if token.kind == "NAME" and after == "NUMBER" and token.end == tokens[place + 1].start:
            digits = tokens[place + 1].value
            raise MathsError(
                f"Write {token.value}_{digits}, {token.value}^{digits} or {token.value}*{digits}", token.end
            )
        if token.kind == "FUNC" and token.value == "sqrt" and after == "OPEN" and tokens[place + 1][1] == "[":
            raise MathsError("Write a root other than the square root as a power", token.end)
        bare = token.kind == "FUNC" and token.value != "sqrt" and after != "OPEN"
        if bare and later not in ("", "PLUS", "MINUS", "REL", "CLOSE", "FUNC"):
            raise MathsError(f"Put brackets round what {token.value} applies to", token.end)
