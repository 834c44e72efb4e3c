"""Move counts that other programs agree on. The figures are from ViliamVadocz/tak-perft."""

import pytest

from boardgames.analysis import perft
from boardgames.tak import COMPILED, from_tps
from boardgames.tak.extras import count_leaves

# A position, and its counts from depth 1.
COUNTS = [
    ("x3/x3/x3 1 1", [9, 72, 1200, 17_792, 271_812, 3_712_952, 52_364_896]),
    ("x4/x4/x4/x4 1 1", [16, 240, 7440, 216_464, 6_468_872, 181_954_216]),
    ("x5/x5/x5/x5/x5 1 1", [25, 600, 43_320, 2_999_784, 187_855_252]),
    ("x6/x6/x6/x6/x6/x6 1 1", [36, 1260, 132_720, 13_586_048]),
    ("x7/x7/x7/x7/x7/x7/x7 1 1", [49, 2352, 339_696, 48_051_008]),
    ("x8/x8/x8/x8/x8/x8/x8/x8 1 1", [64, 4032, 764_064, 142_512_336]),
    (
        "x,2,2,22S,2,111S/21S,22C,112,x,1112S,11S/x,2,112212,2,2S,2/x,2,121122,x,1112,211/21C,x,1"
        ",2S,21S,x/2S,x,212,1S,12S,1S 1 33",
        [56, 17_322, 1_419_637, 280_504_959],
    ),
    (
        "x2,2,22,2C,1/21221S,1112,x,2211,1,2/x2,111S,x,11S,12S/11S,1S,2S,2,12S,1211C/x,12S,2,122S"
        ",x,212S/12,x2,1S,22222S,21121 2 31",
        [108, 11_169, 991_034, 92_392_763],
    ),
    (
        "2,x,2,111S,2,12/2,122S,2122,1S,x,1/x,111,1,11S,x2/21122112C,x,212S,2S,2,1212S/1,112S,212"
        "21S,2S,x2/21,222,x,12S,x2 2 30",
        [197, 15_300, 2_616_619, 215_768_669],
    ),
    (
        "1,x2,22S,1,x2/1,2S,122,1S,1,12,22/2,1,x,2,1221C,11S,21/x,1211S,221,1,12122S,121,1/2,122C"
        ",212111,1S,22,12,1/2S,2,x,12122,2,21,2S/x2,1S,1,2,1,2 2 41",
        [203, 43_807, 9_102_472],
    ),
    (
        "1,1,x5/x,12,1S,111,2S,211,2/12S,2,1C,21212S,212,21,2C/x,211S,122,2221,21,22,1/x,1,221,12"
        ",1,1,1112S/x,1,12222S,2,222,112121S,122/1,x,1,x,2,12,11S 2 41",
        [253, 63_284, 16_374_739],
    ),
    (
        "2S,1S,2S,1S,2S,1S,2S,1S/1S,2S,1S,2S,1S,2S,1S,2S/2S,1S,2S,1S,2S,1S,2S,1S/1S,2S,1S,1112221"
        "11C,x,2S,1S,2S/2S,1S,2S,x,222111222C,1S,2S,1S/1S,2S,1S,2S,1S,2S,1S,2S/2S,1S,2S,1S,2S,1S,"
        "2S,1S/1S,2S,1S,2S,1S,2S,1S,2S 2 40",
        [42, 1298, 11_632, 223_448, 4_623_236, 131_138_098],
    ),
    (
        "x,1,1,1S,1S,1S,1S,1S/1,x,1,1,2S,2S,1C,1S/1,1,x,1,1,2C,2S,1S/1S,1,1,x,1,1,2S,1S/1S,2S,1,1"
        ",x,1,1,1S/1S,2S,2C,1,1,x,1,1/1S,1C,2S,2S,1,1,x,1/1S,1S,1S,1S,1S,1,1,x 2 50",
        [32, 3400, 92_372, 9_968_672],
    ),
    ("x3/x,111222111222111222,x/x3 2 10", [28, 216, 1224, 13_272, 167_800, 2_089_168, 30_987_564]),
    ("x4/x4/x2,1112221112221112221112221122,x/x4 2 15", [58, 1188, 24_596, 726_346, 23_537_698]),
    (
        "x5/x5/x2,111222111222111222111222111222111222111222C,x2/x5/x5 2 22",
        [108, 3740, 236_696, 9_043_372],
    ),
    (
        "x6/x6/x6/x3,111222111222111222111222111222111222111222111222111222111222C,x2/x6/x6 2 31",
        [194, 11_334, 963_760, 56_988_512],
    ),
    (
        "x7/x7/x7/x3,1112221112221112221112221112221112221112221112221112221112221112221112221112"
        "22121C,x3/x7/x7/x7 1 41",
        [300, 34_684, 6_229_212],
    ),
    (
        "x8/x8/x8/x8/x4,1112221112221112221112221112221112221112221112221112221112221112221112221"
        "1122211122211122211122212121C,x3/x8/x8/x8 1 51",
        [571, 159_614, 51_729_978],
    ),
    ("x5/x5/2S,211C,2C,212S,x/x5/x5 1 7", [55, 3314, 175_900, 10_062_310]),
    ("x6/x4,1S,x/x2,21111S,1C,22122C,x/x6/x6/x6 2 11", [95, 11_683, 1_035_124, 111_863_932]),
    (
        "x7/1C,1112S,x,112211C,2S,2C,1S/x7/x3,222C,x3/x3,2S,x3/x3,1S,x3/x7 1 10",
        [112, 14_248, 1_693_182, 207_813_633],
    ),
    (
        "x,1S,1C,1S,x4/1,11,11111C,2S,2C,2S,2S,2S/x8/x8/x2,2C,x5/x2,1S,x5/x2,1S,x5/x2,1S,x5 1 14",
        [148, 16_516, 2_446_613, 272_421_987],
    ),
]
each_position = pytest.mark.parametrize(("tps", "counts"), COUNTS, ids=range(len(COUNTS)))


def up_to(limit, counts):
    return {depth: count for depth, count in enumerate(counts, 1) if count <= limit}


def count_through_states(state, depth):
    if depth == 0:
        return 1
    return sum(count_through_states(state.apply(move), depth - 1) for move in state.legal_moves())


@each_position
def test_perft(tps, counts):
    expected = up_to(300_000_000 if COMPILED else 200_000, counts)
    assert {depth: perft(from_tps(tps), depth) for depth in expected} == expected


@each_position
def test_perft_that_plays_every_leaf(tps, counts):
    expected = up_to(3_000_000 if COMPILED else 20_000, counts)
    counted = {depth: count_leaves(from_tps(tps), depth, play_leaves=True) for depth in expected}
    assert counted == expected


@each_position
def test_the_public_moves_give_the_same_counts(tps, counts):
    expected = up_to(20_000 if COMPILED else 2_000, counts)
    assert {depth: count_through_states(from_tps(tps), depth) for depth in expected} == expected


def test_a_finished_game_counts_only_at_depth_zero():
    state = from_tps("x3/2,2,x/1,1,1 2 3")
    assert [perft(state, depth) for depth in range(3)] == [1, 0, 0]
