import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import boardgames as bg
from boardgames.arena import match
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan
from tests.arena import bots
from tests.games import Nim

PAIR = ["minimax:depth=1", "random"]


def records_of(tmp_path, game, players, **settings):
    result = match(game, players, out=tmp_path / "games.jsonl", **settings)
    return result, list(bg.read_records(tmp_path / "games.jsonl"))


def test_the_table_adds_up_the_records(tmp_path):
    result, records = records_of(tmp_path, Tak(size=3), PAIR, games=11, seed=1)
    for standing, name in zip(result.players, PAIR, strict=True):
        seats = [(record.outcome, record.players.index(name)) for record in records]
        assert standing.name == name
        assert standing.games == standing.wins + standing.draws + standing.losses == 11
        assert standing.wins == sum(outcome.scores[seat] == 1 for outcome, seat in seats)
        assert standing.points == sum(outcome.points[seat] for outcome, seat in seats)
        assert standing.score.value == sum(outcome.scores[seat] for outcome, seat in seats) / 11


def test_each_deal_is_played_from_every_seat(tmp_path):
    players = ["heuristic", "random", "mcts:iterations=1"]
    _, records = records_of(tmp_path, Taki(seats=3, rounds=1), players, games=6)
    assert sorted(Counter(record.start for record in records).values()) == [3, 3]
    assert len({(record.start, record.players.index("random")) for record in records}) == 6


def test_each_opening_is_played_from_both_seats(tmp_path):
    openings = ["1. a1 c3", "b2, B1", "x3/x,2,x/1,x2 1 2"]
    _, records = records_of(tmp_path, Tak(size=3), PAIR, games=6, openings=openings)
    reached = [(next(s for s in one.states() if s.ply == 2).tps(), one.players) for one in records]
    assert len(set(reached)) == 6
    assert {tps for tps, _ in reached} == {"x2,1/x3/2,x2 1 2", "x3/x,2,x/x,1,x 1 2", openings[2]}


def test_more_players_than_seats_make_a_round_robin(tmp_path):
    players = ["perfect", "minimax:depth=1", "random"]
    result, records = records_of(tmp_path, Nim(), players, games=60, seed=1)
    assert set(Counter(record.players for record in records).values()) == {10}
    assert max(result.players, key=lambda standing: standing.elo.value).name == "perfect"


def test_the_last_player_fills_the_other_seats():
    assert [one.name for one in match(Nim(seats=3), PAIR, games=3).players] == [*PAIR, "random"]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (bots.Crashes(), "ZeroDivisionError: division by zero"),
        (bots.Exits(), "SystemExit: bye"),
        (bots.Cheats(), "cannot play 'a1'"),
        (bots.Dawdles(), "ran out of time"),
    ],
)
def test_a_failing_bot_forfeits_and_the_reason_is_recorded(bot, cause, tmp_path):
    players = [bot, bots.Remembers()]
    result, records = records_of(tmp_path, Tapatan(), players, games=2, clock=(0.3, 0))
    failed, other = result.players
    assert (failed.forfeits, failed.losses, other.forfeits, other.wins) == (2, 2, 0, 2)
    assert f"game 1, as X: {cause}" in failed.first_forfeit
    assert all(cause in one.tag("Forfeit") and one.outcome.reason == "forfeit" for one in records)


def test_a_seed_gives_the_same_result_on_any_executor():
    players = [bots.Remembers(), "mcts:iterations=5", "random"]
    with ThreadPoolExecutor(3) as threads:
        spread = match(Nim(seats=3), players, games=400, seed=3, executor=threads)
    assert spread == match(Nim(seats=3), players, games=400, seed=3)
    assert spread != match(Nim(seats=3), players, games=400, seed=4)


@pytest.mark.parametrize("name", ["games.jsonl", "games.ptn"])
def test_an_interrupted_match_continues_from_its_file(name, tmp_path):
    path, counts = tmp_path / name, []

    def interrupt(finished):
        if finished == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        match(Tak(size=3), PAIR, games=9, out=path, progress=interrupt)
    before = path.read_text()
    result = match(Tak(size=3), PAIR, games=9, out=path, progress=counts.append)
    assert counts == [5, 6, 7, 8, 9]
    assert path.read_text().startswith(before)
    assert [record.tag("Round") for record in bg.read_records(path)] == list("123456789")
    assert result == match(Tak(size=3), PAIR, games=9, seed=result.seed)


