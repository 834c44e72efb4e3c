"""One seat of any game as a Gymnasium environment. Needs the extra `rl`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from boardgames.core.errors import IllegalMoveError, OptionError
from boardgames.core.messages import counted
from boardgames.core.optional import require_extra
from boardgames.core.player import Context, Player, close, close_quietly
from boardgames.core.protocol import Game, check_seat
from boardgames.live import LiveGame
from boardgames.options.fields import plain_number
from boardgames.options.players import HUMAN, as_bot, describe

require_extra("A Gymnasium environment", "rl", "gymnasium")

import gymnasium
import numpy as np
from numpy.typing import NDArray

from boardgames.learning.encoder import Encoder
from boardgames.learning.episodes import (
    MAX_DEALS,
    RENDER_MODE,
    RENDER_MODES,
    move_for,
    move_limit,
    over_at_once,
    rendered,
    rewards_for,
)

__all__ = ["SingleAgentEnv"]

ENV_ID = "boardgames/SingleAgent-v0"
_SEEDS = 1 << 53

Observation = NDArray[np.float32]
Info = dict[str, Any]


class SingleAgentEnv(gymnasium.Env[Observation, Any]):
    """One seat against bots. A step is the agent's move, and theirs until its next turn.

    Rewards are those of `GameEnv`. Each `info` has the `action_mask` and the agent's `seat`. An
    illegal action loses the game, with the reward -1 and the reason as `illegal_action`. Where no
    move is left after the end, the mask allows every action.

    Args:
        game: A game, a variant, or a game's name.
        opponent: A bot, as text or as an object, for all other seats. Or a list with one for each,
            from the seat after the agent's on. Text gives a new bot for each seat and game. An
            object is not copied, so it can follow your training. What a bot raises is let through.
        seat: The agent's. Left out, it is drawn for each game.
        layout: As for `Encoder`.
        max_moves: The limit on the moves of all seats together, if not the game's own.
        render_mode: `"ansi"` makes `render` return the spectator's view, and `"human"` print it.

    Attributes:
        game: The rules.
        encoder: What makes the arrays. Its `moves` are the actions.
        seat: The agent's seat in this game.
        live: The game in progress, with its `state` and `record`.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game[Any] | str,
        opponent: str | Player | Sequence[str | Player] = "random",
        *,
        seat: int | None = None,
        layout: int = 1,
        max_moves: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.encoder = Encoder(game, layout=layout)
        self.game = self.encoder.game
        if (seat := plain_number(seat)) is not None:
            check_seat(self.game, seat)
        self._fixed_seat, self._opponents = seat, _opponents(self.game, opponent)
        self._max_moves = move_limit(self.game, max_moves)
        # Stable-Baselines3 asks every environment for pictures, whether or not it will use them.
        self.render_mode = RENDER_MODE.check(None if render_mode == "rgb_array" else render_mode)
        self.observation_space = gymnasium.spaces.Box(0, 1, self.encoder.shape, np.float32)
        self.action_space = gymnasium.spaces.Discrete(len(self.encoder.moves))
        given = {"game": game, "opponent": opponent, "seat": seat, "layout": layout}
        given |= {"max_moves": max_moves, "render_mode": render_mode}
        self.spec = replace(gymnasium.spec(ENV_ID), kwargs=given)
        # So that the attributes are there before the first `reset`, with no bot at work.
        self.seat: int = seat or 0
        self.live: LiveGame[Any] = LiveGame(self.game)
        self._mask, self._is_over = np.ones(len(self.encoder.moves), bool), True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start a game. A seed fixes the seat, the deal and the bots, in later games too."""
        super().reset(seed=seed)
        for _ in range(MAX_DEALS):
            self._start_game()
            if self.live.outcome is None:
                return self._observe()
        raise over_at_once(self.game)

    def _start_game(self) -> None:
        self.live.close()
        drawn, seed = map(int, self.np_random.integers([self.game.seats, _SEEDS]))
        self.seat = drawn if self._fixed_seat is None else self._fixed_seat
        around = [HUMAN, *self._opponents]
        players = [around[seat - self.seat] for seat in range(self.game.seats)]
        self.live = LiveGame(
            self.game, players, seed=seed, max_moves=self._max_moves, raise_errors=True
        )
        self.live.run_bots()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Make a move, and let the bots answer.

        Raises:
            IllegalMoveError: The action is outside the action space.
        """
        live = self.live
        if self._is_over:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset")
        move = move_for(action, self.encoder.moves, live.state)
        try:
            live.play(move)
        except IllegalMoveError as error:
            live.forfeit(self.seat, str(error))
            observation, info = self._observe()
            return observation, -1.0, True, False, info | {"illegal_action": str(error)}
        live.run_bots()
        outcome = live.outcome and live.state.outcome()
        reward = rewards_for(outcome, self.game.seats)[self.seat] if outcome else 0.0
        observation, info = self._observe()
        return observation, reward, bool(outcome), bool(live.outcome and not outcome), info

    def _observe(self) -> tuple[Observation, Info]:
        observations, masks = self.encoder._arrays([self.live.view(self.seat)])
        # Vector wrappers ask for an action after the end too, and an empty mask would give NaN.
        self._mask = masks[0] if masks.any() else ~masks[0]
        self._is_over = self.live.outcome is not None
        if self.render_mode == "human":
            self.render()
        return observations[0], {"action_mask": self._mask.astype(np.int8), "seat": self.seat}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now. sb3-contrib's `MaskablePPO` calls this."""
        return self._mask.copy()

    def render(self) -> Any:
        return rendered(self.live.state, self.render_mode)

    def close(self) -> None:
        """Close the bots."""
        self.live.close()
        kept = {id(one.bot): one.bot for one in self._opponents if isinstance(one, _Kept)}
        for bot in kept.values():
            close(bot)


class _Kept:
    """A bot that plays game after game, and so is not closed at the end of one."""

    def __init__(self, bot: Player) -> None:
        self.bot, self.name = bot, describe(bot)

    def choose(self, view: Any, context: Context) -> Any:
        return self.bot.choose(view, context)


def _opponents(game: Game[Any], given: Any) -> list[str | Player]:
    """Checked now, so that a wrong one is not first noticed in the middle of training."""
    others = game.seats - 1
    opponents = list(given) if isinstance(given, list | tuple) else [given] * others
    if len(opponents) != others:
        raise OptionError(f"{game!r} needs {counted(others, 'opponent')}, not {len(opponents)}")
    for one in opponents:
        if (bot := as_bot(one, game)) is not one:
            close_quietly(bot)
    return [one if isinstance(one, str) else _Kept(one) for one in opponents]


gymnasium.register(ENV_ID, f"{__name__}:SingleAgentEnv")
