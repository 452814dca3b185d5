"""A lesson: a list of slides, each a live workspace with words to go with it."""

from dataclasses import dataclass, field

from gui.model.workspace import Workspace


@dataclass(frozen=True)
class Slide:
    workspace: Workspace
    title: dict[str, str] = field(default_factory=dict)  # by language


@dataclass(frozen=True)
class Lesson:
    title: dict[str, str] = field(default_factory=dict)
    slides: tuple[Slide, ...] = ()
