"""What moves over the loss surface: the paths, the gradient, and the start and the optimum."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from stepglass.core.regression.run import RegressionRun
from stepglass.core.regression.surface import Window
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.phases import has_shown
from stepglass.gui.labs.regression.views.framing import goal
from stepglass.gui.labs.regression.views.trail import Placing, Trail, draw_trail
from stepglass.gui.toolkit.plots.canvas import Canvas
from stepglass.gui.toolkit.plots.motion import Motion
from stepglass.gui.toolkit.widgets.look import px, run_token

_ARROW = 16, 48  # the gradient's arrow is three steps long, but within these many pixels


@dataclass(frozen=True)
class Marks:
    frame: Frame[RegressionRun]
    axes: list[int]
    trails: list[Trail]
    motion: Motion
    place: Placing
    window: Window | None  # None with a single parameter, where no arrow is needed
    draggable: bool

    def paint(self, canvas: Canvas) -> None:
        run, pointed = self.frame.run, self.frame.selection.theta
        star, start = self.place(np.array([goal(run)[self.axes], run.start[self.axes]]))
        if run.optimum is not None:
            canvas.pixel_dots(star[None], "optimum", 16, "star")
        for point in (star, start):
            canvas.reserve(QPointF(*point))
        if np.isfinite([star, start]).all() and (way := np.hypot(*(star - start))):
            canvas.reserve(QPointF(*(start + (star - start) / way * px(24))), 16)  # the path's way
        heads = [draw_trail(canvas, trail, self.place, self.motion) for trail in self.trails[::-1]]
        alone = len(self.trails) == 1 or bool(self.frame.cursor.phase)
        if heads[-1] is not None and self.window is not None and alone and self._gradient_shown():
            self._paint_gradient(canvas, self.window, heads[-1])
        if run.optimum is not None and canvas.box.contains(QPointF(*star)):
            text = tr("least squares")
            if not run.problem.quadratic.unique:
                text = tr("one of many optima")
            elif not run.unique:
                text = tr("an optimum of {loss}", loss=tr(run.loss.title))
            canvas.label(QPointF(*star), text, "optimum")
        if canvas.box.contains(QPointF(*start)):
            canvas.pixel_dots(start[None], "theta", 15, "ring")
            text = tr("start (drag me)") if self.draggable else tr("start")
            canvas.label(QPointF(*start), text, "theta")
        for trail, head in zip(self.trails, heads[::-1], strict=True):
            if head is not None and trail.name:
                canvas.label(head, trail.name, run_token(trail.index), optional=True)
        if pointed is not None and len(pointed) == len(run.start):
            canvas.pixel_dots(self.place(np.array(pointed)[None, self.axes]), "text", 11, "ring")

    def _gradient_shown(self) -> bool:
        frame = self.frame
        resting = not frame.cursor.phase and not frame.view.ask
        # With blocks of one step, it would cost a pass over a great many rows at every frame.
        if frame.stop or (frame.playing and frame.run.block == 1):
            return False
        return resting or has_shown(frame, "sum") or has_shown(frame, "gradient")

    def _paint_gradient(self, canvas: Canvas, window: Window, head: QPointF) -> None:
        run, step = self.frame.run, self.frame.step
        theta = run.theta(step)
        downhill = -run.gradient(theta, step + 1)[self.axes]
        if not (size := np.abs(downhill).max()):
            return
        downhill = downhill / size
        in_windows = float(np.abs(downhill / np.ptp([window.x, window.y], axis=1)).max())
        downhill /= in_windows
        here, there = self.place(theta[self.axes] + np.outer([0, 1e-3], downhill))
        if length := np.nan_to_num(np.hypot(*(there - here))):
            stride = 1e3 * float(length) * in_windows * float(size) * run.rate_at(step + 1)
            reach = min(max(3 * stride, px(_ARROW[0])), px(_ARROW[1]))
            reach *= self.motion.growth("sum", "gradient")
            tip = head + QPointF(*((there - here) / length * reach))
            canvas.arrow(head, tip, "gradient")
            canvas.reserve((head + tip) / 2, 22)
            ahead = not (run.batches.full or self.frame.cursor.phase)
            canvas.label(tip, tr("−∇L of the next batch") if ahead else "−∇L", "gradient", 3)
