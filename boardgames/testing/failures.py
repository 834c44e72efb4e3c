"""A failure as its user reads it: what is wrong, the position, and a program that shows it."""

import sys
import textwrap
import traceback
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import attrs

from boardgames.core.configurable import chosen_values
from boardgames.core.errors import BoardGamesError
from boardgames.core.messages import counted, describe_error
from boardgames.core.protocol import Game, State
from boardgames.core.variant import Variant
from boardgames.options.registry import name_of
from boardgames.testing.report import CheckReport
from boardgames.testing.trace import Failure

STRICT = "strict"
_WIDTH = 79


class LawError(BoardGamesError, AssertionError):
    """A game broke a law, or a strict check has warnings. The message ends with code that shows it.

    Attributes:
        law: The name of the law, invariant or transition. For warnings it is `"strict"`.
        problem: What went wrong.
        game: The game, with its options.
        seed: The seed that it was started with.
        moves: The moves that lead to the fault, in notation.
        code: A program that raises this error.
        board: The position at the fault, as text. For a transition, the one before it too.
        report (CheckReport | None): What was covered, if all games were played to their end.
    """

    def __init__(
        self,
        law: str,
        problem: str,
        game: Game[Any],
        seed: int,
        moves: tuple[str, ...],
        code: str,
        board: str = "",
        summary: str = "",
        report: CheckReport | None = None,
    ) -> None:
        super().__init__(law, problem, game, seed, moves, code, board, summary, report)
        self.law, self.problem, self.game = law, problem, game
        self.seed, self.moves, self.code = seed, moves, code
        self.board, self._summary, self.report = board, summary, report

    def __str__(self) -> str:
        when = f"after {counted(len(self.moves), 'move')}" if self.moves else "at the start"
        heading = f"{self.law} is broken {when}: {self.problem}"
        parts = [
            self.problem if self.law == STRICT else heading,
            self._summary and f"What must hold: {self._summary}",
            self.board,
            f"This program shows it again:\n\n{self.code}",
        ]
        return "\n\n".join(filter(None, parts))


def law_error(failure: Failure) -> LawError:
    law, moves, program = failure.law, tuple(map(str, failure.moves)), _Program(failure.game)
    arguments = ["moves", f"seed={failure.seed}"]
    if law.argument:
        name = program.imported(law.function) if hasattr(law.function, "__name__") else ""
        arguments.append(f"{law.argument}=[{name if name.isidentifier() else '...'}]")
    code = program.text("check_moves", arguments, moves)
    problem, board = _problem(failure.cause), _board(failure, moves)
    return LawError(law.name, problem, failure.game, failure.seed, moves, code, board, law.summary)


def idle_error(start: State[Any], seed: int, problem: str, report: CheckReport) -> LawError:
    code, board = _Program(start.game).text("check_game", []), f"The position:\n{start}"
    summary = "Some game has a move, or else the check has tried nothing."
    return LawError("a_move_is_made", problem, start.game, seed, (), code, board, summary, report)


def strict_error(game: Game[Any], report: CheckReport, settings: dict[str, Any]) -> LawError:
    listed = "".join(f"\n- {warning}" for warning in report.warnings)
    problem = f"The check is strict, and has {counted(len(report.warnings), 'warning')}:{listed}"
    arguments = [f"{name}={value}" for name, value in settings.items()]
    code = _Program(game).text("check_game", [*arguments, "strict=True"])
    return LawError(STRICT, problem, game, settings["seed"], (), code, report=report)


def _problem(cause: Exception) -> str:
    if not isinstance(cause, AssertionError):
        return describe_error(cause)
    return (
        str(cause) or f"`{traceback.extract_tb(cause.__traceback__)[-1].line or 'assert'}` failed"
    )


def _board(failure: Failure, moves: Sequence[str]) -> str:
    titles = [f"The position after {moves[-1]}:" if moves else "The position:"]
    if failure.law.argument == "transitions":
        titles.insert(0, f"The position before {moves[-1]}:")
    shown = []
    for title, state in zip(titles, failure.last_states[-len(titles) :], strict=False):
        with suppress(Exception):  # The game is broken, so it may raise anything.
            shown.append(f"{title}\n{state}")
    return "\n\n".join(shown)


@attrs.define
class _Program:
    game: Game[Any]
    imports: set[str] = attrs.Factory(set)

    def text(self, function: str, arguments: list[str], moves: Sequence[str] | None = None) -> str:
        self.imports.add(f"from boardgames.testing import {function}")
        lines = [f"game = {self._source(self.game)}"]
        if moves is not None:
            # A space inside a move must not become a line break.
            listed = ", ".join(repr(move).replace(" ", "\0") for move in moves)
            wrapped = textwrap.fill(
                f"moves = [{listed}]",
                _WIDTH,
                subsequent_indent=" " * 9,
                break_long_words=False,
                break_on_hyphens=False,
            )
            lines.append(wrapped.replace("\0", " "))
        call = f"{function}({', '.join(['game', *arguments])})"
        return "\n".join([*sorted(self.imports), "", *lines, call])

    def _source(self, game: Game[Any]) -> str:
        if ":" not in name_of(game) and not isinstance(game, Variant):
            self.imports.add("import boardgames as bg")
            options = "".join(f", {key}={value!r}" for key, value in chosen_values(game).items())
            return f"bg.load({name_of(game)!r}{options})"
        arguments = [
            f"{name}={self._source(value) if isinstance(value, Game) else repr(value)}"
            for name, value in chosen_values(game).items()
        ]
        return f"{self.imported(type(game))}({', '.join(arguments)})"

    def imported(self, definition: Any) -> str:
        """A class's or function's name. It gets an import if it can have one."""
        module, name = definition.__module__, str(definition.__name__)
        if module != "__main__" and getattr(sys.modules.get(module), name, None) is definition:
            self.imports.add(f"from {module} import {name}")
        return name
