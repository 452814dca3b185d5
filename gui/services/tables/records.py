"""Splitting text into rows of cells."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gui.model.errors import UserError
from gui.model.language import tr

from .options import WHITESPACE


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
