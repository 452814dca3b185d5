"""What the user wants learned from a table that is being imported, and what would come of it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from stepglass.core import limits
from stepglass.core.arrays import Indices
from stepglass.core.data.classes import labels
from stepglass.core.data.dataset import default_features, default_target, missing_rows, select
from stepglass.core.data.table import Table
from stepglass.core.refusal import Reason, Refusal
from stepglass.core.scenario import Data
from stepglass.gui.headless import commands, numbers
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.language import tr, tr_n
from stepglass.gui.headless.refusals import explain, listed
from stepglass.gui.headless.tables import Reading
from stepglass.gui.headless.targets import (
    NoClasses,
    TargetNeeded,
    check_classes,
    class_count,
    has_classes,
    looks_like_label,
    plain_target,
)
from stepglass.gui.headless.workspace import Lab

_MOST_CLASSES = 1000


@dataclass(frozen=True)
class Choices:
    lab: Lab
    data: Data
    question: str = ""  # why the user must still name a target; the one in `data` is a stand-in
    declared: str | None = field(default=None, compare=False)  # the file's own target
    named: bool = field(default=True, compare=False)  # whether the user chose the target

    def in_lab(self, lab: Lab) -> "Choices":
        """A target that was only the default, or that does not suit the lab, gives way."""
        target = self.data.table[self.data.target]
        if self.named and (not target.measured if lab == "winnow" else target.levels is None):
            return replace(self, lab=lab)
        moved = replace(self, lab=lab, question="", named=False)
        try:
            return moved._retargeted(plain_target(self.data.table, lab, self.declared))
        except (TargetNeeded, NoClasses) as error:
            return replace(moved, question=str(error))

    def predicting(self, target: str) -> "Choices":
        """Only Winnow can predict words, and only regression measurements."""
        column = self.data.table[target]
        lab: Lab = "winnow" if column.levels else "regression" if column.measured else self.lab
        return replace(self, lab=lab, question="", named=True)._retargeted(target)

    def using(self, features: set[str]) -> "Choices":
        ordered = tuple(name for name in self.data.table.names if name in features)
        return replace(self, data=replace(self.data, features=ordered))

    def with_positive(self, positive: str) -> "Choices":
        return replace(self, data=replace(self.data, positive=positive))

    def carried_to(self, reading: Reading) -> "Choices":
        """The same choices, as far as they still apply, for another reading of the file."""
        old, table = self.data, reading.table
        if table.names != old.table.names:
            return first_choices(reading, old.name, self.lab)
        features = set(old.features) - set(default_features(old.table, old.target))
        left_out = set(default_features(old.table, old.target)) - set(old.features)
        features |= set(default_features(table, old.target)) - left_out
        same_classes = table[old.target].levels == old.table[old.target].levels
        data = replace(old, table=table, positive=old.positive if same_classes else None)
        carried = replace(self, data=data, declared=reading.target).using(features)
        return carried.predicting(old.target) if self.named else carried.in_lab(self.lab)

    def _retargeted(self, target: str) -> "Choices":
        if target == self.data.target:
            return self
        return replace(self, data=commands.retarget(self.data, target))


def first_choices(reading: Reading, name: str, preferred: Lab | None) -> Choices:
    """In the preferred lab if the table suits it, and else in the one that its last column does."""
    table = reading.table
    last = table[reading.target or default_target(table)]
    lab: Lab = "winnow" if looks_like_label(last) else "regression"
    if preferred == "regression" and not reading.target:
        lab = "regression" if table[default_target(table, True)].levels is None else lab
    elif preferred == "winnow" and has_classes(table):
        lab = "winnow"
    data = Data(table, name, "file", last.name, default_features(table, last.name))
    return Choices(lab, data, declared=reading.target, named=False).in_lab(lab)


def file_data(reading: Reading, name: str, lab: Lab, target: str | None = None) -> Data:
    """A table with its default features. With no `target`, may raise TargetNeeded or NoClasses."""
    table = reading.table
    chosen = plain_target(table, lab, reading.target) if target is None else table.find(target).name
    if lab == "winnow":
        check_classes(table[chosen])
    return Data(table, name, "file", chosen, default_features(table, chosen))


def suits_both_labs(choices: Choices) -> bool:
    """Whether a table that was taken for regression has a plain label as well."""
    with suppress(TargetNeeded, NoClasses):
        label = plain_target(choices.data.table, "winnow", choices.declared)
        return choices.lab == "regression" and label != choices.data.target
    return False


@dataclass(frozen=True, eq=False)
class Outlook:
    summary: str  # what would be learned from, or why nothing can be
    rows: Indices | None = None  # those used, or None if nothing can be learned
    notes: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    positive: str | None = None


def outlook_of(choices: Choices) -> Outlook:
    if choices.question:
        return Outlook(tr("Choose the column to predict."), notes=(choices.question,))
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
    outlook = Outlook("  ·  ".join(counts), dataset.rows, notes_on(data))
    if not classifies:
        return outlook
    check_classes(target)
    if (count := class_count(target)) > _MOST_CLASSES:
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


def notes_on(data: Data) -> tuple[str, ...]:
    """Sentences on what missing values do to the rows and the features."""
    table, notes = data.table, []
    needed = (data.target, *(name for name in data.features if table[name].levels is None))
    if dropped := int(missing_rows(data).sum()):
        text = tr_n(
            "{count} row is dropped because a value is missing in {columns}.",
            "{count} rows are dropped because a value is missing in {columns}.",
            dropped,
            columns=_gaps(table, needed),
        )
        notes.append(text)
    if sparse := tuple(
        c.name for c in table.columns if c.usable and c.sparse and c.name not in needed
    ):
        text = tr("Left out of the features, as most values are missing: {columns}.")
        notes.append(text.format(columns=_gaps(table, sparse)))
    if gaps := _gaps(table, tuple(name for name in data.features if name not in needed)):
        notes.append(tr("Missing words form a category of their own in {columns}.", columns=gaps))
    return tuple(notes)


def _gaps(table: Table, names: tuple[str, ...]) -> str:
    gaps = {name: int(np.isnan(table[name].values).sum()) for name in names}
    return listed(tuple(f"“{name}” ({numbers.count(n)})" for name, n in gaps.items() if n))
