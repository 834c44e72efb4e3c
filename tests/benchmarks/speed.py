"""The speed of the rules beside peers. Needs the extra `bench`."""

import random
import subprocess
import sys
import tempfile
import tracemalloc
from statistics import median

import chess
import pyspiel
import rlcard

import boardgames as bg
from boardgames.tak import COMPILED, Tak
from boardgames.tak.extras import count_leaves
from tests.benchmarks.measuring import rates, report
from tests.interpreted import copy_sources, run_interpreted

choice = random.Random(1).choice


def ours(game):
    def play():
        state, moves = game.start(choice(range(10**6))), 0
        while not state.is_terminal():
            state = state.apply(choice(state.legal_moves()))
            moves += 1
        return moves

    return play


def open_spiel(name):
    game = pyspiel.load_game(name)

    def play():
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            moves += 1
        return moves

    return play


def python_chess():
    board = chess.Board()
    while not board.is_game_over():
        board.push(choice(list(board.legal_moves)))
    return board.ply()


def uno():
    environment = rlcard.make("uno", config={"seed": 1})

    def play():
        (state, _), moves = environment.reset(), 0
        while not environment.is_over():
            state, _ = environment.step(choice(list(state["legal_actions"])))
            moves += 1
        return moves

    return play


def random_moves():
    speed = rates(
        {
            "Tak 5x5": ours(Tak(size=5)),
            "Tak 6x6": ours(Tak(size=6)),
            "OpenSpiel chess": open_spiel("chess"),
            "python-chess": python_chess,
            "Tapatan": ours(bg.load("tapatan")),
            "OpenSpiel tic_tac_toe": open_spiel("tic_tac_toe"),
            "Taki": ours(bg.load("taki")),
            "RLCard Uno": uno(),
        }
    )
    for name, rate in speed.items():
        report(f"Random moves a second, {name}", rate)
    for name, peer, target in [
        ("Tak 5x5", "OpenSpiel chess", 2),
        ("Tak 6x6", "OpenSpiel chess", 2),
        ("Tapatan", "OpenSpiel tic_tac_toe", 0.25),
        ("Taki", "RLCard Uno", 1),
    ]:
        report(f"{name} / {peer}", speed[name] / speed[peer], at_least=target)


INTERPRETED_PERFT = """
from boardgames.tak import Tak
from boardgames.tak.extras import count_leaves
from tests.benchmarks.measuring import rates
start = Tak(size=6).start().apply("a1").apply("f6")
print(rates({"perft": lambda: count_leaves(start, 3, play_leaves=True)}, rounds=3)["perft"])
"""


def perft():
    start = Tak(size=6).start().apply("a1").apply("f6")
    compiled = rates({"perft": lambda: count_leaves(start, 3, play_leaves=True)})["perft"]
    with tempfile.TemporaryDirectory() as folder:
        copy_sources(folder)
        interpreted = float(run_interpreted(folder, INTERPRETED_PERFT))
    report("Perft leaves played a second, 6x6, compiled", compiled)
    report("Perft leaves played a second, 6x6, interpreted", interpreted)
    report("Compiled / interpreted", compiled / interpreted, at_least=100)


def import_time():
    times = {"boardgames.tak": [], "chess": []}
    for _ in range(15):
        for module, samples in times.items():
            code = f"from time import perf_counter as c; t = c(); import {module}; print(c() - t)"
            samples.append(float(subprocess.check_output([sys.executable, "-c", code])))
    for module, samples in times.items():
        report(f"import {module}, ms", 1000 * median(samples))
    report("Ours / chess", median(times["boardgames.tak"]) / median(times["chess"]), at_most=2)


def state_size():
    state, moves = Tak(size=8).start(), []
    while not state.is_terminal():
        moves.append(choice(state.legal_moves()))
        state = state.apply(moves[-1])
    states = [state.game.start()]
    tracemalloc.start()
    for move in moves:
        states.append(states[-1].apply(move))
    report("Bytes in a Tak state", tracemalloc.get_traced_memory()[0] / len(moves), at_most=2000)
    tracemalloc.stop()


if __name__ == "__main__":
    if not COMPILED:
        sys.exit("This benchmark needs the compiled core.")
    random_moves()
    perft()
    import_time()
    state_size()
