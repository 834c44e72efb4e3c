import pickle
from copy import deepcopy
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo import test as checks

import boardgames as bg
from boardgames.adapters.pettingzoo import GameEnv
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.testing import states, variants
from tests.core.test_variant import NoWalls
from tests.games import Nim

GAMES = [*map(bg.load, bg.games()), NoWalls(), bg.Variant(Taki(seats=3, edition="shafir116"))]


# PettingZoo advises against masks in observations and empty boards, except in its own games.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
    "ignore:Observation numpy array is all zeros",
    "ignore:Action mask numpy array is all zeros",
)
@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("layout", [1, 2])
def test_pettingzoos_own_checks(game, layout):
    checks.api_test(GameEnv(game, max_moves=300, layout=layout), num_cycles=300)
    checks.seed_test(lambda: GameEnv(game, layout=layout), num_cycles=100)


@pytest.mark.parametrize("name", bg.games())
@given(data=st.data())
def test_every_variant_fits_its_spaces(name, data):
    game = data.draw(variants(bg.load(name), **{"size": 4} if name == "tak" else {}))
    state, env = data.draw(states(game)), GameEnv(game)
    for seat, agent in enumerate(env.possible_agents):
        view = state.view(seat)
        observation = env.encode(view)
        assert observation in env.observation_space(agent)
        allowed = {env.moves[action] for action in observation["action_mask"].nonzero()[0]}
        assert allowed == set(view.legal_moves())
        again = env.encode(view.sample(Random(1)).view(seat))
        assert (again["observation"] == observation["observation"]).all()


def played(name, moves, **settings):
    env = GameEnv(name, **settings)
    for move in moves.split():
        env.step(env.moves.index(env.game_state.parse_move(move)))
    return env


def test_truncation_is_kept_apart_from_termination():
    assert played("tapatan", "a1 b1 a2 b2 a3", max_moves=5).last()[1:4] == (-1, True, False)
    assert played("tapatan", "a1 b1 a2 b2 c3", max_moves=5).last()[1:4] == (0, False, True)


def test_taks_planes_are_as_documented():
    env = played("tak", "a1 b1 Sa2 a1>")
    b1 = env.observe("player_0")["observation"][0, 1]
    assert (len(env.moves), b1.shape) == (1575, (33,))
    assert b1[:26].nonzero()[0].tolist() == [1, 6]
    assert b1[26:].tolist() == pytest.approx([1, 0, 0, 19 / 21, 1, 20 / 21, 1])


def test_a_seed_deals_as_the_game_does():
    env = GameEnv("taki")
    env.reset(seed=7)
    assert env.game_state == Taki().start(7)


@pytest.mark.parametrize("action", [0, -1, 10_000, None, 1.0, "b2"])
def test_an_illegal_action_changes_nothing(action):
    env = played("tapatan", "a1")
    before = env.game_state
    env.last()[0]["action_mask"][:] = 1
    with pytest.raises(bg.IllegalMoveError):
        env.step(action)
    assert env.game_state == before


def test_a_game_without_an_encoding_is_refused():
    with pytest.raises(bg.OptionError, match="needs the extra 'encoding'"):
        GameEnv(Nim())


def test_a_mask_does_not_outlive_its_state():
    env = GameEnv("tapatan")
    env.last()
    env.game_state = env.game_state.apply("a1")
    with pytest.raises(bg.IllegalMoveError):
        env.step(env.encoder.index("a1"))


@pytest.mark.parametrize(
    ("own", "other"),
    [
        (Tak(), Tak(komi=2)),
        (Tak(), Tak(opening="no-swap", repetitions=3)),
        (Tak(opening="double-black-stack"), Tak()),
        (Tak(), NoWalls(Tak())),
        (NoWalls(Tak()), Tak()),
        (bg.load("tapatan"), bg.load("achi")),
        (Taki(), Taki(rounds=1, edition="shafir116")),
        (Taki(), bg.Variant(Taki())),
    ],
    ids=repr,
)
def test_an_agent_can_play_a_game_with_the_same_encoding(own, other):
    env, state = GameEnv(own), bg.play(other, ["random"] * other.seats, seed=1, max_moves=4).state
    for view in map(state.view, range(other.seats)):
        found, expected = env.encode(view), GameEnv(other).encode(view)
        assert (found["observation"] == expected["observation"]).all()
        allowed = {env.moves[action] for action in found["action_mask"].nonzero()[0]}
        assert allowed == set(view.legal_moves())


@pytest.mark.parametrize(
    ("own", "state", "words"),
    [
        ("taki", Taki().start(1), "holds every secret"),
        ("tak", Tak(size=4).start(), "is of Tak"),
        ("tak", bg.load("achi").start(), "is of Achi"),
        ("achi", Nim().start(), "is of Nim"),
        ("taki", Taki(seats=2).start(1).view(0), "is of Taki"),
    ],
)
def test_what_cannot_be_encoded_is_named(own, state, words):
    with pytest.raises(bg.OptionError, match=words):
        GameEnv(own).encode(state)


@pytest.mark.parametrize("duplicate", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_an_environment_can_be_copied(game, duplicate):
    env = GameEnv(game, layout=2)
    env.step(env.last()[0]["action_mask"].argmax())
    assert (duplicate(env).last()[0]["observation"] == env.last()[0]["observation"]).all()


@pytest.mark.parametrize(
    "change",
    [
        lambda found: found | {"action_mask": found["action_mask"].astype("float32")},
        lambda found: found | {"action_mask": found["action_mask"] * 0 + 1},
        lambda found: found["observation"],
    ],
)
def test_a_subclass_may_encode_in_its_own_way(change):
    class Own(GameEnv):
        def encode(self, view):
            return change(super().encode(view))

    env = Own("tapatan")
    env.encoder = "its own"
    env.step(2)
    env.last()
    with pytest.raises(bg.IllegalMoveError):
        env.step(2)
