import re
from dataclasses import replace

import pytest

from stepglass.gui.headless import commands
from stepglass.gui.headless.errors import unwatched
from stepglass.gui.headless.lessons.lesson import Lesson, Slide, SlideAction, Zoom
from stepglass.gui.headless.numbers import number
from stepglass.gui.shell.export.painting import Figure
from stepglass.gui.shell.lecture.handout import Handout
from stepglass.gui.shell.lecture.handout_pages import cards_box, page_of
from stepglass.gui.toolkit.plots.zooms import zooms_of
from stepglass.gui.toolkit.widgets.look import look
from tests.window.small_lesson import small_lesson, workspace_of


@pytest.fixture
def path(tmp_path):
    (tmp_path / "out").mkdir()
    (path := tmp_path / "out" / "handout.pdf").write_bytes(b"old")
    return path


def export(app, lesson, path):
    app.window.session.lessons.open(lesson)
    app.settle()
    Handout(app.window, app.window.lecture.controller, path)


def test_each_caption_has_the_numbers_of_its_own_moment():
    moves = SlideAction("play", 2), SlideAction("play", 3, caption={"en": "then {steps}, {loss}"})
    slide = replace(small_lesson().slides[0], caption={"en": "first {steps}"}, nexts=moves)
    page = page_of(slide, slide, (), unwatched)
    loss = number(page.frames[-1].run.loss_at(5))
    assert "".join(piece.text for piece in page.captions) == f"first 2\nthen 5, {loss}"


def test_a_slide_of_the_blackboard_alone_shows_how_it_opens_and_ends(qapp):
    slide = Slide(
        workspace_of("winnow", "hand-example", ("blackboard",)),
        nexts=(SlideAction(), SlideAction()),
    )
    page = page_of(slide, slide, (), unwatched)
    assert [frame.cursor.phase for frame in page.frames] == ["", "simplex"]
    assert cards_box(page, 0).bottom() < cards_box(page, 1).top()


def test_a_page_is_written_for_each_slide_and_the_window_is_left_alone(app, path):
    app.window.appearance.change(theme="dark")
    empty = Slide(workspace_of("winnow", "canvas", ("scores",)))
    export(app, Lesson(slides=(*small_lesson().slides, empty)), path)
    before = app.frame.workspace
    app.settle()
    pdf = path.read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 4 and b"/FontFile" in pdf
    assert (app.notice.tone, look().theme, app.frame.workspace) == ("good", "dark", before)


def test_cancelling_leaves_the_old_file(app, path):
    export(app, small_lesson(), path)
    app.session.jobs.changed.emit()
    app.fix("Cancel")
    app.session.jobs.shut_down()
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


def test_a_slide_that_cannot_run_is_named(app, path):
    good = small_lesson().slides[0]
    bad = replace(good, workspace=commands.set_rate(-1.0)(good.workspace))
    export(app, Lesson(slides=(good, bad)), path)
    app.settle()
    assert app.notice.text.startswith("Slide 2: ") and path.read_bytes() == b"old"


def test_a_page_has_its_slides_zoom(app, path, monkeypatch):
    zoom, painted = Zoom("fit", (1.0, 2.0), (3.0, 5.0)), []
    monkeypatch.setattr(Figure, "paint", lambda figure, *_: painted.append(zooms_of(figure.cards)))
    export(app, Lesson(slides=(replace(small_lesson().slides[0], zooms=(zoom,)),)), path)
    app.settle()
    assert painted == [(zoom,)]
