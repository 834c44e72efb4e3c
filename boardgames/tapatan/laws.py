"""What must hold in every position of a line game, beyond the shared laws."""

from boardgames.tapatan.state import TapatanState


def tokens_are_conserved(state: TapatanState) -> None:
    """A placement adds one of the mover's tokens, and no other move changes their number."""

    def placed(position: TapatanState) -> list[int]:
        return [len(position.tokens(seat)) for seat in range(2)]

    before = placed(state)
    assert max(before) <= state.game.tokens, f"the seats have {before} tokens on the board"
    for move in state.legal_moves():
        expected = before.copy()
        expected[state.player] += bool(move.target and not move.origin)
        after = placed(state.apply_unchecked(move))
        assert after == expected, f"after {move} the seats have {after} tokens, not {expected}"


def position_round_trips(state: TapatanState) -> None:
    """A position's text reads back as the same position."""
    text = state.game.write_position(state)
    assert state.game.read_position(text) == state.without_history(), f"{text} reads differently"


LAWS = (tokens_are_conserved, position_round_trips)
