"""Drawing in data coordinates, with sizes in zoomed logical pixels.

Lines keep their width on a HiDPI screen, stay vectors in an export, and survive coordinates as
large as a diverging run's.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice, product
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen, QPolygonF

from core.arrays import Matrix
from gui.plots import markers
from gui.plots.mapping import Mapping, clipped
from gui.plots.markers import Shape
from gui.plots.primitives import batch
from gui.plots.ticks import Span
from gui.widgets.look import colour, look, px, tint
from gui.widgets.text import CENTRE, draw_text, text_width

Paint: TypeAlias = str | QColor  # a token of the look, or a colour
Dash: TypeAlias = Literal["solid", "dash", "dot"]

_DASHES = {"dash": [4.0, 3.0], "dot": [0.5, 2.5]}
# Where a label is tried, in order, as multiples of its half size from its point.
_AROUND = ((1, 0), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1), (0, -1), (0, 1))


class Canvas(Mapping):
    def __init__(self, painter: QPainter, box: QRectF, x: Span, y: Span) -> None:
        super().__init__(box, x, y)
        self.painter = painter
        self.taken: list[QRectF] = []  # what later labels keep clear of
        self._dots: list[Matrix] = []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @cached_property
    def on_screen(self) -> bool:
        """False while drawing a vector file or an enlarged image, where nothing may be cached."""
        raster = self.painter.paintEngine().type() == QPaintEngine.Type.Raster
        ratio = self.painter.device().devicePixelRatioF()
        return raster and abs(self.painter.deviceTransform().m11() - ratio) < 1e-3

    def line(
        self, x: ArrayLike, y: ArrayLike, paint: Paint, width: float = 2, dash: Dash = "solid"
    ) -> None:
        self.pixel_line(self.to_pixels(x, y), paint, width, dash)

    def pixel_line(self, points: Matrix, paint: Paint, width: float, dash: Dash = "solid") -> None:
        if len(points) > 64:
            # Points within a pixel of the one before cost time and show nothing.
            cells = np.floor(points)
            moved = np.append(True, (cells[1:] != cells[:-1]).any(axis=1))
            moved[-1] = True
            points = points[moved]
        self.pixel_segments(points[:-1], points[1:], paint, width, dash)

    def segments(
        self,
        start: tuple[ArrayLike, ArrayLike],
        end: tuple[ArrayLike, ArrayLike],
        paint: Paint,
        width: float = 1.5,
        dash: Dash = "solid",
    ) -> None:
        self.pixel_segments(self.to_pixels(*start), self.to_pixels(*end), paint, width, dash)

    def pixel_segments(
        self, start: Matrix, end: Matrix, paint: Paint, width: float, dash: Dash = "solid"
    ) -> None:
        """Separate segments, which Qt strokes far faster than one wide path."""
        lines = clipped(start, end, self.box.adjusted(-20, -20, 20, 20))
        if len(lines):
            self.painter.setPen(_pen(paint, width, dash))
            self.painter.drawLines(*batch(QLineF, lines))

    def level(self, y: float, paint: Paint, width: float = 1.5, dash: Dash = "dash") -> None:
        if self.y[0] <= y <= self.y[1]:
            self.painter.setPen(_pen(paint, width, dash))
            self.painter.drawLine(self.point(self.x[0], y), self.point(self.x[1], y))

    def upright(self, x: float, paint: Paint, width: float = 1.5, dash: Dash = "dash") -> None:
        self.line((x, x), self.y, paint, width, dash)

    def dots(
        self, x: ArrayLike, y: ArrayLike, paint: Paint, size: float = 7, shape: Shape = "disc"
    ) -> None:
        if np.size(x):
            self.pixel_dots(self.to_pixels(x, y), paint, size, shape)

    def pixel_dots(self, points: Matrix, paint: Paint, size: float, shape: Shape = "disc") -> None:
        if not len(points):
            return
        self._dots.append(points)
        left, top, right, bottom = self._edges
        inside = (points >= (left - size, top - size)) & (points <= (right + size, bottom + size))
        draw = markers.stamp if self.on_screen else markers.trace
        draw(self.painter, points[inside.all(axis=1)], _colour(paint), size * look().zoom, shape)

    def bars(
        self, left: ArrayLike, right: ArrayLike, base: ArrayLike, top: ArrayLike, paint: Paint
    ) -> None:
        sides = np.empty((np.broadcast(left, right, base, top).size, 4))
        if not len(sides):
            return
        sides[:, 0], sides[:, 1], sides[:, 2], sides[:, 3] = left, base, right, top
        corners = np.minimum(np.maximum(sides.reshape(-1, 2), self._origin), (self.x[1], self.y[1]))
        pixels = ((corners - self._origin) * self.scale + self._corner).reshape(-1, 4)
        sides[:, :2] = np.minimum(pixels[:, :2], pixels[:, 2:])
        sides[:, 2:] = np.maximum(np.abs(pixels[:, 2:] - pixels[:, :2]), (1, 0))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(_colour(paint))
        self.painter.drawRects(*batch(QRectF, sides))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def fill(self, x: ArrayLike, y: ArrayLike, paint: Paint) -> None:
        points = np.clip(self.to_pixels(x, y), -1e5, 1e5)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(_colour(paint))
        self.painter.drawPolygon(QPolygonF([QPointF(*point) for point in points.tolist()]))

    def image(self, image: QImage, box: QRectF, smooth: bool) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        self.painter.drawImage(box, image)

    def arrow(self, start: QPointF, end: QPointF, paint: Paint, width: float = 2.5) -> None:
        """Between two pixel positions."""
        along = end - start
        length = math.hypot(along.x(), along.y())
        if length < 1:
            return
        unit = along * (min(px(4 * width + 1), length) / length)
        side = QPointF(-unit.y(), unit.x()) * 0.42
        self.painter.setPen(_pen(paint, width, "solid"))
        self.painter.drawLine(start, end - unit * 0.8)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(_colour(paint))
        self.painter.drawPolygon(QPolygonF([end, end - unit + side, end - unit - side]))

    def reserve(self, point: QPointF, size: float = 14) -> None:
        """Keep labels off a marker."""
        half = px(size) / 2
        self.taken.append(QRectF(point.x() - half, point.y() - half, 2 * half, 2 * half))

    def label(
        self, point: QPointF, text: str, token: str, gap: float = 9, optional: bool = False
    ) -> None:
        """Text beside a pixel position, clear of other text. An optional one must be, and close."""
        free = filter(
            self._is_free, self._around(point, text, gap, (1,) if optional else (1, 2, 3))
        )
        fallback = () if optional else self._around(point, text, gap, (1,))
        for box in islice(chain(free, fallback), 1):
            self.plate(box, text, token)

    def centred(
        self, point: QPointF, text: str, token: str, backed: bool = False, optional: bool = False
    ) -> None:
        """Text on a pixel position, moved only as far as it takes to keep it in the plot."""
        box = self._text_box(point, text)
        if optional and not self._is_free(box):
            return
        if backed:
            self.plate(box, text, token)
        else:
            draw_text(self.painter, box, text, token, CENTRE)
            self.taken.append(box)

    def stacked(
        self, point: QPointF, text: str, token: str, up: bool, backed: bool = False
    ) -> None:
        """Centred text that steps over what is in its way, and is left out if that is too much."""
        for lines in range(3):
            place = point + QPointF(0, px(16) * (-lines if up else lines))
            if self._is_free(self._text_box(place, text)):
                self.centred(place, text, token, backed)
                return

    def spotlight(self, x: ArrayLike, y: ArrayLike, text: str) -> None:
        """Ring one point and name it."""
        pixel = self.to_pixels(x, y)
        if self.box.contains(point := QPointF(*pixel[0])):
            self.pixel_dots(pixel, "text", 18, "ring")
            self.reserve(point, 20)
            self.label_among_dots(point, text, "text", 12)

    def label_among_dots(self, point: QPointF, text: str, token: str, gap: float = 9) -> None:
        """A label where it hides the fewest of the dots that have been drawn."""
        boxes = [box for box in self._around(point, text, gap, (1, 2)) if self._is_free(box)]
        if not (boxes and self._dots):
            self.label(point, text, token, gap)
        else:
            edges = np.array([(b.left(), b.top(), b.right(), b.bottom()) for b in boxes])[:, None]
            dots = np.concatenate(self._dots)[:: sum(map(len, self._dots)) // 500 + 1]
            under = (dots > edges[..., :2] - px(5)) & (dots < edges[..., 2:] + px(5))
            self.plate(boxes[under.all(axis=2).sum(axis=1).argmin()], text, token)

    def _is_free(self, box: QRectF) -> bool:
        return not any(map(box.intersects, self.taken))

    def _around(
        self, point: QPointF, text: str, gap: float, reaches: tuple[int, ...]
    ) -> Iterator[QRectF]:
        first = self._text_box(point, text)
        across, down = first.width() / 2 + px(gap), first.height() / 2 + px(gap)
        for reach, (x, y) in product(reaches, _AROUND):
            yield self._kept_inside(first, point.x() + x * across, point.y() + y * reach * down)

    def _text_box(self, centre: QPointF, text: str) -> QRectF:
        size = QRectF(0, 0, min(text_width(text) + px(6), self.box.width()), px(15))
        return self._kept_inside(size, centre.x(), centre.y())

    def _kept_inside(self, size: QRectF, x: float, y: float) -> QRectF:
        left, top, right, bottom = self._edges
        width, height = size.width(), size.height()
        x, y = min(max(x - width / 2, left), right - width), max(y - height / 2, top)
        return QRectF(x, min(y, bottom - height), width, height)

    def plate(self, box: QRectF, text: str, token: str) -> None:
        """Text on a patch of the card's colour, so that lines behind it do not cross it."""
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(tint("card", 0.9))
        self.painter.drawRoundedRect(box, px(3), px(3))
        draw_text(self.painter, box, text, token, CENTRE)
        self.taken.append(box)


def _colour(paint: Paint) -> QColor:
    return colour(paint) if isinstance(paint, str) else paint


def _pen(paint: Paint, width: float, dash: Dash) -> QPen:
    pen = QPen(_colour(paint), width * look().zoom)
    pen.setCapStyle(Qt.PenCapStyle.SquareCap if width < 2.4 else Qt.PenCapStyle.RoundCap)
    if dash != "solid":
        pen.setDashPattern(_DASHES[dash])
    return pen
