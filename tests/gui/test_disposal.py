import weakref

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from gui.widgets.disposal import keep_through_deletion


def test_a_wrapper_outlasts_the_deletion_of_its_menu_and_is_then_freed(qtbot):
    parent = QWidget()
    wrapper = weakref.ref(QMenu(parent))
    keep_through_deletion(wrapper())
    wrapper().deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not parent.children() and wrapper() is not None
    qtbot.waitUntil(lambda: wrapper() is None)
