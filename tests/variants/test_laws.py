"""Every example and rule keeps the laws, alone and stacked."""

import pytest
from hypothesis import settings
from line_games import Shisima, Tsoro
from tak_variants import LayDown, NoWalls, PieRule
from taki_variants import DrawUntilPlayable, NewCards, PlayOn, Teams

import boardgames as bg
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.testing import LawError, check_game, variants
from tests.games import Nim
from tests.variants import rules
from tests.variants.rules import EXAMPLES, Custodial, Pass, SecretPoint

GAMES = settings().max_examples // 5
SMALL = Tak(size=4)
STACKS = [
    LayDown(PieRule(SMALL)),
    NoWalls(PieRule(Pass(SMALL))),
    Pass(Pass(SMALL)),
    rules.MustSpread(PieRule(LayDown(SMALL))),
    PieRule(Nim()),
    PieRule(Taki(seats=2, rounds=1)),
    PieRule(SecretPoint()),
    SecretPoint(PieRule(bg.load("achi"))),
    PieRule(Shisima()),
    PlayOn(DrawUntilPlayable(NewCards(hand_size=4))),
    Teams(DrawUntilPlayable(NewCards(rounds=2, hand_size=4))),
    Pass(Taki(rounds=1, edition="shafir116")),
    rules.FirstToTwo(PieRule(Tsoro())),
    PlayOn(rules.OddCards(hand_size=4, edition="shafir116", free_draw=False)),
]
OTHERS = [
    *(Pass, rules.LinePass, rules.HigherCarry, SecretPoint, Custodial, rules.Morris),
    *(rules.MustSpread, rules.SevensPassHands, rules.FlatsOnly, rules.OddCards, rules.FourInARow),
]


WHOLE_GAMES = ["kalah:Kalah", "pig:Pig"]
HOUSE_RULES = [f"house_rules:{name}" for name in ("NoCenterPlacement", "LowStacks", "MustPlay")]


@pytest.mark.parametrize("game", [*EXAMPLES, *HOUSE_RULES, *WHOLE_GAMES])
def test_an_example_passes_a_strict_check(game):
    assert check_game(game, games=GAMES, strict=True).longest > 2


@pytest.mark.parametrize("game", [*OTHERS, *STACKS], ids=str)
def test_the_laws_hold(game):
    report = check_game(game, games=GAMES, max_moves=150)
    assert report.longest > 2


def test_a_variant_has_the_laws_of_its_base_less_those_that_it_breaks():
    own = {"pieces_are_conserved", "tps_round_trips", "board_is_symmetric"}
    assert own <= set(check_game(NoWalls(PieRule(SMALL)), games=1, max_moves=2).laws)
    kept = check_game(NoWalls(Custodial()), games=1, max_moves=2).laws
    assert own & set(kept) == {"board_is_symmetric"}


def test_a_broken_law_of_the_base_says_how_to_declare_it():
    class Undeclared(Custodial):
        breaks = ()

    with pytest.raises(LawError, match=r"a law of Tak.* `breaks = \('pieces_are_conserved',\)`"):
        check_game(Undeclared(), games=20)


def test_a_misspelled_law_is_refused():
    class Typo(Custodial):
        breaks = ("pieces_conserved",)

    with pytest.raises(bg.OptionError, match="did you mean 'pieces_are_conserved'"):
        check_game(Typo(), games=1)


def test_a_guess_that_does_not_fit_is_found():
    class Forgets(SecretPoint):
        def guess(self, state, rng):
            return ("b2", "b2")

    with pytest.raises(LawError, match="does not fit"):
        check_game(Forgets(), games=2)


def test_a_failure_in_a_stack_of_other_bases_is_shrunk():
    def never_swaps(state):
        assert state.sides == (0, 1)

    with pytest.raises(LawError) as caught:
        check_game(variants(PieRule(bg.load("achi"))), [never_swaps], games=30)
    assert caught.value.game == PieRule(bg.load("achi"))
    assert caught.value.moves[1:] == ("swap",)
