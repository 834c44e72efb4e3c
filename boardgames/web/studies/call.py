"""One request about a study, with the chapter and the place that it names."""

from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from typing import Any, TypeVar

import attrs

from boardgames.analysis import Evaluation
from boardgames.core.errors import ForfeitError, cause_of
from boardgames.core.protocol import State
from boardgames.records.cursor import Cursor
from boardgames.records.json_reading import Fields
from boardgames.web.limits import HTTPError
from boardgames.web.manager import TableManager
from boardgames.web.studies.chapter import Chapter
from boardgames.web.studies.jobs import with_analyst

T = TypeVar("T")

_CHAPTERS_KEPT = 50
_MAX_MOVES_OF_AN_EXERCISE = 200


@attrs.define
class OpenChapter:
    """A chapter in memory, with the best lines of a review that is under way."""

    chapter: Chapter
    lines: list[Evaluation | None] = attrs.Factory(list)


class Studies:
    """Runs on one event loop. Never `await` between reading a chapter and saving it."""

    def __init__(self, manager: TableManager) -> None:
        self.manager, self.store = manager, manager.store.studies
        self._open: dict[tuple[str, int], OpenChapter] = {}  # Least recently used first.

    def open(self, token: str, number: int) -> OpenChapter:
        if (found := self._open.pop((token, number), None)) is None:
            stored = self.store.read(token, number)
            try:
                found = OpenChapter(Chapter.load(stored))
            except Exception as error:  # The game's code may have changed in any way.
                raise HTTPError(
                    400, f"this study's game has changed or is gone: {cause_of(error)}"
                ) from error
            for key in list(self._open)[:-_CHAPTERS_KEPT]:
                del self._open[key]
        self._open[token, number] = found
        return found

    def save(self, token: str, number: int, chapter: Chapter) -> None:
        entry = self.open(token, number)
        self.store.save(token, number, chapter.stored())
        entry.chapter = chapter

    def delete(self, token: str) -> None:
        self.store.delete(token)
        self._open = {key: one for key, one in self._open.items() if key[0] != token}


@attrs.frozen
class StudyCall:
    """The message names a `chapter`, and a place in it by `path` and `at` as in a `Cursor`."""

    studies: Studies
    token: str
    message: Fields
    visitor: str

    @cached_property
    def number(self) -> int:
        number: int = self.message.take("chapter", int, 0)
        return number

    @property
    def entry(self) -> OpenChapter:
        return self.studies.open(self.token, self.number)

    @property
    def chapter(self) -> Chapter:
        return self.entry.chapter

    @cached_property
    def cursor(self) -> Cursor:
        take, chapter = self.message.take, self.chapter
        path = tuple(self.message.take_list("path", int, ()))
        cursor = Cursor(chapter.record, path, take("at", int, 0))
        is_stale = path and take("deletions", int, chapter.deletions) != chapter.deletions
        if is_stale or not cursor.exists():
            raise HTTPError(409, "that branch has been changed on another page")
        return cursor

    def save(self, chapter: Chapter) -> None:
        self.studies.save(self.token, self.number, chapter)

    def after_moves(self) -> Cursor:
        """The place after the `moves` of an exercise, which are not saved."""
        cursor, moves = self.cursor, self.message.take_list("moves", str, ())
        if len(moves) > _MAX_MOVES_OF_AN_EXERCISE:
            raise HTTPError(400, f"an exercise may take {_MAX_MOVES_OF_AN_EXERCISE} moves")
        return reduce(Cursor.play, moves, cursor)

    def check_not_running(self, states: Sequence[State[Any]]) -> None:
        running = self.studies.manager.running_positions(self.visitor)
        positions = {state.without_history() for state in running}
        if positions and any(state.without_history() in positions for state in states):
            raise HTTPError(
                403, "there is no help with your game against a friend until it is over"
            )

    async def analyze(
        self, states: Sequence[State[Any]], work: Callable[..., T], *arguments: Any
    ) -> T:
        """Call `work` with an analyst, unless a game against a friend is in one of these states."""
        game = self.chapter.analyst.game
        self.check_not_running(states)
        try:
            return await self.studies.manager.bots.analyze(with_analyst, game, work, *arguments)
        except ForfeitError as error:
            raise HTTPError(500, f"the engine failed: {error}") from error
