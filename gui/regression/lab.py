"""The regression lab."""

from core.regression.run import RegressionRun
from gui.blackboard.card import BlackboardCard
from gui.regression.fit_card import FitCard
from gui.regression.loop_card import LoopCard
from gui.regression.loss_card import LossCard
from gui.regression.notices import notice
from gui.regression.settings import SETTINGS
from gui.regression.surface_card import SurfaceCard
from gui.regression.theta_card import ThetaCard
from gui.widgets.lab_parts import LabParts
from gui.widgets.runs_card import RunsCard

PARTS = LabParts[RegressionRun](
    [SurfaceCard, FitCard, LossCard, ThetaCard, RunsCard, BlackboardCard, LoopCard],
    SETTINGS,
    notice,
)
