"""The Winnow lab."""

from pathlib import Path

from core.winnow.run import WinnowRun
from gui.widgets.lab_parts import LabParts
from gui.widgets.runs_card import RunsCard
from gui.winnow.bound_card import BoundCard
from gui.winnow.heat_card import HeatCard
from gui.winnow.notices import notice
from gui.winnow.scores_card import ScoresCard
from gui.winnow.settings import SETTINGS
from gui.winnow.weights_card import WeightsCard

EXTRA = [
    getattr(__import__(m, fromlist=[c]), c)
    for m, c in (
        ("gui.blackboard.card", "BlackboardCard"),
        ("gui.winnow.simplex_card", "SimplexCard"),
        ("gui.winnow.proof_card", "ProofCard"),
        ("gui.winnow.experiment_card", "ExperimentCard"),
    )
    if (Path(__file__).parents[2] / (m.replace(".", "/") + ".py")).exists()
]

PARTS = LabParts[WinnowRun](
    [WeightsCard, ScoresCard, HeatCard, BoundCard, RunsCard, *EXTRA], SETTINGS, notice
)
