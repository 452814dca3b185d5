"""The modal questions: which file, and what to do with unsaved work. Each answers by a call."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gui.model.file_names import DOCUMENT_SUFFIX
from gui.model.language import tr
from gui.widgets.disposal import keep_through_deletion
from gui.widgets.file_dialogs import file_dialog

_TABLES = "*.csv *.tsv *.txt *.data *.dat *.xlsx"


def ask_to_open(parent: QWidget, folder: Path, then: Callable[[Path], object]) -> None:
    dialog = file_dialog(parent, tr("Open a table or a document"), tr("Open"), then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    known = f"{tr('Tables and documents')} (*{DOCUMENT_SUFFIX} {_TABLES})"
    dialog.setNameFilters([known, f"{tr('All files')} (*)"])
    dialog.setDirectory(str(folder))
    dialog.open()


def ask_about_unsaved(
    parent: QWidget, name: str, save: Callable[[], object], discard: Callable[[], object]
) -> None:
    box = QMessageBox(parent)
    keep_through_deletion(box)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("Stepglass")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(tr("“{name}” has unsaved changes. Save them first?", name=name))
    saving = box.addButton(tr("Save"), QMessageBox.ButtonRole.AcceptRole)
    discarding = box.addButton(tr("Don’t save"), QMessageBox.ButtonRole.DestructiveRole)
    box.setEscapeButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    saving.setProperty("kind", "primary")
    box.style().polish(saving)
    box.setDefaultButton(saving)

    def answered() -> None:
        if box.clickedButton() is saving:
            save()
        elif box.clickedButton() is discarding:
            discard()

    box.finished.connect(answered)
    box.open()


def is_asking(parent: QWidget) -> bool:
    return any(box.isVisible() for box in parent.findChildren(QMessageBox))
