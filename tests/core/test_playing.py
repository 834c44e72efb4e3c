import attrs
import pytest

import boardgames as bg
from boardgames.players import MinimaxPlayer, RandomPlayer
from boardgames.taki import Taki, TakiView
from boardgames.tapatan import Tapatan
from tests.games import Graph, Nim


@attrs.define
class Spy:
    answer: object = None
    views: list = attrs.Factory(list)
    closed: int = 0

    def choose(self, view, context):
        self.views.append(view)
        return self.answer or str(view.legal_moves()[0])

    def close(self):
        self.closed += 1


@pytest.mark.parametrize("name", bg.games())
def test_a_seed_fixes_a_game_and_its_record_replays(name):
    game = bg.load(name)
    players = [RandomPlayer()] * game.seats
    record = bg.play(game, players, seed=3)
    assert record == bg.play(game, players, seed=3)
    assert record.moves != bg.play(game, players, seed=4).moves
    state = record.start
    for move in record.moves:
        state = state.apply(str(move))
    assert (state, state.outcome(), record.game) == (record.state, record.outcome, game)


def test_a_fresh_seed_is_kept_in_the_record():
    players = [RandomPlayer()] * 2
    record = bg.play(Taki(seats=2, rounds=1), players)
    assert bg.play(record.game, players, seed=record.seed) == record


def test_the_record_describes_the_players():
    record = bg.play(Nim(), [MinimaxPlayer(depth=3), RandomPlayer()], seed=1)
    assert record.players == ("minimax:depth=3", "random")


def test_an_endless_game_ends_at_the_limit_and_says_so():
    loop = Graph(((0, (1,)), (1, (0,))))
    record = bg.play(loop, [RandomPlayer()] * 2)
    assert len(record.moves) == loop.move_limit
    assert record.outcome == bg.Outcome((0.5, 0.5), "move-limit")
    assert not record.state.is_terminal()


def test_a_win_on_the_last_allowed_move_stands():
    assert bg.play(Nim(stones=1), [Spy()] * 2, max_moves=1).outcome.reason == "last"


def test_play_can_start_from_a_state():
    start = Nim().start().apply(3).apply(3).apply(3)
    record = bg.play(Nim(), [Spy(), Spy()], start=start)
    assert (record.start, record.moves, record.outcome.winners) == (start, (1,), (1,))


def test_a_player_gets_only_its_own_view():
    spies = [Spy(), Spy()]
    bg.play(Taki(seats=2, rounds=1), spies, seed=1, max_moves=30)
    for seat, spy in enumerate(spies):
        assert {(type(view), view.seat) for view in spy.views} == {(TakiView, seat)}


def test_players_are_closed_once_even_after_an_illegal_move():
    spy = Spy(answer="b2")
    with pytest.raises(bg.IllegalMoveError, match="b2 is taken"):
        bg.play(Tapatan(), [spy, spy])
    assert spy.closed == 1


@pytest.mark.parametrize(
    ("game", "players", "settings", "cause"),
    [
        (Nim, [Spy()] * 2, {}, "is not a game"),
        (Nim(), [Spy()], {}, "needs 2 players, not 1"),
        (Nim(), [RandomPlayer] * 2, {}, "is not a player"),
        (Nim(), [Spy()] * 2, {"seed": "7"}, "a seed must be a whole number"),
        (Nim(), [Spy()] * 2, {"max_moves": -1}, "max_moves must be"),
        (Nim(), [Spy()] * 2, {"start": Nim(stones=3).start()}, "must be a state of"),
    ],
)
def test_a_wrong_table_is_refused(game, players, settings, cause):
    with pytest.raises(bg.OptionError, match=cause):
        bg.play(game, players, **settings)
