"""Which separator a text table has. CleverCSV chooses among marks, but knows no runs of spaces."""

import operator
import re
from collections import Counter
from contextlib import suppress
from itertools import accumulate, dropwhile

from gui.model.errors import UserError
from gui.model.language import tr

from .options import WHITESPACE, Ambiguous
from .records import Records, Row
from .spelling import is_number

_USUAL_BYTES, _MOST_BYTES = 20_000, 500_000  # of the sample
_LONG_WORD = re.compile(r'([^\s;|,"]{30})[^\s;|,"]+')
_DECLARED = re.compile(rb'"?sep=([ -~\t])"?\n')


def separator_of(data: bytes, skip: int) -> str:
    """A single column counts as tab-separated."""
    if declared := _DECLARED.match(data):
        return declared[1].decode()
    sample = _sample(data, skip)
    # What stands in quotation marks tells nothing, and apostrophes do not quote.
    text = re.sub(rb'"[^"]*"', b'"q"', sample).replace(b"'", b"")
    mark = _best_mark(text, "\t;|,")
    if mark in (None, ",") and (other := _best_mark(text, "\t;|")):
        # A comma may be a decimal mark.
        mark = mark if mark and _among_words(mark, _rows(text, other)) else other
    if _is_spaced(text, mark):
        return WHITESPACE
    if mark == "," and (rows := _rows(sample, mark)):
        _check_commas_separate(rows)
    return mark or "\t"


def _best_mark(text: bytes, marks: str) -> str | None:
    from clevercsv import Detector

    short = _LONG_WORD.sub(
        r"\1", text.decode()
    )  # its time grows with the square of a word's length
    dialect = Detector().detect(short, list(marks), method="consistency")
    mark = dialect.delimiter if dialect else None
    return mark if mark and _are_split(_rows(text, mark)) else None


def _sample(data: bytes, skip: int) -> bytes:
    """The first lines, with the skipped ones blank so that the others keep their numbers."""
    records = Records(data, ",", skip)
    lines = data[records.position : records.position + _MOST_BYTES].split(b"\n", 200)[:200]
    sizes = accumulate(map(len, lines), initial=0)
    enough = sum(size < _USUAL_BYTES for size in sizes) + 2  # a wide header needs rows below it
    text = b"\n".join(lines[:enough]).decode(errors="ignore")
    return b"\n" * records.lines_read + text.encode()


def _rows(sample: bytes, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(UserError):  # Quotation marks that fit one separator can break under another.
        for row in Records(sample, separator):
            if not row.blank and row.cells[0].partition(" ")[0] != "#":
                rows.append(row)
    return rows


def _are_split(rows: list[Row]) -> bool:
    """Whether most rows below any titles have several cells."""
    split = list(dropwhile(operator.not_, (len(row.cells) > 1 for row in rows)))
    return 2 * sum(split) > len(split) and (sum(split) > 1 or len(rows) == 1)


def _among_words(mark: str, rows: list[Row]) -> bool:
    values = (cell for row in rows[len(rows) // 2 :][-10:] for cell in row.cells)  # not names
    return any(mark in cell and not is_number(cell) for cell in values)


def _is_spaced(text: bytes, mark: str | None) -> bool:
    """Spaces also stand between the words of a cell, so they count only where the mark fails."""
    rows = _rows(text, WHITESPACE)
    if not _are_split(rows):
        return False
    ((width, count),) = Counter(len(row.cells) for row in rows if row.cells[1:]).most_common(1)
    even = [row for row in rows if len(row.cells) == width]
    last = zip(*(row.cells for row in even[-2:]), strict=True)
    signs = (count == len(rows), any(all(map(is_number, column)) for column in last))
    if mark is None or not any(signs):
        return any(signs)
    marked = _rows(text, mark)
    if all(signs) and len(marked[0].cells) == 1 and not rows[-1].cells[0].endswith(mark):
        return True  # The names have no mark between them, and spaces fit every row.
    run_on = any(_run_on(cell) for row in marked[-10:] for cell in row.cells)
    return run_on and not _among_words(mark, even)


def _run_on(cell: str) -> bool:
    parts = cell.split()
    return not is_number(cell) and 2 * sum(map(is_number, parts)) > len(parts)


def _check_commas_separate(rows: list[Row]) -> None:
    """One name above `1,5` and `2,25` is a column of decimals, or a title above two columns."""
    first, *rest = rows
    lines = [",".join(row.cells) for row in rest]
    row = next((row for row in rest if len(row.cells) > 1), None)
    if row and len(first.cells) == 1 and all(map(is_number, lines)):
        value = ",".join(row.cells)
        message = tr(
            "“{value}” on line {line} may be one number or two. Choose the separator: "
            "a comma for two columns, a tab for one.",
            value=value,
            line=row.line,
        )
        raise Ambiguous(message, "separator", row.line, value)
