"""The record of one game, with its tags, notes and branches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any, Generic

import attrs

from boardgames.core.errors import OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.outcome import Outcome
from boardgames.core.protocol import Game, MoveT, State, StateT, StateT_co

MARKS = "*'\"!?"
SHOWN_PLY = "ShownPly"
_RESULT_TAGS = ("result", "termination", "forfeit")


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


if TYPE_CHECKING:

    class _Moves:
        """Tells a type checker that a record's moves are those of its states."""

        def __get__(self, record: "Record[State[MoveT]]", owner: object) -> tuple[MoveT, ...]: ...

else:
    _Moves = tuple[Any, ...]


def _as_moves(moves: Iterable[Any]) -> Any:
    return tuple(moves)


class _Origin(str):
    """The fields of the record that another was copied from. To `attrs.asdict` it is empty text."""

    __slots__ = ("fields",)
    fields: dict[str, Any]

    @classmethod
    def of(cls, record: "Record[Any]") -> "_Origin":
        origin = cls()
        names = ("start", "moves", "state", "outcome", "notes", "branches")
        origin.fields = {name: getattr(record, name) for name in names}
        return origin

    def copied(self, record: "Record[Any]", *names: str) -> bool:
        return all(getattr(record, name) is self.fields[name] for name in names)


# The origin of a record whose maker has just played its moves, so that they are not played twice.
REPLAYED = _Origin()


