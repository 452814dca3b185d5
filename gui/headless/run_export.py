"""A run as files: a table of its steps, or a script that repeats it.

Both are about the whole run, so they first compute whatever is left of it.
"""

import csv
from itertools import count, islice
from pathlib import Path

import numpy as np

from stepglass.core.timeline.run import Run
from stepglass.gui.headless import run_script
from stepglass.gui.headless.atomic import replacing
from stepglass.gui.headless.errors import Progress, unwatched
from stepglass.gui.headless.lab import Lab
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.reports import legible
from stepglass.gui.headless.workspace import View

MOST_COLUMNS = 256  # of θ or of weights; a CSV leaves out a longer vector
_ROWS_A_REPORT = 256


def write_csv(lab: Lab, run: Run, path: Path, progress: Progress = unwatched) -> None:
    """One row for each state, from the start to the end."""
    with replacing(path) as temporary:
        run.finish(lambda share: progress(share / 4))
        rows = lab.steps_table(run, run.parameters <= MOST_COLUMNS)
        header = next(rows)
        # Excel needs a BOM to see UTF-8, and other readers are happier without one.
        encoding = "ascii" if "".join(header).isascii() else "utf-8-sig"
        with temporary.open("w", encoding=encoding, newline="") as file:
            # A user's name is quoted and never begins a cell, so no spreadsheet runs it.
            csv.writer(file, quoting=csv.QUOTE_ALL).writerow(map(legible, header))
            writer = csv.writer(file)
            for step in range(0, run.length + 1, _ROWS_A_REPORT):
                progress(0.25 + 0.75 * step / (run.length + 1))
                writer.writerows(islice(rows, _ROWS_A_REPORT))
        progress(1)


def write_script(
    lab: Lab, run: Run, path: Path, progress: Progress = unwatched, view: View | None = None
) -> Path:
    """A NumPy script that reproduces the final θ or w. Returns the data file beside it."""
    with replacing(path) as script:
        run.finish(progress)
        data = _data_path(path)
        text, arrays = run_script.script(lab, run, data.name, view)
        script.write_text(text, encoding="utf-8")
        with replacing(data) as temporary, temporary.open("wb") as file:
            np.savez(file, **arrays)
            progress(1)
    return data


def left_out(run: Run) -> str:
    """What a run's CSV lacks, or nothing."""
    if run.parameters <= MOST_COLUMNS:
        return ""
    return tr(
        "The CSV leaves out θ or the weights, because there are more than {limit}.",
        limit=MOST_COLUMNS,
    )


def _data_path(script: Path) -> Path:
    """A name that is free, or that belongs to the script which is being replaced."""
    old = script.read_bytes() if script.exists() else b""
    endings = (f"-data-{number}.npz" if number > 1 else "-data.npz" for number in count(1))
    paths = (script.with_name(script.stem + ending) for ending in endings)
    return next(p for p in paths if not p.exists() or run_script.loading(p.name).encode() in old)
