"""Records that a program puts together."""

import json
from copy import deepcopy

import attrs
import pytest

import boardgames as bg
from boardgames.tak import Tak, from_tps
from tests.records.helpers import through

RECORD = bg.Record.from_moves(Tak(size=3).start(), ["c3", "a1", "b1", "b2", "c1"], players="AB")


def test_from_moves_plays_and_checks_them():
    assert (RECORD.state.tps(), RECORD.outcome.reason) == ("x2,2/x,2,x/1,1,1 2 3", "road")
    with pytest.raises(bg.IllegalMoveError):
        bg.Record.from_moves(RECORD.start, ["a1", "a1"])
    with pytest.raises(bg.OptionError, match="1 player for 2 seats"):
        bg.Record.from_moves(RECORD.start, [], players=["A"])


def test_tags_may_be_a_mapping(tmp_path):
    again = through(tmp_path / "game.json", attrs.evolve(RECORD, tags={"Round": 2}))
    assert again.tags == (("Round", "2"),)


def test_a_copy_with_fewer_moves_has_their_state_and_no_result():
    ended = attrs.evolve(RECORD, tags={"Result": "R-0", "Site": "home"}, declared="R-0")
    cut = attrs.evolve(ended, moves=ended.moves[:3])
    assert cut.state.tps() == "x2,2/x3/1,1,x 2 2"
    assert (cut.outcome, cut.declared, cut.tags) == (None, "", (("Site", "home"),))
    assert attrs.evolve(cut, moves=[*cut.moves, "b2", "c1"], tags=()) == RECORD


def test_a_copy_with_another_start_is_played_from_it():
    copy = attrs.evolve(RECORD, start=from_tps("x3/x3/x3 2 1"), moves=RECORD.moves[:1])
    assert (copy.state.tps(), copy.outcome) == ("x2,1/x3/x3 1 2", None)


def test_a_copy_checks_its_moves():
    with pytest.raises(bg.IllegalMoveError, match="the game is over"):
        attrs.evolve(RECORD, moves=RECORD.moves * 2)


def test_the_notes_on_moves_that_are_cut_off_go_into_a_branch():
    noted = attrs.evolve(RECORD, notes={1: bg.Note("first"), 5: bg.Note("last")})
    cut = attrs.evolve(noted, moves=noted.moves[:3])
    assert cut.notes == {1: bg.Note("first")}
    assert cut.branches == (bg.Branch(at=3, moves=RECORD.moves[3:], notes={2: bg.Note("last")}),)


def test_a_copy_with_the_same_moves_keeps_a_result_that_no_state_has():
    live = bg.LiveGame(Tak())
    live.play("a1")
    live.resign(1)
    for copy in (attrs.evolve(live.record, seed=3), attrs.evolve(live.record, moves=["a1"])):
        assert copy.outcome.reason == "resignation"


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("game.json", {"branches": (bg.Branch(at=9, moves=()),)}, "could not be read back"),
        ("game.ptn", {"branches": (bg.Branch(at=1, moves=("c3",)),)}, "could not be read back"),
        ("game.svg", {}, "a picture cannot hold a game"),
    ],
)
def test_what_would_read_back_wrong_is_not_written(name, changes, cause, tmp_path):
    with pytest.raises(bg.RecordError, match=cause):
        bg.write_records(tmp_path / name, attrs.evolve(RECORD, **changes))
    assert not any(tmp_path.iterdir())


def test_a_misspelled_option_is_refused_whatever_the_format(tmp_path):
    bg.write_records(tmp_path / "game.json", RECORD)
    with pytest.raises(bg.OptionError, match="did you mean 'size'"):
        next(bg.read_records(tmp_path / "game.json", sise=3))


def test_a_record_is_drawn_with_its_last_move_and_players():
    assert bg.svg(RECORD) == bg.svg(RECORD.state, "c1", ["A", "B"]) != bg.svg(RECORD.state)
    assert bg.svg(RECORD, "b2") == bg.svg(RECORD.state, "b2", ["A", "B"])


def test_cutting_off_the_opening_keeps_the_result_and_the_later_notes():
    live = bg.LiveGame.resume(attrs.evolve(RECORD, moves=RECORD.moves[:4]))
    live.resign(0)
    whole = attrs.evolve(live.record, notes={1: bg.Note("early"), 3: bg.Note("late")})
    cut = attrs.evolve(whole, start=list(whole.states())[2], moves=whole.moves[2:])
    assert (cut.outcome, cut.notes) == (whole.outcome, {1: bg.Note("late")})
    assert attrs.evolve(whole, start=Tak(size=3, komi=1).start()).outcome == whole.outcome


def test_a_record_can_be_turned_into_a_dict():
    record = bg.play(bg.load("achi"), ["random", "random"], seed=1)
    assert json.dumps(attrs.asdict(record)) == json.dumps(attrs.asdict(deepcopy(record)))
