"""What an engine or the solver says about a position, for reviews and practice."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import attrs

from boardgames.analysis.solving import solution_for
from boardgames.core.protocol import Game, State


@attrs.frozen(kw_only=True)
class Evaluation:
    """A move, the play that is expected after it, and how that ends for the mover.

    Attributes:
        moves: The move first.
        chance: The mover's expected share of the win.
        ends_in: In how many plies the game is won or lost, if that was seen.
        proved: Whether that is certain. A selective search can see an ending that is none.
        depth: How deep the search went.
    """

    moves: tuple[Any, ...]
    chance: float
    ends_in: int | None = None
    proved: bool = False
    depth: int = 0

    def in_words(self) -> str:
        """The score, in short."""
        if self.ends_in:
            return f"{'wins' if self.chance > 0.5 else 'loses'} in {self.ends_in}"
        return "draw" if self.proved else f"{self.chance:.0%}"


def is_win(line: Evaluation) -> bool:
    return bool(line.ends_in) and line.chance > 0.5


def is_loss(line: Evaluation) -> bool:
    return bool(line.ends_in) and line.chance < 0.5


class Analyst:
    """The base of the extra `analyst`, for a game of two seats with nothing hidden.

    Reviews, practice and puzzles are all built on it. As it stands it solves the game, which must
    then be small. It is used by one thread, and may keep its tables between calls.

    Attributes:
        game: The rules.
        goal: The noun in "missed a forced win".
    """

    goal: ClassVar[str] = "win"

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    def best_lines(
        self, state: Any, count: int, seconds: float, should_stop: Callable[[], bool] = bool
    ) -> Sequence[Evaluation]:
        """At least one and up to `count`, best first, for a state that is not terminal."""
        solution, lines = solution_for(state), []
        for move, value in list(solution.move_values(state).items())[:count]:
            moves, after = [move], state.apply_unchecked(move)
            while len(moves) < (value.plies or 0):
                moves.append(solution.best_moves(after)[0])
                after = after.apply_unchecked(moves[-1])
            chance = value.scores[state.player]
            lines.append(
                Evaluation(moves=tuple(moves), chance=chance, ends_in=value.plies, proved=True)
            )
        return lines

    def forced_win(self, state: Any, seconds: float) -> Evaluation | None:
        """The mover's proved win, if one is found. Override it if that needs no full search."""
        best = self.best_lines(state, 1, seconds)[0]
        return best if best.proved and is_win(best) else None

    def marks(self, before: State[Any], move: Any, after: State[Any], is_forced: bool) -> str:
        """Any of `* ' "` for a move. `is_forced` says that its player's win is proved after it."""
        return ""
