"""What the network's tactical features mean. A stored network depends on each of them."""

from array import array
from collections import Counter
from itertools import product

import pytest

from boardgames.tak import from_tps
from boardgames.tak.engine._inputs import BASIC_FEATURES, BASIC_INPUTS, FEATURES, INPUTS, inputs_of
from boardgames.tak.engine._tactical_inputs import _FAMILIES
from boardgames.tak.engine.training._feature_list import FeatureList
from boardgames.tak.symmetry import SYMMETRIES, transform_state
from tests.engine.test_insides import lively_game, node_at

WHITE, BLACK = 0, 1
NAMES = ["safety", "reach", "blocker", "buried", "near roads", "road threats", "placements"]
MEANINGS = [
    (name, dict(zip(fields, values, strict=True)))
    for name, (fields, _) in zip(NAMES, _FAMILIES, strict=True)
    for values in product(*map(range, fields.values()))
]


def tactical_features(state):
    features = array("H", FeatureList().of(node_at(state), False))
    return [divmod(one - BASIC_FEATURES, 2) for one in features if one >= BASIC_FEATURES]


@pytest.mark.parametrize(
    ("rows", "seat", "family", "expected"),
    [
        ("x5/x5/x2,2121,x2/x5/x5", WHITE, "safety", {"friends": 1, "captives": 2, "attack": 0}),
        ("x5/x2,1,x2/x,2,21,x2/x5/x5", WHITE, "safety", {"attack": 1, "guard": 0}),
        ("x5/x5/x,2,21,x2/x5/x5", WHITE, "safety", {"attack": 2}),
        ("x5/x2,1S,x2/x,2S,21,x2/x5/x5", WHITE, "safety", {"attack": 3, "guard": 1}),
        ("x5/x5/x,1C,12S,x2/x5/x5", BLACK, "safety", {"kind": 1, "friends": 0, "attack": 4}),
        ("x5/x5/x5/x5/111,2,2,x2", WHITE, "reach", {"friends": 2, "gain": 5, "hits_stack": 0}),
        ("x5/x5/x5/x5/111,2,2S,x2", WHITE, "reach", {"gain": 3}),
        ("x5/x5/x5/2S,x4/111,2C,2,x2", WHITE, "reach", {"gain": 0}),
        ("x5/x5/x5/x4,2C/x2,2,12S,111C", WHITE, "reach", {"kind": 2, "gain": 1, "hits_stack": 1}),
        ("x5/x,1,x3/x,2,11,x2/x,1,x3/x,1,x3", WHITE, "reach", {"urgency": 2}),
        ("x5/x2,12,x2/x,2,1S,1,x/x2,2C,x2/x5", WHITE, "blocker", {"their_flats": 2, "others": 9}),
        ("x5/x2,12,x2/x,1S,2C,x2/x5/x5", BLACK, "blocker", {"kind": 1, "others": 6}),
        ("x5/x5/x2,2212222221,x2/x5/x5", WHITE, "buried", {"first": 1, "captives": 2}),
        ("x5/x5/x5/x5/1,1,1,2,x", WHITE, "road threats", {"distance": 1, "their_flats": 1}),
        ("x5/x5/x5/x5/1,1,1,2S,x", WHITE, "road threats", {"their_flats": 0, "blockers": 1}),
        ("x5/x5/x5/x5/2,2,x,1,x", BLACK, "near roads", {"distance": 2, "their_flats": 1}),
        ("x5/x5/x5/x5/1,1,1,x2", WHITE, "placements", {"nearer": 1, "farther": 3, "theirs": 4}),
        ("x5/x5/x5/x5/1,1,1,2,x", WHITE, "placements", {"nearer": 2, "theirs": 3}),
        ("x5/x5/1,1,1S,1,1/x5/x,2,x3", BLACK, "placements", {"nearer": 3, "farther": 5}),
    ],
)
def test_a_feature_describes_the_board(rows, seat, family, expected):
    found = tactical_features(from_tps(f"{rows} 1 20"))
    (fields,) = (MEANINGS[n][1] for n, owner in found if (owner, MEANINGS[n][0]) == (seat, family))
    assert {name: fields[name] for name in expected} == expected


@pytest.mark.parametrize("size", [4, 6, 8])
def test_they_are_the_same_under_every_symmetry(size):
    """The trainer turns only the inputs that name a square."""
    for state, _ in list(lively_game(size, 1))[2::5]:
        turned = [Counter(tactical_features(transform_state(state, one))) for one in SYMMETRIES]
        assert turned == [turned[0]] * 8, state


def test_each_has_inputs_of_its_own_seat_and_no_two_have_the_same():
    rows = {tuple(inputs_of(feature)): feature for feature in range(BASIC_FEATURES, FEATURES)}
    assert len(rows) == 2 * len(MEANINGS)
    for row, feature in rows.items():
        assert all(BASIC_INPUTS <= index < INPUTS for index in row)
        assert {index // 64 % 2 for index in row} == {(feature - BASIC_FEATURES) % 2}
