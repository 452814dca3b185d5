"""The pages of multiplicative weights, of Littlestone's Winnow and of the perceptron."""

from collections.abc import Callable
from dataclasses import replace

from stepglass.core.winnow import step as plain
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.numbers import typed
from stepglass.gui.headless.pages.digits import stated
from stepglass.gui.headless.pages.page import Page, Quantity, by_column, scalar
from stepglass.gui.headless.pages.winnow_step import WinnowStep

_TOP_ROWS = 1000  # among which to look for a row to work out
_PICKS = {
    "first": (mark("Row {row} is the first mistake."), "[wrong][0]"),
    "worst": (mark("Row {row} is the worst mistake."), "{worst}"),
    "random": (mark("Row {row} was drawn at random from the mistakes."), "[{row}]"),
    "user": (mark("Row {row} is the mistake that you chose."), "[{row}]"),
}


def winnow_page(run: WinnowRun, number: int, phase: str, digits: int) -> Page:
    return _PAGES[phase](WinnowStep(run, number, digits))


def _start(step: WinnowStep) -> Page:
    if step.littlestone:
        sentence = tr("Weights start at 1. A row is predicted +1 when its score reaches n.")
    else:
        sentence = tr("We want weights that give every row’s score the sign of its label.")
    page = step.page("threshold" if step.littlestone else "separate", sentence)
    return replace(page, terms=(step.X, ",", step.y, ",", step.w), remark=_preparation(step))


def _preparation(step: WinnowStep) -> str:
    """What has been done to the table's columns."""
    notes = []
    if step.run.scenario.scale == "range" and not step.littlestone:
        notes.append(tr("Scaled into [−1, 1]."))
    if step.learner.signed:
        notes.append(tr("Each column comes as x and as −x."))
    return " ".join(notes)


def _fold(step: WinnowStep) -> Page:
    sentence = tr("Reflect the rows labelled −1. Now every row wants the same: a positive score.")
    Z = step.Z.found("{0} × {1}", step.y, step.X)
    page = step.page("fold", sentence, step.y, "⊙", step.X, "=", Z, code=("Z = y[:, None] * X",))
    reflected = int(step.problem.y[:_TOP_ROWS].argmin())
    return replace(page, remark=_preparation(step), start=(reflected, page.start[1]))


def _simplex(step: WinnowStep) -> Page:
    sentence = tr("Only signs matter, so let the weights add up to 1. Every expert starts equal.")
    n = scalar("n", "n", step.learner.n, meaning=tr("experts"))
    w = step.w.found("1 / {0}", n)
    return step.page("simplex", sentence, "1 /", n, "→", w, code=("w = np.full(n, 1 / n)",))


def _score(step: WinnowStep) -> Page:
    table, s = step.scored, replace(step.s, result=True)
    code = (f"s = {table.key} @ w",)
    if step.littlestone:
        sentence = tr("Each row’s score is the sum of the weights of its active features.")
        page = step.page("score littlestone", sentence, table, step.w, "=", s, ",", step.y)
    else:
        sentence = tr("One product scores every row. A positive score means the row is right.")
        page = step.page("score", sentence, table, step.w, "=", s)
    if step.learner.signed and step.number == 1:
        page = replace(page, answer=tr("So far the weights of x and −x cancel: every row ties."))
    return replace(page, code=code, wrong=step.wrong, remark=_threshold(step))


def _threshold(step: WinnowStep) -> str:
    return tr("The threshold is n = {n}.", n=step.learner.n) if step.littlestone else ""


