import json

import pytest

from boardgames.tak import Tak
from tests.records.helpers import notation, read, refusal, results, through

TEXT = "P A5,P A1,P B1 W,P C3 C,M B1 A1 1,P E5,M A1 A3 1 1"
PLAYED = "a5 a1 Sb1 Cc3 b1< e5 2a1+11"


def row(**columns):
    return json.dumps({"size": 5, "notation": TEXT, "pieces": -1, "capstones": -1} | columns)


@pytest.mark.parametrize("text", [TEXT, TEXT.lower(), TEXT.replace(",", ",\n"), f"\n{TEXT},\n"])
def test_server_notation_as_text(text):
    assert notation(read(text, size=5)) == PLAYED


def test_the_text_needs_a_size():
    assert "give it with --size" in refusal(TEXT)


def test_a_row_keeps_every_column():
    record = read(row(komi=5, pieces=18, player_white="Ada", result="0-1", date=0, id=7))
    assert (notation(record), record.game) == (PLAYED, Tak(komi=2.5, stones=18))
    assert (record.players[0], record.outcome.scores) == ("Ada", (0, 1))
    assert (record.tag("Date"), record.tag("id")) == ("1970.01.01", "7")


def test_a_wrong_row_spoils_only_itself():
    (error, record), _ = results(f"{row(notation='P A1,M A1 A4 1')}\n{row()}\n")
    assert "line 1, game 1, ply 2: the drops of 'M A1 A4 1' do not lead" in str(error)
    assert notation(record) == PLAYED


def test_a_row_states_its_opening(tmp_path):
    record = read(row(size=6, notation="P A1,P F6,P C3", opening="double black stack"))
    assert record.state.tps() == "x5,1/x6/x6/x2,1,x3/x6/22,x5 2 2"
    assert through(tmp_path / "game.ptn", record).tag("Opening") == "double black stack"
    assert read(row(opening="swap")).game == read(row(opening="")).game == Tak()
    assert "opening must be" in refusal(row(opening="triple"))
