"""A check that passes has exercised the rule, and says what it did not check."""

import importlib.util
import pickle
import subprocess
import sys

import attrs
import pytest
from tak_variants import LayDown, NoWalls, PieRule
from taki_variants import NewCards

import boardgames as bg
from boardgames.tak import Tak
from boardgames.tapatan import Tapatan
from boardgames.testing import LawError, check_game, check_moves, exploring
from tests.lab import broken, mistakes
from tests.lab.mistakes import SHORT, SMALL
from tests.variants.rules import SecretPoint

WARNINGS = [
    (mistakes.ForbidsNothing(), ["ForbidsNothing.allows never forbade a move in 20 games"]),
    (mistakes.NeverDraw(), ["NeverDraw left a player without a move"]),
    (mistakes.IgnoresItsOption(), ["option from_ply made no", "option plain made no"]),
    (mistakes.NeverEnds(), ["20 of 20 games had not ended after 200 moves"]),
    (mistakes.HookOfARule(), ["restrict is a hook only in a subclass of boardgames.Rule"]),
    (mistakes.SwapsTwice(), ["The seats change sides, but the scores do not"]),
    (mistakes.PieByHand(), ["The seats change sides, but the scores do not"]),
    (mistakes.ForgetsTheSpreads(), ["allows returned None for "]),
    (mistakes.NoAttrs(15), ["its options are not attrs fields"]),
    (mistakes.MisspeltExtra(), ["did you mean 'symmetries'"]),
    *((game, []) for game in (mistakes.ExplainsOneRefusal(), mistakes.EvenRace())),
    (mistakes.SwapsNothing(), ["The moves that SwapsNothing adds do nothing"]),
    (mistakes.CannotBeSaved(), ["cannot be saved: JSON cannot hold frozenset({'b2'})"]),
    (
        mistakes.IdleCards(seats=2, rounds=1),
        ["stuck was never met", "dud.effect never changed", "usual.fits never changed"],
    ),
    *((game, []) for game in (mistakes.LosesWhenStuck(), mistakes.MiserePie())),
    *((game, []) for game in (mistakes.SoundPieByHand(), mistakes.NotSaidToBeSymmetric())),
]


@pytest.mark.parametrize(("game", "expected"), WARNINGS, ids=lambda value: str(value)[:24])
def test_a_mistake_gets_its_warning_and_no_other(game, expected):
    report = check_game(game, games=20, max_moves=200)
    assert len(report.warnings) == len(expected), report
    for warning, words in zip(report.warnings, expected, strict=True):
        assert words in warning
        assert f"Warning: {warning}" in str(report)


def test_a_strict_check_fails_on_a_warning_and_its_code_does_so_again():
    with pytest.raises(LawError, match="never forbade a move") as caught:
        check_game(mistakes.ForbidsNothing(), games=3, strict=True)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.law, len(error.report.warnings)) == ("strict", 1)
    with pytest.raises(LawError, match="never forbade a move"):
        exec(error.code, {})


def test_the_warning_of_a_blocked_player_has_a_game_that_shows_it():
    (warning,) = check_game(mistakes.NeverDraw(), games=20).warnings
    seed, _, when = warning.removesuffix(".").partition("with seed ")[2].partition(", ")
    moves = [] if when == "at the start" else when.removeprefix("after ").split(", ")
    assert len(moves) < 3
    assert check_moves(mistakes.NeverDraw(), moves, seed=int(seed)).outcome().reason == "blocked"


def test_a_check_without_a_move_fails_unless_none_was_allowed():
    with pytest.raises(LawError, match=r"forbids every first move\. It returned None") as caught:
        check_game(mistakes.ForgetsTrue, games=5)
    assert caught.value.law == "a_move_is_made"
    with pytest.raises(LawError, match="a_move_is_made"):
        exec(caught.value.code, {})
    assert "No move was made" in check_game(SMALL, games=2, max_moves=0).warnings[0]


