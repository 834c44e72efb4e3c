"""The files of one board size's generations. Each is written whole or not at all."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import NamedTuple, TypeVar

import attrs

from boardgames.records.atomic import try_lock, write_atomically
from boardgames.records.source import RecordError
from boardgames.tak.engine._network import Network
from boardgames.tak.engine.training.shards import ShardInfo, shard_info
from boardgames.tak.engine.weights import pack, read_network

_GENERATION = re.compile(r"([0-9]{3,})(\.weights|\.jsonl)?")


class FitReport(NamedTuple):
    """The losses are on held-out games, before and after the fit."""

    positions: int
    loss_before: float
    loss: float
    quantization_error: float


class GateReport(NamedTuple):
    """The test against the last network kept; after a pass, the lead over the starting one.

    A margin is half a 95% interval.
    """

    games: int
    elo: float
    margin: float
    llr: float
    verdict: str | None
    rating: float | None = None
    rating_margin: float = 0


Report = TypeVar("Report", FitReport, GateReport)


@attrs.frozen
class Generation:
    """Self-play, a network fitted to it, and its test. Number 0 is only the starting network."""

    root: Path
    number: int

    @property
    def folder(self) -> Path:
        return self.root / f"{self.number:03}"

    @property
    def weights(self) -> Path:
        return self.folder.with_suffix(".weights")

    @property
    def json_games(self) -> Path:
        """Where older folders have all the games."""
        return self.folder.with_suffix(".jsonl")

    def shard(self, first_game: int) -> Path:
        return self.folder / f"{first_game:07}.shard"

    def games_from(self, first_game: int) -> int:
        """How many the shard that starts there holds."""
        return shard_info(path).games if (path := self.shard(first_game)).exists() else 0

    def shards(self) -> list[Path]:
        return [*filter(Path.exists, [self.json_games]), *sorted(self.folder.glob("*.shard"))]

    def shard_infos(self) -> list[ShardInfo]:
        return list(map(shard_info, self.shards()))

    def report(self, kind: type[Report]) -> Report | None:
        if not (path := self._report_path(kind)).exists():
            return None
        try:
            report = kind(**json.loads(path.read_bytes()))
            if not all(
                map(isinstance, report, (int | one for one in kind.__annotations__.values()))
            ):
                raise TypeError
        except (TypeError, ValueError):
            raise RecordError("the file is damaged; delete it to go on", str(path)) from None
        return report

    def save_report(self, report: FitReport | GateReport) -> None:
        text = json.dumps(report._asdict()) + "\n"
        write_atomically(self._report_path(type(report)), [text], overwrite=True)

    def _report_path(self, kind: type) -> Path:
        return self.folder.with_suffix(".fit.json" if kind is FitReport else ".test.json")

    @property
    def is_untested(self) -> bool:
        """The starting network and those of older folders count as kept without a test."""
        traces = self.folder, self._report_path(FitReport), self._report_path(GateReport)
        return self.weights.exists() and not any(map(Path.exists, traces))

    @property
    def is_finished(self) -> bool:
        return self.is_untested or self.report(GateReport) is not None

    @property
    def is_kept(self) -> bool:
        report = self.report(GateReport)
        return report.verdict == "pass" if report else self.is_untested


@attrs.frozen
class TrainingFolder:
    root: Path
    size: int

    @property
    def best(self) -> Path:
        """A copy of the last network kept."""
        return self.root / "best.weights"

    @property
    def chart(self) -> Path:
        return self.root / "elo.svg"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Make the folder, and keep other trainers out of it."""
        self.root.mkdir(parents=True, exist_ok=True)
        with (self.root / ".lock").open("ab") as file:
            if not try_lock(file):
                raise RecordError("another trainer is at work in this folder", str(self.root))
            yield

    def generations(self) -> list[Generation]:
        """All that were begun, in order."""
        names = (_GENERATION.fullmatch(path.name) for path in self.root.glob("*"))
        numbers = {int(name[1]) for name in names if name}
        return [Generation(self.root, number) for number in sorted(numbers)]

    def current(self) -> Generation:
        """The first with a network that awaits its test; else the unfinished or a new one."""
        *earlier, last = Generation(self.root, 0), *self.generations()
        waiting = (one for one in earlier if one.weights.exists() and not one.is_finished)
        following = Generation(self.root, last.number + (not last.number or last.is_finished))
        return next(waiting, following)

    def newest_network(self) -> Network | None:
        return self._last_network(lambda one: one.weights.exists())

    def kept_network(self, before: float = inf) -> Network | None:
        return self._last_network(lambda one: one.number < before and one.is_kept)

    def starting_network(self) -> Network | None:
        return self._last_network(lambda one: one.is_untested)

    def _last_network(self, condition: Callable[[Generation], bool]) -> Network | None:
        last = next(filter(condition, reversed(self.generations())), None)
        return read_network(last.weights, self.size) if last else None

    def shards(self, window: int) -> list[Path]:
        """Those of the last so many generations that have games, or with 0 of all."""
        played = [shards for one in self.generations() if (shards := one.shards())]
        paths = [path for shards in played[-window:] for path in shards]
        for path in paths:
            if (info := shard_info(path)).games and info.size != self.size:
                reason = f"the games are {info.size}x{info.size}, not {self.size}x{self.size}"
                raise RecordError(reason, str(path))
        return paths

    def hours(self) -> float:
        """The processor time of all self-play."""
        return sum(info.seconds for one in self.generations() for info in one.shard_infos()) / 3600


def save_network(path: Path, network: Network) -> None:
    write_atomically(path, [pack(network)], overwrite=True)
