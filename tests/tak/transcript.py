"""What the compiled and the interpreted core must agree on. Both forms import this."""

import sys
from concurrent.futures import ThreadPoolExecutor

from boardgames.analysis import perft
from boardgames.tak import Tak
from tests.tak.positions import SIZES, random_game, tower


def seeded_states():
    starts = [Tak(size=size, komi=size / 2 - 3).start() for size in SIZES]
    starts += [
        Tak(size=4, opening="double-black-stack", capstones=2).start(),
        Tak(size=3, opening="no-swap", repetitions=2, no_progress=4).start(),
    ]
    games = [random_game(start, seed, plies=70) for seed, start in enumerate(starts)]
    for height in (64, 66, 128, 131, 155):
        start = tower(8, height)
        games += [random_game(start.apply(move), height, plies=4) for move in ("c2<", "8b2+341")]
    return [state for states in games for state in states]


def describe(state):
    return {
        "tps": state.tps(),
        "moves": " ".join(map(str, state.legal_moves())),
        "outcome": state.outcome(),
        "tak": state.is_tak(),
        "evaluation": state.evaluate(),
        # A state's own hash mixes in strings, whose hashes differ from process to process.
        "digest": state._board.hash_key(),
        "hash": hash(state._board),
    }


def perft_counts():
    starts = [Tak(size=4).start(), tower(3, 65), tower(3, 129)]
    return [perft(start, 3) for start in starts] + [perft(tower(8, 131), 2)]


def moves_under_threads(states):
    """The states' move lists, found while threads interrupt each other as often as they can."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            return list(pool.map(lambda state: state.legal_moves(), states))
    finally:
        sys.setswitchinterval(interval)
