"""What the start page offers, and the table that its form asks for."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import attrs

from boardgames.core.clock import read_time_control
from boardgames.core.configurable import check_names
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.protocol import Game, State, seat_names
from boardgames.live import LiveGame
from boardgames.options.building import Template, about, build, class_of, options_of
from boardgames.options.domains import Boolean, Choice, Integer
from boardgames.options.fields import Option
from boardgames.options.players import HUMAN
from boardgames.options.registry import name_of
from boardgames.records.json_reading import Fields, expect
from boardgames.records.record import Record, with_date
from boardgames.records.resuming import with_full_clocks
from boardgames.records.source import RecordError
from boardgames.web.catalog import Catalog, title_of
from boardgames.web.limits import MAX_MOVES, MAX_NAME_CHARS
from boardgames.web.links import FRIEND, HOST
from boardgames.web.names import checked_name, with_player
from boardgames.web.pasting import collected_warnings, pasted_games
from boardgames.web.scenes import GameScene
from boardgames.web.table import WebTable

_MAX_VALUE_CHARS = 200


def offers(catalog: Catalog) -> Iterator[dict[str, Any]]:
    for name, template in catalog.games.items():
        with suppress(BoardGamesError):  # `boardgames list` says why it cannot be built.
            scene = GameScene(template)
            yield {
                "name": name,
                "title": title_of(name),
                "about": about(template).partition("\n")[0].replace("`", ""),
                "seats": seat_names(build(template, {})),
                "options": list(map(_describe, options_of(template).values())),
                "bots": list(scene.bots.items()),
                "defaultBot": scene.default_bot,
                "hasEngine": scene.has_engine,
            }


def _describe(option: Option) -> dict[str, Any]:
    domain = option.domain
    few = isinstance(domain, Choice | Boolean) or (isinstance(domain, Integer) and domain.is_small)
    first = False if isinstance(domain, Boolean) else option.default
    choices = domain.example_values(first) if few else ()
    return {
        "name": option.name,
        "help": option.help if few else option.meaning,
        "default": option.default_text,
        "choices": [domain.format(one) for one in choices if not hasattr(one, "factory")],
        "headline": option.headline or option.name == "seats",
    }


def table_from(form: Fields, catalog: Catalog) -> tuple[WebTable, list[str]]:
    """The new table, and warnings about what was pasted."""
    template = catalog.find(form.take("game", str))
    values = read_options(template, form.take("options", dict, {}))
    seats = list(map(Fields, form.take_list("seats", dict)))
    clock = read_time_control(text) if (text := form.take("clock", str, "")) else None
    with collected_warnings() as warnings:
        pasted = list(islice(pasted_games(form, template, values), 2))
    record = _only_game(pasted, template) if pasted else new_record(build(template, values))
    return new_table(record, seats, clock, is_pasted=bool(pasted)), warnings


def new_table(
    record: Record[Any],
    seats: Sequence[Fields],
    clock: tuple[float, float] | None,
    *,
    is_pasted: bool,
) -> WebTable:
    """Each seat has a `taker`, and perhaps a `name`."""
    game = record.game
    if len(seats) != game.seats:
        raise OptionError(f"the game has {counted(game.seats, 'seat')}, not {len(seats)}")
    bots, takers = GameScene(game).bots, [seat.take("taker", str) for seat in seats]
    for taker in (one for one in takers if one not in (HOST, FRIEND, *bots)):
        raise OptionError(f"{quote(taker)} cannot take a seat in {name_of(game)}")
    record = attrs.evolve(record, players=tuple(name[:MAX_NAME_CHARS] for name in record.players))
    table = WebTable.create(with_full_clocks(record, clock), takers)
    for seat, (fields, taker) in enumerate(zip(seats, takers, strict=True)):
        typed = checked_name(fields.take("name", str, ""))
        table = with_player(table, seat, taker if taker in bots else typed)
    return attrs.evolve(table, is_supplied=is_pasted and table.has_secrets)


def read_options(template: Template, texts: Mapping[str, Any]) -> dict[str, Any]:
    options = options_of(template)
    check_names(texts, options)
    for name, text in texts.items():
        if len(expect(text, str, name)) > _MAX_VALUE_CHARS:
            raise OptionError(f"the value of {name} may have {_MAX_VALUE_CHARS} characters")
    return {name: options[name].parse(text) for name, text in texts.items()}


def new_record(game: Game[Any], start: State[Any] | None = None) -> Record[Any]:
    limit = MAX_MOVES if game.move_limit > MAX_MOVES else None
    return with_date(LiveGame(game, start=start, max_moves=limit, names=[""] * game.seats).record)


def _only_game(pasted: Sequence[Record[Any] | RecordError], template: Template) -> Record[Any]:
    first, *others = pasted
    if isinstance(first, RecordError):
        raise first
    if others:
        raise RecordError(
            "the text holds several games; give one, or press Analyze to see them all"
        )
    if not isinstance(first.game, class_of(template)):
        raise RecordError(f"this is a game of {name_of(first.game)}; choose that first")
    return playable(first)


def playable(record: Record[Any]) -> Record[Any]:
    """A game from elsewhere, under the server's move limit and with no clock."""
    limit = min(record.max_moves or record.game.move_limit, MAX_MOVES)
    tags = [tag for tag in record.tags if tag[0].lower() != "timeleft"]
    live = LiveGame.resume(
        attrs.evolve(record, max_moves=limit, tags=tags), [HUMAN] * record.game.seats
    )
    return attrs.evolve(with_date(live.record), players=record.players)
