"""The rows of the settings panel. Each reads its value from a frame and reports an intent."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, TypeAlias

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from stepglass.gui.headless import numbers
from stepglass.gui.headless.commands import Intent, Trigger
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.frame import Frame, R
from stepglass.gui.headless.language import tr
from stepglass.gui.toolkit.widgets.controls import Button, CheckBox, ComboBox, Entry, label
from stepglass.gui.toolkit.widgets.look import px

Options: TypeAlias = Sequence[tuple[Any, str]]


class Field(QWidget, Generic[R]):
    """A title over a control. Titles are marked, and translated when shown."""

    asked = Signal(object)

    frame: Frame[R]

    def __init__(self, title: str, control: QWidget, titled: bool = True) -> None:
        super().__init__()
        self._title, self.control = title, control
        self._label = label("muted", wrap=True)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.addWidget(self._label)
        self.column.addWidget(control)
        self._label.setVisible(titled)
        self._label.setBuddy(control)

    def show_frame(self, frame: Frame[R]) -> None:
        self.frame = frame
        self.column.setSpacing(px(3))
        self._label.setText(tr(self._title))
        self.control.setAccessibleName(tr(self._title))
        self.show_value(frame)

    def show_value(self, frame: Frame[R]) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Setting(Generic[R]):
    """A field's place in the panel. `key` is what a slide lists to show it."""

    key: str
    section: str
    make: Callable[[], Field[R]]
    advanced: bool = False  # under "More options"
    applies: Callable[[Frame[R]], bool] = lambda _: True


class Choice(Field[R]):
    def __init__(
        self,
        title: str,
        options: Callable[[Frame[R]], Options],
        current: Callable[[Frame[R]], object],
        choose: Callable[[Frame[R], Any], Intent | Trigger],
    ) -> None:
        self._box = ComboBox()
        super().__init__(title, self._box)
        self._options, self._current, self._choose = options, current, choose
        self._box.chosen.connect(self._report)

    def show_value(self, frame: Frame[R]) -> None:
        self._box.set_options(self._options(frame), self._current(frame))

    def _report(self, value: object) -> None:
        self.asked.emit(self._choose(self.frame, value))


class Toggle(Field[R]):
    def __init__(
        self, title: str, current: Callable[[Frame[R]], bool], choose: Callable[[bool], Intent]
    ) -> None:
        self._box = CheckBox()
        super().__init__(title, self._box, titled=False)
        self._current, self._choose = current, choose
        self._box.clicked.connect(self._report)

    def show_value(self, frame: Frame[R]) -> None:
        self._box.setText(tr(self._title))
        self._box.setChecked(self._current(frame))

    def _report(self, checked: bool) -> None:
        self.asked.emit(self._choose(checked))


class Typed(Field[R]):
    """`enter` raises UserError for a text that it cannot take."""

    def __init__(
        self,
        title: str,
        current: Callable[[Frame[R]], str],
        enter: Callable[[Frame[R], str], Intent],
        spaces: bool = False,
    ) -> None:
        self.entry = Entry(spaces)
        super().__init__(title, self.entry)
        self._current, self._enter = current, enter
        self.entry.entered.connect(self._report)

    def show_value(self, frame: Frame[R]) -> None:
        self.entry.set_value(self._current(frame))

    def _report(self, text: str) -> None:
        try:
            intent = self._enter(self.frame, text)
        except UserError as error:
            intent = _failing(error)
        self.asked.emit(intent)


class Push(Field[R]):
    def __init__(self, title: str, act: Callable[[Frame[R]], Intent]) -> None:
        self._button = Button()
        super().__init__(title, self._button, titled=False)
        self._act = act
        self._button.clicked.connect(self._report)

    def show_value(self, frame: Frame[R]) -> None:
        self._button.set_texts(tr(self._title))

    def _report(self) -> None:
        self.asked.emit(self._act(self.frame))


def real(text: str) -> float:
    if (value := numbers.parse(text)) is None:
        raise UserError(tr("“{text}” is not a number.", text=text))
    return value


def whole(text: str) -> int:
    """Takes 100000, 100 000, 100,000, 100.000 and 1e5 alike: a count has no fraction."""
    grouped = re.fullmatch(r"\d{1,3}([ ,.\u202f]\d{3})+", text)
    value = numbers.parse(re.sub(r"\D", "", text) if grouped else text)
    if value is None or not value.is_integer():
        raise UserError(tr("“{text}” is not a whole number.", text=text))
    return int(value)


def _failing(error: UserError) -> Intent:
    def command(_workspace: object) -> NoReturn:
        raise error

    return command
