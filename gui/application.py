"""Puts the parts of the application together."""

import gc
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from gui.model.examples import opening_workspace
from gui.model.workspace import Workspace
from gui.window.main_window import MainWindow


class Stepglass(MainWindow):
    """The window with everything attached to it."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        super().__init__(workspace or opening_workspace())
        for name, module, kind in (
            ("files", "gui.files.files", "Files"),
            ("figures", "gui.figures.figures", "Figures"),
            ("lecture", "gui.lecture.lecture", "Lecture"),
        ):
            if (Path(__file__).parent.parent / (module.replace(".", "/") + ".py")).exists():
                setattr(self, name, getattr(__import__(module, fromlist=[kind]), kind)(self))


def run_window(file: Path | None) -> int:
    from pyqtgraph.util.garbage_collector import GarbageCollector

    window = Stepglass()

    def on_error(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, error.__traceback__)
        if isinstance(error, Exception):
            window.session.report(error)
        else:
            window.close()

    sys.excepthook = on_error
    window.show()
    # A collection in another thread could finalize a widget there, so this timer does them all.
    collector = GarbageCollector(interval=1.0)
    gc.freeze()
    code = QApplication.exec()
    collector.timer.stop()
    window.session.shut_down()
    return code
