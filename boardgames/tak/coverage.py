"""The kinds of Tak move that a check counts, and the situations that it steers toward."""

from collections.abc import Hashable, Iterator

from boardgames.tak.game import Tak
from boardgames.tak.moves import TakMove, path_of, square_number
from boardgames.tak.state import TakState

_FEW = 3


class TakCoverage:
    expected = ()

    def __init__(self, game: Tak) -> None:
        self._game = game

    def met(
        self, before: TakState, move: TakMove, after: TakState
    ) -> Iterator[tuple[str | None, Hashable]]:
        board, size = after._board, self._game.size
        reserve = board.reserve(before.player)
        empty = size * size - sum(after.flats()) - (board.walls | board.caps).bit_count()
        yield None, ("left", min(reserve[0], _FEW), min(reserve[1], 1), min(empty, _FEW))
        if self._game.repetitions or self._game.no_progress:
            yield None, ("quiet", after._history and after._history.reversible_plies)
        if after.is_terminal():
            white, black = after.flats()
            lead = max(-1.5, min(white - black - self._game.komi, 1.5))
            yield None, ("end", before.player, move.piece, board.ending(), not empty, lead)
        if move.piece:
            yield "moves", move.piece
            return
        flattens = board.walls.bit_count() < before._board.walls.bit_count()
        yield "moves", "flattening" if flattens else "spread"
        path, drops = path_of(move), move.drops
        stack = board.cell(square_number(path[-1]))
        yield None, ("height", len(stack.rstrip("SC")))
        yield None, ("carry", sum(drops), len(drops), flattens)
        leaves_some = bool(board.cell(square_number(path[0])))
        yield None, ("top", stack.lstrip("12"), move.direction, len(drops) > 1, leaves_some)
