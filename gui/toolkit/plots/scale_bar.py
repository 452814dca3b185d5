"""The key of a heat map: its colours, between the least and the greatest value."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from stepglass.gui.toolkit.widgets.look import colour, look_key, px
from stepglass.gui.toolkit.widgets.text import LEFT, RIGHT, draw_text, text_width


class ScaleBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[str, str, tuple[str, ...], str, object] = ("", "", (), "", None)

    def show_range(self, low: str, high: str, tokens: tuple[str, ...], remark: str) -> None:
        if (shown := (low, high, tokens, remark, look_key())) != self._shown:
            self._shown = shown
            self.setFixedHeight(px(15))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        low, high, tokens, remark, _ = self._shown
        # The bar stays where it is as the numbers change, unless they need its room.
        spare = self.width() - text_width(high) - text_width(remark) - px(19)
        left = max(min(px(66), spare - px(64)), text_width(low) + px(7))
        bar = QRectF(left, px(4), min(max(spare - left, px(12)), px(64)), px(8))
        shades = QLinearGradient(bar.topLeft(), bar.topRight())
        for index, token in enumerate(tokens):
            shades.setColorAt(index / (len(tokens) - 1), colour(token))
        with QPainter(self) as painter:
            painter.fillRect(bar.adjusted(-1, -1, 1, 1), colour("border"))
            painter.fillRect(bar, shades)
            draw_text(painter, QRectF(0, 0, bar.left() - px(5), self.height()), low, "muted", RIGHT)
            after = QRectF(bar.right() + px(5), 0, self.width() - bar.right(), self.height())
            draw_text(painter, after, high, "muted", LEFT)
            draw_text(
                painter, QRectF(0, 0, self.width() - px(8), self.height()), remark, "muted", RIGHT
            )
