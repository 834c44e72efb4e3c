"""A place in a record's lines of play, and the edits that can be made there."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import attrs

from boardgames.core.errors import BoardGamesError
from boardgames.core.protocol import GAME_OVER, State
from boardgames.records.record import Branch, Note, Record, states_along, without_result
from boardgames.records.source import MAX_BRANCH_DEPTH, TOO_DEEP


@attrs.frozen
class Cursor:
    """An edit gives a cursor in a new record, whose main line has the same moves.

    Attributes:
        path: The index of each branch that leads here from the main line.
        at: How many moves of its own line come before this place. In a branch, at least one.
    """

    record: Record[Any]
    path: tuple[int, ...] = ()
    at: int = 0

    @cached_property
    def lines(self) -> list[Any]:
        """The record, and each branch down to this one."""
        lines: list[Any] = [self.record]
        for index in self.path:
            lines.append(lines[-1].branches[index])
        return lines

    @property
    def line(self) -> Record[Any] | Branch:
        line: Record[Any] | Branch = self.lines[-1]
        return line

    @cached_property
    def moves(self) -> tuple[Any, ...]:
        """All that lead here."""
        ends = [*(branch.at for branch in self.lines[1:]), self.at]
        pairs = zip(self.lines, ends, strict=True)
        return tuple(move for line, end in pairs for move in line.moves[:end])

    @cached_property
    def states(self) -> list[State[Any]]:
        """The start, and the state after each of those moves."""
        return list(states_along(self.record.start, self.moves))

    @property
    def state(self) -> State[Any]:
        return self.states[-1]

    @property
    def note(self) -> Note:
        return self.line.notes.get(self.at, Note())

    @property
    def ahead(self) -> tuple[Any, ...]:
        """The move that led here, and the rest of its line."""
        return tuple(self.line.moves[self.at - 1 :])

    @property
    def main_at(self) -> int:
        """How many moves of the main line come before this place."""
        return int(self.lines[1].at) if self.path else self.at

    def check_playable(self) -> None:
        if self.state.is_terminal():
            raise BoardGamesError(f"{GAME_OVER} here; go back a move")

    def exists(self) -> bool:
        try:
            return min(self.path, default=0) >= 0 and (
                bool(self.path) <= self.at <= len(self.line.moves)
            )
        except IndexError:
            return False

    # Moving

    def step(self, moves: int) -> "Cursor":
        """Forward within this line, or back, also out of it."""
        path, at = self.path, min(self.at + moves, len(self.line.moves))
        while path and at <= 0:
            path, at = path[:-1], at + self.lines[len(path)].at
        return Cursor(self.record, path, max(at, 0))

    def branches(self) -> Iterator["Cursor"]:
        """The place after the first move of each branch that starts here."""
        for index, branch in enumerate(self.line.branches):
            if branch.at == self.at:
                start = Cursor(self.record, (*self.path, index), 0)
                yield from start.continuations()

    def continuations(self) -> Iterator["Cursor"]:
        if self.at < len(self.line.moves):
            yield self.step(1)
        yield from self.branches()

    # Editing

    def play(self, move: Any) -> "Cursor":
        """Follow a move, which is added if no line has it: to this branch, or as a new one."""
        move, line = self.state.check_move(move), self.line
        if known := next((one for one in self.continuations() if one.ahead[0] == move), None):
            return known
        if isinstance(line, Branch) and self.at == len(line.moves):
            longer = attrs.evolve(line, moves=(*line.moves, move), declared="")
            return Cursor(self._with_line(longer), self.path, self.at + 1)
        if len(self.path) == MAX_BRANCH_DEPTH:
            raise BoardGamesError(f"no branch can start here, or {TOO_DEEP}")
        branches = (*line.branches, Branch(at=self.at, moves=(move,)))
        record = self._with_line(attrs.evolve(line, branches=branches))
        return Cursor(record, (*self.path, len(line.branches)), 1)

    def with_note(self, note: Note) -> "Cursor":
        notes = {**self.line.notes, self.at: note}
        kept = {after: one for after, one in sorted(notes.items()) if one != Note()}
        return attrs.evolve(self, record=self._with_line(attrs.evolve(self.line, notes=kept)))

    def cut(self) -> "Cursor":
        """Delete the move that led here and all that follows from it."""
        if not isinstance(line := self.line, Branch):
            raise BoardGamesError("this is a move of the game itself; only branches can be deleted")
        kept, before = self.at - 1, self.step(-1)
        siblings = [branch for branch in line.branches if branch.at <= kept]
        if kept:
            notes = {after: note for after, note in line.notes.items() if after <= kept}
            shorter = Branch(at=line.at, label=line.label, moves=line.moves[:kept], notes=notes)
            record = self._with_line(attrs.evolve(shorter, branches=tuple(siblings)))
        else:
            parent, index = Cursor(self.record, self.path[:-1]), self.path[-1]
            branches = list(parent.line.branches)
            branches[index : index + 1] = (attrs.evolve(one, at=line.at) for one in siblings)
            record = parent._with_line(attrs.evolve(parent.line, branches=tuple(branches)))
        return attrs.evolve(before, record=record)

    def _with_line(self, line: Any) -> Record[Any]:
        for parent, index in zip(self.lines[-2::-1], reversed(self.path), strict=True):
            branches = (*parent.branches[:index], line, *parent.branches[index + 1 :])
            line = attrs.evolve(parent, branches=branches)
        record: Record[Any] = line
        return record

    def game_so_far(self) -> Record[Any]:
        """A game of just the moves that lead here, for playing on."""
        record = self.record
        return Record.from_moves(record.start, self.moves, players=record.players, seed=record.seed)


def rewound(record: Record[Any], moves: int) -> Record[Any]:
    """The game after so many moves, still open. The later ones become a branch."""
    shorter = attrs.evolve(record, moves=record.moves[:moves])
    branches, rest = [one for one in record.branches if one.at <= moves], record.moves[moves:]
    if rest:
        # A copy keeps the moves that were cut off only if they were annotated.
        old = next(iter(shorter.branches[len(branches) :]), Branch(at=moves, moves=rest))
        branches.append(attrs.evolve(old, declared=record.declared))
    changes = without_result(record) | {"outcome": shorter.state.outcome()}
    return attrs.evolve(shorter, branches=tuple(branches), **changes)
