import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from textwrap import wrap
from urllib.parse import quote

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lzstring import LZString

import boardgames as bg
from boardgames.records.formats import read_source
from boardgames.records.source import Source
from boardgames.tak import Tak, from_tps
from boardgames.tak.ptn import links
from tests.cli.running import reports, run
from tests.engine.test_tinue import QUIET
from tests.records.helpers import notation, read, refusal, results
from tests.records.test_round_trips import meaning, records
from tests.study.conftest import INPUTS

LINK = (INPUTS / "link.txt").read_text().strip()
ROW = json.loads((INPUTS / "row.jsonl").read_text())
FIRST, SECOND = "x3/x,2,x/1,x2 1 2", "x4/x,2121S,x2/x4/1,12,x2 2 12"


def positions(text):
    found, warned = results(text)
    assert not warned
    return [str(one) if isinstance(one, Exception) else one.start.tps() for one in found]


@pytest.mark.parametrize("width", range(10, 25))
def test_a_tps_may_be_wrapped_anywhere_in_its_board(width):
    board, rest = SECOND.split(" ", 1)
    text = "\n".join(board[at : at + width] for at in range(0, len(board), width)) + f" {rest}"
    assert from_tps(text).tps() == SECOND
    assert positions(f"{FIRST}\n{text}\n{FIRST}") == [FIRST, SECOND, FIRST]
    assert positions(f'[TPS "{text}"]') == [SECOND]


@pytest.mark.parametrize(
    "form", ["{}\n", "{}\r\n\r\n", '[TPS "{}"]\n', '"{}"\n', "TPS: {}\n", "“{}”\n", "  {}  \n"]
)
def test_a_file_of_many_positions(form):
    assert positions(form.format(FIRST) + form.format(SECOND.upper())) == [FIRST, SECOND]


def test_the_words_beside_a_position_become_its_comments():
    (first, second), _ = results(f"# Easy\n3\tb1\t{FIRST}\n{SECOND} ; from a game\n")
    assert first.notes[0].comments == ("Easy", "3 b1")
    assert (second.start.tps(), second.notes[0].comments) == (SECOND, ("from a game",))


def test_a_broken_position_spoils_only_itself():
    first, broken, last = positions(f"{FIRST}\nx3/x3/x3\n{SECOND}")
    assert (first, last) == (FIRST, SECOND)
    assert "line 2, game 2: cannot read the TPS" in broken


def test_a_wrapped_move_number_is_not_taken_for_part_of_a_stack():
    with pytest.raises(bg.NotationError):
        from_tps("x3/x3/x2,2 1 1\n2")


@pytest.mark.parametrize(
    "text",
    [
        f"<{LINK}>",
        f"{LINK}&name=IoUQ&showPTN=true",
        f"{LINK}?utm_source=chat",
        LINK.removeprefix("https://"),
        LINK.replace("ninja/", "ninja/#/"),
        "\n".join(wrap(LINK, 30)),
        "https://ptn.ninja/" + quote('[Size "3"]\n1. c3 a1 2. b1 b2 3. c1 R-0'),
    ],
)
def test_a_link_as_it_is_passed_around(text):
    assert notation(read(text)) == "c3 a1 b1 b2 c1"


def packed(text):
    return f"https://ptn.ninja/{LZString.compressToEncodedURIComponent(text)}"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("https://ptn.ninja/s/Ab3xY", "short link holds no game, and nothing is fetched"),
        ("https://ptn.ninja/", "holds no game"),
        (LINK[:-9], "cut short"),
        ("https://ptn.ninja/" + "A" * 12_001, "may have 12,000 characters"),
        (packed("{" + "a" * 250_000), "may unpack to 250,000 characters"),
        (packed('[Size "3"] 1. a1 a1'), "ply 2: Black's move 1"),
    ],
    ids=lambda value: value[:30],
)
def test_a_link_that_cannot_be_read(link, cause):
    assert cause in refusal(link)
    assert cause in run(["replay", link], status=2).stderr


