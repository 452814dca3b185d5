"""Pages as LaTeX, to paste into a document that uses amsmath."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from gui.model.language import tr
from gui.model.pages.book import page_title
from gui.model.pages.excerpt import Excerpt, labels
from gui.model.pages.page import Page
from gui.model.pages.text import printed_arithmetic, printed_slots, printed_terms

_LINE = 72  # about how many digits fit across a page
_SIGNS = {
    **{"θ": r"\theta", "η": r"\eta", "ε": r"\varepsilon", "ρ": r"\rho", "δ": r"\delta"},
    **{"Σ": r"\Sigma", "ŷ": r"\hat{y}", "ŝ": r"\hat{s}", "v̂": r"\hat{v}", "′": "'"},
    **{"−": "-", "×": r"\times", "⊙": r"\odot", "≈": r"\approx", "→": r"\rightarrow"},
    **{"⋮": r"\vdots", "⋯": r"\cdots", "⋱": r"\ddots", "√": r"\surd", "∞": r"\infty"},
    **{"ᵀ": r"^{\top}", "·": r"\cdot"},
}
_SIGN = re.compile("|".join(_SIGNS))
_ESCAPES = {
    **{letter: "\\" + letter for letter in "&%$#_{}"},
    **{letter: f"${letter}$" for letter in "<>|"},
    **{"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}"},
    **{"“": "``", "”": "''", "’": "'", "\u202f": r"\,"},
}


def as_latex(pages: Sequence[Page], digits: int) -> str:
    return "\n\n".join("\n".join(_lines(page, digits)) for page in pages) + "\n"


def _lines(page: Page, digits: int) -> Iterator[str]:
    yield rf"\paragraph{{{_prose(page_title(page))}}}"
    yield from (_prose(text) for text in (page.prose, page.remark, page.ending) if text)
    formula = re.sub(r"\\textcolor\{\w+\}", "", page.equation.latex)
    tag = rf" \tag{{{page.equation.number}}}" if page.equation.number else ""
    yield rf"\[ {formula}{tag} \]"
    yield from _gathered(list(_bands(page, digits)))
    yield from _legend(page)
    yield from _gathered([_maths(line) for line in printed_arithmetic(page, digits)])
    if page.shown_code:
        yield from (r"\begin{verbatim}", *page.shown_code, r"\end{verbatim}")


def _gathered(lines: list[str]) -> list[str]:
    return [r"\begin{gather*}", " \\\\\n".join(lines), r"\end{gather*}"] if lines else []


def _bands(page: Page, digits: int) -> Iterator[str]:
    band: list[str] = []
    used = 0
    for term in printed_terms(page, digits):
        if isinstance(term, str):
            band.append("{}" + _maths(term) + "{}")
            used += len(term) + 2
            continue
        width = 3 + sum(max(map(len, column)) + 2 for column in zip(*term.texts, strict=True))
        if band and used + width > _LINE:
            yield "\n".join(band)
            band, used = [], 0
        band.append(_matrix(page, term))
        used += width
    yield "\n".join(band)


def _matrix(page: Page, part: Excerpt) -> str:
    quantity = part.quantity
    body = " \\\\\n".join(" & ".join(map(_maths, line)) for line in part.texts)
    name = (
        rf"\text{{{_prose(quantity.symbol)}}}"
        if quantity.key == "data"
        else _maths(quantity.symbol)
    )
    if quantity.axes == "11":
        return rf"\underset{{{name}}}{{{body}}}"
    down, across = page.shape(quantity)
    array = f"\\begin{{array}}{{{'r' * len(part.across)}}}\n{body}\n\\end{{array}}"
    return rf"\underset{{{name}\;({down} \times {across})}}{{\left[{array}\right]}}"


def _legend(page: Page) -> Iterator[str]:
    axes, shown = "".join(quantity.axes for quantity in page.quantities), printed_slots(page)
    rows, columns = (", ".join(n or "⋯" for n in labels(page, a, shown[a])) for a in "ji")
    if "j" in axes:
        yield _prose(tr("Rows of the table: {names}.", names=rows))
    if "i" in axes:
        yield _prose(tr("Columns of the table: {names}.", names=columns))


def _maths(text: str) -> str:
    """A line of the board's own signs and numbers."""
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda m: f"^{{{unicodedata.normalize('NFKC', m[0])}}}", text)
    text = re.sub("[₀-₉][₀-₉,]*", lambda m: f"_{{{unicodedata.normalize('NFKC', m[0])}}}", text)
    text = text.replace("sign", r"\operatorname{sign}")
    return _SIGN.sub(lambda match: _SIGNS[match[0]] + " " * _SIGNS[match[0]][-1].isalpha(), text)


def _prose(text: str) -> str:
    """Words, which may hold a user's column names: nothing in them can act as a command."""
    kept = (_ESCAPES.get(letter, letter if letter.isprintable() else " ") for letter in text)
    return _SIGN.sub(lambda match: f"${{}}{_SIGNS[match[0]]}{{}}$", "".join(kept))
