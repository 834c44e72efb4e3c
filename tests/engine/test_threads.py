"""Searches on several threads, and searches beside other threads."""

import _thread
import sys
import threading
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgames as bg
from boardgames.tak import COMPILED, Tak, from_tps
from boardgames.tak.bots import EnginePlayer
from boardgames.tak.engine.searcher import MEGABYTE, Limits, Searcher
from boardgames.tak.engine.weights import shipped_network
from boardgames.testing import states, variants
from tests.engine.test_tei import answers

pytestmark = pytest.mark.skipif(not COMPILED, reason="interpreted, only one thread runs at a time")

STATE = from_tps("2,x5/x2,1,2,x2/x,2,1,1C,1,x/x,2,2C,12,1,x/x2,2,1,x2/x5,1 2 9", komi=2)


def searcher(threads):
    return Searcher(STATE.game, shipped_network(6), MEGABYTE, threads)


def test_each_thread_searches_and_together_they_keep_to_the_nodes():
    shared, before = searcher(3), threading.active_count()
    list(shared.deepen(STATE, Limits(nodes=600_000)))
    assert threading.active_count() <= before
    assert all(search.nodes for search in shared.searches)
    assert 200_000 < shared.nodes <= 600_000


def test_helpers_last_through_the_iterations_and_end_when_the_search_is_closed():
    before, steps = set(threading.enumerate()), searcher(3).deepen(STATE, Limits())
    running = [set(threading.enumerate()) - before for _ in islice(steps, 9)]
    steps.close()
    assert len(running[-1]) == 2
    assert running[-3] == running[-1]
    assert set(threading.enumerate()) <= before


def test_threads_take_nothing_from_a_search_that_is_too_shallow_for_them():
    found = [
        list(searcher(threads).deepen(STATE, Limits(depth=4, nodes=3000))) for threads in (1, 30)
    ]
    assert found[0] == found[1]
    assert found[0][-1][0].depth == 4


def test_the_main_thread_reads_what_a_helper_stores():
    def main_nodes(after_helper):
        shared = searcher(2)
        for search in shared.searches[:: -1 if after_helper else 2]:
            search.set_up(STATE._board, 0, [])
            search.node_limit = 10**7
            for depth in range(1, 9):
                search.run(depth, -30_000, 30_000)
        return shared.search.nodes

    assert main_nodes(after_helper=True) != main_nodes(after_helper=False)


@given(st.data(), st.integers(2, 5))
def test_threads_play_legally_under_every_option(data, threads):
    state = data.draw(states(data.draw(variants(Tak))))
    if not state.is_terminal():
        player = EnginePlayer(nodes=6000 * threads, threads=threads)
        assert player.choose(state) in state.legal_moves()


def test_another_thread_runs_during_a_search():
    """With so long an interval, the lock changes hands only when its holder lets go."""
    search, seen, interval = searcher(1).search, [], sys.getswitchinterval()
    search.set_up(STATE._board, 0, [])
    search.node_limit = 2_000_000
    thread = threading.Thread(target=search.run, args=(30, -30_000, 30_000))
    sys.setswitchinterval(100)
    try:
        thread.start()
        seen.append(search.nodes)
        search.node_limit = 0
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen[0] < 2_000_000


@pytest.mark.parametrize("threads", [1, 4])
def test_ctrl_c_and_a_stop_end_all_threads(threads):
    player, before = EnginePlayer(depth=40, threads=threads), threading.active_count()
    context = bg.Context(Random(0))
    (timer := threading.Timer(0.2, _thread.interrupt_main)).start()
    with pytest.raises(KeyboardInterrupt):
        player.choose(STATE, context)
    timer.join()
    (timer := threading.Timer(0.2, context.stop.set)).start()
    assert player.choose(STATE, context) in STATE.legal_moves()
    timer.join()
    assert threading.active_count() <= before


def test_tei_counts_the_nodes_of_all_threads():
    *_, report, best = answers("setoption name Threads value 2", "teinewgame 6", "go nodes 400000")
    assert 200_000 < int(report.split(" nodes ")[1].split()[0]) <= 400_000
    assert best.startswith("bestmove")


def test_too_many_threads_are_refused():
    with pytest.raises(bg.OptionError, match="threads"):
        EnginePlayer(threads=257)