def _pick(step: WinnowStep) -> Page:
    terms: tuple[Quantity | str, ...]
    if step.littlestone:
        sentence = tr("Find a row that is on the wrong side of the threshold for its label.")
        equation, terms = "pick littlestone", (step.X, ",", step.y, ",", step.s)
        test, worst, take = "(s >= n) != (y > 0)", "[wrong][(y * (s - n))[wrong].argmin()]", "x = X"
    else:
        sentence = tr("Find a row whose score is not positive. A tie is a mistake too.")
        equation, terms = "pick", (step.Z, ",", step.s)
        size = "rho" if step.learner.on_simplex else "rho**2"
        test, worst, take = f"s <= {typed(plain.TIE)} * {size}", "[s.argmin()]", "z = Z"
    page = step.page(equation, sentence, *terms, code=(f"wrong = {test}",))
    page = replace(page, wrong=step.wrong, remark=_threshold(step))
    if step.row is None:
        return replace(page, answer=tr("No row is a mistake, so the algorithm stops."))
    scenario = step.run.scenario
    answer, index = _PICKS["user" if (step.number, step.row) in scenario.picks else scenario.pick]
    return replace(
        page,
        terms=(*terms, "→", step.picked.found()),
        code=(*page.code, take + index.format(worst=worst, row=step.row)),
        answer=tr(answer, row=step.row + 1),
        start=(step.row, page.start[1]),
    )


def _working(step: WinnowStep) -> plain.Working:
    return plain.update(step.weights, step.gains, step.run.rate_at(step.number), step.problem.rho)


def _from_row(step: WinnowStep) -> str:
    return tr("Learning from row {row}.", row=(step.row or 0) + 1)


def _multiply(step: WinnowStep) -> Page:
    working, z, w = _working(step), step.picked, replace(step.w, meaning=tr("before"))
    rate, size = step.run.rate_at(step.number), step.problem.rho
    f = by_column("f", "1 + ε z / ρ", working.factors, "gradient", tr("factor"))
    f = f.found("1 + {0} × {1} / {2}", scalar("eps", "ε", rate), z, scalar("rho", "ρ", size))
    u = by_column("u", "u", working.multiplied, "theta", tr("after")).found("{0} × {1}", f, w)
    sentence = tr("An expert that gains on this row grows, and one that loses shrinks.")
    code = ("f = 1 + eps * z / rho", "u = f * w")
    page = step.page("multiply", sentence, z, "→", f, "⊙", w, "=", u, code=code)
    constants = f"{stated('ε', rate, step.digits)}, {stated('ρ', size, step.digits)}"
    return replace(page, reminder=_from_row(step), remark=constants)


def _normalize(step: WinnowStep) -> Page:
    working = _working(step)
    u = by_column("u", "u", working.multiplied, "theta", tr("multiplied"))
    total = scalar("total", "Σu", working.total, meaning=tr("sum")).found("[{0}]", u)
    new = by_column("w_new", "w′", working.new_w, "theta", tr("after")).found("{0} / {1}", u, total)
    sentence = tr("Divide by the sum, so that the weights add up to 1 again.")
    terms = replace(step.w, meaning=tr("before")), "→", u, "/", total, "=", new
    page = step.page("normalize", sentence, *terms, code=("total = u.sum()", "w_new = u / total"))
    return replace(page, reminder=_from_row(step))


def _update(step: WinnowStep) -> Page:
    w, picked = replace(step.w, meaning=tr("before")), step.picked
    new = by_column("w_new", "w′", step.run.weights(step.number), "theta", tr("after"))
    if not step.littlestone:
        sentence = tr("Add the row to w. That raises this row’s score.")
        terms = w, "+", picked, "=", new.found("{0} + {1}", w, picked)
        page = step.page("perceptron", sentence, *terms, code=("w_new = w + z",))
        return replace(page, reminder=_from_row(step))
    if step.problem.y[step.row] > 0:
        sentence, factor = tr("A positive was missed, so its active weights double."), 2.0
    else:
        sentence, factor = tr("A negative was taken for a positive: its active weights halve."), 0.5
    f = by_column("f", "f", 2.0**step.gains, "gradient", tr("factor")).found()
    new, code = new.found("{0} × {1}", f, w), (f"f = {factor} ** x", "w_new = f * w")
    page = step.page("littlestone", sentence, picked, "→", f, "⊙", w, "=", new, code=code)
    return replace(page, reminder=_from_row(step))


_PAGES: dict[str, Callable[[WinnowStep], Page]] = {
    "": _start,
    "fold": _fold,
    "simplex": _simplex,
    "score": _score,
    "pick": _pick,
    "multiply": _multiply,
    "normalize": _normalize,
    "update": _update,
}
