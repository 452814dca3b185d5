"""The mean squared error."""

from stepglass.core.formula import mark
from stepglass.core.regression.loss import Loss

LOSS = Loss(
    title=mark("MSE"),
    term="r**2",
    k="2 * r",
    sentence=mark("The loss is made of the residuals’ squares: big misses count most."),
    total="r @ r",
    quadratic=True,
)
