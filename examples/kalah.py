"""A whole game. From this folder: boardgames play kalah:Kalah --pits 4"""

import attrs

import boardgames as bg
from boardgames.players import MinimaxPlayer, RandomPlayer


@attrs.frozen
class Kalah(bg.Game["KalahState"]):
    """Sow seeds around the board, and gather the most in your store."""

    pits: int = bg.option(6, "Pits on each side.", between=(1, 6), headline=True)
    seeds: int = bg.option(4, "Seeds in each pit at the start.", between=(1, 4), headline=True)
    seats = 2

    def start(self, seed: int | None = None) -> "KalahState":
        side = (self.seeds,) * self.pits + (0,)
        return KalahState(self, player=0, sides=(side, side))


@attrs.frozen
class KalahState(bg.State[int]):
    """Each side lists its pits, then its store. A move is the number of a pit, from 1."""

    game: Kalah
    player: int
    sides: tuple[tuple[int, ...], ...]

    def legal_moves(self) -> tuple[int, ...]:
        if self.is_terminal():
            return ()
        return tuple(pit for pit, seeds in enumerate(self.sides[self.player][:-1], 1) if seeds)

    def apply_unchecked(self, move: int) -> "KalahState":
        store, opponent = self.game.pits, 1 - self.player
        # Sowing passes over the opponent's store.
        ring = [*self.sides[self.player], *self.sides[opponent][:-1]]
        place = move - 1
        hand, ring[place] = ring[place], 0
        for _ in range(hand):
            place = (place + 1) % len(ring)
            ring[place] += 1
        opposite = 2 * store - place
        if place < store and ring[place] == 1 and ring[opposite]:
            ring[store] += ring[place] + ring[opposite]
            ring[place] = ring[opposite] = 0
        own, other = tuple(ring[: store + 1]), (*ring[store + 1 :], self.sides[opponent][-1])
        sides = (other, own) if self.player else (own, other)
        return KalahState(self.game, self.player if place == store else opponent, sides)

    def outcome(self) -> bg.Outcome | None:
        if all(any(side[:-1]) for side in self.sides):
            return None
        totals = tuple(sum(side) for side in self.sides)
        winners = [seat for seat, total in enumerate(totals) if total == max(totals)]
        return bg.Outcome.shared_by(winners, 2, "empty side", totals)

    def evaluate(self) -> tuple[float, ...]:
        lead = (self.sides[0][-1] - self.sides[1][-1]) / sum(map(sum, self.sides))
        return (0.5 + lead / 2, 0.5 - lead / 2)

    def __str__(self) -> str:
        return "\n".join(
            f"Seat {seat}: {' '.join(f'{seeds:2}' for seeds in side[:-1])}   store {side[-1]}"
            for seat, side in enumerate(self.sides)
        )


if __name__ == "__main__":
    record = bg.play(Kalah(), [MinimaxPlayer(depth=4), RandomPlayer()], seed=1)
    print(record.state, record.outcome, sep="\n")
