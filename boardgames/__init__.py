"""Board and card games behind one protocol: state, legal moves, apply, terminal, scores."""

from boardgames.core import registry as _registry
from boardgames.core.errors import BoardGamesError, IllegalMoveError, NotationError, OptionError
from boardgames.core.options import option
from boardgames.core.outcome import Outcome
from boardgames.core.player import Context, Player
from boardgames.core.playing import play
from boardgames.core.protocol import Game, State, View
from boardgames.core.record import Record
from boardgames.core.registry import games, load
from boardgames.core.variant import Variant

__version__ = "0.1.0"

__all__ = [
    "BoardGamesError",
    "Context",
    "Game",
    "IllegalMoveError",
    "NotationError",
    "OptionError",
    "Outcome",
    "Player",
    "Record",
    "State",
    "Variant",
    "View",
    "games",
    "load",
    "option",
    "play",
]

_registry.BUILT_IN.update(
    tak="boardgames.tak:Tak",
    tapatan="boardgames.tapatan:Tapatan",
    achi="boardgames.tapatan:Achi",
    taki="boardgames.taki:Taki",
)
