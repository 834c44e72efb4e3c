"""Tak's options, its start, and its positions from TPS."""

from collections.abc import Mapping
from typing import Any, ClassVar

import attrs

from boardgames.core.errors import NotationError, OptionError
from boardgames.core.messages import counted
from boardgames.core.protocol import Game
from boardgames.options.domains import MAX_COUNT, MAX_WORK, Integer
from boardgames.options.fields import dependent_option, option, option_in
from boardgames.tak._board import arrange
from boardgames.tak.options import Komi, PerSeat, for_seat
from boardgames.tak.state import MAX_CAPSTONES, MAX_STONES, TakState, phase_at
from boardgames.tak.tps import Position, read_tps

STONES = {3: 10, 4: 15, 5: 21, 6: 30, 7: 40, 8: 50}
CAPSTONES = {3: 0, 4: 0, 5: 1, 6: 1, 7: 2, 8: 2}
_SQUARES = {
    size: tuple(f"{file}{rank + 1}" for rank in range(size) for file in "abcdefgh"[:size])
    for size in STONES
}


@attrs.frozen(kw_only=True, repr=False)
class Tak(Game[TakState]):
    """Build a road from one side of the board to the other."""

    size: int = option(5, "Squares along each side.", between=(3, 8), headline=True)
    komi: float = option_in(Komi(), 0, "Flats added to Black's count.", headline=True)
    stones: int | tuple[int, int] = dependent_option(
        "size", PerSeat(Integer(1, MAX_STONES)), STONES.get, "Stones in each reserve."
    )
    capstones: int | tuple[int, int] = dependent_option(
        "size", PerSeat(Integer(0, MAX_CAPSTONES)), CAPSTONES.get, "Capstones in each reserve."
    )
    opening: str = option(
        "swap", "What the first turns place.", choices=("swap", "no-swap", "double-black-stack")
    )
    repetitions: int | None = option_in(
        Integer(2, can_be_off=True, cap=MAX_WORK), None, "Draw when a position occurs this often."
    )
    no_progress: int | None = option_in(
        Integer(1, can_be_off=True, cap=MAX_COUNT),
        None,
        "Draw after this many turns with no placement or flattening.",
    )

    seats = 2
    extras: ClassVar[Mapping[str, str]] = {
        "rules": "boardgames.tak.extras:RULES",
        "laws": "boardgames.tak.laws:LAWS",
        "coverage": "boardgames.tak.coverage:TakCoverage",
        "symmetries": "boardgames.tak.symmetry:symmetries",
        "formats": "boardgames.tak.extras:FORMATS",
        "file_options": "boardgames.tak.extras:FILE_OPTIONS",
        "screen": "boardgames.tak.terminal.screen:TakScreen",
        "saved_game": "boardgames.tak.terminal.series:SavedSeries",
        "commands": "boardgames.tak.terminal.commands:COMMANDS",
        "version_note": "boardgames.tak.terminal.commands:VERSION_NOTE",
        "scene": "boardgames.tak.page:TakScene",
        "analyst": "boardgames.tak.engine.analyst:TakAnalyst",
        "players": "boardgames.tak.bots:PLAYERS",
        "variant_players": "boardgames.tak.bots:VARIANT_PLAYERS",
        "default_player": "boardgames.tak.bots:DEFAULT",
        "adviser": "boardgames.tak.bots:ADVISER",
        "quick_player": "boardgames.tak.bots:QUICK",
        "encoding": "boardgames.tak.encoding:TakEncoding",
        "ending": "boardgames.tak.text:ending",
        "picture": "boardgames.tak.picture:draw",
        "options_in": "boardgames.tak.extras:options_in",
        "perft": "boardgames.tak.extras:count_leaves",
    }

    def __attrs_post_init__(self) -> None:
        if self.opening == "double-black-stack" and for_seat(self.stones, 1) < 2:
            raise OptionError("the double-black-stack opening needs at least 2 stones for Black")

    @property
    def squares(self) -> tuple[str, ...]:
        """The names of the squares: `a1`, `b1` and so on."""
        return _SQUARES[self.size]

    @property
    def move_limit(self) -> int:
        return 10_000

    def seat_name(self, seat: int) -> str:
        return ("White", "Black")[seat]

    def start(self, seed: int | None = None) -> TakState:
        return self._set_up(Position([[""] * self.size] * self.size, side=0, move_number=1))

    def read_position(self, text: str) -> TakState:
        """The state that a TPS describes."""
        position = read_tps(text)
        if (size := len(position.rows)) != self.size:
            raise NotationError(f"the TPS has size {size}, but the game has size {self.size}")
        return self._set_up(position)

    def write_position(self, state: TakState) -> str:
        return state.tps()

    def _set_up(self, position: Position) -> TakState:
        cells = "/".join(map(",".join, position.rows))
        reserves = [self._reserve_beside(cells, seat) for seat in range(2)]
        ply = 2 * (position.move_number - 1) + position.side
        return TakState(
            self, arrange(position.rows, position.side, phase_at(self, ply), reserves), ply
        )

    def _reserve_beside(self, cells: str, seat: int) -> tuple[int, int]:
        capstones = cells.count(f"{seat + 1}C")
        stones = cells.count(str(seat + 1)) - capstones
        allowed = for_seat(self.stones, seat), for_seat(self.capstones, seat)
        for noun, used, most in zip(
            ("stone", "capstone"), (stones, capstones), allowed, strict=True
        ):
            if used > most:
                raise NotationError(
                    f"the TPS has {counted(used, noun)} of {self.seat_name(seat)}'s, "
                    f"but the reserve holds {most}"
                )
        return allowed[0] - stones, allowed[1] - capstones


def from_tps(text: str, **options: Any) -> TakState:
    """The state that a TPS describes. It gives the size; other options are those of `Tak`.

    Raises:
        NotationError: The TPS is broken, or has more pieces than the reserves hold.
    """
    options.setdefault("size", len(read_tps(text).rows))
    return Tak(**options).read_position(text)