def test_hooks_are_counted_where_they_change_something():
    seen = []
    report = check_game(PieRule(SMALL), [seen.append], games=10)
    hooks, moves = report.coverage["hooks"], report.coverage["moves"]
    assert hooks["PieRule.added_moves"] == hooks["PieRule.remember"] == 10
    assert 0 < moves["swap"] == sum(one.ply == 1 and one.sides == (1, 0) for one in seen) < 10
    assert hooks["PieRule.sides"] == sum(one.sides == (1, 0) for one in seen)
    assert sum(report.coverage["games"].values()) == 10


def test_every_layer_of_a_stack_is_counted():
    report = check_game(LayDown(PieRule(SMALL)), games=10, strict=True)
    assert {"LayDown.apply_added", "PieRule.sides"} <= report.coverage["hooks"].keys()
    assert {"lay", "swap", "flat", "wall", "spread"} == report.coverage["moves"].keys()
    above = check_game(NoWalls(LayDown(SMALL)), games=5)
    assert above.coverage["hooks"]["LayDown.added_moves"] == 0  # There is never a wall.


def test_cards_and_their_effects_are_counted():
    coverage = check_game(NewCards(seats=2, rounds=1), games=10, strict=True).coverage
    assert coverage["cards"].keys() == {card.face for card in NewCards().deck}
    assert 0 < coverage["hooks"]["+4.effect"] <= coverage["cards"]["+4"]


def test_steering_meets_what_the_styles_alone_do_not(monkeypatch):
    def meets_it():
        return not check_game(mistakes.EightUpward(), games=10, max_moves=150).warnings

    assert meets_it()
    monkeypatch.setattr(exploring.Coverage, "rarest_move", lambda *_: [])
    monkeypatch.setattr(exploring.Coverage, "rare_game", lambda *_: None)
    assert not meets_it()


def walls_stay(before, move, after):
    assert after._board.walls.bit_count() >= before._board.walls.bit_count(), "one fell"


def test_a_transition_is_checked_and_shrunk():
    with pytest.raises(LawError, match="one fell") as caught:
        check_game(Tak(size=5), transitions=[walls_stay])
    error = caught.value
    assert error.law == "walls_stay"
    assert len(error.moves) <= 6
    assert error.board.count(f" {error.moves[-1]}:\n") == 2
    assert "transitions=[walls_stay]" in error.code
    with pytest.raises(LawError, match="one fell"):
        exec(error.code, {})


def test_a_transition_gets_the_move_and_both_states():
    def adds_up(before, move, after):
        return before.total + move == after.total

    assert "adds_up" in check_game(broken.Race(), transitions=[adds_up], games=3).laws
    with pytest.raises(LawError, match="after 1 move: it returned False"):
        check_game(broken.Race(), transitions=[lambda before, move, after: move < 3], games=3)
    with pytest.raises(bg.OptionError, match=r"takes \(before, move, after\)"):
        check_game(broken.Race(), transitions=[lambda state: True])
    with pytest.raises(bg.OptionError, match=r"takes \(state\)"):
        check_game(broken.Race(), [adds_up])
    with pytest.raises(LawError, match="it returned 0"):
        check_game(broken.Race(), transitions=[lambda before, move, after: move - 1], games=3)


LAWS = [
    (mistakes.ListsTooFew(), "hooks_work", "all_added_moves lacks 'swap'"),
    (mistakes.CannotExplain(), "hooks_work", "no attribute 'kind'"),
    (mistakes.AllCornersButOne(), "board_is_symmetric", "c3 is legal here, but a3 is not"),
    (mistakes.PeeksAtTheNextHand(), "hidden_cards_stay_hidden", "`memory"),
    (mistakes.ShowsAllHands(), "hidden_cards_stay_hidden", "`hand["),
    (broken.LosesACard(), "cards_are_conserved", "cards that are lost: "),
    (mistakes.LosesACardWithoutTakisLaws(), "nothing_is_lost", "the state has lost '"),
    (broken.LooksAtForgottenHistory(), "history_can_be_dropped", "only the state allows S"),
    (broken.LeaksAHand(), "views_leak_nothing", "`hand"),
    (broken.RollsHiddenDice(), "apply_is_repeatable", "`luck` is 0."),
]


