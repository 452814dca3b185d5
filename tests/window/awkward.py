"""Tables that are legal and unkind. The last column is the target."""

import numpy as np

from stepglass.core.data.source import Data
from stepglass.core.data.table import Table, numbers

_A = np.array([1.0, 2, 3, 4, 6, 7])
_B = np.array([2.0, -1, 0, 5, 3, 1])
_Y = np.array([-1.0, -1, -1, 1, 1, 1])
_WIDE = np.random.default_rng(0).integers(0, 2, (9, 3))

COLUMNS = {
    "one row": {"a": [2.0], "b": [3.0], "y": [1.0]},
    "one column": {"a": _A, "y": _Y},
    "constant y": {"a": _A, "y": np.full(6, 5.0)},
    "zero y": {"a": _A, "b": _B, "y": np.zeros(6)},
    "constant column": {"a": np.full(6, 3.0), "y": _Y},
    "zero column": {"a": _A, "b": np.zeros(6), "y": _Y},
    "duplicate columns": {"a": _A, "b": _A, "y": _Y},
    "more columns than rows": {**{f"x{i}": x for i, x in enumerate(_WIDE)}, "y": [1, -1, 1]},
    "tiny x": {"a": _A * 1e-150, "b": _B * 1e-150, "y": _Y},
    "huge x": {"a": _A * 1e149, "b": _B * 1e149, "y": _Y},
    "tiny x, huge y": {"a": _A * 1e-150, "y": _Y * 1e149},
    "huge x, tiny y": {"a": _A * 1e149, "y": _Y * 1e-150},
    "tiny and huge x": {"a": _A * 1e-150, "b": _B * 1e149, "y": _Y},
    "far from zero": {"a": _A + 1e15, "b": _B + 1e15, "y": _Y + 1e15},
    "zero row": {"a": [0, 1, 0, 1], "b": [0, 0, 1, 1], "y": [1, 1, -1, 1]},
    "contradictory labels": {"a": [1, 1, 0, 0], "b": [0, 0, 1, 1], "y": [1, -1, 1, -1]},
    "odd names": {"<b>$x_{1}$ & \\ {0} %s": _A, "two\nlines": _B, "long " * 60: _Y},
}


def awkward_data(name):
    table = Table(numbers(title, values) for title, values in COLUMNS[name].items())
    return Data(table, name, "file", table.names[-1], table.names[:-1])
