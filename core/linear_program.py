"""What `core` asks of a solver of linear programmes, which the application brings."""

from typing import Protocol, TypeAlias

from stepglass.core.arrays import Matrix, Vector

Limits: TypeAlias = tuple[Vector, Vector]  # the low ones and the high ones
MOST_CELLS = 3_000_000  # in one programme


class GaveUp(Exception):
    """The programme needs more work than the solver may do."""


class Solver(Protocol):
    def maximize(self, gain: Vector, A: Matrix, rows: Limits, columns: Limits) -> Limits:
        """The x of most gain·x with Ax and x inside their limits, and the row duals."""
