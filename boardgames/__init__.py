"""Board and card games behind one protocol: state, legal moves, apply, terminal, scores."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from boardgames.core.errors import (
    BoardGamesError,
    EditError,
    IllegalMoveError,
    NotationError,
    OptionError,
)
from boardgames.core.outcome import Outcome
from boardgames.core.player import Context, Player
from boardgames.core.protocol import Game, State, View
from boardgames.core.variant import Variant
from boardgames.core.variant_state import VariantState
from boardgames.options import players as _players
from boardgames.options import registry as _registry
from boardgames.options.fields import option
from boardgames.options.players import make_player as player
from boardgames.options.registry import games, load
from boardgames.records.record import Branch, Note, Record
from boardgames.records.source import RecordError, RecordWarning

if TYPE_CHECKING:
    from boardgames.core.rule import Rule
    from boardgames.core.rule_state import RuleState
    from boardgames.live import LiveGame, best_move, play
    from boardgames.options.pinning import pinned
    from boardgames.records.formats import dumps, loads, read_records, write_records
    from boardgames.render.svg import png, svg
else:
    # Loaded on first use, so that a program that needs only the rules starts quickly.
    _LAZY = {
        "Rule": "core.rule",
        "RuleState": "core.rule_state",
        "pinned": "options.pinning",
        **dict.fromkeys(["png", "svg"], "render.svg"),
        **dict.fromkeys(["LiveGame", "best_move", "play"], "live"),
        **dict.fromkeys(["dumps", "loads", "read_records", "write_records"], "records.formats"),
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f"{__name__}.{_LAZY[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})


__version__ = "0.1.0"

__all__ = [
    "BoardGamesError",
    "Branch",
    "Context",
    "EditError",
    "Game",
    "IllegalMoveError",
    "LiveGame",
    "NotationError",
    "Note",
    "OptionError",
    "Outcome",
    "Player",
    "Record",
    "RecordError",
    "RecordWarning",
    "Rule",
    "RuleState",
    "State",
    "Variant",
    "VariantState",
    "View",
    "best_move",
    "dumps",
    "games",
    "load",
    "loads",
    "option",
    "pinned",
    "play",
    "player",
    "png",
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
_players.SHARED_PLAYERS.update(
    random="boardgames.players:RandomPlayer",
    minimax="boardgames.players:MinimaxPlayer",
    mcts="boardgames.players:MCTSPlayer",
    perfect="boardgames.players:PerfectPlayer",
)


def _notebook_svg(view: "View[Any]") -> str | None:
    from boardgames.render.svg import notebook_svg

    return notebook_svg(view)


View._repr_svg_ = _notebook_svg  # type: ignore[method-assign, assignment]
