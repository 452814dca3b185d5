"""The editor's controls. Their texts are marked, and `Form.reword` translates them when shown."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from stepglass.gui.headless.language import tr
from stepglass.gui.headless.lessons.lesson import Words, worded
from stepglass.gui.toolkit.widgets.controls import Button, label
from stepglass.gui.toolkit.widgets.look import px

Control = TypeVar("Control", bound=QWidget)


class Form(QWidget):
    """A column of titled controls."""

    def __init__(self) -> None:
        super().__init__()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.buttons: dict[str, Button] = {}  # by their marked text
        self._wording: list[Callable[[], None]] = []

    def add_text(self, text: str, kind: str = "muted") -> QWidget:
        made = label(kind, wrap=True)
        self._wording.append(lambda: made.setText(tr(text)))
        self.column.addWidget(made)
        return made

    def add(self, title: str, control: Control, row: QBoxLayout | None = None) -> Control:
        """A control under its title, or in a row where only a screen reader needs one."""
        if row is None:
            self.add_text(title)
        (self.column if row is None else row).addWidget(control)
        self._wording.append(lambda: control.setAccessibleName(tr(title)))
        return control

    def add_row(self) -> QHBoxLayout:
        row = QHBoxLayout()
        self.column.addLayout(row)
        return row

    def add_button(
        self, row: QBoxLayout, text: str, run: Callable[[], object], tip: str = "", kind: str = ""
    ) -> Button:
        button = self.buttons[text] = Button(kind, checkable=kind == "tab")
        button.clicked.connect(lambda: run())
        self._wording.append(lambda: button.set_texts(tr(text), tr(tip)))
        row.addWidget(button)
        return button

    def reword(self) -> None:
        self.column.setSpacing(px(4))
        for word in self._wording:
            word()


class Line(QLineEdit):
    """One line of words. Where they are missing, another language's show through."""

    def show_words(self, words: Words, code: str) -> None:
        self.setPlaceholderText(worded(words))
        if self.text() != words.get(code, ""):
            self.setText(words.get(code, ""))
            self.setCursorPosition(0)


class Paragraph(QPlainTextEdit):
    typed = Signal(str)

    def __init__(self, height: int) -> None:
        super().__init__()
        self._height = height
        self.setTabChangesFocus(True)
        self.textChanged.connect(self._report)

    def show_words(self, words: Words, code: str) -> None:
        self.setFixedHeight(px(self._height))
        self.setPlaceholderText(worded(words))
        if self.text() != words.get(code, ""):
            self.blockSignals(True)
            self.setPlainText(words.get(code, ""))
            self.blockSignals(False)

    def text(self) -> str:
        """Unlike `toPlainText`, this keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def _report(self) -> None:
        self.typed.emit(self.text())


class Rows(QListWidget):
    chosen = Signal(int)

    def __init__(self, height: int) -> None:
        super().__init__()
        self._height = height
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self._report)
        self._filling = False

    def show_rows(self, texts: list[str], current: int) -> None:
        self.setFixedHeight(px(self._height))
        self._filling = True
        if len(texts) != self.count():
            self.clear()
            self.addItems(texts)
        for index, text in enumerate(texts):
            self.model().setData(self.model().index(index, 0), text)
        self.setCurrentRow(current)
        self._filling = False

    def showEvent(self, event: QShowEvent) -> None:
        # Only after this event does the list have its size.
        QTimer.singleShot(0, self, lambda: self.scrollTo(self.currentIndex()))

    def _report(self, row: int) -> None:
        if not self._filling and row >= 0:
            self.chosen.emit(row)
