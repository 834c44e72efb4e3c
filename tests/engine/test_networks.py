"""Network files, the engine's option for them, and the compiled arithmetic at other shapes."""

import pickle
import shutil
import struct
import zlib
from random import Random

import pytest

import boardgames as bg
from boardgames.arena import match
from boardgames.tak import Tak
from boardgames.tak.bots import EnginePlayer
from boardgames.tak.engine._inputs import BASIC_INPUTS, INPUTS
from boardgames.tak.engine._network import MAX_HEAD_WEIGHT, Network, weight_count
from boardgames.tak.engine._prior import PRIOR_WEIGHTS, Prior
from boardgames.tak.engine.training._prior_fit import PriorFit
from boardgames.tak.engine.training.resizing import resized
from boardgames.tak.engine.weights import pack, read_network, shipped_network
from tests.cli.running import reports, run, words
from tests.engine.test_insides import lively_game, node_at
from tests.interpreted import PACKAGE, run_interpreted
from tests.test_stored import STORED

UNNUMBERED = STORED / "training" / "001.weights"


def random_network(size, width, head_units, first=30, later=30, inputs=INPUTS):
    rng, count = Random(width), weight_count(width, head_units, inputs)
    bounds = (first if n < (inputs + 1) * width else later for n in range(count))
    return Network(size, width, head_units, [rng.randint(-bound, bound) for bound in bounds])


def without_prior(network):
    return Network(network.size, network.width, network.head_units, network.weights)


def saved(tmp_path, content):
    (path := tmp_path / "my net.weights").write_bytes(content)
    return path


@pytest.mark.parametrize("inputs", [BASIC_INPUTS, INPUTS])
def test_a_file_keeps_its_shape_and_weights(tmp_path, inputs):
    network = random_network(7, 48, 8, inputs=inputs)
    read = read_network(saved(tmp_path, pack(network)))
    assert (read.size, read.input_count, read.width, read.head_units) == (7, inputs, 48, 8)
    assert (read.weights, read.prior) == (network.weights, None)


def test_a_file_keeps_its_move_prior(tmp_path):
    network = shipped_network(5)
    read = read_network(saved(tmp_path, pack(network)))
    assert any(network.prior.weights)
    assert (read.weights, read.prior.weights) == (network.weights, network.prior.weights)


@pytest.mark.parametrize("size", range(4, 9))
def test_a_file_without_a_header_shows_its_size(tmp_path, size):
    network = resized(read_network(UNNUMBERED), size)
    bare = read_network(saved(tmp_path, pack(network)[18:]))
    assert (bare.size, bare.weights) == (size, network.weights)


def test_each_size_from_four_has_a_shipped_network_and_together_they_are_small():
    paths = sorted(PACKAGE.rglob("*.weights"))
    sizes = {path.name: read_network(path).size for path in paths}
    assert sizes == {f"{size}x{size}.weights": size for size in range(4, 9)}
    assert sum(path.stat().st_size for path in paths) < 8_000_000


def with_header(version=1, size=4, inputs=INPUTS, width=16, head_units=4):
    header = struct.pack("<8s5H", b"TAKNNUE\0", version, size, inputs, width, head_units)
    return header + zlib.compress(bytes(2 * weight_count(16, 4)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a Tak network"),
        (b"1. a1 e5", "not a Tak network"),
        (zlib.compress(bytes(50_000_000)), "not a Tak network"),
        (with_header()[:-3], "damaged or cut short"),
        (with_header(width=32), "damaged or cut short"),
        (with_header(width=17), "a multiple of 16 up to 1024, not 17"),
        (with_header(head_units=0), "the head's units"),
        (with_header(size=9), "header is damaged"),
        (with_header(inputs=5), "header is damaged"),
        (with_header(version=2), "damaged or cut short"),
        (with_header(version=3), "version 3, which needs a newer boardgames"),
        (with_header(size=5), "the network is for 5x5, not for 4x4"),
    ],
    ids=range(12),
)
def test_a_wrong_file_is_refused_before_any_game(tmp_path, content, cause):
    player = EnginePlayer(network=saved(tmp_path, content))
    with pytest.raises(bg.OptionError, match=f"my net.weights: .*{cause}"):
        match(Tak(size=4), [player, "random"])


