import pytest

import boardgames as bg
from boardgames.tak import Tak
from boardgames.testing import LawError, check_game, check_moves, variants
from tests.lab import broken

# The game, the law that it breaks, and the most moves that its shrunk failure may have.
FAULTS = [
    (broken.ListsAMoveTwice, "moves_are_distinct", 3),
    (broken.GoesOnAfterTheEnd, "moves_end_with_the_game", 8),
    (broken.GetsStuck, "moves_end_with_the_game", 3),
    (broken.HasAThirdSeat, "seat_is_in_range", 3),
    (broken.ShufflesItsMoves, "moves_keep_their_order", 2),
    (broken.CrashesOnAMove, "legal_moves_apply", 2),
    (broken.AcceptsAnyMove, "other_moves_are_refused", 0),
    (broken.RollsHiddenDice, "apply_is_repeatable", 0),
    (broken.ChangesTheOldState, "apply_leaves_the_state", 2),
    (broken.ComparesTooLittle, "equal_states_are_alike", 2),
    (broken.OrdersByHash, "processes_agree", 0),
    (broken.WritesTwoMovesAlike, "notation_round_trips", 0),
    (broken.StartsBySeed, "seed_replays_the_game", 0),
    (broken.DuplicatesAToken, "tokens_are_conserved", 6),
    (broken.LeaksAHand, "views_leak_nothing", 4),
    (broken.LosesACard, "cards_are_conserved", 3),
    (broken.FaultAfterMove60(), "scores_are_shares", 60),
    (broken.FaultInOneEnding(), "scores_are_shares", 18),
    (broken.FaultAtARepetition(), "scores_are_shares", 14),
    (broken.LooksAtForgottenHistory(), "history_can_be_dropped", 6),
]
DEFAULT_GAMES = 100


def failure(*arguments, **keywords):
    with pytest.raises(LawError) as caught:
        check_game(*arguments, games=DEFAULT_GAMES, **keywords)
    return caught.value


@pytest.mark.parametrize(("game", "law", "longest"), FAULTS, ids=lambda value: str(value)[-30:])
def test_a_fault_is_named_shrunk_and_printed_as_code(game, law, longest):
    error = failure(game)
    assert error.law == law, error
    assert len(error.moves) <= longest, error
    assert str(error).startswith(law)
    assert str(error).endswith(error.code)
    with pytest.raises(LawError) as again:
        exec(error.code, {})
    assert again.value.law == law


def test_the_game_without_a_fault_passes():
    report = check_game(broken.Race)
    assert report.variants > 5
    assert set(report.endings) == {"goal"}


def no_stack_of_three(state):
    assert all(len(state.stack(square)) < 3 for square in state.game.squares), "too tall"


def test_an_invariant_fails_with_the_simplest_options_and_keeps_the_pinned_ones():
    error = failure(variants(Tak, size=4), [no_stack_of_three])
    assert (error.law, error.seed) == ("no_stack_of_three", 0)
    assert "too tall" in error.problem
    assert error.game.size == 4
    assert len(error.moves) <= 6
    with pytest.raises(LawError, match="too tall"):
        exec(error.code, {})


def test_an_invariant_that_returns_false_fails():
    assert "returned False" in failure(broken.Race(), [lambda state: state.total < 5]).problem


def test_a_seed_fixes_the_failure():
    assert str(failure(broken.GetsStuck, seed=5)) == str(failure(broken.GetsStuck, seed=5))


def test_check_moves_gives_the_last_state():
    assert check_moves(broken.Race(), ["3", 2]).total == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": 5}, "not a game"),
        ({"game": "tac"}, "did you mean 'tak'"),
        ({"game": Tak, "invariants": no_stack_of_three}, "list of functions"),
        ({"game": Tak, "games": 0}, "games must be"),
    ],
)
def test_wrong_arguments(arguments, cause):
    with pytest.raises(bg.OptionError, match=cause):
        check_game(**arguments)
