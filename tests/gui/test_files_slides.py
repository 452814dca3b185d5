"""Data that is made while a slide is on show is work like any other."""

from gui.model import edits
from tests.gui.filing import open_file, save_as

POINT = edits.add_point({"petal width": 1.0, "petal length": 9.0})


def rows(workspace):
    return len(workspace.scenario.data.table)


def test_points_added_on_a_slide_are_asked_about_and_saved(app, tmp_path):
    keeper = app.window.files.keeper
    app.press("Ctrl+M")
    save_as(app, tmp_path / "a.stepglass")
    assert not keeper.unsaved
    app.do(POINT)
    assert keeper.unsaved
    app.press("Ctrl+S")
    open_file(app, tmp_path / "a.stepglass")
    assert rows(keeper.document.workspace) == 151
    assert [rows(slide.workspace) for slide in keeper.document.lesson.slides] == [150]


def test_data_on_a_slide_and_in_the_lab_beneath_are_both_kept(app):
    app.press("Ctrl+M")
    conductor = app.window.lecture.conductor
    place = conductor.place
    conductor.leave()
    app.do(POINT, POINT)
    conductor.jump(place)
    app.settle()
    app.do(POINT)
    document = app.window.files.keeper.document
    assert rows(document.workspace) == 152
    assert [rows(slide.workspace) for slide in document.lesson.slides] == [150, 151]
