"""Exercises. The page holds one as `at`, `win_in`, `mistake` and the `moves` so far."""

from functools import reduce
from typing import Any

from boardgames.analysis import practice
from boardgames.analysis.practice import Exercise
from boardgames.records.cursor import Cursor
from boardgames.web.studies import jobs
from boardgames.web.studies.call import StudyCall
from boardgames.web.studies.snapshot import line_in_words, position


def _exercise(call: StudyCall) -> Exercise:
    take = call.message.take
    return Exercise(call.cursor.at, take("win_in", int, None), take("mistake", str, None))


def exercise(call: StudyCall) -> dict[str, Any]:
    chapter, cursor = call.chapter, call.cursor
    return {
        "task": practice.task_in_words(chapter.analyst, cursor.state, _exercise(call)),
        "position": position(chapter, cursor, is_exercise=True),
    }


async def attempt(call: StudyCall) -> dict[str, Any]:
    """After a right `move`, the answer has the position with the defense made."""
    chapter, cursor = call.chapter, call.after_moves()
    move = cursor.state.check_move(call.message.take("move", str))
    arguments = cursor.state, move, _exercise(call)
    feedback = await call.analyze(cursor.states, practice.attempt, *arguments)
    made = [move, *feedback.replies] if feedback.is_right else []
    return {
        "isRight": feedback.is_right,
        "isDone": feedback.is_done,
        "words": feedback.words,
        "moves": list(map(str, made)),
        "position": position(chapter, reduce(Cursor.play, made, cursor), is_exercise=True),
    }


async def answer(call: StudyCall) -> dict[str, Any]:
    chapter, cursor = call.chapter, call.after_moves()
    cursor.check_playable()
    moves = await call.analyze(cursor.states, practice.answer_to, cursor.state, _exercise(call))
    return line_in_words(chapter, cursor.state, moves)


async def puzzle(call: StudyCall) -> dict[str, Any]:
    """Look for one from `at` on, for a while. `next` is where to go on in this chapter."""
    chapter, at = call.chapter, call.cursor.at
    arguments = chapter.record.start, chapter.record.moves, at
    found, later = None, len(chapter.states)
    if chapter.scene.has_engine:
        found, later = await call.analyze(chapter.states, jobs.puzzle_step, *arguments)
    return {
        "exercise": found and found._asdict(),
        "next": later if later < len(chapter.states) else None,
    }


ACTIONS = (exercise, attempt, answer, puzzle)
