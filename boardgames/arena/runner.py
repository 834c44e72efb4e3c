"""Playing a match's games, here or in batches on an executor."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from copy import deepcopy
from functools import partial
from itertools import islice
from pathlib import Path
from socket import gethostname
from time import perf_counter
from typing import Any, NamedTuple

import attrs

from boardgames.arena.executors import results_of
from boardgames.arena.schedule import MatchConfig, Pairing
from boardgames.arena.workers import IsolatedPlayer, can_isolate
from boardgames.core.deadlines import can_interrupt
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome
from boardgames.core.player import Context, Player, close, warm_up
from boardgames.core.protocol import Game, View
from boardgames.live import LiveGame
from boardgames.options.players import find_factory, make_player
from boardgames.records.formats import format_for, record_text
from boardgames.records.record import Record

# Quick games travel in batches of about this long, so that sending them costs little.
_BATCH_SECONDS = 0.1


class GameResult(NamedTuple):
    """A finished game, with its record as text if it is to be kept."""

    number: int
    outcome: Outcome
    forfeit: str | None
    text: str = ""


@attrs.frozen
class OutputSpec:
    """Where a match's records go, and the tags that mark them as its own."""

    path: Path
    tags: tuple[tuple[str, str], ...]


def play_games(
    config: MatchConfig, pairings: Sequence[Pairing], output: OutputSpec | None
) -> tuple[list[GameResult], float]:
    """The games, and the seconds that they took."""
    began, results = perf_counter(), []
    for pairing in pairings:
        record, text = _play(config, pairing), ""
        if output is not None:
            tags = (*output.tags, ("Round", str(pairing.number + 1)), *record.tags)
            kept = attrs.evolve(record, tags=tags)
            text = record_text(kept, format_for(output.path, config.game))
        assert record.outcome
        results.append(GameResult(pairing.number, record.outcome, record.tag("Forfeit"), text))
    return results, perf_counter() - began


def _play(config: MatchConfig, pairing: Pairing) -> Record[Any]:
    with LiveGame(
        config.game,
        [_fresh_player(config, entrant) for entrant in pairing.lineup],
        seed=pairing.seed,
        start=pairing.opening.start,
        max_moves=config.max_moves,
        clock=config.clock,
        move_timeout=config.move_timeout,
    ) as live:
        for move in pairing.opening.moves:
            if live.outcome is None:
                live.play(move)
        live.run_bots()
    return attrs.evolve(live.record, players=tuple(config.names[one] for one in pairing.lineup))


def _fresh_player(config: MatchConfig, entrant: int) -> Player:
    """A new one for each game, so that no game depends on which others ran in this process."""
    player, game = config.players[entrant], config.game
    if not isinstance(player, str):
        return deepcopy(player)
    try:
        if config.isolate and can_isolate(player, game):
            return IsolatedPlayer(player, game, player)
        if (config.clock or config.move_timeout) and not can_interrupt():
            find_factory(player, game)
            return _BuiltAtWarmUp(player)
        return make_player(player, game)
    except OptionError as error:  # It was built where the match began, so the fault is here.
        raise BoardGamesError(
            f"the bot {quote(player)} is missing or broken on a worker ({gethostname()}): {error}"
        ) from error


class _BuiltAtWarmUp:
    """Builds a bot on the watchdog thread that will call it, as it may be bound to its thread."""

    def __init__(self, spec: str) -> None:
        self._spec = spec
        self._bot: Any = None

    def warm_up(self, game: Game[Any]) -> None:
        self._bot = make_player(self._spec, game)
        warm_up(self._bot, game)

    def choose(self, view: View[Any], context: Context) -> Any:
        return self._bot.choose(view, context)

    def close(self) -> None:
        close(self._bot)


def finished_batches(
    config: MatchConfig,
    waiting: Iterator[Pairing],
    output: OutputSpec | None,
    executor: Executor | None,
) -> Generator[list[GameResult], None, None]:
    """Finished games, as they come."""
    size, games, seconds = 1, 0, 0.0
    batches = iter(lambda: list(islice(waiting, size)), [])
    calls = (partial(play_games, config, pairings, output) for pairings in batches)
    with closing(results_of(calls, executor)) as results:
        for batch, took in results:
            games, seconds = games + len(batch), seconds + took
            if executor:
                size = max(1, min(int(_BATCH_SECONDS * games / (seconds + 1e-9)), games, 50))
            yield batch