@pytest.mark.parametrize(("name", "cause"), [("~none/x", "No such file"), (".", "must be a file")])
def test_the_commands_name_a_path_that_is_no_file(name, cause):
    for command in ("match", "play"):
        told = run(f"{command} tak -p engine:network={name} -p random", status=2).stderr
        assert cause in words(told)


@pytest.mark.parametrize("limit", [{"nodes": 300}, {"depth": 3, "time": 60}])
def test_the_engine_plays_by_the_network_that_it_is_given(tmp_path, limit):
    states = [state for state, _ in lively_game(4, 1)][8:20]

    def moves(**settings):
        return [EnginePlayer(table=1, **limit, **settings).choose(state) for state in states]

    assert moves(network=saved(tmp_path, pack(shipped_network(4)))) == moves()
    assert moves(network=saved(tmp_path, pack(without_prior(shipped_network(4))))) != moves()
    assert moves(network=saved(tmp_path, pack(random_network(4, 16, 4)))) != moves()


def test_a_match_of_networks_runs_in_processes_and_names_them(tmp_path):
    weak = f"engine:nodes=100,network={shutil.copy(UNNUMBERED, tmp_path)}"
    players = ["-p", "engine:nodes=100", "-p", weak, "--seed", 1]
    (result,) = reports(
        ["match", "tak", "--size", 4, *players, "--sprt", "0,200", "--jobs", 2, "--json"]
    )
    assert (result["sprt"]["verdict"], result["players"][1]["name"]) == ("pass", weak)


def test_a_match_never_mixes_two_versions_of_a_file(tmp_path):
    path, other = saved(tmp_path, pack(shipped_network(4))), UNNUMBERED.read_bytes()
    game, players = Tak(size=4), [f"engine:nodes=30,network={path}", "engine:nodes=30"]
    expected = match(game, players, games=10, seed=1)
    settings = {"seed": 1, "out": tmp_path / "games.ptn"}
    replace = lambda _: path.write_bytes(other)  # noqa: E731
    assert match(game, players, games=10, progress=replace, **settings) == expected
    with pytest.raises(bg.RecordError, match="not of this match"):
        match(game, players, games=12, **settings)


def scores_of(network):
    for state, _ in list(lively_game(network.size, 1))[::10]:
        node = node_at(state)
        network.start(node.acc, node.board)
        yield network.evaluate(node.acc, node.board, node.info, 1, False)


@pytest.mark.parametrize(("inputs", "total"), [(BASIC_INPUTS, 846), (INPUTS, -2281)])
def test_stored_weights_keep_their_meaning(inputs, total):
    assert sum(scores_of(random_network(8, 64, 16, inputs=inputs))) == total


def scores_at_other_shapes():
    """The last weights are as large as a file allows, so that the sums wrap around."""
    shapes = [(16, 4), (48, 12), (80, 64, 0x7FFF, MAX_HEAD_WEIGHT)]
    return [score for shape in shapes for score in scores_of(random_network(8, *shape))]


def test_compiled_and_interpreted_agree_at_other_shapes(uncompiled):
    code = (
        "import pickle, sys; from tests.engine.test_networks import scores_at_other_shapes\n"
        "sys.stdout.buffer.write(pickle.dumps(scores_at_other_shapes()))"
    )
    scores = scores_at_other_shapes()
    assert len(set(scores)) > 10
    assert pickle.loads(run_interpreted(uncompiled, code)) == scores


def prior_likelihood():
    """It depends on every feature of every move of a game, and on where its weights lie."""
    rng, moves = Random(1), [move._code for _, move in lively_game(6, 3)]
    measure = PriorFit(Prior([rng.randint(-40, 40) for _ in range(PRIOR_WEIGHTS)]))
    measure.learn_game(Tak(size=6).start()._board, 4, moves, [True] * len(moves), 0, 0)
    return measure.likelihood


def test_a_stored_prior_keeps_its_meaning_compiled_or_interpreted(uncompiled):
    code = "from tests.engine.test_networks import prior_likelihood; print(prior_likelihood())"
    found = [prior_likelihood(), float(run_interpreted(uncompiled, code))]
    assert found == pytest.approx([1.7935678] * 2, rel=1e-5)
