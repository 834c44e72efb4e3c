"""The parts of training that need no PyTorch."""

import json
from random import Random

import pytest

import boardgames as bg
from boardgames.tak import Tak
from boardgames.tak.engine.training.openings import (
    RESERVED_PLY,
    canonical_key,
    is_reserved,
    reserved_openings,
)
from boardgames.tak.engine.training.resizing import resized
from boardgames.tak.engine.training.selfplay import self_play
from boardgames.tak.engine.training.shards import pack_shard, read_games, shard_info
from boardgames.tak.engine.weights import shipped_network
from boardgames.tak.moves import write_code


def after(size, moves):
    state = Tak(size=size).start()
    for move in moves:
        state = state.apply(move)
    return state


@pytest.fixture(scope="module")
def games():
    return [self_play(5, shipped_network(5), 20, 1, number) for number in range(40)]


def test_a_shard_gives_its_games_back_and_is_small(games, tmp_path):
    (path := tmp_path / "a.shard").write_bytes(pack_shard(games, 20, 1.5))
    assert list(read_games(path)) == games
    positions = sum(score is not None for game in games for score in game.scores)
    assert shard_info(path) == (5, 40, positions, 20, 1.5)
    assert path.stat().st_size < 5 * positions


def test_a_shard_that_is_cut_or_changed_anywhere_after_its_header_is_refused(games, tmp_path):
    whole, path, rng = pack_shard(games, 20, 0), tmp_path / "a.shard", Random(1)
    cut = [whole[:length] for length in (0, 10, 40, len(whole) // 2, len(whole) - 1)]
    places = rng.sample(range(40, len(whole)), 20)
    changed = [whole[:n] + bytes([whole[n] ^ 0x55]) + whole[n + 1 :] for n in places]
    for content in cut + changed:
        path.write_bytes(content)
        with pytest.raises(bg.RecordError, match=r"a\.shard: the shard is damaged"):
            list(read_games(path))


def test_self_play_never_meets_the_openings_of_a_test(games):
    openings = [after(5, text.split()) for text in reserved_openings(Tak(), None, 20, 1)]
    assert len(set(map(canonical_key, openings))) == 20
    assert all(map(is_reserved, openings))
    for game in games:
        assert not is_reserved(after(5, map(write_code, game.moves[:RESERVED_PLY])))


def test_a_mirrored_or_transposed_opening_is_the_same_one():
    key = canonical_key(after(5, ["a1", "e5", "b2", "c3", "Sb3", "c2"]))
    assert canonical_key(after(5, ["e1", "a5", "Sd3", "c2", "d2", "c3"])) == key
    assert canonical_key(after(5, ["a1", "e5", "Sb2", "c3", "b3", "c2"])) != key


def test_a_resized_network_values_the_corners_and_the_center_as_before():
    def first_layer(network, square):
        index = 8 * (int(square[1]) - 1) + "abcdefgh".index(square[0])
        return network.weights[index * network.width : (index + 1) * network.width]

    small = shipped_network(5)
    large = resized(small, 7)
    for old, new in [("a1", "a1"), ("e1", "g1"), ("c3", "d4"), ("c5", "d7"), ("b2", "b3")]:
        assert first_layer(large, new) == first_layer(small, old)
    assert not any(first_layer(large, "h1"))


@pytest.mark.parametrize("change", [{"komi": "2"}, {"komi": None}, {"moves": [1]}, {"size": "5"}])
def test_a_wrong_game_in_json_is_refused_with_its_line(games, tmp_path, change):
    lines = [json.dumps(games[0]._asdict() | one) for one in ({}, change)]
    (path := tmp_path / "001.jsonl").write_text("\n".join(lines))
    with pytest.raises(bg.RecordError, match="line 2: this is not a training game"):
        list(read_games(path))
