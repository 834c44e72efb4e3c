"""Pictures of positions, as SVG and PNG."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from textwrap import wrap
from typing import Any

from boardgames.core.added_move import base_move
from boardgames.core.configurable import call_with_optional
from boardgames.core.optional import require_extra
from boardgames.core.protocol import State, View, hides_something
from boardgames.core.rule import notes_of
from boardgames.core.seating import base_view, by_side, sides_of, unseated
from boardgames.core.variant import Variant, unwrapped
from boardgames.options.domains import Real
from boardgames.options.fields import Option
from boardgames.options.registry import extra
from boardgames.records.record import Record

INK, MUTED, PAPER, ACCENT = "#2b2622", "#75695c", "#faf6ee", "#d9480f"

# What XML forbids, and what reorders the text around it.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MAX_NAME_CHARS = 24


def svg(
    view: View[Any] | Record[Any], last_move: Any = None, names: Sequence[str] | None = None
) -> str:
    """A picture of a state or a view. A game without a picture of its own gets its text board.

    Args:
        view: A state that holds secrets is drawn as the seat to move sees it. A record stands
            for its last state, last move and players.
        last_move: The move that led here, to mark it.
        names: What to call each seat.
    """
    if isinstance(view, Record):
        if last_move is None and view.moves:
            last_move = view.moves[-1]
        return svg(view.state, last_move, names or view.players)
    game = view.game
    if isinstance(view, State) and hides_something(game):
        view = view.view(view.player)
    labels = [
        _shortened(name) or game.seat_name(seat)
        for seat, name in enumerate(names or [""] * game.seats)
    ]
    if isinstance(base_move(last_move), str):
        last_move = view.parse_move(last_move)
    if (draw := extra(unwrapped(game), "picture")) is None:
        return _draw_text(view)
    if not isinstance(game, Variant):
        return str(draw(view, last_move, labels))
    labels = by_side(labels, sides_of(view) or range(game.seats))
    arguments = base_view(view), base_move(last_move), labels
    picture = call_with_optional(draw, *arguments, variant_view=unseated(view))
    return _with_notes(str(picture), notes_of(view))


def _with_notes(picture: str, notes: Sequence[str]) -> str:
    """The picture, with lines of text beneath it."""
    found = notes and re.search(r"""viewBox=["']0 0 ([\d.]+) ([\d.]+)""", picture)
    if not found:
        return picture
    width, height = map(float, found.groups())
    lines = [line for note in notes for line in wrap(note, max(int(width - 48) // 7, 20))]
    rows = (label(line, 24, height + 6 + 18 * row, 13, "start") for row, line in enumerate(lines))
    inner = shape("svg", picture[picture.index("<svg") :], width=width, height=height)
    return canvas(width, height + 18 * len(lines) + 10, " ".join(notes), [inner, *rows])


def png(
    view: View[Any] | Record[Any],
    last_move: Any = None,
    names: Sequence[str] | None = None,
    *,
    scale: float = 2,
) -> bytes:
    """The picture of `svg` as PNG, at `scale` pixels for each unit. Needs the extra `png`."""
    return rasterized(svg(view, last_move, names), scale)


def check_can_rasterize() -> None:
    require_extra("A PNG picture", "png", "resvg_py")


def rasterized(picture: str, scale: float) -> bytes:
    check_can_rasterize()
    from resvg_py import svg_to_bytes

    return svg_to_bytes(picture, zoom=Option("scale", Real(low=0.1, high=10)).check(scale))


def notebook_svg(view: View[Any]) -> str | None:
    return svg(view) if "picture" in unwrapped(view.game).extras else None


def _shortened(name: str) -> str:
    return name if len(name) <= _MAX_NAME_CHARS else name[: _MAX_NAME_CHARS - 1] + "…"


def _safe(value: object) -> str:
    written = f"{value:.5g}" if isinstance(value, float) else str(value)
    return escape(_UNSAFE.sub("\ufffd", written))


def shape(tag: str, *children: str, **attributes: object) -> str:
    """An element around other elements. An underscore in an attribute's name is a hyphen."""
    listed = "".join(f' {key.replace("_", "-")}="{_safe(v)}"' for key, v in attributes.items())
    return f"<{tag}{listed}>{''.join(children)}</{tag}>" if children else f"<{tag}{listed}/>"


def box(x: float, y: float, width: float, height: float, radius: float, **style: object) -> str:
    return shape("rect", x=x, y=y, width=width, height=height, rx=radius, **style)


def label(
    words: object, x: float, y: float, size: float, anchor: str = "middle", **style: object
) -> str:
    """Text whose middle is at the height `y`."""
    style = {"fill": INK} | style
    return shape(
        "text", _safe(words), x=x, y=y + 0.35 * size, font_size=size, text_anchor=anchor, **style
    )


def canvas(width: float, height: float, title: str, parts: Iterable[str]) -> str:
    return shape(
        "svg",
        shape("title", _safe(title)),
        box(0, 0, width, height, 12, fill=PAPER),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        font_family="Helvetica, Arial, sans-serif",
        role="img",
    )


def seat_caption(name: str, facts: str, x: float, y: float, active: bool) -> str:
    """A player's name over a line of facts. The player to move is underlined, and in color."""
    style = {"fill": ACCENT, "text_decoration": "underline"} if active else {}
    heading = label(name, x, y, 14, "start", font_weight="bold", **style)
    return heading + label(facts, x, y + 18, 12, "start", fill=MUTED)


def _draw_text(view: View[Any]) -> str:
    lines = str(view).expandtabs().splitlines() or [""]
    rows = (
        label(line.replace(" ", "\xa0"), 16, 26 + 20 * row, 15, "start", font_family="monospace")
        for row, line in enumerate(lines)
    )
    return canvas(32 + 10 * max(map(len, lines)), 32 + 20 * len(lines), repr(view.game), rows)
