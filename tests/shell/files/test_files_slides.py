"""Data that is made while a slide is on show, and the editor is not, is work like any other."""

from dataclasses import replace

import pytest

from stepglass.gui.headless.lessons.script import Place
from stepglass.gui.headless.supervised import edits
from tests.window.filing import accept, open_file, save_as
from tests.window.small_lesson import small_lesson

POINT = edits.add_point({"petal width": 1.0, "petal length": 9.0})


def rows(workspace):
    return len(workspace.scenario.data.table)


def test_points_added_on_a_slide_are_asked_about_and_saved(app, tmp_path):
    documents = app.window.files.documents
    app.press("Ctrl+M", "Ctrl+4")
    save_as(app, tmp_path / "a.stepglass")
    assert not documents.unsaved
    app.do(POINT)
    assert documents.unsaved
    app.press("Ctrl+S")
    open_file(app, tmp_path / "a.stepglass")
    assert rows(documents.document.workspace) == 151
    assert [rows(slide.workspace) for slide in documents.document.lesson.slides] == [150]


def test_data_on_a_slide_and_in_the_lab_beneath_are_both_kept(app):
    app.press("Ctrl+M", "Ctrl+4")
    controller = app.window.lecture.controller
    place = controller.place
    controller.leave()
    app.do(POINT, POINT)
    controller.jump(place)
    app.settle()
    app.do(POINT)
    document = app.window.files.documents.document
    assert rows(document.workspace) == 152
    assert [rows(slide.workspace) for slide in document.lesson.slides] == [150, 151]


@pytest.mark.parametrize("imported", [True, False])
def test_what_was_imported_or_saved_on_a_slide_outlasts_it(app, tmp_path, imported):
    documents = app.window.files.documents
    app.window.session.lessons.open(small_lesson())
    app.settle()
    if imported:
        (tmp_path / "t.csv").write_text("x,y\n1,2\n2,5\n3,7\n")
        open_file(app, tmp_path / "t.csv")
        accept(app)
    else:
        app.do(edits.delete_rows([0, 1]))
        save_as(app, tmp_path / "a.stepglass")
    app.window.lecture.controller.jump(Place(1))
    app.settle()
    assert rows(app.frame.workspace) == 5
    assert rows(documents.document.workspace) == (3 if imported else 148)
    assert bool(documents.unsaved) == imported and documents.document.lesson == small_lesson()


def test_undo_and_redo_carry_data_that_a_slide_has_left_behind(app, tmp_path):
    app.do(POINT)
    app.window.session.lessons.open(small_lesson())
    controller = app.window.lecture.controller
    controller.edit(replace(controller.lesson, title={"en": "Renamed"}))
    app.do(POINT, POINT)
    save_as(app, tmp_path / "a.stepglass")
    controller.jump(Place(1))
    for key in ("Ctrl+Z", "Ctrl+Y", "Ctrl+Z"):
        app.settle()
        app.press(key)
        document = app.window.files.documents.document
        assert rows(document.workspace) == 151
        assert [rows(slide.workspace) for slide in document.lesson.slides] == [150, 5, 357, 152]


def test_a_save_on_one_slide_does_not_keep_points_moved_on_a_later_one(app, tmp_path):
    app.window.session.lessons.open(small_lesson())
    controller = app.window.lecture.controller
    controller.jump(Place(1))
    app.settle()
    save_as(app, tmp_path / "a.stepglass")
    controller.jump(Place(0))
    app.do(POINT)
    controller.jump(Place(1))
    app.settle()
    assert not app.window.files.documents.unsaved
