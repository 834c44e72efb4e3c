"""Tak's own players."""

from boardgames.tak.engine.player import EnginePlayer
from boardgames.tak.engine.tei_player import TEIPlayer

__all__ = ["EnginePlayer", "TEIPlayer"]

PLAYERS = {EnginePlayer.name: EnginePlayer, TEIPlayer.name: TEIPlayer}
VARIANT_PLAYERS = {EnginePlayer.name: "forbidding"}
DEFAULT = EnginePlayer.name
ADVISER = "engine:time=0.5"
QUICK = "engine:level=5,table=1"  # Its noise makes the games differ.
