"""Any game as a PettingZoo environment. Needs the extra `rl`."""

from operator import index
from random import Random
from typing import Any

from boardgames.adapters.encoding import encoding_of
from boardgames.core.chance import next_seed
from boardgames.core.errors import IllegalMoveError, OptionError
from boardgames.core.optional import require_extra
from boardgames.core.protocol import Game, View
from boardgames.options.domains import MAX_WORK, Choice, Integer
from boardgames.options.fields import Option
from boardgames.options.registry import load, name_of

require_extra("A PettingZoo environment", "rl", "pettingzoo")

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

__all__ = ["GameEnv"]

Observation = dict[str, Any]


class GameEnv(AECEnv):  # type: ignore[misc]
    """An AEC environment whose agents are `player_0`, `player_1` and so on, one for each seat.

    At the end, a lone winner gets 1, and the rewards sum to 0. Reaching the move limit is a
    truncation, with no reward.

    Args:
        game: A game, a variant, or a game's name.
        max_moves: The move limit, if not the game's own.
        render_mode: `"ansi"` makes `render` return the spectator's view, and `"human"` print it.

    Attributes:
        game: The rules.
        moves: The move that each action number stands for.
        game_state: The full state, secrets included.
    """

    def __init__(
        self, game: Game[Any] | str, *, max_moves: int | None = None, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self.game = game = load(game) if isinstance(game, str) else game
        self._encoding = encoding_of(game)
        modes = ["ansi", "human"]
        self.metadata = {"name": name_of(game), "render_modes": modes, "is_parallelizable": False}
        self.render_mode = Option("render_mode", Choice((*modes, None))).check(render_mode)
        limit = game.move_limit if max_moves is None else max_moves
        self._max_moves: int = Option("max_moves", Integer(1, MAX_WORK)).check(limit)
        self.moves = tuple(self._encoding.moves)
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self.possible_agents = [f"player_{seat}" for seat in range(game.seats)]
        self.action_spaces = {
            name: spaces.Discrete(len(self.moves)) for name in self.possible_agents
        }
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(0, 1, self._encoding.shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for name in self.possible_agents
        }
        self._deals = Random()
        self.reset()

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
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self._skip_agent_selection = None
        self._update_agents()

    def encode(self, view: View[Any]) -> Observation:
        """The observation for a seat's view, so that a trained agent can play anywhere."""
        mask = np.zeros(len(self.moves), np.int8)
        try:
            mask[[self._actions[move] for move in view.legal_moves()]] = 1
        except KeyError as error:
            raise OptionError(
                f"the legal move {error.args[0]} has no action number; "
                "the encoding's `moves` or a rule's `all_added_moves` must list it"
            ) from None
        numbers = np.fromiter(self._encoding.observe(view), np.float32)
        return {"observation": numbers.reshape(self._encoding.shape), "action_mask": mask}

    def observe(self, agent: str) -> Observation:
        """`observation` and `action_mask`. The mask is all zeros for an agent that cannot move."""
        observation = self.encode(self.game_state.view(self.possible_agents.index(agent)))
        if self._made >= self._max_moves:
            observation["action_mask"][:] = 0
        return observation

    def step(self, action: int | None) -> None:
        """Make a move. An illegal one raises `IllegalMoveError`, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= index(action) < len(self.moves):
            reason = f"actions are numbered from 0 to {len(self.moves) - 1}"
            raise IllegalMoveError(action, self.game_state, reason)
        self.game_state = self.game_state.apply(self.moves[action])
        self._made += 1
        self._update_agents()
        if self.render_mode == "human":
            self.render()

    def _update_agents(self) -> None:
        outcome, seats = self.game_state.outcome(), self.game.seats
        self.agent_selection = self.possible_agents[self.game_state.player]
        self.terminations = dict.fromkeys(self.agents, outcome is not None)
        self.truncations = dict.fromkeys(self.agents, not outcome and self._made >= self._max_moves)
        if outcome is not None:
            for name, share in zip(self.agents, outcome.scores, strict=True):
                self.rewards[name] = (share * seats - 1) / max(seats - 1, 1)
            self._accumulate_rewards()

    def render(self) -> str | None:
        text = str(self.game_state.view(None))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
