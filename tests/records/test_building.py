"""Records that a program puts together."""

import attrs
import pytest

import boardgames as bg
from boardgames.tak import Tak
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


@pytest.mark.parametrize(
    ("name", "record", "cause"),
    [
        ("game.json", attrs.evolve(RECORD, moves=RECORD.moves[:3]), "do not lead to"),
        ("game.json", attrs.evolve(RECORD, moves=RECORD.moves * 2), "do not lead to"),
        ("game.svg", RECORD, "a picture cannot hold a game"),
    ],
)
def test_what_would_read_back_wrong_is_not_written(name, record, cause, tmp_path):
    with pytest.raises(bg.RecordError, match=cause):
        bg.write_records(tmp_path / name, record)
    assert not any(tmp_path.iterdir())


def test_a_misspelled_option_is_refused_whatever_the_format(tmp_path):
    bg.write_records(tmp_path / "game.json", RECORD)
    with pytest.raises(bg.OptionError, match="did you mean 'size'"):
        next(bg.read_records(tmp_path / "game.json", sise=3))


def test_a_record_is_drawn_with_its_last_move_and_players():
    assert bg.svg(RECORD) == bg.svg(RECORD.state, "c1", ["A", "B"]) != bg.svg(RECORD.state)
    assert bg.svg(RECORD, "b2") == bg.svg(RECORD.state, "b2", ["A", "B"])
