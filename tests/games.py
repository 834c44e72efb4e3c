"""Small games that strain the protocol in ways that the built-in ones do not."""

import attrs

import boardgames as bg


@attrs.frozen
class Nim(bg.Game):
    """Take one to three stones. Whoever takes the last one wins."""

    stones: int = bg.option(10, "Stones in the heap.", between=(1, 40))
    seats: int = bg.option(2, "How many play.", between=(2, 4))

    def start(self, seed=None):
        return NimState(self, 0, self.stones)


@attrs.frozen
class NimState(bg.State):
    game: Nim
    player: int
    left: int

    def legal_moves(self):
        return tuple(range(1, min(3, self.left) + 1))

    def apply_unchecked(self, move):
        return NimState(self.game, (self.player + 1) % self.game.seats, self.left - move)

    def outcome(self):
        if self.left:
            return None
        return bg.Outcome.shared_by([(self.player - 1) % self.game.seats], self.game.seats, "last")


@attrs.frozen
class Graph(bg.Game):
    """A game given as a table, so it can have any cycle and any order of turns.

    A node is `(seat, next nodes)`, or `(None, scores)` at an end. Play starts at node 0.
    """

    nodes: tuple

    @property
    def seats(self):
        return next((len(scores) for seat, scores in self.nodes if seat is None), 2)

    def start(self, seed=None):
        return GraphState(self, 0)


@attrs.frozen
class GraphState(bg.State):
    game: Graph
    node: int

    @property
    def player(self):
        return self.game.nodes[self.node][0] or 0

    def legal_moves(self):
        seat, targets = self.game.nodes[self.node]
        return () if seat is None else targets

    def apply_unchecked(self, move):
        return GraphState(self.game, move)

    def outcome(self):
        seat, scores = self.game.nodes[self.node]
        return bg.Outcome(scores, "end") if seat is None else None
