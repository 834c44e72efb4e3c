"""Property tests of a variant. From this folder: pytest test_low_stacks.py"""

from house_rules import LowStacks
from hypothesis import given, settings

from boardgames.testing import check_game, playthroughs, variants


def play_stops_at_a_tall_stack(state):
    heights = [len(state.base.stack(square)) for square in state.game.base.squares]
    assert max(heights) <= state.game.tallest or state.is_terminal()


def whoever_topples_loses(before, move, after):
    if after.is_terminal() and after.outcome().reason == "toppled":
        assert after.scores()[before.player] == 0


def test_the_laws():
    check_game(
        variants(LowStacks, size=4),
        [play_stops_at_a_tall_stack],
        transitions=[whoever_topples_loses],
        games=20,
        strict=True,
    )


@settings(max_examples=20, derandomize=True, deadline=None)
@given(playthroughs(LowStacks(tallest=2)))
def test_a_stack_topples_only_when_one_is_moved(record):
    if record.outcome.reason == "toppled":
        assert record.moves[-1].direction is not None
