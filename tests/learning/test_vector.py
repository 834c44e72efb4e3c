import pickle
from copy import deepcopy

import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tak_variants import PieRule
from taki_variants import Teams

import boardgames as bg
from boardgames.learning import VectorEnv
from boardgames.tak import Tak, TakState
from boardgames.taki import Taki
from boardgames.testing import variants

SMALL = Tak(size=3)


def assert_follows_the_rules(game, seed, max_moves, steps=50):
    env = VectorEnv(game, 3, seed=seed, max_moves=max_moves, layout=2)
    step, made, ends = env.reset(), [0] * 3, 0
    for _ in range(steps):
        before, actions = env.states, env.sample_actions()
        observations, masks = env.encoder.encode(one.view(one.player) for one in before)
        assert (step.observations == observations).all()
        assert (step.masks == masks).all()
        assert step.players.tolist() == [state.player for state in before]
        step = env.step(actions)
        for row, state in enumerate(env.states):
            after, made[row] = before[row].apply(env.encoder.moves[actions[row]]), made[row] + 1
            shares = np.array(after.scores() if after.is_terminal() else [1 / game.seats])
            assert np.allclose(step.rewards[row], (shares * game.seats - 1) / (game.seats - 1))
            assert step.terminated[row] == after.is_terminal()
            assert step.truncated[row] == (made[row] == max_moves and not after.is_terminal())
            if step.terminated[row] or step.truncated[row]:
                assert step.final_states[row] == after
                assert not state.moves if game.has_chance else state == game.start()
                made[row], ends = 0, ends + 1
            else:
                assert (state, row in step.final_states) == (after, False)
    assert ends or max_moves > steps


@pytest.mark.parametrize(
    "games",
    [
        variants(Tak, size=st.integers(3, 6), repetitions=None, no_progress=None),
        variants(Tak, size=3, repetitions=2),
        variants(PieRule, size=3),
        variants("achi"),
        variants(Taki, hand_size=2, rounds=1),
        variants(Teams, hand_size=2, rounds=1),
    ],
    ids=range(6),
)
@given(data=st.data(), seed=st.integers(0, 99), max_moves=st.sampled_from([1, 9, 30, 1000]))
def test_each_row_follows_the_rules(games, data, seed, max_moves):
    assert_follows_the_rules(data.draw(games), seed, max_moves, steps=30)


@attrs.frozen(repr=False)
class FlatsOnlyState(TakState):
    def legal_moves(self):
        return tuple(move for move in super().legal_moves() if move.piece == "flat")


class FlatsOnly(Tak):
    def start(self, seed=None):
        start = super().start()
        return FlatsOnlyState(self, start._board, 0)


def test_a_subclass_s_own_moves_count():
    env = VectorEnv(FlatsOnly(size=3), 8, seed=1)
    for _ in range(20):
        assert not env.step(env.sample_actions()).masks[:, 9:].any()


def test_a_subclass_s_list_of_squares_changes_no_action():
    class Holed(Tak):
        squares = SMALL.squares[1:]

    assert history(VectorEnv(Holed(size=3), 2, seed=1)) == history(VectorEnv(SMALL, 2, seed=1))


@pytest.mark.parametrize("actions", [[0], [0, 0, 0], [0, 10**6]])
def test_the_compiled_batch_trusts_no_caller(actions):
    batch = VectorEnv(SMALL, np.int64(2)).encoder._encoding.batch([SMALL.start()] * 2)
    with pytest.raises((ValueError, IndexError)):
        batch.advance(actions)
    assert batch.get(0) == SMALL.start()


def history(env, steps=40):
    return [(env.step(env.sample_actions()).observations.tobytes()) for _ in range(steps)]


@pytest.mark.parametrize("game", [SMALL, Taki(seats=2, hand_size=2, rounds=1)], ids=repr)
def test_a_seed_fixes_all_that_follows(game):
    first, env = history(VectorEnv(game, 4, seed=7)), VectorEnv(game, 4, seed=7)
    env.reset()
    assert history(env) == first
    env.reset()
    assert history(env) != first
    env.reset(seed=np.int64(7))
    assert history(env) == first
    assert history(VectorEnv(game, 4, seed=8)) != first
    assert history(VectorEnv(game, 4)) != history(VectorEnv(game, 4))


def test_each_row_has_deals_of_its_own_whatever_the_others_do():
    few, many = (VectorEnv("taki", count, seed=1, max_moves=1) for count in (2, 5))
    deals = set()
    for _ in range(4):
        assert few.states == many.states[:2]
        deals |= {state.hands for state in many.states}
        for env in (few, many):
            env.step(env.sample_actions())
    assert len(deals) == 20


def test_boards_and_states_sample_alike_and_evenly():
    assert history(VectorEnv(SMALL, 4, seed=1)) == history(VectorEnv(bg.Variant(SMALL), 4, seed=1))
    counts = np.bincount(VectorEnv(SMALL, 9000, seed=1).sample_actions())
    assert len(counts) == 9
    assert 850 < counts.min() <= counts.max() < 1150


@pytest.mark.parametrize("game", [SMALL, "achi"], ids=str)
@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([1, 2, 0], bg.IllegalMoveError, r"'a[13]'.* \(row 2, action 0\)"),
        ([1, -1, 2], bg.IllegalMoveError, "numbered from 0 to .*row 1"),
        ([1, 2, 10**6], bg.IllegalMoveError, "numbered from 0 to .*row 2"),
        ([1, 2], bg.OptionError, "must be 3 whole numbers"),
        ([[1], [2], [3]], bg.OptionError, r"shape \(3, 1\)"),
        ([1.0, 2.0, 3.0], bg.OptionError, "float64"),
        ([1, [2], 3], bg.OptionError, "must be 3 whole numbers"),
        (None, bg.OptionError, "must be 3 whole numbers"),
    ],
)
def test_bad_actions_change_no_game(game, actions, error, words):
    env = VectorEnv(game, 3)
    env.step([0, 0, 0])
    before = env.states
    with pytest.raises(error, match=words):
        env.step(actions)
    assert env.states == before


def test_what_was_handed_out_stays_as_it_was():
    env = VectorEnv(SMALL, 2, seed=1)
    step, states = env.reset(), env.states
    kept = deepcopy(step)
    history(env)
    assert (step.observations == kept.observations).all()
    assert (step.masks == kept.masks).all()
    assert states == (SMALL.start(),) * 2


@pytest.mark.parametrize("game", ["tak", "taki"])
def test_a_copy_goes_on_alike(game):
    env = VectorEnv(game, 3, seed=1, max_moves=30)
    history(env, 5)
    assert history(deepcopy(env)) == history(pickle.loads(pickle.dumps(env))) == history(env)


@attrs.frozen
class Over(bg.Variant):
    def outcome(self, state):
        return bg.Outcome((1, 0), "over")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"num_envs": 0}, "num_envs"),
        ({"num_envs": 10**9}, "65,536"),
        ({"seed": "x"}, "a seed must be"),
        ({"max_moves": 0}, "max_moves"),
        ({"game": Over(SMALL)}, "ended before the agent's first move"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(bg.OptionError, match=words):
        VectorEnv(**{"game": SMALL, "num_envs": 2} | arguments)
