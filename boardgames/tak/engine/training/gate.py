"""The sequential test that decides whether a generation is kept, and the match that rates it."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from hashlib import blake2b
from pathlib import Path

import attrs

from boardgames.arena import Estimate, MatchResult
from boardgames.arena.intervals import elo_of
from boardgames.core.chance import derive_seed
from boardgames.tak.engine._network import Network
from boardgames.tak.engine.training.folder import GateReport
from boardgames.tak.engine.training.match_player import NetworkPlayer, play_pairs
from boardgames.tak.engine.training.openings import reserved_openings, training_rules
from boardgames.tak.engine.training.selfplay import node_limits
from boardgames.tak.engine.training.settings import Settings
from boardgames.tak.engine.weights import pack

_TEST_GAMES_PER_RATING_GAME = 4


@attrs.frozen
class Gate:
    """The matches of one generation. Their games go to its folder, so they can be continued."""

    folder: Path
    candidate: Network
    settings: Settings
    seed: int
    executor: Executor | None
    progress: Callable[[str, int], object]

    def run(self, kept: Network | None, baseline: Network | None) -> GateReport:
        test = self._match("test", kept, self.settings.test_games, self.settings.sprt)
        assert test.sprt
        report = GateReport(test.games, *_lead(test), test.sprt.llr, test.sprt.verdict)
        if report.verdict != "pass":
            return report
        # A lead that was chosen for passing is too high, so the rating takes new games.
        games = self.settings.test_games // _TEST_GAMES_PER_RATING_GAME
        rating, margin = _lead(self._match("rating", baseline, games, None))
        return report._replace(rating=rating, rating_margin=margin)

    def _match(
        self, name: str, opponent: Network | None, games: int, sprt: tuple[float, float] | None
    ) -> MatchResult:
        game, seed = training_rules(self.candidate.size), derive_seed(self.seed, name)
        nodes = self.settings.test_nodes or self.settings.nodes
        players = [
            NetworkPlayer("candidate", node_limits(nodes), pack(self.candidate)),
            NetworkPlayer("opponent", node_limits(nodes), pack(opponent) if opponent else None),
        ]
        self.progress(name, 0)
        openings = reserved_openings(game, opponent, max(games // 2, 1), seed)
        # With other networks or settings it is another match, and gets another file.
        facts = [one.packed for one in players], nodes, openings
        digest = blake2b(repr(facts).encode(), digest_size=4).hexdigest()
        return play_pairs(
            game,
            players,
            openings,
            out=self.folder / f"{name}-{digest}.ptn",
            executor=self.executor,
            progress=partial(self.progress, name),
            sprt=sprt,
        )


def _lead(result: MatchResult) -> tuple[float, float]:
    """The first player's in Elo, and half its interval."""
    # Half a game from the ends keeps the Elo of a clean sweep finite.
    edge, scores = 0.5 / result.games, attrs.astuple(result.players[0].score)
    elo = elo_of(Estimate(*(min(max(score, edge), 1 - edge) for score in scores)), 2)
    return elo.value, (elo.high - elo.low) / 2
