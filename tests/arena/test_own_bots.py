"""Bots that are plain classes."""

import inspect
import sys

import pytest

import boardgames as bg
from boardgames.arena import Estimate, match
from boardgames.options.players import make_player
from boardgames.tapatan import Achi
from tests.arena.bots import Crashes, Tuned

TUNED = "tests.arena.bots:Tuned"


def test_a_name_shows_the_numbers_and_switches_but_no_text():
    result = match(Achi(), [Tuned(), Tuned(0.5, walls=False, key="secret")], games=2)
    assert [one.name for one in result.players] == [TUNED, f"{TUNED}:noise=0.5,walls=off"]


@pytest.mark.parametrize("changed", [Tuned(noise=2), Tuned(key="other"), Tuned(offset=(1, 2))])
def test_a_bot_with_other_settings_does_not_continue_a_match(changed, tmp_path):
    match(Achi(), [Tuned(), "random"], games=2, out=tmp_path / "games.jsonl")
    with pytest.raises(bg.RecordError, match="not of this match"):
        match(Achi(), [changed, "random"], games=2, out=tmp_path / "games.jsonl")


def test_typed_settings_follow_the_constructor():
    bot = make_player(f"{TUNED}:noise=1,walls=off,key=7,offset=0.5", Achi())
    assert vars(bot) == {"noise": 1.0, "walls": False, "key": "7", "offset": 0.5}
    with pytest.raises(bg.OptionError, match="noise must be a number, not 'abc'"):
        make_player(f"{TUNED}:noise=abc", Achi())


def test_a_printed_result_tells_where_a_bot_failed():
    first, second = str(match(Achi(), [Crashes(), "random"], games=2)).splitlines()
    source, start = inspect.getsourcelines(Crashes)
    [line] = [number for number, text in enumerate(source, start) if "1 / 0" in text]
    assert first.endswith(f"ZeroDivisionError: division by zero (bots.py, line {line})")
    assert second == "random: 100.0% (20.7% to 100.0%), +2 =0 -0"


def test_an_estimate_takes_the_format_of_a_number():
    assert f"{Estimate(0.5, 0.25, 0.75):.0%}" == "50% (25% to 75%)"


def test_a_match_continues_whether_a_bot_is_built_or_typed(tmp_path):
    match(Achi(), [Tuned(offset=1), "random"], games=2, out=tmp_path / "games.jsonl")
    match(Achi(), [f"{TUNED}:offset=1", "random"], games=4, out=tmp_path / "games.jsonl")
    assert len(list(bg.read_records(tmp_path / "games.jsonl"))) == 4


def test_a_named_bot_is_not_given_settings_that_could_be_wrong():
    class Doubles(Tuned):
        name = "doubles"

        def __init__(self, noise=0):
            super().__init__(2 * noise)

    assert bg.play(Achi(), [Doubles(1), Tuned()]).players[0] == "doubles"


def test_a_default_that_cannot_be_compared_does_no_harm():
    class Array:
        def __eq__(self, other):
            raise ValueError("ambiguous")

    class Weighted(Tuned):
        def __init__(self, noise=Array()):  # noqa: B008
            super().__init__(noise)

    assert bg.play(Achi(), [Weighted(), Weighted(1)]).players[1].endswith(":noise=1")


@pytest.mark.skipif(sys.version_info < (3, 14), reason="earlier, annotations are evaluated at once")
def test_an_annotation_may_name_what_only_a_type_checker_imports():
    class Typed(Tuned):
        def __init__(self, noise: float = 0, book: OpeningBook = None):  # noqa: F821
            super().__init__(noise)

    assert bg.play(Achi(), [Typed(1), Tuned()]).players[0].endswith(":noise=1")
