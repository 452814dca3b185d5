"""What to make a picture of, and at what size."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

import pyqtgraph as pg  # isort: skip  # after PySide6, or it may choose another binding

from gui.figures.formats import Pixels
from gui.figures.painting import LAB, WINDOW, Figure
from gui.model.frame import Frame, Run
from gui.plots.plot import Plot
from gui.plots.ticks import Span
from gui.window.main_window import MainWindow

# The spans of each plot that the user has zoomed, by its card and its place among that card's.
Zooms: TypeAlias = Mapping[tuple[str, int], tuple[Span, Span]]


@dataclass(frozen=True)
class Shot:
    """The part is laid out at its `natural` size, stretched to the shape of `size` and enlarged."""

    frame: Frame[Run]
    part: str
    natural: Pixels
    size: Pixels
    zooms: Zooms = field(default_factory=dict)

    def figure(self) -> Figure:
        (width, height), (least_width, least_height) = self.size, self.natural
        scale = min(width / least_width, height / least_height)
        figure = Figure(self.frame, self.part, QSize(round(width / scale), round(height / scale)))
        for place, plot in _plots(figure.cards).items():
            if place in self.zooms:
                _zoom(plot, *self.zooms[place])
        return figure


def on_screen(window: MainWindow, part: str) -> Shot:
    """A part as the window shows it now, at the size that it has there."""
    lab = window.lab
    cards = {key: lab.stage.cards[key] for key in lab.stage.keys}
    if part == LAB:
        size = lab.width() - lab.sidebar.width() * lab.sidebar.isVisible(), lab.height()
    else:
        widget = window if part == WINDOW else cards[part]
        size = widget.width(), widget.height()
    plots = _plots(cards).items()
    zooms = {place: (plot.mapping.x, plot.mapping.y) for place, plot in plots if plot.zoomed}
    frame = replace(window.session.frame, playing=False, previewing=False)
    return Shot(frame, part, size, size, zooms)


def _plots(cards: Mapping[str, QWidget]) -> dict[tuple[str, int], Plot]:
    return {
        (key, index): plot
        for key, card in cards.items()
        for index, plot in enumerate(card.findChildren(Plot))
    }


def _zoom(plot: Plot, x: Span, y: Span) -> None:
    """As the wheel would."""
    box: Any = next(item for item in plot.scene().items() if isinstance(item, pg.ViewBox))
    box.setRange(xRange=x, yRange=y, padding=0)
    box.sigRangeChangedManually.emit(box.mouseEnabled())
