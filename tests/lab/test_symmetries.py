from types import MappingProxyType

import attrs
import pytest
from hypothesis import given
from line_games import Picaria, Shisima, TantFant, Tsoro
from tak_variants import NoWalls, PieRule

import boardgames as bg
from boardgames.analysis import solve, symmetries
from boardgames.core.seating import seated
from boardgames.tak import Tak, from_tps
from boardgames.tapatan import Board, LineGame, Tapatan
from boardgames.testing import LawError, check_game, states, variants
from tests.lab import broken, mistakes
from tests.variants.rules import FourInARow


class Ring(LineGame):
    """Six points in a circle around a seventh, drawn anyhow."""

    board = Board(
        points={name: (x, x * x % 5) for x, name in enumerate("oabcdef")},
        paths=["a o d", "b o e", "c o f", "a b", "b c", "c d", "d e", "e f", "f a"],
    )


class Scattered(LineGame):
    """Its twelve idle points could be exchanged in 479 million ways."""

    board = Board(points={f"p{x}": (x % 5, x // 5) for x in range(15)}, paths=["p0 p1 p2"])


class SymmetricPie(PieRule):
    extras = mistakes.BASE_SYMMETRIES


class SymmetricNoWalls(NoWalls):
    extras = mistakes.BASE_SYMMETRIES


@attrs.frozen
class CopiesTheExtras(mistakes.AllCornersButOne):
    extras = Tapatan.extras


COUNTS = [
    *((Tak(size=3), 8), (Tapatan(), 8), (Tapatan(center_opening=False), 8), (Picaria(), 8)),
    *((Tsoro(), 2), (Shisima(), 2), (TantFant(), 2), (FourInARow(), 1), (Ring(), 12)),
    *((Scattered(), 24), (SymmetricNoWalls(SymmetricPie(Tak(size=3))), 8)),
    *((NoWalls(), 0), (SymmetricNoWalls(PieRule()), 0), (CopiesTheExtras(), 0)),
    (broken.Race(), 0),
]


@pytest.mark.parametrize(("game", "count"), COUNTS, ids=lambda value: str(value)[:30])
def test_a_game_has_its_symmetries_and_they_keep_the_law(game, count):
    assert len(symmetries(game)) == count
    check_game(game, games=3, max_moves=40)


def test_tak_s_are_named_as_they_act():
    state = from_tps("x3/x3/x,2S,12C 1 3", capstones=1).without_history()
    boards = {one.name: one.state(state).tps().split()[0] for one in symmetries(state.game)}
    assert boards == {
        "unchanged": "x3/x3/x,2S,12C",
        "mirrored left to right": "x3/x3/12C,2S,x",
        "mirrored top to bottom": "x,2S,12C/x3/x3",
        "turned by a half": "12C,2S,x/x3/x3",
        "mirrored in the rising diagonal": "12C,x2/2S,x2/x3",
        "turned clockwise": "x3/2S,x2/12C,x2",
        "turned counterclockwise": "x2,12C/x2,2S/x3",
        "mirrored in the falling diagonal": "x3/x2,2S/x2,12C",
    }


@given(states(variants(Tak), max_moves=200))
def test_a_mirrored_board_is_the_one_that_its_mirrored_tps_gives(state):
    position = state.without_history()
    rows, turn = position.tps().split(" ", 1)
    mirrored = state.game.read_position(f"{'/'.join(rows.split('/')[::-1])} {turn}")
    assert symmetries(state.game)[2].state(position)._board == mirrored._board


def test_the_tallest_stack_is_turned_whole():
    state = from_tps(f"{'12' * 70}S,x2/x3/x3 1 2", stones=80)
    assert symmetries(state.game)[1].state(state).stack("c3") == state.stack("a3")


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        *((Tapatan(), moves) for moves in ("", "b2", "a1", "b1", "a1 b1", "a1 c3")),
        *((game, "") for game in (Tsoro(), Ring(), Tak(size=3, stones=2, no_progress=2))),
        (SymmetricPie(Tapatan()), ""),
    ],
    ids=str,
)
def test_the_solver_finds_the_same_with_them_as_without(game, moves):
    states = game.start(), bg.Variant(game).start()
    for move in moves.split():
        states = [state.apply(move) for state in states]
    with_them, without = map(solve, states)
    swaps = isinstance(game, PieRule)
    assert with_them.positions == without.positions
    for position in without._numbers:
        assert with_them.value(seated(position.base) if swaps else position.base) == without.value(
            position
        )
    assert with_them.move_values() == without.move_values()


def test_a_position_whose_image_alone_was_reached_is_not_in_the_solution():
    start = Tapatan().start()
    assert start.apply("c3") not in solve(start.apply("a1"))


class OneCornerWins(Tapatan):
    """It inherits the extra, but not the rules. Its laws are its own."""

    extras = MappingProxyType({**Tapatan.extras, "laws": f"{__name__}:NO_LAWS"})

    def start(self, seed=None):
        return _OneCornerWins(self, 0, 0, 0)


NO_LAWS = ()


class _OneCornerWins(type(Tapatan().start())):
    def legal_moves(self):
        return () if self.owner("c3") is not None else super().legal_moves()

    def outcome(self):
        holder = self.owner("c3")
        return super().outcome() if holder is None else bg.Outcome.shared_by([holder], 2, "corner")


def test_a_subclass_with_its_own_states_is_solved_without_its_parent_s():
    assert list(map(str, solve(OneCornerWins()).best_moves())) == ["c3"]
    assert "board_is_symmetric" not in check_game(OneCornerWins(), games=3).laws


def generators(game):
    return symmetries(Tapatan())[:3]


def test_a_list_that_is_not_whole_is_found():
    class Partial(Tapatan):
        extras = MappingProxyType({"symmetries": f"{__name__}:generators"})

    with pytest.raises(LawError, match="list them all"):
        check_game(Partial(), games=5)
