"""Games whose every step is written down, so that any change in behavior shows."""

from boardgames import Outcome
from boardgames.tak import Tak, from_tps

# Each move, the position after it, and whether "Tak" is called.
GAME = [
    ("a5", "2,x4/x5/x5/x5/x5 2 1", False),
    ("a3", "2,x4/x5/1,x4/x5/x5 1 2", False),
    ("b3", "2,x4/x5/1,1,x3/x5/x5 2 2", False),
    ("c4", "2,x4/x2,2,x2/1,1,x3/x5/x5 1 3", False),
    ("c3", "2,x4/x2,2,x2/1,1,1,x2/x5/x5 2 3", False),
    ("c4-", "2,x4/x5/1,1,12,x2/x5/x5 1 4", False),
    ("Cc2", "2,x4/x5/1,1,12,x2/x2,1C,x2/x5 2 4", False),
    ("Se3", "2,x4/x5/1,1,12,x,2S/x2,1C,x2/x5 1 5", False),
    ("c2+", "2,x4/x5/1,1,121C,x,2S/x5/x5 2 5", False),
    ("Cb5", "2,2C,x3/x5/1,1,121C,x,2S/x5/x5 1 6", False),
    ("d3", "2,2C,x3/x5/1,1,121C,1,2S/x5/x5 2 6", False),
    ("c5", "2,2C,2,x2/x5/1,1,121C,1,2S/x5/x5 1 7", False),
    ("2c3>11", "2,2C,2,x2/x5/1,1,1,12,21C/x5/x5 2 7", False),
    ("d5", "2,2C,2,2,x/x5/1,1,1,12,21C/x5/x5 1 8", True),
    ("Se5", "2,2C,2,2,1S/x5/1,1,1,12,21C/x5/x5 2 8", False),
    ("a1", "2,2C,2,2,1S/x5/1,1,1,12,21C/x5/2,x4 1 9", False),
    ("d2", "2,2C,2,2,1S/x5/1,1,1,12,21C/x3,1,x/2,x4 2 9", True),
    ("b1", "2,2C,2,2,1S/x5/1,1,1,12,21C/x3,1,x/2,2,x3 1 10", False),
    ("d2+", "2,2C,2,2,1S/x5/1,1,1,121,21C/x5/2,2,x3 2 10", False),
]


def test_a_whole_game():
    state = Tak(size=5).start()
    for move, tps, called in GAME:
        state = state.apply(move)
        assert (state.tps(), state.is_tak()) == (tps, called), move
    assert state.outcome() == Outcome((1, 0), "road", (25 + 15, 0))
    assert state.road() == ("a3", "b3", "c3", "d3", "e3")


def test_the_order_of_moves_which_seeded_games_depend_on():
    state = from_tps("2,2S,x/1S,21,x/2C,2,1S 1 9", capstones=1)
    assert " ".join(map(str, state.legal_moves())) == (
        "c2 Sc2 Cc2 c3 Sc3 Cc3 c1+ c1< a2+ a2> b2- 2b2- b2> 2b2>"
    )
