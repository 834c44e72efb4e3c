"""Random openings. One position in eight is reserved for tests, and self-play avoids those."""

from random import Random

from boardgames.core.chance import derive_seed, pick
from boardgames.tak._board import transform_square
from boardgames.tak.engine._network import Network
from boardgames.tak.engine.searcher import MEGABYTE, Limits, Searcher
from boardgames.tak.game import Tak
from boardgames.tak.moves import TakMove
from boardgames.tak.state import TakState
from boardgames.tak.symmetry import SYMMETRIES
from boardgames.tak.tps import read_tps

RESERVED_PLY = 6
_ONE_IN = 8
_FLAT_SHARE = 0.85
_BALANCE_LIMITS = Limits(nodes=1000)


def training_rules(size: int, komi: float | None = None) -> Tak:
    """The komi defaults to the usual one on this size."""
    usual_komi = 2 if size > 5 else 0
    return Tak(size=size, komi=usual_komi if komi is None else komi, repetitions=3)


def opening_move(state: TakState, rng: Random) -> TakMove:
    moves = state.legal_moves()
    flats = [move for move in moves if move.piece == "flat"]
    return pick(flats if flats and rng.random() < _FLAT_SHARE else moves, rng)


def canonical_key(state: TakState) -> int:
    """The same for a board and for its mirror images and rotations."""
    size, rows = state.game.size, read_tps(state.tps()).rows
    stacks = [
        (8 * rank + file, stack)
        for rank, row in enumerate(rows)
        for file, stack in enumerate(row)
        if stack
    ]
    least = min(
        sorted((transform_square(square, size, symmetry), stack) for square, stack in stacks)
        for symmetry in SYMMETRIES
    )
    return derive_seed(size, repr(least))


def is_reserved(state: TakState) -> bool:
    return state.ply == RESERVED_PLY and canonical_key(state) % _ONE_IN == 0


def reserved_openings(game: Tak, network: Network | None, count: int, seed: int) -> list[str]:
    """About `count` different ones: the better balanced half of those that random play finds."""
    rng, searcher = Random(seed), Searcher(game, network, MEGABYTE)
    found: dict[int, tuple[int, str]] = {}
    for _ in range(2 * _ONE_IN * max(count, 16)):
        state, moves = game.start(), []
        while state.ply < RESERVED_PLY and not state.is_terminal():
            moves.append(opening_move(state, rng))
            state = state.apply(moves[-1])
        if is_reserved(state) and not state.is_terminal():
            *_, (best,) = searcher.deepen(state, _BALANCE_LIMITS)
            found[canonical_key(state)] = abs(best.score), " ".join(map(str, moves))
    return [text for _, text in sorted(found.values())[:count]]
