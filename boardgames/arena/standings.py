"""Adding up a match's results, in memory that does not grow with their number."""

from statistics import fmean

import attrs

from boardgames.arena.intervals import Estimate, elo_of, rate_of_groups
from boardgames.arena.runner import GameResult
from boardgames.arena.schedule import Schedule
from boardgames.arena.sprt import Sprt, SprtResult


@attrs.frozen(kw_only=True)
class Standing:
    """How one player did.

    Attributes:
        name: The player with its settings.
        games: How many it played.
        wins: The games that it won, alone or with others.
        draws: The games that all seats shared.
        losses: The rest, forfeits included.
        forfeits: The games that it lost by failing.
        first_forfeit: Which game that first happened in, and why.
        points: The sum of the game's own points, if it keeps any.
        score: Its mean share of the win.
        elo: Its lead over the opponents that it met. Infinite at a score of 0 or 1.
    """

    name: str
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    first_forfeit: str | None
    points: float | None
    score: Estimate
    elo: Estimate


@attrs.frozen(kw_only=True)
class MatchResult:
    """The result of a match or a round robin. Printed, it has a line for each player.

    Attributes:
        games: How many were played.
        seed: Plays the same match again.
        players: A standing for each, in the order given.
        sprt: The sequential test, if one was asked for.
    """

    games: int
    seed: int
    players: tuple[Standing, ...]
    sprt: SprtResult | None = None

    def __str__(self) -> str:
        lines = [
            f"{one.name}: {one.score:.1%}, +{one.wins} ={one.draws} -{one.losses}"
            + (f", forfeited {one.forfeits}, first {one.first_forfeit}" if one.forfeits else "")
            for one in self.players
        ]
        return "\n".join([*lines, str(self.sprt)] if self.sprt else lines)


@attrs.define
class _PlayerTotals:
    games: int = 0
    wins: int = 0
    draws: int = 0
    forfeits: int = 0
    first_forfeit: str | None = None
    points: float | None = None
    shares: float = 0.0
    # The games of a round share a deal, so rounds are what is independent.
    this_round: list[float] = attrs.Factory(list)
    rounds: int = 0
    squares: float = 0.0
    means: float = 0.0

    def close_round(self) -> None:
        if self.this_round:
            mean = fmean(self.this_round)
            self.rounds += 1
            self.means += mean
            self.squares += mean**2
            self.this_round = []

    def standing(self, name: str, seats: int) -> Standing:
        self.close_round()
        spread, value = (
            rate_of_groups(self.means, self.squares, self.rounds),
            self.shares / self.games,
        )
        score = Estimate(value, min(spread.low, value), max(spread.high, value))
        return Standing(
            name=name,
            games=self.games,
            wins=self.wins,
            draws=self.draws,
            losses=self.games - self.wins - self.draws,
            forfeits=self.forfeits,
            first_forfeit=self.first_forfeit,
            points=self.points,
            score=score,
            elo=elo_of(score, seats),
        )


class Tally:
    """Takes games in any order, and counts them in the order of their numbers.

    So a sequential test stops at the same game on any executor, and quick games do not bias it.
    """

    def __init__(self, schedule: Schedule, sprt: Sprt | None = None) -> None:
        self._schedule, self._sprt = schedule, sprt
        self._totals = [_PlayerTotals() for _ in schedule.config.players]
        self._counted = 0
        self._out_of_order: dict[int, GameResult] = {}

    def __len__(self) -> int:
        return self._counted + len(self._out_of_order)

    def __contains__(self, number: int) -> bool:
        return number < self._counted or number in self._out_of_order

    @property
    def is_decided(self) -> bool:
        return bool(self._sprt and self._sprt.result.verdict)

    def add(self, played: GameResult) -> None:
        if not self.is_decided:
            self._out_of_order[played.number] = played._replace(text="")
        while self._counted in self._out_of_order and not self.is_decided:
            self._count(self._out_of_order.pop(self._counted))
            self._counted += 1
            if self._sprt and self._counted % len(self._schedule.lineups) == 0:
                self._sprt.add(self._round_score())

    def _round_score(self) -> float:
        """The first player's. In a game for one, it is compared with the second player's."""
        first, second = (fmean(totals.this_round) for totals in self._totals[:2])
        return first if self._schedule.config.game.seats > 1 else (1 + first - second) / 2

    def _count(self, played: GameResult) -> None:
        lineups, outcome = self._schedule.lineups, played.outcome
        turn, winners = played.number % len(lineups), outcome.winners
        if turn == 0:
            for totals in self._totals:
                totals.close_round()
        for seat, entrant in enumerate(lineups[turn]):
            totals = self._totals[entrant]
            totals.games += 1
            totals.wins += seat in winners
            totals.draws += not winners
            totals.shares += outcome.scores[seat]
            totals.this_round.append(outcome.scores[seat])
            if outcome.points is not None:
                totals.points = (totals.points or 0) + outcome.points[seat]
            if played.forfeit is not None and not outcome.scores[seat]:
                totals.forfeits += 1
                cause = f"game {played.number + 1}, as {played.forfeit}"
                totals.first_forfeit = totals.first_forfeit or cause

    def result(self) -> MatchResult:
        config = self._schedule.config
        named = zip(config.names, self._totals, strict=True)
        players = tuple(totals.standing(name, config.game.seats) for name, totals in named)
        sprt = self._sprt.result if self._sprt else None
        return MatchResult(games=self._counted, seed=config.seed, players=players, sprt=sprt)
