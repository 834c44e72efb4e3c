"""One game in progress. A fake timer drives the clocks."""

import attrs
import pytest

import boardgames as bg
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan


class Time:
    now = 1000.0


@pytest.fixture
def time(monkeypatch):
    fake = Time()
    monkeypatch.setattr("boardgames.core.clock.perf_counter", lambda: fake.now)
    return fake


class Spy:
    """Takes `seconds` of the fake time for each call, and notes what it is told."""

    def __init__(self, time=None, seconds=0):
        self._time, self._seconds, self.calls = time or Time(), seconds, []

    def warm_up(self, game):
        self._time.now += self._seconds
        self.calls.append("warm_up")

    def choose(self, view, context):
        self._time.now += self._seconds
        self.calls.append((context.clock, context.increment))
        return view.legal_moves()[0]

    def close(self):
        self.calls.append("close")


def clocks(live):
    return [live.time_left(seat) for seat in range(live.game.seats)]


def test_a_person_against_a_bot():
    live = bg.LiveGame(Tak(size=5), players=["human", "engine:level=3"], seed=7)
    assert live.run_bots() == []
    assert str(live.play("A1")) == "a1"
    assert live.bot_to_move
    (reply,) = live.run_bots()
    assert live.record.moves[1:] == (reply,)
    assert live.record.players == ("human", "engine:level=3")
    assert live.record.state == live.state == Tak(size=5).start().apply("a1").apply(reply)
    assert (live.outcome, clocks(live)) == (None, [None, None])


def test_a_refused_move_changes_nothing():
    live = bg.LiveGame(Tapatan())
    live.play("b2")
    before = live.record
    with pytest.raises(bg.IllegalMoveError):
        live.play("b2")
    with pytest.raises(bg.NotationError):
        live.play("z9")
    assert live.record == before


def test_undo_goes_back_to_the_persons_turn_and_the_bot_answers_as_before():
    live = bg.LiveGame(Tak(), ["human", "random"], seed=1)
    with pytest.raises(bg.BoardGamesError, match="no move to take back"):
        live.undo(0)
    moves = [live.play("a1"), *live.run_bots()]
    assert live.undo(0) == moves
    assert live.state == Tak().start()
    assert [live.play("a1"), *live.run_bots()] == moves


@pytest.mark.parametrize("form", ["json", "ptn"])
@pytest.mark.parametrize(("stopped", "reason"), [(False, "agreement"), (True, "stopped")])
def test_a_draw_that_the_players_decide_on_is_saved_with_its_reason(form, stopped, reason):
    live = bg.LiveGame(bg.load("tak"))
    live.play("a1")
    live.agree_draw(stopped=stopped)
    assert bg.loads(bg.dumps(live.record, form)).outcome == bg.Outcome((0.5, 0.5), reason)
    with pytest.raises(bg.BoardGamesError, match="over"):
        live.agree_draw()


def test_another_programs_word_for_a_draw_does_not_explain_a_win():
    record = bg.loads('[Size "5"] [Termination "stopped"] [Result "1-0"] 1. a1')
    assert (record.outcome.winners, record.outcome.reason) == ((0,), "declared")
    assert bg.loads(bg.dumps(record, "ptn")).tag("Termination") == "stopped"


def test_resigning_ends_the_game_and_undo_reopens_it():
    live = bg.LiveGame(Taki(seats=3), seed=1)
    mover = live.state.player
    move = live.play(live.state.legal_moves()[0])
    live.resign(1)
    assert (live.outcome.winners, live.outcome.reason) == ((0, 2), "resignation")
    with pytest.raises(bg.IllegalMoveError, match="the game is over"):
        live.play(live.state.legal_moves()[0])
    with pytest.raises(bg.BoardGamesError, match="the game is over"):
        live.resign(0)
    assert (live.undo(mover), live.outcome) == ([move], None)


def test_the_move_limit_is_a_draw():
    live = bg.LiveGame(Tak(), ["random", "random"], max_moves=5)
    assert [len(live.run_bots(2)), len(live.run_bots())] == [2, 3]
    assert (live.outcome.scores, live.outcome.reason) == ((0.5, 0.5), "move-limit")


@pytest.mark.parametrize("name", bg.games())
def test_a_game_that_is_kept_as_text_after_each_move_is_the_same_game(name):
    game = bg.load(name)
    players, settings = ["random"] * game.seats, {"seed": 3, "max_moves": 30}
    live = bg.LiveGame(game, players, **settings)
    while live.run_bots(1):
        live = bg.LiveGame.resume(bg.loads(bg.dumps(live.record)))
    assert live.record == bg.play(game, players, **settings)


def test_resuming_keeps_peoples_names_and_seats_other_bots():
    record = bg.LiveGame(Tapatan(), ["human", "random"], names=["Dr: No", "random"]).record
    assert bg.LiveGame.resume(record).players[0] == "human"
    assert bg.LiveGame.resume(record, ["human", "perfect"]).record.players == ("Dr: No", "perfect")


@pytest.mark.parametrize("name", ["os:abort", "tei:command=rm"])
def test_a_record_cannot_start_code(name):
    record = attrs.evolve(bg.LiveGame(Tak()).record, players=("human", name))
    with pytest.raises(bg.OptionError, match="cannot start the player"):
        bg.LiveGame.resume(record)


