"""`MCTSPlayer` with an evaluator, and `search`."""

import os
from collections import Counter
from copy import deepcopy
from random import Random
from threading import Event, Lock
from types import MappingProxyType

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pig import Pig
from tak_variants import PieRule
from taki_variants import Teams

import boardgames as bg
from boardgames.analysis import solve
from boardgames.arena import match
from boardgames.arena.executors import processes
from boardgames.players import MCTSPlayer, puct
from boardgames.tak import Tak, from_tps
from boardgames.taki import Taki
from boardgames.taki.laws import exchange
from boardgames.tapatan import Tapatan
from boardgames.testing import states
from tests.games import Graph, Nim
from tests.players.test_mcts import WINS_AND_BLOCKS

BATCHES = pytest.mark.parametrize("batch", [1, 8])


def uniform(views):
    seats = views[0].game.seats
    return [[1] * len(view.legal_moves()) for view in views], [[1 / seats] * seats] * len(views)


def guided(evaluator=uniform, iterations=100, **settings):
    return MCTSPlayer(evaluator=evaluator, iterations=iterations, **settings)


@pytest.mark.parametrize(
    "game", [Tak(size=3), "achi", Taki, Teams, Pig, Nim, PieRule(Tapatan())], ids=str
)
@given(data=st.data(), batch=st.sampled_from([1, 3, 64]), iterations=st.integers(1, 40))
def test_the_visits_are_the_iterations_and_the_evaluator_gets_movers_views(
    game, data, batch, iterations
):
    state = data.draw(states(game, max_moves=40).filter(lambda one: not one.is_terminal()))
    view, sizes = state.view(state.player), []

    def evaluator(views):
        sizes.append(len(views))
        for one in views:
            assert one.legal_moves()
            assert not (isinstance(one, bg.State) and one.game.has_chance)
        return uniform(views)

    for player in MCTSPlayer(iterations=iterations), guided(evaluator, iterations, batch=batch):
        found = player.search(view)
        assert tuple(found.visits) == view.legal_moves()
        assert sum(found.visits.values()) == iterations
        assert found.move == player.choose(view)
        assert sum(found.values) == pytest.approx(1)
        assert len(found.values) == state.game.seats
    assert 1 <= min(sizes) <= max(sizes) <= batch


def test_batches_are_full_unless_a_leaf_is_reached_twice():
    batches = []
    guided(lambda views: batches.append(views) or uniform(views), 320, batch=32).search(
        from_tps("x4,1/x5/x5/x5/2,x4 1 2")
    )
    assert list(map(len, batches)) == [1] + [32] * 10
    assert len(set(batches[1])) == 32
    batches.clear()
    guided(lambda views: batches.append(views) or uniform(views), 4, batch=32).search(
        Nim(stones=40).start()
    )
    assert list(map(len, batches)) == [1, 3, 1]


@BATCHES
@WINS_AND_BLOCKS
def test_it_wins_and_blocks_with_an_evaluator_that_knows_nothing(state, best, batch):
    assert str(guided(iterations=1000, batch=batch).choose(state)) == best


@BATCHES
@pytest.mark.parametrize("as_dict", [False, True])
def test_the_visits_follow_the_priors(batch, as_dict):
    def evaluator(views):
        weights = [{move: 10 * move for move in view.legal_moves()} for view in views]
        weights = list(map(MappingProxyType, weights))
        return weights if as_dict else [[*one.values()] for one in weights], uniform(views)[1]

    visits = guided(evaluator, 300, batch=batch).search(Nim(stones=40).start()).visits
    assert list(visits.values()) == pytest.approx([50, 100, 150], abs=10)


@BATCHES
def test_true_values_give_perfect_play(batch):
    game = Nim(stones=31)
    solution = solve(game)

    def evaluator(views):
        winners = [solution.value(view).winner for view in views]
        return uniform(views)[0], [(winner == 0, winner == 1) for winner in winners]

    found = guided(evaluator, 60, batch=batch).search(game.start())
    assert found.move == 3
    assert found.values[0] > 0.5


@BATCHES
def test_each_of_three_seats_plays_for_itself_also_on_a_repeated_turn(batch):
    ends = (None, (1, 0, 0)), (None, (0, 1, 0)), (None, (0, 0, 1))
    game = Graph(((0, (1, 2)), (1, (3, 4)), (0, (5, 3)), *ends))
    found = guided(batch=batch).search(game.start())
    assert found.move == 2
    assert found.values[0] > 0.8


