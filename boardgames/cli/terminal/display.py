"""A game's screen, with what the variants around that game add to it."""

from collections.abc import Sequence
from typing import Any

from rich.console import Group, RenderableType

from boardgames.core.added_move import AddedMove, base_move
from boardgames.core.protocol import Game, State, list_moves
from boardgames.core.rule import notes_of
from boardgames.core.seating import base_view, by_side, sides_of
from boardgames.frontends import Screen, screen_class
from boardgames.records.record import states_along
from boardgames.render.console import plain, renderable
from boardgames.render.wording import numbered


class Display:
    """Takes a game's states, and gives its screen the base game's views."""

    def __init__(self, game: Game[Any], names: Sequence[str]) -> None:
        self._names, self._screen = names, screen_class(game)(game, names)

    def _name_sides(self, state: State[Any]) -> None:
        if sides := sides_of(state):
            self._screen.names = by_side(self._names, sides)

    def notation(self, state: State[Any]) -> str:
        return "\n".join([self._screen.notation(), *_added(state)])

    def draw(self, state: State[Any], seat: int | None, last_move: Any) -> RenderableType:
        self._name_sides(state)
        view = state.view(seat)
        board = renderable(self._screen.draw(base_view(view), base_move(last_move)))
        return Group(board, *(plain(note, "italic") for note in notes_of(view)))

    def place(self, before: State[Any]) -> tuple[int, int] | None:
        """The number and the column of the next move, if the game has such."""
        if type(self._screen).place_in_log is Screen.place_in_log:
            return None
        return self._screen.place_in_log(base_view(before.view(None)))

    def line(self, state: State[Any], moves: Sequence[Any]) -> str:
        """Moves from a state, with their numbers."""
        return numbered(moves, map(self.place, states_along(state, moves)))

    def advice(self, state: State[Any]) -> list[RenderableType]:
        """For the seat to move."""
        self._name_sides(state)
        moves = [move for move in state.legal_moves() if not isinstance(move, AddedMove)]
        own = moves and self._screen.advice(base_view(state.view(state.player)), tuple(moves))
        return list(map(renderable, [*([own] if own else []), *_added(state)]))

    def narrate(
        self, before: State[Any], move: Any, after: State[Any], seat: int | None
    ) -> list[RenderableType]:
        if isinstance(move, AddedMove):
            return [plain(f"{self._names[before.player]} played {move}.")]
        self._name_sides(before)
        earlier, later = (base_view(state.view(seat)) for state in (before, after))
        return list(map(renderable, self._screen.narrate(earlier, move, later)))


def _added(state: State[Any]) -> list[str]:
    moves = state.legal_moves()
    added = [move for move in moves if isinstance(move, AddedMove)]
    also = " also" * (len(added) < len(moves))
    return [f"You can{also} play: {list_moves(added)}"] if added else []
