"""From a student's lists, arrays or data frame to a table, as if it had been read from a file."""

import csv
import io
import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import repeat
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepglass.core.data.table import Column, Table, numbers
from stepglass.core.refusal import Reason, Refusal
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.refusals import listed
from stepglass.gui.headless.tables import Reading, ReadOptions, read_pasted
from stepglass.gui.headless.tables.kinds import kind_of_numbers
from stepglass.gui.headless.tables.notes import on_columns

_ABSENT = ("<NA>", "NaT", "nan")  # how NumPy and pandas print a missing cell


def reading_of(X: Any, y: Any) -> Reading:
    """`y` is the target's values, or the name of the column of X that holds them."""
    cells = _named_columns(X)
    if not isinstance(y, str):
        (name, values), *others = _named_columns(y, "y") or [("y", np.empty(0))]
        if others:
            raise UserError(tr("y must be one column, and it has {count}.", count=len(others) + 1))
        y = name + "′" * any(name == each for each, _ in cells)
        cells.append((y, values))
    sizes, titles = [len(values) for _, values in cells], [name for name, _ in cells]
    if len(set(sizes)) != 1 or not sizes[0]:
        found = listed(tuple(map(str, dict.fromkeys(sizes))))
        raise UserError(tr("X and y need the same number of rows, not {counts}.", counts=found))
    if twice := [name for name, uses in Counter(titles).items() if uses > 1]:
        raise UserError(tr("Two columns are called “{name}”.", name=twice[0]))
    texts = {name: values for name, values in cells if values.dtype.kind not in "biuf"}
    read = _read(texts) if texts else Reading(Table(()), ReadOptions(), np.arange(sizes[0]) + 2)
    found_columns = dict(zip(texts, read.table.columns[1:], strict=True))
    rows = read.lines - 2  # line 1 is the header
    table = Table(
        replace(found_columns[name], name=name) if name in texts else _numbers(name, values[rows])
        for name, values in cells
    )
    left_out = [note for note in on_columns(table) if note not in read.notes]
    return replace(read, table=table, notes=(*read.notes, *left_out), target=table.find(y).name)


def _named_columns(values: Any, stem: str = "x") -> list[tuple[str, NDArray[Any]]]:
    if isinstance(values, Mapping) or hasattr(values, "columns"):
        names = list(values if isinstance(values, Mapping) else values.columns)
        return [(str(name), _array(values[name], 1)) for name in names]
    array = _array(values, 2)
    if array.ndim == 1:
        return [(str(getattr(values, "name", None) or stem), array)]
    return [(f"{stem}{i + 1}", _array(column, 1)) for i, column in enumerate(array.T)]


def _array(values: Any, most_axes: int) -> NDArray[Any]:
    plain = values.tolist() if np.ma.isMaskedArray(values) else values  # a masked cell is None
    array = np.asarray(plain, dtype=None if hasattr(plain, "__array__") else object)
    if array.dtype == object and array.ndim == 1:
        if all(isinstance(cell, Real | np.bool_) for cell in array):
            return array.astype(np.float64)
        if any(np.ndim(cell) for cell in array):
            raise UserError(tr("The rows differ in length."))
    if not 1 <= array.ndim <= most_axes or array.dtype.kind == "c":
        raise UserError(tr("X must be a table of real numbers or words, and y one column."))
    return array


def _numbers(name: str, values: NDArray[Any]) -> Column:
    column = numbers(name, values)
    if np.isinf(column.values).any():
        raise Refusal(Reason.MAGNITUDE, name=name, value=math.inf)
    return replace(column, kind=kind_of_numbers(name, column.values, False))


def _read(texts: dict[str, NDArray[Any]]) -> Reading:
    """Words, dates and numbers held as text go through the file reader, beside a filled column."""
    file = io.StringIO()
    rows = [("·", *texts), *zip(repeat(0.5), *texts.values())]
    csv.writer(file).writerows(map(_text, row) for row in rows)
    options = ReadOptions(header=True, skip=0, separator=",", lines=((len(rows), True),))
    return read_pasted(file.getvalue(), options)


def _text(cell: object) -> str:
    text = " ".join(str(cell).split())
    return "" if cell is None or text in _ABSENT else text
