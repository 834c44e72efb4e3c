"""How often minimax at depth 2 beats random play at 5x5 Tak, with the seats taking turns."""

import boardgames as bg
from boardgames.players import MinimaxPlayer, RandomPlayer
from boardgames.tak import Tak
from tests.benchmarks.measuring import report

GAMES = 500

if __name__ == "__main__":
    wins = 0
    for seed in range(GAMES):
        seat, players = seed % 2, [RandomPlayer()]
        players.insert(seat, MinimaxPlayer(depth=2))
        wins += bg.play(Tak(size=5), players, seed=seed).outcome.winners == (seat,)
    report(f"Share of {GAMES} games won", wins / GAMES, at_least=0.98)
