"""Statistics of a game, from games between equal bots."""

from statistics import fmean
from typing import Any

import attrs

from boardgames.arena.intervals import Estimate, mean_of, rate_of
from boardgames.core.chance import derive_seed
from boardgames.core.errors import OptionError
from boardgames.core.protocol import Game
from boardgames.live import LiveGame
from boardgames.options.players import make_player
from boardgames.render.wording import describe_forfeit


@attrs.frozen
class Sample:
    """Statistics of games between equal players.

    Attributes:
        games: How many were played.
        distinct_games: How many of them were different. If few were, the bots' habits decide.
        length: The moves in a game.
        branching: A game's mean number of legal moves.
        first_seat_share: The first mover's mean share of the win. A draw is an equal share.
        first_seat_advantage: That, less an equal share.
        draw_rate: The share of games that no seat won.
        cut_short: How many games the move limit ended. They count as draws.
    """

    games: int
    distinct_games: int
    length: Estimate
    branching: Estimate
    first_seat_share: Estimate
    first_seat_advantage: Estimate
    draw_rate: Estimate
    cut_short: int


def sample(game: Game[Any], spec: str, games: int, seed: int) -> Sample:
    lengths, branching, shares, outcomes = [], [], [], []
    distinct = set()
    for number in range(games):
        players = [make_player(spec, game) for _ in range(game.seats)]
        with LiveGame(game, players, seed=derive_seed(seed, number)) as live:
            first, choices = live.state.player, []
            while (outcome := live.outcome) is None:
                choices.append(len(live.state.legal_moves()))
                live.run_bots(1)
        if outcome.reason == "forfeit" and (message := describe_forfeit(live.record)):
            raise OptionError(message)
        lengths.append(len(choices))
        branching.append(fmean(choices or [0]))
        shares.append(outcome.scores[first])
        outcomes.append(outcome)
        distinct.add(tuple(live.record.moves))
    share, even = rate_of(fmean(shares), games), 1 / game.seats
    return Sample(
        games,
        len(distinct),
        mean_of(lengths),
        mean_of(branching),
        share,
        Estimate(share.value - even, share.low - even, share.high - even),
        rate_of(fmean(not outcome.winners for outcome in outcomes), games),
        sum(outcome.reason == "move-limit" for outcome in outcomes),
    )
