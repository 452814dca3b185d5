"""What `run` prints: a summary, JSON, or a step worked out."""

import json
from argparse import Namespace

from stepglass.core.timeline.run import Run
from stepglass.gui.cli import console
from stepglass.gui.headless import comparisons, names, reports
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.lab import Lab
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.pages.book import pages_of_step
from stepglass.gui.headless.pages.latex import as_latex
from stepglass.gui.headless.pages.text import as_text


def report(frame: Frame[Run], arguments: Namespace) -> str:
    worked = _worked(frame, arguments) if "explain" in arguments else None
    if worked and not arguments.json:
        return worked
    lab, runs = frame.lab, [run.finish() for run in frame.runs]
    if not arguments.json:
        summary = reports.summary(lab, runs[0], frame.view)
        return "\n\n".join([summary, *([_table(lab, runs)] if runs[1:] else [])])
    facts = reports.facts(lab, runs[0], frame.view)
    if runs[1:]:
        labelled = zip(comparisons.labels(lab, runs), runs, strict=True)
        facts["runs"] = [
            {"label": label} | reports.facts(lab, run, frame.view) for label, run in labelled
        ]
    answer = lab.answer(runs[0], None, frame.view)
    for warning in answer.warnings if answer else ():
        console.complain(warning)
    return json.dumps(facts | ({"explanation": worked} if worked else {}), allow_nan=False)


def _worked(frame: Frame[Run], arguments: Namespace) -> str:
    write, step = as_latex if arguments.latex else as_text, arguments.explain
    # The complaint about step 0 gives the run's length.
    run = frame.run.reach(step or frame.run.max_steps)
    return write(pages_of_step(frame.lab, run, step, frame.view), frame.view.digits)


def _table(lab: Lab, runs: list[Run]) -> str:
    key, heading = lab.result
    rows: reports.Lines = [("", tr("steps"), tr(heading), tr("end"))]
    for label, run in zip(comparisons.labels(lab, runs), runs, strict=True):
        assert run.stop
        result = reports.pasteable(reports.facts(lab, run)[key])
        rows.append((label, str(run.length), result, tr(names.STOPS[run.stop])))
    return reports.laid_out([rows])
