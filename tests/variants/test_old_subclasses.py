"""A subclass that uses the name of a newer hook or attribute for something else keeps working."""

import attrs
import pytest

import boardgames as bg
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan
from boardgames.testing import check_game
from tests.cli.running import run

RULE_NAMES = sorted({name for name in dir(bg.Rule) if name[0] != "_"} - set(dir(bg.Variant)))


def same_game(game, plain):
    ours, theirs = (bg.play(one, ["random"] * one.seats, seed=1) for one in (game, plain))
    assert (ours.moves, ours.outcome) == (theirs.moves, theirs.outcome)
    assert check_game(game, games=1, max_moves=20).games == 1
    assert bg.svg(ours) == bg.svg(theirs)


def subclass(parent, members):
    """As if it were defined in a function."""
    return type("Old", (parent,), {"__qualname__": "test.<locals>.Old", **members})


def fails(*arguments):
    raise AssertionError("a helper was taken for a hook")


def test_a_variant_s_helpers_are_not_taken_for_hooks():
    assert {"apply", "memory", "breaks", "sides"} <= set(RULE_NAMES)
    with pytest.warns(UserWarning, match="added"):
        old = subclass(bg.Variant, dict.fromkeys(RULE_NAMES, fails))
    same_game(old(Tak(size=3)), Tak(size=3))


@pytest.mark.parametrize("name", ["memory", "breaks", "sides", "cards", "board"])
@pytest.mark.parametrize("parent", [bg.Variant, Taki, Tapatan])
def test_an_option_may_have_such_a_name(parent, name):
    field = attrs.field(default=3, kw_only=True)
    old = attrs.frozen(subclass(parent, {name: field}))
    base = [Tapatan()] if parent is bg.Variant else []
    game = old(*base, **{name: 5})
    assert getattr(game, name) == 5
    same_game(game, base[0] if base else parent())


@pytest.mark.parametrize(("parent", "name"), [(Taki, "cards"), (Tapatan, "board")])
@pytest.mark.parametrize("value", [fails, property(fails), ("r1", "r3"), "text"])
def test_a_helper_or_constant_may_have_such_a_name(parent, name, value):
    same_game(subclass(parent, {name: value})(), parent())


@attrs.frozen
class CopiesTapatan(bg.Variant):
    base: bg.Game = Tapatan()
    extras = Tapatan.extras


@attrs.frozen
class CopiesTaki(bg.Variant):
    base: bg.Game = Taki(seats=2, rounds=1)
    extras = Taki.extras


@pytest.mark.parametrize("cls", [CopiesTapatan, CopiesTaki])
def test_a_variant_may_copy_the_extras_of_its_base(cls):
    same_game(cls(), cls().base)
    name = f"{__name__}:{cls.__name__}"
    assert " won " in run(f"play {name} -p random -p random --seed 1").output
    assert "Options" in run(f"rules {name}").output
