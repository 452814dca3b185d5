"""The key of a heat map: its colours, between the least and the greatest value."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from stepglass.gui.toolkit.widgets.look import colour, line_px, look_key, px
from stepglass.gui.toolkit.widgets.text import LEFT, RIGHT, draw_text, text_width


class ScaleBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: tuple[str, str, tuple[str, ...], object] = ("", "", (), None)

    def show_range(self, low: str, high: str, tokens: tuple[str, ...]) -> None:
        if (shown := (low, high, tokens, look_key())) != self.shown:
            self.shown = shown
            self.setFixedHeight(line_px(15))
            self.update()

    def show_text(self, text: str) -> None:
        """In place of a range that has only one value."""
        self.show_range(text, "", ())

    def paintEvent(self, event: QPaintEvent) -> None:
        low, high, tokens, _ = self.shown
        with QPainter(self) as painter:
            if not tokens:
                draw_text(painter, QRectF(self.rect()).adjusted(px(6), 0, 0, 0), low, "muted")
                return
            # The bar stays where it is as the numbers change, unless they need its room.
            spare = self.width() - text_width(high) - px(19)
            left = max(min(px(66), spare - px(64)), text_width(low) + px(7))
            bar = QRectF(left, px(4), min(max(spare - left, px(12)), px(96)), px(8))
            shades = QLinearGradient(bar.topLeft(), bar.topRight())
            for index, token in enumerate(tokens):
                shades.setColorAt(index / (len(tokens) - 1), colour(token))
            painter.fillRect(bar.adjusted(-1, -1, 1, 1), colour("border"))
            painter.fillRect(bar, shades)
            draw_text(painter, QRectF(0, 0, bar.left() - px(5), self.height()), low, "muted", RIGHT)
            after = QRectF(bar.right() + px(5), 0, self.width() - bar.right(), self.height())
            draw_text(painter, after, high, "muted", LEFT)
