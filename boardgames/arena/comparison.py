"""The result of comparing variants, as a table and as a plot."""

from collections.abc import Mapping
from typing import Any

import attrs

from boardgames.analysis.value import Value, in_words
from boardgames.arena.intervals import Estimate
from boardgames.arena.sampling import Sample
from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import counted
from boardgames.core.protocol import Game
from boardgames.render.intervals import Panel, interval_plot
from boardgames.render.svg import rasterized

# A column's heading, the sample's attribute and the format of its numbers.
_FIGURES = (
    ("First player", "first_seat_share", "{:.0%}"),
    ("Draws", "draw_rate", "{:.0%}"),
    ("Length", "length", "{:.0f}"),
    ("Choices", "branching", "{:.1f}"),
)
_COLUMNS = (*(heading for heading, _, _ in _FIGURES), "Best play", "Positions")


@attrs.frozen
class VariantRow:
    """What was measured of one variant.

    Attributes:
        game: The variant, or `None` if its options do not go together.
        options: The values of the varied options.
        sample: The statistics of its games, if it got any.
        value: Its value with best play, if it was solved.
        positions: How many positions it has, if it was solved.
        invalid: Why its options do not go together, if so.
    """

    game: Game[Any] | None
    options: Mapping[str, Any]
    _label: Mapping[str, str] = attrs.field(repr=False)
    sample: Sample | None = None
    value: Value | None = None
    positions: int | None = None
    invalid: str | None = None


@attrs.frozen
class Comparison:
    """Variants side by side. `str` gives the table, and a notebook shows the plot.

    Attributes:
        rows: One for each variant.
        player: The bot that played the games.
    """

    rows: tuple[VariantRow, ...]
    player: str

    def __str__(self) -> str:
        lines, numbers = table_of(self)
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        signs = "<" * (len(widths) - numbers) + ">" * numbers
        forms = [f"{sign}{width}" for sign, width in zip(signs, widths, strict=True)]
        texts = ("  ".join(map(format, line, forms)).rstrip() for line in lines)
        return "\n".join([*texts, *(["", *notes] if (notes := notes_of(self)) else [])])

    def svg(self) -> str:
        """A plot of the four figures with their intervals, for the variants that got games."""
        if not (rows := [(row, row.sample) for row in self.rows if row.sample]):
            raise BoardGamesError("no variant got any games, so there is nothing to plot")
        fair = [
            sample.first_seat_share.value - sample.first_seat_advantage.value for _, sample in rows
        ]
        panels = [
            Panel(
                heading,
                [attrs.astuple(getattr(sample, name)) for _, sample in rows],
                form,
                top=1 if "%" in form else None,
                marks=fair if name == "first_seat_share" else (),
            )
            for heading, name, form in _FIGURES
        ]
        caption = f"{_method(self)} Bars are 95% intervals. The dashed line is an equal share."
        return interval_plot([_name(row) for row, _ in rows], panels, caption)

    def png(self, *, scale: float = 2) -> bytes:
        """The plot as PNG, at `scale` pixels for each unit. Needs the extra `png`."""
        return rasterized(self.svg(), scale)

    def _repr_svg_(self) -> str | None:
        return self.svg() if any(row.sample for row in self.rows) else None


def table_of(comparison: Comparison) -> tuple[list[list[str]], int]:
    """The headings and the rows, and how many of the last columns are figures."""
    names = list(dict.fromkeys(name for row in comparison.rows for name in row._label))
    is_wide = any(row.sample for row in comparison.rows)
    cells = [_cells(row, is_wide) for row in comparison.rows]
    used = [heading for heading in _COLUMNS if any(heading in one for one in cells)]
    lines = [
        [*(row._label.get(name, "") for name in names), *(own.get(one, "") for one in used)]
        for row, own in zip(comparison.rows, cells, strict=True)
    ]
    return [[*(name.replace("_", " ") for name in names), *used], *lines], len(used)


def _cells(row: VariantRow, is_wide: bool) -> dict[str, str]:
    cells = {}
    for heading, name, form in _FIGURES if row.sample else ():
        cells[heading] = _with_error(getattr(row.sample, name), form)
    if row.game and row.value:
        # Beside the figures, a terminal has room for no more.
        cells["Best play"] = in_words(row.game, row.value, brief=is_wide)
        cells |= {} if is_wide else {"Positions": f"{row.positions:,}"}
    return cells


def _with_error(estimate: Estimate, form: str) -> str:
    margin = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return f"{form.format(estimate.value)} ±{form.format(margin).rstrip('%')}"


def _name(row: VariantRow) -> str:
    pairs = row._label.items()
    return ", ".join(text if name == "game" else f"{name}={text}" for name, text in pairs)


def _method(comparison: Comparison) -> str:
    games = next(row.sample.games for row in comparison.rows if row.sample)
    return f"Each variant got {counted(games, 'game')} with {comparison.player} in every seat."


def notes_of(comparison: Comparison) -> list[str]:
    """The lines beneath the table."""
    notes = []
    if any(row.sample for row in comparison.rows):
        notes += [
            f"{_method(comparison)} ± gives 95% intervals.",
            "First player: the first mover's share of the wins, with draws shared equally.",
            "Length: moves in a game. Choices: legal moves at a turn.",
        ]
        if any(row.value for row in comparison.rows):
            notes.append("Best play: who wins, and in how many plies, as solved.")
    for row in comparison.rows:
        name, sample = _name(row), row.sample
        if row.invalid:
            notes.append(f"{name}: {row.invalid}.")
        if sample and sample.cut_short:
            notes.append(f"{name}: {sample.cut_short:,} hit the move limit, and count as draws.")
        if sample and 2 * sample.distinct_games < sample.games:
            few = counted(sample.distinct_games, "different game")
            notes.append(f"{name}: only {few}, so the figures show the bot's habits.")
    return notes
