import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random
from zlib import crc32

import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from line_games import Picaria, Shisima
from pig import Pig
from tak_variants import LayDown, NoWalls, PieRule
from taki_variants import DrawUntilPlayable, NewCards, PlayOn, Teams

import boardgames as bg
from boardgames.core.seating import base_view
from boardgames.learning import Encoder, Encoding, VectorEnv
from boardgames.tak import COMPILED, Tak, TakMove
from boardgames.taki import Taki
from boardgames.taki.laws import exchange
from boardgames.testing import playthroughs, states
from tests.games import Nim
from tests.interpreted import run_interpreted
from tests.learning import plain
from tests.tak.positions import SIZES, after, random_game, tower
from tests.variants import rules

LAYOUTS = st.sampled_from([1, 2])


def assert_as_plain(history, layout):
    state, encoder = history[-1], Encoder(history[-1].game, layout=layout)
    views = list(map(state.view, range(state.game.seats)))
    observations, masks = encoder.encode(views)
    assert (observations.dtype, masks.dtype) == (np.float32, bool)
    assert observations.shape == (len(views), *encoder.shape)
    for seat, view in enumerate(views):
        expected = np.array(plain.observe(history, seat, layout), np.float32)
        assert observations[seat].ravel().tolist() == expected.tolist()
        assert [encoder.moves[one] for one in encoder.actions(view)] == list(view.legal_moves())
        assert masks[seat].nonzero()[0].tolist() == sorted(map(encoder.index, view.legal_moves()))


