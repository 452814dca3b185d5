"""Rows that sum up the data and are not part of it, known by their arithmetic.

Leaving out a true row would be as wrong as learning from a total, and small whole numbers agree
with some statistic all too easily. So each rule asks for a second sign besides the agreement.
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


def summary_rows(columns: Sequence[Values], typed: Sequence[int], numbered: bool) -> list[int]:
    """Their places. `typed` columns hold numbers or dates; the first may be of row numbers."""
    measured = [columns[at] for at in typed if at < len(columns)][:_MOST_COLUMNS]
    mark = leading_mark(measured) or "."
    numbers = [values.per_row(leading_mark([values]) or mark) for values in measured]
    numbers = [each for each in numbers if np.isfinite(each).any()]
    if not numbers or len(numbers[0]) <= _LEAST_ROWS:
        return []
    X = np.array(numbers).T
    out = np.zeros(len(X), bool)
    out[0] = numbered and _numbers_the_columns(X)
    # Empty columns and overflow give NaN, which agrees with nothing.
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        out[_labelled_totals(X, _labelled(columns, _TOTAL))] = True
        named = _labelled(columns, _STATISTIC, once=True)
        _mark_tail(X, out, named)
    return np.flatnonzero(out).tolist()


def _numbers_the_columns(X: Matrix) -> bool:
    """Forms print 1, 2, 3… under the header, and then number their rows from 1 again."""
    return X.shape[1] > 1 and [*X[0], X[1, 0]] == [*range(1, X.shape[1] + 1), 1]


def _labelled(columns: Sequence[Values], label: re.Pattern[str], once: bool = False) -> Mask:
    """Rows with such a word. With `once`, not one that recurs, as the grade "average" does."""
    found = np.zeros(len(columns[0].cells), bool)
    for values in columns[:_MOST_COLUMNS]:
        words = np.flatnonzero(values.words & ((values.counts == 1) | (not once)))
        if len(words) > 5000:  # names, of which only the first and last are worth the time
            words = words[np.r_[0, -_TAIL:0]]
        hits = np.zeros(len(values.texts))
        hits[[at for at in words if label.match(folded(values.texts[at]))]] = 1
        if hits.any():
            found |= values.cells.spread(hits, bulk=0) > 0
    return found


def _labelled_totals(X: Matrix, labelled: Mask) -> list[int]:
    """Of all rows, or of those between this label and the one before or after."""
    rows, found = np.flatnonzero(labelled).tolist(), []
    if 0 < len(rows) <= _MOST_LABELLED:
        whole = X[~labelled]
        for before, row, after in zip([-1, *rows], rows, [*rows[1:], len(X)], strict=False):
            groups = X[before + 1 : row], X[row + 1 : after], whole
            if any(len(group) > 1 and _is_total(X[row], group, 1) for group in groups):
                found.append(row)
    return found if 4 * len(found) > 3 * len(rows) else []  # or "Total" is only a name here


def _mark_tail(X: Matrix, out: Mask, named: Mask) -> None:
    """Statistics below the data, and the remarks below those."""
    first = max(len(X) - _TAIL, _LEAST_ROWS)
    for cut in range(first, len(X)):
        if named[cut] or _stands_out(X[cut], X[max(cut - 200, 0) : cut]):
            data = X[:cut][~out[:cut]]
            if len(data) >= _LEAST_ROWS:
                out[cut:] |= _summaries(X[cut:], data, named[cut:], bool(out[first:].any()))
    for row in range(first + 1, len(X)):
        out[row] |= out[row - 1] and np.isnan(X[row]).all()


def _summaries(tail: Matrix, data: Matrix, named: Mask, expected: bool) -> Mask:
    """Which rows directly below the data sum it up."""
    statistics, found, likely = list(_statistics(data)), [], []
    for row, has_name in zip(tail, named, strict=True):
        mean = _is_finer(row, data) and _agrees(row, statistics[0])
        found.append(mean or _is_total(row, data, 2))
        likely.append(has_name and any(_agrees(row, each) for each in statistics))
        if not (found[-1] or likely[-1]):
            break
        # A name in place of a row's number, or a decimal that no value has.
        signs = np.isnan(row[0]) and np.isfinite(data[:, 0]).all(), _is_finer(row, data, 1)
        expected |= likely[-1] and any(signs)
    if expected or any(found) or sum(likely) > 1:
        found = list(np.logical_or(found, likely))
    return np.pad(found, (0, len(tail) - len(found)))


def _stands_out(row: Vector, data: Matrix) -> bool:
    return bool((np.abs(row) > np.nanmax(np.abs(data), axis=0)).any()) or _is_finer(row, data)


def _is_finer(row: Vector, data: Matrix, decimals: int = 2) -> bool:
    usual = np.min([_units(each) for each in data[-50:]], axis=0)
    return bool((_units(row) < 2 * usual / 10**decimals).any())


def _is_total(row: Vector, data: Matrix, least_beyond: int) -> bool:
    """Rates are averaged where amounts are added. Each added number may have been rounded."""
    summed = _near(row, np.nansum(data, axis=0), np.where(row % 1, np.sqrt(len(data)), 1))
    averaged = _near(row, np.nanmean(data, axis=0))
    beyond = summed & (np.abs(row) > np.nanmax(np.abs(data), axis=0))
    # Columns that are multiples of each other agree or not together, and count as one.
    shares = np.nan_to_num(data[-50:, beyond] / row[beyond], posinf=0, neginf=0)
    enough = beyond.any() and np.linalg.matrix_rank(shares, rtol=1e-3) >= least_beyond
    doubling = len(data) > 2 and _agrees(data[-1], np.nansum(data[:-1], axis=0))
    return bool(enough and not doubling and (summed | averaged | np.isnan(row)).all())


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
