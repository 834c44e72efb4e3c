"""One game in progress, and the shortcuts that are built on it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from itertools import islice
from math import inf
from random import Random
from time import strftime
from typing import Any, Generic, Self, cast

import attrs

from boardgames.core.bot_runner import OUT_OF_TIME, BotRunner
from boardgames.core.chance import derive_seed, resolve_seed
from boardgames.core.clock import Clock, TimeControl, check_seconds, read_time_control
from boardgames.core.deadlines import DeadlineError
from boardgames.core.errors import BoardGamesError, IllegalMoveError, OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.outcome import AGREED, STOPPED, Outcome, check_scores, drawn, lost_by
from boardgames.core.player import Context, Player, close, failure_cause
from boardgames.core.protocol import (
    GAME_OVER,
    NO_MOVE,
    Game,
    MoveT,
    State,
    StateT,
    StateT_co,
    View,
    check_seat,
    without_secrets,
)
from boardgames.core.signals import exit_if_signaled
from boardgames.options.domains import MAX_WORK, Integer
from boardgames.options.fields import Option
from boardgames.options.players import (
    HUMAN,
    adviser,
    as_bot,
    describe,
    is_human,
    make_player,
)
from boardgames.records.record import REPLAYED, Record
from boardgames.records.resuming import (
    name_after_reseating,
    recorded_players,
    seconds_in,
    time_limits,
    with_clock_tags,
    with_seat_tags,
    with_tags,
)

MAX_MOVES = Option("max_moves", Integer(0, MAX_WORK, optional=True))


class LiveGame(Generic[StateT_co]):
    """A game in progress: the turn, the clocks, undo, resignation, forfeits and the move limit.

    It does no I/O, and is for one thread at a time. A bot lives until the game ends, and is then
    closed; use `with` or `close` if you leave earlier. A bot that raises, gives no legal move or
    runs out of time forfeits, and the record's `Forfeit` tag says why.

    Args:
        game: The rules.
        players: For each seat, `"human"`, a bot as text such as `"minimax:depth=3"`, or a player
            object. The default is a person in every seat.
        seed: Fixes the deal and the bots' randomness. Left out, a fresh one is drawn.
        start: The state to start from, instead of `game.start(seed)`.
        max_moves: After this many moves the game is a draw. The default is `game.move_limit`.
        clock: Each seat's seconds and the increment after a move, as `"600+5"` or `(600, 5)`.
        move_timeout: The seconds that a bot may take for one move, with or without a clock.
        names: What the record calls each seat, instead of the players' descriptions.
        tags: The record's tags.
        raise_errors: Let a bot's exception or illegal move through, instead of a forfeit.

    Attributes:
        game: The rules.
        players: For each seat, `"human"` or the bot.
    """

    def __init__(
        self,
        game: Game[StateT_co],
        players: Sequence[str | Player] | None = None,
        *,
        seed: int | None = None,
        start: StateT_co | None = None,
        max_moves: int | None = None,
        clock: TimeControl | None = None,
        move_timeout: float | None = None,
        names: Sequence[str] | None = None,
        tags: Mapping[str, str] | Iterable[tuple[str, str]] = (),
        raise_errors: bool = False,
    ) -> None:
        if not isinstance(game, Game):
            raise OptionError(f"{quote(game)} is not a game; build one, as boardgames.load does")
        seated, seed = _seat(game, players), resolve_seed(seed)
        if start is None:
            start = game.start(seed)
        elif not isinstance(start, State) or start.game != game:
            raise OptionError(f"the start must be a state of {game!r}, not {quote(start)}")
        MAX_MOVES.check(max_moves)
        if names is None:
            names = [one if isinstance(one, str) else describe(one) for one in seated]
        record = Record.from_moves(start, (), players=names, seed=seed)
        record = with_seat_tags(attrs.evolve(record, max_moves=max_moves, tags=tags), seated)
        self._open(record, seated, clock, move_timeout, raise_errors=raise_errors)

    @classmethod
    def resume(
        cls, record: Record[StateT], players: Sequence[str | Player] | None = None
    ) -> "LiveGame[StateT]":
        """Go on from a record, with its clocks as they stood. A finished game stays finished.

        Args:
            record: The game so far.
            players: As in the constructor. Left out, the bots that the record names are built
                again, and the other seats are people's.

        Raises:
            OptionError: The record names a bot that would import a module or run a program.
        """
        if not isinstance(record, Record):
            raise OptionError(f"{quote(record)} is not a record; boardgames.loads reads one")
        game, names = record.game, record.players
        if players is None:
            seated = _seat(game, recorded_players(record))
        else:
            seated = _seat(game, players)
            names = tuple(name_after_reseating(record, *pair) for pair in enumerate(seated))
            record = with_seat_tags(record, seated, names)
        live: LiveGame[Any] = cls.__new__(cls)
        seed, declared = resolve_seed(record.seed), record.declared if record.outcome else ""
        record = attrs.evolve(record, players=names, seed=seed, declared=declared)
        live._open(
            record, seated, **time_limits(record), left=seconds_in(record, "TimeLeft", game.seats)
        )
        return live

    def _open(
        self,
        record: Record[Any],
        players: tuple[str | Player, ...],
        clock: TimeControl | None,
        move_timeout: float | None,
        left: Sequence[float] | None = None,
        raise_errors: bool = False,
    ) -> None:
        self.game, self.players, self._raise_errors = record.game, players, raise_errors
        self._control = None if clock is None else read_time_control(clock)
        seconds, increment = self._control or (inf, 0)
        self._clock = Clock(left if self._control and left else [seconds] * len(players), increment)
        self._timeout = inf if move_timeout is None else check_seconds("move_timeout", move_timeout)
        self._bots = BotRunner(self.game, self._clock, self._timeout)
        self._is_closed = False
        if not (record.outcome or record._played_on):
            record = attrs.evolve(record, _played_on=strftime("%Y.%m.%d"))
        self._load(record)

    def _load(self, record: Record[StateT_co]) -> None:
        # `_base` has the names, tags and notes; its moves, state and outcome may be out of date.
        self._base, self._moves, self._state = record, list(record.moves), record.state
        self._max_moves = self.game.move_limit if record.max_moves is None else record.max_moves
        self._outcome = record.outcome
        self._begin_turn()

    # Reading

    @property
    def state(self) -> StateT_co:
        """The current state. It holds every secret, so show people a `view`."""
        return self._state

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None`. Reading it ends the game if a person's time is up."""
        seat = self._clock.running
        if seat is not None and isinstance(self.players[seat], str) and not self._clock.left(seat):
            self._forfeit(seat, OUT_OF_TIME)
        return self._outcome

    @property
    def record(self) -> Record[StateT_co]:
        """The game so far, with the clocks as they stand. It holds every secret."""
        outcome, base = self.outcome, self._base
        if self._control:
            left = map(self._clock.left, range(len(self.players)))
            base = with_clock_tags(base, self._control, left)
        if self._timeout < inf:
            base = with_tags(base, {"MoveTimeout": f"{self._timeout:.12g}"})
        return attrs.evolve(
            base, moves=self._moves, state=self._state, outcome=outcome, _origin=REPLAYED
        )

    @property
    def bot_to_move(self) -> bool:
        """Whether the game goes on, and a bot has the turn."""
        return self.outcome is None and not isinstance(self.players[self._state.player], str)

    def view(self: "LiveGame[State[MoveT]]", seat: int | None) -> View[MoveT]:
        """What a seat may know; `None` asks for a spectator's view."""
        return self._state.view(seat)

    def time_left(self, seat: int) -> float | None:
        """The seconds on a seat's clock, or `None` if there is no clock."""
        check_seat(self.game, seat)
        return self._clock.left(seat) if self._control else None

    def context(self) -> Context:
        """What the seat to move is given with its view, for a bot that you run elsewhere.

        Its generator depends only on the seed, the seat and the move number, so a game that is
        resumed or undone goes on as it would have.
        """
        seat = self._state.player
        rng = Random(derive_seed(self._base.seed or 0, "player", seat, len(self._moves)))
        return Context(rng, clock=self.time_left(seat), increment=self._clock.increment)

    # Changing

    def play(self: "LiveGame[State[MoveT]]", move: MoveT | str) -> MoveT:
        """Make a move for the seat to move, and return it as a value.

        Raises:
            NotationError: The text cannot be read.
            IllegalMoveError: The move is not allowed, or the game is over.
        """
        if self.outcome is not None:
            raise IllegalMoveError(move, self._state, GAME_OVER)
        checked = self._state.check_move(move)
        self._make(checked)
        return checked

    def run_bots(self: "LiveGame[State[MoveT]]", limit: int | None = None) -> list[MoveT]:
        """Let the bots move until a person is to move, the game ends or `limit` moves are made.

        Returns:
            Their moves.
        """
        before = len(self._moves)
        while self.bot_to_move and (limit is None or len(self._moves) - before < limit):
            self._run_bot()
        return self._moves[before:]

    def undo(self: "LiveGame[State[MoveT]]", *seats: int) -> list[MoveT]:
        """Go back to the last turn of one of these seats; by default, of any person.

        A forced `pass` is no turn. No time is given back, and the increments are removed.

        Returns:
            The moves that were taken back.

        Raises:
            BoardGamesError: There is no such turn, or a clock has run out.
        """
        for seat in seats:
            check_seat(self.game, seat)
        chosen = seats or [seat for seat, one in enumerate(self.players) if isinstance(one, str)]
        record = self.record
        if not all(map(self._clock.left, range(len(self.players)))):
            raise BoardGamesError("a clock has run out, so no move can be taken back")
        movers, turns = [], []
        for number, state in enumerate(islice(record.states(), len(record.moves))):
            movers.append(state.player)
            if state.player in chosen and not is_forced_pass(state):
                turns.append(number)
        if not turns:
            raise BoardGamesError("there is no move to take back")
        self._is_closed = False
        self._clock.take_back(movers[turns[-1] :])
        self._load(attrs.evolve(record, moves=record.moves[: turns[-1]]))
        return list(record.moves[turns[-1] :])

    def resign(self, seat: int) -> None:
        """End the game. The other seats share the win."""
        self._check_can_lose(seat)
        self._end(lost_by(seat, self.game.seats, "resignation"))

    def forfeit(self, seat: int, cause: str) -> None:
        """End the game against a seat that cannot go on, and record why."""
        self._check_can_lose(seat)
        self._forfeit(seat, cause)

    def agree_draw(self, *, stopped: bool = False) -> None:
        """End the game with no winner, for the reason `"agreement"` or else `"stopped"`."""
        self._check_can_lose(self._state.player)
        self._end(drawn(self.game.seats, STOPPED if stopped else AGREED))

    def paused(self) -> AbstractContextManager[None]:
        """Stops the clocks inside a `with` block."""
        return self._clock.paused()

    def close(self) -> None:
        """Stop the clocks, and close each bot once."""
        self._clock.start(None)
        if self._is_closed:
            return
        self._is_closed = True
        bots = {id(one): one for one in self.players if not isinstance(one, str)}
        self._bots.close(bots.values(), raise_errors=self._raise_errors)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<LiveGame of {self.game!r} after {counted(len(self._moves), 'move')}>"

    def _check_can_lose(self, seat: int) -> None:
        check_seat(self.game, seat)
        if self.outcome is not None:
            raise BoardGamesError(GAME_OVER)

    def _make(self, move: Any) -> None:
        self._state = self._state.apply_unchecked(move)
        self._moves.append(move)
        self._clock.end_turn()
        self._begin_turn()
        if self._outcome is not None:
            self.close()

    def _begin_turn(self) -> None:
        """A person's clock starts now. A bot's runs only while it is asked."""
        self._outcome = self._state.outcome() or self._outcome
        if self._outcome is not None:
            check_scores(self._outcome.scores, len(self.players))
        elif len(self._moves) >= self._max_moves:
            self._outcome = drawn(len(self.players), "move-limit")
        seat = self._state.player
        waits_for_person = self._outcome is None and isinstance(self.players[seat], str)
        self._clock.start(seat if waits_for_person else None)

    def _end(self, outcome: Outcome) -> None:
        self._outcome = outcome
        self.close()

    def _forfeit(self, seat: int, cause: str) -> None:
        tag = "Forfeit", f"{self.game.seat_name(seat)}: {cause}"
        self._base = attrs.evolve(self._base, tags=(*self._base.tags, tag))
        self._end(lost_by(seat, self.game.seats, "forfeit"))

    # Bots

    def _run_bot(self) -> None:
        state, seat = self._state, self._state.player
        view, bot = state.view(seat), self.players[seat]
        self._is_closed = False
        try:
            move = state.check_move(self._bots.ask(cast(Player, bot), view, self.context()))
        except DeadlineError as error:
            exit_if_signaled()
            self._forfeit(seat, str(error))
        except BaseException as error:
            self._clock.start(None)
            cause = failure_cause(error)
            if self._raise_errors:
                name, side = self._base.players[seat], self.game.seat_name(seat)
                error.add_note(f"The player {name} failed as {side}.")
                raise
            self._forfeit(seat, cause)
        else:
            exit_if_signaled()
            self._make(move)


