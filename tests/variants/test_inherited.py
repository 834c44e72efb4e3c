"""What a variant keeps of its base: bots and encoding."""

from random import Random
from zlib import crc32

import attrs
import pytest
from line_games import Picaria, TantFant
from tak_variants import LayDown, NoWalls, PieRule
from taki_variants import DrawUntilPlayable, NewCards, PlayOn, Teams

import boardgames as bg
from boardgames.tak import Tak
from boardgames.tak.analysis import best_lines
from boardgames.taki import Taki
from tests.variants import rules
from tests.variants.rules import EXAMPLES, deal

SMALL = Tak(size=3)


@attrs.frozen
class Without(bg.Variant):
    base: bg.Game = Tak()
    move: str = ""

    def allows(self, state, move):
        return str(move) != self.move


@pytest.mark.parametrize("setting", ["level=1", "level=3", "level=7", "nodes=1", "depth=3"])
@pytest.mark.parametrize("rule", [NoWalls, rules.MustSpread])
def test_the_engine_plays_a_variant_that_only_forbids_moves(rule, setting):
    # MustSpread can force spreads for ever, so the base needs a draw rule.
    record = bg.play(rule(Tak(size=4, no_progress=60)), [f"engine:{setting}"] * 2, seed=2)
    assert record.outcome.reason in ("road", "flats", "no-progress")


@pytest.mark.parametrize(
    "tps",
    ["x5/x5/x5/2,2,2,x2/1,1,1,1,x 1 5", "x5/x5/1,x4/2,2,2,2,x/1,1,x3 1 5"],
    ids=["a win", "a defense"],
)
def test_the_engine_passes_over_its_best_move_if_that_is_forbidden(tps):
    bot = bg.player("engine:time=0.05")  # It keeps its table from one search to the next.
    best = bg.best_move(Tak().read_position(tps), bot)
    state = Without(move=str(best)).read_position(tps)
    assert bg.best_move(state, bot) in set(state.legal_moves()) - {best}


@attrs.frozen
class Arbitrary(bg.Variant):
    """It allows a third of the moves, so often no defense against a road."""

    base: bg.Game = Tak(size=4)
    salt: int = 0

    def allows(self, state, move):
        return crc32(f"{move} {state.ply} {self.salt}".encode()) % 3 == 0


def test_the_engine_moves_although_every_defense_is_forbidden():
    for salt in range(100):
        record = bg.play(Arbitrary(salt=salt), ["engine:nodes=500", "engine:level=4"], seed=salt)
        assert record.outcome.reason in ("road", "flats", "blocked")


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (NoWalls(LayDown()), "LayDown adds moves"),
        (rules.Custodial(), "Custodial changes what moves do"),
        ("house_rules:LowStacks", "LowStacks changes the ending"),
    ],
    ids=str,
)
def test_the_engine_says_why_it_cannot_play_and_what_can(game, cause):
    for attempt in (
        lambda: bg.player("engine", game),
        lambda: bg.best_move(bg.load(game).start(), bg.player("engine")),
    ):
        with pytest.raises(bg.OptionError, match=f"{cause}; use minimax or mcts"):
            attempt()


def test_analysis_says_why_it_takes_no_variant():
    with pytest.raises(bg.OptionError, match=r"knows no variant's rules.*best_move"):
        best_lines(NoWalls().start())


@pytest.mark.parametrize("bot", ["heuristic", "planner"])
@pytest.mark.parametrize(
    "game",
    [
        DrawUntilPlayable(Taki(rounds=1)),
        NewCards(rounds=1),
        PlayOn(),
        Teams(Taki(rounds=1)),
        PlayOn(DrawUntilPlayable(rules.OddCards())),
        PieRule(rules.Pass(Taki(seats=2, rounds=1))),
    ],
    ids=str,
)
def test_taki_s_bots_play_variants_to_their_end(game, bot):
    assert bg.play(game, [bot] * game.seats, seed=1).outcome.reason in ("points", "places")


@pytest.mark.parametrize("bot", ["heuristic", "planner"])
def test_taki_s_bots_use_new_cards_well(bot):
    game = NewCards(seats=3, rounds=1)
    owing = deal(game, "r+2 g1 g3", "+4 b1 b3 b4", "y1 y3").apply("r+2")
    assert str(bg.best_move(owing, bot)) == "+4:b"
    loaded = deal(game, "swap g1 g3 g4 g5 g6 g8 b9", "b1 b3 b4 b5 b6 b8", "y1")
    assert str(bg.best_move(loaded, bot)) == "swap:2"


@pytest.fixture
def make_env():
    pytest.importorskip("pettingzoo")
    from boardgames.adapters.pettingzoo import GameEnv

    return GameEnv


@pytest.mark.parametrize("game", [*EXAMPLES, rules.OddCards(), PieRule(LayDown(SMALL))], ids=str)
def test_every_legal_move_has_an_action_and_every_view_an_observation(make_env, game):
    env, rng = make_env(bg.load(game)), Random(1)
    env.reset(seed=1)
    state = bg.load(game).start(1)
    for agent in env.agent_iter(150):
        observation, _, ended, cut_off, _ = env.last()
        assert env.observation_space(agent).contains(observation)
        if ended or cut_off:
            break
        actions = observation["action_mask"].nonzero()[0]
        assert {env.moves[action] for action in actions} == set(state.legal_moves())
        env.step(action := rng.choice(actions))
        state = state.apply(env.moves[action])


def test_added_moves_and_the_memory_come_after_the_base_s(make_env):
    plain, env = make_env(SMALL), make_env(PieRule(SMALL))
    assert list(env.moves) == [*plain.moves, "swap"]
    for one, moves in (plain, ["a1"]), (env, ["a1", "swap"]):
        one.reset()
        for move in moves:
            one.step(list(map(str, one.moves)).index(move))
    # Both observers are to move, as Black.
    ours, theirs = (one.last()[0]["observation"] for one in (env, plain))
    assert (ours[..., :-2] == theirs).all()
    assert (ours[..., -2:] == 1).all()


def test_the_shape_comes_from_the_board(make_env):
    envs = map(make_env, (TantFant(), rules.FourInARow(), Picaria()))
    shapes = [env.observation_space(env.possible_agents[0])["observation"].shape for env in envs]
    assert shapes == [(3, 3, 3), (3, 4, 3), (13, 3)]


@pytest.mark.parametrize(
    ("game", "hook"), [(rules.Pass(), "all_added_moves"), (rules.SecretPoint(), "encode")], ids=str
)
def test_an_environment_names_the_hook_that_it_needs(make_env, game, hook):
    with pytest.raises(bg.OptionError, match=f"`{hook}`"):
        make_env(game)
