"""One number for every step of a run, quick to draw however long the run is."""

import numpy as np

from stepglass.core.arrays import Indices, Vector, frozen

_BUCKET = 128
_LONG = 100_000  # values, past which copying them to make room would hold up a frame


class Series:
    """Append-only. One thread may append while others read what is already there."""

    def __init__(self, values: Vector, most: int = 0) -> None:
        """A long series takes room for its `most` values, which costs no memory until used."""
        self._most = most
        self._values = np.empty(0)
        self._length = 0
        # Where the least and the greatest value of each whole bucket are.
        self._extremes: Indices = np.empty((0, 2), dtype=np.intp)
        self.append(values)

    def append(self, values: Vector) -> None:
        start, end = self._length, self._length + len(values)
        if end > len(self._values):
            size = self._most if _LONG < end <= self._most else 2 * end
            room, extremes = np.empty(size), np.empty((size // _BUCKET, 2), np.intp)
            room[:start] = self._values[:start]
            extremes[: start // _BUCKET] = self._extremes[: start // _BUCKET]
            self._values, self._extremes = room, extremes
        self._values[start:end] = values
        first, last = start // _BUCKET, end // _BUCKET
        if last > first:
            whole = self._values[first * _BUCKET : last * _BUCKET]
            self._extremes[first:last] = first * _BUCKET + _extremes(whole, _BUCKET)
        self._length = end

    def prefix(self, step: int, most: int = 0) -> "Series":
        """States 0 to `step` as a new series. It has no spare room, so it copies to grow."""
        shorter = Series(np.empty(0), most)
        shorter._values, shorter._extremes = self._values[: step + 1], self._extremes
        shorter._length = step + 1
        return shorter

    def __getitem__(self, step: int) -> float:
        return float(self._values[: self._length][step])

    def upto(self, step: int) -> Vector:
        """The values of states 0 to `step`."""
        return frozen(self._values[: min(step + 1, self._length)])

    def outline(self, step: int, most: int) -> Indices:
        """About `most` states out of 0 to `step`: both ends, and each stretch's low and high."""
        values = self.upto(step)
        if len(values) <= most:
            return np.arange(len(values))
        candidates = np.arange(len(values)) if len(values) < _BUCKET * most // 4 else None
        if candidates is None:
            whole = len(values) // _BUCKET
            rest = np.arange(whole * _BUCKET, len(values))
            candidates = np.concatenate([self._extremes[:whole].ravel(), rest])
        # A power of two keeps the chosen states the same from one frame to the next.
        size = 1 << (2 * len(candidates) // most).bit_length()
        padded = np.pad(candidates, (0, -len(candidates) % size), mode="edge")
        chosen = padded[_extremes(values[padded], size).ravel()]
        return np.unique(np.concatenate([[0], chosen, [len(values) - 1]]))


def _extremes(values: Vector, size: int) -> Indices:
    buckets = values.reshape(-1, size)
    within = np.stack([buckets.argmin(axis=1), buckets.argmax(axis=1)], axis=1)
    return np.asarray(within + size * np.arange(len(buckets))[:, None])
