"""A whole game. From this folder: boardgames play nim:Nim --stones 15"""

import attrs

import boardgames as bg
from boardgames.players import MinimaxPlayer, RandomPlayer


@attrs.frozen
class Nim(bg.Game["NimState"]):
    """Take one to three stones. Whoever takes the last one wins."""

    stones: int = bg.option(10, "Stones in the heap.", between=(1, 40))
    seats = 2

    def start(self, seed: int | None = None) -> "NimState":
        return NimState(self, player=0, left=self.stones)


@attrs.frozen
class NimState(bg.State[int]):
    game: Nim
    player: int
    left: int

    def legal_moves(self) -> tuple[int, ...]:
        return tuple(range(1, min(3, self.left) + 1))

    def apply_unchecked(self, move: int) -> "NimState":
        return NimState(self.game, 1 - self.player, self.left - move)

    def outcome(self) -> bg.Outcome | None:
        return None if self.left else bg.Outcome.shared_by([1 - self.player], 2, "last stone")

    def __str__(self) -> str:
        return "o " * self.left


if __name__ == "__main__":
    record = bg.play(Nim(), [MinimaxPlayer(), RandomPlayer()], seed=1)
    print(record.moves, record.outcome)
