"""Splitting text into rows of cells, and choosing the separator that does it best."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from gui.model.errors import UserError
from gui.model.language import tr

from .options import WHITESPACE, Ambiguous
from .spelling import is_number

# Of equally good separators the earliest wins: a comma may also be a decimal mark.
_SEPARATORS = ("\t", ";", "|", ",", WHITESPACE)
_DECLARED = re.compile(rb'"?sep=([ -~\t])"?\n')


class Row(NamedTuple):
    line: int  # where it starts in the file, from 1
    cells: list[str]

    @property
    def blank(self) -> bool:
        return not "".join(self.cells).strip()


class Records(Iterator[Row]):
    """The rows of UTF-8 text, read one at a time or passed over in blocks."""

    def __init__(self, data: bytes, separator: str, skip: int = 0) -> None:
        self.data = data
        self.separator = separator
        self._stream = io.BytesIO(data)
        self.lines_read = sum(1 for _ in islice(self._stream, skip))
        self._taken: list[str] = []
        self._delimiter = " " if separator == WHITESPACE else separator
        self._reader = csv.reader(self._lines(), delimiter=self._delimiter, skipinitialspace=True)

    @property
    def position(self) -> int:
        return self._stream.tell()

    def pass_over(self, size: int, lines: int) -> None:
        self._stream.seek(size, io.SEEK_CUR)
        self.lines_read += lines

    def __next__(self) -> Row:
        line = self.lines_read + 1
        self._taken.clear()
        try:
            cells = next(self._reader)
            if len(self._taken) > 1:
                # A lenient reader would let one stray quotation mark swallow the lines below.
                dialect = self._reader.dialect
                next(csv.reader(self._taken, dialect, strict=True))
        except csv.Error:
            message = tr(
                "Line {line} opens a quotation mark that is not closed, or has a very long cell.",
                line=line,
            )
            raise UserError(message) from None
        return Row(line, cells)

    def _lines(self) -> Iterator[str]:
        for raw in self._stream:
            text = raw.decode()
            if self.separator == WHITESPACE:
                text = text.replace("\t", " ").strip(" \n") + "\n"
            self.lines_read += 1
            self._taken.append(text)
            yield text


def separator_of(data: bytes, skip: int) -> str:
    """The separator that gives the most rows of one length. A single column counts as tabbed."""
    if declared := _DECLARED.match(data):
        return declared[1].decode()
    samples = {separator: _sample(data, separator, skip) for separator in _SEPARATORS}
    scores = {separator: _score(rows, separator) for separator, rows in samples.items()}
    best = max(scores, key=scores.__getitem__)
    if best == ",":
        _check_commas_separate(samples[best])
    return best


def _sample(data: bytes, separator: str, skip: int) -> list[Row]:
    records = Records(data, separator, skip)
    end = records.position + 100_000
    rows: list[Row] = []
    with suppress(UserError):  # Quotation marks that fit one separator can break under another.
        for row in records:
            if not row.blank and row.cells[0].partition(" ")[0] != "#":
                rows.append(row)
            if len(rows) == 200 or (len(rows) > 10 and records.position > end):
                break
    return rows


def _score(rows: list[Row], separator: str) -> float:
    split = [row for row in rows if len(row.cells) > 1]
    if not split or len(split) < min(2, len(rows)):
        return 0
    width, count = Counter(len(row.cells) for row in split).most_common(1)[0]
    even = [row for row in split if len(row.cells) == width]
    cells = [cell for row in even[-20:] for cell in row.cells[:30]]
    if 2 * len(split) <= len(rows) - rows.index(split[0]):
        return 0
    clean = 1 - 0.9 * sum(_holds_several(cell, separator) for cell in cells) / len(cells)
    if separator != WHITESPACE:
        return count * clean
    # Spaces also stand between the words of one cell, so they need better evidence.
    numeric = any(all(is_number(row.cells[at]) for row in even[-2:]) for at in range(width))
    return 0.9 * count * clean if count == len(rows) or (numeric and count > 1) else 0


def _holds_several(cell: str, separator: str) -> bool:
    if is_number(cell):
        return False
    if re.search(r"[;|,]" if separator == WHITESPACE else r"[;|\t]", cell):
        return True
    parts = re.split(r"[\s,]+", cell.strip())
    return 2 * sum(map(is_number, parts)) > len(parts)


def _check_commas_separate(rows: list[Row]) -> None:
    """One name above `1,5` and `2,25` is a column of decimals, or a title above two columns."""
    first, *rest = rows
    lines = [",".join(row.cells) for row in rest]
    if len(first.cells) == 1 and all(map(is_number, lines)):
        row = next(row for row in rest if len(row.cells) > 1)
        value = ",".join(row.cells)
        message = tr(
            "“{value}” on line {line} may be one number or two. Choose the separator: "
            "a comma for two columns, a tab for one.",
            value=value,
            line=row.line,
        )
        raise Ambiguous(message, "separator", row.line, value)
