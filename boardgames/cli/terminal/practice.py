"""Exercises at the prompt."""

from collections import Counter
from typing import Any

from rich.console import Console

from boardgames.analysis import Analyst
from boardgames.analysis.practice import Exercise, answer_to, attempt, task_in_words
from boardgames.cli.terminal import prompt
from boardgames.cli.terminal.display import Display
from boardgames.core.errors import IllegalMoveError, NotationError
from boardgames.core.messages import as_sentence
from boardgames.core.protocol import State, normalize, seat_names
from boardgames.records.cursor import Cursor
from boardgames.render.console import plain, printable

SOLVED, SHOWN, SKIPPED = "solved", "shown", "skipped"
_COMMANDS = {
    "help": "show this",
    "moves": "list your legal moves",
    "hint": "show the next move",
    "answer": "show the answer",
    "skip": "go to the next one",
    "quit": "leave",
}


class Trainer:
    """Sets one exercise after another.

    Attributes:
        results: How many ended in each way.
    """

    def __init__(self, terminal: Console) -> None:
        self._terminal, self.results = terminal, Counter[str]()

    def run(self, heading: str, analyst: Analyst, start: Cursor, exercise: Exercise) -> None:
        """Raises `EOFError` if the person leaves."""
        names = seat_names(analyst.game)
        self._analyst, self._exercise, self._had_hint = analyst, exercise, False
        self._display = Display(analyst.game, names)
        state = start.state
        place = self._display.place(state)
        self._terminal.print(
            plain(f"\n{heading}, move {place[0] if place else start.at + 1}", "bold")
        )
        self._draw(state, start.moves[-1] if start.moves else None)
        self._terminal.print(plain(task_in_words(analyst, state, exercise), "bold"))
        if not self.results:
            self._terminal.print("Type a move, or answer, skip or help.")
        step: State[Any] | str = state
        while isinstance(step, State):
            words = [*map(str, step.legal_moves()), *_COMMANDS]
            line = prompt.ask(self._terminal, printable(f"{names[step.player]}> "), words)
            step = self._handle(step, line)
        self.results[step] += 1

    def _draw(self, state: State[Any], last_move: Any) -> None:
        self._terminal.print(self._display.draw(state, state.player, last_move))

    def _handle(self, state: State[Any], line: str) -> State[Any] | str:
        """The state to go on in, or how the exercise ended."""
        say = self._terminal.print
        match normalize(line):
            case word if word in map(str, state.legal_moves()):  # Even if a command has its name.
                return self._try(state, line)
            case "":
                pass
            case "help" | "?":
                commands = (f"{name:8} {meaning}" for name, meaning in _COMMANDS.items())
                say(plain("\n".join([self._display.notation(state), "", *commands])))
            case "moves":
                say(plain("  ".join(map(str, state.legal_moves()))))
            case "hint":
                say(plain(f"Try {answer_to(self._analyst, state, self._exercise)[0]}"))
                self._had_hint = True
            case "answer":
                moves = answer_to(self._analyst, state, self._exercise)
                say(plain(f"The answer: {self._display.line(state, moves)}"))
                return SHOWN
            case "skip" | "next":
                return SKIPPED
            case "quit" | "exit":
                raise EOFError
            case _:
                return self._try(state, line)
        return state

    def _try(self, state: State[Any], line: str) -> State[Any] | str:
        say = self._terminal.print
        try:
            move = state.check_move(line.strip())
        except (IllegalMoveError, NotationError) as error:
            say(plain(as_sentence(error), "red"))
            return state
        feedback = attempt(self._analyst, state, move, self._exercise)
        if not feedback.is_right:
            say(plain(f"{feedback.words} Try again.", "red"))
            return state
        for last in (move, *feedback.replies):
            state = state.apply_unchecked(last)
        self._draw(state, last)
        say(plain(feedback.words, "green"))
        return (SHOWN if self._had_hint else SOLVED) if feedback.is_done else state
