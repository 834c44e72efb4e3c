import json
import subprocess
import sys
import tracemalloc
from xml.etree import ElementTree

import psutil
import pytest

from boardgames.tak import Tak
from boardgames.tak.engine.training.__main__ import main
from boardgames.tak.engine.training._prior_fit import PriorFit
from boardgames.tak.engine.training.folder import GateReport, Generation, TrainingFolder
from boardgames.tak.engine.training.report import rows_of
from boardgames.tak.engine.training.selfplay import play_shard, self_play
from boardgames.tak.engine.training.shards import read_games
from boardgames.tak.engine.weights import read_network, shipped_network
from tests.cli.running import is_running, wait_until
from tests.cli.test_match import cluster
from tests.interpreted import PACKAGE

np = pytest.importorskip("numpy")
torch = pytest.importorskip("torch")

from boardgames.tak.engine.training import examples, fitting, loop, model  # noqa: E402

QUICK = "--size 4 --games 6 --nodes 30"


def train(folder, flags=QUICK):
    main([str(folder), "--test-games", "6", *flags.split()])


def refusal(folder, flags, capsys):
    with pytest.raises(SystemExit) as stop:
        train(folder, flags)
    assert stop.value.code
    return f"{stop.value.code} {capsys.readouterr().err}"


def made(folder):
    """All that a run makes, less the times."""
    shards = {path.name: list(read_games(path)) for path in folder.glob("*/*.shard")}
    return shards, {path.name: path.read_bytes() for path in folder.glob("0*.*")}


@pytest.fixture(scope="module")
def games():
    return [self_play(5, shipped_network(5), 30, 1, number) for number in range(12)]


def loaded(network, width=None):
    fitted = model.Model(network.size, width or network.width, network.head_units, 1)
    fitted.load(network)
    return fitted


def test_the_gradient_of_the_first_layer_is_pytorchs_own(games):
    batch = next(examples.batches(games, 5, 0.8, np.random.default_rng(1)))
    table = torch.randn(examples.INPUTS, 4, requires_grad=True)
    rows, offsets = (
        torch.tensor(numbers).long() for numbers in (batch.inputs, [0, *batch.lengths[:-1]])
    )
    plain = torch.nn.functional.embedding_bag(rows, table, offsets.cumsum(0), mode="sum")
    slopes = [
        torch.autograd.grad(sums.sin().sum(), table)[0]
        for sums in (model._SumOfRows.apply(table, batch), plain)
    ]
    assert torch.allclose(*slopes, atol=1e-3)


@pytest.mark.parametrize("width", [None, 128])
def test_whole_numbers_give_the_models_scores_and_widening_changes_none(games, width):
    network = shipped_network(5)
    assert fitting.quantization_error(loaded(network, width), network, games) < 0.001
    assert fitting.quantization_error(loaded(shipped_network(6)), network, games) > 0.02


def test_fitting_lowers_the_loss_and_the_network_still_matches(games):
    fitted, batch = model.Model(5, 32, 8, 1), next(examples.batches(games, 5, 0.8, None))
    before = fitting.loss(fitted, [batch])
    fitting.fit(fitted, [batch] * 60, 60, 0.01)
    assert fitting.loss(fitted, [batch]) < 0.3 * before
    assert fitting.quantization_error(fitted, fitted.quantize(), games) < 0.002


def likelihood(prior, games, symmetry=0):
    measure = PriorFit(prior)
    for game in games:
        board = Tak(size=game.size).start()._board
        measure.learn_game(board, int(2 * game.komi), game.moves, game.chosen, symmetry, 0)
    assert measure.positions == sum(sum(game.chosen) for game in games)
    return measure.likelihood / measure.positions


def test_a_fitted_prior_predicts_the_moves_of_other_games_in_any_orientation(tmp_path, games):
    (shard := tmp_path / "games.shard").write_bytes(
        play_shard(5, shipped_network(5), 30, 2, range(150))
    )
    prior = fitting.fit_prior(None, [shard], 5, 1)
    for symmetry in range(8):
        assert likelihood(prior, games, symmetry) > 3 * likelihood(None, games)


