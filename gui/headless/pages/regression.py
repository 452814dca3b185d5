"""The pages of a step of gradient descent, from the batch to the gradient."""

from collections.abc import Callable
from dataclasses import replace

from stepglass.core.regression.run import RegressionRun
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.numbers import count
from stepglass.gui.headless.pages import optimizers
from stepglass.gui.headless.pages.descent_step import DescentStep
from stepglass.gui.headless.pages.page import Page, Quantity, scalar


def regression_page(run: RegressionRun, number: int, phase: str, turned: bool) -> Page:
    return _PAGES[phase](DescentStep(run, number, turned))


def _start(step: DescentStep) -> Page:
    loss = scalar("L", "L", step.run.loss_at(0), meaning=tr("loss on all rows"))
    sentence = tr("Training starts from this θ. “Next” works out the first step, phase by phase.")
    equation = "start" if step.problem.bias else "start unbiased"
    return step.page(equation, sentence, step.theta, "→", loss)


def _batch(step: DescentStep) -> Page:
    bias, data, X = step.problem.bias, step.data, step.X
    if step.run.scenario.scale == "none":
        X, source, remark = X.found(), "data", ""
    else:
        index = "[:, None]" if step.turned and not step.one else ""
        if bias:
            X = X.found("({0} − {1}) / {2}", data, *step.scaling)
            source = f"(data - mean{index}) / std{index}"
            remark = tr("Standardized: less the column’s mean, over its deviation.")
        else:
            X = X.found("{0} / {1}", data, step.scaling[1])
            source, remark = f"data / std{index}", tr("Each column is divided by its deviation.")
    sentence = tr("This step learns from {count} rows.", count=count(len(step.rows)))
    if step.one:
        sentence = tr("This step learns from row {row} alone.", row=step.rows.number(0))
    if not bias:
        code = (f"{X.key} = {source}",)
        page = step.page("batch unbiased", sentence, data, "→", X, ",", step.y, code=code)
        return replace(page, remark=remark)
    ones = tr("A 1 joins each row, so that the bias is a weight like the others.")
    page = step.page("batch", f"{sentence} {ones}", data, "→", X, ",", step.y)
    return replace(page, code=_with_ones(step, source), remark=remark)


def _with_ones(step: DescentStep, source: str) -> tuple[str, ...]:
    name = "data" if source == "data" else "scaled"
    if step.one:
        line = f"x = np.r_[{name}, 1]" if step.turned else f"x = np.r_[1, {name}]"
    elif step.turned:
        line = f"X = np.vstack([{name}, np.ones(m)])"
    else:
        line = f"X = np.c_[np.ones(m), {name}]"
    return (line,) if source == name else (f"{name} = {source}", line)


def _predict(step: DescentStep) -> Page:
    X, theta = step.X, step.theta
    if step.one:
        sentence = tr("Multiply each entry of the row by its weight, and add up.")
    else:
        sentence = tr("One matrix product predicts every row of the batch at once.")
    if step.one or step.turned:
        y_hat, code = step.y_hat.found("[{0} × {1}]", theta, X), (f"y_hat = theta @ {X.key}",)
        return step.page("predict", sentence, theta.turned(), X, "=", y_hat, code=code)
    y_hat = step.y_hat.found("[{0} × {1}]", X, theta)
    return step.page("predict", sentence, X, theta, "=", y_hat, code=("y_hat = X @ theta",))


def _loss(step: DescentStep) -> Page:
    name, y_hat, y = step.run.scenario.loss, step.y_hat, step.y
    r = step.r.found("{0} − {1}", y_hat, y)
    term, one_line, line = {
        "mse": ("{0}²", "L = r**2", "L = r @ r / m"),
        "mae": ("|{0}|", "L = abs(r)", "L = np.abs(r).sum() / m"),
    }[name]
    L = step.L.found(term, r) if step.one else step.L.found(f"([{term}]) / {{1}}", r, step.m)
    if name == "mse":
        sentence = tr("The loss is the mean square of the residuals: big misses count most.")
    else:
        sentence = tr("The loss is the mean size of the residuals: a big miss counts no extra.")
    code = ("r = y_hat - y", one_line if step.one else line)
    return step.page(name, sentence, y_hat, "−", y, "=", r, "→", L, code=code)


def _slope(step: DescentStep) -> tuple[str, str, str]:
    """The slope of the loss: before a residual on the board, in a rule, and in NumPy."""
    if step.run.scenario.loss == "mse":
        return "2 ×", "2 × {0}", "2 * r"
    return "sign", "sign({0})", "np.sign(r)"


def _k(step: DescentStep) -> Page:
    sign, rule, code = _slope(step)
    sentence = tr("k says how fast each row’s loss grows with its prediction.")
    k = step.k.found(rule, step.r)
    equation = f"{step.run.scenario.loss} slope"
    return step.page(equation, sentence, sign, step.r, "=", k, code=(f"k = {code}",))


def _gradient(step: DescentStep) -> Page:
    sign, rule, code = _slope(step)
    sentence = tr("The gradient is the row itself, times the slope of the loss at its prediction.")
    terms = sign, step.r, "×", step.X, "=", step.g.found(rule + " × {1}", step.r, step.X)
    equation = f"{step.run.scenario.loss} slope"
    return step.page(equation, sentence, *terms, code=(f"g = {code} * x",))


def _kx(step: DescentStep) -> Page:
    sentence = tr("Each row of the data, times its own k, is that row’s gradient.")
    kX = step.kX.found("{0} × {1}", step.k, step.X)
    code = "kX = k * X" if step.turned else "kX = k[:, None] * X"
    return step.page("kx", sentence, step.k, "⊙", step.X, "=", kX, code=(code,))


def _sum(step: DescentStep) -> Page:
    sentence = tr("Add up the rows’ gradients: one sum for each parameter.")
    g, code = step.g.found("[{0}]", step.kX), f"g = kX.sum(axis={int(step.turned)})"
    return step.page("sum", sentence, "Σ", step.kX, "=", g, code=(code,))


def _xtk(step: DescentStep) -> Page:
    sentence = tr("One matrix product multiplies and adds at once, and gives the same g.")
    X, k = step.X, step.k
    g = step.g_down.found("[{0} × {1}]", X, k)
    factors: tuple[Quantity, ...] = (X, k.turned()) if step.turned else (X.turned(), k)
    code = "g = X @ k" if step.turned else "g = X.T @ k"
    return step.page("xtk", sentence, *factors, "=", g, code=(code,))


_PAGES: dict[str, Callable[[DescentStep], Page]] = {
    "": _start,
    "batch": _batch,
    "predict": _predict,
    "loss": _loss,
    "k": _k,
    "kx": _kx,
    "sum": _sum,
    "xtk": _xtk,
    "gradient": _gradient,
    "velocity": optimizers.velocity,
    "squares": optimizers.squares,
    "update": optimizers.update,
}
