"""Files of self-play games. They hold moves and scores, so they suit any network."""

import json
import struct
import zlib
from collections.abc import Iterator, Sequence
from io import BytesIO
from operator import index
from pathlib import Path
from typing import NamedTuple

from boardgames.records.source import RecordError

_MAGIC = b"TAKSHARD"
_VERSION = 1
# The magic, the version, and the fields of `ShardInfo`.
_HEADER = struct.Struct("<8sHHIIId")
# The komi in half flats, White's share in halves, and the plies. The plies follow by columns.
_GAME = struct.Struct("<BBH")
_NO_SCORE = -0x8000
_MAX_BYTES = 1 << 26


class TrainingGame(NamedTuple):
    """One game. `scores` are the mover's, and `chosen` tells a searched move from a random one."""

    size: int
    komi: float
    moves: list[int]
    scores: list[int | None]
    chosen: list[bool]
    white_share: float

    @property
    def positions(self) -> int:
        return len(self.scores) - self.scores.count(None)


class ShardInfo(NamedTuple):
    """`positions` counts those with a score, and `seconds` is the processor time of the games."""

    size: int
    games: int
    positions: int
    nodes: int
    seconds: float


def pack_shard(games: Sequence[TrainingGame], nodes: int, seconds: float) -> bytes:
    info = ShardInfo(games[0].size, len(games), sum(g.positions for g in games), nodes, seconds)
    return _HEADER.pack(_MAGIC, _VERSION, *info) + zlib.compress(b"".join(map(_pack, games)), 9)


def _columns(plies: int) -> struct.Struct:
    return struct.Struct(f"<{plies}H{plies}h{plies}?")


def _pack(game: TrainingGame) -> bytes:
    plies, scores = len(game.moves), (_NO_SCORE if one is None else one for one in game.scores)
    start = _GAME.pack(int(2 * game.komi), int(2 * game.white_share), plies)
    return start + _columns(plies).pack(*game.moves, *scores, *game.chosen)


def _unpack(body: BytesIO, size: int) -> TrainingGame:
    half_komi, halves, plies = _GAME.unpack(body.read(_GAME.size))
    columns = _columns(plies)
    values = list(columns.unpack(body.read(columns.size)))
    scores = [None if one == _NO_SCORE else one for one in values[plies : 2 * plies]]
    moves, chosen = values[:plies], values[2 * plies :]
    return TrainingGame(size, half_komi / 2, moves, scores, chosen, halves / 2)


def shard_info(path: Path) -> ShardInfo:
    """Of a shard, this reads only the header."""
    if path.suffix == ".jsonl":
        sizes = [(game.size, game.positions) for game in read_games(path)] or [(0, 0)]
        return ShardInfo(sizes[0][0], len(sizes), sum(count for _, count in sizes), 0, 0)
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if not header.startswith(_MAGIC) or len(header) < _HEADER.size:
        raise _damaged(path)
    _, version, *facts = _HEADER.unpack(header)
    if version > _VERSION:
        reason = f"the shard has version {version}, which needs a newer boardgames"
        raise RecordError(reason, str(path))
    return ShardInfo(*facts)


def read_games(path: Path) -> Iterator[TrainingGame]:
    """The games of a shard, or of a file with a game in JSON on each line."""
    if path.suffix == ".jsonl":
        yield from _read_lines(path)
        return
    info, stream = shard_info(path), zlib.decompressobj()
    try:
        body = BytesIO(stream.decompress(path.read_bytes()[_HEADER.size :], _MAX_BYTES))
        games = [_unpack(body, info.size) for _ in range(info.games)]
    except (zlib.error, struct.error):
        raise _damaged(path) from None
    if not stream.eof or body.read():
        raise _damaged(path)
    yield from games


def _read_lines(path: Path) -> Iterator[TrainingGame]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    yield _checked(TrainingGame(**json.loads(line)))
            except (TypeError, ValueError, OverflowError, struct.error):
                raise RecordError("this is not a training game", str(path), number) from None


def _checked(game: TrainingGame) -> TrainingGame:
    """Raises unless a shard could hold it."""
    if _unpack(BytesIO(_pack(game)), index(game.size)) != game:
        raise ValueError
    return game


def _damaged(path: Path) -> RecordError:
    return RecordError("the shard is damaged or cut short; delete it to go on", str(path))
