"""A position of Tak, which wraps a board."""

from collections.abc import Iterable
from functools import lru_cache
from math import tanh
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import attrs

from boardgames.core.configurable import chosen_values
from boardgames.core.errors import EditError, IllegalMoveError, NotationError
from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome, drawn
from boardgames.core.persistent import NO_KEYS, KeyHistory, count_key, with_key
from boardgames.core.protocol import GAME_OVER, State, check_count, check_seat
from boardgames.tak import _codes
from boardgames.tak._board import Board
from boardgames.tak._evaluation import mover_lead
from boardgames.tak._movegen import threatens_road
from boardgames.tak.edits import Layout, cell_of, has_two_roads
from boardgames.tak.moves import MAX_CARRY, PieceKind, TakMove, move_table, read_code, square_name
from boardgames.tak.roads import shortest_road
from boardgames.tak.text import describe_state, explain
from boardgames.tak.tps import Position, write_tps

if TYPE_CHECKING:
    from boardgames.tak.game import Tak

MAX_STONES, MAX_CAPSTONES = 80, 5
_KIND_BY_SUFFIX: dict[str, PieceKind] = {"S": "wall", "C": "capstone"}
_SQUARE_NUMBERS = {square_name(number): number for number in range(64)}
# A lead of this many hundredths of a flat is taken to win 88% of games.
_DECISIVE_LEAD = 900


class Piece(NamedTuple):
    """A piece on the board.

    Attributes:
        seat: Whose it is.
        kind: `"flat"`, `"wall"` or `"capstone"`.
    """

    seat: int
    kind: PieceKind


@lru_cache(maxsize=4096)
def _pieces_in(cell: str) -> tuple[Piece, ...]:
    pieces = [Piece(int(owner) - 1, "flat") for owner in cell.rstrip("SC")]
    if cell[-1:] in _KIND_BY_SUFFIX:
        pieces[-1] = Piece(pieces[-1].seat, _KIND_BY_SUFFIX[cell[-1]])
    return tuple(pieces)


class Reserve(NamedTuple):
    """A seat's unplayed pieces.

    Attributes:
        stones: Those that can be placed as flats or walls.
        capstones: The capstones.
    """

    stones: int
    capstones: int


def phase_at(game: "Tak", ply: int) -> int:
    if ply > 1 or game.opening == "no-swap":
        return _codes.NORMAL_PLAY
    return _codes.DOUBLE_SWAP if ply == 0 and game.opening == "double-black-stack" else _codes.SWAP


@attrs.frozen
class _DrawHistory:
    """The draw rules' memory of the plies since the last placement or flattening."""

    reversible_plies: int = 0
    earlier: KeyHistory = NO_KEYS  # The hash keys of the positions that were left.
    draw: str | None = None
    is_resumed: bool = False  # Whether play goes on although the board shows an ending.
    is_undecided: bool = False  # Whether an edit made a double road, so the turn may still pass.


