"""The solver's speed beside OpenSpiel's, and how it grows. Needs the extra `bench`."""

import tracemalloc

import attrs
import pyspiel
from open_spiel.python.algorithms.get_all_states import get_all_states
from open_spiel.python.algorithms.minimax import alpha_beta_search
from open_spiel.python.games import tic_tac_toe  # noqa: F401  Registers the game.

import boardgames as bg
from boardgames.analysis import solve
from boardgames.tapatan import Tapatan
from tests.benchmarks.measuring import rates, report


@attrs.frozen
class Laps(bg.Game):
    """Tapatan with a counter that goes round, which multiplies its positions and nothing else."""

    laps: int
    seats = 2

    def start(self, seed=None):
        return LapsState(self, Tapatan().start().without_history(), 0)


@attrs.frozen
class LapsState(bg.State):
    game: Laps
    inner: bg.State
    count: int

    @property
    def player(self):
        return self.inner.player

    def legal_moves(self):
        return self.inner.legal_moves()

    def apply_unchecked(self, move):
        count = (self.count + (move.target == "b2")) % self.game.laps
        return LapsState(self.game, self.inner.apply_unchecked(move).without_history(), count)

    def outcome(self):
        return self.inner.outcome()


def beside_open_spiel():
    peer = pyspiel.load_game("python_tic_tac_toe")
    speed = rates(
        {
            "Solving Tapatan": lambda: bool(solve(Tapatan())),
            "Solving Achi with jumps": lambda: bool(solve(Tapatan(tokens=4, jump=True))),
            "OpenSpiel's alpha-beta on tic-tac-toe": lambda: bool(alpha_beta_search(peer)),
            "OpenSpiel listing its positions": lambda: bool(get_all_states(peer, to_string=str)),
        }
    )
    for name, rate in speed.items():
        report(f"{name}, s", 1 / rate)
    tapatan, _, *theirs = speed.values()
    report("Tapatan / the quicker of OpenSpiel's two", max(theirs) / tapatan, at_most=1)


def bytes_each(game):
    tracemalloc.start()
    positions = solve(game).positions
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / positions


def growth():
    games = Laps(1), Laps(19)
    speed = rates({game: lambda game=game: solve(game).positions for game in games})
    memory = {game: bytes_each(game) for game in games}
    for game in games:
        size = f"{solve(game).positions:,} positions"
        report(f"Microseconds a position, at {size}", 1e6 / speed[game])
        report(f"Peak bytes a position, at {size}", memory[game])
    small, large = games
    report("Time a position, large / small", speed[small] / speed[large])
    report("Memory a position, large / small", memory[large] / memory[small])


if __name__ == "__main__":
    beside_open_spiel()
    growth()
