"""Runs for the blackboard's tests, and the frames that show them."""

from dataclasses import replace

import numpy as np

from stepglass.gui.headless import commands
from stepglass.gui.headless.frame import frame_of
from tests.by_lab import example, opening_workspace, prepare


def run_of(lab, name, **settings):
    return prepare(replace(example(lab, name), **settings)).reach(40)


def frame_at(run, cursor, **view):
    command = commands.together(
        commands.start_run(run.scenario), commands.set_view(**view), commands.move_to(cursor)
    )
    return frame_of(command(opening_workspace()), (run,))


def whole(page, quantity):
    """Every number of a quantity, as NumPy would hold it: a vector has one dimension."""
    is_ = [i for i in range(len(page.columns)) if i != quantity.without]
    block = quantity.block(range(len(page.rows)), is_)
    if quantity.axes in ("ji", "ij"):
        return block if quantity.axes == "ji" else block.T
    return block.item() if quantity.axes == "11" else np.ravel(block)
