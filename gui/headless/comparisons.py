"""Several runs at once: what they may share a plot for, their labels, and ready-made sets."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from stepglass.core.regression.rates import default_rate
from stepglass.core.regression.run import RegressionRun
from stepglass.core.scenario import Scenario, without_changes
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless import commands, names
from stepglass.gui.headless.commands import Command
from stepglass.gui.headless.examples import data_title
from stepglass.gui.headless.frame import Run
from stepglass.gui.headless.language import tr, tr_n
from stepglass.gui.headless.numbers import count, number
from stepglass.gui.headless.refusals import listed
from stepglass.gui.headless.workspace import COMPARING_CARDS, RACING_CARDS, Selection, Workspace


def same_surface(one: RegressionRun, other: RegressionRun) -> bool:
    return one.problem is other.problem and one.loss is other.loss


def same_loss(one: RegressionRun, other: RegressionRun) -> bool:
    """Whether the two losses measure the same thing on the same rows."""
    a, b = one.scenario.data, other.scenario.data
    same_rows = a.features == b.features or not (
        one.problem.dataset.dropped or other.problem.dataset.dropped
    )
    return (a.table, a.target, one.loss) == (b.table, b.target, other.loss) and same_rows


def same_columns(one: Run, other: Run) -> bool:
    """Whether a line or a boundary of one means the same among the other's points."""
    a, b = one.scenario.data, other.scenario.data
    return (a.name, a.target, a.features) == (b.name, b.target, b.features)


def not_drawn(runs: int) -> list[str]:
    if not runs:
        return []
    return [
        tr_n(
            "{count} pinned run is not comparable here.",
            "{count} pinned runs are not comparable here.",
            runs,
        )
    ]


def labels(runs: Sequence[Run]) -> list[str]:
    """Each run by the settings in which the runs differ. A run on its own has no label."""
    if len(runs) < 2:
        return [""] * len(runs)
    traits = [*zip(*map(_traits, runs), strict=True), _editions(runs)]
    differing = [texts for texts in traits if len(set(texts)) > 1]
    differing.sort(key=lambda texts: -len(set(texts)))  # a label is cut from its end
    found = [", ".join(filter(None, texts)) for texts in zip(*differing, strict=True)]
    if len(set(found)) == len(runs) and all(found):
        return found
    return [
        f"{tr('run {number}', number=i + 1)} {text}".strip()
        for i, text in enumerate(found or [""] * len(runs))
    ]


def _editions(runs: Sequence[Run]) -> tuple[str, ...]:
    """Tells apart edited tables that have one name and one size."""
    own, *others = data = [run.scenario.data for run in runs]
    twins = {
        each.table
        for each in others
        if (each.name, each.edited, len(each.table)) == (own.name, own.edited, len(own.table))
        and each.recipe == own.recipe
    } - {own.table}
    if not twins:
        return ("",) * len(runs)
    texts = dict.fromkeys(twins, tr("other points")) | {own.table: tr("these points")}
    return tuple(texts.get(each.table, "") for each in data)


def _traits(run: Run) -> list[str]:
    scenario, data = run.scenario, run.scenario.data
    regression = isinstance(run, RegressionRun)
    symbol = "η" if regression else "ε"
    rates = [number(rate, 3) for rate in (run.rate, *(r for _, r in scenario.rate_changes[:3]))]
    given = scenario.rate is not None or scenario.rate_changes
    traits = [
        data_title("regression" if regression else "winnow", data),
        data.target,
        listed(data.features, 2)
        if len(data.features) < 3
        else tr_n("{count} column", "{count} columns", len(data.features)),
        tr_n("{count} row", "{count} rows", len(data.table)),
        tr(names.SCALES[scenario.scale]),
        tr("bias") if scenario.bias else tr("no bias"),
        *(_regression_traits(run) if isinstance(run, RegressionRun) else _winnow_traits(run)),
        tr("seed {seed}", seed=scenario.seed),
        tr("limit {steps}", steps=count(scenario.max_steps)),
    ]
    # A default rate follows from the other settings, so it is no difference of its own.
    return [
        *traits,
        f"{symbol} = {' → '.join(rates)}" if given else tr("default {rate}", rate=symbol),
    ]


