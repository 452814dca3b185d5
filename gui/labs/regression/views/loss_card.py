"""The whole-data loss at every step, against the best possible."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from stepglass.core.arrays import Indices, Vector
from stepglass.core.regression.run import RegressionRun
from stepglass.gui.headless import comparisons
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.numbers import number
from stepglass.gui.headless.phases import has_shown
from stepglass.gui.labs.regression.comparisons import same_loss
from stepglass.gui.toolkit.plots.canvas import Canvas
from stepglass.gui.toolkit.plots.markers import RUN_SHAPES
from stepglass.gui.toolkit.plots.plot_card import PlotCard
from stepglass.gui.toolkit.plots.rulers import Axis
from stepglass.gui.toolkit.plots.ticks import Span, padded, step_span
from stepglass.gui.toolkit.widgets.look import colour, px, run_token
from stepglass.gui.toolkit.widgets.text import text_width

_DECADES_BELOW_START = 16  # a loss lower than this is rounding, and is drawn on the floor
_PREVIEW_STEPS = 200


class LossCard(PlotCard[RegressionRun]):
    key, title = "loss", mark("Loss")

    def __init__(self) -> None:
        super().__init__()
        self.curves: dict[int, tuple[Indices, Vector]] = {}  # by the run's place in the frame
        self._ahead: tuple[Indices, Vector] | None = None
        self._floor = 0.0

    def draw(self, frame: Frame[RegressionRun]) -> None:
        run, most = frame.run, max(self.plot.width() // 2, 200)
        self.curves = {
            index: other.curve(frame.step_of(other), most, "loss")
            for index, other in enumerate(frame.runs)
            if same_loss(run, other)
        }
        last, self._ahead = max(int(steps[-1]) for steps, _ in self.curves.values()), None
        if frame.previewing:
            last = max(2 * last, _PREVIEW_STEPS)
            self._ahead = run.curve(min(last, run.length), most, "loss")
        self._floor = max(run.loss_at(0) or 1.0, 1e-290) * 10.0**-_DECADES_BELOW_START
        losses = np.concatenate([values for _, values in self.curves.values()])
        least = 5 if frame.complete and frame.length <= 5 else 20
        thinned = any(len(steps) <= steps[-1] for steps, _ in self.curves.values())
        title = tr("step (thinned, highs and lows kept)") if thinned else tr("step")
        self.plot.set_axes(
            Axis(padded(*step_span(last, least), 0.015), title, "whole"),
            Axis(self._span(run, losses), tr(run.loss.title), "log"),
        )
        self.plot.paint(self._paint)
        asking = frame.view.ask and frame.cursor.phase and not has_shown(frame, "loss")
        self.note.set_text("?" if asking else number(run.loss_at(frame.step), 5))
        self.caption.set_text(" ".join(comparisons.not_drawn(len(frame.runs) - len(self.curves))))

    def _heights(self, losses: Vector) -> Vector:
        return np.log10(np.maximum(losses, self._floor))

    def _span(self, run: RegressionRun, losses: Vector) -> Span:
        heights = self._heights(losses)
        top = math.ceil(2 * heights.max() + 0.1) / 2
        if run.best is not None and run.best > 1e4 * self._floor:
            bottom = min(math.log10(run.best), heights.min())
        else:
            bottom = 3 * math.floor((heights.min() - 0.1) / 3)
        room = px(19) / max(self.plot.height() - px(64), px(20))  # for the label under the line
        return bottom - room * (top - bottom), top + room / 5 * (top - bottom)

    def _paint(self, canvas: Canvas) -> None:
        run = self.frame.run
        for step, _ in run.scenario.rate_changes:
            canvas.upright(step - 1, "muted", 1, "dot")
        best = canvas.y[0]
        if run.best is not None:
            best = max(float(self._heights(np.array(run.best))), best)
            if run.best > self._floor:
                canvas.level(best, "optimum")
            else:
                best = canvas.y[0]
        if self._ahead:
            canvas.line(self._ahead[0], self._heights(self._ahead[1]), colour("theta", 0.6), 2)
        for index, (steps, losses) in reversed(self.curves.items()):
            heights, token = self._heights(losses), run_token(index)
            canvas.line(steps, heights, token, 2)
            canvas.dots(steps[-1], heights[-1], token, 8, RUN_SHAPES[index])
            canvas.reserve(canvas.point(steps[-1], heights[-1]), 8)
        if run.best is not None:
            text = tr("best possible {value}", value=number(run.best, 5))
            if text_width(text) > canvas.box.width() - px(6):
                text = number(run.best, 5)
            canvas.centred(canvas.point(canvas.x[1], best) + QPointF(0, px(10)), text, "optimum")
