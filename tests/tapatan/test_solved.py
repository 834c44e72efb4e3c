"""Every reachable position of 32 variants, against figures from two independent solvers.

The 5,390 positions of plain Tapatan are also GamesCrafters' figure. That it is a first-player win,
and a draw without the center opening, is in Wikipedia's "Three men's morris".
"""

import pytest

from boardgames.tapatan import Tapatan

OPTIONS = ("tokens", "jump", "center_required", "diagonal_wins", "blocked")
# The options, then the positions (finished ones included), the winning seat and the plies it takes.
SOLVED = [
    (3, False, False, True, "pass", 5390, 0, 9),
    (3, False, False, True, "lose", 5390, 0, 9),
    (3, False, False, False, "pass", 5470, None, None),
    (3, False, False, False, "lose", 5466, None, None),
    (3, False, True, True, "pass", 5550, None, None),
    (3, False, True, True, "lose", 5550, None, None),
    (3, False, True, False, "pass", 5630, None, None),
    (3, False, True, False, "lose", 5626, None, None),
    (3, True, False, True, "pass", 5390, 0, 9),
    (3, True, False, True, "lose", 5390, 0, 9),
    (3, True, False, False, "pass", 5470, None, None),
    (3, True, False, False, "lose", 5470, None, None),
    (3, True, True, True, "pass", 5550, None, None),
    (3, True, True, True, "lose", 5550, None, None),
    (3, True, True, False, "pass", 5630, None, None),
    (3, True, True, False, "lose", 5630, None, None),
    (4, False, False, True, "pass", 5724, 0, 11),
    (4, False, False, True, "lose", 5716, 0, 11),
    (4, False, False, False, "pass", 5935, 0, 13),
    (4, False, False, False, "lose", 5919, 0, 15),
    (4, False, True, True, "pass", 6164, 0, 11),
    (4, False, True, True, "lose", 6140, 0, 9),
    (4, False, True, False, "pass", 6359, None, None),
    (4, False, True, False, "lose", 6327, 1, 14),
    (4, True, False, True, "pass", 5768, None, None),
    (4, True, False, True, "lose", 5764, None, None),
    (4, True, False, False, "pass", 5971, None, None),
    (4, True, False, False, "lose", 5967, None, None),
    (4, True, True, True, "pass", 6164, None, None),
    (4, True, True, True, "lose", 6160, None, None),
    (4, True, True, False, "pass", 6359, None, None),
    (4, True, True, False, "lose", 6355, None, None),
]


def explore(game):
    """All positions, the start first, and for each the indexes of those that lead to it."""
    states, parents = [game.start()], [[]]
    indexes = {states[0]: 0}
    for parent, state in enumerate(states):
        for move in state.legal_moves():
            child = state.apply_unchecked(move).without_history()
            index = indexes.setdefault(child, len(states))
            if index == len(states):
                states.append(child)
                parents.append([])
            parents[index].append(parent)
    return states, parents


def best_play(states, parents):
    """The winner and the plies from the start, worked backward from the finished games."""
    untried = [len(state.legal_moves()) for state in states]
    decided = {
        index: (state.outcome().winners[0], 0)
        for index, state in enumerate(states)
        if not untried[index] and state.outcome().winners
    }
    queue = list(decided)
    for child in queue:
        winner, plies = decided[child]
        for parent in parents[child]:
            untried[parent] -= 1
            if parent not in decided and (states[parent].player == winner or not untried[parent]):
                decided[parent] = winner, plies + 1
                queue.append(parent)
    return decided.get(0, (None, None))


@pytest.mark.parametrize("row", SOLVED, ids=lambda row: "-".join(map(str, row[:5])))
def test_positions_and_best_play(row):
    states, parents = explore(Tapatan(**dict(zip(OPTIONS, row[:5], strict=True))))
    assert (len(states), *best_play(states, parents)) == row[5:]


def test_without_the_center_opening_tapatan_is_a_draw():
    assert best_play(*explore(Tapatan(center_opening=False))) == (None, None)


def test_every_position_reads_back_what_it_wrote():
    game = Tapatan(tokens=4)
    for state in explore(game)[0]:
        assert game.read_position(game.write_position(state)) == state
