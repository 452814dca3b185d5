"""The same moving picture on our canvas and as pyqtgraph's stock items, in a plot of one size."""

import time

import numpy as np

from stepglass.gui.cli.launch import start_qt

FRAMES, SIZE = 200, (800, 500)
RANDOM = np.random.default_rng(0)
DOTS, HEIGHTS = RANDOM.uniform(0, 1, (FRAMES, 2, 1000)), RANDOM.uniform(0, 1, (FRAMES, 130))
LEFTS, TURN = np.arange(130) / 130, np.linspace(0, 2 * np.pi, 120)
RINGS = [(0.5 + r * np.cos(TURN), 0.5 + 0.6 * r * np.sin(TURN)) for r in np.linspace(0.05, 0.7, 8)]


def path(frame):
    t = np.linspace(0, 6 + frame / 50, 200)
    return 0.5 + 0.4 * np.cos(t) * 0.8**t, 0.5 + 0.4 * np.sin(t) * 0.8**t


def milliseconds(plot, draw):
    """The median time from new numbers to a painted plot."""
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    plot.resize(*SIZE)
    plot.show()
    QTest.qWait(300)
    times = []
    for frame in range(FRAMES):
        began = time.perf_counter()
        draw(frame)
        QApplication.processEvents()  # a scene is painted one turn after it asks
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    plot.hide()
    return 1000 * np.median(times)


def ours(picture):
    from stepglass.gui.toolkit.plots.plot import Plot
    from stepglass.gui.toolkit.plots.rulers import Axis

    def contours(canvas):
        for ring in RINGS:
            canvas.line(*ring, "muted", 1)

    plot = Plot()
    plot.set_axes(Axis((0, 1)), Axis((0, 1)))
    moving = {
        "contours and a path": lambda canvas, i: canvas.line(*path(i), "theta"),
        "1,000 dots": lambda canvas, i: canvas.dots(*DOTS[i], "theta"),
        "130 bars": lambda canvas, i: canvas.bars(LEFTS, LEFTS + 0.006, 0, HEIGHTS[i], "theta"),
    }[picture]
    backdrop = contours if "contours" in picture else None
    return milliseconds(plot, lambda i: plot.paint(lambda canvas: moving(canvas, i), backdrop, 1))


def stock(picture):
    import pyqtgraph as pg

    plot = pg.PlotWidget(background="w")
    plot.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
    line = pg.PlotCurveItem(pen=pg.mkPen("r", width=2), antialias=True)
    dots = pg.ScatterPlotItem(size=7, pen=None, brush="r")
    bars = pg.BarGraphItem(x0=LEFTS, width=0.006, height=HEIGHTS[0], pen=pg.mkPen(None), brush="r")
    item, draw = {
        "contours and a path": (line, lambda i: line.setData(*path(i))),
        "1,000 dots": (dots, lambda i: dots.setData(*DOTS[i])),
        "130 bars": (bars, lambda i: bars.setOpts(height=HEIGHTS[i])),
    }[picture]
    for ring in RINGS * ("contours" in picture):
        plot.addItem(pg.PlotCurveItem(*ring, pen="k", antialias=True))
    plot.addItem(item)
    return milliseconds(plot, draw)


def against_stock_items():
    start_qt()
    for picture in ("contours and a path", "1,000 dots", "130 bars"):
        own, other = ours(picture), stock(picture)
        yield picture, f"{own:.2f} ms, stock items {other:.2f} ms: {other / own:.1f} times"
