"""Pinned options, and games that have games among their options."""

import json
import sys

import attrs
import pytest
from hypothesis import given
from tak_variants import LayDown, PieRule
from taki_variants import PlayOn, Teams

import boardgames as bg
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Achi, Tapatan
from boardgames.testing import variants
from tests.cli.running import reports, run, words


@attrs.frozen
class Delegating(bg.Game):
    """A game that is no variant, and hands everything to another."""

    inner: bg.Game = Tak()
    seats = 2

    def start(self, seed=None):
        return DelegatingState(self, self.inner.start(seed))


@attrs.frozen
class DelegatingState(bg.State):
    game: bg.Game
    inner: bg.State
    player = property(lambda self: self.inner.player)

    def legal_moves(self):
        return self.inner.legal_moves()

    def apply_unchecked(self, move):
        return attrs.evolve(self, inner=self.inner.apply(move))

    def outcome(self):
        return self.inner.outcome()


@attrs.frozen
class Several(Delegating):
    spare: bg.Game = Tak(size=6)
    later: tuple = (Tapatan(), Achi())
    komi: int = 1


@attrs.frozen
class WithBase(Delegating):
    base: bg.Game = Achi()


@pytest.mark.parametrize(
    ("default", "pins"),
    [
        (Tak(), {"stones": (30, 30)}),
        (Tak(), {"stones": [20, 21]}),
        (Taki(), {"card_points": {"king": 50}}),
    ],
    ids=str,
)
def test_a_pin_may_be_written_in_any_form_of_the_option(default, pins):
    @attrs.frozen
    class Mine(bg.Variant):
        base: bg.Game = bg.pinned(default, **pins)

    assert Mine().base == bg.load(Mine, **pins).base == bg.load(default, **pins)


def test_a_base_at_its_default_is_given_the_pinned_value():
    assert PlayOn(Taki(seats=3)).base == Taki(seats=3, rounds=1)


def test_a_base_that_chose_another_value_is_refused():
    with pytest.raises(bg.OptionError, match=r"Teams needs seats=4, and Taki\(seats=3\) has 3"):
        Teams(Taki(seats=3))
    with pytest.raises(bg.OptionError, match="Teams pins seats to 4, so it cannot be 3"):
        bg.load(Teams, seats=3)
    with pytest.raises(bg.OptionError, match="did you mean 'seats'"):
        bg.pinned(Taki(), seat=4)


def test_a_pinned_option_has_no_flag():
    text = run("play taki_variants:Teams --help").output
    assert ("--seats" in text, "--hand-size" in text) == (False, True)


@given(variants(Teams(PlayOn())))
def test_a_pinned_option_is_not_varied(game):
    assert (game.seats, game.rounds, game.scoring) == (4, 1, "points")


@pytest.mark.parametrize(
    "game",
    [
        Delegating(Tak(size=3, komi=1)),
        Delegating(Achi(jump=True)),
        Delegating(PieRule(LayDown(Tak(size=3)))),
        PieRule(Delegating(Delegating(Tapatan()))),
        PieRule(PieRule(WithBase(Tapatan(), Tak(size=4)))),
        Several(Tak(size=3), Tapatan(), (Achi(misere=True),), 4),
    ],
    ids=str,
)
def test_a_game_among_the_options_is_saved(game):
    record = bg.play(game, ["random"] * 2, seed=1, max_moves=30)
    assert bg.loads(bg.dumps(record)) == record


def test_a_game_among_the_options_gives_its_flags(tmp_path):
    path = tmp_path / "game.json"
    flags = "--inner-size 3 --spare-size 4 --komi 2 --inner-komi 1 -p random -p random --json"
    assert reports(f"play {__name__}:Several {flags} --save {path}")
    assert bg.loads(path.read_text()).game == Several(Tak(size=3, komi=1), Tak(size=4), komi=2)
    assert "--size" in words(run(f"play {__name__}:Delegating --help").output)


@given(variants(Delegating))
def test_such_a_game_is_not_varied_unasked(game):
    assert game == Delegating()


def test_a_game_within_a_file_is_not_imported(tmp_path, monkeypatch):
    (tmp_path / "never_imported.py").write_text("from boardgames.tak import Tak")
    monkeypatch.syspath_prepend(tmp_path)
    data = json.loads(bg.dumps(bg.play(Delegating(), ["random"] * 2, max_moves=1)))
    data["games"]["inner"]["game"] = "never_imported:Tak"
    with pytest.raises(bg.RecordError, match="never_imported"):
        bg.loads(json.dumps(data))
    assert "never_imported" not in sys.modules
