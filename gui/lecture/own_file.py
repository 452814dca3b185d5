"""Opens the lecturer's own table in place of a slide's data."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.table import Table
from gui.files.keeper import last_folder
from gui.files.questions import ask_to_open, shown_name
from gui.lecture.conductor import Conductor
from gui.model.errors import Progress
from gui.model.language import tr
from gui.model.lesson_staging import staged
from gui.services.runs import prepare
from gui.services.tables import read_table


def choose_own_file(window: QWidget, conductor: Conductor) -> None:
    assert conductor.slide is not None
    ask_to_open(window, last_folder(), partial(_read, conductor, conductor.slide.own_file))


def _read(conductor: Conductor, wanted: str, path: Path) -> None:
    name = shown_name(path)
    slides = [slide for slide in conductor.lesson.slides if slide.own_file == wanted]

    def work(progress: Progress) -> Table:
        table = read_table(path, progress=progress).table
        # The wrong file is refused now, and not three slides later.
        own = {wanted: (name, table)}
        for slide in slides:
            prepare(staged(slide, slide.workspace, own).scenario, (), progress)
        return table

    conductor.session.jobs.start(
        "own-file",
        tr("Reading {name}…", name=name),
        work,
        lambda table: conductor.use_own_file(wanted, name, table),
    )
