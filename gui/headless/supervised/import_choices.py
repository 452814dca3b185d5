"""What the user wants learned from a table that is being imported, and what would come of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from stepglass.core.arrays import Indices
from stepglass.core.data.classes import labels
from stepglass.core.data.dataset import default_features, default_target, select
from stepglass.core.data.source import Data
from stepglass.core.refusal import Reason, Refusal
from stepglass.gui.headless import numbers
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.lab import Lab
from stepglass.gui.headless.language import tr, tr_n
from stepglass.gui.headless.refusals import explain
from stepglass.gui.headless.supervised.data import retarget
from stepglass.gui.headless.supervised.lab import SupervisedLab
from stepglass.gui.headless.supervised.notes import notes_on
from stepglass.gui.headless.supervised.targets import (
    NoClasses,
    TargetNeeded,
    check_classes,
    class_count,
    has_classes,
    looks_like_label,
    plain_target,
)
from stepglass.gui.headless.tables import Reading

_MOST_CLASSES = 1000


@dataclass(frozen=True)
class Choices:
    labs: tuple[SupervisedLab, ...]  # to choose among
    lab: SupervisedLab
    data: Data
    question: str = ""  # why the user must still name a target; the one in `data` is a stand-in
    declared: str | None = field(default=None, compare=False)  # the file's own target
    named: bool = field(default=True, compare=False)  # whether the user chose the target

    def in_lab(self, lab: SupervisedLab) -> "Choices":
        """A target that was only the default, or that does not suit the lab, gives way."""
        table = self.data.table
        if self.named and lab.suits(table[self.data.target]):
            return replace(self, lab=lab)
        moved = replace(self, lab=lab, question="", named=False)
        try:
            return moved._retargeted(plain_target(table, lab.classifies, self.declared))
        except (TargetNeeded, NoClasses) as error:
            return replace(moved, question=str(error))

    def predicting(self, target: str) -> "Choices":
        """The lab changes if it cannot predict that column."""
        column = self.data.table[target]
        lab = next(each for each in (self.lab, *self.labs) if each.suits(column))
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
            return first_choices(reading, old.name, self.labs, self.lab)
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
        return replace(self, data=retarget(self.data, target))


def first_choices(
    reading: Reading, name: str, labs: Sequence[Lab], preferred: Lab | None
) -> Choices:
    """In the preferred lab if the table suits it, and else in one that its last column suits."""
    table, offered = reading.table, offered_labs(labs)
    last = table[reading.target or default_target(table)]
    lab = next(each for each in offered if each.classifies == looks_like_label(last))
    if isinstance(preferred, SupervisedLab):
        has_numbers = not reading.target and table[default_target(table, True)].levels is None
        lab = preferred if (has_classes(table) if preferred.classifies else has_numbers) else lab
    data = Data(table, name, "file", last.name, default_features(table, last.name))
    return Choices(offered, lab, data, declared=reading.target, named=False).in_lab(lab)


def offered_labs(labs: Sequence[Lab]) -> tuple[SupervisedLab, ...]:
    return tuple(lab for lab in labs if isinstance(lab, SupervisedLab))


def has_label_too(choices: Choices) -> bool:
    """Whether a table that was taken for one of quantities has a plain label as well."""
    with suppress(TargetNeeded, NoClasses):
        label = plain_target(choices.data.table, True, choices.declared)
        return not choices.lab.classifies and label != choices.data.target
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
        return _outlook(choices.data, choices.lab)
    except (Refusal, UserError) as error:
        return Outlook(explain(error))


def _outlook(data: Data, lab: SupervisedLab) -> Outlook:
    target, classifies = data.table[data.target], lab.classifies
    if target.levels is not None and not classifies:
        raise Refusal(Reason.TEXT_TARGET, name=target.name)
    dataset = select(data, lab.most_features)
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