def _regression_traits(run: RegressionRun) -> list[str]:
    scenario, batches = run.scenario, run.batches
    start = ", ".join(number(value, 2) for value in run.start[:3]) if run.start.any() else "0"
    return [
        tr(names.OPTIMIZERS[scenario.optimizer]),
        tr(names.LOSSES[scenario.loss]),
        tr("all rows") if batches.full else tr("batch {size}", size=count(batches.size)),
        tr("shuffled") if scenario.shuffle else tr("in order"),
        tr("from ({start})", start=start),
    ]


def _winnow_traits(run: WinnowRun) -> list[str]:
    scenario = run.scenario
    return [
        tr(names.ALGORITHMS[scenario.algorithm]),
        tr("class {name}", name=run.problem.labels.positive),
        tr("signed") if scenario.signed else tr("unsigned"),
        tr(names.PICK_RULES[scenario.pick]),
        tr_n("{count} pick by hand", "{count} picks by hand", len(scenario.picks)),
    ]


def bring_forward(scenario: Scenario) -> Command:
    """Make a pinned run the current one. The run that was current takes its pin if it had none."""

    def command(workspace: Workspace) -> Workspace:
        current, pinned = workspace.scenario, workspace.bench.pinned
        kept = tuple(current if s == scenario and current not in pinned else s for s in pinned)
        swap = commands.set_bench(scenario=scenario, pinned=kept, selection=Selection())
        return commands.with_fitting_tool(swap(workspace), workspace)

    return command


def _race(run: Run, variants: Sequence[dict[str, Any]]) -> Command:
    first, *rest = (replace(without_changes(run.scenario), **settings) for settings in variants)
    return commands.together(
        commands.start_run(first), commands.set_pinned(tuple(rest)), _make_room
    )


def _make_room(workspace: Workspace) -> Workspace:
    if workspace.bench.cards != COMPARING_CARDS[workspace.lab]:
        return workspace
    return commands.set_bench(cards=RACING_CARDS[workspace.lab])(workspace)


def three_rates(run: RegressionRun) -> Command:
    """A good rate, one too small and one too large."""
    if run.limit is not None and run.batches.full:
        rates = [0.3 * run.limit, 0.01 * run.limit, 1.03 * run.limit]
    else:
        rates = [factor * run.default_rate for factor in (1, 0.03, 30)]
    return _race(run, [{"rate": float(f"{rate:.3g}")} for rate in rates])


def three_batches(run: RegressionRun) -> Command:
    """All at one rate, which is safe for single rows."""
    safe = default_rate(run.problem, run.loss, run.optimizer, replace(run.batches, size=1))
    rate = float(f"{safe:.2g}")
    sizes = [None, *(size for size in (5, 1) if size < run.problem.rows)]
    return _race(run, [{"batch": size, "rate": rate} for size in sizes])


def both_scalings(run: RegressionRun) -> Command:
    scales = sorted(("none", "standard"), key=lambda scale: scale != run.scenario.scale)
    return _race(run, [{"scale": scale, "rate": None, "start": None} for scale in scales])


def all_optimizers(run: RegressionRun) -> Command:
    return _race(run, [{"optimizer": name, "rate": None} for name in names.OPTIMIZERS])


def both_losses(run: RegressionRun) -> Command:
    return _race(run, [{"loss": name, "rate": None} for name in names.LOSSES])


def all_picks(run: WinnowRun) -> Command:
    return _race(run, [{"pick": name} for name in names.PICK_RULES])


def against_perceptron(run: WinnowRun) -> Command:
    own = "mwu" if run.scenario.algorithm == "perceptron" else run.scenario.algorithm
    return _race(run, [{"algorithm": own}, {"algorithm": "perceptron"}])
