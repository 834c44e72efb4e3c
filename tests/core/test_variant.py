import pickle
from random import Random

import attrs
import pytest

import boardgames as bg
from boardgames.analysis import perft, solve
from boardgames.arena import match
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


def test_an_option_that_a_base_has_too_is_refused():
    """A record has one value for each name, and would give it to both."""

    @attrs.frozen
    class Clashes(bg.Variant):
        size: int = bg.option(3)

    for base in (Tak(), NoWalls()):
        with pytest.raises(bg.OptionError, match="both have an option 'size'"):
            Clashes(base)


@pytest.mark.parametrize("name", ["allows", "has_chance"])
def test_an_option_cannot_take_a_name_of_the_protocol(name):
    with pytest.raises(bg.OptionError, match=f"cannot have an option '{name}'"):
        attrs.make_class("Clashes", {name: bg.option(True)}, (bg.Variant,), frozen=True)


def test_a_class_in_place_of_the_base_is_refused_when_the_field_is_redefined():
    with pytest.raises(bg.OptionError, match="is not one"):
        NoWalls(Tak)


def test_a_variant_can_say_why_to_a_state_and_to_a_view():
    class Explains(NoKings):
        def why_illegal(self, state, move):
            return f"no King may cover {state.top}"

    state = Explains(Taki(seats=2)).read_position("r5 king g1 / g3 | r7 | b1 | 0")
    for asked in (state, state.view(0)):
        with pytest.raises(bg.IllegalMoveError, match="no King may cover r7"):
            asked.check_move("king")


def test_applying_a_move_asks_the_hook_about_that_move_alone():
    asked = []

    class Counts(bg.Variant):
        def allows(self, state, move):
            asked.append(str(move))
            return True

    Counts(Tak()).start().apply("c3")
    assert asked == ["c3"]


def test_no_move_follows_a_variants_own_ending():
    state = bg.play(FlatRace(), [RandomPlayer()] * 2, seed=1).state
    with pytest.raises(bg.IllegalMoveError, match="the game is over"):
        state.apply(state.base.legal_moves()[0])


def test_an_ending_must_be_an_outcome():
    class NamesTheWinner(bg.Variant):
        def outcome(self, state):
            return 0

    with pytest.raises(bg.BoardGamesError, match="gave 0, not an Outcome"):
        NamesTheWinner(Nim()).start().legal_moves()


def test_a_clash_is_not_saved_even_if_construction_let_it_through(tmp_path):
    @attrs.frozen
    class Unchecked(bg.Variant):
        size: int = bg.option(3)

        def __attrs_post_init__(self):
            pass

    record = bg.Record.from_moves(Unchecked(Tak(size=4)).start(), [])
    with pytest.raises(bg.OptionError, match="both have an option 'size'"):
        bg.write_records(tmp_path / "game.json", record)


@pytest.mark.parametrize(
    ("name", "hook"),
    [("allow", "allows"), ("allowed", "allows"), ("outcomes", "outcome"), ("evalute", "evaluate")],
)
def test_a_misspelled_hook_gets_one_warning(name, hook):
    with pytest.warns(match=f"Mine.{name} is no hook; did you mean '{hook}'") as caught:
        mine = attrs.frozen(type("Mine", (bg.Variant,), {name: lambda self, state: None}))
    assert [warning.filename for warning in caught] == [__file__]
    assert mine(Nim()).start().legal_moves() == Nim().start().legal_moves()


def test_a_helper_may_resemble_a_hook_that_is_in_use_or_be_private():
    class Mine(NoKings):
        def allowed(self): ...
        def _outcomes(self): ...
        def tallest(self): ...

    assert Mine(Taki()).start(1).legal_moves()


@pytest.mark.parametrize("scores", [(1, -1), (2, -1), (0, 0), (1,), (1, 0, 0)])
@pytest.mark.parametrize(
    "use",
    [
        solve,
        lambda game: bg.play(game, [RandomPlayer()] * 2),
        lambda game: match(game, ["random"] * 2, games=2),
    ],
)
def test_scores_that_are_no_shares_are_refused(scores, use):
    class Miscounted(bg.Variant):
        def outcome(self, state):
            return state.outcome() and bg.Outcome(scores, "miscounted")

    with pytest.raises(bg.BoardGamesError, match="scores are shares of the win"):
        use(Miscounted(Nim()))
