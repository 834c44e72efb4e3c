"""What must hold in every Tapatan position, beyond the shared laws."""

from boardgames.tapatan.game import TapatanState
from boardgames.tapatan.grid import POINTS, ROWS
from boardgames.tapatan.moves import TapatanMove

# A quarter turn and a mirror, from which all eight symmetries follow.
_QUARTER_TURN = [point for column in zip(*reversed(ROWS), strict=True) for point in column]
_MIRROR = [point for row in ROWS for point in reversed(row)]


def tokens_are_conserved(state: TapatanState) -> None:
    """A placement adds one of the mover's tokens, and no other move changes their number."""

    def placed(position: TapatanState) -> list[int]:
        owners = [position.owner(point) for point in POINTS]
        return [owners.count(seat) for seat in range(2)]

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


def board_is_symmetric(state: TapatanState) -> None:
    """A turned or mirrored board has the same outcome and the turned moves."""
    game, plain = state.game, state.without_history()
    marks = {None: ".", 0: "X", 1: "O"}
    for images in (_QUARTER_TURN, _MIRROR):
        image: dict[str | None, str] = dict(zip(POINTS, images, strict=True))
        owners = {image[point]: plain.owner(point) for point in POINTS}
        rows = ("".join(marks[owners[point]] for point in row) for row in reversed(ROWS))
        turned = game.read_position(f"{'/'.join(rows)} {marks[plain.player]}")
        assert turned.outcome() == plain.outcome(), f"{turned!r} has another outcome"
        moves = {TapatanMove(image.get(m.origin), image.get(m.target)) for m in plain.legal_moves()}
        assert set(turned.legal_moves()) == moves, f"{turned!r} has other moves"


LAWS = (tokens_are_conserved, position_round_trips, board_is_symmetric)
