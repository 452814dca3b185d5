"""The path of θ, drawn the same way on the map, the relief and the one-parameter curve."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from PySide6.QtCore import QPointF

from stepglass.core.arrays import Indices, Matrix
from stepglass.core.regression.run import RegressionRun
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.numbers import number
from stepglass.gui.toolkit.plots.canvas import Canvas
from stepglass.gui.toolkit.plots.markers import RUN_SHAPES
from stepglass.gui.toolkit.plots.motion import Motion
from stepglass.gui.toolkit.widgets.look import colour, px, run_token

Placing: TypeAlias = Callable[[Matrix], Matrix]  # from points of the slice to pixels


@dataclass(frozen=True)
class Trail:
    """One run's way so far, in the parameters on show."""

    index: int  # among the frame's runs
    name: str  # empty when there is no other run
    steps: Indices
    points: Matrix
    ahead: Matrix | None  # the whole path, during a drag

    @property
    def thinned(self) -> bool:
        return len(self.steps) <= int(self.steps[-1])


def trail_of(frame: Frame[RegressionRun], index: int, name: str, axes: list[int]) -> Trail:
    run = frame.runs[index]
    steps, thetas = run.path(frame.step_of(run))
    ahead = run.history.upto(run.length)[1][:, axes] if frame.previewing and not index else None
    return Trail(index, name, steps, thetas[:, axes], ahead)


def draw_trail(canvas: Canvas, trail: Trail, place: Placing, motion: Motion) -> QPointF | None:
    """Returns where θ is, if that is in view."""
    token, shape = run_token(trail.index), RUN_SHAPES[trail.index]
    if trail.ahead is not None:
        canvas.pixel_line(place(trail.ahead), colour(token, 0.6), 2)
    points = trail.points
    if motion.stepped_forward and len(points) > 1 and trail.steps[-1] == motion.step:
        points = np.vstack([points[:-1], motion.blend(points[-2], points[-1])])
    pixels = place(points)
    canvas.pixel_line(pixels, token, 2 if trail.index else 2.3)
    if len(pixels) > 1:
        first = pixels[:200]
        apart = np.hypot(*np.diff(first, axis=0).T) > px(7)
        canvas.pixel_dots(first[:-1][apart], token, 5.5, shape)
    head = QPointF(*pixels[-1])
    if np.isnan(pixels[-1]).any() or not canvas.box.contains(head):
        _point_to(canvas, trail, pixels[-1], token)
        return None
    canvas.pixel_dots(pixels[-1:], "card", 15, shape)
    canvas.pixel_dots(pixels[-1:], token, 11.5, shape)
    canvas.reserve(head)
    return head


def _point_to(canvas: Canvas, trail: Trail, pixel: Matrix, token: str) -> None:
    """An arrow at the plot's edge towards a θ that has left it."""
    box = canvas.box
    where = ", ".join(number(value, 3) for value in trail.points[-1])
    text = f"{trail.name}: " * bool(trail.name) + tr("θ is at ({where})", where=where)
    if np.isnan(pixel).any():
        canvas.label(box.bottomLeft(), text, token)
        return
    along = pixel - (box.center().x(), box.center().y())
    along /= np.abs(along / np.maximum(np.array(box.size().toTuple()) / 2 - px(6), 1)).max()
    tip = box.center() + QPointF(*along)
    tail = tip - QPointF(*(along / np.hypot(*along) * px(34)))
    canvas.arrow(tail, tip, token, 3.5)
    canvas.reserve((tip + tail) / 2, 34)
    canvas.label(tail, text, token)
