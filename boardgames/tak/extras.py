"""What Tak offers through the registry, beyond the protocol."""

from pathlib import Path

from boardgames.records.source import Format
from boardgames.tak import playtak
from boardgames.tak._movegen import LeafCounter
from boardgames.tak.ptn.links import looks_like_links, read_links, write_link
from boardgames.tak.ptn.reading import read_ptn
from boardgames.tak.ptn.tokens import LOOKS_LIKE_PTN
from boardgames.tak.ptn.writing import write_ptn
from boardgames.tak.state import TakState
from boardgames.tak.tps import read_tps
from boardgames.tak.tps_list import looks_like_positions, read_positions

RULES = Path(__file__).with_name("rules.md")
FILE_OPTIONS = ("size", "komi")


def options_in(tps: str) -> dict[str, int]:
    return {"size": len(read_tps(tps).rows)}


def count_leaves(state: TakState, depth: int, *, play_leaves: bool = False) -> int | None:
    """Perft on the core, or `None` under a draw rule or past an ending, which it cannot know."""
    if state.game.repetitions or state.game.no_progress or state._history:
        return None
    return LeafCounter(depth, play_leaves, lambda: None).count(state._board)


FORMATS = (
    Format("playtak database", playtak.LOOKS_LIKE_SQLITE.match, playtak.read_database),
    Format("playtak history", playtak.looks_like_history, playtak.read_history),
    Format("playtak notation", playtak.LOOKS_LIKE_SERVER_TEXT.match, playtak.read_server_text),
    Format("link", looks_like_links, read_links, write=write_link, is_inline=True),
    Format("TPS", looks_like_positions, read_positions, is_inline=True),
    Format("PTN", LOOKS_LIKE_PTN.search, read_ptn, (".ptn",), write_ptn),
)
