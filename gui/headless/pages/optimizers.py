"""The pages on which each optimizer refreshes its memory and moves θ."""

from dataclasses import replace

import numpy as np

from stepglass.core.regression.optimizers import BETA, BETA_2, DELTA, Moved
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.numbers import number, superscript, typed
from stepglass.gui.headless.pages.descent_step import DescentStep
from stepglass.gui.headless.pages.page import Page, Quantity, Rule, scalar

_D = "d = g / m"  # on the first page that uses it


def velocity(step: DescentStep) -> Page:
    if step.run.scenario.optimizer == "adam":
        sentence = tr("v is a running mean of the gradient. v̂ makes up for its start at 0.")
        return _running_mean(step, "v", BETA, sentence)
    v, d = _memory(step, "v"), _d(step)
    new = _new_memory(step, "v").found(f"{BETA} × {{0}} + {{1}}", v, d)
    sentence = tr("The velocity keeps most of what it was, and adds this batch’s mean gradient d.")
    code = (_D, f"v_new = {BETA} * v + d")
    return step.page("momentum velocity", sentence, f"{BETA} ×", v, "+", d, "=", new, code=code)


def squares(step: DescentStep) -> Page:
    name = step.run.scenario.optimizer
    if name == "adam":
        sentence = tr("s is a running mean of the squared gradient. ŝ makes up for its start at 0.")
        return _running_mean(step, "s", BETA_2, sentence)
    if name == "rmsprop":
        sentence = tr("s is a running mean of the squared gradient, so old gradients fade.")
        return _running_mean(step, "s", BETA, sentence)
    s, d = _memory(step, "s"), _d(step)
    new = _new_memory(step, "s").found("{0} + {1}²", s, d)
    sentence = tr("s adds up every squared gradient so far, so it can only grow.")
    return step.page(
        "adagrad squares", sentence, s, "+", d, "²", "=", new, code=(_D, "s_new = s + d**2")
    )


def update(step: DescentStep) -> Page:
    name = step.run.scenario.optimizer
    theta = replace(step.theta, meaning=tr("before"))
    eta = scalar("eta", "η", step.run.rate_at(step.number), meaning=tr("learning rate"))
    # What η multiplies: on the board, as a rule from operand 2 on, and in NumPy.
    terms: tuple[Quantity | str, ...]
    if name == "gd":
        equation, sentence = "gd", tr("θ steps against the mean gradient, which is downhill.")
        terms, rule, code = (step.g_down, "/", step.m), "{2} / {3}", "g / m"
        if step.one:
            terms, rule, code = (step.g,), "{2}", "g"
    elif name == "momentum":
        equation, sentence = name, tr("θ steps against the velocity, so it gathers speed downhill.")
        terms, rule, code = (_refreshed(step, "v"),), "{2}", "v"
    else:
        sentence = tr("Dividing by √s gives each parameter a step of its own size.")
        equation, top, s = "adaptive", _d(step), _refreshed(step, "s")
        if name == "adam":
            equation, top, s = name, _corrected(step, "v", BETA), _corrected(step, "s", BETA_2)
        terms, rule = (top, "/ (√", s, "+ δ)"), f"{{2}} / (√{{3}} + {number(DELTA)})"
        code = f"{top.key} / (np.sqrt({s.key}) + {typed(DELTA)})"
    operands = [term for term in terms if isinstance(term, Quantity)]
    new = step.vector("theta_new", "θ′", _moved(step)[0], "theta", tr("after"))
    new = new.found("{0} − {1} × " + rule, theta, eta, *operands)
    lines: tuple[str, ...] = (f"theta_new = theta - eta * {code}",)
    if step.run.optimizer.limit is None:
        lines = (f"move = {code}", "theta_new = theta - eta * move")
    return step.page(equation, sentence, theta, "−", eta, "×", *terms, "=", new, code=lines)


def _running_mean(step: DescentStep, key: str, beta: float, sentence: str) -> Page:
    name, rest, squared = step.run.scenario.optimizer, typed(1 - beta), key == "s"
    old, d = _memory(step, key), _d(step)
    new = _new_memory(step, key).found(f"{beta} × {{0}} + {rest} × {{1}}" + "²" * squared, old, d)
    terms: list[Quantity | str] = [f"{beta} ×", old, f"+ {rest} ×", d, *["²"] * squared, "=", new]
    code = [f"{key}_new = {beta} * {key} + {rest} * d" + "**2" * squared]
    if name != "adam" or not squared:
        code.insert(0, _D)
    if name == "adam":
        rule = f"{{0}} / (1 − {beta}{superscript(step.number)})"
        terms += ["→", _corrected(step, key, beta).found(rule, new)]
        code.append(f"{key}_hat = {key}_new / (1 - {beta}**{step.number})")
    equation = f"{name} {'squares' if squared else 'velocity'}"
    return step.page(equation, sentence, *terms, code=tuple(code))


def _moved(step: DescentStep) -> Moved:
    run, before = step.run, step.before
    d, rate = step.gradient / len(step.rows), run.rate_at(step.number)
    with np.errstate(all="ignore"):
        return run.optimizer.update(before.theta, before.memory, d, rate, step.number)


def _d(step: DescentStep) -> Quantity:
    d = step.vector("d", "d", step.gradient / len(step.rows), "gradient", tr("mean gradient"))
    return replace(d, rule=Rule("{0} / {1}", (step.g, step.m)))


def _place(key: str) -> int:
    """Where an optimizer that has v or s keeps it."""
    return 0 if key == "v" else -1


def _memory(step: DescentStep, key: str) -> Quantity:
    return step.vector(key, key, step.before.memory[_place(key)], "text", tr("before"))


def _refreshed(step: DescentStep, key: str) -> Quantity:
    return step.vector(key, key, _moved(step)[1][_place(key)], "text", "")


def _new_memory(step: DescentStep, key: str) -> Quantity:
    return replace(_refreshed(step, key), key=f"{key}_new", symbol=f"{key}′", meaning=tr("after"))


def _corrected(step: DescentStep, key: str, beta: float) -> Quantity:
    values = _moved(step)[1][_place(key)] / (1 - beta**step.number)
    return step.vector(f"{key}_hat", "v̂" if key == "v" else "ŝ", values, "text", tr("corrected"))
