"""The regression lab's cards."""

from stepglass.gui.labs.regression.views.fit_card import FitCard
from stepglass.gui.labs.regression.views.loop_card import LoopCard
from stepglass.gui.labs.regression.views.loss_card import LossCard
from stepglass.gui.labs.regression.views.overfitting_card import OverfittingCard
from stepglass.gui.labs.regression.views.ranking_card import RankingCard
from stepglass.gui.labs.regression.views.surface_card import SurfaceCard
from stepglass.gui.labs.regression.views.theta_card import ThetaCard
from stepglass.gui.toolkit.blackboard.card import BlackboardCard
from stepglass.gui.toolkit.check_card import CheckCard
from stepglass.gui.toolkit.widgets.data_card import DataCard
from stepglass.gui.toolkit.widgets.predict_card import PredictCard
from stepglass.gui.toolkit.widgets.runs_card import RunsCard

CARDS = (
    SurfaceCard,
    FitCard,
    LossCard,
    ThetaCard,
    RankingCard,
    RunsCard,
    BlackboardCard,
    DataCard,
    PredictCard,
    CheckCard,
    OverfittingCard,
    LoopCard,
)
