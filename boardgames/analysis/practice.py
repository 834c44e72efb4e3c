"""Exercises from mistakes and from forced wins, and the answer to each try."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any, NamedTuple

from boardgames.analysis.analyst import Analyst, Evaluation, is_loss, is_win
from boardgames.analysis.reviewing import Judgment, evaluate, judge, outlook, shown_moves
from boardgames.core.messages import counted
from boardgames.core.protocol import State

_SECONDS_FOR_A_TRY = 1.5
# A position that was given as a puzzle deserves a long search, and each one of a game a short one.
_SECONDS_FOR_A_PUZZLE, _SECONDS_IN_A_GAME = 10, 0.05
_MIN_PLIES_IN_A_GAME = 3
# Less than a mistake gives away, so that a move which is nearly as bad does not pass.
_TOLERANCE = 0.1


class Exercise(NamedTuple):
    """A position `at` so many moves of a game.

    Attributes:
        win_in: The plies of the forced win that is to be played out, or `None` for one good move.
        mistake: The move of the game, in notation, if that is to be bettered.
    """

    at: int
    win_in: int | None
    mistake: str | None = None


class Feedback(NamedTuple):
    """The answer to a try.

    Attributes:
        replies: The best defense, if the exercise goes on.
    """

    is_right: bool
    is_done: bool
    words: str
    replies: Sequence[Any] = ()


def mistakes_of(judgments: Sequence[Judgment], seats: Iterable[int]) -> list[Exercise]:
    chosen = set(seats)
    return [
        retry(at, one)
        for at, one in enumerate(judgments)
        if one.mark and one.state.player in chosen
    ]


def retry(at: int, judgment: Judgment) -> Exercise:
    best = judgment.best
    return Exercise(at, best.ends_in if best.proved and is_win(best) else None, str(judgment.move))


def puzzle_at(analyst: Analyst, states: Sequence[State[Any]], at: int) -> Exercise | None:
    """If a forced win begins there: one that its player did not have a turn earlier."""

    def win(index: int) -> Evaluation | None:
        is_given = index == 0 and states[0] != states[0].game.start()
        seconds = _SECONDS_FOR_A_PUZZLE if is_given else _SECONDS_IN_A_GAME
        line = None if states[index].is_terminal() else analyst.forced_win(states[index], seconds)
        return line if line and (is_given or len(line.moves) >= _MIN_PLIES_IN_A_GAME) else None

    if (line := win(at)) is None:
        return None
    turns = (index for index in reversed(range(at)) if states[index].player == states[at].player)
    last_turn = next(turns, None)
    return None if last_turn is not None and win(last_turn) else Exercise(at, line.ends_in)


def task_in_words(analyst: Analyst, state: State[Any], exercise: Exercise) -> str:
    side = state.game.seat_name(state.player)
    before = f"{side} played {exercise.mistake}." if exercise.mistake else f"{side} to move."
    if exercise.win_in is None:
        return f"{before} Find a better move."
    return f"{before} Find the forced {analyst.goal} in {counted(exercise.win_in, 'ply')}."


def answer_to(analyst: Analyst, state: State[Any], exercise: Exercise) -> tuple[Any, ...]:
    win = exercise.win_in and analyst.forced_win(state, _SECONDS_FOR_A_PUZZLE)
    if win:
        return win.moves
    lines = analyst.best_lines(state, 2, _SECONDS_FOR_A_TRY)
    return shown_moves(
        next((one for one in lines if str(one.moves[0]) != exercise.mistake), lines[0])
    )


def attempt(analyst: Analyst, state: State[Any], move: Any, exercise: Exercise) -> Feedback:
    """Judge a legal move. In a forced win, the state may be later than the exercise's own."""
    reply = evaluate(analyst, state.apply_unchecked(move), _SECONDS_FOR_A_TRY)
    played = outlook(state, move, reply)
    if is_win(played):
        return _after_winning_move(state, played, plays_on=exercise.win_in is not None)
    if reply is None and exercise.win_in:
        return Feedback(False, False, f"{move} ends the game, but does not win it.")
    if reply and exercise.win_in:
        words = f"{move} is answered by {reply.moves[0]}, and no forced {analyst.goal} is found."
        return Feedback(False, False, words)
    best = analyst.best_lines(state, 1, _SECONDS_FOR_A_TRY / 2)[0]
    judgment, replies = judge(analyst, state, move, best, reply), played.moves[1:2]
    # This longer search may find that every move loses. Then only the longest defense is right.
    holds_out = not is_loss(played) or (played.ends_in or 0) >= (best.ends_in or inf)
    is_close = best.chance - played.chance < _TOLERANCE and str(move) != exercise.mistake
    if move == best.moves[0] or (holds_out and is_close and not judgment.mark):
        words = f"is good: your chance is {played.chance:.0%}"
        return Feedback(True, True, f"{move} {'holds out longest' if is_loss(played) else words}.")
    words = f"leaves you a chance of {played.chance:.0%}, and there is a better move"
    if is_loss(played):
        words = f"allows a forced {analyst.goal}" if played.proved else "loses"
    answer = f" The reply is {replies[0]}." if replies else ""
    return Feedback(False, False, f"{move} {words}.{answer}")


def _after_winning_move(state: State[Any], line: Evaluation, *, plays_on: bool) -> Feedback:
    (move, *rest), seat = line.moves, state.player
    state, replies = state.apply_unchecked(move), list[Any]()
    while plays_on and rest and state.player != seat:
        replies.append(rest.pop(0))
        state = state.apply_unchecked(replies[-1])
    if state.is_terminal() or not plays_on:
        return Feedback(True, True, f"Solved: {move} wins.", replies)
    defense = f" The best defense is {', '.join(map(str, replies))}." * bool(replies)
    return Feedback(True, False, f"{move} keeps the win.{defense}", replies)
