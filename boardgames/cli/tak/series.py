"""A series of Tak in the terminal: the bidding and the scoreboard."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, Self, cast

import attrs
import click

from boardgames.cli import prompt
from boardgames.cli.bout import Bout
from boardgames.cli.host import Host, Human, emit_game
from boardgames.cli.output import console, emit, plain, table
from boardgames.cli.saving import Saver
from boardgames.core.errors import OptionError
from boardgames.core.player import Player, describe
from boardgames.core.playing import Sitting
from boardgames.core.protocol import squeeze
from boardgames.core.record import Record
from boardgames.core.wording import counted
from boardgames.tak import Tak
from boardgames.tak.series import ANTE, Auction, Series, bid_of, next_game, white_in, with_game


@attrs.frozen
class SeriesBout(Bout):
    series: Series

    @classmethod
    def flags(cls) -> list[click.Option]:
        return [
            click.Option(["--series"], type=int, metavar="GAMES", help="Play this many games."),
            click.Option(["--stakes"], is_flag=True, help="Play the series for coins."),
        ]

    @classmethod
    def start(cls, first: Sitting[Any], saver: Saver, as_json: bool, **flags: Any) -> None:
        """A series takes the rules, players and seed of the first game."""
        game, games, stakes = cast(Tak, first.game), flags["series"], flags["stakes"]
        if games is None and stakes:
            raise OptionError("--stakes needs --series, with the number of games")
        if games is None:
            return Bout.start(first, saver, as_json)
        if first.start != game.start() or first.max_moves != game.move_limit:
            raise OptionError("the games of a series take no position and no move limit")
        series = Series(game, games, stakes=stakes, seed=first.seed)
        return _SeriesHost(series, first.players, saver, as_json).run()

    @classmethod
    def of_several(cls, first: Record[Any], others: Iterator[Record[Any]]) -> Self | None:
        if first.tag("SeriesSeed") is None:
            return None
        records = [first, *others]
        return cls(records[-1], Series.from_records(records))

    def is_over(self) -> bool:
        return self.series.is_over()

    def loses_nothing(self) -> bool:
        return True

    def resume(self, players: Sequence[Player], saver: Saver, as_json: bool) -> None:
        # Swapping the seats again undoes it.
        host = _SeriesHost(self.series, self.seated(players), saver, as_json)
        host.run(None if self.record.outcome else self.record)

    def seated(self, players: Sequence[Player]) -> Sequence[Player]:
        return players[:: -1 if white_in(self.record) else 1]


class _SeriesHost:
    """Holds the games of a series one after the other, and saves them all to one file."""

    def __init__(
        self, series: Series, players: Sequence[Player], saver: Saver, as_json: bool
    ) -> None:
        self._series, self._players, self._saver, self._as_json = series, players, saver, as_json
        self._terminal = console(stderr=as_json)
        people = [isinstance(player, Human) for player in players]
        self._terminal.quiet = as_json and not any(people)
        self._names = [
            "You" if is_person and sum(people) == 1 else f"Player {number} ({describe(player)})"
            for number, (player, is_person) in enumerate(zip(players, people, strict=True), 1)
        ]

    def run(self, unfinished: Record[Any] | None = None) -> None:
        while not self._series.is_over():
            if not self._hold_game(unfinished):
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
        if self._as_json:
            coins = series.purses() if series.stakes else None
            winner = series.leader() if series.is_over() else None
            tally = {"points": series.points(), "coins": coins, "winner": winner}
            emit({"games": len(series.records), "over": series.is_over(), **tally})
        self._saver.take_leave(self._terminal, finished=series.is_over())

    def _hold_game(self, unfinished: Record[Any] | None) -> bool:
        series, players = self._series, self._players
        self._terminal.print(f"\nGame {len(series.records) + 1} of {series.games}", style="bold")
        if unfinished is not None:
            white = white_in(unfinished)
            sitting = Sitting(unfinished, [players[white], players[1 - white]])
        else:
            try:
                sitting = next_game(series, players, self._bid)
            except (EOFError, KeyboardInterrupt):
                self._terminal.print("\nYou left the series.")
                return False
        record = sitting.record()
        pot = f", for a pot of {2 * ANTE + int(record.tag('Bid') or 0)} coins" * series.stakes
        self._terminal.print(plain(f"{self._names[white_in(record)]} will start{pot}."))
        with closing(sitting):
            ended = Host(sitting, self._terminal, self._saver, series.records).run()
        if self._as_json:
            emit_game(sitting.record())
        if ended:
            self._series = with_game(series, sitting.record())
        return ended

    def _bid(self, player: Player, auction: Auction) -> int | None:
        bid = self._ask_bid(auction) if isinstance(player, Human) else bid_of(player, auction)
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
            typed = prompt.ask(self._terminal, f"{name}: " * (name != "You") + question, ["pass"])
            match squeeze(typed):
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
        self._terminal.print()
        self._terminal.print(table(headers, zip(*columns, strict=True), len(headers) - 1))
