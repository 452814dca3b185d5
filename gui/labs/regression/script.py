"""The lines of a NumPy script that repeats a regression run."""

from stepglass.core.regression.run import RegressionRun
from stepglass.gui.headless.run_script import PRINTING, Arrays, literal, loop
from stepglass.gui.headless.supervised.reports import scaled_features
from stepglass.gui.labs.regression import names

_MOST_PLAIN_WORK = 1e9  # cells × steps, past which a script would take many seconds


def script(run: RegressionRun, arrays: Arrays) -> list[str]:
    problem, optimizer = run.problem, run.optimizer
    labels = [names.parameter(problem, i) for i in range(problem.parameters)]
    setup, gradient = _gradient(run, arrays)
    original = ['original = theta / data["divisor"]']
    if problem.bias:
        original = [
            'weights = theta[1:] / data["divisor"]',
            'original = np.append(theta[0] - weights @ data["shift"], weights)',
        ]
    constants = run.loss.values | optimizer.values
    return [
        f"NAMES = {literal('names', labels, arrays)}",
        *scaled_features(problem.dataset, problem.scaling, problem.y, arrays),
        *(["X = np.column_stack([np.ones(len(X)), X])  # the bias"] if problem.bias else []),
        "X = np.ascontiguousarray(X)",
        *setup,
        "",
        *(f"{name} = {float(value)!r}" for name, value in constants.items()),
        f"theta = np.array({literal('start', run.start.tolist(), arrays)})",
        *(f"{vector} = np.zeros(len(theta))" for vector in optimizer.memory),
        *loop(run, "eta", [*gradient, *(line.code for line in optimizer.lines)]),
        "",
        "# The same function in the data's own units.",
        *original,
        PRINTING.format(vector="original"),
    ]


def _gradient(run: RegressionRun, arrays: Arrays) -> tuple[list[str], list[str]]:
    """What comes before the loop, and the lines in it that find the mean gradient d."""
    batches, slope = run.batches, f"k = {run.loss.k}"
    sensitive = run.optimizer.limit is None
    slow = run.problem.X.size * run.length > _MOST_PLAIN_WORK
    if batches.full and run.loss.quadratic and (sensitive or slow):
        arrays.update(H=run.problem.quadratic.hessian, pull=run.problem.quadratic.pull)
        setup = 'H, pull = data["H"], data["pull"]  # 2 X.T @ X / m and 2 X.T @ y / m'
        return [setup], ["d = H @ theta - pull  # the mean gradient, 2 (X @ theta - y) @ X / m"]
    if batches.full:
        return [], ["r = X @ theta - y", slope, "d = k @ X / len(k)"]
    setup = f"BATCH, PER_EPOCH = {batches.size}, {batches.per_epoch}"
    rows = ["epoch, position = divmod(t - 1, PER_EPOCH)"]
    if batches.shuffle:
        rows += [
            "if position == 0:",
            f"    order = np.random.default_rng([{batches.seed}, epoch]).permutation(len(y))",
            "rows = order[position * BATCH : (position + 1) * BATCH]",
        ]
    else:
        rows += ["rows = slice(position * BATCH, (position + 1) * BATCH)"]
    steps = ["r = X[rows] @ theta - y[rows]", slope, "d = k @ X[rows] / len(k)"]
    return [setup], rows + steps
