"""The fast way through a big text file: DuckDB reads it a block at a time.

A block that holds anything unusual is left to the row-by-row reader, which defines the result
and knows the line of every cell.
"""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
import numpy as np

from stepglass.core.arrays import Vector
from stepglass.core.data.table import folded
from stepglass.gui.headless.tables.grid import Grid
from stepglass.gui.headless.tables.options import WHITESPACE, ReadOptions
from stepglass.gui.headless.tables.spelling import MISSING
from stepglass.gui.headless.tables.values import Values, leading_mark

_OFFLINE: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "temp_directory": "",
}
_QUERY = """FROM read_csv($path, columns = $columns, delim = $separator, nullstr = $missing,
    decimal_separator = $decimal, auto_detect = false, header = false, quote = '"', escape = '"',
    strict_mode = true, hive_partitioning = false, buffer_size = 2097152)"""
_UNDERSCORE = re.compile(rb"_(?<=\d_)\d")


class BulkReader:
    """Expects the rest of the file to be like the rows that the grid holds already."""

    def __init__(
        self, database: duckdb.DuckDBPyConnection, scratch: Path, grid: Grid, options: ReadOptions
    ) -> None:
        self._database, self._scratch = database, scratch
        self._separator, self._quotes = options.separator or ",", options.quotes is not False
        columns = [Values(cells, options.missing) for cells in grid.columns]
        self._mark = options.decimal or leading_mark([c for c in columns if c.numeric])
        if self._mark is None and self._separator in (",", WHITESPACE):
            self._mark = "."
        self._plain = [self._is_plain(column) for column in columns]
        marks = {*MISSING, *(mark.upper() for mark in MISSING), *options.missing}
        self._missing = sorted(mark for mark in marks if not {'"', self._separator} & set(mark))
        self._header = {folded(name) for name in (grid.layout.header or [])[:1]} - {""}

    def _is_plain(self, column: Values) -> bool:
        """Whether every cell so far is a number as programs write them, or missing."""
        if self._mark and leading_mark([column]) not in (None, self._mark):
            return False
        odd = re.compile(rf"[^-+\deE {self._mark or ''}]")
        words = (text for text in column.texts if odd.search(text))
        return column.numeric and all(folded(word) in MISSING for word in words)

    def read(self, block: bytes) -> list[Vector | list[str]] | None:
        """The block's columns, one row for each line, or None if it needs a closer look."""
        separator = self._separator
        if (separator == WHITESPACE or not self._quotes) and b'"' in block:
            return None
        if separator == WHITESPACE:
            block, separator = _single_spaced(block), " "
        # DuckDB takes 1_000 and +-1 for numbers.
        if _UNDERSCORE.search(block) or (b"+" in block and b"+-" in block):
            return None
        if self._mark is None and b"." in block:
            return None
        self._scratch.write_bytes(block)
        types = {f"c{at}": "DOUBLE" if plain else "TEXT" for at, plain in enumerate(self._plain)}
        path = re.sub(r"[*?\[]", r"[\g<0>]", str(self._scratch))
        parameters: dict[str, object] = {"path": path, "columns": types, "missing": self._missing}
        parameters |= {"separator": separator, "decimal": self._mark or "."}
        with suppress(duckdb.Error):
            found = self._database.execute(_QUERY, parameters).fetchnumpy()
            if words := [n for n in types if types[n] == "TEXT" and np.ma.is_masked(found[n])]:
                # Among words, NA may be one more, so those columns are read again as written.
                parameters |= {"columns": dict.fromkeys(types, "TEXT"), "missing": [""]}
                again = self._database.execute(f"SELECT {','.join(words)} {_QUERY}", parameters)
                found |= again.fetchnumpy()
            arrays = list(found.values())
            if len(arrays[0]) == _count(block, "\n"):
                columns = self._checked([np.ma.asarray(array) for array in arrays])
                return columns if columns and _is_even(block, separator, columns) else None
        return None

    def _checked(self, arrays: list[np.ma.MaskedArray]) -> list[Vector | list[str]] | None:
        blank = np.ones(len(arrays[0]), dtype=bool)
        columns: list[Vector | list[str]] = []
        for array, plain in zip(arrays, self._plain, strict=True):
            blank &= array.mask
            if plain and np.isinf(array.filled(0)).any():
                return None
            columns.append(array.filled(np.nan) if plain else array.filled("").tolist())
        first = columns[0]
        if isinstance(first, list) and self._header & {folded(text) for text in set(first)}:
            return None
        return None if blank.any() else columns


def _count(block: bytes, character: str) -> int:
    """Unlike bytes.count, this lets other threads run."""
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))


def _is_even(block: bytes, separator: str, columns: list[Vector | list[str]]) -> bool:
    """DuckDB overlooks a surplus cell that holds a missing-value mark, so count separators."""
    texts = [column for column in columns if isinstance(column, list) and b'"' in block]
    quoted = sum("".join(column).count(separator) for column in texts)
    return (_count(block, separator) - quoted) % len(columns[0]) == 0


def _single_spaced(block: bytes) -> bytes:
    block = block.replace(b"\t", b" ")
    while b"  " in block:
        block = block.replace(b"  ", b" ")
    return block.replace(b"\n ", b"\n").replace(b" \n", b"\n").lstrip(b" ")


@contextmanager
def bulk_reader(grid: Grid, options: ReadOptions) -> Iterator[BulkReader]:
    """DuckDB sees only a scratch file of ours, never the user's file or its name."""
    with (
        tempfile.TemporaryDirectory(prefix="stepglass-") as folder,
        duckdb.connect(config=_OFFLINE) as database,
    ):
        database.execute("SET enable_progress_bar = false")
        yield BulkReader(database, Path(folder) / "block.csv", grid, options)
