"""The player that solves the game."""

from random import Random
from typing import ClassVar

import attrs

from boardgames.analysis.solving import MAX_POSITIONS, check_solvable, solution_for
from boardgames.core.chance import pick
from boardgames.core.configurable import Configurable
from boardgames.core.player import Context
from boardgames.core.protocol import MoveT, View
from boardgames.options.domains import MAX_WORK
from boardgames.options.fields import option
from boardgames.players.common import moves_to_choose_from


@attrs.frozen(kw_only=True, repr=False)
class PerfectPlayer(Configurable):
    """Plays one of the solver's best moves. The last ten solutions are kept for later games.

    Attributes:
        max_positions: The solver's limit. A larger game raises `UnsolvableError`.
    """

    name: ClassVar[str] = "perfect"

    max_positions: int = option(MAX_POSITIONS, "The solver's limit.", between=(1, MAX_WORK))

    def choose(self, view: View[MoveT], context: Context | None = None) -> MoveT:
        """A best move. Without a context, a view always gets the same one."""
        moves_to_choose_from(view)
        check_solvable(view.game)
        rng = context.rng if context else Random(0)
        state = view.sample(rng)
        move: MoveT = pick(solution_for(state, self.max_positions).best_moves(state), rng)
        return move
