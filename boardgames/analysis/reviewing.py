"""Judging each move of a game, and writing that into its record."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from boardgames.analysis.analyst import Analyst, Evaluation, is_loss, is_win
from boardgames.core.messages import as_sentence, counted
from boardgames.core.protocol import State
from boardgames.records.cursor import Cursor
from boardgames.records.record import MARKS, Note, Record

SECONDS_FOR_A_POSITION = 0.25
# How much of the chance to win a move must give away to get each mark.
_MISTAKE, _BLUNDER = 0.15, 0.3
# Turning any real chance into a certain loss is a blunder too.
_MIN_CHANCE, _LOST_CHANCE = 0.05, 1e-9
_PLIES_OF_A_GUESS = 5


@attrs.frozen(kw_only=True)
class Judgment:
    """One move of a game, with its mover's chances.

    Attributes:
        state: The position before it.
        move: The move that was played.
        best: What the engine would have played.
        reply: The best line after the move, or `None` if that ended the game.
        chance: The mover's expected share of the win after the move.
        mark: `"?"`, `"??"` or `""`.
        reason: Such as `"missed a forced road in 5 plies"`, if a proof is behind the mark.
        signs: The move's marks from `* ' "`.
    """

    state: State[Any]
    move: Any
    best: Evaluation
    reply: Evaluation | None
    chance: float
    mark: str
    reason: str
    signs: str


def first_seats_share(state: State[Any], movers_chance: float) -> float:
    return 1 - movers_chance if state.player else movers_chance


def first_seats_chance(judgment: Judgment) -> float:
    return first_seats_share(judgment.state, judgment.chance)


def outlook(state: State[Any], move: Any, reply: Evaluation | None) -> Evaluation:
    """A move's own line, from the best line after it."""
    after = state.apply_unchecked(move)
    if reply is None:
        chance = after.scores()[state.player]
        return Evaluation(moves=(move,), chance=chance, ends_in=None if chance == 0.5 else 1)
    return Evaluation(
        moves=(move, *reply.moves),
        chance=reply.chance if after.player == state.player else 1 - reply.chance,
        ends_in=reply.ends_in and reply.ends_in + 1,
        proved=reply.proved,
    )


def judge(
    analyst: Analyst, state: State[Any], move: Any, best: Evaluation, reply: Evaluation | None
) -> Judgment:
    played, reasons = outlook(state, move, reply), []
    if best.proved and is_win(best) and not is_win(played):
        reasons.append(f"missed a forced {analyst.goal} in {counted(best.ends_in or 0, 'ply')}")
    if reply and played.proved and is_loss(played) and not is_loss(best):
        reasons.append(f"allowed a forced {analyst.goal} in {counted(reply.ends_in or 0, 'ply')}")
    is_best, is_forced = move == best.moves[0], played.proved and is_win(played)
    return Judgment(
        state=state,
        move=move,
        best=best,
        reply=reply,
        chance=played.chance,
        mark="" if is_best else _mark(best.chance, played.chance) or "?" * bool(reasons),
        reason="" if is_best else ", and ".join(reasons),
        signs=analyst.marks(state, move, state.apply_unchecked(move), is_forced),
    )


def _mark(before: float, after: float) -> str:
    if before - after >= _BLUNDER or (before >= _MIN_CHANCE and after < _LOST_CHANCE):
        return "??"
    return "?" if before - after >= _MISTAKE else ""


def evaluate(analyst: Analyst, state: State[Any], seconds: float) -> Evaluation | None:
    return None if state.is_terminal() else analyst.best_lines(state, 1, seconds)[0]


def review_moves(
    analyst: Analyst, record: Record[Any], seconds: float = SECONDS_FOR_A_POSITION
) -> Iterator[Judgment]:
    state, best = record.start, None
    for move in record.moves:
        best, after = best or analyst.best_lines(state, 1, seconds)[0], state.apply_unchecked(move)
        reply = evaluate(analyst, after, seconds)
        yield judge(analyst, state, move, best, reply)
        state, best = after, reply


def shown_moves(line: Evaluation) -> tuple[Any, ...]:
    """All of a line that ends the game, and the start of any other."""
    return line.moves if line.ends_in else line.moves[:_PLIES_OF_A_GUESS]


def explain(judgment: Judgment) -> str:
    """Why a move is marked, as a sentence that does not give the better move away."""
    side = judgment.state.game.seat_name(judgment.state.player)
    drop = f"{side}'s chance fell from {judgment.best.chance:.0%} to {judgment.chance:.0%}"
    return as_sentence(judgment.reason or drop)


def is_mistake(note: Note) -> bool:
    return "?" in note.marks and "!?" not in note.marks


def punishment(judgment: Judgment) -> Evaluation | None:
    """The reply to a mistake, unless that only missed a win and its player still stands well."""
    return (
        judgment.reply
        if judgment.mark and not (judgment.reason and judgment.chance > 0.5)
        else None
    )


def annotated(
    analyst: Analyst, record: Record[Any], judgments: Sequence[Judgment], *, chances: bool = False
) -> Record[Any]:
    """With marks, and for each mistake a comment, the better line and the punishment.

    With `chances`, for a file that is read on its own, every move gets a comment.
    """
    for after, one in enumerate(judgments, 1):
        comment = explain(one) if one.mark else ""
        if chances:
            better = f". {comment} Better: {one.best.moves[0]}" * bool(one.mark)
            comment = f"{record.game.seat_name(0)} {first_seats_chance(one):.0%}{better}"
        record = _noted(Cursor(record, (), after), one.signs + one.mark, comment).record
    for after, one in enumerate(judgments, 1):
        if one.mark:
            place = Cursor(record, (), after - 1)
            record = _with_line(analyst, place, one.best, f"Better than {one.move}.")
        if (line := punishment(one)) and not _was_played(line, judgments[after:][:1]):
            place = Cursor(record, (), after)
            record = _with_line(analyst, place, line, f"The punishment for {one.move}.")
    return record


def _was_played(line: Evaluation, next_move: Sequence[Judgment]) -> bool:
    """Or another move that won at once."""
    return any(
        one.move == line.moves[0] or (one.chance, one.reply) == (1, None) for one in next_move
    )


def _noted(cursor: Cursor, marks: str, comment: str = "") -> Cursor:
    """Of each kind of mark, one that is already there stays."""
    old = cursor.note
    for kind in ("*", "'\"", "!?"):
        if set(kind) & set(old.marks):
            marks = "".join(mark for mark in marks if mark not in kind)
    joined = "".join(sorted(old.marks + marks, key=lambda mark: min(MARKS.index(mark), 3)))
    is_new = comment and comment not in old.comments
    return cursor.with_note(Note((*old.comments, comment) if is_new else old.comments, joined))


def _with_line(analyst: Analyst, cursor: Cursor, line: Evaluation, comment: str) -> Record[Any]:
    """The comment goes to its first move."""
    seat = cursor.state.player
    for move in shown_moves(line):
        before, cursor = cursor.state, cursor.play(move)
        wins = is_win(line) if before.player == seat else is_loss(line)
        is_forced = wins and line.proved and not cursor.state.is_terminal()
        cursor = _noted(cursor, analyst.marks(before, move, cursor.state, is_forced), comment)
        comment = ""
    return cursor.record
