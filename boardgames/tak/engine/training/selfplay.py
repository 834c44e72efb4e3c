"""Games of the engine against itself, with its score for each position."""

from collections import deque
from random import Random
from typing import TypedDict

from boardgames.core.chance import derive_seed, pick
from boardgames.tak.engine._network import Network
from boardgames.tak.engine._search import PROVEN
from boardgames.tak.engine.searcher import Limits, Searcher
from boardgames.tak.game import Tak, TakState
from boardgames.tak.moves import TakMove, move_table

_TABLE_BYTES = 1 << 20
_MAX_LENGTH = 250
# Search must judge many positions that good play never reaches, so some moves are random.
_RANDOM_SHARE = 0.025
_DECIDED, _DECIDED_PLIES = 1100, 3


class TrainingGame(TypedDict):
    """One game. `scores` are the mover's, and `chosen` tells a searched move from a random one."""

    size: int
    komi: float
    moves: list[int]
    scores: list[int | None]
    chosen: list[bool]
    white_share: float


def self_play(
    size: int, network: Network | None, nodes: int, seed: int, number: int
) -> TrainingGame:
    rng = Random(derive_seed(seed, "self-play", size, number))
    usual_komi = 2 if size > 5 else 0
    game = Tak(
        size=size, komi=pick([usual_komi] * 5 + [0, 2, rng.randrange(9) / 2], rng), repetitions=3
    )
    searcher = Searcher(game, network, _TABLE_BYTES)
    limits = Limits(nodes=3 * nodes, target_nodes=0.6 * nodes)
    played = TrainingGame(
        size=size, komi=game.komi, moves=[], scores=[], chosen=[], white_share=0.5
    )
    state, opening = game.start(), 3 + rng.randrange(size)
    recent: deque[int] = deque([0], _DECIDED_PLIES)
    while not state.is_terminal() and state.ply < _MAX_LENGTH:
        score, move = None, None
        if state.ply >= opening:
            *_, (best,) = searcher.deepen(state, limits)
            score = best.score
            recent.append(-score if state.player else score)
            if abs(score) > PROVEN or min(recent) > _DECIDED or max(recent) < -_DECIDED:
                played["white_share"] = float(recent[-1] > 0)
                return played
            if state.is_tak() or rng.random() > _RANDOM_SHARE:
                move = move_table(size).move(best.codes[0])
        played["scores"].append(score)
        played["chosen"].append(move is not None)
        move = move or _random_move(state, rng, state.ply < opening)
        played["moves"].append(move._code)
        state = state.apply(move)
    played["white_share"] = state.scores()[0] if state.is_terminal() else 0.5
    return played


def _random_move(state: TakState, rng: Random, opening: bool) -> TakMove:
    moves = state.legal_moves()
    flats = [move for move in moves if move.piece == "flat"]
    return pick(flats if flats and opening and rng.random() < 0.85 else moves, rng)
