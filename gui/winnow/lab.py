"""The Winnow lab."""

from core.winnow.run import WinnowRun
from gui.blackboard.card import BlackboardCard
from gui.widgets.lab_parts import LabParts
from gui.widgets.runs_card import RunsCard
from gui.winnow.bound_card import BoundCard
from gui.winnow.experiment_card import ExperimentCard
from gui.winnow.heat_card import HeatCard
from gui.winnow.notices import notice
from gui.winnow.proof_card import ProofCard
from gui.winnow.scores_card import ScoresCard
from gui.winnow.settings import SETTINGS
from gui.winnow.simplex_card import SimplexCard
from gui.winnow.weights_card import WeightsCard

PARTS = LabParts[WinnowRun](
    [
        WeightsCard,
        ScoresCard,
        HeatCard,
        BoundCard,
        RunsCard,
        BlackboardCard,
        SimplexCard,
        ProofCard,
        ExperimentCard,
    ],
    SETTINGS,
    notice,
)
