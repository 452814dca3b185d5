"""The experts lab's cards."""

from stepglass.core.experts.run import ExpertsRun
from stepglass.gui.headless.language import mark
from stepglass.gui.labs.experts.views.gains_card import GainsCard
from stepglass.gui.labs.experts.views.proof_card import ProofCard
from stepglass.gui.labs.experts.views.sums_cards import RegretCard, TotalsCard
from stepglass.gui.toolkit.blackboard.card import BlackboardCard
from stepglass.gui.toolkit.weights.heat_card import HeatCard
from stepglass.gui.toolkit.weights.weights_card import WeightsCard
from stepglass.gui.toolkit.widgets.runs_card import RunsCard


class SharesCard(WeightsCard[ExpertsRun]):
    title, asked_in = mark("Weights, as shares p"), "distribute"


CARDS = SharesCard, GainsCard, TotalsCard, RegretCard, HeatCard, RunsCard, BlackboardCard, ProofCard
