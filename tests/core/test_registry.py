import attrs
import pytest

import boardgames as bg
from boardgames.options.building import options_of, values_of
from boardgames.options.registry import name_of
from boardgames.tak import Tak
from boardgames.tapatan import Achi
from tests.games import Nim


def test_a_name_and_options_build_the_same_game_as_the_class():
    assert bg.games()[:4] == ("tak", "tapatan", "achi", "taki")
    assert bg.load("tak", size=6) == Tak(size=6)
    assert bg.load("tests.games:Nim", stones=3) == Nim(stones=3)
    assert [name_of(game) for game in (Achi(), Nim)] == ["achi", "tests.games:Nim"]


def test_an_installed_package_registers_a_game(register):
    register("nim = tests.games:Nim")
    assert "nim" in bg.games()
    assert bg.load("nim") == Nim()
    assert name_of(Nim()) == "nim"


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("tack", {}, "did you mean 'tak'"),
        ("chess", {}, "choose from tak, tapatan, achi, taki"),
        (5, {}, "5 is not a game"),
        ("tak", {"sise": 5}, "did you mean 'size'"),
        ("tak", {"size": 9}, "from 3 to 8, not 9"),
        ("tak", {"size": "5"}, "whole number"),
        ("tak", {"size": True}, "whole number"),
        ("taki", {"seats": 11}, "from 2 to 10, not 11"),
        ("achi", {"tokens": 5}, "3 or 4, not 5"),
        ("tapatan", {"jump": "yes"}, "true or false"),
        ("nowhere:Game", {}, "No module named 'nowhere'"),
        ("json:loads", {}, "is not a game"),
        ("boardgames:Game", {}, "does not define start"),
        ("tests.games:Graph", {}, "needs a value for its option 'nodes'"),
    ],
)
def test_what_cannot_be_built_names_the_cause(name, options, cause):
    with pytest.raises(bg.OptionError, match=cause):
        bg.load(name, **options)


def test_a_misspelled_keyword_of_a_users_class_gets_a_suggestion():
    with pytest.raises(bg.OptionError, match="did you mean 'stones'"):
        Nim(stone=3)


def test_games_are_frozen():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        Tak().size = 6


@pytest.mark.parametrize("name", bg.games())
def test_every_option_is_described_and_reads_back_what_it_writes(name):
    game = bg.load(name)
    for option in options_of(game).values():
        assert option.help
        for value in option.domain.example_values(values_of(game)[option.name]):
            assert option.parse(option.domain.format(value)) == value
