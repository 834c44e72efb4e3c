"""Board and card games behind one protocol: state, legal moves, apply, terminal, scores."""

from boardgames.core import registry as _registry
from boardgames.core.errors import BoardGamesError, IllegalMoveError, NotationError, OptionError
from boardgames.core.files.formats import read_records, write_records
from boardgames.core.files.source import RecordError, RecordWarning
from boardgames.core.options import option
from boardgames.core.outcome import Outcome
from boardgames.core.pictures import svg
from boardgames.core.player import Context, Player
from boardgames.core.playing import play
from boardgames.core.protocol import Game, State, View
from boardgames.core.record import Branch, Note, Record
from boardgames.core.registry import games, load
from boardgames.core.variant import Variant, VariantState

__version__ = "0.1.0"

__all__ = [
    "BoardGamesError",
    "Branch",
    "Context",
    "Game",
    "IllegalMoveError",
    "NotationError",
    "Note",
    "OptionError",
    "Outcome",
    "Player",
    "Record",
    "RecordError",
    "RecordWarning",
    "State",
    "Variant",
    "VariantState",
    "View",
    "games",
    "load",
    "option",
    "play",
    "read_records",
    "svg",
    "write_records",
]

_registry.BUILT_IN.update(
    tak="boardgames.tak:Tak",
    tapatan="boardgames.tapatan:Tapatan",
    achi="boardgames.tapatan:Achi",
    taki="boardgames.taki:Taki",
)
