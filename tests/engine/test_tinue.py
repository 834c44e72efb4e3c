import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames.tak import Tak, from_tps
from boardgames.tak.analysis import Tinue, best_lines, find_tinue
from boardgames.testing import states, variants
from tests.engine.exhaustive import forces_road, makes_road
from tests.engine.test_insides import lively_game

# From syntaks's test positions. The road takes five plies, and the first move threatens nothing.
QUIET = "2,2,x2,1/2,2,x,1,x/x,212,1,x2/x,1,1,x2/1,x4 2 8"


def assert_ends_in_the_road(state, tinue):
    end = state
    for move in tinue.line:
        end = end.apply(move)
    assert makes_road(end, state.player)
    assert len(tinue.line) <= tinue.plies


def test_the_listed_roads_are_proved(shared_data):
    with (shared_data / "tinue.tsv").open() as file:
        _, *rows = csv.reader(file, delimiter="\t")
    assert len(rows) == 24
    for plies, _, tps in rows:
        tinue = find_tinue(from_tps(tps), time=None)
        assert tinue.none_within < tinue.plies <= int(plies)
        assert_ends_in_the_road(from_tps(tps), tinue)


def test_a_quiet_first_move():
    state = from_tps(QUIET)
    tinue = find_tinue(state, time=None)
    assert (tinue.plies, tinue.none_within, str(tinue.line[0])) == (5, 4, "3b3+")
    assert not state.apply(tinue.line[0]).is_tak()
    assert_ends_in_the_road(state, tinue)


def test_none_within_the_limit_is_told_from_running_out_of_time():
    assert find_tinue(from_tps(QUIET), max_plies=4) == Tinue(found=False, none_within=4)
    balanced = from_tps("2,x5/x2,1,2,x2/x,2,1,1C,1,x/x,2,2C,12,1,x/x2,2,1,x2/x5,1 2 9")
    assert find_tinue(balanced, max_plies=15, time=0.05).found is None


def assert_agrees_with_exhaustive_search(state, limit):
    tinue = find_tinue(state, max_plies=limit, time=None)
    shortest = next((n for n in range(1, limit + 1, 2) if forces_road(state, n)), None)
    assert (tinue.found, tinue.plies) == (shortest is not None, shortest), state
    if tinue.found:
        assert_ends_in_the_road(state, tinue)
    return shortest


@given(st.data())
def test_it_agrees_with_exhaustive_search_under_every_option(data):
    state = data.draw(states(data.draw(variants(Tak, size=3))))
    if not state.is_terminal():
        assert_agrees_with_exhaustive_search(state, 3)


@pytest.mark.parametrize("seed", range(6))
def test_it_agrees_with_exhaustive_search_to_five_plies(seed):
    for state, _ in list(lively_game(3, seed))[3:7]:
        assert_agrees_with_exhaustive_search(state, 5)


def test_a_draw_rule_can_be_the_defense():
    fork = "1,x2/x,1,x/2,2S,x 1 4"
    assert assert_agrees_with_exhaustive_search(from_tps(fork), 3) == 3
    assert assert_agrees_with_exhaustive_search(from_tps(fork, no_progress=1), 3) is None


def test_a_finished_game_has_none():
    assert find_tinue(from_tps("x3/2,2,x/1,1,1 2 3")).found is False


def test_the_opening_swap_counts():
    assert assert_agrees_with_exhaustive_search(Tak(size=3).start(), 3) is None
    assert assert_agrees_with_exhaustive_search(from_tps("x3/x3/1,1,x 1 1"), 3) == 3


def test_an_answer_is_true_only_if_a_road_was_found():
    assert find_tinue(from_tps("x3/2,2,x/1,1,x 1 3"))
    assert not find_tinue(from_tps("x3/x3/x3 1 1"), max_plies=1)


@pytest.mark.parametrize("start", [Tak(opening="no-swap").start(), from_tps("x5/x5/x5/x5/x5 1 2")])
def test_a_position_whose_hash_is_zero_is_not_found_in_an_empty_table(start):
    assert start._board.hash_key() == 0
    assert find_tinue(start, time=None) == Tinue(found=False, none_within=7)
    assert best_lines(start, 1, nodes=2_000)[0].ends_in is None
