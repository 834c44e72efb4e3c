"""A folder's generations as a table, and as a chart of Elo against hours."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from boardgames.render.svg import ACCENT, INK, MUTED, PAPER, canvas, label, shape
from boardgames.tak.engine.training.folder import FitReport, GateReport, TrainingFolder

_HEADERS = "Gen", "Games", "Positions", "Hours", "Loss", "Test games", "Lead", "Elo", "Verdict"
_WIDTH, _HEIGHT = 560, 360
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 530, 64, 305


class Row(NamedTuple):
    """`hours` and `elo` count from the start. `elo` is the sum of the leads that led here."""

    number: int
    games: int
    positions: int
    hours: float
    fit: FitReport | None
    test: GateReport | None
    elo: float
    is_kept: bool

    @property
    def verdict(self) -> str:
        if self.test:
            return self.test.verdict or "undecided"
        return "untested" if self.is_kept else "unfinished"


def rows_of(folder: TrainingFolder) -> Iterator[Row]:
    hours = kept_elo = 0.0
    for generation in (one for one in folder.generations() if one.number):
        infos, test = generation.shard_infos(), generation.report(GateReport)
        games, positions = sum(one.games for one in infos), sum(one.positions for one in infos)
        hours += sum(one.seconds for one in infos) / 3600
        elo, is_kept = kept_elo + (test.elo if test else 0), generation.is_kept
        kept_elo = elo if is_kept else kept_elo
        fit = generation.report(FitReport)
        yield Row(generation.number, games, positions, hours, fit, test, elo, is_kept)


def table(rows: Sequence[Row]) -> str:
    lines = [_HEADERS, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join([*map(str.rjust, line[:-1], widths), line[-1]]) for line in lines)


def _cells(row: Row) -> tuple[str, ...]:
    played = str(row.number), f"{row.games:,}", f"{row.positions:,}", f"{row.hours:.3f}"
    tested = "", "", ""
    if test := row.test:
        tested = f"{test.games:,}", f"{test.elo:+z.0f} ±{test.margin:.0f}", f"{row.elo:+z.0f}"
    return *played, f"{row.fit.loss:.5f}" if row.fit else "", *tested, row.verdict


def summary(row: Row) -> str:
    """What a finished generation's fit and test showed."""
    lines = []
    if fit := row.fit:
        lines.append(
            f"{fit.positions:,} positions, loss on held-out games {fit.loss_before:.5f} -> "
            f"{fit.loss:.5f}, rounding error {fit.quantization_error:.2%}"
        )
    if test := row.test:
        lines.append(
            f"{test.elo:+z.0f} ±{test.margin:.0f} Elo in {test.games:,} games, "
            f"LLR {test.llr:+z.2f}: {row.verdict}, {'kept' if row.is_kept else 'not kept'}"
        )
    return "; ".join(lines)


def chart(rows: Sequence[Row], size: int) -> str:
    """A line through the kept generations. The others are rings, and each has its test's range."""
    tested = [(row, row.test.margin) for row in rows if row.test]
    hours = _ticks([row.hours for row in rows])
    elos = _ticks([row.elo + side * margin for row, margin in tested for side in (-1, 1)])

    def x(value: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * value / hours[-1]

    def y(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - elos[0]) / (elos[-1] - elos[0])

    title = f"{size}x{size}: Elo over the starting network"
    parts = [
        label(title, _LEFT, 24, 16, "start", font_weight="bold"),
        label(
            "Dots were kept, rings were not. Bars: 95% range of one test.", _LEFT, 45, 12, "start"
        ),
        label("Processor hours of self-play", (_LEFT + _RIGHT) / 2, _BOTTOM + 38, 13),
        *(label(f"{tick:g}", x(tick), _BOTTOM + 16, 12, fill=MUTED) for tick in hours),
    ]
    for tick in elos:
        ends = {"x1": _LEFT, "x2": _RIGHT, "y1": y(tick), "y2": y(tick)}
        parts.append(shape("line", **ends, stroke=MUTED, opacity=0.25 if tick else 1))
        parts.append(label(f"{tick:g}", _LEFT - 8, y(tick), 12, "end", fill=MUTED))
    kept = [(0.0, 0.0), *((row.hours, row.elo) for row in rows if row.is_kept)]
    points = " ".join(f"{x(time):.1f},{y(elo):.1f}" for time, elo in kept)
    parts.append(shape("polyline", points=points, fill="none", stroke=ACCENT, stroke_width=2))
    for row, margin in tested:
        place, colors = x(row.hours), (ACCENT, ACCENT) if row.is_kept else (PAPER, INK)
        low, high = y(row.elo - margin), y(row.elo + margin)
        parts.append(shape("line", x1=place, x2=place, y1=low, y2=high, stroke=MUTED))
        parts.append(
            shape("circle", cx=place, cy=y(row.elo), r=4, fill=colors[0], stroke=colors[1])
        )
    return canvas(_WIDTH, _HEIGHT, title, parts)


def _ticks(values: Sequence[float]) -> list[float]:
    """A few round numbers that span zero and the values."""
    low, high = min([0, *values]), max([0, *values]) or 1
    power = 10.0 ** floor(log10((high - low) / 6))
    step = next(n * power for n in (1, 2, 5, 10) if (high - low) / (n * power) <= 6)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]
