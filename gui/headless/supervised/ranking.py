"""Features in the order of how much they matter."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stepglass.core.arrays import Indices, Matrix, Vector
from stepglass.core.data.dataset import Dataset
from stepglass.gui.headless.supervised.titles import column_title, feature_titles


@dataclass(frozen=True, eq=False)
class Ranking:
    """Entry 0 is the largest. `values` has a row for each set of weights, and is in that order."""

    names: Sequence[str]  # in the features' own order
    order: Indices
    values: Matrix

    def name(self, rank: int) -> str:
        return self.names[int(self.order[rank])]


def ranked(dataset: Dataset, weights: Sequence[Vector], by_column: bool) -> Ranking:
    """By the size of the first weights, and where those tie, of the others.

    `by_column` adds up the sizes of the weights that come from one column of the table.
    """
    columns, owners = dataset.columns
    titles = tuple(column_title(dataset.data, name) for name in columns) if by_column else None
    values = np.array(weights)
    if by_column:
        values = np.array([np.bincount(owners, np.abs(each), len(columns)) for each in values])
    sizes = np.abs(np.nan_to_num(values))
    order = np.lexsort((-sizes[1:].sum(axis=0), -sizes[0]))
    return Ranking(titles or feature_titles(dataset), order, values[:, order])


def has_words(dataset: Dataset) -> bool:
    """Whether some column has become several features."""
    return len(dataset.columns[0]) < len(dataset.features)
