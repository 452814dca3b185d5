"""The folded rows that Winnow trains on."""

import numpy as np

from stepglass.core import limits
from stepglass.core.arrays import Indices, Matrix, Vector, frozen
from stepglass.core.data import scaling
from stepglass.core.data.classes import labels
from stepglass.core.data.dataset import select
from stepglass.core.refusal import Reason, Refusal
from stepglass.core.winnow.scenario import WinnowScenario

_LARGEST = 1e152  # the perceptron's scores are of the size of ρ²


class WinnowProblem:
    """Z has a column for each feature, then the bias. Signed weights need no second copy of it."""

    def __init__(self, scenario: WinnowScenario) -> None:
        data = scenario.data
        self.key = self.key_of(scenario)
        scale, self.bias = _preparation(scenario)
        self.dataset = dataset = select(data, limits.WINNOW_FEATURES)
        self.labels = labels(data.table[data.target], dataset.values(data.target), data.positive)
        self.y = frozen(self.labels.y)
        features = dataset.matrix()
        scaling.check_magnitude(dataset.names, features, _LARGEST)
        if not features.any():
            raise Refusal(Reason.ALL_ZERO)
        m, n = features.shape
        self.scaling = scaling.unscaled(n)
        if scale == "range":
            self.scaling = scaling.to_range(features, self.bias, keep=dataset.one_hot)
            self.scaling.apply_in_place(features)
        Z = np.ones((m, n + self.bias))
        Z[:, :n] = features
        Z *= self.y[:, None]
        Z += 0.0  # −0 becomes 0
        self.Z: Matrix = frozen(Z)
        self.rho = float(max(Z.max(), -Z.min()))
        self.zero_rows: Indices = np.flatnonzero(~Z.any(axis=1))  # no w can satisfy these

    @staticmethod
    def key_of(scenario: WinnowScenario) -> tuple[object, ...]:
        """Equal for scenarios that train on the same Z."""
        data = scenario.data
        return data.table, data.target, data.features, data.positive, _preparation(scenario)

    @property
    def rows(self) -> int:
        return len(self.y)

    @property
    def columns(self) -> int:
        return int(self.Z.shape[1])

    @property
    def majority_errors(self) -> int:
        """The rows that always guessing the larger class gets wrong."""
        positives = int(np.count_nonzero(self.y > 0))
        return min(positives, self.rows - positives)

    def boundary(self, direction: Vector) -> tuple[float, Vector]:
        """The bias and weights, in the data's own units, of the score x ↦ ⟨direction, x⟩."""
        n = self.columns - self.bias
        return self.scaling.to_original(direction[n] if self.bias else 0.0, direction[:n])


def doubled(z: Matrix) -> Matrix:
    """(z, −z), for one row or many: a weight on the second half acts as a negative weight."""
    return np.concatenate([z, 0.0 - z], axis=-1)


def net(w: Vector) -> Vector:
    """Each column's + weight less its − weight, so that ⟨w, (z, −z)⟩ = ⟨net(w), z⟩."""
    half = len(w) // 2
    return w[:half] - w[half:]


def on_simplex(direction: Vector, signed: bool) -> Vector | None:
    """The point of the simplex that scores like `direction`, if there is one."""
    if not direction.any() or (not signed and direction.min() < 0):
        return None
    w = np.maximum(doubled(direction), 0) if signed else direction
    return w / float(w.sum())


def _preparation(scenario: WinnowScenario) -> tuple[str, bool]:
    if scenario.learner.thresholded:  # its threshold is its bias
        return "none", False
    return scenario.scale, scenario.bias
