"""The seating, seed and opening of each game of a match."""

import re
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from itertools import combinations, repeat
from random import Random
from typing import Any

import attrs

from boardgames.core.chance import derive_seed, shuffled
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import quote
from boardgames.core.player import Player
from boardgames.core.protocol import Game, State
from boardgames.core.rule import Rule
from boardgames.options.building import games_within, layers_of, values_of
from boardgames.options.players import chosen_settings, file_contents, shown_settings
from boardgames.options.registry import name_of
from boardgames.players.evaluator import sample_answers
from boardgames.players.mcts import evaluator_of
from boardgames.records.record import Record

MAX_PLAYERS = 16
_MOVE_NUMBER = re.compile(r"(?<!\S)[0-9]+\.+")


@attrs.frozen
class Opening:
    """A position to start from, or moves from the usual start."""

    start: State[Any] | None = None
    moves: tuple[Any, ...] = ()


def read_opening(game: Game[Any], text: str) -> Opening:
    faults = []
    for read in (_read_position,) if game.has_chance else (_read_moves, _read_position):
        try:
            state, opening = read(game, text)
        except BoardGamesError as error:
            faults.append(f"as {'moves' if read is _read_moves else 'a position'}, {error}")
            continue
        if state.is_terminal():
            raise OptionError(f"the opening {quote(text)} ends the game")
        return opening
    raise OptionError(f"cannot read the opening {quote(text)}: {'; '.join(faults)}")


def _read_moves(game: Game[Any], text: str) -> tuple[State[Any], Opening]:
    played = Record.from_moves(game.start(), _MOVE_NUMBER.sub(" ", text).replace(",", " ").split())
    return played.state, Opening(moves=played.moves)


def _read_position(game: Game[Any], text: str) -> tuple[State[Any], Opening]:
    start = game.read_position(text)
    return start, Opening(start)


@attrs.frozen(kw_only=True)
class Pairing:
    """One game: its number from 0, the entrant in each seat, and its start."""

    number: int
    lineup: tuple[int, ...]
    seed: int
    opening: Opening


@attrs.frozen(kw_only=True)
class MatchConfig:
    """What all the games of a match share."""

    game: Game[Any]
    players: tuple[str | Player, ...]
    names: tuple[str, ...]
    seed: int
    clock: tuple[float, float] | None
    max_moves: int | None
    move_timeout: float | None = None
    isolate: bool = False


@attrs.frozen
class Schedule:
    """Games come in rounds. In one, every group of players plays the same deal from each seat."""

    config: MatchConfig
    openings: Sequence[Opening]

    @cached_property
    def lineups(self) -> list[tuple[int, ...]]:
        seats = self.config.game.seats
        groups = combinations(range(len(self.config.players)), seats)
        return [group[turn:] + group[:turn] for group in groups for turn in range(seats)]

    @cached_property
    def _shuffled_openings(self) -> list[Opening]:
        rng = Random(derive_seed(self.config.seed, "openings"))
        return shuffled(self.openings, rng) or [Opening()]

    def pairing(self, number: int) -> Pairing:
        deal, turn = divmod(number, len(self.lineups))
        # Without a deal to repeat, one seed would only make equal bots repeat their game.
        config = self.config
        seed = derive_seed(config.seed, "match", deal if config.game.has_chance else number)
        opening = self._shuffled_openings[deal % len(self._shuffled_openings)]
        return Pairing(number=number, lineup=self.lineups[turn], seed=seed, opening=opening)

    def fingerprint(self) -> str:
        """The same for two matches only if one can continue the other."""
        config, game = self.config, self.config.game
        starts = [
            game.write_position(opening.start) if opening.start else list(map(str, opening.moves))
            for opening in self.openings
        ]
        facts = (
            name_of(game),
            values_of(game),
            tuple(map(_identity, config.names, config.players, repeat(game))),
            config.seed,
            config.clock,
            config.max_moves,
            *([config.move_timeout] if config.move_timeout else []),
            *_wrapped_names(game),
        )
        return blake2b(repr((facts, starts)).encode(), digest_size=6).hexdigest()


def _wrapped_names(game: Game[Any]) -> list[str]:
    """The fingerprints in stored files name no base of a stack of plain variants."""
    games = games_within(game)
    is_plain = games == layers_of(game) and not any(isinstance(one, Rule) for one in games)
    return [] if is_plain else list(map(name_of, games))


def _identity(name: str, player: str | Player, game: Game[Any]) -> str:
    """A player's name, with any settings that it leaves out, its files and its network."""
    if isinstance(player, str):
        return name
    shown = {"name", *shown_settings(player)}
    rest = {key: value for key, value in chosen_settings(player).items() if key not in shown}
    if contents := file_contents(player, game):
        rest["files"] = blake2b(contents).hexdigest()
    if (evaluator := evaluator_of(player)) is not None:
        rest["evaluator"] = sample_answers(evaluator, game)
    return f"{name} {rest}" if rest else name
