"""The field and slider for a rate: η in regression and ε in Winnow."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from gui.model import commands, numbers
from gui.model.commands import Command, Gesture
from gui.model.frame import Frame, R, Run
from gui.model.language import tr
from gui.widgets.controls import label, tooltip
from gui.widgets.fields import Typed, real
from gui.widgets.slider import Slider


@dataclass(frozen=True)
class RateRange:
    least: float
    most: float
    danger: float | None  # where trouble starts
    remark: str


def current_rate(frame: Frame[Run]) -> float:
    """The rate of the step that comes next."""
    return frame.run.rate_at(frame.step + 1)


def rate_command(frame: Frame[Run], rate: float | None) -> Command:
    """In mid-run a rate takes effect from here. Before the start or after the end, it restarts."""
    if frame.step == 0 or frame.stop:
        return commands.set_rate(rate)
    return commands.set_rate_from(frame.step, frame.run.default_rate if rate is None else rate)


class RateField(Typed[R]):
    def __init__(self, title: str, range_of: Callable[[Frame[R]], RateRange]) -> None:
        super().__init__(
            title,
            lambda frame: numbers.typed(current_rate(frame), 4),
            lambda frame, text: rate_command(frame, real(text) if text else None),
        )
        self._range_of = range_of
        self._held: Frame[R] | None = None  # the frame in which a drag began
        self.slider, self.remark = Slider(), label("muted", wrap=True)
        self.column.addWidget(self.slider)
        self.column.addWidget(self.remark)
        self.slider.pressed.connect(self._hold)
        self.slider.moved.connect(self._slide)

    def show_value(self, frame: Frame[R]) -> None:
        super().show_value(frame)
        span = self._range_of(frame)
        self.entry.setToolTip(tooltip(tr("Leave it empty for the default.")))
        self.remark.setText(span.remark)
        self.slider.setAccessibleName(self.entry.accessibleName())
        self.slider.danger = None if span.danger is None else _share(span, span.danger)
        self.slider.set_share(_share(span, current_rate(frame)))

    def _hold(self) -> None:
        self._held = self.frame

    def _slide(self, share: float, final: bool) -> None:
        frame = self._held if self._held and self.slider.dragging else self.frame
        self._held = None if final else frame
        span = self._range_of(frame)
        rate = float(f"{span.least * (span.most / span.least) ** share:.3g}")
        self.asked.emit(Gesture(rate_command(frame, rate), final))


def _share(span: RateRange, rate: float) -> float:
    return (math.log(rate) - math.log(span.least)) / math.log(span.most / span.least)
