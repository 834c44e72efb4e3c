"""The proof searches that run between iterations, for the forced wins that pruning hides."""

from collections.abc import Sequence
from functools import cached_property

from boardgames.tak import COMPILED
from boardgames.tak.engine._search import Search
from boardgames.tak.engine._threats import ThreatSearch
from boardgames.tak.engine.tinue_solver import TinueSolver
from boardgames.tak.game import Tak
from boardgames.tak.state import TakState

# A shorter search has no time to spare.
_NODES_BEFORE_THREATS = 10_000
# For each node of the main search and for each seat. A step costs about a tenth of a node.
_STEPS_PER_NODE = 0.5
_STEPS_BETWEEN_POLLS = 5_000 if COMPILED else 100
# A road that has a quiet move needs the depth-first prover, whose nodes cost twice a step.
_NODES_BEFORE_PROOF, _PROOF_SHARE, _PROOF_SLOT_BITS = 100_000, 0.25, 16


class ForcedWins:
    """Seeks a win for the mover, and a refutation of its best move.

    What it proves goes into the transposition table, where later iterations and moves find it.
    """

    def __init__(self, game: Tak, search: Search) -> None:
        self._game, self._search = game, search

    @cached_property
    def _attack(self) -> ThreatSearch:
        return ThreatSearch(int(2 * self._game.komi), self._game.no_progress or 0)

    @cached_property
    def _reply(self) -> ThreatSearch:
        return ThreatSearch(int(2 * self._game.komi), self._game.no_progress or 0)

    def set_up(self, state: TakState, reversible_plies: int, earlier: Sequence[int]) -> None:
        self._state, self._reversible_plies, self._earlier = state, reversible_plies, earlier
        self._attack_nodes = self._reply_nodes = 0
        self._solver: TinueSolver | None = None
        self._checked_move: int | None = None

    def win(self) -> tuple[int, list[int]] | None:
        """In how many plies the mover wins, and its first moves."""
        nodes = self._search.nodes
        if nodes < _NODES_BEFORE_THREATS:
            return None
        if not self._attack_nodes:
            self._attack.set_up(self._state._board, self._reversible_plies, set(self._earlier))
        plies = self._prove(self._attack, nodes - self._attack_nodes)
        self._attack_nodes = nodes
        if plies:
            return plies, self._attack.line()
        if nodes < _NODES_BEFORE_PROOF:
            return None
        self._solver = solver = self._solver or TinueSolver(self._state, _PROOF_SLOT_BITS)
        solver.limited(_PROOF_SHARE * nodes - solver.nodes, self._search.should_stop)
        found = solver.first_move(self._state)
        return (found[0], [found[1]._code]) if found else None

    def refutes(self, move: int) -> bool:
        """Whether this call proved that the move loses."""
        nodes, board = self._search.nodes, self._state._board
        after = board.after(move)
        if nodes < _NODES_BEFORE_THREATS or after is None or after.ending():
            return False
        if move != self._checked_move:
            self._checked_move, self._reply_nodes = move, 0
            is_reversible = board.is_reversible(move, after)
            earlier = {*self._earlier, board.hash_key()}
            self._reply.set_up(after, (self._reversible_plies + 1) * is_reversible, earlier)
        elif self._reply.line():
            return False
        plies = self._prove(self._reply, nodes - self._reply_nodes)
        self._reply_nodes = nodes
        return plies > 0

    def _prove(self, threats: ThreatSearch, nodes: int) -> int:
        """The plies of the win, or 0."""
        end = threats.steps + int(_STEPS_PER_NODE * nodes)
        while threats.steps < end and not self._search.should_stop():
            if not threats.run(min(end - threats.steps, _STEPS_BETWEEN_POLLS)):
                break
        wins = threats.wins()
        for key, move, plies in wins:
            self._search.store_win(key, move, plies)
        return wins[0][2] if wins else 0
