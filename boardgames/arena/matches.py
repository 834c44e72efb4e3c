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
from boardgames.arena.schedule import MatchConfig, Schedule, read_opening
from boardgames.arena.standings import MatchResult, Tally
from boardgames.core.chance import resolve_seed
from boardgames.core.errors import OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.player import Player, close
from boardgames.core.protocol import Game
from boardgames.live import check_players, move_limit
from boardgames.options.domains import Integer, Real
from boardgames.options.fields import Option
from boardgames.options.players import describe, make_player
from boardgames.records.source import RecordError

MAX_PLAYERS = 16


def match(
    game: Game[Any],
    players: Sequence[str | Player],
    *,
    games: int = 100,
    seed: int | None = None,
    openings: Iterable[str] = (),
    clock: tuple[float, float] | None = None,
    max_moves: int | None = None,
    out: str | PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> MatchResult:
    """Play many games, with each deal and opening played from every seat.

    A player that raises, answers with an illegal move or runs out of time forfeits that game.

    Args:
        game: The rules.
        players: Each is a player, which is copied for every game, or text as after `-p`. With more
            players than seats it is a round robin. With fewer, the last one fills the other seats.
        games: How many to play in all.
        seed: Fixes the result, on any executor, unless a player goes by time.
        openings: Each is moves from the start, or a position in the game's own notation.
        clock: Each seat's seconds for the game, and the seconds that it gains after a move.
        max_moves: After this many moves a game is a draw.
        out: A file to which each finished game is appended. Games that it holds are not played
            again.
        executor: Where to play the games. Left out, they are played here, one at a time.
        progress: Is told how many games are finished, whenever that grows.

    Raises:
        OptionError: A player, an opening or a limit is wrong.
        RecordError: `out` holds something other than this match.
    """
    entrants, names = _entrants(game, players)
    move_limit(game, max_moves)
    if isinstance(openings, str):
        raise OptionError("openings are given as a list of texts")
    starts, clock = [read_opening(game, text) for text in openings], _checked_clock(clock)
    Option("games", Integer(1)).check(games)
    with nullcontext() if out is None else closing(MatchFile(Path(out), game)) as match_file:
        stored_seed = match_file.seed() if match_file else None
        seed = resolve_seed(stored_seed if seed is None else seed)
        config = MatchConfig(
            game=game, players=entrants, names=names, seed=seed, clock=clock, max_moves=max_moves
        )
        schedule = Schedule(config, starts)
        return _run(schedule, games, match_file, executor, progress or (lambda _: None))


def _run(
    schedule: Schedule,
    games: int,
    match_file: MatchFile | None,
    executor: Executor | None,
    progress: Callable[[int], object],
) -> MatchResult:
    config, lineups = schedule.config, schedule.lineups
    if len({entrant for lineup in lineups[:games] for entrant in lineup}) < len(config.players):
        raise OptionError(
            f"{counted(games, 'game')} leave a player out; a round has {len(lineups)}"
        )
    tally = Tally(schedule)
    for played in match_file.earlier_games(schedule) if match_file else ():
        if played.number in tally:
            raise RecordError(f"the file holds game {played.number + 1} twice")
        if played.number < games:
            tally.add(played)
    waiting = (schedule.pairing(number) for number in range(games) if number not in tally)
    progress(len(tally))
    for batch in finished_batches(
        config, waiting, match_file.output(schedule) if match_file else None, executor
    ):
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
    for entrant in players:
        player = make_player(entrant, game) if isinstance(entrant, str) else entrant
        check_players(game, [player] * game.seats)
        if player is not entrant:
            close(player)
            continue
        try:
            deepcopy(player)
        except TypeError as error:
            raise OptionError(f"each game needs a copy of {describe(player)}: {error}") from error
    entrants = (*players, *[players[-1]] * (game.seats - len(players)))
    return entrants, tuple(one if isinstance(one, str) else describe(one) for one in entrants)


def _checked_clock(clock: Sequence[float] | None) -> tuple[float, float] | None:
    if clock is None:
        return None
    if not isinstance(clock, tuple | list) or len(clock) != 2:
        raise OptionError(f"a clock is a pair of seconds and increment, not {quote(clock)}")
    seconds, increment = clock
    Option("a clock's time", Real(positive=True)).check(seconds)
    if Option("a clock's increment", Real()).check(increment) < 0:
        raise OptionError("a clock's increment cannot be negative")
    return float(seconds), float(increment)