def _seat(game: Game[Any], players: Sequence[str | Player] | None) -> tuple[str | Player, ...]:
    if players is None:
        return (HUMAN,) * game.seats
    check_player_count(game, players)
    return tuple(HUMAN if is_human(one) else as_bot(one, game) for one in players)


def check_player_count(game: Game[Any], players: Sequence[str | Player]) -> None:
    if isinstance(players, str):
        raise OptionError(f"give a list with a player for each seat, not {quote(players)}")
    if len(players) != game.seats:
        raise OptionError(f"{game!r} needs {counted(game.seats, 'player')}, not {len(players)}")


def is_forced_pass(state: State[Any]) -> bool:
    moves = state.legal_moves()
    return len(moves) == 1 and str(moves[0]) == "pass"


def play(
    game: Game[StateT],
    players: Sequence[str | Player],
    *,
    seed: int | None = None,
    start: StateT | None = None,
    max_moves: int | None = None,
    clock: TimeControl | None = None,
    move_timeout: float | None = None,
) -> Record[StateT]:
    """Let bots play a game to its end, then close them. The arguments are those of `LiveGame`.

    A bot that runs out of time forfeits. Whatever else a bot raises is let through, with a note
    that names the bot.

    Raises:
        IllegalMoveError: A player chose a move that is not allowed.
    """
    limits: dict[str, Any] = {"max_moves": max_moves, "clock": clock, "move_timeout": move_timeout}
    return play_out(LiveGame(game, players, seed=seed, start=start, raise_errors=True, **limits))


