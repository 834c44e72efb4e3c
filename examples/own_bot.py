"""A bot of your own: it takes the move whose result the game's evaluation likes best."""

import boardgames as bg
from boardgames.players import RandomPlayer


class Greedy:
    def choose(self, view, context):
        # Where cards are hidden, this is one of the deals that fit what the bot can see.
        state = view.sample(context.rng)

        def worth(move):
            after = state.apply(move)
            scores = after.scores() if after.is_terminal() else after.evaluate()
            return scores[view.seat]

        return max(view.legal_moves(), key=worth)


if __name__ == "__main__":
    for name in ("tak", "tapatan", "achi", "taki"):
        game = bg.load(name)
        players = [Greedy()] + [RandomPlayer()] * (game.seats - 1)
        wins = sum(bg.play(game, players, seed=seed).outcome.scores[0] for seed in range(10))
        print(f"{name}: Greedy won {wins:g} of 10")
