"""What a lab gives the window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from stepglass.gui.headless.frame import Frame, R
from stepglass.gui.headless.notice import Notice
from stepglass.gui.toolkit.widgets.card import Card
from stepglass.gui.toolkit.widgets.fields import Setting


@dataclass(frozen=True)
class LabParts(Generic[R]):
    cards: Sequence[type[Card[R]]]  # each is made, with no arguments, when first shown
    settings: Sequence[Setting[R]]
    notice: Callable[[Frame[R]], Notice]
