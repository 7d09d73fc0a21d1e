"""A proof cut into words, marks and stretches of mathematics."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass

from grader.maths import limits
from grader.maths.errors import MathsError
from grader.maths.proofs.syntax import Node, parse_tokens
from grader.maths.proofs.tokens import FUNCTIONS, GREEK, Token, scan, split_letters
from grader.maths.proofs.vocabulary import is_known, respelt


@dataclass(frozen=True)
class Piece:
    """Mathematics that begins with a relation, such as `= kv`, is a chain whose first side is `ELIDED`."""

    kind: str  # word, mark, newline, maths, size or unread
    text: str
    start: int
    end: int
    node: Node | None = None
    capital: bool = False


ELIDED = "…"
_DIMENSION = r"(?:[a-zA-Z]|[0-9]+)"
_BY = r"\s*(?:×|x|\\times|\*|-?by-?)\s*"
_REALS = r"(?:ℝ|\\mathbb\s*\{R\}|\\mathbb\s+R|\\mathbf\{R\}|\\R(?![a-z])|\\reals?|R(?=\s*\^|[ⁿᵈᵐ]|\b))"
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_PROSE = {
    "newline": r"\n | \\\\(?:\[\w+\])?",
    "toggle": r"\$\$?",
    "enter": r"\\[(\[] | \\begin\{(?:align|aligned|equation|gather|eqnarray|split|multline)\*?\}",
    "leave": r"\\[)\]] | \\end\{(?:align|aligned|equation|gather|eqnarray|split|multline)\*?\}",
    "text": (
        r"\\(?:text|textrm|textit|emph|mbox|intertext|tag"
        r"|textbf(?=\{[^}]{2}))\*?\s*\{(?!T\})(?P<inside>[^{}]*)\}"
    ),
    "ignored": (
        r"\\(?:label|eqref|ref)\{[^{}]*\} | \\begin\{proof\} " r"| \\(?:hfill|noindent|item|boxed) | `+ | \r"
    ),
    "braced": rf"\\(?:under|over)brace\s*(?P<body>{_BRACES})\s*[_^]\s*(?P<note>{_BRACES})",
    "ticked": r"[✓✔] | \\checkmark",
    "since": r"\# | //",
    "with": r"\bw/(?=\ )",
    "length": r"\b(?P<count>[dmn])\$?-(?:dimensional|dim\b|(?=vector))",
    "gap": r"\\q?quad | &&",
    "iff": r"<==?> | <-> | [⇔⟺↔] | \\(?:iff|Leftrightarrow|Longleftrightarrow)",
    "implies": r"==?> | --?> | [⇒⟹→⟶] | \\(?:implies|[Rr]ightarrow|[Ll]ongrightarrow|to(?![a-z]))",
    "so": r"∴ | \\therefore",
    "because": r"∵ | \\because",
    "forall": r"∀ | \\forall",
    "exists": r"∃ | \\exists",
    "qed": r"[∎□■◻▪] | \\(?:blacksquare|square|Box|qed(?:here)?|end\{proof\}) | Q\.E\.D",
    "in": r"∈ | \\in(?![a-z])",
    "space": rf"""{_REALS}
        (?: \s*\^\s*[{{(]\s*(?P<rows>{_DIMENSION})(?:{_BY}(?P<columns>{_DIMENSION}))?\s*[}})]
        | \s*\^(?P<short>{_DIMENSION})(?:[x×](?P<wide>{_DIMENSION}))? |
        (?P<raised>[ⁿᵈᵐ])(?:ˣ(?P<far>[ⁿᵈᵐ]))? )?
        (?P<punctured>\s*(?:\\setminus|\\backslash|[-−∖\\])\s*\\?\{{\s*(?:0|\\vec\s*\{{?0\}}?)\s*\\?\}})?""",
    "size": rf"(?<![\w^])(?P<height>[dmnpN]|[1-9](?={_BY}[1-9]\b)){_BY}(?P<width>[dmnpN1-9])(?![\w^])",
    "abbreviation": r"(?i:i\.e\.?|s\.t\.?|w\.l\.o\.g\.?|p\.s\.d\.?|(?:eqn?|def|thm)\.)(?![a-z])",
    "ith": r"\$?\bi\$?-?th\b",
    "possessive": r"['’]s(?![A-Za-z])",
    "stop": r"[.;!?](?![0-9=]|T(?![a-z])|dot\(|inv\()|:(?!=)|—|--+|[\"“”]",
}
_SCANNER = re.compile("|".join(f"(?P<{name}>{rule})" for name, rule in _PROSE.items()), re.VERBOSE)
_WORD = re.compile(r"[A-Za-z]+(?:['’](?:t|ll|ve|d|re|m)\b|(?<=[a-z]{2})['’]s\b)?")
_DECORATION = re.compile(
    r"""^-(?=\ ) | ^[ \t]*(?:\#+|[->](?=\ [A-Z]?[a-z]{2,}\ )|>(?=\ [A-Za-z]{3})|[*•](?=\ )
      |\(?(?:[0-9]{1,2}|[a-c]|i{1,3})[.)](?=\ ))
    | (?<![^\s(])\*{1,2}(?=[A-Za-z]{2}|\(|\$) |
        (?:(?<=[a-z]{2})|(?<=[.:$])|(?<=\ [0-9])|(?<=PSD))
      \*{1,2}(?=[\s.,:]|$)
    | (?<=\s)\((?:[0-9]{1,2}|\*+|i{1,3})\)
      (?=[ \t]*(?:$|[.,;:]|(?:and|in|into|we|gives|by|to|with|is)\b))
    | (?<![^\s(])(?:\$?\^?(?:['ᵀ]|\.?T|\\top)\$?|prime)
      \ (?:is|for|means|denotes|stands\ for|=)\ (?:the\ )?transpose(?!\ of)
    | (?<=[a-z]{2})-(?=[a-z]{2}|hand) | (?<=-[a-z]{4})-(?=[a-z]{3})""",
    re.VERBOSE | re.MULTILINE,
)
_LISTED = re.compile(
    r"(?P<head>\\?\w{1,10}?_?\{?)[1₁](?P<tail>\}?[^,\n]{0,14}),"
    r"(?:[^,\n]{1,24},)?\s*(?:\.\.\.|…|\\[lc]?dots)\s*,"
    r"\s*(?P=head)[dnₙ](?P=tail)"
)
_ADDED = re.compile(
    r"(?P<head>(?:\([^()]*\)|\\?[^\W_]{1,10}?)_?\{?)[1₁](?P<tail>[^+\n]{0,8}?)\s*\+(?:[^+\n]{1,24}\+)?"
    r"\s*(?:\.\.\.|…|⋯|\\[lc]?dots)\s*\+\s*(?P=head)[dnₙ](?P=tail)"
)
_NOUNS_AFTER_A = re.compile(
    r" +(?:matrix|squared?|sum|norm|vector|positive|non|symmetric|real|scalar|diagonal|dot|number|product|PSD"
    r"|PD|zero|unit|standard|second|key|few|nonzero|similar|direct|quick|short|simple|contradiction|singular)"
)
_SPOKEN = {"forall": ("for", "all"), "possessive": ("'s",)}
_OPERATORS = ("PLUS", "MINUS", "STAR", "SLASH", "DOT", "REL", "CARET")


def cut(text: str, names: Collection[str] = ()) -> tuple[Piece, ...]:
    if len(text) > limits.PROOF_CHARACTERS:
        reason = f"Only proofs of up to {limits.PROOF_CHARACTERS} characters are checked"
        return (Piece("unread", reason, 0, len(text)),)
    return tuple(_gather(text, _asides(_atoms(_tidied(text), 0, len(text), names))))


def _tidied(text: str) -> str:
    """Blank the Markdown, the equation numbers and the tail of `k₁, …, kₙ`. Every position stays the same."""

    def blank(match: re.Match[str]) -> str:
        around = re.findall(r"[A-Za-z]+", match.string[: match.start()][-12:])[-1:]
        return (
            match[0]
            if match[0] == "-" and match.string[match.end()] != " " and around and _is_formula(around[0])
            else " " * len(match[0])
        )

    def generic(match: re.Match[str], prefix: str = "") -> str:
        index = "ᵢ" if match[0][len(match["head"])] == "₁" else "i"
        return (prefix + match["head"] + index + match["tail"]).ljust(len(match[0]))

    text = _DECORATION.sub(blank, text)
    text = re.sub(r"(?<== )(?:the )?sum of(?= \S+(?:_i|ᵢ))", lambda match: "Σ".ljust(len(match[0])), text)
    if re.search(r"\.\.\.|…|⋯|dots", text):
        text = _ADDED.sub(lambda match: generic(match, "Σ"), _LISTED.sub(generic, text))
    return text


def _is_formula(run: str, names: Collection[str] = ()) -> bool:
    if is_known(run.lower()) and len(run) > 1:
        return False
    letters = "".join("#" if len(part) > 1 else part for part in split_letters(run, names))
    return not re.search(r"[a-z]{3}|[a-z]#[a-z]|[a-z]{2}#|#[a-z]{2}|'|’|[A-Z]{6}", letters)


def _atoms(text: str, at: int, end: int, names: Collection[str], depth: int = 0) -> list[Token]:
    """Tokens of mathematics, among tokens of the kinds word, mark, size, newline and edge."""
    atoms: list[Token] = []
    dollars = False
    notes: list[Token] = []
    while at < end:
        delimited = dollars or depth > 0
        if text[at] in " \t":
            at += 1
        elif match := _SCANNER.match(text, at, end):
            rule = match.lastgroup or ""
            if rule in ("toggle", "leave", "newline", "stop"):
                atoms += [note._replace(start=at, end=at) for note in notes]
                notes = []
            if rule == "braced":
                body = _atoms(text, *match.span("body"), names, 1)
                atoms += body
                notes += _annotation(body, _atoms(text, *match.span("note"), names, 1)[1:-1])
            elif rule in ("toggle", "enter", "leave"):
                dollars ^= rule == "toggle"
                depth = max(0, depth + (rule == "enter") - (rule == "leave"))
                atoms.append(Token("edge", "", *match.span()))
            elif rule == "text":
                inside = _atoms(text, *match.span("inside"), names)
                tag = match[0].startswith(r"\tag")
                atoms += inside if not tag or len(inside) > 1 else []
            elif not (delimited and match[0] == "\n"):
                atoms += _prose(rule, match)
            at = match.end()
        elif (word := _WORD.match(text, at, end)) and not delimited and _is_word(word, atoms, names):
            atoms.append(Token("word", word[0].replace("’", "'"), *word.span()))
            at = word.end()
        elif text[at] == "&":
            at += 1
        else:
            found, at = scan(text, at, names)
            atoms += found
    return atoms + [note._replace(start=end, end=end) for note in notes]


def _annotation(body: list[Token], note: list[Token]) -> list[Token]:
    """What is written under a brace is a claim too. It is read as a reason in brackets, after the formula."""
    relation = [Token("REL", "=", 0, 0)] if note and note[0].kind not in ("REL", "word") else []
    return [Token("mark", "(", 0, 0), *body, *relation, *note, Token("mark", ")", 0, 0)]


def _prose(rule: str, match: re.Match[str]) -> list[Token]:
    span = match.span()
    if rule == "space":
        raised = [{"ⁿ": "n", "ᵈ": "d", "ᵐ": "m"}.get(match[name] or "") for name in ("raised", "far")]
        rows = match["rows"] or match["short"] or raised[0] or "1"
        size = Token("size", f"{rows}×{match['columns'] or match['wide'] or raised[1] or 1}", *span)
        return [size, *[Token("word", "punctured", span[1], span[1])] * bool(match["punctured"])]
    if rule == "size":
        return [Token("size", f"{match['height']}×{match['width']}", *span)]
    if rule == "length":
        return [Token("size", f"{match['count']}×1", *span)]
    if rule == "abbreviation":
        return [Token("word", match[0].lower().replace(".", ""), *span)]
    if rule in ("stop", "gap"):
        mark = {":": ":", "—": ",", "-": ",", "\\": "_", "&": "_"}.get(match[0][0], ".")
        return [Token("mark", "_" if match[0] in '"“”' else mark, *span)]
    if rule == "newline":
        return [Token("newline", "\n", *span)]
    return (
        []
        if rule in ("ignored", "ticked")
        else [Token("word", word, *span) for word in _SPOKEN.get(rule, (rule,))]
    )


def _is_word(word: re.Match[str], before: list[Token], names: Collection[str]) -> bool:
    run, after = word[0], word.string[word.end() : word.end() + 20]
    if run in GREEK or run in names or (after[:1] == "(" and run in FUNCTIONS):
        return False
    if run in ("np", "numpy", "sum") and after[:1] in (".", "_", "(") and after[1:2].strip():
        return False
    follows_maths = bool(before) and before[-1].kind in _OPERATORS
    if run == "a":
        return not follows_maths and bool(re.match(r"\s+(?:[\w$\\(]|\*\*)", after)) and after[:4] != " is "
    if run == "A":
        opens = not before or before[-1].kind in ("mark", "newline", "OPEN")
        return opens and bool(_NOUNS_AFTER_A.match(after))
    if run == "I":
        opens = not before or not before[-1].kind.isupper()
        return opens and bool(
            re.match(r" (?!is\b|and\b|has\b|denotes|commutes|leaves|for\b)[a-z]{2,}\b", after)
        )
    if run == "ones" and follows_maths:
        return False
    if run in ("LHS", "RHS") and not follows_maths and not re.match(r"\s*=", after):
        return True
    if len(run) <= 3 and (re.match(r"[_^ᵀ²]|\s*=", after) or (follows_maths and run[0].isupper())):
        return False
    return not _is_formula(run, names)


def _asides(atoms: list[Token]) -> list[Token]:
    """Brackets round words or round a relation are punctuation, and so is a comma outside brackets."""
    opened: list[int] = []
    prose: set[int] = set()
    commas: dict[int, int | None] = {}
    for place, atom in enumerate(atoms):
        if atom.kind in ("OPEN", "LANGLE"):
            opened.append(place)
        elif opened and (atom.kind in ("CLOSE", "RANGLE") or _closes_inner(atom, atoms[opened[-1]])):
            if opened.pop() in prose:
                prose.add(place)
        elif atom.kind == "COMMA":
            commas[place] = opened[-1] if opened else None
        elif atom.kind in ("word", "size", "REL"):
            prose.update(opened)
    prose |= {place for place, start in commas.items() if start is None or start in prose}
    marks = {"OPEN": "(", "CLOSE": ")"}
    return [
        atom._replace(kind="mark", value=marks.get(atom.kind, ",")) if place in prose else atom
        for place, atom in enumerate(atoms)
    ]


def _closes_inner(atom: Token, opener: Token) -> bool:
    return atom.value == ">" and opener[:2] == ("LANGLE", str(atom.end))


def _gather(text: str, atoms: list[Token]) -> list[Piece]:
    pieces: list[Piece] = []
    run: list[Token] = []
    for place, atom in enumerate([*atoms, Token("end", "", 0, 0)]):
        if atom.kind.isupper():
            run.append(atom)
            continue
        if atom.kind in ("newline", "edge") and run:
            following = next(
                (later for later in atoms[place:] if later.kind not in ("newline", "edge")), atom
            )
            unfinished = run[-1].kind in _OPERATORS and following.kind.isupper()
            spaced = following.kind == "MINUS" and text[following.end : following.end + 1] == " "
            if unfinished or spaced or following.kind == "PLUS":
                continue
        if run:
            pieces.append(_maths(run))
            run = []
        if atom.kind in ("word", "mark", "size", "newline"):
            text = respelt(atom.value.lower()) if atom.kind == "word" else atom.value
            pieces.append(Piece(atom.kind, text, atom.start, atom.end, capital=atom.value.istitle()))
    return pieces


def _maths(run: list[Token]) -> Piece:
    start, end = run[0].start, run[-1].end
    if run[0].kind == "REL":
        run = [Token("NAME", ELIDED, start, start), *run]
    try:
        return Piece("maths", "", start, end, parse_tokens(run))
    except MathsError as error:
        return Piece("unread", error.reason, start, end)
