"""What `run` prints: a summary, JSON, or a step worked out."""

import json
from argparse import Namespace

from stepglass.gui.headless import comparisons, names, reports
from stepglass.gui.headless.frame import Frame, Run
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.numbers import typed


def report(frame: Frame[Run], arguments: Namespace) -> str:
    worked = _worked(frame, arguments) if "explain" in arguments else None
    if worked and not arguments.json:
        return worked
    runs = [run.finish() for run in frame.runs]
    if not arguments.json:
        return "\n\n".join([reports.summary(runs[0]), *([_table(runs)] if runs[1:] else [])])
    facts = reports.facts(runs[0])
    if runs[1:]:
        labelled = zip(comparisons.labels(runs), runs, strict=True)
        facts["runs"] = [{"label": label} | reports.facts(run) for label, run in labelled]
    return json.dumps(facts | ({"explanation": worked} if worked else {}), allow_nan=False)


def _worked(frame: Frame[Run], arguments: Namespace) -> str:
    from stepglass.gui.headless.pages import step_as_latex, step_as_text

    write, step = step_as_latex if arguments.latex else step_as_text, arguments.explain
    # The complaint about step 0 gives the run's length.
    return write(frame.run.reach(step or frame.run.max_steps), step, frame.view)


def _table(runs: list[Run]) -> str:
    key = "loss" if "loss" in reports.facts(runs[0]) else "best_errors"
    rows = [("", tr("steps"), tr("loss") if key == "loss" else tr("fewest wrong"), tr("end"))]
    for label, run in zip(comparisons.labels(runs), runs, strict=True):
        assert run.stop
        result = reports.facts(run)[key]
        shown = "–" if result is None else typed(result, 8)
        rows.append((reports.legible(label), str(run.length), shown, tr(names.STOPS[run.stop])))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
