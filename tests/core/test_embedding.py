"""What an app calls: text in and out, views as JSON, and bots from any thread."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import boardgames as bg
from boardgames.players import MinimaxPlayer
from boardgames.tak import Tak, from_tps
from boardgames.taki import Taki
from tests.games import Nim

WIN_IN_ONE = from_tps("x4/2,2,x2/x,2,x2/1,1,1,x 1 4")


def states_of(game):
    record = bg.play(game, ["random"] * game.seats, seed=2, max_moves=24)
    return list(record.states())


@pytest.mark.parametrize("game", [*map(bg.load, bg.games()), Nim(), bg.Variant(Tak())], ids=repr)
def test_a_view_is_plain_json_with_its_moves(game):
    for state in states_of(game):
        view = state.view(None if state.is_terminal() else state.player)
        values = view.to_dict()
        assert json.loads(json.dumps(values)) == values
        assert values["legal_moves"] == [str(move) for move in state.legal_moves()]


@pytest.mark.parametrize("wrap", [lambda game: game, bg.Variant])
def test_a_views_values_do_not_depend_on_its_secrets(wrap):
    game = wrap(Taki(seats=3))
    for state in states_of(game):
        for seat in (0, 1, 2):
            view = state.view(seat)
            assert view.sample(Random(1)).view(seat).to_dict() == view.to_dict()


def test_a_player_from_text():
    assert bg.player("minimax:depth=3") == bg.player("minimax", depth=3) == MinimaxPlayer(depth=3)
    assert bg.player("engine:level=2", Tak()) == bg.player("engine", game="tak", level=2)
    assert bg.player("planner") == bg.player("planner", Taki)
    with pytest.raises(bg.OptionError, match="did you mean 'depth'"):
        bg.player("minimax:dept=3")


@pytest.mark.parametrize("player", [None, "engine:time=0.5", "minimax", MinimaxPlayer(depth=1)])
def test_best_move(player):
    assert str(bg.best_move(WIN_IN_ONE, player)) == "d1"


def test_best_move_shows_a_bot_no_secret():
    class Peeks:
        def choose(self, view, context):
            assert not hasattr(view, "hands")
            return view.legal_moves()[0]

    state = Taki().start(1)
    assert hasattr(state, "hands")
    assert bg.best_move(state, Peeks()) == state.legal_moves()[0]


def test_best_move_names_what_is_wrong():
    with pytest.raises(bg.BoardGamesError, match="no move"):
        bg.best_move(WIN_IN_ONE.apply("d1"))
    with pytest.raises(bg.OptionError, match="settings go with a player that is given as text"):
        bg.best_move(WIN_IN_ONE, MinimaxPlayer(), depth=2)


@pytest.fixture
def frequent_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.usefixtures("frequent_switches")
@pytest.mark.parametrize(
    ("name", "spec"),
    [
        ("tak", "engine:nodes=1500"),
        ("tak", "engine:level=2"),
        ("tak", "minimax:depth=1"),
        ("achi", "mcts:iterations=20"),
        ("tapatan", "perfect"),
        ("taki", "heuristic"),
        ("taki", "planner"),
    ],
)
def test_a_player_that_threads_share_gives_legal_moves(name, spec):
    player = bg.player(spec, name)
    states = [state for state in states_of(bg.load(name)) if not state.is_terminal()]

    def is_legal(state):
        return player.choose(state.view(state.player), bg.Context()) in state.legal_moves()

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(is_legal, states * 2))


def test_text_is_read_as_a_file_would_be():
    record = bg.play(Tak(size=4), ["random", "random"], seed=1)
    text = bg.dumps(record, format="PTN")
    assert bg.loads("\ufeff" + text.replace("\n", "\r\n")).moves == record.moves
    assert bg.loads("1. a1 f6", size=6).game == Tak(size=6)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda record: bg.loads(bg.dumps(record) * 2), "the text holds several games"),
        (lambda record: bg.loads(" "), "the text is empty"),
        (lambda record: bg.loads(bg.dumps(record).encode()), "this needs text"),
        (lambda record: bg.dumps(record, "ptn"), "written as json, not as 'ptn'"),
        (lambda record: bg.dumps(record.state), "this needs a record"),
    ],
)
def test_wrong_text_is_named(call, cause):
    with pytest.raises(bg.RecordError, match=cause):
        call(bg.LiveGame(Taki()).record)


@pytest.mark.parametrize("name", bg.games())
def test_a_png_has_the_size_of_the_svg_times_the_scale(name):
    pytest.importorskip("resvg_py")
    view = states_of(bg.load(name))[5].view(0)
    small, large = bg.png(view, scale=1), bg.png(view, scale=3)
    assert small.startswith(b"\x89PNG")
    width, wider = (int.from_bytes(picture[16:20]) for picture in (small, large))
    assert f'width="{width}"' in bg.svg(view).partition(">")[0]
    assert wider == 3 * width
