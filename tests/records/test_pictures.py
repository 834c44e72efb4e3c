from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgames as bg
from boardgames.tak import from_tps
from boardgames.taki import Taki
from boardgames.testing import states, variants
from tests.games import Nim
from tests.records.helpers import hostile_text


def tags_in(picture):
    return [element.tag for element in ElementTree.fromstring(picture).iter()]


@pytest.mark.parametrize("name", bg.games())
@given(data=st.data())
def test_names_cannot_change_what_is_drawn(name, data):
    state = data.draw(states(data.draw(variants(bg.load(name)))))
    names = [f"<b>{data.draw(hostile_text)}" for _ in range(state.game.seats)]
    assert tags_in(bg.svg(state, names=names)) == tags_in(state._repr_svg_())


def test_a_taki_picture_shows_one_seats_view():
    one, other = (
        Taki(seats=2).arrange(hands=[["r5"], [card]], top="r7") for card in ("g3", "king")
    )
    assert bg.svg(one) == bg.svg(other)
    assert bg.svg(one.view(1)) != bg.svg(other.view(1))


def test_a_tall_stack_stays_inside_its_picture():
    state = from_tps(f"{'12' * 45}C,x7/{'x8/' * 6}x8 1 60")
    root = ElementTree.fromstring(bg.svg(state))
    layers = [element for element in root if element.get("width") in ("10", "18")]
    assert len(layers) == 90
    assert min(float(layer.get("y")) for layer in layers) > 58


def test_a_game_without_a_picture_gets_its_text():
    assert "left=10" in bg.svg(Nim().start())
    assert Nim().start()._repr_svg_() is None
