"""What a record's names and tags say about who plays each seat, and under which time limits."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import inf
from typing import Any

import attrs

from boardgames.core.clock import MAX_SECONDS, read_time_control
from boardgames.core.errors import OptionError
from boardgames.core.player import Player
from boardgames.core.protocol import StateT
from boardgames.options.players import HUMAN, describe, names_a_bot, recorded_player
from boardgames.records.record import Record

_SEAT_TAG = "PlayedBy"


def recorded_players(record: Record[Any]) -> list[str]:
    """Who takes each seat when a record is resumed."""
    seats = enumerate(record.players)
    return [recorded_player(_seat_tag(record, seat) or name, record.game) for seat, name in seats]


def _seat_tag(record: Record[Any], seat: int) -> str | None:
    return record.tag(f"{_SEAT_TAG}{seat + 1}")


def with_seat_tags(
    record: Record[StateT], players: Sequence[str | Player], names: Sequence[str] = ()
) -> Record[StateT]:
    """Tag the seats whose names would mislead, such as that of a person who is called `random`."""
    tags = [tag for tag in record.tags if not re.fullmatch(rf"(?i){_SEAT_TAG}\d+", tag[0])]
    for seat, (name, player) in enumerate(zip(names or record.players, players, strict=True), 1):
        if isinstance(player, str):
            tags += [(f"{_SEAT_TAG}{seat}", HUMAN)] if names_a_bot(name, record.game) else []
        elif name != describe(player):
            tags.append((f"{_SEAT_TAG}{seat}", describe(player)))
    return attrs.evolve(record, tags=tags)


def name_after_reseating(record: Record[Any], seat: int, player: str | Player) -> str:
    name, tag = record.players[seat], _seat_tag(record, seat)
    if not isinstance(player, str):
        return name if tag == describe(player) else describe(player)
    return HUMAN if names_a_bot(tag or name, record.game) else name


def with_tags(record: Record[StateT], values: Mapping[str, str]) -> Record[StateT]:
    """These tags at the end, in place of any that have their names."""
    replaced = {name.lower() for name in values}
    kept = (tag for tag in record.tags if tag[0].lower() not in replaced)
    return attrs.evolve(record, tags=[*kept, *values.items()])


def with_clock_tags(
    record: Record[StateT], control: tuple[float, float], left: Iterable[float]
) -> Record[StateT]:
    seconds = " ".join(f"{each:.3f}" for each in left)
    return with_tags(
        record, {"TimeControl": "{:.12g}+{:.12g}".format(*control), "TimeLeft": seconds}
    )


def as_new_game(record: Record[StateT]) -> Record[StateT]:
    """With full clocks, and no tags but those about its seats and time limits."""
    kept = [tag for tag in record.tags if re.fullmatch(rf"(?i){_SEAT_TAG}\d+|MoveTimeout", tag[0])]
    fresh, clock = attrs.evolve(record, tags=kept), time_limits(record)["clock"]
    return with_full_clocks(fresh, clock)


def with_full_clocks(record: Record[StateT], clock: tuple[float, float] | None) -> Record[StateT]:
    return with_clock_tags(record, clock, [clock[0]] * record.game.seats) if clock else record


def time_limits(record: Record[Any]) -> dict[str, Any]:
    """The `clock` and `move_timeout` of a record's game, as arguments for another.

    Other programs use the same tags in other forms, which set no limit.
    """
    clock = None
    if seconds_in(record, "TimeLeft", record.game.seats):
        with suppress(OptionError):
            clock = read_time_control(record.tag("TimeControl") or "")
    (timeout,) = seconds_in(record, "MoveTimeout", 1) or [0]
    return {"clock": clock, "move_timeout": timeout if 0 < timeout <= MAX_SECONDS else None}


def seconds_in(record: Record[Any], tag: str, count: int) -> list[float] | None:
    with suppress(ValueError):
        numbers = [float(word) for word in (record.tag(tag) or "").split()]
        if len(numbers) == count and all(0 <= number < inf for number in numbers):
            return numbers
    return None
