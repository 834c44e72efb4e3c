"""A board as text, drawn from its points' coordinates."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations, zip_longest
from math import remainder

from boardgames.tapatan.board import Board, drawn_places, edges, grid_shape, rows

# How far apart the two nearest points may stand. A row is as high as two columns are wide.
_ROWS_APART = 3, 4
_SCREEN_WIDTH, _GAP = 80, 5

Cell = tuple[int, int]


def diagram(board: Board, labels: Mapping[str, str]) -> str:
    """Each point shows its label. Its name is on the axes, or else in a second diagram."""
    cells, lines = _cells(board), _draw(board, labels)
    if grid_shape(board):
        ranks = {cells[row[0]][1]: row[0][1:] for row in rows(board)}
        files = _write({(cells[point][0], 0): point[0] for point in rows(board)[0]}, 1)
        ranked = (f"{ranks.get(y, ''):>2} {line}".rstrip() for y, line in enumerate(lines))
        return "\n".join([*ranked, f"   {files[0]}"])
    key = _draw(board, {point: f" {point} " for point in board.points})
    width = max(column for column, _ in cells.values()) + 3 + _GAP
    if width + max(map(len, key)) >= _SCREEN_WIDTH:
        return "\n".join([*lines, "", *key])
    pairs = zip_longest(lines, key, fillvalue="")
    return "\n".join(f"{left:{width}}{right}".rstrip() for left, right in pairs)


@lru_cache(maxsize=32)
def _cells(board: Board) -> dict[str, Cell]:
    places = drawn_places(board)
    pairs = combinations(places.values(), 2)
    unit = min(max(abs(ax - bx), abs(ay - by)) for (ax, ay), (bx, by) in pairs)
    # A little more room can put all points on whole rows, which keeps the drawing symmetric.
    heights = [y / unit for _, y in places.values()]
    step = min(_ROWS_APART, key=lambda n: round(sum(abs(remainder(n * y, 1)) for y in heights), 3))
    longest = 0 if grid_shape(board) else max(map(len, board.points))
    across, down = max(2 * step, longest + 2) / unit, step / unit
    return {point: (round(x * across), round(y * down)) for point, (x, y) in places.items()}


def _draw(board: Board, labels: Mapping[str, str]) -> list[str]:
    cells, texts = _cells(board), dict[Cell, str]()
    for one, other in edges(board):
        texts |= _strokes(cells[one], cells[other])
    marks = {cells[point]: label for point, label in labels.items()}
    strokes = {cell: text for cell, text in texts.items() if cell not in marks}
    margin = max(len(labels[point]) // 2 - column for point, (column, _) in cells.items())
    return _write(strokes | marks, margin)


def _strokes(start: Cell, end: Cell) -> dict[Cell, str]:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    if abs(across) > 5 * abs(down):
        sign, steps = "-", abs(across)
    else:
        is_steep = abs(down) > 2 * abs(across)
        sign, steps = "|" if is_steep else "\\" if across * down > 0 else "/", abs(down)
    shares = (step / steps for step in range(1, steps))
    return {(round(x + across * share), round(y + down * share)): sign for share in shares}


def _write(texts: Mapping[Cell, str], margin: int) -> list[str]:
    """Lines with each text centered on its cell. A later text covers an earlier one."""
    lines: list[dict[int, str]] = [{} for _ in range(max(y for _, y in texts) + 1)]
    for (x, y), text in texts.items():
        lines[y].update(enumerate(text, x + margin - len(text) // 2))
    return [
        "".join(line.get(x, " ") for x in range(max(line, default=0) + 1)).rstrip()
        for line in lines
    ]
