"""Proof-number search for a win by unbroken road threats. Compiled like `_board`.

Unlike `_proof`, it follows the lines with the fewest defenses to any depth, and the win that it
finds need not be the shortest.
"""

import boardgames.tak._board as core
import boardgames.tak.engine._node as nodes
from boardgames.tak._board import Board
from boardgames.tak._codes import NO_MOVE, zeros
from boardgames.tak._movegen import MAX_MOVES
from boardgames.tak.engine._node import Node

_TREE_SIZE = 1 << 16
_MAX_THREAT_PLIES = 40
_HOPELESS = 1 << 24


class ThreatSearch:
    """The seat that moves at the root attacks. The tree is kept, so a search can be continued.

    Entry 0 of the arrays is the root, and the children of an entry lie side by side.

    Attributes:
        steps: How many moves have been played, over all searches.
        proof: How many leaves must be solved to show that an entry's mover succeeds.
        disproof: And how many, to show that it fails.
        plies: In how many plies the attacker wins from an entry, once that is proved.
    """

    moves: list[int]
    first: list[int]
    children: list[int]
    proof: list[int]
    disproof: list[int]
    plies: list[int]
    keys: list[int]

    def __init__(self, half_komi: int, no_progress: int) -> None:
        self.root = Node(half_komi)
        self.no_progress = no_progress
        self.earlier: set[int] = set()
        self.steps = self.length = 0
        if not core.COMPILED:
            self.path = zeros(_MAX_THREAT_PLIES + 1)
            for name in ("moves", "first", "children", "proof", "disproof", "plies", "keys"):
                setattr(self, name, zeros(_TREE_SIZE))

    def set_up(self, board: Board, reversible_plies: int, earlier: set[int]) -> None:
        """The game must not be over. To repeat one of the `earlier` keys counts as a defense."""
        self.root.set_up(board, reversible_plies)
        self.earlier = earlier
        self.length = 0
        self._add(self.root, NO_MOVE)

    def run(self, steps: int) -> bool:
        """Go on for about so many steps. Return whether there is more to do."""
        end = self.steps + steps
        while self.proof[0] and self.disproof[0] and self.length < _TREE_SIZE - MAX_MOVES:
            if self.steps >= end:
                return True
            self._visit(self.root, 0)
        return False

    def line(self) -> list[int]:
        """The win that has been proved, if any, as far as the last threat."""
        line: list[int] = []
        entry = 0
        while self.proof[0] == 0 and self.children[entry]:
            entry = self._deciding_child(entry, len(line) % 2 == 0)
            line.append(self.moves[entry])
        return line

    def wins(self) -> list[tuple[int, int, int]]:
        """For each of the attacker's turns in the proof, if any: the key, the move, the plies."""
        found, entries = [], [0]
        while entries:
            entry = entries.pop()
            if self.proof[entry] == 0:
                threat = self._deciding_child(entry, True)
                found.append((self.keys[entry], self.moves[threat], self.plies[entry]))
                entries += range(self.first[threat], self.first[threat] + self.children[threat])
        return found

    def _add(self, node: Node, move: int) -> None:
        entry = self.length
        self.length += 1
        self.moves[entry], self.keys[entry] = move, node.key
        self.first[entry] = self.children[entry] = self.plies[entry] = 0
        # Deep leaves count as more work, so that no endless line of threats holds the search.
        work = 1 + (node.ply >> 2)
        self.proof[entry] = 1 if node.ply & 1 else work
        self.disproof[entry] = work if node.ply & 1 else 1

    def _visit(self, node: Node, entry: int) -> None:
        """Expand the most-proving leaf below an entry."""
        node.reserve(1)
        node.open()
        self.path[node.ply] = node.key
        if self.first[entry]:
            best = self.first[entry]
            for child in range(best + 1, best + self.children[entry]):
                if self.disproof[child] < self.disproof[best]:
                    best = child
            self.steps += 1
            node.descend(self.moves[best])
            self._visit(node.child, best)
        else:
            self._expand(node, entry)
        self._update(entry, node.ply & 1 == 0)

    def _expand(self, node: Node, entry: int) -> None:
        attacks, child = node.ply & 1 == 0, node.child
        self.first[entry] = self.length
        node.find_threat()
        node.list_moves()
        for index in range(node.codes.length if node.ply < _MAX_THREAT_PLIES else 0):
            move = node.codes.moves[index]
            if attacks and move >> 6 == core.WALL:
                continue
            self.steps += 1
            node.descend(move)
            result = child.result()
            if result == nodes.OPEN:
                if (attacks and not child.find_threat()) or child.winning_move() != NO_MOVE:
                    continue
                if not self._may_be_drawn(child):
                    self._add(child, move)
                    continue
            if result == nodes.LOST or (not attacks and result != nodes.WON):
                self._add(child, move)
                self.proof[self.length - 1], self.disproof[self.length - 1] = _HOPELESS, 0
                break
        self.children[entry] = self.length - self.first[entry]

    def _may_be_drawn(self, node: Node) -> bool:
        """Also if the next move could draw for want of progress, since any spread would do."""
        if 0 < self.no_progress <= node.reversible_plies + 1:
            return True
        for ply in range(max(node.ply - node.reversible_plies, 0), node.ply):
            if self.path[ply] == node.key:
                return True
        return node.reversible_plies > node.ply and node.key in self.earlier

    def _update(self, entry: int, attacks: bool) -> None:
        proof, disproof = _HOPELESS, 0
        for child in range(self.first[entry], self.first[entry] + self.children[entry]):
            proof = min(proof, self.disproof[child])
            disproof = min(disproof + self.proof[child], _HOPELESS)
        self.proof[entry], self.disproof[entry] = proof, disproof
        if (proof if attacks else disproof) == 0:
            # With no defense, any move is followed by the road.
            after = self.plies[self._deciding_child(entry, attacks)] if self.children[entry] else 1
            self.plies[entry] = after + 1

    def _deciding_child(self, entry: int, attacks: bool) -> int:
        """Of an entry that the attacker has won: the winning move, or the longest defense."""
        best = self.first[entry]
        for child in range(best + 1, best + self.children[entry]):
            if self.disproof[child] == 0 if attacks else self.plies[child] > self.plies[best]:
                best = child
        return best
