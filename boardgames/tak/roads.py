"""Which squares make up a road, for showing it. Whether there is one is the board's job."""

from collections import deque
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardgames.tak.state import TakState


def shortest_road(state: "TakState", seat: int) -> tuple[str, ...]:
    """The squares of a seat's shortest road, from one side to the other."""
    size = state.game.size
    names = {
        divmod(index, size): square
        for index, square in enumerate(state.game.squares)
        if (top := state.top(square)) and top.seat == seat and top.kind != "wall"
    }
    paths = deque((axis, [place]) for axis in range(2) for place in names if place[axis] == 0)
    seen = {(axis, path[0]) for axis, path in paths}
    while paths:
        axis, path = paths.popleft()
        if path[-1][axis] == size - 1:
            return tuple(names[place] for place in path)
        rank, file = path[-1]
        for place in ((rank + 1, file), (rank - 1, file), (rank, file + 1), (rank, file - 1)):
            if place in names and (axis, place) not in seen:
                seen.add((axis, place))
                paths.append((axis, [*path, place]))
    return ()
