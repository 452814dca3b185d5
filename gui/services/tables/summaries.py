"""Rows that sum up the data and are not part of it, known by their arithmetic.

Leaving out a true row would be as wrong as learning from a total, so agreement alone is not enough:
the row must also exceed the data in two columns, have more decimals, or be labelled as a summary.
"""

import re
import warnings
from collections.abc import Iterator, Sequence
from decimal import Decimal

import numpy as np

from core.arrays import Mask, Matrix, Vector
from core.table import folded

from .spelling import written
from .values import Values, leading_mark

_TOTAL = re.compile(r"(?:(?:grand |sub ?-?)?totals?|sum|tổng|cộng)\b|.* total$")
_STATISTIC = re.compile(
    r"(?:mean|average|avg|median|min|max|m..imum|sd|std|stdev|standard dev\w*|variance|count"
    r"|tb|trung bình|trung vị|(?:lớn|nhỏ|cao|thấp) nhất|độ lệch|phương sai)\b"
)
_LEAST_ROWS, _TAIL, _MOST_COLUMNS, _MOST_LABELLED = 5, 10, 5, 200


def summary_rows(columns: Sequence[Values], typed: Sequence[int]) -> list[int]:
    """Their places among the rows. The `typed` columns hold numbers or dates."""
    measured = [columns[at] for at in typed if at < len(columns)][:_MOST_COLUMNS]
    mark = leading_mark(measured) or "."
    numbers = [values.per_row(leading_mark([values]) or mark) for values in measured]
    numbers = [each for each in numbers if np.isfinite(each).any()]
    if not numbers or len(numbers[0]) <= _LEAST_ROWS:
        return []
    out = np.zeros(len(numbers[0]), bool)
    out[0] = _numbers_the_columns(numbers)
    # Empty columns and overflow give NaN, which agrees with nothing.
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        X, totals = np.array(numbers).T, _labelled(columns, _TOTAL)
        for row in _labelled_totals(X, totals):
            out[row] = True
        _mark_tail(X, out, totals | _labelled(columns, _STATISTIC))
    return np.flatnonzero(out).tolist()


def _numbers_the_columns(numbers: list[Vector]) -> bool:
    """Forms print 1, 2, 3… under the header, and then number their rows from 1 again."""
    in_order = [each[0] for each in numbers] == list(range(1, len(numbers) + 1))
    return in_order and len(numbers) > 2 and numbers[0][1:5].tolist() == [1, 2, 3, 4]


def _labelled(columns: Sequence[Values], label: re.Pattern[str]) -> Mask:
    found = np.zeros(len(columns[0].cells), bool)
    for values in columns[:_MOST_COLUMNS]:
        words = np.flatnonzero(values.words)
        if len(words) > 5000:  # names, of which only the first and last are worth the time
            words = words[np.r_[0, -_TAIL:0]]
        hits = np.zeros(len(values.texts))
        hits[[at for at in words if label.match(folded(values.texts[at]))]] = 1
        if hits.any():
            found |= values.cells.spread(hits, bulk=0) > 0
    return found


def _labelled_totals(X: Matrix, labelled: Mask) -> Iterator[int]:
    """Of all rows, or of those between this label and the one before or after."""
    rows = np.flatnonzero(labelled).tolist()
    if 0 < len(rows) <= _MOST_LABELLED:
        whole = X[~labelled]
        for before, row, after in zip([-1, *rows], rows, [*rows[1:], len(X)], strict=False):
            groups = X[before + 1 : row], X[row + 1 : after], whole
            if any(len(group) > 1 and _is_total(X[row], group, 1) for group in groups):
                yield row


def _mark_tail(X: Matrix, out: Mask, labelled: Mask) -> None:
    """Statistics below the data, labelled or not, and the remarks below those."""
    for cut in range(max(len(X) - _TAIL, _LEAST_ROWS), len(X)):
        if not (out[cut] or labelled[cut] or _stands_out(X[cut], X[max(cut - 200, 0) : cut])):
            continue
        data, tail = X[:cut][~out[:cut]], range(cut, len(X))
        if len(data) < _LEAST_ROWS:
            continue
        sure = [row for row in tail if out[row] or _is_summary(X[row], data, labelled[row])]
        for row in tail if sure else ():
            remark = np.isnan(X[row]).all()
            if row > sure[0] or labelled[row]:
                out[row] |= remark or any(_agrees(X[row], each) for each in _statistics(data))
        out[sure] = True


def _stands_out(row: Vector, data: Matrix) -> bool:
    return bool((np.abs(row) > np.nanmax(np.abs(data), axis=0)).any()) or _is_finer(row, data)


def _is_finer(row: Vector, data: Matrix) -> bool:
    return bool((_units(row) < np.min([_units(each) for each in data[-50:]], axis=0) / 20).any())


def _is_summary(row: Vector, data: Matrix, labelled: bool) -> bool:
    if _is_total(row, data, 1 if labelled else 2):
        return True
    if labelled and np.isfinite(row).sum() > 1:
        return any(_agrees(row, each) for each in _statistics(data))
    return (labelled or _is_finer(row, data)) and _agrees(row, np.nanmean(data, axis=0))


def _is_total(row: Vector, data: Matrix, least_beyond: int) -> bool:
    """Rates are averaged where amounts are added. Each added number may have been rounded."""
    summed = _near(row, np.nansum(data, axis=0), np.where(row % 1, np.sqrt(len(data)), 1))
    averaged = _near(row, np.nanmean(data, axis=0))
    beyond = (summed & (np.abs(row) > np.nanmax(np.abs(data), axis=0))).sum() >= least_beyond
    doubling = len(data) > 2 and _agrees(data[-1], np.nansum(data[:-1], axis=0))
    return bool(beyond and not doubling and (summed | averaged | np.isnan(row)).all())


def _statistics(data: Matrix) -> Iterator[Vector]:
    for statistic in (np.nanmean, np.nanmin, np.nanmax, np.nanmedian):
        yield statistic(data, axis=0)
    for ddof in (0, 1):
        yield (variance := np.nanvar(data, axis=0, ddof=ddof))
        yield np.sqrt(variance)
    yield np.isfinite(data).sum(axis=0).astype(np.float64)


def _agrees(row: Vector, expected: Vector) -> bool:
    near = _near(row, expected)
    return bool(near.any() and (near | np.isnan(row)).all())


def _near(row: Vector, expected: Vector, slack: Vector | float = 1) -> Mask:
    """Equal as far as the row's numbers are written out."""
    return np.asarray(np.abs(row - expected) <= slack * _units(row) / 2 + 1e-9 * np.abs(row))


def _units(row: Vector) -> Vector:
    """The value of each number's last decimal place."""
    places = (Decimal(written(value)).as_tuple().exponent for value in row)
    return np.array([10.0 ** min(place, 0) if isinstance(place, int) else 1.0 for place in places])
