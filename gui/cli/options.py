"""The options that describe a run. Each is stored under the name of the field that it sets."""

from argparse import ArgumentParser, BooleanOptionalAction

from stepglass.core import limits
from stepglass.core.data.generators import SETTINGS
from stepglass.core.scenario import Rule
from stepglass.gui.cli import values
from stepglass.gui.headless.examples import CANVAS, EXAMPLES
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.names import ALGORITHMS, LOSSES, OPTIMIZERS, PICK_RULES
from stepglass.gui.headless.workspace import Lab

# For each field of a Recipe. They are stored with a prefix, because `features` is taken.
RECIPE_FLAGS = {
    "rows": ("--rows", values.whole, mark("The number of rows.")),
    "features": ("--feature-count", values.whole, mark("The number of features.")),
    "noise": ("--noise", values.number, mark("The deviation of the noise in y.")),
    "correlation": ("--correlation", values.number, mark("Between any two features, 0 to 1.")),
    "outliers": ("--outliers", values.whole, mark("How many rows lie far above the line.")),
    "relevant": ("--relevant", values.whole, mark("How many features decide the label.")),
    "margin": ("--margin", values.number, mark("The least margin of every row, 0 to 1.")),
    "label_noise": ("--label-noise", values.number, mark("The share of labels flipped, 0 to 0.5.")),
    "outlier_size": ("--outlier-size", values.number, mark("What one row is multiplied by.")),
}
RECIPE_PREFIX = "recipe_"


def bundled_names(lab: Lab) -> tuple[str, ...]:
    return tuple(name for name in EXAMPLES[lab] if name != CANVAS)


def add_lab_options(parser: ArgumentParser, lab: Lab) -> None:
    _add_data(parser, lab)
    _add_training(parser, lab)
    (_add_regression if lab == "regression" else _add_winnow)(parser)
    _add_reading(parser)
    _add_recipe(parser, lab)


def _add_data(parser: ArgumentParser, lab: Lab) -> None:
    add = parser.add_argument_group(tr("Data")).add_argument
    names = ", ".join(bundled_names(lab))
    about = tr("A table, a .stepglass document, or one of: {names}.", names=names)
    add("--data", default=None, metavar="FILE", help=about)
    about = tr("The column to predict, by name or by number from 1. Needed unless it is plain.")
    add("--target", metavar="COL", help=about)
    add("--features", metavar="COL,COL", help=tr("The columns to learn from."))
    if lab == "winnow":
        about = tr("The +1 class. Default: a word for yes, else the last that is no word for no.")
        add("--positive", metavar="VALUE", help=about)


def _add_training(parser: ArgumentParser, lab: Lab) -> None:
    add = parser.add_argument_group(tr("Training")).add_argument
    about = tr("The most updates to make. Default: {count}.", count=limits.DEFAULT_STEPS)
    add("--steps", dest="max_steps", type=values.whole, metavar="N", help=about)
    about = tr("For shuffles, random picks and generated data. Default: 0.")
    add("--seed", type=values.whole, metavar="N", help=about)
    add("--bias", action=BooleanOptionalAction, help=tr("Whether to learn a bias."))
    scales = ("standard" if lab == "regression" else "range", "none")
    add("--scale", choices=scales, help=tr("How the features are scaled."))
    add(
        "--rate-at",
        dest="rate_changes",
        action="append",
        type=values.rate_change,
        metavar="STEP:VALUE",
        help=tr("Use another learning rate or ε from this step on. May be repeated."),
    )


def _add_regression(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("Regression")).add_argument
    about = tr("The learning rate. Default: a stable one for the data.")
    add("--lr", dest="rate", type=values.number, metavar="X", help=about)
    add("--batch", type=values.batch, metavar="N", help=tr("Rows in a batch. Default: all."))
    add("--shuffle", action="store_true", help=tr("Take the rows in a new order each epoch."))
    about = tr("The starting θ, in the space trained in. Default: zeros.")
    add("--init", dest="start", type=values.numbers, metavar="B,W1,...", help=about)
    add("--optimizer", choices=tuple(OPTIMIZERS), help=tr("How θ follows the gradient."))
    add("--loss", choices=tuple(LOSSES), help=tr("Mean squared or mean absolute error."))


def _add_winnow(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("Winnow")).add_argument
    about = tr("ε, above 0 and below 1. Default: the margin over 2ρ.")
    add("--epsilon", dest="rate", type=values.number, metavar="X", help=about)
    about = tr("Whether each feature has a negative weight too.")
    add("--signed", action=BooleanOptionalAction, help=about)
    add("--algorithm", choices=tuple(ALGORITHMS), help=tr("The update rule."))
    add("--pick", choices=tuple(PICK_RULES), help=tr("Which mistake each update corrects."))
    about = tr("Have this step correct this row, counted from 1. May be repeated.")
    add(
        "--pick-at",
        dest="picks_by_hand",
        action="append",
        type=values.pick,
        metavar="STEP:ROW",
        help=about,
    )


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("Correcting how a file is read")).add_argument
    add("--sheet", metavar="NAME", help=tr("A workbook’s sheet, by name or by number from 1."))
    add("--header", action=BooleanOptionalAction, help=tr("Whether the first row holds names."))
    add("--skip", type=values.whole, metavar="N", help=tr("How many lines lie above the table."))
    about = tr("Give one character, “tab” or “whitespace”.")
    add("--separator", type=values.separator, metavar="CHAR", help=about)
    add("--decimal", choices=(".", ","), metavar="MARK", help=tr("A point or a comma."))
    add("--encoding", metavar="NAME", help=tr("Such as utf-8 or cp1258."))
    for flag, metavar, about in (
        ("--missing", "MARK", tr("One more way of writing a missing value. May be repeated.")),
        ("--as-number", "COL", tr("Read this column as numbers. May be repeated.")),
        ("--as-category", "COL", tr("Read this column as categories. May be repeated.")),
        ("--as-written", "COL", tr("Make each spelling in this column a category, NA too.")),
    ):
        add(flag, action="append", metavar=metavar, help=about)
    for flag, about in (
        ("--keep-line", tr("These lines of the file are rows of data.")),
        ("--drop-line", tr("Leave out these lines of the file.")),
    ):
        add(flag, action="extend", type=values.lines, metavar="N,N", help=about)
    for flag, about in (
        ("--row-names", tr("Whether a header that is one name short lacks the first name.")),
        ("--quotes", tr("Whether quotation marks enclose cells.")),
        ("--merge-case", tr("Whether words that differ only in case are one category.")),
        ("--fill-merged", tr("Whether a merged cell holds for all of its rows.")),
    ):
        add(flag, action=BooleanOptionalAction, help=about)


def _add_recipe(parser: ArgumentParser, lab: Lab) -> None:
    add = parser.add_argument_group(tr("Generated data")).add_argument
    rules: list[Rule] = [rule for rule in SETTINGS if rule in EXAMPLES[lab]]
    for field, (flag, kind, about) in RECIPE_FLAGS.items():
        if users := [rule for rule in rules if field in SETTINGS[rule]]:
            metavar = "N" if kind is values.whole else "X"
            text = f"{tr(about)} ({', '.join(users)})"
            add(flag, dest=RECIPE_PREFIX + field, type=kind, metavar=metavar, help=text)
