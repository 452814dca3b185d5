"""The quantities of one step of gradient descent, at a cost that does not grow with the table."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from stepglass.core.arrays import Indices, Matrix, Vector
from stepglass.core.regression.run import RegressionRun
from stepglass.gui.headless import names
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.pages.equations import EQUATIONS
from stepglass.gui.headless.pages.page import (
    Columns,
    Page,
    Quantity,
    Rows,
    by_column,
    by_row,
    scalar,
)

_BY_HAND_CELLS = 20_000  # up to here, sums are taken from the very numbers on the board


class DescentStep:
    """Step `number`. In the `turned` layout the table's rows are columns, with the bias last."""

    def __init__(self, run: RegressionRun, number: int, turned: bool) -> None:
        self.run, self.number, self.turned = run, number, turned
        self.problem = problem = run.problem
        self._used = used = run.batches.select(number)
        self.rows = Rows(range(used.start, used.stop) if isinstance(used, slice) else used)
        self.one = len(self.rows) == 1
        self.before = run.state(number - 1)
        n = problem.parameters
        self._order = order = (np.arange(n) + (turned and problem.bias)) % n
        self.columns = Columns(
            n,
            lambda i: names.parameter(problem, int(order[i])),
            lambda i: int(order[i]) + (not problem.bias),
        )
        self._small = len(self.rows) * n <= _BY_HAND_CELLS

    def page(
        self, equation: str, sentence: str, *terms: Quantity | str, code: tuple[str, ...] = ()
    ) -> Page:
        """A page with the form of the equation that suits this batch and layout."""
        forms = [f"{equation} one"] * self.one + [f"{equation} turned"] * self.turned + [equation]
        if equation == "batch" and self.turned:
            forms = ["batch turned"]
        chosen = next(EQUATIONS[form] for form in forms if form in EQUATIONS)
        first_weight = int(self.problem.bias and not self.turned)
        return Page(self.rows, self.columns, chosen, sentence, terms, code, start=(0, first_weight))

    def vector(self, key: str, symbol: str, values: Vector, token: str, meaning: str) -> Quantity:
        return by_column(key, symbol, values[self._order], token, meaning)

    @property
    def data(self) -> Quantity:
        """The features as the table has them."""
        bias = (len(self.columns) - 1 if self.turned else 0) if self.problem.bias else None
        return self._laid(Quantity("data", tr("data"), "ji", self._unscaled, without=bias))

    @property
    def scaling(self) -> tuple[Quantity, Quantity]:
        pad, scaling = [0.0] * self.problem.bias, self.problem.scaling
        return (
            self.vector("mean", "μ", np.concatenate([pad, scaling.shift]), "text", ""),
            self.vector("std", "σ", np.concatenate([pad, scaling.divisor]), "text", ""),
        )

    @property
    def X(self) -> Quantity:
        key = "x" if self.one else "X"
        return self._laid(Quantity(key, key, "ji", self._cells))

    @property
    def y(self) -> Quantity:
        target = self.run.scenario.data.target
        made = by_row("y", "y", lambda js: self.problem.y[self.rows.at(js)], meaning=target)
        return self._laid(made)

    @property
    def theta(self) -> Quantity:
        return self.vector("theta", "θ", self.before.theta, "theta", "")

    @property
    def y_hat(self) -> Quantity:
        return self._laid(by_row("y_hat", "ŷ", self._predictions, "prediction", tr("prediction")))

    @property
    def r(self) -> Quantity:
        return self._laid(by_row("r", "ŷ − y", self._residuals, "residual", tr("residual")))

    @property
    def k(self) -> Quantity:
        return self._laid(by_row("k", "k", self._slopes, "residual"))

    @property
    def kX(self) -> Quantity:
        def products(js: Indices, is_: Indices) -> Matrix:
            return self._slopes(js)[:, None] * self._cells(js, is_)

        return self._laid(Quantity("kX", "k ⊙ X", "ji", products))

    @property
    def g(self) -> Quantity:
        meaning = tr("gradient") if self.one else tr("sum of gradients")
        made = self.vector("g", "g", self.gradient, "gradient", meaning)
        return made if self.one or self.turned else replace(made, axes="1i")

    @property
    def g_down(self) -> Quantity:
        return self.g if self.one or self.turned else self.g.turned()

    @property
    def m(self) -> Quantity:
        return scalar("m", "m", len(self.rows), meaning=tr("rows"))

    @property
    def L(self) -> Quantity:
        if self.run.batches.full and not self._small:
            value = self.run.loss_at(self.number - 1)
        else:
            with np.errstate(all="ignore"):
                value = self.run.loss.value(self._all_residuals())
        return scalar("L", "L", value, meaning=tr("loss"))

    @cached_property
    def gradient(self) -> Vector:
        """g, with the bias first."""
        with np.errstate(all="ignore"):
            if self._small:
                X: Matrix = self.problem.X[self._used]
                return self.run.loss.slope(self._all_residuals()) @ X
            return self.run.gradient(self.before.theta, self.number) * len(self.rows)

    def _laid(self, quantity: Quantity) -> Quantity:
        """A quantity of the batch's rows, in the shape that this layout gives it."""
        table = quantity.axes == "ji"
        if self.one:
            return replace(quantity, axes="i1" if table else "11")
        return replace(quantity, axes="ij" if table else "1j") if self.turned else quantity

    def _cells(self, js: Indices, is_: Indices) -> Matrix:
        return self.problem.X[self.rows.at(js)[:, None], self._order[is_]]

    def _unscaled(self, js: Indices, is_: Indices) -> Matrix:
        dataset = self.problem.dataset
        few = replace(dataset, rows=dataset.rows[self.rows.at(js)])
        found = np.empty((len(js), len(is_)))
        for place, index in enumerate(self._order[is_].tolist()):
            values = few.feature(index - self.problem.bias)
            # With no row dropped, a data set hands out its columns as the table has them.
            found[:, place] = values if few.dropped else values[few.rows]
        return found

    def _predictions(self, js: Indices) -> Vector:
        X: Matrix = self.problem.X[self.rows.at(js)]
        return X @ self.before.theta

    def _residuals(self, js: Indices) -> Vector:
        return self._predictions(js) - self.problem.y[self.rows.at(js)]

    def _slopes(self, js: Indices) -> Vector:
        return self.run.loss.slope(self._residuals(js))

    def _all_residuals(self) -> Vector:
        X: Matrix = self.problem.X[self._used]
        return X @ self.before.theta - self.problem.y[self._used]
