"""The public edits of each game's states."""

from collections import Counter
from contextlib import suppress
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st
from line_games import Picaria
from tak_variants import PieRule

import boardgames as bg
from boardgames.tak import Piece, Tak, TakMove
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan
from boardgames.testing import states
from tests.variants.rules import after, deal, legal

TAK = after(Tak().start(), "a1 e5")
LINE = after(Tapatan().start(), "a1 b2")
TAKI = deal(Taki(seats=3), "r1 r3 rtaki", "b1 b3", "y1", draw="g1 g3")
JUNK = st.sampled_from([None, -1, 2**70, 1.5, "", "z9", "12S1", b"a1", [], [None], {}, object()])


def test_tak_edits_change_only_what_they_name():
    edited = TAK.with_stack("c3", [Piece(1, "flat"), Piece(0, "wall")])
    assert edited == TAK.with_stack("c3", "21S")
    assert (edited.tps(), edited.reserve(0)) == ("x4,1/x5/x2,21S,x2/x5/2,x4 1 2", TAK.reserve(0))
    assert edited.with_stack("c3", ()) == TAK
    assert TAK.with_turn(1).tps() == "x4,1/x5/x5/x5/2,x4 2 2"
    assert tuple(TAK.with_reserve(0, capstones=0).reserve(0)) == (20, 0)
    assert "Cc3" not in legal(TAK.with_reserve(0, capstones=0))


def test_an_edit_makes_and_unmakes_an_ending():
    road = TAK
    for square in "e1", "e2", "e3", "e4":
        road = road.with_stack(square, "1")
    assert road.outcome().reason == "road"
    assert road.resumed().outcome() is None
    assert road.with_stack("e2", "1S").outcome() is None
    assert TAK.with_reserve(1, 0, 0).outcome().reason == "flats"
    line = LINE.with_token("b1", 0).with_token("c1", 0)
    assert (line.scores(), line.with_token("c1", None).outcome()) == ((1, 0), None)


def test_a_double_road_goes_to_the_seat_that_made_it():
    start = Tak(size=3).read_position("2,1,x/2,1,x/21,x2 1 8")
    moved = start.apply("a1>")
    edited = start.with_stack("a1", "2").with_stack("b1", "1").with_stack("c3", "2")
    for state in moved.with_turn(0), moved.with_stack("c3", "2").with_turn(0), edited.with_turn(1):
        assert state.scores() == (1, 0)
    assert moved.resumed().with_turn(0).player == 0


@given(states(Tak(size=4, repetitions=2), max_moves=60))
def test_under_the_usual_limit_spreads_are_the_game_s_own(state):
    assert set(state.spreads(4)) == {move for move in state.legal_moves() if move.direction}
    for move in state.spreads(4):
        assert state.after_spread(move) == state.apply(move)


def test_a_higher_carry_flattens_a_wall_only_with_a_lone_capstone():
    state = Tak(size=3, capstones=1).read_position("x3/2S,x2/2121C,x,2S 1 6")
    longest = [move for move in state.spreads(8) if sum(move.drops) == 4]
    assert sorted(map(str, longest)) == ["4a1>", "4a1>31"]
    assert state.after_spread(TakMove("4a1>31", 3)).tps() == "x3/2S,x2/x,212,21C 2 6"


def test_a_token_returns_to_its_reserve_unless_it_is_taken_out():
    lifted = LINE.with_token("b2", None)
    assert (lifted.reserve(1), lifted.with_reserve(1, 2).reserve(1)) == (3, 2)
    assert LINE.with_token("b2", 0).reserve(0) == 1
    assert "a1-a2" in legal(LINE.with_reserve(0, 0))


def test_taki_edits():
    assert TAKI.after_drawing(2, 2).hands[2] == ("y1", "g1", "g3")
    assert legal(TAKI.with_debt(3)) == ["draw"]
    assert len(TAKI.with_debt(3).apply("draw").hands[0]) == 6
    assert TAKI.with_points([5, 0, -1]).points() == (5, 0, -1)
    assert TAKI.with_direction(-1).apply("r1").player == 2
    assert legal(TAKI.with_turn(1).with_color("b")) == ["b1", "b1!", "b3", "b3!"]
    turned = TAKI.with_cards(pile=TAKI.pile[1:], discards=[*TAKI.discards, "g1"])
    assert (turned.top, turned.color, turned.face) == ("g1", "g", "1")


def test_a_seat_whose_hand_is_emptied_goes_out():
    state = deal(Taki(seats=2, rounds=1), "r1 r3", "b1")
    assert state.with_cards(hands=[["r1", "r3", "b1"], []]).outcome().winners == (1,)


def test_a_seat_that_is_passed_an_empty_hand_goes_out():
    state = deal(Taki(seats=2, rounds=1), "r+", "b1").apply("r+")
    assert state.with_cards(hands=state.hands[::-1]).outcome().winners == (1,)


