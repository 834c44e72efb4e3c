import pytest

import boardgames as bg
from boardgames.options.players import describe, make_player
from boardgames.players import MinimaxPlayer
from boardgames.tapatan import Tapatan


class Plain:
    def __init__(self, index=0):
        self.index = index

    def choose(self, view, context):
        return view.legal_moves()[self.index]


def test_a_description_builds_the_same_player():
    player = MinimaxPlayer(depth=3, time=0.5)
    assert describe(player) == "minimax:depth=3,time=0.5"
    assert make_player(describe(player), Tapatan) == player
    assert make_player(" Minimax: depth = 3, time=.5", Tapatan) == player


def test_a_users_class_takes_settings():
    assert make_player(f"{__name__}:Plain:index=-1", Tapatan).index == -1


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("minmax", "did you mean 'minimax'"),
        ("minimax:3", "key=value"),
        ("minimax:dept=3", "did you mean 'depth'"),
        ("minimax:depth=0", "from 1 to 100"),
        ("minimax:time=nan", "a number above 0"),
        ("depth=3", "name:key=value"),
        ("random:depth=3", "unknown option"),
        ("json:JSONDecoder", "no choose method"),
        (f"{__name__}:Plain:size=1", "cannot build the player"),
    ],
)
def test_a_wrong_player_names_the_cause(spec, cause):
    with pytest.raises(bg.OptionError, match=cause):
        make_player(spec, Tapatan)
