"""A slide as a page of the handout: what goes on it, and where."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from stepglass.core.refusal import Refusal
from stepglass.core.timeline.run import Run
from stepglass.gui.headless.errors import Progress
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.lessons.captions import Piece, needs_whole_run, pieces, stand_in_note
from stepglass.gui.headless.lessons.claims import withdrawal
from stepglass.gui.headless.lessons.lesson import Slide, caption_after, worded
from stepglass.gui.headless.lessons.script import landed
from stepglass.gui.headless.runs import prepare
from stepglass.gui.headless.workspace import BLACKBOARD
from stepglass.gui.shell.lecture.prose import Passage, passage
from stepglass.gui.toolkit.widgets.text import RIGHT, draw_text

PAPER = QRectF(0, 0, 1122, 793)  # A4 on its side, at 96 to the inch
_BODY = PAPER.adjusted(44, 36, -44, -50)
_SIZES = (16, 15, 14, 13, 12, 11, 10, 9, 8)
_TEXT_SHARE = 0.36
_GAP = 8


@dataclass(frozen=True)
class Page:
    title: tuple[Piece, ...]
    captions: tuple[Piece, ...]
    frames: tuple[Frame[Run], ...]  # after the last next; for a blackboard alone, at first too


def page_of(slide: Slide, written: Slide, known: tuple[Run, ...], progress: Progress) -> Page:
    """`slide` is `written` with the lecturer's own file in it, if there is one. This takes time.

    Each caption's numbers are those of the last moment at which it is on show.
    """
    runs, last = _runs(slide, known, progress), len(slide.nexts)
    texts = [caption_after(slide, presses) for presses in range(last + 1)]
    if withdrawn := withdrawal(slide, slide.workspace, slide.workspace):
        texts = [withdrawn]
    if any(map(needs_whole_run, (worded(slide.title), *texts))):
        for run in runs:
            run.finish(progress)
    frame = landed(slide, last, runs, progress)
    said = [
        pieces(text, landed(slide, presses, runs, progress))
        for presses, text in enumerate(texts)
        if text and texts[presses + 1 : presses + 2] != [text]
    ]
    if note := stand_in_note(written, frame):
        said.append((Piece(note),))
    captions = tuple(piece for caption in said for piece in (Piece("\n"), *caption))[1:]
    state = slide.workspace.current
    board = state.maximized == BLACKBOARD or state.cards == (BLACKBOARD,)
    first = landed(slide, 0, runs, progress) if board else frame
    frames = (frame,) if first.cursor == frame.cursor else (first, frame)
    return Page(pieces(worded(slide.title), frame), captions, frames)


def cards_box(page: Page, index: int) -> QRectF:
    title, captions = _passages(page)
    taken = min(title.height + captions.height + 18, 0.6 * _BODY.height())
    height = (_BODY.height() - taken + _GAP) / len(page.frames)
    box = QRectF(_BODY.left(), _BODY.top() + taken + index * height, _BODY.width(), height - _GAP)
    return QRectF(box.toRect())


def paint_words(painter: QPainter, page: Page, lesson_title: str, folio: str) -> None:
    title, captions = _passages(page)
    title.paint(painter, _BODY.topLeft())
    captions.paint(painter, _BODY.topLeft() + QPointF(0, title.height + 6))
    foot = QRectF(_BODY.left(), _BODY.bottom() + 6, _BODY.width(), 20)
    draw_text(painter, foot.adjusted(0, 0, -80, 0), lesson_title, "muted")
    draw_text(painter, foot, folio, "muted", RIGHT)


def _passages(page: Page) -> tuple[Passage, Passage]:
    for size in _SIZES:
        captions = passage(page.captions, _BODY.width(), size)
        if captions.height <= _TEXT_SHARE * _BODY.height():
            break
    return passage(page.title, _BODY.width(), 24, bold=True), captions


def _runs(slide: Slide, known: tuple[Run, ...], progress: Progress) -> tuple[Run, ...]:
    try:
        workspace = slide.workspace
        return tuple(prepare(workspace.lab, each, known, progress) for each in workspace.scenarios)
    except Refusal:
        if slide.workspace.scenario.data.origin == "drawn":
            return ()  # a canvas that the class is to fill
        raise
