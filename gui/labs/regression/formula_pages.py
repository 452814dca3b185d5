"""The pages that follow from the run's loss and from its optimizer."""

import ast
import re
from dataclasses import replace
from typing import Any

import numpy as np

from stepglass.core.formula import names_in
from stepglass.core.regression.loss import Loss
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.pages.digits import stated
from stepglass.gui.headless.pages.notation import (
    Notation,
    Term,
    in_numbers,
    on_board,
    term_of,
    worked,
)
from stepglass.gui.headless.pages.page import Page, Quantity, scalar
from stepglass.gui.headless.pages.rule_pages import work_out, written
from stepglass.gui.headless.pages.symbols import maths, symbol_of
from stepglass.gui.labs.regression.quantities import DescentStep

# The colour and the meaning of the names that every optimizer may use.
_LOOKS = {
    "theta": ("theta", ""),
    "d": ("gradient", mark("mean gradient")),
    "eta": ("text", mark("learning rate")),
}


def loss_page(step: DescentStep) -> Page:
    loss, y_hat, y, m = step.run.loss, step.y_hat, step.y, step.m
    r, numbers = step.r.found("{0} − {1}", y_hat, y), loss.values
    summed, through, right = loss.term, {"r": r}, Notation(_symbols(step))(loss.term)
    code = ["r = y_hat - y", f"L = {loss.term}" if step.one else f"L = {loss.total_code} / m"]
    if len(re.findall(r"\br\b", loss.term)) > 1:  # too long to write out for each row in a sum
        through["r"] = r = replace(r, symbol="r")
        right = Notation(_symbols(step) | {"r": term_of(r)})(loss.term)
        if not step.one:
            summed, through = "u", {"u": worked(step.terms, loss.term, through, numbers)}
            code[1:] = [f"u = {loss.term}", "L = np.sum(u) / m"]
    if step.one:
        L = worked(step.L, summed, through, numbers)
    else:
        L = worked(step.L, f"np.sum({summed}) / m", through | {"m": m}, numbers)
        right = Notation({"u": right, "m": term_of(m)})("np.sum(u) / m")
    equation = "squares" if loss.quadratic else written(term_of(L), right)
    terms: list[Quantity | str] = [y_hat, "−", y, "=", r]
    terms += ["→", through["u"], "→", L] if "u" in through else ["→", L]
    lines = tuple(in_numbers(line, numbers) for line in code)
    return _with_constants(step.page(equation, tr(loss.sentence), *terms, code=lines), loss)


def slope_page(step: DescentStep) -> Page:
    """k for a batch. For a single row, the gradient at once."""
    loss, symbols = step.run.loss, _symbols(step)
    sentence = tr("k says how fast each row’s loss grows with its prediction.")
    result, code, operands = step.k, loss.k, {"r": step.r}
    if step.one:
        sentence = tr(
            "The gradient is the row itself, times the slope of the loss at its prediction."
        )
        code = ast.unparse(ast.parse(f"({loss.k}) * x"))
        result, operands["x"], symbols["x"] = step.g, step.X, term_of(step.X)
    equation = written(term_of(result), Notation(symbols)(code))
    terms = *on_board(code, operands, loss.values), worked(result, code, operands, loss.values)
    line = f"{result.key} = {in_numbers(code, loss.values)}"
    return _with_constants(step.page(equation, sentence, *terms, code=(line,)), loss)


def optimizer_page(step: DescentStep, phase: str) -> Page:
    optimizer, rows = step.run.optimizer, len(step.rows)
    lines, d = optimizer.lines, step.gradient / rows
    if len(lines) == 1:  # d would serve only this line, so the line is written with g
        code = in_numbers(lines[0].code, {"d": "g" if step.one else "(g / m)"})
        lines = (replace(lines[0], code=code),)
    inputs = dict(zip(optimizer.memory, step.before.memory, strict=True))
    inputs |= {"theta": step.before.theta, "d": d, "g": step.gradient}
    scalars = {"m": rows, "t": step.number, "eta": step.run.rate_at(step.number)}

    def quantity(name: str, value: Any) -> Quantity:
        if name in ("g", "m"):
            return step.g_down if name == "g" else step.m
        token, meaning = _LOOKS.get(name, ("text", mark("corrected") * name.endswith("_hat")))
        if not np.ndim(value):
            return scalar(name, symbol_of(name), value, token, tr(meaning))
        made = step.vector(name, symbol_of(name), value, token, tr(meaning))
        return (
            replace(made.found("{0} / {1}", step.g, step.m), result=False) if name == "d" else made
        )

    equation, sentence, terms, code_lines = work_out(
        lines, phase, inputs | scalars, optimizer.constants, quantity
    )
    first = next((line.phase for line in lines if "d" in names_in(line.expression)), None)
    code_lines = ("d = g / m",) * (phase == first) + code_lines
    return step.page(equation, sentence, *terms, code=code_lines)


def _symbols(step: DescentStep) -> dict[str, Term]:
    """What the names in a loss's texts stand for."""
    r = Notation({"y_hat": term_of(step.y_hat), "y": term_of(step.y)})("y_hat - y")
    constants = step.run.loss.constants
    return {"r": r} | {each.name: Term(each.symbol, maths(each.symbol)) for each in constants}


def _with_constants(page: Page, loss: Loss) -> Page:
    return replace(page, remark=", ".join(stated(c.symbol, c.value, 9) for c in loss.constants))