@given(st.text("ABab019$+-", min_size=1, max_size=40))
def test_any_packed_text_gives_a_game_or_an_error(text):
    (result,), _ = results(f"https://ptn.ninja/{text}")
    assert isinstance(result, bg.RecordError | bg.Record)


@pytest.mark.filterwarnings("ignore::boardgames.RecordWarning")  # For a result that is untrue.
@given(records("tak"))
def test_a_link_holds_the_whole_game(record):
    assert meaning(bg.loads(bg.dumps(record, "link"))) == meaning(record)


def test_a_link_is_packed_as_javascript_packs_it():
    # What lz-string 1.5.0 gives for this text.
    expected = "NoZQlgXgpgBARAZjgXQFCoIwDoYEMMwDeAlzILwbgAHsC+QA"
    record = attrs.evolve(read('[Size "3"] 1. a1'), notes={1: bg.Note("é 😀")})
    assert bg.dumps(record, "link") == f"https://ptn.ninja/{expected}"
    assert bg.loads(bg.dumps(record, "link")).notes[1].comments == ("é 😀",)


def test_a_game_that_no_link_could_bring_back_gets_none(monkeypatch):
    monkeypatch.setattr(links, "MAX_PACKED_CHARS", 10)
    with pytest.raises(bg.RecordError, match="too long for a link"):
        bg.dumps(read('[Size "3"] 1. a1'), "link")


@pytest.mark.parametrize(("ply", "query"), [(0, "&ply=0"), (2, "&ply=1!")])
def test_a_link_keeps_its_place(ply, query):
    link = run(["convert", LINK, "-", "--to", "link", "--ply", ply]).stdout.strip()
    assert link.endswith(query)
    tps = run(["convert", LINK, "-", "--to", "tps", "--ply", ply]).stdout
    assert tps in run(["play", "tak", "--tps", link, "-p", "human", "-p", "human"], "tps\n").stdout
    assert tps in run(["resume", link], "tps\n").stdout


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_pages_and_arrays_in_any_layout(indent):
    rows = [ROW, ROW | {"notation": "P A1,P A1"}, ROW]
    values = [{"total": 3, "items": rows, "next": None}, [], rows[:1]]
    (first, broken, *others), _ = results(
        "\n".join(json.dumps(one, indent=indent) for one in values)
    )
    assert [first, *others] == [read(json.dumps(ROW))] * 3
    assert "game 2, ply 2" in str(broken)


def test_an_array_that_is_cut_short_keeps_the_games_before():
    (first, error), _ = results(json.dumps([ROW, ROW])[:-30])
    assert notation(first) == "c3 a1 b1 b2 c1"
    assert "game 2: cannot read the JSON" in str(error)
    assert "holds no game" in refusal('{"items": [], "total": 0}')


@pytest.mark.parametrize("separator", [",", ",\n"])
def test_an_array_is_read_as_a_stream_and_may_be_longer_than_any_game(separator):
    row = json.dumps(ROW | {"padding": "x" * 100_000})
    stream = io.StringIO(f"[{separator.join([row] * 250)}]")
    games = read_source(Source(stream, "f", None, {}))
    next(games)
    assert stream.tell() < len(stream.getvalue()) / 2
    assert sum(isinstance(one, bg.Record) for one in games) == 249


def database(*statements):
    with closing(sqlite3.connect("some #1?.db")) as connection:
        connection.executescript(";".join(statements))
    return Path("some #1?.db")


def test_a_database_with_odd_rows_is_read_and_left_as_it_was():
    path = database(
        Path("playtak.sql").read_text(),
        "INSERT INTO games (size, notation) VALUES (3, 'P A9')",
        "INSERT INTO games (id, size, notation) VALUES (x'00ff', 4, 'P A1')",
    )
    before, errors = path.read_bytes(), []
    found = list(bg.read_records(path, on_error=errors.append))
    assert [one.game for one in found] == [Tak(size=3), Tak(size=4)]
    assert ([one.game for one in errors], path.read_bytes()) == ([2], before)