@attrs.frozen(repr=False)
class TakState(State[TakMove]):
    """A Tak position.

    Attributes:
        game: The rules.
        ply: How many turns have been taken.
    """

    game: "Tak"
    _board: Board
    ply: int
    _history: _DrawHistory | None = None

    @property
    def player(self) -> int:
        return self._board.side

    def legal_moves(self) -> tuple[TakMove, ...]:
        board = self._board
        if self._history is not None:
            if self._history.draw:
                return ()
            if self._history.is_resumed:
                return move_table(board.size).moves_ignoring_end(board)
        return move_table(board.size).legal_moves(board)

    def parse_move(self, text: str) -> TakMove:
        code = read_code(text)
        if self._board.phase == _codes.DOUBLE_SWAP and code >> 6 == _codes.FLAT:
            code |= _codes.DOUBLE_FLAT << 6
        move: TakMove = move_table(self._board.size).move(code)
        return move

    def check_move(self, move: TakMove | str) -> TakMove:
        wanted = self.parse_move(move) if isinstance(move, str) else move
        if (
            type(wanted) is not TakMove
            or wanted.size != self._board.size
            or self._board.fault(wanted._code)
            or self.is_terminal()
        ):
            raise IllegalMoveError(move, self, self.why_illegal(wanted))
        return wanted

    def why_illegal(self, move: Any) -> str:
        return GAME_OVER if self.is_terminal() else explain(self, move)

    def apply(self, move: TakMove | str) -> Self:
        game = self.game
        if type(move) is TakMove and move.size == self._board.size and self._history is None:
            board = self._board.after(move._code)
        else:
            move = self.check_move(move)
            board = self._board.after_ignoring_end(move._code)
        if board is None:
            raise IllegalMoveError(move, self, self.why_illegal(move))
        history = self._history_after(move, board) if game.repetitions or game.no_progress else None
        if type(self) is not TakState:
            return self._replace_position(board, self.ply + 1, history)
        state: Self = _allocate(TakState)
        _set_game(state, game)
        _set_board(state, board)
        _set_ply(state, self.ply + 1)
        _set_history(state, history)
        return state

    def _replace_position(self, board: Board, ply: int, history: _DrawHistory | None) -> Self:
        if type(self) is not TakState:  # A subclass may have further fields.
            return attrs.evolve(self, board=board, ply=ply, history=history)
        return type(self)(self.game, board, ply, history)

    def apply_unchecked(self, move: TakMove) -> Self:
        # Checking is cheap here, and an illegal move could corrupt the board's memory.
        return self.apply(move)

    def _history_after(self, move: TakMove, board: Board) -> _DrawHistory | None:
        if move.piece or board.walls.bit_count() < self._board.walls.bit_count():
            return None
        game, history = self.game, self._history or _DrawHistory()
        plies = history.reversible_plies + 1
        earlier = with_key(history.earlier, self._board.hash_key()) if game.repetitions else NO_KEYS
        if game.repetitions and count_key(earlier, board.hash_key()) + 1 >= game.repetitions:
            return _DrawHistory(plies, earlier, "repetition")
        return _DrawHistory(plies, earlier, "no-progress" if plies == game.no_progress else None)

    def is_terminal(self) -> bool:
        if self._history is not None and (self._history.draw or self._history.is_resumed):
            return not self._history.is_resumed
        return self._board.ending() != 0

    def outcome(self) -> Outcome | None:
        ending = self._board.ending()
        if ending == _codes.GOING_ON or (self._history and self._history.is_resumed):
            return self._draw(self._history.draw) if self._history and self._history.draw else None
        if ending != _codes.FLAT_COUNT:
            return self._win(ending - _codes.WHITE_ROAD, "road")
        white, black = self.flats()
        if white == black + self.game.komi:
            return self._draw("flats")
        return self._win(0 if white > black + self.game.komi else 1, "flats")

    def _win(self, winner: int, reason: str) -> Outcome:
        points = self.game.size**2 + sum(self._board.reserve(winner))
        return Outcome((1 - winner, winner), reason, (0, points) if winner else (points, 0))

    def _draw(self, reason: str) -> Outcome:
        return attrs.evolve(drawn(2, reason), points=(0, 0))

    def evaluate(self) -> tuple[float, ...]:
        share = 0.5 + tanh(mover_lead(self._board, int(2 * self.game.komi)) / _DECISIVE_LEAD) / 2
        return (1 - share, share) if self._board.side else (share, 1 - share)

    def without_history(self) -> Self:
        opening = self._board.phase != _codes.NORMAL_PLAY
        # The count toward `no_progress` stays, since it changes what a position is worth.
        plies = self._history.reversible_plies if self._history and self.game.no_progress else 0
        draw = "no-progress" if plies == self.game.no_progress else None
        is_resumed = bool(self._history and self._history.is_resumed)
        history = _DrawHistory(plies, NO_KEYS, draw, is_resumed) if plies or is_resumed else None
        return self._replace_position(self._board, self.player + (0 if opening else 2), history)

    def stack(self, square: str) -> tuple[Piece, ...]:
        """The pieces on a square, from the bottom up."""
        number = _SQUARE_NUMBERS.get(square, 64) if isinstance(square, str) else 64
        if not self._board.squares >> number & 1:
            raise NotationError(f"{quote(square)} is not a square of this board")
        return _pieces_in(self._board.cell(number))

    def top(self, square: str) -> Piece | None:
        """The top piece on a square, or `None` if it is empty."""
        stack = self.stack(square)
        return stack[-1] if stack else None

    def reserve(self, seat: int) -> Reserve:
        """A seat's unplayed stones and capstones."""
        check_seat(self.game, seat)
        return Reserve(*self._board.reserve(seat))

    def flats(self) -> tuple[int, int]:
        """How many flats each seat has on top, without komi."""
        return self._board.flats(0), self._board.flats(1)

    def is_tak(self) -> bool:
        """Whether the player who just moved could make a road with one more move."""
        return not self.is_terminal() and threatens_road(self._board)

    def road(self) -> tuple[str, ...]:
        """The squares of the winner's shortest road, or `()` if the game was not won by one."""
        ending = self._board.ending()
        if ending not in (_codes.WHITE_ROAD, _codes.BLACK_ROAD):
            return ()
        return shortest_road(self, ending - _codes.WHITE_ROAD)

    def tps(self) -> str:
        """This position in TPS."""
        return write_tps(Position(Layout.of(self._board).rows, self.player, self.ply // 2 + 1))

    def with_stack(self, square: str, pieces: Iterable[Piece] | str) -> Self:
        """This position with other pieces on a square. The reserves and the turn stay.

        Args:
            square: Such as `"c3"`.
            pieces: From the bottom up, or as in TPS: `"12S"`. `()` empties the square.

        Raises:
            EditError: No such square, a piece on a wall or capstone, or over 170 pieces in all.
        """
        if square not in self.game.squares:
            raise EditError(f"{quote(square)} is not a square of this board")
        layout = Layout.of(self._board)
        layout[square] = cell_of(pieces)
        return self._with_pieces(layout)

    def with_reserve(
        self, seat: int, stones: int | None = None, capstones: int | None = None
    ) -> Self:
        """This position with so many unplayed pieces for a seat: up to 80 stones and 5 capstones.

        Raises:
            EditError: A number is out of range.
        """
        check_seat(self.game, seat, EditError)
        layout, old = Layout.of(self._board), self.reserve(seat)
        stones = old.stones if stones is None else stones
        capstones = old.capstones if capstones is None else capstones
        check_count("stones", stones, MAX_STONES)
        check_count("capstones", capstones, MAX_CAPSTONES)
        layout.reserves[seat] = stones, capstones
        return self._with_pieces(layout)

    def _with_pieces(self, layout: Layout) -> Self:
        """As after a placement, the draw rules count anew."""
        board = layout.board()
        if board == self._board:
            return self
        is_undecided = has_two_roads(board) and not self._is_won_by_double_road()
        history = _DrawHistory(is_undecided=True) if is_undecided else None
        return self._replace_position(board, self.ply, history)

    def _is_won_by_double_road(self) -> bool:
        history = self._history or _DrawHistory()
        return not (history.is_undecided or history.is_resumed) and has_two_roads(self._board)

    def with_turn(self, seat: int) -> Self:
        """This position with a seat to move. A change of turn counts as a ply, as a pass would.

        A double road goes to the seat that is not to move. So a position in which a move made one
        stays as it is, and keeps its winner.

        Raises:
            EditError: There is no such seat.
        """
        check_seat(self.game, seat, EditError)
        if seat == self.player or self._is_won_by_double_road():
            return self
        ply, history = self.ply + 1, self._history
        layout = attrs.evolve(Layout.of(self._board), side=seat, phase=phase_at(self.game, ply))
        kept = None if history and history.is_resumed else history
        return self._replace_position(layout.board(), ply, kept)

    def spreads(self, carry: int) -> tuple[TakMove, ...]:
        """The spreads of the seat to move under another carry limit, of up to 8.

        Raises:
            EditError: The limit is out of range.
        """
        check_count("the carry limit", carry, MAX_CARRY)
        if self.is_terminal() or self._board.phase != _codes.NORMAL_PLAY:
            return ()
        layout = Layout.of(self._board)
        return tuple(move for one in self.game.squares for move in layout.spreads(one, carry))

    def after_spread(self, move: TakMove) -> Self:
        """This position after one of the `spreads`, whatever it carries. The turn passes.

        Raises:
            EditError: The move is no such spread.
        """
        layout, game = Layout.of(self._board), self.game
        is_spread = isinstance(move, TakMove) and move.size == game.size and move.direction
        may_spread = self._board.phase == _codes.NORMAL_PLAY and not self.is_terminal()
        if not (is_spread and may_spread and move.square in game.squares and layout.fits(move)):
            raise EditError(f"{quote(move)} is no spread that fits here under any carry limit")
        layout.spread(move)
        layout.side = 1 - layout.side
        board = layout.board()
        history = self._history_after(move, board) if game.repetitions or game.no_progress else None
        return self._replace_position(board, self.ply + 1, history)

    def resumed(self) -> Self:
        """This position, played on although the game has ended, unless no move is possible.

        The next move or edit looks for an ending again.
        """
        if not self.is_terminal():
            return self
        history = _DrawHistory(is_resumed=True) if self._board.ending() else None
        state = self._replace_position(self._board, self.ply, history)
        moves = state.legal_moves()
        return state if moves and not self._board.fault(moves[0]._code) else self

    def to_dict(self) -> dict[str, Any]:
        """Adds `tps`, `size`, `komi`, `flats`, `reserves`, and `stacks` of pieces by square."""
        stacks = ((square, self.stack(square)) for square in self.game.squares)
        return super().to_dict() | {
            "tps": self.tps(),
            "size": self.game.size,
            "komi": self.game.komi,
            "flats": list(self.flats()),
            "reserves": [self.reserve(seat)._asdict() for seat in range(2)],
            "stacks": {square: [piece._asdict() for piece in stack] for square, stack in stacks},
        }

    def __str__(self) -> str:
        return describe_state(self)

    def __repr__(self) -> str:
        options = chosen_values(self.game).items()
        rest = "".join(f", {name}={value!r}" for name, value in options if name != "size")
        return f"from_tps({self.tps()!r}{rest})"


# Filling the slots directly is faster than a frozen class's constructor.
_allocate: Any = object.__new__
_set_game, _set_board, _set_ply, _set_history = (
    vars(TakState)[name].__set__ for name in ("game", "_board", "ply", "_history")
)
