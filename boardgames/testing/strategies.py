"""Hypothesis strategies for variants, playthroughs and states."""

from collections.abc import Mapping
from itertools import cycle, islice
from random import Random
from typing import Any, TypeAlias

import hypothesis
from hypothesis import reject
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable

from boardgames.core.chance import pick, shuffled
from boardgames.core.errors import OptionError
from boardgames.core.outcome import drawn
from boardgames.core.protocol import Game, StateT
from boardgames.options.building import build, check_options, options_of
from boardgames.options.fields import Option
from boardgames.options.registry import template_for
from boardgames.records.record import REPLAYED, Record
from boardgames.testing.playouts import MAX_MOVES, STYLES, MoveChooser, Plan

# One game, or all variants of a class or a name, or whatever a strategy draws.
Games: TypeAlias = Game[StateT] | type[Game[StateT]] | str | st.SearchStrategy[Game[StateT]]

_SEEDS = st.integers(0, 2**32)


def variants(
    game: Game[StateT] | type[Game[StateT]] | str, /, **pinned: Any
) -> st.SearchStrategy[Game[StateT]]:
    """Games with any valid combination of options. They shrink toward the defaults.

    Args:
        game: A class, a registered name, or a game whose values serve as the defaults.
        pinned: Options that are not free: each a value, or a strategy for values.
    """
    template = template_for(game)
    options = options_of(template)
    check_options(template, pinned)
    for name, option in options.items():
        if name not in pinned and option.required:
            raise OptionError(f"the option {name!r} has no default, so it must be given a value")
        if name in pinned and not isinstance(pinned[name], st.SearchStrategy):
            option.check(pinned[name])

    @st.composite
    def variant(draw: st.DrawFn) -> Game[Any]:
        try:
            return build(template, draw(option_values(options, pinned)))
        except OptionError:
            reject()

    return variant()


@st.composite
def option_values(
    draw: st.DrawFn, options: Mapping[str, Option], pinned: Mapping[str, Any]
) -> dict[str, Any]:
    """Values for some of the options. The others are left to their defaults."""
    values = {}
    for name in {**options, **pinned}:
        if name in pinned:
            pin = pinned[name]
            values[name] = draw(pin) if isinstance(pin, st.SearchStrategy) else pin
        elif (option := options[name]).is_varied and draw(st.booleans()):
            if callable(getattr(option.default, "factory", None)) and not option.depends_on:
                continue
            values[name] = option.domain.generate(
                lambda low, high: draw(st.integers(low, high)),
                None if option.depends_on else option.default,
            )
    return values


def games_among(game: Games) -> st.SearchStrategy[Game[Any]]:
    if isinstance(game, Game):
        return st.just(game)
    return game if isinstance(game, st.SearchStrategy) else variants(game)


def playthroughs(
    game: Games[StateT], /, *, max_moves: int = MAX_MOVES
) -> st.SearchStrategy[Record[StateT]]:
    """Records of whole games, played in several styles so as to reach all kinds of ending.

    Args:
        game: One game; or a class or name, for all its variants; or a strategy for games.
        max_moves: A game that goes on for longer ends with the reason `"move-limit"`.
    """
    openings = st.lists(st.integers(0, 255), max_size=12).map(tuple)
    plans = st.builds(Plan, games_among(game), _SEEDS, st.sampled_from(STYLES), openings, _SEEDS)
    return plans.map(lambda plan: _play_out(plan, max_moves))


def states(game: Games[StateT], /, *, max_moves: int = MAX_MOVES) -> st.SearchStrategy[StateT]:
    """Reachable states, from the first to the last. The arguments are those of `playthroughs`."""

    @st.composite
    def state(draw: st.DrawFn) -> StateT:
        # Hypothesis favors small integers and would stay in the opening, so this draws a share.
        share = draw(st.sampled_from([*range(101), *[100] * 15])) / 100
        record = draw(playthroughs(game, max_moves=max_moves))
        reached = record.start
        for move in record.moves[: round(share * len(record.moves))]:
            reached = reached.apply_unchecked(move)
        return reached

    return state()


def _play_out(plan: Plan, max_moves: int) -> Record[Any]:
    game, chooser = plan.game, MoveChooser(plan, max_moves)
    state = start = game.start(plan.seed)
    moves: list[Any] = []
    while not state.is_terminal() and len(moves) < max_moves:
        moves.append(chooser.choose(state, moves))
        state = state.apply(moves[-1])
    return Record(
        start=start,
        players=(plan.style,) * game.seats,
        moves=tuple(moves),
        state=state,
        outcome=state.outcome() or drawn(game.seats, "move-limit"),
        seed=plan.seed,
        _origin=REPLAYED,
    )


def draw_plans(game: Games, count: int | None, seed: int) -> list[Plan]:
    """Draw the variants with Hypothesis, twice as many as needed since it repeats some."""
    count = count or hypothesis.settings().max_examples
    found: dict[Game[Any], None] = {}

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=2 * count,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        deadline=None,
        database=None,
    )
    @hypothesis.given(games_among(game))
    def collect(variant: Game[Any]) -> None:
        found[variant] = None

    try:
        collect()
    except Unsatisfiable:
        raise OptionError("no valid game has the options that are given") from None
    rng = Random(seed)
    simplest, *others = found
    variants = islice(cycle([simplest, *shuffled(others, rng)]), count)
    return [
        Plan(variant, int(rng.random() * 10**6), pick(STYLES, rng), (), number)
        for number, variant in enumerate(variants)
    ]
