"""A scenario is everything that decides a run. Equal scenarios give equal runs, bit for bit."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, TypeVar

from stepglass.core import limits
from stepglass.core.data.table import Table
from stepglass.core.refusal import Reason, Refusal

LossName: TypeAlias = Literal["mse", "mae"]
OptimizerName: TypeAlias = Literal["gd", "momentum", "adagrad", "rmsprop", "adam"]
AlgorithmName: TypeAlias = Literal["mwu", "littlestone", "perceptron"]
PickRule: TypeAlias = Literal["first", "worst", "random"]
Rule: TypeAlias = Literal["line", "majority", "plane", "or"]

_Value = TypeVar("_Value", int, float)
# Changes made in mid-run, in order of step. Each is (N, value): it first acts in step N.
Changes: TypeAlias = tuple[tuple[int, _Value], ...]


@dataclass(frozen=True)
class Recipe:
    """How a table was generated. Each rule reads the settings that make sense for it."""

    rule: Rule
    rows: int = 200
    features: int = 1
    seed: int = 0
    noise: float = 1.0
    correlation: float = 0.0
    outliers: int = 0
    relevant: int = 3
    margin: float = 0.2
    label_noise: float = 0.0
    outlier_size: float = 1.0


@dataclass(frozen=True)
class Planted:
    """The separator that a generator labelled its rows with."""

    weights: tuple[tuple[str, float], ...]
    bias: float = 0.0


@dataclass(frozen=True)
class Data:
    """A table, where it came from, and what is to be learned from it."""

    table: Table
    name: str
    origin: Literal["bundled", "file", "generated", "drawn"]
    target: str
    features: tuple[str, ...]
    positive: str | None = None  # Winnow's +1 class; None is the default one
    recipe: Recipe | None = None
    planted: Planted | None = None
    edited: bool = False


@dataclass(frozen=True)
class RegressionScenario:
    data: Data
    scale: Literal["standard", "none"] = "standard"
    bias: bool = True
    loss: LossName = "mse"
    optimizer: OptimizerName = "gd"
    rate: float | None = None  # None is the default for this data
    batch: int | None = None  # None is all rows
    shuffle: bool = False
    start: tuple[float, ...] | None = None  # in the space trained in; None is zeros
    seed: int = 0
    max_steps: int = limits.DEFAULT_STEPS
    rate_changes: Changes[float] = ()


@dataclass(frozen=True)
class WinnowScenario:
    data: Data
    scale: Literal["range", "none"] = "range"
    bias: bool = True
    signed: bool = True
    algorithm: AlgorithmName = "mwu"
    rate: float | None = None  # ε; None is η/(2ρ)
    pick: PickRule = "first"
    seed: int = 0
    max_steps: int = limits.DEFAULT_STEPS
    rate_changes: Changes[float] = ()
    picks: Changes[int] = ()  # rows that the user chose, each for that one step


Scenario: TypeAlias = RegressionScenario | WinnowScenario


def check_common(scenario: Scenario) -> None:
    if not 0 <= scenario.max_steps <= limits.STEPS:
        raise Refusal(Reason.STEPS_OUT_OF_RANGE, limit=limits.STEPS)
    if scenario.seed < 0:
        raise Refusal(Reason.BAD_SEED)


def rate_at(first_rate: float, changes: Changes[float], step: int) -> float:
    """The rate that step number `step` uses."""
    return next((rate for since, rate in reversed(changes) if since <= step), first_rate)


def rates(first_rate: float, changes: Changes[float], done: int, count: int) -> list[float]:
    """The rates of the `count` steps that follow `done` steps."""
    found = [rate_at(first_rate, changes, done + 1)] * count
    for since, rate in changes:
        if done + 1 < since <= done + count:
            found[since - done - 1 :] = [rate] * (done + count - since + 1)
    return found


def without_changes(scenario: Scenario) -> Scenario:
    if isinstance(scenario, WinnowScenario):
        return replace(scenario, rate_changes=(), picks=())
    return replace(scenario, rate_changes=())


def shared_steps(one: Scenario, other: Scenario) -> int:
    """How many steps the two runs are certain to have in common."""
    if replace(without_changes(one), max_steps=other.max_steps) != without_changes(other):
        return 0
    differing: set[tuple[int, float]] = set(one.rate_changes) ^ set(other.rate_changes)
    if isinstance(one, WinnowScenario) and isinstance(other, WinnowScenario):
        differing |= set(one.picks) ^ set(other.picks)
    return min(one.max_steps, other.max_steps, *(step - 1 for step, _ in differing))
