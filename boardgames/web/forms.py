"""What the start page offers, and the table that its form asks for."""

import io
import warnings
from itertools import islice
from typing import Any

import attrs

from boardgames.core.chance import settle_seed
from boardgames.core.configurable import check_names
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import counted, quote, unknown
from boardgames.core.protocol import Game, State, seat_names
from boardgames.frontends import scene_for
from boardgames.live import LiveGame, unplayed
from boardgames.options.building import Template, about, build, class_of, options_of
from boardgames.options.domains import Choice, Switch, Whole
from boardgames.options.fields import Option
from boardgames.options.registry import find_game, games, name_of, options_in
from boardgames.records.formats import looks_like_a_record, read_stream
from boardgames.records.json_reading import Fields, expect
from boardgames.records.record import Record
from boardgames.records.source import RecordError, RecordWarning
from boardgames.web.limits import LONGEST_NAME, MOST_MOVES
from boardgames.web.table import FRIEND, HOST, Table

_LONGEST_VALUE = 200
_MOST_LISTED = 12


def catalog() -> list[dict[str, Any]]:
    entries = []
    for name in games():
        try:
            template = find_game(name)
            game = build(template, {})
        except BoardGamesError:  # `boardgames list` says what is wrong with it.
            continue
        entries.append(
            {
                "name": name,
                "about": about(template).partition("\n")[0],
                "seats": seat_names(game),
                "options": list(map(_describe, options_of(template).values())),
                "bots": list(scene_for(template).bots.items()),
                "defaultBot": scene_for(template).default_bot,
            }
        )
    return entries


def _describe(option: Option) -> dict[str, Any]:
    domain = option.domain
    few = isinstance(domain, Choice | Switch) or (isinstance(domain, Whole) and domain.is_small)
    choices = domain.notable(False if isinstance(domain, Switch) else option.default) if few else ()
    return {
        "name": option.name,
        "help": option.help if few else option.meaning,
        "default": option.default_text,
        "choices": [domain.format(one) for one in choices if not hasattr(one, "factory")],
        "headline": option.headline or option.name == "seats",
    }


def table_from(form: Fields) -> tuple[Table, list[str]]:
    """The new table, and warnings about what was pasted."""
    name = form.take("game", str)
    if name not in games():  # Never `module:Class`.
        raise OptionError(unknown("game", name, games()))
    template = find_game(name)
    values = _read_options(template, form.take("options", dict, {}))
    seats = list(map(Fields, form.take_list("seats", dict)))
    with warnings.catch_warnings(record=True, action="always", category=RecordWarning) as caught:
        pasted = form.take("text", str, "").removeprefix("\ufeff").strip()
        record = (
            _read_pasted(pasted, template, values) if pasted else fresh(build(template, values))
        )
    game = record.game
    if len(seats) != game.seats:
        raise OptionError(f"the game has {counted(game.seats, 'seat')}, not {len(seats)}")
    bots, takers, names = scene_for(game).bots, [], []
    for seat, earlier in zip(seats, record.players, strict=True):
        takers.append(taker := seat.take("taker", str))
        if taker not in (HOST, FRIEND, *bots):
            raise OptionError(f"{quote(taker)} cannot take a seat in {name_of(game)}")
        if len(typed := seat.take("name", str, "").strip()) > LONGEST_NAME:
            raise OptionError(f"a name may have {LONGEST_NAME} characters")
        person = typed or earlier[:LONGEST_NAME]
        names.append(taker if taker in bots and not record.outcome else person)
    table = Table.lay(attrs.evolve(record, players=tuple(names)), takers)
    return table, [str(warning.message) for warning in caught[:_MOST_LISTED]]


def _read_options(template: Template, texts: dict[str, Any]) -> dict[str, Any]:
    options = options_of(template)
    check_names(texts, options)
    for name, text in texts.items():
        if len(expect(text, str, name)) > _LONGEST_VALUE:
            raise OptionError(f"the value of {name} may have {_LONGEST_VALUE} characters")
    return {name: options[name].parse(text) for name, text in texts.items()}


def fresh(game: Game[Any], start: State[Any] | None = None) -> Record[Any]:
    limit = MOST_MOVES if game.move_limit > MOST_MOVES else None
    return unplayed(game, ("",) * game.seats, start=start, max_moves=limit)


def _read_pasted(text: str, template: Template, values: dict[str, Any]) -> Record[Any]:
    """A position in the game's own notation, or else a game in any format."""
    if "\n" not in text:
        try:
            game = build(template, values | options_in(template, text))
            return fresh(game, game.read_position(text))
        except BoardGamesError:
            if not looks_like_a_record(text, template):
                raise
    shown = {name: one.default for name, one in options_of(template).items() if one.headline}
    found = read_stream(io.StringIO(text, None), "The text", None, shown | values)
    first, *others = islice(found, 2)
    if isinstance(first, RecordError):
        raise first
    if others:
        raise RecordError("the text holds several games; paste one")
    if not isinstance(first.game, class_of(template)):
        raise RecordError(f"this is a game of {name_of(first.game)}; choose that first")
    if len(first.moves) > MOST_MOVES:
        raise RecordError(f"a game here may have {MOST_MOVES:,} moves")
    limit = min(first.max_moves or first.game.move_limit, MOST_MOVES)
    seed = settle_seed(None) if first.seed is None and not first.game.has_chance else first.seed
    record = attrs.evolve(first, seed=seed, max_moves=limit)
    return attrs.evolve(record, outcome=record.outcome or LiveGame(record).outcome())
