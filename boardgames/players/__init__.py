"""Players that can play any game."""

from boardgames.players.mcts import MCTSPlayer
from boardgames.players.minimax import MinimaxPlayer
from boardgames.players.perfect import PerfectPlayer
from boardgames.players.uniform import RandomPlayer

__all__ = ["MCTSPlayer", "MinimaxPlayer", "PerfectPlayer", "RandomPlayer"]
