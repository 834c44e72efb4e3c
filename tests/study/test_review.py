import csv
from pathlib import Path

import attrs
import pytest

import boardgames as bg
from boardgames.analysis import Analyst
from boardgames.analysis.practice import Exercise, answer_to, attempt, puzzle_at
from boardgames.analysis.reviewing import annotated, review_moves
from boardgames.frontends import analyst_class
from boardgames.tak import Tak, from_tps
from boardgames.tak.analysis import best_lines, find_tinue, review
from boardgames.tak.engine.analyst import TakAnalyst
from boardgames.tak.engine.tinue_solver import TinueSolver
from boardgames.tapatan import Achi, Tapatan
from tests.cli.running import reports, run
from tests.engine.exhaustive import forces_road, makes_road
from tests.engine.test_insides import lively_game
from tests.engine.test_tinue import QUIET
from tests.records.helpers import notation, read

# Black overlooks the threat on the first rank.
LOST = '[Size "5"] 1. a5 a1 2. b1 c3 3. c1 Cc2 4. d1 b4 5. e1'


def verdict(state, move, **limits):
    return next(review(bg.Record.from_moves(state, [move]), **limits or {"nodes": 20_000}))


def throws_the_road_away(state, move):
    """Whether some reply leaves no forced road, by the exact search."""
    if (after := state.apply(move)).is_terminal():
        return after.scores()[state.player] == 0
    reply = after.apply(best_lines(after, 1, nodes=5_000)[0].moves[0])
    return find_tinue(reply, time=None).found is False


@pytest.mark.parametrize("number", range(24))
def test_a_move_that_throws_a_listed_road_away_is_marked(number, shared_data):
    with (shared_data / "tinue.tsv").open() as file:
        plies, _, tps = list(csv.reader(file, delimiter="\t"))[1 + number]
    state = from_tps(tps)
    wrong = next(move for move in state.legal_moves() if throws_the_road_away(state, move))
    found = verdict(state, wrong, time=0.25)
    assert found.mark
    assert found.reason.startswith(f"missed a forced road in {found.best.ends_in} plies")
    assert found.best.ends_in <= int(plies)
    assert makes_road(bg.Record.from_moves(state, found.best.moves).state, state.player)
    right = verdict(state, found.best.moves[0], time=0.25)
    assert (right.mark, right.signs[-1]) == ("", '"')


def test_the_best_lines_start_with_the_road_that_the_search_misses():
    first, *others = best_lines(from_tps(QUIET), nodes=50_000)
    assert (str(first.moves[0]), first.chance, first.ends_in, first.proved) == ("3b3+", 1, 5, True)
    assert len({first.moves[0], *(one.moves[0] for one in others)}) == 3
    (report,) = reports(["analyze", QUIET, "--nodes", 50_000, "--json"])
    assert report["lines"][0]["line"] == report["line"]


def test_a_move_that_allows_a_quiet_road_is_marked_and_never_advised():
    before = from_tps("2,2,x2,1/2,2,x,1,x/x,212,1,x2/x,1,1,x2/x5 1 8")
    found = verdict(before, "a1")
    assert (found.mark, found.reason) == ("??", "allowed a forced road in 5 plies")
    for nodes in (100, 5_000):
        advised = best_lines(before, 1, nodes=nodes)[0].moves[0]
        assert find_tinue(before.apply(advised), time=None).found is False


def test_a_slower_road_is_no_mistake_and_nor_is_a_move_in_a_lost_position():
    fork = from_tps("1,x2/1,1,x/x,2S,2S 1 4")
    assert verdict(fork, "c3").mark == ""
    lost = fork.apply("c3")
    assert {verdict(lost, move).mark for move in lost.legal_moves()} == {""}


@pytest.mark.parametrize("seed", range(6))
def test_a_loss_is_proved_just_where_exhaustive_search_finds_one(seed):
    for state, _ in list(lively_game(3, seed))[4:9]:
        solver, winner = TinueSolver(state, 12), 1 - state.player
        for plies in (1, 3):
            defense = solver.defense(state, plies, plies)
            assert (defense is None) == forces_road(state, plies + 1, winner)
            assert defense is None or not forces_road(state.apply(defense), plies, winner)
        if line := solver.limited(20_000).loss(state):
            assert makes_road(bg.Record.from_moves(state, line).state, winner)
            assert not forces_road(state, min(len(line) - 2, 4), winner)