@pytest.mark.parametrize(
    "game", [*bg.games(), NewCards, rules.OddCards, Picaria, Shisima, rules.FourInARow]
)
@given(data=st.data(), layout=LAYOUTS)
def test_the_fast_encoders_equal_plain_ones(game, data, layout):
    history = list(data.draw(playthroughs(game, max_moves=150)).states())
    for length in (len(history), len(history) // 2 + 1, data.draw(st.integers(1, len(history)))):
        assert_as_plain(history[:length], layout)


def test_taki_s_arrays_do_not_depend_on_what_was_encoded_before():
    encoder, game = Encoder("taki", layout=2), random_game(Taki().start(1), 1, 300)
    observations, _ = encoder.encode(state.view(0) for state in [*game, *game[::-7]])
    for row, length in enumerate([*range(1, 302), *range(301, 0, -7)]):
        assert (observations[row] == np.float32(plain.observe(game[:length], 0, 2))).all()


def test_a_seat_that_passes_on_a_plus_three_has_missed_a_breaker():
    game = Taki(seats=2, edition="shafir116")
    start = game.arrange([["+3", "b1", "b3"], ["g3", "g4"]], top="r7")
    assert_as_plain([start, after(start, "+3"), after(start, "+3 pass")], 2)
    assert Encoder(game, layout=2).encode([after(start, "+3 pass").view(0)])[0][0, -1] == 1


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("height", [5, 17, 18, 70, 140])
def test_tall_stacks(size, height):
    assert_as_plain([tower(size, height)], 2)


def test_a_game_that_is_played_on_past_a_road_has_moves():
    ended = after(Tak(size=3).start(), "c3 a1 b1 b2 c1")
    assert_as_plain([ended], 1)
    assert_as_plain([ended.resumed()], 1)
    assert Encoder(ended.game).encode([ended, ended.resumed()])[1].any(1).tolist() == [False, True]


# Taken from release 7c33d8c: the moves as text, and the arrays of a seeded game.
@pytest.mark.parametrize(
    ("game", "actions", "checksum"),
    [
        (Tak(size=3), 135, 2524242913),
        (Tak(size=4, opening="double-black-stack"), 512, 4242465981),
        (Tak(komi=2), 1575, 515596966),
        (Tak(size=6, stones=(20, 25)), 4572, 3855884480),
        (Tak(size=7), 12495, 4249987711),
        (Tak(size=8), 32704, 3401290453),
        (bg.load("tapatan"), 82, 73542745),
        (bg.load("achi"), 82, 3745093038),
        (Taki(), 136, 3348099527),
        (Taki(seats=2, edition="shafir116"), 136, 210260670),
    ],
)
def test_the_default_layout_and_the_actions_are_as_released(game, actions, checksum):
    encoder, history = Encoder(game), random_game(game.start(1), 1, 200)
    observations, masks = encoder.encode(one.view(seat) for one in history for seat in range(2))
    found = " ".join(map(str, encoder.moves)).encode() + observations.tobytes() + masks.tobytes()
    assert (len(encoder.moves), crc32(found)) == (actions, checksum)


SAMPLE = """
import pickle, sys
from boardgames.learning import Encoder, VectorEnv
from boardgames.tak import Tak

env, arrays = VectorEnv(Tak(size=5, komi=2), 4, seed=1, layout=2), []
for _ in range(150):
    arrays += env.step(env.sample_actions())[:-1]
    views = [state.view(0) for state in env.states]
    arrays += [*env.encoder.encode(views), *map(env.encoder.actions, views)]
report = [one if isinstance(one, list) else one.tobytes() for one in arrays]
"""


@pytest.mark.skipif(not COMPILED, reason="there is no compiled core to compare with")
def test_the_interpreted_core_gives_the_same(uncompiled):
    exec(SAMPLE, compiled := {})
    printed = run_interpreted(uncompiled, SAMPLE + "pickle.dump(report, sys.stdout.buffer)")
    assert pickle.loads(printed) == compiled["report"]


def test_threads_can_share_an_encoder():
    encoder, history = Encoder("tak"), random_game(Tak().start(), 1, 80)
    with ThreadPoolExecutor(4) as pool:
        masks = list(pool.map(lambda state: encoder.encode([state])[1][0], history * 20))
    assert (np.array(masks) == encoder.encode(history * 20)[1]).all()


@pytest.mark.parametrize("game", [Taki, NewCards, PlayOn, Teams, DrawUntilPlayable])
@given(data=st.data(), layout=LAYOUTS, seed=st.integers(0, 99))
def test_no_observation_changes_with_hidden_cards(game, data, layout, seed):
    state = data.draw(states(game, max_moves=150))
    encoder = Encoder(state.game, layout=layout)
    for seat in range(state.game.seats):
        exchanged = exchange(base_view(state), seat, Random(seed))
        others = [state.view(seat).sample(Random(seed))]
        others.append(exchanged if isinstance(state.game, Taki) else state._with_base(exchanged))
        for arrays in encoder.encode(one.view(seat) for one in (state, *others)):
            assert (arrays == arrays[0]).all()


@attrs.frozen
class SecretCorner(rules.SecretPoint):
    def encode(self, view):
        return [corner in view.memory for corner in self.CORNERS]


def test_a_rule_s_hidden_memory_is_not_shown():
    game = SecretCorner()
    starts = [game.start(seed) for seed in range(40)]
    observations, _ = Encoder(game).encode(start.view(0) for start in starts)
    seen = {(one.memory[0], row.tobytes()) for one, row in zip(starts, observations, strict=True)}
    assert len(seen) == len({row for _, row in seen}) == 4


def test_larger_reserves_than_the_encoder_s_stay_in_range():
    assert Encoder("tak").encode([Tak(stones=40, capstones=3).start()])[0].max() == 1


def test_only_the_newer_layout_shows_komi():
    starts = [Tak(komi=komi).start() for komi in (0, 2, -4, 0.5)]
    old, new = (Encoder("tak", layout=layout).encode(starts)[0] for layout in (1, 2))
    assert (old == old[0]).all()
    assert (new[..., :-2] == old).all()
    assert new[:, 2, 3, -2:] == pytest.approx(np.array([[0, 0], [0, 1 / 3], [0.5, 0], [0, 1 / 9]]))


def test_the_newer_layout_shows_what_a_seat_played_and_missed():
    game = Taki(seats=2)
    state = game.arrange([["r5", "color", "b1", "b4"], ["g3", "g4"]], top="r7", draw=["y1", "y3"])
    encoder, view = Encoder(game, layout=2), after(state, "r5 draw color:b draw").view(1)
    numbers = encoder.encode([view])[0][0]
    assert (numbers[:-170] == Encoder(game).encode([view])[0][0]).all()
    deck = game._declared_deck
    names = [*deck.cards, *(f"chose {one}" for one in "rygb")]
    names += [f"no {one}" for one in (*"rygb", *deck.kinds)]
    rows = numbers[-170:].reshape(2, 85)
    own, other = ({name: x for name, x in zip(names, row, strict=True) if x} for row in rows)
    assert own == {"no r": 7 / 8, "no 5": 7 / 8, "no b": 1}
    assert other == {"r5": 7 / 8, "color": 1, "chose b": 1}


@pytest.mark.parametrize(
    "game",
    [*map(bg.load, bg.games()), Tak(size=3, opening="double-black-stack"), LayDown(), NewCards()],
    ids=repr,
)
def test_moves_go_to_actions_and_back(game):
    encoder = Encoder(game)
    for action, move in enumerate(encoder.moves):
        assert encoder.index(move) == encoder.index(str(move)) == action


@pytest.mark.parametrize("move", ["z9", TakMove("a1", 4), 3, None, [1]], ids=repr)
def test_a_foreign_move_has_no_action(move):
    with pytest.raises(bg.OptionError, match="is not among the moves of Tak"):
        Encoder("tak").index(move)


@pytest.mark.parametrize(
    ("game", "view", "words"),
    [
        ("taki", Taki().start(1), "holds every secret; give a seat's view"),
        (Teams(), Teams().start(1), "holds every secret"),
        (SecretCorner(), SecretCorner().start(1), "holds every secret"),
        ("taki", Taki().start(1).view(None), "a spectator has no seat"),
        ("tak", Tak().start().view(None), "a spectator has no seat"),
        ("tak", Tak(size=6).start(), r"is of Tak\(size=6\), and the encoder is for Tak\(\)"),
        ("tak", Tak(opening="double-black-stack").start(), "is of Tak"),
        ("tak", NoWalls().start(), "is of NoWalls"),
        (PieRule(), Tak().start(), "is of Tak"),
        ("tapatan", bg.load("achi").start(), "is of Achi"),
        ("achi", Taki().start(1).view(0), "is of Taki"),
        ("taki", Taki(seats=3).start(1).view(0), "is of Taki"),
        ("tak", "a1", "needs a seat's view, not 'a1'"),
    ],
)
def test_what_cannot_be_encoded_is_named(game, view, words):
    encoder = Encoder(game)
    for attempt in (lambda: encoder.encode([view]), lambda: encoder.actions(view)):
        with pytest.raises(bg.OptionError, match=words):
            attempt()


def test_a_batch_is_a_list_of_any_length():
    encoder = Encoder("tak")
    assert [one.shape for one in encoder.encode([])] == [(0, 5, 5, 33), (0, 1575)]
    with pytest.raises(bg.OptionError, match="a list of views"):
        encoder.encode(Tak().start())


@pytest.mark.parametrize("layout", [0, 3, "2", True])
def test_an_unknown_layout_is_refused(layout):
    with pytest.raises(bg.OptionError, match="layout must be 1 or 2"):
        Encoder("tak", layout=layout)


class PlainNumbers:
    def __init__(self, game):
        self.moves, self.shape, self.goal = ["roll", "bank"], (1,), game.goal

    def observe(self, view):
        assert not hasattr(view, "seed")
        yield min(view.at_stake / self.goal, 1)

    fill = fill_masks = actions = symmetries = batch = None


class NimNumbers(Encoding):
    moves, shape = (1, 2, 3), (2,)

    def observe(self, view):
        return [view.left / self.game.stones, self.layout - 1][: 2 - (view.left == 1)]


class EncodedPig(Pig):
    extras = {"encoding": f"{__name__}:PlainNumbers"}  # noqa: RUF012


class EncodedNim(Nim):
    extras = {"encoding": f"{__name__}:NimNumbers"}  # noqa: RUF012


def test_a_plain_class_serves_as_an_encoding_and_gets_no_seed():
    encoder = Encoder(EncodedPig(), layout=2)
    assert [one.tolist() for one in encoder.encode([EncodedPig().start(1)])] == [[[0]], [[1, 0]]]
    assert len(encoder.symmetries) == 1
    env = VectorEnv(EncodedPig(), 8, seed=1)
    assert env.step(env.sample_actions()).observations.any()


def test_a_subclass_of_encoding_is_told_the_layout_and_held_to_its_shape():
    encoder = Encoder(EncodedNim(stones=2), layout=2)
    assert encoder.encode([encoder.game.start()])[0].tolist() == [[1, 1]]
    with pytest.raises(bg.OptionError, match=r"gave 1 number, and its shape \(2,\) has 2"):
        encoder.encode([encoder.game.start().apply(1)])


class Shapeless(Encoding):
    def __init__(self, game):
        self.moves, self.shape = (1, 2, 3), 1 if game.stones == 1 else (1,)

    def observe(self, view):
        return [1]


def test_a_subclass_need_not_take_the_layout_and_its_mistakes_are_named():
    def nim(encoding, stones):
        return type("Own", (Nim,), {"extras": {"encoding": encoding}})(stones=stones)

    assert VectorEnv(bg.Variant(nim(f"{__name__}:Shapeless", 2)), 1).reset().observations == 1
    with pytest.raises(bg.OptionError, match="a tuple as its `shape`"):
        Encoder(nim(f"{__name__}:Shapeless", 1))
    with pytest.raises(bg.OptionError, match="name it as text"):
        Encoder(nim(Shapeless, 2))
