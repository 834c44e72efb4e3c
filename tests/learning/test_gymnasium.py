import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from tak_variants import PieRule

import boardgames as bg
from boardgames.adapters.gymnasium import SingleAgentEnv
from boardgames.options.players import available_players
from boardgames.tak import Tak
from boardgames.taki import Taki

SMALL, SHORT = Tak(size=3), Taki(seats=3, hand_size=2, rounds=1)
SETTINGS = {"minimax": ":depth=1", "mcts": ":iterations=5", "engine": ":nodes=50"}


@pytest.mark.parametrize("game", [*bg.games(), PieRule(SMALL), SHORT], ids=str)
@pytest.mark.parametrize("render_mode", [None, "ansi"])
def test_gymnasium_s_own_checks(game, render_mode):
    check_env(SingleAgentEnv(game, layout=2, render_mode=render_mode))


def episode(env, seed):
    rng, (observation, info) = np.random.default_rng(seed), env.reset(seed=seed)
    while True:
        view = env.live.view(env.seat)
        assert (observation == env.encoder.encode([view])[0][0]).all()
        assert (info["action_mask"] == env.action_masks()).all()
        legal = np.flatnonzero(env.action_masks())
        assert legal.tolist() == sorted(env.encoder.actions(view))
        observation, reward, terminated, truncated, info = env.step(rng.choice(legal))
        if terminated or truncated:
            assert env.action_masks().all() if terminated else env.action_masks().any()
            return reward, terminated, truncated
        assert reward == 0


@pytest.mark.parametrize(
    ("game", "bot"),
    [
        (game, name + SETTINGS.get(name, ""))
        for game in (SMALL, bg.load("achi"), SHORT)
        for name in available_players(game)
        if name != "tei" and (name != "perfect" or game == bg.load("achi"))
    ],
    ids=str,
)
def test_it_plays_against_each_bot_and_a_seed_replays_the_game(game, bot):
    env = SingleAgentEnv(game, bot, max_moves=2000)
    reward, terminated, _ = episode(env, 1)
    record = env.live.record
    assert terminated
    assert reward == (record.outcome.scores[env.seat] * game.seats - 1) / (game.seats - 1)
    assert sorted(record.players) == sorted(["human", *[bot] * (game.seats - 1)])
    episode(env, 2), episode(env, 1)
    assert env.live.record.moves == record.moves


def test_the_seat_is_drawn_unless_it_is_given():
    drawn, fixed = (
        SingleAgentEnv(SHORT),
        SingleAgentEnv(SHORT, ["heuristic", "random"], seat=np.int64(2)),
    )
    assert {drawn.reset(seed=seed)[1]["seat"] for seed in range(20)} == {0, 1, 2}
    assert {fixed.reset(seed=seed)[1]["seat"] for seed in range(20)} == {2}
    assert fixed.live.record.players == ("heuristic", "random", "human")


def test_a_game_that_ends_before_the_agent_s_turn_is_dealt_again():
    env = SingleAgentEnv(Taki(seats=6, hand_size=1, rounds=1), seat=5)
    for seed in range(20):
        env.reset(seed=seed)
        assert (env.live.outcome, env.live.state.player) == (None, 5)
    with pytest.raises(bg.OptionError, match="ended before the agent's first move"):
        SingleAgentEnv("achi", seat=1, max_moves=1).reset()


@pytest.mark.parametrize("max_moves", [3, 4])
def test_the_move_limit_is_a_truncation(max_moves):
    assert episode(SingleAgentEnv("tak", seat=0, max_moves=max_moves), 1) == (0, False, True)


def test_an_illegal_action_loses_and_one_outside_the_space_is_an_error():
    env = SingleAgentEnv(SMALL, seat=0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    with pytest.raises(bg.IllegalMoveError, match="numbered from 0"):
        env.step(-1)
    _, reward, terminated, truncated, info = env.step(env.encoder.index("Sa1"))
    assert (reward, terminated, truncated) == (-1, True, False)
    assert info["illegal_action"].startswith("cannot play 'Sa1'")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"opponent": "nobody"}, "unknown player"),
        ({"opponent": "human"}, "needs a bot"),
        ({"opponent": ["random"] * 2}, "needs 1 opponent, not 2"),
        ({"seat": 2}, "seat must be from 0 to 1"),
        ({"render_mode": "png"}, "render_mode"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(bg.OptionError, match=words):
        SingleAgentEnv("achi", **arguments)


def test_a_bot_that_is_an_object_plays_every_game_and_is_closed_with_the_environment():
    class Counting:
        name, moves, closed = "counting", 0, 0

        def choose(self, view, context):
            assert not self.closed
            self.moves += 1
            return view.legal_moves()[0]

        def close(self):
            self.closed += 1

    with SingleAgentEnv(SHORT, bot := Counting()) as env:
        episode(env, 1), episode(env, 2)
        assert env.live.record.players.count("counting") == 2
    assert (bot.moves > 0, bot.closed) == (True, 1)


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
def test_stable_baselines_makes_it_by_its_id():
    make = pytest.importorskip("stable_baselines3.common.env_util").make_vec_env
    envs = make("boardgames/SingleAgent-v0", 2, env_kwargs={"game": "achi"})
    assert envs.reset().shape == (2, 3, 3, 3)


def test_gymnasium_makes_and_vectorizes_it():
    envs = gymnasium.make_vec(
        "boardgames/SingleAgent-v0", 3, game="achi", opponent="minimax:depth=1"
    )
    _, info = envs.reset(seed=1)
    observations, *_, info = envs.step(info["action_mask"].argmax(1))
    assert observations.shape == (3, 3, 3, 3)
    assert "illegal_action" not in info


@pytest.mark.parametrize("game", [SMALL, SHORT, "achi"], ids=str)
def test_maskable_ppo_trains_on_it_with_no_wrapper(game):
    contrib, lost = pytest.importorskip("sb3_contrib"), []

    def note_illegal_actions(variables, _):
        lost.extend("illegal_action" in info for info in variables["infos"])
        return True

    model = contrib.MaskablePPO("MlpPolicy", SingleAgentEnv(game), n_steps=64, n_epochs=1, seed=1)
    model.learn(128, note_illegal_actions)
    assert lost == [False] * 128
    assert model.ep_info_buffer
