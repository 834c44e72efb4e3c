"""Any game as a PettingZoo environment. Needs the extra `rl`."""

from functools import cached_property
from operator import index
from random import Random
from typing import Any

from boardgames.core.chance import next_seed
from boardgames.core.optional import require_extra
from boardgames.core.protocol import Game, View
from boardgames.options.registry import name_of

require_extra("A PettingZoo environment", "rl", "pettingzoo")

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from boardgames.learning.encoder import Encoder
from boardgames.learning.episodes import (
    RENDER_MODE,
    RENDER_MODES,
    move_for,
    move_limit,
    rendered,
    rewards_for,
)

__all__ = ["GameEnv"]

Observation = dict[str, Any]
_INT8 = np.dtype(np.int8)


class GameEnv(AECEnv):  # type: ignore[misc]
    """An AEC environment whose agents are `player_0`, `player_1` and so on, one for each seat.

    At the end, a lone winner gets 1, and the rewards sum to 0. Reaching the move limit is a
    truncation, with no reward.

    Args:
        game: A game, a variant, or a game's name.
        max_moves: The move limit, if not the game's own.
        render_mode: `"ansi"` makes `render` return the spectator's view, and `"human"` print it.
        layout: As for `Encoder`.

    Attributes:
        game: The rules.
        moves: The move that each action number stands for.
        game_state: The full state, secrets included.
    """

    def __init__(
        self,
        game: Game[Any] | str,
        *,
        max_moves: int | None = None,
        render_mode: str | None = None,
        layout: int = 1,
    ) -> None:
        super().__init__()
        self._view_encoder = encoder = Encoder(game, layout=layout)
        self.game = game = encoder.game
        modes = list(RENDER_MODES)
        self.metadata = {"name": name_of(game), "render_modes": modes, "is_parallelizable": False}
        self.render_mode = RENDER_MODE.check(render_mode)
        self._max_moves = move_limit(game, max_moves)
        self.moves = encoder.moves
        self.possible_agents = [f"player_{seat}" for seat in range(game.seats)]
        self.action_spaces = {
            name: spaces.Discrete(len(self.moves)) for name in self.possible_agents
        }
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(0, 1, encoder.shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for name in self.possible_agents
        }
        self._deals = Random()
        self.reset()

    @cached_property
    def encoder(self) -> Encoder:
        """What makes the arrays."""
        return self._view_encoder

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. A seed deals as `game.start(seed)` does, and fixes later games too."""
        if seed is not None:
            self._deals = Random(index(seed))
        self.game_state = self.game.start(next_seed(self._deals) if seed is None else index(seed))
        self._made = 0
        # The last state that was observed with its view, and the last view that was encoded with
        # its mask. If they fit together, `step` need not list the legal moves again.
        self._last_observed: tuple[object, object] = None, None
        self._last_encoded: tuple[object, Any] = None, b""
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self._update_agents()

    def encode(self, view: View[Any]) -> Observation:
        """The observation for a seat's view, so that a trained agent can play anywhere.

        Unlike `Encoder`, it also takes another game with the same encoding, such as a variant.
        """
        observations, masks = self._view_encoder._encode_related(view)
        self._last_encoded = view, masks.tobytes()
        return {"observation": observations[0], "action_mask": masks[0].view(_INT8)}

    def observe(self, agent: str) -> Observation:
        """`observation` and `action_mask`. The mask is all zeros for an agent that cannot move."""
        view = self.game_state.view(self.possible_agents.index(agent))
        self._last_observed = self.game_state, view
        observation = self.encode(view)
        if self._made >= self._max_moves:
            observation["action_mask"][:] = 0
        return observation

    def step(self, action: int | None) -> None:
        """Make a move. An illegal one raises `IllegalMoveError`, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        state = self.game_state
        (observed, view), (encoded, mask) = self._last_observed, self._last_encoded
        move = move_for(action, self.moves, state)
        is_legal = observed is state and encoded is view and mask[action]
        self.game_state = state.apply_unchecked(move) if is_legal else state.apply(move)
        self._made += 1
        self._update_agents()
        if self.render_mode == "human":
            self.render()

    def _update_agents(self) -> None:
        outcome = self.game_state.outcome()
        self.agent_selection = self.possible_agents[self.game_state.player]
        if outcome is None and self._made >= self._max_moves:
            self.truncations = dict.fromkeys(self.agents, True)
        elif outcome is not None:
            self.terminations = dict.fromkeys(self.agents, True)
            rewards = rewards_for(outcome, self.game.seats)
            self.rewards.update(zip(self.agents, rewards, strict=True))
            self._accumulate_rewards()

    def render(self) -> str | None:
        return rendered(self.game_state, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
