"""The options that change what is shown of a run. Each is stored under its field of View."""

from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Callable
from typing import Any

from stepglass.gui.cli import values
from stepglass.gui.headless import comparisons
from stepglass.gui.headless.commands import Command
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.workspace import Lab

COMPARISONS: dict[Lab, dict[str, Callable[[Any], Command]]] = {
    "regression": {
        "rates": comparisons.three_rates,
        "batches": comparisons.three_batches,
        "scalings": comparisons.both_scalings,
        "optimizers": comparisons.all_optimizers,
        "losses": comparisons.both_losses,
    },
    "winnow": {"picks": comparisons.all_picks, "perceptron": comparisons.against_perceptron},
}


def add_view_options(parser: ArgumentParser, lab: Lab) -> None:
    add = parser.add_argument_group(tr("What is shown")).add_argument
    add("--compare", choices=tuple(COMPARISONS[lab]), help=tr("Race a ready-made set of runs."))
    about = tr("The step to show. Default: the last, or a document’s own.")
    add("--at", type=values.step, metavar="STEP", help=about)
    about = tr("A phase of that step, such as predict, gradient or score.")
    add("--phase", type=str.lower, metavar="NAME", help=about)
    add("--digits", type=values.digits, metavar="N", help=tr("The digits on the blackboard."))
    about = tr("Steps a second, in a GIF or a saved document.")
    add("--speed", type=values.speed, metavar="X", help=about)
    tools = ("move", "add", "add-negative", "erase")
    add("--tool", choices=tools, help=tr("What a click on the data does."))
    for flag, about in (
        ("--ask", tr("Hide the phase’s result, to ask the class.")),
        ("--equation-numbers", tr("Number the formulas.")),
        ("--more-options", tr("Unfold the further settings.")),
    ):
        add(flag, action=BooleanOptionalAction, help=about)
    (_add_regression if lab == "regression" else _add_winnow)(add)


def _add_regression(add: Callable[..., object]) -> None:
    for flag, field, about in (
        ("--3d", "solid", tr("Show the surface in three dimensions")),
        ("--hessian", "hessian", tr("Show the Hessian’s axes and condition number.")),
        ("--transposed", "transposed", tr("Transposed layout, θᵀX")),
    ):
        add(flag, dest=field, action=BooleanOptionalAction, help=about)
    about = tr("Where the 3D surface is seen from, in degrees.")
    add("--camera", type=values.camera, metavar="TURN,TILT[,ZOOM]", help=about)
    about = tr("The surface’s two parameters: bias, a feature, or a place in θ from 1.")
    add("--axes", dest="axis_names", metavar="A,B", help=about)
    about = tr("What the surface’s slice passes through.")
    add("--slice", dest="slice_through", choices=("optimum", "current"), help=about)


def _add_winnow(add: Callable[..., object]) -> None:
    about = tr("Show w*, the weights with the best margin.")
    add("--best", dest="show_best", action=BooleanOptionalAction, help=about)
    add("--picture", action=BooleanOptionalAction, help=tr("Show weights of pixels as an image."))
    about = tr("A boundary of your own: its angle in degrees, and its offset.")
    add("--boundary", type=values.boundary, metavar="ANGLE,OFFSET", help=about)
    experiments = ("features", "margin", "outlier")
    add("--experiment", choices=experiments, help=tr("Show an experiment in place of the run."))