@BATCHES
def test_it_sees_a_win_among_hidden_cards(batch):
    state = Taki(seats=3, rounds=1).arrange([["r1", "r5", "rtaki"], ["g3"], ["b4"]], top="r7")
    assert str(guided(iterations=300, batch=batch).choose(state.view(0))) == "rtaki"


def test_the_real_cards_do_not_reach_the_evaluator():
    def seen(state):
        seen = []
        guided(lambda views: seen.extend(views) or uniform(views), batch=4).search(state)
        return seen

    state = Taki().start(3)
    assert seen(state) == seen(exchange(state, 0, Random(1)))
    assert len({view.hand for view in seen(state) if view.seat == 1}) > 5


def by_name(weights):
    """An evaluator with these priors, 1 for other moves, and no opinion on who wins."""

    def evaluator(views):
        priors = [[weights.get(str(move), 1) for move in view.legal_moves()] for view in views]
        return priors, uniform(views)[1]

    return evaluator


def long_round():
    hands = ["r1 r3 r4 b1 b3 b4 b5 b6 b8 b9", "g1 g3 g4 g5 g6 g8 g9 y1 y3 y4 y5 y6"]
    return Taki(seats=2, rounds=1).arrange([hand.split() for hand in hands], top="r7").view(0)


@BATCHES
def test_priors_and_noise_count_among_hidden_cards_too(batch):
    evaluator = by_name({"r3": 2, "r4": 3})
    visits = guided(evaluator, 120, batch=batch).search(long_round()).visits
    assert list(visits.values()) == pytest.approx([20, 40, 60], abs=6)
    noisy = guided(evaluator, 120, batch=batch, noise=1).search(long_round(), bg.Context(Random(3)))
    assert list(noisy.visits.values()) != pytest.approx([20, 40, 60], abs=6)


@attrs.frozen
class ByChance(bg.Rule):
    """Has the search sample, although the samples are all alike."""

    def deal(self, state, rng):
        return None


def test_sampling_equal_states_searches_as_with_nothing_hidden():
    def evaluator(views):
        shares = [0.2 + 0.6 * (view.left * 7 % 11) / 11 for view in views]
        return [view.legal_moves() for view in views], [(one, 1 - one) for one in shares]

    game = Nim(stones=40)
    plain, sampled = (guided(evaluator, 200).search(one.start(1)) for one in (game, ByChance(game)))
    assert list(sampled.visits.values()) == pytest.approx(list(plain.visits.values()), abs=8)


def test_a_sample_s_moves_compete_only_with_each_other():
    tree = puct.PuctTree(long_round(), Random(1), uniform, 1, 0, 1)
    parent = puct._SampledNode(0, None, 1)
    parent.expand(1, ["seen", "untried", "absent"], [0.25, 0.25, 0.5], Random(1))
    seen, untried, absent = parent.children()
    parent.visits, parent.estimate, absent.visits, seen.visits = 101, (1, 0), 100, 1
    # With one visit among the two and a prior of a half each, the bounds are total + 1/4 and 1/2.
    for total, best in (0.24, untried), (0.26, seen):
        seen.total = total
        assert tree._select(parent, [seen, untried]) is best


@pytest.mark.parametrize("seat", [0, 1])
def test_an_untried_move_is_taken_to_be_worth_as_much_as_its_parent(seat):
    def evaluator(views):
        return uniform(views)[0], [{seat: 0.9, 1 - seat: 0.1}] * len(views)

    state = Tak().start().with_turn(seat)
    assert set(guided(evaluator, 25).search(state).visits.values()) == {1}


def test_equal_priors_favor_no_move():
    contexts = (bg.Context(Random(seed)) for seed in range(100))
    assert len({guided(iterations=1).choose(Tak(size=3).start(), one) for one in contexts}) == 9


@pytest.mark.parametrize("temperature", [0, 1])
def test_a_move_that_is_known_to_lose_is_not_made_however_often_it_was_visited(temperature):
    game = Graph(((0, (1, 2)), (1, (3, 4)), (1, (4,)), (None, (0, 1)), (0, (4,))))
    player = guided(by_name({"1": 10_000, "3": 0.1}), 20, temperature=temperature)
    found = player.search(game.start(), bg.Context(Random(1)))
    assert found.visits[1] > found.visits[2]
    assert found.move == 2


