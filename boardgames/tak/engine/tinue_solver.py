"""The proof search for forced roads, in terms of states and moves."""

from collections import Counter
from collections.abc import Callable
from itertools import chain

from boardgames.tak._codes import NO_MOVE
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._proof import Prover
from boardgames.tak.engine._roads import RoadCache
from boardgames.tak.moves import TakMove, move_table
from boardgames.tak.state import TakState

MAX_PLIES = 41
EVERY_TURN = MAX_PLIES


class TinueSolver:
    """Seeks forced roads in a state and those after it. `quiet` is as in `Prover`."""

    def __init__(self, state: TakState, slot_bits: int = 20) -> None:
        game, history = state.game, state._history
        seen = Counter(chain([state._board.hash_key()], *(history.earlier if history else ())))
        drawn = {key for key, n in seen.items() if game.repetitions and n + 1 >= game.repetitions}
        self._prover = Prover(game.no_progress or 0, drawn, slot_bits)
        self._root = Node(RoadCache(game.size), int(2 * game.komi), 0)

    def stop_when(self, should_stop: Callable[[], bool]) -> None:
        self._prover.should_stop = should_stop
        self._prover.stopped = False

    @property
    def nodes(self) -> int:
        return self._prover.nodes

    @property
    def stopped(self) -> bool:
        return self._prover.stopped

    def winner(self, state: TakState, plies: int, quiet: int) -> TakMove | None:
        self._root.set_up(state._board, state._history.reversible_plies if state._history else 0)
        code = self._prover.winning_move(self._root, plies, quiet)
        return None if code == NO_MOVE else move_table(state.game.size).move(code)

    def quickest(self, state: TakState, plies: int, quiet: int) -> tuple[int, TakMove] | None:
        for length in range(1, plies + 1, 2):
            if move := self.winner(state, length, quiet):
                return length, move
        return None

    def line(self, state: TakState, plies: int, quiet: int) -> tuple[TakMove, ...]:
        """The moves of a road that has been proved. Its proof is mostly still in the table."""
        self.stop_when(lambda: False)
        moves: list[TakMove] = []
        while not state.is_terminal():
            if len(moves) % 2:
                move = self._longest_defense(state, plies - 2, quiet := max(quiet - 1, 0))
                plies -= 2
            else:
                plies, move = self._proved(state, plies, quiet)
            moves.append(move)
            state = state.apply(move)
        return tuple(moves)

    def _proved(self, state: TakState, plies: int, quiet: int) -> tuple[int, TakMove]:
        # The table may have proved it by way of more quiet moves than were asked for.
        found = self.quickest(state, plies, quiet) or self.quickest(state, plies, EVERY_TURN)
        assert found
        return found

    def _longest_defense(self, state: TakState, plies: int, quiet: int) -> TakMove:
        best, longest = state.legal_moves()[0], 0
        for move in state.legal_moves():
            after = state.apply(move)
            if (
                not after.is_terminal()
                and (length := self._proved(after, plies, quiet)[0]) > longest
            ):
                best, longest = move, length
            if longest == plies:
                break
        return best
