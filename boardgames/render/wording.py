"""Outcomes and rules in words."""

from collections.abc import Iterable, Sequence
from typing import Any

from boardgames.core.outcome import AGREED, STOPPED, Outcome
from boardgames.core.protocol import Game
from boardgames.options.building import (
    Template,
    about,
    base_of,
    build,
    class_of,
    layers_of,
    options_of,
    owner_of,
)
from boardgames.options.registry import extra
from boardgames.records.record import Record

# Endings that come from `LiveGame` or a file, not from the rules.
_NOT_BY_RULE = {
    "resignation": "by resignation",
    "forfeit": "by forfeit",
    AGREED: "by agreement",
    "move-limit": "at the move limit",
    "declared": "according to the file",
}


def who_won(outcome: Outcome, names: Sequence[str]) -> str:
    winners = " and ".join(names[seat] for seat in outcome.winners)
    return f"{winners} won" if winners else "The game was drawn"


def describe_outcome(game: Game[Any], outcome: Outcome, names: Sequence[str]) -> str:
    """Who won, and how. A game's extra `ending` has the words for its own reasons."""
    if outcome.reason == STOPPED and not outcome.winners:
        return "The game was stopped, with no winner."
    owners = (owner_of(one, "ending") for one in layers_of(game) if "ending" in one.extras)
    endings = (extra(one, "ending")(one, outcome) for one in owners)
    how = _NOT_BY_RULE.get(outcome.reason) or next(filter(None, endings), "")
    return f"{who_won(outcome, names)} {how or f'({outcome.reason})'}."


def describe_forfeit(record: Record[Any], names: Sequence[str] | None = None) -> str | None:
    """Who forfeited and why, if anybody did."""
    if record.outcome is None or (cause := record.tag("Forfeit")) is None:
        return None
    loser = record.outcome.scores.index(min(record.outcome.scores))
    return f"{(names or record.players)[loser] or 'A player'} forfeited as {cause}"


def move_number(place: tuple[int, int]) -> str:
    return f"{place[0]}{'...' if place[1] else '.'}"


def numbered(moves: Iterable[object], places: Iterable[tuple[int, int] | None]) -> str:
    """`8... b1 9. c3 d4`, or a plain list for a game that does not number its moves."""
    text, last = "", None
    for move, place in zip(moves, places, strict=False):
        if place is None:
            text += f", {move}"
        else:
            text += f" {move}" if last and last[0] == place[0] else f" {move_number(place)} {move}"
        last = place
    return text.lstrip(", ")


def rules_text(template: Template) -> str:
    """The rules in Markdown, with a table of the options."""
    rows = [
        f"| `{option.name}` | {option.default_text} | {option.meaning} |"
        for option in options_of(template).values()
    ]
    heading = ["", "## Options", "", "| Option | Default | Meaning |", "|---|---|---|"]
    return "\n".join([rules_prose(template), *(heading if rows else []), *rows, ""])


def rules_prose(template: Template) -> str:
    cls, page = class_of(template), extra(template, "rules")
    own = f"# {cls.__name__}\n\n{about(template)}\n"
    if page is None:
        base = base_of(template)
        return own if base is None else f"{own}\nIt changes this game:\n\n{rules_prose(base)}"
    if callable(page):
        page = page(build(owner_of(template, "rules"), {}))
    text = str(page if isinstance(page, str) else page.read_text(encoding="utf-8"))
    # A subclass that only inherits the page says first what it changes.
    return text if "extras" in vars(cls) else f"{own}\n{text}"
