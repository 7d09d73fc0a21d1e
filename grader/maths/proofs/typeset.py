"""A parse tree written out again, so that a student sees how it was read."""

from __future__ import annotations

from grader.maths.proofs.syntax import Node, bare
from grader.maths.proofs.tokens import GREEK

_COMMANDS = {letter: f"\\{name} " for name, letter in GREEK.items()}
_COMMANDS |= {"≠": r"\ne ", "≥": r"\ge ", "≤": r"\le ", "<": r"\lt ", ">": r"\gt "}
_RAISED = {"2": "²", "3": "³", "−1": "⁻¹"}


def latex(node: Node) -> str:
    """LaTeX made only of this module's own commands, letters and digits."""
    parts = [latex(arg) for arg in node.args]
    match node.op:
        case "name":
            return _COMMANDS.get(node.text) or (
                node.text if len(node.text) == 1 else rf"\mathit{{{node.text}}}"
            )
        case "number":
            digits, _, exponent = node.text.lower().partition("e")
            return rf"{digits} \times 10^{{{exponent}}}" if exponent else digits
        case "chain" | "sum":
            signs = (_COMMANDS.get(sign, sign) for sign in node.text)
            return " ".join(f"{sign} {part}".strip() for sign, part in zip(signs, parts, strict=True))
        case "product":
            return _latex_product(node, parts)
        case "dot":
            return r" \cdot ".join(parts)
        case "fraction":
            return rf"\frac{{{parts[0]}}}{{{parts[1]}}}"
        case "power":
            return f"{{{parts[0]}}}^{{{latex(bare(node.args[1]))}}}"
        case "transpose":
            return rf"{{{parts[0]}}}^{{\top}}"
        case "starred":
            return f"{{{parts[0]}}}^{{*}}"
        case "lowered":
            return f"{{{parts[0]}}}_{{{node.text}}}"
        case "series":
            index, upper = node.text.split(":")
            return rf"\sum_{{{index}=1}}^{{{upper}}} {parts[0]}" if upper else rf"\sum_{{{index}}} {parts[0]}"
        case "inner":
            return rf"\langle {parts[0]}, {parts[1]} \rangle"
        case "call":
            forms = {"sqrt": r"\sqrt{%s}", "norm": r"\| %s \|", "abs": r"\left| %s \right|"}
            forms |= {"inv": r"\left(%s\right)^{-1}", "transpose": r"\left(%s\right)^{\top}"}
            return forms.get(node.text, rf"\operatorname{{{node.text}}}(%s)") % ", ".join(parts)
        case "literal":
            return r"[\cdots]"
    return f"({', '.join(parts)})"


def _latex_product(node: Node, parts: list[str]) -> str:
    written = parts[0]
    for operator, arg, part in zip(node.text[1:], node.args[1:], parts[1:], strict=True):
        if operator == "/":
            written += f" / {part}"
        elif arg.op == "sum":
            written += f" ({part})"
        else:
            numeric = part.lstrip("{")[0].isdigit() or (operator == "*" and " / " in written)
            written += rf" \cdot {part}" if numeric else f" {part}"
    return written


def plain(node: Node) -> str:
    """Unicode text, for findings."""
    parts = [plain(arg) for arg in node.args]
    match node.op:
        case "name" | "number" | "literal":
            return node.text
        case "chain" | "sum":
            signs = node.text.replace("-", "−")
            rest = "".join(f" {sign} {part}" for sign, part in zip(signs[1:], parts[1:], strict=True))
            return signs[0].strip() + parts[0] + rest
        case "product":
            pairs = zip(node.text[1:], parts[1:], strict=True)
            return parts[0] + "".join(_joint(operator, part) + part for operator, part in pairs)
        case "dot":
            return "·".join(parts)
        case "fraction":
            halves = zip(node.args, parts, strict=True)
            return "(" + "/".join(f"({part})" if arg.args else part for arg, part in halves) + ")"
        case "power":
            return parts[0] + _RAISED.get(plain(bare(node.args[1])), f"^{parts[1]}")
        case "transpose":
            return f"{parts[0]}ᵀ"
        case "starred":
            return f"{parts[0]}*"
        case "lowered":
            return f"{parts[0]}_{node.text}"
        case "series":
            return f"Σ {parts[0]}"
        case "inner":
            return f"⟨{parts[0]}, {parts[1]}⟩"
        case "call":
            return {"norm": "‖%s‖", "abs": "|%s|"}.get(node.text, f"{node.text}(%s)") % ", ".join(parts)
    return f"({', '.join(parts)})"


def _joint(operator: str, part: str) -> str:
    if operator == "/":
        return "/"
    return "·" if part[0].isdigit() or part[0] == "−" else ""
