"""A series of Tak in the terminal: the bidding and the scoreboard."""

from collections.abc import Iterator, Sequence
from typing import Any, Self, cast

import attrs
import click

from boardgames.core.chance import resolve_seed
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import counted
from boardgames.core.player import Player, failure_cause
from boardgames.core.protocol import normalize
from boardgames.frontends import SavedGame, Terminal
from boardgames.live import LiveGame
from boardgames.options.players import describe, is_human
from boardgames.records.record import Record
from boardgames.records.resuming import time_limits
from boardgames.render.console import plain, table
from boardgames.tak import Tak
from boardgames.tak.series import ANTE, Auction, Series, bid_of, next_game, white_in, with_game


@attrs.frozen
class SavedSeries(SavedGame):
    series: Series

    @classmethod
    def flags(cls) -> list[click.Option]:
        return [
            click.Option(["--series"], type=int, metavar="GAMES", help="Play this many games."),
            click.Option(["--stakes"], is_flag=True, help="Play the series for coins."),
        ]

    @classmethod
    def start(cls, first: LiveGame[Any], terminal: Terminal, **flags: Any) -> bool:
        """A series takes the rules, players, seed and time limits of the first game."""
        game, games, stakes = cast(Tak, first.game), flags["series"], flags["stakes"]
        if games is None and stakes:
            raise OptionError("--stakes needs --series, with the number of games")
        if games is None:
            return terminal.play(first)
        record = first.record
        if record.start != game.start() or record.max_moves not in (None, game.move_limit):
            raise OptionError("the games of a series take no position and no move limit")
        series = Series(game, games, stakes=stakes, seed=resolve_seed(record.seed))
        return _SeriesLoop(series, first.players, terminal, record).run()

    @classmethod
    def from_records(cls, first: Record[Any], others: Iterator[Record[Any]]) -> Self | None:
        if first.tag("SeriesSeed") is None:
            return None
        records = [first, *others]
        return cls(records[-1], Series.from_records(records))

    def is_over(self) -> bool:
        return self.series.is_over()

    def can_overwrite(self) -> bool:
        return True

    def resume(self, players: Sequence[str | Player], terminal: Terminal) -> bool:
        # Swapping the seats again undoes it.
        loop = _SeriesLoop(self.series, self.in_seat_order(players), terminal, self.record)
        return loop.run(None if self.record.outcome else self.record)

    def in_seat_order(self, players: Sequence[str | Player]) -> Sequence[str | Player]:
        return players[:: -1 if white_in(self.record) else 1]


class _SeriesLoop:
    """Plays the games of a series in turn, and saves them all to one file."""

    def __init__(
        self,
        series: Series,
        players: Sequence[str | Player],
        terminal: Terminal,
        example: Record[Any],
    ) -> None:
        self._series, self._players, self._terminal = series, players, terminal
        self._time_limits = time_limits(example)
        people = list(map(is_human, players))
        self._names = [
            "You" if is_person and sum(people) == 1 else f"Player {number} ({_name_of(player)})"
            for number, (player, is_person) in enumerate(zip(players, people, strict=True), 1)
        ]

    def run(self, unfinished: Record[Any] | None = None) -> bool:
        while not self._series.is_over():
            if not self._play_game(unfinished):
                break
            unfinished = None
            self._show_scoreboard()
        series = self._series
        if series.is_over():
            leader = series.leader()
            result = (
                "The series was drawn"
                if leader is None
                else f"{self._names[leader]} won the series"
            )
            broke = ", since a purse ran out" if len(series.records) < series.games else ""
            self._terminal.print(plain(f"{result}{broke}.", "bold"))
        coins = series.purses() if series.stakes else None
        winner = series.leader() if series.is_over() else None
        tally = {"points": series.points(), "coins": coins, "winner": winner}
        self._terminal.report({"games": len(series.records), "over": series.is_over(), **tally})
        return series.is_over()

    def _play_game(self, unfinished: Record[Any] | None) -> bool:
        series, players = self._series, self._players
        self._terminal.print(plain(f"\nGame {len(series.records) + 1} of {series.games}", "bold"))
        if unfinished is not None:
            white = white_in(unfinished)
            live = LiveGame.resume(unfinished, [players[white], players[1 - white]])
        else:
            try:
                live = next_game(series, players, self._bid, **self._time_limits)
            except (EOFError, KeyboardInterrupt):
                self._terminal.print("\nYou left the series.")
                return False
        record = live.record
        pot = f", for a pot of {2 * ANTE + int(record.tag('Bid') or 0)} coins" * series.stakes
        self._terminal.print(plain(f"{self._names[white_in(record)]} will start{pot}."))
        if ended := self._terminal.play(live, series.records):
            self._series = with_game(series, live.record)
        return ended

    def _bid(self, player: str | Player, auction: Auction) -> int | None:
        bid = self._ask_bid(auction) if is_human(player) else _bid_of_bot(player, auction)
        told = "passed" if bid is None else f"bid {counted(bid, 'coin')}"
        self._terminal.print(plain(f"{self._names[auction.bidder]} {told}."))
        return bid

    def _ask_bid(self, auction: Auction) -> int | None:
        lowest, highest = auction.price + 1, auction.purses[auction.bidder]
        if lowest > highest:
            return None
        name = self._names[auction.bidder]
        question = f"Bid {lowest} to {highest} coins for the first move, or pass> "
        while True:
            typed = self._terminal.ask(f"{name}: " * (name != "You") + question, ["pass"])
            match normalize(typed):
                case "quit" | "exit":
                    raise EOFError
                case "pass":
                    return None
                case digits if digits.isdecimal() and len(digits) < 9:
                    try:
                        return auction.after(int(digits)).price
                    except OptionError as error:
                        self._terminal.print(plain(f"{str(error).capitalize()}.", "red"))
                case _:
                    self._terminal.print("Type a number, pass or quit. The highest bid starts.")

    def _show_scoreboard(self) -> None:
        series = self._series
        columns = [self._names, series.points(), *[series.purses()] * series.stakes]
        played = counted(len(series.records), "game")
        headers = [f"After {played}", "Points", *["Coins"] * series.stakes]
        self._terminal.print("", table(headers, zip(*columns, strict=True), len(headers) - 1))


def _name_of(player: str | Player) -> str:
    return player if isinstance(player, str) else describe(player)


def _bid_of_bot(bot: str | Player, auction: Auction) -> int | None:
    """No game has begun that a failing bot could forfeit, so its failure stops the series."""
    try:
        auction.after(bid := bid_of(bot, auction))
    except BaseException as error:
        raise BoardGamesError(f"{_name_of(bot)} failed to bid: {failure_cause(error)}") from error
    return bid
