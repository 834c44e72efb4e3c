"""The example, in a tiny version."""

import re
import sys
from importlib import import_module
from random import Random

import pytest

import boardgames as bg
from boardgames.learning import Encoder

torch = pytest.importorskip("torch")
alphazero = import_module("alphazero")


@pytest.mark.parametrize("game", [*bg.games(), "tak_variants:PieRule", "line_games:Picaria"])
def test_it_runs_on_every_two_seat_game(game, monkeypatch, capsys):
    tiny = "--minutes 0.001 --iterations 3 --games 2"
    monkeypatch.setattr(sys, "argv", ["alphazero.py", game, *tiny.split()])
    monkeypatch.setattr(alphazero, "MAX_MOVES", 20)
    alphazero.main()
    played = re.findall(r"(\d+) games played, score \d+\.\d%", capsys.readouterr().out)
    assert len(set(played)) == alphazero.PERIODS + 1


def test_a_little_training_makes_it_stronger():
    torch.set_num_threads(1)
    torch.manual_seed(1)
    network, rng, positions = alphazero.Network(Encoder("achi"), width=64), Random(1), []
    optimizer = torch.optim.AdamW(network.parameters(), lr=3e-3)
    before = alphazero.score(network, 16, 100, seed=1)
    for _ in range(150):
        positions += alphazero.self_play(network, 16, rng)
        for _ in range(3):
            alphazero.fit(network, optimizer, positions, rng)
    assert alphazero.score(network, 16, 100, seed=1).low > before.high
