"""Many games, stepped together."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardgames.core.chance import derive_seed, resolve_seed
from boardgames.core.errors import IllegalMoveError, OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.protocol import Game, State
from boardgames.learning.encoder import Encoder
from boardgames.learning.episodes import (
    MAX_DEALS,
    move_for,
    move_limit,
    over_at_once,
    rewards_for,
)
from boardgames.options.domains import Integer
from boardgames.options.fields import Option, plain_number

MAX_ENVS = 65_536


class VectorStep(NamedTuple):
    """New arrays with one row for each game. The first three describe the move that is due now.

    Attributes:
        observations: As the seat to move sees its game.
        masks: Its legal actions. There is always one.
        players: The seat to move.
        rewards: For each seat of a game that has just ended; else zeros.
        terminated: Whether the game has just ended by its rules.
        truncated: Whether it has just reached the move limit, with no reward.
        final_states: The last state of each game that was terminated or truncated, by row.
    """

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    players: NDArray[np.intp]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_states: dict[int, Any]


class VectorEnv:
    """Many games, in which you move for every seat. One that ends starts anew in the same step.

    Args:
        game: A game, a variant, or a game's name.
        num_envs: How many games, up to 65,536.
        seed: Fixes each row's deals, whatever the other rows do, and `sample_actions`.
        layout: As for `Encoder`.
        max_moves: The move limit, if not the game's own.

    Attributes:
        game: The rules.
        encoder: What makes the arrays. Its `moves` are the actions.
    """

    def __init__(
        self,
        game: Game[Any] | str,
        num_envs: int,
        *,
        seed: int | None = None,
        layout: int = 1,
        max_moves: int | None = None,
    ) -> None:
        self._rows: int = Option("num_envs", Integer(1, MAX_ENVS)).check(plain_number(num_envs))
        self.encoder = Encoder(game, layout=layout)
        self.game = self.encoder.game
        self._max_moves = move_limit(self.game, max_moves)
        self._only_start: State[Any] | None = None if self.game.has_chance else self.game.start(0)
        self._seed(seed)
        self._deal_all()
        self._is_new = True

    @property
    def num_envs(self) -> int:
        """How many games there are."""
        return self._rows

    @property
    def states(self) -> tuple[Any, ...]:
        """The full states, secrets included."""
        return tuple(map(self._games.get, range(self.num_envs)))

    def reset(self, seed: int | None = None) -> VectorStep:
        """Start all games anew. The seed, or the constructor's at first, fixes all that follows."""
        if seed is not None:
            self._seed(seed)
        if seed is not None or not self._is_new:
            self._deal_all()
        return self._step_with({})

    def _seed(self, seed: int | None) -> None:
        self._base_seed = resolve_seed(plain_number(seed))
        self._games_dealt = [0] * self.num_envs
        self._sampler = np.random.default_rng(derive_seed(self._base_seed, "actions"))

    def _deal_all(self) -> None:
        self._games = self.encoder._encoding.batch(list(map(self._deal, range(self.num_envs))))
        self._made = np.zeros(self.num_envs, np.int64)

    def _deal(self, row: int) -> State[Any]:
        for _ in range(MAX_DEALS):
            if (state := self._only_start) is None:
                self._games_dealt[row] += 1
                state = self.game.start(derive_seed(self._base_seed, row, self._games_dealt[row]))
            if not state.is_terminal():
                return state
        raise over_at_once(self.game)

    def step(self, actions: ArrayLike) -> VectorStep:
        """Make one move in each game.

        Raises:
            IllegalMoveError: An action is not legal. Then no game has changed.
            OptionError: The actions are not one whole number for each game.
        """
        numbers = self._as_array(actions)
        if numbers.min() < 0 or numbers.max() >= len(self.encoder.moves):
            self._check_each(numbers)
        try:
            ended = self._games.advance(numbers.tolist())
        except IllegalMoveError:
            self._check_each(numbers)
            raise
        self._made += 1
        ended += (self._made >= self._max_moves).nonzero()[0].tolist()
        final_states = {row: self._games.get(row) for row in sorted(ended)}
        for row in final_states:
            self._games.put(row, self._deal(row))
            self._made[row] = 0
        return self._step_with(final_states)

    def _as_array(self, actions: ArrayLike) -> NDArray[Any]:
        try:
            numbers = np.asarray(actions)
        except ValueError:
            given = quote(actions)
        else:
            if numbers.shape == (self.num_envs,) and numbers.dtype.kind in "iu":
                return numbers
            given = f"an array of {numbers.dtype} with the shape {numbers.shape}"
        raise OptionError(f"actions must be {counted(self.num_envs, 'whole number')}, not {given}")

    def _check_each(self, actions: NDArray[Any]) -> None:
        """Slow, but the error names the row."""
        for row, (state, action) in enumerate(zip(self.states, actions.tolist(), strict=True)):
            try:
                state.check_move(move_for(action, self.encoder.moves, state))
            except IllegalMoveError as error:
                reason = f"{error.reason} (row {row}, action {action})"
                raise IllegalMoveError(error.move, state, reason) from None

    def _step_with(self, final_states: dict[int, State[Any]]) -> VectorStep:
        self._is_new, count, seats = False, self.num_envs, self.game.seats
        observations, masks = self.encoder._zeros(count)
        players = np.array(self._games.fill(observations, masks), np.intp)
        rewards = np.zeros((count, seats), np.float32)
        terminated, truncated = np.zeros(count, bool), np.zeros(count, bool)
        for row, state in final_states.items():
            if outcome := state.outcome():
                rewards[row], terminated[row] = rewards_for(outcome, seats), True
            else:
                truncated[row] = True
        return VectorStep(
            observations, masks, players, rewards, terminated, truncated, final_states
        )

    def __getstate__(self) -> dict[str, Any]:
        """A game's own batch need not pickle."""
        return vars(self) | {"_games": list(self.states)}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._games = self.encoder._encoding.batch(saved["_games"])

    def sample_actions(self) -> NDArray[np.intp]:
        """A legal action for each game, each as likely as the next."""
        return np.array(self._games.pick(self._sampler.random(self.num_envs).tolist()), np.intp)
