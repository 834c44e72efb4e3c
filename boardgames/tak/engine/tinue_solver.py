"""The proof search for forced roads, in terms of states and moves."""

from collections import Counter
from collections.abc import Callable
from itertools import chain
from typing import Self

from boardgames.tak._codes import NO_MOVE
from boardgames.tak.engine._node import Node
from boardgames.tak.engine._proof import Prover
from boardgames.tak.moves import TakMove, move_table
from boardgames.tak.state import TakState

MAX_PLIES = 41
# Lengths and numbers of quiet moves, in the order of their cost. Up to 7 plies they miss nothing.
_STAGES = (
    *((1, 0), (3, 0), (5, 0), (5, 1), (7, 0), (7, 1), (9, 0), (7, 2), (11, 0), (9, 1), (13, 0)),
    *((15, 0), (9, 3), (11, 1), (17, 0), (19, 0), (11, 4), (21, 0)),
)


class TinueSolver:
    """Seeks forced roads in a state and those after it. `quiet` is as in `Prover`."""

    def __init__(self, state: TakState, slot_bits: int = 20) -> None:
        game, history = state.game, state._history
        seen = Counter(chain([state._board.hash_key()], *(history.earlier if history else ())))
        drawn = {key for key, n in seen.items() if game.repetitions and n + 1 >= game.repetitions}
        self._prover = Prover(game.no_progress or 0, drawn, slot_bits)
        self._root = Node(int(2 * game.komi))

    def stop_when(self, should_stop: Callable[[], bool]) -> None:
        self._prover.should_stop = should_stop
        self._prover.stopped = False

    def limited(self, nodes: float, should_stop: Callable[[], bool] = bool) -> Self:
        """This solver, which now stops after so many more nodes."""
        limit = self.nodes + nodes
        self.stop_when(lambda: self.nodes >= limit or should_stop())
        return self

    @property
    def nodes(self) -> int:
        return self._prover.nodes

    @property
    def stopped(self) -> bool:
        return self._prover.stopped

    def _ask(
        self, search: Callable[[Node, int, int], int], state: TakState, plies: int, quiet: int
    ) -> TakMove | None:
        self._root.set_up(state._board, state._history.reversible_plies if state._history else 0)
        self._root.reserve(plies + 1)
        code = search(self._root, plies, quiet)
        return None if code == NO_MOVE else move_table(state.game.size).move(code)

    def winner(self, state: TakState, plies: int, quiet: int) -> TakMove | None:
        return self._ask(self._prover.winning_move, state, plies, quiet)

    def defense(self, state: TakState, plies: int, quiet: int) -> TakMove | None:
        """A move after which the other seat forces no road. It means nothing once `stopped`."""
        return self._ask(self._prover.defending_move, state, plies, quiet)

    def road(self, state: TakState) -> tuple[TakMove, ...]:
        """The line of a road that the mover forces, if one is found before the search stops."""
        stage = self._first_stage(state, MAX_PLIES)
        return self.line(state, *stage) if stage else ()

    def first_move(self, state: TakState) -> tuple[int, TakMove] | None:
        """Only that road's first move, and within how many plies it is forced."""
        stage = self._first_stage(state, MAX_PLIES)
        return (stage[0], move) if stage and (move := self.winner(state, *stage)) else None

    def has_road(self, state: TakState, max_plies: int) -> bool:
        return self._first_stage(state, max_plies) is not None

    def _first_stage(self, state: TakState, max_plies: int) -> tuple[int, int] | None:
        for plies, quiet in _STAGES:
            if plies <= max_plies and self.winner(state, plies, quiet):
                return plies, quiet
            if self.stopped:
                break
        return None

    def loss(self, state: TakState) -> tuple[TakMove, ...]:
        """Likewise, if no move stops the other seat's road. It starts with the longest defense."""
        defenses: list[TakMove] = []
        for plies, quiet in _STAGES:
            move = self.defense(state, plies, quiet)
            if self.stopped:
                break
            if move is None:
                tries = dict.fromkeys(defenses or state.legal_moves())
                return max((self._lost(state, one, plies, quiet) for one in tries), key=len)
            defenses.append(move)
        return ()

    def _lost(self, state: TakState, move: TakMove, plies: int, quiet: int) -> tuple[TakMove, ...]:
        return move, *self.line(state.apply(move), plies, quiet)

    def quickest(self, state: TakState, plies: int, quiet: int) -> tuple[int, TakMove] | None:
        for length in range(1, plies + 1, 2):
            if move := self.winner(state, length, quiet):
                return length, move
        return None

    def line(self, state: TakState, plies: int, quiet: int) -> tuple[TakMove, ...]:
        """The moves of a road that has been proved. Its proof is mostly still in the table."""
        should_stop, moves = self._prover.should_stop, list[TakMove]()
        self.stop_when(lambda: False)
        while not state.is_terminal():
            if len(moves) % 2:
                move = self._longest_defense(state, plies - 2, quiet := max(quiet - 1, 0))
                plies -= 2
            else:
                plies, move = self._proved(state, plies, quiet)
            moves.append(move)
            state = state.apply(move)
        self.stop_when(should_stop)
        return tuple(moves)

    def _proved(self, state: TakState, plies: int, quiet: int) -> tuple[int, TakMove]:
        # The table may have proved it by way of more quiet moves than were asked for.
        searches = (self.quickest(state, plies, more) for more in range(quiet, MAX_PLIES + 1))
        return next(filter(None, searches))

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
