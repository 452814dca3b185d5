"""What to make a picture of, and at what size."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSize

from stepglass.gui.headless.frame import Frame, Run
from stepglass.gui.headless.lessons.lesson import Zoom
from stepglass.gui.shell.export.formats import Pixels
from stepglass.gui.shell.export.painting import LAB, WINDOW, Figure
from stepglass.gui.shell.window.main_window import MainWindow
from stepglass.gui.toolkit.plots.zooms import apply_zooms, zooms_of


@dataclass(frozen=True)
class Shot:
    """The part is laid out at its `natural` size, stretched to the shape of `size` and enlarged."""

    frame: Frame[Run]
    part: str
    natural: Pixels
    size: Pixels
    zooms: tuple[Zoom, ...] = ()

    def figure(self) -> Figure:
        (width, height), (least_width, least_height) = self.size, self.natural
        scale = min(width / least_width, height / least_height)
        figure = Figure(self.frame, self.part, QSize(round(width / scale), round(height / scale)))
        apply_zooms(figure.cards, self.zooms)
        return figure


def on_screen(window: MainWindow, part: str) -> Shot:
    """A part as the window shows it now, at the size that it has there."""
    lab, cards = window.lab, window.cards
    if part == LAB:
        size = lab.width() - lab.sidebar.width() * lab.sidebar.isVisible(), lab.height()
    else:
        widget = window if part == WINDOW else cards[part]
        size = widget.width(), widget.height()
    frame = replace(window.session.frame, playing=False, previewing=False)
    return Shot(frame, part, size, size, zooms_of(cards))
