"""The search and the prover together, since the search alone can miss a forced road."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import inf
from time import perf_counter
from typing import Any

import attrs

from boardgames.analysis.analyst import Analyst, Evaluation, is_loss, is_win
from boardgames.core.protocol import Game, State
from boardgames.tak import COMPILED
from boardgames.tak.engine._search import WIN
from boardgames.tak.engine.player import tak_state
from boardgames.tak.engine.searcher import NO_NODE_LIMIT, Limits, Searcher, SearchResult
from boardgames.tak.engine.tinue_solver import TinueSolver
from boardgames.tak.moves import TakMove, move_table
from boardgames.tak.state import TakState

# Proofs are limited by nodes, so that a busy machine misses no road. The rate is a fifth of the
# prover's speed, and the search gets the rest of the time.
_MIN_PROOF_NODES, _PROOF_NODES_A_SECOND = (150_000, 800_000) if COMPILED else (1_000, 4_000)
_SEARCH_ENDS_AT, _MIN_SEARCH_SHARE = 0.8, 0.3
_NODES_FACTOR = 4  # For trying every move, once the best has proved to lose.
_SLOT_BITS = 18


@attrs.frozen(kw_only=True)
class Line(Evaluation):
    """A move, the play that the engine expects after it, and how that ends for the mover.

    Attributes:
        moves: The move first.
        flats: The mover's lead, roughly in flats.
        chance: The mover's expected share of the win.
        ends_in: In how many plies the game is decided, if that was seen.
        proved: Whether the line is a forced road, for either player. Any other ending comes from
            the selective search, and is no proof.
        depth: How deep the search went.
    """

    moves: tuple[TakMove, ...]
    flats: float

    def in_words(self) -> str:
        """The lead in flats, or how the game ends."""
        return Evaluation.in_words(self) if self.ends_in else f"{self.flats:+z.2f}"


def _searched(result: SearchResult, size: int) -> Line:
    return Line(
        moves=tuple(map(move_table(size).move, result.codes)),
        flats=result.centiflats / 100,
        chance=result.chance,
        ends_in=result.ends_in,
        depth=result.depth,
    )


def proved_line(moves: Sequence[TakMove], *, wins: bool) -> Line:
    plies, flats = len(moves), (WIN - len(moves)) / (100 if wins else -100)
    return Line(
        moves=tuple(moves), flats=flats, chance=float(wins), ends_in=plies, proved=True, depth=plies
    )


def ranked(lines: Sequence[Line], count: int) -> list[Line]:
    """Of lines that start with the same move, the earlier one counts."""
    distinct: dict[TakMove, Line] = {}
    for line in lines:
        distinct.setdefault(line.moves[0], line)
    return sorted(distinct.values(), key=lambda line: -line.flats)[:count]


class TakAnalyst(Analyst):
    """`limits` may bound each search by depth and nodes too."""

    goal = "road"

    def __init__(self, game: Game[Any], limits: Limits | None = None) -> None:
        super().__init__(game)
        self._limits = limits or Limits()

    @cached_property
    def _searcher(self) -> Searcher:
        return Searcher.with_shipped_network(tak_state(self.game.start()).game)

    def _proof_nodes(self, seconds: float) -> float:
        by_time = _PROOF_NODES_A_SECOND * seconds
        nodes = min(by_time, self._limits.nodes if self._limits.nodes < NO_NODE_LIMIT else inf)
        return max(0 if nodes == inf else nodes, _MIN_PROOF_NODES)

    def best_lines(
        self, state: Any, count: int, seconds: float, should_stop: Callable[[], bool] = bool
    ) -> list[Line]:
        state, began, nodes = tak_state(state), perf_counter(), self._proof_nodes(seconds)
        solver = TinueSolver(state, _SLOT_BITS)

        def search(moves: Sequence[TakMove] | None = None) -> list[Line]:
            left = max(
                _SEARCH_ENDS_AT * seconds - (perf_counter() - began), _MIN_SEARCH_SHARE * seconds
            )
            limits = attrs.evolve(
                self._limits, seconds=left, should_stop=should_stop, root_moves=moves
            )
            *_, results = self._searcher.deepen(state, limits, lines=count)
            return [_searched(result, state.game.size) for result in results]

        if road := solver.limited(nodes, should_stop).road(state):
            others = search() if count > 1 else []
            return ranked([proved_line(road, wins=True), *others], count)
        lines = [
            _checked(solver.limited(nodes / count, should_stop), state, line) for line in search()
        ]
        if is_loss(first := lines[0]):
            if loss := solver.limited(nodes, should_stop).loss(state):
                longest = proved_line(loss, wins=False)
                rest = (line for line in lines if is_loss(line) and line.flats <= longest.flats)
                return ranked([longest, *rest], count)
            solver.limited(_NODES_FACTOR * nodes, should_stop)
            if first.proved and (safe := _defenses(solver, state, first)):
                lines += search(safe)
        return ranked(lines, count)

    def forced_win(self, state: Any, seconds: float) -> Line | None:
        solver = TinueSolver(state := tak_state(state), _SLOT_BITS)
        road = solver.limited(self._proof_nodes(seconds)).road(state)
        return proved_line(road, wins=True) if road else None

    def marks(self, before: State[Any], move: Any, after: State[Any], is_forced: bool) -> str:
        earlier, later = tak_state(before), tak_state(after)
        flattens = later._board.walls.bit_count() < earlier._board.walls.bit_count()
        return "*" * flattens + ('"' if is_forced else "'" * later.is_tak())


def _checked(solver: TinueSolver, state: TakState, line: Line) -> Line:
    """The line, or else the forced road that its first move allows."""
    after = state.apply(move := line.moves[0])
    road = () if is_win(line) or after.is_terminal() else solver.road(after)
    return proved_line([move, *road], wins=False) if road else line


def _defenses(solver: TinueSolver, state: TakState, refuted: Line) -> list[TakMove]:
    """The moves that are not found to lose as soon as this line does."""
    plies = len(refuted.moves) - 1

    def loses(move: TakMove) -> bool:
        after = state.apply(move)
        return not after.is_terminal() and solver.has_road(after, plies)

    return [move for move in state.legal_moves() if move != refuted.moves[0] and not loses(move)]
