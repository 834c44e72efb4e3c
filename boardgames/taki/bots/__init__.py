"""Taki's own players."""

from boardgames.taki.bots.heuristic import HeuristicPlayer
from boardgames.taki.bots.planner import PlannerPlayer

__all__ = ["HeuristicPlayer", "PlannerPlayer"]

PLAYERS = {HeuristicPlayer.name: HeuristicPlayer, PlannerPlayer.name: PlannerPlayer}
VARIANT_PLAYERS = dict.fromkeys(PLAYERS, "all")
DEFAULT = PlannerPlayer.name
QUICK = HeuristicPlayer.name
