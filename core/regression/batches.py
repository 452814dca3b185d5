"""Which rows each step uses."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from stepglass.core.arrays import Indices, frozen


@dataclass(frozen=True)
class Batches:
    """Rows in file order or in a shuffle that is new each epoch. The last batch may be short."""

    rows: int
    size: int
    shuffle: bool = False
    seed: int = 0

    @property
    def full(self) -> bool:
        return self.size >= self.rows

    @property
    def per_epoch(self) -> int:
        return -(-self.rows // self.size)

    def select(self, step: int) -> slice | Indices:
        """What to index X and y with for step number `step`."""
        epoch, position = divmod(step - 1, self.per_epoch)
        span = slice(position * self.size, min((position + 1) * self.size, self.rows))
        if self.shuffle and not self.full:
            return _order(self.rows, self.seed, epoch)[span]
        return span

    def indices(self, step: int) -> Indices:
        rows = self.select(step)
        return np.arange(rows.start, rows.stop) if isinstance(rows, slice) else rows


@lru_cache(maxsize=8)
def _order(rows: int, seed: int, epoch: int) -> Indices:
    return frozen(np.random.default_rng([seed, epoch]).permutation(rows))
