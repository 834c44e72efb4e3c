"""Every number has an upper limit, and a long history takes linear space."""

import sys
import tracemalloc
from collections import Counter

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgames as bg
from boardgames.cli.app import main
from boardgames.core.persistent import NO_KEYS, count_key, with_key
from boardgames.options.building import options_of
from boardgames.options.domains import MAX_COUNT, Integer, Real
from boardgames.options.players import available_players, settings_of
from boardgames.tak import Tak
from boardgames.tak.engine.training.__main__ import main as train
from boardgames.tapatan import Tapatan
from tests.cli.running import run, words

HUGE = 10**30
POSITION = "'x3/x,2,x/1,x2 1 2'"
COMMANDS = {
    "play": "play tak -p random -p random",
    "match": "match achi -p random -p random",
    "check": "check achi",
    "diff": "diff achi achi",
    "solve": "solve achi",
    "perft": "perft achi",
    "variants": "variants achi --vary jump=on",
    "serve": "serve --no-browser",
    "analyze": f"analyze {POSITION}",
}


def numeric(options):
    return [name for name, option in options.items() if isinstance(option.domain, Integer | Real)]


@pytest.mark.parametrize("name", bg.games())
def test_the_options_of_games_and_bots(name):
    game = bg.load(name)
    assert numeric(options_of(game))
    for option in numeric(options_of(game)):
        with pytest.raises(bg.OptionError, match=f"{option} must be .*( to | or )\\d"):
            bg.load(name, **{option: HUGE})
    for bot, factory in available_players(game).items():
        for setting in numeric(settings_of(factory)):
            needed = {"command": "true"} if bot == "tei" else {}
            with pytest.raises(bg.OptionError, match=f"{setting} must be"):
                bg.player(bot, game, **{setting: HUGE}, **needed)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_flags_of_commands(name):
    kinds = click.types.IntParamType, click.types.FloatParamType
    flags = main.get_command(click.Context(main), name).params
    for flag in (one.opts[-1] for one in flags if isinstance(one.type, kinds)):
        if flag not in ("--seed", "--ply", "--number"):  # A seed is a label; a file has an end.
            extra = "--tinue" * ((name, flag) == ("analyze", "--max-plies"))
            told = words(run(f"{COMMANDS[name]} {extra} {flag} {HUGE}", status=2).stderr)
            assert "must be" in told or "not in the range" in told


def test_the_engine_plays_at_the_limits():
    state = Tak(no_progress=MAX_COUNT, repetitions=MAX_COUNT).start().apply("a1").apply("e5")
    assert bg.best_move(state, "engine:depth=2") in state.legal_moves()


def test_a_stored_game_past_a_limit_opens_at_the_limit():
    texts = [
        '[Size "5"][NoProgress "3000000000"] 1. a1',
        '{"boardgames": 1, "game": "tak", "options": {"no_progress": 3000000000}, "moves": []}',
    ]
    assert [bg.loads(text).game for text in texts] == [Tak(no_progress=MAX_COUNT)] * 2


@given(st.randoms(use_true_random=True), st.integers(0, 1500))
def test_a_history_counts_its_keys(rng, length):
    keys, history = [rng.randrange(40) for _ in range(length)], NO_KEYS
    for key in keys:
        history = with_key(history, key)
    assert Counter({key: count_key(history, key) for key in range(41)}) == Counter(keys)


def peak_bytes(state, cycle, plies):
    tracemalloc.start()
    try:
        kept = [state]
        for ply in range(plies):
            kept.append(kept[-1].apply(cycle[ply % 4]))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("game", "opening", "cycle"),
    [
        (Tak(size=8, repetitions=99_999), "h8 a1", "a1> h8< b1< g8>"),
        (Tapatan(repetitions=99_999), "a1 c1 b1 a2 c2 b3", "c2-c3 b3-a3 c3-c2 a3-b3"),
    ],
)
def test_the_states_of_a_long_shuffle_take_linear_space(game, opening, cycle):
    state = bg.Record.from_moves(game.start(), opening.split()).state
    short, long = (peak_bytes(state, cycle.split(), plies) for plies in (1000, 4000))
    assert long < 5 * short


def test_a_repetition_counts_after_any_number_of_moves():
    cycle = ["a1>", "h8<", "b1<", "g8>"]
    record = bg.Record.from_moves(Tak(size=8, repetitions=201).start(), ["h8", "a1", *cycle * 200])
    assert record.outcome.reason == "repetition"


@pytest.mark.parametrize(
    "flag",
    [
        "generations",
        "games",
        "nodes",
        "window",
        "passes",
        "rate",
        "units",
        "jobs",
        "test_games",
        "test_nodes",
    ],
)
def test_the_flags_of_the_trainer(flag, tmp_path, capsys):
    with pytest.raises(SystemExit):
        train([str(tmp_path), "--size", "4", f"--{flag.replace('_', '-')}", str(HUGE)])
    assert f"{flag} must be" in capsys.readouterr().err


def test_maxsize_still_stands_for_no_limit():
    most = sys.maxsize
    players = [f"engine:nodes={most},depth=2", f"mcts:iterations={most},time=0.001"]
    assert bg.play(Tak(size=3, repetitions=most), players, max_moves=most).outcome
    assert bg.load("taki", rounds=most).start(1).legal_moves()
