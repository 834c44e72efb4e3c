"""The stop signal ends a search that is running, and one that has not begun."""

from concurrent.futures import Future
from threading import Thread
from time import process_time

import pytest

import boardgames as bg
from boardgames.tak import Tak
from tests.cli.running import wait_until

STATE = Tak(size=6).start().apply("a1").apply("f6")
endless = pytest.mark.parametrize(
    "spec", ["minimax:depth=50", "mcts:iterations=1000000000000", "engine:depth=40"]
)


@endless
def test_a_running_search_stops(spec):
    player, context, move = bg.player(spec, Tak), bg.Context(), Future()
    began = process_time()
    Thread(target=lambda: move.set_result(player.choose(STATE, context)), daemon=True).start()
    wait_until(lambda: process_time() > began + 0.5)
    assert not move.done()
    context.stop.set()
    assert move.result(timeout=60) in STATE.legal_moves()


@endless
def test_a_search_that_is_stopped_beforehand_still_gives_a_move(spec):
    context = bg.Context()
    context.stop.set()
    assert bg.player(spec, Tak).choose(STATE, context) in STATE.legal_moves()
