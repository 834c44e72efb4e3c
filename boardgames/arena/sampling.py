"""Comparing the variants of a game: by solving each, or else by sampling games."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from statistics import fmean
from typing import Any

import attrs

from boardgames.arena.intervals import Estimate, mean_of, rate_of
from boardgames.core.chance import derive_seed
from boardgames.core.configurable import check_names
from boardgames.core.errors import OptionError
from boardgames.core.protocol import Game
from boardgames.live import LiveGame
from boardgames.options.building import Template, build, options_of, values_of
from boardgames.options.players import make_player
from boardgames.render.wording import describe_forfeit

MAX_VARIANTS = 1_024


@attrs.frozen
class Sample:
    """Statistics of games between equal players.

    Attributes:
        length: The moves in a game.
        branching: A game's mean number of legal moves.
        first_seat_advantage: The first mover's share of the win, less an equal share.
        draw_rate: The share of games that no seat won.
        cut_short: How many games the move limit ended. They count as draws.
    """

    games: int
    length: Estimate
    branching: Estimate
    first_seat_advantage: Estimate
    draw_rate: Estimate
    cut_short: int


def combinations(
    template: Template, fixed: Mapping[str, Any], varied: Mapping[str, Sequence[Any] | None]
) -> Iterator[dict[str, Any]]:
    """Each combination of the varied options' values; `None` stands for example values.

    With none named, the headline options are varied, or all of them if there is no headline.
    """
    options = options_of(template)
    check_names(varied, options)
    if both := [name for name in varied if name in fixed]:
        raise OptionError(f"{both[0]} is given a value, so it cannot be varied too")
    if not varied:
        names = [name for name, option in options.items() if option.headline]
        names = names or [name for name, option in options.items() if option.is_varied]
        varied = dict.fromkeys(name for name in names if name not in fixed)
    defaults = values_of(build(template, fixed))
    values = {
        name: given or options[name].domain.example_values(defaults[name])
        for name, given in varied.items()
    }
    if (count := prod(map(len, values.values()))) > MAX_VARIANTS:
        raise OptionError(f"that makes {count:,} variants, and the limit is {MAX_VARIANTS:,}")
    return (dict(zip(values, chosen, strict=True)) for chosen in product(*values.values()))


def sample(game: Game[Any], spec: str, games: int, seed: int) -> Sample:
    lengths, branching, shares, outcomes = [], [], [], []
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
    share, even = rate_of(fmean(shares), games), 1 / game.seats
    return Sample(
        games,
        mean_of(lengths),
        mean_of(branching),
        Estimate(share.value - even, share.low - even, share.high - even),
        rate_of(fmean(not outcome.winners for outcome in outcomes), games),
        sum(outcome.reason == "move-limit" for outcome in outcomes),
    )
