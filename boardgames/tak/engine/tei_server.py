"""The engine behind the Tak Engine Interface, the text protocol of Tak's tools."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import dropwhile, pairwise
from math import inf
from threading import Event, Lock, Thread
from time import perf_counter

from boardgames import __version__
from boardgames.core.errors import BoardGamesError, NotationError
from boardgames.core.messages import quote
from boardgames.options.domains import Integer
from boardgames.options.fields import Option
from boardgames.tak.engine.searcher import (
    MAX_DEPTH,
    NO_NODE_LIMIT,
    TABLE_MEGABYTES,
    Limits,
    Searcher,
    SearcherCache,
    SearchResult,
)
from boardgames.tak.engine.weights import shipped_network
from boardgames.tak.game import Tak, from_tps
from boardgames.tak.moves import write_code
from boardgames.tak.state import TakState

# Each option's default, lowest and highest value.
_OPTIONS = {"HalfKomi": (0, -128, 128), "Hash": (TABLE_MEGABYTES, 1, 16_384), "MultiPV": (1, 1, 32)}
_COMMANDS = {"tei", "isready", "setoption", "teinewgame", "position", "go", "stop", "quit"}
_NO_MOVE = "bestmove none"


def _numbers(words: list[str]) -> dict[str, int]:
    """Each word that a whole number follows, with that number."""
    numbers = {}
    for name, text in pairwise(words):
        with suppress(ValueError):
            numbers[name.lower()] = max(-NO_NODE_LIMIT, min(int(text), NO_NODE_LIMIT))
    return numbers


class TEIServer:
    """Handles one command at a time. A search runs in a thread, so that `stop` is still read."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write, self._writing = write, Lock()
        self._options = {name: default for name, (default, _, _) in _OPTIONS.items()}
        self._size = 5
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
                    self._send(f"info string error: {error}")
            self._finish()
        finally:
            self._stop.set()
            self._finish()

    def _send(self, line: str) -> None:
        with self._writing, suppress(BrokenPipeError):
            self._write(line)

    def _handle(self, words: list[str]) -> None:
        match words:
            case ["tei", *_]:
                self._send(f"id name boardgames {__version__}")
                self._send("id author the boardgames project")
                for name, (value, low, high) in _OPTIONS.items():
                    self._send(f"option name {name} type spin default {value} min {low} max {high}")
                self._send("teiok")
            case ["isready", *_]:
                self._send("readyok")
            case ["stop", *_]:
                self._stop.set()
            case ["setoption", "name", name, "value", value, *_]:
                self._set(name, value)
            case ["teinewgame", *_]:
                self._new_game(_numbers(words))
            case ["position", *rest]:
                self._set_position(rest)
            case ["go", *rest]:
                self._go(rest)

    def _finish(self) -> None:
        if self._searching is not None:
            if self._endless:
                self._stop.set()
            self._searching.join()
            self._searching = None

    def _set(self, typed: str, value: str) -> None:
        name = next((name for name in _OPTIONS if name.lower() == typed.lower()), None)
        if name is None:
            raise NotationError(f"there is no option {quote(typed)}")
        self._options[name] = Option(name, Integer(*_OPTIONS[name][1:])).parse(value)
        if name == "Hash":
            self._searcher.forget()

    def _game(self) -> Tak:
        return Tak(size=self._size, komi=self._options["HalfKomi"] / 2)

    def _searcher_for(self, game: Tak) -> Searcher:
        return self._searcher.of(game, shipped_network(game.size), self._options["Hash"])

    def _new_game(self, numbers: dict[str, int]) -> None:
        self._finish()
        self._state = None
        self._searcher.forget()
        if "halfkomi" in numbers:
            self._set("HalfKomi", str(numbers["halfkomi"]))
        self._size = numbers.get("size", numbers.get("teinewgame", self._size))
        self._state, self._earlier = self._game().start(), []
        self._searcher_for(self._state.game)

    def _set_position(self, words: list[str]) -> None:
        self._state, earlier = None, []
        split = words.index("moves") if "moves" in words else len(words)
        if words[:1] == ["tps"]:
            state = from_tps(" ".join(words[1:split]), komi=self._options["HalfKomi"] / 2)
        elif words[:1] == ["startpos"]:
            state = self._game().start()
        else:
            raise NotationError("a position starts with startpos or tps")
        for move in words[split + 1 :]:
            earlier.append(state._board.hash_key())
            state = state.apply(move)
        self._state, self._earlier = state, earlier

    def _go(self, words: list[str]) -> None:
        self._finish()
        began, state, numbers = perf_counter(), self._state, _numbers(words)
        if state is None or state.is_terminal():
            cause = "the game is over" if state else "no position is set"
            self._send(f"info string error: {cause}")
            self._send(_NO_MOVE)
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
        self._endless = "infinite" in words or not limited
        searcher = self._searcher_for(state.game)
        arguments = searcher, state, limits, began, self._earlier
        self._searching = Thread(target=self._search, args=arguments)
        self._searching.start()

    def _search(
        self, searcher: Searcher, state: TakState, limits: Limits, began: float, earlier: list[int]
    ) -> None:
        lines = self._options["MultiPV"]
        for findings in searcher.deepen(state, limits, lines=lines, began=began, earlier=earlier):
            effort = f"time {round(1000 * (perf_counter() - began))} nodes {searcher.search.nodes}"
            for rank, result in enumerate(findings, 1):
                self._send(_info(result, f"multipv {rank} " * (lines > 1) + effort))
        if self._endless:
            self._stop.wait()
        self._send(f"bestmove {write_code(findings[0].codes[0])}")


def _info(result: SearchResult, effort: str) -> str:
    line = " ".join(map(write_code, result.codes))
    return f"info depth {result.depth} {effort} score cp {result.centiflats} pv {line}"
