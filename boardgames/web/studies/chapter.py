"""One game of a study, as a value."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import attrs

from boardgames.analysis import Analyst, Evaluation
from boardgames.analysis.practice import retry
from boardgames.analysis.reviewing import annotated, first_seats_chance, first_seats_share, judge
from boardgames.core.protocol import State
from boardgames.frontends import analyst_class
from boardgames.options.players import HUMAN
from boardgames.records.json_format import from_json, to_json
from boardgames.records.json_reading import Fields
from boardgames.records.record import Branch, Record, states_along
from boardgames.render.wording import who_won
from boardgames.web.limits import MAX_CHAPTER_MOVES, MAX_NAME_CHARS, HTTPError
from boardgames.web.names import shown_names
from boardgames.web.scenes import GameScene
from boardgames.web.study_store import StoredChapter


def count_moves(line: Record[Any] | Branch) -> int:
    return len(line.moves) + sum(map(count_moves, line.branches))


@attrs.frozen
class Chapter:
    """Its main line never changes.

    Attributes:
        seats: Those of the person who studies it, if it came from their table.
        review: The first seat's `chances` at the start and after each move, and the `mistakes`.
        revision: Counts the changes.
        deletions: Counts those after which a page's path to a branch may lead to another.
    """

    record: Record[Any]
    seats: Sequence[int] = ()
    review: Mapping[str, Any] | None = None
    revision: int = 0
    deletions: int = 0

    def __attrs_post_init__(self) -> None:
        if count_moves(self.record) > MAX_CHAPTER_MOVES:
            raise HTTPError(
                413, f"a game here may have {MAX_CHAPTER_MOVES:,} moves in all its lines"
            )

    @classmethod
    def load(cls, stored: StoredChapter) -> Self:
        return cls(from_json(Fields(dict(stored.record))), **stored.details)

    def stored(self) -> StoredChapter:
        details = attrs.asdict(self, recurse=False, filter=lambda field, _: field.name != "record")
        return StoredChapter(self.title, to_json(self.record), details)

    @cached_property
    def scene(self) -> GameScene:
        return GameScene(self.record.game)

    @cached_property
    def names(self) -> list[str]:
        players = ["" if name == HUMAN else name[:MAX_NAME_CHARS] for name in self.record.players]
        return shown_names(players, self.record.game, self.scene.bots)

    @property
    def title(self) -> str:
        record = self.record
        if not (record.moves or any(record.players)):
            return "A position"
        result = record.outcome and who_won(record.outcome, self.names)
        date = (record.tag("Date") or "")[:MAX_NAME_CHARS]
        return ", ".join(filter(None, [" v ".join(self.names), date])) + f". {result}" * bool(
            result
        )

    @cached_property
    def states(self) -> list[State[Any]]:
        return list(self.record.states())

    @cached_property
    def analyst(self) -> Analyst:
        """For its words and marks. Searches run in other processes."""
        if (cls := analyst_class(self.record.game)) is None:
            raise HTTPError(400, "this game has no engine")
        return cls(self.record.game)

    @cached_property
    def tree(self) -> dict[str, Any]:
        return self._line(self.record, self.record.start)

    def _line(self, line: Record[Any] | Branch, start: State[Any]) -> dict[str, Any]:
        states, entries = list(states_along(start, line.moves)), []
        for move, (before, after) in zip(line.moves, pairwise(states), strict=True):
            words = self.scene.narrate(before, move, after, self.names)
            entries.append([str(move), words, self.scene.place(before)])
        return {
            "moves": entries,
            "notes": {after: attrs.asdict(note) for after, note in line.notes.items()},
            "branches": [
                {"at": one.at, **self._line(one, states[one.at])} for one in line.branches
            ],
        }

    def with_record(self, record: Record[Any], **changes: Any) -> Self:
        return attrs.evolve(self, record=record, revision=self.revision + 1, **changes)

    def reviewed(self, lines: Sequence[Evaluation | None]) -> Self:
        """Given the best line in each position of the main line."""
        judgments = [
            judge(self.analyst, state, move, best, reply)
            for state, move, best, reply in zip(
                self.states, self.record.moves, lines, lines[1:], strict=False
            )
            if best
        ]
        start = first_seats_share(self.record.start, judgments[0].best.chance)
        mistakes = [
            retry(at, one)._asdict()
            | {"seat": one.state.player, "mark": one.mark, "better": str(one.best.moves[0])}
            | {"reply": one.reply and str(one.reply.moves[0])}
            for at, one in enumerate(judgments)
            if one.mark
        ]
        chances = [round(one, 3) for one in (start, *map(first_seats_chance, judgments))]
        record = annotated(self.analyst, self.record, judgments)
        return self.with_record(record, review={"chances": chances, "mistakes": mistakes})
