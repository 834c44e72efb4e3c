import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import boardgames as bg
from boardgames.options.building import options_of, values_of
from boardgames.tak import Tak
from boardgames.taki import Taki
from boardgames.testing import check_game, playthroughs, states, variants


@pytest.mark.parametrize(
    ("name", "endings"),
    [
        ("tak", {"road", "flats"}),
        ("tapatan", {"line", "repetition"}),
        ("achi", {"line"}),
        ("taki", {"points", "pyramid"}),
    ],
)
def test_the_laws_hold_in_all_variants(name, endings):
    report = check_game(name, strict=True)
    assert report.variants > 10
    assert endings <= set(report.endings)


def drawn(strategy, count):
    values = []
    settings(max_examples=count)(given(strategy)(lambda value: values.append(value)))()
    return values


@pytest.mark.parametrize("name", bg.games())
def test_variants_vary_every_option(name):
    games = drawn(variants(name), 150)
    for option in options_of(games[0]):
        assert len({values_of(game)[option] for game in games}) > 1, option


@given(variants(Taki, edition="shafir116", seats=st.integers(2, 3)))
def test_an_option_is_pinned_to_a_value_or_a_strategy(game):
    assert game.edition == "shafir116"
    assert game.seats in (2, 3)


def test_variants_shrink_to_the_defaults():
    assert find(variants(Tak), lambda game: game.size == 7) == Tak(size=7)


def test_a_pin_is_checked_at_once():
    with pytest.raises(bg.OptionError, match="did you mean 'size'"):
        variants(Tak, sise=4)
    with pytest.raises(bg.OptionError, match="from 3 to 8"):
        variants(Tak, size=9)


def test_states_come_from_all_stages_of_the_game():
    reached = drawn(states(Tak(size=5)), 100)
    assert any(state.ply < 5 for state in reached)
    assert sum(state.ply > 40 for state in reached) > 10
    assert sum(state.is_terminal() for state in reached) > 3


def test_playthroughs_replay_and_reach_every_ending():
    # Repetition is rare, and which games are drawn depends on the version of Hypothesis.
    records = drawn(playthroughs(Tak(size=4, repetitions=3, no_progress=12)), 600)
    for record in records:
        state = record.start
        for move in record.moves:
            state = state.apply(move)
        assert (state, state.outcome()) == (record.state, record.outcome)
    reasons = {record.outcome.reason for record in records}
    assert reasons == {"road", "flats", "repetition", "no-progress"}
