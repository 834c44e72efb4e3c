"""The sequential test that decides whether a generation is kept."""

from collections.abc import Callable
from concurrent.futures import Executor

import attrs

from boardgames.arena import Estimate, match
from boardgames.arena.intervals import elo_of
from boardgames.core.player import Context
from boardgames.core.protocol import View
from boardgames.records.atomic import write_atomically
from boardgames.tak.engine._network import Network
from boardgames.tak.engine.player import tak_state
from boardgames.tak.engine.searcher import MEGABYTE, Searcher
from boardgames.tak.engine.training.folder import GateReport, Generation
from boardgames.tak.engine.training.openings import reserved_openings, training_rules
from boardgames.tak.engine.training.selfplay import MAX_LENGTH, node_limits
from boardgames.tak.engine.training.settings import Settings
from boardgames.tak.engine.weights import pack, unpack
from boardgames.tak.moves import TakMove, move_table


@attrs.define
class NetworkPlayer:
    """Searches as self-play does. It holds its network, so a worker needs no shared disk."""

    name: str
    nodes: int
    packed: bytes | None = attrs.field(repr=False)
    _searcher: Searcher | None = attrs.field(init=False, default=None, repr=False)

    def choose(self, view: View[TakMove], context: Context) -> TakMove:
        state = tak_state(view)
        if self._searcher is None:
            network = unpack(self.packed) if self.packed else None
            self._searcher = Searcher(state.game, network, MEGABYTE)
        *_, (best,) = self._searcher.deepen(state, node_limits(self.nodes))
        move: TakMove = move_table(state.game.size).move(best.codes[0])
        return move


def run_gate(
    generation: Generation,
    candidate: Network,
    kept: Network | None,
    settings: Settings,
    seed: int,
    executor: Executor | None,
    progress: Callable[[int], object],
) -> GateReport:
    """The openings and games go to the generation's folder, so that a test can be continued."""
    game, nodes = training_rules(candidate.size), settings.test_nodes or settings.nodes
    pairs = max((settings.test_games or settings.games) // 2, 1)
    if not (path := generation.folder / "openings.txt").exists():
        lines = (f"{one}\n" for one in reserved_openings(game, kept, pairs, seed))
        write_atomically(path, lines, overwrite=True)
    # The players are deterministic, so a second pair on an opening would be no new evidence.
    openings = path.read_text(encoding="utf-8").splitlines()
    result = match(
        game,
        [
            NetworkPlayer("candidate", nodes, pack(candidate)),
            NetworkPlayer("kept", nodes, pack(kept) if kept else None),
        ],
        games=2 * min(pairs, len(openings)),
        seed=generation.number,
        openings=openings,
        max_moves=2 * MAX_LENGTH,
        out=generation.folder / f"test-{nodes}-nodes.ptn",
        executor=executor,
        progress=progress,
        sprt=settings.sprt,
    )
    assert result.sprt
    # Half a game from the ends keeps the Elo of a clean sweep finite.
    edge, scores = 0.5 / result.games, attrs.astuple(result.players[0].score)
    elo = elo_of(Estimate(*(min(max(score, edge), 1 - edge) for score in scores)), game.seats)
    margin = (elo.high - elo.low) / 2
    return GateReport(result.games, elo.value, margin, result.sprt.llr, result.sprt.verdict)
