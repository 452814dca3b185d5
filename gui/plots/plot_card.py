"""A card whose body is one plot."""

from gui.model.frame import R
from gui.plots.plot import Plot
from gui.widgets.card import Card


class PlotCard(Card[R]):
    def __init__(self, zoom: tuple[bool, bool] = (False, False)) -> None:
        self.plot = Plot(zoom)
        super().__init__(self.plot)
        self.plot.on_reshape = self._redraw

    def _redraw(self) -> None:
        """What is drawn, and what the card says about it, can depend on the plot's size."""
        if hasattr(self, "frame") and (self.frame.runs or not self.needs_run):
            self.draw(self.frame)
