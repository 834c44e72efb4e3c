"""Monte Carlo tree search, over information sets where something is hidden."""

from bisect import bisect
from copy import copy, deepcopy
from functools import partial
from inspect import ismemberdescriptor
from itertools import accumulate
from random import Random
from typing import Any, ClassVar, Generic, Self

import attrs

from boardgames.core.configurable import Configurable
from boardgames.core.errors import OptionError
from boardgames.core.player import Context
from boardgames.core.protocol import MoveT, View
from boardgames.options.domains import MAX_WORK, SECONDS, Function, Integer, Real
from boardgames.options.fields import option, option_in
from boardgames.options.players import settings_of
from boardgames.players.common import moves_to_choose_from, timer
from boardgames.players.evaluator import Evaluator
from boardgames.players.puct import PuctTree
from boardgames.players.uct import UctTree

_DEFAULT_ITERATIONS = 1_000
_UCT_EXPLORATION, _PUCT_EXPLORATION = 0.6, 1.25
_GUIDING_OPTIONS = ("evaluator", "batch", "noise", "temperature", "exploration")


@attrs.frozen
class SearchResult(Generic[MoveT]):
    """What a search found.

    Attributes:
        move: The move that the player would make.
        visits: How many iterations began with each legal move, in the order of `legal_moves`.
        values: Each seat's share of the win, as the mean of all iterations.
    """

    move: MoveT
    visits: dict[MoveT, int]
    values: tuple[float, ...]


@attrs.frozen(kw_only=True, repr=False)
class MCTSPlayer(Configurable):
    """Grows a tree of moves toward those that did best in random continuations, or by a network.

    Where there is chance or a secret, each iteration samples another state that fits the view, and
    all share one tree. With neither `iterations` nor `time` it does 1,000 iterations.

    Attributes:
        iterations: How many continuations to try.
        time: How many seconds to think about a move.
        rollout: After this many random moves, the game's `evaluate` ends a continuation. If that
            has no opinion, play goes on.
        evaluator: Takes the place of continuations. It is a function from a list of movers' views
            to `(priors, values)`, with a row in each for each view. A row of priors has a weight
            for each of `view.legal_moves()`, in that order or as a dict. A row of values has
            each seat's share of the win, from seat 0 on. Copies of the player share the evaluator.
        batch: The most views that the evaluator gets at once. Larger batches are faster, and
            search a little more widely.
        noise: The share of Dirichlet noise in the root's priors, as 0.25 for self-play.
        temperature: Above 0, the move is drawn by its visits to the power of `1 / temperature`.
            A move that is known to win at once is always made, and one known to lose is avoided.
        exploration: The weight of trying other moves: 0.6 by default, and 1.25 with an evaluator.
    """

    name: ClassVar[str] = "mcts"

    iterations: int | None = option_in(
        Integer(1, MAX_WORK, optional=True), None, "Iterations to run."
    )
    time: float | None = option_in(SECONDS, None, "Seconds to think about a move.")
    rollout: int = option(2, "Random moves before an estimate.", between=(0, 100_000))
    evaluator: Evaluator | None = option_in(Function(), None, "Gives priors and values.")
    batch: int = option(1, "Views for each call of the evaluator.", between=(1, 65_536))
    noise: float = option(0.0, "The share of noise in the root's priors.", between=(0, 1))
    temperature: float = option(0.0, "How much the move is left to chance.", between=(0, 100))
    exploration: float | None = option_in(
        Real(positive=True, high=100), None, "The weight of trying other moves."
    )

    def __attrs_post_init__(self) -> None:
        # A subclass's constant or method must not be hidden by the option of that name.
        for name in filter(partial(_is_hidden, self), _GUIDING_OPTIONS):
            getattr(self, "__dict__", {}).pop(name, None)
        if evaluator_of(self) is None and (_setting(self, "noise") or _setting(self, "batch") > 1):
            raise OptionError("noise and batch need an evaluator")

    def choose(self, view: View[MoveT], context: Context | None = None) -> MoveT:
        """The move of `search`, which is cut short if the move is forced or wins at once."""
        moves = moves_to_choose_from(view)
        return moves[0] if len(moves) == 1 else _search(self, view, context, stop_at_win=True).move

    def search(self, view: View[MoveT], context: Context | None = None) -> SearchResult[MoveT]:
        """Search for all the iterations or all the time.

        Without a context, a view always gets the same result, unless there is noise or temperature.
        """
        return _search(self, view, context, stop_at_win=False)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        evaluator = evaluator_of(self)
        memo[id(evaluator)] = evaluator
        clone = memo[id(self)] = copy(self)
        for name in [*attrs.fields_dict(type(self)), *getattr(clone, "__dict__", ())]:
            if (value := getattr(clone, name)) is getattr(self, name, None):
                object.__setattr__(clone, name, deepcopy(value, memo))
        return clone


def evaluator_of(player: object) -> Evaluator | None:
    return _setting(player, "evaluator") if isinstance(player, MCTSPlayer) else None


def _setting(player: MCTSPlayer, name: str) -> Any:
    """A subclass that defines one of the `_GUIDING_OPTIONS` again means something else by it."""
    ours = settings_of(MCTSPlayer)[name]
    is_ours = settings_of(type(player)).get(name) == ours and not _is_hidden(player, name)
    return getattr(player, name) if is_ours else ours.default


def _is_hidden(player: MCTSPlayer, name: str) -> bool:
    return not ismemberdescriptor(getattr(type(player), name))


def _search(
    player: MCTSPlayer, view: View[MoveT], context: Context | None, *, stop_at_win: bool
) -> SearchResult[MoveT]:
    moves, settings = moves_to_choose_from(view), map(partial(_setting, player), _GUIDING_OPTIONS)
    evaluator, batch, noise, temperature, exploration = settings
    context = context or Context(Random(None if temperature or noise else 0))
    rng, out_of_time = context.rng, timer(player.time, context)
    limit = player.iterations or (MAX_WORK if player.time else _DEFAULT_ITERATIONS)
    tree = (
        UctTree(view, rng, player.rollout, exploration or _UCT_EXPLORATION)
        if evaluator is None
        else PuctTree(view, rng, evaluator, batch, noise, exploration or _PUCT_EXPLORATION)
    )
    while True:
        tree.grow(limit - tree.iterations)
        if tree.iterations == limit or (stop_at_win and tree.has_win) or out_of_time():
            break
    statistics = dict.fromkeys(moves, (0, 0.0)) | tree.statistics()
    visits, playable = {move: statistics[move][0] for move in moves}, tree.playable(moves)
    if temperature:
        move = playable[_drawn([visits[one] for one in playable], temperature, rng)]
    else:
        move = max(playable, key=statistics.__getitem__)
    return SearchResult(move, visits, tuple(total / tree.iterations for total in tree.totals))


def _drawn(visits: list[int], temperature: float, rng: Random) -> int:
    most = max(1, *visits)
    bounds = list(accumulate((count / most) ** (1 / temperature) for count in visits))
    return bisect(bounds, rng.random() * bounds[-1], hi=len(bounds) - 1)
