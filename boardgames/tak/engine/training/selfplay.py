"""Games of the engine against itself, with its score for each position."""

from collections import deque
from random import Random
from time import thread_time

from boardgames.core.chance import derive_seed, pick
from boardgames.tak.engine._network import Network
from boardgames.tak.engine._search import PROVEN
from boardgames.tak.engine.searcher import MEGABYTE, Limits, Searcher
from boardgames.tak.engine.training.openings import is_reserved, opening_move, training_rules
from boardgames.tak.engine.training.shards import TrainingGame, pack_shard
from boardgames.tak.game import Tak
from boardgames.tak.moves import move_table

MAX_LENGTH = 250
# Search must judge many positions that good play never reaches, so some moves are random.
_RANDOM_SHARE = 0.025
_DECIDED, _DECIDED_PLIES = 1100, 3


def node_limits(nodes: int) -> Limits:
    """Whole iterations, which take about this many nodes on average."""
    return Limits(nodes=3 * nodes, target_nodes=0.6 * nodes)


def play_shard(size: int, network: Network | None, nodes: int, seed: int, numbers: range) -> bytes:
    began = thread_time()
    games = [self_play(size, network, nodes, seed, number) for number in numbers]
    return pack_shard(games, nodes, thread_time() - began)


def self_play(
    size: int, network: Network | None, nodes: int, seed: int, number: int
) -> TrainingGame:
    rng = Random(derive_seed(seed, "self-play", size, number))
    game = training_rules(size, pick([None] * 5 + [0, 2, pick(range(9), rng) / 2], rng))
    while (played := _play(game, network, nodes, rng)) is None:
        pass
    return played


def _play(game: Tak, network: Network | None, nodes: int, rng: Random) -> TrainingGame | None:
    """`None` if the game runs into an opening that is reserved for tests."""
    searcher = Searcher(game, network, MEGABYTE)
    limits = node_limits(nodes)
    played = TrainingGame(game.size, game.komi, [], [], [], 0.5)
    state, opening = game.start(), 3 + pick(range(game.size), rng)
    recent: deque[int] = deque([0], _DECIDED_PLIES)
    while not state.is_terminal() and state.ply < MAX_LENGTH:
        if is_reserved(state):
            return None
        if state.ply < opening:
            score, move, is_chosen = None, opening_move(state, rng), False
        else:
            *_, (best,) = searcher.deepen(state, limits)
            score, move = best.score, move_table(game.size).move(best.codes[0])
            recent.append(-score if state.player else score)
            if abs(score) > PROVEN or min(recent) > _DECIDED or max(recent) < -_DECIDED:
                return played._replace(white_share=float(recent[-1] > 0))
            if not (is_chosen := rng.random() > _RANDOM_SHARE or state.is_tak()):
                move = pick(state.legal_moves(), rng)
        played.moves.append(move._code)
        played.scores.append(score)
        played.chosen.append(is_chosen)
        state = state.apply(move)
    return played._replace(white_share=state.scores()[0] if state.is_terminal() else 0.5)
