"""Matches and round robins."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing, nullcontext
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any

from boardgames.arena.match_file import MatchFile
from boardgames.arena.runner import finished_batches
from boardgames.arena.schedule import MAX_PLAYERS, MatchConfig, Schedule, read_opening
from boardgames.arena.sharing import for_workers
from boardgames.arena.sprt import Sprt, read_bounds
from boardgames.arena.standings import MatchResult, Tally
from boardgames.core.chance import resolve_seed
from boardgames.core.clock import TimeControl, check_seconds, read_time_control
from boardgames.core.errors import OptionError
from boardgames.core.messages import counted
from boardgames.core.player import Player, close_quietly
from boardgames.core.protocol import Game
from boardgames.live import MAX_MOVES
from boardgames.options.domains import MAX_WORK, Integer
from boardgames.options.fields import Option
from boardgames.options.players import as_bot, describe, file_contents
from boardgames.records.source import RecordError

MAX_SPRT_GAMES = 100_000


class _Default(int):
    """Tells a number that was left out from the same number given."""


_DEFAULT_GAMES = _Default(100)


def match(
    game: Game[Any],
    players: Sequence[str | Player],
    *,
    games: int = _DEFAULT_GAMES,
    seed: int | None = None,
    openings: Iterable[str] = (),
    clock: TimeControl | None = None,
    max_moves: int | None = None,
    out: str | PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    move_timeout: float | None = None,
    isolate: bool = False,
    sprt: tuple[float, float] | str | None = None,
) -> MatchResult:
    """Play many games, with each deal and opening played from every seat.

    A player that raises, answers with an illegal move or runs out of time forfeits that game.

    Args:
        game: The rules.
        players: Each is a player, which is copied for every game except for its `evaluator`, or
            text as after `-p`. With more players than seats it is a round robin. With fewer, the
            last one fills the other seats.
        games: How many to play in all. With `sprt` it is the most, and 100,000 if left out.
        seed: Fixes the result, on any executor, unless a player goes by time.
        openings: Each is moves from the start, or a position in the game's own notation.
        clock: Each seat's seconds and the increment after a move, as `"2+0.02"` or `(2, 0.02)`.
        max_moves: After this many moves a game is a draw.
        out: A file to which each finished game is appended. Games that it holds are not played
            again.
        executor: Where to play the games. Left out, they are played here, one at a time.
        progress: Is told how many games are finished, whenever that grows.
        move_timeout: The seconds that a bot may take for one move.
        isolate: Under a time limit, run each bot of your own that is given as text in a process
            of its own, so that it can be killed, and a crash is only a forfeit.
        sprt: Two leads in Elo, as `(0, 10)` or `"0,10"`. The match stops as soon as a sequential
            test tells whether the first player's lead is the larger one.

    Raises:
        OptionError: A player, an opening or a limit is wrong.
        RecordError: `out` holds something other than this match.
    """
    entrants, names = _entrants(game, players)
    MAX_MOVES.check(max_moves)
    control = None if clock is None else read_time_control(clock)
    timeout = None if move_timeout is None else check_seconds("move_timeout", move_timeout)
    if isinstance(openings, str):
        raise OptionError("openings are given as a list of texts")
    starts = [read_opening(game, text) for text in openings]
    Option("games", Integer(1, MAX_WORK)).check(games)
    test = None if sprt is None else _sequential_test(sprt, game, len(entrants))
    games = MAX_SPRT_GAMES if test and games is _DEFAULT_GAMES else games
    with nullcontext() if out is None else closing(MatchFile(Path(out), game)) as match_file:
        stored_seed = match_file.seed() if match_file else None
        seed = resolve_seed(stored_seed if seed is None else seed)
        config = MatchConfig(
            game=game,
            players=tuple(map(for_workers, entrants)) if executor else entrants,
            names=names,
            seed=seed,
            clock=control,
            max_moves=max_moves,
            move_timeout=timeout,
            isolate=isolate and bool(control or timeout),
        )
        schedule = Schedule(config, starts)
        return _run(schedule, games, test, match_file, executor, progress or (lambda _: None))


def _sequential_test(bounds: object, game: Game[Any], players: int) -> Sprt:
    if players < 2 or players > max(game.seats, 2):
        raise OptionError(f"sprt compares two players, not {players}")
    return Sprt(*read_bounds(bounds), game.seats)


def _run(
    schedule: Schedule,
    games: int,
    test: Sprt | None,
    match_file: MatchFile | None,
    executor: Executor | None,
    progress: Callable[[int], object],
) -> MatchResult:
    config, lineups = schedule.config, schedule.lineups
    if len({entrant for lineup in lineups[:games] for entrant in lineup}) < len(config.players):
        raise OptionError(
            f"{counted(games, 'game')} leave a player out; a round has {len(lineups)}"
        )
    tally = Tally(schedule, test)
    for played in match_file.earlier_games(schedule) if match_file else ():
        if played.number in tally:
            raise RecordError(f"the file holds game {played.number + 1} twice")
        if played.number < games:
            tally.add(played)
    waiting = (schedule.pairing(number) for number in range(games) if number not in tally)
    progress(len(tally))
    output = match_file.output(schedule) if match_file else None
    with closing(finished_batches(config, waiting, output, executor)) as batches:
        while not tally.is_decided and (batch := next(batches, None)):
            if match_file:
                match_file.append("".join(played.text for played in batch))
            for played in batch:
                tally.add(played)
            progress(len(tally))
    return tally.result()


def _entrants(
    game: Game[Any], players: Sequence[str | Player]
) -> tuple[tuple[str | Player, ...], tuple[str, ...]]:
    """The players and their names. What could not play a game is refused before the first."""
    if not isinstance(game, Game):
        raise OptionError("a match needs a game; build one, as boardgames.load does")
    if isinstance(players, str) or not min(game.seats, 2) <= len(players) <= MAX_PLAYERS:
        raise OptionError(f"a match needs a list of 2 to {MAX_PLAYERS} players")
    entrants = [_entrant(one, game) for one in players]
    names = [one if isinstance(one, str) else describe(one) for one in players]
    spare = game.seats - len(players)
    return (*entrants, *entrants[-1:] * spare), (*names, *names[-1:] * spare)


def _entrant(given: str | Player, game: Game[Any]) -> str | Player:
    """Text stays text, unless it names a file, which might change or be missing on a worker."""
    player = as_bot(given, game)
    if player is not given and not file_contents(player, game):
        close_quietly(player)
        return given
    try:
        deepcopy(player)
    except TypeError as error:
        raise OptionError(f"each game needs a copy of {describe(player)}: {error}") from error
    return player
