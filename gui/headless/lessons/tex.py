"""LaTeX from lecture notes, in the form that the typesetter sets well."""

import re

_TAG = re.compile(r"\\tag\*?\s*\{([^{}]*)\}")
_UNSEEN = re.compile(r"\\label\s*\{[^{}]*\}|\\(?:nonumber|notag)\b|\\(?:begin|end)\{equation\*?\}")
_NUMBERED = re.compile(r"(\\(?:begin|end))\{(?:align|eqnarray|gather|split)(?:ed)?\*?\}")
_PARTS = re.compile(r"\\(begin|end)\{(\w+)\*?\}|\\\\(?:\[[\d.]+\w\w\])?")
_SIGN = re.compile(r"(\[|\\\{)\s*-")


def tidied(latex: str) -> tuple[str, str]:
    """The formula, and apart from it the number that a \\tag gives it."""
    tag = ", ".join(f"({each.strip()})" for each in _TAG.findall(latex))
    latex = _NUMBERED.sub(r"\1{aligned}", _UNSEEN.sub("", _TAG.sub("", latex)))
    return _with_room(_SIGN.sub(r"\1\\text{−}", latex)).strip(), tag


def _with_room(latex: str) -> str:
    """Empty rows keep the fractions and matrices of one aligned line off those of the next."""
    within = [""]

    def part(match: re.Match[str]) -> str:
        if match[1] == "begin":
            within.append(match[2])
        elif match[1] and len(within) > 1:
            within.pop()
        return match[0] if match[1] else r"\\ " * (3 if within[-1] == "aligned" else 1)

    return _PARTS.sub(part, latex)
