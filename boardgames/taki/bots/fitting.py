"""Fits the planner's weights to its own games, and prints them as JSON. Needs the extra `train`."""

import json
import sys
from collections.abc import Iterator
from random import Random

from boardgames.core.chance import derive_seed, pick
from boardgames.core.optional import require_extra
from boardgames.taki.bots.features import features, table_kind
from boardgames.taki.bots.heuristic import ranked_moves
from boardgames.taki.bots.planner import Plan
from boardgames.taki.game import Taki

# The games of each round of fitting. The heuristic plays the first.
_GAMES = (5_000, 2_500)
_EDITIONS = ("house", "house", "house", "shafir116")
_EPSILON = 0.04
_MAX_LENGTH = 600
_TD_LAMBDA = 0.8
_RIDGE = 2.0

# What one seat saw at the end of each of its turns, and whether it won.
Episode = tuple[list[dict[str, float]], float]


def _play(seats: int, weights: dict[str, float], seed: int) -> Iterator[Episode]:
    rng = Random(seed)
    state = Taki(seats=seats, edition=pick(_EDITIONS, rng), rounds=1).start(seed)
    seen: list[list[dict[str, float]]] = [[] for _ in range(seats)]
    while not state.is_terminal():
        if len(state.moves) > _MAX_LENGTH:
            return
        view = state.view(seat := state.player)
        if rng.random() < _EPSILON:
            move = pick(ranked_moves(view), rng)
        else:
            move = Plan(view, weights, rng).best_move() if weights else ranked_moves(view)[0]
        state = state.apply_unchecked(move)
        if state.phase in ("turn", "answer"):
            seen[seat].append(dict(features(state.view(seat))))
    yield from zip(seen, state.scores(), strict=True)


def _fit(episodes: list[Episode]) -> dict[str, float]:
    """Logistic regression by Newton's method, on TD(lambda) targets to reduce variance."""
    import numpy as np

    turns = [turn for seen, _ in episodes for turn in seen]
    names = sorted({name for turn in turns for name in turn})
    amounts = np.array([[turn.get(name, 0) for name in names] for turn in turns], np.float32)
    weights, targets = np.zeros(len(names)), np.zeros(len(turns))
    for step in range(10):
        chances = 1 / (1 + np.exp(-amounts @ weights))
        row, td_lambda = len(turns), 1 if step < 3 else _TD_LAMBDA
        for seen, target in reversed(episodes):
            for _ in seen:
                row -= 1
                targets[row] = target
                target = td_lambda * target + (1 - td_lambda) * chances[row]
        spread = (chances * (1 - chances)).astype(np.float32)
        hessian = (amounts.T * spread) @ amounts + _RIDGE * np.eye(len(names))
        weights += np.linalg.solve(hessian, (targets - chances) @ amounts - _RIDGE * weights)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def fitted_weights(seats: int, games: tuple[int, ...] = _GAMES) -> dict[str, float]:
    require_extra("Fitting", "train", "numpy")
    weights: dict[str, float] = {}
    episodes: list[Episode] = []
    for round_number, count in enumerate(games):
        seeds = (
            derive_seed(0, "fit", round_number, number) for number in range(2 * count // seats)
        )
        episodes += [episode for seed in seeds for episode in _play(seats, weights, seed)]
        weights = _fit(episodes)
    return weights


if __name__ == "__main__":
    json.dump({table_kind(seats): fitted_weights(seats) for seats in (2, 4)}, sys.stdout, indent=1)
    print()
