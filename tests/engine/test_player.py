import copy
import pickle
import signal
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgames as bg
from boardgames.arena import match
from boardgames.tak import COMPILED, Tak, from_tps
from boardgames.tak.analysis import best_lines
from boardgames.tak.bots import EnginePlayer
from boardgames.testing import playthroughs, states, variants
from tests.cli.running import Terminal, run
from tests.engine.exhaustive import forces_road


def move_in(state, **settings):
    return str(EnginePlayer(**settings or {"depth": 4}).choose(state))


@given(st.data(), st.sampled_from([{"level": 1}, {"nodes": 1}, {"nodes": 2000}, {"time": 0.002}]))
def test_it_plays_legally_under_every_option(data, settings):
    state = data.draw(states(data.draw(variants(Tak))))
    if not state.is_terminal():
        assert EnginePlayer(**settings).choose(state) in state.legal_moves()


@pytest.mark.parametrize("level", range(1, 11))
def test_every_level_takes_a_road_rather_than_stop_one(level):
    state = from_tps("x5/2,2,2,2,x/x5/x5/1,1,1,1,x 1 5")
    for seed in range(5):
        move = EnginePlayer(level=level).choose(state, bg.Context(Random(seed)))
        assert state.apply(move).is_terminal()


def test_it_stops_a_road():
    state = from_tps("x5/2,2,2,x2/x5/x5/1,1,1,1,x 2 5")
    assert not forces_road(state.apply(move_in(state)), 1)


@pytest.mark.skipif(not COMPILED, reason="it takes minutes interpreted")
def test_a_long_search_finds_the_short_road_that_selection_hides():
    state = from_tps("2,2,x2,1/2,2,x,1,x/x,212,1,x2/x,1,1,x2/1,x4 2 8")
    assert move_in(state, level=10) == "3b3+"
    (line,) = best_lines(state, 1, nodes=250_000)
    assert (str(line.moves[0]), line.ends_in) == ("3b3+", 5)


def wins(state, move):
    outcome = state.apply(move).outcome()
    return outcome is not None and outcome.winners == (state.player,)


def loses(state, move):
    after = state.apply(move)
    if after.is_terminal():
        return after.scores()[state.player] == 0
    return any(wins(after, reply) for reply in after.legal_moves())


NO_TIME = [{"time": 1e-9}, {"nodes": 1}, {"nodes": 7}]


@pytest.mark.parametrize("limit", NO_TIME)
def test_with_no_time_it_stops_a_road(limit):
    state = from_tps("x5/x5/2,2,2,2,x/x5/1,1,x,1,x 1 5")
    assert not loses(state, move_in(state, **limit))
    assert not loses(state, best_lines(state, **limit)[0].moves[0])


@given(playthroughs(variants(Tak, size=st.integers(3, 5))), st.sampled_from(NO_TIME))
def test_with_no_time_it_takes_a_win_in_one_and_stops_a_loss_in_one(record, limit):
    for state in list(record.states())[-6:-1]:
        move, moves = move_in(state, table=1, **limit), state.legal_moves()
        if any(wins(state, one) for one in moves):
            assert wins(state, move)
        elif loses(state, move):
            assert all(loses(state, one) for one in moves)


def test_komi_decides_whether_it_fills_the_board():
    tps = "1,2,1/2,1,2/1,2,x 1 6"
    assert move_in(from_tps(tps)) == "c1"
    assert move_in(from_tps(tps, komi=1.5)) not in ("c1", "Sc1")


def test_it_knows_the_draw_rules():
    tps = "2,x,2,x/x,2,x,2/2,x,2,x/1,x3 1 9"
    assert best_lines(from_tps(tps), depth=3)[0].flats < -1
    drawn = from_tps(tps, no_progress=1)
    assert drawn.apply(move_in(drawn)).outcome().reason == "no-progress"
    state = from_tps(tps, repetitions=2).apply("a1>").apply("a4>").apply("b1<")
    assert move_in(state) != "b4<"
    state = (
        from_tps(tps.replace(" 1 ", " 2 "), repetitions=2).apply("a4>").apply("a1>").apply("b4<")
    )
    assert move_in(state) == "b1<"


def test_the_seed_fixes_the_game_and_another_gives_another():
    games = [bg.play(Tak(), [EnginePlayer(nodes=300) for _ in "wb"], seed=n) for n in (1, 1, 2)]
    assert games[0] == games[1]
    assert games[0].moves != games[2].moves


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_it_beats_minimax(size):
    result = match(Tak(size=size), ["engine:nodes=3000", "minimax:depth=1"], games=2, seed=1)
    assert result.players[0].wins == 2


def test_a_copy_has_the_settings_and_not_the_tables():
    player = EnginePlayer(time=0.01, table=1)
    player.choose(Tak().start())
    assert pickle.loads(pickle.dumps(player)) == copy.deepcopy(player) == player


def test_ctrl_c_ends_the_search():
    with Terminal(
        "play tak --tps 'x5/x5/x5/x5/2,x3,1 1 2' -p engine:depth=40 -p human"
    ) as terminal:
        terminal.until("or help")
        terminal.wait_until_busy()
        terminal.process.send_signal(signal.SIGINT)
        assert "Traceback" not in terminal.until("You left the game")


def test_it_is_the_default_bot_and_gives_the_hints():
    screen = run("play tak --tps 'x4/2,2,x2/x,2,x2/1,1,1,x 1 4'", "hint\n").stdout
    assert "Black: engine" in screen
    assert "Try d1" in screen


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_no_compiled_function_swallows_ctrl_c(monkeypatch):
    swallowed, player = [], EnginePlayer(depth=40, time=2)
    state = Tak().start().apply("a1").apply("e5")
    player.warm_up(state.game)
    monkeypatch.setattr(sys, "unraisablehook", swallowed.append)
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for _ in range(20):
            signal.setitimer(signal.ITIMER_REAL, 0.03)
            with pytest.raises(KeyboardInterrupt):
                player.choose(state)
            assert swallowed == []
    finally:
        signal.signal(signal.SIGALRM, earlier)


@pytest.mark.skipif(not COMPILED, reason="it takes minutes interpreted")
@pytest.mark.parametrize("opponent", ["random", "minimax:depth=3", "engine:level=10"])
def test_the_top_level_forces_the_win_on_3x3(opponent):
    for seed in range(2):
        record = bg.play(Tak(size=3), ["engine:level=10", opponent], seed=seed)
        assert record.outcome.winners == (0,)
        (_, after_first_move, *_) = record.states()
        (line,) = best_lines(after_first_move, 1, nodes=600_000)
        assert (line.chance < 0.01, line.ends_in is not None) == (True, True)
