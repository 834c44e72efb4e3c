"""Whatever is done to a file, reading it gives games and our own errors."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgames as bg
from tests.records import test_playtak, test_ptn
from tests.records.helpers import SAMPLES, hostile_text, results

FILES = {
    "ptn": f'[TPS "x3/x3/x3 1 1"][Komi "1"][Flats "9"]{test_ptn.GAME}\n{{b}}\n2. -- c1\n' * 2,
    "server": test_playtak.TEXT,
    "history": test_playtak.row(komi=4, date=5, result="R-0"),
    **{path.stem: path.read_text() for path in sorted(SAMPLES.iterdir())},
}
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | hostile_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(hostile_text, inner, max_size=2),
    max_leaves=4,
)
many = settings(max_examples=3 * settings().max_examples)


def assert_only_our_errors(text):
    found, _ = results(text, size=5)
    assert found
    assert all(isinstance(one, bg.Record | bg.RecordError) for one in found)


@pytest.mark.parametrize("name", FILES)
@many
@given(data=st.data())
def test_pieces_are_dropped_swapped_and_added(name, data):
    pieces = re.findall(r"\w+|.", FILES[name], re.DOTALL)
    junk = st.sampled_from([*pieces, "", "--", "9" * 5000, "\n\n"]) | hostile_text
    for _ in range(data.draw(st.integers(1, 4))):
        pieces[data.draw(st.integers(0, len(pieces) - 1))] = data.draw(junk)
    assert_only_our_errors("".join(pieces))


@pytest.mark.parametrize("name", [name for name, text in FILES.items() if text[0] == "{"])
@many
@given(data=st.data())
def test_a_json_value_is_replaced(name, data):
    holder = document = json.loads(FILES[name])
    while True:
        key = data.draw(st.sampled_from([*holder] if type(holder) is dict else range(len(holder))))
        if not (holder[key] and type(holder[key]) in (dict, list) and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(JSON_VALUES)
    assert_only_our_errors(json.dumps(document))


@pytest.mark.parametrize("piece", ["[", '[a "', "{", "1.", "1. ", "-", '{"a":', "\\", "\n"])
def test_long_runs_of_one_thing(piece):
    assert_only_our_errors(piece * 20_000)
    assert_only_our_errors(test_ptn.TAGS + piece * 20_000)
