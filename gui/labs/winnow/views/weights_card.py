"""The weight distribution: a bar for each expert, and a picture where the experts are pixels."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from stepglass.core.arrays import Vector
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless import commands, comparisons
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.numbers import number
from stepglass.gui.headless.practice.questions import DRAFT, awaits
from stepglass.gui.headless.practice.replies import reply_at, say
from stepglass.gui.headless.supervised.ranking import has_words, ranked
from stepglass.gui.labs.winnow import names
from stepglass.gui.labs.winnow.practice import WHICH_RISE, numbers_in
from stepglass.gui.labs.winnow.view import view_of
from stepglass.gui.labs.winnow.views.bars import FEW, Bars, baseline, column_ticks
from stepglass.gui.labs.winnow.views.pictures import Pictures, has_pixels
from stepglass.gui.toolkit.plots.canvas import Canvas
from stepglass.gui.toolkit.plots.markers import RUN_SHAPES
from stepglass.gui.toolkit.plots.plot import Drag
from stepglass.gui.toolkit.plots.plot_card import PlotCard
from stepglass.gui.toolkit.plots.ranked_bars import RankedBars, column_tool
from stepglass.gui.toolkit.plots.rulers import Axis
from stepglass.gui.toolkit.plots.run_key import RunKey
from stepglass.gui.toolkit.plots.ticks import Span, round_up
from stepglass.gui.toolkit.widgets.card import Tool
from stepglass.gui.toolkit.widgets.look import colour, px, run_token

_ROUND = (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
_NAMED_LEADERS = 3


class WeightsCard(PlotCard[WinnowRun]):
    key, title = "weights", mark("Weights w")
    about = mark(
        "Each feature has a weight, and an update grows those that vote for the picked row’s "
        "label. With signed weights a feature has two, w⁺ and w⁻, and only their difference, the "
        "net weight, counts. The ranking puts the largest first."
    )

    def __init__(self) -> None:
        self.pictures = Pictures()
        self.run_key = RunKey()
        super().__init__(zoom=(True, False), above=self.pictures, below=self.run_key)
        self.ranked = RankedBars(self)
        self.plot.on_wheel = self.ranked.scroll
        self.bars: Bars | None = None
        self._before: Vector = np.empty(0)
        self._now: Vector = np.empty(0)
        self._hovered: int | None = None
        self.plot.on_hover, self.plot.on_press = self._hover, self._press
        self.add_tool(
            Tool(
                "w*",
                mark("Show the weights of widest margin"),
                lambda frame: commands.set_view(show_best=not view_of(frame).show_best),
                lambda frame: view_of(frame).show_best,
                lambda frame: best_weights(frame.run) is not None,
            )
        )
        self.add_tool(
            Tool(
                "8×8",
                mark("Show the weights as a picture"),
                lambda frame: commands.set_view(picture=not view_of(frame).picture),
                lambda frame: view_of(frame).picture,
                lambda frame: has_pixels(frame.run),
            )
        )
        self.add_tool(
            Tool(
                mark("Rank"),
                mark("Rank the features by how much they matter"),
                lambda frame: commands.set_view(ranked=not is_ranked(frame)),
                is_ranked,
            )
        )
        by_column = column_tool()
        self.add_tool(replace(by_column, shown=lambda f: is_ranked(f) and by_column.shown(f)))

    def draw(self, frame: Frame[WinnowRun]) -> None:
        run, step = frame.run, frame.step
        self._before, self._now = run.weights(max(step - 1, 0)), run.weights(step)
        best = best_weights(run) if view_of(frame).show_best else None
        pictured = view_of(frame).picture and has_pixels(run)
        if pictured:
            self.pictures.show_frame(frame, best)
        self.pictures.setVisible(pictured)
        self.ranked.ranking, self.bars = None, None
        if is_ranked(frame):
            self._draw_ranking(frame, best)
            return
        self._name_runs([0, *(index for index, _ in self._others())])
        recent = run.history.upto(step)[1][-16:].ravel()
        shown = [
            self._now,
            recent,
            *(w for _, w in self._others()),
            *([] if best is None else [best]),
        ]
        columns = Axis((0.4, run.problem.columns + 0.6), "", names=self._column_ticks)
        self.plot.set_axes(
            columns,
            self._height_axis(np.concatenate(shown)),
            (run.problem, run.learner.n, bool(step)),
        )
        self.bars = Bars(run, step, self.plot.mapping)
        self.plot.paint(self._paint)
        self.caption.set_text(" ".join(self._remarks(frame, self.bars)))
        self._name_hovered()

    def _draw_ranking(self, frame: Frame[WinnowRun], best: Vector | None) -> None:
        """Other algorithms' weights have other sizes, so they are scaled to the same total."""
        run, dataset = frame.run, frame.run.problem.dataset
        runs = {i: r for i, r in enumerate(frame.runs) if r.problem.dataset.names == dataset.names}
        nets = [r.learner.direction(r.weights(frame.step_of(r))) for r in runs.values()]
        nets += [] if best is None else [run.learner.direction(best)]
        own, *others = (each[: len(dataset.features)] for each in nets)
        total = np.abs(own).sum() or 1
        others = [each * total / (np.abs(each).sum() or 1) for each in others]
        by_column = frame.view.by_column and has_words(dataset)
        more = self.ranked.show(
            ranked(dataset, [own, *others], by_column), [*map(run_token, runs)], best is not None
        )
        self._name_runs(list(runs))
        positive, negative = names.classes(run)
        remarks = [
            tr(
                "Right of 0 votes for {positive}, left for {negative}.",
                positive=positive,
                negative=negative,
            )
        ]
        if by_column:
            remarks = [tr("Each column’s net weights, added up by size.")]
        elif not own.any():
            remarks = [tr("No feature counts yet: every net weight starts at 0.")]
        remarks += [tr("Pinned runs are scaled to the same total.")] * (len(runs) > 1)
        remarks += [tr("★ is w*, on its own scale.")] * (best is not None)
        self.caption.set_text(" ".join([*remarks, more]).strip())
        self.note.set_text("w⁺ − w⁻" * run.learner.signed)

    def _name_runs(self, drawn: list[int]) -> None:
        labels = comparisons.labels(self.frame.lab, self.frame.runs)
        key = {index: labels[index] for index in drawn if len(drawn) > 1}
        self.run_key.show_names(key, self.body.width(), self.body.height() / 3)

    def _column_ticks(self, span: Span, pixels: float) -> list[tuple[float, str]]:
        return column_ticks(self.frame.run, span, pixels)

    def _height_axis(self, weights: Vector) -> Axis:
        """Round distances above and below where the bars stand."""
        base = baseline(self.frame.run, self.frame.step)
        up, down = float(weights.max()) - base, base - float(weights.min())
        up = round_up(1.3 * max(up, down / 2) or base / 10 or 1, _ROUND)
        down = round_up(1.2 * down, _ROUND) if down > 0 else up * bool(base)
        low = max(base - down, -0.04 * up) if base else -down
        return Axis((low, base + up), tr("weight"))

    def _others(self) -> list[tuple[int, Vector]]:
        """Pinned runs whose weights are of the same kind, for the same experts."""
        frame, run = self.frame, self.frame.run
        return [
            (index, other.weights(frame.step_of(other)))
            for index, other in enumerate(frame.runs)
            if index and other.problem is run.problem and other.learner.n == run.learner.n
            and other.scenario.algorithm == run.scenario.algorithm
        ]  # fmt: skip

    def _paint(self, canvas: Canvas) -> None:
        frame, run, bars = self.frame, self.frame.run, self.bars
        assert bars is not None
        now = self._now
        if self.motion.stepped_forward:
            now = self.motion.blend(self._before, now)
        bars.draw(canvas, self._before if not frame.cursor.phase else now, now)
        if run.learner.on_simplex:
            canvas.level(1 / run.learner.n, "text", 1.2)
        for index, weights in self._others():
            bars.mark(canvas, weights, run_token(index), RUN_SHAPES[index])
        if view_of(frame).show_best and (best := best_weights(run)) is not None:
            bars.mark(canvas, best, "optimum", "star")
        self._paint_names(canvas, bars, now)
        if run.learner.on_simplex:
            canvas.label(
                canvas.point(canvas.x[1], 1 / run.learner.n) - QPointF(0, px(10)), "1/n", "text", 0
            )
        for index in sorted(self._ticked()):
            tip = canvas.point(bars.centres[index], now[index] / 2)
            canvas.centred(tip, f"▲ {tr('rises')}", "text", backed=True)
        if self._hovered is not None and self._hovered < len(now):
            canvas.upright(bars.centres[self._hovered], colour("muted", 0.6), 1, "dot")

    def _paint_names(self, canvas: Canvas, bars: Bars, weights: Vector) -> None:
        """A few bars get their values. Where names do not fit the axis, the leaders get theirs."""
        run = self.frame.run
        if self.frame.cursor.phase == "simplex" and not self.frame.cursor.revealed:
            return
        if len(weights) <= FEW:
            for index, weight in enumerate(weights.tolist()):
                top = (
                    max(weight, self._before[index])
                    if weight >= 0
                    else min(weight, self._before[index])
                )
                point = canvas.point(bars.centres[index], top) - QPointF(
                    0, px(25 if weight >= 0 else -25)
                )
                text = number(self._now[index], 4 if abs(self._now[index]) > 1e-4 else 1)
                canvas.stacked(point, text, "text", weight >= 0, backed=True)
        elif not bars.named:
            size = np.abs(weights)
            leaders = np.argpartition(-size, _NAMED_LEADERS)[:_NAMED_LEADERS]
            leaders = leaders[size[leaders] > 1.05 * size.mean()]
            for index in leaders[np.argsort(-size[leaders])].tolist():
                x, y = bars.centres[index], max(weights[index], self._before[index], key=abs)
                if canvas.contains(x, y):
                    tip = canvas.point(x, y) - QPointF(0, px(20 if y > 0 else -20))
                    canvas.stacked(tip, names.expert(run, index), "text", y > 0)

    def _remarks(self, frame: Frame[WinnowRun], bars: Bars) -> list[str]:
        run, remarks = frame.run, []
        if frame.step and not frame.cursor.phase:
            remarks.append(tr("The last update’s rises ▲ are solid, its falls ▼ grey."))
        if run.learner.on_simplex and not frame.step:
            remarks.append(tr("Every weight starts at 1/n."))
        if run.learner.signed and not frame.step:
            remarks.append(tr("Each + weight cancels its − weight, so every row ties at 0."))
        elif run.learner.signed:
            remarks.append(tr("Pale bars are − weights."))
        if bars.pooled > 1:
            remarks.append(tr("Where bars crowd, the highest and the lowest are drawn."))
        return remarks + comparisons.not_drawn(len(frame.runs) - 1 - len(self._others()))

    def _ticked(self) -> set[int]:
        """The weights that the student says will rise."""
        if awaits(self.frame, WHICH_RISE):
            with suppress(UserError):
                return numbers_in(reply_at(self.frame.workspace, DRAFT).text, len(self._now))
        return set()

    def _press(self, point: QPointF) -> Drag | None:
        if not (self.bars and awaits(self.frame, WHICH_RISE)):
            return None
        ticked = self._ticked() ^ {self.bars.at(point, self._now) or 0}
        self.asked.emit(say(DRAFT, ", ".join(str(index + 1) for index in sorted(ticked))))
        return lambda _to, _final: None

    def _hover(self, point: QPointF | None) -> None:
        found = None if point is None or self.bars is None else self.bars.at(point, self._now)
        if found != self._hovered and self.bars is not None:
            self._hovered = found
            self._name_hovered()
            self.plot.repaint_soon()

    def _name_hovered(self) -> None:
        index, run = self._hovered, self.frame.run
        if index is None or index >= len(self._now):
            self.note.set_text(f"n = {run.learner.n}")
        else:
            self.note.set_text(f"{names.expert(run, index)[:18]}: {number(self._now[index])}")


def is_ranked(frame: Frame[WinnowRun]) -> bool:
    """Unless the user has chosen: many weights, or those of several algorithms, are ranked."""
    if (chosen := view_of(frame).ranked) is not None:
        return chosen
    return frame.run.learner.n > FEW or len({run.scenario.algorithm for run in frame.runs}) > 1


def best_weights(run: WinnowRun) -> Vector | None:
    """w*, where it is a point of the same simplex as w."""
    return run.margin.weights if run.learner.on_simplex else None