@pytest.mark.parametrize("clock", [None, "600"])
def test_a_bot_lives_until_the_end_and_is_closed_once(clock):
    spy = Spy()
    with bg.LiveGame(Tak(), [spy, spy], max_moves=4, clock=clock) as live:
        live.run_bots(3)
        assert "close" not in spy.calls
        live.run_bots()
        assert spy.calls[-1] == "close"
    assert spy.calls.count("close") == 1


def test_clocks_run_for_people_and_bots_alike(time):
    spy = Spy(time, seconds=7)
    live = bg.LiveGame(Tak(), ["human", spy], clock="600+5")
    time.now += 20
    assert clocks(live) == [580, 600]
    live.play("a1")
    time.now += 100  # The bot has not been asked yet.
    live.run_bots()
    assert clocks(live) == [585, 598]
    assert spy.calls == ["warm_up", (600, 5)]


@pytest.mark.parametrize("form", ["json", "ptn"])
def test_clocks_survive_a_resume_and_stand_still_until_then(time, form):
    live = bg.LiveGame(Tak(), clock=(60, 1))
    time.now += 10
    live.play("a1")
    time.now += 2.5
    text = bg.dumps(live.record, form)
    time.now += 86_400
    live = bg.LiveGame.resume(bg.loads(text))
    assert clocks(live) == [51, 57.5]
    time.now += 3
    live.play("b1")
    assert clocks(live) == [51, 55.5]
    assert [name for name, _ in live.record.tags].count("TimeLeft") == 1


def test_a_pause_costs_no_time_and_undo_gives_none_back(time):
    live = bg.LiveGame(Tak(), clock="60")
    with live.paused():
        time.now += 100
    time.now += 10
    live.play("a1")
    live.undo(0)
    assert clocks(live) == [50, 60]


def test_a_person_who_runs_out_of_time_has_lost_for_good(time):
    live = bg.LiveGame(Tak(), clock="60+1")
    live.play("a1")
    time.now += 60
    with pytest.raises(bg.IllegalMoveError, match="the game is over"):
        live.play("b1")
    assert (live.outcome.winners, live.record.tag("Forfeit")) == ((0,), "Black: ran out of time")
    with pytest.raises(bg.BoardGamesError, match="a clock has run out"):
        live.undo()
    assert bg.LiveGame.resume(bg.loads(bg.dumps(live.record))).outcome == live.outcome


@pytest.mark.parametrize(
    ("limit", "cause"),
    [({"clock": "10"}, "ran out of time"), ({"move_timeout": 5}, "took more than 5 s for a move")],
)
def test_a_late_answer_forfeits(time, limit, cause):
    record = bg.play(Tak(), ["random", Spy(time, seconds=11)], **limit)
    assert (len(record.moves), record.tag("Forfeit")) == (1, f"Black: {cause}")


@pytest.mark.parametrize(
    "tags",
    [
        {"TimeControl": "600+5"},
        {"TimeControl": "10:0 +20", "TimeLeft": "5 5"},
        {"TimeControl": "9", "TimeLeft": "5:00"},
        {"TimeControl": "9", "TimeLeft": "5 nan"},
        {"MoveTimeout": "3 days"},
        {"MoveTimeout": "0"},
    ],
)
def test_another_programs_tags_start_no_clock_and_are_kept(tags):
    live = bg.LiveGame.resume(attrs.evolve(bg.LiveGame(Tak()).record, tags=tags))
    assert (clocks(live), dict(live.record.tags)) == ([None, None], tags)


def test_undo_takes_back_the_increments(time):
    live = bg.LiveGame(Tak(), ["human", "random"], clock="10+5")
    for _ in range(3):
        live.play("a1")
        live.run_bots()
        live.undo(0)
    assert clocks(live) == [10, 10]


@pytest.mark.parametrize("form", ["json", "ptn"])
@pytest.mark.parametrize("names", [("random", "Computer"), ("a:b", "engine")])
def test_names_do_not_decide_who_is_a_bot(names, form):
    players = ["human", "minimax:depth=1"]
    record = bg.loads(bg.dumps(bg.LiveGame(Tak(), players, names=names).record, form))
    for live in (bg.LiveGame.resume(record), bg.LiveGame.resume(record, players)):
        assert (live.players, live.record.players) == (("human", bg.player(players[1])), names)
    reseated = bg.LiveGame.resume(record, ["random", "human"]).record
    assert bg.LiveGame.resume(reseated).players == (bg.player("random"), "human")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"players": ["human"]}, "needs 2 players, not 1"),
        ({"players": "random"}, "give a list"),
        ({"players": ["human", "engin"]}, "did you mean 'engine'"),
        ({"players": ["human", Spy]}, "is not a player"),
        ({"clock": "fast"}, "write a clock as 60 or 600"),
        ({"clock": "0+5"}, "a clock's time must be a number above 0"),
        ({"clock": "nan"}, "a clock's time must be"),
        ({"clock": "60+1e99"}, "increment must be a number from 0, up to"),
        ({"move_timeout": -1}, "move_timeout must be a number above 0"),
    ],
)
def test_a_wrong_argument_is_named(settings, cause):
    with pytest.raises(bg.OptionError, match=cause):
        bg.LiveGame(Tak(), **settings)