def test_only_missing_and_torn_games_are_played_again(tmp_path):
    path = tmp_path / "games.jsonl"
    whole = match(Tapatan(), PAIR, games=6, out=path)
    lines = path.read_text().splitlines(keepends=True)
    path.write_text(lines[3] + lines[0] + lines[5][:40])
    with pytest.warns(bg.RecordWarning, match="partly written"):
        assert match(Tapatan(), PAIR, games=6, out=path) == whole
    assert sorted(path.read_text().splitlines(keepends=True)) == sorted(lines)


@pytest.mark.filterwarnings("ignore:.*partly written")
@pytest.mark.parametrize("name", ["games.jsonl", "games.ptn"])
@pytest.mark.parametrize("padding", [b"", b"\0" * 9])
def test_a_file_that_is_torn_anywhere_is_mended(name, padding, tmp_path):
    path, settings = tmp_path / name, {"games": 2, "seed": 1, "max_moves": 3}
    match(Tak(size=3), ["random", "random"], out=path, **settings)
    whole, records = path.read_bytes(), list(bg.read_records(path))
    for size in range(1, len(whole), 3):
        path.write_bytes(whole[:size] + padding)
        match(Tak(size=3), ["random", "random"], out=path, **settings)
        assert [one.state for one in bg.read_records(path)] == [one.state for one in records], size


@pytest.mark.parametrize("text", ["notes", "{", '[Size "5"]\n1. a1', '{"boardgames": 1, "game"\n'])
def test_a_file_that_is_no_match_is_not_taken_for_a_torn_one(text, tmp_path):
    path = tmp_path / "games.ptn"
    path.write_text(text)
    with pytest.raises(bg.RecordError, match=r"games\.ptn"):
        match(Tak(), PAIR, games=2, out=path)
    assert path.read_text() == text


@pytest.mark.skipif(sys.platform == "win32", reason="needs file locks")
def test_two_matches_cannot_share_a_file(tmp_path):
    def start_another(finished):
        match(Tapatan(), PAIR, out=tmp_path / "games.jsonl")

    with pytest.raises(bg.RecordError, match="another match is writing"):
        match(Tapatan(), PAIR, out=tmp_path / "games.jsonl", progress=start_another)


@pytest.mark.parametrize(
    "change", [{"seed": 2}, {"players": PAIR[::-1]}, {"game": Tapatan(jump=True)}, {"max_moves": 9}]
)
def test_another_matchs_file_is_left_alone(change, tmp_path):
    path = tmp_path / "games.jsonl"
    settings = {"game": Tapatan(), "players": PAIR, "seed": 1, "out": path}
    match(games=2, **settings)
    with pytest.raises(bg.RecordError, match="not of this match"):
        match(games=4, **settings | change)
    assert [json.loads(line)["game"] for line in path.read_text().splitlines()] == ["tapatan"] * 2


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"players": ["random"]}, "2 to 16 players"),
        ({"players": ["random", "rnadom"]}, "did you mean 'random'"),
        ({"players": ["random", bots.Cheats]}, "is not a player"),
        ({"players": ["random"] * 3, "games": 2}, "leave a player out"),
        ({"games": 0}, "games must be"),
        ({"openings": ["b2 b2"]}, "cannot read the opening 'b2 b2'"),
        ({"openings": ["a1 b1 a2 b2 a3"]}, "ends the game"),
        ({"openings": "a1 b2"}, "a list of texts"),
        ({"clock": (0, 1)}, "above 0"),
        ({"clock": 2}, "a pair"),
    ],
)
def test_a_wrong_match_is_refused(settings, cause):
    with pytest.raises(bg.OptionError, match=cause):
        match(**{"game": Tapatan(), "players": PAIR} | settings)
