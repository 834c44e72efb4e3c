"""Tak's own players."""

from boardgames.tak.engine.player import EnginePlayer
from boardgames.tak.engine.tei_player import TEIPlayer

__all__ = ["EnginePlayer", "TEIPlayer"]

PLAYERS = {EnginePlayer.name: EnginePlayer, TEIPlayer.name: TEIPlayer}
DEFAULT = EnginePlayer.name
ADVISER = "engine:time=0.5"
