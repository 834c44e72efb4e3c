"""Turning games into the network's inputs, and the chances that it should give them."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from math import exp
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from boardgames.tak.engine._inputs import FACTS, INPUTS, facts_of, inputs_of
from boardgames.tak.engine._network import FIRST_SCALE
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._roads import Surveyor
from boardgames.tak.engine.training.selfplay import SelfPlayed
from boardgames.tak.game import Tak


class Examples(NamedTuple):
    """A row of inputs for each position, in the mover's view, and the mover's chance to win."""

    inputs: Any
    chances: Any


def examples_from(games: Iterable[SelfPlayed], size: int, hindsight: float) -> Examples:
    """`hindsight` is how much of a position's target comes from that of the next position."""
    facts, ends, sides, chances = array("i"), array("i", [0]), array("b"), array("f")
    surveyor = Surveyor(size)
    node = Node(surveyor, 0, 0)
    for game in games:
        board = Tak(size=size).start()._board
        targets = list(_white_chances(game, hindsight))[::-1]
        for move, score, chance in zip(game["moves"], game["scores"], targets, strict=True):
            if score is not None and not board.ending():
                node.set_up(board, 0)
                half_komi, threatened = int(2 * game["komi"]), node.look_for_threat()
                facts.extend(facts_of(board, node.survey, half_komi, threatened))
                ends.append(len(facts))
                sides.append(board.side)
                chances.append(1 - chance if board.side else chance)
            if (after := board.after(move)) is None:
                raise ValueError("a training game has an illegal move")
            board = after
    ones = np.ones(len(facts), np.int8)
    inputs = csr_array((ones, facts, ends), (len(sides), FACTS)) @ _inputs_by_fact()
    inputs.indices ^= np.repeat(np.array(sides, np.int8) * 64, np.diff(inputs.indptr))
    return Examples(inputs, np.array(chances))


def _white_chances(game: SelfPlayed, hindsight: float) -> Iterator[float]:
    """From the last position back. What follows a random move says nothing about its position."""
    chance = game["white_share"]
    for ply in reversed(range(len(game["moves"]))):
        if (score := game["scores"][ply]) is not None:
            guess = 1 / (1 + exp((score if ply % 2 else -score) / FIRST_SCALE))
            chance = guess + (chance - guess) * hindsight * game["chosen"][ply]
        yield chance


@cache
def _inputs_by_fact() -> Any:
    rows = [inputs_of(fact) for fact in range(FACTS)]
    indexes = np.array([index for row in rows for index in row], np.int32)
    ends = np.array([0, *accumulate(map(len, rows))], np.int32)
    return csr_array((np.ones(len(indexes), np.int8), indexes, ends), (FACTS, INPUTS))
