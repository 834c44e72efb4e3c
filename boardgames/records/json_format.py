"""The JSON record, which holds any game."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from math import isclose
from typing import Any

import attrs

from boardgames.core.configurable import own_values
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.outcome import Outcome
from boardgames.core.protocol import Game, State
from boardgames.core.variant import Variant
from boardgames.options.building import (
    Template,
    bases_of,
    build,
    build_nested,
    class_of,
    within_caps,
)
from boardgames.options.registry import find_game, name_of
from boardgames.records.json_reading import JSON_START, Fields, expect, read_json
from boardgames.records.record import REPLAYED, Branch, Note, Record
from boardgames.records.source import MAX_BRANCH_DEPTH, TOO_DEEP, Format, RecordError, Source

VERSION = 1
_MARKER = "boardgames"
_MAX_BASES = 100


def to_json(record: Record[Any]) -> dict[str, Any]:
    data = {
        _MARKER: VERSION,
        **_identify(record.game),
        "seed": record.seed,
        "position": start_position(record),
        "players": record.players,
        "max_moves": record.max_moves,
        "tags": record.tags or None,
        **_line_to_json(record),
        "outcome": record.outcome and attrs.asdict(record.outcome),
    }
    return {key: value for key, value in data.items() if value is not None}


def start_position(record: Record[Any]) -> str | None:
    """The start as text, unless it follows from the game and the seed."""
    game = record.game
    if record.start == game.start(record.seed):
        return None
    position = game.write_position(record.start)
    if game.read_position(position) != record.start:
        raise RecordError("the start has a history, such as repetitions, that a file cannot hold")
    return position


@lru_cache(maxsize=64, typed=True)  # Games of two classes can be equal.
def _identify(game: Game[Any]) -> dict[str, Any]:
    """The game's name and all its options, so that a change of default changes no record."""
    options, parts = {}, {}
    for name, value in _stored_values(game).items():
        if isinstance(value, Game):
            parts[name] = _identify(value)
        elif isinstance(value, tuple) and value and all(isinstance(one, Game) for one in value):
            parts[name] = list(map(_identify, value))  # type: ignore[assignment]
        else:
            options[name] = _as_json(game, name, value)
    bases = None if "base" in parts else _unusual_bases(game)
    data = {"bases": bases, "options": options, "games": parts or None}
    return {"game": name_of(game)} | {key: one for key, one in data.items() if one is not None}


def _stored_values(game: Game[Any]) -> dict[str, Any]:
    """The own options of a game and of its bases."""
    if not isinstance(game, Variant):
        return own_values(game)
    game._check_bases()  # Again, since a subclass may have replaced the check at construction.
    values = own_values(game)
    inner = _stored_values(base := values.pop("base"))
    # A base with an option of that name is stored whole, or the two would be taken for each other.
    return ({"base": base} if "base" in inner else inner) | values


def _as_json(game: Game[Any], name: str, value: object) -> Any:
    with suppress(TypeError, ValueError):
        stored = json.loads(json.dumps(value, default=dict))
        if build(game, {name: _frozen(stored)}) == game:
            return stored
    raise RecordError(f"JSON cannot hold {quote(value)}, the value of the option {name}")


def _unusual_bases(game: Game[Any]) -> list[str] | None:
    """The games that a variant wraps, unless its class gives them."""
    if not (bases := bases_of(game)):
        return None
    with suppress(OptionError):
        if bases == bases_of(type(game)):
            return None
    return list(map(name_of, bases))


def game_in(data: Mapping[str, Any]) -> Game[Any]:
    """A record's game, without the cost of reading its moves."""
    return _read_game(Fields(dict(data)), None)


def _read_game(fields: Fields, supplied: Template | None, depth: int = 0) -> Game[Any]:
    template = _find(fields.take("game", str), supplied)
    bases = fields.take_list("bases", str, ())
    if depth + len(bases) > _MAX_BASES:
        raise RecordError(f"variants are nested more than {_MAX_BASES} deep")
    stored = {name: _frozen(value) for name, value in fields.take("options", dict, {}).items()}
    for name, part in fields.take("games", dict, {}).items():
        stored[name] = _read_part(part, depth + len(bases) + 1)
    if bases and not (template is supplied and isinstance(template, Game)):
        return build_nested([template, *(_find(name, None) for name in bases)], stored)
    return build(template, within_caps(template, stored))


def _read_part(data: object, depth: int) -> Game[Any] | tuple[Game[Any], ...]:
    """The game, or the games, that one option holds."""

    def read(one: object) -> Game[Any]:
        game = _read_game(fields := Fields(expect(one, dict, "a game in 'games'")), None, depth)
        fields.finish()
        return game

    return tuple(map(read, data)) if isinstance(data, list) else read(data)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _line_to_json(line: Record[Any] | Branch, depth: int = 0) -> dict[str, Any]:
    if depth > MAX_BRANCH_DEPTH:
        raise RecordError(TOO_DEEP)
    extras = {
        "notes": [
            {"after": after, **attrs.asdict(note, filter=lambda _, value: bool(value))}
            for after, note in sorted(line.notes.items())
        ],
        "branches": [
            {"at": branch.at, "label": branch.label, **_line_to_json(branch, depth + 1)}
            for branch in line.branches
        ],
        "declared": line.declared,
    }
    return {"moves": list(map(str, line.moves))} | {k: v for k, v in extras.items() if v}


