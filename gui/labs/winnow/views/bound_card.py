"""The updates made so far against the most that the theory allows."""

import math

from PySide6.QtCore import QPointF, QRectF

from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless import comparisons
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.numbers import count, mistake_bound, number
from stepglass.gui.labs.winnow import outcomes
from stepglass.gui.toolkit.plots.canvas import Canvas
from stepglass.gui.toolkit.plots.plot_card import PlotCard
from stepglass.gui.toolkit.plots.rulers import Axis
from stepglass.gui.toolkit.widgets.look import colour, px, run_token
from stepglass.gui.toolkit.widgets.text import RIGHT, draw_text, text_width

_ORIGIN = -0.25  # a log axis has no 0, so bars start a little before 1


class BoundCard(PlotCard[WinnowRun]):
    key, title = "bound", mark("Updates and bound")

    def draw(self, frame: Frame[WinnowRun]) -> None:
        furthest = max(frame.cursor.step, *(run.bound or 10 for run in frame.runs), 10)
        decades = math.ceil(math.log10(furthest) + 0.1)
        self.plot.set_axes(
            Axis((_ORIGIN, decades), "", "decades"), Axis((-len(frame.runs), 0), scale="none")
        )
        self.plot.paint(self._paint)
        self.note.set_text(tr("log scale") * (self.width() > px(285)))  # the ticks say so too
        self.caption.set_text(facts(frame.run, frame.run.rate_at(frame.step + 1)))

    def _paint(self, canvas: Canvas) -> None:
        frame, labels = self.frame, comparisons.labels(self.frame.lab, self.frame.runs)
        lane = -canvas.scale[1]
        worded = lane >= px(24)
        thickness = min(lane - px(19 if worded else 2), px(34)) / lane
        for index, run in enumerate(frame.runs):
            step, token = frame.step_of(run), run_token(index)
            top = -index - (1 - thickness) / 2 - (px(8) / lane if worded else 0)
            lanes = top, top - thickness
            end = canvas.x[1] if run.bound is None else math.log10(max(run.bound, 0.7))
            canvas.bars(_ORIGIN, end, *lanes, colour("well" if run.bound is None else "border"))
            if step:
                canvas.bars(_ORIGIN, math.log10(step), *lanes, token)
            if run.bound is not None:
                canvas.line((end, end), lanes, "optimum", 3)
            if worded:
                line = QRectF(
                    QPointF(canvas.box.left(), canvas.point(0, top).y() - px(17)),
                    QPointF(canvas.box.right(), canvas.point(0, top).y() - px(1)),
                )
                made = (
                    f"{labels[index]}: {count(step)}"
                    if labels[index]
                    else tr("{count} so far", count=count(step))
                )
                bound = (
                    "" if run.bound is None else tr("bound {bound}", bound=mistake_bound(run.bound))
                )
                words = text_width(made, bold=True) + text_width(bound) + px(12)
                line.setRight(min(max(canvas.point(end, 0).x(), line.left() + words), line.right()))
                draw_text(canvas.painter, line, bound, "optimum", RIGHT)
                line.setWidth(line.width() - text_width(bound) - px(6))
                draw_text(canvas.painter, line, made, token, bold=not labels[index])


def facts(run: WinnowRun, epsilon: float) -> str:
    """The numbers that the bound is made of, or why there is none."""
    terms = run.learner.bound_terms(run.margin, epsilon)
    shown = [text for text in terms if run.bound is not None or "{value}" in text]
    parts = [tr(text, value=number(terms[text])) for text in shown]
    numbers = ";  ".join(part.replace(" ", "\u00a0") for part in parts)
    return "\n".join(filter(None, [numbers, tr(outcomes.NO_BOUND[run.void]) if run.void else ""]))
