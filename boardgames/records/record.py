"""The record of one game, with its tags, notes and branches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Generic

import attrs

from boardgames.core.errors import OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.outcome import Outcome
from boardgames.core.protocol import Game, StateT, StateT_co

MARKS = "*'\"!?"


def _check_marks(note: object, field: object, marks: str) -> None:
    if marks.strip(MARKS):
        raise OptionError(f"marks are made of {' '.join(MARKS)}, and {quote(marks)} is not")


def _as_comments(comments: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (comments,) if isinstance(comments, str) else tuple(comments)


def _as_tags(tags: Mapping[str, str] | Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    pairs = tags.items() if isinstance(tags, Mapping) else tags
    return tuple((str(name), str(value)) for name, value in pairs)


@attrs.frozen
class Note:
    """What is written after a move.

    Attributes:
        comments: Any text.
        marks: Any mix of `* ' " ! ?`.
    """

    comments: tuple[str, ...] = attrs.field(default=(), converter=_as_comments)
    marks: str = attrs.field(default="", validator=_check_marks)


@attrs.frozen(kw_only=True)
class Branch:
    """Another way that the game could have gone.

    Attributes:
        at: How many moves of the line that holds this branch come before it.
        moves: Its own moves.
        label: Its name.
        notes: As in a record, counted from the start of the branch.
        branches: The branches of this branch.
        declared: The result that a file writes after its moves.
    """

    at: int
    moves: tuple[Any, ...]
    label: str = ""
    notes: Mapping[int, Note] = attrs.field(factory=dict, hash=False)
    branches: tuple["Branch", ...] = ()
    declared: str = ""


@attrs.frozen(kw_only=True)
class Record(Generic[StateT_co]):
    """One game, finished or not. `attrs.evolve` makes a copy with other tags or notes.

    Attributes:
        start: The first state.
        players: Each seat's name, or its bot with the settings, such as `"minimax:depth=3"`.
        moves: The moves, in order.
        state: The state after the last move.
        outcome: How the game ended, or `None`. This is the state's outcome, or one that no state
            has, with the reason `"move-limit"`, `"resignation"`, `"forfeit"` or, for a result
            that only a file states, `"declared"`.
        seed: The seed of the players' random generators.
        max_moves: The move limit, if it is not the game's own.
        tags: Pairs of name and value, in order. A name may repeat. A mapping is taken too.
        notes: The note after each number of moves. Note 0 comes before the first move.
        branches: Other ways that the game could have gone.
        declared: The result that a file writes after the moves.
    """

    start: StateT_co
    players: tuple[str, ...]
    moves: tuple[Any, ...]
    state: StateT_co
    outcome: Outcome | None
    seed: int | None = None
    max_moves: int | None = None
    tags: tuple[tuple[str, str], ...] = attrs.field(default=(), converter=_as_tags)
    notes: Mapping[int, Note] = attrs.field(factory=dict, hash=False)
    branches: tuple[Branch, ...] = ()
    declared: str = ""

    @classmethod
    def from_moves(
        cls,
        start: StateT,
        moves: Iterable[Any],
        *,
        players: Sequence[str] | None = None,
        seed: int | None = None,
    ) -> "Record[StateT]":
        """The record of these moves, which are checked. They may be in notation.

        Args:
            start: The first state.
            moves: Moves or their notation.
            players: Each seat's name.
            seed: The one that dealt the start, so that a file need not hold the position.
        """
        state, checked, seats = start, [], start.game.seats
        names = ("",) * seats if players is None else tuple(players)
        if len(names) != seats:
            raise OptionError(f"{counted(len(names), 'player')} for {counted(seats, 'seat')}")
        for move in moves:
            checked.append(state.check_move(move))
            state = state.apply_unchecked(checked[-1])
        return Record(
            start=start,
            players=names,
            moves=tuple(checked),
            state=state,
            outcome=state.outcome(),
            seed=seed,
        )

    @property
    def game(self) -> Game[StateT_co]:
        """The rules that were played."""
        return self.start.game

    def states(self) -> Iterator[StateT_co]:
        """The start, and the state after each move."""
        state = self.start
        yield state
        for move in self.moves:
            state = state.apply_unchecked(move)
            yield state

    def tag(self, name: str) -> str | None:
        """The last value of a tag, whatever its letter case."""
        wanted = name.lower()
        return next((value for key, value in reversed(self.tags) if key.lower() == wanted), None)

    def _repr_svg_(self) -> str | None:
        return self.state._repr_svg_()


def truncated(record: Record[StateT_co], kept: int) -> Record[StateT_co]:
    """The record with only its first moves. If the others are annotated, they become a branch."""
    notes = {after - kept: note for after, note in record.notes.items() if after > kept}
    inner = tuple(attrs.evolve(one, at=one.at - kept) for one in record.branches if one.at > kept)
    branches = tuple(branch for branch in record.branches if branch.at <= kept)
    if notes or inner:
        branches += (Branch(at=kept, moves=record.moves[kept:], notes=notes, branches=inner),)
    shorter = attrs.evolve(
        record,
        moves=record.moves[:kept],
        notes={after: note for after, note in record.notes.items() if after <= kept},
        branches=branches,
    )
    *_, state = shorter.states()
    return attrs.evolve(shorter, state=state, outcome=state.outcome(), declared="")


def state_after(record: Record[Any], moves: int | None) -> Any:
    """The state after so many moves, or after all."""
    if moves is None:
        return record.state
    if moves > len(record.moves):
        raise OptionError(f"the game has {counted(len(record.moves), 'move')}, and no move {moves}")
    return next(islice(record.states(), moves, None))
