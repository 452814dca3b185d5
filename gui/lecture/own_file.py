"""Opens the lecturer's own table in place of a slide's data."""

from functools import partial
from pathlib import Path

from gui.files.keeper import last_folder
from gui.files.questions import ask_to_open
from gui.lecture.conductor import Conductor
from gui.model.errors import Progress, UserError
from gui.model.file_names import shown_name
from gui.model.language import tr
from gui.model.lesson_staging import staged
from gui.model.notice import Notice
from gui.services.runs import prepare
from gui.services.tables import Ambiguous, Reading, read_table
from gui.window.main_window import MainWindow


def choose_own_file(window: MainWindow, conductor: Conductor) -> None:
    assert conductor.slide is not None
    ask_to_open(window, last_folder(), partial(_read, window, conductor, conductor.slide.own_file))


def _read(window: MainWindow, conductor: Conductor, wanted: str, path: Path) -> None:
    name = shown_name(path)
    slides = [slide for slide in conductor.lesson.slides if slide.own_file == wanted]

    def work(progress: Progress) -> Reading:
        try:
            reading = read_table(path, progress=progress)
        except Ambiguous as error:
            advice = tr("A slide cannot ask, so save the file as plain CSV with a header first.")
            raise UserError(f"{error} {advice}") from error
        # The wrong file is refused now, and not three slides later.
        own = {wanted: (name, reading.table)}
        for slide in slides:
            prepare(staged(slide, slide.workspace, own).scenario, (), progress)
        return reading

    def done(reading: Reading) -> None:
        conductor.use_own_file(wanted, name, reading.table)
        if reading.notes:
            window.tell(Notice(" ".join(reading.notes), "warning"))

    conductor.session.jobs.start("own-file", tr("Reading “{name}”…", name=name), work, done)