def test_a_proof_overrides_what_was_estimated_before_it():
    game = Graph(((0, (1, 2)), (1, (3, 4)), (1, (4,)), (None, (0, 1)), (0, (4,))))
    tree = puct.PuctTree(game.start(), Random(1), by_name({"3": 0.1}), 1, 0, 1.25)
    while tree.iterations < 100:
        tree.grow(1)
    visits, total = tree.statistics()[1]
    assert (visits > 3, total) == (True, 0)


def test_noise_spreads_the_visits_and_a_context_fixes_it():
    def narrow(views):
        return [{view.legal_moves()[0]: 1} for view in views], uniform(views)[1]

    def visits(noise, seed):
        context = None if seed is None else bg.Context(Random(seed))
        return [*guided(narrow, 200, noise=noise).search(Tak().start(), context).visits.values()]

    assert visits(0, 1)[0] == 200
    assert 140 < visits(0.25, 1)[0] < 180
    assert visits(0.25, 1) == visits(0.25, 1) != visits(0.25, 2)
    assert len({tuple(visits(1, None)) for _ in range(3)}) > 1


@pytest.mark.parametrize(
    ("temperature", "shares"),
    [
        (0, [0, 0, 1]),
        (1e-320, [0, 0, 1]),
        (0.5, [1 / 14, 4 / 14, 9 / 14]),
        (1, [1 / 6, 2 / 6, 0.5]),
    ],
)
def test_the_temperature_draws_by_the_visits(temperature, shares):
    def by_size(views):
        return [view.legal_moves() for view in views], uniform(views)[1]

    player, context = guided(by_size, 24, temperature=temperature), bg.Context(Random(1))
    drawn = Counter(player.choose(Nim(stones=40).start(), context) for _ in range(600))
    assert [drawn[move] / 600 for move in (1, 2, 3)] == pytest.approx(shares, abs=0.07)


@pytest.mark.parametrize("evaluator", [None, uniform])
def test_a_win_at_once_is_made_at_any_temperature(evaluator):
    player = guided(evaluator, 10, temperature=100)
    assert {player.search(Nim(stones=3).start()).move for _ in range(30)} == {3}


@pytest.mark.parametrize("evaluator", [None, uniform])
def test_more_exploration_searches_more_widely(evaluator):
    state = Tapatan().read_position("XX./O../... O")
    narrow, wide = (guided(evaluator, 300, exploration=one).search(state) for one in (0.5, 50))
    assert max(narrow.visits.values()) > max(wide.visits.values())


def test_it_stops_when_told_and_its_tree_is_bounded(monkeypatch):
    (stop := Event()).set()
    found = guided(iterations=10**9, batch=4).search(Tak().start(), bg.Context(stop=stop))
    assert sum(found.visits.values()) == 4
    monkeypatch.setattr(puct, "_MAX_EXPANSIONS", 0)
    plies = set()
    guided(lambda views: plies.update(one.ply for one in views) or uniform(views)).search(
        Tak(size=3).start()
    )
    assert plies == {0, 1}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, r"must give \(priors, values\)"),
        ([([1, 1, 1], [0.5, 0.5])], "one row for each of its 1 view"),
        (([[1] * 9], [[0.5, 0.5]]), "a prior for each legal move.*: 3, not 9"),
        (([[1, -1, 1]], [[0.5, 0.5]]), "not negative, such as the softmax"),
        (([[1, float("nan"), 1]], [[0.5, 0.5]]), "must be finite"),
        (([{"1": 1}], [[0.5, 0.5]]), "name no legal move"),
        (([[1, 1, 1]], [0.5]), "a value for each seat, and gave 0.5"),
        (([[1, 1, 1]], [[0.5]]), "a value for each seat: 2, not 1"),
        (([[1, 1, 1]], [[0.3, -0.3]]), "share of the win, from 0 to 1"),
        (([[1, 1, 1]], [[float("nan"), 0]]), "share of the win"),
    ],
)
def test_a_wrong_answer_is_named(answer, words):
    with pytest.raises(bg.BoardGamesError, match=words):
        guided(lambda views: answer).search(Nim().start())


