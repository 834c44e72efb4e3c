import dataclasses

import attrs
import pytest

import boardgames as bg
from boardgames.tak import Tak
from boardgames.taki import Taki
from tests.games import Nim


@attrs.frozen
class Tuned(Nim):
    cap: int | None = bg.option(None, between=(0, 8))
    share: float = bg.option(0.5, between=(0, 1))


def test_a_number_can_be_off_or_a_fraction():
    assert [Tuned(cap=cap).cap for cap in (None, 0, 8)] == [None, 0, 8]
    assert Tuned(share=0.7).share == 0.7
    with pytest.raises(bg.OptionError, match="share must be a number from 0 to 1"):
        Tuned(share=1.5)


def test_a_default_out_of_bounds_is_refused_where_it_is_declared():
    with pytest.raises(bg.OptionError, match="the default must be a whole number from 2 to 8"):
        bg.option(1, between=(2, 8))


@pytest.mark.parametrize("decorator", [lambda cls: cls, dataclasses.dataclass(frozen=True)])
def test_an_option_outside_an_attrs_class_is_named(decorator):
    @decorator
    class Forgot(Nim):
        heaps: int = bg.option(2)

    with pytest.raises(bg.OptionError, match=r"Forgot needs @attrs\.frozen"):
        Forgot()


def test_a_game_made_from_another_keeps_its_choices_and_lets_defaults_follow():
    assert bg.load(Tak(komi=2), size=6) == Tak(size=6, komi=2, stones=30)
    assert bg.load(Taki, edition="shafir116").rounds == 1


def test_a_bounded_option_can_be_required_or_computed():
    @attrs.frozen
    class Open(Nim):
        required: int = bg.option(attrs.NOTHING, between=(1, 5))
        computed: int = bg.option(attrs.Factory(lambda: 3), between=(1, 5))

    assert Open(required=2).computed == 3
