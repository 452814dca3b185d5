"""Pages as LaTeX, to paste into a document that uses amsmath."""

import re
from collections.abc import Iterator, Sequence

from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.pages.book import page_title
from stepglass.gui.headless.pages.excerpt import Excerpt, Slots, labels
from stepglass.gui.headless.pages.page import Page
from stepglass.gui.headless.pages.printed import printed_arithmetic, printed_terms, printed_width
from stepglass.gui.headless.pages.symbols import SIGN, SIGNS, maths

_LINE = 66  # about how many digits fit across a page
_LEGENDS = {"j": mark("Rows of the table: {names}."), "i": mark("Columns of the table: {names}.")}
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
    yield from (_prose(text) for text in (page.prose, page.remarks, page.ending) if text)
    formula = re.sub(r"\\textcolor\{\w+\}", "", page.equation.latex)
    tag = rf" \tag{{{page.equation.number}}}" if page.equation.number else ""
    yield rf"\[ {formula}{tag} \]"
    terms = printed_terms(page, digits, _LINE - 4)
    yield from (f"\\[\n{band}\n\\]" for band in _bands(page, terms))
    yield from _legend(page, terms)
    sums = printed_arithmetic(page, digits)
    yield from _gathered([maths(part) for line in sums for part in _broken(line)])
    if page.shown_code:
        yield from (r"\begin{verbatim}", *page.shown_code, r"\end{verbatim}")


def _gathered(lines: list[str]) -> list[str]:
    return [r"\begin{gather*}", " \\\\\n".join(lines), r"\end{gather*}"] if lines else []


def _bands(page: Page, terms: list[Excerpt | str]) -> Iterator[str]:
    band: list[str] = []
    used = 0
    for term in terms:
        if isinstance(term, str):
            band.append("{}" + maths(term) + "{}")
            used += len(term) + 2
            continue
        width = max(printed_width(term), len(term.quantity.symbol) + 8)
        if band and used + width > _LINE:
            yield "\n".join(band)
            band, used = [], 0
        band.append(_matrix(page, term))
        used += width
    yield "\n".join(band)


def _matrix(page: Page, part: Excerpt) -> str:
    quantity = part.quantity
    body = " \\\\\n".join(" & ".join(map(maths, line)) for line in part.texts)
    name = (
        rf"\text{{{_prose(quantity.symbol)}}}" if quantity.key == "data" else maths(quantity.symbol)
    )
    if quantity.axes == "11":
        return rf"\underset{{{name}}}{{{body}}}"
    down, across = page.shape(quantity)
    array = f"\\begin{{array}}{{{'r' * len(part.across)}}}\n{body}\n\\end{{array}}"
    return rf"\underset{{{name}\;({down} \times {across})}}{{\left[{array}\right]}}"


def _legend(page: Page, terms: list[Excerpt | str]) -> Iterator[str]:
    shown: dict[str, Slots] = {}
    for part in (term for term in terms if isinstance(term, Excerpt)):
        shown |= zip(part.quantity.axes, (part.down, part.across), strict=True)
    for axis, sentence in _LEGENDS.items():
        if axis in shown:
            names = ", ".join(name or "⋯" for name in labels(page, axis, shown[axis]))
            yield _prose(tr(sentence, names=names))


def _broken(line: str) -> list[str]:
    """A long sum, broken before its plus signs."""
    lines = [""]
    for part in re.split(r"(?= [+≈] )", line):
        if lines[-1] and len(lines[-1] + part) > _LINE:
            lines.append("")
        lines[-1] += part
    return lines


def _prose(text: str) -> str:
    """Words, which may hold a user's column names: nothing in them can act as a command."""
    kept = (_ESCAPES.get(letter, letter if letter.isprintable() else " ") for letter in text)
    return SIGN.sub(lambda match: f"${{}}{SIGNS[match[0]]}{{}}$", "".join(kept))
