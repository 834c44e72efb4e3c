"""A rule of our own for each game. From this folder: boardgames play house_rules:LowStacks"""

import attrs

import boardgames as bg
from boardgames.players import RandomPlayer
from boardgames.tak import Tak, TakState
from boardgames.taki import Taki, TakiMove, TakiState
from boardgames.tapatan import Tapatan, TapatanMove, TapatanState


@attrs.frozen
class NoCenterPlacement(bg.Variant[TapatanState]):
    """Tapatan where a token can reach the center only by sliding."""

    base: Tapatan = Tapatan()

    def allows(self, state: TapatanState, move: TapatanMove) -> bool:
        return move.origin is not None or move.target != "b2"

    def why_illegal(self, state: TapatanState, move: TapatanMove) -> str:
        return "the center is reached only by sliding"


@attrs.frozen
class LowStacks(bg.Variant[TakState]):
    """Tak where whoever builds too tall a stack loses."""

    base: Tak = Tak()
    tallest: int = bg.option(4, "The tallest stack that may be built.", between=(2, 8))

    def outcome(self, state: TakState) -> bg.Outcome | None:
        if any(len(state.stack(square)) > self.tallest for square in self.base.squares):
            return bg.Outcome.shared_by([state.player], 2, "toppled")
        return None


@attrs.frozen
class MustPlay(bg.Variant[TakiState]):
    """Taki where you may draw only if you have no card to play, even when you owe cards."""

    base: Taki = Taki()

    def allows(self, state: TakiState, move: TakiMove) -> bool:
        return move.action != "draw" or not any(other.card for other in state.legal_moves())


if __name__ == "__main__":
    games: list[bg.Variant] = [NoCenterPlacement(), LowStacks(), MustPlay()]
    for game in games:
        print(game, bg.play(game, [RandomPlayer()] * game.seats, seed=1).outcome)
