"""What a page can do on the analysis board."""

import re
from contextlib import suppress
from typing import Any

import attrs

from boardgames.analysis.reviewing import first_seats_share
from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import quote
from boardgames.core.protocol import check_seat
from boardgames.frontends import position_word
from boardgames.records.cursor import Cursor
from boardgames.records.formats import record_text, text_formats
from boardgames.records.json_reading import Fields
from boardgames.records.record import SHOWN_PLY, shown_ply
from boardgames.records.resuming import with_tags
from boardgames.web.forms import new_table, playable
from boardgames.web.game_actions import why_refused
from boardgames.web.limits import MAX_NAME_CHARS, HTTPError
from boardgames.web.links import HOST
from boardgames.web.studies import jobs
from boardgames.web.studies.call import StudyCall
from boardgames.web.studies.snapshot import line_in_words, snapshot

_LINES, _PLIES_OF_A_LINE = 3, 12
_SECONDS_OF_EACH_PASS = (0.1, 0.4, 1.2, 3)
_STATES_FOR_A_STEP = 50


def enter(call: StudyCall) -> dict[str, Any]:
    """One's own game opens at its end, and a link's where its sender was."""
    record = call.chapter.record
    at = len(record.moves) if call.chapter.seats else shown_ply(record) or 0
    return snapshot(call, Cursor(record, (), at))


def look(call: StudyCall) -> dict[str, Any]:
    return snapshot(call, call.cursor)


def move(call: StudyCall) -> dict[str, Any]:
    """Follow `moves` from the place. Those that no line has become a branch."""
    cursor = call.cursor
    for text in call.message.take_list("moves", str)[:_PLIES_OF_A_LINE]:
        cursor = cursor.play(text)
    return _edited(call, cursor)


def comment(call: StudyCall) -> dict[str, Any]:
    """A blank line in the `text` separates two comments."""
    parts = map(str.strip, re.split(r"\n\s*\n", call.message.take("text", str)))
    note = attrs.evolve(call.cursor.note, comments=tuple(filter(None, parts)))
    return _edited(call, call.cursor.with_note(note))


def cut(call: StudyCall) -> dict[str, Any]:
    return _edited(call, call.cursor.cut(), deletions=call.chapter.deletions + 1)


def _edited(call: StudyCall, cursor: Cursor, **changes: Any) -> dict[str, Any]:
    if cursor.record is not call.chapter.record:
        call.save(call.chapter.with_record(cursor.record, **changes))
    return snapshot(call, cursor)


def explain(call: StudyCall) -> dict[str, str | None]:
    """Why a move would be refused, after any `moves` of an exercise."""
    return why_refused(call.after_moves().state, call.message.take("move", str))


async def lines(call: StudyCall) -> dict[str, Any]:
    """The engine's view. Each `pass` looks longer, until one says that it `isLast`."""
    cursor, number = call.cursor, call.message.take("pass", int, 0)
    cursor.check_playable()
    if not 0 <= number < len(_SECONDS_OF_EACH_PASS):
        raise HTTPError(400, "there is no such pass")
    state, chapter, seconds = cursor.state, call.chapter, _SECONDS_OF_EACH_PASS[number]
    found = await call.analyze(cursor.states, jobs.best_lines, state, _LINES, seconds)
    return {
        "chance": first_seats_share(state, found[0].chance),
        "depth": max(line.depth for line in found),
        "isLast": seconds == _SECONDS_OF_EACH_PASS[-1] or all(line.proved for line in found),
        "lines": [
            {
                "score": line.in_words(),
                **line_in_words(chapter, state, line.moves[:_PLIES_OF_A_LINE]),
            }
            for line in found
        ],
    }


async def values(call: StudyCall) -> dict[str, Any]:
    if not call.chapter.scene.solvable:
        raise HTTPError(400, "this game is not solved")
    return await call.analyze(call.cursor.states, jobs.move_values, call.cursor.state)


async def review(call: StudyCall) -> dict[str, int]:
    """One step of it. The page asks again until all is `done`, so a review ends with its page."""
    states, found = call.chapter.states, call.entry.lines
    if len(states) == 1:
        raise HTTPError(400, "there is no move to review")
    if call.chapter.review is None and (done := len(found)) < len(states):
        step = await call.analyze(states, jobs.review_step, states[done:][:_STATES_FOR_A_STEP])
        found[done : done + len(step)] = step  # Another page may have been as far.
    if call.chapter.review is None and len(found) == len(states):
        call.save(call.chapter.reviewed(found))
    return {"done": len(states) if call.chapter.review else len(found), "total": len(states)}


def share(call: StudyCall) -> dict[str, Any]:
    """The position as text and the game as links, or why there is none."""
    cursor, game = call.cursor, call.chapter.record.game
    record = with_tags(cursor.record, {SHOWN_PLY: str(cursor.main_at)})
    answer: dict[str, Any] = {"positionName": position_word(game), "links": [], "problems": []}
    with suppress(BoardGamesError):  # Not every game can write a position.
        answer["position"] = game.write_position(cursor.state)
    for form in (one for one in text_formats(game).values() if one.is_inline):
        try:
            answer["links"].append(record_text(record, form))
        except BoardGamesError as error:
            answer["problems"].append(str(error))
    return answer


def play(call: StudyCall) -> dict[str, str]:
    """A new table from here, with a `bot` in every seat but one."""
    cursor, chapter = call.cursor, call.chapter
    cursor.check_playable()
    call.check_not_running(cursor.states)
    own = call.message.take("seat", int, cursor.state.player)
    check_seat(chapter.record.game, own)
    if (bot := call.message.take("bot", str, chapter.scene.default_bot)) not in chapter.scene.bots:
        raise HTTPError(400, f"{quote(bot)} cannot take a seat in this game")
    name = chapter.record.players[own][:MAX_NAME_CHARS] if own in chapter.seats else ""
    seats = [
        Fields({"taker": HOST, "name": name} if seat == own else {"taker": bot})
        for seat in range(chapter.record.game.seats)
    ]
    table = new_table(playable(cursor.game_so_far()), seats, None, is_pasted=True)
    call.studies.manager.add(table)
    return {"token": table.host_token}


def delete(call: StudyCall) -> None:
    call.studies.delete(call.token)


ACTIONS = (enter, look, move, comment, cut, explain, lines, values, review, share, play, delete)
