"""The blackboard's pages: written once as data, and shown on screen, as text or as LaTeX."""

from stepglass.gui.headless.frame import Run
from stepglass.gui.headless.pages.book import pages_of_step
from stepglass.gui.headless.pages.latex import as_latex
from stepglass.gui.headless.pages.text import as_text
from stepglass.gui.headless.workspace import View


def step_as_text(run: Run, number: int, view: View) -> str:
    """Step `number` of a run that has been computed that far, worked out. May raise UserError."""
    return as_text(pages_of_step(run, number, view), view.digits)


def step_as_latex(run: Run, number: int, view: View) -> str:
    return as_latex(pages_of_step(run, number, view), view.digits)
