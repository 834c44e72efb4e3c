"""Bots of your own. From this folder: boardgames play taki -p own_bot:Greedy"""

from typing import Any

import boardgames as bg
from boardgames.arena import match
from boardgames.tak import Tak, TakMove, TakState


class Greedy:
    """Plays any game. It takes the move whose result the game's evaluation likes best."""

    def choose(self, view: bg.View[Any], context: bg.Context) -> Any:
        # Where cards are hidden, this is one of the deals that fit what the bot can see.
        state = view.sample(context.rng)

        def worth(move: Any) -> float:
            after = state.apply(move)
            scores = after.scores() if after.is_terminal() else after.evaluate()
            return scores[view.player]

        return max(view.legal_moves(), key=worth)


class RankBuilder:
    """Plays Tak. It fills one rank with flats."""

    def __init__(self, rank: int = 1) -> None:
        self.rank = rank

    def choose(self, state: TakState, context: bg.Context) -> TakMove:
        moves = state.legal_moves()
        wanted = [m for m in moves if m.piece == "flat" and m.square[1] == str(self.rank)]
        return context.rng.choice(wanted if wanted and state.ply >= 2 else moves)


if __name__ == "__main__":
    print(match(Tak(size=4), [Greedy(), RankBuilder(rank=2), "random"], games=60, seed=1))
