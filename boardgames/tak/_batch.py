"""Many boards that are played on in place, for `VectorEnv`. Compiled like `_board`."""

from typing import Any

import boardgames.tak._board as core
from boardgames.tak._board import Board
from boardgames.tak._movegen import MoveList
from boardgames.tak._planes import PlaneWriter
from boardgames.tak._primitives import flags_in, floats_in


class BoardBatch:
    """The boards are of the writer's game. The caller checks that a row is in range."""

    def __init__(self, writer: PlaneWriter, moves: list[Any], komi: float, rows: int) -> None:
        self.writer = writer
        self.komi = komi
        self.boards = [Board() for _ in range(rows)]
        self.move_codes = [move._code for move in moves]
        self.codes = MoveList()

    def get(self, row: int) -> Board:
        board = Board()
        board.copy_from(self.boards[row])
        return board

    def put(self, row: int, source: Board) -> None:
        board = self.boards[row]
        board.copy_from(source)

    def advance(self, actions: list[int]) -> list[int] | None:
        """Make the moves, and return the rows of the games that end; `None` if one is illegal."""
        if len(actions) != len(self.boards):
            return None
        for row in range(len(self.boards)):
            board, action = self.boards[row], actions[row]
            if not 0 <= action < len(self.move_codes) or board.fault(self.move_codes[action]):
                return None
        ended = []
        for row in range(len(self.boards)):
            board = self.boards[row]
            board.play(self.move_codes[actions[row]])
            if board.ending() != core.GOING_ON:
                ended.append(row)
        return ended

    def fill(self, observations: Any, masks: Any) -> list[int]:
        writer, movers = self.writer, []
        length = writer.size * writer.size * writer.planes
        numbers = floats_in(observations, len(self.boards) * length)
        flags = flags_in(masks, len(self.boards) * writer.width)
        for row in range(len(self.boards)):
            board = self.boards[row]
            writer.write_board(numbers, row * length, board, board.side, self.komi)
            self.codes.fill(board)
            writer.write_mask(flags, row * writer.width, self.codes)
            movers.append(board.side)
        return movers

    def pick(self, fractions: list[float]) -> list[int]:
        actions = []
        for row in range(min(len(self.boards), len(fractions))):
            board, fraction = self.boards[row], fractions[row]
            self.codes.fill(board)
            index = max(0, min(int(fraction * self.codes.length), self.codes.length - 1))
            actions.append(self.writer.action_after[self.codes.moves[index]] - 1)
        return actions
