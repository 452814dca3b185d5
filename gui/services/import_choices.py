"""What the user wants learned from a table that is being imported, and what would come of it."""

from dataclasses import dataclass, replace

import numpy as np

from core import limits
from core.arrays import Indices
from core.classes import labels
from core.dataset import Dataset, default_features, default_target, select
from core.refusal import Reason, Refusal
from core.scenario import Data
from core.table import Column, Table
from gui.model import commands, numbers
from gui.model.errors import UserError
from gui.model.language import tr, tr_n
from gui.model.refusals import explain, listed
from gui.model.workspace import Lab
from gui.services.tables import Reading

_FEW_CLASSES = 20  # a target of numbers with more values than this is a quantity
_MOST_CLASSES = 1000


@dataclass(frozen=True)
class Choices:
    lab: Lab
    data: Data

    def in_lab(self, lab: Lab) -> "Choices":
        """A target that was only the default gives way to the other lab's."""
        table, moved = self.data.table, replace(self, lab=lab)
        if self.data.target != default_target(table, self.lab == "regression"):
            return moved
        return moved._retargeted(default_target(table, lab == "regression"))

    def predicting(self, target: str) -> "Choices":
        """Only Winnow can predict words."""
        lab = self.lab if self.data.table[target].levels is None else "winnow"
        return replace(self, lab=lab)._retargeted(target)

    def using(self, features: set[str]) -> "Choices":
        ordered = tuple(name for name in self.data.table.names if name in features)
        return replace(self, data=replace(self.data, features=ordered))

    def with_positive(self, positive: str) -> "Choices":
        return replace(self, data=replace(self.data, positive=positive))

    def carried_to(self, table: Table) -> "Choices":
        """The same choices, as far as they still apply, for another reading of the file."""
        old = self.data
        if table.names != old.table.names:
            return first_choices(table, old.name, self.lab)
        features = set(old.features) - set(default_features(old.table, old.target))
        left_out = set(default_features(old.table, old.target)) - set(old.features)
        features |= set(default_features(table, old.target)) - left_out
        same_classes = table[old.target].levels == old.table[old.target].levels
        data = replace(old, table=table, positive=old.positive if same_classes else None)
        return replace(self, data=data).using(features).predicting(old.target)

    def _retargeted(self, target: str) -> "Choices":
        if target == self.data.target:
            return self
        return replace(self, data=commands.retarget(self.data, target))


def first_choices(table: Table, name: str, preferred: Lab | None) -> Choices:
    """In the preferred lab if the table suits it, and else in the one that its last column does."""
    last = table[default_target(table)]
    # Sorting a million measurements, only to learn that they are many, would hold up the window.
    count = _distinct(replace(last, values=last.values[:1000]))
    count = count if count > _FEW_CLASSES else _distinct(last)
    lab: Lab = "winnow" if last.levels is not None or count == 2 else "regression"
    if preferred == "regression" and table[default_target(table, numeric=True)].levels is None:
        lab = "regression"
    elif preferred == "winnow" and count <= _FEW_CLASSES:
        lab = "winnow"
    return Choices(lab, file_data(table, name, lab))


def file_data(table: Table, name: str, lab: Lab) -> Data:
    """A user's table with its default target and features."""
    target = default_target(table, numeric=lab == "regression")
    return Data(table, name, "file", target, default_features(table, target))


def label_is_a_guess(reading: Reading) -> bool:
    """With no names and no numbers, nothing suggests which column is the label."""
    words = all(column.levels is not None for column in reading.table.columns)
    return words and not reading.understood.header


@dataclass(frozen=True, eq=False)
class Outlook:
    summary: str  # what would be learned from, or why nothing can be
    rows: Indices | None = None  # those used, or None if nothing can be learned
    notes: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    positive: str | None = None


def outlook_of(choices: Choices) -> Outlook:
    try:
        return _outlook(choices.data, choices.lab == "winnow")
    except (Refusal, UserError) as error:
        return Outlook(explain(error))


def _outlook(data: Data, classifies: bool) -> Outlook:
    target = data.table[data.target]
    if target.levels is not None and not classifies:
        raise Refusal(Reason.TEXT_TARGET, name=target.name)
    dataset = select(data, limits.WINNOW_FEATURES if classifies else limits.REGRESSION_FEATURES)
    counts = [
        tr_n("{count} row used", "{count} rows used", len(dataset.rows)),
        *[tr("{count} dropped", count=numbers.count(dataset.dropped))] * bool(dataset.dropped),
        tr_n("{count} feature", "{count} features", len(dataset.features)),
    ]
    outlook = Outlook("  ·  ".join(counts), dataset.rows, _on_dropped(dataset))
    if not classifies:
        return outlook
    if (count := _distinct(target)) > _MOST_CLASSES:
        raise UserError(
            tr(
                "“{name}” has {count} different values, too many to be classes. "
                "Choose another target, or regression.",
                name=target.name,
                count=numbers.count(count),
            )
        )
    found = labels(target, dataset.values(target.name), data.positive)
    return replace(outlook, classes=found.classes, positive=found.positive)


def _on_dropped(dataset: Dataset) -> tuple[str, ...]:
    if not dataset.dropped:
        return ()
    data = dataset.data
    needed = (data.target, *(name for name in data.features if data.table[name].levels is None))
    gaps = {name: int(np.isnan(data.table[name].values).sum()) for name in needed}
    causes = tuple(f"“{name}” ({numbers.count(count)})" for name, count in gaps.items() if count)
    sentence = tr_n(
        "{count} row is dropped because a value is missing in {columns}.",
        "{count} rows are dropped because a value is missing in {columns}.",
        dataset.dropped,
        columns=listed(causes),
    )
    return (sentence,)


def _distinct(column: Column) -> int:
    return len(np.unique(column.values[~np.isnan(column.values)]))
