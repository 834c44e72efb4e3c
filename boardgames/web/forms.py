"""What the start page offers, and the table that its form asks for."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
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
from boardgames.options.registry import name_of, options_in
from boardgames.records.formats import looks_like_a_record, only_record, text_source
from boardgames.records.json_reading import Fields, expect
from boardgames.records.record import Record
from boardgames.records.resuming import with_clock_tags
from boardgames.records.source import RecordError, RecordWarning
from boardgames.web.catalog import Catalog, title_of
from boardgames.web.limits import MAX_MOVES, MAX_NAME_CHARS
from boardgames.web.links import FRIEND, HOST
from boardgames.web.names import checked_name, with_player
from boardgames.web.scenes import GameScene
from boardgames.web.table import WebTable

_MAX_VALUE_CHARS = 200
_MAX_LISTED = 12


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
    with warnings.catch_warnings(record=True, action="always", category=RecordWarning) as caught:
        pasted = form.take("text", str, "").removeprefix("\ufeff").strip()
        record = (
            _read_pasted(pasted, template, values)
            if pasted
            else new_record(build(template, values))
        )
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
    table = attrs.evolve(table, is_supplied=bool(pasted) and table.has_secrets)
    return table, [str(warning.message) for warning in caught[:_MAX_LISTED]]


def with_full_clocks(record: Record[Any], clock: tuple[float, float] | None) -> Record[Any]:
    return with_clock_tags(record, clock, [clock[0]] * record.game.seats) if clock else record


def read_options(template: Template, texts: Mapping[str, Any]) -> dict[str, Any]:
    options = options_of(template)
    check_names(texts, options)
    for name, text in texts.items():
        if len(expect(text, str, name)) > _MAX_VALUE_CHARS:
            raise OptionError(f"the value of {name} may have {_MAX_VALUE_CHARS} characters")
    return {name: options[name].parse(text) for name, text in texts.items()}


def new_record(game: Game[Any], start: State[Any] | None = None) -> Record[Any]:
    limit = MAX_MOVES if game.move_limit > MAX_MOVES else None
    return LiveGame(game, start=start, max_moves=limit, names=[""] * game.seats).record


def _read_pasted(text: str, template: Template, values: dict[str, Any]) -> Record[Any]:
    """A position in the game's own notation, or else a game in any format."""
    if "\n" not in text:
        try:
            game = build(template, values | options_in(template, text))
            return new_record(game, game.read_position(text))
        except BoardGamesError:
            if not looks_like_a_record(text, template):
                raise
    shown = {name: one.default for name, one in options_of(template).items() if one.headline}
    first = only_record(text_source(text, None, shown | values, max_moves=MAX_MOVES))
    if not isinstance(first.game, class_of(template)):
        raise RecordError(f"this is a game of {name_of(first.game)}; choose that first")
    limit = min(first.max_moves or first.game.move_limit, MAX_MOVES)
    tags = [tag for tag in first.tags if tag[0].lower() != "timeleft"]  # The form sets the clocks.
    record = attrs.evolve(first, max_moves=limit, tags=tags)
    live = LiveGame.resume(record, [HUMAN] * first.game.seats)
    return attrs.evolve(live.record, players=first.players)
