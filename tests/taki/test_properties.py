"""What holds in every game, whatever the options and the play."""

import pickle
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgames as bg
from boardgames.core.chance import pick
from boardgames.players import MinimaxPlayer, RandomPlayer
from boardgames.taki import Taki
from tests.taki.helpers import EDITIONS

SCORINGS = ("points", "pyramid")
seeds = st.integers(0, 2**32)


@st.composite
def games(draw):
    seats = draw(st.integers(2, 10))
    return Taki(
        seats=seats,
        edition=draw(st.sampled_from(EDITIONS)),
        super_taki=draw(st.sampled_from(["choose", "inherit"])),
        after_plus=draw(st.sampled_from(["same-color", "any-match"])),
        plus_three=draw(st.sampled_from(["off", "others", "everyone"])),
        free_draw=draw(st.booleans()),
        rounds=draw(st.integers(1, 3)),
        hand_size=draw(st.sampled_from([1, 2, 3, 8, 103 // seats])),
        last_card=draw(st.sampled_from(["call", "auto"])),
        scoring=draw(st.sampled_from(SCORINGS)),
    )


def random_states(game, seed, most_moves):
    state, rng = game.start(seed=seed), Random(seed)
    yield state
    while not state.is_terminal() and len(state.moves) < most_moves:
        state = state.apply(pick(state.legal_moves(), rng))
        yield state


@st.composite
def positions(draw):
    """A state of an unfinished game."""
    states = random_states(draw(games()), draw(seeds), draw(st.integers(0, 120)))
    return [state for state in states if not state.is_terminal()][-1]


def assert_sound(state):
    held = [card for hand in state.hands for card in hand]
    assert sorted([*held, *state.pile, *state.discards]) == sorted(state.game.deck)
    moves = state.legal_moves()
    assert bool(moves) != state.is_terminal()
    assert len(set(map(str, moves))) == len(moves)
    if state.is_terminal():
        assert sum(state.scores()) == pytest.approx(1)


def with_other_secrets(state, seat, seed):
    """The state with another seed, and all that the seat cannot see dealt again."""
    others = [hand for holder, hand in enumerate(state.hands) if holder != seat]
    hidden = [*state.pile, *(card for hand in others for card in hand)]
    Random(seed).shuffle(hidden)
    hands = tuple(
        hand if holder == seat else state.game._declared_deck.in_order([hidden.pop() for _ in hand])
        for holder, hand in enumerate(state.hands)
    )
    return attrs.evolve(state, hands=hands, pile=tuple(hidden), seed=-1 - seed)


@pytest.mark.parametrize("seats", range(2, 11))
@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("edition", EDITIONS)
def test_cards_are_conserved_and_there_is_a_move_at_extreme_hand_sizes(edition, scoring, seats):
    for hand_size in (1, 2, 103 // seats):
        game = Taki(edition=edition, scoring=scoring, seats=seats, hand_size=hand_size)
        for state in random_states(game, seats + hand_size, 120):
            assert_sound(state)


@given(games(), seeds)
def test_cards_are_conserved_and_there_is_a_move_under_any_options(game, seed):
    for state in random_states(game, seed, 300):
        assert_sound(state)


@given(positions())
def test_every_legal_move_can_be_played_by_its_notation(state):
    for move in state.legal_moves():
        following = state.apply(str(move))
        assert following == state.apply_unchecked(move)
        assert_sound(following)


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("edition", EDITIONS)
def test_random_play_reaches_the_end_within_the_move_limit(edition, scoring):
    game = Taki(edition=edition, scoring=scoring, hand_size=3)
    record = bg.play(game, [RandomPlayer()] * 4, seed=1)
    assert record.outcome.reason == scoring
    assert_sound(record.state)


@given(positions(), seeds)
def test_the_hidden_cards_and_the_seed_change_no_view(state, seed):
    for seat in (None, *range(state.game.seats)):
        view, other = state.view(seat), with_other_secrets(state, seat, seed).view(seat)
        assert view == other
        assert (str(view), repr(view)) == (str(other), repr(other))
        assert view.legal_moves() == other.legal_moves()
        assert view.sample(Random(0)) == other.sample(Random(0))


@pytest.mark.parametrize("bot", [RandomPlayer(), MinimaxPlayer(depth=2, samples=2)], ids=repr)
@settings(max_examples=25)
@given(state=positions(), seed=seeds)
def test_the_hidden_cards_and_the_seed_change_no_bots_move(bot, state, seed):
    seat = state.player
    other = with_other_secrets(state, seat, seed)
    # A bot that is handed the whole state in place of a view must not peek either.
    given_to_bot = state.view(seat), other.view(seat), state, other
    moves = {bot.choose(view, bg.Context(Random(5))) for view in given_to_bot}
    assert len(moves) == 1
    assert moves <= set(state.legal_moves())


@given(positions(), seeds)
def test_a_views_samples_fit_the_view(state, seed):
    for seat in (None, *range(state.game.seats)):
        view = state.view(seat)
        sample = view.sample(Random(seed))
        assert sample.view(seat) == view
        assert_sound(sample)
    assert state.view(state.player).legal_moves() == state.legal_moves()


@given(positions())
def test_a_state_is_a_value(state):
    copy = pickle.loads(pickle.dumps(state))
    assert (copy, hash(copy)) == (state, hash(state))
    move = state.legal_moves()[0]
    assert state.apply(move) == copy.apply(move)


@given(positions())
def test_dropping_the_history_changes_nothing_to_come(state):
    bare = state.without_history()
    assert (len(bare.moves), bare.legal_moves()) == (0, state.legal_moves())
    for move in state.legal_moves():
        assert bare.apply(move).without_history() == state.apply(move).without_history()


@given(positions())
def test_the_evaluation_shares_out_one_win(state):
    shares = state.evaluate()
    assert len(shares) == state.game.seats
    assert min(shares) >= 0
    assert sum(shares) == pytest.approx(1)


@given(games(), seeds)
def test_a_start_is_read_back_as_it_was_written(game, seed):
    start = game.start(seed=seed)
    assert game.read_position(game.write_position(start)) == start
