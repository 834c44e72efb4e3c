"""A recorded game on the screen."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import shorten
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from boardgames.analysis import Evaluation
from boardgames.analysis.reviewing import first_seats_share
from boardgames.cli.reading import viewer_of
from boardgames.cli.terminal.display import Display
from boardgames.core.protocol import State, seat_names
from boardgames.records.cursor import Cursor
from boardgames.records.record import Branch, Note, Record, states_along
from boardgames.render.console import plain, title
from boardgames.render.wording import describe_outcome, move_number

_PLIES_OF_A_BRANCH, _PLIES_OF_A_LINE, _BAR_WIDTH = 4, 8, 30
_MAX_CHOICES, _COMMENT_CHARS, _BRIEF_CHARS = 9, 28, 60


def choices_at(cursor: Cursor) -> list[Cursor]:
    """The branches from here, and then the other moves that could have been the last."""
    others = cursor.step(-1).continuations() if cursor.moves else ()
    return [*cursor.branches(), *(one for one in others if one != cursor)][:_MAX_CHOICES]


class ReplayView:
    """Draws one game of a file."""

    def __init__(self, record: Record[Any], number: int, seat: int | None) -> None:
        self._record, self._number, self._seat = record, number, viewer_of(record, seat)
        self._names = seat_names(record.game)
        self._display = Display(record.game, self._names)

    def page(self, cursor: Cursor, *, is_moving: bool, is_brief: bool) -> list[RenderableType]:
        """One place. For making a move, it is shown as the mover sees it."""
        state, last_move = cursor.state, cursor.moves[-1] if cursor.moves else None
        board = self._display.draw(state, state.player if is_moving else self._seat, last_move)
        parts = [self._title(), plain(self._place(cursor)), board]
        if is_moving:
            return [*parts, *self._display.advice(state)]
        if cursor.moves:
            parts += self._narration(cursor.states[-2], last_move, state)
        remarks = remarks_at(cursor)
        if is_brief and len(text := " ".join(one.plain for one in remarks)) > _BRIEF_CHARS:
            remarks = [plain(f"{text[:_BRIEF_CHARS]}… (v shows all)", "italic")]
        parts += remarks
        for number, choice in enumerate(choices_at(cursor), 1):
            parts.append(plain(f"Press {number} for {self._describe(choice, cursor)}"))
        if cursor.at == len(cursor.line.moves) and (state.is_terminal() or not cursor.path):
            parts.append(self._result(state if cursor.path else None))
        return parts

    def _place(self, cursor: Cursor) -> str:
        made = len(cursor.moves)
        words = f"Ply {made} of {made + len(cursor.line.moves) - cursor.at}"
        if made and (place := self._display.place(cursor.states[-2])):
            words += f", move {place[0]}"
        if isinstance(cursor.line, Branch):
            words += f", in {_name(cursor.line)}"
        return words

    def _describe(self, choice: Cursor, cursor: Cursor) -> str:
        moves = self._display.line(choice.states[-2], choice.ahead[:_PLIES_OF_A_BRANCH])
        name = _name(choice.line) if isinstance(choice.line, Branch) else "the game"
        about = "".join(
            f"  {shorten(text, _COMMENT_CHARS, placeholder='…')}"
            for text in choice.note.comments[:1]
        )
        return f"{name}{' instead' * (len(choice.moves) == len(cursor.moves))}: {moves}{about}"

    def evaluation(self, state: State[Any], lines: Sequence[Evaluation]) -> list[RenderableType]:
        """A bar of the first seat's chance, and the best lines."""
        chance = first_seats_share(state, lines[0].chance)
        filled = round(_BAR_WIDTH * chance)
        bar = plain(f"{self._names[0]} {chance:4.0%} ") + Text("█" * filled)
        bar += Text("░" * (_BAR_WIDTH - filled), "dim")
        depth = f", depth {lines[0].depth}" * bool(lines[0].depth)
        rows = (
            f"{one.in_words():>11}  {self._display.line(state, one.moves[:_PLIES_OF_A_LINE])}"
            for one in lines
        )
        return [bar + plain(f" Best for {self._names[state.player]}{depth}:"), *map(plain, rows)]

    def whole(self) -> RenderableType:
        record = self._record
        tags = (plain(f"{name}: {value}") for name, value in record.tags)
        last_move = record.moves[-1] if record.moves else None
        board = self._display.draw(record.state, self._seat, last_move)
        lines = self._lines(record, record.start, 0)
        return Group(self._title(), *tags, "", *lines, "", board, self._result(), "")

    def _lines(
        self, line: Record[Any] | Branch, start: State[Any], made: int
    ) -> Iterator[RenderableType]:
        states = list(states_along(start, line.moves))
        yield from _remarks(line.notes.get(0))
        for at, (before, after) in enumerate(pairwise(states)):
            yield from self._narration(before, line.moves[at], after)
            yield from _remarks(line.notes.get(at + 1))
        for branch in line.branches:
            name = f"Branch {branch.label}".strip()
            yield plain(f"{name}, after ply {made + branch.at}:", "bold")
            inner = self._lines(branch, states[branch.at], made + branch.at)
            yield Padding(Group(*inner), (0, 0, 0, 2), expand=False)

    def _narration(self, before: State[Any], move: Any, after: State[Any]) -> list[RenderableType]:
        lines = self._display.narrate(before, move, after, self._seat)
        if (place := self._display.place(before)) and lines and isinstance(lines[0], Text):
            lines[0] = Text(f"{move_number(place)} ") + lines[0]
        return lines

    def _title(self) -> RenderableType:
        record = self._record
        named = zip(self._names, record.players, strict=True)
        seats = ", ".join(f"{seat}: {name or 'unnamed'}" for seat, name in named)
        return plain(f"Game {self._number}. {title(record.game)}. {seats}", "bold")

    def _result(self, state: State[Any] | None = None) -> RenderableType:
        game, outcome = self._record.game, state.outcome() if state else self._record.outcome
        words = describe_outcome(game, outcome, self._names) if outcome else "Not finished."
        return plain(words, "bold")


def _name(branch: Branch) -> str:
    return f"the branch {branch.label}" if branch.label else "a branch"


def remarks_at(cursor: Cursor) -> list[Text]:
    opening = cursor.line.notes.get(0) if cursor.path and cursor.at == 1 else None
    return [*_remarks(opening), *_remarks(cursor.note)]


def _remarks(note: Note | None) -> list[Text]:
    remarks = list(note.comments) if note else []
    if note and note.marks:
        remarks[:1] = [" ".join([f"Marked {note.marks}", *remarks[:1]])]
    return [plain(f"  {' '.join(remark.split())}", "italic") for remark in remarks]
