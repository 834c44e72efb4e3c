"""Running a game in the terminal, for any mix of people and bots."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

from rich.console import Console, RenderableType

from boardgames.cli.saves import Saver
from boardgames.cli.terminal import prompt
from boardgames.core.errors import ForfeitError, IllegalMoveError, NotationError
from boardgames.core.outcome import Outcome
from boardgames.core.player import Player, close
from boardgames.core.protocol import State, normalize, seat_names
from boardgames.core.variant import unwrapped
from boardgames.frontends import screen_class
from boardgames.live import Human, LiveGame
from boardgames.options.building import values_of
from boardgames.options.players import adviser, describe, make_player
from boardgames.options.registry import name_of
from boardgames.records.record import Record
from boardgames.render.console import console, emit, markdown, plain, printable, renderable, title
from boardgames.render.wording import describe_outcome, rules_text, who_won

COMMANDS = {
    "help": "show this",
    "rules": "show the rules",
    "moves": "list your legal moves",
    "hint": "ask a bot what it would play",
    "undo": "go back to your previous turn",
    "resign": "give up the game",
    "quit": "leave",
}
_ERASE_SCROLLBACK = "\x1b[3J"


def _is_forced_pass(state: State[Any]) -> bool:
    moves = state.legal_moves()
    return len(moves) == 1 and str(moves[0]) == "pass"


class TerminalSession:
    """The `Terminal` of one run of `play` or `resume`."""

    def __init__(self, saver: Saver, players: Sequence[Player], as_json: bool) -> None:
        self._saver, self._as_json, self._console = saver, as_json, console(stderr=as_json)
        self._console.quiet = as_json and not any(isinstance(one, Human) for one in players)

    def play(self, live: LiveGame[Any], earlier: Sequence[Record[Any]] = ()) -> bool:
        with closing(live):
            ended = TerminalLoop(live, self._console, self._saver, earlier).run()
        record, game, outcome = live.record(), live.game, live.outcome()
        seating = {"players": record.players, "seed": record.seed}
        self.report({"game": name_of(game), "options": values_of(game), **seating})
        ending = {"scores": outcome and outcome.scores, "reason": outcome and outcome.reason}
        self.report({"moves": list(map(str, record.moves)), **ending})
        return ended

    def print(self, *lines: object) -> None:
        for line in lines:
            self._console.print(renderable(line))

    def ask(self, question: str, completions: Sequence[str] = ()) -> str:
        return prompt.ask(self._console, printable(question), completions)

    def report(self, values: Mapping[str, Any]) -> None:
        if self._as_json:
            emit(values)

    def finish(self, ended: bool) -> None:
        self._saver.report_location(self._console, finished=ended)


class TerminalLoop:
    """Shows a game, asks the people, and lets the bots move."""

    def __init__(
        self,
        live: LiveGame[Any],
        terminal: Console,
        saver: Saver,
        earlier: Sequence[Record[Any]] = (),
    ) -> None:
        """`earlier` are the games that are saved before this one, in the same file."""
        self.saver, self._earlier = saver, earlier
        self.live = live
        self.terminal = terminal
        game = live.game
        self.humans = [
            seat for seat, player in enumerate(live.players) if isinstance(player, Human)
        ]
        self.names = seat_names(game)
        # With one person at the table, the screen may show all that this person knows.
        self.viewer = self.humans[0] if len(self.humans) == 1 else None
        if self.viewer is not None:
            self.names[self.viewer] = "You"
        self.screen = screen_class(game)(game, self.names)
        self._hot_seat = game.has_secrets and len(self.humans) > 1
        self._at_keyboard: int | None = None
        self._missed_lines: dict[int, list[RenderableType]] = {seat: [] for seat in self.humans}

    def run(self) -> bool:
        """Play until the game ends or the person leaves. Return whether it ended."""
        self._introduce()
        try:
            self._save()
            while (outcome := self.live.outcome()) is None:
                mover = self.live.state.player
                self._take_turn()
                by_hand = mover in self.humans or self.live.state.player in self.humans
                if by_hand or self.saver.is_due(len(self.live.moves)):
                    self._save()
        except (EOFError, KeyboardInterrupt):
            self.terminal.print("\nYou left the game.")
            return False
        finally:
            self._save()
        self._show(self.viewer)
        self.terminal.print(plain(self._describe_outcome(outcome), "bold"))
        return True

    def _save(self) -> None:
        self.saver.save(*self._earlier, self.live.record())

    def _introduce(self) -> None:
        game, players = self.live.game, self.live.players
        seats = (
            f"{game.seat_name(seat)}: {'you' if seat == self.viewer else describe(player)}"
            for seat, player in enumerate(players)
        )
        self.terminal.print(plain(f"{title(game)}. {', '.join(seats)}.", "bold"))
        if self.humans:
            self.terminal.print("Type a move, or help.")

    def _take_turn(self) -> None:
        state = self.live.state
        if state.player not in self.humans:
            try:
                self._make(self.live.ask())
            except ForfeitError as error:
                self._announce(plain(f"{self.names[state.player]} cannot go on: {error}.", "red"))
                self.live.forfeit(state.player, str(error))
        elif _is_forced_pass(state):
            self._make(state.legal_moves()[0])
        else:
            self._switch_player(state.player)
            self._show(state.player)
            while not self._handle(self._read(state)):
                pass

    def _make(self, answer: Any) -> None:
        before = self.live.state
        self.live.make(answer)
        views = unwrapped(before).view(self.viewer), unwrapped(self.live.state).view(self.viewer)
        for line in self.screen.narrate(views[0], self.live.moves[-1], views[1]):
            self._announce(renderable(line))

    def _announce(self, line: RenderableType) -> None:
        self.terminal.print(line)
        if self._hot_seat:
            for missed in self._missed_lines.values():
                missed.append(line)

    def _switch_player(self, seat: int) -> None:
        """Wipe one person's secrets from the terminal before another sits down."""
        if self._hot_seat and seat != self._at_keyboard and prompt.at_keyboard():
            if self._at_keyboard is not None and self.terminal.is_terminal:
                self.terminal.clear()
                self.terminal.file.write(_ERASE_SCROLLBACK)
                for line in self._missed_lines[seat]:
                    self.terminal.print(line)
            prompt.ask(
                self.terminal, printable(f"{self.names[seat]}, press Enter to see your hand. ")
            )
            prompt.forget_typed_lines()
        self._at_keyboard = seat
        self._missed_lines[seat].clear()

    def _show(self, seat: int | None) -> None:
        state, moves = self.live.state, self.live.moves
        view = unwrapped(state).view(seat)
        self.terminal.print()
        self.terminal.print(renderable(self.screen.draw(view, moves[-1] if moves else None)))
        asking = seat == state.player and self.live.outcome() is None
        if asking and (advice := self.screen.advice(view, state.legal_moves())):
            self.terminal.print(renderable(advice))

    def _read(self, state: State[Any]) -> str:
        words = [*map(str, state.legal_moves()), *COMMANDS]
        return prompt.ask(
            self.terminal, printable(f"{state.game.seat_name(state.player)}> "), words
        )

    def _handle(self, line: str) -> bool:
        """Act on one typed line. Return whether the game has changed."""
        state = self.live.state
        match normalize(line):
            case "":
                pass
            case "help" | "?":
                commands = (f"{name:8} {meaning}" for name, meaning in COMMANDS.items())
                self.terminal.print("\n".join([self.screen.notation(), "", *commands]))
            case "rules":
                self.terminal.print(markdown(rules_text(state.game)))
            case "moves":
                self.terminal.print(plain("  ".join(map(str, state.legal_moves()))))
            case "hint":
                self._hint()
            case "undo":
                return self._undo()
            case "resign":
                self.live.concede(state.player, "resignation")
                return True
            case "quit" | "exit":
                raise EOFError
            case _:
                return self._try(line.strip())
        return False

    def _try(self, notation: str) -> bool:
        try:
            move = self.live.state.check_move(notation)
        except (IllegalMoveError, NotationError) as error:
            message = str(error)
            unreadable = isinstance(error, NotationError)
            advice = " Type help for more." if unreadable else ""
            self.terminal.print(plain(f"{message[0].upper()}{message[1:]}.{advice}", "red"))
            return False
        self._make(move)
        return True

    def _hint(self) -> None:
        game = self.live.game
        bot = make_player(adviser(game), game)
        try:
            self.terminal.print(plain(f"Try {self.live.ask(bot)}"))
        finally:
            close(bot)

    def _undo(self) -> bool:
        seat = self.live.state.player
        turns = [
            number
            for number, state in enumerate(self.live.record().states())
            if number < len(self.live.moves) and state.player == seat and not _is_forced_pass(state)
        ]
        if not turns:
            self.terminal.print("You have no move to take back.")
            return False
        self._announce(plain(f"{self.names[seat]} took back {self.live.moves[turns[-1]]}."))
        self.live.rewind(turns[-1])
        return True

    def _describe_outcome(self, outcome: Outcome) -> str:
        if outcome.reason == "move-limit":
            return f"The game was drawn at the limit of {self.live.max_moves:,} moves."
        if outcome.reason == "resignation":
            loser = self.names[self.live.state.player]
            return f"{loser} resigned. {who_won(outcome, self.names)}."
        return describe_outcome(self.live.game, outcome, self.names)
