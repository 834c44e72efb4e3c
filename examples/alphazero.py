"""AlphaZero for any two-seat game. From this folder: python alphazero.py achi --minutes 1

With no arguments it learns 4x4 Tak. Needs the extra `rl`, and PyTorch.
"""

import argparse
import json
import time
from collections import deque
from math import prod
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

import boardgames as bg
from boardgames.arena import match
from boardgames.learning import Encoder
from boardgames.players import MCTSPlayer

MAX_MOVES = 200
PERIODS = 8  # Of training. A match comes before the first, and after each.
STEPS_PER_GAME = 6
EXPLORING_MOVES = 8  # These are drawn by their visits, so that the games differ.


class Network(nn.Module):
    """From observations to the policy's logits, and the logit of the mover's share of the win."""

    def __init__(self, encoder, width=256):
        super().__init__()
        self.encoder = encoder
        self.body = nn.Sequential(
            *(nn.Flatten(), nn.Linear(prod(encoder.shape), width), nn.ReLU()),
            *(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, len(encoder.moves) + 1)),
        )

    def forward(self, observations, masks):
        outputs = self.body(torch.as_tensor(observations))
        return outputs[:, :-1].masked_fill(torch.as_tensor(~masks), -1e9), outputs[:, -1]

    @torch.inference_mode()
    def evaluate(self, views):
        logits, values = self(*self.encoder.encode(views))
        policies, shares = logits.softmax(1).numpy(), values.sigmoid().tolist()
        priors = [policies[row, self.encoder.actions(view)] for row, view in enumerate(views)]
        pairs = zip(views, shares, strict=True)
        return priors, [(1 - own, own) if view.player else (own, 1 - own) for view, own in pairs]


def self_play(network, iterations, rng):
    """A game's observations and masks, with the targets for the policy and for the value."""
    encoder, views, policies, values = network.encoder, [], [], []
    state = encoder.game.start(rng.getrandbits(32))
    while not state.is_terminal() and len(views) < MAX_MOVES:
        views.append(view := state.view(state.player))
        temperature = int(len(views) <= EXPLORING_MOVES)
        settings = {"iterations": iterations, "batch": 8, "noise": 0.25, "temperature": temperature}
        found = MCTSPlayer(evaluator=network.evaluate, **settings).search(view, bg.Context(rng))
        policies.append(np.zeros(len(encoder.moves), np.float32))
        policies[-1][encoder.actions(view)] = [n / iterations for n in found.visits.values()]
        values.append(found.values[view.player])
        state = state.apply(found.move)
    scores = state.scores() if state.is_terminal() else (0.5, 0.5)
    # The search's value is far less noisy than the result, so the target is half of each.
    targets = (np.array(values) + [scores[view.player] for view in views]) / 2
    return zip(*encoder.encode(views), policies, targets.astype(np.float32), strict=True)


def fit(network, optimizer, positions, rng):
    """One step on a batch, under one of the game's symmetries."""
    batch = rng.choices(positions, k=256)
    observations, masks, policies, targets = map(np.array, zip(*batch, strict=True))
    symmetry = rng.choice(network.encoder.symmetries)
    logits, values = network(symmetry.observations(observations), symmetry.policies(masks))
    loss = functional.cross_entropy(logits, torch.as_tensor(symmetry.policies(policies)))
    loss += 2 * functional.binary_cross_entropy_with_logits(values, torch.as_tensor(targets))
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()


def score(network, iterations, games, seed):
    """Against plain search with as many iterations."""
    ours = MCTSPlayer(evaluator=network.evaluate, iterations=iterations, batch=8)
    players = [ours, MCTSPlayer(iterations=iterations)]
    result = match(network.encoder.game, players, games=games, seed=seed, max_moves=MAX_MOVES)
    return result.players[0].score


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="tak")
    parser.add_argument("options", nargs="?", type=json.loads, help="such as '{\"seats\": 2}'")
    parser.add_argument("--minutes", type=float, default=8, help="of training, without matches")
    parser.add_argument("--iterations", type=int, default=100, help="for each move")
    parser.add_argument("--games", type=int, default=200, help="in each match")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", help="a file for the weights")
    asked = parser.parse_args()
    usual = {"tak": {"size": 4}, "taki": {"seats": 2, "rounds": 1}}.get(asked.game, {})
    game = bg.load(asked.game, **usual | (asked.options or {}))
    if game.seats != 2:
        parser.error(f"{game!r} does not have two seats")

    torch.set_num_threads(1)  # Such small batches are faster on one.
    torch.manual_seed(asked.seed)
    network, rng = Network(Encoder(game, layout=2)), Random(asked.seed)
    optimizer = torch.optim.AdamW(network.parameters(), lr=1e-3, weight_decay=0.05)
    positions, played, began = deque(maxlen=30_000), 0, time.monotonic()
    for period in range(PERIODS + 1):
        end = time.monotonic() + 60 * asked.minutes / PERIODS
        while period and time.monotonic() < end:
            positions.extend(self_play(network, asked.iterations, rng))
            played += 1
            for _ in range(STEPS_PER_GAME):
                fit(network, optimizer, positions, rng)
        found = score(network, asked.iterations, asked.games, rng.getrandbits(32))
        minutes = (time.monotonic() - began) / 60
        print(f"{minutes:4.1f} min, {played:,} games played, score {found:.1%}", flush=True)
    if asked.save:
        torch.save(network.state_dict(), asked.save)


if __name__ == "__main__":
    main()
