"""One generation: self-play, a fit and a test. Each step goes on from the files that it finds."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

from boardgames.arena.executors import results_of
from boardgames.core.chance import derive_seed
from boardgames.records.atomic import write_atomically
from boardgames.tak.engine._network import Network
from boardgames.tak.engine.training.folder import Generation, TrainingFolder, save_network
from boardgames.tak.engine.training.gate import Gate
from boardgames.tak.engine.training.selfplay import play_shard
from boardgames.tak.engine.training.settings import Settings
from boardgames.tak.engine.weights import pack, read_network, unpack

SHARD_GAMES = 100

# Takes the step's name, and how many games it has played.
Progress = Callable[[str, int], object]


def next_folder(shares: Mapping[TrainingFolder, float]) -> TrainingFolder:
    """One with an unfinished generation, or else the one furthest behind its share of the hours."""

    def priority(folder: TrainingFolder) -> tuple[bool, float, float]:
        is_between_generations = folder.current() not in folder.generations()
        return is_between_generations, folder.hours() / shares[folder], -shares[folder]

    return min(shares, key=priority)


def seed_of(run_seed: int, generation: int) -> int:
    return derive_seed(run_seed, "generation", generation)


def add_generation(
    folder: TrainingFolder,
    start: Network | None,
    settings: Settings,
    executor: Executor | None,
    progress: Progress,
) -> Generation:
    """`start` matters only in a new folder."""
    from boardgames.tak.engine.training.fitting import fit_network

    folder.shards(settings.window)  # Games of another size are refused before any are added.
    if start and not any(
        one.weights.exists() or one.folder.exists() for one in folder.generations()
    ):
        save_network(Generation(folder.root, 0).weights, start)
    generation = folder.current()
    kept = folder.kept_network(before=generation.number)
    seed = seed_of(settings.seed, generation.number)
    generation.folder.mkdir(exist_ok=True)
    if not generation.weights.exists():
        if not generation.json_games.exists():
            _add_shards(generation, folder.size, kept, settings, seed, executor, progress)
        progress("fitting", 0)
        # Also from a network that failed, since its gain may only have been too small to show.
        newest, shards = folder.newest_network(), folder.shards(settings.window)
        network, report = fit_network(newest, shards, folder.size, settings, seed)
        generation.save_report(report)
        save_network(generation.weights, network)
    candidate = read_network(generation.weights, folder.size)
    gate = Gate(generation.folder, candidate, settings, seed, executor, progress)
    generation.save_report(gate.run(kept, folder.starting_network()))
    if best := folder.kept_network():
        save_network(folder.best, best)
    return generation


def _add_shards(
    generation: Generation,
    size: int,
    network: Network | None,
    settings: Settings,
    seed: int,
    executor: Executor | None,
    progress: Progress,
) -> None:
    play = partial(_numbered_shard, size, pack(network) if network else None, settings.nodes, seed)
    numbers = range(settings.games)
    wanted = (numbers[first : first + SHARD_GAMES] for first in numbers[::SHARD_GAMES])
    calls = (partial(play, part) for part in wanted if generation.games_from(part[0]) < len(part))
    progress("self-play", games := sum(info.games for info in generation.shard_infos()))
    with closing(results_of(calls, executor)) as results:
        for part, shard in results:
            games += len(part) - generation.games_from(part[0])
            write_atomically(generation.shard(part[0]), [shard], overwrite=True)
            progress("self-play", games)


def _numbered_shard(
    size: int, packed: bytes | None, nodes: int, seed: int, numbers: range
) -> tuple[range, bytes]:
    """The shard comes back as bytes, so a worker needs no shared disk."""
    return numbers, play_shard(size, unpack(packed) if packed else None, nodes, seed, numbers)