def test_the_better_line_and_the_punishment_become_branches():
    Path("game.ptn").write_text(LOST.replace("5. e1", "5. a2"))
    run("analyze game.ptn --nodes 5000 --out notes.ptn")
    (record,) = bg.read_records("notes.ptn")
    assert record.notes[7].marks == "'"
    assert "Allowed a forced road in 1 ply" in record.notes[8].comments[0]
    assert "Missed a forced road in 1 ply" in record.notes[9].comments[0]
    starts = {(one.at, *one.notes[1].comments): notation(one) for one in record.branches}
    assert starts[8, "The punishment for b4.", "Better than a2."] == "e1"
    assert starts[7, "Better than b4."].split()[0] != "b4"


def test_an_authors_marks_stay_and_a_second_review_adds_nothing():
    record = read(LOST.replace("d1 b4", "d1''! b4!?"))
    verdicts, analyst = list(review(record, nodes=2_000)), TakAnalyst(record.game)
    once = annotated(analyst, record, verdicts)
    assert (once.notes[7].marks, once.notes[8].marks) == ("''!", "!?")
    assert annotated(analyst, once, verdicts) == once


def test_a_solved_game_is_reviewed_by_the_solver():
    record = bg.Record.from_moves(Tapatan().start(), ["a1", "a2", "a3"])
    values = [bg.analysis.solve(state).value() for state in record.states()]
    for one, before, after in zip(
        review_moves(Analyst(record.game), record), values, values[1:], strict=False
    ):
        assert bool(one.mark) == (before.scores != after.scores)
        assert one.chance == after.scores[one.state.player]


@attrs.frozen
class Copying(bg.Variant):
    extras = Tak.extras


def test_only_the_solver_serves_a_variant():
    assert analyst_class(bg.Variant(Achi())) is Analyst
    assert analyst_class(bg.Variant(Tak())) is analyst_class(Copying(Tak())) is None
    assert analyst_class(bg.load("taki")) is None


@pytest.mark.parametrize("tps", ["1,x2/x,1,x/2,2S,x 1 4", "x4/1,1,x,2/x,1,x,2/1,x,2,x 1 5"])
def test_every_move_that_keeps_the_road_is_accepted(tps, monkeypatch):
    monkeypatch.setattr("boardgames.analysis.practice._SECONDS_FOR_A_TRY", 0.01)
    state = from_tps(tps)
    analyst, solver = TakAnalyst(state.game), TinueSolver(state)
    exercise = puzzle_at(analyst, [state], 0)
    keeping = [one for one in state.legal_moves() if not solver.defense(state.apply(one), 5, 5)]
    accepted = [
        one for one in state.legal_moves() if attempt(analyst, state, one, exercise).is_right
    ]
    assert len(keeping) > 1
    assert set(keeping) <= set(accepted) < set(state.legal_moves())


def test_a_puzzle_is_played_out_against_the_longest_defense():
    state, plies = from_tps(QUIET), 0
    analyst, exercise = TakAnalyst(state.game), Exercise(0, 5)
    assert "3b3+" not in attempt(analyst, state, state.check_move("b1"), exercise).words
    while not state.is_terminal():
        feedback = attempt(analyst, state, move := answer_to(analyst, state, exercise)[0], exercise)
        state = bg.Record.from_moves(state, [move, *feedback.replies]).state
        plies += 1 + len(feedback.replies)
        assert (feedback.is_right, feedback.is_done) == (True, state.is_terminal())
    assert (plies, state.outcome().winners) == (5, (1,))


def test_a_forced_road_in_a_game_is_one_puzzle_and_not_one_for_each_turn():
    start = from_tps("2,2,x2,1/2,2,x,1,x/x,212,1,x2/x,1,1,x2/x5 1 8")
    states = list(bg.Record.from_moves(start, ["a1", *find_tinue(from_tps(QUIET)).line]).states())
    analyst = TakAnalyst(start.game)
    found = [puzzle_at(analyst, states, at) for at in range(1, len(states))]
    assert list(filter(None, found)) == [Exercise(1, 5)]
