"""What must hold in every position of a line game, beyond the shared laws."""

from collections.abc import Iterator, Mapping

from boardgames.tapatan.board import Board, Points, drawn_places
from boardgames.tapatan.moves import TapatanMove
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


def board_is_symmetric(state: TapatanState) -> None:
    """A turned or mirrored board has the same outcome and the turned moves."""
    plain = state.without_history()
    is_resumed = plain._status != 0
    for image in _symmetries(state.game._line_tables.board):
        turned = plain
        for point in image:
            turned = turned.with_token(image[point], plain.owner(point))
        turned = turned.resumed() if is_resumed else turned
        assert turned.outcome() == plain.outcome(), f"{turned!r} has another outcome"
        moves = {
            TapatanMove(move.origin and image[move.origin], move.target and image[move.target])
            for move in plain.legal_moves()
        }
        assert set(turned.legal_moves()) == moves, f"{turned!r} has other moves"


def _symmetries(board: Board) -> Iterator[dict[str, str]]:
    """The quarter turn and the mirrors, where they map the board and its starts to themselves."""
    places = drawn_places(board)
    width, height = map(max, zip(*places.values(), strict=True))
    point_at = {(round(x, 6), round(y, 6)): point for point, (x, y) in places.items()}
    for moved in (
        [(height - y, x) for x, y in places.values()],
        [(width - x, y) for x, y in places.values()],
        [(x, height - y) for x, y in places.values()],
    ):
        images = (point_at.get((round(x, 6), round(y, 6)), "") for x, y in moved)
        image = dict(zip(places, images, strict=True))
        if all(image.values()) and _structure(board, image) == _structure(board, {}):
            yield image


def _structure(board: Board, image: Mapping[str, str]) -> object:
    def moved(groups: tuple[Points, ...]) -> list[Points]:
        return [tuple(image.get(point, point) for point in group) for group in groups]

    paths = {min(path, path[::-1]) for path in moved(board.paths)}
    return paths, set(map(frozenset, moved(board.lines))), list(map(set, moved(board.start)))


LAWS = (tokens_are_conserved, position_round_trips, board_is_symmetric)
