"""A card built around one plot."""

from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from stepglass.gui.headless.frame import Frame, R
from stepglass.gui.toolkit.plots.motion import Motion
from stepglass.gui.toolkit.plots.plot import Plot
from stepglass.gui.toolkit.plots.rulers import Axis
from stepglass.gui.toolkit.widgets.card import Card


class PlotCard(Card[R]):
    def __init__(
        self,
        zoom: tuple[bool, bool] = (False, False),
        above: QWidget | None = None,
        below: QWidget | None = None,
    ) -> None:
        self.plot = Plot(zoom)
        super().__init__(_stacked(above, self.plot, below) if above or below else self.plot)
        self.plot.on_reshape = self.redraw
        self.motion = Motion(self)
        self.motion.valueChanged.connect(self.plot.repaint_soon)

    @property
    def dragging(self) -> bool:
        return self.plot.dragging

    def show_frame(self, frame: Frame[R]) -> None:
        self.motion.follow(frame)
        self.plot.holding = frame.playing
        if self.needs_run and not frame.runs:
            self.plot.set_axes(Axis((0, 1)), Axis((0, 1)))
            self.plot.paint(lambda _: None)
        super().show_frame(frame)

    def redraw(self) -> None:
        """What is drawn, and what the card says about it, can depend on the plot's size."""
        if hasattr(self, "frame") and (self.frame.runs or not self.needs_run):
            self.draw(self.frame)


def _stacked(above: QWidget | None, plot: Plot, below: QWidget | None) -> QWidget:
    body = QWidget()
    column = QVBoxLayout(body)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    for widget, stretch in ((above, 2), (plot, 3), (below, 0)):
        if widget is not None:
            column.addWidget(widget, stretch)
    return body
