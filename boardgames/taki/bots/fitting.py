"""Fits the planner's weights to its own games, and prints them as JSON. Needs the extra `train`."""

import json
import sys
from collections.abc import Iterator
from random import Random

from boardgames.core.chance import derive_seed, pick
from boardgames.core.optional import require_extra
from boardgames.taki.bots.heuristic import ranked_moves
from boardgames.taki.bots.outlook import features, table_kind
from boardgames.taki.bots.planner import Plan
from boardgames.taki.game import Taki

# The games of each round of fitting. The heuristic plays the first.
_GAMES = (5_000, 2_500)
_EDITIONS = ("house", "house", "house", "shafir116")
_EXPLORING = 0.04
_LONGEST = 600
_HINDSIGHT = 0.8
_RIDGE = 2.0

# What one seat saw at the end of each of its turns, and whether it won.
Story = tuple[list[dict[str, float]], float]


def _play(seats: int, weights: dict[str, float], seed: int) -> Iterator[Story]:
    rng = Random(seed)
    state = Taki(seats=seats, edition=pick(_EDITIONS, rng), rounds=1).start(seed)
    seen: list[list[dict[str, float]]] = [[] for _ in range(seats)]
    while not state.is_terminal():
        if len(state.moves) > _LONGEST:
            return
        view = state.view(seat := state.player)
        if rng.random() < _EXPLORING:
            move = pick(ranked_moves(view), rng)
        else:
            move = Plan(view, weights, rng).best_move() if weights else ranked_moves(view)[0]
        state = state.apply_unchecked(move)
        if state.phase in ("turn", "answer"):
            seen[seat].append(dict(features(state.view(seat))))
    yield from zip(seen, state.scores(), strict=True)


def _fit(stories: list[Story]) -> dict[str, float]:
    """Logistic regression. Luck swamps the results, so each target leans on the next estimate."""
    import numpy as np

    turns = [turn for seen, _ in stories for turn in seen]
    names = sorted({name for turn in turns for name in turn})
    amounts = np.array([[turn.get(name, 0) for name in names] for turn in turns], np.float32)
    weights, targets = np.zeros(len(names)), np.zeros(len(turns))
    for step in range(10):
        chances = 1 / (1 + np.exp(-amounts @ weights))
        row, hindsight = len(turns), 1 if step < 3 else _HINDSIGHT
        for seen, target in reversed(stories):
            for _ in seen:
                row -= 1
                targets[row] = target
                target = hindsight * target + (1 - hindsight) * chances[row]
        spread = (chances * (1 - chances)).astype(np.float32)
        curvature = (amounts.T * spread) @ amounts + _RIDGE * np.eye(len(names))
        weights += np.linalg.solve(curvature, (targets - chances) @ amounts - _RIDGE * weights)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def fitted_weights(seats: int, games: tuple[int, ...] = _GAMES) -> dict[str, float]:
    require_extra("Fitting", "train", "numpy", "scipy")
    weights: dict[str, float] = {}
    stories: list[Story] = []
    for round_number, count in enumerate(games):
        seeds = (
            derive_seed(0, "fit", round_number, number) for number in range(2 * count // seats)
        )
        stories += [story for seed in seeds for story in _play(seats, weights, seed)]
        weights = _fit(stories)
    return weights


if __name__ == "__main__":
    json.dump({table_kind(seats): fitted_weights(seats) for seats in (2, 4)}, sys.stdout, indent=1)
    print()
