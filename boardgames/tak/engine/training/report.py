"""A folder's generations as a table, and as a chart of Elo against hours."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from boardgames.render.svg import ACCENT, INK, MUTED, canvas, label, shape
from boardgames.tak.engine.training.folder import FitReport, GateReport, TrainingFolder

_HEADERS = "Gen", "Games", "Positions", "Hours", "Loss", "Tested", "Lead", "Verdict", "Elo"
_VERDICTS = {"pass": "passed and kept", "fail": "failed"}
_WIDTH, _HEIGHT = 560, 360
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 530, 64, 305


class Row(NamedTuple):
    """`hours` counts from the start."""

    number: int
    games: int
    positions: int
    hours: float
    fit: FitReport | None
    test: GateReport | None
    is_kept: bool

    @property
    def verdict(self) -> str:
        if self.test:
            return self.test.verdict or "undecided"
        return "untested" if self.is_kept else "unfinished"


def rows_of(folder: TrainingFolder) -> Iterator[Row]:
    hours = 0.0
    for generation in (one for one in folder.generations() if one.number):
        infos, test = generation.shard_infos(), generation.report(GateReport)
        games, positions = sum(one.games for one in infos), sum(one.positions for one in infos)
        hours += sum(one.seconds for one in infos) / 3600
        fit = generation.report(FitReport)
        yield Row(generation.number, games, positions, hours, fit, test, generation.is_kept)


def table(rows: Sequence[Row]) -> str:
    lines = [_HEADERS, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.rjust, line, widths)).rstrip() for line in lines)


def _cells(row: Row) -> tuple[str, ...]:
    played = str(row.number), f"{row.games:,}", f"{row.positions:,}", f"{row.hours:.3f}"
    games = lead = rating = ""
    if test := row.test:
        games, lead = f"{test.games:,}", _with_margin(test.elo, test.margin)
        rating = "" if test.rating is None else _with_margin(test.rating, test.rating_margin)
    return *played, f"{row.fit.loss:.5f}" if row.fit else "", games, lead, row.verdict, rating


def _with_margin(elo: float, margin: float) -> str:
    return f"{elo:+z.0f} ±{margin:.0f}"


def summary(row: Row) -> str:
    """What a finished generation's fit and test showed."""
    lines = []
    if fit := row.fit:
        lines.append(
            f"{fit.positions:,} positions, loss on held-out games {fit.loss_before:.5f} -> "
            f"{fit.loss:.5f}, rounding error {fit.quantization_error:.2%}"
        )
    if test := row.test:
        lead = f"{_with_margin(test.elo, test.margin)} Elo in {test.games:,} games"
        verdict = _VERDICTS.get(row.verdict, "undecided after --test-games, so not kept")
        lines.append(f"{lead}, LLR {test.llr:+z.2f}: {verdict}")
    return "; ".join(lines)


def chart(rows: Sequence[Row], size: int) -> str:
    """A line through the kept generations, with each one's range."""
    tests = [(row.hours, row.test) for row in rows if row.test]
    rated = [(time, one.rating, one.rating_margin) for time, one in tests if one.rating is not None]
    hours = _ticks([row.hours for row in rows])
    elos = _ticks([elo + side * margin for _, elo, margin in rated for side in (-1, 1)])

    def x(value: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * value / hours[-1]

    def y(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - elos[0]) / (elos[-1] - elos[0])

    title = f"{size}x{size}: Elo over the starting network"
    parts = [
        label(title, _LEFT, 24, 16, "start", font_weight="bold"),
        label("The generations that were kept, with 95% intervals", _LEFT, 45, 12, "start"),
        label("Processor hours of self-play", (_LEFT + _RIGHT) / 2, _BOTTOM + 38, 13),
        *(label(f"{tick:g}", x(tick), _BOTTOM + 16, 12, fill=MUTED) for tick in hours),
    ]
    for tick in elos:
        ends = {"x1": _LEFT, "x2": _RIGHT, "y1": y(tick), "y2": y(tick)}
        parts.append(shape("line", **ends, stroke=MUTED, opacity=0.25 if tick else 1))
        parts.append(label(f"{tick:g}", _LEFT - 8, y(tick), 12, "end", fill=MUTED))
    points = " ".join(f"{x(time):.1f},{y(elo):.1f}" for time, elo, _ in [(0, 0, 0), *rated])
    parts.append(shape("polyline", points=points, fill="none", stroke=ACCENT, stroke_width=2))
    for time, elo, margin in rated:
        low, high = y(elo - margin), y(elo + margin)
        parts.append(shape("line", x1=x(time), x2=x(time), y1=low, y2=high, stroke=INK))
        parts.append(shape("circle", cx=x(time), cy=y(elo), r=4, fill=ACCENT))
    return canvas(_WIDTH, _HEIGHT, title, parts)


def _ticks(values: Sequence[float]) -> list[float]:
    """A few round numbers that span zero and the values."""
    low, high = min([0, *values]), max([0, *values]) or 1
    power = 10.0 ** floor(log10((high - low) / 6))
    step = next(n * power for n in (1, 2, 5, 10) if (high - low) / (n * power) <= 6)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]
