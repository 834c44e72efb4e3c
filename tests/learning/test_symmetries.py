import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from line_games import Picaria, Shisima, TantFant
from tak_variants import LayDown, NoWalls, PieRule
from taki_variants import NewCards, Teams

import boardgames as bg
from boardgames.analysis import symmetries
from boardgames.learning import Encoder
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.testing import states, variants
from tests.tak.positions import random_game

KEPT = {"symmetries": "boardgames.analysis:base_symmetries"}


@attrs.frozen
class SymmetricPie(PieRule):
    extras = KEPT


@attrs.frozen
class SymmetricTeams(Teams):
    extras = KEPT


@pytest.mark.parametrize(
    ("game", "count"),
    [
        *[(Tak(size=3), 8), ("achi", 8), (TantFant(), 2), (Shisima(), 2), ("taki", 24)],
        *[(NewCards(), 1), (NoWalls(), 1), (LayDown(), 1), (Teams(), 1), (SymmetricTeams(), 24)],
        *[(SymmetricPie(Tak(size=3)), 8), (SymmetricPie(NoWalls()), 1)],
    ],
    ids=repr,
)
def test_how_many_there_are(game, count):
    encoder = Encoder(game)
    every = np.arange(len(encoder.moves))
    assert len({one.actions(every).tobytes() for one in encoder.symmetries}) == count
    assert len(encoder.symmetries) == count
    assert (encoder.symmetries[0].actions(every) == every).all()


def assert_mapped(symmetry, encoder, state, image):
    seats = range(state.game.seats)
    observations, masks = encoder.encode(map(state.view, seats))
    expected = encoder.encode(map(image.view, seats))
    assert (symmetry.observations(observations) == expected[0]).all()
    assert (symmetry.policies(masks) == expected[1]).all()
    assert (symmetry.inverse.observations(expected[0]) == observations).all()
    assert (symmetry.inverse.policies(expected[1]) == masks).all()


BOARD_GAMES = [
    variants(Tak, size=st.integers(3, 4)),
    variants(SymmetricPie, size=3),
    *map(variants, ["tapatan", "achi", Picaria, TantFant]),
]


@pytest.mark.parametrize("games", BOARD_GAMES, ids=range(len(BOARD_GAMES)))
@given(data=st.data(), layout=st.sampled_from([1, 2]))
def test_they_give_the_arrays_of_the_turned_board(games, data, layout):
    state = data.draw(states(games, max_moves=40)).without_history()
    encoder = Encoder(state.game, layout=layout)
    for ours, of_game in zip(encoder.symmetries, symmetries(state.game), strict=True):
        assert_mapped(ours, encoder, state, of_game.state(state))
        images = [encoder.index(of_game.move(move)) for move in state.legal_moves()]
        assert ours.actions(np.array(encoder.actions(state), int)).tolist() == images


@pytest.mark.parametrize("edition", ["house", "shafir116"])
@pytest.mark.parametrize("number", range(1, 24, 2))
def test_a_recolored_deal_plays_the_same(edition, number):
    encoder = Encoder(Taki(seats=3, rounds=1, edition=edition), layout=2)
    symmetry, start = encoder.symmetries[number], encoder.game.start(number)
    moves = {move: encoder.moves[symmetry.actions(encoder.index(move))] for move in encoder.moves}
    cards = {move.card: image.card for move, image in moves.items()}
    *hands, pile = ([cards[card] for card in one] for one in (*start.hands, start.pile))
    image = encoder.game.arrange(hands, cards[start.top], pile, seed=number)
    for state in random_game(start, number, 120)[1:]:
        image = image.apply(moves[state.moves[-1][1]])
        assert_mapped(symmetry, encoder, state, image)


def test_they_take_any_leading_axes_and_tensors():
    encoder = Encoder(Tak(size=3))
    turn = encoder.symmetries[5]
    observations, masks = encoder.encode(random_game(encoder.game.start(), 1, 3))
    assert (turn.observations(observations[2]) == turn.observations(observations)[2]).all()
    assert (turn.policies(masks.reshape(2, 2, -1))[1] == turn.policies(masks)[2:]).all()
    assert turn.actions([]).tolist() == []
    with pytest.raises(bg.OptionError, match=r"must end in \(3, 3, 25\), and is \(4, 25, 3, 3\)"):
        turn.observations(observations.transpose(0, 3, 1, 2))
    for wrong in ([-1], [135], [0.5], masks[0]):
        with pytest.raises(bg.OptionError, match="actions are whole numbers from 0 to 134"):
            turn.actions(wrong)
    torch = pytest.importorskip("torch")
    turned = turn.observations(torch.as_tensor(observations))
    assert torch.equal(turned, torch.as_tensor(turn.observations(observations)))