@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_it_takes_arrays_and_tensors(library):
    arrays = pytest.importorskip(library)

    def evaluator(views):
        return arrays.zeros((len(views), 3)), arrays.ones((len(views), 2)) / 2

    assert guided(iterations=pytest.importorskip("numpy").int64(9)) == guided(iterations=9)
    assert set(guided(evaluator, 9).search(Nim(stones=40).start()).visits.values()) == {3}


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("mcts:evaluator=os:system", "only Python can pass"),
        ("mcts:noise=0.25", "need an evaluator"),
        ("mcts:batch=8", "need an evaluator"),
        ("mcts:temperature=-1", "temperature must be"),
    ],
)
def test_bad_settings_are_named(spec, words):
    with pytest.raises(bg.OptionError, match=words):
        bg.player(spec)


def test_a_record_names_the_evaluator_and_does_not_resume_without_it():
    record = bg.play(Tapatan(), [guided(iterations=5), "random"], seed=1)
    assert record.players[0] == "mcts:iterations=5,evaluator=uniform"
    with pytest.raises(bg.OptionError, match="only Python can pass"):
        bg.LiveGame.resume(record)


class Network:
    """Leaves a file for each time that it is pickled or rebuilt."""

    def __init__(self, folder):
        self.folder = folder
        self.note("built")

    def note(self, event):
        (self.folder / f"{event}-{os.getpid()}-{os.urandom(4).hex()}").touch()

    def __reduce__(self):
        self.note("pickled")
        return Network, (self.folder,)

    def __call__(self, views):
        return uniform(views)


@attrs.frozen
class Wrapping:
    inner: MCTSPlayer

    def choose(self, view, context):
        return self.inner.choose(view, context)


class Named(MCTSPlayer):
    name = "named"


@pytest.mark.parametrize("cls", [MCTSPlayer, Named])
def test_a_match_does_not_copy_the_network(cls, tmp_path):
    player = cls(evaluator=Network(tmp_path), iterations=5)
    here = match(Tapatan(), [player, "random"], games=30, seed=1)
    match(Tapatan(), [Wrapping(player), "random"], games=2)
    assert len(list(tmp_path.iterdir())) == 1
    with processes(2) as pool:
        assert match(Tapatan(), [player, "random"], games=30, seed=1, executor=pool) == here
    events = Counter(path.name.rpartition("-")[0] for path in tmp_path.iterdir())
    assert set(events.values()) == {1}


def test_a_match_file_goes_on_only_with_the_same_network(tmp_path):
    def play(share, games):
        player = guided(lambda views: (uniform(views)[0], [(share, 1 - share)] * len(views)), 5)
        return match(Tapatan(), [player, "random"], games=games, out=tmp_path / "games.jsonl")

    assert (play(0.5, 2).games, play(0.5, 4).games) == (2, 4)
    with pytest.raises(bg.RecordError, match="not of this match"):
        play(0.51, 4)


@attrs.frozen(kw_only=True)
class OldSubclass(MCTSPlayer):
    evaluator: str = "material"
    noise: int = 5
    temperature: str = "warm"
    log: list = attrs.Factory(list)

    def search(self):
        raise AssertionError("a helper was taken for the library's method")


def test_a_subclass_may_mean_something_else_by_the_newer_names():
    old, state = OldSubclass(iterations=30), Tak(size=3).start()
    assert old.choose(state) == MCTSPlayer(iterations=30).choose(state)
    assert deepcopy(old) == old
    assert deepcopy(old).log is not old.log


@pytest.mark.parametrize("name", ["evaluator", "batch", "noise", "temperature", "_search", "_tree"])
@pytest.mark.parametrize("value", [0.7, staticmethod(len)], ids=["constant", "method"])
def test_a_subclass_s_constants_and_methods_stay_its_own(name, value):
    old, state = type("Old", (MCTSPlayer,), {name: value})(iterations=30), Tak(size=3).start()
    assert getattr(old, name) == getattr(deepcopy(old), name) == getattr(type(old), name)
    assert old.choose(state) == MCTSPlayer(iterations=30).choose(state)


@attrs.frozen
class Locking(MCTSPlayer):
    lock: object = attrs.Factory(Lock)

    def __reduce__(self):
        return Locking, ()


def test_a_subclass_s_own_way_of_copying_is_kept():
    old = Locking()
    assert deepcopy(old).lock is not old.lock
