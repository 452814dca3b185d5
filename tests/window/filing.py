"""Using the File menu's dialogs as a person would."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QMessageBox

LEFT = Qt.MouseButton.LeftButton


def showing(app, kind):
    return next((each for each in app.window.findChildren(kind) if each.isVisible()), None)


def refocus(app):
    """Offscreen, no window manager hands the keys to the window on top."""
    app.settle()
    top = QApplication.activeModalWidget() or app.window
    top.activateWindow()
    app.until(top.isActiveWindow)


def name_file(app, path):
    dialog = showing(app, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    app.settle()
    if app.window.isVisible():
        refocus(app)


def open_file(app, path):
    app.press("Ctrl+O")
    name_file(app, path)
    return app.window.files.importer.preview


def save_as(app, path):
    app.press("Ctrl+Shift+S")
    name_file(app, path)


def answer(app, text):
    box = showing(app, QMessageBox)
    QTest.mouseClick(next(button for button in box.buttons() if button.text() == text), LEFT)
    app.settle()
    if app.window.isVisible():
        refocus(app)


def read_again(app, preview):
    app.until(lambda: preview.jobs.idle)
    refocus(app)


def pick(app, box, text):
    assert box.isVisible() and box.findText(text) >= 0
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    read_again(app, box.window())


def tick_only(app, preview, *names):
    form = preview.learning
    QTest.mouseClick(form.features, LEFT)
    QTest.mouseClick(form.checklist.none, LEFT)
    for name in names:
        ticks = form.checklist.list.ticks
        form.checklist.list.setCurrentIndex(ticks.index(ticks.stringList().index(name)))
        QTest.keyClick(form.checklist.list, Qt.Key.Key_Space)
    QTest.mouseClick(form.checklist.done, LEFT)
    refocus(app)


def column_menu(app, preview, index, text):
    header = preview.table.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(index) + 30, 15)
    QTest.mouseClick(header.viewport(), LEFT, pos=at)
    menu = showing(app, QMenu)
    action = next(action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    read_again(app, preview)


def accept(app):
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert app.window.files.importer.preview is None
    refocus(app)
    return app.frame.workspace.scenario.data
