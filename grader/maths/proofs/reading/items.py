"""A proof as sentences of words and formulas, with markup set aside and each term of art as one word."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.maths.notation.passages import Stretch, pieces
from grader.maths.notation.tokens import Names, Token

Item = Token | Stretch
_REALS = (
    r"(?:\\math(?:bb|bf|cal)\s*(?:\{\s*(?:\{R\}|R)\s*\}|R)|ℝ|\\(?:R|"
    r"RR|Re|reals?)(?![a-zA-Z])|\bR(?![a-zA-Z])|𝐑)"
)
MEMBERSHIP = re.compile(
    rf"(?:\$?\s*(?:∈|\\in(?![a-z]))|\bin\b)\s*\$?\s*\{{?\s*{_REALS}\s*\}}?(?:\s*\^\s*(?:\{{\s*(\w)\s*(?:(?:×|\\times|x)\s*(\w))?\s*\}}|\((\w)\s*[×x]\s*(\w)\)|(\w))|([ⁿᵈᵐᵖ]))?"
)
_MARKUP = re.compile(
    r"""\\(?:begin|end)\{(?:proof|itemize|enumerate|center|solution|answer)\}(?:\[[^]]*\])?
    | \\item(?:\[[^]]*\])?
    | \\(?:noindent|indent|hfill|newline|par|small|medskip|smallskip|bigskip)(?![a-z]) | \\vskip\s*[\d.]+\w\w
    | \A\s*\*(?=\w) | (?<=[.\]$])\*+\s*\Z | \*\*\* | (?<![\w)*])\*\*(?=[A-Za-z])
    | (?<=[a-zD.:])\*\*(?![\w(]) | (?m:^)[ ]*\d{1,2}\.(?=[ ]+[=≥≤<>-]) | (?<=\s)['‘`]+(?=\$)
    | (?<=\$)['’]+(?=\s) | </?br/?>
    | (?m:^)\s*\([1-9]\d*\.\d+\) | (?m:^)\s*\(?(?:[ivx]{1,3}|[a-c])\)(?=\s+[^-+=*/<>≥≤−]|\s*(?m:$))""",
    re.VERBOSE,
)
_ARRAY = re.compile(
    r"(?<![({\[|])(\\begin\{array\}\{[lcr]+\})((?:(?!\\end).)*=.*?)(\\end\{array\})(?!\s*\\right)", re.DOTALL
)
_REASON = re.compile(
    r"(?<=[^\s=+−*-]) [(\[]([^][()=<>≥≤≠\n]{1,20}[=<>≥≤≠][^][()\n]{1,40})[)\]](?=[ ]*(?:[.,](?!\d)|(?m:$)))"
)
_NUMBERED = r"(?:\(?\$?\(?\\(?:eq)?ref\{[^}]*\}\)?\$?\)?|\((?:\d+(?:\.\d+)?[a-z]?|[ivx]{1,3}|[a-c*])\))"
_DASH = r"[\s-]*"
_TERMS_OF_ART = [
    (re.compile(pattern, re.IGNORECASE), word)
    for pattern, word in (
        (
            rf"\b(?:positive{_DASH}semi{_DASH}definite|semi{_DASH}positive{_DASH}definite|"
            rf"non{_DASH}negative definite|semi{_DASH}definite|psd)\b|\bp\.s\.d\b",
            "psd",
        ),
        (rf"\b(?:positive{_DASH}definite|(?-i:PD))\b", "pd"),
        (rf"\b(?:positive{_DASH})?(?:semi{_DASH})?definiteness\b", "definiteness"),
        (rf"\bnon{_DASH}negative\b", "nonnegative"),
        (
            rf"\bnon{_DASH}zero\b|\bnot (?:equal to )?(?:the )?(?:zero(?: vector)?|null|"
            rf"0\b(?![.,]\d))|\$?\s*(?:\\setminus|∖|\\backslash)\s*\\?\{{0\\?\}}",
            "nonzero",
        ),
        (rf"\bnull{_DASH}space\b", "nullspace"),
        (r"\bw/(?= )", "with"),
        (r"\b[a-z]-dimensional\b", "sized"),
        (rf"\bnon{_DASH}singular\b", "nonsingular"),
        (rf"\b(?:right{_DASH}hand{_DASH}side|(?-i:RHS))\b(?!\s*[=&])", "right side"),
        (rf"\b(?:left{_DASH}hand{_DASH}side|(?-i:LHS))\b(?!\s*[=&])", "left side"),
        (rf"\blog{_DASH}likelihood\b|\b(?-i:MLE)\b(?!\}})", "likelihood"),
        (r"∀|\\forall", "forall"),
        (r"∃|\\exists", "exists"),
        (r"\bs\.t\.", "such that"),
        (r"\bi\.e\b\.?|\baka\b", "namely"),
        (r"\bw\.r\.t\b\.?|\bwrt\b", "with respect to"),
        (r"\bq\.?e\.?d\b|\\Box\b", "qed"),
        (
            rf"\b(?:equations?|eqn?\.?|steps?|lines?|parts?)[\s~]*(?:{_NUMBERED}|\d+(?:\.\d+)?(?![\d(]))",
            "reference",
        ),
        (
            r"(?:(?<=\bby )|(?<=\bfrom )|(?<=\binto )|(?<=\bof )|(?<=\bin )|(?<=\band )|(?<=\bproves )|"
            rf"(?<=\busing )){_NUMBERED}(?![\w^(])|\(?\$?\\(?:eq)?ref\{{[^}}]*\}}\$?\)?",
            "reference",
        ),
        (
            r"\$?\b[a-z]\s*(?:×|\\times|(?<= )x(?= )|-?by-?)\s*[a-z]\b\$?(?=\s+(?:real\s+)?matri)|(?<=\bis "
            r")\$?[a-z]\s*(?:×|\\times| x | by )\s*[a-z]\b\$?(?=[,. ])|\b[a-z]×[a-z]\b",
            "sized",
        ),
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
    """K(xᵢ, xⱼ) is an entry of the Gram matrix K, and K(x, z) stands for all of them."""
    point = r"\s*(?:\\\w+\{)?[a-z]'?\}?(?:[_^]\{?\(?([i-l])\)?\}?|([ᵢⱼ]))?'?\s*"
    pattern = rf"(?<![A-Za-z\\])((?:{'|'.join(matrices)})(?:_\{{?\d\}}?|[₁₂₃])?)\s*\({point},{point}\)"

    def entry(found: re.Match[str]) -> str:
        indices = "".join(filter(None, found.groups()[1:])).translate(str.maketrans("ᵢⱼ", "ij"))
        return (found[1] + (f"_{{{indices}}}" if len(indices) == 2 else "")).ljust(len(found[0]))

    return re.sub(pattern, entry, text) if matrices else text


def items_of(
    text: str, names: Names, words: Names, lemmas: Sequence[str], kernels: Sequence[str]
) -> tuple[list[Item], list[Membership]]:
    spelt: dict[int, tuple[str, int]] = {}
    memberships = [membership(found) for found in MEMBERSHIP.finditer(text)]
    text = _kernels_as_matrices(_MARKUP.sub(_blank, MEMBERSHIP.sub(_blank, text)), kernels)
    text = re.sub(r"unless(\W{1,3}\w\s*)=(?=\s*0)", r"for   \1≠", text)
    text = _ARRAY.sub(lambda found: " " * len(found[1]) + found[2] + " " * len(found[3]), text)
    text = re.sub(
        r"\[([^][]*(?:[A-Za-z]{4}|\d, \d)[^][]*)\](?=[ .]*(?m:$))",
        lambda found: found[0] if "\\" in found[0] else f"({found[1]})",
        text,
    )
    text = _REASON.sub(lambda found: found[0] if text[found.start() - 1] in "1I" else f" ,{found[1]},", text)
    cited = [
        (re.compile(r"[\s~]*".join(map(re.escape, name.split())) + r"(?!\d)", re.IGNORECASE), f"#{place}")
        for place, name in enumerate(lemmas)
    ]
    for pattern, word in (*cited, *_TERMS_OF_ART):
        for found in list(pattern.finditer(text)):
            spelt[found.start()] = word, found.end()
            # ∴ is a word even in a formula.
            text = f"{text[: found.start()]}∴{_blank(found)[:-1]}{text[found.end() :]}"
    items: list[Item] = []
    for item in pieces(text, names, words):
        if isinstance(item, Token) and item.start in spelt and item.kind == "word":
            word, end = spelt[item.start]
            items += [Token("word", each, item.start, end) for each in word.split()]
        elif isinstance(item, Token) and item.kind == "word" and text[item.start : item.end].isalpha():
            items.append(item._replace(value=text[item.start : item.end].lower()))
        else:
            items += _by_line(item, text) if isinstance(item, Stretch) else [item]
    return items, memberships


def _by_line(stretch: Stretch, text: str) -> list[Stretch]:
    """A line that begins with a relation may continue a chain from before the reason that ended the last
    line.
    """
    for place, relation in enumerate(stretch.relations):
        side = stretch.sides[place]
        if place and side and re.search(r"\n|\\\\", text[side[-1].end : relation.start]):
            rest = Stretch(
                ((), *stretch.sides[place + 1 :]), stretch.relations[place:], (), relation.start, stretch.end
            )
            return [
                Stretch(
                    stretch.sides[: place + 1], stretch.relations[:place], (), stretch.start, side[-1].end
                ),
                *_by_line(rest, text),
            ]
    return [stretch]


def sentences_of(items: Sequence[Item], text: str) -> Iterator[list[Item]]:
    sentence: list[Item] = []
    for item, following in zip(items, [*items[1:], None], strict=True):
        if isinstance(item, Stretch) or (item.kind != "break" and item.value not in (".", ";")):
            sentence.append(item)
            continue
        if item.kind == "break" and sentence and following:
            # A line ends a sentence if a formula follows a formula, or a capital follows.
            formulas = (
                isinstance(following, Stretch) and isinstance(sentence[-1], Stretch) and following.sides[0]
            )
            capital = isinstance(following, Token) and text[following.start].isupper()
            if not (formulas or (capital and (item.value or isinstance(sentence[-1], Stretch)))):
                continue
        if sentence:
            yield sentence
        sentence = []
    if sentence:
        yield sentence
