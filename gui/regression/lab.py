"""The regression lab."""

from pathlib import Path

from core.regression.run import RegressionRun
from gui.regression.fit_card import FitCard
from gui.regression.loss_card import LossCard
from gui.regression.notices import notice
from gui.regression.settings import SETTINGS
from gui.regression.surface_card import SurfaceCard
from gui.regression.theta_card import ThetaCard
from gui.widgets.lab_parts import LabParts
from gui.widgets.runs_card import RunsCard

EXTRA = [
    getattr(__import__(m, fromlist=[c]), c)
    for m, c in (
        ("gui.blackboard.card", "BlackboardCard"),
        ("gui.regression.loop_card", "LoopCard"),
    )
    if (Path(__file__).parents[2] / (m.replace(".", "/") + ".py")).exists()
]

PARTS = LabParts[RegressionRun](
    [SurfaceCard, FitCard, LossCard, ThetaCard, RunsCard, *EXTRA], SETTINGS, notice
)
