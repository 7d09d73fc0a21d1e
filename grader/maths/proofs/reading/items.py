"""A proof as sentences of words and formulas, with markup set aside and each term of art as one word."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.maths.notation.cursor import OPERAND_ENDS, depths, split
from grader.maths.notation.passages import Stretch, pieces
from grader.maths.notation.tokens import Names, Token
from grader.maths.proofs.reading.lexicon import CONTRACTIONS, respelt

Item = Token | Stretch
_BEFORE_AN_ARTICLE = frozenset("is be exists exist take choose pick find for has have consider fact".split())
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
    | (?m:^)\s*\((?:[1-9]\d*|[a-h])\.\d+\) | (?m:^)\s*\([1-9]\)(?=[ ]) | \]\(https?://[^)\s]*\) | \[(?=[^][]*\]\(http)
    | (?m:^)\s*\(?(?:[ivx]{1,3}|[a-c])\)(?=\s+[^-+=*/<>≥≤−]|\s*(?m:$))""",
    re.VERBOSE,
)
_ARRAY = re.compile(
    r"(?<![({\[|])(\\begin\{array\}\{[lcr]+\})((?:(?!\\end).)*=.*?)(\\end\{array\})(?!\s*\\right)", re.DOTALL
)
# k₁, …, k_d speaks of each kᵢ.
_LISTED = re.compile(
    r"(\\[A-Za-z]+|[^\W\d_])(?:_\{?1\}?|₁)([^,$\n]{0,12}?)\s*,\s*(?:\1(?:_\{?2\}?|₂)\2\s*,\s*)?"
    r"(?:\.\.\.?|…|\\[lc]?dots)\s*,?\s*\1(?:_(?:\{[A-Za-z]\}|[A-Za-z])|[ₙₘₚ])\2"
)
_NUMBERED = r"(?:\(?\$?\(?\\(?:eq)?ref\{[^}]*\}\)?\$?\)?|\((?:\d+(?:\.\d+)?[a-z]?|[ivx]{1,3}|[a-c*])\))"
_DASH = r"[\s-]*"
_DEFINITE = "defin[ia]te"
_BY = r"\s*(?:×|\\times|(?<= )x(?= )|-?by-?)\s*"
_OF_A_MATRIX = r"(?=\s+(?:real\s+)?(?:(?:symmetric|diagonal|orthogonal)\s+)?matri)"
_TERMS_OF_ART = [
    (re.compile(pattern, re.IGNORECASE), word)
    for pattern, word in (
        (
            rf"\b(?:positive{_DASH}semi{_DASH}{_DEFINITE}|semi{_DASH}positive{_DASH}{_DEFINITE}|psd|"
            rf"non{_DASH}negative {_DEFINITE}|(?<!negative )semi{_DASH}{_DEFINITE}(?: positive)?)\b|\bp\.s\.d\b",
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
        (
            r"\$?\b[a-z]\$?-dimensional\b|\$?\b[a-z]\$?-(?=vector)|\bof (?:length|dimension|size) \$?[a-z]\b\$?",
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
        (r"\bi\.e\b\.?|\baka\b", "namely"),
        (r"\bw\.r\.t\b\.?|\bwrt\b", "with respect to"),
        (r"\bq\.?e\.?d\b|\\Box\b", "qed"),
        (
            rf"\b(?:equations?|eqn?\.?|steps?|lines?|parts?|terms?|problems?|questions?|exercises?|sections?)[\s~]*(?:{_NUMBERED}|\d+(?:\.\d+)?(?![\d(]))",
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
    """K(xᵢ, xⱼ) is an entry of the Gram matrix K, and K(x, z) stands for all of them."""
    point = r"\s*(?:\\\w+\{)?[a-z]'?\}?(?:[_^]\{?\(?([i-l])\)?\}?|([ᵢⱼ]))?'?\s*"
    pattern = rf"(?<![A-Za-z\\])((?:{'|'.join(matrices)})(?:_\{{?\d\}}?|[₁₂₃])?)\s*\({point},{point}\)"

    def entry(found: re.Match[str]) -> str:
        indices = "".join(filter(None, found.groups()[1:])).translate(str.maketrans("ᵢⱼ", "ij"))
        return (found[1] + (f"_{{{indices}}}" if len(indices) == 2 else "")).ljust(len(found[0]))

    return re.sub(pattern, entry, text) if matrices else text


def _listed(found: re.Match[str]) -> str:
    return f"{found[1]}_i{found[2]}".ljust(len(found[0]))


def items_of(
    text: str, names: Names, words: Names, lemmas: Sequence[str], kernels: Sequence[str]
) -> tuple[list[Item], list[Membership]]:
    spelt: dict[int, tuple[str, int]] = {}
    memberships = [membership(found) for found in MEMBERSHIP.finditer(text)]
    text = _kernels_as_matrices(_MARKUP.sub(_blank, MEMBERSHIP.sub(_blank, text)), kernels)
    text = _LISTED.sub(_listed, text)
    text = re.sub(r"unless(\W{1,3}\w\s*)=(?=\s*0)", r"for   \1≠", text)
    text = _ARRAY.sub(lambda found: " " * len(found[1]) + found[2] + " " * len(found[3]), text)
    text = re.sub(
        r"\[([^][]*(?:[A-Za-z]{4}|\d, \d)[^][]*)\](?=[ .]*(?m:$))",
        lambda found: found[0] if "\\" in found[0] else f"({found[1]})",
        text,
    )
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
            items += _spelt_out(item, text[item.start : item.end].lower(), words)
        elif isinstance(item, Stretch):
            items += (each for line in _by_line(item, text) for each in _with_reason(line, text))
        else:
            items += _spelt_out(item, item.value, words) if item.kind == "word" else [item]
    return list(_with_entries(_with_articles(items, names, text))), memberships


def _spelt_out(token: Token, word: str, known: Names) -> list[Token]:
    return [token._replace(value=each) for each in CONTRACTIONS.get(word, respelt(word, known)).split()]


def _with_articles(items: Sequence[Item], names: Names, text: str) -> list[Item]:
    """In "there is a v ≠ 0" and "is a minimum", the letter a is a word."""
    found: list[Item] = []
    for item in items:
        first, *rest = item.sides[0] or [None] if isinstance(item, Stretch) else [None]
        worded = bool(found) and isinstance(found[-1], Token) and found[-1].value in _BEFORE_AN_ARTICLE
        if not (first and rest and worded and first.value == "a" and text[first.end] == " "):
            found.append(item)
            continue
        assert isinstance(item, Stretch)
        spelling = text[rest[0].start : rest[0].end]
        if len(rest) == 1 and not item.relations and len(spelling) > 2 and spelling.isalpha():
            found += [first._replace(kind="word"), rest[0]._replace(kind="word", value=spelling.lower())]
        elif "a" not in names and rest[0].kind == "NAME" and text[first.start - 1] == " ":
            shorter = replace(item, sides=(tuple(rest), *item.sides[1:]), start=rest[0].start)
            found += [first._replace(kind="word"), shorter]
        else:
            found.append(item)
    return found


def _with_entries(items: Sequence[Item]) -> Iterator[Item]:
    """ "The (i, j) entry of M" is a formula."""
    words = [item.value if isinstance(item, Token) else "" for item in items]
    starts = [
        at for at in range(len(items) - 2) if words[at : at + 3] in (["entry", "i", ""], ["entry", "ij", ""])
    ]
    for at, item in enumerate(items):
        if at - 2 in starts and isinstance(item, Stretch) and (side := item.sides[0]):
            indices = tuple(side[-1]._replace(kind="NAME", value=each, inside=()) for each in words[at - 1])
            opening, closing = (
                Token("OPEN", "(", item.start, item.start),
                Token("CLOSE", "(", side[-1].end, side[-1].end),
            )
            lowered = closing._replace(kind="LOWERED", value=words[at - 1], inside=indices)
            yield replace(item, sides=((opening, *side, closing, lowered), *item.sides[1:]))
        elif at not in starts and at - 1 not in starts:
            yield item


def _with_reason(stretch: Stretch, text: str) -> list[Item]:
    """A bracket at the end of a line, set off by a space, is a reason if it holds a relation or a word."""
    last = stretch.sides[-1]
    opened = [at for at, (token, depth) in enumerate(depths(last)) if token.kind == "OPEN" and not depth]
    if not (opened and opened[-1] and last[-1].kind == "CLOSE" and last[-1].value in "(["):
        return [stretch]
    before, (opening, *inside, closing) = last[: opened[-1]], last[opened[-1] :]
    related = any(token.kind == "REL" and not depth for token, depth in depths(inside))
    worded = len(inside) == 1 and inside[0].kind in ("FUNC", "SUM")
    apart = before[-1].kind in OPERAND_ENDS and text[opening.start - 1].isspace()
    if not (apart and (related or worded)) or before[-1].value == "I" or _is_indicator(before):
        return [stretch]
    found: list[Item] = [
        replace(stretch, sides=(*stretch.sides[:-1], before), end=before[-1].end),
        opening._replace(kind="stop", value="("),
    ]
    parts, commas = split(inside, lambda token: token.kind == "COMMA")
    for part, end in zip(parts, [*commas, closing._replace(kind="stop", value=")")], strict=True):
        sides, relations = split(part, lambda token: token.kind == "REL")
        if worded:
            found.append(part[0]._replace(kind="word", value=text[part[0].start : part[0].end].lower()))
        elif part:
            found.append(Stretch(tuple(map(tuple, sides)), tuple(relations), (), part[0].start, part[-1].end))
        found.append(end)
    return found


def _is_indicator(before: Sequence[Token]) -> bool:
    return before[-1].value == "1" and (len(before) == 1 or before[-2].kind not in ("CARET", "MINUS"))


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
