import codecs

import pytest

import boardgames as bg
from boardgames.tak import Tak
from tests.records.helpers import (
    notation,
    read,
    refusal,
    results,
    through,
    undeclared,
)

TAGS = '[Player1 "Ada"]\n[Player2 "Bo"]\n[Size "3"]\n\n'
MOVES = "1. c3 a1\n2. b1' Sb2 {too late}\n3. c1 R-0\n"
GAME = TAGS + MOVES
PLAYED = "c3 a1 b1 Sb2 c1"


def test_a_plain_game():
    record = read(GAME)
    assert (notation(record), record.players) == (PLAYED, ("Ada", "Bo"))
    assert record.notes == {3: bg.Note(marks="'"), 4: bg.Note("too late")}
    assert (record.outcome.reason, record.declared, record.tag("SIZE")) == ("road", "R-0", "3")


@pytest.mark.parametrize(
    "saved",
    [
        GAME.replace("\n", "\r\n").encode(),
        GAME.replace("\n", "\r").encode(),
        codecs.BOM_UTF8 + GAME.encode(),
        GAME.replace("\n", "\n\n\n").encode(),
        GAME.replace("\n", " ").encode(),
        GAME.replace(". ", ".\xa0").replace(' "', '\xa0"').encode(),
        GAME.replace(' "', " \u201c").replace('"', "\u201d").replace("'", "\u2019").encode(),
        GAME.replace("Sb2", "sB2").replace("c3", "C3").encode(),
        GAME.replace(". ", ".").rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_game(saved, tmp_path):
    (tmp_path / "game.txt").write_bytes(saved)
    assert list(bg.read_records(tmp_path / "game.txt")) == [read(GAME)]


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_does_not_matter(case):
    assert read(case(GAME)).state == read(GAME).state


def test_a_title_is_kept_as_a_comment():
    (record,), warned = results(f"Our first game\n{GAME}")
    assert (notation(record), record.notes[0].comments) == (PLAYED, ("Our first game",))
    assert "is read as a title" in warned[0]


def test_names_in_hebrew(tmp_path):
    record = read(GAME.replace("Ada", 'שרה כ"ץ'))
    assert through(tmp_path / "game.ptn", record).players == ('שרה כ"ץ', "Bo")


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("1. Fc3 Fa1 2. 1a1>1 1c3<1F", "c3 a1 a1> c3<"),
        ("1. c3 1... a1 2. b1", "c3 a1 b1"),
        ("c3 a1 b1", "c3 a1 b1"),
        ('1. c3 a1 {2. b2\n[Size "4"] "so"\n} 2. b1 -- 1-0', "c3 a1 b1"),
        ("1. c3!? a1 ?\n2. b1''* *", "c3 a1 b1"),
    ],
)
def test_ways_to_write_moves(moves, expected):
    assert notation(read(TAGS + moves)) == expected


@pytest.mark.parametrize(
    ("tags", "game"),
    [
        ('[size "6"][KOMI "2.5"]', Tak(size=6, komi=2.5)),
        ('[Size "5"] [Komi ""] [Flats "?"]', Tak()),
        ('[Size "5"] [Flats "9"] [Caps2 "3"]', Tak(stones=9, capstones=(1, 3))),
        ('[Size "5"] [Opening "Double Black Stack"]', Tak(opening="double-black-stack")),
        ('[TPS "x4/x4/x4/x4 1 1"] [Opening "no-swap"]', Tak(size=4, opening="no-swap")),
    ],
)
def test_tags_set_the_rules(tags, game):
    assert read(tags).game == game


@pytest.mark.parametrize("moves", ["7. -- a3 8. b1", "7... a3 8. b1", "7. a3 8. b1"])
def test_black_starts_from_a_tps(moves):
    assert read(f'[TPS "x3/x,2,x/1,x2 2 7"]\n{moves}').state.tps() == "2,x2/x,2,x/1,1,x 2 8"


def test_without_a_size_the_reader_must_give_one():
    assert "give it with --size" in refusal(MOVES)
    assert notation(read(MOVES, size=3)) == PLAYED


@pytest.mark.parametrize(
    ("result", "scores"),
    [("0-1", (0, 1)), ("F-0", (1, 0)), ("1/2", (0.5, 0.5)), ("1-2-1-2", (0.5, 0.5)), ("0-0", None)],
)
def test_a_declared_result_is_kept_apart_from_the_boards(result, scores):
    for text in (f"{TAGS}1. a1 {result}", f'[Result "{result}"]{TAGS}1. a1'):
        record = read(text)
        assert record.outcome == (scores and bg.Outcome(scores, "declared"))
        assert not record.state.is_terminal()


def test_a_declared_winner_that_the_board_contradicts_gives_a_warning():
    assert read(GAME.replace("R-0", "1-0")).outcome.reason == "road"
    (record,), warned = results(GAME.replace("R-0", "0-R"))
    assert record.outcome.scores == (1, 0)
    assert "R-0 and 0-R disagree" in warned[0]


def test_branches_go_by_their_move_numbers():
    record = read(f"{GAME}\n{{idea}}\n2. -- c1\n3. a2 b2 0-1\n\n{{idea/other}}\n3. a3\n")
    (branch,) = record.branches
    assert (branch.at, branch.label, notation(branch)) == (3, "idea", "c1 a2 b2")
    assert [(inner.at, notation(inner)) for inner in branch.branches] == [(1, "a3")]
    assert (branch.declared, notation(record)) == ("0-1", PLAYED)


def test_a_branch_that_starts_where_the_last_one_ends_stays_apart(tmp_path):
    record = undeclared(read(f"{TAGS}1. *\n{{x}}\n1. c1 *\n{{x/y}}\n1. b1 *\n{{x/z}}\n1. -- b1"))
    assert [branch.at for branch in record.branches[0].branches] == [0, 1]
    assert undeclared(through(tmp_path / "game.ptn", record)).branches == record.branches


def test_a_label_may_be_glued_to_the_number():
    record = read(f"{GAME}\n2.2. a2 b2\n2.3. a3\n")
    assert [(branch.at, notation(branch)) for branch in record.branches] == [(2, "a2 b2 a3")]


def test_a_dump_with_an_empty_game_and_a_stray_tag():
    found, warned = results(f'{GAME}\n{TAGS}{GAME}[Site "x"]')
    assert [len(record.moves) for record in found] == [5, 0, 5]
    assert "the tag Site belongs to no game" in warned[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Sb2", "Sb1", "f, line 13, game 2, ply 4: Black's move 2: cannot play 'Sb1': b1 is taken"),
        ("Sb2", "3a1>11", "ply 4: Black's move 2: cannot read '3a1>11': it lifts 3 but drops 2"),
        ("late}", "late", "line 13, game 2: a comment is never closed"),
        ("R-0", "a2", "the game is over"),
        ('"3"]', '"3"] [Size "4"]', "the tag Size is both '3' and '4'"),
        ("Bo", "B\udcf6", "line 9, game 2: the text is not UTF-8"),
    ],
)
def test_a_fault_is_located_and_spoils_only_its_own_game(old, new, message):
    (first, error, last), _ = results(GAME + GAME.replace(old, new) + GAME)
    assert message in str(error)
    assert first == last == read(GAME)


def test_a_game_past_the_size_limit_is_refused():
    assert "longer than 10,000,000 characters" in refusal(f"{TAGS}{{{'x' * 10**7}}}")


def test_branches_past_the_depth_limit_are_refused():
    branches = "".join(f"\n\n{{{'/'.join('x' * depth)}}}\n1. a1" for depth in range(1, 102))
    assert "more than 100 deep" in refusal(GAME + branches)
