"""The trainer's command."""

import sys
from argparse import Namespace
from contextlib import ExitStack

from boardgames.arena.executors import executor_for
from boardgames.core.errors import OptionError
from boardgames.core.optional import require_extra
from boardgames.records.atomic import write_atomically
from boardgames.tak.engine.training import arguments as command_line
from boardgames.tak.engine.training.folder import TrainingFolder
from boardgames.tak.engine.training.loop import add_generation, next_folder
from boardgames.tak.engine.training.report import chart, rows_of, summary, table
from boardgames.tak.engine.training.resizing import resized
from boardgames.tak.engine.weights import read_network, shipped_network


def main(arguments: list[str] | None = None) -> None:
    command_line.run(command_line.parser(), arguments, _run, "The same command goes on from here.")


def _run(asked: Namespace) -> None:
    shares = {TrainingFolder(asked.folder, asked.size): 1.0}
    if asked.mix:
        shares = {TrainingFolder(asked.folder / f"{n}x{n}", n): asked.mix[n] for n in asked.mix}
    if asked.generations:
        _train(shares, asked)
    elif not any(folder.generations() for folder in shares):
        raise OptionError(f"there are no generations in {', '.join(str(f.root) for f in shares)}")
    for folder in shares:
        rows = list(rows_of(folder))
        print(f"\n{folder.root}\n{table(rows) if rows else 'No generations yet.'}")


def _train(shares: dict[TrainingFolder, float], asked: Namespace) -> None:
    require_extra("Training", "train", "numpy", "torch")
    settings = command_line.settings_from(asked)
    given = asked.start and read_network(asked.start)
    pool = executor_for(asked.jobs, asked.scheduler, command_line.notify)
    with ExitStack() as stack:
        for folder in shares:
            stack.enter_context(folder.locked())
        executor = stack.enter_context(pool)
        stack.callback(_show_status, "")
        for _ in range(asked.generations):
            folder = next_folder(shares)
            start = resized(given, folder.size) if given else shipped_network(folder.size)
            name = f"{folder.size}x{folder.size}, generation {folder.current().number}"

            def progress(step: str, games: int, name: str = name) -> None:
                _show_status(f"{name}: {step}" + f", {games:,} games" * bool(games))

            start = None if asked.from_scratch else start
            generation = add_generation(folder, start, settings, executor, progress)
            rows = list(rows_of(folder))
            write_atomically(folder.chart, [chart(rows, folder.size)], overwrite=True)
            (row,) = (row for row in rows if row.number == generation.number)
            _show_status("")
            print(f"{generation.weights}: {summary(row)}", flush=True)


def _show_status(text: str) -> None:
    """One line that is written over, so only on a terminal."""
    if sys.stderr.isatty():
        print(f"\r{text:<60}\r", end="", file=sys.stderr, flush=True)


if __name__ == "__main__":
    main()
