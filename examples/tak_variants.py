"""Variants of Tak. From this folder: boardgames play tak_variants:PieRule"""

from typing import Any

import attrs

import boardgames as bg
from boardgames.tak import Piece, Tak, TakMove, TakState


@attrs.frozen
class NoWalls(bg.Variant[TakState]):
    """Tak in which no wall may be placed."""

    base: bg.Game[Any] = Tak()

    def allows(self, state: TakState, move: TakMove) -> bool:
        return move.piece != "wall"

    def why_illegal(self, state: TakState, move: TakMove) -> str:
        return "this game has no walls"


@attrs.frozen
class LayDown(bg.Rule):
    """Once in a game, instead of a move, you may lay one of your walls flat: `lay c3`."""

    base: Tak = Tak()
    memory = (False, False)  # Whether each side has done so.

    def added_moves(self, state: bg.RuleState) -> list[str]:
        wall = Piece(state.player, "wall")
        walls = [square for square in state.game.squares if state.top(square) == wall]
        return [] if state.memory[state.player] else [f"lay {square}" for square in walls]

    def apply_added(self, state: TakState, move: str) -> TakState:
        square = move.removeprefix("lay ")
        flat = [*state.stack(square)[:-1], Piece(state.player, "flat")]
        return state.with_stack(square, flat).with_turn(1 - state.player)

    def remember(self, state: bg.RuleState, move: object, after: TakState) -> tuple[bool, ...]:
        lays = str(move).startswith("lay ")
        return tuple(state.memory[side] or (lays and side == state.player) for side in (0, 1))

    def describe(self, view: bg.RuleState) -> str:
        sides = [view.game.seat_name(side) for side in (0, 1) if not view.memory[side]]
        return f"May still lay a wall flat: {' and '.join(sides) or 'nobody'}."

    def all_added_moves(self) -> list[str]:
        return [f"lay {square}" for square in self.base.squares]


@attrs.frozen
class PieRule(bg.Rule):
    """On their first turn, the second player may `swap` sides instead of moving."""

    base: bg.Game[Any] = bg.pinned(Tak(), seats=2)
    memory = (False, False)  # Whether the second player has chosen, and whether it was to swap.

    def added_moves(self, state: bg.RuleState) -> list[str]:
        has_chosen, _ = state.memory
        return ["swap"] if state.player == 1 and not has_chosen else []

    def remember(self, state: bg.RuleState, move: object, after: object) -> tuple[bool, bool]:
        return (True, move == "swap") if self.added_moves(state) else state.memory

    def sides(self, state: bg.RuleState) -> tuple[int, int]:
        _, has_swapped = state.memory
        return (1, 0) if has_swapped else (0, 1)

    def all_added_moves(self) -> list[str]:
        return ["swap"]


if __name__ == "__main__":
    for game in (NoWalls(), LayDown(), PieRule(), PieRule(LayDown())):
        print(game, bg.play(game, ["random"] * 2, seed=1).outcome)
