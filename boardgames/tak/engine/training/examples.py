"""Training examples from games, streamed through a buffer of fixed size."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cache
from math import exp
from typing import Any, NamedTuple

import numpy as np

from boardgames.records.source import RecordError
from boardgames.tak._board import Board, transform_square
from boardgames.tak.engine._inputs import FEATURES, INPUTS, SQUARE_PLANES, inputs_of
from boardgames.tak.engine._network import FIRST_SCALE
from boardgames.tak.engine._node import Node
from boardgames.tak.engine.training._feature_list import FeatureList
from boardgames.tak.engine.training.shards import TrainingGame
from boardgames.tak.game import Tak
from boardgames.tak.symmetry import SYMMETRIES

BATCH = 2048
BUFFER_POSITIONS = 1 << 19


class Batch(NamedTuple):
    """Positions in the mover's view. Each has the next `lengths[n]` of the `inputs`."""

    inputs: Any
    lengths: Any
    chances: Any


@cache
def empty_board(size: int) -> Board:
    return Tak(size=size).start()._board


def scored_positions(game: TrainingGame) -> Iterator[tuple[int, Node, bool]]:
    """The ply, a node that is valid until the next one, and whether the mover is threatened."""
    board, node = empty_board(game.size), Node(int(2 * game.komi))
    for ply, (move, score) in enumerate(zip(game.moves, game.scores, strict=True)):
        if score is not None and not board.ending():
            node.set_up(board, 0)
            yield ply, node, node.find_threat()
        if (after := board.after(move)) is None:
            raise RecordError("a training game has an illegal move")
        board = after


def white_chances(game: TrainingGame, td_lambda: float) -> list[float]:
    """TD(lambda) targets: `td_lambda` of each comes from the next. A random move cuts the trace."""
    chance, chances = game.white_share, []
    for ply in reversed(range(len(game.moves))):
        if (score := game.scores[ply]) is not None:
            searched = 1 / (1 + exp((score if ply % 2 else -score) / FIRST_SCALE))
            chance = searched + (chance - searched) * td_lambda * game.chosen[ply]
        chances.append(chance)
    return chances[::-1]


def batches(
    games: Iterable[TrainingGame], size: int, td_lambda: float, rng: np.random.Generator | None
) -> Iterator[Batch]:
    """Each position once. With a generator, they are shuffled and get a random symmetry."""
    games = iter(games)
    while (buffer := _Buffer(games, td_lambda)).positions:
        order = rng.permutation(buffer.positions) if rng else np.arange(buffer.positions)
        for rows in np.array_split(order, -(-buffer.positions // BATCH)):
            symmetries = rng.integers(len(SYMMETRIES), size=len(rows)) if rng else 0
            yield buffer.batch(rows, _views(size), symmetries)
        del buffer  # So that two never exist at once.


class _Buffer:
    """The features of the next positions, which take a third of the room of their inputs."""

    def __init__(self, games: Iterator[TrainingGame], td_lambda: float) -> None:
        features, ends, sides, chances = array("H"), array("i", [0]), array("b"), array("f")
        lister = FeatureList()
        for game in games:
            targets = white_chances(game, td_lambda)
            for ply, node, threatened in scored_positions(game):
                features.frombytes(lister.of(node, threatened))
                ends.append(len(features))
                sides.append(ply % 2)
                chances.append(1 - targets[ply] if ply % 2 else targets[ply])
            if len(sides) >= BUFFER_POSITIONS:
                break
        self.positions = len(sides)
        self._features, self._ends = np.asarray(features), np.asarray(ends)
        self._sides, self._chances = np.asarray(sides), np.asarray(chances)

    def batch(self, rows: Any, views: Any, symmetries: Any) -> Batch:
        features, feature_counts = _gather(self._features, self._ends, rows)
        inputs, input_counts = _gather(*_inputs_by_feature(), features)
        lengths = np.add.reduceat(input_counts, np.cumsum(feature_counts) - feature_counts)
        view = 2 * symmetries + self._sides[rows].astype(np.int32)
        inputs = views.take(np.repeat(view * INPUTS, lengths) + inputs)
        return Batch(inputs, lengths, self._chances[rows])


def _gather(values: Any, ends: Any, rows: Any) -> tuple[Any, Any]:
    """Some rows of a ragged array, joined; and their lengths."""
    starts = ends.take(rows)
    lengths = ends[1:].take(rows) - starts
    shifts = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return values.take(shifts + np.arange(len(shifts))), lengths


@cache
def _inputs_by_feature() -> tuple[Any, Any]:
    rows = [inputs_of(feature) for feature in range(FEATURES)]
    inputs = np.array([index for row in rows for index in row], np.int16)
    return inputs, np.cumsum([0, *map(len, rows)])


@cache
def _views(size: int) -> Any:
    """For each symmetry and each seat to move, the input that each one becomes."""
    turned = np.tile(np.arange(INPUTS, dtype=np.int16), (len(SYMMETRIES), 1))
    by_square = turned[:, : 128 * SQUARE_PLANES]
    for symmetry in SYMMETRIES:
        for square in (8 * rank + file for rank in range(size) for file in range(size)):
            by_square[symmetry, square::64] += transform_square(square, size, symmetry) - square
    return np.stack([turned, turned ^ 64], axis=1).ravel()
