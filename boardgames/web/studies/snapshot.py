"""What the page is sent about a place in a study. Nothing in a study is secret."""

from collections.abc import Sequence
from typing import Any

from boardgames.core.protocol import State, seat_names
from boardgames.records.cursor import Cursor
from boardgames.records.formats import writable_formats
from boardgames.records.record import states_along
from boardgames.render.wording import describe_outcome, numbered
from boardgames.web.catalog import title_of
from boardgames.web.position import position_facts
from boardgames.web.rules import unusual_rules
from boardgames.web.studies.call import StudyCall
from boardgames.web.studies.chapter import Chapter


def position(chapter: Chapter, cursor: Cursor, *, is_exercise: bool = False) -> dict[str, Any]:
    """For a game's script, as the mover sees it."""
    scene, names, game = chapter.scene, chapter.names, chapter.record.game
    states, moves = cursor.states, cursor.moves
    has_values = scene.solvable and not is_exercise
    facts = position_facts(
        scene,
        states,
        moves,
        lambda _: names,
        at=len(moves),
        viewer=cursor.state.player,
        may_move=True,
        has_values=has_values,
    )
    log = [[state.player, str(move), ""] for state, move in zip(states, moves, strict=False)]
    for at in range(facts["since"], len(moves)):
        log[at][2] = scene.narrate(states[at], moves[at], states[at + 1], names)
    is_end = not (cursor.path or is_exercise) and cursor.at == len(chapter.record.moves)
    outcome = chapter.record.outcome if is_end else cursor.state.outcome()
    return facts | {
        "seatNames": seat_names(game),
        "version": len(moves),
        "seats": list(range(game.seats)),
        "bots": [False] * game.seats,
        "log": log,
        "captions": [[names[state.player], scene.place(state)] for state in states[:-1]],
        "result": outcome and describe_outcome(game, outcome, names),
        "may": {"values": has_values},
    }


def snapshot(call: StudyCall, cursor: Cursor) -> dict[str, Any]:
    """The chapter comes with it, unless the message has its current `revision`."""
    chapter = call.chapter
    facts = {"position": position(chapter, cursor), "path": cursor.path, "at": cursor.at}
    if call.message.take("revision", int, None) != chapter.revision:
        facts["chapter"] = _describe(call)
    return facts


def _describe(call: StudyCall) -> dict[str, Any]:
    chapter, catalog = call.chapter, call.studies.manager.catalog
    scene, game = chapter.scene, chapter.record.game
    name = catalog.name_of(game)
    return {
        "number": call.number,
        "titles": call.studies.store.titles(call.token),
        "revision": chapter.revision,
        "deletions": chapter.deletions,
        "tree": chapter.tree,
        "review": chapter.review,
        "ownSeats": chapter.seats,
        "title": title_of(name),
        "script": catalog.script_name(scene, name),
        "unusualRules": unusual_rules(game),
        "hasEngine": scene.has_engine,
        "goal": scene.has_engine and chapter.analyst.goal,
        "bots": list(scene.bots.items()),
        "opponent": next(
            filter(scene.bots.__contains__, chapter.record.players), scene.default_bot
        ),
        "formats": [form.name for form in writable_formats(game)],
    }


def line_in_words(chapter: Chapter, state: State[Any], moves: Sequence[Any]) -> dict[str, Any]:
    places = map(chapter.scene.place, states_along(state, moves))
    return {"moves": list(map(str, moves)), "text": numbered(moves, places)}
