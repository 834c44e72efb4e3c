"""The part of a snapshot that a game's script draws, at a table or in a study."""

from collections.abc import Callable, Sequence
from typing import Any

from boardgames.core.protocol import State
from boardgames.frontends import Step
from boardgames.web.scenes import GameScene

_MAX_RECENT_MOVES = 300


def position_facts(
    scene: GameScene,
    states: Sequence[State[Any]],
    moves: Sequence[Any],
    names_at: Callable[[int], Sequence[str]],
    *,
    at: int,
    viewer: int | None,
    may_move: bool,
    has_values: bool,
) -> dict[str, Any]:
    """The position after `at` of the moves, from one seat's views."""
    state = states[at]
    since = _last_turn_of(states, state.player if viewer is None else viewer, at)
    views = [earlier.view(viewer) for earlier in states[since : at + 1]]
    recent = [
        Step(views[index], move, views[index + 1], names_at(since + index))
        for index, move in enumerate(moves[since:at])
    ]
    names = names_at(at)
    return {
        "moves": list(map(scene.describe_move, views[-1].legal_moves() if may_move else ())),
        "valuedMoves": list(map(scene.describe_move, state.legal_moves() if has_values else ())),
        "names": names,
        "viewer": viewer,
        "player": state.player,
        "at": at,
        "since": since,
        **scene.draw(views[-1], names, recent),
    }


def _last_turn_of(states: Sequence[State[Any]], seat: int, at: int) -> int:
    """How many of the first `at` moves came before a seat's last turn, which may have several."""
    earliest = max(at - _MAX_RECENT_MOVES, 0)
    own = (index for index in range(at - 1, earliest, -1) if states[index].player == seat)
    return next((index for index in own if states[index - 1].player != seat), earliest)
