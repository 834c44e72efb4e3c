import pickle
import subprocess
import sys
from random import Random

import attrs
import pytest

import boardgames as bg
from boardgames.core.persistent import PersistentList
from tests.games import Nim


def test_a_game_with_only_the_required_methods_gets_the_rest():
    state = Nim(stones=4).start()
    assert state.apply(" 3 ") == state.apply(3)
    assert not state.is_terminal()
    assert state.evaluate() == (0.5, 0.5)
    assert state.without_history() == state
    assert state.apply(3).apply(1).scores() == (0, 1)


def test_scores_raise_before_the_end():
    with pytest.raises(bg.BoardGamesError, match="not over"):
        Nim().start().scores()


@pytest.mark.parametrize("move", [4, "4", "many", None, [1]])
def test_a_refusal_lists_the_legal_moves(move):
    state = Nim().start()
    with pytest.raises(bg.IllegalMoveError, match="the legal moves are 1, 2, 3") as refusal:
        state.apply(move)
    assert (refusal.value.move, refusal.value.state) == (move, state)


def test_no_move_follows_the_end():
    with pytest.raises(bg.IllegalMoveError, match="the game is over"):
        Nim(stones=1).start().apply(1).apply(1)


def test_an_error_survives_pickling():
    error = bg.IllegalMoveError(4, Nim().start(), "too many")
    assert str(pickle.loads(pickle.dumps(error))) == "cannot play '4': too many"


@pytest.mark.parametrize("error", [bg.IllegalMoveError, bg.NotationError, bg.OptionError])
def test_errors_share_a_root_and_are_value_errors(error):
    assert issubclass(error, bg.BoardGamesError)
    assert issubclass(error, ValueError)


def test_an_open_state_is_the_movers_view_and_others_have_no_moves():
    state = Nim().start()
    assert state.view(0) is state
    for seat in (1, None):
        view = state.view(seat)
        assert (view.seat, view.player, view.legal_moves(), view.left) == (seat, 0, (), 10)
        assert view.sample(Random(0)) == state
    with pytest.raises(bg.OptionError, match="from 0 to 1"):
        state.view(2)


def test_a_game_with_chance_must_supply_views():
    @attrs.frozen
    class Dice(Nim):
        has_chance = True

    with pytest.raises(bg.BoardGamesError, match="must define view"):
        Dice().start().view(0)


@pytest.mark.parametrize(
    ("scores", "winners"),
    [((1, 0), (0,)), ((0.5, 0.5), ()), ((0, 0.5, 0.5), (1, 2)), ((1 / 3,) * 3, ())],
)
def test_winners_are_empty_when_all_share_alike(scores, winners):
    assert bg.Outcome(scores, "end").winners == winners


@pytest.mark.parametrize("length", [0, 1, 63, 64, 65, 200])
def test_a_trail_is_the_same_however_it_was_built(length):
    grown = PersistentList()
    for item in range(length):
        grown = grown.appended(item)
    whole = PersistentList(range(length))
    assert (grown, hash(grown)) == (whole, hash(whole))
    assert [grown[index] for index in range(-length, length)] == [*range(length)] * 2
    assert pickle.loads(pickle.dumps(grown)) == whole != grown.appended(0)


def test_the_library_imports_no_other_package_than_attrs():
    code = """
import sys
before = set(sys.modules)
import boardgames.players, boardgames.tak, boardgames.taki, boardgames.tapatan
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*sorted(name for name in loaded - sys.stdlib_module_names if "cython" not in name))
"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.split() == ["attr", "attrs", "boardgames"]