def play_out(live: LiveGame[StateT]) -> Record[StateT]:
    with live:
        if any(isinstance(player, str) for player in live.players):
            raise OptionError("this needs a bot in every seat; LiveGame has seats for people")
        live.run_bots()
    return live.record


def best_move(
    view: View[MoveT], player: str | Player | None = None, /, *, seed: int = 0, **settings: Any
) -> MoveT:
    """The move that a bot would make. It is safe from any thread, and the bot sees no secret.

    Args:
        view: A state, or the view of the seat to move.
        player: A bot as text, or a player object. The default is the game's bot for hints.
        seed: Fixes the bot's randomness.
        settings: Settings for a bot that is given as text, such as `time=0.5`.

    Raises:
        BoardGamesError: There is no move to make, or the bot chose an illegal one.
    """
    if not isinstance(view, View):
        raise OptionError(f"this needs a state or a view, not {quote(view)}")
    if not view.legal_moves():
        raise BoardGamesError(NO_MOVE)
    view = without_secrets(view)
    player = adviser(view.game) if player is None else player
    with ExitStack() as stack:
        if isinstance(player, str):
            player = make_player(player, view.game, **settings)
            stack.callback(close, player)
        elif settings:
            raise OptionError("settings go with a player that is given as text")
        context = Context(Random(resolve_seed(seed)))
        return view.check_move(as_bot(player, view.game).choose(view, context))
