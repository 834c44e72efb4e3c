"""What must hold in every Tak position, beyond the shared laws."""

from collections import Counter

from boardgames.tak.options import for_seat
from boardgames.tak.state import TakState
from boardgames.tak.symmetry import transform_move, transform_state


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


def board_is_symmetric(state: TakState) -> None:
    """A turned or mirrored board has the same outcome, and the turned moves with turned results."""
    plain = transform_state(state, 0)
    symmetry = 1 + state._board.hash_key() % 7
    turned, moves = transform_state(state, symmetry), plain.legal_moves()
    assert turned.outcome() == plain.outcome(), f"{turned!r} has another outcome"
    expected = {transform_move(move, symmetry) for move in moves}
    assert set(turned.legal_moves()) == expected, f"{turned!r} has other moves"
    for move in moves[-1:]:
        after = turned.apply(transform_move(move, symmetry))
        assert after.tps() == transform_state(plain.apply(move), symmetry).tps(), f"{move} differs"


LAWS = (pieces_are_conserved, tps_round_trips, board_is_symmetric)