@pytest.mark.parametrize(("game", "law", "words"), LAWS, ids=lambda value: str(value)[:24])
def test_a_failure_names_the_very_difference_and_shows_the_position(game, law, words):
    with pytest.raises(LawError) as caught:
        check_game(game, games=30)
    error = caught.value
    assert error.law == law, error
    assert words in error.problem
    state = error.game.start(error.seed)
    for move in error.moves:
        state = state.apply(move)
    assert error.board.endswith(f":\n{state}")
    assert error.board in str(error)


def test_a_game_that_reads_back_otherwise_is_found():
    game = mistakes.ForgetsItsHandicap()
    game.handicap[0] = 1
    with pytest.raises(LawError, match=r"records_round_trip .* `total` is 1 in the game that was"):
        check_moves(game, [])


def test_an_assertion_without_words_is_quoted():
    source = "def low(state):\n    assert state.total < 5\n"
    exec(compile(source, "<none>", "exec"), names := {})
    with pytest.raises(LawError, match="`assert` failed"):
        check_game(broken.Race(), [names["low"]], games=2)


def test_only_laws_that_ran_are_reported():
    open_game, cards = (check_game(game, games=1, max_moves=30) for game in (Tapatan(), SHORT))
    only_with_cards = {"views_leak_nothing", "nothing_is_lost", "hidden_cards_stay_hidden"}
    assert only_with_cards <= {*cards.laws} - {*open_game.laws}
    assert {*open_game.laws} - {*cards.laws} >= {"board_is_symmetric"}
    assert "hooks_work" not in cards.laws
    assert "views_leak_nothing" in check_game(SecretPoint(), games=1).laws
    assert open_game.skipped == cards.skipped == {}
    unsaved = check_game(mistakes.CannotBeSaved(), games=1)
    assert "records_round_trip" in unsaved.skipped.keys() - unsaved.laws
    excused = check_game(mistakes.NeverEnds(), games=1, max_moves=9)
    assert excused.skipped == {"position_round_trips": "NeverEnds breaks it on purpose"}


SCRIPT = """
import attrs, boardgames as bg
from boardgames.testing import check_game

@attrs.frozen
class Passes(bg.Rule):
    base: bg.Game = bg.load("tapatan")

    def added_moves(self, state):
        return {}(["one", "two", "three", "four", "five"]) if state.reserve(1) == 3 else ()

    def apply_added(self, state, move):
        return state.apply(state.legal_moves()[0])

if __name__ == "__main__":
    print("processes_agree" in check_game(Passes(), games=2).laws)
"""


def run_script(collection):
    command = [sys.executable, "-W", "error", "-c", SCRIPT.format(collection)]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_game_in_the_running_script_is_compared_across_processes():
    assert run_script("list").stdout == "True\n"
    assert "another process lists the moves in another order" in run_script("set").stderr


def test_so_is_a_game_in_a_function():
    @attrs.frozen
    class Local(NoWalls):
        def allows(self, state, move):
            return super().allows(state, move)

    assert {"processes_agree", "records_round_trip"} <= {*check_game(Local(SMALL), games=2).laws}


def test_a_module_that_no_other_process_can_import_gets_advice(tmp_path, monkeypatch):
    (path := tmp_path / "elsewhere.py").write_text(SCRIPT.format("list"))
    spec = importlib.util.spec_from_file_location("elsewhere", path)
    monkeypatch.setitem(sys.modules, "elsewhere", module := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(module)
    with pytest.warns(UserWarning, match=r"not compared across processes.* on sys.path"):
        report = check_game(module.Passes(), games=3)
    assert "processes_agree" in report.skipped.keys() - report.laws
    assert "processes_agree was not checked" in report.warnings[0]