def test_a_network_that_does_not_match_its_model_is_not_written(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(model.Model, "quantize", lambda *_: shipped_network(4))
    assert "differs from the fitted" in refusal(tmp_path, f"{QUICK} --from-scratch", capsys)
    assert not list(tmp_path.glob("*.weights"))


def test_held_out_games_are_not_trained_on(tmp_path):
    train(tmp_path, "--size 3 --games 120 --nodes 10 --test-games 2")
    shards = TrainingFolder(tmp_path, 3).shards(0)
    held, trained = (list(fitting.games_of(shards, held_out=side)) for side in (True, False))
    assert (len(held), len(trained)) == (3, 117)
    assert not any(game in trained for game in held)


def test_memory_does_not_grow_with_the_games(games, monkeypatch):
    monkeypatch.setattr(examples, "BUFFER_POSITIONS", 2000)

    def peak(copies):
        tracemalloc.start()
        stream = (game for _ in range(copies) for game in games)
        count = sum(len(one.chances) for one in examples.batches(stream, 5, 0.8, None))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert count == copies * sum(game.positions for game in games)
        return most

    peak(1)
    assert peak(40) < 1.2 * peak(10)


def test_generations_are_reproducible_and_can_be_added_later(tmp_path):
    train(tmp_path / "at-once", f"{QUICK} --from-scratch --generations 2")
    for _ in range(2):
        train(tmp_path / "in-steps", f"{QUICK} --from-scratch")
    assert "002.weights" in made(tmp_path / "at-once")[1]
    assert made(tmp_path / "at-once") == made(tmp_path / "in-steps")


def test_a_killed_run_goes_on_to_the_same_files(tmp_path):
    flags = "--size 4 --games 600 --nodes 20 --passes 0.5 --test-games 60"
    killed = tmp_path / "killed"
    command = [sys.executable, "-m", "boardgames.tak.engine.training", killed, *flags.split()]
    with subprocess.Popen([*command, "--jobs", "2"], stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: list(killed.glob("001/*.shard")))
        workers = psutil.Process(process.pid).children()
        process.kill()
    wait_until(lambda: not any(is_running(worker.pid) for worker in workers))
    saved = {path: path.read_bytes() for path in killed.glob("001/*.shard")}
    assert not (killed / "001.weights").exists()
    train(killed, flags)
    assert all(path.read_bytes() == content for path, content in saved.items())
    train(tmp_path / "whole", flags)
    assert made(killed) == made(tmp_path / "whole")


def test_a_run_that_is_stopped_in_its_test_goes_on_with_the_test(tmp_path, monkeypatch, capsys):
    def stop_in_the_test(text):
        if "test, 3 games" in text:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("boardgames.tak.engine.training.__main__._show_status", stop_in_the_test)
        assert "The same command goes on" in refusal(tmp_path / "stopped", QUICK, capsys)
    train(tmp_path / "stopped", "--size 4 --generations 0")
    assert "unfinished" in capsys.readouterr().out
    train(tmp_path / "stopped")
    train(tmp_path / "whole")
    assert made(tmp_path / "stopped") == made(tmp_path / "whole")


def test_a_cluster_makes_the_same_files(tmp_path):
    with cluster(tmp_path, workers=1) as (address, _):
        train(tmp_path / "spread", f"{QUICK} --scheduler {address}")
    train(tmp_path / "here")
    assert made(tmp_path / "spread") == made(tmp_path / "here")


def test_only_a_network_that_passes_plays_the_next_games(tmp_path, monkeypatch, capsys):
    opponents, verdicts = [], iter([(-30, "fail"), (40, "pass"), (5, None), (25, "pass")])

    def run(gate, kept, baseline):
        assert baseline.weights == shipped_network(4).weights
        opponents.append(kept.weights)
        lead, verdict = next(verdicts)
        return GateReport(100, lead, 20, 0, verdict, 2 * lead if verdict == "pass" else None, 9)

    monkeypatch.setattr(loop.Gate, "run", run)
    train(tmp_path, f"{QUICK} --generations 4 --rate 0.1 --passes 30")
    networks = [read_network(Generation(tmp_path, n).weights) for n in range(5)]
    assert len({network.weights.tobytes() for network in networks}) == 5
    assert opponents == [networks[number].weights for number in (0, 0, 2, 2)]
    assert read_network(tmp_path / "best.weights").weights == networks[4].weights
    (game, *_), seed = read_games(tmp_path / "004/0000000.shard"), loop.seed_of(0, 4)
    assert game == self_play(4, networks[2], 30, seed, 0)
    rows = [" ".join(line.split()[6:]) for line in capsys.readouterr().out.splitlines()[-4:]]
    assert rows == [
        "-30 ±20 fail",
        "+40 ±20 pass +80 ±9",
        "+5 ±20 undecided",
        "+25 ±20 pass +50 ±9",
    ]
    chart = ElementTree.parse(tmp_path / "elo.svg")
    assert len(chart.findall(".//{*}circle")) == 2
    assert len(chart.find(".//{*}polyline").get("points").split()) == 3


@pytest.mark.parametrize(
    ("flags", "verdict"), [("--sprt=-900,-600", "pass"), ("--from-scratch --sprt 0,200", "fail")]
)
def test_the_verdict_is_that_of_real_games(tmp_path, flags, verdict):
    train(tmp_path, f"{QUICK} --test-games 80 {flags}")
    assert json.loads((tmp_path / "001.test.json").read_text())["verdict"] == verdict
    assert (tmp_path / "best.weights").exists() == (verdict == "pass")
    assert len(list(tmp_path.glob("001/rating-*.ptn"))) == (verdict == "pass")


def test_a_deleted_report_is_made_again_and_keeps_no_network_untested(tmp_path):
    train(tmp_path, f"{QUICK} --generations 2")
    whole = made(tmp_path)
    for name in ("001.test.json", "001.fit.json"):
        (tmp_path / name).unlink()
    assert TrainingFolder(tmp_path, 4).kept_network().weights == shipped_network(4).weights
    train(tmp_path)
    del whole[1]["001.fit.json"]
    assert made(tmp_path) == whole


def test_a_network_that_is_fitted_again_is_tested_again(tmp_path):
    train(tmp_path, f"{QUICK} --rate 0.3 --passes 100")
    for name in ("001.test.json", "001.weights"):
        (tmp_path / name).unlink()
    (tmp_path / "2025.log").touch()
    train(tmp_path, "--size 4 --games 130 --nodes 30 --passes 0")
    (row,) = rows_of(TrainingFolder(tmp_path, 4))
    assert (row.games, row.test.elo) == (130, 0)
    assert len(list(tmp_path.glob("001/test-*.ptn"))) == 2


def test_a_mix_gives_each_size_its_share(tmp_path):
    train(tmp_path, "--mix 4:1000,3:0.001 --generations 4 --games 2 --nodes 20")
    counts = [len(list(rows_of(TrainingFolder(tmp_path / f"{n}x{n}", n)))) for n in (4, 3)]
    assert counts == [3, 1]


def test_a_folder_can_start_from_another_size_and_width(tmp_path):
    start = PACKAGE / "tak/engine/networks/6x6.weights"
    train(tmp_path, f"--size 7 --games 2 --nodes 20 --units 96 --start {start}")
    first, second = (read_network(tmp_path / f"00{n}.weights", 7) for n in range(2))
    assert (first.width, second.width) == (shipped_network(6).width, 96)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--size 5", "the games are 4x4, not 5x5"),
        ("--size 4 --units 20", "units must be a multiple of 16"),
        ("--size 4 --sprt 5", "sprt must be"),
        ("--size 4 --start none", "none: No such file"),
        ("--mix 4:0", "share must be a number above 0"),
        ("--mix 4,4", "names a size twice"),
        ("--mix 4 --generations 0", "there are no generations in"),
        ("--mix 9:1", "size must be"),
        ("--size 4 --jobs 2 --scheduler x", "not both"),
    ],
)
def test_a_wrong_command_changes_nothing(tmp_path, capsys, flags, cause):
    train(tmp_path, "--size 4 --games 2 --nodes 10")
    before = sorted(tmp_path.rglob("*"))
    assert cause in refusal(tmp_path, flags, capsys)
    assert sorted(tmp_path.rglob("*")) == before


def test_two_trainers_cannot_share_a_folder(tmp_path, capsys):
    with TrainingFolder(tmp_path, 4).locked():
        assert "another trainer" in refusal(tmp_path, QUICK, capsys)
