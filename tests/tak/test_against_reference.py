"""The library and the naive reference play the same games, and must agree at every ply."""

from collections import Counter
from copy import copy
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardgames import IllegalMoveError
from boardgames.analysis import perft
from boardgames.tak import from_tps
from tests.tak.positions import LARGEST_RESERVES, SIZES, empty_tps, tower_tps
from tests.tak.reference import DIRECTIONS, Reference, name, ways_to_drop

OPENINGS = ("swap", "no-swap", "double-black-stack")
TOWER = (1, 1)

# The reference is slow, and each of the six sizes gets its own examples.
fewer = settings(max_examples=settings().max_examples // 8)
seeds = st.integers(0, 2**32)
scoring_and_draws = {
    "komi": st.integers(-6, 6).map(lambda halves: halves / 2),
    "repetitions": st.sampled_from([None, 2, 3]),
    "no_progress": st.none() | st.integers(3, 12),
}


def one_or_two(numbers):
    return numbers | st.tuples(numbers, numbers)


def assert_agree(state, reference, moves):
    where = repr(state)
    assert state.tps() == reference.tps()
    assert state.player == reference.player, where
    assert sorted(map(str, state.legal_moves())) == sorted(moves), where
    outcome = state.outcome()
    ending = outcome and (outcome.scores, outcome.reason, outcome.points)
    assert ending == reference.outcome(), where
    assert state.is_terminal() == (not moves), where
    for seat in range(2):
        assert state.reserve(seat) == reference.reserve(seat), where
    assert state.flats() == reference.flats(), where
    assert state.is_tak() == reference.is_tak(), where


def play_both(tps, options, choose, seed, plies):
    """The states of one game, each compared with the reference."""
    rng = Random(seed)
    reference, states = Reference(tps, **options), [from_tps(tps, **options)]
    while True:
        moves = reference.moves()
        assert_agree(states[-1], reference, moves)
        if not moves or len(states) > plies:
            return states
        move = choose(moves, reference, rng)
        reference.play(moves[move])
        states.append(states[-1].apply(move))


def pick(moves, rng):
    return sorted(moves)[int(rng.random() * len(moves))]


def varied(moves, reference, rng):
    """Uniform choices would bury the board in walls, and seldom make a road or a repetition."""
    flats = [move for move in moves if len(move) == 2]
    spreads = [move for move, changes in moves.items() if len(changes) > 1]
    earlier = [board for board, _, _ in reference.seen[-4:]]
    returns = [move for move in spreads if reference.board | moves[move] in earlier]
    if returns and rng.random() < 0.5:
        return pick(returns, rng)
    return pick([flats, flats, spreads, moves][int(rng.random() * 4)] or moves, rng)


def at_the_tower(moves, reference, rng):
    """Lifts from the tower or drops on it where it can, and never leaves it blocked."""
    touching = [move for move, changes in moves.items() if TOWER in changes]
    nearby = [move for move in moves if move in ("a2", "c2", "b1", "b3")]
    others = [move for move in moves if move[0] not in "SC"]
    return pick(touching or nearby or others or moves, rng)


def crowded_tps(size, seed):
    """A middle game with stacks, walls and capstones, that fits the largest reserves."""
    rng = Random(seed)
    pieces = sorted("12" * 78, key=lambda _: rng.random())
    capstones = {"1": 4, "2": 4}
    cells = []
    for _ in range(size * size):
        cell = "".join(pieces.pop() for _ in range(min(len(pieces), pick([0, 1, 1, 2, 4], rng))))
        if cell and capstones[cell[-1]] and rng.random() < 0.15:
            capstones[cell[-1]] -= 1
            cell += "C"
        elif cell and rng.random() < 0.2:
            cell += "S"
        cells.append(cell or "x")
    rows = [",".join(cells[first : first + size]) for first in range(0, size * size, size)]
    return f"{'/'.join(rows)} {seed % 2 + 1} 40"


@pytest.mark.parametrize("size", SIZES)
@fewer
@given(
    seed=seeds,
    options=st.fixed_dictionaries(
        {"opening": st.sampled_from(OPENINGS), **scoring_and_draws},
        optional={
            "stones": one_or_two(st.integers(2, 20)),
            "capstones": one_or_two(st.integers(0, 5)),
        },
    ),
)
def test_games_from_the_empty_board(size, seed, options):
    assert len(play_both(empty_tps(size), options, varied, seed, plies=50)) > 1


@pytest.mark.parametrize("size", SIZES)
@fewer
@given(seed=seeds, options=st.fixed_dictionaries(scoring_and_draws))
def test_games_from_a_crowded_board(size, seed, options):
    tps = crowded_tps(size, seed)
    play_both(tps, options | LARGEST_RESERVES, varied, seed, plies=12)


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize("size", SIZES)
def test_every_opening_on_every_size_until_a_small_reserve_runs_out(size, opening):
    options = {"opening": opening, "stones": (5, 6), "capstones": (1, 0), "komi": 0.5}
    states = play_both(empty_tps(size), options, varied, size, plies=200)
    assert states[-1].is_terminal()


def test_small_games_reach_every_ending_and_the_call():
    options = {"capstones": 1, "komi": 1, "repetitions": 2, "no_progress": 5}
    games = [play_both(empty_tps(3), options, varied, seed, plies=200) for seed in range(150)]
    endings = {(states[-1].outcome().reason, states[-1].outcome().winners) for states in games}
    assert endings == {
        ("road", (0,)),
        ("road", (1,)),
        ("flats", (0,)),
        ("flats", (1,)),
        ("flats", ()),
        ("repetition", ()),
        ("no-progress", ()),
    }
    assert any(state.is_tak() for states in games for state in states)


@pytest.mark.parametrize("size", SIZES)
@fewer
@given(seed=seeds, height=st.integers(60, 72) | st.integers(124, 136) | st.integers(137, 156))
def test_games_around_a_tall_stack(size, seed, height):
    tps = tower_tps(size, height, seed)
    states = play_both(tps, LARGEST_RESERVES, at_the_tower, seed, plies=6)
    assert len(states[1].stack("b2")) != height


@pytest.mark.parametrize("limit", [64, 128])
@pytest.mark.parametrize("size", SIZES)
def test_lifts_and_drops_above_and_across_the_width_of_a_machine_word(size, limit):
    wanted = {"lift above", "drop above", "lift across", "drop across"}
    seen = Counter()
    for seed in range(40):
        tps = tower_tps(size, limit + (size + 2 if seed % 2 else 1), seed)
        states = play_both(tps, LARGEST_RESERVES, at_the_tower, seed, plies=6)
        for old, new in pairwise(len(state.stack("b2")) for state in states):
            if old != new and max(old, new) > limit:
                where = "above" if min(old, new) > limit else "across"
                seen[f"{'lift' if new < old else 'drop'} {where}"] += 1
        if set(seen) == wanted:
            break
    assert set(seen) == wanted


def reference_perft(reference, depth):
    moves = reference.moves()
    if depth == 1:
        return len(moves)
    total = 0
    for changes in moves.values():
        child = copy(reference)
        child.play(changes)
        total += reference_perft(child, depth - 1)
    return total


@pytest.mark.parametrize("height", [64, 66, 128, 130])
def test_perft_takes_moves_back_on_a_tall_stack(height):
    tps = tower_tps(3, height, seed=height)
    expected = reference_perft(Reference(tps, **LARGEST_RESERVES), 3)
    assert perft(from_tps(tps, **LARGEST_RESERVES), 3) == expected


@pytest.mark.parametrize("options", [{"no_progress": 1}, {"repetitions": 2}], ids=str)
def test_perft_obeys_the_draw_rules(options):
    tps = "1S,2S,x/2S,1S,2S/x,1S,2S 1 5"
    expected = reference_perft(Reference(tps, **options), 5)
    assert perft(from_tps(tps, **options), 5) == expected != perft(from_tps(tps), 5)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_every_move_that_the_reference_does_not_list_is_refused(size):
    for seed in range(4):
        tps = crowded_tps(size, seed)
        reference, state = Reference(tps, **LARGEST_RESERVES), from_tps(tps, **LARGEST_RESERVES)
        squares = [name(square) for square in reference.board]
        candidates = [kind + square for square in squares for kind in ("", "S", "C", "2")]
        candidates += [
            f"{lifted}{square}{direction}{''.join(map(str, drops))}"
            for square in squares
            for direction in DIRECTIONS
            for lifted in range(1, size + 2)
            for drops in ways_to_drop(lifted)
        ]
        accepted = set()
        for text in candidates:
            try:
                accepted.add(str(state.check_move(text)))
            except IllegalMoveError:
                continue
        assert accepted == set(reference.moves()), tps
