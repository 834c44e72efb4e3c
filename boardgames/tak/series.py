"""Several games of Tak between two players, for points or for stakes."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Self, TypeVar

import attrs

from boardgames.core.chance import derive_seed, pick, resolve_seed
from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.player import Player
from boardgames.live import LiveGame, play_out
from boardgames.options.domains import Boolean, Integer
from boardgames.options.fields import Option
from boardgames.options.players import as_bot
from boardgames.records.record import Record
from boardgames.records.source import RecordError
from boardgames.tak.game import Tak
from boardgames.tak.state import TakState

__all__ = ["Auction", "Series"]

SeriesT = TypeVar("SeriesT", bound="Series")

PURSE = 100
ANTE = 10
_MAX_GAMES = 100


@attrs.frozen
class Auction:
    """The open bidding for the first move. Players are 0 and 1, as in their series.

    Attributes:
        game: The rules of the game that is at stake.
        purses: Each player's coins, after the ten for the pot.
        bidder: Who must bid or pass.
        leader: Who would start if it ended now.
        price: What the leader would pay.
        is_over: Whether it has ended.
    """

    game: Tak
    purses: tuple[int, int]
    bidder: int
    leader: int
    price: int = 0
    is_over: bool = False

    def after(self, bid: int | None) -> Self:
        """The auction after a bid, or after a pass for `None`."""
        if self.is_over:
            raise BoardGamesError("the bidding is over")
        other, purse = 1 - self.bidder, self.purses[self.bidder]
        if bid is None:
            return attrs.evolve(self, bidder=other, is_over=self.bidder != self.leader)
        if Option("a bid", Integer(self.price + 1)).check(bid) > purse:
            raise OptionError(f"a bid cannot be more than the purse, which holds {purse}")
        return attrs.evolve(self, bidder=other, leader=self.bidder, price=bid)


def usual_bid(auction: Auction) -> int | None:
    """One more than the price, while that is no more than the first move is worth."""
    chance = min(max(0.6 - 0.05 * auction.game.komi, 0), 0.75)
    # At this price, starting and paying is as good as letting the other start and pay.
    worth = round(2 * ANTE * (2 * chance - 1) / (2 - 2 * chance), 6)
    bid = auction.price + 1
    raises = auction.bidder != auction.leader and bid <= min(worth, auction.purses[auction.bidder])
    return bid if raises else None


@attrs.frozen
class Series:
    """A series between players 0 and 1. Its records' tags hold all that is needed to resume it.

    Attributes:
        game: The rules.
        games: How many games it has, unless a purse runs out.
        stakes: Whether each game is played for coins.
        seed: Draws who starts the first game, and fixes the bots' choices.
        records: The finished games.
    """

    game: Tak
    games: int
    stakes: bool = attrs.field(default=False, kw_only=True)
    seed: int = attrs.field(default=None, kw_only=True, converter=resolve_seed)
    records: tuple[Record[TakState], ...] = attrs.field(default=(), kw_only=True, repr=False)

    def __attrs_post_init__(self) -> None:
        Option("the number of games", Integer(1, _MAX_GAMES)).check(self.games)
        Option("stakes", Boolean()).check(self.stakes)
        if not isinstance(self.game, Tak):
            raise OptionError(f"only Tak is played in series, not {quote(self.game)}")

    @classmethod
    def from_records(cls, records: Iterable[Record[Any]]) -> Self:
        """The series that these games were played in. An unfinished last one is left out."""
        games = list(records)
        if not games:
            raise RecordError("a series needs at least one game to be read from")
        first = games[0]
        stakes = first.tag("Bid") is not None
        series = cls(
            first.game,  # type: ignore[arg-type]
            _number_in(first, "Series"),
            stakes=stakes,
            seed=_number_in(first, "SeriesSeed"),
        )
        for number, record in enumerate(games, 1):
            white, price = white_in(record), _number_in(record, "Bid") if stakes else 0
            if (
                series.is_over()
                or (_number_in(record, "Round"), record.game) != (number, series.game)
                or not 0 <= price <= series.purses()[white] - ANTE
                or (record.outcome is None and number < len(games))
            ):
                raise RecordError(f"game {number} does not follow from the games before it")
            series = with_game(series, record) if record.outcome else series
        return series

    def points(self) -> tuple[int, int]:
        """Each player's points. A win off the board scores like one on it."""
        totals = [0, 0]
        for record in self.records:
            for seat in record.outcome.winners if record.outcome else ():
                totals[seat ^ white_in(record)] += self.game.size**2 + sum(
                    record.state.reserve(seat)
                )
        return totals[0], totals[1]

    def purses(self) -> tuple[int, int]:
        """Each player's coins. Without stakes they never change."""
        coins = [PURSE, PURSE]
        for record in self.records if self.stakes else ():
            assert record.outcome
            white, price = white_in(record), _number_in(record, "Bid")
            gain = int((2 * ANTE + price) * record.outcome.scores[0]) - ANTE - price
            coins[white] += gain
            coins[1 - white] -= gain
        return coins[0], coins[1]

    def is_over(self) -> bool:
        """Whether all games are played, or a player cannot pay into the pot."""
        return len(self.records) >= self.games or min(self.purses()) < ANTE

    def leader(self) -> int | None:
        """Who has more coins, or without stakes more points; `None` if they are level."""
        first, second = self.purses() if self.stakes else self.points()
        return None if first == second else int(second > first)

    def play(self, players: Sequence[str | Player]) -> Self:
        """The series after its remaining games.

        A player with a method `bid(auction)` answers with a number, or `None` to pass. Others
        follow the rule for bots.
        """
        if len(players) != 2:
            raise OptionError(f"a series needs 2 players, not {counted(len(players), 'player')}")
        series, bots = self, [as_bot(player, self.game) for player in players]
        while not series.is_over():
            series = with_game(series, play_out(next_game(series, bots, bid_of, raise_errors=True)))
        return series


def next_game(
    series: Series,
    players: Sequence[str | Player],
    bid: Callable[[str | Player, Auction], int | None],
    **settings: Any,
) -> LiveGame[TakState]:
    """Settle who starts, and seat the players. The settings go to `LiveGame`."""
    number = len(series.records)
    white = (pick((0, 1), Random(derive_seed(series.seed, "first"))) + number) % 2
    tags = {"Series": series.games, "SeriesSeed": series.seed, "Round": number + 1}
    if series.stakes:
        first, second = series.purses()
        auction = Auction(series.game, (first - ANTE, second - ANTE), white, white)
        while not auction.is_over:
            auction = auction.after(bid(players[auction.bidder], auction))
        white, tags["Bid"] = auction.leader, auction.price
    seated = [players[white], players[1 - white]]
    texts = {name: str(value) for name, value in (tags | {"Starter": white}).items()}
    seed = derive_seed(series.seed, "game", number)
    return LiveGame(series.game, seated, seed=seed, tags=texts, **settings)


def with_game(series: SeriesT, record: Record[TakState]) -> SeriesT:
    """The series after one more finished game."""
    return attrs.evolve(series, records=(*series.records, record))


def bid_of(player: object, auction: Auction) -> int | None:
    bid: int | None = getattr(player, "bid", usual_bid)(auction)
    return bid


def white_in(record: Record[Any]) -> int:
    """Which player of the series started this game."""
    if (white := _number_in(record, "Starter")) not in (0, 1):
        raise RecordError(f"the tag Starter must be 0 or 1, not {white}")
    return white


def _number_in(record: Record[Any], tag: str) -> int:
    try:
        return int(record.tag(tag) or "")
    except ValueError:
        raise RecordError(f"a game of a series needs a whole number in its tag {tag}") from None
