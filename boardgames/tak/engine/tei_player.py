"""Another program as a player, through the Tak Engine Interface."""

import os
import shlex
import shutil
from functools import partial
from threading import RLock
from typing import Any, ClassVar

import attrs

from boardgames.core.configurable import Configurable, chosen_values
from boardgames.core.errors import BoardGamesError, ForfeitError, OptionError
from boardgames.core.messages import quote
from boardgames.core.player import Context
from boardgames.core.protocol import Game, View
from boardgames.options.domains import MAX_WORK, SECONDS, Integer, Text
from boardgames.options.fields import option_in
from boardgames.tak.engine.player import tak_state
from boardgames.tak.engine.tei_options import reserve_options
from boardgames.tak.engine.tei_process import EngineProcess
from boardgames.tak.game import Tak
from boardgames.tak.moves import TakMove
from boardgames.tak.state import TakState


def split_command(command: str, *, windows: bool = os.name == "nt") -> list[str]:
    """On Windows a backslash and an apostrophe are parts of paths, and only `"` quotes."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = list(lexer)
    except ValueError as error:
        raise OptionError(f"cannot read the command {quote(command)}: {error}") from None
    if not words:
        raise OptionError("say which program to run, as in tei:command=tiltak")
    return words


def _set_up_commands(game: Tak, offers: list[list[str]]) -> list[str]:
    """In the newer dialect if the engine has said which sizes it plays."""
    names = {words[2].lower(): words[2] for words in offers if words[1:2] == ["name"] and words[2:]}
    sizes, half_komi = [words for words in offers if words[0] == "size"], int(2 * game.komi)
    # Engines exit on an option that they do not know.
    reserves = reserve_options(game)
    if missing := [name for name in reserves if name.lower() not in names]:
        raise OptionError(f"the engine has no option {missing[0]}, so it needs standard reserves")
    settings = [f"setoption name {names[name.lower()]} value {n}" for name, n in reserves.items()]
    if sizes:
        _check_offered(game.size, half_komi, sizes)
        start = ["isready", f"teinewgame size {game.size} halfkomi {half_komi}"]
    elif "halfkomi" in names:
        start = [f"setoption name {names['halfkomi']} value {half_komi}", f"teinewgame {game.size}"]
    elif half_komi:
        raise ForfeitError("the engine has no option for komi")
    else:
        start = [f"teinewgame {game.size}"]
    return [*start, *settings, "isready"]


def _check_offered(size: int, half_komi: int, size_lines: list[list[str]]) -> None:
    parts = (" ".join(words).partition("halfkomi") for words in size_lines)
    offered = [komis.split() or ["0"] for sizes, _, komis in parts if str(size) in sizes.split()]
    if not offered:
        raise ForfeitError(f"the engine does not play on {size}x{size}")
    if not any(str(half_komi) in komis for komis in offered):
        raise ForfeitError(f"the engine does not play {size}x{size} with komi {half_komi / 2:g}")


@attrs.define(kw_only=True, repr=False, getstate_setstate=False)
class TEIPlayer(Configurable):
    """Runs an outside Tak engine. One that hangs, dies or answers nonsense forfeits.

    It gets the game's clock if there is one. With no clock and no limit, it gets a second a move.

    Attributes:
        command: The program and its arguments. No shell reads this.
        time: How many seconds it may think about a move.
        depth: How many plies it may look ahead.
        nodes: How many positions it may search.
        patience: How many seconds to wait for an answer, beyond its time.
    """

    name: ClassVar[str] = "tei"
    _runs_a_program: ClassVar[bool] = True

    command: str = option_in(Text(), "", "The program and its arguments.")
    time: float | None = option_in(SECONDS, None, "Seconds to think about a move.")
    depth: int | None = option_in(Integer(1, MAX_WORK, optional=True), None, "Plies to look ahead.")
    nodes: int | None = option_in(Integer(1, MAX_WORK, optional=True), None, "Positions to search.")
    patience: float = option_in(SECONDS, 10, "Seconds to wait beyond its time.")
    _program: EngineProcess | None = attrs.field(init=False, default=None, eq=False)
    _game: Game[Any] | None = attrs.field(init=False, default=None, eq=False)
    _lock: RLock = attrs.field(init=False, factory=RLock, eq=False)

    def __attrs_post_init__(self) -> None:
        if not shutil.which(program := split_command(self.command)[0]):
            raise OptionError(f"there is no program {quote(program)}")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **chosen_values(self)), ()

    def warm_up(self, game: Game[Any]) -> None:
        """Start the program for a game, unless it is running for this one."""
        with self._lock:
            if self._program is None or self._game != game:
                self._start(game)

    def _start(self, game: Game[Any]) -> None:
        self.close()
        if not isinstance(game, Tak) or game.opening != "swap":
            raise OptionError("TEI can tell an engine no rules but Tak's size, komi and reserves")
        self._program = program = EngineProcess(split_command(self.command))
        program.send("tei")
        *offers, _ = program.read_until("teiok", self.patience)
        for command in _set_up_commands(game, offers):
            program.send(command)
            if command == "isready":
                program.read_until("readyok", self.patience)
        self._game = game

    def choose(self, view: View[TakMove], context: Context | None = None) -> TakMove:
        """The engine's move. Threads that share this player take turns."""
        with self._lock:
            return self._choose(tak_state(view), context or Context())

    def _choose(self, state: TakState, context: Context) -> TakMove:
        try:
            self.warm_up(state.game)
            program = self._program
            assert program
            limits, seconds = self._limits(context)
            program.send(f"position tps {state.tps()}")
            program.send("go" + "".join(f" {name} {value}" for name, value in limits.items()))
            answer = program.read_until("bestmove", seconds + self.patience, context.stop)[-1]
            try:
                return state.check_move("".join(answer[1:2]))
            except BoardGamesError as error:
                raise ForfeitError(f"the engine's answer is wrong: {error}") from error
        except BaseException:
            self.close()  # A late answer would be mistaken for the answer to the next position.
            raise

    def _limits(self, context: Context) -> tuple[dict[str, int], float]:
        """The time comes first, since some engines obey only the first limit."""
        limits = {name: n for name, n in (("depth", self.depth), ("nodes", self.nodes)) if n}
        if context.clock is not None and self.time is None:
            # A player is told only its own clock, which stands in for the opponent's.
            clock, increment = max(round(1000 * context.clock), 1), round(1000 * context.increment)
            timing = {"wtime": clock, "btime": clock, "winc": increment, "binc": increment}
            return timing | limits, context.clock
        if limits and self.time is None:
            return limits, 0
        seconds = self.time or 1
        return {"movetime": max(round(1000 * seconds), 1)} | limits, seconds

    def close(self) -> None:
        """End the program."""
        if self._program is not None:
            self._program.close()
        self._program = self._game = None
