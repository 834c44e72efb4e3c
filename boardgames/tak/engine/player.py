"""The engine as a player."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from os import PathLike
from os.path import expanduser
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any, ClassVar, NamedTuple

import attrs

from boardgames.core.chance import next_seed, pick
from boardgames.core.configurable import Configurable, chosen_values
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.core.player import Context
from boardgames.core.protocol import Game, View
from boardgames.core.seating import base_view
from boardgames.core.variant import Variant, unwrapped
from boardgames.options.domains import SECONDS, FilePath, Integer
from boardgames.options.fields import option, option_in
from boardgames.options.players import ReadsFiles, check_can_play
from boardgames.players.common import moves_to_choose_from
from boardgames.records.source import RecordError
from boardgames.tak import COMPILED
from boardgames.tak.engine._network import Network
from boardgames.tak.engine.parallel import MAX_THREADS
from boardgames.tak.engine.searcher import (
    MAX_DEPTH,
    MEGABYTE,
    NO_NODE_LIMIT,
    TABLE_MEGABYTES,
    Limits,
    Searcher,
    SearcherCache,
    wins,
)
from boardgames.tak.engine.weights import pack, read_network, shipped_network, unpack
from boardgames.tak.game import Tak
from boardgames.tak.moves import TakMove, move_table
from boardgames.tak.state import TakState


class _Level(NamedTuple):
    depth: int
    nodes: int
    noise: int = 0
    random_share: float = 0  # The share of moves that are random flat placements.


_LEVELS = {
    1: _Level(1, 20_000, 780, 0.48),
    2: _Level(1, 20_000, 600, 0.3),
    3: _Level(1, 20_000, 390, 0.16),
    4: _Level(2, 20_000, 330, 0.06),
    5: _Level(3, 20_000, 335),
    6: _Level(MAX_DEPTH, 320, 70),
    7: _Level(MAX_DEPTH, 750),
    8: _Level(MAX_DEPTH, 1_900),
    9: _Level(MAX_DEPTH, 40_000),
    10: _Level(MAX_DEPTH, 600_000),
}
_DEFAULT_LEVEL = 3
_UNLIMITED = _Level(MAX_DEPTH, NO_NODE_LIMIT)
# A little noise in the first plies lets the seed vary the games.
_OPENING_PLIES, _OPENING_NOISE = 8, 12


def tak_state(view: View[Any]) -> TakState:
    if not isinstance(view, View):
        raise OptionError(f"this needs a state, as from_tps gives, not {quote(view)}")
    if not isinstance(view, TakState):
        moves_to_choose_from(view)
        advice = ""
        if isinstance(view.game, Variant):
            advice = ", since it knows no variant's rules. For a move, ask a bot with best_move"
        raise OptionError(f"this needs a position of Tak itself, not of {quote(view.game)}{advice}")
    if view._board.ending() and not view.is_terminal():
        raise OptionError("the engine cannot play on past an ending; use minimax or mcts")
    return view


@attrs.define
class _Memory:
    """What one search leaves for the next."""

    searchers: SearcherCache = attrs.Factory(SearcherCache)
    earlier: list[int] = attrs.Factory(list)
    last_ply: int = 0


@attrs.define(kw_only=True, repr=False, getstate_setstate=False)
class EnginePlayer(Configurable, ReadsFiles):
    """Tak's strongest bot: selective search, with a network on the sizes that have one.

    With a limit or a clock and no level, it plays at full strength. With none of these it plays
    at level 3. It keeps its tables between moves. Threads may share it, and each search that runs
    at the same time gets tables of its own.

    In a variant that only forbids moves it picks among the allowed ones, but looks ahead by Tak's
    own rules.

    Attributes:
        level: From 1, for a beginner, to 10.
        time: How many seconds to think about a move.
        depth: How many plies to look ahead, along the main line.
        nodes: How many moves to try.
        table: The megabytes for remembering positions.
        network: A network file for the board's size, in place of the shipped one. It is read once.
        threads: How many threads search together. They share the table and the `nodes`. With more
            than one, the move depends on their timing.
    """

    name: ClassVar[str] = "engine"

    level: int | None = option_in(Integer(1, 10, optional=True), None, "How well to play.")
    time: float | None = option_in(SECONDS, None, "Seconds to think about a move.")
    depth: int | None = option_in(
        Integer(1, MAX_DEPTH, optional=True), None, "Plies to look ahead."
    )
    nodes: int | None = option_in(Integer(1, NO_NODE_LIMIT, optional=True), None, "Moves to try.")
    table: int = option(TABLE_MEGABYTES, "Megabytes for the table.", between=(1, 16_384))
    network: str | PathLike[str] | None = option_in(FilePath(), None, "A network to play with.")
    threads: int = option(1, "Threads that search together.", between=(1, MAX_THREADS))
    _files: dict[object, bytes] = attrs.field(init=False, factory=dict, eq=False)
    _idle: list[_Memory] = attrs.field(init=False, factory=list, eq=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **chosen_values(self)), (), (None, {"_files": dict(self._files)})

    def choose(self, view: View[TakMove], context: Context | None = None) -> TakMove:
        """The best move found. On one thread and with no time or clock, the context fixes it."""
        began, context = perf_counter(), context or Context(Random(0))
        is_variant = isinstance(view, View) and isinstance(view.game, Variant)
        if is_variant:
            check_can_play(EnginePlayer.name, view.game)
        state, moves = tak_state(base_view(view)), moves_to_choose_from(view)
        level, limits = self._plan(state, context)
        if is_variant:
            limits = attrs.evolve(limits, root_moves=moves)
        flats = [move for move in moves if move.piece == "flat"]
        if flats and context.rng.random() < level.random_share:
            return next((m for m in moves if wins(state, m)), pick(flats, context.rng))
        with self._memory() as memory:
            return self._search(state, context, memory, level, limits, began)

    def _file_contents(self, game: object) -> bytes:
        if self.network is None or not isinstance(game := unwrapped(game), Tak):
            return b""
        if (key := (self.network, game.size)) not in self._files:
            try:
                self._files[key] = pack(read_network(Path(expanduser(self.network)), game.size))  # noqa: PTH111
            except RecordError as error:
                raise OptionError(str(error)) from None
        return self._files[key]

    def _network_for(self, game: Tak) -> Network | None:
        packed = self._file_contents(game)
        return unpack(packed) if packed else shipped_network(game.size)

    @contextmanager
    def _memory(self) -> Iterator[_Memory]:
        try:
            memory = self._idle.pop()  # Atomic, so no two threads get the same one.
        except IndexError:
            memory = _Memory()
        yield memory
        self._idle.append(memory)

    def _search(
        self,
        state: TakState,
        context: Context,
        memory: _Memory,
        level: _Level,
        limits: Limits,
        began: float,
    ) -> TakMove:
        network = self._network_for(state.game)
        if limits.nodes < NO_NODE_LIMIT or (self.time is None and context.clock is None):
            # A fresh table makes the move depend on the position alone.
            size = min(16 * limits.nodes, 4**limits.depth * 1024, self.table * MEGABYTE)
            searcher = Searcher(state.game, network, size, self.threads)
        else:
            searcher = memory.searchers.of(state.game, network, self.table, self.threads)
        noise = max(level.noise, _OPENING_NOISE * (state.ply < _OPENING_PLIES))
        searcher.add_noise(noise, next_seed(context.rng))
        if state.ply != memory.last_ply + 2:
            memory.earlier.clear()
        *_, (best,) = searcher.deepen(state, limits, began=began, earlier=memory.earlier)
        move: TakMove = move_table(state.game.size).move(best.codes[0])
        memory.earlier += [state._board.hash_key(), state.apply(move)._board.hash_key()]
        memory.last_ply = state.ply
        return move

    def _plan(self, state: TakState, context: Context) -> tuple[_Level, Limits]:
        limited = any(
            limit is not None for limit in (self.time, self.depth, self.nodes, context.clock)
        )
        number = self.level or (None if limited else _DEFAULT_LEVEL)
        level = _LEVELS[number] if number else _UNLIMITED
        if number == max(_LEVELS) and limited:
            level = _UNLIMITED
        # Interpreted, a level's nodes would take minutes.
        seconds = self.time or (0.8 * max(number - 4, 1) if number and not COMPILED else inf)
        limits = Limits(
            depth=min(level.depth, self.depth or MAX_DEPTH),
            nodes=min(level.nodes, self.nodes or NO_NODE_LIMIT),
            seconds=seconds,
            should_stop=context.stop.is_set,
        )
        if context.clock is not None:
            limits = limits.on_clock(state, context.clock, context.increment)
        return level, limits

    def warm_up(self, game: Game[Any]) -> None:
        """Make the tables before a clock starts."""
        if isinstance(game := unwrapped(game), Tak):
            with self._memory() as memory:
                memory.searchers.of(game, self._network_for(game), self.table, self.threads)

    def close(self) -> None:
        """Free the tables."""
        self._idle.clear()
