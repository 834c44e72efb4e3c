"""The engine as the trainer's and the tuner's matches play it."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from boardgames.arena import MatchResult, match
from boardgames.core.player import Context
from boardgames.core.protocol import View
from boardgames.tak.engine.player import tak_state
from boardgames.tak.engine.searcher import MEGABYTE, Limits, Searcher
from boardgames.tak.engine.training.selfplay import MAX_LENGTH
from boardgames.tak.engine.weights import unpack
from boardgames.tak.game import Tak
from boardgames.tak.moves import TakMove, move_table

# Past a score of about 96%, the rest of a game tells little, so it gets a shallow search.
_DECIDED, _DECIDED_DEPTH = 800, 4


@attrs.define
class NetworkPlayer:
    """It holds its network, so a worker needs no shared disk. `changes` are to the parameters."""

    name: str
    limits: Limits
    packed: bytes | None = attrs.field(repr=False)
    changes: Mapping[str, int] | None = None
    _searcher: Searcher | None = attrs.field(init=False, default=None, repr=False)

    def choose(self, view: View[TakMove], context: Context) -> TakMove:
        state = tak_state(view)
        if self._searcher is None:
            network = unpack(self.packed) if self.packed else None
            self._searcher = Searcher(state.game, network, MEGABYTE, changes=self.changes)
        for (best,) in self._searcher.deepen(state, self.limits):
            if abs(best.score) > _DECIDED and best.depth >= _DECIDED_DEPTH:
                break
        move: TakMove = move_table(state.game.size).move(best.codes[0])
        return move


def play_pairs(
    game: Tak, players: Sequence[NetworkPlayer], openings: Sequence[str], **options: Any
) -> MatchResult:
    """The players are deterministic, so a second pair on an opening would show nothing new."""
    games, longest = 2 * len(openings), 2 * MAX_LENGTH
    return match(
        game, players, games=games, seed=0, openings=openings, max_moves=longest, **options
    )
