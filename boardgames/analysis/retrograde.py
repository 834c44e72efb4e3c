"""Solving by retrograde analysis: list all positions, then work backward from the endings."""

from array import array
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

from boardgames.analysis.symmetry import symmetries
from boardgames.analysis.value import DRAW, UnsolvableError, Value
from boardgames.core.outcome import check_scores
from boardgames.core.protocol import State

_REPORT_EVERY = 1024


class Graph:
    """The reachable positions by number, with the moves between them stored backward.

    Symmetric positions share a number, and only one of them is played on. Only the symmetries of
    the root are used, so that the images of a reachable position are reachable too.
    """

    def __init__(
        self, root: State[Any], limit: int, progress: Callable[[int], object] | None
    ) -> None:
        numbers = self.numbers = {root: 0}
        self.movers = bytearray()
        self.move_counts = array("l")
        self.parents: list[list[int]] = [[]]
        self.endings: dict[tuple[float, ...], list[int]] = defaultdict(list)
        images = [one.state for one in symmetries(root.game)[1:] if one.state(root) == root]
        positions = [root]
        for number, position in enumerate(positions):
            moves = position.legal_moves()
            self.movers.append(position.player if moves else 0)
            self.move_counts.append(len(moves))
            if not moves:
                self.endings[position.scores()].append(number)
            for move in moves:
                child = position.apply_unchecked(move).without_history()
                found = numbers.setdefault(child, len(positions))
                if found == len(positions):
                    for image in images:
                        numbers[image(child)] = found
                    if len(numbers) > limit:
                        raise UnsolvableError(
                            f"cannot solve {root.game!r}: it has more than {limit:,} positions"
                        )
                    positions.append(child)
                    self.parents.append([])
                    if progress and found % _REPORT_EVERY == 0:
                        progress(len(numbers))
                self.parents[found].append(number)

    def values(self) -> list[Value]:
        """Each position's value. What no seat can force to a win is a draw."""
        values = [DRAW] * len(self.parents)
        # Widest margins first, so that a winner gets its best result and a loser its least bad.
        for scores in sorted(self.endings, key=max, reverse=True):
            check_scores(scores, 2)
            if scores[0] != scores[1]:
                self._spread_back(scores, values)
        return values

    def _spread_back(self, scores: tuple[float, ...], values: list[Value]) -> None:
        winner = scores.index(max(scores))
        by_plies = [Value(scores, 0)]
        queue = deque((number, 0) for number in self.endings[scores])
        for number in self.endings[scores]:
            values[number] = by_plies[0]
        while queue:
            number, plies = queue.popleft()
            if len(by_plies) == plies + 1:
                by_plies.append(Value(scores, plies + 1))
            for parent in self.parents[number]:
                if values[parent] is not DRAW:
                    continue
                if self.movers[parent] != winner:
                    self.move_counts[parent] -= 1
                    if self.move_counts[parent]:
                        continue
                values[parent] = by_plies[plies + 1]
                queue.append((parent, plies + 1))
