"""Whatever is written can be read, in every format."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgames as bg
from boardgames.core.outcome import drawn, lost_by
from boardgames.records.formats import writable_formats
from boardgames.tak import Tak
from boardgames.tapatan.game import Tapatan
from boardgames.testing import states, variants
from tests.records.helpers import hostile_text, read, undeclared

FORMATS = [(name, form) for name in bg.games() for form in writable_formats(bg.load(name))]
results = st.sampled_from(["", "", "R-0", "0-F", "1-0", "0-1", "1/2-1/2", "0-0", "*"])
# Some of these contradict the record's other fields.
tags = (
    st.tuples(st.just("Event"), hostile_text)
    | st.tuples(st.just("Result"), results)
    | st.tuples(st.just("Termination"), st.sampled_from(["resignation", "unterminated", "fire"]))
    | st.tuples(st.sampled_from(["Size", "Komi", "BotSeed", "MoveLimit", "Player1"]), st.just("4"))
)


@st.composite
def lines(draw, state, depth=0):
    """The fields of a random line of play with notes and branches."""
    rng, path, moves = draw(st.randoms(use_true_random=True)), [state], []
    for _ in range(draw(st.integers(0, 8))):
        if not path[-1].is_terminal():
            moves.append(rng.choice(path[-1].legal_moves()))
            path.append(path[-1].apply(moves[-1]))
    notes = {}
    for after in draw(st.sets(st.integers(0, len(moves)), max_size=3)):
        marks = draw(st.text("*'\"!?", max_size=2)) if after else ""
        notes[after] = bg.Note(draw(st.lists(hostile_text, min_size=1, max_size=2)), marks)
    branches = []
    for at in draw(st.lists(st.integers(0, len(moves)), max_size=2 * (depth < 2))):
        if not path[at].is_terminal():
            label = f"{len(branches)}{draw(hostile_text)}"
            branches.append(bg.Branch(at=at, label=label, **draw(lines(path[at], depth + 1))))
    line = {"moves": tuple(moves), "notes": notes, "branches": tuple(branches)}
    return line | {"declared": draw(results)}


@st.composite
def records(draw, name):
    game, seed = draw(variants(bg.load(name))), draw(st.integers())
    start = game.start(seed)
    if name == "tak" and draw(st.booleans()):
        start = game.read_position(draw(states(game)).tps())
    line = draw(lines(start))
    record = bg.Record.from_moves(start, line["moves"], seed=seed)
    losses = [lost_by(0, game.seats, reason) for reason in ("resignation", "forfeit", "declared")]
    endings = st.sampled_from([None, None, drawn(game.seats, "move-limit"), *losses])
    return attrs.evolve(
        record,
        players=tuple(f"x{draw(hostile_text)}" for _ in range(game.seats)),
        outcome=record.outcome or draw(endings),
        max_moves=draw(st.none() | st.integers(0, 99)),
        tags=draw(st.lists(tags, max_size=3)),
        **line,
    )


def meaning(record):
    """A record without the tags and results through which a format states the other fields."""
    return attrs.evolve(undeclared(record), tags=[tag for tag in record.tags if tag[0] == "Event"])


@pytest.mark.filterwarnings("ignore::boardgames.RecordWarning")  # For a result that is untrue.
@pytest.mark.parametrize(("name", "form"), FORMATS, ids=lambda one: getattr(one, "name", one))
@given(data=st.data())
def test_any_records_come_back(name, form, data, tmp_path):
    written = data.draw(st.lists(records(name), min_size=1, max_size=3))
    path = tmp_path / f"games{form.suffixes[0]}"
    bg.write_records(path, written, overwrite=True)
    found = list(bg.read_records(path))
    assert list(map(meaning, found)) == list(map(meaning, written))
    assert found == written or form.name != "JSON"
    for record in found:
        assert bg.loads(bg.dumps(record, form.name)) == record == bg.loads(bg.dumps(record))


def test_an_empty_branch_goes_to_json_and_back():
    record = read('[Size "5"]\n1. a1 e5 2. c3 c4\n\n{2b1}\n2. --\n')
    assert record.branches == (bg.Branch(at=3, moves=(), label="2b1"),)
    assert bg.loads(bg.dumps(record)) == record
    assert meaning(bg.loads(bg.dumps(record, "ptn"))) == meaning(record)


def test_a_declared_result_without_an_outcome_leaves_the_game_open():
    record = attrs.evolve(bg.Record.from_moves(Tak().start(), ["a1"]), declared="R-0")
    again = bg.loads(bg.dumps(record, "ptn"))
    assert (again.outcome, again.declared) == (None, "R-0")


@attrs.frozen
class OnTapatan(bg.Variant):
    base: bg.Game = attrs.Factory(Tapatan)


@pytest.mark.parametrize(
    "game", [OnTapatan(), OnTapatan(Tak(size=4)), OnTapatan(OnTapatan()), bg.Variant(Tak(komi=2))]
)
def test_a_variant_comes_back_around_the_same_games(game):
    record = bg.play(game, ["random", "random"], seed=1, max_moves=4)
    assert bg.loads(bg.dumps(record)) == record == bg.loads(bg.dumps(record), game=game)
