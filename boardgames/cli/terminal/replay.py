"""A recorded game on the screen."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import attrs
import click
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.padding import Padding

from boardgames.cli.reading import viewer_of
from boardgames.cli.terminal.display import Display
from boardgames.core.protocol import State, seat_names
from boardgames.records.record import Branch, Record
from boardgames.render.console import plain, title
from boardgames.render.wording import describe_outcome

_HELP = "←/→ step  ↑/↓ ten  Home/End  n/p game  q quit"
_KEY = re.compile(r"\x1b\[[0-9;]*.|\x1bO.|\xe0.|.", re.DOTALL)
_TO_THE_END = 10**9
# Terminals differ in what they send for a key. Those that start with \xe0 are from Windows.
_STEPS = {
    key: step
    for step, keys in {
        1: ["\x1b[C", "\x1bOC", "\xe0M", " ", "\r", "\n", "l"],
        -1: ["\x1b[D", "\x1bOD", "\xe0K", "\x7f", "h"],
        10: ["\x1b[B", "\x1bOB", "\xe0P", "j"],
        -10: ["\x1b[A", "\x1bOA", "\xe0H", "k"],
        _TO_THE_END: ["\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O", "G"],
        -_TO_THE_END: ["\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G", "g"],
    }.items()
    for key in keys
}


@attrs.define
class _Cursor:
    """A place in one line of play."""

    line: Record[Any] | Branch
    states: list[State[Any]]
    before: int = 0  # The moves that lead to this line.
    at: int = 0

    def enter(self, branch: Branch) -> "_Cursor":
        states = [self.states[branch.at]]
        for move in branch.moves:
            states.append(states[-1].apply_unchecked(move))
        return _Cursor(branch, states, self.before + branch.at, at=min(len(branch.moves), 1))

    def branches_at(self, at: int) -> list[Branch]:
        return [branch for branch in self.line.branches if branch.at == at]


class ReplayView:
    """One game, and the place in it that is shown."""

    def __init__(self, record: Record[Any], number: int, seat: int | None) -> None:
        game = record.game
        self._record, self._number, self._seat = record, number, viewer_of(record, seat)
        self._names = seat_names(game)
        self._display = Display(game, self._names)
        self._path = [_Cursor(record, list(record.states()))]

    def press(self, key: str) -> None:
        cursor = self._path[-1]
        if key in _STEPS:
            cursor.at = max(0, min(len(cursor.line.moves), cursor.at + _STEPS[key]))
            if cursor.at == 0 and len(self._path) > 1:
                self._path.pop()
        for number, branch in enumerate(cursor.branches_at(cursor.at), 1):
            if key == str(number) and branch.moves:
                self._path.append(cursor.enter(branch))

    def page(self) -> RenderableType:
        cursor = self._path[-1]
        at, moves = cursor.at, cursor.line.moves
        place = f"Ply {cursor.before + at} of {cursor.before + len(moves)}"
        if isinstance(cursor.line, Branch):
            place += f", in the branch {cursor.line.label}"
        parts = [self._title(), plain(place), "", self._board(cursor, at), ""]
        parts += self._move_lines(cursor, at)
        for number, branch in enumerate(cursor.branches_at(at), 1):
            if branch.moves:
                first = branch.moves[0]
                parts.append(plain(f"Press {number} for the branch {branch.label}: {first}"))
        if at == len(moves) and cursor.line is self._record:
            parts.append(self._result())
        return Group(*parts, "", plain(_HELP, "dim"))

    def whole(self) -> RenderableType:
        main = self._path[0]
        tags = (plain(f"{name}: {value}") for name, value in self._record.tags)
        board = self._board(main, len(main.line.moves))
        return Group(self._title(), *tags, "", *self._lines(main), "", board, self._result(), "")

    def _lines(self, cursor: _Cursor) -> Iterator[RenderableType]:
        for at in range(len(cursor.states)):
            yield from self._move_lines(cursor, at)
        for branch in cursor.line.branches:
            yield plain(f"Branch {branch.label}, after ply {cursor.before + branch.at}:", "bold")
            yield Padding(Group(*self._lines(cursor.enter(branch))), (0, 0, 0, 2), expand=False)

    def _move_lines(self, cursor: _Cursor, at: int) -> list[RenderableType]:
        """The move that led to a place, and the note on it."""
        parts: list[RenderableType] = []
        if at:
            before, after = cursor.states[at - 1 : at + 1]
            parts = self._display.narrate(before, cursor.line.moves[at - 1], after, self._seat)
        if note := cursor.line.notes.get(at):
            remarks = [f"Marked {note.marks}"] * bool(note.marks) + list(note.comments)
            parts += [plain(f"  {' '.join(remark.split())}", "italic") for remark in remarks]
        return parts

    def _board(self, cursor: _Cursor, at: int) -> RenderableType:
        last_move = cursor.line.moves[at - 1] if at else None
        return self._display.draw(cursor.states[at], self._seat, last_move)

    def _title(self) -> RenderableType:
        record = self._record
        named = zip(self._names, record.players, strict=True)
        seats = ", ".join(f"{seat}: {name or 'unnamed'}" for seat, name in named)
        return plain(f"Game {self._number}. {title(record.game)}. {seats}", "bold")

    def _result(self) -> RenderableType:
        game, outcome = self._record.game, self._record.outcome
        words = describe_outcome(game, outcome, self._names) if outcome else "Not finished."
        return plain(words, "bold")


def _keys() -> Iterator[str]:
    """Single key presses. Several can arrive in one read, as over a slow connection."""
    while True:
        yield from _KEY.findall(click.getchar())


def browse(replay_views: Iterator[ReplayView], terminal: Console) -> None:
    """Show one place at a time, until the person leaves. Games are read as they are needed."""
    seen = list(islice(replay_views, 1))
    index, key, keys = 0, "", _keys()
    live = Live(console=terminal, auto_refresh=False, vertical_overflow="visible")
    with suppress(KeyboardInterrupt, EOFError), live:
        while seen and key.lower() not in ("q", "\x1b"):
            live.update(seen[index].page(), refresh=True)
            key = next(keys)
            index += {"n": 1, "p": -1}.get(key.lower(), 0)
            if index == len(seen):
                seen += islice(replay_views, 1)
            index = max(0, min(index, len(seen) - 1))
            seen[index].press(key)
