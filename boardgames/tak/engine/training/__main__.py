"""Adds generations to a folder: games by its newest network, then a network fitted to them."""

import json
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, Namespace
from pathlib import Path

from boardgames.core.errors import BoardGamesError
from boardgames.core.optional import require_extra
from boardgames.options.domains import MAX_COUNT, Integer, Real
from boardgames.options.fields import Option
from boardgames.records.atomic import write_atomically
from boardgames.tak.engine.training.selfplay import self_play
from boardgames.tak.engine.weights import pack, shipped_network, unpack

# Every so many games, one is kept out of the fitting, to measure it.
_HELD_OUT = 40
_DOMAINS = {
    **dict.fromkeys(["generations", "games", "nodes", "window"], Integer(0, MAX_COUNT)),
    **dict.fromkeys(["rate", "td_lambda"], Real(low=0, high=1)),
    "passes": Real(low=0, high=MAX_COUNT),
}


def add_generation(folder: Path, settings: Namespace) -> str:
    import numpy as np

    from boardgames.tak.engine.training import fitting
    from boardgames.tak.engine.training.examples import examples_from

    size, earlier = settings.size, sorted(folder.glob("*.weights"))
    network = None if settings.from_scratch else shipped_network(size)
    if earlier:
        network = unpack(earlier[-1].read_bytes())
    number = len(earlier) + 1
    seed, stem = 1000 * settings.seed + number, folder / f"{number:03}"
    if not (games_file := stem.with_suffix(".jsonl")).exists():
        played = (self_play(size, network, settings.nodes, seed, n) for n in range(settings.games))
        write_atomically(games_file, (json.dumps(game) + "\n" for game in played), overwrite=False)

    files = sorted(folder.glob("*.jsonl"))[-settings.window :]
    games = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    held_out = examples_from(games[::-_HELD_OUT], size, settings.td_lambda)
    del games[::-_HELD_OUT]
    examples = examples_from(games, size, settings.td_lambda)
    rng = np.random.default_rng(seed)
    weights = fitting.dequantize(network.weights) if network else fitting.fresh_weights(rng)
    before = fitting.loss(weights, held_out)
    steps = 1 + int(settings.passes * len(examples.chances) / fitting.BATCH)
    fitting.fit(weights, examples, size, steps, settings.rate, rng)
    stem.with_suffix(".weights").write_bytes(pack(fitting.quantize(weights, size)))
    return (
        f"{stem}.weights: {len(examples.chances):,} positions, "
        f"error on other games {before:.5f} -> {fitting.loss(weights, held_out):.5f}"
    )


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(
        f"python -m {__package__}",
        description=__doc__,
        formatter_class=ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("folder", type=Path, help="one for each board size")
    add("--size", type=int, choices=range(3, 9), required=True)
    add("--generations", type=int, default=1, help="how many to add")
    add("--games", type=int, default=2500, help="in each generation")
    add("--nodes", type=int, default=800, help="for each move, roughly")
    add("--window", type=int, default=8, help="fit to the games of this many generations")
    add("--passes", type=float, default=3, help="over those games")
    add("--rate", type=float, default=0.0015, help="the peak learning rate")
    add(
        "--hindsight",
        dest="td_lambda",
        type=float,
        default=0.85,
        help="the lambda of TD(lambda) targets",
    )
    add("--seed", type=int, default=0, help="fixes the games and the fitting")
    add(
        "--from-scratch",
        action="store_true",
        help="start an empty folder without the shipped network",
    )
    settings = parser.parse_args(arguments)
    try:
        for name, domain in _DOMAINS.items():
            Option(name, domain).check(getattr(settings, name))
        require_extra("Training", "train", "numpy", "scipy")
    except BoardGamesError as error:
        parser.error(str(error))
    settings.folder.mkdir(parents=True, exist_ok=True)
    for _ in range(settings.generations):
        print(add_generation(settings.folder, settings), flush=True)


if __name__ == "__main__":
    main()
