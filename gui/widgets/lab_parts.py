"""What a lab gives the window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from gui.model.frame import Frame, R
from gui.model.notice import Notice
from gui.widgets.card import Card
from gui.widgets.fields import Setting


@dataclass(frozen=True)
class LabParts(Generic[R]):
    cards: Sequence[type[Card[R]]]  # each is made, with no arguments, when first shown
    settings: Sequence[Setting[R]]
    notice: Callable[[Frame[R]], Notice]
