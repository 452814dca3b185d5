"""Half the mean squared error, whose gradient has no factor of 2."""

from stepglass.core.formula import mark
from stepglass.core.regression.loss import Loss

LOSS = Loss(
    title=mark("Half MSE"),
    term="r**2 / 2",
    k="r",
    sentence=mark("Big misses count most. Halving the squares takes the 2 out of the gradient."),
    total="r @ r / 2",
    quadratic=True,
)
