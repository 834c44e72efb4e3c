"""Fitting a network to the games of some shards, and measuring it on those that are held out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from math import ceil, cos, pi
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from boardgames.core.chance import pick, shuffled
from boardgames.core.errors import BoardGamesError
from boardgames.tak.engine._network import FIRST_SCALE, Network
from boardgames.tak.engine._prior import Prior
from boardgames.tak.engine.training._prior_fit import PriorFit
from boardgames.tak.engine.training.examples import (
    BATCH,
    Batch,
    batches,
    empty_board,
    scored_positions,
)
from boardgames.tak.engine.training.folder import FitReport
from boardgames.tak.engine.training.model import Model
from boardgames.tak.engine.training.settings import Settings
from boardgames.tak.engine.training.shards import TrainingGame, read_games, shard_info
from boardgames.tak.symmetry import SYMMETRIES

_NEW_WIDTH, _NEW_HEAD_UNITS = 64, 16
# Of each shard, the first game and every so many after it.
_HELD_OUT = 50
_WARM_UP_STEPS = 50
_WEIGHT_DECAY = 0.03
_PRIOR_RATE = 0.1
_GAMES_TO_CHECK = 50
# As the mean difference in the chance to win.
_MAX_QUANTIZATION_ERROR = 0.01


def fit_network(
    start: Network | None, shards: Sequence[Path], size: int, settings: Settings, seed: int
) -> tuple[Network, FitReport]:
    width, head_units = (start.width, start.head_units) if start else (_NEW_WIDTH, _NEW_HEAD_UNITS)
    model = Model(size, settings.units or width, head_units, seed)
    if start:
        model.load(start)
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    # Batches are too small to share, and one thread makes the result reproducible.
    torch.set_num_threads(1)

    def held_out_loss() -> float:
        return loss(model, batches(games_of(shards, held_out=True), size, settings.td_lambda, None))

    before, positions = held_out_loss(), sum(shard_info(path).positions for path in shards)
    steps = ceil(settings.passes * positions / BATCH)
    fit(model, _passes(shards, size, settings.td_lambda, seed), steps, settings.rate)
    prior = start.prior if start else None
    network = model.quantize(fit_prior(prior, shards, size, seed) if settings.passes else prior)
    samples = list(islice(games_of(shards, held_out=True), _GAMES_TO_CHECK))
    if not (error := quantization_error(model, network, samples)) <= _MAX_QUANTIZATION_ERROR:
        raise BoardGamesError(
            f"the whole-number network differs from the fitted one by {error:.1%} of a win; "
            "try a lower --rate"
        )
    return network, FitReport(positions, before, held_out_loss(), error)


def fit_prior(start: Prior | None, shards: Sequence[Path], size: int, seed: int) -> Prior:
    """One pass, with each game under a random symmetry, and a rate that falls to zero."""
    rng, fitting, board = Random(seed), PriorFit(start), empty_board(size)
    games = sum(shard_info(path).games for path in shards)
    for number, game in enumerate(games_of(shuffled(shards, rng), held_out=False)):
        rate, symmetry = _PRIOR_RATE * (1 - number / games), pick(SYMMETRIES, rng)
        fitting.learn_game(board, int(2 * game.komi), game.moves, game.chosen, symmetry, rate)
    return fitting.prior()


def games_of(shards: Iterable[Path], *, held_out: bool) -> Iterator[TrainingGame]:
    numbered = chain.from_iterable(enumerate(read_games(path)) for path in shards)
    return (game for number, game in numbered if (number % _HELD_OUT == 0) == held_out)


def _passes(shards: Sequence[Path], size: int, td_lambda: float, seed: int) -> Iterator[Batch]:
    """Endless, unless there is nothing to train on."""
    order, rng = Random(seed), np.random.default_rng(seed)
    for _ in count() if any(g.positions for g in games_of(shards, held_out=False)) else ():
        yield from batches(games_of(shuffled(shards, order), held_out=False), size, td_lambda, rng)


def fit(model: Model, examples: Iterable[Batch], steps: int, rate: float) -> None:
    """AdamW on the cross-entropy, with a short warm-up and cosine decay."""
    later = [model.first_biases, model.head, model.head_biases, model.output]
    groups = [
        {"params": [model.first], "weight_decay": _WEIGHT_DECAY},
        {"params": [model.by_plane], "weight_decay": 2 * _WEIGHT_DECAY, "lr": rate / 2},
        {"params": later, "weight_decay": 0},
    ]
    optimizer = torch.optim.AdamW(groups, rate, betas=(0.9, 0.998), fused=True)

    def share_of_rate(step: int) -> float:
        return min((step + 1) / _WARM_UP_STEPS, 1) * (0.505 + 0.495 * cos(pi * step / (steps or 1)))

    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, share_of_rate)
    for batch in islice(examples, steps):
        odds = model(batch)
        optimizer.zero_grad()
        binary_cross_entropy_with_logits(odds, odds.new_tensor(batch.chances)).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        schedule.step()


@torch.no_grad()
def _chances(model: Model, batch: Batch) -> np.ndarray:
    return np.asarray(model(batch).sigmoid().cpu())


def loss(model: Model, examples: Iterable[Batch]) -> float:
    """The mean squared error of the chances."""
    total, positions = 0.0, 0
    for batch in examples:
        total += float(np.square(_chances(model, batch) - batch.chances).sum())
        positions += len(batch.chances)
    return total / max(positions, 1)


def quantization_error(model: Model, network: Network, games: Sequence[TrainingGame]) -> float:
    """The mean difference between the model's chances and those of the engine's evaluation."""
    scores = []
    for game in games:
        for _, node, threatened in scored_positions(game):
            network.start(node.acc, node.board)
            facts = node.acc, node.board, node.info, int(2 * game.komi), threatened
            scores.append(network.evaluate(*facts))
    if not scores:
        return 0
    fitted = np.concatenate([_chances(model, one) for one in batches(games, model.size, 0, None)])
    return float(np.abs(fitted - (1 + np.tanh(np.array(scores) / FIRST_SCALE / 2)) / 2).mean())
