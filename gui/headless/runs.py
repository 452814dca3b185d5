"""From scenarios to runs, sharing whatever earlier runs have already worked out."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from stepglass.core.arrays import Vector
from stepglass.core.refusal import Reason, Refusal
from stepglass.core.regression.losses import LOSSES
from stepglass.core.regression.problem import RegressionProblem
from stepglass.core.regression.run import RegressionRun
from stepglass.core.scenario import (
    RegressionScenario,
    Scenario,
    WinnowScenario,
    check_common,
    shared_steps,
)
from stepglass.core.winnow.bound import UNKNOWN, Margin, planted_margin
from stepglass.core.winnow.problem import WinnowProblem
from stepglass.core.winnow.run import LEARNERS, WinnowRun
from stepglass.gui.headless import linear_programs
from stepglass.gui.headless.errors import Progress, unwatched
from stepglass.gui.headless.frame import Run
from stepglass.gui.headless.workspace import Workspace

# Up to this many columns and cells, preparing a new table takes a few milliseconds.
_QUICK_WIDTH = 30
_QUICK_TO_FACTOR = 30_000
_QUICK_TO_SOLVE = 2_500

# What a table that is being drawn by hand passes through on its way to being usable.
_UNFINISHED = (Reason.NO_ROWS, Reason.ONE_CLASS, Reason.ALL_ZERO)

_margins: WeakKeyDictionary[WinnowProblem, dict[bool, Margin]] = WeakKeyDictionary()
_optima: WeakKeyDictionary[RegressionProblem, Vector | None] = WeakKeyDictionary()


def prepare_all(
    workspace: Workspace, known: tuple[Run, ...], blocks: int, progress: Progress
) -> tuple[Run, ...] | Refusal:
    """The runs on show, with their first `blocks`; or why a hand-made table has none yet."""
    runs: list[Run] = []
    for scenario in workspace.scenarios:
        check_common(scenario)  # or an unfinished table would take any step limit
        try:
            run = prepare(scenario, (*runs, *known), progress)
        except Refusal as refusal:
            by_hand = scenario.data.origin == "drawn" or scenario.data.edited
            if by_hand and not runs and refusal.reason in _UNFINISHED:
                return refusal
            raise
        run.look_ahead(workspace.bench.cursor.step, blocks)
        runs.append(run)
    return tuple(runs)


def prepare(scenario: Scenario, known: Sequence[Run] = (), progress: Progress = unwatched) -> Run:
    """The run of a scenario, with little or none of it computed yet. May raise Refusal."""
    for run in known:
        if run.scenario == scenario:
            return run
    if isinstance(scenario, RegressionScenario):
        return prepare_regression(scenario, known, progress)
    return prepare_winnow(scenario, known, progress)


def prepare_regression(
    scenario: RegressionScenario, known: Sequence[Run] = (), progress: Progress = unwatched
) -> RegressionRun:
    kin = _regression_kin(scenario, known)
    problem = kin[0].problem if kin else RegressionProblem(scenario, progress)
    if not LOSSES[scenario.loss].quadratic and problem not in _optima:
        _optima[problem] = linear_programs.least_absolute(problem, progress)
    run = RegressionRun(scenario, problem, _optima.get(problem))
    for other in kin:
        run.adopt(other, shared_steps(scenario, other.scenario))
    return run


def prepare_winnow(
    scenario: WinnowScenario, known: Sequence[Run] = (), progress: Progress = unwatched
) -> WinnowRun:
    kin = _winnow_kin(scenario, known)
    problem = kin[0].problem if kin else WinnowProblem(scenario)
    run = WinnowRun(scenario, problem, _margin(scenario, problem, progress))
    for other in kin:
        if other.rate == run.rate:  # the default ε differs if only one margin is planted
            run.adopt(other, shared_steps(scenario, other.scenario))
    return run


def is_quick(scenario: Scenario, known: Sequence[Run]) -> bool:
    """Whether `prepare` fits between two frames, so that a drag need not wait for a job."""
    if any(run.scenario == scenario for run in known):
        return True
    data = scenario.data
    if isinstance(scenario, RegressionScenario):
        problems = [run.problem for run in _regression_kin(scenario, known)]
        solves = not LOSSES[scenario.loss].quadratic
        if problems and (not solves or problems[0] in _optima):
            return problems[0].X.size <= (300_000 if solves else 20_000_000)
    else:
        signed = LEARNERS[scenario.algorithm].margin_is_signed(scenario)
        solves = True
        for run in _winnow_kin(scenario, known):
            if signed in _margins.get(run.problem, {}) and run.problem.Z.size <= 2_000_000:
                return True
    if len(data.features) > _QUICK_WIDTH:
        return False
    width = sum(
        len(c.levels) if c.levels else 1 for c in data.table.columns if c.name in data.features
    )
    cells = len(data.table) * width
    return width <= _QUICK_WIDTH and cells <= (_QUICK_TO_SOLVE if solves else _QUICK_TO_FACTOR)


def _margin(scenario: WinnowScenario, problem: WinnowProblem, progress: Progress) -> Margin:
    signed = LEARNERS[scenario.algorithm].margin_is_signed(scenario)
    if signed is None:
        return UNKNOWN
    planted = scenario.data.planted
    if planted and (margin := planted_margin(problem, planted, signed)):
        return margin
    margins = _margins.setdefault(problem, {})
    if signed not in margins:
        margins[signed] = linear_programs.solve_margin(problem, signed, progress)
    return margins[signed]


def _regression_kin(scenario: RegressionScenario, known: Sequence[Run]) -> list[RegressionRun]:
    key = RegressionProblem.key_of(scenario)
    return [run for run in known if isinstance(run, RegressionRun) and run.problem.key == key]


def _winnow_kin(scenario: WinnowScenario, known: Sequence[Run]) -> list[WinnowRun]:
    key = WinnowProblem.key_of(scenario)
    return [run for run in known if isinstance(run, WinnowRun) and run.problem.key == key]
