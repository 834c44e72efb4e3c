"""Positions and seeded games that several test files use."""

from random import Random

from boardgames.tak import from_tps

SIZES = range(3, 9)
LARGEST_RESERVES = {"stones": 80, "capstones": 5}


def empty_tps(size):
    return "/".join([f"x{size}"] * size) + " 1 1"


def tower_tps(size, height, seed=0):
    """White to move, with a stack of mixed colors on b2 and one stone of each color beside it."""
    owners = list("12" * 80)[: height - 1]
    rng = Random(seed)
    tower = "".join(sorted(owners, key=lambda _: rng.random())) + "1"
    rows = [["x"] * size for _ in range(size)]
    rows[1][:3] = ["2", tower, "1"]
    return "/".join(",".join(row) for row in reversed(rows)) + " 1 90"


def tower(size, height, seed=0):
    return from_tps(tower_tps(size, height, seed), **LARGEST_RESERVES)


def after(state, moves):
    for move in moves.split():
        state = state.apply(move)
    return state


def spelled(state):
    return {str(move) for move in state.legal_moves()}


def random_game(state, seed, plies):
    """The states of a seeded game, from the given one on."""
    rng = Random(seed)
    states = [state]
    while len(states) <= plies and (moves := states[-1].legal_moves()):
        states.append(states[-1].apply(moves[int(rng.random() * len(moves))]))
    return states
