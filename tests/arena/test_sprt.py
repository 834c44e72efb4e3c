from concurrent.futures import ThreadPoolExecutor
from math import log
from random import Random

import pytest

import boardgames as bg
from boardgames.arena import match
from boardgames.arena.sprt import Sprt
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan
from tests.arena.simulated import simulated_test
from tests.cli.running import reports, run, words

PAIR = ["minimax:depth=2", "random"]
MATCH = "match tapatan -p minimax:depth=2 -p random --seed 1"


@pytest.mark.parametrize(("lead", "wrong"), [(0, "pass"), (60, "fail")])
@pytest.mark.parametrize(("draws", "bias"), [(0, 0), (0.3, 0.25)])
def test_one_verdict_in_twenty_is_wrong(lead, wrong, draws, bias):
    rng = Random(1)
    verdicts = [simulated_test(rng, lead, (0, 60), draws, bias)[0] for _ in range(400)]
    assert 0.02 <= verdicts.count(wrong) / 400 <= 0.075


def test_for_wins_and_losses_alone_the_ratio_is_walds():
    test, chance = Sprt(0, 100), 1 / (1 + 10**-0.25)
    for score in [1] * 7 + [0] * 3:
        test.add(score)
    assert test.result.llr == pytest.approx(7 * log(2 * chance) + 3 * log(2 * (1 - chance)))


def test_a_match_stops_at_the_pair_that_decides_it():
    result = match(Tapatan(), PAIR, seed=1, sprt=(0, 50))
    assert (result.sprt.verdict, result.games % 2) == ("pass", 0)
    shorter = match(Tapatan(), PAIR, seed=1, sprt="0,50", games=result.games - 1)
    assert shorter.sprt.verdict is None
    assert shorter.sprt.llr < log(19) <= result.sprt.llr
    assert "pass, LLR +" in str(result)


def test_the_weaker_player_fails_and_an_even_match_outlasts_the_usual_100_games():
    assert match(Tapatan(), PAIR[::-1], seed=1, sprt=(0, 50)).sprt.verdict == "fail"
    assert match(Tapatan(), ["random"] * 2, seed=1, sprt=(0, 30)).games > 100
    assert match(Tapatan(), ["random"] * 2, seed=1, sprt=(0, 30), games=100).games == 100


def test_only_draws_fail():
    result = match(Tapatan(), ["random"] * 2, max_moves=2, sprt=(0, 50))
    assert (result.sprt.verdict, result.players[0].draws) == ("fail", result.games)


def test_with_more_seats_an_equal_share_is_no_lead():
    game, settings = Taki(seats=3, rounds=1), {"seed": 1, "sprt": (-300, -100)}
    result = match(game, ["random", "random"], **settings)
    assert (result.sprt.verdict, result.games % 3) == ("pass", 0)


def test_the_result_is_the_same_on_an_executor_and_after_a_stop(tmp_path):
    settings = {"seed": 2, "sprt": (0, 30), "out": tmp_path / "games.jsonl"}
    expected = match(Tapatan(), PAIR, seed=2, sprt=(0, 30))
    match(Tapatan(), PAIR, games=7, **settings)
    with ThreadPoolExecutor(3) as executor:
        assert match(Tapatan(), PAIR, executor=executor, **settings) == expected
    stored = settings["out"].read_bytes()
    assert match(Tapatan(), PAIR, **settings) == expected
    assert settings["out"].read_bytes() == stored


@pytest.mark.parametrize("bounds", ["5", "5,0", "0,0", "a,b", "0,nan", "0,1e9", "0,5,10", "", 5])
def test_wrong_bounds_are_refused(bounds):
    with pytest.raises(bg.OptionError, match="sprt must be two leads"):
        match(Tapatan(), PAIR, sprt=bounds)


def test_a_round_robin_is_refused():
    with pytest.raises(bg.OptionError, match="sprt compares two players, not 3"):
        match(Tapatan(), [*PAIR, "mcts"], sprt=(0, 5))


def test_the_command_reports_the_verdict():
    (decided,) = reports(f"{MATCH} --sprt 0,50 --json")
    assert decided["sprt"]["verdict"] == "pass"
    assert decided["sprt"]["llr"] >= log(19)
    assert reports(f"{MATCH} --sprt 0,50 --json --jobs 2") == [decided]
    assert reports(f"{MATCH} --sprt -5,5 --games 4 --json")[0]["sprt"]["verdict"] is None
    assert "sprt" not in reports(f"{MATCH} --games 2 --json")[0]
    assert "SPRT of 0 against 50 Elo: pass" in words(run(f"{MATCH} --sprt 0,50").stdout)
