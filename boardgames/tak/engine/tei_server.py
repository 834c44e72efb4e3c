"""The engine behind the Tak Engine Interface, the text protocol of Tak's tools."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile, pairwise
from math import inf
from threading import Event, Lock, Thread
from time import perf_counter

from boardgames import __version__
from boardgames.core.errors import BoardGamesError, NotationError
from boardgames.tak.engine._search import WIN
from boardgames.tak.engine.searcher import (
    MAX_DEPTH,
    NO_NODE_LIMIT,
    Limits,
    Searcher,
    SearcherCache,
    SearchResult,
)
from boardgames.tak.engine.tei_options import OPTIONS, game_with, parse_option
from boardgames.tak.engine.tinue_solver import TinueSolver
from boardgames.tak.engine.weights import shipped_network
from boardgames.tak.game import STONES, Tak
from boardgames.tak.moves import write_code
from boardgames.tak.state import TakState
from boardgames.tak.tps import read_tps

_COMMANDS = {"tei", "isready", "setoption", "teinewgame", "position", "go", "stop", "quit"}
_MIN_PROOF_NODES = 2_000


def _numbers(words: list[str]) -> dict[str, int]:
    """Each word that a whole number follows, with that number."""
    numbers = {}
    for name, text in pairwise(words):
        with suppress(ValueError):
            numbers[name.lower()] = max(-NO_NODE_LIMIT, min(int(text), NO_NODE_LIMIT))
    return numbers


class TEIServer:
    """Handles one command at a time. A search runs in a thread, so that `stop` is still read.

    `teinewgame size 6` chooses the newer dialect, PTN Ninja's, and `teinewgame 6` the older.
    """

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write, self._writing = write, Lock()
        self._options = {name: default for name, (default, _, _) in OPTIONS.items()}
        self._game_options: dict[str, int] = {}  # These last until the next game.
        self._size, self._is_new_dialect, self._is_setting_up = 5, False, False
        self._state: TakState | None = None
        self._earlier: list[int] = []
        self._searcher = SearcherCache()
        self._searching: Thread | None = None
        self._stop, self._endless = Event(), False

    def serve(self, lines: Iterable[str]) -> None:
        """Until `quit`. At the end of the input, a search with a limit may still finish."""
        try:
            for line in lines:
                words = list(dropwhile(lambda word: word not in _COMMANDS, line.split()))
                if words[:1] == ["quit"]:
                    return
                try:
                    self._handle(words)
                except BoardGamesError as error:
                    self._complain(str(error))
            self._finish()
        finally:
            self._stop.set()
            self._finish()

    def _send(self, line: str) -> None:
        with self._writing, suppress(BrokenPipeError):
            self._write(line)

    def _complain(self, reason: str) -> None:
        self._send(f"info {'error' if self._is_new_dialect else 'string error:'} {reason}")

    def _handle(self, words: list[str]) -> None:
        match words:
            case ["tei", *_]:
                self._introduce()
            case ["isready", *_]:
                self._send("readyok")
            case ["stop", *_]:
                self._stop.set()
            case ["setoption", "name", name, "value", value, *_]:
                self._set(*parse_option(name, value))
            case ["teinewgame", *_]:
                self._new_game(_numbers(words))
            case ["position", *rest]:
                self._set_position(rest)
            case ["go", *rest]:
                self._go(rest)

    def _introduce(self) -> None:
        self._send(f"id name boardgames {__version__}")
        self._send("id author the boardgames project")
        self._send(f"id version {__version__}")
        _, lowest, highest = OPTIONS["HalfKomi"]
        sizes, komis = (" ".join(map(str, each)) for each in (STONES, range(lowest, highest + 1)))
        self._send(f"size {sizes} halfkomi {komis}")
        for name, (value, low, high) in OPTIONS.items():
            self._send(f"option name {name} type spin default {value} min {low} max {high}")
        self._send("teiok")

    def _finish(self) -> None:
        if self._searching is not None:
            if self._endless:
                self._stop.set()
            self._searching.join()
            self._searching = None

    def _set(self, name: str, value: int) -> None:
        # PTN Ninja sets unusual reserves after `teinewgame`, and never sets them back.
        if self._is_setting_up and name.startswith(("Flats", "Caps")):
            self._game_options[name] = value
            self._state = None
            self._state = self._game(self._size).start()
            return
        self._options[name] = value
        self._game_options.pop(name, None)

    def _game(self, size: int) -> Tak:
        return game_with(size, self._options | self._game_options)

    def _searcher_for(self, game: Tak) -> Searcher:
        megabytes, threads = self._options["Hash"], self._options["Threads"]
        return self._searcher.of(game, shipped_network(game.size), megabytes, threads)

    def _new_game(self, numbers: dict[str, int]) -> None:
        self._finish()
        self._state, self._game_options, self._is_setting_up = None, {}, True
        self._is_new_dialect = "size" in numbers
        self._searcher.forget()
        self._size = numbers.get("size", numbers.get("teinewgame", self._size))
        if "halfkomi" in numbers:
            self._game_options = dict([parse_option("HalfKomi", str(numbers["halfkomi"]))])
        self._state, self._earlier = self._game(self._size).start(), []
        self._searcher_for(self._state.game)

    def _set_position(self, words: list[str]) -> None:
        self._state, self._is_setting_up, earlier = None, False, []
        split = words.index("moves") if "moves" in words else len(words)
        if words[:1] == ["tps"]:
            tps = " ".join(words[1:split])
            state = self._game(len(read_tps(tps).rows)).read_position(tps)
        elif words[:1] == ["startpos"]:
            state = self._game(self._size).start()
        else:
            raise NotationError("a position starts with startpos or tps")
        for move in words[split + 1 :]:
            earlier.append(state._board.hash_key())
            state = state.apply(move)
        self._state, self._earlier = state, earlier

    def _go(self, words: list[str]) -> None:
        self._finish()
        self._is_setting_up = False
        began, state, is_infinite = perf_counter(), self._state, "infinite" in words
        numbers = {} if is_infinite and self._is_new_dialect else _numbers(words)
        if state is None or state.is_terminal():
            self._complain("the game is over" if state else "no position is set")
            self._send(f"bestmove {'--' if self._is_new_dialect else 'none'}")
            return
        self._stop.clear()
        limits = Limits(
            depth=max(1, min(numbers.get("depth", MAX_DEPTH), MAX_DEPTH)),
            nodes=numbers.get("nodes", NO_NODE_LIMIT),
            seconds=0.98 * numbers.get("movetime", inf) / 1000,
            should_stop=self._stop.is_set,
        )
        clock, increment = (f"{'wb'[state.player]}{word}" for word in ("time", "inc"))
        if clock in numbers:
            limits = limits.on_clock(state, numbers[clock] / 1000, numbers.get(increment, 0) / 1000)
        limited = numbers.keys() & {"depth", "nodes", "movetime", clock}
        self._endless = is_infinite or not limited
        until_solved = not is_infinite and ("solved" in words or not limited)
        searcher = self._searcher_for(state.game)
        lines = self._options["MultiPV"]
        steps = searcher.deepen(state, limits, lines=lines, began=began, earlier=self._earlier)
        if until_solved:
            steps = _until_solved(steps, searcher, state)
        self._searching = Thread(target=self._report, args=(steps, searcher, began, is_infinite))
        self._searching.start()

    def _report(
        self, steps: Iterator[list[SearchResult]], searcher: Searcher, began: float, waits: bool
    ) -> None:
        is_ranked = self._options["MultiPV"] > 1
        for findings in steps:
            effort = f"time {round(1000 * (perf_counter() - began))} nodes {searcher.nodes}"
            for rank, result in enumerate(findings, 1):
                facts = f"depth {result.depth} " + f"multipv {rank} " * is_ranked + effort
                line = " ".join(map(write_code, result.codes))
                self._send(f"info {facts} {_score(result, self._is_new_dialect)} pv {line}")
        if waits:
            self._stop.wait()
        self._send(f"bestmove {write_code(findings[0].codes[0])}")


def _until_solved(
    steps: Generator[list[SearchResult], None, None], searcher: Searcher, state: TakState
) -> Generator[list[SearchResult], None, None]:
    """The search and the prover take turns, since the search can miss a road at any depth."""
    solver, search = TinueSolver(state), searcher.search
    for best, *others in steps:
        solver.limited(_MIN_PROOF_NODES + search.nodes, search.should_stop)
        if not best.ends_in and (road := solver.road(state)):
            others = [one for one in (best, *others) if one.codes[0] != road[0]._code][
                : len(others)
            ]
            best = SearchResult(WIN - len(road), [move._code for move in road], best.depth)
        yield [best, *others]
        if best.ends_in:
            steps.close()


def _score(result: SearchResult, is_new_dialect: bool) -> str:
    """racetrack drops a line with any score but `cp`. Other clients get that too."""
    centiflats = f"score cp {result.centiflats}"
    if not is_new_dialect:
        return centiflats
    ending = f"score solved {'win' if result.score > 0 else 'loss'} {result.ends_in} "
    wins = round(1000 * result.chance)
    return f"{ending if result.ends_in else ''}wdl {wins} 0 {1000 - wins} {centiflats}"
