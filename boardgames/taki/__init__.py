"""Taki, the shedding card game, for 2 to 10 seats."""

from boardgames.taki.cards import Card, CardType
from boardgames.taki.game import Taki
from boardgames.taki.moves import TakiMove
from boardgames.taki.state import TakiState, TakiView

__all__ = ["Card", "CardType", "Taki", "TakiMove", "TakiState", "TakiView"]
