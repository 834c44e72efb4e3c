import pytest

from boardgames.arena import match
from boardgames.players import MCTSPlayer
from boardgames.tak import from_tps
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan
from tests.games import Graph, Nim

WINS_AND_BLOCKS = pytest.mark.parametrize(
    ("state", "best"),
    [
        (Tapatan().read_position("XX./OO./... X"), "c3"),
        (Tapatan().read_position("XX./O../... O"), "c3"),
        (Nim(stones=10).start(), "2"),
        (from_tps("x4/2,2,x2/x,2,x2/1,1,1,x 1 4"), "d1"),
    ],
)


@WINS_AND_BLOCKS
def test_it_wins_and_blocks(state, best):
    assert str(MCTSPlayer(iterations=2000).choose(state)) == best


def test_each_of_three_seats_plays_for_itself_also_on_a_repeated_turn():
    ends = (None, (1, 0, 0)), (None, (0, 1, 0)), (None, (0, 0, 1))
    game = Graph(((0, (1, 2)), (1, (3, 4)), (0, (5, 3)), *ends))
    assert MCTSPlayer(iterations=200).choose(game.start()) == 2


def test_an_endless_game_still_gets_a_move():
    assert MCTSPlayer(iterations=20).choose(Graph(((0, (0, 1)), (1, (0,)))).start()) in (0, 1)


def test_it_sees_a_win_among_hidden_cards():
    state = Taki(seats=2, rounds=1).arrange([["r1", "r5", "rtaki"], ["g3"]], top="r7")
    assert str(MCTSPlayer(iterations=300).choose(state.view(0))) == "rtaki"


def test_it_beats_random():
    result = match(Tapatan(), [MCTSPlayer(iterations=60), "random"], games=30, seed=1)
    assert result.players[0].score.low > 0.5