@attrs.frozen(kw_only=True)
class Record(Generic[StateT_co]):
    """One game, finished or not. `attrs.evolve` makes a changed copy.

    In a copy with other moves or another start, the moves are checked, and the state and the
    outcome follow from them. Moves that were cut off become a branch if they were annotated.

    Attributes:
        start: The first state.
        players: Each seat's name, or its bot with the settings, such as `"minimax:depth=3"`.
        moves (tuple): The moves, in order.
        state: The state after the last move.
        outcome: How the game ended, or `None`. This is the state's outcome, or one that no state
            has, with the reason `"move-limit"`, `"resignation"`, `"forfeit"`, `"agreement"`,
            `"stopped"` or, for a result that only a file states, `"declared"`.
        seed: The seed of the players' random generators.
        max_moves: The move limit, if it is not the game's own.
        tags: Pairs of name and value, in order. A name may repeat. A mapping is taken too.
        notes: The note after each number of moves. Note 0 comes before the first move.
        branches: Other ways that the game could have gone.
        declared: The result that a file writes after the moves.
    """

    start: StateT_co
    players: tuple[str, ...]
    moves: _Moves = attrs.field(converter=_as_moves)
    state: StateT_co
    outcome: Outcome | None
    seed: int | None = None
    max_moves: int | None = None
    tags: tuple[tuple[str, str], ...] = attrs.field(default=(), converter=_as_tags)
    notes: Mapping[int, Note] = attrs.field(factory=dict, hash=False)
    branches: tuple[Branch, ...] = ()
    declared: str = ""
    # The day of a game that was played in this process. It is no tag, so that a seed gives an equal
    # record on any day.
    _played_on: str = attrs.field(default="", alias="_played_on", eq=False, repr=False)
    # `attrs.evolve` passes this on, which tells the fields that it copied from those that changed.
    _origin: "_Origin | None" = attrs.field(default=None, alias="_origin", eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        origin = self._origin if isinstance(self._origin, _Origin) else None
        if origin is not REPLAYED and not (
            origin is not None and origin.copied(self, "start", "moves", "state")
        ):
            for name, value in _follow_moves(self, origin).items():
                object.__setattr__(self, name, value)
        object.__setattr__(self, "_origin", _Origin.of(self))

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
        seats = start.game.seats
        names = ("",) * seats if players is None else tuple(players)
        if len(names) != seats:
            raise OptionError(f"{counted(len(names), 'player')} for {counted(seats, 'seat')}")
        state, checked = _replay(start, moves)
        return Record(
            start=start,
            players=names,
            moves=checked,
            state=state,
            outcome=state.outcome(),
            seed=seed,
            _origin=REPLAYED,
        )

    @property
    def game(self) -> Game[StateT_co]:
        """The rules that were played."""
        return self.start.game

    def states(self) -> Iterator[StateT_co]:
        """The start, and the state after each move."""
        return states_along(self.start, self.moves)

    def tag(self, name: str) -> str | None:
        """The last value of a tag, whatever its letter case."""
        wanted = name.lower()
        return next((value for key, value in reversed(self.tags) if key.lower() == wanted), None)

    def _repr_svg_(self) -> str | None:
        return self.state._repr_svg_()


def states_along(state: StateT, moves: Iterable[Any]) -> Iterator[StateT]:
    """A state, and the one after each of these moves, which must be legal."""
    yield state
    for move in moves:
        state = state.apply_unchecked(move)
        yield state


def _replay(state: StateT, moves: Iterable[Any]) -> tuple[StateT, tuple[Any, ...]]:
    checked = []
    for move in moves:
        checked.append(state.check_move(move))
        state = state.apply_unchecked(checked[-1])
    return state, tuple(checked)


def _follow_moves(record: Record[Any], origin: _Origin | None) -> dict[str, Any]:
    """The fields that must change for a record to agree with its start and moves."""
    state, moves = _replay(record.start, record.moves)
    changes: dict[str, Any] = {"moves": moves, "state": state}
    if origin is None:
        return changes
    old = origin.fields
    same_start, same_moves = record.start == old["start"], moves == old["moves"]
    if state == record.state and (
        (same_start and same_moves) or not origin.copied(record, "state")
    ):
        return changes  # Nothing is stale, or the caller has brought the fields up to date.
    same_end = state == old["state"] or (same_moves and state.outcome() == old["state"].outcome())
    if origin.copied(record, "outcome") and not same_end:
        changes |= without_result(record) | {"outcome": state.outcome()}
    if origin.copied(record, "notes", "branches") and not same_moves:
        cut = len(old["moves"]) - len(moves)
        if same_start:
            pairs = zip(moves, old["moves"], strict=False)
            shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            changes |= _annotations_up_to(shared, record, old["moves"])
        elif moves == old["moves"][cut:]:
            changes |= _annotations_from(cut, record)
    return changes


def _annotations_from(cut: int, record: Record[Any]) -> dict[str, Any]:
    """The notes and branches after the first moves, counted from there."""
    notes = {after - cut: note for after, note in record.notes.items() if after > cut}
    branches = (attrs.evolve(one, at=one.at - cut) for one in record.branches if one.at >= cut)
    return {"notes": notes, "branches": tuple(branches)}


def without_result(record: Record[Any]) -> dict[str, Any]:
    """The fields that say how a game ended, as they are while it goes on."""
    tags = tuple(tag for tag in record.tags if tag[0].lower() not in _RESULT_TAGS)
    return {"outcome": None, "declared": "", "tags": tags}


def _annotations_up_to(kept: int, record: Record[Any], moves: tuple[Any, ...]) -> dict[str, Any]:
    """The notes and branches of the first moves. Later ones go into a branch, with their moves."""
    later = {after - kept: note for after, note in record.notes.items() if after > kept}
    inner = tuple(attrs.evolve(one, at=one.at - kept) for one in record.branches if one.at > kept)
    branches = tuple(branch for branch in record.branches if branch.at <= kept)
    if later or inner:
        branches += (Branch(at=kept, moves=moves[kept:], notes=later, branches=inner),)
    notes = {after: note for after, note in record.notes.items() if after <= kept}
    return {"notes": notes, "branches": branches}


def with_date(record: Record[StateT]) -> Record[StateT]:
    """With a `Date` tag, if it has none and the day is known."""
    if not record._played_on or record.tag("Date") is not None:
        return record
    return attrs.evolve(record, tags=(*record.tags, ("Date", record._played_on)))


def shown_ply(record: Record[Any]) -> int | None:
    """After how many moves the sender of a link wants the game to be opened."""
    text = record.tag(SHOWN_PLY) or ""
    return min(int(text), len(record.moves)) if text.isdecimal() and len(text) < 10 else None


def state_after(record: Record[Any], moves: int | None) -> Any:
    """The state after so many moves, or after all."""
    if moves is None:
        return record.state
    if moves > len(record.moves):
        raise OptionError(f"the game has {counted(len(record.moves), 'move')}, and no move {moves}")
    return next(islice(record.states(), moves, None))
