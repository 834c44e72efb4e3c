"""Players that can play any game."""

from boardgames.players.common import RandomPlayer
from boardgames.players.mcts import MCTSPlayer, SearchResult
from boardgames.players.minimax import MinimaxPlayer
from boardgames.players.perfect import PerfectPlayer

__all__ = ["MCTSPlayer", "MinimaxPlayer", "PerfectPlayer", "RandomPlayer", "SearchResult"]