@pytest.mark.parametrize(
    "schema", ["CREATE TABLE other (a)", "CREATE VIEW games AS SELECT 3 size, '' notation"]
)
def test_another_database_is_refused(schema):
    assert "no table of playtak's games" in run(["replay", database(schema)], status=1).stderr


def test_a_position_flag_takes_a_file_with_its_rules():
    Path("komi.ptn").write_text('[Size "4"] [Komi "2"] 1. a1 d4')
    seating, _ = reports("play tak --position komi.ptn -p human -p human --json", "")
    assert (seating["options"]["size"], seating["options"]["komi"]) == (4, 2)
    assert reports("perft tak --position wrapped.tps --depth 1 --json")[0]["count"] == len(
        from_tps(Path("wrapped.tps").read_text()).legal_moves()
    )
    assert "several games" in run("play tak --position rows.json", status=1).stderr
    assert "a game of tak, not of achi" in run("solve achi --position komi.ptn", status=2).stderr


def test_openings_may_be_games_in_any_format():
    run("match tak -p random -p random --games 2 --openings branch.ptn --out games.ptn")
    assert {notation(one)[:11] for one in bg.read_records("games.ptn")} == {"a1 e5 c3 c4"}


def test_a_missing_file_is_not_taken_for_a_game():
    for name in ("a1.ptn", "1/2.ptn"):
        assert "No such file" in run(f"replay {name}", status=1).stderr


def test_each_position_of_a_file_is_analyzed():
    Path("many.tps").write_text(f"{FIRST}\n{SECOND}\n")
    found = reports("analyze many.tps --depth 1 --max-plies 1 --json")
    assert [one["position"] for one in found] == [FIRST, SECOND]


@pytest.mark.parametrize("tps", [QUIET, SECOND, "x5/x5/x5/x5/1,2,x3 1 2"])
def test_a_tps_may_be_broken_at_any_place_after_its_first_square(tps):
    for at in range(tps.replace("/", ",").index(",") + 1, tps.rindex(" ") + 2):
        text = f"{tps[:at]}\n{tps[at:]}"
        assert positions(text) == [tps], text
        assert positions(f"Puzzle 1\n{text}\n{text}\n") == [tps, tps], text


@pytest.mark.parametrize(
    "text",
    [
        f"Puzzle [easy] 1/2\n{FIRST}\n# 1/2 of them\n{SECOND}",
        f"{FIRST},easy\n{SECOND},hard",
        f"{FIRST}; {SECOND}",
        f"1. {FIRST} 3 plies\n2. {SECOND}",
    ],
)
def test_positions_among_other_text(text):
    assert positions(text) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "text",
    [
        "1. a1 b2 2. c3 c1 1/2\n",
        "a1 b2 c3 c1 1/2-1/2",
        f'[TPS "{FIRST}"]\n[TPS "{FIRST}"]\n2. b1 c3 3. a2 a3',
        f"1. a1 b2 {{as in {FIRST}}} 2. c3 c1",
        f'[Site "{LINK}"] 1. a1 b2 2. c3 c1',
        f"{{From {LINK}}} 1. a1 b2 2. c3 c1".replace("} ", "}\n"),
    ],
)
def test_ptn_that_only_resembles_another_format_stays_ptn(text):
    assert len(read(text, size=3).moves) == 4


@pytest.mark.parametrize("form", ["Look: {}", "My game\n({})", "{} nice game", "{}\nthanks", "{}."])
def test_a_link_among_a_friends_words(form):
    assert notation(read(form.format(LINK))) == "c3 a1 b1 b2 c1"
    assert read(form.format(f"{LINK}&ply=3!")).tag("ShownPly") == "4"
    assert len(results(f"{form.format(LINK)} and {LINK}\n{LINK}")[0]) == 3
