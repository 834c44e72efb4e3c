"""Tunes the search's parameters by SPSA, or puts a change to the sequential test."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import cycle
from random import Random
from typing import Any

import attrs

from boardgames.arena import MatchResult
from boardgames.arena.executors import executor_for, results_of
from boardgames.core.chance import pick
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.options.domains import MAX_COUNT, SECONDS, Integer
from boardgames.options.fields import Option
from boardgames.tak.engine._parameters import Parameters
from boardgames.tak.engine.searcher import Limits
from boardgames.tak.engine.training import arguments as command_line
from boardgames.tak.engine.training.match_player import NetworkPlayer, play_pairs
from boardgames.tak.engine.training.openings import reserved_openings, training_rules
from boardgames.tak.engine.weights import pack, shipped_network
from boardgames.tak.game import Tak

Values = Mapping[str, int]

# By how much a pair of games varies each parameter: enough to change the strength a little.
STEPS = {
    "rfp_margin": 15,
    "rfp_per_ply": 10,
    "futility_per_ply": 90,
    "lmp_base": 20,
    "lmp_per_square": 8,
    "rating_margin": 1500,
    "rating_per_ply": 700,
    "gain_base": 10,
    "gain_per_ply": 4,
    "lmr_base": 400,
    "lmr_per_log": 170,
    "lmr_pv": 500,
    "lmr_threat": 600,
    "lmr_defense": 500,
    "lmr_cut_node": 500,
    "lmr_rating": 70,
    "lmr_static": 3,
    "prior_weight": 10,
    "killer_bonus": 1500,
    "history_per_ply": 80,
    "history_malus": 14,
    "correction_weight": 22,
}
DEFAULTS = {name: getattr(Parameters({}), name) for name in STEPS}
# Pairs of games between two updates. It is fixed, so that the result does not depend on the jobs.
_ROUND = 16
# In steps, how far a pair of games that one side leads by one win moves each value.
_FIRST_RATE, _LAST_RATE = 0.025, 0.004
_MAX_OPENINGS = 10_000
_MAX_STEPS = 20


@attrs.frozen
class Matches:
    """Games between two sets of parameters, with the same network and limits."""

    game: Tak
    limits: Limits
    packed: bytes | None

    def play(
        self, first: Values, second: Values, openings: Sequence[str], **more: Any
    ) -> MatchResult:
        named = {"changed": first, "unchanged": second}
        players = [NetworkPlayer(name, self.limits, self.packed, named[name]) for name in named]
        return play_pairs(self.game, players, openings, **more)

    def lead(self, first: Values, second: Values, opening: str) -> float:
        """The first set's wins less its losses, in one pair of games."""
        return 4 * self.play(first, second, [opening]).players[0].score.value - 2


def spsa(
    lead: Callable[[Values, Values, str], float],
    start: Values,
    openings: Sequence[str],
    pairs: int,
    seed: int,
    executor: Executor | None = None,
) -> Iterator[dict[str, int]]:
    """Simultaneous perturbation stochastic approximation. It yields the values after each round.

    In each pair of games, every value is a step higher for one side and a step lower for the other.
    """
    rng, upcoming = Random(seed), cycle(openings)
    values = {name: float(value) for name, value in start.items()}

    def shifted(shifts: Mapping[str, int], sign: int) -> dict[str, int]:
        return {name: max(round(values[name]) + sign * shifts[name], 0) for name in values}

    for done in range(0, pairs, _ROUND):
        trials = [
            {name: pick((-1, 1), rng) * STEPS[name] for name in values}
            for _ in range(min(_ROUND, pairs - done))
        ]
        calls = [
            partial(_numbered, number, lead, shifted(one, 1), shifted(one, -1), next(upcoming))
            for number, one in enumerate(trials)
        ]
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * done / pairs
        for number, result in sorted(results_of(iter(calls), executor)):
            for name, shift in trials[number].items():
                values[name] = max(values[name] + rate * result * shift, 0)
        yield {name: round(value) for name, value in values.items()}


def _numbered(number: int, call: Callable[..., float], *arguments: object) -> tuple[int, float]:
    return number, call(*arguments)


def _values(text: str) -> dict[str, int]:
    values = {}
    for name, _, value in (part.strip().partition("=") for part in text.split(",")):
        if name not in STEPS:
            raise OptionError(f"there is no parameter {quote(name)}; there are {', '.join(STEPS)}")
        default, step = DEFAULTS[name], STEPS[name]
        values[name] = Option(name, Integer(0, default + _MAX_STEPS * max(step, 1))).parse(value)
    return values


def _parser() -> ArgumentParser:
    made = ArgumentParser(
        f"python -m {__package__}.tuning",
        description=__doc__,
        formatter_class=ArgumentDefaultsHelpFormatter,
    )
    add, flag = made.add_argument, command_line.flag
    add("--size", type=flag(command_line.SIZE.parse), default=6, help="of the board")
    games = Option("games", Integer(2, MAX_COUNT))
    add("--games", type=flag(games.parse), default=10_000, help="to tune with, or a test's most")
    limit = made.add_mutually_exclusive_group().add_argument
    limit("--time", type=flag(Option("time", SECONDS).parse), default=0.005, help="for each move")
    nodes = Option("nodes", Integer(1, MAX_COUNT))
    limit("--nodes", type=flag(nodes.parse), help="for each move, which makes a run repeatable")
    named: dict[str, Any] = {"type": flag(_values), "metavar": "NAME=VALUE,..."}
    add("--start", **named, default={}, help="values in place of the built-in ones")
    add("--test", **named, help="do not tune, but test whether this change is stronger")
    add("--seed", type=flag(Option("seed", Integer()).parse), default=0, help="fixes the openings")
    command_line.add_match_flags(made)
    return made


def _run(asked: Namespace) -> None:
    game, network = training_rules(asked.size), shipped_network(asked.size)
    limits = Limits(nodes=asked.nodes) if asked.nodes else Limits(seconds=asked.time)
    matches, pairs = Matches(game, limits, pack(network) if network else None), asked.games // 2
    start = DEFAULTS | asked.start
    with executor_for(asked.jobs, asked.scheduler, command_line.notify) as executor:
        openings = reserved_openings(game, network, min(pairs, _MAX_OPENINGS), asked.seed)
        # They come sorted by balance, and a test may stop after the first few.
        Random(asked.seed).shuffle(openings)
        if asked.test:
            changed = start | asked.test
            print(matches.play(changed, start, openings, sprt=asked.sprt, executor=executor))
            return
        rounds = spsa(matches.lead, start, openings, pairs, asked.seed, executor)
        for number, values in enumerate(rounds, 1):
            if number % _ROUND == 0 or number * _ROUND >= pairs:
                text = ",".join(f"{name}={value}" for name, value in values.items())
                print(f"After {2 * min(number * _ROUND, pairs):,} games: {text}", flush=True)


def main(arguments: list[str] | None = None) -> None:
    command_line.run(_parser(), arguments, _run, "Give the last values to --start to go on.")


if __name__ == "__main__":
    main()
