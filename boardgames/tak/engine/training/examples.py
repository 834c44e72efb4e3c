"""Training examples from games: network inputs and target win probabilities."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from math import exp
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from boardgames.tak.engine._inputs import FEATURES, INPUTS, features_of, inputs_of
from boardgames.tak.engine._network import FIRST_SCALE
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._roads import RoadCache
from boardgames.tak.engine.training.selfplay import TrainingGame
from boardgames.tak.game import Tak


class Examples(NamedTuple):
    """A row of inputs for each position, in the mover's view, and the mover's chance to win."""

    inputs: Any
    chances: Any


def examples_from(games: Iterable[TrainingGame], size: int, td_lambda: float) -> Examples:
    """`td_lambda` is the share of a position's target that comes from the next position's."""
    features, ends, sides, chances = array("i"), array("i", [0]), array("b"), array("f")
    road_cache = RoadCache(size)
    node = Node(road_cache, 0, 0)
    for game in games:
        board = Tak(size=size).start()._board
        targets = list(_white_chances(game, td_lambda))[::-1]
        for move, score, chance in zip(game["moves"], game["scores"], targets, strict=True):
            if score is not None and not board.ending():
                node.set_up(board, 0)
                half_komi, threatened = int(2 * game["komi"]), node.find_threat()
                features.extend(features_of(board, node.info, half_komi, threatened))
                ends.append(len(features))
                sides.append(board.side)
                chances.append(1 - chance if board.side else chance)
            if (after := board.after(move)) is None:
                raise ValueError("a training game has an illegal move")
            board = after
    ones = np.ones(len(features), np.int8)
    inputs = csr_array((ones, features, ends), (len(sides), FEATURES)) @ _inputs_by_feature()
    inputs.indices ^= np.repeat(np.array(sides, np.int8) * 64, np.diff(inputs.indptr))
    return Examples(inputs, np.array(chances))


def _white_chances(game: TrainingGame, td_lambda: float) -> Iterator[float]:
    """TD(lambda) targets, from the last position back. A random move cuts the trace."""
    chance = game["white_share"]
    for ply in reversed(range(len(game["moves"]))):
        if (score := game["scores"][ply]) is not None:
            static_eval = 1 / (1 + exp((score if ply % 2 else -score) / FIRST_SCALE))
            chance = static_eval + (chance - static_eval) * td_lambda * game["chosen"][ply]
        yield chance


@cache
def _inputs_by_feature() -> Any:
    rows = [inputs_of(feature) for feature in range(FEATURES)]
    indexes = np.array([index for row in rows for index in row], np.int32)
    ends = np.array([0, *accumulate(map(len, rows))], np.int32)
    return csr_array((np.ones(len(indexes), np.int8), indexes, ends), (FEATURES, INPUTS))
