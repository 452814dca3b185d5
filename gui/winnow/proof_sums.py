"""The running sums of the regret inequality, at a cost that does not grow with the run."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Indices, Matrix, Vector
from core.history import stride
from core.winnow.bound import Inequality, inequality
from core.winnow.run import WinnowRun


@dataclass(frozen=True, eq=False)
class Sampled:
    """The inequality after each of `steps` updates. The last is the step that was asked for."""

    steps: Indices
    terms: Inequality

    @property
    def thinned(self) -> bool:
        return len(self.steps) <= int(self.steps[-1])


class RunningSums:
    """Adds up every update, and keeps the sums at the same steps as a run's history does."""

    def __init__(self, run: WinnowRun) -> None:
        assert run.margin.weights is not None
        self.run, self._w_star = run, run.margin.weights
        self._steps: Indices = np.zeros(1, dtype=np.intp)
        self._sums: Matrix = np.zeros((1, 3))
        self._latest: tuple[int, Vector] = (0, self._sums[0])
        self._head_start = self._between(0, 0).head_start

    def upto(self, step: int) -> Sampled:
        while (following := self._steps[-1] + stride(int(self._steps[-1]))) <= step:
            self._sums = np.vstack([self._sums, self._at(following)])
            self._steps = np.append(self._steps, following)
        before = int(np.searchsorted(self._steps, step))
        earned, ideal, penalty = np.vstack([self._sums[:before], self._at(step)]).T
        steps = np.append(self._steps[:before], step)
        return Sampled(steps, Inequality(earned, ideal, penalty, self._head_start))

    def _at(self, step: int) -> Vector:
        kept = int(np.searchsorted(self._steps, step, side="right")) - 1
        done = int(self._steps[kept])
        sums: Vector = self._sums[kept]
        if done < self._latest[0] <= step:
            done, sums = self._latest
        if done < step:
            more = self._between(done, step)
            sums = sums + np.array([more.earned[-1], more.ideal[-1], more.penalty[-1]])
        self._latest = step, sums
        return sums

    def _between(self, done: int, step: int) -> Inequality:
        run = self.run
        rows, scores = (run.series[name].upto(step)[done + 1 :] for name in ("row", "score"))
        return inequality(run.problem, self._w_star, run.rate, rows.astype(np.intp), scores)
