"""What must hold in every Tak position, beyond the shared laws."""

from collections import Counter

from boardgames.tak.options import for_seat
from boardgames.tak.state import TakState


def pieces_are_conserved(state: TakState) -> None:
    """Each seat's stones and capstones are all on the board or in its reserve."""
    game = state.game
    pieces = (piece for square in game.squares for piece in state.stack(square))
    placed = Counter((piece.seat, piece.kind == "capstone") for piece in pieces)
    for seat in range(2):
        stones, capstones = state.reserve(seat)
        found = stones + placed[seat, False], capstones + placed[seat, True]
        owned = for_seat(game.stones, seat), for_seat(game.capstones, seat)
        assert found == owned, f"seat {seat} has {found} stones and capstones, not {owned}"


def tps_round_trips(state: TakState) -> None:
    """A position's TPS reads back as the same position."""
    read = state.game.read_position(state.tps())
    assert (read._board, read.ply) == (state._board, state.ply), f"it reads back as {read!r}"


LAWS = (pieces_are_conserved, tps_round_trips)