def from_json(fields: Fields, source: Source | None = None) -> Record[Any]:
    if _MARKER not in fields.rest:
        raise RecordError(f"this JSON is not a game record: it has no field {_MARKER!r}")
    version = fields.take(_MARKER, int)
    if version != VERSION:
        advice = "; upgrade boardgames to open it" if version > VERSION else ""
        raise RecordError(
            f"the record has format version {version}, and this program reads {VERSION}{advice}"
        )
    game = _read_game(fields, source.template if source else None)
    seed, position = fields.take("seed", int, None), fields.take("position", str, None)
    if game.has_chance and seed is None and position is None:
        raise RecordError("a game with chance needs a 'seed' or a 'position'")
    start = game.start(seed) if position is None else game.read_position(position)
    players = fields.take_list("players", str, ("",) * game.seats)
    if len(players) != game.seats:
        raise RecordError(f"{counted(len(players), 'player')} for {counted(game.seats, 'seat')}")
    if source and isinstance(moves := fields.rest.get("moves"), list):
        source.check_length(len(moves))
    state, line = _read_line(fields, start, 0)
    record = Record(
        start=start,
        players=players,
        state=state,
        outcome=_read_outcome(fields.take("outcome", dict, None), game) or state.outcome(),
        seed=seed,
        max_moves=fields.take("max_moves", int, None),
        tags=tuple(map(_read_tag, fields.take_list("tags", list, ()))),
        _origin=REPLAYED,
        **line,
    )
    fields.finish()
    return record


def _find(name: str, supplied: Template | None) -> Template:
    """The game that a file names. A file can never cause an import."""
    module, colon, class_name = name.rpartition(":")
    if supplied is not None and class_name in (class_of(supplied).__qualname__, name_of(supplied)):
        return supplied
    if not colon:
        return find_game(name)
    loaded = getattr(sys.modules.get(module), "__dict__", {}).get(class_name)
    if isinstance(loaded, type) and issubclass(loaded, Game):
        return find_game(name)
    raise RecordError(
        f"the game {quote(name)} is not installed, and a file cannot have it imported. "
        "If you trust it, import it yourself, or name it with --game on the command line"
    )


def _read_line(fields: Fields, state: State[Any], depth: int) -> tuple[State[Any], dict[str, Any]]:
    """The last state, and the fields that records and branches share."""
    if depth > MAX_BRANCH_DEPTH:
        raise RecordError(TOO_DEEP)
    notation = fields.take_list("moves", str)
    branches = [Fields(branch) for branch in fields.take_list("branches", dict, ())]
    places = [_take_place(branch, "at", len(notation)) for branch in branches]
    forks = dict.fromkeys(places, state)
    moves = []
    for number, text in enumerate(notation, 1):
        try:
            moves.append(state.check_move(text))
        except BoardGamesError as error:
            raise RecordError(f"{'in a branch, ' * bool(depth)}{error}", move=number) from None
        state = state.apply_unchecked(moves[-1])
        if number in forks:
            forks[number] = state
    return state, {
        "moves": tuple(moves),
        "notes": _read_notes(fields.take_list("notes", dict, ()), len(moves)),
        "branches": tuple(
            _read_branch(branch, at, forks[at], depth + 1)
            for branch, at in zip(branches, places, strict=True)
        ),
        "declared": fields.take("declared", str, ""),
    }


def _read_branch(fields: Fields, at: int, state: State[Any], depth: int) -> Branch:
    branch = Branch(
        at=at, label=fields.take("label", str, ""), **_read_line(fields, state, depth)[1]
    )
    fields.finish()
    return branch


def _read_notes(entries: tuple[dict[str, Any], ...], moves: int) -> dict[int, Note]:
    notes = {}
    for fields in map(Fields, entries):
        if (after := _take_place(fields, "after", moves)) in notes:
            raise RecordError(f"there are two notes after move {after}")
        notes[after] = Note(fields.take_list("comments", str, ()), fields.take("marks", str, ""))
        fields.finish()
    return notes


def _take_place(fields: Fields, key: str, moves: int) -> int:
    place: int = fields.take(key, int)
    if not 0 <= place <= moves:
        raise RecordError(f"{key!r} is {quote(place)} in a line of {counted(moves, 'move')}")
    return place


def _read_tag(pair: list[Any]) -> tuple[str, str]:
    if len(pair) != 2:
        raise RecordError(f"a tag is a name and a value, not {quote(pair)}")
    return expect(pair[0], str, "a tag's name"), expect(pair[1], str, "a tag's value")


def _read_outcome(data: Mapping[str, Any] | None, game: Game[Any]) -> Outcome | None:
    if data is None:
        return None
    fields = Fields(data)
    scores, points = fields.take_list("scores", float), fields.take_list("points", float, None)
    outcome = Outcome(scores, fields.take("reason", str), points)
    fields.finish()
    shares = all(0 <= score <= 1 for score in scores) and isclose(sum(scores), 1, abs_tol=1e-6)
    if not shares or any(len(each) != game.seats for each in (scores, points or scores)):
        raise RecordError("the outcome needs one score for each seat, and they must sum to 1")
    return outcome


def _read_one(source: Source, fields: Fields, line: int) -> Record[Any]:
    record = from_json(fields, source)
    ending = record.state.outcome()
    if ending is not None and ending != record.outcome:
        source.warn(f"the record says {record.outcome}, but the moves end in {ending}", line)
        return attrs.evolve(record, outcome=ending)
    return record


def _read(source: Source) -> Iterator[Record[Any] | RecordError]:
    return read_json(source, partial(_read_one, source))


JSON = Format(
    "JSON",
    recognizes=lambda head: JSON_START.match(head) and f'"{_MARKER}"' in head,
    read=_read,
    suffixes=(".json", ".jsonl"),
    write=lambda record: json.dumps(to_json(record)) + "\n",
)
