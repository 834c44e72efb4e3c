"""What Tak offers through the registry, beyond the protocol."""

from importlib.resources import files

from boardgames.tak._movegen import LeafCounter
from boardgames.tak.game import TakState
from boardgames.tak.tps import read_tps

RULES = files(__package__) / "rules.md"


def options_in(tps: str) -> dict[str, int]:
    return {"size": len(read_tps(tps).rows)}


def count_leaves(state: TakState, depth: int, *, play_leaves: bool = False) -> int | None:
    """Perft on the core, or `None` if a draw rule is on, since the core knows no history."""
    if state.game.repetitions or state.game.no_progress:
        return None
    return LeafCounter(depth, play_leaves, lambda: None).count(state._board)
