"""Restores the LaTeX that Python has taken for escapes, in a string written without the r prefix."""

from __future__ import annotations

import re

# By the character that the escape became: its letter, and how the commands that start with it go on.
_COMMANDS = {
    "\a": ("a", "lpha|pprox|st"),
    "\b": ("b", "ar|ecause|egin|eta|f|ig|lacksquare|m|oldsymbol|oxed|ullet"),
    "\f": ("f", "orall|rac"),
    "\n": ("n", r"abla|eq\b|onumber|orm(?=\{)|otag|e(?= *(?:0|\\|\v))"),
    "\r": ("r", "Vert|angle|ight|vert"),
    "\t": ("t", r"ag\b|au\b|ext|frac|herefore|heta|ilde|imes|op\b|o\b"),
    "\v": ("v", "arepsilon|ec|ert"),
}
_DAMAGE = re.compile("|".join(f"{character}(?={rest})" for character, (_, rest) in _COMMANDS.items()))


def restored(text: str) -> str:
    mended, count = _DAMAGE.subn(lambda found: "\\" + _COMMANDS[found[0]][0], text)
    # There the line break \\ has lost a backslash too.
    return re.sub(r"(?<!\\)\\(?=[ \t]*(?:\n|&))", r"\\\\", mended) if count else text
