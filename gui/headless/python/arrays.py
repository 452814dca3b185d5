"""From a student's lists, arrays or data frame to a table, as if it had been read from a file."""

import csv
import io
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import repeat
from numbers import Real
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from stepglass.core.data.table import Column, Table, numbers
from stepglass.core.refusal import Reason, Refusal
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.refusals import listed
from stepglass.gui.headless.tables import Reading, ReadOptions, read_pasted
from stepglass.gui.headless.tables.kinds import kind_of_numbers
from stepglass.gui.headless.tables.notes import on_columns

_ABSENT = ("<NA>", "NaT", "nan")  # how NumPy and pandas print a missing cell


def reading_of(X: Any, y: Any) -> Reading:
    """`y` is the target's values, the name of their column in X, or `...` if there is no target."""
    cells = _named_columns(X)
    if np.isscalar(y):
        y = str(y)
    elif y is not ...:
        _check_order(X, y)
        (name, values), *others = _named_columns(y, "y") or [("y", np.empty(0))]
        if others:
            raise UserError(tr("y must be one column, and it has {count}.", count=len(others) + 1))
        namesakes = [each for title, each in cells if title == name]
        if any(str(each.tolist()) == str(values.tolist()) for each in namesakes):
            raise Refusal(Reason.TARGET_IS_FEATURE, name=name)
        cells.append((y := name + "′" * bool(namesakes), values))
    sizes = [len(values) for _, values in cells]
    if not any(sizes):
        raise UserError(tr("The table has no rows."))
    if len(set(sizes)) > 1:
        found = listed(tuple(map(str, dict.fromkeys(sizes))))
        raise UserError(tr("X and y need the same number of rows, not {counts}.", counts=found))
    texts = {name: values for name, values in cells if values.dtype.kind not in "biuf"}
    read = _read(texts) if texts else Reading(Table(()), ReadOptions(), np.arange(sizes[0]) + 2)
    found_columns = dict(zip(texts, read.table.columns[1:], strict=True))
    rows = read.lines - 2  # line 1 is the header
    table = Table(
        replace(found_columns[name], name=name) if name in texts else _numbers(name, values[rows])
        for name, values in cells
    )
    left_out = [note for note in on_columns(table) if note not in read.notes]
    target = None if y is ... else table.find(y).name
    return replace(read, table=table, notes=(*read.notes, *left_out), target=target)


def _check_order(X: Any, y: Any) -> None:
    """Rows are paired by position, which is a slip if pandas would pair them another way."""
    ours, theirs = (getattr(each, "index", None) for each in (X, y))
    if hasattr(ours, "equals") and hasattr(theirs, "equals"):
        one, other = list(cast(Any, ours)), list(cast(Any, theirs))
        if one != other and set(one) == set(other):
            raise UserError(tr("X and y have their rows in different orders. Sort both by index."))


def _named_columns(values: Any, stem: str = "x") -> list[tuple[str, NDArray[Any]]]:
    if isinstance(values, list) and values and all(isinstance(row, Mapping) for row in values):
        names = dict.fromkeys(name for row in values for name in row)
        values = {name: [row.get(name) for row in values] for name in names}
    fields = getattr(getattr(values, "dtype", None), "names", None)
    if isinstance(values, Mapping) or hasattr(values, "columns") or fields:
        titles = list(fields or (values if isinstance(values, Mapping) else values.columns))
        if twice := [name for name, uses in Counter(map(str, titles)).items() if uses > 1]:
            raise UserError(tr("Two columns are called “{name}”.", name=twice[0]))
        return [(str(name), _array(values[name], 1)) for name in titles]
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
        if any(isinstance(cell, Collection) and not isinstance(cell, str) for cell in array):
            raise UserError(tr("The rows differ in length."))
    if not 1 <= array.ndim <= most_axes or array.dtype.kind == "c":
        text = mark("Give X as rows, an array or a data frame, and y as a column, not this {kind}.")
        raise UserError(tr(text, kind=type(values).__name__))
    return array


def _numbers(name: str, values: NDArray[Any]) -> Column:
    column = numbers(name, values)
    if np.isinf(column.values).any():
        raise UserError(tr("“{name}” has an infinite value. Use NaN for a missing one.", name=name))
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
