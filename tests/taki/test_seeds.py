"""A seed deals the same cards for good, since saved games hold only the seed and the moves.

The cards below were recorded, not derived. If one of these tests fails, old records have broken.
"""

from boardgames.taki import Taki
from tests.taki.helpers import after, deal, with_pile_of


def hands(state):
    return [" ".join(hand) for hand in state.hands]


def test_the_golden_deal():
    state = Taki().start(seed=7)
    assert hands(state) == [
        "r1 rstop y3 y4 y9 gdir b7 wild",
        "r7 rtaki y4 g1 b4 b4 b8 king",
        "r9 rdir y+2 y+ g3 gdir gtaki b5",
        "r6 y9 y+ g6 gtaki b8 super king",
    ]
    assert state.top == "y+2"
    assert " ".join(state.pile[:8]) == "super r1 b9 g5 y5 g6 g5 b1"


def test_the_golden_playthrough():
    state = after(
        Taki(seats=3, hand_size=3, rounds=2).start(seed=144),
        "r9 rstop draw draw r5 draw rstop bstop btaki leave gtaki g+ close g1 draw super:g leave "
        "g3 close g5 draw king! pass g7 y7 draw r7 draw r9! wild:right rstop",
    )
    assert hands(state) == ["r6 gdir b3 b+", "y5 b+2 color", ""]
    assert (state.points(), state.scores()) == ((-71, 39, -59), (1, 0, 0))


def test_the_golden_arranged_pile_and_reshuffle():
    start = deal("rtaki r1 r3 r4 r5 g1 g3")
    assert " ".join(start.pile[:5]) == "gdir g6 g+2 y6 r+2"
    state = after(with_pile_of(0, start), "rtaki r1 r3 r4 r5 close draw")
    assert " ".join(state.pile) == "r3 r7 r4 r1"


def test_another_seed_or_none_deals_other_cards():
    deals = [Taki().start(seed=seed).hands for seed in (1, 2, -1, None, None)]
    assert len(set(deals)) == 5


def test_the_play_of_one_round_does_not_change_the_deal_of_the_next():
    quick, slow = after(deal("r5"), "r5"), after(deal("r+ r5"), "r+! r5")
    assert quick.round == 2
    assert (quick.hands, quick.pile) == (slow.hands, slow.pile)


def test_an_arranged_deal_has_the_next_draws_first_and_the_rest_shuffled_beneath():
    one, other = deal("r5", draw="b1 king", seed=1), deal("r5", draw="b1 king", seed=2)
    assert one.pile[:2] == other.pile[:2] == ("b1", "king")
    assert one.pile != other.pile
    assert sorted(one.pile) == sorted(other.pile)


def test_an_arranged_deal_can_be_given_as_text():
    game = Taki(seats=2)
    arranged = game.arrange(hands=[["r5", "king"], ["g3"]], top="r7", draw=["b1"])
    assert game.read_position("r5 king / g3 | r7 | b1 | 0") == arranged
