"""The fields for a rate, η in regression and ε in Winnow, and for its schedule."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from stepglass.core import limits
from stepglass.gui.headless import commands, names, numbers
from stepglass.gui.headless.commands import Command, Gesture
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.frame import Frame, R, Run
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.toolkit.widgets.controls import Button, label, tooltip
from stepglass.gui.toolkit.widgets.fields import Typed, real, whole
from stepglass.gui.toolkit.widgets.slider import Slider


@dataclass(frozen=True)
class RateRange:
    least: float
    most: float
    danger: float | None  # where trouble starts
    remark: str
    fix: str = ""  # if the remark is a warning, the text of a button that restores the default


def is_default(run: Run) -> bool:
    return math.isclose(run.rate, run.default_rate, rel_tol=1e-9)


class RateField(Typed[R]):
    """The rate that a run starts with. Changing it starts a new run."""

    def __init__(self, title: str, range_of: Callable[[Frame[R]], RateRange]) -> None:
        super().__init__(
            title,
            lambda frame: numbers.typed(frame.run.rate, 4 if is_default(frame.run) else 10),
            lambda _, text: commands.change(rate=real(text) if text else None),
        )
        self._range_of = range_of
        self.slider, self.remark = Slider(), label("muted", wrap=True)
        self.column.addWidget(self.slider)
        self.column.addWidget(self.remark)
        self.fix = Button()
        self.column.addWidget(self.fix)
        self.fix.clicked.connect(self._use_default)
        self.slider.moved.connect(self._slide)

    def show_value(self, frame: Frame[R]) -> None:
        super().show_value(frame)
        span, run = self._range_of(frame), frame.run
        self.entry.setToolTip(tooltip(tr("Leave it empty for the default.")))
        remarks = [span.remark]
        if not is_default(run):
            remarks.append(tr("The default is {rate}", rate=numbers.number(run.default_rate)))
        if run.scenario.rate_changes:
            remarks.append(names.schedule(run.scenario.rate_changes))
        self.remark.setText("\n".join(remarks))
        self.fix.set_texts(span.fix)
        self.fix.setVisible(bool(span.fix))
        self.slider.setAccessibleName(self.entry.accessibleName())
        self.slider.danger = None if span.danger is None else _share(span, span.danger)
        self.slider.set_share(_share(span, run.rate))

    def _use_default(self) -> None:
        self.asked.emit(commands.change(rate=None))

    def _slide(self, share: float, final: bool) -> None:
        span = self._range_of(self.frame)
        rate = float(f"{span.least * (span.most / span.least) ** share:.3g}")
        self.asked.emit(Gesture(commands.change(rate=rate), final))


class ScheduleField(Typed[Run]):
    """Later rates, written as for --rate-at: "200: 0.002; 400: 0.001"."""

    def __init__(self) -> None:
        super().__init__(mark("Rate schedule"), _schedule, _enter_schedule, spaces=True)

    def show_value(self, frame: Frame[Run]) -> None:
        super().show_value(frame)
        self.entry.setPlaceholderText(tr("step: rate; step: rate"))
        self.entry.setToolTip(tooltip(tr("A rate with no step acts from the next step.")))


def _schedule(frame: Frame[Run]) -> str:
    changes = frame.run.scenario.rate_changes
    return "; ".join(f"{step}: {numbers.typed(rate, 10)}" for step, rate in changes)


def _enter_schedule(frame: Frame[Run], text: str) -> Command:
    changes = {}
    for entry in filter(None, re.split(r"\s*;\s*|,\s+", text)):
        step, colon, rate = entry.rpartition(":")
        changes[whole(step.strip()) if colon else frame.step + 1] = real(rate.strip())
    if not all(1 <= step <= limits.STEPS for step in changes):
        most = numbers.count(limits.STEPS)
        raise UserError(tr("{name}: from {least} to {most}.", name=tr("Step"), least=1, most=most))
    return commands.set_schedule(tuple(sorted(changes.items())))


def _share(span: RateRange, rate: float) -> float:
    return (math.log(rate) - math.log(span.least)) / math.log(span.most / span.least)
