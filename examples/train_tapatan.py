"""Learns Tapatan by playing itself, with a table of action values, and rates the result."""

from collections import defaultdict
from random import Random

import numpy as np

from boardgames.adapters.pettingzoo import GameEnv
from boardgames.arena import match

env = GameEnv("tapatan", max_moves=40)
values = defaultdict(float)  # For the mover, by observation and action.


def look(observation):
    """The observation as a key, its legal actions, and the best of them."""
    key = observation["observation"].tobytes()
    actions = np.flatnonzero(observation["action_mask"]).tolist()
    return key, actions, max(actions, key=lambda action: values[key, action], default=None)


def train(games, rng):
    for _ in range(games):
        env.reset()
        key, actions, best = look(env.last()[0])
        while actions:
            action = rng.choice(actions) if rng.random() < 0.4 else best
            tried = key, action
            env.step(action)
            observation, reward, terminated, truncated, _ = env.last()
            key, actions, best = look(observation)
            # What is good for the next mover is bad for this one.
            if not truncated:
                values[tried] = -reward if terminated else -0.95 * values[key, best]


class Learner:
    name = "learner"

    def choose(self, view, context):
        return env.moves[look(env.encode(view))[2]]


if __name__ == "__main__":
    train(6_000, Random(1))
    for opponent in ("random", "minimax:depth=2"):
        score = match(env.game, [Learner(), opponent], games=200, seed=1).players[0].score
        print(f"Against {opponent}: {score:.0%}")
