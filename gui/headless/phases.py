"""The stages of one step, and where "next" and "back" lead."""

from stepglass.core.regression.run import RegressionRun
from stepglass.core.timeline.timeline import Stop
from stepglass.gui.headless.frame import Frame, Run
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.workspace import Cursor

_GRADIENT = ("k", "kx", "sum", "xtk")
_REGRESSION = ("batch", "predict", "loss", *_GRADIENT)
_ONE_ROW = ("batch", "predict", "loss", "gradient")
# An optimizer refreshes each vector of its memory before it moves θ.
_MEMORY = {
    "gd": (),
    "momentum": ("velocity",),
    "adagrad": ("squares",),
    "rmsprop": ("squares",),
    "adam": ("velocity", "squares"),
}
_GROUPS = dict.fromkeys(_GRADIENT, "gradient") | dict.fromkeys(_MEMORY["adam"], "update")
_WINNOW = {
    "mwu": ("score", "pick", "multiply", "normalize"),
    "littlestone": ("score", "pick", "update"),
    "perceptron": ("score", "pick", "update"),
}
# What comes once, before the first update.
_REDUCTION = {"mwu": ("fold", "simplex"), "littlestone": (), "perceptron": ("fold",)}
ONCE = _REDUCTION["mwu"]
_TITLES = {
    "batch": mark("Batch"),
    "predict": mark("Predict"),
    "loss": mark("Loss"),
    "gradient": mark("Gradient"),
    "update": mark("Update"),
    "fold": mark("Fold"),
    "simplex": mark("Simplex"),
    "score": mark("Score"),
    "pick": mark("Pick"),
    "multiply": mark("Multiply"),
    "normalize": mark("Normalize"),
}


def group(phase: str) -> str:
    """The name that users know a phase by. A gradient or an update may take several presses."""
    return _GROUPS.get(phase, phase)


def phase_title(phase: str) -> str:
    return tr(_TITLES[group(phase)])


def phases(run: Run, done: int) -> tuple[str, ...]:
    """The phases that follow `done` updates. If there is another update, it is the last of them."""
    goes_on = done < run.length
    if isinstance(run, RegressionRun):
        if not goes_on:
            return ()
        rows = run.batches.select(done + 1)
        size = rows.stop - rows.start if isinstance(rows, slice) else len(rows)
        first = _ONE_ROW if size == 1 else _REGRESSION
        return (*first, *_MEMORY[run.scenario.optimizer], "update")
    algorithm = run.scenario.algorithm
    once = _REDUCTION[algorithm] if done == 0 else ()
    if goes_on:
        return once + _WINNOW[algorithm]
    # The last scoring finds no mistake, and that is how the algorithm knows to stop.
    return (*once, "score", "pick") if done == run.length and run.stop is Stop.SEPARATED else ()


def has_shown(frame: Frame[Run], phase: str) -> bool:
    """Whether the update being worked out has got as far as showing the result of `phase`."""
    names, cursor = phases(frame.run, frame.cursor.step), frame.cursor
    if phase not in names or cursor.phase not in names:
        return False
    return names.index(phase) < names.index(cursor.phase) + cursor.revealed


def positions(frame: Frame[Run], done: int) -> list[Cursor]:
    """Each place that a key press stops at, from `done` updates until just before one more."""
    found, names = [Cursor(done)], phases(frame.run, done)
    for name in names:
        if frame.view.ask:
            found.append(Cursor(done, name, revealed=False))
        # Showing an update's result is making it, which is the next step's first position.
        if name != names[-1] or done >= frame.run.length:
            found.append(Cursor(done, name))
    return found


def position_of(frame: Frame[Run], done: int, phase: str) -> Cursor:
    """The first place at which a phase that follows `done` updates is on the board."""
    return next((at for at in positions(frame, done) if at.phase == phase), Cursor(done + 1))


def next_phase(frame: Frame[Run]) -> Cursor:
    step = frame.cursor.step
    here = positions(frame, step)
    index = _place(frame.cursor, here) + 1
    if index < len(here):
        return here[index]
    return frame.cursor if frame.at_end else Cursor(step + 1)


def previous_phase(frame: Frame[Run]) -> Cursor:
    step = frame.cursor.step
    here = positions(frame, step)
    if index := _place(frame.cursor, here):
        return here[index - 1]
    return positions(frame, step - 1)[-1] if step else frame.cursor


def _place(cursor: Cursor, among: list[Cursor]) -> int:
    if cursor in among:
        return among.index(cursor)
    # "Ask the class" was switched off while a result was hidden.
    shown = Cursor(cursor.step, cursor.phase)
    return among.index(shown) if shown in among else len(among) - 1
