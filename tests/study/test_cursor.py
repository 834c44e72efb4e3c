import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgames as bg
from boardgames.records.cursor import Cursor, rewound
from tests.records.helpers import notation, read
from tests.records.test_round_trips import records

any_records = st.sampled_from(bg.games()).flatmap(records)


def places(cursor):
    yield cursor
    for later in cursor.continuations():
        yield from places(later)


def lines_of(record):
    return sorted(tuple(map(str, one.moves)) for one in places(Cursor(record)))


@given(any_records)
def test_a_step_back_undoes_each_step_forward(record):
    for cursor in places(Cursor(record)):
        assert cursor.exists()
        assert cursor.step(-99) == Cursor(record)
        assert all(later.step(-1) == cursor for later in cursor.continuations())


@given(any_records, st.data())
def test_a_move_adds_at_most_one_place_and_a_cut_removes_just_what_follows(record, data):
    cursor = data.draw(st.sampled_from(list(places(Cursor(record)))))
    if moves := cursor.state.legal_moves():
        later = cursor.play(move := data.draw(st.sampled_from(moves)))
        assert later.moves == (*cursor.moves, move)
        is_new = all(one.moves != later.moves for one in cursor.continuations())
        assert lines_of(later.record) == sorted(
            lines_of(record) + [tuple(map(str, later.moves))] * is_new
        )
        assert (later.record.moves, later.record.outcome) == (record.moves, record.outcome)
        assert bg.loads(bg.dumps(later.record)) == later.record
    if cursor.path:
        earlier = cursor.cut()
        lost = [tuple(map(str, one.moves)) for one in places(cursor)]
        assert earlier.moves == cursor.moves[:-1]
        assert sorted(lines_of(earlier.record) + lost) == lines_of(record)


@given(any_records, st.data())
def test_rewinding_loses_no_move_and_no_note(record, data):
    def notes(one):
        found = ((tuple(map(str, at.moves)), at.note.comments) for at in places(Cursor(one)))
        return sorted(found)

    shorter = rewound(record, at := data.draw(st.integers(0, len(record.moves))))
    assert (shorter.moves, shorter.outcome) == (record.moves[:at], shorter.state.outcome())
    assert notes(shorter) == notes(record)


def test_a_move_past_the_end_is_a_branch_in_ptn_too():
    record = Cursor(read('[Size "5"] 1. a1 e5'), (), 2).play("c3").play("c4").record
    again = bg.loads(bg.dumps(record, "ptn"))
    assert (notation(again), notation(again.branches[0])) == ("a1 e5", "c3 c4")


def test_the_main_line_cannot_be_cut():
    with pytest.raises(bg.BoardGamesError, match="only branches"):
        Cursor(read('[Size "5"] 1. a1'), (), 1).cut()
