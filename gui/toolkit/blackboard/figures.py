"""The board's type: any size in pixels, with figures of equal width so that columns hold still."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QStaticText

from stepglass.gui.toolkit.widgets.look import font

_EM = 200
_ZEROS = str.maketrans("123456789", "0" * 9)


@cache
def face(pixels: int, code: bool = False) -> QFont:
    made = QFont(font(code=code))
    made.setPixelSize(max(pixels, 1))
    made.setFeature(QFont.Tag("tnum"), 1)
    return made


@cache
def _metrics(code: bool) -> QFontMetricsF:
    return QFontMetricsF(face(_EM, code))


def ems(text: str, code: bool = False) -> float:
    """The width of a text, as a multiple of the size of its type."""
    return _ems(text.translate(_ZEROS), code)


@lru_cache(maxsize=4096)
def _ems(text: str, code: bool) -> float:
    return _metrics(code).horizontalAdvance(text) / _EM


def write(painter: QPainter, x: float, baseline: float, text: str, pixels: int) -> None:
    """In the painter's font, which is `face(pixels)`. A text that recurs is shaped only once."""
    if text:
        painter.drawStaticText(QPointF(x, baseline - _ascent(pixels)), _shaped(text, pixels))


@cache
def _ascent(pixels: int) -> float:
    return QFontMetricsF(face(pixels)).ascent()


@lru_cache(maxsize=2048)
def _shaped(text: str, pixels: int) -> QStaticText:
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped


@lru_cache(maxsize=1024)
def shortened(text: str, most_ems: float) -> str:
    """Names that are alike tend to differ at an end, so the middle goes."""
    return _metrics(False).elidedText(text, Qt.TextElideMode.ElideMiddle, most_ems * _EM)
