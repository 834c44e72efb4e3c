"""Playing a match's games, wherever an executor sends them."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import attrs

from boardgames.arena.schedule import Fixture, Terms
from boardgames.core.errors import BoardGamesError, ForfeitError
from boardgames.core.messages import failure
from boardgames.core.outcome import Outcome
from boardgames.core.player import warm_up
from boardgames.live import LiveGame
from boardgames.options.players import make_player
from boardgames.records.formats import format_for, record_text
from boardgames.records.record import Record

_LONGEST_CAUSE = 300


class Played(NamedTuple):
    """A finished game, with its record as text if it is to be kept."""

    number: int
    outcome: Outcome
    forfeit: str | None
    text: str = ""


@attrs.frozen
class Keeping:
    """Where a match's records go, and the tags that mark them as its own."""

    path: Path
    tags: tuple[tuple[str, str], ...]


def play_fixtures(
    terms: Terms, fixtures: Sequence[Fixture], keeping: Keeping | None
) -> tuple[list[Played], float]:
    """The games, and the seconds that they took."""
    began, results = perf_counter(), []
    for fixture in fixtures:
        record, text = _play(terms, fixture), ""
        if keeping is not None:
            tags = (*keeping.tags, ("Round", str(fixture.number + 1)), *record.tags)
            names = tuple(terms.names[entrant] for entrant in fixture.lineup)
            kept = attrs.evolve(record, tags=tags, players=names)
            text = record_text(kept, format_for(keeping.path, terms.game))
        assert record.outcome
        results.append(Played(fixture.number, record.outcome, record.tag("Forfeit"), text))
    return results, perf_counter() - began


def _play(terms: Terms, fixture: Fixture) -> Record[Any]:
    # Fresh players, so that no game depends on which others ran in this process.
    entrants = [terms.players[entrant] for entrant in fixture.lineup]
    players = [
        make_player(one, terms.game) if isinstance(one, str) else deepcopy(one) for one in entrants
    ]
    opening = fixture.opening
    live = LiveGame.begin(
        terms.game, players, seed=fixture.seed, start=opening.start, max_moves=terms.max_moves
    )
    try:
        for move in opening.moves:
            live.make(move)
        _play_out(live, terms.clock)
    finally:
        with suppress(Exception):  # The game is decided, whatever a player does afterward.
            live.close()
    return live.record()


def _play_out(live: LiveGame[Any], clock: tuple[float, float] | None) -> None:
    seconds, increment = clock or (0, 0)
    left = [seconds] * len(live.players)
    unprepared = list(range(len(left))) if clock else []
    while live.outcome() is None:
        seat = unprepared[0] if unprepared else live.state.player
        try:
            if unprepared:
                warm_up(live.players[unprepared.pop(0)], live.game)
                continue
            began = perf_counter()
            answer = live.ask(clock=left[seat], increment=increment) if clock else live.ask()
            left[seat] -= perf_counter() - began
            if clock and left[seat] < 0:
                raise ForfeitError("ran out of time")
            left[seat] += increment
            move = live.state.check_move(answer)
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, BoardGamesError) else failure(error)
            live.forfeit(seat, cause[:_LONGEST_CAUSE])
        else:
            live.make(move)
