"""Games, states and moves are values."""

import copy
import pickle

import attrs
import pytest

from boardgames.analysis import perft
from boardgames.tak import COMPILED, Tak, TakMove, TakState, from_tps
from tests.tak.positions import LARGEST_RESERVES, SIZES, after, random_game, tower
from tests.tak.transcript import moves_under_threads

NAMES = {"Tak": Tak, "TakMove": TakMove, "from_tps": from_tps}
UNUSUAL = Tak(size=6, komi=-1.5, stones=(20, 25), capstones=2, opening="double-black-stack")
VALUES = [
    Tak(),
    UNUSUAL,
    Tak(repetitions=3, no_progress=50),
    TakMove("Sa1", size=5),
    TakMove("3c3>12", size=6),
    Tak().start(),
    UNUSUAL.start(),
    UNUSUAL.start().apply("a1"),
    random_game(UNUSUAL.start(), seed=1, plies=40)[-1],
    from_tps("x3/2,2,x/1,1,1 2 3"),
    tower(8, 150),
]
each_value = pytest.mark.parametrize("value", VALUES, ids=range(len(VALUES)))


@each_value
def test_a_pickle_or_a_copy_is_equal(value):
    protocols = range(pickle.HIGHEST_PROTOCOL + 1)
    twins = [pickle.loads(pickle.dumps(value, protocol)) for protocol in protocols]
    for twin in [*twins, copy.copy(value), copy.deepcopy(value)]:
        assert twin == value
        assert hash(twin) == hash(value)


@each_value
def test_a_repr_can_be_pasted_back(value):
    assert eval(repr(value), dict(NAMES)) == value


@pytest.mark.parametrize(
    ("value", "field"), [(Tak(), "size"), (Tak().start(), "ply"), (TakMove("a1", size=5), "size")]
)
def test_values_are_frozen(value, field):
    with pytest.raises(AttributeError):
        setattr(value, field, 4)


def test_options_that_mean_the_same_make_equal_games():
    assert len({Tak(), Tak(size=5, komi=0.0, stones=21), Tak(stones=[21, 21], capstones=1)}) == 1


def test_moves_of_different_sizes_differ():
    assert TakMove("a1", size=5) != TakMove("a1", size=6)


def test_transposed_games_reach_equal_states():
    one, other = (after(Tak().start(), moves) for moves in ("a1 e5 b2 c3 d4", "a1 e5 d4 c3 b2"))
    assert one == other
    assert hash(one) == hash(other)


def test_every_detail_tells_states_apart():
    boards = ["121,x2", "211,x2", "1121,x2", "121S,x2", "121C,x2", "x,121,x"]
    states = [from_tps(f"x3/x3/{row} 1 5", capstones=1) for row in boards]
    states += [from_tps(f"x3/x3/121,x2 {turn}", capstones=1) for turn in ("2 5", "1 6", "1 1")]
    states += [from_tps("x3/x3/121,x2 1 5", capstones=1, komi=1)]
    assert [states.count(state) for state in states] == [1] * len(states)
    assert len({hash(state) for state in states}) == len(states)


@pytest.mark.parametrize("depth", [10, 63, 64, 100, 127, 128, 140])
def test_the_order_deep_in_a_stack_tells_states_apart(depth):
    above = ("12" * 75)[: depth - 1]
    one, other = (
        from_tps(f"x3/x3/{bottom}{above},x2 1 90", **LARGEST_RESERVES) for bottom in ("12", "21")
    )
    assert one != other
    assert hash(one) != hash(other)


@pytest.mark.parametrize("height", [64, 65, 128, 129])
def test_a_stack_that_shrank_equals_one_that_was_never_taller(height):
    start = tower(5, height)
    for state in (start.apply("5b2+"), after(start, "c2< e5 2b2+")):
        twin = from_tps(state.tps(), **LARGEST_RESERVES)
        assert twin == state
        assert hash(twin) == hash(state)


def test_nothing_changes_the_state_that_it_starts_from():
    state = tower(5, 130)
    for move in state.legal_moves():
        state.apply(move)
    state.is_tak(), state.evaluate(), perft(state, 2)
    assert state == tower(5, 130)


class TestHistory:
    start = from_tps("x2,2/x3/1,x2 1 2", repetitions=3)
    again = after(start, "a1+ c3- a2- c2+")

    def test_without_history_drops_the_repetitions_and_the_move_number(self):
        assert self.again != self.start
        assert self.again.without_history() == self.start.without_history()
        assert hash(self.again.without_history()) == hash(self.start.without_history())
        assert not after(self.again.without_history(), "a1+ c3- a2- c2+").is_terminal()

    def test_a_pickle_keeps_the_repetitions(self):
        twin = pickle.loads(pickle.dumps(self.again))
        assert after(twin, "a1+ c3- a2- c2+").outcome().reason == "repetition"

    @pytest.mark.parametrize("opening", ["swap", "no-swap", "double-black-stack"])
    def test_without_history_keeps_the_turn_and_the_phase(self, opening):
        for state in random_game(Tak(size=4, opening=opening).start(), seed=3, plies=8):
            bare = state.without_history()
            assert (bare.player, bare.legal_moves()) == (state.player, state.legal_moves())
            assert bare.without_history() == bare == from_tps(bare.tps(), opening=opening)


@pytest.mark.parametrize("size", SIZES)
def test_evaluations_are_shares(size):
    for state in random_game(Tak(size=size, komi=2).start(), seed=0, plies=60):
        assert min(state.evaluate()) >= 0
        assert sum(state.evaluate()) == pytest.approx(1)


def test_threads_that_share_states_get_the_right_moves():
    states = random_game(Tak(size=6).start(), seed=5, plies=80)
    rounds = 40 if COMPILED else 3
    expected = [state.legal_moves() for state in states]
    assert moves_under_threads(states * rounds) == expected * rounds


def test_the_top_piece():
    state = from_tps("x3/x,21S,x/x3 2 3")
    assert (state.top("b2"), state.top("a1")) == ((0, "wall"), None)


def test_a_subclass_of_the_state_keeps_its_class_and_fields():
    @attrs.frozen
    class Labeled(TakState):
        label: str = ""

    start = Tak().start()
    after_one = Labeled(start.game, start._board, 0, label="mine").apply("a1")
    for state in (after_one, after_one.without_history()):
        assert (type(state), state.label, state.top("a1")) == (Labeled, "mine", (1, "flat"))
