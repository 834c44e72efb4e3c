"""Running a game in the terminal, for any mix of people and bots."""

from collections.abc import Sequence
from itertools import islice
from math import ceil
from typing import Any

from rich.console import Console, RenderableType

from boardgames.cli.saves import Saver
from boardgames.cli.terminal import prompt
from boardgames.cli.terminal.display import Display
from boardgames.core.bot_runner import OUT_OF_TIME
from boardgames.core.errors import BoardGamesError, IllegalMoveError, NotationError
from boardgames.core.messages import as_sentence
from boardgames.core.player import failure_cause
from boardgames.core.protocol import Game, State, hides_something, normalize, seat_names
from boardgames.frontends import position_word
from boardgames.live import LiveGame, best_move, is_forced_pass
from boardgames.options.players import HUMAN, adviser, is_human
from boardgames.records.record import Record
from boardgames.render.console import console, markdown, plain, printable, title
from boardgames.render.wording import (
    describe_forfeit,
    describe_outcome,
    numbered,
    rules_text,
    who_won,
)

COMMANDS = {
    "help": "show this",
    "rules": "show the rules",
    "moves": "list your legal moves",
    "hint": "ask a bot what it would play",
    "undo": "go back to your previous turn",
    "resign": "give up the game",
    "quit": "leave",
}
_LAST_MOVES = 6
_ERASE_SCROLLBACK = "\x1b[3J"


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
        self.humans = [seat for seat, player in enumerate(live.players) if is_human(player)]
        self.names = seat_names(game)
        # With one person at the table, the screen may show all that this person knows.
        self.viewer = self.humans[0] if len(self.humans) == 1 else None
        if self.viewer is not None:
            self.names[self.viewer] = "You"
        self.display = Display(game, self.names)
        self._hot_seat = game.has_secrets and len(self.humans) > 1
        self._at_keyboard: int | None = None
        self._missed_lines: dict[int, list[RenderableType]] = {seat: [] for seat in self.humans}
        self._moves = list(live.record.moves)
        self._places = list(map(self.display.place, islice(live.record.states(), len(self._moves))))
        self._commands = dict(COMMANDS)
        if not hides_something(game) and type(game).write_position is not Game.write_position:
            self._commands[position_word(game)] = "show the position as one line of text"

    def run(self) -> bool:
        """Play until the game ends or the person leaves. Return whether it ended."""
        live = self.live
        self._introduce()
        try:
            with prompt.while_suspended(live.paused):
                self._save()
                while live.outcome is None:
                    mover = live.state.player
                    self._take_turn()
                    by_hand = mover in self.humans or live.state.player in self.humans
                    if by_hand or self.saver.is_due(len(self._moves)):
                        self._save()
        except (EOFError, KeyboardInterrupt):
            if live.outcome is None:
                self.terminal.print("\nYou left the game.")
                return False
        finally:
            self._save()
        self._show(self.viewer)
        self._show_outcome()
        return True

    def _save(self) -> None:
        with self.live.paused():
            self.saver.save(*self._earlier, self.live.record)

    def _introduce(self) -> None:
        game = self.live.game
        seats = (
            f"{game.seat_name(seat)}: {'you' if seat == self.viewer else name or HUMAN}"
            for seat, name in enumerate(self.live.record.players)
        )
        self.terminal.print(plain(f"{title(game)}. {', '.join(seats)}.", "bold"))
        if self.humans:
            self.terminal.print("Type a move, or help.")

    def _take_turn(self) -> None:
        state = self.live.state
        if state.player not in self.humans:
            for move in self.live.run_bots(1):
                self._narrate(state, move)
        elif is_forced_pass(state):
            self._try(str(state.legal_moves()[0]))
        else:
            with self.live.paused():
                self._switch_player(state.player)
                self._show(state.player)
            is_done = False
            while not is_done:
                line = self._read(state)
                is_done = self.live.outcome is not None or self._handle(line)

    def _narrate(self, before: State[Any], move: Any) -> None:
        self._moves.append(move)
        self._places.append(self.display.place(before))
        for line in self.display.narrate(before, move, self.live.state, self.viewer):
            self._announce(line)
        if not self.humans and self.live.outcome is None:
            self._show_clocks()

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
        state, moves = self.live.state, self._moves
        self.terminal.print()
        self.terminal.print(self.display.draw(state, seat, moves[-1] if moves else None))
        self._show_last_moves()
        self._show_clocks()
        if seat == state.player and self.live.outcome is None:
            for line in self.display.advice(state):
                self.terminal.print(line)

    def _show_last_moves(self) -> None:
        """Where something is hidden, the notation says less than the narration did."""
        if hides_something(self.live.game):
            return
        place, recent = self.display.place(self.live.state), slice(-_LAST_MOVES, None)
        number = f"Move {place[0] if place else len(self._moves) + 1}" * (not self.live.outcome)
        if last := numbered(self._moves[recent], self._places[recent]):
            number += f", after {last}" if number else f"The end: {last}"
        self.terminal.print(plain(number))

    def _show_clocks(self) -> None:
        if self.live.time_left(0) is not None:
            names = enumerate(seat_names(self.live.game))
            times = (f"{name} {self._time_of(seat)}" for seat, name in names)
            self.terminal.print(plain(f"Clocks: {', '.join(times)}"))

    def _time_of(self, seat: int) -> str:
        minutes, seconds = divmod(ceil(self.live.time_left(seat) or 0), 60)
        return f"{minutes}:{seconds:02}"

    def _read(self, state: State[Any]) -> str:
        """One typed line; or, under a clock, an empty one as soon as the time is up."""
        words, seat = [*map(str, state.legal_moves()), *self._commands], state.player
        name, live = printable(state.game.seat_name(seat)), self.live
        if live.time_left(seat) is None:
            return prompt.ask(self.terminal, f"{name}> ", words)
        width = len(self._time_of(seat))

        def question() -> str | None:
            return f"{name} {self._time_of(seat):>{width}}> " if live.time_left(seat) else None

        return prompt.ask_until(self.terminal, question, words)

    def _handle(self, line: str) -> bool:
        """Act on one typed line. Return whether the game has changed."""
        state = self.live.state
        match normalize(line):
            case word if word in map(str, state.legal_moves()):  # Even if a command has its name.
                return self._try(line.strip())
            case "":
                pass
            case "help" | "?":
                commands = (f"{name:8} {meaning}" for name, meaning in self._commands.items())
                self.terminal.print(plain("\n".join([self.display.notation(state), "", *commands])))
            case "rules":
                self.terminal.print(markdown(rules_text(state.game)))
            case "moves":
                self.terminal.print(plain("  ".join(map(str, state.legal_moves()))))
            case word if word in self._commands.keys() - COMMANDS:
                self._show_position()
            case "hint":
                self._hint()
            case "undo":
                return self._undo()
            case "resign":
                self.live.resign(state.player)
                return True
            case "quit" | "exit":
                raise EOFError
            case _:
                return self._try(line.strip())
        return False

    def _try(self, notation: str) -> bool:
        before = self.live.state
        try:
            move = self.live.play(notation)
        except (IllegalMoveError, NotationError) as error:
            unreadable = isinstance(error, NotationError)
            advice = " Type help for more." if unreadable else ""
            self.terminal.print(plain(as_sentence(error) + advice, "red"))
            return self.live.outcome is not None
        self._narrate(before, move)
        return True

    def _show_position(self) -> None:
        try:
            text = plain(self.live.game.write_position(self.live.state))
        except BoardGamesError as error:
            text = plain(as_sentence(error), "red")
        self.terminal.print(text, soft_wrap=True)

    def _hint(self) -> None:
        spec = adviser(self.live.game)
        try:
            hint = plain(f"Try {best_move(self.live.state, spec, seed=len(self._moves))}")
        except BaseException as error:
            hint = plain(f"{spec} has no hint: {failure_cause(error)}", "red")
        self.terminal.print(hint)

    def _undo(self) -> bool:
        seat = self.live.state.player
        try:
            taken_back = self.live.undo(seat)
        except BoardGamesError:
            self.terminal.print("You have no move to take back.")
            return False
        del self._moves[-len(taken_back) :], self._places[-len(taken_back) :]
        self._announce(plain(f"{self.names[seat]} took back {taken_back[0]}."))
        return True

    def _show_outcome(self) -> None:
        record, mover = self.live.record, self.live.state.player
        assert record.outcome
        outcome, words = record.outcome, describe_outcome(record.game, record.outcome, self.names)
        if outcome.reason == "move-limit":
            words = f"The game was drawn at the limit of {len(record.moves):,} moves."
        elif outcome.reason == "resignation":
            words = f"{self.names[mover]} resigned. {who_won(outcome, self.names)}."
        elif outcome.reason == "forfeit" and mover in self.humans:
            words = f"{self.names[mover]} {OUT_OF_TIME}. {who_won(outcome, self.names)}."
        elif message := describe_forfeit(record):
            # With --json the console may be quiet, and this must still be seen.
            terminal = console(stderr=True) if self.terminal.quiet else self.terminal
            terminal.print(plain(message, "red"), soft_wrap=True)
        self.terminal.print(plain(words, "bold"))
