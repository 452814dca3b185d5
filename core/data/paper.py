"""What the problems that are small enough for paper have in common."""

import numpy as np
from numpy.typing import ArrayLike

from stepglass.core.arrays import Mask, Matrix, Vector
from stepglass.core.data.source import Data
from stepglass.core.data.table import Table, numbers

PAPER = "practice"  # the name of their tables
DRAWS = 512  # of candidates at a time
MOST_ROUNDS = 400


def is_short(values: ArrayLike, decimals: int = 4) -> Mask:
    """For each entry of the first axis, whether all of its numbers end within these decimals."""
    scaled = np.asarray(values) * 10**decimals
    ends = np.abs(scaled - scaled.round()) < 1e-7
    return np.asarray(ends.reshape(len(ends), -1).all(axis=1))


def has_distinct_rows(X: Matrix) -> Mask:
    """For each of a stack of tables of small whole numbers, whether no row is there twice."""
    codes = np.sort(X @ 100.0 ** np.arange(X.shape[-1]), axis=-1)
    return np.asarray((np.diff(codes) != 0).all(axis=-1))


def paper_data(X: Matrix, y: Vector) -> Data:
    names = ("x",) if X.shape[1] == 1 else tuple(f"x{i + 1}" for i in range(X.shape[1]))
    table = Table([*map(numbers, names, X.T + 0.0), numbers("y", y)])
    return Data(table, PAPER, "generated", "y", names)
