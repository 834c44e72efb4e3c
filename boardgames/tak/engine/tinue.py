"""Finding a forced road, which Tak's players call tinuë."""

from math import inf
from time import perf_counter

import attrs

from boardgames.options.domains import SECONDS, Integer
from boardgames.options.fields import Option
from boardgames.tak.engine.player import tak_state
from boardgames.tak.engine.tinue_solver import MAX_PLIES, TinueSolver
from boardgames.tak.moves import TakMove
from boardgames.tak.state import TakState

_USUAL_PLIES, _USUAL_PLIES_OF_THREATS = 7, 15
# The share of the time for seeking a long road by threats alone, before the exact search.
_SHARE_FOR_THREATS = 0.15


@attrs.frozen(kw_only=True)
class Tinue:
    """The answer to whether the player to move can force a road. It is true if one was found.

    Attributes:
        found: `True`; `False` if there is none within the limit; `None` if the time ran out.
        plies: Within how many plies the road is forced, if it is.
        line: The winner's moves, with the defense that holds out longest.
        none_within: No road can be forced in this many plies. If it is `plies - 2` or more, the
            road that was found is the shortest.
    """

    found: bool | None
    plies: int | None = None
    line: tuple[TakMove, ...] = ()
    none_within: int

    def __bool__(self) -> bool:
        return bool(self.found)


def find_tinue(state: TakState, *, max_plies: int | None = None, time: float | None = 10) -> Tinue:
    """The shortest forced road for the player to move. Any of its moves may be quiet.

    An ending on flats counts as a defense, whoever wins it.

    Args:
        state: The position.
        max_plies: How long the road may take, counting both players' moves. Left out, 7, though a
            road of up to 15 plies is found too if each of its moves is a threat.
        time: After this many seconds the search gives up. `None` is no limit.
    """
    state, began = tak_state(state), perf_counter()
    limit = Option("max_plies", Integer(1, MAX_PLIES, optional=True)).check(max_plies)
    seconds = Option("time", SECONDS).check(time) or inf
    limit, threats_limit = (limit, limit) if limit else (_USUAL_PLIES, _USUAL_PLIES_OF_THREATS)
    if state.is_terminal():
        return Tinue(found=False, none_within=limit)
    solver = TinueSolver(state)
    solver.stop_when(lambda: perf_counter() - began >= _SHARE_FOR_THREATS * min(seconds, 60))
    by_threats = solver.quickest(state, threats_limit, 0)
    best = (by_threats[0], 0) if by_threats else None

    solver.stop_when(lambda: perf_counter() - began >= seconds)
    none_within = 0
    for plies in range(1, min(best[0] - 2, limit) + 1 if best else limit + 1, 2):
        # The cheaper searches come first, since they find most roads.
        allowances = range(max((plies - 1) // 2, 1))
        quiet = next((q for q in allowances if solver.winner(state, plies, q)), None)
        if quiet is not None:
            best = plies, quiet
        if quiet is not None or solver.stopped:
            break
        none_within = min(plies + 1, limit)
    if best is None:
        return Tinue(found=None if solver.stopped else False, none_within=none_within)
    line = solver.line(state, *best)
    return Tinue(found=True, plies=best[0], line=line, none_within=none_within)
