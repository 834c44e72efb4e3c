"""A plot of estimates with their intervals: one row for each subject, one panel for each figure."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from textwrap import shorten, wrap

import attrs

from boardgames.render.svg import ACCENT, INK, MUTED, box, canvas, label, shape

_MARGIN, _TOP, _ROW = 20, 48, 26
_PANEL, _NUMBER, _GAP = 130, 44, 34
_CHARACTER = 7.2  # A generous mean width at the labels' size.
_MAX_LABEL_CHARS = 90
_STRIPE = "#f0e9db"


@attrs.frozen
class Panel:
    """Each estimate is `(value, low, high)`. `marks` gives each row a dashed line."""

    title: str
    estimates: Sequence[tuple[float, ...]]
    form: str
    top: float | None = None
    marks: Sequence[float] = ()


def interval_plot(names: Sequence[str], panels: Sequence[Panel], caption: str) -> str:
    names = [shorten(name, _MAX_LABEL_CHARS, placeholder="…") for name in names]
    left = _MARGIN + _CHARACTER * max(map(len, names)) + _GAP
    step, bottom = _PANEL + _NUMBER + _GAP, _TOP + _ROW * len(names)
    width = left + step * len(panels) - _GAP + _MARGIN
    lines = wrap(caption, int((width - 2 * _MARGIN) / 6.4))
    parts = [
        box(8, _TOP + _ROW * row, width - 16, _ROW, 4, fill=_STRIPE)
        for row in range(0, len(names), 2)
    ]
    parts += [label(name, _MARGIN, _middle(row), 13, "start") for row, name in enumerate(names)]
    for place, panel in enumerate(panels):
        parts += _panel(panel, left + step * place, bottom)
    for row, line in enumerate(lines):
        parts.append(label(line, _MARGIN, bottom + 42 + 16 * row, 12, "start", fill=MUTED))
    return canvas(round(width), bottom + 46 + 16 * len(lines), caption, parts)


def _middle(row: int) -> float:
    return _TOP + _ROW * (row + 0.5)


def _panel(panel: Panel, left: float, bottom: float) -> Iterator[str]:
    top = panel.top or _round_above(max(high for _, _, high in panel.estimates))

    def x(value: float) -> float:
        return left + _PANEL * min(max(value / top, 0), 1)

    yield label(panel.title, left + _PANEL / 2, _TOP - 18, 14, font_weight="bold")
    yield _line(left, bottom, left + _PANEL, bottom, stroke=MUTED)
    for tick in 0, top / 2, top:
        yield _line(x(tick), bottom, x(tick), bottom + 4, stroke=MUTED)
        text = panel.form.format(tick) if panel.top else f"{tick:g}"
        yield label(text, x(tick), bottom + 14, 11, fill=MUTED)
    for row, mark in enumerate(panel.marks):
        ends = x(mark), _TOP + _ROW * row, x(mark), _TOP + _ROW * (row + 1)
        yield _line(*ends, stroke=MUTED, stroke_dasharray="3.5 3")
    for row, (value, low, high) in enumerate(panel.estimates):
        y = _middle(row)
        yield _line(x(low), y, x(high), y, stroke=INK, stroke_width=2)
        yield shape("circle", cx=x(value), cy=y, r=3.5, fill=ACCENT)
        yield label(panel.form.format(value), left + _PANEL + _NUMBER - 6, y, 12, "end")


def _line(x1: float, y1: float, x2: float, y2: float, **style: object) -> str:
    return shape("line", x1=x1, y1=y1, x2=x2, y2=y2, **style)


def _round_above(value: float) -> float:
    """The next number with one significant digit."""
    unit: float = 10 ** floor(log10(max(value, 1)))
    return max(ceil(value / unit), 1) * unit
