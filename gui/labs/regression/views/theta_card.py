"""θ as it is trained and in the data's own units, with R²."""

from stepglass.core.regression.run import RegressionRun
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.numbers import number
from stepglass.gui.labs.regression import names
from stepglass.gui.toolkit.widgets.card import Card
from stepglass.gui.toolkit.widgets.small_table import Cell, SmallTable


class ThetaCard(Card[RegressionRun]):
    key, title = "theta", mark("Parameters θ")
    wordy = True

    def __init__(self) -> None:
        self.table = SmallTable()
        super().__init__(self.table)

    def draw(self, frame: Frame[RegressionRun]) -> None:
        run, problem = frame.run, frame.run.problem
        theta, scaled = run.theta(frame.step), run.scenario.scale != "none"
        columns = [(tr("trained"), theta, "theta")] * scaled
        columns.append(
            (tr("data units"), problem.to_original(theta), "text" if scaled else "theta")
        )
        if run.optimum is not None:
            heading = tr("optimum") if run.unique else tr("an optimum")
            columns.append((heading, problem.to_original(run.optimum), "optimum"))

        def row(index: int) -> list[Cell]:
            values = (Cell(number(vector[index], 5), token) for _, vector, token in columns)
            return [Cell(names.parameter(problem, index)), *values]

        headings = ["", *(heading for heading, _, _ in columns)]
        self.table.set_rows(
            headings, problem.parameters, row, optional=int(run.optimum is not None)
        )
        r_squared = problem.r_squared(theta)
        self.note.set_text("" if r_squared is None else f"R² = {number(round(r_squared, 12))}")
