"""Finding a short game after which two rule sets differ."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs
from hypothesis import reject
from hypothesis import strategies as st

from boardgames.analysis.solving import POSITION_LIMIT
from boardgames.core.chance import resolve_seed
from boardgames.core.configurable import check_names
from boardgames.core.errors import OptionError
from boardgames.core.messages import counted, describe_error
from boardgames.core.protocol import Game, State
from boardgames.options.building import Template, build, has_default, options_of, values_of
from boardgames.options.registry import load
from boardgames.testing.hash_seeds import HashSeedCheck
from boardgames.testing.pair import Pair, PairState, games_agree, play_in_step
from boardgames.testing.playouts import GAMES, MAX_MOVES, MOVE_LIMIT, Plan
from boardgames.testing.shrinking import Shrinker
from boardgames.testing.strategies import draw_plans, option_values
from boardgames.testing.trace import Failure

MAX_POSITIONS = 50_000
DEFAULT_GAMES = 100
_FIRST_LISTING = 8_000
_SHRINKING_EFFORT = 0.15


@attrs.frozen
class Difference:
    """A game after which two rule sets differ. `str` gives the moves and the sentence.

    Attributes:
        moves: The moves, in notation. Up to here the two are alike.
        how: How they differ, such as `"only the first allows swap"`.
        states: The state of each at that point. Its `game` has the options.
        seed: The seed that both were started with.
        shortest: Whether all shorter games were ruled out.
    """

    moves: tuple[str, ...]
    how: str
    states: tuple[State[Any], State[Any]] = attrs.field(repr=False)
    seed: int
    shortest: bool

    def __str__(self) -> str:
        when = f"After {', '.join(self.moves)}" if self.moves else "At the start"
        return f"{when}: {self.how}."


@attrs.frozen
class Agreement:
    """What it means that no difference was found. `str` says it in words.

    Attributes:
        proof: Whether the two are proved to be alike in every game.
        complete: Whether every position that can be reached was compared. That is a proof unless
            the rules keep a history, as for repetitions, which a position does not hold.
        positions: How many positions were compared, shortest games first.
        games: How many sample games were compared too.
    """

    proof: bool
    complete: bool
    positions: int
    games: int

    def __str__(self) -> str:
        positions, games = counted(self.positions, "position"), counted(self.games, "game")
        if not self.complete:
            early = f" and the first {positions}" if self.positions else ""
            return f"No difference in {games}{early}. That is only a sample."
        if self.proof:
            return f"No difference. That is a proof for all {positions}."
        return (
            f"No difference. That is a proof for all {positions}, but what depends on earlier "
            f"moves, such as a repetition, was only sampled in {games}."
        )


def first_difference(
    a: Template | str,
    b: Template | str,
    *,
    vary: bool | Iterable[str] = False,
    games: int = DEFAULT_GAMES,
    max_moves: int = MAX_MOVES,
    max_positions: int = MAX_POSITIONS,
    seed: int | None = 0,
    agreed: Callable[[Agreement], object] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Difference | None:
    """A short game after which two rule sets differ in their moves, turn or result; or `None`.

    Moves are matched by their notation, so the two need share no code. With chance, both are
    started with the same seed.

    Args:
        a: A game; or a class or name, for its defaults.
        b: The other.
        vary: Options to give other values too, the same in both. `True` stands for all that both
            have and leave at their defaults.
        games: How many sample games to play, unless the search of all positions settles it.
        max_moves: Where to leave a game that has not ended.
        max_positions: Where to give up that search.
        seed: Fixes which games are played. `None` draws a fresh one.
        agreed: Called before `None` is returned, with whether that is a proof or a sample. Try
            `agreed=print`.
        progress: Called after each sample game with the number played so far.
    """
    pair, seed = Pair(load(a), load(b)), resolve_seed(seed)
    GAMES.check(games)
    MOVE_LIMIT.check(max_moves)
    POSITION_LIMIT.check(max_positions)
    varied = shared_options(pair.first, pair.second, vary)
    plans = draw_plans(pairs_like(pair, varied), games, seed)
    found = search(
        pair, plans, bool(varied), max_moves, max_positions, progress or (lambda _: None)
    )
    if isinstance(found, Agreement):
        if agreed:
            agreed(found)
        return None
    failure, is_shortest = found
    if is_shortest:
        return _difference(failure, shortest=True)
    shrinker = Shrinker(failure, HashSeedCheck(), _SHRINKING_EFFORT)
    return _shortest(shrinker.shrink(varied, Pair.with_default), max_positions)


def search(
    pair: Pair,
    plans: Sequence[Plan],
    is_varied: bool,
    max_moves: int,
    max_positions: int,
    progress: Callable[[int], object],
) -> tuple[Failure, bool] | Agreement:
    """Any difference, and whether it is known to be the shortest."""
    # The sample finds most differences of a large game sooner than a long listing would.
    listing = _Listing(pair, plans[0].seed, min(max_positions, _FIRST_LISTING))
    failure, games = listing.run(max_moves, merge_histories=True), 0
    if not failure and (is_varied or listing.merged_histories or not listing.is_complete):
        if sampled := play_in_step(plans, max_moves, progress):
            return sampled, False
        games = len(plans)
    if listing.gave_up and max_positions > _FIRST_LISTING:
        listing = _Listing(pair, plans[0].seed, max_positions)
        failure = listing.run(max_moves, merge_histories=True)
    if failure:
        return failure, not listing.merged_histories
    complete = listing.is_complete and not is_varied
    return Agreement(complete and not listing.merged_histories, complete, listing.positions, games)


def shared_options(first: Game[Any], second: Game[Any], vary: bool | Iterable[str]) -> list[str]:
    shared = [name for name in options_of(first) if name in options_of(second)]
    if not isinstance(vary, bool):
        check_names(names := [vary] if isinstance(vary, str) else list(vary), shared)
        return names
    values = values_of(first), values_of(second)
    return [
        name
        for name in (shared if vary else ())
        if values[0][name] == values[1][name]
        and has_default(first, name)
        and has_default(second, name)
    ]


def pairs_like(pair: Pair, varied: Sequence[str]) -> st.SearchStrategy[Any]:
    def both(values: dict[str, Any]) -> Pair:
        try:
            return Pair(build(pair.first, values), build(pair.second, values))
        except OptionError:
            reject()

    options = options_of(pair.first)
    free = {name: attrs.evolve(options[name], is_varied=True) for name in varied}
    return option_values(free, {}).map(both)


def _shortest(failure: Failure, max_positions: int) -> Difference:
    """Try all shorter games, if they are few enough."""
    pair = failure.game
    assert isinstance(pair, Pair)
    listing = _Listing(pair, failure.seed, max_positions)
    shorter = listing.run(len(failure.moves) - 1, merge_histories=False) if failure.moves else None
    is_shortest = not failure.moves or (not pair.has_chance and not listing.gave_up)
    return _difference(shorter or failure, is_shortest)


def _difference(failure: Failure, shortest: bool) -> Difference:
    if not failure.last_states:
        raise OptionError(f"a game cannot be started: {describe_error(failure.cause)}")
    state: Any = failure.last_states[-1]
    moves = tuple(map(str, failure.moves))
    return Difference(moves, state.difference, (state.first, state.second), failure.seed, shortest)


class _Listing:
    """Breadth-first search of both games in step."""

    def __init__(self, pair: Pair, seed: int, limit: int) -> None:
        self._pair, self._seed, self._limit = pair, seed if pair.has_chance else 0, limit
        self.positions = 0
        self.is_complete = self.gave_up = False
        # Whether a position was passed over because it had been reached with another history.
        self.merged_histories = False

    def run(self, max_moves: int, merge_histories: bool) -> Failure | None:
        start = self._pair.start(self._seed)
        if start.difference:
            return self._failure(start, ())
        if self._pair.has_chance:  # One deal of very many would say little.
            return None
        seen = {start.positions() if merge_histories else start: start}
        queue: list[tuple[PairState, tuple[Any, ...]]] = [(start, ())]
        is_cut = not max_moves
        for state, moves in queue if max_moves else ():
            for move in state.legal_moves():
                if (after := state.apply_unchecked(move)).difference:
                    return self._failure(after, (*moves, move))
                if len(moves) + 1 == max_moves:  # Compared, and no more is needed of it.
                    is_cut = True
                    continue
                known = seen.setdefault(after.positions() if merge_histories else after, after)
                if known is not after:
                    self.merged_histories = self.merged_histories or known != after
                elif len(seen) > self._limit:
                    self.gave_up = True
                    return None
                else:
                    queue.append((after, (*moves, move)))
                    self.positions = len(seen)
        self.is_complete, self.positions = not is_cut, len(seen)
        return None

    def _failure(self, state: PairState, moves: tuple[Any, ...]) -> Failure:
        cause = AssertionError(state.difference)
        return Failure(games_agree, self._pair, self._seed, moves, cause, (state,))
