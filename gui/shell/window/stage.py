"""Lays out a lab's cards: the first is large, the blackboard is below, the rest share columns."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from stepglass.core.timeline.run import Run
from stepglass.gui.headless.frame import Frame, racing
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.workspace import BLACKBOARD
from stepglass.gui.toolkit.widgets.card import Card
from stepglass.gui.toolkit.widgets.look import look_key, px
from stepglass.gui.toolkit.widgets.text import CENTRE, draw_wrapped

# For a number of cards beside the blackboard: each column's share of the width, and its cards.
_COLUMNS = {
    1: ((1.0, 1),),
    2: ((0.5, 1), (0.5, 1)),
    3: ((0.5, 1), (0.5, 2)),
    4: ((0.39, 1), (0.32, 1), (0.29, 2)),
    5: ((0.38, 1), (0.31, 2), (0.31, 2)),
}
_LEAST_WIDTH, _LEAST_HEIGHT = 220, 135
# In a race, the wordy cards take turns at every fifth frame and leave the time to the plots.
_RACING_TURN = 5


def arrange(keys: Sequence[str], area: QRect) -> dict[str, QRect]:
    gap, places = px(8), {}
    plots = [key for key in keys if key != BLACKBOARD]
    height = area.height()
    if BLACKBOARD in keys:
        board = min(max(px(240), int(0.37 * height)), int(0.56 * height)) if plots else height
        places[BLACKBOARD] = QRect(area.left(), area.top() + height - board, area.width(), board)
        height -= board + gap
    crowded = ((1 / 3, (len(plots) + extra) // 3) for extra in range(3))
    left = float(area.left())
    columns = _COLUMNS.get(len(plots), tuple(crowded))
    if height < 2 * px(_LEAST_HEIGHT) and 2 < len(plots) <= area.width() / px(_LEAST_WIDTH):
        columns = ((1 / len(plots), 1),) * len(plots)  # too low for one card above another
    for share, cards in columns:
        right = left + share * (area.width() + gap)
        for row in range(cards):
            top, bottom = (area.top() + (height + gap) * r // cards for r in (row, row + 1))
            width = round(right) - round(left) - gap
            places[plots.pop(0)] = QRect(round(left), top, width, bottom - top - gap)
        left = right
    return places


class Stage(QWidget):
    asked = Signal(object)

    def __init__(self, kinds: Sequence[type[Card[Any]]], bare: bool = False) -> None:
        """A `bare` stage shows its cards as figures, without their buttons."""
        super().__init__()
        self.kinds = {kind.key: kind for kind in kinds}
        self.cards: dict[str, Card[Any]] = {}
        self.keys: list[str] = []
        self._bare = bare
        self._arranged: object = None
        self._subject: object = None
        self._raced = 0  # frames in a row
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def show_frame(self, frame: Frame[Run]) -> None:
        state = frame.workspace.current
        wanted = (state.maximized,) if state.maximized in self.kinds else state.cards
        self.keys = [key for key in dict.fromkeys(wanted) if key in self.kinds]
        self._arrange()
        subject = (self._arranged, frame.runs, frame.view)
        races = frame.playing and racing(frame.view.speed) and subject == self._subject
        self._raced = self._raced + 1 if races else 0
        self._subject = subject
        for place, key in enumerate(self.keys):
            card = self.cards[key]
            if not (self._raced and card.wordy and (self._raced + 2 * place) % _RACING_TURN):
                card.show_frame(frame)

    def _arrange(self) -> None:
        shape = (self.keys, self.size(), look_key())
        if shape == self._arranged:
            return
        self._arranged = shape
        places = arrange(self.keys, self.rect())
        for key in places.keys() - self.cards.keys():
            card = self.cards[key] = self.kinds[key]()  # type: ignore[call-arg]
            card.setParent(self)
            card.set_bare(self._bare)
            card.asked.connect(self.asked)
        for key, card in self.cards.items():
            if key in places:
                card.setGeometry(places[key])
            else:
                card.put_away()
            card.setVisible(key in places)
        self.update()

    def put_away(self) -> None:
        self.keys = []
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.keys:
            with QPainter(self) as painter:
                text = tr("Every card is hidden. The View menu brings them back.")
                draw_wrapped(painter, self.rect().toRectF(), text, align=CENTRE)
