"""Habits of typing, each put in one form. The text keeps its length, so that positions still hold."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from grader.maths.notation.passages import HTML_LAYOUT

_REALS = (
    r"(?:\\math(?:bb|bf|cal)\s*(?:\{\s*(?:\{R\}|R)\s*\}|R)|ℝ|\\(?:R|"
    r"RR|Re|reals?)(?![a-zA-Z])|\bR(?![a-zA-Z])|𝐑)"
)
MEMBERSHIP = re.compile(
    rf"(?:\$?\s*(?:∈|\\in(?![a-z]))|\bin\b)\s*\$?\s*\{{?\s*{_REALS}\s*\}}?"
    rf"(?:\s*\^\s*(?:\{{\s*(\w)\s*(?:(?:×|\\times|x)\s*(\w))?\s*\}}|\((\w)\s*[×x]\s*(\w)\)|(\w))|([ⁿᵈᵐᵖ]))?"
)
_MARKUP = re.compile(
    r"""\\(?:begin|end)\{(?:proof|itemize|enumerate|center|solution|answer)\}(?:\[[^]]*\])?
    | \\item(?:\s?\[[^]]*\])? | \$\(?(?:[ivx]{1,3}|[a-h])\)\$
    | \\(?:noindent|indent|hfill|newline|newpage|par|medskip|smallskip|bigskip)(?![a-z])
    | \\vskip\s*[\d.]+\w\w
    | \A\s*\*(?=\w) | (?<=[.\]$])\*+\s*\Z | \*\*\* | (?<![\w}])__(?=[A-Z]) | (?<=[\w:.])__(?!\w)
    | \\let\\[A-Za-z]+\\[A-Za-z]+ | (?<![\w)*])\*\*(?=[A-Za-z])
    | (?<=[a-zD.:])\*\*(?![\w(]) | (?m:^)[ ]*\d{1,2}\.(?=[ ]+[=≥≤<>-]) | (?<=\s)['‘`]+(?=\$)
    | (?<=\$)['’]+(?=\s)
    | (?m:^)\s*\((?:[1-9]\d*|[a-h])\.\d+\) | (?m:^)\s*\([1-9]\)(?=[ $]|[A-Z][a-z]) | (?<=\$)'s\b
    | \](?:\(https?://[^)\s]*\)|\[[a-z]+-[-a-z]+\]) | \[(?=[^][]*\](?:\(http|\[[a-z]+-))
    | (?m:^)\s*\(?(?:[ivx]{1,3}|[a-c])\)(?=\s+[^-+=*/<>≥≤−]|\s*(?m:$))
    | """
    + HTML_LAYOUT,
    re.VERBOSE,
)
_ARRAY = re.compile(
    r"(?<![({\[|])(\\begin\{array\}\{[lcr]+\})((?:(?!\\end).)*=.*?)(\\end\{array\})(?!\s*\\right)", re.DOTALL
)
# k₁, …, k_d speaks of each kᵢ.
_LISTED = re.compile(
    r"(?:(\\\{)\s*)?(\\[A-Za-z]+|[^\W\d_])(?:_\{?1\}?|₁)([^,$\n]{0,12}?)\s*,\s*"
    r"(?:\2(?:_\{?2\}?|₂)\3\s*,?\s*)?"
    r"(?:\.\.\.?|…|\\[lc]?dots)\s*,?\s*\2(?:_(?:\{[A-Za-z]\}|[A-Za-z])|[ₙₘₚ])\3(?(1)\s*\\\})"
)
_DOTTED = re.compile(r"\\begin\{[pb]matrix\}((?:(?!\\end).)*\\ddots.*?)\\end\{[pb]matrix\}", re.DOTALL)
_POINT = r"\s*(?:\\\w+\s*\{)?[a-z]'?\}?(?:[_^]\{?(?:\([i-l]\)|[i-l])\}?|[ᵢⱼ])?'?\s*"
_FEATURE = re.compile(
    rf"(\\(?:var)?phi|\\psi|[φϕψ])((?:[_^](?:\{{\(?[\w,]{{1,3}}\)?\}}|\w)|"
    rf"[₁₂ₖₗ]){{0,2}})\s*\(({_POINT})\)(?:_\{{?([k-m])\}}?)?"
)
_NUMBERED = r"(?:\(?\$?\(?\\(?:eq)?ref\{[^}]*\}\)?\$?\)?|\((?:\d+(?:\.\d+)?[a-z]?|[ivx]{1,3}|[a-c*])\))"
_DOTS = r"(?:\.\.\.?|…|\\[lc]?dots)"
_TYPED = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"unless(\W{1,3}\w\s*)=(?=\s*0)", r"for   \1≠"),
        (r"(?:(?<=^  )|(?<=^ ))( *)>(?= )|^>(?= 0\b)", r"\1≻"),  # a relation, and not a quotation
        (r"^([ \t]*)[-*](?= +(?:\$|\*\*|[A-Za-z]{3,} ))", r"\1;"),  # a bullet
        (r"\\left<", "     ⟨"),
        (r"\\right>", "⟩      "),
        (r"=:", "= "),
        (r"([=≥>≤<] ?0)!", r"\1."),
        (r"(\|\||‖)2(?=\^|²)", r"\1₂"),
    )
]
_BULLETS = re.compile(r"(?:^[ ]*[-*][ ].*(?:[=≥≤<>]|[a-z]{2} ).*\n?){2,}", re.MULTILINE)
_RAISED_LABEL = re.compile(
    r"\^\{\\(?:text|textrm|mathrm)\{([A-Za-z]{2,})\}\}|\^\{(ridge|ls|ols|OLS|MLE?)\}"
)  # β̂ and a name
_COLUMNS = re.compile(
    r"\\begin\{[pb]matrix\}((?:(?!\\end|\\\\).)*dots(?:(?!\\\\).)*?)\\end\{[pb]matrix\}|"
    r"\[([^][=]*dots[^][=]*)\]"
)
_DASH = r"[\s-]*"
_DEFINITE = "defin[ia]te"
_BY = r"\s*(?:×|\\times|(?<= )x(?= )|-?by-?)\s*"
_OF_A_MATRIX = r"(?=\s+(?:real\s+)?(?:(?:symmetric|diagonal|orthogonal)\s+)?matri)"
_TERMS_OF_ART = [
    (re.compile(pattern, re.IGNORECASE), word)
    for pattern, word in (
        (
            r"(?:\\in|∈)\s*(?:(?-i:PD)_\w|(?:\\math(?:bb|cal)\s*)?\{?(?-i:S)\}?"
            r"(?:\^\{?\w\}?)?_\{\+\+\}(?:\^\{?\w\}?)?)(?:\([^()]{1,12}\))?",
            "are pd",
        ),
        (
            r"(?:\\in|∈)\s*(?:\\math(?:bb|cal)\s*)?\{?(?-i:S)\}?(?:\^\{?\w\}?)?_(?:\{\+\}|\+)(?:\^\{?\w\}?)?",
            "are psd",
        ),
        (
            rf"\b(?:positive{_DASH}semi{_DASH}{_DEFINITE}|semi{_DASH}positive{_DASH}{_DEFINITE}|psd|"
            rf"non{_DASH}negative {_DEFINITE}|(?<!negative )semi{_DASH}{_DEFINITE}(?: positive)?)\b|"
            r"\bp\.s\.d\b",
            "psd",
        ),
        (rf"\b(?:positive{_DASH}{_DEFINITE}|(?-i:PD(?![⁻^ᵀ])))\b", "pd"),
        (rf"\b(?:positive{_DASH})?(?:semi{_DASH})?definiteness\b", "definiteness"),
        (rf"\bnon{_DASH}negative\b", "nonnegative"),
        (
            rf"\bnon{_DASH}zero\b|\b(?:not|never) (?:equal to )?(?:the )?(?:zero(?: vector)?|null|"
            rf"0\b(?![.,]\d))|\$?\s*(?:\\setminus|∖|\\backslash)\s*\\?\{{0\\?\}}",
            "nonzero",
        ),
        (rf"\bnull{_DASH}space\b", "nullspace"),
        (r"\bw/(?= )", "with"),
        (r"\bspd\b", "symmetric pd"),
        (
            r"\$?\b[a-z]\$?-dimensional\b|\$?\b[a-z]\$?-(?=vector)|\bof "
            r"(?:length|dimension|size) \$?[a-z]\b\$?",
            "sized",
        ),
        (r"\b(?:never|not) negative\b", "nonnegative"),
        (rf"\bnon{_DASH}singular\b", "nonsingular"),
        (rf"\b(?:right{_DASH}hand{_DASH}side|(?-i:RHS))\b(?!\s*[=&])", "right side"),
        (rf"\b(?:left{_DASH}hand{_DASH}side|(?-i:LHS))\b(?!\s*[=&])", "left side"),
        (rf"\blog{_DASH}likelihood\b|\b(?-i:MLE)\b(?!\}})", "likelihood"),
        (r"(?:\$?\(?\$?i ?, ?j\$?\)?|\$?\bij)\$?(?:-?th|\^\{?th\}?\$?)?\s+(?:entry|element) of", "entry ij"),
        (r"\$?\bi\$?(?:-?th|\^\{?th\}?\$?)\s+(?:entry|element|component) of", "entry i"),
        (r"∀|\\forall", "forall"),
        (r"∃|\\exists", "exists"),
        (r"\bs\.t\.", "such that"),
        (
            rf"(?<![_{{(\w])(?:[i-l]\s*(?:=|\\in|∈)\s*(?:\\?\{{)?\s*1\s*,\s*(?:2\s*,\s*)?{_DOTS}\s*,?\s*|"
            r"1\s*(?:≤|<=|\\leq?)\s*[i-l]\s*(?:≤|<=|\\leq?)\s*)[a-z]\b(?:\s*\\\})?(?!\s*[-+])",
            "forall index",
        ),
        (r"\bi\.e\b\.?|\baka\b", "namely"),
        (r"\bw\.r\.t\b\.?|\bwrt\b", "with respect to"),
        (r"\bq\.?e\.?d\b|\\Box\b", "qed"),
        (
            r"\b(?:equations?|eqn?\.?|steps?|lines?|parts?|terms?|problems?|questions?|exercises?|"
            rf"sections?)[\s~]*(?:{_NUMBERED}|\d+(?:\.\d+)?(?![\d(]))",
            "reference",
        ),
        (
            r"(?:(?<=\bby )|(?<=\bfrom )|(?<=\binto )|(?<=\bof )|(?<=\bin )|(?<=\band )|(?<=\bproves )|"
            rf"(?<=\busing )){_NUMBERED}(?![\w^(])|\(?\$?\\(?:eq)?ref\{{[^}}]*\}}\$?\)?",
            "reference",
        ),
        (rf"\$?\b([a-z]){_BY}\1\b\$?{_OF_A_MATRIX}", "square"),
        (rf"\$?\b[a-z]{_BY}[a-z]\b\$?{_OF_A_MATRIX}", "sized"),
        (rf"(?<=\bis )\$?([a-z]){_BY}\1\b\$?(?=[,. ])|\b([a-z])×\2\b", "square"),
        (rf"(?<=\bis )\$?[a-z]{_BY}[a-z]\b\$?(?=[,. ])|\b[a-z]×[a-z]\b", "sized"),
        (r"(?:['′⊤ᵀ]|\$\\prime\$) (?:for|is|denotes|means) (?:the )?transpose", "notation"),
    )
]


@dataclass(frozen=True)
class Membership:
    """z ∈ R^d. `sizes` are the writer's own letters for the dimensions."""

    start: int
    sizes: tuple[str, ...]


def membership(found: re.Match[str]) -> Membership:
    sizes = (size.translate(str.maketrans("ⁿᵈᵐᵖ", "ndmp")) for size in found.groups() if size)
    return Membership(found.start(), tuple(size for size in sizes if size != "1"))


def _blank(found: re.Match[str]) -> str:
    """Of the same length, with any dollar that would be left without its partner."""
    return "$" * (found[0].count("$") % 2) + re.sub(r"[^\n]", " ", found[0])[found[0].count("$") % 2 :]


def _kernels_as_matrices(text: str, matrices: Sequence[str]) -> str:
    """K(xᵢ, xⱼ) and K(x, z) are entries of the Gram matrix K, and φ(xᵢ) is a row of a matrix of features."""
    if not matrices:
        return text
    name = rf"(?<![A-Za-z\\]{{2}})(?<!\\)((?:{'|'.join(matrices)})(?:_\{{?\d\}}?|[₁₂₃]|'+)?)"

    def entry(found: re.Match[str]) -> str:
        return f"{found[1]}_{{{_index(found[2])}{_index(found[3])}}}".ljust(len(found[0]))

    def feature(found: re.Match[str]) -> str:
        marks = re.findall(r"\w", unicodedata.normalize("NFKC", found[2]))
        tag, place = ("".join(filter(kind, marks)) for kind in (str.isdigit, str.isalpha))
        letter = "ψ" if found[1] in ("ψ", r"\psi") else "φ"
        return f"{letter}{'_' * bool(tag)}{tag}_{{{_index(found[3])}{place}{found[4] or ''}}}".ljust(
            len(found[0])
        )

    text = re.sub(rf"{name}\s*\(({_POINT}),({_POINT})\)", entry, text)
    text = re.sub(
        rf"({'|'.join(matrices)})_\{{(\d)[, ]*([i-l]),?([i-l])\}}",
        lambda m: f"{m[1]}_{m[2]}_{m[3]}{m[4]}".ljust(len(m[0])),
        text,
    )
    return _FEATURE.sub(
        lambda found: each if len(each := feature(found)) == len(found[0]) else found[0], text
    )


def _index(point: str) -> str:
    """Its own, or else i for the first of two points, x, and j for any other."""
    plain = re.sub(r"\\[a-z]+", "", unicodedata.normalize("NFKC", point))
    letters = re.findall(r"[a-z']", plain)
    return letters[1] if letters[1:] and letters[1] != "'" else "i" if letters in (["x"], ["u"]) else "j"


def _listed(found: re.Match[str]) -> str:
    return f"{found[2]}_i{found[3]}".ljust(len(found[0]))


def _diagonal(found: re.Match[str]) -> str:
    """A matrix that is drawn with dots down its diagonal."""
    cells = [each.strip() for each in re.split(r"&|\\\\", found[1])]
    entries = [each for each in cells if not re.fullmatch(r"0?|\\[a-z]?dots|\.\.\.", each)]
    listed = _LISTED.fullmatch(",".join([*entries[:-1], "...", *entries[-1:]]).replace(" ", ""))
    return f" diag({listed[2]}_i {listed[3]})".ljust(len(found[0])) if listed else found[0]


def _columns(found: re.Match[str]) -> str:
    """[a₁ … aₙ] is Σᵢ aᵢeᵢᵀ."""
    cells = [each.strip() for each in re.split(r"[&,~]|\\[lc]?dots", found[1] or found[2]) if each.strip()]
    general = re.sub(r"(?<=_)(?:1|\{1\})|(?<=\^\{\()1(?=\))", "i", cells[0]) if cells else ""
    last = re.sub(r"(?<=_)(?:[a-z]|\{[a-z]\})|(?<=\^\{\()[a-z](?=\))", "i", cells[-1]) if cells else ""
    written = f"(∑_i({general})e_iᵀ)"
    fits = cells[1:] and general == last != cells[0] and len(written) <= len(found[0])
    return written.ljust(len(found[0])) if fits else found[0]


def _bracketed_reason(found: re.Match[str]) -> str:
    return found[0] if "\\" in found[0] else f"({found[1]})"


def respelt_text(
    text: str, lemmas: Sequence[str], kernels: Sequence[str]
) -> tuple[str, dict[int, tuple[str, int]]]:
    """With ∴, which is a word even in a formula, for each term of art; and by position its words and end."""
    spelt: dict[int, tuple[str, int]] = {}
    text = re.sub(r"[^\S\n]|\ufeff", " ", text).replace("=\u0338", "≠ ")
    text = re.sub(r"(?<!\\)\\[()]", lambda found: " $" if "(" in found[0] else "$ ", text)
    text = re.sub(r"\\begin( +)(\{\w+\})", r"\1\\begin\2", text)
    labels = {found[1] or found[2] for found in _RAISED_LABEL.finditer(text)}
    text = _RAISED_LABEL.sub(_blank, text) if len(labels) == 1 else text
    text = _kernels_as_matrices(_MARKUP.sub(_blank, MEMBERSHIP.sub(_blank, text)), kernels)
    text = _BULLETS.sub(lambda found: re.sub(r"(?m)^( *)[-*]", r"\1;", found[0]), text)
    for pattern, plain in _TYPED:
        text = pattern.sub(plain, text)
    text = _LISTED.sub(_listed, _COLUMNS.sub(_columns, _DOTTED.sub(_diagonal, text)))
    text = _ARRAY.sub(lambda found: " " * len(found[1]) + found[2] + " " * len(found[3]), text)
    text = re.sub(r"\[([^][]*(?:[A-Za-z]{4}|\d, \d)[^][]*)\](?=[ .]*(?m:$))", _bracketed_reason, text)
    cited = [
        (re.compile(r"[\s~]*".join(map(re.escape, name.split())) + r"(?!\d)", re.IGNORECASE), f"#{place}")
        for place, name in enumerate(lemmas)
    ]
    for pattern, word in (*cited, *_TERMS_OF_ART):
        for found in list(pattern.finditer(text)):
            spelt[found.start()] = word, found.end()
            text = f"{text[: found.start()]}∴{_blank(found)[:-1]}{text[found.end() :]}"
    return text, spelt
