"""The loss surface in three dimensions, projected with NumPy so that it needs no OpenGL."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPen, QPolygonF

from stepglass.core.arrays import Matrix, Vector
from stepglass.core.regression.surface import levels
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.numbers import number
from stepglass.gui.labs.regression.view import TILTS, ZOOMS
from stepglass.gui.labs.regression.views.contours import rise
from stepglass.gui.labs.regression.views.landscape import Landscape
from stepglass.gui.toolkit.plots.canvas import Canvas
from stepglass.gui.toolkit.plots.ticks import ticks
from stepglass.gui.toolkit.widgets.look import SMALL, colour, metrics, px

_CELLS = 22  # along each side
_HEIGHT = 0.72  # of the box, whose floor is a unit square


class Relief:
    """A landscape seen through a camera: its turn and tilt in degrees, and its zoom."""

    def __init__(
        self, landscape: Landscape, camera: tuple[float, float, float], box: QRectF
    ) -> None:
        self.landscape = landscape
        turn, tilt = math.radians(camera[0]), math.radians(float(np.clip(camera[1], *TILTS)))
        self._right = np.array([math.cos(turn), -math.sin(turn)])
        self._away = np.array([math.sin(turn), math.cos(turn)])
        self._lift, self._lean = math.cos(tilt), math.sin(tilt)
        tall = 1.1 * self._lean + _HEIGHT * self._lift
        room = min((box.width() - px(50)) / 1.42, (box.height() - px(16)) / tall)
        self._size = max(room, 10) * float(np.clip(camera[2], *ZOOMS))
        self._centre = box.center()

    def on_surface(self, points: Matrix) -> Matrix:
        """The pixels of points of the slice. Those outside its window are NaN."""
        ground = self._ground(points)
        inside = (np.abs(ground) <= 0.5001).all(axis=1)
        pixels = np.full((len(points), 2), np.nan)
        heights = rise(self.landscape, self.landscape.heights(*points[inside].T))
        pixels[inside] = self._project(ground[inside], heights)
        return pixels

    def draw(self, canvas: Canvas, titles: tuple[str, str]) -> None:
        corners = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)])
        canvas.pixel_line(self._project(corners, np.zeros(5)), "data", 1)
        self._draw_mesh(canvas)
        landscape = self.landscape
        for level in levels(landscape.low, landscape.high, landscape.power):
            for line in map(self.on_surface, landscape.contour(level)):
                canvas.pixel_segments(line[:-1], line[1:], "contour", 1)
        self._draw_axes(canvas, corners[:4], titles)

    def _ground(self, points: Matrix) -> Matrix:
        (x0, x1), (y0, y1) = self.landscape.window.x, self.landscape.window.y
        with np.errstate(over="ignore"):
            return np.asarray((points - (x0, y0)) / (x1 - x0, y1 - y0) - 0.5)

    def _project(self, ground: Matrix, heights: Vector) -> Matrix:
        up = ground @ self._away * self._lean + (heights - 0.3) * _HEIGHT * self._lift
        x = self._centre.x() + px(10) + ground @ self._right * self._size
        return np.stack([x, self._centre.y() - up * self._size], axis=-1)

    def _draw_mesh(self, canvas: Canvas) -> None:
        """Far cells first, so that near ones cover them."""
        xs, ys = np.meshgrid(*self.landscape.window.grid(_CELLS + 1))
        heights = rise(self.landscape, self.landscape.heights(xs, ys)).ravel()
        ground = self._ground(np.column_stack([xs.ravel(), ys.ravel()]))
        points = [QPointF(x, y) for x, y in self._project(ground, heights).tolist()]
        firsts = np.arange(len(points)).reshape(xs.shape)[:-1, :-1].ravel()
        shades = 0.12 + 0.88 * ((heights[firsts] + heights[firsts + _CELLS + 2]) / 2) ** 0.6
        order = np.argsort(-(ground[firsts] @ self._away))
        painter = canvas.painter
        painter.setPen(QPen(colour("contour", 0.45), 0 if canvas.on_screen else 0.6))
        for first, shade in zip(
            firsts[order].tolist(), shades[order].round(2).tolist(), strict=True
        ):
            painter.setBrush(colour("high", shade))
            cell = (first, first + 1, first + _CELLS + 2, first + _CELLS + 1)
            painter.drawConvexPolygon(QPolygonF([points[corner] for corner in cell]))

    def _draw_axes(self, canvas: Canvas, corners: Matrix, titles: tuple[str, str]) -> None:
        """Along the two nearest edges of the floor, and up from its leftmost corner."""
        window, near = self.landscape.window, corners[(corners @ self._away).argmin()]
        for axis, (span, title) in enumerate(zip((window.x, window.y), titles, strict=True)):
            marks = [
                ((v - span[0]) / (span[1] - span[0]) - 0.5, t) for v, t in ticks(span, 4, "linear")
            ]
            ground = near * 1.36
            ground[axis] = 0
            outward = np.sign(ground @ self._right) * metrics(SMALL).horizontalAdvance(title) / 2
            x, y = self._project(ground, np.zeros(()))
            canvas.centred(QPointF(x + outward * 0.9, y + px(13)), title, "muted")
            for place, text in marks:
                ground = near * 1.14
                ground[axis] = place
                point = QPointF(*self._project(ground, np.zeros(())))
                canvas.centred(point, text, "muted", optional=True)
        post = corners[(corners @ self._right).argmin()]
        foot, top = self._project(np.array([post, post]), np.array([0.0, 1.0]))
        canvas.pixel_line(np.array([foot, top]), "data", 1)
        text = tr("loss {value}", value=number(self.landscape.high, 3))
        canvas.label(QPointF(*top), text, "muted", 3)
