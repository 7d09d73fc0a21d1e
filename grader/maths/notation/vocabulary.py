"""Every spelling that the reader knows."""

from __future__ import annotations

import re
import unicodedata

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστφχψωΓΔΘΛΞΠΣΦΨΩ", strict=True))
NAMES = {**GREEK, "lam": "λ", "lamda": "λ", "lmbda": "λ", "lambda_": "λ", "lamb": "λ", "eps": "ε", "Id": "I"}
NAMES |= {"varepsilon": "ε", "vartheta": "θ", "varphi": "φ", "ell": "l", "LHS": "LHS", "RHS": "RHS"}

_FUNCTIONS = """
    sqrt; exp Exp; log ln Log; sin; cos; tan; tanh; sinh; cosh; abs Abs; sign sgn; factorial; binom binomial;
    det Det Determinant; inv Inverse inverse; trace tr Tr Trace; diag Diag; norm; transpose Transpose;
    dot matmul; outer; multiply HadamardProduct; solve; eye Identity identity; max Max maximum;
    min Min minimum; argmax; argmin; Var var; Cov cov; mean; sigmoid expit; relu ReLU;
    indicator ind Ind; where; Sum; Product; Derivative diff
"""
FUNCTIONS = {word: group.split()[0] for group in _FUNCTIONS.split(";") for word in group.split()}
SERIES = {"sum": "∑", "prod": "∏"}
NABLAS = ("nabla", "grad")

ACCENTS = {"hat": "\u0302", "widehat": "\u0302", "bar": "\u0304", "overline": "\u0304"}
ACCENTS |= {"tilde": "\u0303", "widetilde": "\u0303"}

_SPELLINGS = {
    ("REL", "="): r"= == := ≔ ≡ ≜ \coloneqq \equiv \triangleq",
    ("REL", "≈"): r"≈ \approx",
    ("REL", "≠"): r"≠ != =/= /= ~= <> \ne \neq \not=",
    ("REL", "≥"): r"≥ ⩾ ≧ >= \ge \geq \geqslant ⪰ \succeq",
    ("REL", "≤"): r"≤ ⩽ ≦ <= \le \leq \leqslant",
    ("REL", ">"): r"> \gt ≻ \succ",
    ("REL", "<"): r"< \lt",
    ("PLUS", "+"): "+",
    ("MINUS", "-"): "- − –",
    ("STAR", "*"): r"* ∗ \ast",
    ("STAR", "@"): r"@ × \times",
    ("STAR", "⊙"): r"⊙ ∘ .* \odot \circ",
    ("DOT", "·"): r"· ⋅ ∙ • \cdot \bullet",
    ("SLASH", "/"): r"/ ÷ ⁄ ∕ ./ ⊘ \div \oslash",
    ("CARET", "^"): "^ ** .^",
    ("BANG", "!"): "!",
    ("COMMA", ","): ",",
    ("SEMICOLON", ";"): ";",
    ("COLON", ":"): r": \colon",
    ("DOTS", "…"): r"… ⋯ ... .. \dots \ldots \cdots",
    ("GIVEN", "|"): r"\mid",
    ("IN", "∈"): r"∈ \in",
    ("LOGIC", "and"): r"∧ \land \wedge",
    ("LOGIC", "or"): r"∨ \lor \vee",
    ("OPEN", "("): "(",
    ("OPEN", "["): r"[ ⟦ \lbrack \llbracket",
    ("OPEN", "{"): "{",
    ("OPEN", "\\{"): r"\{ \lbrace",
    ("CLOSE", "("): ")",
    ("CLOSE", "["): r"] ⟧ \rbrack \rrbracket",
    ("CLOSE", "{"): "}",
    ("CLOSE", "\\{"): r"\} \rbrace",
    ("LANGLE", "⟨"): r"⟨ 〈 \langle",
    ("RANGLE", "⟨"): r"⟩ 〉 \rangle",
    ("BAR", "norm"): r"‖ ∥ || \| \Vert \lVert \rVert \parallel",
    ("BAR", "abs"): r"| \vert \lvert \rvert",
    ("FRAC", ""): r"\frac \dfrac \tfrac \cfrac \nicefrac",
    ("FUNC", "sqrt"): "√",
    ("FUNC", "E"): "𝔼",
    ("FUNC", "P"): r"ℙ \Pr",
    ("SUM", "∑"): "∑",
    ("SUM", "∏"): "∏",
    ("NABLA", "∇"): r"∇ ▽ \triangledown \bigtriangledown",
    ("PARTIAL", "∂"): r"∂ \partial",
    ("NAME", "∞"): r"∞ \infty",
    ("TRANSPOSE", "⊤"): r"ᵀ ᵗ ⊤ \top \intercal",
    ("TRANSPOSE", "'"): r"' ′ ’ \prime",
}
SYMBOLS = {text: token for token, texts in _SPELLINGS.items() for text in texts.split()}

FONTS = (
    "vec mathbf boldsymbol bm bf bold mathrm rm mathit it mathsf sf mathcal cal mathscr mathbb mathbbm "
    "mathds operatorname mathop pmb underline mat matr mtx vect vv bs mb"
).split()
TEXTS = "text textrm textit textbf textsf textnormal texttt emph mbox intertext".split()
# These change how a formula looks, and nothing of what it says.
LAYOUT = (
    "left right middle big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr boxed displaystyle "
    "textstyle nonumber notag limits nolimits thinspace enspace "
    "tiny scriptsize footnotesize small normalsize large Large scriptstyle allowbreak"
).split()
# What the packages that courses load would define. A writer's own definition comes first.
STANDARD_MACROS = r"""
    \def\overset#1#2{#2} \def\underset#1#2{#2_{#1}} \def\stackrel#1#2{#2} \def\substack#1{#1}
    \def\tag#1{} \def\label#1{} \def\hspace#1{ } \def\vspace#1{ } \def\phantom#1{} \def\color#1{}
    \def\textcolor#1#2{{#2}} \def\ensuremath#1{#1} \def\abs#1{|#1|} \def\qty{}
    \def\E{𝔼} \def\T{\top} \def\arg{arg}
"""
ARROWS = (
    "implies Rightarrow Longrightarrow rightarrow longrightarrow to iff Leftrightarrow Longleftrightarrow "
    "therefore"
).split()

COMMANDS = frozenset(
    [*NAMES, *FUNCTIONS, *SERIES, *NABLAS, *ACCENTS, *FONTS, *TEXTS, *LAYOUT, *ARROWS]
    + [text[1:] for text in SYMBOLS if text[0] == "\\" and text[1:].isalpha()]
    + re.findall(r"\\def\\([A-Za-z]+)", STANDARD_MACROS)
    + "begin end because forall blacksquare newcommand renewcommand".split()
)

_MARKUP = re.compile(rf"\\(?:{'|'.join([*FONTS, *TEXTS, *LAYOUT, 'cdot', 'top'])})(?![A-Za-z])")
_SPELT = {ord(letter): f" {name} " for name, letter in GREEK.items()} | {ord("ᵢ"): " i "}


def bare_words(text: str) -> list[str]:
    """The words of a heading, without case or markup: `$\\xi_i$`, `ξᵢ` and `XI_I` are all xi, i."""
    spelt = unicodedata.normalize("NFKC", _MARKUP.sub(" ", text).translate(_SPELT))
    return re.findall(r"[^\W_]+|#", spelt.casefold())
