import pickle
from random import Random

import attrs
import pytest

import boardgames as bg
from boardgames.analysis import perft
from boardgames.players import MinimaxPlayer, RandomPlayer
from boardgames.tak import Tak
from boardgames.taki import Taki
from tests.games import Nim


@attrs.frozen
class NoWalls(bg.Variant):
    base: bg.Game = Tak(size=4)

    def allows(self, state, move):
        return move.piece != "wall"


@attrs.frozen
class FlatRace(bg.Variant):
    base: bg.Game = NoWalls()
    goal: int = bg.option(3, "Flats to win.", between=(2, 9))

    def outcome(self, state):
        ahead = [seat for seat, flats in enumerate(state.base.flats()) if flats >= self.goal]
        return bg.Outcome.shared_by(ahead, 2, "race") if ahead else None


class NoKings(bg.Variant):
    def allows(self, state, move):
        return move.card != "king"


def test_a_variant_restricts_the_moves_and_says_so():
    state = NoWalls().start().apply("a1").apply("d4")
    assert len(state.legal_moves()) == len(state.base.legal_moves()) - 14
    with pytest.raises(bg.IllegalMoveError, match="NoWalls does not allow it"):
        state.apply("Sb2")
    with pytest.raises(bg.IllegalMoveError, match="a1 is taken"):
        state.apply("a1")


def test_a_variant_does_not_inherit_extras_that_assume_the_base_rules():
    assert perft(Tak(size=4).start(), 3) - perft(NoWalls().start(), 3) == 16 * 15 * 14


def test_variants_nest_and_decide_the_outcome():
    record = bg.play(FlatRace(), [MinimaxPlayer(depth=3), RandomPlayer()], seed=1)
    assert record.outcome == bg.Outcome((1, 0), "race")
    assert record.state.legal_moves() == ()
    assert pickle.loads(pickle.dumps(record.state)) == record.state


def test_a_variant_takes_the_options_of_its_bases():
    game = bg.load(f"{__name__}:FlatRace", size=6, goal=5)
    assert game == FlatRace(NoWalls(Tak(size=6)), goal=5)


def test_a_variant_that_leaves_no_move_is_drawn():
    class Stuck(bg.Variant):
        def allows(self, state, move):
            return False

    assert Stuck(Nim()).start().outcome() == bg.Outcome((0.5, 0.5), "blocked")


def test_a_variant_of_a_game_with_secrets_keeps_them():
    game = NoKings(Taki(seats=2))
    state = game.read_position("r5 king g1 / g3 | r7 | b1 | 0")
    view = state.view(0)
    assert [str(move) for move in view.legal_moves()] == ["r5"]
    assert view == game.read_position("r5 king g1 / y9 | r7 | b4 | 5").view(0)
    assert view.sample(Random(1)).view(0) == view
    assert state.view(1).legal_moves() == ()


def test_a_variant_needs_a_game_to_wrap():
    with pytest.raises(bg.OptionError, match="is not one"):
        NoKings(Taki)
    with pytest.raises(bg.OptionError, match="does not say which game it changes"):
        bg.load(f"{__name__}:NoKings")