def test_an_edit_of_a_variant_s_state_keeps_its_memory_and_seats():
    edited = after(PieRule().start(), "a1 swap").with_stack("c3", "1")
    assert (edited.game, edited.sides, edited.top("c3").seat) == (PieRule(), (1, 0), 0)


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda: TAK.with_stack("f1", "1"), "'f1' is not a square"),
        (lambda: TAK.with_stack("a1", "1S2"), "only its top can be a wall"),
        (lambda: TAK.with_stack("a1", Piece(0, "flat")), "holds pieces such as"),
        (lambda: TAK.with_stack("a1", [Piece(2, "flat")]), "holds pieces such as"),
        (lambda: TAK.with_stack("a1", "1" * 200), "at most 170 pieces"),
        (lambda: TAK.with_reserve(0, 81), "stones"),
        (lambda: TAK.with_reserve(0, capstones=-1), "capstones"),
        (lambda: TAK.with_turn(2), "seat"),
        (lambda: TAK.spreads(9), "the carry limit must be a whole number from 0 to 8"),
        (lambda: TAK.after_spread(TakMove("2e5<", 5)), "no spread that fits"),
        (lambda: TAK.after_spread(TakMove("h8<", 5)), "no spread that fits"),
        (lambda: TAK.after_spread(TakMove("c3", 5)), "no spread that fits"),
        (lambda: TAKI.with_points([1, 2]), "3 whole numbers"),
        (lambda: LINE.with_token("d4", 0), "they are a1 to c3"),
        (lambda: LINE.with_token("a2", 2), "seat"),
        (lambda: LINE.with_reserve(0, 3), "the reserve"),
        (lambda: TAKI.with_cards(pile=TAKI.pile[1:]), r"lacks \['g1'\]"),
        (lambda: TAKI.with_cards(pile=[*TAKI.pile, "r1"]), r"has \['r1'\] too many"),
        (lambda: TAKI.with_cards(hands=TAKI.hands[:2]), "2 hands for 3 seats"),
        (lambda: TAKI.with_cards(hands=["r1", "b1", "y1"]), "a list of names"),
        (lambda: TAKI.with_cards(pile=["r2"]), "'r2'"),
        (lambda: TAKI.with_cards(pile=[*TAKI.pile, "r7"], discards=[]), "need a top card"),
        (lambda: TAKI.with_cards(hands=[chain(*TAKI.hands), [], []]), "only one hand"),
        (lambda: TAKI.with_debt(-1), "a debt"),
        (lambda: TAKI.with_direction(0), "1 or -1"),
        (lambda: TAKI.with_color("red"), "one of r y g b"),
        (lambda: TAKI.apply("rtaki").with_color("b"), "inside a run"),
        (lambda: TAKI.with_turn(3), "seat"),
        (lambda: deal(Taki(seats=2, rounds=1), "r1", "b1").apply("r1").with_debt(2), "is over"),
    ],
)
def test_a_bad_edit_names_its_cause(edit, complaint):
    with pytest.raises(bg.EditError, match=complaint):
        edit()


def edits(**arguments):
    """The name of an edit and its arguments, of which any may be nonsense."""
    return st.one_of(
        st.tuples(st.just(name), st.tuples(*(st.one_of(one, one, one, JUNK) for one in values)))
        for name, values in arguments.items()
    )


def edited(state, data, possible):
    """Edits and moves in any order. Only `EditError` may be raised."""
    for name, arguments in data.draw(st.lists(possible, min_size=5, max_size=25)):
        with suppress(bg.EditError):
            state = getattr(state, name)(*arguments)
        assert state.is_terminal() == (not state.legal_moves()) == (state.outcome() is not None)
        if state.legal_moves() and data.draw(st.booleans()):
            state = state.apply(data.draw(st.sampled_from(state.legal_moves())))
        bg.svg(state.view(0))
        yield state


@given(st.integers(3, 8).flatmap(lambda size: states(Tak(size=size), max_moves=30)), st.data())
def test_the_core_and_the_engine_work_on_any_edited_board(start, data):
    seats = st.integers(0, 1)
    stacks = st.from_regex(r"([12]{1,4}|[12]{60,120})[SC]?|", fullmatch=True)
    possible = edits(
        with_stack=[st.sampled_from(start.game.squares), stacks],
        with_reserve=[seats, st.sampled_from([0, 1, 5, 80]), st.integers(0, 5)],
        with_turn=[seats],
        resumed=[],
    )

    def pieces(state):
        stacked = sum(len(state.stack(square)) for square in state.game.squares)
        return stacked + sum(chain(state.reserve(0), state.reserve(1)))

    for state in edited(start, data, possible):
        assert all(pieces(state.apply(move)) == pieces(state) for move in state.legal_moves()[::9])
        if state.legal_moves() and not state._board.ending():
            assert bg.best_move(state, "engine:nodes=300") in state.legal_moves()


@given(states(Picaria(jump=True), max_moves=10), st.data())
def test_any_edited_line_game_can_be_played(start, data):
    seats, points = st.integers(0, 1), list(start.game.board.points)
    possible = edits(
        with_token=[st.sampled_from(points), seats],
        with_reserve=[seats, st.integers(0, 3)],
        with_turn=[seats],
        resumed=[],
    )
    for state in edited(start, data, possible):
        for move in state.legal_moves():
            assert not move.target or state.owner(move.target) is None
            assert not move.origin or state.owner(move.origin) == state.player


@given(states(Taki(edition="shafir116", rounds=1, hand_size=3), max_moves=20), st.data())
def test_no_edit_of_taki_loses_a_card(start, data):
    seats = st.integers(0, 3)
    possible = edits(
        after_drawing=[seats, st.sampled_from([0, 1, 3, 200])],
        with_debt=[st.integers(0, 5)],
        with_direction=[st.sampled_from([1, -1])],
        with_color=[st.sampled_from("rygb"), st.sampled_from([None, "5", "taki"])],
        with_turn=[seats],
        resumed=[],
    )
    for state in edited(start, data, possible):
        assert Counter(chain(*state.hands, state.pile, state.discards)) == Counter(state.game.deck)
        assert state.is_terminal() or state.player not in state.out
