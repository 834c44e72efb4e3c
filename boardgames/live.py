"""Playing one game from start to end."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import Any, ClassVar, Generic, Self

import attrs

from boardgames.core.chance import resolve_seed
from boardgames.core.errors import OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.outcome import Outcome, check_scores, drawn, lost_by
from boardgames.core.player import Context, Player, ask, close
from boardgames.core.protocol import Game, State, StateT, View
from boardgames.options.domains import Integer
from boardgames.options.fields import Option
from boardgames.options.players import describe
from boardgames.records.record import Record, truncated


class LiveGame(Generic[StateT]):
    """A game in progress: the moves so far, and the endings that no state knows of."""

    def __init__(self, record: Record[StateT], players: Sequence[Player] = ()) -> None:
        """Go on from the last move of a record. Players are needed only to `ask` them."""
        self.game, self.start, self.state = record.game, record.start, record.state
        self.players = tuple(players)
        self.seed = resolve_seed(record.seed)
        self.max_moves = move_limit(self.game, record.max_moves)
        self.moves = list(record.moves)
        self._conceded: Outcome | None = None
        # The tags, notes and names that the game came with.
        self._annotated = attrs.evolve(record, declared="")

    @classmethod
    def begin(
        cls,
        game: Game[StateT],
        players: Sequence[Player],
        *,
        seed: int | None = None,
        start: StateT | None = None,
        max_moves: int | None = None,
    ) -> Self:
        check_players(game, players)
        names = tuple(map(describe, players))
        return cls(unplayed(game, names, seed=seed, start=start, max_moves=max_moves), players)

    def outcome(self) -> Outcome | None:
        ending = self.state.outcome() or self._conceded
        if ending is not None:
            check_scores(ending.scores, self.game.seats)
        elif len(self.moves) >= self.max_moves:
            return drawn(self.game.seats, "move-limit")
        return ending

    def ask(self, player: Player | None = None, **timing: Any) -> Any:
        """The answer of the player to move, or of another in its place."""
        if player is None:
            player = self.players[self.state.player]
        return ask(player, self.state, self.seed, len(self.moves), **timing)

    def make(self, move: Any) -> None:
        """Check a move and make it."""
        move = self.state.check_move(move)
        self.state = self.state.apply_unchecked(move)
        self.moves.append(move)

    def concede(self, seat: int, reason: str) -> None:
        """End the game with a loss for one seat."""
        self._conceded = lost_by(seat, self.game.seats, reason)

    def forfeit(self, seat: int, cause: str) -> None:
        """End the game with a loss for a player that failed, and record why."""
        self.concede(seat, "forfeit")
        self.add_tags(Forfeit=f"{self.game.seat_name(seat)}: {cause}")

    def add_tags(self, **tags: object) -> None:
        added = tuple((name, str(value)) for name, value in tags.items())
        self._annotated = attrs.evolve(self._annotated, tags=self._annotated.tags + added)

    def rewind(self, moves_kept: int) -> None:
        """Take back all but the first moves."""
        self._annotated = truncated(self.record(), moves_kept)
        self.state, self._conceded = self._annotated.state, None
        del self.moves[moves_kept:]

    def close(self) -> None:
        """Close each player once, even if one of them raises."""
        with ExitStack() as stack:
            for player in {id(player): player for player in self.players}.values():
                stack.callback(close, player)

    def play_out(self) -> Record[StateT]:
        """Let the players finish the game, and close them."""
        with closing(self):
            while self.outcome() is None:
                self.make(self.ask())
        return self.record()

    def record(self) -> Record[StateT]:
        return attrs.evolve(
            self._annotated,
            moves=tuple(self.moves),
            state=self.state,
            outcome=self.outcome(),
            seed=self.seed,
        )


def check_players(game: Game[Any], players: Sequence[Player]) -> None:
    if not isinstance(game, Game):
        raise OptionError(f"{quote(game)} is not a game; build one, as boardgames.load does")
    if len(players) != game.seats:
        raise OptionError(f"{game!r} needs {counted(game.seats, 'player')}, not {len(players)}")
    for player in players:
        if isinstance(player, type) or not hasattr(player, "choose"):
            raise OptionError(
                f"{quote(player)} is not a player, such as RandomPlayer(), with a choose method"
            )


def move_limit(game: Game[Any], max_moves: int | None) -> int:
    limit = game.move_limit if max_moves is None else max_moves
    return int(Option("max_moves", Integer(0)).check(limit))


def unplayed(
    game: Game[StateT],
    names: tuple[str, ...],
    *,
    seed: int | None = None,
    start: StateT | None = None,
    max_moves: int | None = None,
) -> Record[StateT]:
    """The record of a game in which nobody has moved."""
    seed = resolve_seed(seed)
    if start is None:
        start = game.start(seed)
    elif not isinstance(start, State) or start.game != game:
        raise OptionError(f"the start must be a state of {game!r}, not {quote(start)}")
    return attrs.evolve(Record.from_moves(start, (), players=names, seed=seed), max_moves=max_moves)


def play(
    game: Game[StateT],
    players: Sequence[Player],
    *,
    seed: int | None = None,
    start: StateT | None = None,
    max_moves: int | None = None,
) -> Record[StateT]:
    """Play a game to its end, then close the players.

    Args:
        game: The rules.
        players: One player for each seat.
        seed: Fixes the deal and the players' randomness. Left out, a fresh one is drawn.
        start: The state to start from, instead of `game.start(seed)`.
        max_moves: After this many moves the game is a draw with the reason `"move-limit"`.
            The default is `game.move_limit`.

    Raises:
        IllegalMoveError: A player chose a move that is not allowed.
    """
    return LiveGame.begin(game, players, seed=seed, start=start, max_moves=max_moves).play_out()


@attrs.frozen
class Human:
    """Marks a seat that is played at the prompt."""

    name: ClassVar[str] = "human"

    def choose(self, view: View[Any], context: Context) -> Any:
        raise TypeError("a person is asked by the host, not through choose")
