"""A game whose every step is written down, so that any change in behavior shows."""

from boardgames import Outcome
from boardgames.tapatan import Tapatan
from tests.tapatan.positions import written

# The legal moves in the order that seeded games depend on, the one chosen, and the result.
GAME = [
    ("a1 b1 c1 a2 b2 c2 a3 b3 c3", "b2", ".../.X./... O"),
    ("a1 b1 c1 a2 c2 a3 b3 c3", "a1", ".../.X./O.. X"),
    ("b1 c1 a2 c2 a3 b3 c3", "b3", ".X./.X./O.. O"),
    ("b1 c1 a2 c2 a3 c3", "b1", ".X./.X./OO. X"),
    ("c1 a2 c2 a3 c3", "c1", ".X./.X./OOX O"),
    ("a2 c2 a3 c3", "a3", "OX./.X./OOX X"),
    ("c1-c2 b2-a2 b2-c2 b2-c3 b3-c3", "b3-c3", "O.X/.X./OOX O"),
    ("a1-a2 a3-a2 a3-b3", "a3-b3", ".OX/.X./OOX X"),
    ("c1-c2 b2-a2 b2-c2 b2-a3 c3-c2", "b2-c2", ".OX/..X/OOX O"),
]


def test_a_whole_game():
    state = Tapatan().start()
    for legal, move, result in GAME:
        assert " ".join(map(str, state.legal_moves())) == legal
        state = state.apply(move)
        assert written(state) == result
    assert (state.outcome(), state.line()) == (Outcome((1, 0), "line"), ("c1", "c2", "c3"))
