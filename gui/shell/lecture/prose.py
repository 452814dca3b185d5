"""Text with formulas in it, wrapped into lines. It is painted, so it can never be markup."""

import re
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from stepglass.gui.headless.lessons.captions import Piece
from stepglass.gui.toolkit.blackboard.formula import Formula, formula
from stepglass.gui.toolkit.widgets.look import colour, font, look_key, metrics

_FORMULA_SCALE = 1.14  # the mathematical face has a smaller x-height than the text's
_Atom = tuple[str | Formula, float]  # with its width


@dataclass(frozen=True)
class Passage:
    atoms: tuple[tuple[QPointF, str | Formula], ...]  # each at the left end of its baseline
    height: float
    size: float
    bold: bool

    def paint(self, painter: QPainter, corner: QPointF, token: str = "text") -> None:
        painter.setFont(font(self.size, self.bold))
        painter.setPen(colour(token))
        for at, atom in self.atoms:
            if isinstance(atom, str):
                painter.drawText(corner + at, atom)
            else:
                atom.paint(painter, corner + at - QPointF(0, atom.baseline), token)


def passage(pieces: tuple[Piece, ...], width: float, size: float, bold: bool = False) -> Passage:
    return _passage(pieces, max(width, 1), size, bold, look_key())


@lru_cache(maxsize=128)
def _passage(
    pieces: tuple[Piece, ...], width: float, size: float, bold: bool, _: object
) -> Passage:
    measure = metrics(size, bold)
    atoms, top = [], 0.0
    for line in _lines(_words(pieces, width, size, bold), width, measure.horizontalAdvance(" ")):
        formulas = [atom for _, atom in line if isinstance(atom, Formula)]
        above = max([measure.ascent(), *(each.baseline for each in formulas)])
        below = max([measure.descent(), *(each.height - each.baseline for each in formulas)])
        atoms += [(QPointF(x, top + above), atom) for x, atom in line]
        top += above + below + 0.12 * measure.height()
    return Passage(tuple(atoms), top, size, bold)


def _words(
    pieces: tuple[Piece, ...], width: float, size: float, bold: bool
) -> list[list[_Atom] | None]:
    """What must stay on one line, such as a formula and its full stop. None ends a line."""
    words: list[list[_Atom] | None] = []
    word: list[_Atom] = []
    measure = metrics(size, bold)
    for piece in pieces:
        if piece.formula:
            made = formula(piece.text, size * _FORMULA_SCALE).within(width)
            word.append((made, made.width + 0.05 * measure.height()))
            continue
        for part in filter(None, re.split(r"([ \t\n])", piece.text)):
            if part in " \t\n":
                words += [word] * bool(word) + [None] * (part == "\n")
                word = []
            else:
                word.append((part, measure.horizontalAdvance(part)))
    return [*words, word] if word else words


def _lines(
    words: list[list[_Atom] | None], width: float, space: float
) -> list[list[tuple[float, str | Formula]]]:
    lines: list[list[tuple[float, str | Formula]]] = [[]] if words else []
    x = 0.0
    for word in words:
        if word is None or (x and x + sum(advance for _, advance in word) > width):
            lines.append([])
            x = 0.0
        if word:
            for atom, advance in word:
                lines[-1].append((x, atom))
                x += advance
            x += space
    return lines


class Prose(QWidget):
    """A passage as tall as its width makes it."""

    def __init__(self, token: str = "text", bold: bool = False) -> None:
        super().__init__()
        self._token, self._bold = token, bold
        self._pieces: tuple[Piece, ...] = ()
        self._size = 1.0
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_pieces(self, pieces: tuple[Piece, ...], size: float) -> None:
        if (pieces, size) != (self._pieces, self._size):
            self._pieces, self._size = pieces, size
            self.setAccessibleName("".join(piece.text for piece in pieces))
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        return int(passage(self._pieces, width, self._size, self._bold).height) + 1

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.heightForWidth(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            laid = passage(self._pieces, self.width(), self._size, self._bold)
            laid.paint(painter, QPointF(), self._token)
