"""One table of actions feeds the menus, the shortcuts and the key help."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from gui.model.language import mark, tr
from gui.widgets.disposal import hold, keep_through_deletion

FILE, EDIT, RUN, VIEW, HELP = mark("File"), mark("Edit"), mark("Run"), mark("View"), mark("Help")
LESSON = mark("Lesson")
MENUS = (FILE, EDIT, RUN, VIEW, LESSON, HELP)


@dataclass(frozen=True)
class Action:
    """Texts are marked, not yet translated. In a menu, a line parts one `group` from the next."""

    key: str
    text: str
    run: Callable[[], object]
    menu: str
    group: int = 0
    keys: tuple[str, ...] = ()
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None
    submenu: str = ""


class Actions(QObject):
    """A menu is filled when it opens, so it is never out of date and costs nothing a frame."""

    def __init__(self, window: QWidget, bar: QMenuBar) -> None:
        super().__init__(window)
        self._window = window
        self.rows: dict[str, Action] = {}
        # Rows that come and go, such as recent files. They have no shortcuts.
        self.sources: list[Callable[[], Iterable[Action]]] = []
        self._shortcuts: dict[str, QAction] = {}
        self.menus = {title: bar.addMenu(title) for title in MENUS}
        for menu in self.menus.values():
            menu.aboutToShow.connect(self._fill)

    def add(self, rows: Iterable[Action]) -> None:
        """A row replaces an earlier one with the same key."""
        for row in rows:
            self.rows[row.key] = row
            if row.key not in self._shortcuts:
                shortcut = self._shortcuts[row.key] = self._action(row, self._window)
                self._window.addAction(shortcut)
            self._shortcuts[row.key].setShortcuts([QKeySequence(key) for key in row.keys])
        self.retranslate()

    def trigger(self, key: str) -> None:
        row = self.rows.get(key) or self.everything()[key]
        if row.enabled():
            row.run()

    def everything(self) -> dict[str, Action]:
        return self.rows | {row.key: row for source in self.sources for row in source()}

    def retranslate(self) -> None:
        used = {row.menu for row in self.rows.values()}
        for title, menu in self.menus.items():
            menu.setTitle(tr(title))
            menu.menuAction().setVisible(title in used)

    def _action(self, row: Action, parent: QWidget) -> QAction:
        action = QAction(parent)
        action.setObjectName(row.key)
        action.triggered.connect(self._run)
        return action

    def _run(self) -> None:
        self.trigger(self.sender().objectName())

    def _fill(self) -> None:
        title, menu = next(item for item in self.menus.items() if item[1] is self.sender())
        hold(menu)
        menu.clear()
        for old in menu.findChildren(QMenu):
            keep_through_deletion(old)
            old.deleteLater()
        submenus: dict[str, QMenu] = {"": menu}
        rows = sorted((r for r in self.everything().values() if r.menu == title), key=_group)
        for before, row in zip([rows[0], *rows], rows, strict=False):
            if row.group != before.group:
                menu.addSeparator()
            if row.submenu not in submenus:
                submenus[row.submenu] = menu.addMenu(tr(row.submenu))
            submenus[row.submenu].addAction(dressed(self._action(row, submenus[row.submenu]), row))


def dressed(action: QAction, row: Action) -> QAction:
    """As an entry of a menu that is about to open."""
    action.setText("\t".join([tr(row.text).replace("&", "&&"), *key_names(row)[:1]]))
    action.setEnabled(row.enabled())
    action.setCheckable(row.checked is not None)
    action.setChecked(bool(row.checked and row.checked()))
    return action


def key_names(row: Action) -> list[str]:
    return [QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in row.keys]


def _group(row: Action) -> int:
    return row.group
