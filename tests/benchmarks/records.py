"""Reading PTN beside python-chess reading PGN. Needs the extra `bench`."""

import random
import tempfile
from pathlib import Path

import attrs
import chess
import chess.pgn

import boardgames as bg
from boardgames.players import RandomPlayer
from boardgames.tak import Tak
from tests.benchmarks.measuring import peak_megabytes, rates, report

PLIES = 80
GAMES = 200


def tak_game(seed):
    record = bg.play(Tak(size=6), [RandomPlayer()] * 2, seed=seed, max_moves=PLIES)
    return attrs.evolve(record, tags=(("Site", "?"), ("Date", "2020.01.01"), ("Round", str(seed))))


def chess_game(seed):
    board, choice = chess.Board(), random.Random(seed).choice
    while board.ply() < PLIES and not board.is_game_over():
        board.push(choice(list(board.legal_moves)))
    return chess.pgn.Game.from_board(board)


def read_pgn(path):
    with path.open() as file:
        games = iter(lambda: chess.pgn.read_game(file), None)
        return sum(len(list(game.mainline_moves())) for game in games)


def main(folder):
    ptn, pgn = folder / "games.ptn", folder / "games.pgn"
    bg.write_records(ptn, map(tak_game, range(GAMES)))
    pgn.write_text("".join(f"{chess_game(seed)}\n\n" for seed in range(GAMES)))
    measured = rates(
        {
            "PTN": lambda: sum(len(record.moves) for record in bg.read_records(ptn)),
            "python-chess, PGN": lambda: read_pgn(pgn),
        }
    )
    for name, rate in measured.items():
        report(f"{name}: moves a second", rate)
    report("ratio", measured["PTN"] / measured["python-chess, PGN"], at_least=3)

    peaks = []
    for games in (2_000, 20_000):
        many = folder / "many.ptn"
        many.write_text(ptn.read_text() * (games // GAMES))
        count = f"sum(1 for _ in boardgames.read_records({str(many)!r}))"
        peaks.append(peak_megabytes(f"import boardgames; assert {count} == {games}"))
        report(f"peak MB reading {games:,} games", peaks[-1])
    report("growth", peaks[1] / peaks[0], at_most=1.1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
