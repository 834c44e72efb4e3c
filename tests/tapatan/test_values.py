"""Games, states and moves are values."""

import pickle

import pytest

from boardgames.tapatan import Achi, Tapatan, TapatanMove
from tests.tapatan.positions import after, position

NAMES = {"Achi": Achi, "Tapatan": Tapatan, "TapatanMove": TapatanMove}
VALUES = [
    Tapatan(),
    Achi(jump=True, movement="orthogonal", repetitions=None),
    TapatanMove("a1", "b2"),
    TapatanMove(None, None),
    Achi().start(),
    position("XOX/.../OXO X", misere=True),
    position(".../OO./XXX O"),
]


@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_a_pickle_and_a_pasted_repr_are_equal(value):
    for twin in (pickle.loads(pickle.dumps(value)), eval(repr(value), dict(NAMES))):
        assert twin == value
        assert hash(twin) == hash(value)


def test_every_option_tells_games_apart():
    changes = {
        "tokens": 4,
        "jump": True,
        "center_required": True,
        "diagonal_wins": False,
        "blocked": "lose",
        "center_opening": False,
        "movement": "anywhere",
        "misere": True,
        "repetitions": None,
    }
    games = {Tapatan(), *(Tapatan(**{name: value}) for name, value in changes.items())}
    assert len(games) == len({game.start() for game in games}) == len(changes) + 1


def test_transposed_placements_reach_equal_states():
    assert len({after(Tapatan().start(), moves) for moves in ("a1 b2 c3", "c3 b2 a1")}) == 1


def test_a_pickle_keeps_the_repetitions():
    shuffle = "b1-b2 a1-a2 b2-b1 a2-a1"
    twin = pickle.loads(pickle.dumps(after(position("XOX/.../OXO X"), shuffle)))
    assert after(twin, shuffle).outcome().reason == "repetition"


@pytest.mark.parametrize(("value", "field"), [(Achi(), "tokens"), (Achi().start(), "player")])
def test_values_are_frozen(value, field):
    with pytest.raises(AttributeError):
        setattr(value, field, 3)


@pytest.mark.parametrize("misere", [False, True])
def test_the_evaluation_likes_the_center_unless_a_line_loses(misere):
    first, second = Tapatan(misere=misere).start().apply("b2").evaluate()
    assert first + second == pytest.approx(1)
    assert (first > second) is not misere
