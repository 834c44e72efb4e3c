"""A game with a die. From this folder: boardgames play pig:Pig"""

from random import Random, SystemRandom

import attrs

import boardgames as bg
from boardgames.players import MCTSPlayer, RandomPlayer


@attrs.frozen
class Pig(bg.Game["PigState"]):
    """Roll as often as you dare, and bank the sum. A 1 loses what you have not banked."""

    goal: int = bg.option(30, "The points that win.", between=(2, 100))
    seats = 2
    has_chance = True

    def start(self, seed: int | None = None) -> "PigState":
        seed = SystemRandom().getrandbits(53) if seed is None else seed
        return PigState(self, player=0, banked=(0, 0), at_stake=0, seed=seed)


@attrs.frozen
class Facts:
    """What everyone can see."""

    game: Pig
    player: int
    banked: tuple[int, ...]
    at_stake: int

    def legal_moves(self) -> tuple[str, ...]:
        if max(self.banked) >= self.game.goal:
            return ()
        return ("roll", "bank") if self.at_stake else ("roll",)

    def __str__(self) -> str:
        return f"Banked: {self.banked}. At stake: {self.at_stake}."


@attrs.frozen
class PigState(Facts, bg.State[str]):
    seed: int  # Fixes the next roll, and the seed after it.

    def apply_unchecked(self, move: str) -> "PigState":
        banked = list(self.banked)
        # Of a generator's methods, only `random` is the same on every version of Python.
        rng = Random(self.seed)
        die, seed = 1 + int(6 * rng.random()), int(2**53 * rng.random())
        if move == "bank":
            banked[self.player] += self.at_stake
        elif die > 1:
            return attrs.evolve(self, at_stake=self.at_stake + die, seed=seed)
        return PigState(self.game, 1 - self.player, tuple(banked), 0, seed)

    def outcome(self) -> bg.Outcome | None:
        winners = [seat for seat, points in enumerate(self.banked) if points >= self.game.goal]
        return bg.Outcome.shared_by(winners, 2, "goal", self.banked) if winners else None

    def view(self, seat: int | None) -> "PigView":
        return PigView(self.game, self.player, self.banked, self.at_stake, seat)


@attrs.frozen
class PigView(Facts, bg.View[str]):
    seat: int | None

    def legal_moves(self) -> tuple[str, ...]:
        return super().legal_moves() if self.seat == self.player else ()

    def sample(self, rng: Random) -> PigState:
        return PigState(self.game, self.player, self.banked, self.at_stake, rng.getrandbits(53))


if __name__ == "__main__":
    record = bg.play(Pig(), [MCTSPlayer(iterations=50), RandomPlayer()], seed=1)
    print(record.state, record.outcome, sep="\n")
