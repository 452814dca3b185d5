"""The loss surface with the path of θ on it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from stepglass.core.arrays import Matrix, Vector
from stepglass.core.regression.run import RegressionRun
from stepglass.core.regression.surface import Bowl, Window, loss_curve
from stepglass.gui.headless import commands, comparisons
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.numbers import number
from stepglass.gui.labs.regression import names
from stepglass.gui.labs.regression.comparisons import same_surface
from stepglass.gui.labs.regression.view import chosen_axes, view_of
from stepglass.gui.labs.regression.views import contours
from stepglass.gui.labs.regression.views.framing import framing, goal
from stepglass.gui.labs.regression.views.landscape import Landscape, Surveyor
from stepglass.gui.labs.regression.views.relief import Relief
from stepglass.gui.labs.regression.views.surface_marks import Marks
from stepglass.gui.labs.regression.views.surface_mouse import SurfaceMouse
from stepglass.gui.labs.regression.views.trail import Placing, Trail, trail_of
from stepglass.gui.toolkit.plots.canvas import Canvas
from stepglass.gui.toolkit.plots.layers import Drawing
from stepglass.gui.toolkit.plots.plot_card import PlotCard
from stepglass.gui.toolkit.plots.rulers import Axis
from stepglass.gui.toolkit.plots.ticks import padded
from stepglass.gui.toolkit.widgets.card import Tool
from stepglass.gui.toolkit.widgets.look import px


class SurfaceCard(PlotCard[RegressionRun]):
    key, title = "surface", mark("Loss surface")

    def __init__(self) -> None:
        super().__init__(zoom=(True, True))
        self.axes: list[int] = []
        self.anchor: Vector = np.empty(0)
        self.landscape: Landscape | None = None
        self.trails: list[Trail] = []
        self.relief: Relief | None = None
        self._curve: tuple[object, Vector, Vector] = (None, self.anchor, self.anchor)
        self._labelled_for = b""  # the start that the contour labels keep clear of
        self._surveyor = Surveyor(self, self.redraw)
        self._mouse = SurfaceMouse(self)
        self.add_tool(
            Tool(
                "3D",
                mark("Show the surface in three dimensions"),
                lambda frame: commands.set_view(solid=not view_of(frame).solid),
                lambda frame: view_of(frame).solid,
                lambda frame: frame.run.problem.parameters > 1,
            )
        )

    @property
    def busy(self) -> bool:
        return not self._surveyor.jobs.idle

    def put_away(self) -> None:
        self._surveyor.stop()

    def draw(self, frame: Frame[RegressionRun]) -> None:
        run, flat = frame.run, frame.run.problem.parameters == 1
        self.axes = [0] if flat else list(chosen_axes(run, view_of(frame).axes))
        labels = comparisons.labels(frame.lab, frame.runs)
        shared = [i for i, other in enumerate(frame.runs) if same_surface(run, other)]
        self.trails = [trail_of(frame, i, labels[i], self.axes) for i in shared]
        through_current = view_of(frame).slice_through == "current" and run.problem.parameters > 2
        self.anchor = run.theta(frame.step) if through_current else goal(run)
        path = np.vstack([trail.points for trail in self.trails])
        fitted = framing([frame.runs[i] for i in shared], self.axes, path, view_of(frame).solid)
        if flat:
            self._draw_curve(run, fitted.spans[0])
        else:
            self._draw_slice(frame, fitted.spans[0], fitted.spans[1], fitted.equal)
        self.caption.set_text(" ".join(self._remarks(frame, fitted.equal)))
        self.note.set_text(self._note(frame))

    def loss_at(self, theta: Vector) -> float | None:
        """The height of the slice under a θ."""
        if self.landscape is None:
            return None
        return float(self.landscape.heights(*theta[self.axes, None])[0])

    def _draw_slice(
        self,
        frame: Frame[RegressionRun],
        x: tuple[float, float],
        y: tuple[float, float],
        equal: bool,
    ) -> None:
        run, view, (i, j) = frame.run, view_of(frame), self.axes
        titles = names.parameter_axis(run.problem, i), names.parameter_axis(run.problem, j)
        if view.solid:
            self.plot.set_axes(Axis((0, 1), scale="none"), Axis((0, 1), scale="none"), "relief")
        else:
            self.plot.set_axes(Axis(x, titles[0]), Axis(y, titles[1]), (run.problem, i, j), equal)
            x, y = self.plot.mapping.x, self.plot.mapping.y
        anchor = self.anchor.copy()
        anchor[self.axes] = 0
        window = Window((i, j), tuple(anchor.tolist()), x, y)
        landscape = self._surveyor.landscape(run, window)
        self.landscape, self.relief = landscape, None
        if not frame.previewing:  # the contours stay as they are during a drag
            self._labelled_for = run.start.tobytes()
        if not view.solid:
            backdrop = partial(self._paint_map, landscape, run, view.hessian)
            self.plot.paint(
                self._marks(self._on_map, window),
                backdrop,
                (landscape, view.hessian, self._labelled_for),
            )
        elif landscape is None:
            self.plot.paint(lambda _: None)
        else:
            relief = self.relief = Relief(landscape, view.camera, self.plot.mapping.box)
            moving = self._marks(relief.on_surface, window)
            self.plot.paint(moving, partial(relief.draw, titles=titles), (landscape, view.camera))

    def _draw_curve(self, run: RegressionRun, span: tuple[float, float]) -> None:
        """With one parameter the surface is a curve."""
        self.landscape = self.relief = None
        top = float(loss_curve(run, np.array(span)).max())
        x = Axis(span, names.parameter_axis(run.problem, 0))
        self.plot.set_axes(x, Axis(padded(0, top), tr(run.loss.title)), run.problem)
        key = (run.problem, run.loss, self.plot.mapping.x)
        if self._curve[0] != key:
            thetas = np.linspace(*self.plot.mapping.x, 161)
            self._curve = key, thetas, loss_curve(run, thetas)
        _, thetas, heights = self._curve

        def place(points: Matrix) -> Matrix:
            known = np.interp(points[:, 0], thetas, heights, np.nan, np.nan)
            return self.plot.mapping.to_pixels(points[:, 0], known)

        self.plot.paint(
            self._marks(place, None),
            lambda canvas: canvas.line(thetas, heights, "contour", 2),
            (run.problem, run.loss),
        )

    def _paint_map(
        self, landscape: Landscape | None, run: RegressionRun, hessian: bool, canvas: Canvas
    ) -> None:
        centre, start = canvas.point(*goal(run)[self.axes]), canvas.point(*run.start[self.axes])
        # Contour labels keep off the way from the start to the optimum, where the path will be.
        for share in np.linspace(0, 1.1, 12):
            canvas.reserve(start + (centre - start) * share, 50)
        for side in (-90, -50, 50, 90):  # and off the start's own label
            canvas.reserve(start + QPointF(px(side), 0), 36)
        kept_clear = len(canvas.taken)
        if landscape is not None:
            contours.draw_map(canvas, landscape)
        del canvas.taken[:kept_clear]
        if hessian and isinstance(landscape, Bowl):
            canvas.reserve(centre)
            block = run.problem.quadratic.hessian[np.ix_(self.axes, self.axes)]
            contours.draw_hessian(canvas, block, canvas.point(*landscape.centre))

    def _marks(self, place: Placing, window: Window | None) -> Drawing:
        draggable = self.relief is None and not self.bare
        return Marks(
            self.frame, self.axes, self.trails, self.motion, place, window, draggable
        ).paint

    def _on_map(self, points: Matrix) -> Matrix:
        return self.plot.mapping.to_pixels(points[:, 0], points[:, 1])

    def _note(self, frame: Frame[RegressionRun]) -> str:
        pointed, run = frame.selection.theta, frame.run
        if pointed and len(pointed) == len(run.start) and (loss := self.loss_at(np.array(pointed))):
            return tr("loss {value}", value="≈ " * (not run.loss.quadratic) + number(loss))
        return tr("computing…") if self.busy else ""

    def _remarks(self, frame: Frame[RegressionRun], equal: bool) -> list[str]:
        run, view, remarks = frame.run, view_of(frame), []
        if run.problem.parameters > 2:
            if view.slice_through == "current":
                remarks.append(tr("Slice through the current θ; the path is a projection."))
            elif run.optimum is None:
                remarks.append(tr("Slice through least squares; the path is a projection."))
            elif run.unique:
                remarks.append(tr("Slice through the optimum; the path is a projection."))
            else:
                remarks.append(tr("Slice through an optimum; the path is a projection."))
        if not equal and not view.solid:
            remarks.append(tr("The axes differ in scale, so right angles do not look right."))
        if view.hessian and run.loss.quadratic:
            condition = number(run.problem.quadratic.condition, 3)
            remarks.append(
                tr("Arrows: this slice. Over all of θ, λmax/λmin = {value}.", value=condition)
                if run.problem.parameters > 2
                else tr("Condition number λmax/λmin = {value}.", value=condition)
            )
        if any(trail.thinned for trail in self.trails):
            remarks.append(tr("Path thinned, peaks kept."))
        return remarks + comparisons.not_drawn(len(frame.runs) - len(self.trails))
